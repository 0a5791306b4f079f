"""What is true of every fight after every command."""

from collections import Counter

from tussle.conformance.fault import require
from tussle.engine.fight import Fight


def check_invariants(fight: Fight) -> None:
    fighters = fight.fighters
    for hold in fight.holds:
        link = f"{hold.holder} holds {hold.held}"
        require({hold.holder, hold.held} <= fighters.keys(), f"{link}, but one of them has left.")
        require(not fighters[hold.holder].out, f"{link}, but is out.")
        require(hold.holder not in fight.under(hold.held), f"{link}, in a ring of holds.")

    items = [item for fighter in fighters.values() for item in fighter.items]
    items += [dropped.item for dropped in fight.ground]
    for (owner, name), places in Counter(item.id for item in items).items():
        require(places == 1, f"{owner}'s {name} is in {places} places.")

    for name, fighter in fighters.items():
        require(0 <= fighter.lethal <= fighter.damage, f"{name} has impossible damage.")
        require(fight.clock or not fighter.actions, f"{name} has actions, with no turn order.")
