"""Requirements and consequences that grappling games share. Each game cites its own rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tussle.engine import items
from tussle.engine.effects import (
    Effect,
    Enter,
    Expire,
    Heal,
    Hurt,
    Mark,
    Place,
    SetHold,
    Throw,
    Unmark,
    end,
    mark,
)
from tussle.engine.fight import F, Fight, H, I, R
from tussle.engine.fighter import DEAD, PRONE, UNCONSCIOUS, Condition, Fighter
from tussle.engine.holds import Hold
from tussle.engine.lines import Line, say
from tussle.engine.move import Requirement, requirement
from tussle.engine.rulebook import Rule
from tussle.engine.scene import Scene
from tussle.engine.settle import BUT_TIME, Consequence, Settler, after, follows, wounds_changed

BY_DAMAGE = "damage"


@requirement()
def awake(scene: Scene) -> str | None:
    actor = scene.actor
    return f"{actor.name} is {DEAD if actor.has(DEAD) else UNCONSCIOUS}." if actor.out else None


@requirement(firm=True, met_by="held")
def holds_target(scene: Scene) -> str | None:
    if (hold := scene.holding) and not hold.willing:
        return None
    return f"{scene.actor.name} has no hold on {scene.target.name}. Grapple them first."


@requirement(firm=True, met_by="holder")
def held_by_target(scene: Scene) -> str | None:
    if (hold := scene.held_by) and not hold.willing:
        return None
    return f"{scene.actor.name} is not held by {scene.target.name}."


@requirement(firm=True)
def target_has_item(scene: Scene) -> str | None:
    return None if targets_items(scene) else f"{scene.target.name} has nothing in hand."


@requirement(firm=True)
def target_has_item_in_hand(scene: Scene) -> str | None:
    return None if in_targets_hands(scene) else f"{scene.target.name} has nothing in hand."


@requirement(firm=True)
def has_item(scene: Scene) -> str | None:
    return None if own_removable_items(scene) else f"{scene.actor.name} has nothing in hand."


def holds_on_others(scene: Scene[F, I, H, R]) -> dict[str, H]:
    """The target's holds on anyone but the actor, by who is held. A willing carry is none."""
    holds = scene.fight.holds_by(scene.target.name)
    return {h.held: h for h in holds if h.held != scene.actor.name and not h.willing}


@requirement(firm=True, met_by="holding another")
def target_holds_another(scene: Scene) -> str | None:
    return None if holds_on_others(scene) else f"{scene.target.name} holds nobody else."


def targets_items(scene: Scene) -> Sequence[Any]:
    """Those that can be taken from them."""
    return items.removable(scene.target.items)


def in_targets_hands(scene: Scene) -> Sequence[Any]:
    return items.in_hand(scene.target.items)


def own_items(scene: Scene) -> Sequence[Any]:
    """Those that the actor can strike with."""
    return items.wieldable(scene.actor.items)


def own_removable_items(scene: Scene) -> Sequence[Any]:
    return items.removable(scene.actor.items)


def own_guns(scene: Scene) -> Sequence[Any]:
    return items.guns(scene.actor.items)


def standing(rule: Rule) -> Requirement:
    @requirement(rule)
    def standing(scene: Scene) -> str | None:
        actor = scene.actor
        return f"{actor.name} is prone, and must stand first." if actor.has(PRONE) else None

    return standing


def not_held(rule: Rule, escape: str) -> Requirement:
    """`escape` is the game's words for it, such as "break out"."""

    @requirement(rule)
    def not_held(scene: Scene) -> str | None:
        name = scene.actor.name
        return f"{name} is held, and must {escape} first." if scene.fight.is_held(name) else None

    return not_held


def no_ring(rule: Rule) -> Requirement:
    @requirement(rule, firm=True)
    def no_ring(scene: Scene) -> str | None:
        actor, target = scene.actor.name, scene.target.name
        if actor in scene.fight.under(target):
            through = "" if scene.held_by else ", through someone else"
            return f"{target} has hold of {actor}{through}. That must end first."
        return None

    return no_ring


def a_hand_free(rule: Rule, most: int | Callable[[Any], int]) -> Requirement:
    """`most` is how many holds anyone can keep, or gives that for a fighter."""

    @requirement(rule)
    def a_hand_free(scene: Scene) -> str | None:
        name, limit = scene.actor.name, most if isinstance(most, int) else most(scene.actor)
        if not limit:
            return f"{name} has nothing to hold anyone with."
        holds = scene.fight.holds_by(name)
        if holds and sum(hold.held != scene.target.name for hold in holds) >= limit:
            others = "1 other" if limit == 1 else f"{limit} others"
            return f"{name} already has hold of {others}. Release one first."
        return None

    return a_hand_free


def wears_off(fighter: Fighter, condition: Condition, line: Line) -> Consequence:
    """A condition ends from one source. Nothing is said while they still have it from another."""
    if sum(each.name == condition.name for each in fighter.conditions) > 1:
        return follows(None, Expire(fighter.name, condition))
    return follows(line, Unmark(fighter.name, condition.name))


def knockouts(rule: Rule, waking: Rule, is_beaten: Callable[[Any], bool]) -> Settler:
    """Enough damage puts a fighter out, and healing it brings them round."""

    @after(Hurt, Heal, Enter)
    def knockouts(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
        for fighter in wounds_changed(fight, recent):
            beaten = fighter.condition(UNCONSCIOUS, BY_DAMAGE)
            if fighter.has(DEAD) or is_beaten(fighter) == bool(beaten):
                continue
            if beaten:
                yield wears_off(
                    fighter, beaten, say("{who} comes round.", waking, who=fighter.name)
                )
            else:
                line = say("{who} is unconscious.", rule, who=fighter.name)
                yield follows(None if fighter.out else line, mark(fighter, UNCONSCIOUS, BY_DAMAGE))

    return knockouts


@after(Mark, Enter)
def the_out_lie_prone(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for effect in recent:
        if isinstance(effect, Mark | Enter):
            name = effect.name if isinstance(effect, Mark) else effect.fighter.name
            fighter = fight.fighters.get(name)
            if fighter and fighter.out and not fighter.has(PRONE):
                yield follows(None, mark(fighter, PRONE))


def holds_end(rule: Rule, parted: Rule | None = None) -> Settler:
    """When the holder cannot keep it, either is thrown or leaves, or the two are `parted`."""

    @after(*BUT_TIME)
    def holds_end(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
        for bond in fight.bonds:
            if bond.held not in fight.fighters:
                yield follows(None, end(bond))
        if not fight.holds:
            return
        moved = {effect.name: effect for effect in recent if isinstance(effect, Place)}
        for hold in fight.holds:
            if why := _broken(fight, hold, moved):
                yield follows(say(why, rule, holder=hold.holder, held=hold.held), end(hold))
            elif moved and _parted(fight, hold, moved):
                why = "{held} is out of {holder}'s reach, so the hold ends."
                yield follows(say(why, parted, holder=hold.holder, held=hold.held), end(hold))

    return holds_end


def _broken(fight: Fight, hold: Hold, moved: Mapping[str, Place]) -> str | None:
    holder = fight.fighters.get(hold.holder)
    if hold.held not in fight.fighters:
        return "{held} is gone, so {holder} lets go."
    if holder is None:
        return "{holder} is gone, so {held} is free of them."
    if not holder.keeps_holds:
        how = "is out" if holder.out else "cannot hold on"
        return "{holder} " + how + ", so {held} is free of them."
    if moved and isinstance(moved.get(hold.holder), Throw):
        return "{holder} is thrown, so {held} is free of them."
    if moved and isinstance(moved.get(hold.held), Throw):
        return "{held} is thrown out of {holder}'s hold."
    return None


def _parted(fight: Fight, hold: Hold, moved: Mapping[str, Place]) -> bool:
    """A hold that the GM set at a distance is let be, until one of the pair moves."""
    holder: Fighter = fight.fighters[hold.holder]
    held = fight.fighters[hold.held]
    if holder.name in moved and hold.carries:
        return False  # the load is about to follow
    went = holder.name in moved or held.name in moved
    return went and holder.geometry.gap(holder, held) > hold.reach


@after(Place, SetHold)
def the_carried_go_along(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    moved = {effect.name for effect in recent if isinstance(effect, Place)}
    moved |= {effect.hold.holder for effect in recent if isinstance(effect, SetHold)}
    for hold in fight.holds:
        if hold.holder in moved and hold.carries:
            place = fight.fighters[hold.holder].place
            if fight.fighters[hold.held].place != place:
                yield follows(None, Place(hold.held, place))
