"""The moves that need no roll: Help, Dodge, Dash, Disengage, and handling things."""

from collections.abc import Callable

from msgspec.structs import replace

from tussle.engine import bonds, everyday, stock
from tussle.engine.effects import Use, mark
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import page, ruling
from tussle.engine.sides import same_side
from tussle.engine.space import SQUARES
from tussle.engine.table import Choice, Outcome, Table, outcome
from tussle.engine.time.budgets import whatever_is_left
from tussle.engine.time.conditions import Expiry, after_actions, end_of_turn, start_of_turn
from tussle.rulesets.fifth import circumstances
from tussle.rulesets.fifth.budgets import BUDGETS, MOVEMENT
from tussle.rulesets.fifth.legality import able, has_speed, near
from tussle.rulesets.fifth.sources import new, old
from tussle.rulesets.fifth.state import Scene
from tussle.rulesets.fifth.words import DISENGAGED, DISTRACTED, DODGING, HELPED

HOW, AID, DISTRACT = "how", "aid", "distract"

UNTIMED = ruling(
    "untimed",
    "With no turn order, a Dodge or a Disengage lasts through the fighter's next move, and the GM "
    "deals the damage that a hold does each round.",
)
DISENGAGE = page(
    "disengage",
    "As an action, offer no opportunity attacks for the rest of the turn.",
    source=new("Disengage"),
)
DASH = page("dash", "As an action, add your speed to this turn's movement.", source=new("Dash"))
RELEASE = page(
    "release", "A holder can let go at any time, and it takes no action.", source=new("Grappling")
)
THINGS = page(
    "things",
    "Dropping, picking up or handing over an item is done along with the rest of a turn.",
    source=old("Interacting with Objects Around You"),
)
TAKER = ruling("taker", "Someone who is incapacitated or tied cannot be handed an item.")
WAIT = ruling("wait", "Waiting gives up what is left of the turn.")


def _until(scene: Scene, turn: Callable[[str], Expiry]) -> Expiry:
    return turn(scene.actor.name) if scene.fight.clock else after_actions(scene.actor.name)


def _is_on_a_foe(scene: Scene) -> bool:
    return not same_side(scene.actor, scene.target) or bool(scene.holding or scene.held_by)


@requirement(circumstances.HELP)
def _near_a_foe(scene: Scene) -> str | None:
    return near.objection(scene) if _is_on_a_foe(scene) else None


@Move(
    "help",
    "Give an ally advantage, or distract a foe.",
    rules=(circumstances.HELP, circumstances.HELP_EITHER),
    requires=(able, _near_a_foe),
    wins={HELPED: "{actor} helps {target}.", DISTRACTED: "{actor} distracts {target}."},
    choices=(HOW,),
    purpose="aid",
    unopposed=True,
)
def lend_help(table: Table, scene: Scene) -> Outcome:
    name, usual = scene.actor.name, DISTRACT if _is_on_a_foe(scene) else AID
    how = Choice(name, HOW, "Aid them, or distract them?", (AID, DISTRACT), usual, habit=True)
    result = HELPED if table.choose(how) == AID else DISTRACTED
    return outcome(result, mark(scene.target, result, source=name, ends=start_of_turn(name)))


@Move(
    "dodge",
    "Be harder to hit until your next turn.",
    rules=(circumstances.DODGE, UNTIMED),
    requires=(able,),
    wins={"done": "{actor} dodges."},
    target="none",
    purpose="routine",
)
def dodge(table: Table, scene: Scene) -> Outcome:
    return outcome("done", mark(scene.actor, DODGING, ends=_until(scene, start_of_turn)))


@Move(
    "disengage",
    "Move for the rest of the turn with no opportunity attacks.",
    rules=(DISENGAGE, UNTIMED),
    requires=(able, has_speed),
    wins={"done": "{actor} disengages."},
    target="none",
    purpose="routine",
)
def disengage(table: Table, scene: Scene) -> Outcome:
    return outcome("done", mark(scene.actor, DISENGAGED, ends=_until(scene, end_of_turn)))


@Move(
    "dash",
    "Move twice as far this turn.",
    rules=(DASH,),
    requires=(able, has_speed),
    wins={"done": "{actor} dashes."},
    target="none",
    purpose="routine",
)
def dash(table: Table, scene: Scene) -> Outcome:
    more = Use(scene.actor.name, MOVEMENT.name, -circumstances.speed(scene.actor, scene.house))
    return outcome("done", more) if scene.fight.clock else outcome("done")


release = everyday.release(RELEASE, stock.holds_target)
drop = everyday.drop(THINGS, able)
pick_up = replace(everyday.pick_up(THINGS, able, geometry=SQUARES), free=True)
give = replace(
    everyday.give(THINGS, able, near, bonds.can_take_things(TAKER)),
    rules=(THINGS, TAKER),
    free=True,
)
wait = everyday.wait(WAIT, stock.awake).costing(whatever_is_left(*BUDGETS))
