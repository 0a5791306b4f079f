"""`tussle roll`: one move, with no fight to keep."""

from typing import Any

import click

from tussle.cli.input import asking
from tussle.cli.input import flags as shared
from tussle.cli.input.named_fighters import Cast
from tussle.cli.output import telling
from tussle.cli.output.terminal import example
from tussle.referee.referee import Referee


@click.command(
    epilog=example(
        'roll grapple "Ann: prebod=5 grappling=2" "Bo: prebod=3" --dice "7 3 9 0 6 / 2 8 5"',
        "roll choke Cy Raider --holding neck --roster example:aftermath",
    )
)
@click.argument("move")
@click.argument("actor")
@click.argument("target", required=False)
@shared.roster_flags
@shared.hold_flags
@shared.move_flags
@shared.dice_flags
@shared.json_flag
def roll(move: str, actor: str, target: str | None, **flags: Any) -> None:
    """Resolve one move, and explain it.

    ACTOR and TARGET are names in the roster, or fighters written in place.
    """
    staged = Cast(flags).stage(move, actor, target)
    with Referee.resume(None, staged.ruleset, staged.fight) as referee:
        asking.command(referee, staged.command, flags)
        if not flags["as_json"]:
            telling.what_next(referee, [staged.command.actor, staged.command.target])
