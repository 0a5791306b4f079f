"""Bonds: holds that no fighter has, and so stay when everyone walks away.

A game that has them says so in its `HoldPolicy`, writes its own roll to slip, and takes the
rest from here. Each game cites its own rule.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from tussle.engine.effects import Bind, Effect, Enter, Expire, Mark, SetHold, Unmark, end
from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter
from tussle.engine.holds import Hold
from tussle.engine.items import last_word
from tussle.engine.lines import say
from tussle.engine.move import Move, Requirement, requirement
from tussle.engine.rulebook import Rule
from tussle.engine.scene import Scene
from tussle.engine.settle import Consequence, Settler, after, follows
from tussle.engine.sides import same_side
from tussle.engine.table import Outcome, Table, outcome

TIED = "tied"

_ROPES = "(rope|cord|twine|chain|tie|tape|manacle|shackle|cuff|handcuff)s?"


def is_tied(fight: Fight, fighter: Fighter) -> bool:
    """A fight saved before there were bonds has only the GM's mark."""
    return bool(fight.bonds and fight.bonds_on(fighter.name)) or fighter.has(TIED)


def loosed(fight: Fight, fighter: Fighter) -> tuple[Effect, ...]:
    """The effects that rid a fighter of every bond."""
    ended = tuple(map(end, fight.bonds_on(fighter.name)))
    return (*ended, Unmark(fighter.name, TIED)) if fighter.has(TIED) else ended


def not_tied(rule: Rule) -> Requirement:
    @requirement(rule)
    def not_tied(scene: Scene) -> str | None:
        if is_tied(scene.fight, scene.actor):
            return f"{scene.actor.name} is tied, and can only slip or wait."
        return None

    return not_tied


@requirement(firm=True)
def actor_tied(scene: Scene) -> str | None:
    return None if is_tied(scene.fight, scene.actor) else f"{scene.actor.name} is not tied."


@requirement(firm=True)
def target_tied(scene: Scene) -> str | None:
    return None if is_tied(scene.fight, scene.target) else f"{scene.target.name} is not tied."


@requirement(firm=True)
def target_not_tied(scene: Scene) -> str | None:
    return f"{scene.target.name} is already tied." if is_tied(scene.fight, scene.target) else None


def has_rope(scene: Scene) -> bool:
    return any(re.fullmatch(_ROPES, last_word(item.name)) for item in scene.actor.items)


def target_subdued(rule: Rule) -> Requirement:
    """What it takes to tie someone. Anyone may be the one who holds them."""

    @requirement(rule)
    def target_subdued(scene: Scene) -> str | None:
        target = scene.target
        if not target.can_act or scene.fight.is_held(target.name):
            return None
        return f"{target.name} must be held, pinned or unconscious to be tied. Grapple them first."

    return target_subdued


def _has_a_foe_down(scene: Scene) -> bool:
    """When tying is what someone would look for."""
    theirs = not same_side(scene.actor, scene.target)
    return scene.holding is not None or (theirs and not scene.target.can_act)


def can_take_things(rule: Rule) -> Requirement:
    @requirement(rule)
    def can_take_things(scene: Scene) -> str | None:
        target = scene.target
        if target.can_act and not is_tied(scene.fight, target):
            return None
        why = "is out" if target.out else f"is {TIED}" if target.can_act else "cannot act"
        return f"{target.name} {why}, and can take nothing."

    return can_take_things


def tie(rule: Rule, bond_on: Callable[[str], Hold], *requires: Requirement) -> Move:
    """For a game in which it takes no roll."""

    @Move(
        "tie",
        "Tie up someone who is held or unconscious.",
        rules=(rule,),
        requires=requires,
        wins={"tied": "{actor} ties {target} up."},
        unopposed=True,
        apt=_has_a_foe_down,
        equipped=has_rope,
    )
    def tie(table: Table, scene: Scene) -> Outcome:
        table.note(rule, f"{scene.target.name} cannot get away, so it takes no roll.")
        return outcome("tied", Bind(bond_on(scene.target.name)))

    return tie


def untie(rule: Rule, *requires: Requirement) -> Move:
    @Move(
        "untie",
        "Free someone from their bonds.",
        purpose="aid",
        rules=(rule,),
        wins={"done": "{actor} unties {target}."},
        requires=(target_tied, *requires),
        unopposed=True,
    )
    def untie(table: Table, scene: Scene) -> Outcome:
        return outcome("done", *loosed(scene.fight, scene.target))

    return untie


def the_tied_let_go(rule: Rule) -> Settler:
    @after(Bind, SetHold)
    def the_tied_let_go(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
        for bound in dict.fromkeys(bond.held for bond in fight.bonds):
            for hold in fight.holds_by(bound):
                template = "{holder} is tied, so {held} is free of them."
                yield follows(say(template, rule, holder=bound, held=hold.held), end(hold))

    return the_tied_let_go


def marks_become_bonds(word: str, usual_bond: Callable[[Fight, str], Hold]) -> Settler:
    """A sheet can list the word among its conditions, and means a bond by it."""

    @after(Mark, Enter)
    def marks_become_bonds(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
        names = {
            effect.name if isinstance(effect, Mark) else effect.fighter.name: None
            for effect in recent
            if isinstance(effect, Mark | Enter)
        }
        for name in names:
            marked = fight.fighters[name].condition(word) if name in fight.fighters else None
            if marked and not marked.parent:
                bond = () if fight.bonds_on(name) else (Bind(usual_bond(fight, name)),)
                yield follows(None, Expire(name, marked), *bond)

    return marks_become_bonds
