"""`tussle roster`."""

from pathlib import Path
from typing import Any

import click

from tussle import rulesets
from tussle.cli import files
from tussle.cli.commands.rules import listing
from tussle.cli.input import flags as shared
from tussle.cli.output import terminal
from tussle.cli.output.sheets import print_sheet
from tussle.engine.fighter import Fighter
from tussle.errors import UnreadableInput
from tussle.exports import rosters
from tussle.names import counted, pick, quoted
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house, write_house
from tussle.sheets.inline import read_inline
from tussle.sheets.paper import roster_of


@click.command(
    epilog=terminal.example(
        "roster example:aftermath --no-npcs",
        "roster --blank oath -o party.xlsx",
        "roster bar.fight -o survivors.csv",
    )
)
@click.argument("file", type=shared.FILE, required=False)
@click.option("--npcs/--no-npcs", default=True, help="Include the NPCs, or leave them out.")
@click.option(
    "--set", "mends", multiple=True, metavar="'NAME: FIELD=VALUE'", help="Mend a fighter's sheet."
)
@click.option("--blank", metavar="GAME", help="Write an empty roster to fill in.")
@click.option("--format", "form", metavar="|".join(rosters.FORMATS), help="Write it in this form.")
@files.output_flag
@shared.together(shared.ruleset_flag, shared.encoding_flag, shared.rule_flags, shared.json_flag)
def roster(file: Path | None, output: Path | None, form: str | None, **flags: Any) -> None:
    """Show the sheets in a roster or a fight, or write them out.

    FILE can be - for standard input, example:GAME, bestiary:GAME or library:GAME.
    """
    if (file is None) == (flags["blank"] is None):
        raise UnreadableInput("Give a FILE to read, such as example:oath, or else --blank GAME.")
    if flags["as_json"] and (output or form or file is None):
        raise UnreadableInput("--json shows what was read. To write JSON, give --format json.")
    if file is None:
        _write_blank(output, files.form_of(output, form, "csv"), flags)
        return
    sheets, house, fighters = _read(file, flags)
    game = sheets.ruleset
    for mend in flags["mends"]:
        _mend(sheets, fighters, mend)
    fighters = [fighter for fighter in fighters if flags["npcs"] or not fighter.npc]
    if output or form:
        content = rosters.write_roster(game, house, fighters, files.form_of(output, form, "csv"))
        files.deliver(content, output, file)
    elif flags["as_json"]:
        terminal.print_json(
            {
                "ruleset": game.id,
                "rules": write_house(house),
                "fighters": [rosters.understood(sheets, fighter) for fighter in fighters],
                "tables": game.party_tables(fighters),
            }
        )
    else:
        terminal.say((f"{game.title}: {counted(len(fighters), 'fighter')}", "heading"))
        for fighter in fighters:
            print_sheet(sheets, fighter)
        for table in game.party_tables(fighters):
            listing(table)


def _write_blank(output: Path | None, form: str, flags: shared.Flags) -> None:
    game = rulesets.ruleset(flags["blank"])
    if flags["ruleset"] and rulesets.ruleset(flags["ruleset"]) is not game:
        raise UnreadableInput("--blank and --ruleset name two games. Leave out --ruleset.")
    if output and output.is_file():
        raise UnreadableInput(f"{output} exists, and may have been filled in. Give another name.")
    house = amend_house(game.house(), shared.house_rules(flags))
    files.deliver(rosters.blank_roster(game, form, house), output)


def _read(file: Path, flags: shared.Flags) -> tuple[Sheets, Any, list[Fighter]]:
    if not files.is_fight(file):
        read = files.roster_in(file, flags)
        return Sheets(read.ruleset, read.house), read.house, list(read.fighters)
    from tussle.referee.referee import Referee

    files.refuse_roster_flags(flags)
    with Referee.open(file) as referee:
        fight = referee.fight
        return Sheets(referee.ruleset, fight.house), fight.house, roster_of(referee.ruleset, fight)


def _mend(sheets: Sheets, fighters: list[Fighter], text: str) -> None:
    """With one fighter, the name can be left out."""
    fields, names = read_inline(text), [fighter.name for fighter in fighters]
    name = fields.pop("name", names[0] if len(names) == 1 else None)
    if name is None:
        raise UnreadableInput(f"Say whose sheet {quoted(text)} mends, as in 'NAME: FIELD=VALUE'.")
    at = names.index(pick(name, names, "fighter", prefix=True))
    fighters[at] = sheets.amend(fighters[at], fields)
