"""Items that 1.0.0 could use, though later releases read more into their names."""

import pytest

import tussle

STATS = "str=12 dft=12 hlh=12 firearm=15"


def armed_with(item):
    return tussle.Fight.new([tussle.fighter(f"A: {STATS} {item}"), tussle.fighter(f"B: {STATS}")])


@pytest.mark.parametrize("gun", ["M249 SAW", "Jackhammer"])
def test_a_gun_that_is_named_like_a_tool_fires(gun):
    fight = armed_with(f'item="{gun}" item-damage=2d6')
    assert "for 6 lethal" in fight.do("fire", "A", "B", weapon=gun, dice="2 / head / 3 3").text


def test_an_item_answers_to_the_name_that_was_written_with_its_dice():
    fight = armed_with('item="Club 2d6" item-2=Rope')
    fight.do("drop", "A", item="Club 2d6")
    assert fight.view().fighters[0].items == ["Rope"]
