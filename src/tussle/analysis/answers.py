"""The studies as every face asks for them: by the names of the flags, and perhaps compared.

Each is imported only when it is asked for, since a grid should not wait for NumPy.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from tussle.analysis import comparing
from tussle.analysis.axes import Varied
from tussle.analysis.bestiary import Survey, survey
from tussle.analysis.comparing import ByRules
from tussle.analysis.grid import study as grids
from tussle.analysis.output import charts, reports
from tussle.analysis.output.charts import Chart
from tussle.analysis.progress import Progress, unwatched
from tussle.effort import TooLarge
from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.errors import UnreadableInput
from tussle.names import pick
from tussle.sheets.house_rules import amend_house
from tussle.sheets.monsters import bestiary_of

if TYPE_CHECKING:
    from tussle.analysis.duel.study import Duel
    from tussle.analysis.simulation.study import Simulation

S = TypeVar("S")
Rules = Mapping[str, object]


class Answer(Struct, Generic[S], frozen=True):
    """A study in each form that a face may want."""

    by_rules: ByRules[S]
    document: Callable[[], S]
    rows: Callable[[], reports.Rows]
    charts: Callable[[], list[Chart]]


def _answer(studies: ByRules[S], *forms: Callable[..., Any]) -> Answer[S]:
    return Answer(studies, *(partial(form, studies) for form in forms))


def _first_that_fits(
    asks: Sequence[Callable[..., S]], house: Any, compare: Rules | None, progress: Progress
) -> ByRules[S]:
    """If every one is too large, the last one's refusal stands."""
    for ask in asks[:-1]:
        with suppress(TooLarge):
            return comparing.compare(ask, house, compare, progress)
    return comparing.compare(asks[-1], house, compare, progress)


def grid(
    ruleset: Ruleset,
    house: Any,
    fighters: Sequence[Fighter],
    *,
    move: str,
    result: str | Sequence[str] = (),
    choose: Mapping[str, str] | None = None,
    compare: Rules | None = None,
    progress: Progress = unwatched,
    **flags: Any,
) -> Answer[grids.Grid]:
    results = [result] if isinstance(result, str) else result
    ask = partial(grids.grid, ruleset, move, *fighters, results=results, choices=choose, **flags)
    studies = comparing.compare(ask, house, compare, progress)
    return _answer(studies, reports.grid_document, reports.grid_rows, charts.grid_charts)


def duel(
    ruleset: Ruleset,
    house: Any,
    fighters: Sequence[Fighter],
    *,
    vary: Varied = (),
    result: str = "free",
    jobs: int | None = 1,
    compare: Rules | None = None,
    progress: Progress = unwatched,
    **flags: Any,
) -> "Answer[Duel]":
    """With `vary` it is many duels, and the charts show the one `result`."""
    from tussle.analysis.duel.study import USUAL_TRIES, duel, ever_shorter
    from tussle.analysis.duel.varied import duels

    ending = pick(result, (*reports.ENDINGS, *ruleset.duel_endings), "ending of a duel called")
    one_or_many: Callable[..., Duel] = partial(duels, vary=vary, jobs=jobs) if vary else duel
    ask = partial(one_or_many, ruleset, *fighters, **flags)
    asks = ever_shorter(ruleset, ask, flags.get("tries", USUAL_TRIES))
    studies = _first_that_fits(asks, house, compare, progress)
    if vary:
        drawn = partial(charts.varied_duel_charts, ending=ending)
        return _answer(studies, reports.duel_document, reports.varied_duel_rows, drawn)
    return _answer(studies, reports.duel_document, reports.duel_rows, charts.duel_charts)


def simulate(
    ruleset: Ruleset,
    fight: Fight,
    *,
    plan: Mapping[str, str] | None = None,
    seed: int | None = None,
    jobs: int | None = 1,
    rules: Rules | None = None,
    compare: Rules | None = None,
    progress: Progress = unwatched,
    **flags: Any,
) -> "Answer[Simulation]":
    from tussle.analysis.simulation.study import seed_or_any, simulate

    ask = partial(simulate, ruleset, fight, plans=plan, seed=seed_or_any(seed), jobs=jobs, **flags)
    studies = comparing.compare(ask, amend_house(fight.house, rules or {}), compare, progress)
    return _answer(studies, reports.document, reports.simulation_rows, charts.simulation_charts)


def bestiary(
    ruleset: Ruleset,
    house: Any,
    fighters: Sequence[Fighter],
    *,
    rating: str | None = None,
    named: str | None = None,
    compare: Rules | None = None,
    progress: Progress = unwatched,
) -> Answer[Survey]:
    """With nothing else to `compare`, a game's two bestiaries are."""
    book = bestiary_of(ruleset, house)
    ask = partial(survey, ruleset, *fighters, rating=rating, named=named)
    studies = comparing.compare(ask, house, compare or book.others, progress)
    if not any(each.monsters for each in studies.values()):
        hint = f" {book.suggestion(named)}" if named and not book.search(named) else ""
        raise UnreadableInput(f"No monster has that name and rating.{hint} Ask for more of them.")
    return _answer(studies, reports.document, reports.survey_rows, charts.survey_charts)
