"""The tables of sizes, the figures that a sheet gives, and what the working says of them."""

from fractions import Fraction

import pytest

from tussle.referee import commands

CLUB = "item=Club item-attack=5 item-damage=1d6+2"


@pytest.mark.parametrize(
    ("size", "modifier", "fists"),
    [
        ("fine", -8, "1"),
        ("diminutive", -4, "1"),
        ("tiny", -2, "1"),
        ("small", -1, "1d2"),
        ("large", 1, "1d4"),
        ("huge", 2, "1d6"),
        ("gargantuan", 4, "1d8"),
        ("colossal", 8, "2d6"),
    ],
)
def test_what_size_does(pf1, size, modifier, fists):
    bout = pf1(Cy=f"size={size}").hold("Cy", "Bo", "grappled")
    assert bout["Cy"].derived() == {"cmb": 1 + modifier, "cmd": 11 + modifier}
    assert bout.prepared("squeeze Cy Bo").scene.weapon.damage.parts[0].dice.notation() == fists


def test_a_given_figure_loses_the_grabs_4_for_an_escape_and_a_spell(pf1):
    bout = pf1(Beast="cmb-grapple=17").hold("Beast", "Bo", "grappled")
    assert bout.do("cast Bo Beast", "1").needs("concentration") == "d20+8 24 or more"
    bout = pf1(Beast="cmb-grapple=17").hold("Bo", "Beast", "grappled")
    terms = bout.do("break-out Beast Bo", "1", adjust="modifier=+1").terms("escape")
    assert terms[:4] == [
        *("CMB to grapple +17", "less the grab -4"),
        *("against CMD 15", "grappled (Dex) -2 to that"),
    ]
    assert len(terms) == 5


def test_the_helpless_have_a_dex_modifier_of_minus_5(pf1):
    ruled = pf1(Ann="conditions=unconscious").do("strike Bo Ann", "1")
    assert ruled.needs("attack") == "d20+8 8 or more"


def test_the_working_tells_of_a_critical_and_of_what_came_off(pf1):
    bout = pf1(Ann=f"{CLUB} item-damage=1d6-1", Bo="dr=9")
    ruled = bout.do("strike Ann Bo", "20 / 20 / 1 1")
    assert ruled.terms("damage") == ["Club 1d6-1", "critical x2"]
    assert ruled.notes == [
        "A blow deals at least 1 damage, which is nonlethal.",
        "Damage reduction takes off 1.",
    ]
    assert bout.do("strike Ann Bo", "19 / 3").terms("damage") == ["Club 1d6-1"]
    assert "lethal -4" in bout.do("strike Cy Bo", "1", lethal="yes").terms("attack")


@pytest.mark.parametrize("overcomes", ["magic", "bludgeoning"])
def test_a_plain_bite_overcomes_nothing(pf1, overcomes):
    bout = pf1(Bo=f"dr=3 dr-except={overcomes}")
    assert bout.do("strike Beast Bo", "9 / 1 / 1") == "hit damage=3"


def test_a_listed_unarmed_strike_stands_for_the_usual_one_and_a_bow_comes_last(pf1):
    items = [
        {"name": "Bow", "kind": "gun", "attack": 1, "damage": "1"},
        {"name": "Unarmed strike", "attack": 12, "damage": "1d10", "kind": "natural"},
    ]
    bout = pf1(Ann={"items": items, "feats": "improved unarmed strike"})
    assert bout.do("strike Ann Bo", "2 / 10") == "hit damage=10"


def test_a_sheet_with_neither_figure_is_asked_for_its_cmb(pf1):
    bout = pf1(Di="dex=14").hold("Bo", "Di", "grappled")
    assert "Di has no CMB" in bout.refusal("break-out Di Bo")


def test_ropes_show_their_dc_and_can_be_slipped_on_exactly_20(pf1):
    bout = pf1(Bo="cmb-grapple=0")
    bout.gm(commands.Mark("Bo", "tied", value=20))
    assert bout.fight.bonds[0].style.secret
    assert not bout.hold("Ann", "Cy", "pinned").fight.holds[0].style.secret
    assert bout.odds("slip Bo", using="maneuver").success == Fraction(1, 20)


def test_the_swallowed_share_the_swallowers_place_and_come_out_beside_it(pf1):
    bout = pf1().place(Beast="0,0", Bo="2,1").hold("Beast", "Bo", "swallowed")
    assert bout.at("Bo") == "0,0"
    bout.do("release Beast Bo")
    assert bout.ruleset.geometry.gap(bout["Beast"], bout["Bo"]) == 1


def test_each_foe_has_one_chance_in_a_move_and_a_holder_is_left_behind(pf1):
    bout = pf1(Beast="item-grab=no feats=combat-reflexes").place(Beast="1,1", Bo="0,0")
    assert bout.do("move Bo", "1", to="5,0").reports[-1].result == "done"
    bout = pf1().place(Beast="0,0", Bo="2,0").hold("Beast", "Bo", "grappled")
    bout.do("move Bo", to="6,0", force=True)
    assert (bout.at("Beast"), bout.holds) == ("0,0", [])


@pytest.mark.parametrize("move", ["move", "step"])
def test_nobody_ends_a_move_on_someone_else(pf1, move):
    assert "standing there" in pf1().place(Ann="0,0", Bo="1,0").refusal(f"{move} Ann", to="1,0")


def test_someone_hidden_blocks_no_square(pf1):
    assert pf1(Bo="hidden=yes").place(Ann="0,0", Bo="1,0").do("step Ann", to="1,0") == "done"


@pytest.mark.parametrize("move", ["break-out", "reverse", "cast"])
def test_only_the_held_escape_or_cast(pf1, move):
    assert "not held" in pf1().refusal(f"{move} Bo Ann", force=True)


def test_a_drag_goes_at_the_holders_speed_and_a_tie_needs_reach(pf1):
    bout = pf1(Ann="speed=60 conditions=entangled", Cy="conditions=unconscious")
    bout.place(Ann="0,0", Bo="1,0", Cy="9,9").hold("Ann", "Bo", "grappled")
    assert "half of Ann's" in bout.refusal("drag Ann Bo", to="0,4")
    assert bout.do("drag Ann Bo", "9", to="0,3") == "moved"
    assert "Cy is too far" in bout.refusal("tie Ann Cy")


@pytest.mark.parametrize(
    ("written", "overcome_by"),
    [("5/silver", "silver"), ("5 / cold iron", "cold iron"), ("5/—", "")],
)
def test_dr_can_be_written_as_a_stat_block_has_it(pf1, written, overcome_by):
    bout = pf1(Bo="dr=1 dr-except=magic")
    bout.gm(commands.Set("Bo", {"dr": written}))
    assert (bout["Bo"].dr, bout["Bo"].dr_except) == (5, overcome_by)
