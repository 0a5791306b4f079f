"""A fight played on many times, on every core, with confidence intervals."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from math import sqrt
from random import SystemRandom
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle.analysis.cores import in_batches
from tussle.analysis.progress import Progress, unwatched
from tussle.analysis.simulation.one_run import UNDECIDED, Runner, Tally
from tussle.analysis.simulation.tactics import read_tactics
from tussle.effort import TooLarge
from tussle.engine.fight import Fight
from tussle.engine.ruleset import Ruleset
from tussle.engine.sides import sides_of
from tussle.errors import UnreadableInput
from tussle.names import counted, each_once, quoted
from tussle.running.chances import percent
from tussle.sheets.house_rules import write_house

CONFIDENCE, _Z = 0.95, 1.959964
MOST_WORK = 5_000_000  # in turns of one fighter, each about a millisecond
_BATCH = 200  # of the same, between looks at the progress bar and at Ctrl-C
_FATES = ("free", "out", "held")


class Estimate(Struct, frozen=True):
    """A chance or a mean, and the interval around it."""

    value: float
    low: float
    high: float


class FighterFate(Struct, frozen=True):
    """How they stand at the end."""

    name: str
    plan: str
    free: Estimate
    out: Estimate
    held: Estimate
    damage: Estimate


class HoldFate(Struct, frozen=True):
    """How a hold that is there now first ends, as a duel would put it."""

    holder: str
    held_fighter: str
    free: Estimate
    out: Estimate
    held: Estimate


class Simulation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a fight stood after many sampled runs."""

    ruleset: str
    runs: int
    turns: int
    seed: int
    confidence: float
    rules: dict[str, Any]
    last_standing: dict[str, Estimate]  # by side, with "undecided"
    fighters: list[FighterFate]
    holds: list[HoldFate]
    compared: "Simulation | None" = None  # the same dice under other house rules
    notices: list[str] = []


def simulate(
    ruleset: Ruleset,
    fight: Fight,
    *,
    plans: Mapping[str, str] | None = None,
    turns: int = 5,
    runs: int = 400,
    seed: int | None = None,
    house: Any = None,
    jobs: int | None = None,
    progress: Progress = unwatched,
) -> Simulation:
    """A turn that is under way counts as the first. The answer does not depend on `jobs`."""
    crowd = len(fight.fighters)
    if crowd < 2:
        raise UnreadableInput("A simulation takes at least two fighters. Add another.")
    if min(turns, runs) < 1:
        raise UnreadableInput("The turns and the runs must each be at least 1.")
    # Every action looks at the whole crowd.
    each_run = turns * crowd * (1 + crowd // 20)
    if runs * each_run > MOST_WORK:
        fewer = f"the runs to {MOST_WORK // each_run:,}, or " if each_run <= MOST_WORK else ""
        raise TooLarge(
            f"{runs:,} runs of {counted(turns, 'turn')} with {crowd:,} fighters would not finish "
            f"within an hour. Cut {fewer}the turns."
        )
    fight = fight if house is None else replace(fight, house=house)
    tactics = read_tactics(ruleset, fight, plans or {})
    seed = seed_or_any(seed)

    runner = partial(Runner, ruleset, fight, tactics, turns, seed)
    tally: Tally = Counter()
    for more in in_batches(runner, runs, max(1, _BATCH // each_run), jobs, progress):
        tally.update(more)

    def fates(*key: str) -> list[Estimate]:
        return [_chance(tally[*key, fate], runs) for fate in _FATES]

    def fighter(name: str) -> FighterFate:
        free, out, held = fates("fate", name)
        damage = _mean(tally["damage", name], tally["damage squared", name], runs)
        return FighterFate(name, str(tactics[name]), free, out, held, damage)

    sides = [*dict.fromkeys(sides_of(fight.fighters.values()).values()), UNDECIDED]
    pairs = [(hold.holder, hold.held) for hold in fight.holds if not hold.willing]
    return Simulation(
        ruleset=ruleset.id,
        runs=runs,
        turns=turns,
        seed=seed,
        confidence=CONFIDENCE,
        rules=write_house(fight.house),
        last_standing={side: _chance(tally["side", side], runs) for side in sides},
        fighters=list(map(fighter, fight.fighters)),
        holds=[HoldFate(*pair, *fates("hold", *pair)) for pair in pairs],
        notices=_if_undecided(fight, tally, turns, runs),
    )


def _if_undecided(fight: Fight, tally: Tally, turns: int, runs: int) -> list[str]:
    """Figures from fights that have hardly begun would pass for a fair match."""
    undecided = tally["side", UNDECIDED]
    if 2 * undecided <= runs:
        return []
    hurt = any(tally["damage", name] > runs * f.damage for name, f in fight.fighters.items())
    mend = (
        "Play more turns to see who wins."
        if hurt
        else "Nobody was ever hurt: check the plans, and that each weapon has its damage."
    )
    share = percent(undecided / runs)
    return [f"Most runs ({share}) were still undecided after {counted(turns, 'turn')}. {mend}"]


def read_plans(texts: Iterable[str]) -> dict[str, str]:
    """From texts such as "Ann=squeeze@Guard"."""
    plans = []
    for text in texts:
        name, _, plan = text.rpartition("=")
        if not name.strip():
            raise UnreadableInput(f"{quoted(text)} is not a plan. Write it as NAME=PLAN.")
        plans.append((name.strip(), plan))
    return each_once(plans, "--plan", key=str)


def seed_or_any(seed: int | None) -> int:
    """Settle it first for a comparison, so that both sides have the same dice."""
    return SystemRandom().randrange(10**9) if seed is None else seed


def _chance(times: int, runs: int) -> Estimate:
    """With Wilson's interval, which stays honest near 0 and 1."""
    p, weight = times / runs, _Z**2 / runs
    middle = (p + weight / 2) / (1 + weight)
    half = sqrt(weight * p * (1 - p) + weight**2 / 4) / (1 + weight)
    return Estimate(p, middle - half if times else 0.0, middle + half if times < runs else 1.0)


def _mean(total: int, squares: int, runs: int) -> Estimate:
    variance = (squares * runs - total**2) / (runs * max(1, runs - 1))
    mean, half = total / runs, _Z * sqrt(variance / runs)
    return Estimate(mean, max(0.0, mean - half), mean + half)
