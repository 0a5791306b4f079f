"""Finding the fighters in TOML, JSON or YAML, in whichever shape it has them."""

from collections.abc import Iterator
from typing import Any

from tussle.engine.kinds import is_blank
from tussle.imports.any_game import field_in_any_game, means_name
from tussle.imports.records import Column, Findings, Record
from tussle.imports.rule_file import RULE_SECTIONS
from tussle.imports.sides import deciding, names_an_npc, says_npcs, says_so_outright
from tussle.imports.tables.layout import Grid, read_grid
from tussle.names import listed, nearest, quoted
from tussle.plurals import could_be_plural
from tussle.sheets.field_names import LISTS, plain

DERIVED = "derived"  # the numbers that `tussle roster --json` worked out, and no sheet gave

_GROUPS = ("fighters", "fighter", "characters", "character", "party", "roster", "pcs", "players")
_GROUPS_OF_NPCS = ("npcs", "monsters", "enemies")  # those that are looked for in a misspelling
_OF_FIELDS = ("stats", "attributes")
_PRINTED = ("notices", "tables")  # the rest of what `tussle roster --json` prints


def read_document(document: Any, found: Findings) -> None:
    if isinstance(document, list):
        _read_group(document, found, "", "")
    elif isinstance(document, dict) and _is_sheet(document):
        _read_sheet(document, found, "the fighter")
    elif isinstance(document, dict):
        _read_keys(document, found, "")


def _read_keys(document: dict[str, Any], found: Findings, under: str) -> None:
    """`under` is the outer key that says whether these are NPCs."""
    has_groups = any(_is_group(key, value) for key, value in document.items())
    unused = []
    for key, value in document.items():
        word = plain(key)
        if word == "ruleset" and isinstance(value, str):
            found.games.add(value)
        elif word in RULE_SECTIONS and isinstance(value, dict):
            found.set_rules(value.items())
        elif word in _PRINTED and isinstance(value, list):
            continue
        elif has_groups and (meant := _misspelt(key, value)):
            found.problem([quoted(key)], f"a roster has no such key. Did you mean {meant}?")
        elif _is_group(key, value):
            table = "" if word.startswith("fighter") else quoted(key)
            _read_group(value, found, table, deciding(under, key))
        elif isinstance(value, dict) and (_is_sheet(value, named=False) or not has_groups):
            _read_sheet(_named(key, value), found, quoted(key), "", under or _of_npcs(key))
        else:
            unused.append(quoted(key))
    if unused:
        found.notices.append(f"Left out, as no part of a fighter: {listed(unused, 'and')}.")


def _misspelt(key: str, value: object) -> str | None:
    """The key that was meant, where to pass it over would change the game or show an NPC."""
    word = plain(key)
    if _is_group(key, value):
        meant = next((each for each in _GROUPS_OF_NPCS if each[0] == word[:1]), "npcs")
    elif isinstance(value, dict):
        meant = "rules"
    elif isinstance(value, str) and value:
        meant = "ruleset"
    else:
        return None
    alike = word[:1] == meant[0] and says_npcs(key) is None
    return nearest(word, [meant], 0.85 if meant in _GROUPS_OF_NPCS[1:] else 0.75) if alike else None


def _is_group(key: str, value: object) -> bool:
    if isinstance(value, list):
        sheets = (isinstance(entry, dict) and _is_sheet(entry, named=False) for entry in value)
        return _holds_fighters(key, value) or (not field_in_any_game(key) and any(sheets))
    if not isinstance(value, dict) or _is_sheet(value):
        return False
    inner = (isinstance(each, dict) and _is_sheet(each) for each in value.values())
    return (
        _names_a_group(key)
        or any(_is_group(*pair) for pair in value.items() if isinstance(pair[1], list))
        or any(_holds_fighters(*pair) for pair in [(key, value), *value.items()])
        or any(inner)
    )


def _is_sheet(value: dict[str, Any], *, named: bool = True) -> bool:
    """Whether it gives a field. With `named`, a name is enough unless there are fighters in it."""
    fields = {
        field_in_any_game(key) for key, each in value.items() if not isinstance(each, dict | list)
    } - {None, "notes"}
    if any(_holds_fighters(key, each) for key, each in value.items()):
        return False
    if any(isinstance(v, dict) and plain(k) in _GROUPS for k, v in value.items()) and fields:
        return False
    grouped = (
        field_in_any_game(key)
        for group in _OF_FIELDS
        if isinstance(value.get(group), dict)
        for key in value[group]
    )
    return bool(fields if named else fields - {"name"}) or any(grouped)


def _read_group(group: Any, found: Findings, table: str, under: str) -> None:
    if isinstance(group, list) and group and all(isinstance(row, list) for row in group):
        read_grid(Grid(table, group, under=under), found)
        return
    if isinstance(group, dict) and any(
        isinstance(v, list) or _is_subgroup(k, v) for k, v in group.items()
    ):
        _read_keys(group, found, under)
        return
    entries = group.items() if isinstance(group, dict) else enumerate(group, 1)
    for key, entry in entries:
        place = quoted(key) if isinstance(key, str) else f"fighter {key}"
        if isinstance(entry, dict) and len(entry) == 1 and not _is_sheet(entry):
            [(name, inner)] = entry.items()  # - Ann: {strbod: 4}
            if isinstance(inner, dict) and isinstance(key, int):
                entry = _named(name, inner)
        if isinstance(entry, dict):
            sheet = _named(key, entry) if isinstance(key, str) else entry
            _read_sheet(sheet, found, place, table, under)
        elif entry is not None:
            found.problem(
                [table, place], f"{quoted(entry)} is not a sheet; give fields and values."
            )
            found.add(Record(place, [], table))


def _names_a_group(key: str) -> bool:
    return plain(key) in _GROUPS or says_so_outright(key)


def _holds_fighters(key: str, value: object) -> bool:
    """A sheet can have a list of its fighter's enemies, but not of their sheets."""
    if isinstance(value, list) and _names_a_group(key):
        return True
    return says_npcs(key) is not None and _has_sheets(value)


def _is_subgroup(key: str, value: object) -> bool:
    """Sheets under Guards are fighters, but under Ann they are groups of her fields."""
    only_sheets = isinstance(value, dict) and all(
        isinstance(each, dict) and not field_in_any_game(name) and plain(name) not in _OF_FIELDS
        for name, each in value.items()
    )
    is_a_crowd = only_sheets and could_be_plural(key) and _has_sheets(value)
    return is_a_crowd or _holds_fighters(key, value)


def _has_sheets(value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    entries = value.values() if isinstance(value, dict) else value
    return any(
        (isinstance(entry, dict) and _is_sheet(entry, named=False)) or _has_sheets(entry)
        for entry in entries
    )


def _of_npcs(key: str) -> str:
    return key if says_npcs(key) else ""


def _named(name: str, sheet: dict[str, Any]) -> dict[str, Any]:
    has_name = any(map(means_name, sheet))
    return sheet if has_name else {"name": name} | sheet


def _read_sheet(
    sheet: dict[str, Any], found: Findings, place: str, table: str = "", under: str = ""
) -> None:
    if not any(map(means_name, sheet)):
        for key, value in sheet.items():
            if isinstance(value, str) and names_an_npc(key, [value]):  # monster: Wolf
                sheet, under = {"name" if k == key else k: v for k, v in sheet.items()}, key
                break
    derived = sheet.get(DERIVED)
    if isinstance(derived, dict):
        # One that has been changed since it was printed is now the sheet's own.
        sheet = {k: v for k, v in sheet.items() if k != DERIVED and derived.get(k) != v}
    pairs = list(_flattened(sheet))
    found.headings += [key for key, value in pairs if is_blank(value)]
    cells = [(Column(key), value) for key, value in pairs if not is_blank(value) and value != []]
    names = [v for column, v in cells if means_name(column.heading)]
    if names and place.startswith("fighter"):
        place = f"{place} ({quoted(names[0])})"
    if cells:
        found.add(Record(place, cells, table, under))


def _flattened(sheet: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Fields can be in groups: armor = {head = 2}, stats = {str = 15}."""
    for key, value in sheet.items():
        field = field_in_any_game(key)
        if field == "item" and isinstance(value, list):
            yield "items", value
        elif not isinstance(value, dict) or field in LISTS:
            yield key, value
        elif field:
            yield from ((f"{key} {inner}", each) for inner, each in value.items())
        elif plain(key) in _OF_FIELDS or _is_sheet(value, named=False):
            yield from _flattened(value)
        else:
            yield key, value
