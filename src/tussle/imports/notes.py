"""A note in Markdown: fighters in its front matter, its tables, its lines or its field lists."""

import re
from pathlib import PurePath
from typing import Any

from tussle.engine.kinds import as_text
from tussle.errors import UnreadableInput
from tussle.imports.any_game import field_in_any_game, means_name
from tussle.imports.documents import parsing
from tussle.imports.documents.shapes import read_document
from tussle.imports.field_lists import field_lists, less_quotations
from tussle.imports.lines import read_lines_among_prose
from tussle.imports.records import Findings, Record, name_in
from tussle.imports.rule_file import RULE_SECTIONS
from tussle.imports.sides import cell_says_npc, says_npcs
from tussle.imports.tables import markdown, separated
from tussle.imports.tables.layout import (
    MOST_CELLS,
    NAMES_GUESSED,
    read_grid,
    read_grids,
    too_many_cells,
)
from tussle.names import fold
from tussle.sheets.field_names import plain

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:---|\.\.\.|\+\+\+)[ \t]*$", re.DOTALL | re.MULTILINE
)
_HEADING = re.compile(r"^# +(.{1,200})$", re.MULTILINE)
_NO_NAME = ("value", "score", "level", "rating")  # over the second column of one fighter's table


def below_front_matter(text: str) -> str | None:
    front = _FRONT_MATTER.match(text)
    return text[front.end() :] if front and not markdown.has_table(front[2]) else None


def read_note(text: str, found: Findings) -> None:
    if text.count("\n") > MOST_CELLS:
        raise too_many_cells(found.name)
    body = below_front_matter(text)
    if body is None:
        _read_body(text, found)
        _read_field_lists(text, found, keys=None)
        if not found.records and not markdown.has_table(text):
            read_grid(separated.read_separated(text, found.name), found)
        return
    front = text.removesuffix(body)
    in_place = "\n" * front.count("\n") + body  # so that lines keep their numbers
    _read_body(in_place, found)
    try:
        keys = _parse(front, found.name)
    except UnreadableInput as problem:
        _read_field_lists(in_place, found, keys=None)
        if not found.records:
            raise
        found.notices.append(f"The front matter was left out. {problem}")
        return
    _read_field_lists(in_place, found, keys=keys)
    _read_front_matter(keys, body, found)


def _read_body(text: str, found: Findings) -> None:
    if markdown.has_table(text):
        read_grids(markdown.read_tables(text, found.name), found)
    elif separated.has_headings(text.lstrip().partition("\n")[0]):
        read_grid(separated.read_separated(text, found.name), found)
    if "=" in text:
        read_lines_among_prose(text, found)


def _read_field_lists(text: str, found: Findings, *, keys: Any) -> None:
    """One with no name of its own is only a remark, unless the front matter is about it.

    Where the front matter's `keys` are a sheet, so is one under any other name.
    """
    taken = set(map(name_in, found.records))
    if found.records or not isinstance(keys, dict):
        taken.add("")
    is_a_sheet = isinstance(keys, dict) and _has_stats(keys)
    only = ("", _subject(keys, text, found.name)) if is_a_sheet else None
    for record in less_quotations(field_lists(text, found.name), found.records):
        if name_in(record) in taken or (only and name_in(record) not in only):
            found.notices.append(f"Left out, as no fighter: the numbers from {record.place}.")
        else:
            found.add(record)


def _parse(front: str, name: str) -> Any:
    inside = re.sub(r"\A(\s*)...|...[ \t]*\Z", r"\1", front)
    return parsing.parse(inside, "toml" if front.lstrip().startswith("+") else "yaml", name)


def _read_front_matter(keys: Any, body: str, found: Findings) -> None:
    """It is one fighter's sheet, or else it is mostly about the note: a title, a date, tags."""
    if not isinstance(keys, dict):
        if _has_stats(keys):
            read_document(keys, found)
        return
    in_body = list(found.records)
    settings = {k: v for k, v in keys.items() if plain(k) in ("ruleset", *RULE_SECTIONS)}
    read_document(settings, found)
    sheet = {key: value for key, value in keys.items() if key not in settings}
    parts = [record for record in in_body if _is_nameless(record)]
    if len(in_body) == 1 and name_in(in_body[0]) == _subject(sheet, body, found.name):
        parts = in_body
    stats = {k: v for k, v in sheet.items() if plain(k) in ("stats", "attributes", "skills")}
    flat = {k: v for k, v in sheet.items() if not isinstance(v, dict | list)}
    is_named = any(map(means_name, sheet))
    if _has_stats(flat | stats) or (is_named and (parts or not (in_body or _has_stats(sheet)))):
        read_document(sheet if is_named else _titled(sheet, body, found.name), found)
        if len(parts) == 1:
            found.records.remove(parts[0])
            found.records[-1].cells += [c for c in parts[0].cells if not means_name(c[0].heading)]
            found.notices = [each for each in found.notices if not each.startswith(NAMES_GUESSED)]
    else:
        read_document({key: value for key, value in sheet.items() if _has_stats(value)}, found)
        side = _side_of_the_note(sheet)
        for record in in_body:
            record.under = record.under or side
    if body.strip() and not in_body:
        found.notices.append(f"Only the front matter of {found.name} was read.")


def _side_of_the_note(keys: dict[str, Any]) -> str:
    """Its title, type or tags can say that all in it are NPCs."""
    for key, value in keys.items():
        if plain(key) == "title" and says_npcs(as_text(value)):
            return as_text(value)
        if cell_says_npc(key, value):
            return "NPCs"
    return ""


def _subject(sheet: dict[str, Any], body: str, file: str) -> str:
    """The folded name of whoever the note is about."""
    names = [value for key, value in sheet.items() if means_name(key)]
    return fold(as_text(names[0] if names else _titled(sheet, body, file)["name"]))


def _titled(sheet: dict[str, Any], body: str, file: str) -> dict[str, Any]:
    """With no name, a note is about whoever is in its title, its heading or its file's name."""
    rest = {key: value for key, value in sheet.items() if plain(key) != "title"}
    titles = [value for key, value in sheet.items() if key not in rest]
    titles += map(markdown.plain_text, _HEADING.findall(body)[:1])
    titles += [PurePath(file).stem] if PurePath(file).suffix else []
    return {"name": next(filter(None, titles), None)} | rest


def _has_stats(value: object) -> bool:
    if isinstance(value, list):
        return any(map(_has_stats, value))
    return isinstance(value, dict) and any(
        _has_stats(each) or (field_in_any_game(key) and as_text(each)[:1].isdecimal())
        for key, each in value.items()
    )


def _is_nameless(record: Record) -> bool:
    names = (value for column, value in record.cells if means_name(column.heading))
    return all(plain(as_text(name)) in _NO_NAME for name in names)
