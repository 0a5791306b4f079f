"""From a fighter's fields, as people write them, to a fighter, and back.

Every way in (a roster, a form, the command line) ends here, so the limits are kept in one place.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tussle.engine.fields import Field, declared_fields
from tussle.engine.fighter import Condition, Fighter, Item
from tussle.engine.kinds import Name, is_blank
from tussle.engine.ruleset import Ruleset
from tussle.engine.skills import read_skills, write_skill
from tussle.errors import UnreadableInput
from tussle.names import fold, nearest, quoted, squash

MOST_LISTED = 50  # items, skills, conditions or notes on one sheet
LONGEST_NOTE = 10_000
LISTS = ("conditions", "items", "skills", "notes")

_ITEM_NAMES = ("item", "item-name", "weapon")


class SheetProblems(UnreadableInput):
    """Everything wrong with one sheet, as (field as written, what is wrong and the mend)."""

    def __init__(self, name: str, problems: Sequence[tuple[str, str]]) -> None:
        self.problems = problems
        super().__init__("\n".join(f"{name}, {field}: {what}" for field, what in problems))


def sentence(clause: object) -> str:
    text = str(clause)
    return text if text.endswith((".", "?")) else f"{text}."


def read_condition(value: object) -> str:
    name = fold(Name().read(value))
    if "," in name or ";" in name:
        raise UnreadableInput(f"{quoted(value)} is several conditions; give one at a time")
    return name


def _index(fields: Iterable[Field], prefix: str = "") -> dict[str, Field]:
    return {
        squash(prefix + name): field
        for field in fields
        for name in (field.name, field.label, *field.also)
    }


class Sheets:
    """Reads and writes the sheets of one game, under one set of house rules."""

    def __init__(self, ruleset: Ruleset, house: Any = None) -> None:
        self.ruleset = ruleset
        self.fields = ruleset.fields(ruleset.house() if house is None else house)
        self.item_fields = list(declared_fields(ruleset.item).values())
        self._own = _index(self.fields)
        self._in_item = _index(self.item_fields)
        self._flat_item = _index(self.item_fields, "item") | _index(self.item_fields, "weapon")
        self._flat_item |= dict.fromkeys(map(squash, _ITEM_NAMES), self._in_item["name"])
        self._canonical: dict[str, str | None] = {}

    def names(self) -> list[str]:
        """Every field's own name."""
        return [
            *(field.name for field in self.fields),
            *map(flat_name, self.item_fields),
            *LISTS,
        ]

    def canonical(self, written: str) -> str | None:
        """A field's own name, from any way of writing it."""
        if written not in self._canonical:
            key = squash(written)
            name = key if key in LISTS else None
            if key in self._own:
                name = self._own[key].name
            elif key in self._flat_item:
                name = flat_name(self._flat_item[key])
            self._canonical[written] = name
        return self._canonical[written]

    def guess(self, written: str, likeness: float = 0.6) -> str | None:
        """The field that `written` is likely a misspelling of."""
        close = nearest(written, [*self._own, *self._flat_item, *LISTS], likeness)
        return close and self.canonical(close)

    def read(self, values: Mapping[str, object]) -> Fighter:
        fighter: Fighter = self.amend(self.ruleset.fighter(name=""), values)
        return fighter

    def amend(self, fighter: Fighter, values: Mapping[str, object]) -> Any:
        """The fighter with these fields changed. A blank puts a field back to its default."""
        draft = _Amendment(self, fighter)
        for written, value in values.items():
            try:
                draft.set(str(written), value)
            except UnreadableInput as problem:
                draft.problems.append((str(written)[:60], sentence(problem)))
        return draft.finish()

    def write(self, fighter: Fighter, *, flat: bool = True) -> dict[str, Any]:
        """Plain data that reads back as the same sheet. With `flat`, one item needs no list."""
        values = _written(fighter, self.fields, self.ruleset.fighter(name=""))
        items = [_written(i, self.item_fields, self.ruleset.item(name="")) for i in fighter.items]
        if flat and len(items) == 1:
            values |= {flat_name(self._in_item[squash(k)]): v for k, v in items.pop().items()}
        lists = {
            "conditions": [condition.name for condition in fighter.conditions],
            "items": items,
            "skills": [write_skill(skill) for skill in fighter.skills],
            "notes": dict(fighter.notes),
        }
        return values | {name: entries for name, entries in lists.items() if entries}

    def field(self, name: str) -> Field | None:
        """A field of the fighter's own, and not of an item."""
        return self._own.get(squash(name))

    def item_field(self, name: str) -> Field | None:
        key = squash(name)
        return self._in_item.get(key) or self._flat_item.get(key)


def flat_name(item_field: Field) -> str:
    return "item" if item_field.name == "name" else f"item-{item_field.name}"


def _written(struct: object, fields: Iterable[Field], blank: object) -> dict[str, Any]:
    values = {}
    for field in fields:
        value, default = getattr(struct, field.attribute), getattr(blank, field.attribute)
        if field.entry:
            value, default = dict(value).get(field.entry), None
        if field.written and value != default:
            values[field.name] = field.kind.write(value)
    return values


def _entries(value: object, what: str) -> list[Any]:
    if is_blank(value):
        return []
    if isinstance(value, str):
        value = [entry for entry in value.replace(";", ",").split(",") if entry.strip()]
    if not isinstance(value, list | tuple):
        raise UnreadableInput(f"{quoted(value)} is not a list of {what}")
    if len(value) > MOST_LISTED:
        raise UnreadableInput(f"a sheet has at most {MOST_LISTED} {what}")
    return list(value)


class _Amendment:
    """The changes to one fighter, gathered so that every problem is reported at once."""

    def __init__(self, sheets: Sheets, fighter: Fighter) -> None:
        self.sheets = sheets
        self.fighter = fighter
        self.blank = sheets.ruleset.fighter(name="")
        self.changes: dict[str, Any] = {}
        self.item: dict[str, object] = {}
        self.given: dict[tuple[str, str], object] = {}
        self.problems: list[tuple[str, str]] = []

    def set(self, written: str, value: object) -> None:
        name = self.sheets.canonical(written)
        if name is None:
            guess = self.sheets.guess(written)
            mend = f"Did you mean {guess}?" if guess else "`tussle rules` lists the fields."
            raise UnreadableInput(f"{self.sheets.ruleset.title} has no such field. {mend}")
        if name in LISTS:
            getattr(self, f"_set_{name}")(value)
        elif field := self.sheets.field(name):
            self._set_field(field, value)
        else:
            self.item[written] = value

    def finish(self) -> Fighter:
        if self.item:
            self._amend_first_item()
        fighter = replace(self.fighter, **self.changes)
        if not fighter.name and not self.problems:
            self.problems.append(("name", "every fighter needs one."))
        items = tuple(replace(item, owner=item.owner or fighter.name) for item in fighter.items)
        if len({item.id for item in items}) < len(items):
            self.problems.append(("items", "two have one name; number them."))
        if self.problems:
            raise SheetProblems(fighter.name or "A fighter", self.problems)
        # Lethal damage is part of the damage, and whichever was just given decides.
        damage = fighter.damage if "damage" in self.changes else max(fighter.damage, fighter.lethal)
        return replace(fighter, items=items, damage=damage, lethal=min(damage, fighter.lethal))

    def _now(self, attribute: str) -> Any:
        return self.changes.get(attribute, getattr(self.fighter, attribute))

    def _set_field(self, field: Field, value: object) -> None:
        slot = field.attribute, field.entry
        new = None if is_blank(value) else field.kind.read(value)
        if new is None and slot in self.given:
            return
        if new is not None and self.given.setdefault(slot, new) != new:
            raise UnreadableInput("it is given twice, with different values; keep one")
        if field.entry:
            entries = dict(self._now(field.attribute)) | {field.entry: new}
            new = tuple(sorted(entry for entry in entries.items() if entry[1] is not None))
        self.changes[field.attribute] = getattr(self.blank, field.attribute) if new is None else new

    def _set_conditions(self, value: object) -> None:
        names = dict.fromkeys(map(read_condition, _entries(value, "conditions")))
        self.changes["conditions"] = tuple(self.fighter.condition(n) or Condition(n) for n in names)

    def _set_items(self, value: object) -> None:
        entries = _entries([value] if isinstance(value, Mapping) else value, "items")
        self.changes["items"] = tuple(
            self._item(None, entry if isinstance(entry, Mapping) else {"name": entry})
            for entry in entries
        )

    def _set_skills(self, value: object) -> None:
        own = []
        for name, level, helps in read_skills(value, MOST_LISTED):
            field = self.sheets.field(name)
            try:
                if field and not helps:
                    self._set_field(field, level)
                else:
                    own.append(self.sheets.ruleset.own_skill(name, level, helps))
            except UnreadableInput as problem:
                raise UnreadableInput(f"in {quoted(name)}, {problem}") from None
        self.changes["skills"] = tuple(own)

    def _set_notes(self, value: object) -> None:
        notes = value if isinstance(value, Mapping) else {"Notes": value}
        kept = {Name().read(key): str(text) for key, text in notes.items() if not is_blank(text)}
        if len(kept) > MOST_LISTED or any(len(text) > LONGEST_NOTE for text in kept.values()):
            raise UnreadableInput(
                f"a sheet has at most {MOST_LISTED} notes of {LONGEST_NOTE:,} characters each"
            )
        storable = {key: text.encode(errors="replace").decode() for key, text in kept.items()}
        self.changes["notes"] = tuple(storable.items())

    def _amend_first_item(self) -> None:
        items = self._now("items")
        listed_too = "items" in self.changes
        first, others = (None, items) if listed_too or not items else (items[0], items[1:])
        names = [v for k, v in self.item.items() if self.sheets.canonical(k) == "item"]
        if all(map(is_blank, self.item.values())) and (names or not first):
            self.changes["items"] = others
        else:
            self.changes["items"] = (self._item(first, self.item), *others)

    def _item(self, old: Item | None, values: Mapping[Any, object]) -> Item:
        blank = self.sheets.ruleset.item(name="Item")
        changes = {}
        for written, value in values.items():
            field = self.sheets.item_field(str(written))
            try:
                if field is None:
                    guess = nearest(str(written), [f.name for f in self.sheets.item_fields])
                    mend = f" Did you mean {guess}?" if guess else ""
                    raise UnreadableInput(f"an item has no such field.{mend}")
                default = getattr(blank, field.attribute)
                changes[field.attribute] = default if is_blank(value) else field.kind.read(value)
            except UnreadableInput as problem:
                self.problems.append((str(written)[:60], sentence(problem)))
        # Under a new name it is a new item, and keeps nothing of the old.
        same = old and changes.get("name", old.name) == old.name
        item: Item = replace(old if old and same else blank, **changes)
        return item
