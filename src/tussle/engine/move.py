"""A move: its rule function, with when it is legal and how its results are told."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.effects import Effect
from tussle.engine.fighter import Item
from tussle.engine.rulebook import Rule
from tussle.engine.scene import Attempt, Scene
from tussle.engine.table import Figure, Outcome, Table
from tussle.engine.time.budgets import Cost

RuleFunction = Callable[[Table, Scene], Outcome]
Objection = Callable[[Scene], str | None]
Sentence = str | Callable[[Mapping[str, Figure]], str]

# Whose number a figure is. "pair" is both ends of the hold.
Owner = Literal["public", "actor", "target", "holder", "held", "pair", "gm"]

# What a move is for, which puts those that make sense first. A "release" lets someone go, an "aid"
# is for a friend, and a "routine" involves nobody else.
Purpose = Literal["attack", "escape", "release", "aid", "routine"]

# When a move can be made: in the actor's own turn, in anyone else's, or in either.
Timing = Literal["own-turn", "off-turn", "any-turn"]

# Whom a move can be aimed at: someone whom the actor holds, the actor's holder, or another's.
Whom = Literal["anyone", "held", "holder", "holding another"]


class Requirement(Struct, frozen=True):
    """`objection` gives the reason that a move is not open, from what a bystander can see."""

    objection: Objection
    rule: Rule | None
    firm: bool  # the move would mean nothing without it, so not even the GM can force it
    secret: bool = False  # it reads the target's sheet, so is let pass for an actor `in_the_dark`
    met_by: Whom = "anyone"  # no other target can meet it

    def reason(self, scene: Scene) -> str | None:
        """The objection, labelled if it rests on a ruling."""
        reason = self.objection(scene)
        return reason and self.labelled(reason)

    def labelled(self, reason: str) -> str:
        return self.rule.labelled(reason) if self.rule else reason


def requirement(
    rule: Rule | None = None, *, firm: bool = False, secret: bool = False, met_by: Whom = "anyone"
) -> Callable[[Objection], Requirement]:
    return lambda objection: Requirement(objection, rule, firm, secret, met_by)


STOPPED = "stopped"  # the result of a move that an interruption cuts short


class Interruption(Struct, frozen=True):
    """A move that someone makes on the actor as a reaction, before the actor's own is done."""

    move: "Move"
    who: str
    weapon: Item | None = None
    first: tuple[Effect, ...] = ()  # how far the actor has got by then
    stops: tuple[str, ...] = ()  # its results that stop the actor, as being put out always does


def _unwritten(table: Table, scene: Scene) -> Outcome:
    raise NotImplementedError("a Move decorates its rule function")


class Move(Struct, frozen=True, eq=False):
    """Written as a decorator on the rule function, which becomes `resolve`."""

    name: str
    summary: str
    resolve: RuleFunction = _unwritten
    rules: tuple[Rule, ...] = ()
    requires: tuple[Requirement, ...] = ()

    # Each result's sentence, as a template for `say`, with those that the actor hopes for first.
    wins: Mapping[str, Sentence] = {}
    fails: Mapping[str, Sentence] = {}
    figures: Mapping[str, Owner] = {}
    rolls: tuple[str, ...] = ()  # the keys of those that the GM can adjust, the main one first
    fixed_rolls: tuple[str, ...] = ()  # and of the others
    choices: tuple[str, ...] = ()

    # What an attempt names
    target: Literal["required", "optional", "none"] = "required"
    objects: Callable[[Scene], Sequence[Any]] | None = None  # the items that it can be made on
    weapons: Callable[[Scene], Sequence[Any]] | None = None  # and with
    # It is not made bare-handed, so an only weapon need not be named: always, or in some scenes.
    finds_weapon: bool | Callable[[Scene], bool] = False
    # A weapon that is named can be any item, and not only of `weapons`. It is kept for games
    # written for release 1.0.0; `arm` can say the same.
    any_weapon: bool = False
    travels: bool = False  # it takes a destination
    approach: "Move | None" = None  # a move to a destination that comes free before this one

    free: bool = False  # it costs no action, and so can be made at any time
    # The chance to win uses none of the target's numbers, always or in some scenes.
    unopposed: bool | Callable[[Scene], bool] = False

    # In play. The fields above are in the order of release 1.0.0, so new ones go below.
    cost: Cost | None = None  # in a game with budgets; left out, it is an action
    timing: Timing = "own-turn"
    arm: Callable[[Scene, Attempt], Any] | None = None  # picks the weapon, or refuses it
    provokes: Callable[[Table, Scene], Iterable[Interruption]] | None = None
    # Those of `rolls` that a scene can have, the main one first, if that is not always the same.
    rolls_made: Callable[[Scene], tuple[str, ...]] | None = None

    # In a list of moves
    purpose: Purpose = "attack"
    apt: Callable[[Scene], bool] | None = None  # whether to offer it first, whatever its purpose
    grabs: Callable[[Scene], bool] | None = None  # whether a hit with its weapon can take hold

    # In studies
    # Whether the sheet lists what it takes. In play that is the GM's to say, but best play asks.
    equipped: Callable[[Scene], bool] | None = None
    # A promise that makes grids far quicker. Between two who are in no hold, the result turns on
    # one `wins_by`, and neither side's sheet bears on the other's roll, choices or legality.
    one_contest: bool = False

    @property
    def results(self) -> dict[str, Sentence]:
        return {**self.wins, **self.fails}

    @property
    def aimed_at(self) -> Whom:
        return next((each.met_by for each in self.requires if each.met_by != "anyone"), "anyone")

    def rolls_in(self, scene: Scene) -> tuple[str, ...]:
        return self.rolls_made(scene) if self.rolls_made else self.rolls

    def is_unopposed(self, scene: Scene) -> bool:
        return self.unopposed(scene) if callable(self.unopposed) else self.unopposed

    def is_equipped(self, scene: Scene) -> bool:
        return self.equipped is None or self.equipped(scene)

    def finds_weapon_in(self, scene: Scene) -> bool:
        return self.finds_weapon(scene) if callable(self.finds_weapon) else self.finds_weapon

    def costing(self, cost: Cost) -> "Move":
        """For a shared move, which knows no game's budgets."""
        return replace(self, cost=cost)

    def __call__(self, resolve: RuleFunction) -> "Move":
        return replace(self, resolve=resolve)
