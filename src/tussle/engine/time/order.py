"""A turn order of ticks: whose go it is, and what a move takes from them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, Generic, Literal

from msgspec import Struct

from tussle.engine.effects import Effect, Schedule, Spend
from tussle.engine.fight import F, Fight, H, I, R
from tussle.engine.lines import numbered, say, secret
from tussle.engine.move import Move
from tussle.engine.scene import Scene
from tussle.engine.settle import Consequence, follows
from tussle.engine.table import Table
from tussle.engine.time.budgets import Budget, Price

Boundary = Literal["turn-start", "turn-end"]
Part = Boundary | Literal["move"]

MOVE_ON = "The GM can move the turn on, or force it."


class Automatic(Struct, frozen=True):
    """A rule that the turn order runs by itself. It costs no action."""

    move: Move
    actor: str
    target: str | None = None


@lru_cache(maxsize=4096)  # a simulation places the same fighters over and over
def _scheduled(name: str, tick: str, ahead: tuple[int, ...]) -> Consequence:
    when = secret(numbered(tick, ahead), name)
    return follows(say("{who} acts in {when}.", who=name, when=when), Schedule(name, ahead))


class TurnOrder(ABC, Generic[F, I, H, R]):
    """A turn is a run of ticks, and each fighter has one action in some of them."""

    tick: ClassVar[str]  # what the game calls one
    step: ClassVar[Literal[1, -1]]  # whether they count up or down
    last: ClassVar[int]

    cycle: ClassVar[str] = "turn"  # what the game calls a run of ticks
    go: ClassVar[str] = "action"  # and one fighter's part in a tick
    budgets: ClassVar[tuple[Budget, ...]] = ()

    # Who acts when

    @abstractmethod
    def first(self, fight: Fight[F, I, H, R]) -> int:
        """The tick with which a turn starts."""

    def under(self, house: R) -> "TurnOrder[F, I, H, R]":
        """The order that is asked for `actions`, if house rules change those."""
        return self

    @abstractmethod
    def actions(self, table: Table, fighter: F) -> Iterable[int]:
        """The ticks in which a fighter acts this turn."""

    @abstractmethod
    def precedence(self, fighter: F) -> int:
        """Within a tick the higher goes first, and then roster order."""

    def ticks_from(self, tick: int) -> range:
        return range(tick, self.last + self.step, self.step)

    def after(self, fight: Fight[F, I, H, R], tick: int) -> int | None:
        """The next tick of this turn."""
        return None if tick * self.step >= self.last * self.step else tick + self.step

    def unplaced(self, fight: Fight[F, I, H, R]) -> list[F]:
        """Those who need a place in this turn's order."""
        return [f for f in fight.fighters.values() if f.actions is None and not f.out]

    def placed(self, fighter: F, ticks: Sequence[int], ahead: tuple[int, ...]) -> Consequence:
        """A fighter takes their place. Of their `ticks`, those `ahead` are still to come."""
        return _scheduled(fighter.name, self.tick, ahead)

    def kept(self, fighter: F) -> int | None:
        """The tick that a fighter keeps from turn to turn, in an order that keeps one."""
        return None

    def forget(self, fight: Fight[F, I, H, R]) -> Sequence[Effect]:
        """Clears what was kept, as the turn order ends."""
        return ()

    def has_go(self, fight: Fight[F, I, H, R], fighter: F, tick: int) -> bool:
        """Whether they have anything left to do in this tick."""
        return tick in (fighter.actions or ()) and fighter.can_act

    # What happens by itself

    def opening(self, fight: Fight[F, I, H, R]) -> Iterable[Automatic]:
        """As a run of ticks starts."""
        return ()

    def closing(self, fight: Fight[F, I, H, R]) -> Iterable[Automatic]:
        """As the present tick ends."""
        return ()

    def turn_starts(self, fight: Fight[F, I, H, R], fighter: F) -> Iterable[Automatic]:
        """As one fighter's own turn starts, even if they cannot act in it."""
        return ()

    def turn_ends(self, fight: Fight[F, I, H, R], fighter: F) -> Iterable[Automatic]:
        """As it ends."""
        return ()

    def can_spend(self, fight: Fight[F, I, H, R], fighter: F, budget: Budget) -> bool:
        """A budget with nothing to spend it on is not shown, and no turn waits for it."""
        return True

    def resets(self, fight: Fight[F, I, H, R], fighter: F) -> Sequence[Effect]:
        """What lasts only for one turn of a fighter's, and is wiped without a word at each end."""
        return ()

    @cached_property
    def hooked(self) -> tuple[Boundary, ...]:
        """The ends of a turn for which the game has a hook."""
        own: dict[Boundary, bool] = {
            "turn-start": type(self).turn_starts is not TurnOrder.turn_starts,
            "turn-end": type(self).turn_ends is not TurnOrder.turn_ends,
        }
        return tuple(boundary for boundary, has in own.items() if has)

    # What a move costs

    def objection(self, scene: Scene[F, I, H, R], move: Move, in_turn: bool) -> str | None:
        """Why there is no time for a move. Without `in_turn`, it need not be the actor's go."""
        clock, name = scene.fight.clock, scene.actor.name
        if clock is None:
            return None
        if clock.acting != name and in_turn and move.timing == "own-turn":
            return f"It is not {name}'s {self.go}. {MOVE_ON}"
        if clock.acting == name and move.timing == "off-turn":
            return f"{move.name} is for someone else's {self.go}, and this is {name}'s own."
        return self.shortfall(scene, move, early=not in_turn or move.timing != "own-turn")

    def shortfall(self, scene: Scene[F, I, H, R], move: Move, early: bool) -> str | None:
        """Why the actor cannot pay. A move made `early` takes their next action."""
        clock, actor = scene.fight.clock, scene.actor
        if early:
            return f"{actor.name} has no action left this turn." if actor.actions == () else None
        if not (clock and actor.actions and actor.actions[0] == clock.tick):
            return f"{actor.name} has used this action. {MOVE_ON}"
        return None

    def price(self, scene: Scene[F, I, H, R], move: Move) -> Price:
        """What a move takes from the actor's budgets."""
        return {}

    def pay(self, scene: Scene[F, I, H, R], move: Move) -> Sequence[Effect]:
        return (Spend(scene.actor.name),)

    def pay_to_react(self, fight: Fight[F, I, H, R], name: str) -> Sequence[Effect]:
        return (Spend(name),)

    # In a duel

    def exchange(self, fighter: F) -> Sequence[Part]:
        """One fighter's share of an exchange, with room for the most moves that they can make."""
        return ("move",)
