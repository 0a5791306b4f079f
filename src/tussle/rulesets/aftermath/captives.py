"""Tying people up, and dragging them about."""

from msgspec.structs import replace

from tussle.engine import bonds, everyday
from tussle.engine.effects import Place
from tussle.engine.holds import NO_HOLDER
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import ruling
from tussle.engine.sides import same_side
from tussle.engine.table import NO, YES, Choice, Outcome, Table, outcome
from tussle.rulesets.aftermath import rulebook as book
from tussle.rulesets.aftermath.everyday import in_another_hold
from tussle.rulesets.aftermath.legality import (
    a_hand_free,
    able,
    at_arms_length,
    not_held,
    standing,
    stirring,
)
from tussle.rulesets.aftermath.locations import ARM, Location
from tussle.rulesets.aftermath.rolls import outpulls, passes, save
from tussle.rulesets.aftermath.sheet import DFT, Hold, Scene, is_helpless

TIE = ruling(
    "tie",
    "Someone who is held, pinned or unconscious can be tied, with an action and no roll. Whether "
    "there is anything to tie them with is for the GM to say. Holds on them go on.",
)
SLIP = ruling("slip", "A DFT CST, and an action, gets a fighter out of their bonds.")
UNTIE = ruling("untie", "Anyone beside the tied can free them, with an action and no roll.")


def bond_on(name: str) -> Hold:
    return Hold(holder=NO_HOLDER, held=name, location=Location("limbs", ARM))


tie = bonds.tie(
    TIE, bond_on, able, bonds.target_not_tied, bonds.target_subdued(TIE), not_held, at_arms_length
)


@Move(
    "slip",
    "Work your way out of your bonds.",
    purpose="escape",
    rules=(SLIP,),
    requires=(stirring, bonds.actor_tied),
    wins={"free": "{actor} slips out of the bonds."},
    fails={"stuck": "{actor} works at the bonds, and they hold."},
    rolls=("escape",),
    target="none",
)
def slip(table: Table, scene: Scene) -> Outcome:
    table.note(SLIP, f"{scene.actor.name} needs a DFT CST.")
    if passes(table, save(scene, "escape", scene.actor, DFT, critical=True)):
        return outcome("free", *bonds.loosed(scene.fight, scene.actor))
    return outcome("stuck")


untie = bonds.untie(UNTIE, able, not_held, at_arms_length)


DRAG = ruling(
    "drag",
    "An action takes along someone who is helpless, willing or in the actor's hold. If the held "
    "resist, the holder needs the higher STR effect die. How far they go is for the GM to say: "
    "one hex, unless a place is named. The one dragged ends up just behind.",
)


@requirement(DRAG)
def can_be_dragged(scene: Scene) -> str | None:
    if scene.holding and scene.holding.is_snare:
        return "A snare does not allow that. Lock it, and lead."
    return in_another_hold(scene, scene.actor.name, scene.target.name)


def _needs_no_roll(scene: Scene) -> bool:
    return scene.holding is None or is_helpless(scene.fight, scene.target)


@Move(
    "drag",
    "Go somewhere with someone who is held, helpless or willing.",
    purpose="aid",
    rules=(DRAG, book.HELPLESS),
    requires=(able, not_held, standing, can_be_dragged, a_hand_free, at_arms_length),
    wins={"dragged": "{actor} drags {target} along[ to {to}]."},
    fails={
        "stood": "{actor} heaves, but cannot shift {target}.",
        "refused": "{target} will not be dragged. {actor} must grapple them first.",
    },
    rolls=("effect", "brace"),
    choices=("resist", "direction"),
    travels=True,
    unopposed=_needs_no_roll,
    apt=lambda scene: scene.holding is not None or is_helpless(scene.fight, scene.target),
)
def drag(table: Table, scene: Scene) -> Outcome:
    if _resists(table, scene):
        if not scene.holding:
            return Outcome("refused", keeps_action=True)
        table.note(DRAG, "The holder needs the higher die.")
        if not outpulls(table, scene):
            return outcome("stood")
    return outcome("dragged", *_hauled_off(table, scene))


def _resists(table: Table, scene: Scene) -> bool:
    """Unasked, a captive or a foe does."""
    actor, target = scene.actor, scene.target
    if is_helpless(scene.fight, target):
        table.note(book.HELPLESS, f"{target.name} is helpless, so it takes no roll.")
        return False
    default = NO if same_side(actor, target) and not scene.holding else YES
    question = Choice(target.name, "resist", "Resist being dragged?", (YES, NO), default)
    return table.choose(question) == YES


def _hauled_off(table: Table, scene: Scene) -> list[Place]:
    actor, target, geometry = scene.actor, scene.target, scene.actor.geometry
    to = scene.to
    if to is None and actor.place:
        way = everyday.way(table, actor, geometry.away(actor, target))
        to = geometry.towards(actor.place, way)
    if to is None:
        return []
    behind = geometry.beside(target, replace(actor, place=to))[0]
    return [Place(actor.name, to), Place(target.name, behind)]
