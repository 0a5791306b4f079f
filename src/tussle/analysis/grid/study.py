"""One move's odds, over every combination of the things that are varied."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from tussle.analysis.axes import (
    At,
    Axis,
    Value,
    Varied,
    cell_count,
    every_cell,
    read_axes,
    too_many,
)
from tussle.analysis.cores import in_batches
from tussle.analysis.grid.cells import Stager
from tussle.analysis.grid.one_contest import OneContest
from tussle.analysis.progress import Progress, unwatched
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt
from tussle.engine.table import Choice, Outcome, Table
from tussle.errors import IllegalMove, MissingStat, UnreadableInput
from tussle.names import listed, pick
from tussle.running.legality import Prepared
from tussle.running.odds_table import OddsTable
from tussle.running.result_table import ResultTable
from tussle.sheets.house_rules import write_house

MOST_CELLS = 250_000
MOST_RUNS = 15_000_000  # of the rule: some minutes
_SAMPLES = 5
_BATCH = 1500  # runs of the rule, between looks at the progress bar and at Ctrl-C

Reading = tuple[float | None, str]  # a value, or the reason that there is none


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


class CellDifference(Struct, frozen=True):
    """One cell under the other house rules, less that under the first."""

    at: dict[str, Value]
    difference: float | None


class GridDifference(Struct, frozen=True):
    """What other house rules change in a grid."""

    cells: list[CellDifference]


class Grid(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One move's odds, for every combination of what was varied."""

    ruleset: str
    move: str
    results: list[str]  # those whose chance is given
    figure: str | None  # or the figure whose mean is, counting 0 where it does not come up
    axes: dict[str, list[Value]]
    rules: dict[str, Any]
    assumed: dict[str, str]
    cells: list[Cell]  # the last axis changes fastest
    compared: "Grid | None" = None  # the same under other house rules
    difference: GridDifference | None = None  # that less this

    @property
    def measure(self) -> str:
        return f"mean {self.figure}" if self.figure else f"chance of {listed(self.results)}"


def grid(
    ruleset: Ruleset,
    move: str,
    actor: Fighter,
    target: Fighter | None = None,
    *,
    vary: Varied,
    results: Sequence[str] = (),
    figure: str | None = None,
    house: Any = None,
    holding: str | int | None = None,
    held: str | int | None = None,
    choices: Mapping[str, str] | None = None,
    item: str | None = None,
    weapon: str | None = None,
    adjust: Sequence[str] = (),
    jobs: int | None = 1,
    progress: Progress = unwatched,
) -> Grid:
    """With no `results` and no `figure`, it gives the chance of what the actor hopes for.

    `jobs` is the number of cores to use, or None for all.
    """
    made, axes = ruleset.move(move), read_axes(vary)
    size = cell_count(axes)
    if size > MOST_CELLS:
        raise too_many(axes, f"the limit is {MOST_CELLS:,}")
    house = ruleset.house() if house is None else house
    attempt = Attempt(made.name, actor.name, None, item, weapon, adjust=tuple(adjust))
    make_stager = partial(
        Stager, ruleset, house, attempt, (actor, target), axes, holding, held, dict(choices or {})
    )
    make_measure = partial(_Measure, make_stager, results, figure)
    measure = make_measure()
    for at in _spread_out(axes):
        measure.cell(at)
    runs = max(1, measure.runs // _SAMPLES)
    if not measure.runs:  # it goes by rows and columns, which is quicker than starting processes
        jobs = 1 if jobs is None else min(jobs, 1)
    if runs * size > MOST_RUNS:
        raise too_many(axes, f"each takes about {runs:,} runs of the rule")

    names, cells = [axis.name for axis in axes], list[Cell]()
    places = (dict(zip(names, at, strict=True)) for at in every_cell(axes))
    for more, assumed in in_batches(make_measure, size, max(1, _BATCH // runs), jobs, progress):
        cells += [
            Cell(at, UNSET, value, refused) if figure else Cell(at, value, UNSET, refused)
            for (value, refused), at in zip(more, places, strict=False)
        ]
        measure.assumed |= assumed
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


class _Measure:
    def __init__(
        self, make_stager: Callable[[], Stager], results: Sequence[str], figure: str | None
    ) -> None:
        self._stager = make_stager()
        move = self._stager.move
        if results and figure:
            raise UnreadableInput("A grid gives a result's chance or a figure's mean. Ask for one.")
        if figure and not move.figures:
            raise UnreadableInput(f"{move.name} has no figures. Ask for a result's chance.")
        self.figure = (
            pick(figure, move.figures, f"figure of {move.name} called") if figure else None
        )
        asked = [name.strip() for names in results for name in names.split(",")]
        named = [pick(result, move.results, f"result of {move.name} called") for result in asked]
        self.results = [] if figure else list(dict.fromkeys(named or move.wins))
        self.assumed: dict[str, str] = {}
        self.runs = 0
        apart = move.one_contest and not (figure or self._stager.in_a_hold)
        self._contest = OneContest(self._stager, self.results, self._assume) if apart else None

    def __call__(self, batch: range) -> tuple[list[Reading], dict[str, str]]:
        cells = islice(every_cell(self._stager.axes), batch.start, batch.stop)
        return list(map(self.cell, cells)), self.assumed

    def cell(self, at: At) -> Reading:
        if self._contest and (chance := self._contest.chance(at)) is not None:
            return chance, ""
        try:
            return self._value(*self._stager.prepare(at)), ""
        except MissingStat:
            raise
        except IllegalMove as refusal:
            return None, str(refusal)

    def _value(self, prepared: Prepared, choices: Mapping[str, str]) -> float:
        resolve, scene = prepared.move.resolve, prepared.scene
        read: Callable[[Outcome], int] = self._figure if self.figure else self._result

        def rule(table: Table) -> int:
            self.runs += 1
            return read(resolve(table, scene))

        table = OddsTable(choices) if self.figure else ResultTable(choices)
        spread = table.spread(rule)
        self._assume(table.met, choices)
        return sum([value * weight for value, weight in spread.weights]) / spread.total

    def _assume(self, met: Mapping[Choice, str], given: Mapping[str, str]) -> None:
        self.assumed |= {each.key: answer for each, answer in met.items() if each.key not in given}

    def _result(self, outcome: Outcome) -> int:
        return outcome.result in self.results

    def _figure(self, outcome: Outcome) -> int:
        value = dict(outcome.figures).get(self.figure or "", 0)
        if isinstance(value, str):
            raise UnreadableInput(f"{self.figure} is not a number, so it has no mean.")
        return value
