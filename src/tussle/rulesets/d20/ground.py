"""Crossing the squares: the way that a creature goes, and where it and its load end up."""

from collections.abc import Iterable

from tussle.engine.fighter import Fighter
from tussle.engine.rulebook import Rule
from tussle.engine.space import Cell
from tussle.engine.table import Table
from tussle.rulesets.d20.creature import Creature

_LONGEST_WAY = 200  # squares, along which threats are looked for


def straight_way(start: Cell, goal: Cell) -> list[Cell]:
    """Each square from the start to the goal, with both."""
    across, down = goal.q - start.q, goal.r - start.r
    steps = max(abs(across), abs(down))
    left = [
        Cell(start.q + round(across * step / steps), start.r + round(down * step / steps))
        for step in range(min(steps, _LONGEST_WAY))
    ]
    return [*left, goal]


def taken_along(place: Cell, start: Cell, goal: Cell) -> Cell:
    """Where something ends up that keeps its place beside a mover."""
    return Cell(place.q + goal.q - start.q, place.r + goal.r - start.r)


def in_the_way(mover: Fighter, goal: Cell | None, others: Iterable[Fighter]) -> str | None:
    """Why a move cannot end there. The hidden are left out, or this would give them away."""
    seen = [each for each in others if not each.hidden]
    if goal is None or mover.geometry.free([goal], mover, seen):
        return None
    return "Someone is standing there."


def note_the_speed(table: Table, ruling: Rule, mover: Creature) -> None:
    """If it is not the one on foot, for then the GM must judge whether it can be used."""
    if mover.best_speed > mover.speed:
        table.note(ruling, f"{mover.name} goes by their best speed, {mover.best_speed} feet.")
