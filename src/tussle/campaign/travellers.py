"""What a player character takes to the next fight, in any game, and what passes with this one.

They take their sheet, their habits, their wounds and what they carry. Whatever has no field, such
as a hold or what is left of a turn, stays behind, and so do their place and their initiative.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from tussle.engine.effects import Enter, applied
from tussle.engine.fight import Fight
from tussle.engine.fighter import UNCONSCIOUS, Condition, Fighter
from tussle.engine.items import labelled
from tussle.engine.ruleset import Ruleset
from tussle.names import listed
from tussle.referee.commands import Traveller
from tussle.sheets.fighters import Sheets
from tussle.sheets.merging import Page, sheet_of
from tussle.sheets.paper import lost_items, roster_of


def travellers(ruleset: Ruleset, fight: Fight, paper: Mapping[str, Page]) -> Iterator[Traveller]:
    sheets = Sheets(ruleset, fight.house)
    for fighter in roster_of(ruleset, applied(fight, ruleset.turns.forget(fight))):
        if fighter.npc:
            continue
        lasting = tuple(each for each in fighter.conditions if _lasts(ruleset, each))
        whole = sheets.write(replace(fighter, conditions=lasting), flat=False)
        sheet = {name: value for name, value in whole.items() if sheets.part(name) != "sight"}
        yield Traveller(
            sheet,
            wear={label: item.wear for label, item in labelled(fighter.items).items() if item.wear},
            values={c.name: fighter.value_of(c.name) for c in lasting if c.value is not None},
            woken=not fighter.has(UNCONSCIOUS) and _would_be_out(sheets, fight, sheets.read(sheet)),
            as_read=_if_changed(sheets, sheet_of(paper[fighter.name]), sheet),
        )


def _if_changed(sheets: Sheets, read: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    """Wounds and the like are no change, for an import leaves those alone."""
    return {} if sheets.lasting_part(read) == sheets.lasting_part(now) else read


def _lasts(ruleset: Ruleset, condition: Condition) -> bool:
    """Those that the game says do, and the GM's own labels, unless something is to end them."""
    if condition.until or condition.ends or condition.parent:
        return False
    is_a_label = not (condition.name in ruleset.conditions or condition.cause or condition.source)
    return is_a_label or condition.name in ruleset.lasting


def _would_be_out(sheets: Sheets, fight: Fight, fighter: Fighter) -> bool:
    alone = sheets.ruleset.settle(Fight(house=fight.house), [Enter(fighter)]).fight
    return bool(alone.fighters[fighter.name].has(UNCONSCIOUS))


def left_behind(fight: Fight) -> Iterator[str]:
    """What the party might go back for, in words for the GM."""
    party = {name: each for name, each in fight.fighters.items() if not each.npc}
    carried = {item.id for each in party.values() for item in each.items}
    for owner, items in lost_items(fight).items():
        names = [item.name for item in items if item.id not in carried and not item.broken]
        if owner in party and names:
            yield f"{owner}'s {listed(names, 'and')}"
