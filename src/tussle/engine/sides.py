"""Who is against whom."""

from collections.abc import Collection
from typing import Protocol, TypeVar

from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter

F = TypeVar("F", bound=Fighter)


class Sided(Protocol):
    """A fighter, or a view of one."""

    @property
    def npc(self) -> bool: ...


def same_side(one: Sided, other: Sided) -> bool:
    """Both are NPCs, or neither is."""
    return one.npc == other.npc


def sides_of(fighters: Collection[Fighter]) -> dict[str, str]:
    """The NPCs are against the rest. With only one kind, it is everyone for themselves."""
    if len({_camp(fighter) for fighter in fighters}) < 2:
        return {fighter.name: fighter.name for fighter in fighters}
    return {fighter.name: _camp(fighter) for fighter in fighters}


def foes_in_sight(fight: Fight, who: F) -> list[F]:
    """The hidden are left out, for anything that they changed would give them away."""
    present = [each for each in fight.fighters.values() if not each.hidden or each.name == who.name]
    sides = sides_of(present)
    return [each for each in present if sides[each.name] != sides[who.name]]


def sure_foes(fight: Fight, name: str) -> list[str]:
    """Those still standing, nearest first. With only one kind, nobody is sure to be a foe."""
    actor = fight.fighters[name]
    foes = [f for f in fight.fighters.values() if not (same_side(f, actor) or f.out)]
    return [foe.name for foe in sorted(foes, key=lambda foe: actor.geometry.gap(actor, foe))]


def _camp(fighter: Fighter) -> str:
    return "NPCs" if fighter.npc else "players"
