"""Oath's fighters, items, holds and house rules."""

from typing import Annotated, ClassVar, Literal

from tussle.engine import fight, fighter, scene
from tussle.engine.fields import Field
from tussle.engine.holds import MOST_HOLDS, STRENGTH, GripStyle
from tussle.engine.items import sounds_natural, sounds_ranged
from tussle.engine.kinds import Number, OneOf, Whole, YesNo

STAT = Whole(0, 60)
SKILLS = ("unarmed-combat", "grappling", "athletics", "dodge", "disarm")

_POINTS = Whole(0, 9999)
_ON_OFF = YesNo(("off", "on"))


class Item(fighter.Item, frozen=True, kw_only=True):
    multiplier: Annotated[float, Field(Number(0, 100), "Multiplier", ("damage multiplier",))] = 1
    skill: Annotated[int, Field(STAT, "Skill", help="Its owner's skill with it", part="owner")] = 0
    difficulty: Annotated[int, Field(Whole(1, 60), "Difficulty", help="To hit it")] = 9
    toughness: Annotated[int, Field(_POINTS, "Toughness")] = 0
    hp: Annotated[int | None, Field(_POINTS, "Hit points")] = None
    damage: Annotated[int | None, Field(_POINTS, "Damage", help="For a ranged weapon")] = None

    @property
    def inferred_kind(self) -> fighter.ItemKind:
        if sounds_natural(self.name):
            return fighter.NATURAL
        return fighter.GUN if self.damage is not None and sounds_ranged(self.name) else fighter.HELD

    @property
    def shoots(self) -> bool:
        """A spear or a spitting bite can have a flat damage, too."""
        ruled_out = self.stated_kind in (fighter.HELD, fighter.WORN)
        return self.kind == fighter.GUN or (self.damage is not None and not ruled_out)


class Fighter(fighter.Fighter, frozen=True, kw_only=True):
    strbod: Annotated[int | None, Field(STAT, "StrBod", ("Strength of Body", "Str of Body"))] = None
    prebod: Annotated[int | None, Field(STAT, "PreBod", ("Precision of Body", "Pre of Body"))] = (
        None
    )
    health: Annotated[int | None, Field(STAT, "Health")] = None
    toughness: Annotated[int, Field(STAT, "Toughness")] = 0
    move: Annotated[int | None, Field(STAT, "Move", ("movement",), "StrBod, if left out")] = None
    speed: Annotated[int | None, Field(STAT, "Speed", help="Body, if left out")] = None
    unarmed_combat: Annotated[int, Field(STAT, "Unarmed Combat", ("uc", "unarmed"))] = 0
    grappling: Annotated[int, Field(STAT, "Grappling")] = 0
    athletics: Annotated[int, Field(STAT, "Athletics")] = 0
    dodge: Annotated[int, Field(STAT, "Dodge")] = 0
    disarm: Annotated[int, Field(STAT, "Disarm")] = 0
    most_holds: Annotated[int, MOST_HOLDS] = 2
    items: tuple[Item, ...] = ()

    @property
    def weight(self) -> int:
        """The successes that lifting them takes."""
        return 2 if self.stat("health") <= 2 else 3

    @property
    def body(self) -> int:
        return min(self.stat("strbod"), self.stat("prebod"), self.stat("health"))

    def stamina(self) -> int | None:
        return None if self.health is None else 10 * self.health

    def derived(self) -> dict[str, int]:
        body = None if None in (self.strbod, self.prebod, self.health) else self.body
        numbers = {
            "hp": self.stamina(),
            "body": body,
            "move": self.strbod if self.move is None else self.move,
            "speed": body if self.speed is None else self.speed,
        }
        return {name: number for name, number in numbers.items() if number is not None}


class Hold(fight.Hold, frozen=True, kw_only=True):
    """A hold has a strength. A willing carry has none, and only a load."""

    style: ClassVar[GripStyle] = STRENGTH

    strength: int = 0
    original: int = 0
    hauled: bool = False
    willing_load: int = 0

    @property
    def willing(self) -> bool:
        return not self.strength

    @property
    def carries(self) -> bool:
        return self.hauled or self.willing

    @property
    def grip(self) -> int | None:
        return self.strength or None

    @property
    def manner(self) -> str:
        return "carries" if self.willing else "hauls" if self.hauled else "holds"

    @property
    def written(self) -> str:
        if self.willing:
            return "carried"
        return f"hauled:{self.strength}" if self.hauled else str(self.strength)


class House(fight.HouseRules, frozen=True, kw_only=True):
    skills: Annotated[
        Literal["pips", "dice"],
        Field(
            OneOf(("pips", "dice")),
            "Skills",
            help="With dice, a skill level is one more die in the pool and not a pip.",
        ),
    ] = "pips"
    tighten_floor: Annotated[
        Literal["current", "original"],
        Field(
            OneOf(("current", "original")),
            "Tighten floor",
            help="With original, tightening also restores a hold to the strength it began with.",
        ),
    ] = "current"
    throw_tie: Annotated[
        Literal["stood", "thrown"],
        Field(
            OneOf(("stood", "thrown")),
            "Tied throw",
            help="With thrown, equal StrBod rolls drop the target on the spot.",
        ),
    ] = "stood"
    haul: Annotated[
        Literal["hold", "lift"],
        Field(
            OneOf(("hold", "lift")),
            "Haul",
            help="With lift, hauling needs the lifting roll too, and holds down at least its dice.",
        ),
    ] = "hold"
    squeeze_bonus: Annotated[
        bool,
        Field(_ON_OFF, "Squeeze bonus", help="When off, a squeeze does its successes and no more."),
    ] = True
    held_may_act: Annotated[
        bool,
        Field(
            _ON_OFF,
            "The held may act",
            help="When on, the held can still strike, shoot, grab, disarm, destroy and dodge.",
        ),
    ] = False
    easy_escape_multiple: Annotated[
        float,
        Field(
            Number(1, 999),
            "Easy escape",
            help="An escape costs no action at this many times the hold's strength.",
        ),
    ] = 2
    prone_penalty: Annotated[
        int,
        Field(
            Whole(-99, 99),
            "Prone penalty",
            help="PreBod rolls made from the ground are this much more difficult.",
        ),
    ] = 0


Fight = fight.Fight[Fighter, Item, Hold, House]
Scene = scene.Scene[Fighter, Item, Hold, House]


def pace(fight: Fight, mover: Fighter) -> int:
    """The hexes that a fighter can cover, with what they carry."""
    move = mover.stat("strbod") if mover.move is None else mover.move
    return max(0, move - held_down(fight, mover))


def held_down(fight: Fight, carrier: Fighter) -> int:
    """The StrBod dice that a fighter's loads take up."""
    dice = 0
    for hold in fight.holds:
        if hold.holder == carrier.name:
            dice += load(fight, hold)
    return dice


def load(fight: Fight, hold: Hold) -> int:
    """The holder's StrBod dice that one hold takes up."""
    if not hold.hauled:
        return hold.willing_load
    held = fight.fighters[hold.held]
    weighed = fight.house.haul == "lift" and held.health is not None
    return max(hold.strength, held.weight) if weighed else hold.strength


def is_carried_willingly(fight: Fight, fighter: Fighter) -> bool:
    for hold in fight.holds:  # noqa: SIM110 (`any` takes three times as long)
        if hold.held == fighter.name and hold.willing:
            return True
    return False
