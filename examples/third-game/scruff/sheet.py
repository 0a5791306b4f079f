"""Scruff's cats, holds and house rule."""

from typing import Annotated, Literal

from tussle.engine import fight, fighter, scene
from tussle.engine.fields import Field
from tussle.engine.kinds import OneOf, Whole


class Cat(fighter.Fighter, frozen=True, kw_only=True):
    heft: Annotated[int | None, Field(Whole(1, 5), "Heft", help="Dice to hold and bite")] = None
    guile: Annotated[int | None, Field(Whole(1, 5), "Guile", help="Dice to pounce and slip")] = None
    nerve: Annotated[int, Field(Whole(1, 20), "Nerve", help="Damage that ends its fight")] = 6
    puff: Annotated[int, Field(Whole(0, 3), "Puff", help="Yowls left in it")] = 1

    def stamina(self) -> int:
        return self.nerve


class Hold(fight.Hold, frozen=True, kw_only=True):
    claws: int

    @property
    def grip(self) -> int:
        return self.claws


class House(fight.HouseRules, frozen=True, kw_only=True):
    ties: Annotated[
        Literal["defender", "actor"],
        Field(OneOf(("defender", "actor")), "Ties", help="Who wins on equal dice."),
    ] = "defender"


Fight = fight.Fight[Cat, fighter.Item, Hold, House]
Scene = scene.Scene[Cat, fighter.Item, Hold, House]
