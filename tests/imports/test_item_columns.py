"""Bare headings after a weapon's column, and a Speed with more than one speed in it."""

import pytest

from tests.imports.test_roster_forms import read, refusal

GAMES = {
    "oath": ("StrBod,PreBod", "4,3"),
    "aftermath": ("STR,DFT,HLH", "14,15,12"),
    "pf1": ("Str,Dex,BAB", "16,12,3"),
    "5e": ("Str,Dex,PB", "16,12,2"),
}


def table(game, headings, *rows):
    stats, numbers = GAMES[game]
    lines = (f"{name},{numbers},{row}" for name, row in zip(("Ann", "Bo"), rows, strict=False))
    return "\n".join([f"Name,{stats},{headings}", *lines])


@pytest.mark.parametrize(
    ("game", "bare", "in_full", "cells"),
    [
        ("oath", "Weapon,Multiplier,Skill", "item,item-multiplier,item-skill", "Axe,2,3"),
        ("aftermath", "Item,BCS,Dmg", "item,item-skill,item-damage", "Colt,12,2d6"),
        ("pf1", "Weapon,To Hit,Damage", "item,item-attack,item-damage", "Axe,+6/+1,1d8+3"),
        ("5e", "Weapon,Weapon attack,Damage", "item,item-attack,item-damage", "Axe,5,d8 slashing"),
        (
            "5e",
            "Weapon,Attack,Damage,Weapon 2,Attack,Damage",
            "item,item-attack,item-damage,item-2,item-2-attack,item-2-damage",
            "Axe,+5,1d8+3,Sling,,1d4",
        ),
    ],
)
def test_columns_after_a_weapon_are_its_own(game, bare, in_full, cells):
    assert read(table(game, bare, cells)).fighters == read(table(game, in_full, cells)).fighters


def test_a_notice_says_what_was_read_as_what():
    assert read(table("5e", "Weapon 2,Damage", "Axe,1d8", "Club,1d4")).notices == (
        "Read with the item that they follow: 'Damage' in column F as item-2-damage.",
    )


@pytest.mark.parametrize(
    ("game", "headings", "cells", "note"),
    [
        ("oath", "Weapon,Damage", "Bow,3", "Damage"),
        ("aftermath", "Weapon,Damage", "Colt,7", "Damage"),
        ("5e", "Weapon,Damage", "Axe,7", "Damage"),
        ("aftermath", "Weapon,Damage", "Colt,2d6 or so", "Damage"),
        ("aftermath", "Weapon,Damage", ",2d6", "Damage"),
        ("aftermath", "Damage,Weapon", "2d6,Colt", "Damage"),
        ("aftermath", "Weapon,Player,Damage", "Colt,,2d6", "Damage"),
        ("oath", "Weapon,Multiplier", "Axe,101", "Multiplier"),
        ("oath", "Weapon,Multiplier,Weapon multiplier", "Axe,2,3", "Multiplier"),
        ("oath", "Weapon,Hit points", "Axe,12", "Hit points"),
    ],
)
def test_a_cell_in_any_doubt_stays_a_note(game, headings, cells, note):
    (ann,) = read(table(game, headings, cells)).fighters
    assert (list(dict(ann.notes)), ann.damage) == ([note], 0)
    assert not any(item.damage for item in ann.items)


def test_what_is_the_fighters_own_stays_so():
    (ann,) = read(table("pf1", "Weapon,HP", "Axe,12")).fighters
    assert (ann.hp, ann.items[0].hp) == (12, None)
    assert len(read(table("pf1", "Weapon,Count", "Axe,2")).fighters) == 2


@pytest.mark.parametrize("game", ["pf1", "5e"])
@pytest.mark.parametrize(
    ("cell", "speed", "others"),
    [
        ("40 ft., swim 20 ft.", 40, {"swim": 20}),
        ("Walk 10; Fly 60 ft. (good), climb 20", 10, {"fly": 60, "climb": 20}),
        ("fly 50 ft. (hover)", 0, {"fly": 50}),
        ("20 ft. (4 squares)", 20, {}),
    ],
)
def test_a_speed_can_give_the_others_too(game, cell, speed, others):
    (ann,) = read(table(game, "Speed", f'"{cell}"')).fighters
    assert (ann.speed, dict(ann.other_speeds)) == (speed, others)


def test_an_unknown_way_of_moving_is_not_dropped():
    assert "jet 200" in refusal(table("pf1", "Speed", '"20 ft., swim 30 ft., jet 200 ft."'))
