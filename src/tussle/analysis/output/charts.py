"""A study as charts, in plain data that a terminal, a file or a page can each draw."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import TYPE_CHECKING

from msgspec import Struct

from tussle.analysis.axes import Value
from tussle.analysis.bestiary import Matchup, Rating, Survey, ratings_side_by_side
from tussle.analysis.comparing import ByRules, difference, first, points
from tussle.analysis.grid.study import Grid
from tussle.names import counted
from tussle.running.chances import percent

if TYPE_CHECKING:  # a grid should not wait for NumPy
    from tussle.analysis.duel.study import Duel
    from tussle.analysis.simulation.study import Simulation

Number = float | None
DIFFERENCE = "difference"


class Dot(Struct, frozen=True):
    """One of the things of which a line is the mean."""

    place: Value
    number: float
    name: str


class Chart(Struct, frozen=True, kw_only=True):
    """Rows of numbers over one axis: lines to plot, the rows of a heat map, or a table."""

    title: str
    measure: str
    across: str
    places: list[Value]
    down: str  # what tells the rows apart
    rows: dict[str, list[Number]]
    is_chance: bool = True
    is_difference: bool = False
    dots: dict[str, list[Dot]] = {}  # for each row. With these, places are evenly spaced.

    def said(self, number: Number) -> str:
        if number is None:
            return "–"
        if not self.is_chance:
            return f"{number:+.2f}".replace("-", "−") if self.is_difference else f"{number:.2f}"
        return points(number) if self.is_difference else percent(number)

    def scale(self, beside: Sequence["Chart"]) -> tuple[float, float]:
        """The lowest and highest to draw. Charts of one kind share it, so that they compare."""
        if self.is_chance and not self.is_difference:
            return 0, 1
        alike = [chart for chart in beside if chart.is_difference == self.is_difference]
        sizes = (
            abs(number or 0) for chart in alike for row in chart.rows.values() for number in row
        )
        high = max(0.01, *sizes)
        return -high if self.is_difference else 0, high

    @property
    def suits_lines(self) -> bool:
        are_numbers = not any(isinstance(place, str) for place in self.places)
        return len(self.rows) <= 6 and (are_numbers or bool(self.dots))

    @property
    def positions(self) -> dict[Value, float]:
        """How far across a line plot each place is."""
        return {place: float(at if self.dots else place) for at, place in enumerate(self.places)}

    def nudge(self, row: str) -> float:
        """Across, so that one row's dots do not hide another's."""
        return 0.3 * (list(self.rows).index(row) - (len(self.rows) - 1) / 2)


def grid_charts(grids: ByRules[Grid]) -> list[Chart]:
    grid = first(grids)
    layers = {label: [cell.value for cell in each.cells] for label, each in grids.items()}
    return _over_axes(grid.move, grid.measure, grid.axes, layers, is_chance=not grid.figure)


def varied_duel_charts(duels: "ByRules[Duel]", ending: str) -> list[Chart]:
    duel = first(duels)
    layers = {label: [getattr(c, ending) for c in each.cells] for label, each in duels.items()}
    who = "the hold" if ending == "reversed" else duel.held_fighter
    measure = f"chance that {who} is {ending}"
    if "tries" not in map(str.lower, duel.axes):
        measure += f" after {counted(duel.tries, 'try', 'tries')}"
    return _over_axes(f"{duel.holder} on {duel.held_fighter}", measure, duel.axes, layers)


def _over_axes(
    title: str,
    measure: str,
    axes: dict[str, list[Value]],
    layers: dict[str, list[Number]],
    *,
    is_chance: bool = True,
) -> list[Chart]:
    """The first axis goes across and the second down. Any others make a chart for each value."""
    if compared := len(layers) > 1:
        layers[DIFFERENCE] = list(map(difference, *layers.values()))
    (across, places), *others = axes.items()
    down, rows = others[0] if others else ("", [measure])
    panels = list(product(*([f"{name}={v}" for v in values] for name, values in others[1:])))

    def chart(notes: Sequence[str], down: str, lines: dict[str, list[Number]], gap: bool) -> Chart:
        change = f"change in {measure}" + (", in points" if is_chance else "")
        return Chart(
            title=", ".join(filter(None, [title, *notes])),
            measure=change if gap else measure,
            across=across,
            places=places,
            down=down,
            rows=lines,
            is_chance=is_chance,
            is_difference=gap,
        )

    if compared and not others:
        gap = {DIFFERENCE: layers.pop(DIFFERENCE)}
        return [chart([], "", layers, False), chart([DIFFERENCE], "", gap, True)]
    stride = len(rows) * len(panels)
    return [
        chart(
            [*notes, label],
            down,
            {str(v): numbers[row * len(panels) + panel :: stride] for row, v in enumerate(rows)},
            label == DIFFERENCE,
        )
        for panel, notes in enumerate(panels)
        for label, numbers in layers.items()
    ]


def duel_charts(duels: "ByRules[Duel]") -> list[Chart]:
    rows: dict[str, list[Number]] = {}
    for end in first(duels).curves:
        for label, duel in duels.items():
            rows[f"{end}, {label}".strip(", ")] = list(duel.curves[end])
    return [
        Chart(
            title=duel.title,
            measure="chance by that try",
            across="try",
            places=list(range(1, duel.tries + 1)),
            down="",
            rows=rows,
        )
    ]


def simulation_charts(simulations: "ByRules[Simulation]") -> list[Chart]:
    one = first(simulations)
    return [
        Chart(
            title=f"{one.runs:,} runs of {counted(one.turns, 'turn')}",
            measure="chance of being the last standing",
            across="side",
            places=list(one.last_standing),
            down="",
            rows={
                label or "chance": [chance.value for chance in each.last_standing.values()]
                for label, each in simulations.items()
            },
        )
    ]


def survey_charts(studies: ByRules[Survey]) -> list[Chart]:
    surveys = {label or "mean": each for label, each in studies.items()}
    ratings = ratings_side_by_side(surveys.values())
    who = first(surveys).fighter

    def chart(title: str, measure: str, read: Callable[[Matchup | Rating], Number]) -> Chart:
        return Chart(
            title=f"{who} {title}",
            measure=measure,
            across="challenge rating",
            places=list(ratings),
            down="",
            rows={
                label: [read(mean) if (mean := row[at]) else None for row in ratings.values()]
                for at, label in enumerate(surveys)
            },
            dots={
                label: [
                    Dot(monster.rating, chance, monster.name)
                    for monster in each.monsters
                    if (chance := read(monster)) is not None
                ]
                for label, each in surveys.items()
            },
        )

    return [
        chart("grapples a monster", "chance to grapple", lambda each: each.grapple),
        chart("escapes from a monster", "chance to escape", lambda each: each.escape),
    ]
