"""The shipped monsters: their figures, finding them by name, and that each of them can fight."""

import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import tussle
from tests.rulesets.fifth.monsters.shipped import EDITIONS, attacks_of, monsters, stored
from tests.support import document, output, refusal, run
from tussle.cli.input.prompt import Prompt
from tussle.engine.scene import Attempt
from tussle.referee.referee import Referee
from tussle.referee.staging import stage
from tussle.rulesets import ruleset
from tussle.running.chances import Sketch
from tussle.running.legality import prepare
from tussle.sheets.fighters import Sheets

FIGURE = r"(?:DC \d+ \w{3}|recharge [\d-]+|\d+d[\d +-]+|[a-z]+)"
FIGURES_ONLY = rf"the rest of this attack(?: \({FIGURE}(?:, {FIGURE})*\))?\. See its stat block\."
HERO = {"name": "Hero", "str": 16, "dex": 12, "con": 14, "ac": 15, "hp": 40}


@pytest.fixture
def fight(tmp_path):
    output("new", tmp_path / "a.fight", "--roster", "example:5e")
    return tmp_path / "a.fight"


def test_every_attack_that_grabs_has_the_figures_of_its_text():
    lines = Path(__file__).with_name("grabs.txt").read_text("utf-8").splitlines()
    found = {
        f"{edition} | {name} | {attack['name']} | {attack.get('escape-dc')} | "
        f"{attack.get('max-size', 'any')} | {attack.get('holds', 1)} | "
        + " ".join(sorted(attack.get("inflicts", "-").split(", ")))
        for edition in EDITIONS
        for name, sheet in monsters(edition).items()
        for attack in attacks_of(sheet)
        if attack.keys() & {"escape-dc", "grabs"}
    }
    assert found == {line for line in lines if not line.startswith("#")}


@pytest.mark.parametrize("edition", EDITIONS)
def test_there_is_a_credit_and_no_sentence(edition):
    for words in ("Wizards of the Coast LLC", "creativecommons.org/licenses/by/4.0"):
        assert words in stored(edition)["credit"]
    for sheet in monsters(edition).values():
        assert "notes" not in sheet
        assert all(len(name.split()) <= 6 for name in sheet.get("beyond", "").split(", "))
        for attack in attacks_of(sheet):
            if "text" in attack:
                assert re.fullmatch(FIGURES_ONLY, attack["text"])
                assert attack["name"] in sheet["beyond"]


def test_the_proficiency_bonus_that_is_printed_fits_the_rating():
    for sheet in monsters("2024").values():
        assert sheet["pb"] == 2 + max(0, (Fraction(sheet["cr"]) - 1) // 4), sheet["name"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_attack_of_every_monster_can_land_and_each_grab_can_hold(edition):
    game = ruleset("5e")
    house = game.house(edition=edition)
    sheets = Sheets(game, house)
    hero = sheets.read(HERO)
    for name, sheet in monsters(edition).items():
        fight = stage(game, house, sheets.read(sheet), hero)
        for attack in attacks_of(sheet):
            attempt = Attempt("strike", name, "Hero", weapon=attack["name"])
            odds = Sketch(prepare(game, fight, attempt), {})
            assert odds.success, (name, attack)
            assert ("held" in odds.results) == ("escape-dc" in attack), (name, attack)


def test_a_name_in_no_roster_is_a_monster_of_the_edition_in_force():
    # +5 needs a 10 against the DC of 2024, which is 15, and an 11 against 16.
    for edition, free in (("2024", "11/20"), ("2014", "1/2")):
        words = "Ann: athletics=5", "giant crocodile", "--held", "Bite", "--ruleset", "5e"
        odds = document("odds", "break-out", *words, "--rule", f"edition={edition}")
        assert odds["outcomes"][0] == {"result": "free", "figures": {}, "p": free}


def test_monsters_are_added_by_their_plural_and_a_near_miss_is_named(fight):
    assert "Hold Breath" in "".join(run("add", fight, "2 Crocodiles")[1:])
    added = document("roster", fight)["fighters"][-2:]
    assert [(each["name"], each["npc"], each["hp"]) for each in added] == [
        ("Crocodile 1", True, 13),
        ("Crocodile 2", True, 13),
    ]
    assert "Did you mean Owlbear?" in refusal("add", fight, "Owlbaer")
    assert "add each in turn" in refusal("add", fight, "Ogre, Wolf")


def test_a_monster_at_a_glance_names_only_the_attacks_that_grab():
    game = ruleset("5e")
    at_a_glance = game.bestiary(game.house()).at_a_glance
    eel = {"cr": "1", "ac": 12, "hp": 9}
    assert at_a_glance(eel | {"item": "Bite", "item-escape-dc": 11})[2:] == ["Bite grabs, DC 11"]
    attacks = [{"name": "Bite"}, {"name": "Tail", "escape-dc": 13}]
    assert at_a_glance(eel | {"items": attacks})[2:] == ["Tail grabs, DC 13"]


def test_the_prompt_completes_a_monsters_name(fight):
    with Referee.open(fight) as referee:
        offers = Prompt(referee).get_completions(Document("add 2 giant cr"), CompleteEvent())
        assert [each.text for each in offers] == ["Giant Crab", "Giant Crocodile"]


def test_a_namesake_is_copied_unless_the_bestiary_is_asked_for():
    fight = tussle.Fight.new([tussle.fighter("Wolf: hp=99 npc=yes", ruleset="5e")])
    fight.submit(tussle.commands.Add({"name": "Wolf"}))
    fight.submit(tussle.commands.Add({"name": "Wolf"}, from_bestiary=True))
    assert [each.sheet["hp"] for each in fight.view().fighters] == [99, 99, 11]


def test_a_player_is_told_nothing_of_a_monster_but_its_name(fight, tmp_path):
    twin = tmp_path / "b.fight"
    output("new", twin, "--roster", "example:5e")
    output("add", fight, "Crocodile")
    output("add", twin, "Crocodile: npc=yes size=large str=3 hp=1 item=Bite")
    for command in ("show", "log"):
        assert output(command, fight, "--as", "Tam") == output(command, twin, "--as", "Tam")


def test_a_command_that_names_no_monster_opens_no_bestiary():
    program = """
import sys
sys.addaudithook(lambda event, args: event == "open" and print("OPENED", args[0]))
from tussle.cli import main
main()
"""
    words = "odds", "grapple", "Brenna", "Ferryman", "--roster", "example:5e"
    ran = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, check=True)
    assert b"example.toml" in ran.stdout
    assert b"bestiary-20" not in ran.stdout
