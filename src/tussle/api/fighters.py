"""Fighters as plain, checked data."""

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle import rulesets
from tussle.engine import fighter as engine
from tussle.engine.ruleset import Ruleset
from tussle.errors import UnreadableInput
from tussle.imports.cast import game_keeping, game_with_monsters
from tussle.imports.jotted import as_inline
from tussle.imports.stat_blocks.pasted import only_sheet, pasted
from tussle.names import listed, quoted
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house
from tussle.sheets.inline import looks_inline, read_inline
from tussle.sheets.monsters import known_by_name

Rules = Mapping[str, object]

UNNAMED = "Fighter"


class Fighter(Struct, frozen=True):
    """A sheet, under its fields' own names. Make one with `fighter` or `load_roster`."""

    name: str
    ruleset: str
    sheet: dict[str, Any]
    derived: dict[str, int]


def fighter(
    text: str = "", /, *, ruleset: str | None = None, rules: Rules | None = None, **fields: object
) -> Fighter:
    """From `"Ann: strbod=4"`, or `"Ann", strbod=4`, or both. A name alone can be a monster's.

    The text can also be a stat block, which the fields then mend. Each doubt is a warning.
    """
    game = rulesets.ruleset(ruleset) if ruleset else None
    if blocks := pasted(text, game, rules):
        only_sheet(blocks)
        for notice in blocks.notices:
            warnings.warn(notice, stacklevel=2)
        sheets = Sheets(blocks.ruleset, blocks.house)
        return _checked(sheets, sheets.amend(blocks.fighters[0], fields))
    text = as_inline(text)
    written = read_inline(text) if looks_inline(text) else {"name": text} if text else {}
    sheet: dict[str, object] = {"name": UNNAMED, **written, **fields}
    if game is None and list(sheet) == ["name"]:
        names = [str(sheet["name"])]
        game = game_keeping(names) or game_with_monsters(names, rules or {})
    game = game or rulesets.infer(sheet)
    sheets = Sheets(game, amend_house(game.house(), rules or {}))
    return _checked(sheets, sheets.read(known_by_name(sheets, sheet) or sheet))


def load_roster(
    path: str | PathLike[str],
    *,
    ruleset: str | None = None,
    rules: Rules | None = None,
    encoding: str | None = None,
) -> dict[str, Fighter]:
    """The fighters of a file, "example:GAME" or "bestiary:GAME", by name. A notice is a warning."""
    from tussle.imports import roster

    game = rulesets.ruleset(ruleset) if ruleset else None
    read = roster.load_roster(Path(path), ruleset=game, rules=rules, encoding=encoding)
    for notice in read.notices:
        if notice.startswith(roster.SETS_RULES):  # which a fighter cannot carry
            notice = f"The roster has house rules. To play by them, give rules={read.rules}."
        warnings.warn(notice, stacklevel=2)
    sheets = Sheets(read.ruleset, read.house)
    return {each.name: _checked(sheets, each) for each in read.fighters}


def _checked(sheets: Sheets, read: engine.Fighter) -> Fighter:
    return Fighter(read.name, sheets.ruleset.id, sheets.write_to_join(read), read.derived())


def at_one_table(
    fighters: Iterable[Fighter], rules: Rules | None, ruleset: str | None = None
) -> tuple[Ruleset, Any, list[engine.Fighter]]:
    """Their game, its house rules, and the fighters as the engine has them."""
    fighters = list(map(_made, fighters))
    games = {each.ruleset for each in fighters} | (
        {rulesets.ruleset(ruleset).id} if ruleset else set()
    )
    if not games:
        raise UnreadableInput("Give at least one fighter, or the rule set.")
    if len(games) > 1:
        raise UnreadableInput(
            f"These fighters are from two games, {listed(sorted(games), 'and')}. Use one."
        )
    game = rulesets.ruleset(games.pop())
    house = amend_house(game.house(), rules or {})
    sheets = Sheets(game, house)
    return game, house, [sheets.read(each.sheet) for each in fighters]


def as_a_pair(
    actor: Fighter, target: Fighter | None, rules: Rules | None
) -> tuple[Ruleset, Any, list[engine.Fighter]]:
    """As `at_one_table`. Unnamed, they are Actor and Target."""
    pair = map(_made, filter(None, (actor, target)))
    return at_one_table(map(_named, pair, ("Actor", "Target")), rules)


def _made(given: object) -> Fighter:
    if not isinstance(given, Fighter):
        raise UnreadableInput(f"{quoted(given)} is not a Fighter. Make one with tussle.fighter.")
    return given


def _named(fighter: Fighter, role: str) -> Fighter:
    return (
        replace(fighter, sheet=fighter.sheet | {"name": role})
        if fighter.name == UNNAMED
        else fighter
    )
