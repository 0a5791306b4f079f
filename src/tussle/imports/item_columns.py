"""A bare heading straight after a weapon's column is about that weapon: Weapon, To Hit, Damage."""

import re

from tussle.engine.fields import Field
from tussle.engine.kinds import as_text, says_none
from tussle.errors import UnreadableInput
from tussle.imports.counts import is_count
from tussle.imports.records import Column
from tussle.names import listed, quoted
from tussle.sheets.field_names import FieldNames, flat_name, plain

_DICE = re.compile(r"(?i)(?<![a-z])d\d")
_SHORT_FOR = {"dmg": "damage", "atk": "attack"}


class ItemColumns:
    """Moves such cells to their items, and remembers which it moved."""

    def __init__(self, names: FieldNames) -> None:
        self._names = names
        self._meanings: dict[Column, tuple[Field, int] | None] = {}
        self._read: dict[str, None] = {}

    def take(self, column: Column, value: object, values: dict[str, object]) -> bool:
        """Whether the cell has joined a fighter's `values`. One that is in any doubt does not."""
        if column not in self._meanings:
            self._meanings[column] = self._meaning(column)
        if not (meaning := self._meanings[column]):
            return False
        field, number = meaning
        name, item = flat_name(field, number), self._names.canonical(f"item-{number}")
        if says_none(value):
            return True
        if name in values or says_none(values.get(item or "")) or not _fits(field, value):
            return False
        values[name] = value
        self._read[f"{quoted(column.heading)} in {column.place} as {name}"] = None
        return True

    def notices(self) -> list[str]:
        told = f"Read with the item that they follow: {listed(self._read, 'and')}."
        return [told] if self._read else []

    def _meaning(self, column: Column) -> tuple[Field, int] | None:
        """The field, and which item it is of."""
        if field := self._bare(column.heading):
            for heading in reversed(column.follows):
                if re.match(r"item\b", self._names.canonical(heading) or ""):
                    return field, self._names.item_number(heading)
                if not self._bare(heading):
                    break
        return None

    def _bare(self, heading: str) -> Field | None:
        """The field of an item that a heading names, unless it could be about the fighter."""
        names = self._names
        if names.canonical(heading) or is_count(heading):
            return None
        field = names.item_field(_SHORT_FOR.get(plain(heading), heading))
        return None if field is None or names.derived_name(field.name) else field


def _fits(field: Field, value: object) -> bool:
    # A plain number under Damage could as well be the damage taken.
    if field.name == "damage" and not _DICE.search(as_text(value)):
        return False
    try:
        field.kind.read(value)
    except UnreadableInput:
        return False
    return True
