"""Attacks, wounds, and the manoeuvres other than the grapple."""

from fractions import Fraction

import pytest

from tussle.errors import UnreadableInput
from tussle.referee import commands

SWORD = "item=Sword item-attack=+9/+4 item-damage=1d8+3 item-crit=19-20"
CLUB = "item=Club item-attack=5 item-damage=1d6+2 react=never"
BOW = "item=Bow item-kind=gun item-attack=7 item-damage=1d8"


def test_a_confirmed_threat_multiplies_all_but_the_extra_dice(pf1):
    bout = pf1(Ann=f"{SWORD} item-damage=1d8+3+1d6fire", Beast="hp=99")
    assert bout.do("strike Ann Beast", "18 / 2 / 4") == "hit damage=9"
    assert bout.do("strike Ann Beast", "19 / 5 / 2 / 4") == "hit damage=9"
    assert bout.do("strike Ann Beast", "19 / 6 / 2 1 / 4") == "hit damage=13"
    assert bout.do("strike Ann Beast", "10", swing="2") == "missed"


def test_the_other_kind_of_damage_costs_4_unless_trained(pf1):
    bout = pf1(Ann=SWORD, Cy="feats=improved-unarmed-strike")
    assert "nonlethal -4" in bout.do("strike Ann Bo", "9 / 1", lethal="no").terms("attack")
    assert (bout["Bo"].damage, bout["Bo"].lethal) == (4, 0)
    assert (
        bout.do("strike Bo Cy", "1", lethal="yes", opportunity="no").needs("attack")
        == "d20 10 or more"
    )
    assert bout.do("strike Cy Bo", "13 / 2").needs("attack") == "d20+1 14 or more"
    assert bout["Bo"].lethal == 2


def test_a_touch_attack_is_against_touch_ac(pf1):
    bout = pf1(Ann=f"{SWORD} item-touch=yes", Bo="touch-ac=11")
    assert bout.do("strike Ann Bo", "2 / 1") == "hit damage=4"


def test_a_bonus_that_is_left_out_is_worked_out(pf1):
    bout = pf1(Ann="bab=11 size=small item=Axe item-damage=1d6", Di="cmb=6 size=large")
    assert bout.do("strike Ann Bo", "1", swing="3").needs("attack") == "d20+5 14 or more"
    assert bout.do("strike Di Bo", "1").needs("attack") == "d20+4 14 or more"


def test_ranged_attacks_and_the_prone(pf1):
    bout = pf1(Ann=BOW, Bo="conditions=prone").place(Ann="0,0", Bo="9,0")
    assert bout.do("strike Ann Bo", "1").needs("attack") == "d20+7 18 or more"
    assert "prone" in pf1(Ann=f"{BOW} conditions=prone").refusal("strike Ann Bo", weapon="Bow")
    assert (
        pf1(Ann=f"{BOW} item=Crossbow conditions=prone").do("strike Ann Bo", "7 / 1")
        == "hit damage=1"
    )


def test_the_blinded_miss_half_the_time_but_not_in_a_hold(pf1):
    bout = pf1(Ann=f"{SWORD} conditions=blinded escape-artist=9")
    assert bout.do("strike Ann Bo", "50") == bout.do("grapple Ann Bo", "50") == "missed"
    assert bout.do("strike Ann Bo", "51 / 5 / 1") == "hit damage=4"
    assert bout.odds("strike Ann Bo").success == Fraction(1, 2) * Fraction(16, 20)
    assert bout.hold("Bo", "Ann", "grappled").do("strike Ann Bo", "5 / 1") == "hit damage=4"
    assert "blinded -4" in bout.do("break-out Ann Bo", "2", using="escape-artist").terms("escape")


@pytest.mark.parametrize(
    ("weapon", "overcomes", "damage"),
    [
        ("Sword", "", 3),
        ("Sword", "-", 3),
        ("+1 Sword", "magic", 8),
        ("+1 Sword", "magic and silver", 3),
        ("+1 silver Sword", "magic and silver", 8),
        ("cold iron Sword", "cold iron or good", 8),
    ],
)
def test_damage_reduction(pf1, weapon, overcomes, damage):
    ann = {"item": weapon, "item-attack": 9, "item-damage": "1d8+3"}
    bout = pf1(Ann=ann, Bo={"dr": 5, "dr-except": overcomes})
    assert bout.do("strike Ann Bo", "9 / 5") == f"hit damage={damage}"


def test_a_bite_can_count_as_magic_and_constrict_is_bludgeoning(pf1):
    bout = pf1(Beast="dr=5 dr-except=magic constrict=1d4+4", Bo="dr=3 dr-except=magic")
    assert bout.do("strike Beast Bo", "9 / 1 / 1") == "hit damage=6"
    bout = pf1(Beast="constrict=1d4+4", Bo="dr=3 dr-except=bludgeoning")
    assert bout.do("strike Beast Bo", "9 / 1 / 9 / 1") == "held damage=8"


def test_a_blow_deals_at_least_1_which_is_nonlethal(pf1):
    bout = pf1(Ann=f"{SWORD} item-damage=1d4-2")
    assert (bout.do("strike Ann Bo", "9 / 2"), bout["Bo"].lethal) == ("hit damage=1", 0)
    assert (bout.do("strike Ann Bo", "9 / 3"), bout["Bo"].lethal) == ("hit damage=1", 1)


@pytest.mark.parametrize(
    ("lethal", "nonlethal", "conditions"),
    [
        (10, 9, ""),
        (10, 10, "staggered"),
        (10, 11, "unconscious prone"),
        (20, 0, "disabled"),
        (21, 0, "unconscious dying prone"),
        (29, 0, "unconscious dying prone"),
        (30, 0, "dead prone"),
        (0, 40, "unconscious prone"),
        (0, 41, "unconscious dying prone"),
    ],
)
def test_what_wounds_do(pf1, lethal, nonlethal, conditions):
    bout = pf1()
    bout.hurt("Bo", lethal)
    bout.gm(commands.Hurt("Bo", nonlethal, nonlethal=True))
    assert bout.conditions("Bo") == set(conditions.split())


def test_healing_takes_as_much_off_each_kind(pf1):
    bout = pf1(Bo="damage-taken=23 lethal-taken=15")
    assert bout.gm(commands.Heal("Bo", 5)).followed == ["Bo comes round."]
    assert (bout["Bo"].lethal, bout["Bo"].damage, bout.conditions("Bo")) == (10, 13, {"prone"})


def test_the_first_nonlethal_point_past_the_full_hit_points_is_lethal(pf1):
    bout = pf1()
    bout.gm(commands.Hurt("Bo", 21, nonlethal=True))
    assert (bout["Bo"].damage, bout["Bo"].lethal) == (21, 1)


def test_effort_hurts_the_disabled_and_moving_does_not(pf1):
    bout = pf1(Bo="damage-taken=20 lethal-taken=20")
    bout.do("move Bo")
    assert bout.conditions("Bo") == {"disabled"}
    bout.do("grapple Bo Cy", "1")
    assert (bout["Bo"].lethal, "dying" in bout.conditions("Bo")) == (21, True)


def test_the_stunned_drop_what_they_hold(pf1):
    bout = pf1(Bo=CLUB)
    bout.mark("Bo", "stunned")
    assert (bout.items("Bo"), list(bout.ground), bout.legal("Bo", "Ann")) == ([], ["Club"], set())


def test_a_trip_and_its_backfire(pf1):
    bout = pf1(Ann="feats=greater-trip")
    assert (bout.do("trip Bo Ann", "7"), bout.conditions("Bo")) == ("stood", set())
    assert (bout.do("trip Bo Ann", "6"), bout.conditions("Bo")) == ("fell", {"prone"})
    assert "provokes attacks of opportunity" in bout.do("trip Ann Cy", "2").text
    assert "already prone" in bout.refusal("trip Ann Cy")


def test_the_prone_have_minus_4_on_a_manoeuvre(pf1):
    assert "prone -4" in pf1(Ann="conditions=prone").do("grapple Ann Bo", "1").terms("grapple")


@pytest.mark.parametrize("move", ["trip", "bull-rush"])
def test_size_limits_a_trip_and_a_bull_rush(pf1, move):
    assert move in pf1().legal("Ann", "Beast")
    assert "one size larger" in pf1(Beast="size=huge").refusal(f"{move} Ann Beast")


@pytest.mark.parametrize("move", ["grapple", "trip", "disarm", "sunder", "bull-rush"])
def test_a_manoeuvre_needs_reach_and_a_target_that_is_not_immune(pf1, move):
    immune = pf1(Bo=f"{CLUB} cmd-{move}=immune").refusal(f"{move} Ann Bo", force=True)
    assert "cannot be" in immune or "immune" in immune
    assert "Move closer" in pf1(Bo=CLUB).place(Ann="0,0", Bo="2,0").refusal(f"{move} Ann Bo")


def test_disarming(pf1):
    two = {"items": [{"name": "Club"}, {"name": "Shield"}]}
    bout = pf1(Ann=SWORD, Bo=two).place(Ann="0,0", Bo="1,0")
    assert bout.do("disarm Ann Bo", "18", item="Shield") == "disarmed"
    assert bout.ground == {"Shield": "1,0", "Club": "1,0"}
    bout = pf1(Ann=SWORD, Bo=two)
    assert (bout.do("disarm Ann Bo", "17", item="Club"), bout.items("Bo")) == (
        "disarmed",
        ["Shield"],
    )
    assert bout.do("disarm Cy Bo", "18") == "snatched"
    assert (bout.items("Cy"), bout.items("Bo")) == (["Shield"], [])
    assert "nothing in hand" in bout.refusal("disarm Ann Beast")
    bout = pf1(Ann=f"{SWORD} react=never", Bo=CLUB)
    assert (bout.do("disarm Bo Ann", "6"), bout.items("Bo")) == ("fumbled", [])


def test_greater_disarm_flings_the_item_15_feet_in_any_of_eight_directions(pf1):
    bout = pf1(Ann=f"{SWORD} feats=greater-disarm", Bo=CLUB).place(Ann="1,0", Bo="0,0")
    places = set()
    for die in range(1, 9):
        assert bout.do("disarm Ann Bo", f"6 / {die}").rolls["direction"].who == "Ann"
        places.add(bout.ground["Club"])
        bout.referee.submit(commands.Undo())
    assert places == {"3,0", "-3,0", "0,3", "0,-3", "2,2", "2,-2", "-2,2", "-2,-2"}


def test_sundering_wears_an_item_down(pf1):
    bout = pf1(Ann=SWORD, Bo=f"{CLUB} item-hardness=5 item-hp=6 dr=9")
    assert bout.do("sunder Ann Bo", "8 / 4") == "hit damage=2"
    assert bout.do("sunder Ann Bo", "8 / 3") == "broken damage=1"
    assert bout.do("sunder Ann Bo", "8 / 5") == "broken damage=3"
    assert (bout.do("sunder Ann Bo", "8 / 3"), bout.items("Bo")) == ("destroyed", [])


def test_a_bull_rush_pushes_straight_back_until_someone_is_in_the_way(pf1):
    bout = pf1().place(Ann="0,0", Bo="1,0", Cy="5,0")
    assert (bout.do("bull-rush Ann Bo", "13"), bout.at("Bo")) == ("pushed feet=10", "3,0")
    assert (bout.place(Ann="2,0").do("bull-rush Ann Bo", "18"), bout.at("Bo")) == (
        "pushed feet=5",
        "4,0",
    )


def test_a_bull_rush_parts_a_hold(pf1):
    bout = pf1().hold("Bo", "Cy", "grappled")
    assert "cannot move" in bout.refusal("bull-rush Bo Ann")
    assert (bout.do("bull-rush Ann Bo", "6"), bout.holds) == ("pushed feet=5", [])


def test_any_other_check(pf1):
    bout = pf1(Ann="conditions=shaken").hold("Ann", "Bo", "grappled")
    for stat, total in (("str", 11), ("dex", 9), ("escape-artist", 9), ("cmb", 17)):
        assert bout.gm(commands.Check("Ann", stat, dice="10")) == f"rolled total={total}"
    contest = commands.Check("Bo", "str", ("Cy", "con"), ("modifier=+1",), "7 / 10")
    assert bout.gm(contest) == "tied total=10 against=10"


@pytest.mark.parametrize(
    ("field", "most", "too_much"),
    [
        ("constrict", "10d26", "10d26 plus 1d2 fire"),
        ("rake", "10 claws +1, 5d6", "11 claws +1, 5d6"),
    ],
)
def test_damage_too_wide_for_quick_odds_is_refused(pf1, field, most, too_much):
    pf1(Ann={field: most})
    with pytest.raises(UnreadableInput, match="at most 250"):
        pf1(Ann={field: too_much})


def test_the_grappled_can_shoot_a_crossbow_but_not_a_bow(pf1):
    held = pf1(Ann=BOW).hold("Cy", "Ann", "grappled")
    assert "two hands" in held.refusal("strike Ann Bo", weapon="Bow")
    held = pf1(Ann=f"{BOW} item=Crossbow").hold("Cy", "Ann", "grappled")
    assert held.do("strike Ann Bo", "1").needs("attack")[:5] == "d20+3"  # 7, less 2, less 2 of Dex


def test_a_touch_that_only_grabs_tells_of_no_damage(pf1):
    tongue = {"name": "Tongue", "kind": "natural", "attack": 8, "grab": "yes"}
    ruled = pf1(Frog={"cmb": 3, "items": [tongue]}).do("strike Frog Bo", "15 / 15")
    assert ruled.text == "Frog hits Bo with the Tongue, and takes hold."


def test_a_beast_is_offered_no_punch_but_can_be_told_to(pf1):
    bout = pf1()
    options = bout.referee.options("Beast", "Bo", odds=False)
    assert [each.weapon for each in options if each.move == "strike"] == ["Bite"]
    assert bout.do("strike Beast Bo", "15 / 2", weapon="unarmed") == "hit damage=7"
