"""A grid of one contest, with the rule run for each row and each column and not for each cell."""

from collections.abc import Callable, Collection, Mapping
from itertools import accumulate
from operator import itemgetter, mul
from typing import Any

from msgspec import Struct

from tussle.analysis.axes import At
from tussle.analysis.grid.cells import Stager
from tussle.engine.table import Choice
from tussle.errors import IllegalMove
from tussle.running.contests import Contest, contest_in
from tussle.running.odds_table import NO_ROLL


class _Side(Struct, frozen=True):
    """A number of ways for each value from 0 up: to roll it, or for the target to roll under it."""

    ways: list[int]
    total: int
    counts: tuple[bool, bool]  # whether a win, and a loss, is a result that was asked for


class OneContest:
    def __init__(
        self,
        stager: Stager,
        results: Collection[str],
        tell: Callable[[Mapping[Choice, str], Mapping[str, str]], None],
    ) -> None:
        """`tell` hears of the choices that came up, and of the answers that were given."""
        self._stager, self._results, self._tell = stager, results, tell
        self._actors, self._targets = self._once_for("target"), self._once_for("actor")

    def chance(self, at: At) -> float | None:
        """None where the cell must be worked out on its own, as when the move is not legal."""
        actor, target = self._actors(at), self._targets(at)
        if actor is None or target is None:
            return None
        total, (if_won, if_lost) = actor.total * target.total, actor.counts
        # What the actor rolls past the target's highest beats every throw.
        wins = sum(map(mul, actor.ways, target.ways))
        wins += target.total * sum(actor.ways[len(target.ways) :])
        return (wins * if_won + (total - wins) * if_lost) / total

    def _once_for(self, other: str) -> Callable[[At], _Side | None]:
        """One side, worked out in the first cell that has it, whatever the `other` is there."""
        own = [place for place, axis in enumerate(self._stager.axes) if axis.part != other]
        key: Callable[[At], Any] = itemgetter(*own) if own else len
        known: dict[Any, _Side] = {}

        def side(at: At) -> _Side | None:
            if (found := known.get(key(at))) is None and (contest := self._contest(at)):
                found = known[key(at)] = self._side(contest, is_actors=other == "target")
            return found

        return side

    def _contest(self, at: At) -> Contest | None:
        try:
            prepared, given = self._stager.prepare(at)
            contest = contest_in(prepared, given)
        except IllegalMove:
            return None
        if contest is None:
            return None
        self._tell(contest.met, given)
        spreads = (dice.spread() for dice in (contest.dice, contest.against) if dice)
        return contest if all(min(each.weights)[0] >= 0 for each in spreads) else None

    def _side(self, contest: Contest, *, is_actors: bool) -> _Side:
        dice = contest.dice if is_actors else contest.against
        spread = dice.spread() if dice else NO_ROLL
        weights = dict(spread.weights)
        ways = [weights.get(value, 0) for value in range(max(weights) + 1)]
        counts = contest.won in self._results, contest.lost in self._results
        return _Side(ways if is_actors else [0, *accumulate(ways)], spread.total, counts)
