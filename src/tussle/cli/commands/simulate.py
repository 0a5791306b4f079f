"""`tussle simulate`: play a saved fight on, many times."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from tussle.analysis import answers
from tussle.analysis.comparing import points
from tussle.analysis.simulation.study import Estimate, FighterFate, HoldFate, Simulation, read_plans
from tussle.cli.input import flags as shared
from tussle.cli.output import studies, terminal
from tussle.cli.output.terminal import example, say
from tussle.names import counted, listed


@click.command(
    epilog=example("simulate ambush.fight --plan Ann=grapple,squeeze@Guard --turns 3 --seed 1")
)
@shared.fight_argument
@click.option("--plan", multiple=True, metavar="NAME=PLAN", help="A plan; NAME * is everyone else.")
@click.option("--turns", type=int, default=5, show_default=True, help="How many turns to play.")
@click.option("--runs", type=int, default=400, show_default=True, help="How many times.")
@studies.jobs_flag
@shared.seed_flag
@shared.rule_flags
@studies.compare_flags
@shared.json_flag
def simulate(fight: Path, **flags: Any) -> None:
    """Play a fight on from where it stands, many times. The fight is not changed.

    A PLAN is a move, resist, wait, best, or usual, which is the default. In a list such as
    break-out,strike the first legal move is made, and @NAME after it picks the target.
    """
    from tussle.referee.referee import Referee

    with Referee.open(fight) as referee:
        ruleset, state, waiting = referee.ruleset, referee.fight, referee.view().waiting
    if waiting:
        terminal.notify(["A move is waiting on an answer. This starts from before it."])
    plan, rules = read_plans(flags["plan"]), shared.house_rules(flags)
    ask = partial(answers.simulate, ruleset, state, plan=plan, rules=rules)
    answer = studies.run(ask, flags, "turns", "runs", "seed", "jobs")
    if flags["as_json"]:
        terminal.print_json(answer.document())
    else:
        _tell(answer.by_rules)
    terminal.notify(dict.fromkeys(n for each in answer.by_rules.values() for n in each.notices))


def _tell(simulations: dict[str, Simulation]) -> None:
    for label, each in simulations.items():
        title = f"{each.runs:,} runs of {counted(each.turns, 'turn')}"
        say((f"{title}, under {label}" if label else title, "heading"))
        _table(
            ["At the end", "free", "out", "held", "damage"],
            [[f.name, *_fates(f), _within(f.damage, "{:.1f}".format)] for f in each.fighters],
        )
        _table(
            ["How each hold ends", "free", "out", "held"],
            [[f"{h.holder} on {h.held_fighter}", *_fates(h)] for h in each.holds],
        )
        standing = [(side, chance) for side, chance in each.last_standing.items() if chance.value]
        _table(["Last standing", ""], [[side, _chance(chance)] for side, chance in standing])
    first, *others = simulations.values()
    for second in others:
        rows = [
            [
                one.name,
                *(points(b.value - a.value) for a, b in zip(_ends(one), _ends(two), strict=True)),
            ]
            for one, two in zip(first.fighters, second.fighters, strict=True)
        ]
        _table(["Difference, in points", "free", "out", "held"], rows)
    by_plan: dict[str, list[str]] = {}
    for fighter in first.fighters:
        by_plan.setdefault(fighter.plan, []).append(fighter.name)
    plans = (f"{plan} for {listed(names, 'and')}" for plan, names in by_plan.items())
    say(("Plans: ", "dim"), f"{'; '.join(plans)}.")
    say(
        (
            f"Sampled, with {first.confidence:.0%} intervals. Repeat it with --seed {first.seed}.",
            "dim",
        )
    )


def _table(header: list[str], rows: list[list[str]]) -> None:
    if rows:
        terminal.table(header, rows, right=range(1, len(header)))
        say()


def _ends(fate: FighterFate | HoldFate) -> list[Estimate]:
    return [fate.free, fate.out, fate.held]


def _fates(fate: FighterFate | HoldFate) -> list[str]:
    return list(map(_chance, _ends(fate)))


def _chance(estimate: Estimate) -> str:
    return _within(estimate, lambda p: f"{p * 100:.1f}", "%")


def _within(estimate: Estimate, say_it: Callable[[float], str], unit: str = "") -> str:
    """By the wider side of the interval."""
    margin = max(estimate.value - estimate.low, estimate.high - estimate.value)
    return f"{say_it(estimate.value)}{unit} ±{say_it(margin)}"
