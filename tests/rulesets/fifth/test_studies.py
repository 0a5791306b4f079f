"""Duels, advice and simulations of the fifth edition, against sums done from the rules."""

import pytest

from tests.fights import saved
from tests.support import document, output, run
from tussle.analysis.duel.search import Search
from tussle.effort import TooLarge

ANN = "Ann: str=16 dex=10 ac=10 pb=2"  # her DC is 13
BO = "Bo: str=10 dex=14 ac=10 pb=2"  # he saves or escapes half the time
FIFTH = ("--ruleset", "5e")


def duel(ann, bo, *flags):
    return document("duel", ann, bo, *FIFTH, *flags)


@pytest.mark.parametrize("tries", [1, 3])
def test_an_escape_is_tried_once_a_round(tries):
    plans = ("--holder-plan", "wait", "--held-plan", "break-out")
    found = duel(ANN, f"{BO} attacks=3", "--hold", "grappled", "--tries", tries, *plans)
    assert found["free"] == pytest.approx(1 - 0.5**tries)


@pytest.mark.parametrize("attacks", [1, 2, 3])
def test_an_exchange_has_all_of_a_fighters_attacks(attacks):
    plans = ("--holder-plan", "strike", "--held-plan", "wait")
    found = duel(f"{ANN} attacks={attacks}", f"{BO} hp=4", "--hold", 30, "--tries", 1, *plans)
    assert found["out"] == pytest.approx(1 - 0.2**attacks)  # +5 misses AC 10 on 1 to 4


def test_a_monster_opens_with_its_grab_and_its_hold_hurts_each_round():
    snake = 'Snake: item=Coils item-attack=4 item-escape-dc=13 item-ongoing="3 at end of target"'
    plans = ("--holder-plan", "wait", "--held-plan", "break-out")
    found = duel(snake, f"{BO} hp=6", *plans)
    assert found["out"] == pytest.approx(0.75 * 0.5**2)


def test_the_usual_tries_are_cut_if_too_many_to_search_but_others_are_refused(monkeypatch):
    def refuse_over_three_tries(search):
        if len(search.steps) > 3 * actions_a_try:
            raise TooLarge("Too many.")

    flags = ("--hold", "grappled", "--holder-plan", "wait", "--held-plan", "break-out")
    lengths = []
    monkeypatch.setattr(Search, "refuse_if_over", lambda search: lengths.append(len(search.steps)))
    duel(ANN, BO, *flags, "--tries", 1)
    [actions_a_try] = lengths
    monkeypatch.setattr(Search, "refuse_if_over", refuse_over_three_tries)
    found = duel(ANN, BO, *flags)
    assert (found["tries"], found["free"]) == (3, pytest.approx(1 - 0.5**3))
    assert found["notices"][0].startswith("10 tries are too many")
    assert run("duel", ANN, BO, *FIFTH, *flags, "--tries", 9).status == 2


def test_a_duel_names_the_dc_of_a_hold_that_was_written_without_one():
    found = duel(ANN, BO, "--hold", "grappled", "--tries", 1)
    assert found["hold_words"] == ", escape DC 13"


@pytest.mark.parametrize("item", ["Rope", "Lamp"])
def test_advice_ties_only_with_a_rope(tmp_path, item):
    path = saved(tmp_path, f"{ANN} item={item}", BO)
    output("hold", path, "Ann", "Bo", "grappled")
    assert ("tie" in output("advice", path, "Ann").split()) == (item == "Rope")


def test_advice_knows_that_a_push_can_be_the_better_way_out(tmp_path):
    fight = saved(tmp_path, "Ann: str=2 dex=2 ac=10 pb=2", BO)
    output("hold", fight, "Ann", "Bo", 25)
    assert output("advice", fight, "Bo").startswith("shove (push)")


def test_on_the_map_the_example_closes_and_fights(tmp_path):
    fight = tmp_path / "a.fight"
    output("new", fight, "--roster", "example:5e")
    for name, at in (("Brenna", "0,0"), ("Tam", "0,2"), ("Ferryman", "9,0"), ("Mudlurk", "12,3")):
        output("place", fight, name, at)
    found = document("simulate", fight, "--runs", 10, "--seed", 1, "--jobs", 1)
    assert all(each["damage"]["value"] > 0 for each in found["fighters"])


def test_a_duel_can_end_with_the_held_fighter_tied():
    plans = ("--holder-plan", "tie", "--held-plan", "break-out")
    found = duel(ANN, BO, "--hold", "grappled", "--tries", 2, *plans)
    knot = 11 / 20  # +0 against DC 10
    assert found["tied"] == pytest.approx(0.5 * knot + 0.5 * (1 - knot) * 0.5 * knot)
