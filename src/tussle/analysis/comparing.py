"""The same question under two sets of house rules."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from tussle.analysis.progress import Progress, part, unwatched
from tussle.errors import UnreadableInput
from tussle.sheets.house_rules import amend_house, changed_rules

S = TypeVar("S")
# Two studies, each by the rules in which it differs from the other. Or one alone, by "".
ByRules = dict[str, S]


def compare(
    study: Callable[..., S],
    house: Any,
    changes: Mapping[str, object] | None,
    progress: Progress = unwatched,
) -> ByRules[S]:
    """Runs `study(house=…, progress=…)` under `house`, and again if there are `changes` to it."""
    if not changes:
        return {"": study(house=house, progress=progress)}
    other = amend_house(house, changes)
    before, after = changed_rules(other, house), changed_rules(house, other)
    if not after:
        raise UnreadableInput(
            "The rules to compare are those already in force. Give a rule another value."
        )
    return {
        _label(before, {}): study(house=house, progress=part(progress, 0, 0.5)),
        _label(after, before): study(house=other, progress=part(progress, 0.5, 1)),
    }


def first(studies: ByRules[S]) -> S:
    return next(iter(studies.values()))


def _label(rules: Mapping[str, object], unlike: Mapping[str, object]) -> str:
    def said(name: str, value: object) -> object:
        if not isinstance(value, list | dict):
            return value
        return "another table" if isinstance(unlike.get(name), list | dict) else "a table"

    return ", ".join(f"{name}={said(name, value)}" for name, value in rules.items())


def difference(before: float | None, after: float | None) -> float | None:
    return None if before is None or after is None else after - before


def points(change: float) -> str:
    """A change of chance, in percentage points."""
    return f"{change * 100:+.1f}".replace("-", "−") if abs(change) >= 0.0005 else "0.0"
