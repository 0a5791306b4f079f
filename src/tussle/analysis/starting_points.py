"""What to ask when a question leaves it open: which hold, which way round, and what to vary."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import Any, Literal

from tussle.analysis.axes import read_axes
from tussle.analysis.grid.study import grid
from tussle.engine.effects import SetHold
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt
from tussle.errors import IllegalMove, MissingStat, TussleError
from tussle.referee.staging import stage
from tussle.running.chances import Sketch
from tussle.running.legality import prepare
from tussle.sheets.fighters import Sheets

Pair = Sequence[Fighter]  # the actor, and the target


def likeliest_hold(ruleset: Ruleset, pair: Pair) -> str | None:
    """That the game's opening move takes."""
    attempt = Attempt(ruleset.opening_move, pair[0].name, pair[1].name)
    odds = Sketch(prepare(ruleset, stage(ruleset, ruleset.house(), *pair), attempt), {})
    likeliest = sorted(odds.spread.weights, key=lambda each: -each[1])
    holds = (e.hold for outcome, _ in likeliest for e in outcome.effects if isinstance(e, SetHold))
    return next((str(hold.grip) for hold in holds), None)


def telling_axis(
    ruleset: Ruleset, pair: Pair, part: Literal["actor", "target"], most_values: int
) -> tuple[str, str] | None:
    """A number of that fighter's on which the opening move turns, and a range about it."""
    fighter = pair[0] if part == "actor" else pair[1]
    for field, value in Sheets(ruleset).write(fighter).items():
        if type(value) is not int or value < 1:
            continue
        name, step = f"{part}.{field}", ceil(2 * value / most_values)
        values = f"1..{2 * value}:{step}" if step > 1 else f"1..{2 * value}"
        with suppress(TussleError):
            cells = grid(ruleset, ruleset.opening_move, *pair, vary={name: values}).cells
            if len({cell.p for cell in cells}) > 1:
                return name, values
    return None


def as_the_move_needs(
    ruleset: Ruleset, house: Any, move: str, pair: Pair, hold: str, vary: Sequence[str]
) -> dict[str, Any]:
    """Whether a grid's actor is to be apart, `holding` or `held`, judged from its corners."""
    corners = {axis.name: (axis.values[0], axis.values[-1]) for axis in read_axes(vary)}
    ways: list[dict[str, Any]] = [{}, {"holding": hold}, {"held": hold}]
    for way in ways:
        try:
            grid(ruleset, move, *pair, vary=corners, house=house, **way)
        except MissingStat:
            raise
        except IllegalMove:
            continue
        return way
    return {}
