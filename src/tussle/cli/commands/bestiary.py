"""`tussle bestiary`: how one fighter fares against every monster."""

from functools import partial
from typing import Any

import click

from tussle import rulesets
from tussle.analysis import answers
from tussle.analysis.bestiary import Survey
from tussle.analysis.output import survey_tables
from tussle.cli.input import flags as shared
from tussle.cli.input.named_fighters import Cast
from tussle.cli.output import studies, terminal
from tussle.cli.output.terminal import example, say


@click.command(
    epilog=example(
        'bestiary "Ann: level=5 str=18 dex=12 athletics=7" --rating 1..5',
        'bestiary "Ann: level=5 str=18 dex=12 athletics=7" -o ann.png',
    )
)
@click.argument("fighter")
@click.option("--rating", metavar="N", help="Only this challenge rating, or these: 1/2..5.")
@click.option("--named", metavar="WORDS", help="Only monsters with words that start so.")
@shared.roster_flags
@studies.compare_flags
@studies.output_flag
@shared.json_flag
def bestiary(fighter: str, **flags: Any) -> None:
    """Show the odds of grappling and escaping every monster.

    FIGHTER is a name in the roster, or is written in place. Both editions are shown.
    """
    cast = Cast(flags)
    cast.ruleset = cast.ruleset or rulesets.with_a_bestiary()
    answer = studies.run(partial(answers.bestiary, *cast.read(fighter)), flags, "rating", "named")
    if flags["as_json"]:
        terminal.print_json(answer.document())
    elif not flags["output"]:
        _show(answer.by_rules)


def _show(surveys: dict[str, Survey]) -> None:
    who = next(iter(surveys.values())).fighter
    for table in survey_tables.by_monster(surveys), survey_tables.by_rating(surveys):
        say((f"{who}: {table.title.lower()}, under {' and '.join(surveys)}", "heading"))
        header, chances = list(table.leading), []
        for label in surveys:
            chances += [len(header), len(header) + 1]
            header += [f"{label.rpartition('=')[2]} {title.lower()}" for title in table.each]
        terminal.table(header, table.rows, right=[0, *chances])
        say()
    say((survey_tables.KEY, "dim"))
    for credit in dict.fromkeys(each.credit for each in surveys.values()):
        say((credit, "dim"))
