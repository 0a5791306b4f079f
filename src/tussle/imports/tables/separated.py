"""Cells with a separator between them: CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from tussle.errors import UnreadableInput
from tussle.imports.records import MOST_ROWS, too_many_fighters
from tussle.imports.tables.layout import MOST_CELLS, Grid, heading_count, too_many_cells

SEPARATORS = (",", "\t", ";", "|")

_SAMPLE, _SAMPLE_LINES = 200_000, 200
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_WIDE_GAP = re.compile(r" {2,}")


def has_headings(text: str, among: Sequence[str] = SEPARATORS) -> bool:
    """Whether a line or a column names two fields, between one of these separators."""
    return _separator_of(text, among)[1] >= 2


def _separator_of(text: str, among: Sequence[str] = SEPARATORS) -> tuple[str, int]:
    """The separator under which most headings appear, and how many do."""
    if declared := _SEP_LINE.match(text):
        among = [declared[1]]
    sample = text[:_SAMPLE]

    def headings(separator: str) -> tuple[int, int]:
        try:
            rows = list(islice(_reader(sample, separator, strict=False), _SAMPLE_LINES))
        except csv.Error:
            rows = [line.split(separator) for line in sample.split("\n")[:_SAMPLE_LINES]]
        count = max(heading_count(rows), heading_count(zip_longest(*rows)))
        return count, sum(len(row) > 1 for row in rows)

    scores = {separator: headings(separator) for separator in among}
    best = max(scores, key=scores.__getitem__)
    return best, scores[best][0]


def read_separated(text: str, name: str) -> Grid:
    separator, headings = _separator_of(text)
    if headings < 2 and has_headings(text, " "):
        separator = " "
    declared = _SEP_LINE.match(text)
    text = _without_empty_rows(text[declared.end() if declared else 0 :], separator)
    if text.count("\n") + text.count(separator) > (2 + 4 * (separator == " ")) * MOST_CELLS:
        raise too_many_cells(name)
    rows = _aligned(text) if separator == " " else _rows(text, separator, name)
    if sum(map(any, rows)) > MOST_ROWS:
        raise too_many_fighters(name)
    if sum(len(row) - row.count("") for row in rows) > MOST_CELLS:
        raise too_many_cells(name)
    cells = [[unguarded(cell.strip()) for cell in row] for row in rows]
    return Grid("", cells, top=bool(declared), separated=True)


def _without_empty_rows(text: str, separator: str) -> str:
    """Spreadsheets save their empty rows too, and those after the table need not count."""
    end = text.find("\n", len(text.rstrip(f"\n {separator}")))
    return text if end < 0 else text[:end]


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(text: str, separator: str, name: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, separator, strict=True))
    except csv.Error as error:
        if "field limit" in str(error):
            cause = "a cell is far too long; shorten it, or close its quotes"
        else:
            # Text after a closing quote does no harm, unless the quote has swallowed other rows.
            lines = text.split("\n")
            if not any(line.count('"') % 2 for line in lines) and max(map(len, lines)) < 100_000:
                return list(_reader(text, separator, strict=False))
            cause = 'a quote (") is opened and not closed at the end of its cell; close it'
        raise UnreadableInput(f"{name}, row {len(rows) + 1}: {cause}.") from None
    return rows


def _aligned(text: str) -> list[list[str]]:
    """Columns lined up with spaces. With nothing to mark an empty cell, each needs a dash."""
    lines = [line.strip() for line in text.split("\n")]
    wide = [_WIDE_GAP.split(line) for line in lines]
    narrow = [line.split() for line in lines]
    rows = wide if heading_count(wide) >= heading_count(narrow) else narrow
    width = next((len(row) for row in rows if heading_count([row]) >= 2), 0)
    sideways = {len(row) for row in rows if len(row) > 1 and heading_count([row[:1]])}
    if not width and len(sideways) > 1:
        raise UnreadableInput(
            "The rows have different numbers of words, so it is not clear whose each is. Put two "
            "spaces between cells and a - in each empty one, or separate them with commas."
        )
    started = False
    for number, row in enumerate(rows, 1):
        if started and len(row) not in (0, 1, width):
            raise UnreadableInput(
                f"Row {number} has {len(row)} cells under {width} headings. Put two spaces "
                "between cells and a - in each empty one, or separate them with commas."
            )
        started = started or heading_count([row]) >= 2
    return rows


def guarded(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_separated(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(guarded, row) for row in rows)
    return text.getvalue()


def for_excel(text: str) -> bytes:
    """Without a byte-order mark, Excel takes a CSV file for the system's own code page."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
