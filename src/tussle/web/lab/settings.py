"""The Lab's boxes: how fighters and house rules go into them, and what they start with."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tussle.analysis.starting_points import likeliest_hold, telling_axis
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.exports.rosters import in_one_line
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import write_house
from tussle.sheets.inline import read_inline, write_inline
from tussle.sheets.packing import packed
from tussle.web.lab.sources import examples
from tussle.web.pages.forms import SheetForm

SIDES = "a", "b"
MORE = "more"  # the fields of a fighter that have no box of their own

Settings = dict[str, str]


def under(prefix: str, settings: Settings) -> Settings:
    """The settings such as "a.strbod" or "rule.skills", by what follows the dot."""
    parts = ((*key.partition("."), value) for key, value in settings.items())
    return {name: value for start, _, name, value in parts if start == prefix and name}


def sheet_in(side: str, settings: Settings) -> Settings:
    fields = under(side, settings)
    more = read_inline(fields.pop(MORE)) if MORE in fields else {}
    return {"name": side.upper()} | fields | more


def in_boxes(game: Ruleset, house: Any, fighter: Fighter) -> Settings:
    """The whole of a fighter, less what changes no odds."""
    sheets = Sheets(game, house)
    written, values = in_one_line(sheets, fighter), sheets.write(fighter)
    boxes = {"name": written.pop("name")}
    for field in SheetForm(game, None).main:
        if field.name in written:
            boxes[field.name] = SheetForm.shown(field, values[field.name])
            del written[field.name]
    for unused in ("npc", "hidden", "revealed", "dice"):
        written.pop(unused, None)
    return boxes | {MORE: write_inline(written)}


def rules_in_boxes(house: Any) -> Settings:
    return {f"rule.{name}": packed(value) for name, value in write_house(house).items()}


@cache
def first_settings(game: Ruleset) -> Mapping[str, str]:
    """Something worth looking at: an example hero against an example NPC."""
    cast = examples(game)
    if len(cast) < 2:
        return {}
    pair = cast[0], next((each for each in cast[1:] if each.npc), cast[1])
    settings = {"hold": game.hold_policy.plain or likeliest_hold(game, pair) or ""}
    if game.turns.budgets:  # best play on both sides, over whole rounds, would take seconds
        settings["held-plan"] = next((m.name for m in game.moves if m.purpose == "escape"), "")
    for side, fighter in zip(SIDES, pair, strict=True):
        settings |= {f"{side}.{key}": text for key, text in in_boxes(game, None, fighter).items()}
    axes = {
        "across": telling_axis(game, pair, "actor", most_values=20),
        "down": telling_axis(game, pair, "target", most_values=4),
    }
    for axis, found in axes.items():
        if found:
            settings[axis], settings[f"{axis}-values"] = found
    return {key: text for key, text in settings.items() if text}
