"""Printing a fighter's sheet, as the GM sees it."""

from tussle.cli.output import terminal
from tussle.engine.fighter import Fighter
from tussle.engine.kinds import as_text
from tussle.exports.sheet_summary import gear, numbers, traits
from tussle.sheets.fighters import Sheets


def print_sheet(sheets: Sheets, fighter: Fighter) -> None:
    damage = [f"{fighter.damage} damage"] if fighter.damage else []
    side = ["NPC"] if fighter.npc else []
    hidden = ["hidden"] if fighter.hidden else []
    where = [f"at {fighter.place}"] if fighter.place else []
    state = side + damage + [each.name for each in fighter.conditions] + hidden + where
    terminal.say()
    terminal.say((fighter.name, "bold"), (f"  {', '.join(state)}" if state else "", "dim"))
    stats = ", ".join(f"{label} {value}" for label, value in numbers(sheets, fighter).items())
    notes = [f"{key}: {as_text(text)}" for key, text in fighter.notes]
    if sheets.ruleset.stat_blocks:
        _at_length(stats, traits(sheets, fighter), gear(sheets, fighter), notes)
        return
    lists = ["; ".join(traits(sheets, fighter)), "; ".join(gear(sheets, fighter))]
    for line in filter(None, [stats, *lists, *notes]):
        terminal.say(line, indent=2)


def _at_length(stats: str, words: list[str], attacks: list[str], notes: list[str]) -> None:
    """As long as a stat block, with what the rules use kept apart from what they do not."""
    for line in filter(None, [stats, "; ".join(words), *attacks]):
        terminal.say(line, indent=2)
    if notes:
        terminal.say(("Kept only as text", "dim"), indent=2)
    for note in notes:
        terminal.say((" ".join(note.split()), "dim"), indent=4)
