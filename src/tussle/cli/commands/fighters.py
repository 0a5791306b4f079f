"""Starting a fight, and changing who is in it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tussle import rulesets
from tussle.cli.commands.actions import act
from tussle.cli.input import asking
from tussle.cli.input import flags as shared
from tussle.cli.input.named_fighters import Cast
from tussle.cli.output import terminal
from tussle.cli.output.terminal import example
from tussle.errors import UnreadableInput
from tussle.imports.counts import read_newcomers
from tussle.imports.stat_blocks.pasted import could_be_pasted, joining, pasted
from tussle.names import counted, listed
from tussle.referee import commands
from tussle.referee.referee import Referee
from tussle.sheets.house_rules import in_brief, write_house
from tussle.sheets.inline import read_pairs

if TYPE_CHECKING:
    from tussle.imports.roster import Roster


_party_flag = click.option(
    "--party",
    type=shared.FILE,
    metavar="FIGHT",
    help="Bring that fight's player characters, with their wounds, items and links.",
)


@click.command(
    epilog=example(
        "new camp.fight --roster example:aftermath --rule zombies=on",
        "new bridge.fight --roster ambush.toml --party camp.fight",
    )
)
@shared.fight_argument
@shared.roster_flags
@_party_flag
@shared.json_flag
def new(fight: Path, party: Path | None, **flags: Any) -> None:
    """Start a fight in a new file. It never overwrites one.

    With --party it has that fight's house rules, but for those that the roster or a flag sets.
    """
    with _start(fight, flags) if party is None else _go_on(fight, party, flags) as referee:
        terminal.notify(referee.log()[0].notices)
        if flags["as_json"]:
            terminal.print_json(referee.view())
            return
        title = referee.ruleset.title_under(referee.fight.house)
        names = list(referee.fight.fighters)
    who = f"{counted(len(names), 'fighter')}: {listed(names, 'and')}"
    terminal.say((f"{fight} is a new fight in {title}", "bold"), f", with {who.rstrip(': ')}.")


def _start(fight: Path, flags: shared.Flags) -> Referee:
    cast = Cast(flags)
    if cast.ruleset is None:
        raise UnreadableInput("Give the fighters with --roster FILE, or the game with --ruleset.")
    ruleset, house, _ = cast.read()
    return Referee.create(fight, ruleset, list(cast.roster.values()), house)


def _go_on(fight: Path, last: Path, flags: shared.Flags) -> Referee:
    from tussle.campaign.party import Party
    from tussle.imports.roster import load_roster

    party, rules = Party.read(last), shared.house_rules(flags)
    if flags["ruleset"]:
        party.refuse_another_game(rulesets.ruleset(flags["ruleset"]))
    if not flags["roster"]:
        return party.start(fight, (), party.house_with(rules))
    roster = load_roster(
        *flags["roster"],
        ruleset=party.ruleset,
        rules=rules,
        house=party.fight.house,
        encoding=flags["encoding"],
    )
    terminal.notify(roster.notices)
    return party.start(fight, roster.fighters, roster.house)


def _roster_for(fight: Path, paths: Sequence[Path], encoding: str | None) -> "Roster":
    from tussle.imports.roster import load_roster

    with Referee.open(fight) as referee:
        ruleset, house = referee.ruleset, referee.fight.house
    rules = write_house(house)
    roster = load_roster(*paths, ruleset=ruleset, rules=rules, encoding=encoding).for_fight(house)
    terminal.notify(roster.notices)
    return roster


def _is_a_file(text: str) -> bool:
    """With a suffix, so that a file called Wolf does not stand in for the wolf."""
    try:
        return Path(text).suffix[1:].isalpha() and Path(text).is_file()
    except OSError:  # too long for a file's name
        return False


def _pasted(fight: Path, text: str, encoding: str | None) -> "Roster | None":
    if text == "-" or _is_a_file(text):
        return _roster_for(fight, [Path(text)], encoding)
    if not could_be_pasted(text):
        return None
    with Referee.open(fight) as referee:
        roster = pasted(text, referee.ruleset, write_house(referee.fight.house))
    terminal.notify(roster.notices if roster else ())
    return roster


@click.command(
    epilog=example(
        'add camp.fight "3 Zombies: zombie=yes str=20 dft=6 spd=6 hlh=20"',
        "add camp.fight Zombie",
    )
)
@shared.fight_argument
@click.argument("words", nargs=-1, required=True, metavar="FIGHTER")
@click.option(
    "--roster", type=shared.FILE, multiple=True, help="A file in which to find the fighter by name."
)
@shared.encoding_flag
@shared.dice_flags
@shared.json_flag
def add(fight: Path, words: tuple[str, ...], **flags: Any) -> None:
    """Add a fighter, or several alike.

    A name alone copies the sheet of a namesake. Several at once are NPCs, unless given npc=no.
    With turns running they take their place at once, and any dice are for that.
    FIGHTER can be a stat block, a file of them, or - for standard input.
    """
    text = " ".join(words)
    if blocks := _pasted(fight, text, flags["encoding"]):
        act(fight, joining(blocks, flags["dice"]), flags)
        return
    fields, count = read_newcomers(text)
    sheet: dict[str, Any] = {"name": "Fighter"} | fields
    if flags["roster"]:
        roster = _roster_for(fight, flags["roster"], flags["encoding"])
        found = roster.sheet_of(sheet["name"])
        sheet = found | sheet | {"name": found["name"]}
    act(fight, commands.Add(sheet, count, flags["dice"]), flags)


@click.command(
    "import",
    epilog=example("import camp.fight party.xlsx", "import bridge.fight --party camp.fight"),
)
@shared.fight_argument
@click.argument("roster", type=shared.FILE, required=False)
@_party_flag
@click.option(
    "--set-rules/--keep-rules", default=None, help="Whether to take its house rules as well."
)
@shared.encoding_flag
@shared.json_flag
def import_(
    fight: Path, roster: Path | None, party: Path | None, set_rules: bool | None, **flags: Any
) -> None:
    """Add a roster, or apply what has changed in it. Or bring in the party of another fight."""
    if party and not roster:
        _bring(fight, party, set_rules, flags)
        return
    if party or not roster:
        raise UnreadableInput("Give a ROSTER to import, or else --party FIGHT.")
    read = _roster_for(fight, [roster], flags["encoding"])
    if read.rules and set_rules is None:
        set_rules = _offer("roster", read.rules)
    act(fight, commands.Import(read.sheets, read.rules if set_rules else {}), flags)


def _bring(fight: Path, last: Path, set_rules: bool | None, flags: shared.Flags) -> None:
    from tussle.campaign.party import Party

    party = Party.read(last)
    with Referee.open(fight) as referee:
        party.refuse_to_join(referee)
        if set_rules is None and (rules := party.rules_lacking(referee.fight.house)):
            set_rules = _offer("party", rules)
        with party.joining(referee, set_rules=bool(set_rules)) as command:
            asking.command(referee, command, flags)


def _offer(whose: str, rules: dict[str, Any]) -> bool:
    offer = f"The {whose}'s house rules differ from this fight's: {in_brief(rules)}."
    if terminal.interactive():
        return click.confirm(terminal.safe(f"{offer} Set them?"), err=True)
    terminal.notify([f"{offer} They are not set. To set them, import it with --set-rules."])
    return False


@click.command(epilog=example("remove camp.fight Guard"))
@shared.fight_argument
@click.argument("name")
@shared.others_flag
@shared.json_flag
def remove(fight: Path, name: str, **flags: Any) -> None:
    """Take a fighter out of the fight."""
    act(fight, commands.Remove(name, flags["others"]), flags)


@click.command(epilog=example('rename camp.fight "Zombie 3" "Mrs Higgins"'))
@shared.fight_argument
@click.argument("name", metavar="OLD")
@click.argument("to", metavar="NEW")
@shared.json_flag
def rename(fight: Path, name: str, to: str, **flags: Any) -> None:
    """Give a fighter another name. They keep their holds, link and history."""
    act(fight, commands.Rename(name, to), flags)


@click.command(
    "set",
    epilog=example(
        "set camp.fight Ann dice=real react=always", "set camp.fight Guard revealed=yes"
    ),
)
@shared.fight_argument
@click.argument("name")
@click.argument("fields", nargs=-1, required=True, metavar="FIELD=VALUE...")
@shared.others_flag
@shared.json_flag
def set_(fight: Path, name: str, fields: tuple[str, ...], **flags: Any) -> None:
    """Change a fighter's sheet or habits. FIELD= puts one back to its default."""
    act(fight, commands.Set(name, read_pairs(fields, "a field"), flags["others"]), flags)
