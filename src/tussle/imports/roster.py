"""Reading a roster. The command line, the API and the browser all come in here."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle import rulesets
from tussle.engine.fight import MOST_FIGHTERS
from tussle.engine.fighter import Fighter
from tussle.engine.kinds import as_text
from tussle.engine.ruleset import Ruleset
from tussle.errors import AmbiguousInput, UnreadableInput
from tussle.imports.any_game import every_game
from tussle.imports.crowds import read_crowds
from tussle.imports.file_types import read_form
from tussle.imports.record_to_fighter import SheetReader
from tussle.imports.records import (
    MOST_COLUMNS,
    Column,
    Findings,
    Record,
    together,
    too_many_fighters,
)
from tussle.imports.rule_columns import take_rule_columns
from tussle.imports.sides import says_npcs
from tussle.imports.source import read_bytes, refuse_oversize
from tussle.imports.stat_blocks.finding import if_meant_as_a_block, what_is_missing
from tussle.names import fold, listed, pick, quoted, same
from tussle.plurals import singular
from tussle.sheets.field_names import FieldNames, plain
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house, changed_rules
from tussle.sheets.library import Library
from tussle.sheets.monsters import bestiary_of

EXAMPLE, BESTIARY, LIBRARY = "example:", "bestiary:", "library:"
SETS_RULES = "The roster sets house rules"


class Roster(Struct, frozen=True):
    ruleset: Ruleset
    house: Any  # the house rules under which it was read
    fighters: tuple[Fighter, ...]
    sheets: tuple[dict[str, Any], ...]  # the same as plain data, with only what was given
    notices: tuple[str, ...] = ()
    rules: dict[str, Any] = {}  # the house rules that the file itself gives
    from_stat_blocks: bool = False

    def for_fight(self, house: Any) -> "Roster":
        """For a fight under way, which is only offered the `rules` that differ from its own."""
        return replace(
            self,
            notices=tuple(each for each in self.notices if not each.startswith(SETS_RULES)),
            rules=changed_rules(house, amend_house(house, self.rules)),
        )

    def sheet_of(self, name: str) -> dict[str, Any]:
        """By name. Wolf finds the sheet of Wolves, or of the first of Wolf 1 and Wolf 2."""
        sheets = {f.name: each for f, each in zip(self.fighters, self.sheets, strict=True)}
        kinds = {singular(re.sub(r" \d+$", "", each)): sheets[each] for each in reversed(sheets)}
        if not same(name, sheets) and (kind := same(name, kinds)):
            return kinds[kind] | {"name": kind}
        return sheets[pick(name, sheets, "fighter in the roster called", prefix=True)]


def load_roster(
    *paths: Path | str,
    ruleset: Ruleset | None = None,
    rules: Mapping[str, object] | None = None,
    house: Any = None,
    encoding: str | None = None,
) -> Roster:
    """From files, standard input ("-"), "example:GAME", "bestiary:GAME" or "library:GAME"."""
    files = []
    for path in dict.fromkeys(map(str, paths)):
        if path.startswith(EXAMPLE):
            example = rulesets.ruleset(path.removeprefix(EXAMPLE)).example()
            files.append(_find(example.read_bytes(), f"{path}.toml", None, None))
        elif path.startswith(BESTIARY):
            files.append(_bestiary(rulesets.ruleset(path.removeprefix(BESTIARY)), rules))
        elif path.startswith(LIBRARY):
            files.append(_library(rulesets.ruleset(path.removeprefix(LIBRARY))))
        else:
            files.append(_find(*read_bytes(path), encoding, ruleset))
    roster = _understand(files[0] if len(files) == 1 else together(files), ruleset, rules, house)
    ours = all(str(path).startswith(EXAMPLE) for path in paths)
    return replace(roster, notices=()) if ours else roster


def read_roster(
    data: bytes,
    name: str,
    *,
    ruleset: Ruleset | None = None,
    rules: Mapping[str, object] | None = None,
    house: Any = None,
    encoding: str | None = None,
) -> Roster:
    """All of the fighters, or an error with every problem. The name's suffix is a hint."""
    return _understand(_find(data, name, encoding, ruleset), ruleset, rules, house)


def _bestiary(game: Ruleset, rules: Mapping[str, object] | None) -> Findings:
    bestiary = bestiary_of(game, amend_house(game.house(), rules or {}))
    sheets = {name: {**sheet, "npc": True} for name, sheet in bestiary.sheets.items()}
    return _of_sheets(bestiary.title, game, sheets, [bestiary.credit])


def _library(game: Ruleset) -> Findings:
    library = Library(game)
    if not library.sheets:
        raise UnreadableInput(f"Your library has nobody for {game.title}. Keep someone first.")
    return _of_sheets("your library", game, library.sheets, library.notices)


def _of_sheets(
    title: str, game: Ruleset, sheets: Mapping[str, Mapping[str, Any]], notices: list[str]
) -> Findings:
    found = Findings(title)
    found.games.add(game.id)
    found.notices += notices
    for name, sheet in sheets.items():
        found.add(Record(name, [(Column(field), value) for field, value in sheet.items()]))
    return found


def _find(data: bytes, name: str, encoding: str | None, asked: Ruleset | None) -> Findings:
    found = Findings(name or "the roster")
    refuse_oversize(data, found.name)
    with if_meant_as_a_block(found, asked):
        read_form(data, encoding, found)
    take_rule_columns(found)
    if not any(record.cells for record in found.records):
        found.refuse_problems()
        raise UnreadableInput(
            f"No fighter was found in {found.name}. A roster has a heading or key for each field, "
            "such as Name, and a row or entry for each fighter. "
            f"{what_is_missing(found.text, asked)}".strip(),
            terminal="`tussle roster --blank GAME -o FILE` makes one to fill in.",
        )
    return found


def _understand(
    found: Findings, ruleset: Ruleset | None, rules: Mapping[str, object] | None, house: Any
) -> Roster:
    """The file's house rules amend `house`, or else the book's, and `rules` amend both."""
    with if_meant_as_a_block(found, None):
        game = _game(found, ruleset)
    house = amend_house(amend_house(house or game.house(), found.rules), rules or {})
    sheets = Sheets(game, house)
    reader = SheetReader(sheets, found)
    read = read_crowds(_by_fighter(found, sheets), reader)
    with if_meant_as_a_block(found, None):
        found.refuse_problems()
    if found.rules:
        found.notices.append(f"{SETS_RULES}: {listed(found.rules, 'and')}.")
    fighters, written = zip(*read, strict=True)
    notices = dict.fromkeys([*found.notices, *reader.notices()])
    return Roster(
        game, house, fighters, written, tuple(notices), dict(found.rules), found.has_stat_blocks
    )


def _game(found: Findings, asked: Ruleset | None) -> Ruleset:
    headings = dict.fromkeys(c.heading for record in found.records for c, _ in record.cells)
    if len(headings) > MOST_COLUMNS:
        raise UnreadableInput(
            f"{found.name} is past the limit of {MOST_COLUMNS:,} different keys. Delete some."
        )
    if naming := {heading for heading in headings if plain(heading) == "ruleset"}:
        for record in found.records:
            found.games |= {as_text(v) for column, v in record.cells if column.heading in naming}
            record.cells = [cell for cell in record.cells if cell[0].heading not in naming]
    named = {*map(rulesets.ruleset, found.games), *filter(None, [asked])}
    if len(named) > 1:
        titles = listed(sorted(game.title for game in named), "and")
        raise UnreadableInput(
            f"{found.name} would mix two games, {titles}. Use a roster and a rule set of one game."
        )
    return named.pop() if named else _infer(found, list(headings))


def _infer(found: Findings, headings: list[str]) -> Ruleset:
    """Empty columns and the words in Skills cells count only when the rest leave it in doubt."""
    skills = [
        word.rstrip(" :=+0123456789").strip()
        for record in found.records[:50]
        for column, value in record.cells
        if plain(column.heading) == "skills"
        for word in as_text(value)[:500].split(",")
    ]
    known = [h for h in headings if any(names.canonical(h) for names in every_game())]
    if game := rulesets.ahead_on(known):
        return game
    for hints in (known, [*known, *found.headings, *skills], [*known, *found.headings]):
        try:
            return rulesets.infer(h for h in hints if any(n.canonical(h) for n in every_game()))
        except AmbiguousInput:
            continue
        except UnreadableInput as mixed:
            if hints is known:
                raise UnreadableInput(
                    f"{mixed} If one is only a note, say which game it is for.",
                    terminal="Add --ruleset GAME.",
                ) from None
    return rulesets.infer(headings)


def _by_fighter(found: Findings, names: FieldNames) -> list[list[Record]]:
    """Two tables can each give a part of one fighter. Anywhere else, that is a mistake."""
    fighters: dict[object, list[Record]] = {}
    joined: dict[object, str] = {}
    for record in found.records:
        if not record.cells:
            continue
        fields = {names.canonical(column.heading): value for column, value in record.cells}
        if other := None in fields and _other_game(record, names):
            found.problem(
                [record.table, record.place],
                f"this fighter is from {other.title}, and the roster is for {names.ruleset.title}; "
                "fighters from two games cannot meet, so use the fields of one.",
            )
            continue
        key = fold(as_text(fields["name"])) if "name" in fields else id(record)
        namesakes, in_a_table = fighters.get(key, []), bool(record.cells[0][0].place)
        twins = [each for each in namesakes if not in_a_table or not _could_join(each, record)]
        if twins:
            first = twins[0]
            there = f"{first.table}, " if first.table not in ("", record.table) else ""
            found.problem(
                [record.table, record.place],
                f"{quoted(fields['name'])} is also the name in {there}{first.place}; rename one.",
            )
        elif namesakes:
            joined.setdefault(key, quoted(fields["name"]))
        fighters.setdefault(id(record) if twins else key, []).append(record)
    if len(fighters) > MOST_FIGHTERS:
        raise too_many_fighters(found.name)
    if joined:
        found.notices.append(
            f"In more than one table, and read as one fighter: {listed(joined.values(), 'and')}."
        )
    return list(fighters.values())


def _could_join(one: Record, other: Record) -> bool:
    opposed = {says_npcs(one.under), says_npcs(other.under)} == {True, False}
    return one.table != other.table and not opposed


def _other_game(record: Record, ours: FieldNames) -> Ruleset | None:
    """A game that has more of this record's fields than ours has."""

    def known(names: FieldNames) -> int:
        return sum(names.canonical(column.heading) is not None for column, _ in record.cells)

    best = max([ours, *every_game()], key=known)
    return None if best.ruleset is ours.ruleset else best.ruleset
