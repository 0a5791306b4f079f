"""What a study varies: "actor.prebod=1..20", "hold=neck,chest", "rule.skills=pips,dice"."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from operator import itemgetter
from typing import TypeVar

from msgspec import Struct

from tussle.effort import TooLarge
from tussle.engine.fighter import Fighter
from tussle.errors import UnreadableInput
from tussle.names import quoted, squash
from tussle.sheets.fighters import Sheets

MOST_VALUES = 10_000

T = TypeVar("T")
Value = int | float | str
At = tuple[Value, ...]  # a cell: its value on each axis
Varied = Sequence[str] | Mapping[str, str | Iterable[object]]  # as written, or values by name

_RANGE = re.compile(r"([+-]?\d{1,9}) *\.\. *([+-]?\d{1,9})(?: *: *([1-9]\d{0,8}))?")
_WHOLE, _DECIMAL = re.compile(r"[+-]?\d{1,9}"), re.compile(r"[+-]?\d{0,9}\.\d{1,2}")
_RULE = dict.fromkeys(("rule", "rules", "house"), "rule")
_SIDES = {"actor": "actor", "target": "target"}
_HOLDS = "hold", "holding", "held"


class Variables(Struct, frozen=True):
    """What a study can vary."""

    with_a_field: Mapping[str, str]  # the part that each word before a dot stands for
    alone: tuple[str, ...]
    told: str

    @property
    def how(self) -> str:
        return f"Write {self.told}, then = and its values, such as 1..20, 10..40:5 or yes,no."


OF_A_MOVE = Variables(
    _SIDES | _RULE | {"choose": "choose"},
    _HOLDS,
    "actor.FIELD, target.FIELD, hold, rule.NAME or choose.NAME",
)
OF_A_DUEL = Variables(
    _SIDES | _RULE | {"holder": "actor", "held": "target"},
    ("hold", "opening", "tries", "holder-plan", "held-plan"),
    "holder.FIELD, held.FIELD, rule.NAME, hold, opening, tries, holder-plan or held-plan",
)


class Axis(Struct, frozen=True):
    name: str  # as it was written
    part: str
    field: str
    values: tuple[Value, ...]


def read_axes(vary: Varied, variables: Variables = OF_A_MOVE) -> list[Axis]:
    if isinstance(vary, Mapping):
        vary = [f"{name}={_as_written(name, values)}" for name, values in vary.items()]
    axes = [_axis(text, variables) for text in ([vary] if isinstance(vary, str) else vary)]
    if not axes:
        raise UnreadableInput(f"A grid needs something to vary. {variables.how}")
    varied = [("hold" if axis.part in _HOLDS else axis.part, squash(axis.field)) for axis in axes]
    for axis, key in zip(axes, varied, strict=True):
        if varied.count(key) > 1:
            raise UnreadableInput(f"{quoted(axis.name)} is varied twice. Keep one.")
    return axes


def fighters_fields(vary: Varied, variables: Variables = OF_A_MOVE) -> list[str]:
    """Those that are varied, which help to tell the game."""
    axes = read_axes(vary, variables) if vary else []
    return [axis.field for axis in axes if axis.part in _SIDES]


def cell_count(axes: Sequence[Axis]) -> int:
    return prod(len(axis.values) for axis in axes)


def every_cell(axes: Sequence[Axis]) -> Iterator[At]:
    """The last axis changes fastest."""
    return product(*(axis.values for axis in axes))


def variants(
    axes: Sequence[Axis], part: str, make: Callable[[dict[str, Value]], T]
) -> Callable[[At], T]:
    """One part of each cell. All are made now, so that a bad value is refused before any work."""
    places = [place for place, axis in enumerate(axes) if axis.part == part]
    own = [axes[place] for place in places]
    made = {
        values: make({axis.field: value for axis, value in zip(own, values, strict=True)})
        for values in every_cell(own)
    }
    if not places:
        return lambda at: made[()]
    if len(places) == 1:
        return lambda at: made[at[places[0]],]
    values_at = itemgetter(*places)
    return lambda at: made[values_at(at)]


def amended(sheets: Sheets, fighter: Fighter, values: Mapping[str, Value]) -> Fighter:
    if any(sheets.canonical(field) == "name" for field in values):
        raise UnreadableInput("A name changes no odds. Vary another field.")
    return sheets.amend(fighter, values) if values else fighter


def too_many(axes: Sequence[Axis], why: str) -> TooLarge:
    sizes = " × ".join(str(len(axis.values)) for axis in axes)
    longest = max(axes, key=lambda axis: len(axis.values))
    return TooLarge(
        f"This grid has {cell_count(axes):,} cells ({sizes}), and {why}. "
        f"Cut the range of {longest.name}, or take it in steps, as in 1..60:5."
    )


def _as_written(name: str, values: object) -> str:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return str(values)
    some = list(islice(values, MOST_VALUES + 1))
    if len(some) > MOST_VALUES:
        raise TooLarge(
            f"{quoted(name)} is past the limit of {MOST_VALUES:,} values. Cut its range."
        )
    return ",".join(map(str, some))


def _axis(text: str, variables: Variables) -> Axis:
    name, _, written = (piece.strip() for piece in text.partition("="))
    part, dot, field = name.lower().partition(".")
    if field and part in variables.with_a_field:
        part = variables.with_a_field[part]
    elif dot or part not in variables.alone:
        raise UnreadableInput(f"{quoted(name)} cannot be varied. {variables.how}")
    values: dict[Value, None] = {}
    for piece in filter(None, map(str.strip, written.split(","))):
        more = _values(piece)
        if len(values) + len(more) > MOST_VALUES:
            raise TooLarge(
                f"{quoted(name)} has {len(values) + len(more):,} values, and the limit is "
                f"{MOST_VALUES:,}. Cut its range."
            )
        values |= dict.fromkeys(more)
    if not values:
        raise UnreadableInput(f"{quoted(text)} gives no values. {variables.how}")
    return Axis(name, part, field, tuple(values))


def _values(piece: str) -> range | list[Value]:
    if match := _RANGE.fullmatch(piece):
        low, high = int(match[1]), int(match[2])
        if low > high:
            raise UnreadableInput(f"The range {piece} runs backwards. Write {high}..{low}.")
        return range(low, high + 1, int(match[3] or 1))
    if ".." in piece:
        raise UnreadableInput(f"{quoted(piece)} is not a range. Write whole numbers, as in 1..20.")
    if _WHOLE.fullmatch(piece):
        return [int(piece)]
    return [float(piece) if _DECIMAL.fullmatch(piece) else piece]
