"""Finding the fighters in a grid of cells, wherever they are and whichever way they run."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import Any

from msgspec import Struct

from tussle.engine.kinds import as_text, is_blank
from tussle.errors import UnreadableInput
from tussle.imports.any_game import every_game, field_in_any_game, means_name
from tussle.imports.counts import is_count
from tussle.imports.records import MOST_COLUMNS, Column, Findings, Record
from tussle.imports.sides import deciding, is_section, names_an_npc, says_npcs
from tussle.names import listed, quoted

MOST_CELLS = 500_000
NAMES_GUESSED = "The names are taken from"

_LOOKED_AT = 200  # lines, and cells in each, that decide which way a table runs
_LONGEST_RUN = 20  # of the columns about one item
_NUMERIC = re.compile(r"[+\-−]?[\d.,/ ]+")
_COMMENT = re.compile(r"#+(\s|$)")  # #2 is a name

Cells = dict[int, Any]  # of a row or a column, by position, with no blanks


class Grid(Struct, frozen=True):
    table: str  # what to call it, where a file has several
    rows: Sequence[Sequence[Any]]
    top: int = 0  # the rows and columns before its first cell
    left: int = 0
    separated: bool = False  # a stray separator can shift a row's cells
    under: str = ""  # its tab, or the heading above it


def too_many_cells(name: str) -> UnreadableInput:
    return UnreadableInput(
        f"{name} is past the limit of {MOST_CELLS:,} cells, and a roster of 2,000 fighters needs "
        "far fewer. Copy the roster alone to a new file."
    )


def heading_count(lines: Iterable[Iterable[Any]]) -> int:
    """The most fields that any one of the first lines names."""
    return max(
        (len(_fields(islice(cells, _LOOKED_AT))) for cells in islice(lines, _LOOKED_AT)), default=0
    )


def read_grids(grids: list[Grid], found: Findings) -> None:
    if others := [grid.table for grid in grids if not read_grid(grid, found) and grid.table]:
        found.notices.append(f"Left out, with no fighters: {listed(others, 'and')}.")


def read_grid(grid: Grid, found: Findings) -> bool:
    """Whether there was a table in it."""
    rows = {
        number: cells
        for number, row in enumerate(grid.rows, grid.top + 1)
        if (cells := {at: cell for at, cell in enumerate(row, grid.left + 1) if not is_blank(cell)})
    }
    corner = _turned(dict(islice(rows.items(), _LOOKED_AT)))
    down = heading_count(cells.values() for cells in corner.values())
    across = heading_count(cells.values() for cells in rows.values())
    reader = _Reader(grid, found, sideways=down > across and not _starts_with_headings(rows))
    if reader.sideways:
        titles = takewhile(lambda cells: len(cells) == 1, rows.values())
        reader.under = deciding(grid.under, *(as_text(*cells.values()) for cells in titles))
    return reader.read(_turned(rows) if reader.sideways else rows, least=min(2, max(down, across)))


def _starts_with_headings(rows: dict[int, Cells]) -> bool:
    """Then the first column is of names, though they be Will, Speed and Dodge."""
    first = list(next(iter(rows.values())).values())
    return (
        len(fields := _fields(first)) >= 4 and "name" in fields and not any(map(_is_number, first))
    )


def _turned(lines: dict[int, Cells]) -> dict[int, Cells]:
    turned: dict[int, Cells] = {}
    for number, cells in lines.items():
        for at, cell in cells.items():
            turned.setdefault(at, {})[number] = cell
    return dict(sorted(turned.items()))


def _fields(cells: Iterable[Any]) -> set[str]:
    return set(filter(None, map(field_in_any_game, cells)))


def _is_number(cell: object) -> bool:
    return not isinstance(cell, str) or _NUMERIC.fullmatch(cell) is not None


def _letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (_letters(rest) if rest else "") + chr(ord("A") + last)


class _Reader:
    """Speaks of lines and positions, which are rows and columns unless the table is sideways."""

    def __init__(self, grid: Grid, found: Findings, *, sideways: bool) -> None:
        self.grid, self.found, self.sideways = grid, found, sideways
        self.under = deciding(grid.under)  # for the lines now being read

    def place(self, number: int, *, of_line: bool) -> str:
        return f"row {number}" if of_line != self.sideways else f"column {_letters(number)}"

    def read(self, lines: dict[int, Cells], least: int) -> bool:
        tables: list[tuple[int, dict[int, Cells]]] = []
        for number, cells in lines.items():
            if self.is_header(cells, max(1, least), first=not tables):
                tables.append((number, {}))
            elif tables:
                tables[-1][1][number] = cells
            else:
                self.under = deciding(self.under, as_text(next(iter(cells.values()))))
        for index, (number, body) in enumerate(tables):
            self.read_table(lines[number], body, more=index + 1 < len(tables))
        return bool(tables)

    def is_header(self, cells: Cells, least: int, *, first: bool) -> bool:
        if not first and any(map(_is_number, cells.values())):
            return False
        fields = _fields(islice(cells.values(), MOST_COLUMNS))
        if first:
            return len(fields) >= least and len(fields) > sum(map(_is_number, cells.values()))
        if says_npcs(next(iter(cells.values()))) is not None:
            fields = fields - {"npc"} | {"name"}
        # A fighter can be called Will, and be a Zombie.
        return len(fields) >= 3 or (len(fields) == 2 == len(cells) and "name" in fields)

    def read_table(self, header: Cells, body: dict[int, Cells], *, more: bool) -> None:
        table = self.grid.table
        headings = {at: " ".join(as_text(cell).split()) for at, cell in header.items()}
        self.found.headings += headings.values()
        used = sorted({at for cells in body.values() for at in cells})
        if len(used) > MOST_COLUMNS:
            raise UnreadableInput(
                f"{self.found.name} is past the limit of {MOST_COLUMNS:,} columns. Delete some."
            )
        written = dict(headings)
        name_at = self.find_names(headings, body, used)
        over_the_names = written.get(name_at or 0, "")
        columns, in_order = {}, list(headings.values())
        follows = {
            at: tuple(in_order[max(0, index - _LONGEST_RUN) : index])
            for index, at in enumerate(islice(headings, MOST_COLUMNS))
        }
        for at in used:
            place = self.place(at, of_line=False)
            columns[at] = Column(headings.get(at, place.capitalize()), place, follows.get(at, ()))
        left_out = self.not_fighters(body, name_at, len(headings), more=more)
        # A count of 1 vouches for a fighter who is called Total.
        counts = [at for at, heading in headings.items() if is_count(heading)]
        left_out -= {n for n in left_out for at in counts if as_text(body[n].get(at)) == "1"}
        firsts = {number: as_text(next(iter(body[number].values()))) for number in sorted(left_out)}
        if shown := [quoted(text) for text in firsts.values() if not is_section(text)]:
            self.found.notices.append(f"Left out, as no fighter: {listed(shown, 'and')}.")
        last, last_fighter = max(headings), max(body.keys() - left_out, default=0)
        for number, cells in body.items():
            if number in left_out:
                if is_section(firsts[number]) or (more and number > last_fighter):
                    self.under = deciding(self.grid.under, firsts[number])
                continue
            place = self.place(number, of_line=True)
            if self.grid.separated and not self.sideways and max(cells) > last:
                self.found.problem(
                    [table, place, columns[max(cells)].place],
                    f"{quoted(cells[max(cells)])} is under no heading; give it one, or put "
                    "quotes round a cell in this row that has the separator in it.",
                )
            under = deciding(self.under, over_the_names if says_npcs(over_the_names) else "")
            record = Record(place, [(columns[at], c) for at, c in cells.items()], table, under)
            self.found.add(record)

    def find_names(self, headings: Cells, body: dict[int, Cells], used: list[int]) -> int | None:
        """With no heading for them, the names are the first cells of text, or those under NPC."""
        for at, heading in headings.items():
            if means_name(heading):
                return at
        if any(every_game()[0].misspelt(heading) == "name" for heading in headings.values()):
            return None
        past_a_field = False
        for at in used:
            texts = [cells[at] for cells in body.values() if at in cells]
            of_npcs = names_an_npc(headings.get(at, ""), texts)
            past_a_field = past_a_field or bool(field_in_any_game(headings.get(at)))
            if past_a_field and not of_npcs:
                continue
            if 2 * len(texts) >= len(body) and not all(map(_is_number, texts)):
                if at in headings and not of_npcs:
                    self.found.notices.append(f"{NAMES_GUESSED} {quoted(headings[at])}.")
                headings[at] = "Name"
                return at
        return None

    def not_fighters(
        self, body: dict[int, Cells], name_at: int | None, width: int, *, more: bool
    ) -> set[int]:
        """Comments, captions, a footnote, the next table's title, and a line of totals."""
        full = [number for number, cells in body.items() if len(cells) > 1]
        left_out = set()
        for number, cells in body.items():
            at, first = next(iter(cells.items()))
            if len(cells) > 1 or width < 2 or _is_number(first):
                continue
            unseparated = (
                self.grid.separated
                and not self.sideways
                and len(self.grid.rows[number - self.grid.top - 1]) == 1
            )
            after = bool(full) and number > full[-1]
            set_apart = after and (more or any(n not in body for n in range(full[-1], number)))
            caption = at != name_at and at < (name_at or 0)
            if unseparated or set_apart or caption or is_section(first) or _COMMENT.match(first):
                left_out.add(number)
        if len(full) > 1 and _is_total(body[full[-1]], [body[number] for number in full[:-1]]):
            left_out.add(full[-1])
        return left_out


def says_total(cell: object) -> bool:
    return as_text(cell).lower().rstrip(":") in ("total", "totals", "sum", "grand total")


def _is_total(line: Cells, above: list[Cells]) -> bool:
    def amount(cell: object) -> int:
        text = as_text(cell)
        return int(text) if text.isdecimal() and len(text) < 10 else 0

    return says_total(next(iter(line.values()))) and any(
        0 < amount(cell) == sum(amount(cells.get(at)) for cells in above)
        for at, cell in line.items()
    )
