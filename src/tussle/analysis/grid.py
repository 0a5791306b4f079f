"""One move's odds, over every combination of the things that are varied."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from tussle.analysis.axes import Axis, Value, read_axes
from tussle.analysis.cells import At, Stager
from tussle.analysis.effort import Progress, TooLarge, unwatched
from tussle.analysis.unread import ResultTable
from tussle.engine.fighter import Fighter
from tussle.engine.house import write_house
from tussle.engine.legality import Prepared
from tussle.engine.move import Move
from tussle.engine.odds import OddsTable
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt
from tussle.engine.table import Outcome, Table
from tussle.errors import IllegalMove, MissingStat, UnreadableInput
from tussle.names import listed, pick

MOST_CELLS = 250_000
MOST_RUNS = 15_000_000  # of the rule: some minutes
_SAMPLES = 5


class Cell(Struct, frozen=True, omit_defaults=True):
    """It has `p` or `mean`, whichever was asked for. That is None where the move is not legal."""

    at: dict[str, Value]
    p: float | UnsetType | None = UNSET
    mean: float | UnsetType | None = UNSET
    refused: str = ""

    @property
    def value(self) -> float | None:
        value = self.mean if self.p is UNSET else self.p
        return None if value is UNSET else value


class Grid(Struct, frozen=True, kw_only=True):
    ruleset: str
    move: str
    results: list[str]  # those whose chance is given
    figure: str | None  # or the figure whose mean is, counting 0 where it does not come up
    axes: dict[str, list[Value]]
    rules: dict[str, Any]
    assumed: dict[str, str]
    cells: list[Cell]  # the last axis changes fastest

    @property
    def measure(self) -> str:
        return f"mean {self.figure}" if self.figure else f"chance of {listed(self.results)}"


def grid(
    ruleset: Ruleset,
    move: str,
    actor: Fighter,
    target: Fighter | None = None,
    *,
    vary: Sequence[str],
    results: Sequence[str] = (),
    figure: str | None = None,
    house: Any = None,
    holding: str | None = None,
    held: str | None = None,
    choices: Mapping[str, str] | None = None,
    item: str | None = None,
    weapon: str | None = None,
    adjust: Sequence[str] = (),
    progress: Progress = unwatched,
) -> Grid:
    """With no `results` and no `figure`, it gives the chance of what the actor hopes for."""
    made, axes = ruleset.move(move), read_axes(vary)
    size = prod(len(axis.values) for axis in axes)
    if size > MOST_CELLS:
        raise _too_large(axes, f"the limit is {MOST_CELLS:,}")
    house = ruleset.house() if house is None else house
    attempt = Attempt(made.name, actor.name, None, item, weapon, adjust=tuple(adjust))
    stager = Stager(ruleset, house, attempt, (actor, target), axes, holding, held, choices or {})
    measure = _Measure(made, results, figure)

    def cell(at: At) -> Cell:
        where = dict(zip(names, at, strict=True))
        try:
            value, refused = measure(*stager.prepare(at)), ""
        except MissingStat:
            raise
        except IllegalMove as refusal:
            value, refused = None, str(refusal)
        return Cell(where, UNSET, value, refused) if figure else Cell(where, value, UNSET, refused)

    names = [axis.name for axis in axes]
    for at in _spread_out(axes):
        cell(at)
    if measure.runs / _SAMPLES * size > MOST_RUNS:
        raise _too_large(axes, f"each takes about {measure.runs // _SAMPLES:,} runs of the rule")

    cells: list[Cell] = []
    for at in product(*(axis.values for axis in axes)):
        if not len(cells) % 16:
            progress(len(cells) / size)
        cells.append(cell(at))
    if all(each.refused for each in cells):
        raise IllegalMove(cells[-1].refused)
    return Grid(
        ruleset=ruleset.id,
        move=made.name,
        results=measure.results,
        figure=measure.figure,
        axes={axis.name: list(axis.values) for axis in axes},
        rules=write_house(house),
        assumed=measure.assumed,
        cells=cells,
    )


def _spread_out(axes: Sequence[Axis]) -> Iterator[At]:
    """A few cells from corner to corner, to judge the cost of them all."""
    for sample in range(_SAMPLES):
        yield tuple(a.values[(len(a.values) - 1) * sample // (_SAMPLES - 1)] for a in axes)


def _too_large(axes: Sequence[Axis], why: str) -> TooLarge:
    sizes = [len(axis.values) for axis in axes]
    longest = max(axes, key=lambda axis: len(axis.values))
    return TooLarge(
        f"This grid has {prod(sizes):,} cells ({' × '.join(map(str, sizes))}), and {why}. "
        f"Cut the range of {longest.name}, or take it in steps, as in 1..60:5."
    )


class _Measure:
    def __init__(self, move: Move, results: Sequence[str], figure: str | None) -> None:
        if results and figure:
            raise UnreadableInput("A grid gives a result's chance or a figure's mean. Ask for one.")
        if figure and not move.figures:
            raise UnreadableInput(f"{move.name} has no figures. Ask for a result's chance.")
        self.figure = (
            pick(figure, move.figures, f"figure of {move.name} called") if figure else None
        )
        named = [pick(result, move.results, f"result of {move.name} called") for result in results]
        self.results = [] if figure else list(dict.fromkeys(named or move.wins))
        self.assumed: dict[str, str] = {}
        self.runs = 0

    def __call__(self, prepared: Prepared, choices: Mapping[str, str]) -> float:
        resolve, scene = prepared.move.resolve, prepared.scene
        read: Callable[[Outcome], int] = self._figure if self.figure else self._result

        def rule(table: Table) -> int:
            self.runs += 1
            return read(resolve(table, scene))

        table = OddsTable(choices) if self.figure else ResultTable(choices)
        spread = table.spread(rule)
        for choice, answer in table.met.items():
            if choice.key not in choices:
                self.assumed[choice.key] = answer
        return sum([value * weight for value, weight in spread.weights]) / spread.total

    def _result(self, outcome: Outcome) -> int:
        return outcome.result in self.results

    def _figure(self, outcome: Outcome) -> int:
        value = dict(outcome.figures).get(self.figure or "", 0)
        if isinstance(value, str):
            raise UnreadableInput(f"{self.figure} is not a number, so it has no mean.")
        return value
