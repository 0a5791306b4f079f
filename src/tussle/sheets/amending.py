"""Reading changes to a fighter's fields.

Every way in (a roster, a form, the command line) ends here, so the limits are kept in one place.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tussle.engine.fields import Field
from tussle.engine.fighter import Condition, Fighter, Item
from tussle.engine.items import NAME_AND_DICE, is_taken, labelled
from tussle.engine.kinds import Name, Number, as_text, is_blank, refuse_date, says_none
from tussle.errors import UnreadableInput, sentence
from tussle.names import fold, nearest, quoted
from tussle.sheets.field_names import MOST_LISTED, FieldNames
from tussle.sheets.packing import unpacked
from tussle.sheets.paper import as_wielded, owners_skill, with_owners_skill, with_skill
from tussle.sheets.skills import read_skills

LONGEST_NOTE = 10_000


class SheetProblems(UnreadableInput):
    """Everything wrong with one sheet, as (field as written, what is wrong and the mend)."""

    def __init__(self, name: str, problems: Sequence[tuple[str, str]]) -> None:
        self.problems = problems
        super().__init__("\n".join(f"{name}, {field}: {what}" for field, what in problems))


def read_condition(value: object) -> str:
    name = fold(Name().read(value))
    if "," in name or ";" in name:
        raise UnreadableInput(f"{quoted(value)} is several conditions; give one at a time")
    return name


def _read(field: Field, value: object) -> object:
    """A field's value, or None for a blank. Someone can be called None."""
    if is_blank(value) or (says_none(value) and field.name != "name"):
        return None
    if isinstance(field.kind, Number):
        try:
            return field.kind.read(value)
        except UnreadableInput:
            refuse_date(value)
            raise
    return field.kind.read(value)


def _entries(value: object, what: str) -> list[Any]:
    if says_none(value):
        return []
    if isinstance(value, str):
        value = [entry for entry in re.split(r"[,;\n]", value, maxsplit=999) if entry.strip()]
    if not isinstance(value, list | tuple):
        raise UnreadableInput(f"{quoted(value)} is not a list of {what}")
    if len(value) > MOST_LISTED:
        raise UnreadableInput(f"a sheet has at most {MOST_LISTED} {what}")
    return [entry for entry in value if not is_blank(entry)]


class Amendment:
    """The changes to one fighter, gathered so that every problem is reported at once."""

    def __init__(self, sheets: FieldNames, fighter: Fighter) -> None:
        self.sheets = sheets
        self.fighter = replace(fighter, items=as_wielded(fighter))
        self.taken = {item.id: item for item in fighter.items if is_taken(item, fighter)}
        self.blank = sheets.ruleset.fighter(name="")
        self.changes: dict[str, Any] = {}
        self.flat_items: dict[int, dict[str, object]] = {}
        self.given: dict[tuple[str, str], object] = {}
        self.problems: list[tuple[str, str]] = []

    def set(self, written: str, value: object) -> None:
        name = self.sheets.canonical(written)
        if name is None:
            guess = self.sheets.guess(written)
            mend = f"Did you mean {guess}?" if guess else "Its rules list the fields."
            raise UnreadableInput(f"{self.sheets.ruleset.title} has no such field. {mend}")
        if name == "conditions":
            self._set_conditions(unpacked(value))
        elif name == "items":
            self._set_items(unpacked(value))
        elif name == "skills":
            self._set_skills(unpacked(value))
        elif name == "notes":
            self._set_notes(value)
        elif field := self.sheets.field(name):
            self._set_field(field, value)
        else:
            self.flat_items.setdefault(self.sheets.item_number(name), {})[written] = value

    def finish(self) -> Fighter:
        if self.flat_items:
            self._amend_items()
        fighter = replace(self.fighter, **self.changes)
        if not fighter.name and not self.problems:
            self.problems.append(("name", "every fighter needs one."))
        items = tuple(replace(item, owner=item.owner or fighter.name) for item in fighter.items)
        if len(items) > MOST_LISTED:
            self.problems.append(("items", f"a sheet has at most {MOST_LISTED}."))
        elif len({item.id for item in items}) < len(items):
            self.problems.append(("items", "two have one name; number them."))
        if self.problems:
            raise SheetProblems(fighter.name or "A fighter", self.problems)
        # Lethal damage is part of the damage, and whichever was just given decides.
        damage = fighter.damage if "damage" in self.changes else max(fighter.damage, fighter.lethal)
        fighter = replace(fighter, items=items, damage=damage, lethal=min(damage, fighter.lethal))
        return self._keep_skills_apart(fighter) if self.taken else fighter

    def _keep_skills_apart(self, fighter: Fighter) -> Fighter:
        """A skill given with a taken item is this fighter's, and its owner's stays as it was."""
        before = {item.id: owners_skill(item) for item in self.fighter.items}
        items = []
        for item in fighter.items:
            if taken := self.taken.get(item.id):
                level = owners_skill(item)
                if level != before[item.id] and (level or self.flat_items):
                    fighter = with_skill(self.sheets, fighter, item.name, level)
                item = with_owners_skill(item, owners_skill(taken))
            items.append(item)
        return replace(fighter, items=tuple(items))

    def _now(self, attribute: str) -> Any:
        return self.changes.get(attribute, getattr(self.fighter, attribute))

    def _set_field(self, field: Field, value: object) -> None:
        if field.gives_too and isinstance(value, str):
            value, rest = field.kind.split(value)
            if rest:
                self.set(field.gives_too, rest)
        slot = field.attribute, field.entry
        new = _read(field, value)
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
        for name in list(names):
            # People write "hidden" among the conditions, and it is a field.
            if (field := self.sheets.field(name)) and field.part == "sight":
                self._set_field(field, True)
                del names[name]
        self.changes["conditions"] = tuple(
            condition
            for name in names
            for condition in [c for c in self.fighter.conditions if c.name == name]
            or [Condition(name)]
        )

    def _set_items(self, value: object) -> None:
        entries = _entries([value] if isinstance(value, Mapping) else value, "items")
        items = [self._item(None, e if isinstance(e, Mapping) else {"name": e}) for e in entries]
        # One that is already in hand is the same item still, with its first owner and its wear.
        had = labelled(self.fighter.items)
        self.changes["items"] = tuple(
            replace(item, name=old.name, owner=old.owner, wear=old.wear, broken=old.broken)
            if (old := had.get(item.name))
            else item
            for item in items
        )

    def _set_skills(self, value: object) -> None:
        own = []
        for name, level, helps in read_skills(value, MOST_LISTED):
            field = self.sheets.field(name)
            try:
                if not helps and field and isinstance(field.kind, Number):
                    self._set_field(field, level)
                elif not helps and (meant := self.sheets.stat_like(name)):
                    raise UnreadableInput(
                        f"did you mean {meant}? If it is a skill of its own, "
                        "name a roll that it helps in brackets after its level"
                    )
                else:
                    own.append(self.sheets.ruleset.own_skill(name, level, helps))
            except UnreadableInput as problem:
                raise UnreadableInput(f"in {quoted(name)}, {problem}") from None
        self.changes["skills"] = tuple(own)

    def _set_notes(self, value: object) -> None:
        notes = value if isinstance(value, Mapping) else {"Notes": value}
        kept = {
            Name().read(key): as_text(text) for key, text in notes.items() if not is_blank(text)
        }
        if len(kept) > MOST_LISTED or any(len(text) > LONGEST_NOTE for text in kept.values()):
            raise UnreadableInput(
                f"a sheet has at most {MOST_LISTED} notes of {LONGEST_NOTE:,} characters each"
            )
        storable = {key: text.encode(errors="replace").decode() for key, text in kept.items()}
        self.changes["notes"] = tuple(storable.items())

    def _amend_items(self) -> None:
        """The flat fields change the items in hand, or come before those just listed."""
        listed, in_hand = self.changes.get("items"), dict(enumerate(self.fighter.items, 1))
        items = in_hand if listed is None else {}
        for number, values in self.flat_items.items():
            names = [v for k, v in values.items() if self.sheets.names_an_item(k)]
            if all(map(says_none, values.values())) and (names or number not in items):
                items.pop(number, None)
            else:
                items[number] = self._item(items.get(number), values)
        self.changes["items"] = (*(items[number] for number in sorted(items)), *(listed or ()))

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
                new = _read(field, value)
                changes[field.attribute] = getattr(blank, field.attribute) if new is None else new
            except UnreadableInput as problem:
                self.problems.append((str(written)[:60], sentence(problem)))
        changes |= self._dice_in_name(changes)
        # Under a new name it is a new item, and keeps nothing of the old.
        same = old and changes.get("name", old.name) == old.name
        item: Item = replace(old if old and same else blank, **changes)
        return item

    def _dice_in_name(self, changes: Mapping[str, Any]) -> dict[str, object]:
        """An item's name is public, so dice left in it would do nothing and be seen by all."""
        name = changes.get("name", "")
        field = next((each for each in self.sheets.item_fields if each.after_name), None)
        if not field or changes.get(field.attribute) or name in labelled(self.fighter.items):
            return {}
        if written := re.fullmatch(NAME_AND_DICE, name):
            with suppress(UnreadableInput):
                return {"name": written[1], field.attribute: field.kind.read(written[2])}
        return {}
