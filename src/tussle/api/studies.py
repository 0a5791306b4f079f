"""Studies: what `tussle grid`, `duel`, `simulate` and `bestiary` give, by their flags' names.

With `compare`, which changes some house rules, the answer has the second study as `compared`.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tussle.analysis import answers
from tussle.analysis.axes import Varied
from tussle.analysis.bestiary import Survey
from tussle.analysis.grid.study import Grid
from tussle.api.fight import Fight
from tussle.api.fighters import Fighter, Rules, as_a_pair
from tussle.api.one_move import Grip

if TYPE_CHECKING:  # these load NumPy, which most programs never need
    from tussle.analysis.duel.study import Duel
    from tussle.analysis.simulation.study import Simulation


def grid(
    move: str,
    actor: Fighter,
    target: Fighter | None = None,
    *,
    vary: Varied,
    result: str | Sequence[str] = (),
    figure: str | None = None,
    holding: Grip = None,
    held: Grip = None,
    rules: Rules | None = None,
    compare: Rules | None = None,
    choose: Mapping[str, str] | None = None,
    item: str | None = None,
    weapon: str | None = None,
    adjust: Sequence[str] = (),
    jobs: int | None = 1,
) -> Grid:
    """A move's exact odds over `{"actor.prebod": range(1, 11)}`, or `["actor.prebod=1..10"]`."""
    return answers.grid(
        *as_a_pair(actor, target, rules),
        move=move,
        vary=vary,
        result=result,
        figure=figure,
        holding=holding,
        held=held,
        compare=compare,
        choose=choose,
        item=item,
        weapon=weapon,
        adjust=adjust,
        jobs=jobs,
    ).document()


def duel(
    holder: Fighter,
    held: Fighter,
    *,
    hold: Grip = None,
    tries: int = 10,
    holder_plan: str = "best",
    held_plan: str = "best",
    rules: Rules | None = None,
    compare: Rules | None = None,
    opening: str | None = None,
    vary: Varied = (),
    jobs: int | None = 1,
) -> "Duel":
    """Exactly how a hold will end. With no `hold`, the holder must first take one.

    With `vary`, such as `{"held.str": range(10, 41, 5)}`, its `cells` have a duel for each value.
    """
    return answers.duel(
        *as_a_pair(holder, held, rules),
        hold=hold,
        tries=tries,
        holder_plan=holder_plan,
        held_plan=held_plan,
        compare=compare,
        opening=opening,
        vary=vary,
        jobs=jobs,
    ).document()


def simulate(
    fight: Fight,
    *,
    plan: Mapping[str, str] | None = None,
    turns: int = 5,
    runs: int = 400,
    seed: int | None = None,
    rules: Rules | None = None,
    compare: Rules | None = None,
    jobs: int | None = 1,
) -> "Simulation":
    """Plays a fight on from where it stands, many times, and leaves it as it is."""
    return answers.simulate(
        fight._referee.ruleset,
        fight._referee.fight,
        plan=plan,
        turns=turns,
        runs=runs,
        seed=seed,
        rules=rules,
        compare=compare,
        jobs=jobs,
    ).document()


def bestiary(
    fighter: Fighter,
    *,
    rating: str | None = None,
    named: str | None = None,
    rules: Rules | None = None,
    compare: Rules | None = None,
) -> Survey:
    """The chance to grapple each monster, and to escape it. The other edition is `compared`."""
    return answers.bestiary(
        *as_a_pair(fighter, None, rules), rating=rating, named=named, compare=compare
    ).document()
