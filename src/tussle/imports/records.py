"""What every form of roster is turned into: a record for each fighter, as it was written."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.fight import MOST_FIGHTERS
from tussle.engine.kinds import as_text
from tussle.errors import UnreadableInput
from tussle.imports.any_game import means_name
from tussle.names import counted, each_once, fold, listed

MOST_COLUMNS = 1000
MOST_ROWS = 5 * MOST_FIGHTERS  # with room for titles, and for a fighter in several tables
_MOST_PROBLEMS = 200


class Column(Struct, frozen=True):
    heading: str
    place: str = ""  # "column C"; a key has none
    follows: tuple[str, ...] = ()  # the few headings before it, in a table

    def __str__(self) -> str:
        heading = self.heading[:60]
        return f"{self.place} ({heading})" if self.place else heading


class Record(Struct):
    place: str  # "row 3"
    cells: list[tuple[Column, Any]]  # with no blanks
    table: str = ""  # "sheet 'Party'", where there are several
    under: str = ""  # the key, heading or tab that says whether it is an NPC
    one_line: bool = False  # written as in `add`


class Findings:
    """All that is found in one file."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.text = ""  # unless it is a workbook
        self.has_stat_blocks = False
        self.records: list[Record] = []
        self.headings: list[str] = []  # those of empty columns too, which can still tell the game
        self.games: set[str] = set()  # as the file names them
        self.rules: dict[str, Any] = {}
        self.notices: list[str] = []
        self.problems: list[str] = []

    def add(self, record: Record) -> None:
        self.records.append(record)
        if len(self.records) > MOST_ROWS:
            raise too_many_fighters(self.name)

    def set_rules(self, rules: Iterable[tuple[str, Any]]) -> None:
        self.rules = each_once([*self.rules.items(), *rules], self.name)

    def problem(self, places: Iterable[object], what: str) -> None:
        self.problems.append(f"{', '.join(str(place) for place in places if place)}: {what}")

    def refuse_problems(self) -> None:
        problems = list(dict.fromkeys(self.problems))
        if not problems:
            return
        lines = problems[:_MOST_PROBLEMS]
        if len(problems) > len(lines):
            lines.append(f"and {len(problems) - len(lines):,} more.")
        raise UnreadableInput(
            f"Nobody was read from {self.name}, because of {counted(len(problems), 'problem')}:\n"
            + "\n".join(f"  {line}" for line in lines)
        )


def together(files: list[Findings]) -> Findings:
    """Several files as one, with each as a table of it."""
    whole = Findings(listed((file.name for file in files), "and"))
    for file in files:
        for record in file.records:
            whole.add(replace(record, table=", ".join(filter(None, [file.name, record.table]))))
        whole.headings += file.headings
        whole.games |= file.games
        whole.has_stat_blocks |= file.has_stat_blocks
        whole.set_rules(file.rules.items())
        whole.notices += file.notices
        whole.problems += [f"{file.name}, {problem}" for problem in file.problems]
    return whole


def too_many_fighters(name: str) -> UnreadableInput:
    return UnreadableInput(
        f"{name} is past the limit of {MOST_FIGHTERS:,} fighters. Keep those in this fight."
    )


def name_in(record: Record) -> str:
    """Folded, or empty if it gives none."""
    names = (value for column, value in record.cells if means_name(column.heading))
    return fold(as_text(next(names, "")))
