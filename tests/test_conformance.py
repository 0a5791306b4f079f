"""Every game passes the conformance suite, and a game with a fault does not."""

from typing import Annotated

import pytest
from msgspec.structs import replace
from scruff import Scruff, moves
from scruff.sheet import House

from tests.support import document, output
from tussle import conformance
from tussle.dice import Spread, Total
from tussle.engine.effects import Enter, Hurt
from tussle.engine.fields import Field
from tussle.engine.fighter import Item
from tussle.engine.kinds import YesNo
from tussle.engine.rulebook import page
from tussle.engine.table import Outcome, Roll, outcome
from tussle.rulesets import rulesets

GAMES = {game.id: game for game in rulesets()}
FIGHTS = {"scruff": 8, "pf1": 16, "5e": 16}


@pytest.mark.parametrize("game", GAMES)
def test_the_game_conforms_and_every_move_is_played(game):
    played = conformance.check(GAMES[game], fights=FIGHTS.get(game, 40))
    assert [move for move, times in played.items() if not times] == []


def with_bite(**changes):
    return {"moves": tuple(replace(m, **changes) if m is moves.bite else m for m in Scruff.moves)}


def with_pounce(**changes):
    return {"moves": (replace(moves.pounce, **changes), *Scruff.moves[1:])}


def cites_a_stray_rule(table, scene):
    table.note(page("stray", "In no chapter."), "So it goes.")
    return outcome("hit")


def remembers(table, scene, runs=[]):  # noqa: B006
    runs.append(None)
    return outcome("hit", damage=len(runs))


def needs_a_two(table, scene):
    two = table.amount(Roll(scene.actor.name, "bite", Total(1, 6), ())) == 2
    return outcome("hit", damage=1) if two else outcome("missed")


def needs_a_lead_of_two(table, scene):
    lead = table.wins_by(Roll(scene.actor.name, "bite", Total(1, 6), ()), None)
    return outcome("hit", damage=1) if lead >= 2 else outcome("missed")


def smells_blood(table, scene):
    return outcome("hit", Hurt(scene.target.name, 1), damage=scene.target.damage)


def copies_a_bell(table, scene):
    bells = (Item(name="Bell", owner="Mog"),)
    return Outcome(
        "hit",
        effects=tuple(Enter(replace(cat, items=bells)) for cat in scene.fight.fighters.values()),
    )


class Muddy(House, frozen=True, kw_only=True):
    mud: Annotated[bool, Field(YesNo(), "Mud")] = False


def pounces_by_their_heft(table, scene):
    table.wins_by(moves.best(scene, moves.pounce.rolls[0], scene.target, "heft"), None)
    return outcome(next(iter(moves.pounce.fails)))


FAULTS = {
    "result hit is not declared": with_bite(wins={"bitten": "{actor} bites."}),
    "undeclared figure damage": with_bite(figures={}),
    "undeclared roll bite": with_bite(rolls=()),
    "undeclared choice resist": {"moves": tuple(replace(m, choices=()) for m in Scruff.moves)},
    "slots that nothing fills": with_bite(wins={"hit": "{actor} bites[ for {dammage}]."}),
    "bystander hears nothing": with_bite(wins={"hit": "{actor} bites for {damage}."}),
    "cites the rule stray": with_bite(resolve=cites_a_stray_rule),
    "cites the rule holds": with_bite(rules=(page("holds", "A second of that name."),)),
    "other odds when run again": with_bite(resolve=remembers),
    "turns on an amount": with_bite(resolve=needs_a_two, fails={"missed": "A miss."}),
    "how much a roll wins by": with_bite(resolve=needs_a_lead_of_two, fails={"missed": "A miss."}),
    "looks at damage": with_bite(resolve=smells_blood),
    "Bell is in . places": with_bite(resolve=copies_a_bell),
    "declared unopposed": with_pounce(unopposed=True),
    "more than one wins_by": with_pounce(one_contest=True),
    "bear on the other's part": with_pounce(one_contest=True, resolve=pounces_by_their_heft),
    "ring of holds": with_pounce(requires=moves.pounce.requires[:1]),
    "but is out|has left": {"settlers": Scruff.settlers[:1]},
    "nothing is adjustable": {"adjustable": ()},
    "No rule is tied": {"house": Muddy},
    "names leap, which is no move": {"opening_move": "leap"},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found(fault, monkeypatch):
    game = GAMES["scruff"]
    for name, value in FAULTS[fault].items():
        monkeypatch.setattr(game, name, value)
    for cached in ("catalogue", "_moves", "_settlers"):
        monkeypatch.setitem(vars(game), cached, getattr(Scruff, cached).func(game))
    with pytest.raises(conformance.Nonconforming, match=fault):
        conformance.check(game)


def test_a_game_that_is_not_installed_is_told_so():
    class Stray(Scruff):
        id = "stray"

    with pytest.raises(conformance.Nonconforming, match="No entry point"):
        conformance.check(Stray())


def test_dice_that_miscount_their_own_faces_are_found(monkeypatch):
    class Loaded(moves.Best, frozen=True):
        def spread(self):
            return Spread.of([(6, 1)])

    monkeypatch.setattr(moves, "Best", Loaded)
    with pytest.raises(conformance.Nonconforming, match="not that of its faces"):
        conformance.check(GAMES["scruff"])


MOG, PIP = "Mog: heft=2 guile=1", "Pip: heft=1 guile=1"


def test_a_third_game_has_rolls_odds_and_a_reference():
    rolled = document("roll", "pounce", MOG, PIP, "--dice", "5 1 / 2", "--adjust", "dice=+1")
    assert (rolled["result"], rolled["figures"]) == ("held", {"claws": 3})
    odds = document("odds", "yowl", MOG, PIP, "--held", "1")
    assert {each["result"]: each["p"] for each in odds["outcomes"]} == {
        "free": "11/36",
        "stuck": "25/36",
    }
    assert "Spend a puff" in output("rules", "scruff", "yowl")


def test_a_third_game_has_fights_that_last(tmp_path):
    fight = tmp_path / "yard.fight"
    output("new", fight, "--roster", "example:scruff", "--rule", "ties=actor")
    output("do", fight, "pounce", "Mog", "Pip", "--dice", "3 1 / 3 1 1 1")
    output("do", fight, "yowl", "Pip", "--dice", "2")
    shown = document("show", fight)
    assert [(hold["holder"], hold["hold"]) for hold in shown["holds"]] == [("Mog", 1)]
    pip = shown["fighters"][1]
    assert (pip["spent"], pip["sheet"].get("puff", 1)) == (1, 1)


def test_a_third_game_has_duels():
    plans = "--held-plan", "yowl", "--holder-plan", "wait"
    duel = document("duel", PIP, f"{MOG} puff=2", "--hold", "1", *plans)
    assert duel["free"] == pytest.approx(1 - (25 / 36) ** 2)
