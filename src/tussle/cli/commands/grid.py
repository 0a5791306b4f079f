"""`tussle grid`: one move's odds as the fighters, the hold or the rules vary."""

from functools import partial
from typing import Any

import click

from tussle.analysis import answers
from tussle.analysis.axes import fighters_fields
from tussle.cli.input import flags as shared
from tussle.cli.input.named_fighters import Cast
from tussle.cli.output import studies, terminal
from tussle.cli.output.terminal import example, say


@click.command(
    epilog=example(
        'grid grapple "Ann: grappling=2" "Bo: prebod=3" --vary actor.prebod=1..10 '
        "--vary target.dodge=0..5",
        "grid choke Cy Boss --roster example:aftermath --vary actor.str=10..40:5 "
        "--vary hold=neck,chest --figure damage",
    )
)
@click.argument("move")
@click.argument("actor")
@click.argument("target", required=False)
@click.option(
    "--vary",
    multiple=True,
    metavar="WHAT=VALUES",
    help="actor.FIELD, target.FIELD, hold, rule.NAME or choose.NAME, over 1..20, 10..40:5 or a,b.",
)
@click.option("--result", multiple=True, help="Give this result's chance; by default, success.")
@click.option("--figure", help="Give this figure's mean, counting 0 where it does not come up.")
@shared.roster_flags
@shared.hold_flags
@shared.move_flags
@studies.compare_flags
@studies.jobs_flag
@studies.output_flag
@shared.json_flag
def grid(move: str, actor: str, target: str | None, **flags: Any) -> None:
    """Tabulate or plot a move's exact odds as things vary.

    ACTOR and TARGET are names in the roster, or fighters written in place.
    """
    texts = [actor] if target is None else [actor, target]
    cast = Cast(flags).read(*texts, move=move, hints=fighters_fields(flags["vary"]))
    ask = partial(answers.grid, *cast, move=move, choose=shared.choices(flags))
    passed_on = "vary", "result", "figure", "holding", "held", "item", "weapon", "adjust"
    answer = studies.run(ask, flags, "jobs", *passed_on)
    if flags["as_json"]:
        terminal.print_json(answer.document())
    elif not flags["output"]:
        grids = list(answer.by_rules.values())
        studies.tables(answer.charts(), (cell.refused for each in grids for cell in each.cells))
        if assumed := ", ".join(f"{key}={said}" for key, said in grids[0].assumed.items()):
            say(("Assumed: ", "dim"), assumed, (". Answer with --choose.", "dim"))
