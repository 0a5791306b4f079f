"""What a fighter sets out to do, and all that a rule may look at while resolving it."""

from collections.abc import Mapping
from copy import copy
from typing import Generic

from msgspec import Struct

from tussle.engine.adjusting import Adjustment as Adjustment
from tussle.engine.fight import F, Fight, H, I, R
from tussle.engine.space import Cell


class Attempt(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move as someone asks for it. Names are as typed."""

    move: str
    actor: str
    target: str | None = None
    item: str | None = None  # the move's object
    weapon: str | None = None
    to: str | None = None  # a hex to move to, such as "3,-1"
    adjust: tuple[str, ...] = ()  # the GM's changes to rolls, such as "dodge.dice=-2"
    force: bool = False


class Scene(Generic[F, I, H, R]):
    """A move's fighters, items and surroundings.

    `target`, `hold`, `item` and `weapon` are there whenever the move's requirements promise them.
    """

    def __init__(
        self, fight: Fight[F, I, H, R], move: str, actor: str, target: str | None = None
    ) -> None:
        self.fight = fight
        self.house = fight.house
        self.move = move
        self.actor = fight.fighters[actor]
        self.other = None if target is None else fight.fighters[target]
        self.object: I | None = None
        self.armed_with: I | None = None
        self.to: Cell | None = None
        self.adjustments: Mapping[str, tuple[Adjustment, ...]] = {}
        self.in_the_dark = False  # whoever asks for the move may not see what it is up against
        self.reacting = False  # the move interrupts another, and the reaction has paid for it

    def later(self, fight: Fight[F, I, H, R]) -> "Scene[F, I, H, R]":
        """The same move, as the fight now stands."""
        scene = copy(self)
        scene.fight, scene.actor = fight, fight.fighters[self.actor.name]
        scene.other = self.other and fight.fighters[self.other.name]
        return scene

    @property
    def target(self) -> F:
        assert self.other is not None
        return self.other

    @property
    def item(self) -> I:
        assert self.object is not None
        return self.object

    @property
    def weapon(self) -> I:
        assert self.armed_with is not None
        return self.armed_with

    @property
    def gap(self) -> int:
        """The cells from the actor to the target: 1 side by side, and 0 off the map."""
        return self.actor.geometry.gap(self.actor, self.target)

    @property
    def holding(self) -> H | None:
        """The actor's hold on the target."""
        return self.fight.hold(self.actor.name, self.target.name)

    @property
    def held_by(self) -> H | None:
        """The target's hold on the actor."""
        return self.fight.hold(self.target.name, self.actor.name)

    @property
    def hold(self) -> H:
        """The hold between the two, whoever has it. Where both can, ask for the one meant."""
        hold = self.holding or self.held_by
        assert hold is not None
        return hold

    def adjusted(self, roll: str) -> tuple[Adjustment, ...]:
        return self.adjustments.get(roll, ())
