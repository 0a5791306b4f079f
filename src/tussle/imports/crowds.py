"""A roster's entry for several fighters alike becomes a fighter for each, as in `add`."""

from itertools import islice
from typing import Any

from tussle.engine.fight import MOST_FIGHTERS
from tussle.engine.fighter import Fighter
from tussle.engine.kinds import as_text
from tussle.errors import UnreadableInput, sentence
from tussle.imports.counts import head_count, is_count, looks_counted, numbered
from tussle.imports.record_to_fighter import SheetReader
from tussle.imports.records import Record, too_many_fighters
from tussle.names import fold, listed, quoted
from tussle.plurals import could_be_plural
from tussle.sheets.monsters import known_by_name, where_from

Read = tuple[Fighter, dict[str, Any]]


def read_crowds(entries: list[list[Record]], reader: SheetReader) -> list[Read]:
    """Each entry is the records of one name."""
    found = reader.found
    counted: list[tuple[Read, str, int]] = []
    doubtful = []
    is_a_list = _is_numbered_list(entries, reader)
    headings = {column.heading for record in found.records for column, _ in record.cells}
    counts = {each for each in headings if is_count(each) and not reader.sheets.canonical(each)}
    for records in entries:
        given, first = _take_count(records, counts), records[0]
        given = 1 if given is None and is_a_list else given
        if not (read := reader.read(records)):
            continue
        written = read[0].name
        try:
            name, count = head_count(written, given, always=first.one_line)
            if count < 1:
                raise UnreadableInput(f"{quoted(written)} is nobody; give at least 1")
        except UnreadableInput as problem:
            found.problem([first.table, first.place, "count"], sentence(problem))
            continue
        counted.append((_from_the_bestiary(read, name, reader) or read, name, count))
        if given is None and name == written and looks_counted(name):
            doubtful.append(quoted(name))
    if sum(count for *_, count in counted) > MOST_FIGHTERS:
        raise too_many_fighters(found.name)
    if doubtful:
        found.notices.append(
            f"Read as one fighter each: {listed(doubtful, 'and')}. For several, write 3x NAME."
        )
    taken = {fold(fighter.name) for (fighter, _), name, _ in counted if name == fighter.name}
    return [each for entry in counted for each in _crowd(*entry, taken, reader)]


def _from_the_bestiary(read: Read, name: str, reader: SheetReader) -> Read | None:
    """For one with no numbers. The library is left out, so that a roster reads alike anywhere."""
    _, sheet = read
    state = {field: value for field, value in sheet.items() if field != "notes"}
    monster = known_by_name(reader.sheets, state | {"name": name}, library=False)
    if monster is None:
        return None
    reader.found.notices += where_from(reader.sheets, monster)
    return reader.sheets.read(monster | sheet), monster | sheet


def _is_numbered_list(entries: list[list[Record]], reader: SheetReader) -> bool:
    """In "1 Ann", "2 Bo" and "3 James", the last is not three of anything."""
    names = [
        as_text(value)
        for first, *_ in entries
        for column, value in first.cells
        if reader.sheets.canonical(column.heading) == "name" and not first.one_line
    ]
    in_order = all(name.startswith(f"{number} ") for number, name in enumerate(names, 1))
    return in_order and not all(could_be_plural(name) for name in names[1:])


def _take_count(records: list[Record], headings: set[str]) -> object:
    """A Count that does not start with a digit is a note: Count Dracula."""
    for record in records:
        for column, value in record.cells:
            if column.heading in headings and as_text(value).lstrip("+-")[:1].isdecimal():
                record.cells.remove((column, value))
                return value
    return None


def _crowd(read: Read, name: str, count: int, taken: set[str], reader: SheetReader) -> list[Read]:
    fighter, sheet = read
    if (name, count) == (fighter.name, 1):
        return [read]
    if count == 1 and fold(name) not in taken:
        names = [name]
        taken.add(fold(name))
    else:
        names = list(islice(numbered(name, taken), count))
    if count > 1:
        sheet = {"npc": True} | sheet
        who = "NPCs" if sheet["npc"] else "player characters"
        reader.found.notices.append(
            f"{quoted(fighter.name)} is read as {count} {who}, {names[0]} to {names[-1]}."
        )
    sheets = [sheet | {"name": each} for each in names]
    return [(reader.sheets.read(each), each) for each in sheets]
