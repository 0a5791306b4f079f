"""Weapons, and the skill with them, as a GM jots them down."""

import pytest
from msgspec.structs import replace

import tussle
from tussle.errors import MissingStat, UnreadableInput
from tussle.imports.roster import load_roster
from tussle.referee.commands import Item
from tussle.rulesets import ruleset
from tussle.sheets.fighters import Sheets

SHEETS = Sheets(ruleset("aftermath"))


def read(item):
    return SHEETS.write(SHEETS.read({"name": "Ann", "items": [item]}), flat=False)["items"][0]


@pytest.mark.parametrize(
    ("written", "name", "dice"),
    [
        ("Bite 1d6", "Bite", "1d6"),
        ("Colt .45 (2d6)", "Colt .45", "2d6"),
        ("M16 [2D10 + 1]", "M16", "2d10+1"),
        ("Claws: 1d8-1", "Claws", "1d8-1"),
    ],
)
def test_dice_after_a_name_are_the_damage(written, name, dice):
    assert read(written) == read({"name": name, "damage": dice})


@pytest.mark.parametrize("name", ["Vitamin D3", "R2D2", "2d6", "2d6 nails", "Bomb 999d999"])
def test_other_names_stay_whole(name):
    assert read(name) == {"name": name}


def test_damage_that_is_given_wins():
    assert read({"name": "Bite 1d6", "damage": "2d6"}) == {"name": "Bite 1d6", "damage": "2d6"}


def test_an_item_in_hand_keeps_the_name_that_its_fight_knows():
    ann = SHEETS.read({"name": "Ann", "item": "Bite"})
    ann = replace(ann, items=(replace(ann.items[0], name="Bite 1d6"),))
    assert SHEETS.amend(ann, {"items": "Bite 1d6, Rope"}).items[0] == ann.items[0]


def test_a_new_item_bites_with_its_dice_and_does_not_tell_them(aftermath):
    bout = aftermath(Bo="npc=yes")
    bout.gm(Item("Bite 1d4", "add", to="Bo"))
    assert [item.name for item in bout["Bo"].items] == ["Bite"]
    assert bout.do("strike Bo Ann", "2 / neck / 3", weapon="Bite").needs("damage") == "1d4"


def test_a_skill_with_one_kind_of_gun_is_pointed_to_firearm(tmp_path):
    (path := tmp_path / "party.csv").write_text("Name,STR,DFT,HLH,Pistol,Rifle\nAnn,9,9,9,13,8\n")
    roster = load_roster(path)
    assert roster.fighters[0].firearm is None
    assert "'Pistol' (did you mean firearm?) and 'Rifle' (did you mean firearm?)" in "".join(
        roster.notices
    )
    with pytest.raises(UnreadableInput, match="Did you mean firearm"):
        SHEETS.read({"name": "Ann", "pistol": 13})


def test_whoever_has_a_gun_and_no_bcs_is_asked_for_one(aftermath):
    with pytest.raises(MissingStat, match=r"(?i)firearm"):
        aftermath(Ann="item=Rifle").do("fire Ann Bo", "2 / head")


def test_one_is_strangled_and_carried_off_in_those_words():
    fight = tussle.Fight.new([tussle.fighter(f"{name}: str=12 dft=12 hlh=12") for name in "AB"])
    fight.say("hold A B neck")
    assert fight.say("A strangle B").reports[0].text.startswith("A chokes B")
    assert fight.say("A carry B resist=no").reports[0].text.startswith("A drags B")
