"""Picking people up, and putting them down."""

from msgspec.structs import replace

from tussle.engine.bonds import is_tied
from tussle.engine.effects import Effect, SetHold, end
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import page, ruling
from tussle.engine.sides import same_side
from tussle.engine.table import NO, YES, Choice, Outcome, Table, outcome
from tussle.rulesets.oath import rulebook as book
from tussle.rulesets.oath import sources
from tussle.rulesets.oath.everyday import NO_ACTION, walk
from tussle.rulesets.oath.legality import (
    a_hand_free,
    able,
    holds_target,
    in_reach,
    no_ring,
    not_held,
    standing,
)
from tussle.rulesets.oath.rolls import STRBOD, pool
from tussle.rulesets.oath.sheet import Hold, Scene, held_down, load

LIFT = page(
    "lift",
    "Lifting someone who allows it takes 3 StrBod successes, or 2 if their Health is 2 or less. "
    "Those dice stay held down while they are carried.",
    source=sources.CARRYING,
)
LIFT_READING = ruling(
    "lift-reading",
    "No skill helps a lift, and no more dice are held down than were needed. A failed lift still "
    "takes the action, but a refused one does not. Someone in another's hold cannot be lifted.",
)
HAUL = page(
    "haul",
    "Carrying someone who resists holds down the dice that keep hold of them.",
    source=sources.CARRYING,
)
HAUL_READING = ruling(
    "haul-reading",
    "Hauling holds down as many dice as the hold has strength. It takes an action and no roll, "
    "and ends every other hold on them.",
    "haul",
)

_LIFTED = "{actor} lifts {target}[, and holds down {held_down:die|dice}]."
_TOO_HEAVY = "{actor} cannot lift {target}."


def _cannot_object(scene: Scene) -> bool:
    return scene.target.out or is_tied(scene.fight, scene.target)


def _lifts(table: Table, scene: Scene) -> bool:
    target, needed = scene.target, scene.target.weight
    successes = table.roll(pool(scene, "lift", scene.actor, STRBOD))
    table.note(LIFT, f"With Health {target.health}, {target.name} takes {needed} successes.")
    return successes >= needed


@requirement(firm=True)
def not_carrying_target(scene: Scene) -> str | None:
    if scene.holding and scene.holding.carries:
        return f"{scene.actor.name} is already carrying {scene.target.name}."
    return None


@requirement(LIFT_READING)
def nobody_else_has_target(scene: Scene) -> str | None:
    for hold in scene.fight.holds_on(scene.target.name):
        if hold.holder != scene.actor.name:
            return f"{hold.holder} {hold.manner} {hold.held}. That must end first."
    return None


@Move(
    "lift",
    "Pick up someone who does not resist.",
    purpose="aid",
    rules=(LIFT, LIFT_READING),
    requires=(
        able,
        no_ring,
        not_held,
        standing,
        not_carrying_target,
        a_hand_free,
        nobody_else_has_target,
        in_reach,
    ),
    wins={"lifted": _LIFTED},
    fails={
        "too-heavy": _TOO_HEAVY,
        "refused": "{target} will not be lifted. {actor} must grapple them, and then haul.",
    },
    figures={"held_down": "actor"},
    rolls=("lift",),
    choices=("resist",),
    approach=walk,
    apt=lambda scene: same_side(scene.actor, scene.target) or _cannot_object(scene),
)
def lift(table: Table, scene: Scene) -> Outcome:
    actor, target = scene.actor, scene.target
    objecting = Choice(target.name, "resist", "Resist being lifted?", (NO, YES), default=NO)
    if not _cannot_object(scene) and table.choose(objecting) == YES:
        return Outcome("refused", keeps_action=True)
    if not _lifts(table, scene):
        return outcome("too-heavy")
    carry = Hold(holder=actor.name, held=target.name, willing_load=target.weight)
    return outcome("lifted", SetHold(carry), held_down=target.weight)


@requirement(book.HAUL_FOLLOWS, firm=True)
def strong_enough(scene: Scene) -> str | None:
    actor, needed = scene.actor, scene.hold.strength
    spare = actor.stat(STRBOD) - held_down(scene.fight, actor)
    if needed > spare:
        return (
            f"That hold takes {needed} StrBod dice to haul, and {actor.name} has {spare} to spare."
        )
    return None


@Move(
    "haul",
    "Pick up someone you hold, against their will.",
    rules=(HAUL, HAUL_READING),
    requires=(able, holds_target, not_carrying_target, not_held, standing, strong_enough),
    wins={"lifted": _LIFTED},
    fails={"too-heavy": _TOO_HEAVY},
    figures={"held_down": "actor"},
    rolls=("lift",),
    unopposed=lambda scene: scene.house.haul == "hold",
)
def haul(table: Table, scene: Scene) -> Outcome:
    hold = replace(scene.hold, hauled=True)
    if scene.house.haul == "hold":
        table.note(HAUL_READING, f"A hold of {hold.strength} takes that many dice, and no roll.")
    elif not _lifts(table, scene):
        return outcome("too-heavy")
    return outcome("lifted", SetHold(hold), held_down=load(scene.fight, hold))


def set_down(carry: Hold) -> Effect:
    """Someone hauled is still held afterwards."""
    return end(carry) if carry.willing else SetHold(replace(carry, hauled=False))


@requirement(firm=True)
def one_carries_the_other(scene: Scene) -> str | None:
    if (scene.holding and scene.holding.carries) or (scene.held_by and scene.held_by.willing):
        return None
    return f"{scene.actor.name} is not carrying {scene.target.name}."


@Move(
    "put-down",
    "Set down someone you carry, or get down yourself.",
    purpose="release",
    rules=(NO_ACTION,),
    requires=(able, one_carries_the_other),
    wins={"done": "{holder} puts {held} down."},
    free=True,
    unopposed=True,
)
def put_down(table: Table, scene: Scene) -> Outcome:
    return outcome("done", set_down(scene.hold))
