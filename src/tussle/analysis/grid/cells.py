"""From a cell of a grid to the move that it stands for."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tussle.analysis.axes import At, Axis, Value, amended, variants
from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt
from tussle.errors import IllegalMove, UnreadableInput
from tussle.names import pick
from tussle.referee.staging import stage
from tussle.running.legality import Prepared, prepare
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house


class Stager:
    """Sets up the move for each cell. A sheet is read once, however many cells use it."""

    def __init__(
        self,
        ruleset: Ruleset,
        house: Any,
        attempt: Attempt,
        fighters: tuple[Fighter, Fighter | None],
        axes: Sequence[Axis],
        holding: str | int | None,
        held: str | int | None,
        choices: Mapping[str, str],
    ) -> None:
        self._ruleset, self.axes, self.move = ruleset, axes, ruleset.move(attempt.move)
        self._attempt = attempt
        grips = {"holding": holding, "held": held}
        self._grip = {way: None if grip is None else str(grip) for way, grip in grips.items()}
        self._sheets = Sheets(ruleset, house)
        self._houses = variants(axes, "rule", lambda values: amend_house(house, values))
        self._actors = variants(axes, "actor", partial(amended, self._sheets, fighters[0]))
        self._targets = variants(axes, "target", lambda values: self._sheet(fighters[1], values))
        self._choices = variants(axes, "choose", lambda values: self._answers(choices, values))
        self._hold = next((n for n, axis in enumerate(axes) if not axis.field), None)
        self.in_a_hold = self._hold is not None or holding is not None or held is not None
        self._entered: dict[tuple[Any, Fighter], Fighter] = {}
        if target := fighters[1]:
            stage(ruleset, house, fighters[0], target)
            self._attempt = replace(attempt, target=target.name)

    def _sheet(self, fighter: Fighter | None, values: Mapping[str, Value]) -> Fighter | None:
        if fighter is None and values:
            raise UnreadableInput("There is no target to vary. Name one.")
        return fighter and amended(self._sheets, fighter, values)

    def _answers(self, given: Mapping[str, str], values: Mapping[str, Value]) -> dict[str, str]:
        keys, what = self.move.choices, f"choice in {self.move.name} called"
        return {**given, **{pick(key, keys, what): str(value) for key, value in values.items()}}

    def prepare(self, at: At) -> tuple[Prepared, Mapping[str, str]]:
        house, actor, target = self._houses(at), self._actors(at), self._targets(at)
        choices = self._choices(at)
        if not self.in_a_hold:
            fighters = {f.name: self._enter(house, f) for f in (actor, target) if f}
            fight: Fight = Fight(house=house, fighters=fighters)
            return prepare(self._ruleset, fight, self._attempt), choices

        refusals = []
        for grip in self._grips(at):
            move = self._attempt.move
            fight = stage(self._ruleset, house, actor, target, move=move, choices=choices, **grip)
            attempt = replace(self._attempt, target=list(fight.fighters)[1])
            try:
                return prepare(self._ruleset, fight, attempt), choices
            except IllegalMove as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _enter(self, house: Any, fighter: Fighter) -> Fighter:
        """As they stand once in a fight, where enough damage puts them out."""
        key = house, fighter
        if (entered := self._entered.get(key)) is None:
            fight = stage(self._ruleset, house, fighter)
            entered = self._entered[key] = fight.fighters[fighter.name]
        return entered

    def _grips(self, at: At) -> list[dict[str, str | None]]:
        """A varied `hold` that is given no direction goes whichever way the move needs."""
        if self._hold is None:
            return [self._grip]
        part = self.axes[self._hold].part
        given = [way for way, grip in self._grip.items() if grip is not None]
        return [
            {way: str(at[self._hold])}
            for way in (given or self._grip if part == "hold" else [part])
        ]
