"""Reading a roster."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from tussle import rulesets
from tussle.engine.fighter import Fighter
from tussle.engine.house import amend_house
from tussle.engine.ruleset import Ruleset
from tussle.engine.sheets import Sheets


class Roster(Struct, frozen=True):
    ruleset: Ruleset
    house: Any  # the house rules under which it was read
    fighters: tuple[Fighter, ...]
    sheets: tuple[dict[str, Any], ...]  # the same as plain data, with only what was given
    notices: tuple[str, ...] = ()


def load_roster(
    path: Path,
    *,
    ruleset: Ruleset | None = None,
    rules: Mapping[str, object] | None = None,
    encoding: str | None = None,
) -> Roster:
    document = tomllib.loads(path.read_text(encoding or "utf-8"))
    game = ruleset or rulesets.ruleset(document["ruleset"])
    house = amend_house(game.house(), rules or {})
    sheets = tuple(document["fighters"])
    return Roster(game, house, tuple(map(Sheets(game, house).read, sheets)), sheets)
