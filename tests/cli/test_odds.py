from fractions import Fraction

import pytest

from tests.fights import BO, CY, DI, saved
from tests.support import document, output, refusal
from tussle import rulesets

ONE_DIE = "Ann: prebod=1 strbod=1", "Bo: prebod=1 strbod=1"


def row(chart, start):
    return next(line for line in chart.splitlines() if line.startswith(start)).split()


def test_both_of_the_other_sides_answers_stand_side_by_side():
    chart = output("odds", "grapple", *ONE_DIE)
    assert row(chart, "Result") == ["Result", "dodge=yes", "dodge=no"]
    assert [word for word in row(chart, "held") if "%" in word] == ["24.0%", "40.0%"]
    assert "█" in chart
    assert "Assumed: dodge=yes (Bo)" in chart


def test_an_answer_given_is_not_assumed():
    odds = document("odds", "grapple", *ONE_DIE, "--choose", "dodge=no")
    assert (odds["assumed"], odds["otherwise"]) == ({}, {})
    assert odds["outcomes"] == [
        {"result": "held", "figures": {"hold": 1}, "p": "2/5"},
        {"result": "missed", "figures": {}, "p": "3/5"},
    ]


def test_each_figure_has_its_spread():
    chart = output("odds", "choke", CY, DI, "--holding", "neck")
    assert row(chart, "hit")[1] == "100%"
    assert [row(chart, f"{damage} ")[1] for damage in range(1, 11)] == ["10.0%"] * 10


def test_a_wide_spread_is_charted_in_bands_but_exact_in_json():
    words = "odds", "fire", "firearm=20 item=Cannon item-damage=1d100", DI
    assert row(output(*words), "1–5")[1] in ("4.7%", "4.8%")  # 19/20 of 5%
    assert sum(Fraction(each["p"]) for each in document(*words)["outcomes"]) == 1


@pytest.mark.parametrize(
    ("game", "actor", "target"), [("oath", "Ann", "Guard"), ("aftermath", "Cy", "Boss")]
)
def test_with_no_move_every_move_has_a_chance_or_a_reason(game, actor, target):
    moves = document("odds", actor, target, "--roster", f"example:{game}")["moves"]
    assert {each["move"] for each in moves} == {move.name for move in rulesets.ruleset(game).moves}
    assert all(("p" in each) != ("reason" in each) for each in moves)


def test_the_list_has_both_answers_and_the_reasons():
    listing = output("odds", *ONE_DIE)
    assert " ".join(row(listing, "grapple")) == "grapple 24.0% if dodge=yes; 40.0% if dodge=no"
    assert "Ann has no hold on Bo" in " ".join(row(listing, "squeeze"))
    assert "Bo has no Health" in " ".join(row(listing, "lift"))


def test_of_two_words_the_first_can_be_a_move_or_a_misspelling_of_either():
    roster = "--roster", "example:oath"
    assert document("odds", "wait", "Ann", *roster)["outcomes"][0]["p"] == "1/1"
    assert "Did you mean wait?" in refusal("odds", "wiat", "Ann", *roster)
    assert "Did you mean Warden?" in refusal("odds", "Wardne", "Ann", *roster)


def test_odds_in_a_fight_take_its_holds(tmp_path):
    fight = saved(tmp_path, "Ann: strbod=1", BO + " react=never")
    output("hold", fight, "Bo", "Ann", 1)
    odds = document("odds", "break-out", "Ann", "--fight", fight)
    assert {each["result"]: each["p"] for each in odds["outcomes"]} == {
        "free": "2/5",
        "stuck": "3/5",
    }
