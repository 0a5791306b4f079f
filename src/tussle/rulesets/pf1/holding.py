"""What every check of a holder's has in common: its modifiers, its damage, and losing it."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.effects import Effect, Place, SetHold, end
from tussle.engine.move import Sentence
from tussle.engine.space import Cell
from tussle.engine.table import Outcome, Table, outcome
from tussle.rulesets.pf1 import budgets, modifiers, rulebook
from tussle.rulesets.pf1.blows import aid_spent
from tussle.rulesets.pf1.conditions import is_grappled
from tussle.rulesets.pf1.figures import Modifier
from tussle.rulesets.pf1.rolls import Check, ready, succeeds
from tussle.rulesets.pf1.sheet import Creature, Item
from tussle.rulesets.pf1.state import Fight, Hold, Scene, Way
from tussle.rulesets.pf1.wounds import Blow, bodily, deal_each, wounding

Won = Callable[[Table, Hold], Outcome]

ONE_PART_PENALTY = 20
DAMAGE_ROLLS = ("damage", "constrict", "extra-damage")
FAILS: dict[str, Sentence] = {
    "lost": "{actor} loses their hold on {target}.",
    "failed": "{actor} gains nothing on {target}, but still has hold of them.",
}


def _to_hold(who: Creature, way: Way) -> Iterator[Modifier]:
    if who.humanoid and who.wields:
        yield Modifier("without two free hands", -4, rulebook.HANDS)
    if way == "body-part":
        yield Modifier("with one part of the body", -ONE_PART_PENALTY, rulebook.BODY_PART)


def is_fresh(scene: Scene) -> bool:
    return scene.hold.fresh and scene.fight.clock is not None


def new_hold(scene: Scene, way: Way = "whole", attack: str = "") -> Hold:
    """The actor's on the target. Making it is their check for this turn."""
    pair, timed = (scene.actor.name, scene.target.name), scene.fight.clock is not None
    return Hold(holder=pair[0], held=pair[1], way=way, attack=attack, fresh=timed, kept=timed)


def why_no_new_hold(scene: Scene) -> str | None:
    fight, actor, target = scene.fight, scene.actor, scene.target
    if scene.holding:
        return f"{actor.name} already has hold of {target.name}."
    if fight.is_held(target.name) or (fight.holds_by(target.name) and is_grappled(target)):
        mend = "Reverse it." if scene.held_by else "Aid one of the pair."
        return f"{target.name} is already in a hold. {mend}"
    return None


def open_places(fight: Fight, mover: Creature, beside: Creature) -> list[Cell]:
    """The nearest first. Someone hidden blocks none, for that would give them away."""
    others = [f for f in fight.fighters.values() if not f.hidden and f.name != beside.name]
    return mover.geometry.free_beside(mover, beside, [f for f in others if f.name != mover.name])


class Seizing(Struct, frozen=True):
    """The check that starts a hold, and what comes of winning it."""

    check: Check
    effects: tuple[Effect, ...]
    blows: tuple[Blow, ...]


def seizing(table: Table, scene: Scene, hold: Hold, *extras: Modifier) -> Seizing:
    """It pulls the target in, and fails if there is no room."""
    pulled = open_places(scene.fight, scene.target, scene.actor)[:1] if scene.gap > 1 else None
    if pulled == []:
        table.note(rulebook.PULLED_IN, "There is no room to pull the target in.")
        return Seizing(Check(), (), ())
    check = ready(table, scene, "grapple", (*_to_hold(scene.actor, hold.way), *extras))
    effects = (*(Place(hold.held, place) for place in pulled or ()), SetHold(hold))
    return Seizing(check, effects, _constriction(scene))


def _constriction(scene: Scene) -> tuple[Blow, ...]:
    actor = scene.actor
    if actor.constrict is None:
        return ()
    return (Blow(actor, scene.target, bodily(actor, "constrict", actor.constrict), "constrict"),)


def grabbing_attack(scene: Scene) -> Item | None:
    name = scene.holding and scene.holding.attack
    return next((item for item in scene.actor.items if item.name == name), None)


def _wins(table: Table, scene: Scene, extras: tuple[Modifier, ...]) -> bool:
    bonus = [*_to_hold(scene.actor, scene.hold.way), *modifiers.from_aid(scene.actor), *extras]
    if not is_fresh(scene):
        bonus.append(Modifier("already holding", 5, rulebook.KEEPING))
    return ready(table, scene, "grapple", bonus).made(table, succeeds)


def _blows(scene: Scene, own: Blow | None) -> tuple[Blow, ...]:
    """Of a check that is won: the move's own blow, the attack that grabbed, and constrict."""
    blows = [own] if own else []
    grab = grabbing_attack(scene) if scene.house.grab_damage == "always" else None
    if grab and grab.damage and not (own and own.weapon == grab):
        blows.append(Blow(scene.actor, scene.target, grab))
    return (*blows, *_constriction(scene))


def _has_another_chance(scene: Scene) -> bool:
    actor = scene.actor
    if scene.fight.clock is None or budgets.GREATER_GRAPPLE not in actor.feats:
        return False
    return scene.hold.kept or bool(budgets.MOVE.left(actor) and budgets.STANDARD.left(actor))


def keep(
    table: Table,
    scene: Scene,
    won: Won,
    extras: tuple[Modifier, ...] = (),
    blow: Blow | None = None,
) -> Outcome:
    """A holder's check. `won` is given the hold as it is kept, and says what else comes of it."""
    rest, blows = table.then(_checked, scene, won, extras, blow)
    return wounding(rest, scene.target, table.reckon(deal_each, blows))


def _checked(
    table: Table,
    scene: Scene,
    won: Won,
    extras: tuple[Modifier, ...],
    blow: Blow | None,
) -> tuple[Outcome, tuple[Blow, ...]]:
    hold, spent = scene.hold, aid_spent(scene.actor, scene.target)
    if table.then(_wins, scene, extras):
        rest = won(table, replace(hold, kept=scene.fight.clock is not None))
        return replace(rest, effects=spent + rest.effects), _blows(scene, blow)
    if _has_another_chance(scene):
        table.note(rulebook.GREATER_GRAPPLE, "One win in the turn keeps the hold.")
        return outcome("failed", *spent), ()
    return outcome("lost", *spent, end(hold)), ()
