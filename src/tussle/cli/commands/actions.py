"""Acting in a fight that lasts: moves, checks, the turn order, undo."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from tussle.cli.input import asking
from tussle.cli.input import flags as shared
from tussle.cli.output import telling
from tussle.cli.output.terminal import example, notify
from tussle.errors import IllegalMove, UnreadableInput
from tussle.names import counted
from tussle.referee import commands
from tussle.referee.referee import Referee


def act(fight: Path, command: commands.Command, flags: shared.Flags) -> None:
    _each(fight, [command], flags)


def _each(fight: Path, orders: Sequence[commands.Command], flags: shared.Flags) -> None:
    """Gives commands and prints what happened, and after a move or a turn what is possible.

    Each is an entry of its own. With --json, the document is the last one's.
    """
    with Referee.open(fight) as referee:
        for order in orders[:-1]:
            if flags["as_json"]:
                referee.submit(order)
            else:
                asking.command(referee, order, flags)
        entry = asking.command(referee, orders[-1], flags)
        moves = [
            report for report in entry.reports if report.kind == "move" and report.move != "check"
        ]
        turned = any(report.kind == "turn" for report in entry.reports)
        if (moves or turned) and not flags["as_json"]:
            telling.what_next(referee, [moves[-1].actor, moves[-1].target] if moves else [])


@click.command(
    epilog=example(
        'do camp.fight grapple Ann Guard --choose dodge=no --dice "7 3 9 0 6"',
        "do camp.fight strike Zombies Cy --and Raider",
    )
)
@shared.fight_argument
@click.argument("move")
@click.argument("actor")
@click.argument("target", required=False)
@shared.move_flags
@click.option("--to", metavar="Q,R|NAME", help="Where to move, or to attack from.")
@shared.others_flag
@click.option("--force", is_flag=True, help="Make it even though the rules or the turn forbid it.")
@click.option("--next", "then_next", is_flag=True, help="Then move the turn on, if it is over.")
@shared.dice_flags
@shared.json_flag
def do(fight: Path, move: str, actor: str, target: str | None, **flags: Any) -> None:
    """Make a move. With only one possible target, it can be left out."""
    own = {name: flags[name] for name in ("to", "others", "force", "then_next")}
    act(fight, replace(shared.do_command(move, actor, target, flags), **own), flags)


@click.command(epilog=example("check camp.fight Ann prebod+dodge --against Guard strbod"))
@shared.fight_argument
@click.argument("name")
@click.argument("stat")
@click.option("--against", nargs=2, metavar="NAME STAT", help="Another's roll to set it against.")
@shared.adjust_flag
@shared.dice_flags
@shared.json_flag
def check(fight: Path, name: str, stat: str, **flags: Any) -> None:
    """Make any other roll, and log it like a move."""
    act(fight, commands.Check(name, stat, flags["against"], flags["adjust"], flags["dice"]), flags)


@click.command(epilog=example("dice camp.fight 2d6+1", "dice camp.fight d20 --for Ann --secret"))
@shared.fight_argument
@click.argument("roll", nargs=-1, required=True, metavar="DICE")
@click.option("--for", "name", metavar="NAME", help="Whose roll it is, if not the GM's.")
@click.option("--secret", is_flag=True, help="Keep it from the players.")
@shared.dice_flags
@shared.json_flag
def dice(fight: Path, roll: tuple[str, ...], name: str | None, secret: bool, **flags: Any) -> None:
    """Roll any dice, and log the total."""
    act(fight, commands.Dice(" ".join(roll), secret, name, flags["dice"]), flags)


@click.command(epilog=example('note camp.fight "The bridge gives way in turn 3" --secret'))
@shared.fight_argument
@click.argument("text", nargs=-1, required=True, metavar="TEXT")
@click.option("--secret", is_flag=True, help="Keep it from the players.")
@shared.json_flag
def note(fight: Path, text: tuple[str, ...], secret: bool, **flags: Any) -> None:
    """Write a line in the log."""
    act(fight, commands.Note(" ".join(text), secret), flags)


@click.command("next", epilog=example("next camp.fight"))
@shared.fight_argument
@click.option("--stop", is_flag=True, help="End the turn order, so that anyone may act again.")
@shared.dice_flags
@shared.json_flag
def next_(fight: Path, stop: bool, **flags: Any) -> None:
    """Start the turn order, or move it on to the next decision."""
    act(fight, commands.Next(flags["dice"], stop), flags)


@click.command(epilog=example("undo camp.fight", "undo camp.fight 4"))
@shared.fight_argument
@click.argument("count", type=click.IntRange(1, 100), default=1, metavar="[N]")
@shared.json_flag
def undo(fight: Path, count: int, **flags: Any) -> None:
    """Take back the last command or N, and all that followed."""
    numbers = []
    if count > 1:
        with Referee.open(fight) as referee:
            standing = (e for e in referee.log() if e.kind == "command" and not e.undone)
            numbers = [entry.number for entry in standing if entry.number > 1]
        if count > len(numbers):
            raise IllegalMove(f"Only {counted(len(numbers), 'command')} can be undone. Give fewer.")
    _each(fight, [commands.Undo()] * count, flags)
    if count > 1:
        later = " ".join(map(str, numbers[1 - count :]))
        again = f"`replay {later}` makes the later ones again, with their dice"
        notify([f"After a correction, {again}, and `replay --all` every one."])


@click.command(epilog=example("replay camp.fight 32 33 34", "replay camp.fight --all"))
@shared.fight_argument
@click.argument("entries", type=int, nargs=-1, metavar="[ENTRY...]")
@click.option("--all", "everything", is_flag=True, help="All that was undone, or from ENTRY on.")
@shared.seed_flag
@shared.json_flag
def replay(fight: Path, entries: tuple[int, ...], everything: bool, **flags: Any) -> None:
    """Give undone commands again with their dice, after a correction."""
    if not entries and not everything:
        raise UnreadableInput("Give the entries' numbers in the log, or --all.")
    orders = [commands.Replay(entry, onward=everything) for entry in entries]
    _each(fight, orders or [commands.Replay()], flags)


@click.command(epilog=example("redo camp.fight"))
@shared.fight_argument
@shared.json_flag
def redo(fight: Path, **flags: Any) -> None:
    """Put back what was last undone, with the same dice."""
    act(fight, commands.Redo(), flags)


@click.command(epilog=example("answer camp.fight no", "answer camp.fight 7 3 9"))
@shared.fight_argument
@click.argument("words", nargs=-1, required=True, metavar="ANSWER")
@shared.seed_flag
@shared.json_flag
def answer(fight: Path, words: tuple[str, ...], **flags: Any) -> None:
    """Answer a move that is waiting on a choice or a roll."""
    act(fight, commands.Answer(" ".join(words)), flags)


@click.command(epilog=example("cancel camp.fight"))
@shared.fight_argument
@shared.json_flag
def cancel(fight: Path, **flags: Any) -> None:
    """Abandon a move that is waiting."""
    act(fight, commands.Cancel(), flags)
