"""A turn order of kept initiative: each fighter has one turn a round, and budgets for it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated

from typing_extensions import TypeVar

from tussle.engine.effects import Effect, Schedule, SetStat, Spend, Use
from tussle.engine.fields import Field
from tussle.engine.fight import Fight, H, I, R
from tussle.engine.fighter import DEAD, Fighter
from tussle.engine.kinds import Whole
from tussle.engine.lines import say, secret
from tussle.engine.move import Move
from tussle.engine.scene import Scene
from tussle.engine.settle import Consequence, follows
from tussle.engine.table import Table
from tussle.engine.time.budgets import Price, in_full, shortfall
from tussle.engine.time.order import MOVE_ON, Part, TurnOrder

COUNTS = Whole(-99, 99)


class Combatant(Fighter, frozen=True, kw_only=True):
    """The fighter of a game with initiative."""

    initiative: Annotated[
        int | None,
        Field(COUNTS, "Initiative count", help="Left out, it is rolled", part="state"),
    ] = None


C = TypeVar("C", bound=Combatant, default=Combatant)


class Initiative(TurnOrder[C, I, H, R]):
    """A tick is an initiative count. A move with no `cost` takes one of the first budget."""

    tick, step, last = "initiative", -1, COUNTS.low
    cycle, go = "round", "turn"

    @abstractmethod
    def roll(self, table: Table, fighter: C) -> int:
        """A fighter's initiative, which is kept until the turn order ends."""

    def first(self, fight: Fight[C, I, H, R]) -> int:
        return COUNTS.high

    def actions(self, table: Table, fighter: C) -> Iterable[int]:
        if fighter.initiative is not None:
            return (fighter.initiative,)
        return (min(COUNTS.high, max(COUNTS.low, self.roll(table, fighter))),)

    def after(self, fight: Fight[C, I, H, R], tick: int) -> int | None:
        counts = (count for each in fight.fighters.values() for count in each.actions or ())
        return max((count for count in counts if count < tick), default=None)

    def unplaced(self, fight: Fight[C, I, H, R]) -> list[C]:
        """The fallen keep their turns, since things start and end by them."""
        waiting = (each for each in fight.fighters.values() if each.actions is None)
        return [each for each in waiting if each.initiative is not None or not each.has(DEAD)]

    def placed(self, fighter: C, ticks: Sequence[int], ahead: tuple[int, ...]) -> Consequence:
        name, (count,) = fighter.name, ticks
        if fighter.initiative is not None:
            return follows(None, Schedule(name, ahead))
        line = say("{who} has initiative {count}.", who=name, count=secret(count, name))
        return follows(line, Schedule(name, ahead), SetStat(name, "initiative", count))

    def kept(self, fighter: C) -> int | None:
        return fighter.initiative

    def forget(self, fight: Fight[C, I, H, R]) -> Sequence[Effect]:
        return [SetStat(name, "initiative", None) for name in fight.fighters]

    def has_go(self, fight: Fight[C, I, H, R], fighter: C, tick: int) -> bool:
        unspent = (each for each in self.budgets if not each.reaction and each.left(fighter))
        usable = (self.can_spend(fight, fighter, budget) for budget in unspent)
        return super().has_go(fight, fighter, tick) and any(usable)

    def price(self, scene: Scene[C, I, H, R], move: Move) -> Price:
        if move.cost is None:
            return {self.budgets[0]: 1}
        return move.cost(scene) if callable(move.cost) else move.cost

    def shortfall(self, scene: Scene[C, I, H, R], move: Move, early: bool) -> str | None:
        lack = shortfall(self.price(scene, move), scene.actor)
        return lack if early or not lack else f"{lack} {MOVE_ON}"

    def pay(self, scene: Scene[C, I, H, R], move: Move) -> Sequence[Effect]:
        return _paying(scene.fight, scene.actor, self.price(scene, move))

    def pay_to_react(self, fight: Fight[C, I, H, R], name: str) -> Sequence[Effect]:
        reactions = [budget for budget in self.budgets if budget.reaction]
        return _paying(fight, fight.fighters[name], dict.fromkeys(reactions[:1], 1))

    def exchange(self, fighter: C) -> Sequence[Part]:
        """A duel has no travel, so a measured budget is good for one move, such as standing."""
        parts: list[Part] = ["turn-start"]
        for budget in self.budgets:
            if not budget.reaction:
                moves = 1 if budget.unit else budget.size_for(fighter)
                parts += ["move"] * (moves - 1 if budget.part_of else moves)
        return (*parts, "turn-end")


def _paying(fight: Fight, fighter: Fighter, price: Price) -> list[Effect]:
    """With no turn order nothing would fill a budget again, so the move is only counted."""
    if fight.clock is None:
        return [Spend(fighter.name)]
    return [Use(fighter.name, b.name, amount) for b, amount in in_full(price, fighter).items()]
