"""Which field a heading or a key means, however it is written."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from tussle.engine.fields import Field, Part, declared_fields
from tussle.engine.kinds import Number
from tussle.engine.ruleset import Ruleset
from tussle.names import narrow, nearest, squash

MOST_LISTED = 50  # items, skills, conditions or notes on one sheet
LISTS = ("conditions", "items", "skills", "notes")

_LONGEST_HEADING = 100
_MOST_REMEMBERED = 5000
_OTHER_NAMES = {"condition": "conditions", "weapons": "items", "note": "notes"}
_DECORATION = str.maketrans("", "", "():?*[]/'’–\u200b\ufeff\u00ad")
_GLOSSED = r"([^(\[{]+)[(\[{]([^()\[\]{}]+)[)\]}]\W*"
_RANGE = r"(?i)\s*(?:[+-]?\d+ ?(?:-|to|\.\.) ?|max\.? ?)\d+\s*"
_NUMBERED = r"(?:item|weapon)([1-9]\d?)(\D*)"
_YES_OR_NO = ("yn", "yesno", "truefalse")


def plain(written: str) -> str:
    """The form in which headings are compared: "Armour (head):" is "armourhead"."""
    return _plain(written[:_LONGEST_HEADING])


@lru_cache(maxsize=1024)  # every row of a roster has the same headings
def _plain(heading: str) -> str:
    return squash(heading).translate(_DECORATION)


def flat_name(item_field: Field, number: int = 1) -> str:
    item = "item" if number == 1 else f"item-{number}"
    return item if item_field.name == "name" else f"{item}-{item_field.name}"


def _index(fields: Iterable[Field]) -> dict[str, Field]:
    return {
        plain(name): field for field in fields for name in (field.name, field.label, *field.also)
    }


def _glossed(written: str, names: dict[str, str]) -> str | None:
    """ "Strength (STR)" and "Strength [1-40]" are a field, and "Strength (AST)" is not."""
    glossed = re.fullmatch(_GLOSSED, narrow(written[:_LONGEST_HEADING]))
    if not glossed:
        return None
    name, gloss = names.get(plain(glossed[1])), plain(glossed[2])
    if name is None:
        initials = "".join(word[0] for word in glossed[1].lower().split())
        return names.get(gloss) if gloss == initials else None
    says_no_more = (
        gloss in _YES_OR_NO or names.get(gloss) == name or re.fullmatch(_RANGE, glossed[2])
    )
    return name if says_no_more else None


class FieldNames:
    """The fields of one game's sheets, under one set of house rules."""

    def __init__(self, ruleset: Ruleset, house: Any = None) -> None:
        self.ruleset = ruleset
        self.house = ruleset.house() if house is None else house
        self.fields = ruleset.fields(self.house)
        self.item_fields = list(declared_fields(ruleset.item).values())
        self._own = {field.name: field for field in self.fields}
        self._in_item = _index(self.item_fields)
        flat = {"": self._in_item["name"]} | self._in_item
        self._names = {
            item + key: flat_name(field)
            for item in ("item", "weapon")
            for key, field in flat.items()
        }
        self._names |= {key: field.name for key, field in _index(self.fields).items()}
        self._names |= {name: name for name in LISTS} | _OTHER_NAMES
        self._canonical: dict[str, str | None] = {}

    def names(self) -> list[str]:
        """Every field's own name."""
        return [*self._own, *map(flat_name, self.item_fields), *LISTS]

    def canonical(self, written: str) -> str | None:
        """A field's own name, from any way of writing it."""
        if written in self._canonical:
            return self._canonical[written]
        name = self._look_up(written) if len(written) <= _LONGEST_HEADING else None
        if len(self._canonical) < _MOST_REMEMBERED and len(written) <= _LONGEST_HEADING:
            self._canonical[written] = name
        return name

    def _look_up(self, written: str) -> str | None:
        key = plain(written)
        if key in self._names:
            return self._names[key]
        if (numbered := re.fullmatch(_NUMBERED, key)) and int(numbered[1]) <= MOST_LISTED:
            field = self._in_item.get(numbered[2] or "name")
            return flat_name(field, int(numbered[1])) if field else None
        return _glossed(written, self._names)

    def guess(self, written: str, likeness: float = 0.6) -> str | None:
        """The field that `written` is most like."""
        if hinted := self._hinted.get(plain(written)):
            return hinted
        close = nearest(plain(written), self._names, likeness)
        return close and self._names[close]

    @cached_property
    def _hinted(self) -> dict[str, str]:
        return {plain(hint): field.name for field in self.fields for hint in field.hints}

    def misspelt(self, written: str) -> str | None:
        """The field that `written` is so like that it can hardly mean anything else.

        A slip seldom changes the first letter, and that tells Stealth from Health.
        """
        key = plain(written)
        alike = [other for other in self._names if other[:1] == key[:1]]
        shuffled = [other for other in alike if sorted(other) == sorted(key)]
        close = shuffled[0] if shuffled else nearest(key, alike, 0.75 if len(key) > 4 else 0.85)
        return close and self._names[close]

    def field(self, name: str) -> Field | None:
        """A field of the fighter's own, and not of an item."""
        return self._own.get(self.canonical(name) or "")

    def part(self, name: str) -> Part:
        """Whether a field or a list is on paper, or is the state of play."""
        field = self.field(name)
        return field.part if field else "state" if name == "conditions" else "sheet"

    def lasting_part(self, sheet: Mapping[str, Any]) -> dict[str, Any]:
        """Without wounds, conditions or anything else that belongs to one fight."""
        return {name: each for name, each in sheet.items() if self.part(name) in ("sheet", "habit")}

    def stat_like(self, skill: str) -> str | None:
        """The number on the sheet that a skill of this name would be taken for."""
        field = self.field(skill)
        meant = field.name if field and self.is_number(skill) else self.misspelt(skill)
        return meant if meant and self.is_number(meant) else None

    def item_field(self, name: str) -> Field | None:
        """A field of an item, as in a list ("skill") or flat ("item-skill", "item-2-skill")."""
        flat = re.fullmatch(r"item(?:-\d+)?(?:-(.*))?", self.canonical(name) or "")
        return self._in_item.get(plain((flat[1] or "name") if flat else name))

    def item_number(self, name: str) -> int:
        """Which item a flat field is of."""
        numbered = re.match(r"item-(\d+)", self.canonical(name) or "")
        return int(numbered[1]) if numbered else 1

    def names_an_item(self, name: str) -> bool:
        return self.item_field(name) is self._in_item["name"]

    def is_number(self, name: str) -> bool:
        field = self.field(name) or self.item_field(name)
        return field is not None and isinstance(field.kind, Number)

    def derived_name(self, written: str) -> str | None:
        """The name of a number that the game works out, from any way of writing it."""
        return self._derived.get(plain(written)) or _glossed(written, self._derived)

    @cached_property
    def _derived(self) -> dict[str, str]:
        blank = self.ruleset.fighter(name="")
        stats: dict[str, Any] = {
            field.attribute: field.kind.high
            for field in self.fields
            if isinstance(field.kind, Number) and getattr(blank, field.attribute) is None
        }
        return {plain(name): name for name in self.ruleset.fighter(name="", **stats).derived()}
