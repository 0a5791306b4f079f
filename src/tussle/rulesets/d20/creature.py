"""The numbers that every d20 creature has. A game's subclass adds its own."""

import re
from typing import Annotated

from tussle.engine.fields import Field
from tussle.engine.fighter import PRONE
from tussle.engine.kinds import OneOf, Whole, as_text
from tussle.engine.time.initiative import Combatant
from tussle.rulesets.d20.sizes import SIZES, SQUARES_ACROSS
from tussle.rulesets.d20.speeds import Feet, OtherSpeeds, Speed, Speeds


class Score(Whole, frozen=True):
    """It may have its modifier after it: "18 (+4)"."""

    def read(self, value: object) -> int:
        found = re.fullmatch(r"(\d+) ?\((?:[-+–−]\d\d?|0)\)", as_text(value))
        return super().read(found[1] if found else value)


SCORE = Score(0, 99)
BONUS = Whole(-50, 150)
DIFFICULTY = Whole(-20, 200)
FEET = Feet(0, 1000)
HIT_POINTS = Whole(1, 9999)

MENTAL_ABILITIES = ("int", "wis", "cha")
_FOR_CHECKS = "Only for a check"


def modifier(score: int | None) -> int:
    """An ability's modifier. With no score it is 0."""
    return 0 if score is None else (score - 10) // 2


class Creature(Combatant, frozen=True, kw_only=True):
    strength: Annotated[int | None, Field(SCORE, "Str", ("strength",), name="str")] = None
    dex: Annotated[int | None, Field(SCORE, "Dex", ("dexterity",))] = None
    con: Annotated[int | None, Field(SCORE, "Con", ("constitution",))] = None
    intelligence: Annotated[
        int | None, Field(SCORE, "Int", ("intelligence",), name="int", help=_FOR_CHECKS)
    ] = None
    wis: Annotated[int | None, Field(SCORE, "Wis", ("wisdom",), help=_FOR_CHECKS)] = None
    cha: Annotated[int | None, Field(SCORE, "Cha", ("charisma",), help=_FOR_CHECKS)] = None
    size: Annotated[str, Field(OneOf(SIZES), "Size")] = "medium"
    hp: Annotated[
        int | None,
        Field(
            HIT_POINTS,
            "HP",
            ("hit points", "max hp", "hp max"),
            help="Left out, damage is only added up",
        ),
    ] = None
    ac: Annotated[int | None, Field(DIFFICULTY, "AC", ("armor class", "armour class"))] = None
    speed: Annotated[
        int, Field(Speed(0, 1000), "Speed", help="On foot, in feet", gives_too="other-speeds")
    ] = 30
    other_speeds: Annotated[
        Speeds, Field(OtherSpeeds(), "Other speeds", help="Such as fly 60, swim 30")
    ] = ()
    init: Annotated[
        int | None,
        Field(
            BONUS,
            "Init bonus",
            ("initiative bonus", "initiative modifier"),
            help="Left out, it is the Dex modifier",
        ),
    ] = None

    def stamina(self) -> int | None:
        return self.hp

    @property
    def cells_across(self) -> int:
        return SQUARES_ACROSS[self.size]

    @property
    def best_speed(self) -> int:
        """The map has no air or water to choose by. The prone crawl, if they have feet."""
        if not self.other_speeds or (self.speed and self.has(PRONE)):
            return self.speed
        return max(self.speed, *(feet for _, feet in self.other_speeds))

    @property
    def initiative_bonus(self) -> int:
        return modifier(self.dex) if self.init is None else self.init
