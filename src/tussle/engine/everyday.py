"""Moves with no roll, and choices, that grappling games share. Each game cites its own rule."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tussle.engine import stock
from tussle.engine.decisions import DIRECTION, FREEING
from tussle.engine.effects import Drop, Place, Take, Unmark, end
from tussle.engine.fight import F, H, I, R
from tussle.engine.fighter import NATURAL, PRONE, Fighter
from tussle.engine.move import Move, Requirement, requirement
from tussle.engine.rulebook import Rule
from tussle.engine.scene import Scene
from tussle.engine.sides import same_side
from tussle.engine.space import HEXES, Cell, Geometry
from tussle.engine.table import Choice, Outcome, Table, outcome
from tussle.names import counted

WAIT = "wait"
# Slang in any game that has the move.
IDIOMS = {
    "get up": "stand",
    "stand up": "stand",
    "let go": "release",
    "let go of": "release",
    "tie up": "tie",
}
_WHICH_WAY = "Which way?"


def release(rule: Rule, *requires: Requirement) -> Move:
    @Move(
        "release",
        "Let go of someone.",
        purpose="release",
        rules=(rule,),
        wins={"done": "{actor} lets go of {target}."},
        requires=requires,
        free=True,
        unopposed=True,
    )
    def release(table: Table, scene: Scene) -> Outcome:
        holds = scene.fight.holds_between(scene.hold.holder, scene.hold.held)
        return outcome("done", *map(end, holds))

    return release


def drop(rule: Rule, *requires: Requirement) -> Move:
    @Move(
        "drop",
        "Drop an item.",
        purpose="routine",
        rules=(rule,),
        wins={"done": "{actor} drops the {item}."},
        requires=(*requires, stock.has_item),
        target="none",
        objects=stock.own_removable_items,
        free=True,
    )
    def drop(table: Table, scene: Scene) -> Outcome:
        return outcome("done", Drop(scene.item.id, scene.actor.name, scene.actor.place))

    return drop


def give(rule: Rule, *requires: Requirement) -> Move:
    """The game's own requirements say who is in reach, and who can take it."""

    @Move(
        "give",
        "Hand an item to someone.",
        purpose="aid",
        rules=(rule,),
        wins={"done": "{actor} gives the {item} to {target}."},
        requires=(stock.has_item, *requires),
        objects=stock.own_removable_items,
        unopposed=True,
        apt=lambda scene: same_side(scene.actor, scene.target) and not _in_a_hold(scene),
    )
    def give(table: Table, scene: Scene) -> Outcome:
        return outcome("done", Take(scene.target.name, scene.item.id, scene.actor.name))

    return give


def _in_a_hold(scene: Scene) -> bool:
    return any(hold and not hold.willing for hold in (scene.holding, scene.held_by))


def pick_up(rule: Rule, *requires: Requirement, geometry: Geometry = HEXES) -> Move:
    def at_hand(scene: Scene) -> Sequence[Any]:
        actor = scene.actor
        return [
            dropped.item
            for dropped in scene.fight.ground
            if not dropped.item.broken
            and (dropped.item.kind != NATURAL or dropped.item.owner == actor.name)
            and actor.geometry.gap_to(actor, dropped.place) <= 1
        ]

    @requirement(firm=True)
    def something_at_hand(scene: Scene) -> str | None:
        return None if at_hand(scene) else f"Nothing lies within {scene.actor.name}'s reach."

    @Move(
        "pick-up",
        f"Pick up an item from the ground, in the same or the next {geometry.word}.",
        purpose="routine",
        rules=(rule,),
        wins={"done": "{actor} picks up the {item}."},
        requires=(*requires, something_at_hand),
        target="none",
        objects=at_hand,
    )
    def pick_up(table: Table, scene: Scene) -> Outcome:
        return outcome("done", Take(scene.actor.name, scene.item.id))

    return pick_up


def stand(rule: Rule, *requires: Requirement) -> Move:
    @requirement()
    def is_down(scene: Scene) -> str | None:
        return None if scene.actor.has(PRONE) else f"{scene.actor.name} is already standing."

    @Move(
        "stand",
        "Get up from the ground.",
        purpose="routine",
        rules=(rule,),
        wins={"done": "{actor} stands up."},
        requires=(is_down, *requires),
        target="none",
    )
    def stand(table: Table, scene: Scene) -> Outcome:
        return outcome("done", Unmark(scene.actor.name, PRONE))

    return stand


def walk(rule: Rule, *requires: Requirement) -> Move:
    @Move(
        "move",
        "Go somewhere else.",
        purpose="routine",
        rules=(rule,),
        wins={"done": "{actor} moves[ to {to}]."},
        requires=requires,
        target="none",
        travels=True,
    )
    def walk(table: Table, scene: Scene) -> Outcome:
        return outcome("done", Place(scene.actor.name, scene.to)) if scene.to else outcome("done")

    return walk


def wait(rule: Rule, *requires: Requirement) -> Move:
    @Move(
        WAIT,
        "Let the action go by.",
        purpose="routine",
        rules=(rule,),
        wins={"done": "{actor} waits."},
        requires=requires,
        target="none",
    )
    def wait(table: Table, scene: Scene) -> Outcome:
        return outcome("done")

    return wait


def direction(table: Table, scene: Scene, start: Cell, question: str = _WHICH_WAY) -> str:
    """The actor picks one for the target to go in. Unasked, it is straight away from them."""
    actor = scene.actor
    moved = replace(scene.other or actor, place=start)
    return way(table, actor, actor.geometry.away(moved, actor), question)


def way(table: Table, chooser: Fighter, usual: str, question: str = _WHICH_WAY) -> str:
    ways = tuple(chooser.geometry.directions)
    return table.choose(Choice(chooser.name, DIRECTION.key, question, ways, usual))


def landing(table: Table, scene: Scene, hexes: int) -> Cell | None:
    """Where something comes down that flies so many cells from the target's place."""
    target: Fighter = scene.target
    if not (target.place and hexes):
        return target.place
    geometry = target.geometry
    question = f"Which way, for {counted(hexes, geometry.word, geometry.plural)}?"
    return geometry.towards(target.place, direction(table, scene, target.place, question), hexes)


def hold_to_pry(table: Table, scene: Scene[F, I, H, R]) -> H:
    """Of the target's holds on others, the one that the actor attacks."""
    holds = stock.holds_on_others(scene)
    if len(holds) == 1:
        return next(iter(holds.values()))
    whom = Choice(scene.actor.name, FREEING.key, "Free whom?", tuple(holds), None, fighters=True)
    return holds[table.choose(whom)]


def which_hold(table: Table, scene: Scene[F, I, H, R], holds: Sequence[H]) -> H:
    """Of one pair's holds, the one that the actor means. Unasked, it is the oldest."""
    named = {hold.label: hold for hold in holds}
    if len(named) == 1:
        return holds[0]
    which = Choice(scene.actor.name, "hold", "Which hold?", tuple(named), holds[0].label)
    return named[table.choose(which)]
