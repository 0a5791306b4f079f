"""A study as a JSON document, or as rows for a spreadsheet."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from tussle.analysis.bestiary import Survey
from tussle.analysis.comparing import ByRules, difference, first
from tussle.analysis.grid.study import CellDifference, Grid, GridDifference

if TYPE_CHECKING:  # a grid should not wait for NumPy
    from tussle.analysis.duel.study import Duel
    from tussle.analysis.simulation.study import Simulation

S = TypeVar("S", Grid, "Duel", "Simulation", Survey)
Rows = Iterator[list[object]]  # None is an empty cell
ENDINGS = ("free", "out", "held")


def document(studies: ByRules[S]) -> S:
    """The first study, with any second inside it."""
    one, *others = studies.values()
    return replace(one, compared=others[0]) if others else one


def grid_document(grids: ByRules[Grid]) -> Grid:
    grid = document(grids)
    if grid.compared is None:
        return grid
    cells = [
        CellDifference(one.at, difference(one.value, two.value))
        for one, two in zip(grid.cells, grid.compared.cells, strict=True)
    ]
    return replace(grid, difference=GridDifference(cells))


def duel_document(duels: "ByRules[Duel]") -> "Duel":
    from tussle.analysis.duel.study import DuelDifference

    one = document(duels)
    if (two := one.compared) is None:
        return one
    curve = [after - before for before, after in zip(one.free_by_try, two.free_by_try, strict=True)]
    changes = {end: two.endings[end] - chance for end, chance in one.endings.items()}
    return replace(one, difference=DuelDifference(free_by_try=curve, **changes))


def grid_rows(grids: ByRules[Grid]) -> Rows:
    key, compared = "mean" if first(grids).figure else "p", len(grids) > 1
    header: list[object] = [*first(grids).axes, *(f"{key} {label}".strip() for label in grids)]
    yield [*header, "difference"] if compared else header
    for cells in zip(*(grid.cells for grid in grids.values()), strict=True):
        values = [cell.value for cell in cells]
        values += [difference(*values)] if compared else []
        yield [*cells[0].at.values(), *values]


def duel_rows(duels: "ByRules[Duel]") -> Rows:
    yield ["try", *(f"{end} {label}".strip() for label in duels for end in duels[label].curves)]
    curves = [curve for duel in duels.values() for curve in duel.curves.values()]
    for number, chances in enumerate(zip(*curves, strict=True), start=1):
        yield [number, *chances]


def varied_duel_rows(duels: "ByRules[Duel]") -> Rows:
    endings = first(duels).endings
    yield [*first(duels).axes, *(f"{end} {label}".strip() for label in duels for end in endings)]
    for cells in zip(*(duel.cells for duel in duels.values()), strict=True):
        yield [*cells[0].at.values(), *(getattr(cell, end) for cell in cells for end in endings)]


def simulation_rows(runs: "ByRules[Simulation]") -> Rows:
    columns = (*ENDINGS, "damage")
    yield ["fighter", *(f"{column} {label}".strip() for label in runs for column in columns)]
    for fates in zip(*(each.fighters for each in runs.values()), strict=True):
        yield [fates[0].name, *(getattr(fate, c).value for fate in fates for c in columns)]


def survey_rows(surveys: ByRules[Survey]) -> Rows:
    """A rating is a number here, since a spreadsheet would take 1/4 for a date."""
    yield ["rules", "rating", "monster", "grapple", "escape", "hold", "refused", "beyond"]
    for label, survey in surveys.items():
        for each in survey.monsters:
            figures = each.grapple, each.escape, each.hold, each.refused, each.beyond
            yield [label, float(Fraction(each.rating)), each.name, *figures]
