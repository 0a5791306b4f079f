"""Looking at a fight as it stands."""

from pathlib import Path
from typing import Any

import click

from tussle.cli.input import flags as shared
from tussle.cli.output import telling, terminal
from tussle.cli.output.state import print_state
from tussle.cli.output.terminal import example, say
from tussle.referee.options.targets import within_reach
from tussle.referee.referee import Referee
from tussle.referee.secrecy.players import find_known


@click.command(epilog=example("show camp.fight --as Ann"))
@shared.fight_argument
@shared.as_flag
@shared.json_flag
def show(fight: Path, player: str | None, as_json: bool) -> None:
    """Show the fighters, holds, map and turn."""
    with Referee.open(fight) as referee:
        seat = referee.seat(player)
        view = referee.glance() if seat.gm and not as_json else referee.view(seat)
    if as_json:
        terminal.print_json(view)
    else:
        print_state(view, referee.ruleset.geometry)


@click.command(epilog=example("options camp.fight Ann Guard"))
@shared.fight_argument
@click.argument("actor")
@click.argument("target", required=False)
@shared.as_flag
@shared.json_flag
def options(fight: Path, actor: str, target: str | None, **flags: Any) -> None:
    """List a fighter's moves with their odds, or why they cannot.

    With no TARGET, it lists the moves on everyone in reach.
    """
    with Referee.open(fight) as referee:
        seat = referee.seat(flags["player"])
        moves = referee.options(actor, target, seat)
        if flags["as_json"]:
            terminal.print_json({"moves": moves})
            return
        viewer = referee.viewer(seat)
        turn, name = referee.view(seat).turn, find_known(viewer, actor)
        if turn and (turn.done or turn.acting != name):
            if now := [each for each in moves if each.timing != "own-turn" and not each.reason]:
                telling.possible(f"Out of {turn.go}, {name}", now)
            later = referee.options(actor, target, seat, any_time=True)
            if later != moves:
                say((f"It is not their {turn.go}. When it comes, as things stand:", "dim"))
                moves = [each for each in later if each.timing != "off-turn"]
    targets = {option.target for option in moves} - {None}
    if len(targets) > 1:
        telling.possible(name, moves)
        if unlisted := set(within_reach(viewer, name)) - targets:
            say((f"And {len(unlisted):,} more in reach.", "dim"), indent=2)
        say(("Name a target for every weapon, and for why a move is not open.", "dim"))
        return
    if targets and not target:
        say((f"{name} on {targets.pop()}", "dim"))
    elif not target:
        say(("Nobody is in reach. Name a target to see the moves on them.", "dim"))
    telling.every_option(moves)


@click.command(epilog=example("advice camp.fight Guard"))
@shared.fight_argument
@click.argument("name")
@shared.as_flag
@shared.json_flag
def advice(fight: Path, name: str, **flags: Any) -> None:
    """Rank the moves of a holder or a held fighter by where they lead."""
    from tussle.analysis.duel.advice import advise, caveat

    with Referee.open(fight) as referee:
        viewer = referee.viewer(referee.seat(flags["player"]))
    name = find_known(viewer, name)
    ranked = advise(viewer, name)
    if flags["as_json"]:
        terminal.print_json({"advice": ranked})
    elif ranked:
        terminal.table((), [((each.label, "bold"), each.target, each.words) for each in ranked])
        say((caveat(ranked), "dim"))
    elif not viewer.fight.linked_to(name):
        say(f"There is no advice, since {name} is in no hold.")
    elif flags["player"]:
        say("There is no advice that a player can have: it would take numbers that are the GM's.")
    else:
        say(f"There is no advice: {name} has no choice of moves, or the hold is past working out.")
