"""Taking hold, what the holder can do, and what the held can."""

from fractions import Fraction

import pytest

from tussle.errors import MissingStat, UnreadableInput
from tussle.referee import commands

CLUB = "item=Club item-attack=5 item-damage=1d6+2"


def test_a_grapple_meets_the_cmd_and_both_are_grappled(pf1):
    bout = pf1()
    assert bout.do("grapple Ann Bo", "7") == "missed"
    assert bout.do("grapple Ann Bo", "8") == "held"
    assert bout.holds == ["Ann grapples Bo grappled"]
    assert bout.conditions("Ann") == bout.conditions("Bo") == {"grappled"}
    bout.do("release Ann Bo")
    assert bout.conditions("Ann") == bout.conditions("Bo") == set()


def test_every_modifier_is_shown_by_name(pf1):
    ann = f"{CLUB} feats=improved-grapple,greater-grapple conditions=shaken"
    bout = pf1(Ann=ann, Bo="dodge-bonus=1 conditions=prone").hold("Ann", "Bo", "pinned")
    ruled = bout.do("maintain Ann Bo", "10")
    assert ruled.terms("grapple") == [
        *("CMB +7", "Improved Grapple +2", "Greater Grapple +2", "without two free hands -4"),
        *("already holding +5", "shaken -2", "against CMD 16"),
        *("pinned (no Dex or dodge bonus) -2 to that", "pinned -4 to that", "prone -4 to that"),
    ]
    assert ruled.needs("grapple") == "d20+10 6 or more"


def test_the_gm_adjusts_the_bonus_and_the_number_to_meet(pf1):
    ruled = pf1().do("grapple Ann Bo", "8", adjust="modifier=+2 cmd=+3")
    assert (ruled, ruled.needs("grapple")) == ("missed", "d20+9 18 or more")


def test_an_attack_of_opportunity_comes_first_and_its_damage_off_the_check(pf1):
    bout = pf1(Bo=CLUB)
    ruled = bout.do("grapple Ann Bo", "11 / 3 / 12")
    assert (ruled, bout["Ann"].damage) == ("missed taken=5", 5)
    assert ruled.terms("grapple")[-1] == "damage just taken -5"
    assert ruled.text == "Bo hits Ann first, for 5 damage. Ann fails to get hold of Bo."
    assert bout.do("grapple Ann Bo", "8", opportunity="no") == "held"


def test_a_blow_that_puts_the_grappler_out_ends_the_attempt(pf1):
    assert pf1(Ann="damage-taken=26", Bo=CLUB).do("grapple Ann Bo", "11 / 3") == "missed taken=5"
    assert pf1(Ann="damage-taken=25", Bo=CLUB).do("grapple Ann Bo", "11 / 3 / 13").result == "held"


def test_the_held_are_pulled_in_from_a_distance(pf1):
    bout = pf1(Beast="reach=10").place(Beast="0,0", Bo="4,0")
    assert "too far" in bout.refusal("grapple Beast Bo")
    assert bout.place(Bo="3,0").do("grapple Beast Bo", "2") == "held"
    assert bout.at("Bo") == "2,0"


def test_with_no_room_to_pull_them_in_a_grapple_fails(pf1):
    around = [f"{q},{r}" for q in (-1, 0, 1) for r in (-1, 0, 1) if q or r]
    crowd = {f"P{n}": "" for n in range(8)}
    bout = pf1(Ann="reach=10", **crowd).place(Ann="0,0", Bo="2,0")
    bout.place(**dict(zip(crowd, around, strict=True)))
    ruled = bout.do("grapple Ann Bo")
    assert (ruled, ruled.notes) == ("missed", ["There is no room to pull the target in."])
    bout.gm(commands.Set("P7", {"hidden": True}))
    assert bout.do("grapple Ann Bo", "8") == "held"


def test_others_join_a_hold_only_by_aid(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled")
    assert "already has hold" in bout.refusal("grapple Ann Bo")
    assert "Reverse it" in bout.refusal("grapple Bo Ann")
    assert all("Aid one" in bout.refusal(f"grapple Cy {name}") for name in ("Ann", "Bo"))
    assert "in a hold with each other" in bout.refusal("aid Ann Bo")
    assert bout.do("aid Cy Bo", "8") == "missed"
    assert bout.do("aid Cy Bo", "9") == bout.do("aid Beast Bo", "2") == "aided"
    assert "aided +4" in bout.do("break-out Bo Ann", "9").terms("escape")
    assert bout.conditions("Bo") == {"grappled"}
    bout.do("aid Cy Ann", "9")
    assert "aided +2" in bout.do("maintain Ann Bo", "2").terms("grapple")
    assert bout.conditions("Ann") == {"grappled"}


def test_aid_can_guard_against_the_next_attack(pf1):
    bout = pf1().place(Cy="0,0", Bo="2,0", Ann="3,0")
    assert "too far" in bout.refusal("aid Cy Bo")
    bout.place(Cy="1,0").do("aid Cy Bo", "9", help="defence")
    assert bout.do("grapple Ann Bo", "9") == "missed"
    assert bout.do("grapple Ann Bo", "8") == "held"
    assert bout.place(Cy="4,0").do("aid Cy Bo", "9") == "aided"


@pytest.mark.parametrize("move", ["maintain", "pin", "squeeze", "drag", "tie"])
def test_a_failed_check_ends_the_hold(pf1, move):
    bout = pf1().hold("Ann", "Bo", "grappled")
    assert (bout.do(f"{move} Ann Bo", "1"), bout.holds) == ("lost", [])
    assert "no hold" in bout.refusal(f"{move} Ann Bo", force=True)


def test_a_pin_leaves_only_escapes_and_spells(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled")
    assert bout.do("pin Ann Bo", "2") == "pinned"
    assert (bout.conditions("Ann"), bout.conditions("Bo")) == ({"grappled"}, {"pinned"})
    assert bout.legal("Bo", "Ann") == {"break-out", "reverse", "cast", "wait"}
    assert "already pinned" in bout.refusal("pin Ann Bo")
    bout.mark("Bo", "pinned", off=True)
    assert (bout.holds, bout.conditions("Bo")) == (["Ann grapples Bo grappled"], {"grappled"})


def test_a_squeeze_is_lethal_or_not_by_choice_and_takes_one_hand(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled")
    assert bout.do("squeeze Ann Bo", "2 / 2") == "hit damage=5"
    bout.do("squeeze Ann Bo", "2 / 1", lethal="yes")
    assert (bout["Bo"].damage, bout["Bo"].lethal) == (9, 4)
    for weapon, why in (("item-hands=2", "two hands"), ("item-kind=gun", "no damage in a hold")):
        bout = pf1(Ann=f"{CLUB} {weapon}").hold("Ann", "Bo", "grappled")
        assert why in bout.refusal("squeeze Ann Bo", weapon="Club")


def test_a_drag_moves_both_up_to_half_speed(pf1):
    bout = pf1().place(Ann="0,0", Bo="1,0", Cy="0,2").hold("Ann", "Bo", "grappled")
    assert "half" in bout.refusal("drag Ann Bo", to="0,4")
    assert "standing there" in bout.refusal("drag Ann Bo", to="0,2")
    assert bout.do("drag Ann Bo", "2", to="0,3") == "moved"
    assert (bout.at("Ann"), bout.at("Bo"), len(bout.holds)) == ("0,3", "1,3", 1)


def test_a_drag_into_a_hazard_gives_a_free_escape_at_plus_4(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled")
    assert bout.do("drag Ann Bo", "2 / 9", hazard="yes") == "moved"
    assert (bout.do("drag Ann Bo", "2 / 10", hazard="yes"), bout.holds) == ("lost", [])


def test_ropes_outlast_the_hold_and_can_be_slipped_or_untied(pf1):
    bout = pf1(Ann="feats=improved-grapple", Bo="escape-artist=12").hold("Ann", "Bo", "grappled")
    assert (bout.do("tie Ann Bo", "9"), bout.holds) == ("tied dc=27", [])
    assert bout.legal("Bo", "Ann") == {"slip", "wait"}
    assert "already tied" in bout.refusal("tie Ann Bo")
    assert bout.do("strike Cy Bo", "1").needs("attack") == "d20+1 9 or more"
    assert bout.do("slip Bo", "20", using="maneuver") == "stuck"
    assert bout.do("slip Bo", "16") == "stuck"
    assert (bout.do("slip Bo", "17"), bout.fight.bonds) == ("free", ())
    bout.mark("Bo", "tied")
    assert bout.fight.bonds[0].grip == 20
    assert (bout.do("untie Cy Bo"), bout.fight.bonds) == ("done", ())


def test_the_helpless_and_those_whom_another_pins_are_tied_with_no_roll(pf1):
    assert pf1(Bo="conditions=unconscious").do("tie Ann Bo") == "tied dc=27"
    assert pf1().hold("Ann", "Bo", "pinned").do("tie Cy Bo") == "tied dc=21"


@pytest.mark.parametrize(
    ("rule", "left"), [("free", []), ("grappled", ["Ann grapples Bo grappled"])]
)
def test_breaking_a_pin(pf1, rule, left):
    bout = pf1(f"pin-escape={rule}").hold("Ann", "Bo", "pinned")
    assert bout.do("break-out Bo Ann", "12") == "stuck"
    assert (bout.do("break-out Bo Ann", "13").result, bout.holds) == ("free", left)


def test_a_reversal_ends_a_pin_and_turns_the_hold_round(pf1):
    bout = pf1().hold("Ann", "Bo", "pinned")
    assert (bout.do("reverse Bo Ann", "13"), bout.holds) == (
        "reversed",
        ["Bo grapples Ann grappled"],
    )
    assert bout.conditions("Ann") == bout.conditions("Bo") == {"grappled"}


def test_a_reversal_cannot_make_a_ring(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled").hold("Ann", "Cy", "grappled")
    refusal = bout.hold("Cy", "Bo", "grappled").refusal("reverse Bo Ann", force=True)
    assert "Ann also holds Bo through someone else" in refusal


def test_a_pinned_caster_is_reminded_of_what_is_barred(pf1):
    bout = pf1().hold("Beast", "Bo", "grappled")
    assert bout.do("cast Bo Beast", "13", level="2") == "lost"
    assert (
        bout.do("cast Bo Beast", "14", level="2").text == "Bo casts the spell, in spite of Beast."
    )
    ruled = bout.hold("Beast", "Bo", "pinned").do("cast Bo Beast", "13")
    assert ruled.result == "cast"
    assert ruled.text.endswith("Pinned, they can use no gestures or materials.")


@pytest.mark.parametrize("condition", ["unconscious", "paralyzed", "tied"])
def test_a_holder_who_is_helpless_lets_go(pf1, condition):
    bout = pf1().hold("Ann", "Bo", "pinned")
    bout.mark("Ann", condition)
    assert (bout.holds, bout.conditions("Bo")) == ([], set())


def test_a_move_needs_only_the_numbers_that_it_uses(pf1):
    bout = pf1(only=(), Ann="cmb=5", Bo="cmd=14", Cy="escape-artist=6", Di="bab=3")
    assert bout.odds("grapple Ann Bo").success == Fraction(12, 20)
    assert bout.hold("Bo", "Cy", "grappled").odds("break-out Cy Bo").success == Fraction(13, 20)
    with pytest.raises(MissingStat, match="Di has no CMD"):
        bout.odds("grapple Ann Di")
    assert bout.hold("Ann", "Di", "grappled").hurt("Di", 500).followed == []


def test_a_score_that_is_left_out_is_named(pf1):
    bout = pf1(only=(), Ann="bab=3 dex=14", Bo="cmd=14").hold("Ann", "Bo", "pinned")
    terms = bout.do("maintain Ann Bo", "9").terms("grapple")
    assert {"CMB (with no Str score) +3", "pinned (the sheet has no Dex to lose) +0 to that"} < {
        *terms
    }


def test_a_hold_is_written_as_its_stage_and_ropes_as_their_dc(pf1):
    for holder, grip in (("Ann", "3"), ("Ann", "grappled:Bite"), ("nobody", "pinned")):
        with pytest.raises(UnreadableInput):
            pf1().hold(holder, "Bo", grip)


def test_combat_casting_adds_4_to_a_spell_in_a_hold(pf1):
    bout = pf1(Bo="feats=combat-casting").hold("Ann", "Bo", "grappled")
    # Concentration +8, against 10, Ann's CMB of 7 and the level.
    assert bout.do("cast Bo Ann", "7", level="2").needs("concentration") == "d20+12 19 or more"
