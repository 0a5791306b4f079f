"""Aftermath!'s moves with no roll."""

from msgspec.structs import replace

from tussle.engine import bonds, everyday
from tussle.engine.effects import Place
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import ruling
from tussle.engine.table import Outcome, Table, outcome
from tussle.rulesets.aftermath import rulebook as book
from tussle.rulesets.aftermath.legality import (
    able,
    an_arm_free,
    at_arms_length,
    holds_target,
    not_held,
    standing,
    stirring,
)
from tussle.rulesets.aftermath.locations import ARM
from tussle.rulesets.aftermath.sheet import Scene

NO_ACTION = ruling("no-action", "This needs no roll and no action.")
ONE_ACTION = ruling("one-action", "This needs no roll, and takes one action.")
TAKER = ruling("taker", "Someone who is out, pinned or tied cannot be handed an item.")
MOVING = ruling(
    "moving", "Moving needs no roll and takes one action. How far is for the GM to say."
)
LEAD = ruling(
    "lead",
    "A locked zombie, or someone in an Unarmed Combat arm hold, can be walked along. It takes an "
    "action and no roll, and both go one hex.",
)


@requirement(book.STAYING)
def not_underneath(scene: Scene) -> str | None:
    name = scene.actor.name
    for hold in scene.fight.holds:
        if hold.underneath == name:
            return f"{name} is underneath {hold.other(name)}, until that hold ends."
    return None


def in_another_hold(scene: Scene, *names: str) -> str | None:
    for hold in scene.fight.holds:
        if len({hold.holder, hold.held}.intersection(names)) == 1:
            return f"{hold.holder} has hold of {hold.held}. That must end first."
    return None


@requirement(book.STAYING)
def in_no_hold(scene: Scene) -> str | None:
    return in_another_hold(scene, scene.actor.name)


@requirement(LEAD)
def can_lead(scene: Scene) -> str | None:
    hold = scene.hold
    if hold.sort == "locked" or (hold.sort == "uc" and hold.location.region == ARM):
        return in_another_hold(scene, hold.holder, hold.held)
    return (
        "Leading takes a locked snare, or an Unarmed Combat hold on an arm. "
        "By hand, write those as locked:neck or uc:left-arm."
    )


@Move(
    "lead",
    "Walk a locked zombie, or someone in an arm lock, one hex.",
    rules=(LEAD,),
    requires=(able, holds_target, can_lead, not_held, standing),
    wins={"done": "{actor} leads {target} one hex."},
    choices=("direction",),
    unopposed=True,
)
def lead(table: Table, scene: Scene) -> Outcome:
    pair = [(each.name, each.place) for each in (scene.actor, scene.target) if each.place]
    if not pair:
        return outcome("done")
    way = everyday.direction(table, scene, pair[-1][1])
    return outcome("done", *(Place(name, place.towards(way)) for name, place in pair))


release = everyday.release(NO_ACTION, able, holds_target)
drop = everyday.drop(NO_ACTION, able)
stand = everyday.stand(ONE_ACTION, able, not_underneath)
pick_up = everyday.pick_up(ONE_ACTION, able, an_arm_free)
give = replace(
    everyday.give(ONE_ACTION, able, an_arm_free, at_arms_length, bonds.can_take_things(TAKER)),
    rules=(ONE_ACTION, TAKER),
)
walk = everyday.walk(MOVING, able, in_no_hold, standing)
wait = everyday.wait(ONE_ACTION, stirring)
