"""The table that runs a rule down every branch, for its exact odds."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from math import lcm
from typing import Any, Concatenate, ParamSpec, TypeVar

from tussle.dice import Dice, Spread
from tussle.engine.answers import assumed_answer, read_answer
from tussle.engine.rulebook import Rule
from tussle.engine.table import Choice, Roll, Table

V = TypeVar("V", bound=Hashable)
W = TypeVar("W", bound=Hashable)
P = ParamSpec("P")


class OddsTable(Table):
    """Replays a rule once for each path through its rolls, like an odometer.

    Choices take the given answers, or their defaults. `met` has each choice that came up.
    """

    def __init__(self, choices: Mapping[str, str] | None = None) -> None:
        self.met: dict[Choice, str] = {}
        self._choices = choices or {}
        self._sub_rules: dict[Hashable, Spread[Any]] = {}
        self._forks: list[Spread[Any]] = []
        self._path: list[int] = []
        self._depth = 0

    def spread(self, rule: Callable[[Table], V]) -> Spread[V]:
        outer = self._forks, self._path, self._depth
        self._forks, self._path = [], []
        forks, path = self._forks, self._path
        leaves = []
        while True:
            self._depth = 0
            value = rule(self)
            weight = total = 1
            for fork, branch in zip(forks, path, strict=True):
                weight *= fork.weights[branch][1]
                total *= fork.total
            leaves.append((value, weight, total))

            while path and path[-1] == len(forks[-1].weights) - 1:
                del path[-1], forks[-1]
            if not path:
                break
            path[-1] += 1
        self._forks, self._path, self._depth = outer
        common = lcm(*{total for _, _, total in leaves})
        return Spread.of((value, weight * (common // total)) for value, weight, total in leaves)

    def roll(self, roll: Roll[V]) -> V:
        return self._branch(roll.dice.spread)

    def judge(self, roll: Roll[W], verdict: Callable[[W], V]) -> V:
        return self._branch(lambda: roll.dice.spread().map(verdict))

    def contest(
        self, roll: Roll[int], against: Roll[int] | None, judge: Callable[[int, int], V]
    ) -> V:
        theirs = against.dice if against else None
        verdict: V = self._branch(lambda: _verdicts(roll.dice, theirs, judge))
        return verdict

    def then(
        self, sub_rule: Callable[Concatenate[Table, P], V], /, *args: P.args, **kwargs: P.kwargs
    ) -> V:
        def merged() -> Spread[V]:
            key = sub_rule, args, tuple(kwargs.items())
            if key not in self._sub_rules:
                self._sub_rules[key] = self.spread(lambda table: sub_rule(table, *args, **kwargs))
            return self._sub_rules[key]

        return self._branch(merged)

    def choose(self, choice: Choice) -> str:
        if choice not in self.met:
            given = self._choices.get(choice.key)
            self.met[choice] = (
                assumed_answer(choice) if given is None else read_answer(choice, given)
            )
        return self.met[choice]

    def note(self, rule: Rule, text: str) -> None:
        pass

    def _branch(self, spread: Callable[[], Spread[V]]) -> V:
        depth = self._depth
        if depth == len(self._path):
            fork = spread()
            self._forks.append(fork)
            self._path.append(0)
        self._depth = depth + 1
        value: V = self._forks[depth].weights[self._path[depth]][0]
        return value


@lru_cache(maxsize=1024)
def _verdicts(
    dice: Dice[int], against: Dice[int] | None, judge: Callable[[int, int], V]
) -> Spread[V]:
    return dice.spread().combine(against.spread() if against else Spread.of([(0, 1)]), judge)
