"""From a fighter's fields, as people write them, to a fighter, and back."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from tussle.engine.fields import Field
from tussle.engine.fighter import Fighter
from tussle.engine.items import labelled
from tussle.engine.kinds import says_none
from tussle.errors import UnreadableInput, sentence
from tussle.names import squash
from tussle.sheets.amending import Amendment
from tussle.sheets.field_names import FieldNames, flat_name
from tussle.sheets.paper import as_wielded
from tussle.sheets.skills import write_skill

Defaults = list[tuple[Field, object]]  # each field that is written, unless it has this value


class Sheets(FieldNames):
    """Reads and writes the sheets of one game, under one set of house rules."""

    def read(self, values: Mapping[str, object]) -> Fighter:
        fighter: Fighter = self.amend(self.ruleset.fighter(name=""), values)
        return fighter

    def amend(self, fighter: Fighter, values: Mapping[str, object]) -> Any:
        """The fighter with these fields changed. A blank puts a field back to its default."""
        draft = Amendment(self, fighter)
        for written, value in values.items():
            try:
                draft.set(str(written), value)
            except UnreadableInput as problem:
                draft.problems.append((str(written)[:60], sentence(problem)))
        return draft.finish()

    def write(self, fighter: Fighter, *, flat: bool = True) -> dict[str, Any]:
        """Plain data that reads back as the same sheet. With `flat`, one item needs no list.

        An item is written with this fighter's skill, whoever's sheet it came from.
        """
        values = _written(fighter, self._defaults)
        items = [
            _written(item, self._item_defaults) | {"name": label}
            for label, item in labelled(as_wielded(fighter)).items()
        ]
        if flat and len(items) == 1 and not says_none(items[0]["name"]):
            values |= {flat_name(self._in_item[squash(k)]): v for k, v in items.pop().items()}
        lists = {
            "conditions": list(dict.fromkeys(each.name for each in fighter.conditions)),
            "items": items,
            "skills": [write_skill(skill) for skill in fighter.skills],
            "notes": dict(fighter.notes),
        }
        return values | {name: entries for name, entries in lists.items() if entries}

    def write_to_join(self, fighter: Fighter, *, flat: bool = True) -> dict[str, Any]:
        """The sheet of a fighter who is yet to join a fight, with any place that it gives."""
        sheet = self.write(fighter, flat=flat)
        return sheet | {"place": str(fighter.place)} if fighter.place else sheet

    @cached_property
    def _defaults(self) -> Defaults:
        return _defaults(self.fields, self.ruleset.fighter(name=""))

    @cached_property
    def _item_defaults(self) -> Defaults:
        return _defaults(self.item_fields, self.ruleset.item(name=""))

    def default(self, name: str) -> object:
        """What a field is, as written, when the sheet leaves it out."""
        field = self.field(name)
        if field is None or field.entry:
            return None
        value = getattr(self.ruleset.fighter(name=""), field.attribute)
        return None if value is None else field.kind.write(value)


def _defaults(fields: Iterable[Field], blank: object) -> Defaults:
    return [
        (field, None if field.entry else getattr(blank, field.attribute))
        for field in fields
        if field.written
    ]


def _written(struct: object, defaults: Defaults) -> dict[str, Any]:
    values = {}
    for field, default in defaults:
        value = getattr(struct, field.attribute)
        if field.entry:
            value = dict(value).get(field.entry)
        if value != default:
            values[field.name] = field.kind.write(value)
    return values
