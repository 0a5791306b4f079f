"""Kraken passes the conformance suite, and with a fault in its time or conditions it does not."""

import pytest
from kraken import RULESET, Kraken, moves, rules, turns
from kraken.sheet import ACTION, BUDGETS, REACTION, TRICK
from msgspec.structs import replace
from scruff import Beats
from scruff.sheet import Cat

from tussle import conformance, rulesets
from tussle.engine.effects import mark
from tussle.engine.rulebook import page
from tussle.engine.table import outcome
from tussle.engine.time.budgets import Budget
from tussle.engine.time.conditions import WithHold, after_actions, end_of_turn
from tussle.engine.time.expiry import Duration
from tussle.engine.time.order import Automatic


def test_it_conforms_and_every_move_is_played():
    played = conformance.check(RULESET, fights=8)
    assert [move for move, times in played.items() if not times] == []


def with_brace(**changes):
    return {"moves": tuple(replace(m, **changes) if m is moves.brace else m for m in Kraken.moves)}


def bracing(**details):
    def brace(table, scene):
        return outcome("done", mark(scene.actor, "braced", **details))

    return with_brace(resolve=brace)


def with_turns(order=turns.Rounds, **members):
    return {"turns": type("Faulty", (order,), members)()}


def with_hook(**changes):
    hook = replace(turns.rally, **changes)
    return with_turns(turn_ends=lambda self, fight, fighter: [Automatic(hook, fighter.name)])


def with_duration(name, *args, **more):
    return {"durations": {name: Duration(*args, **more)}}


def always_offers_a_parry(table, scene):
    table.reacts(scene.actor, "parry", "Parry?")
    return outcome("done")


FAULTS = {
    "Two budgets have one name": with_turns(budgets=(*BUDGETS, Budget("trick"))),
    "needs a Combatant": {"fighter": Cat},
    "first must be for a fighter's own turn": with_turns(budgets=BUDGETS[::-1]),
    "Only Initiative spends": with_turns(Beats, budgets=BUDGETS),
    "there are no budgets": with_turns(Beats),
    "part of action, which is not among": with_turns(budgets=[b for b in BUDGETS if b != ACTION]),
    "brace is free, and has a cost": with_brace(free=True),
    "brace costs luck, which is not among": with_brace(cost={TRICK: 1, Budget("luck"): 0}),
    "offers parry to someone with no reaction": with_brace(
        resolve=always_offers_a_parry, choices=("parry",), cost={}
    ),
    "to someone with no reaction left": with_turns(budgets=[b for b in BUDGETS if b != REACTION])
    | {"moves": tuple(move for move in Kraken.moves if move is not moves.trip)},
    "soggy has a duration": with_duration("soggy", rules.WIND, ends=end_of_turn),
    "needs one of ends and until": with_duration("winded", rules.WIND),
    "A duration cites the rule stray": with_duration("winded", page("stray", "."), end_of_turn),
    "has no move in an exchange": with_turns(exchange=lambda *_: ("turn-start", "turn-end")),
    "miss the hook at turn-start": with_turns(exchange=lambda *_: ("move", "turn-end")),
    "miss the hook at turn-end": with_turns(exchange=lambda *_: ("turn-start", "move")),
    "more moves in a turn": with_turns(exchange=lambda *_: ("turn-start", "move", "turn-end")),
    "in the name of Nemo": bracing(source="Nemo"),
    "name of Ahab": bracing(ends=end_of_turn("Ahab")),
    "for no time at all": bracing(ends=after_actions("Bosun", 0)),
    "a parent that is not there": bracing(parent=WithHold("Bosun", "Kraken", "beak")),
    "rally has an undeclared roll": with_hook(fixed_rolls=()),
    "rally cites the rule stray": with_hook(rules=(page("stray", "."),)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found(fault, monkeypatch):
    game = type("Kraken", (Kraken,), FAULTS[fault] | {"__module__": Kraken.__module__})()
    monkeypatch.setattr(rulesets, "_installed", lambda: [game])
    with pytest.raises(conformance.Nonconforming, match=fault):
        conformance.check(game, commands=20)
