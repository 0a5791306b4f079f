"""A hold and the house rules."""

from typing import Annotated, Literal

from tussle.engine import fight, scene
from tussle.engine.fields import Field
from tussle.engine.holds import ESCAPE_DC, NAMED, GripStyle
from tussle.engine.kinds import OneOf, YesNo
from tussle.rulesets.pf1.conditions import GRAPPLED, PINNED
from tussle.rulesets.pf1.sheet import Creature, Item

SWALLOWED = "swallowed"
_MANNERS = {GRAPPLED: "grapples", PINNED: "pins", SWALLOWED: "has swallowed"}
STAGES = tuple(_MANNERS)

Way = Literal["whole", "body-part", "attach"]
USUAL_ROPE = 20  # the DC of ropes that the GM gives no DC for


class Hold(fight.Hold, frozen=True, kw_only=True):
    """A grapple or, with no holder, ropes."""

    names_fighters = ("tier",)

    stage: str = GRAPPLED
    way: Way = "whole"
    attack: str = ""  # the name of the one that grabbed
    fresh: bool = False  # it began in this turn of the holder's
    kept: bool = False  # the holder has won a check in this turn
    cut: int = 0  # into the gullet
    dc: int = USUAL_ROPE
    tier: str = ""  # whose CMB is in that DC

    @property
    def grip(self) -> int | str:
        return self.stage if self.holder else self.dc

    @property
    def style(self) -> GripStyle:
        return NAMED if self.holder else ESCAPE_DC

    @property
    def privy(self) -> tuple[str, ...]:
        return (self.tier,) if self.tier else super().privy

    @property
    def manner(self) -> str:
        return _MANNERS[self.stage]

    @property
    def carries(self) -> bool:
        return self.stage == SWALLOWED


class House(fight.HouseRules, frozen=True, kw_only=True):
    pinned_stacks: Annotated[
        bool, Field(YesNo(), "Pinned stacks", help="The pinned also lose the grappled's 4 Dex.")
    ] = False
    pin_escape: Annotated[
        Literal["free", "grappled"],
        Field(OneOf(("free", "grappled")), "Pin escape", help="Where escaping a pin leaves you."),
    ] = "free"
    grab_damage: Annotated[
        Literal["always", "squeeze"],
        Field(
            OneOf(("always", "squeeze")),
            "Grab damage",
            help="Which later checks deal the damage of the attack that grabbed.",
        ),
    ] = "always"


Fight = fight.Fight[Creature, Item, Hold, House]
Scene = scene.Scene[Creature, Item, Hold, House]
