"""One character against every monster, beside a model in icepool that reads only the files."""

import csv
import json
from fractions import Fraction
from functools import cache
from statistics import fmean

import msgspec
import pytest
from icepool import d20
from pytest import approx

import tussle
from tests.rulesets.fifth.monsters.shipped import attacks_of, monsters
from tests.support import document, output, refusal

SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
ANN = "Ann: level=5 str=18 dex=12 athletics=7"
# Each with their size, grapple DC, Athletics and Acrobatics.
CHARACTERS = {
    ANN: ("medium", 15, 7, 1),
    "Ogre: level=9 size=large str=8 dex=18 acrobatics=12": ("large", 11, -1, 12),
}


@cache
def beats(mine, theirs):
    return float((d20 + mine > d20 + theirs).probability(True))


@cache
def meets(die, dc):
    return float((die >= dc).probability(True))


def modelled(character, monster, edition):
    size, dc, athletics, acrobatics = CHARACTERS[character]
    strength, dex = ((monster[score] - 10) // 2 for score in ("str", "dex"))
    larger_by = SIZES.index(monster.get("size", "medium")) - SIZES.index(size)

    if larger_by > 1 or "grappled" in monster.get("immune", ""):
        grapple = None
    elif edition == "2024":
        grapple = 1 - meets(d20 + max(monster["str-save"], monster["dex-save"]), dc)
    else:
        resist = max(monster.get("athletics", strength), monster.get("acrobatics", dex))
        grapple = beats(athletics, resist)

    best = max(athletics, acrobatics)
    for attack in attacks_of(monster):
        if "escape-dc" in attack and SIZES.index(attack.get("max-size", size)) >= SIZES.index(size):
            die = d20.lowest(2) if "poisoned" in attack.get("inflicts", "") else d20
            return grapple, meets(die + best, attack["escape-dc"])
    if larger_by < -1:
        return grapple, None
    if edition == "2024":
        return grapple, meets(d20 + best, 8 + strength + monster["pb"])
    return grapple, beats(best, monster.get("athletics", strength))


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_chance_in_both_editions_is_the_models(character):
    first = document("bestiary", character)
    for edition, survey in (("2024", first), ("2014", first["compared"])):
        sheets = monsters(edition)
        wanted = {name: modelled(character, sheet, edition) for name, sheet in sheets.items()}
        found = {each["name"]: (each["grapple"], each["escape"]) for each in survey["monsters"]}
        assert found == {name: approx(chances) for name, chances in wanted.items()}

        ratings = sorted({sheet["cr"] for sheet in sheets.values()}, key=Fraction)
        assert [row["rating"] for row in survey["ratings"]] == ratings
        for row in [*survey["ratings"], survey["overall"]]:
            here = [
                wanted[n] for n, sheet in sheets.items() if row["rating"] in (sheet["cr"], "all")
            ]
            grapples, escapes = ([p for p in ps if p is not None] for ps in zip(*here, strict=True))
            assert (row["monsters"], row["can_be_grappled"], row["can_hold"]) == (
                len(here),
                len(grapples),
                len(escapes),
            )
            assert row["grapple"] == (approx(fmean(grapples)) if grapples else None)
            assert row["escape"] == (approx(fmean(escapes)) if escapes else None)


def test_the_table_has_both_editions_and_says_what_holds():
    shown = " ".join(output("bestiary", ANN, "--named", "croc").split())
    # A save of +2 against DC 15, and +7 against +2 in a contest. Then +7 against each Bite.
    assert "1/2 Crocodile* 60.0% 80.0% Bite, DC 12 70.0% 80.0% Bite, DC 12" in shown
    assert "5 Giant Crocodile* – 65.0% Bite, DC 15 – 60.0% Bite, DC 16" in shown
    assert "creativecommons.org/licenses/by/4.0" in shown


def test_a_plain_grapple_of_2014_is_said_to_be_a_contest():
    survey = document("bestiary", ANN, "--named", "owlbear", "--rule", "edition=2014")
    assert [each["hold"] for each in survey["monsters"]] == ["grapple, contest"]


def test_the_edition_in_force_is_first_and_python_gives_the_same():
    ann = tussle.fighter(ANN)
    survey = tussle.bestiary(ann, rating="30..23", rules={"edition": "2014"})
    assert (survey.rules["edition"], survey.compared.rules["edition"]) == ("2014", "2024")
    assert [each.rating for each in survey.ratings] == ["23", "24", "30"]
    assert "too large" in survey.monsters[-1].refused
    asked = document("bestiary", ANN, "--rating", "23..30", "--rule", "edition=2014")
    assert asked == json.loads(msgspec.json.encode(survey))


def test_nothing_holds_someone_who_is_immune():
    survey = document("bestiary", f"{ANN} immune=grappled", "--rating", "1/2")
    assert {(each["hold"], each["escape"]) for each in survey["monsters"]} == {(None, None)}


def test_a_monster_of_only_one_edition_is_written_and_plotted(tmp_path):
    for name in ("a.csv", "a.svg"):
        output("bestiary", ANN, "--named", "bugbear warrior", "-o", tmp_path / name)
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (row["rules"], row["rating"], row["escape"]) == ("edition=2024", "1.0", "0.8")
    assert "Ann escapes from a monster" in (tmp_path / "a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["Ann: athletics=5"], "Ann has no Str"),
        ([f"{ANN} conditions=stunned"], "cannot act"),
        (["Ann", "--roster", "example:oath"], "Oath has no bestiary"),
        ([ANN, "--named", "crocodil e"], "Did you mean Crocodile"),
        ([ANN, "--rating", "18"], "No monster"),
        *(([ANN, "--rating", bad], "A rating is") for bad in ("", "x", "1/0", "1..", "1e99999999")),
    ],
)
def test_a_question_with_no_answer_is_refused(words, named):
    assert named in refusal("bestiary", *words)
