"""Kinds of item: what fires, what clubs, and what cannot leave its owner."""

import pytest

from tussle.errors import IllegalMove
from tussle.referee.commands import Item, Remove, Undo

GUNMAN = "firearm=12 item=Shotgun item-damage=3d6 item-2=Knife"


@pytest.mark.parametrize(
    ("item", "kind"),
    [
        ({"name": "Knife"}, "held"),
        ({"name": "Old Betsy", "damage": "3d6"}, "gun"),
        ({"name": "Chainsaw", "damage": "3d6", "skill": 9}, "held"),
        ({"name": "Rifle"}, "gun"),
        ({"name": "Rusty machete", "damage": "2d6"}, "held"),
        ({"name": "Baseball bat", "damage": "1d8"}, "held"),
        ({"name": "Chain gun", "damage": "4d6"}, "gun"),
        ({"name": "Bite", "damage": "1d6"}, "natural"),
        ({"name": "Rotten claws"}, "natural"),
        ({"name": "Claw hammer"}, "held"),
        ({"name": "Bite", "kind": "held"}, "held"),
        ({"name": "Helmet", "kind": "worn"}, "worn"),
    ],
)
def test_a_kind_that_is_not_given_is_inferred(aftermath, item, kind):
    assert aftermath(Eve={"items": [item]})["Eve"].items[0].kind == kind


def test_a_gun_clubs_with_brawling_and_the_str_die(aftermath):
    bout = aftermath(Ann=f"{GUNMAN} item-skill=19 item-kind=gun")
    blow = bout.do("strike Ann Bo", "8 / head / 3", weapon="Shotgun")
    assert (blow.needs("attack"), blow.needs("damage")) == ("d20 8 or under", "1d10")
    assert (bout["Bo"].damage, bout["Bo"].lethal) == (3, 0)
    assert blow.notes[0] == "The Shotgun is only a club here."


@pytest.mark.parametrize(
    "loss",
    [
        [Item("Shotgun", "drop", "Ann")],
        [Item("Shotgun", "break", "Ann")],
        [Item("Shotgun", "give", "Ann", "Cy")],
        [Item("Shotgun", "give", "Ann", "Cy"), Remove("Cy")],
    ],
    ids=["dropped", "broken", "taken", "carried off"],
)
def test_the_disarmed_do_not_fire(aftermath, loss):
    bout = aftermath(Ann=GUNMAN)
    for command in loss:
        bout.gm(command)
    assert "no gun in hand" in bout.refusal("fire Ann Bo")
    assert "no gun in hand" in bout.refusal("fire Ann Bo", weapon="Knife")
    for _ in loss:
        bout.gm(Undo())
    assert bout.do("fire Ann Bo", "12 / head / 1 2 3") == "hit location=head damage=6"


def test_a_gun_fires_for_whoever_picks_it_up(aftermath):
    bout = aftermath(Ann=GUNMAN, Bo="firearm=5 gunless=yes")
    assert "no gun in hand" in bout.refusal("fire Bo Cy")
    bout.do("drop Ann", item="Shotgun")
    bout.do("pick-up Bo")
    assert bout.do("fire Bo Cy", "5 / head / 1 1 1") == "hit location=head damage=3"


def test_a_sheet_that_lists_no_gun_is_taken_to_have_one(aftermath):
    bout = aftermath(Ann="firearm=12 item=Colt item-damage=2d6 item-skill=9 item-2=Knife")
    assert "is a held item" in bout.refusal("fire Ann Bo", weapon="Knife")
    shot = bout.do("fire Ann Bo", "12 / head")
    assert shot == "hit location=head"
    assert shot.notes[1:] == ["If the Colt is a gun, give it item-kind=gun."]
    stated = aftermath(Ann="firearm=12 item=Saw item-damage=2d6 item-kind=held")
    assert stated.do("fire Ann Bo", "12 / head").notes[1:] == []


def test_what_is_natural_stays_with_its_owner(aftermath):
    bout = aftermath(Bo="item=Bite item-2=Axe").hold("Ann", "Bo", "left-arm")
    for phrase in ("disarm Ann Bo", "drop Bo", "give Bo Cy"):
        assert "part of its owner's body" in bout.refusal(phrase, item="Bite", force=True)
    for command in (Item("Bite", "drop", "Bo"), Item("Bite", "give", "Bo", "Cy")):
        with pytest.raises(IllegalMove, match="part of its owner's body"):
            bout.gm(command)


def test_a_lock_on_an_arm_drops_only_what_is_in_hand(aftermath):
    bout = aftermath(Ann="uc=10", Bo="item=Bite item-2=Hat item-2-kind=worn item-3=Axe")
    bout.do("uc-grapple Ann Bo", "5 / left-arm / 2")
    assert bout.items("Bo") == ["Bite", "Hat"]


def test_what_is_worn_is_no_weapon_and_in_no_hand(aftermath):
    bout = aftermath(Bo="item=Hat item-kind=worn").hold("Ann", "Bo", "left-arm")
    assert "is worn" in bout.refusal("strike Bo Ann", weapon="Hat")
    assert "nothing in hand" in bout.refusal("disarm Ann Bo")


def test_giving_takes_reach_an_action_and_someone_who_can_take(aftermath):
    bout = aftermath(Ann="item=Knife").place(Ann="0,0", Bo="2,0", Cy="1,0", Di="0,1")
    assert "2 hexes away" in bout.refusal("give Ann Bo")
    bout.mark("Di", "tied")
    assert "Di is tied, and can take nothing" in bout.refusal("give Ann Di")
    bout.mark("Di", "unconscious")
    assert "Di is out, and can take nothing" in bout.refusal("give Ann Di")
    bout.do("give Ann Cy")
    assert (bout.items("Ann"), bout.items("Cy"), bout["Ann"].spent) == ([], ["Knife"], 1)


def test_a_shot_says_its_damage_and_needs_the_shooters_own_gun_or_skill(aftermath):
    bout = aftermath(Ann=GUNMAN)
    assert bout.do("fire Ann Bo", "12 / head / 1 2 3").text.endswith("for 6 lethal damage.")
    assert "Bo has no firearm BCS" in bout.refusal("fire Bo Ann")


def test_a_weapon_can_double_a_blow(aftermath):
    bout = aftermath(Ann="item=Maul item-multiplier=2")
    assert bout.do("strike Ann Bo", "2 / head / 3", weapon="Maul") == "hit location=head damage=6"


def test_the_striker_picks_hand_or_kick(aftermath):
    chosen = aftermath(Ann="uc=12").do("uc-strike Ann Bo", "19", blow="kick").report.steps[0]
    assert (chosen.who, chosen.answer) == ("Ann", "kick")


def test_a_weapon_can_be_named_with_its_dice(aftermath):
    shot = aftermath(Ann=GUNMAN).prepared("fire Ann Bo", weapon="Shotgun 3d6")
    assert shot.scene.armed_with.name == "Shotgun"
