"""`tussle duel`: the exact course of a hold."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from tussle.analysis import answers
from tussle.analysis.axes import OF_A_DUEL, fighters_fields
from tussle.analysis.comparing import points
from tussle.cli.input import flags as shared
from tussle.cli.input.named_fighters import Cast
from tussle.cli.output import studies, terminal
from tussle.cli.output.terminal import example, say
from tussle.names import counted, listed
from tussle.running.chances import percent

if TYPE_CHECKING:
    from tussle.analysis.duel.study import Duel

_MOST_ROWS = 25


@click.command(
    epilog=example(
        "duel Bram Guard --roster example:oath --hold 3",
        "duel Cy Raider --roster example:aftermath --hold neck --compare choke-rate=action",
        "duel Dee Raider --roster example:aftermath --tries 1 --vary held.str=10..40:10 "
        "--vary opening=grapple,uc-grapple -o worth.png",
    )
)
@click.argument("holder")
@click.argument("held")
@click.option("--hold", metavar="X", help="How hard, or where. Without it, a grapple comes first.")
@click.option("--opening", metavar="MOVE", help="The move that comes first, in place of a grapple.")
@click.option("--tries", type=int, default=10, show_default=True, help="How many exchanges.")
@click.option("--holder-plan", metavar="PLAN", default="best", help="See above.")
@click.option("--held-plan", metavar="PLAN", default="best", help="See above.")
@click.option(
    "--vary",
    multiple=True,
    metavar="WHAT=VALUES",
    help="A duel for each value of holder.FIELD, held.FIELD, rule.NAME, or a flag above.",
)
@click.option("--result", default="free", help="The ending that --vary shows, such as out or held.")
@shared.roster_flags
@studies.compare_flags
@studies.jobs_flag
@studies.output_flag
@shared.json_flag
def duel(holder: str, held: str, **flags: Any) -> None:
    """Work out exactly how a hold will end.

    The two take turns, the held fighter first, and a resist uses up the holder's.
    A PLAN is a move (with any weapon or answer, as in strike:Sword), resist, wait, or
    best, which is the default. A fighter waits whenever the plan's move is ruled out.
    """
    hints = fighters_fields(flags["vary"], OF_A_DUEL)
    ask = partial(answers.duel, *Cast(flags).read(holder, held, hints=hints))
    passed_on = "hold", "opening", "tries", "holder_plan", "held_plan", "vary", "result"
    answer = studies.run(ask, flags, "jobs", *passed_on)
    duels = list(answer.by_rules.values())
    terminal.notify(dict.fromkeys(notice for each in duels for notice in each.notices))
    if flags["as_json"]:
        terminal.print_json(answer.document())
        return
    if flags["vary"]:
        studies.tables(answer.charts(), (cell.refused for each in duels for cell in each.cells))
    else:
        _tell(answer.by_rules)
    say((f"Exact, assuming {listed(duels[0].assumes, 'and')}.", "dim"))


def _tell(duels: "dict[str, Duel]") -> None:
    first = next(iter(duels.values()))
    say((first.title, "heading"))
    endings = {
        "still held" if end == "held" else end: [each.endings[end] for each in duels.values()]
        for end in first.endings
    }
    _chances(f"After {counted(first.tries, 'try', 'tries')}", list(duels), endings)

    curve = {}
    if first.hold is None:
        curve["missed"] = [each.free_at_start for each in duels.values()]
    for number in reversed(range(first.tries, 0, -first.tries // _MOST_ROWS)):
        curve[str(number)] = [each.free_by_try[number - 1] for each in duels.values()]
    _chances("Free by try", list(duels), curve)

    for label, each in duels.items():
        if each.best_play:
            say((f"Best play under {label}" if label else "Best play", "bold"))
        for strategy in each.best_play:
            say(strategy.sentence, indent=2)


def _chances(title: str, labels: list[str], rows: dict[str, list[float]]) -> None:
    if len(labels) > 1:
        header = [*labels, "difference"]
        cells = [[*map(percent, row), points(row[1] - row[0])] for row in rows.values()]
    else:
        header, length = ["", ""], min(40, terminal.columns() - 28)
        cells = [[percent(p), terminal.bar(p, max(1, length))] for (p,) in rows.values()]
    lines = [[name, *row] for name, row in zip(rows, cells, strict=True)]
    terminal.table([f"{title:<14}", *header], lines, right=range(1, len(header) + len(labels) - 1))
    say()
