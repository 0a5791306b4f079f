"""Cheat sheets to print: a page for each fighter, and the GM's tables."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct
from msgspec.structs import replace

from tussle.effort import checkpoint
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.exports.flow_chart import Flow
from tussle.exports.page_layout import Chart, in_strips, type_size
from tussle.exports.reference import reference
from tussle.exports.sheet_summary import gear, mob_name, mob_of, numbers, party_table, traits
from tussle.referee.views import FightView
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house


class Page(Struct, frozen=True):
    name: str
    numbers: dict[str, Any]
    traits: str
    gear: str
    chart: Chart
    size: int  # of the type, in tenths of a point


def _mobs(fighters: list[Fighter]) -> dict[tuple[str, Fighter], list[str]]:
    """The names of those who share a page, by their mob and their nameless sheet."""
    mobs = defaultdict(list)
    for fighter in fighters:
        items = tuple(replace(item, owner="") for item in fighter.items)
        mobs[mob_of(fighter), replace(fighter, name="", items=items, notes=())].append(fighter.name)
    return mobs


def cheat_sheet(ruleset: Ruleset, view: FightView, *, gm: bool) -> str:
    """One HTML file that needs no other. A player's has their own page alone.

    Paper outlasts the moment, so wounds, conditions and initiative are left off.
    """
    house = amend_house(ruleset.house(), view.rules)
    sheets, book = Sheets(ruleset, house), reference(ruleset, house)
    fighters = [
        sheets.read({key: it for key, it in each.sheet.items() if sheets.part(key) != "state"})
        for each in view.fighters
        if each.sheet and (gm or each.name in (view.viewer, *(view.also_plays or ())))
    ]
    changed = [rule for rule in book.house_rules if rule.in_force]
    small_print = " ".join(f"{rule.label}: {rule.in_force}. {rule.help}" for rule in changed)
    charts: dict[Fighter, Chart] = {}  # each sheet is worked out once
    pages = []
    for (_, sheet), names in _mobs(fighters).items():
        checkpoint()
        if sheet not in charts:
            charts[sheet] = Chart(Flow(ruleset, house, sheet))
        name, stats = mob_name(names), numbers(sheets, sheet)
        own, kit = "; ".join(traits(sheets, sheet)), "; ".join(gear(sheets, sheet))
        size = type_size(charts[sheet], name, stats, [own, kit, small_print])
        pages.append(Page(name, stats, own, kit, charts[sheet], size))
    tables = [party_table(sheets, fighters), *ruleset.party_tables(fighters), *book.charts]
    loader = FileSystemLoader(Path(__file__).parent)
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, optimized=False
    )
    return templates.get_template("cheatsheet.html").render(
        game=ruleset.title,
        pages=pages,
        house_rules=changed,
        tables=[strip for table in tables for strip in in_strips(table)] if gm else [],
    )
