"""The GM's library, whose names will do wherever a fighter is looked up."""

from fractions import Fraction

import pytest

import tussle
from tests.support import document, output, refusal, run
from tussle.home import data_folder
from tussle.rulesets import ruleset
from tussle.sheets.library import Library

PARTY = "Ann: cmb=7 cmd=19 damage-taken=4 conditions=prone hidden=yes\nOgre: cmb=9 cmd=18 npc=yes\n"
ANN = {"name": "Ann", "cmb": 7, "cmd": 19}


@pytest.fixture(autouse=True)
def party(own_data_folder, tmp_path):
    (path := tmp_path / "party.txt").write_text(PARTY)
    output("library", "--keep", path)


def kept():
    listed = document("library")["fighters"]
    return {(each["ruleset"], each["sheet"]["name"]): each["sheet"] for each in listed}


def test_a_sheet_is_kept_without_the_state_of_play():
    assert kept()["pf1", "Ann"] == ANN
    assert tussle.load_roster("library:pf1")["Ann"].sheet == ANN


def test_a_name_alone_gives_the_fighter_and_the_game(tmp_path):
    assert tussle.fighter("ann").sheet == ANN
    moves = document("odds", "Ann", "Ogre")["moves"]
    # A grapple at +7 against CMD 18 needs 11 on the d20.
    grapple = document("odds", "grapple", "Ann", "Ogre", "--choose", "opportunity=no")
    outcomes = grapple["outcomes"]
    assert sum(Fraction(o["p"]) for o in outcomes if o["result"] == "held") == Fraction(10, 20)
    assert {each["target"] for each in moves if "target" in each} == {"Ogre"}

    fight = tmp_path / "a.fight"
    output("new", fight, "--ruleset", "pf1")
    output("add", fight, "2 Ogres")
    fighters = document("roster", fight)["fighters"]
    assert [(each["name"], each["cmb"]) for each in fighters] == [("Ogre 1", 9), ("Ogre 2", 9)]
    assert "Did you mean Ogre, from your library?" in refusal("add", fight, "Ogree")


def test_numbers_of_ones_own_make_someone_else():
    assert tussle.fighter("Ann: cmb=1").sheet == {"name": "Ann", "cmb": 1}


def test_the_library_comes_before_the_bestiary():
    Library(ruleset("5e")).keep({"name": "Crocodile", "str": 3})
    assert tussle.fighter("Crocodile", ruleset="5e").sheet["str"] == 3


def test_a_name_in_two_games_is_not_guessed_at():
    Library(ruleset("oath")).keep({"name": "Ann", "prebod": 3})
    with pytest.raises(tussle.AmbiguousInput, match="oath or pf1"):
        tussle.fighter("Ann")
    refusal("library", "--remove", "Ann")
    output("library", "--remove", "ann", "--ruleset", "oath")
    assert set(kept()) == {("pf1", "Ann"), ("pf1", "Ogre")}
    refusal("library", "--remove", "Bo")


@pytest.mark.parametrize("name", ["../Ann", "CON", "a/b:c?", "龍" * 80], ids=lambda n: n[:6])
def test_any_name_can_be_kept_and_removed(name):
    Library(ruleset("pf1")).keep({"name": name, "cmb": 1})
    assert ("pf1", name) in kept()
    output("library", "--remove", name)
    assert set(kept()) == {("pf1", "Ann"), ("pf1", "Ogre")}


@pytest.mark.parametrize("content", [b"", b"\xff{", b"[]", b'{"name": 3}'])
def test_a_damaged_file_is_named_and_loses_nobody_else(content):
    (data_folder() / "library" / "pf1" / "torn.json").write_bytes(content)
    assert "torn.json" in run("library").err
    assert tussle.fighter("Ann").sheet == ANN


def test_a_monster_of_only_the_older_edition_tells_the_game_under_that_rule():
    assert tussle.fighter("Orc", rules={"edition": "2014"}).sheet["hp"] == 15
    assert "Orc against Goblin" in output("odds", "Orc", "Goblin", "--rule", "edition=2014")
