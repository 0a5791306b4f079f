"""From a record to a fighter: each cell is a field, a derived number, a note or a mistake."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tussle.engine.fighter import Fighter
from tussle.engine.kinds import LONGEST_NAME, as_text, says_none
from tussle.errors import UnreadableInput
from tussle.imports.item_columns import ItemColumns
from tussle.imports.records import Column, Findings, Record
from tussle.imports.sides import (
    cell_says_hidden,
    cell_says_npc,
    deciding,
    says_npcs,
    says_so_outright,
    tagged,
)
from tussle.names import listed, quoted
from tussle.sheets.amending import SheetProblems
from tussle.sheets.field_names import LISTS, MOST_LISTED
from tussle.sheets.fighters import Sheets
from tussle.sheets.packing import unpacked

NOTE_PREFIX = "Note: "
_NOTE = re.compile(r"note ?: ?(\S.*)", re.IGNORECASE)
_PROSE = re.compile(r"(?!\s*\d+ ?[-–] ?\d).*?[^\W\d_]{2}", re.DOTALL)  # "01-20 head" is a table
_MOST_GUESSED = 100  # headings; each guess is slow

Cell = tuple[Record, Column, Any]


class SheetReader:
    """Reads each fighter's records, and remembers what to say about the columns."""

    def __init__(self, sheets: Sheets, found: Findings) -> None:
        self.sheets, self.found = sheets, found
        self.unused: dict[str, str | None] = {}  # each with the field that it might have meant
        self.disagreeing: dict[str, str] = {}
        self.npcs: dict[str, list[str]] = {}  # by the words that made them so
        self.hidden: list[str] = []  # by something other than the field
        self._headed = set(map(sheets.canonical, set(found.headings)))
        self._item_columns = ItemColumns(sheets)
        self._guesses: dict[str, tuple[str | None, str | None]] = {}

    def read(self, records: list[Record]) -> tuple[Fighter, dict[str, Any]] | None:
        """The fighter and their sheet as plain data, or None with the problems noted."""
        values: dict[str, Any] = {}
        places: dict[str, tuple[object, ...]] = {}
        others: list[Cell] = []
        for record in records:
            for column, value in record.cells:
                name = self.sheets.canonical(column.heading)
                if label := self._prose_under(name, value):
                    self.unused.setdefault(label, None)
                    others.append((record, replace(column, heading=NOTE_PREFIX + label), value))
                elif name is None or name == "notes":
                    others.append((record, column, value))
                elif name not in values:
                    values[name] = unpacked(value) if name in LISTS else value
                    places[name] = record.table, record.place, column
                elif name != "name" and as_text(values[name]) != as_text(value):
                    first = ", ".join(map(str, filter(None, places[name])))
                    self.found.problem(
                        (record.table, record.place, column),
                        f"{quoted(value)} is not the {quoted(values[name])} in {first}; keep one.",
                    )
        others = [cell for cell in others if not self._item_columns.take(*cell[1:], values)]
        notes, derived = self._sort(others, values)
        self._take_hints(values, records, others)
        try:
            fighter = self.sheets.read(values | {"notes": notes} if notes else values)
        except SheetProblems as wrong:
            for name, what in wrong.problems:
                whole = records[0].table, records[0].place, name
                self.found.problem(places.get(name, whole), what)
            return None
        if derived:
            fighter = self._check_derived(fighter, derived)
        return fighter, self._sheet(fighter, values)

    def _prose_under(self, name: str | None, value: Any) -> str | None:
        """The field's label, if its cell has words that are no attempt at it: "The old mill"."""
        field = self.sheets.field(name) if name else None
        if field and field.or_note and isinstance(value, str) and _PROSE.match(value):
            return None if self._could_be(field.name, value) else field.label
        return None

    def _take_hints(
        self,
        values: dict[str, Any],
        records: list[Record],
        others: list[Cell],
    ) -> None:
        """Where no field says so, other things can make a fighter an NPC, or hidden."""
        who = as_text(values.get("name", ""))
        if says_none(values.get("npc")) and (why := _why_an_npc(who, records, others)):
            values["npc"] = True
            self.npcs.setdefault(why, []).append(who)
        if says_none(values.get("hidden")) and _is_hidden(who, others):
            values["hidden"] = True
            self.hidden.append(who)

    def _sort(
        self, cells: list[Cell], values: dict[str, Any]
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        notes: dict[str, Any] = {}
        derived = {}
        for record, column, value in cells:
            heading = column.heading.strip()
            if self.sheets.derived_name(heading):
                derived[heading] = value
            elif self.sheets.canonical(heading) and isinstance(several := unpacked(value), dict):
                notes |= several
            elif marked := _NOTE.fullmatch(heading):
                _add_note(notes, marked[1], value)
            elif meant := self._misspelt(heading, value, values):
                self.found.problem(
                    [record.table, None if column.place else record.place, column],
                    f"{self.sheets.ruleset.title} has no such field. Did you mean {meant}? "
                    f"To keep it as a note, call it {quoted(NOTE_PREFIX + heading)}.",
                )
                values[meant] = value
            else:
                _add_note(notes, "Notes" if self.sheets.canonical(heading) else heading, value)
        return notes, derived

    def _misspelt(self, heading: str, value: object, values: dict[str, Any]) -> str | None:
        """The field meant, if it is sure enough to refuse.

        A weaker guess goes in the notice, as does one at a field with a column of its own.
        """
        if heading not in self._guesses:
            guessed = len(self._guesses) < _MOST_GUESSED and not self.sheets.canonical(heading)
            self._guesses[heading] = (
                (self.sheets.misspelt(heading), self.sheets.guess(heading, 0.7))
                if guessed
                else (None, None)
            )
        sure, likely = (
            name if name and name not in values and self._could_be(name, value) else None
            for name in self._guesses[heading]
        )
        if sure and sure not in self._headed:
            return sure
        self.unused[heading] = self.unused.get(heading) or sure or likely
        return None

    def _could_be(self, name: str, value: object) -> bool:
        """Whether the value would do for the field."""
        if name == "notes":
            return False
        try:
            self.sheets.read({"name": "Anyone", name: value})
        except UnreadableInput:
            return False
        return True

    def _check_derived(self, fighter: Fighter, given: dict[str, Any]) -> Fighter:
        """One that agrees with the game's is dropped. One that does not is the player's note."""
        worked_out = fighter.derived()
        for heading, value in given.items():
            number = worked_out.get(self.sheets.derived_name(heading) or "")
            if as_text(value).removesuffix(".0") != str(number):
                ours = "needs more stats" if number is None else f"is {number}"
                self.disagreeing.setdefault(
                    heading, f"{fighter.name}'s {ours}, and the roster has {quoted(as_text(value))}"
                )
                notes = dict(fighter.notes) | {heading: value}
                with suppress(SheetProblems):
                    fighter = self.sheets.amend(fighter, {"notes": notes})
        return fighter

    def _sheet(self, fighter: Fighter, given: dict[str, Any]) -> dict[str, Any]:
        """A default that was given is written too, so that importing it changes the fighter."""
        sheet = self.sheets.write_to_join(fighter)
        for name in given:
            field = self.sheets.field(name)
            if field and field.written and not field.entry and name not in sheet:
                value = getattr(fighter, field.attribute)
                if value is not None:
                    sheet[name] = field.kind.write(value)
        return sheet

    def notices(self) -> list[str]:
        named = [
            quoted(heading) + (f" (did you mean {meant}?)" if meant else "")
            for heading, meant in self.unused.items()
        ]
        return [
            *(
                f"Read as NPCs, because of {quoted(why)}: {listed(names, 'and')}."
                for why, names in self.npcs.items()
                if not says_so_outright(why)
            ),
            *([f"Read as hidden: {listed(self.hidden, 'and')}."] if self.hidden else []),
            *self._item_columns.notices(),
            *(
                [f"Kept as notes, since no rule uses them: {listed(named, 'and')}."]
                if named
                else []
            ),
            *(
                f"{quoted(heading)} is worked out from the sheet: {how}. That is kept as a note."
                for heading, how in self.disagreeing.items()
            ),
        ]


def _why_an_npc(name: str, records: list[Record], others: list[Cell]) -> str:
    """A fighter's own cells count before what they are listed under, unless that is "NPCs"."""
    if "npc" in tagged(name):
        return "NPC"
    under = deciding(*(record.under for record in records if says_npcs(record.under)))
    if says_so_outright(under):
        return under
    for _, column, value in others:
        if (is_npc := cell_says_npc(column.heading, value)) is not None:
            return f"{column.heading}: {as_text(value)}" if is_npc else ""
    return under


def _is_hidden(name: str, others: list[Cell]) -> bool:
    said = (cell_says_hidden(column.heading, value) for _, column, value in others)
    return "hidden" in tagged(name) or any(said)


def _add_note(notes: dict[str, Any], heading: str, value: object) -> None:
    stem = key = heading[: LONGEST_NAME - 5].strip() if len(heading) > LONGEST_NAME else heading
    for number in range(2, MOST_LISTED):
        if notes.get(key, value) == value:
            break
        key = f"{stem} {number}"
    notes[key or "Note"] = value
