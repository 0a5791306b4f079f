import pytest
from msgspec.structs import replace

from tussle.engine.sheets import Sheets
from tussle.errors import UnreadableInput
from tussle.rulesets import ruleset

OATH, AFTERMATH = Sheets(ruleset("oath")), Sheets(ruleset("aftermath"))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Strength (STR)", "str"),
        ("Strength (AST)", None),
        ("Armour (head)", "armor-head"),
        ("NPC (y/n)", "npc"),
        ("Brawling (score)", "brawling-score"),
        ("Weapon 2 damage", "item-2-damage"),
    ],
)
def test_a_heading_names_its_field(written, name):
    assert AFTERMATH.canonical(written) == name


@pytest.mark.parametrize("cell", ["Dodge 2", "dodge: 2", "Dodge +2", "Dodge (2)", "Dodge - 2"])
def test_a_skill_can_be_written_in_several_ways(cell):
    assert OATH.read({"name": "Ann", "skills": cell}).dodge == 2


def test_numbered_fields_change_one_item_and_leave_the_rest():
    ann = OATH.read({"name": "Ann", "items": "Sword, Net"})
    assert [item.skill for item in OATH.amend(ann, {"item-2-skill": 3}).items] == [0, 3]
    assert [item.name for item in OATH.amend(ann, {"item": ""}).items] == ["Net"]


def test_two_items_of_one_name_are_written_so_that_they_read_back():
    ann = OATH.read({"name": "Ann", "item": "Knife"})
    ann = replace(ann, items=(*ann.items, replace(ann.items[0], owner="Bo")))
    assert [item.name for item in OATH.read(OATH.write(ann)).items] == ["Knife", "Knife #2"]


def test_a_number_that_could_be_thousands_is_refused():
    assert OATH.read({"name": "Ann", "item-multiplier": "1.125"}).items[0].multiplier == 1.125
    with pytest.raises(UnreadableInput, match="thousands"):
        OATH.read({"name": "Ann", "damage-taken": "1.125"})
