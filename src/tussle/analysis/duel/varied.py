"""A duel for every combination of the things that are varied."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tussle.analysis.axes import (
    OF_A_DUEL,
    At,
    Axis,
    Varied,
    amended,
    cell_count,
    every_cell,
    read_axes,
    too_many,
    variants,
)
from tussle.analysis.cores import in_batches
from tussle.analysis.duel.study import Duel, DuelCell, duel
from tussle.analysis.progress import Progress, unwatched
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.errors import IllegalMove, MissingStat, UnreadableInput
from tussle.names import quoted
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house

MOST_DUELS = 400


def duels(
    ruleset: Ruleset,
    holder: Fighter,
    held: Fighter,
    *,
    vary: Varied,
    house: Any,
    jobs: int | None = 1,
    progress: Progress = unwatched,
    **settings: Any,
) -> Duel:
    """The first duel that can start, with a cell for each. The `settings` are those of `duel`."""
    axes = read_axes(vary, OF_A_DUEL)
    if (size := cell_count(axes)) > MOST_DUELS:
        raise too_many(axes, f"the limit is {MOST_DUELS} duels")
    make_work = partial(_Duels, ruleset, house, (holder, held), axes, settings)
    make_work()  # a bad value is refused here, and not in another process
    found = [each for batch in in_batches(make_work, size, 1, jobs, progress) for each in batch]
    fought = [each for each in found if isinstance(each, Duel)]
    if not fought:
        raise IllegalMove(str(found[-1]))

    def cell(at: At, answer: Duel | str) -> DuelCell:
        named = {axis.name: value for axis, value in zip(axes, at, strict=True)}
        if isinstance(answer, str):
            return DuelCell(named, None, None, None, answer)
        return DuelCell(named, refused="", **answer.endings)

    return replace(
        fought[0],
        axes={axis.name: list(axis.values) for axis in axes},
        cells=list(map(cell, every_cell(axes), found)),
        notices=list(dict.fromkeys(notice for each in fought for notice in each.notices)),
    )


class _Duels:
    def __init__(
        self,
        ruleset: Ruleset,
        house: Any,
        pair: tuple[Fighter, Fighter],
        axes: Sequence[Axis],
        settings: dict[str, Any],
    ) -> None:
        self._ruleset, self._axes, self._settings = ruleset, axes, settings
        self._cells = list(every_cell(axes))
        sheets = Sheets(self._ruleset, house)
        self._houses = variants(axes, "rule", partial(amend_house, house))
        self._holders = variants(axes, "actor", partial(amended, sheets, pair[0]))
        self._helds = variants(axes, "target", partial(amended, sheets, pair[1]))
        for tries in (value for axis in axes if axis.part == "tries" for value in axis.values):
            if not isinstance(tries, int):
                raise UnreadableInput(f"{quoted(str(tries))} is no number of tries. Give 1..10.")

    def __call__(self, batch: range) -> list[Duel | str]:
        return [self._duel(self._cells[index]) for index in batch]

    def _duel(self, at: At) -> Duel | str:
        """Or why it cannot start."""
        settings: dict[str, Any] = self._settings | {
            axis.part.replace("-", "_"): value if axis.part == "tries" else str(value)
            for axis, value in zip(self._axes, at, strict=True)
            if not axis.field
        }
        pair = self._holders(at), self._helds(at)
        try:
            return duel(self._ruleset, *pair, house=self._houses(at), **settings)
        except MissingStat:
            raise
        except IllegalMove as refusal:
            return str(refusal)
