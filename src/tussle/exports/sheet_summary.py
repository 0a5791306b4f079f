"""A sheet at a glance, for the terminal and for paper."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tussle.engine.fields import Field
from tussle.engine.fighter import Fighter
from tussle.engine.kinds import Number, OneOf, in_words
from tussle.engine.ruleset import Listing
from tussle.errors import TussleError
from tussle.exports.wording import with_side
from tussle.labels import stem_and_number
from tussle.names import unaccented
from tussle.sheets.fighters import Sheets
from tussle.sheets.library import Library


def mob_of(fighter: Fighter) -> str:
    """What NPCs who are numbered alike have in common."""
    return stem_and_number(fighter.name)[0] if fighter.npc else fighter.name


def mob_name(names: list[str]) -> str:
    return f"{stem_and_number(names[0])[0]} ×{len(names)}" if names[1:] else names[0]


def party_table(sheets: Sheets, fighters: list[Fighter]) -> Listing:
    """Everyone's numbers side by side, less those that only restate one stat. A mob has one row."""
    rows = [numbers(sheets, fighter, brief=True) for fighter in fighters]
    order = {field.label: at for at, field in enumerate(sheets.fields)}
    used = dict.fromkeys(label for row in rows for label in row)
    labels = sorted(used, key=lambda label: order.get(label, len(order)))
    usual = {f.label: value for f in sheets.fields if (value := sheets.default(f.name))}
    alike: dict[tuple[str, bool, tuple[Any, ...]], list[str]] = defaultdict(list)
    for fighter, row in zip(fighters, rows, strict=True):
        figures = tuple((usual | row).get(label, "–") for label in labels)
        alike[mob_of(fighter), fighter.npc, figures].append(fighter.name)
    cells = tuple(
        (with_side(mob_name(names), npc), *figures) for (_, npc, figures), names in alike.items()
    )
    return Listing("The party", ("Name", *labels), cells)


def numbers(sheets: Sheets, fighter: Fighter, *, brief: bool = False) -> dict[str, Any]:
    """By label. What is worked out from one stat follows it, as in 15/7/5."""
    shown = {}
    for name, value in (sheets.write(fighter) | fighter.derived()).items():
        field = sheets.field(name)
        stat = sheets.field(name.partition("-")[0])
        if field and isinstance(field.kind, Number):
            if field.attribute not in Fighter.__struct_fields__:
                shown[field.label] = value
        elif sheets.derived_name(name) and not stat:
            shown[name.upper() if len(name) < 4 else name.capitalize()] = value
        elif sheets.derived_name(name) and stat and not brief:
            shown[stat.label] = f"{shown[stat.label]}/{value}"
    return shown


def traits(sheets: Sheets, fighter: Fighter) -> list[str]:
    """The game's own fields that are no plain numbers, such as a size."""
    return [said for f, said in _own_fields(sheets, fighter) if not isinstance(f.kind, Number)]


def _own_fields(sheets: Sheets, fighter: Fighter) -> Iterator[tuple[Field, str]]:
    """Each that is given, but for those that every game has, with its label and value."""
    for name, value in sheets.write(fighter).items():
        if (field := sheets.field(name)) and field.attribute not in Fighter.__struct_fields__:
            yield field, f"{field.label} {in_words(value)}"


def gear(sheets: Sheets, fighter: Fighter) -> list[str]:
    sheet = sheets.write(fighter, flat=False)
    items = [
        written | {"inferred kind": item.kind} if item.is_guessed else written
        for item, written in zip(fighter.items, sheet.get("items", []), strict=True)
    ]
    return list(map(in_words, [*items, *sheet.get("skills", [])]))


def in_a_line(sheets: Sheets, fighter: Fighter) -> str:
    """The numbers that were given, whatever else bears on a hold, and what they fight with."""
    own = [
        said
        for field, said in _own_fields(sheets, fighter)
        if isinstance(field.kind, Number | OneOf) or field.name in sheets.ruleset.hold_fields
    ]
    return "; ".join(filter(None, [", ".join(own), ", ".join(i.name for i in fighter.items)]))


def taken_as(sheets: Sheets, fighter: Fighter) -> list[tuple[Field, str]]:
    """The fields that bear on a hold and are left out, each with any value that stands in."""
    given, derived = sheets.write(fighter), fighter.derived()
    fields = (sheets.field(name) for name in sheets.ruleset.hold_fields if name not in given)
    usual = ((f, derived.get(f.name, sheets.default(f.name))) for f in fields if f)
    return [(field, "" if value is None else in_words(value)) for field, value in usual]


def kept_in_a_line(library: Library) -> dict[str, str]:
    """Each fighter in a library, in the order of their names."""
    sheets, lines = Sheets(library.game), {}
    for name in sorted(library.sheets, key=unaccented):
        try:
            lines[name] = in_a_line(sheets, sheets.read(library.sheets[name]))
        except TussleError as problem:  # it may have been kept under house rules
            lines[name] = str(problem)
    return lines
