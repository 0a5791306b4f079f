"""Grab, constrict, rake, swallow whole, trip and attach."""

import pytest

from tussle.errors import UnreadableInput
from tussle.referee import commands

GULPER = {"swallow-whole": "1d4 acid, AC 12, 6 hp"}
KNIFE = "item=Knife item-attack=6 item-damage=1d4+2 item-hands=light"


def test_a_grab_follows_a_hit_and_constrict_counts_from_the_first_check(pf1):
    bout = pf1(Beast="constrict=1d4+1")
    assert bout.do("strike Beast Ann", "7") == "missed"
    assert bout.do("strike Beast Ann", "8 / 1 / 5") == "hit damage=6"
    assert bout.do("strike Beast Ann", "8 / 1 / 6 / 2") == "held damage=9"
    assert bout.do("maintain Beast Ann", "2 / 1 / 1") == "kept damage=8"
    assert bout.do("squeeze Beast Ann", "2 / 1 / 1") == "hit damage=8"
    assert bout["Ann"].lethal == 31


def test_the_house_rule_keeps_a_grabs_damage_for_a_squeeze(pf1):
    bout = pf1("grab-damage=squeeze").hold("Beast", "Ann", "grappled:Bite")
    assert bout.do("pin Beast Ann", "2") == "pinned"
    assert bout.do("squeeze Beast Ann", "2 / 1") == "hit damage=6"


def test_a_hold_set_by_hand_is_a_grabs_only_if_the_gm_says_so(pf1):
    assert pf1().hold("Beast", "Ann", "grappled").do("maintain Beast Ann", "2") == "kept"
    bout = pf1().hold("Beast", "Ann", "grappled:bite").hold("Beast", "Ann", "pinned")
    assert bout.do("maintain Beast Ann", "2 / 1") == "kept damage=6"


def test_a_hold_set_by_hand_can_be_shortened_and_names_only_an_attack_that_grabs(pf1):
    bout = pf1(Beast="item-2=Tail").hold("Beast", "Ann", "pin:bi")
    assert (bout.holds, bout.fight.holds[0].attack) == (["Beast pins Ann pinned"], "Bite")
    with pytest.raises(UnreadableInput, match="attack that grabs"):
        bout.hold("Beast", "Ann", "grappled:Tail")


def test_a_grab_has_a_size_limit(pf1):
    ruled = pf1(Ann="size=huge").do("strike Beast Ann", "8 / 1")
    assert (ruled, ruled.notes) == ("hit damage=6", ["The target is too large to grab."])
    assert (
        pf1(Ann="size=huge", Beast="grab-size=huge").do("strike Beast Ann", "8 / 1 / 8").result
        == "held"
    )


def test_a_hold_with_one_part_is_at_minus_20_and_leaves_the_holder_free(pf1):
    bout = pf1(Beast="cmb-grapple=30")
    assert bout.do("strike Beast Bo", "8 / 1 / 4", **{"body-part": "yes"}).result == "hit"
    assert bout.do("strike Beast Bo", "8 / 1 / 5", **{"body-part": "yes"}).result == "held"
    assert (bout.conditions("Beast"), bout.conditions("Bo")) == (set(), {"grappled"})
    assert bout.do("maintain Beast Bo", "2 / 1").needs("grapple") == "d20+15 13 or more"


def test_a_bite_that_trips_cannot_backfire(pf1):
    bout = pf1(Beast="item-grab=no item-trip=yes", Ann="cmd-trip=25", Bo="cmd-trip=immune")
    assert bout.do("strike Beast Ann", "8 / 1 / 2") == bout.do("strike Beast Bo", "8 / 1")
    assert bout.conditions("Beast") == set()
    assert bout.do("strike Beast Ann", "8 / 1 / 15") == "tripped damage=6"
    assert bout.conditions("Ann") == {"prone"}


def test_what_attaches_needs_no_check_and_is_carried_along(pf1):
    bout = pf1(Cy="item=Sting item-attack=9 item-damage=1 item-attach=yes react=never")
    bout.place(Cy="0,0", Bo="1,0")
    assert bout.do("strike Cy Bo", "5") == "held damage=1"
    assert (bout.conditions("Cy"), bout.conditions("Bo")) == ({"grappled"}, set())
    bout.do("move Bo", to="5,2")
    assert (bout.at("Cy"), len(bout.holds)) == ("4,2", 1)


def test_a_rake_makes_each_of_its_attacks(pf1):
    bout = pf1(Beast={"rake": "2 claws +6, 1d4+2"}).hold("Beast", "Bo", "grappled")
    assert bout.do("rake Beast Bo", "7 / 7") == "missed"
    assert bout.do("rake Beast Bo", "8 / 1 / 8 / 2") == "hit damage=7"
    assert "no rake" in pf1().hold("Ann", "Bo", "grappled").refusal("rake Ann Bo", force=True)


@pytest.fixture
def swallowed(pf1):
    bout = pf1(Beast=GULPER, Ann=KNIFE).place(Beast="0,0", Ann="2,0", Bo="2,1")
    assert (
        bout.hold("Beast", "Ann", "grappled").do("swallow Beast Ann", "2 / 1")
        == "swallowed damage=6"
    )
    return bout


def test_the_swallowed_are_grappled_and_go_where_the_swallower_goes(swallowed):
    assert (swallowed.conditions("Beast"), swallowed.conditions("Ann")) == (set(), {"grappled"})
    assert swallowed.legal("Ann", "Beast") == {"break-out", "cut-free", "cast", "drop", "wait"}
    assert "swallowed" in swallowed.refusal("strike Bo Ann")
    assert "swallowed" in swallowed.refusal("pin Beast Ann")
    swallowed.do("move Beast", to="0,5")
    assert swallowed.at("Ann") == "0,5"
    assert swallowed.do("digest Beast Ann", "3") == "hit damage=3"


def test_breaking_out_of_a_gullet_leads_to_the_mouth(swallowed):
    swallowed.do("cut-free Ann Beast", "8 / 1")
    assert "mouth" in swallowed.do("break-out Ann Beast", "14").text
    assert swallowed.holds == ["Beast grapples Ann grappled"]
    assert (swallowed.fight.holds[0].cut, swallowed.conditions("Beast")) == (0, {"grappled"})
    assert swallowed.at("Ann") != swallowed.at("Beast")
    assert "not inside" in swallowed.refusal("cut-free Ann Beast", force=True)
    assert "not swallowed" in swallowed.refusal("digest Beast Ann", force=True)


def test_cuts_add_up_and_the_gash_must_heal(swallowed):
    assert swallowed.do("cut-free Ann Beast", "7") == "missed"
    assert swallowed.do("cut-free Ann Beast", "8 / 1") == "hit damage=3"
    assert swallowed.do("cut-free Ann Beast", "8 / 1") == "free damage=3"
    assert (swallowed.holds, swallowed["Beast"].damage) == ([], 6)
    assert swallowed.at("Ann") != swallowed.at("Beast")
    swallowed.hold("Beast", "Ann", "grappled").gm(commands.Heal("Beast", 5))
    assert "cut open" in swallowed.refusal("swallow Beast Ann")
    swallowed.gm(commands.Heal("Beast", 1))
    assert "swallow" in swallowed.legal("Beast", "Ann")


def test_a_gullet_with_no_figures_has_ac_10_and_a_tenth_of_the_hit_points(pf1):
    for die, result in (("2", "hit"), ("3", "free")):
        bout = pf1(Beast="swallow-whole=1d4", Ann=KNIFE).hold("Beast", "Ann", "swallowed")
        ruled = bout.do("cut-free Ann Beast", f"6 / {die}")
        assert (ruled.result, ruled.needs("attack")) == (result, "d20+4 10 or more")


@pytest.mark.parametrize(
    "weapon", ["", f"{KNIFE} item-hands=1", f"{KNIFE} item-damage=1d4bludgeoning"]
)
def test_only_a_light_blade_cuts(pf1, weapon):
    bout = pf1(Beast=GULPER, Ann=weapon).hold("Beast", "Ann", "swallowed")
    assert "light slashing or piercing" in bout.refusal("cut-free Ann Beast")


def test_only_the_smaller_can_be_swallowed_and_only_by_a_swallower(pf1):
    bout = pf1(Beast=GULPER, Ann="size=large").hold("Beast", "Ann", "grappled")
    assert "too large" in bout.refusal("swallow Beast Ann")
    assert "cannot swallow" in bout.hold("Bo", "Cy", "grappled").refusal(
        "swallow Bo Cy", force=True
    )
