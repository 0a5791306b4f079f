"""Fitting a cheat sheet to paper: where the arrows run, how large the type is, how wide a table."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.ruleset import Listing
from tussle.exports.flow_chart import APART, Box, Branch, Flow

TYPE_SIZES = range(100, 55, -2)  # in tenths of a point

# What fits on both A4 and Letter, in points.
_PAGE_WIDTH, _PAGE_HEIGHT = 535, 725
# These follow cheatsheet.css. A letter is taken to be as wide as in the widest common typeface.
_LETTER, _LINE = 0.56, 1.2
_MOVE_SHARE, _RESULT_SHARE = 0.58, 0.23
_TABLE_LETTERS, _LONGEST_CELL = 105, 20

Stroke = Literal["up", "down", "through", "join", "leave"]


class Row(Struct, frozen=True):
    """A stance's own box, or one line of a move's results. `lanes` hold pieces of the arrows."""

    stance: str
    box: Box | None = None
    results: Sequence[Branch] = ()
    line: int = 1
    of_lines: int = 1
    lanes: Sequence[list[Stroke]] = ()

    @property
    def ends(self) -> str:
        """The stance whose lane starts or finishes here."""
        return self.results[0].leads_to if self.results else self.stance


def _in_lines(box: Box) -> list[list[Branch]]:
    """Results share a line if they lead to the same place and have no figures to give."""
    lines: list[list[Branch]] = []
    for branch in box.branches:
        last = lines[-1][-1] if len(lines) > 1 or (lines and box.foes) else None
        if last and last.leads_to == branch.leads_to and not (last.figures or branch.figures):
            lines[-1].append(branch)
        else:
            lines.append([branch])
    return lines


class Chart:
    """Every result that changes the stance joins a lane, which runs to that stance's box."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        rows = []
        for stance, boxes in flow.stances.items():
            rows.append(Row(stance))
            for box in boxes:
                lines = _in_lines(box)
                rows += [Row(stance, box, line, n, len(lines)) for n, line in enumerate(lines, 1)]
        # From the inside out, which makes the fewest crossings.
        lanes = [*(stance for stance in flow.stances if stance != APART), APART]
        stops = {lane: [at for at, row in enumerate(rows) if row.ends == lane] for lane in lanes}
        self.lanes = [lane for lane in lanes if len(stops[lane]) > 1]
        self.rows = [
            replace(
                row, lanes=[[*self._strokes(row, at, each, stops[each])] for each in self.lanes]
            )
            for at, row in enumerate(rows)
        ]

    def _strokes(self, row: Row, at: int, lane: str, stops: list[int]) -> Iterator[Stroke]:
        if stops[0] < at <= stops[-1]:
            yield "up"
        if stops[0] <= at < stops[-1]:
            yield "down"
        if row.ends not in self.lanes:
            return
        if row.ends == lane:
            yield "join" if row.box else "leave"
        elif self.lanes.index(lane) < self.lanes.index(row.ends):
            yield "through"


def type_size(chart: Chart, name: str, numbers: Mapping[str, object], notes: list[str]) -> int:
    """The largest at which the page is sure to fit, or else the smallest that can be read."""

    def fits(size: int) -> bool:
        return _height(chart, name, numbers, notes, size / 10) <= _PAGE_HEIGHT

    return TYPE_SIZES[bisect_left(TYPE_SIZES[:-1], True, key=fits)]


def _height(
    chart: Chart, name: str, numbers: Mapping[str, object], notes: list[str], points: float
) -> float:
    letters = _PAGE_WIDTH / (points * _LETTER)

    def lines(text: str, share: float = 1) -> int:
        return ceil(len(text) / (letters * share))

    def of_move(box: Box) -> float:
        heading, rolls = "  ".join([box.move, box.summary, box.only]), " > ".join(box.rolls)
        own = [f"{heading} > as for {box.like}"] if box.like else [heading, rolls]
        told = [box.move] if box.foes else [*own, box.by_hold]
        move = sum(lines(text, _MOVE_SHARE) for text in told)
        results = [
            ", ".join(" ".join([each.chance, each.result, *each.figures]) for each in line)
            for line in _in_lines(box)
        ]
        return max(move + 0.45, sum(lines(text, _RESULT_SHARE) + 0.1 for text in results))

    stats = "".join(" " * max(len(label), 2 * len(str(n))) + "   " for label, n in numbers.items())
    heading = 2 * lines(f"{name} grappling in the game", 0.4) + 3 * lines(stats)
    small_print = 5 + sum(map(lines, notes))
    stances = sum(1.9 + sum(map(of_move, boxes)) for boxes in chart.flow.stances.values())
    return (heading + stances + small_print) * _LINE * points


def in_strips(table: Listing) -> Iterator[Listing]:
    """A table too wide for the page goes on in another, which repeats the first column."""
    widths = [
        2 + max([*map(len, heading.split()), *(_width(row[at]) for row in table.rows)], default=0)
        for at, heading in enumerate(table.header)
    ]
    strips = [[0]]
    for at in range(1, len(widths)):
        if sum(widths[each] for each in strips[-1]) + widths[at] > _TABLE_LETTERS:
            strips.append([0])
        strips[-1].append(at)
    for strip in strips:
        yield Listing(
            table.title if strip is strips[0] else f"{table.title}, continued",
            tuple(table.header[at] for at in strip),
            tuple(tuple(row[at] for at in strip) for row in table.rows),
            table.note if strip is strips[-1] else "",
        )


def _width(cell: object) -> int:
    """A long one wraps."""
    return min(len(str(cell)), _LONGEST_CELL)
