"""Aftermath!'s fighters, items and holds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from tussle.dice import Total
from tussle.engine import fight, fighter, scene
from tussle.engine.bonds import TIED, is_tied
from tussle.engine.fields import Field
from tussle.engine.holds import LOCATION, MOST_HOLDS, GripStyle
from tussle.engine.items import guns, last_word, sounds_natural, sounds_ranged
from tussle.engine.kinds import DiceText, Number, Whole, YesNo
from tussle.errors import MissingStat
from tussle.names import squash
from tussle.rulesets.aftermath.house import House
from tussle.rulesets.aftermath.locations import Body, Location, LocationTable
from tussle.rulesets.aftermath.numbers import Attribute, Bcs, ast, cst, group

ATTRIBUTES = WT, WL, STR, DFT, SPD, HLH = ("wt", "wl", "str", "dft", "spd", "hlh")
SKILLS = BRAWLING, UC, POLEARM, FIREARM = ("brawling", "unarmed-combat", "polearm", "firearm")
DAZED, STAGGERED, PINNED = "dazed", "staggered", "pinned"

POINTS = Whole(0, 99)
_ATTRIBUTE = Attribute(0, 99)
_BCS = Bcs(0, 20)
_USUAL_WILL = 10
_GUN_SKILLS = ("pistol", "handgun", "rifle", "shotgun", "gun", "guns", "shooting")
_HAND_WEAPONS = (
    r"\w*(knife|sword|axe|club)|dagger|machete|hatchet|cleaver|bayonet|katana|spear|staff|bat"
    "|baton|mace|crowbar|pipe|wrench|shovel|chain"
    "|(sledge|war)?hammer|(chain|hack)saw"  # a Jackhammer and a SAW are guns
)


class Item(fighter.Item, frozen=True, kw_only=True):
    multiplier: Annotated[float, Field(Number(0, 100), "Multiplier", ("wdm",))] = 1
    skill: Annotated[int | None, Field(_BCS, "Skill", ("bcs",), "Its own BCS")] = None
    damage: Annotated[
        Total | None, Field(DiceText(), "Damage", help="Its own dice", after_name=True)
    ] = None
    long: Annotated[bool, Field(YesNo(), "Extra long", help="A Zone of Influence of 2")] = False

    @property
    def inferred_kind(self) -> fighter.ItemKind:
        if sounds_natural(self.name):
            return fighter.NATURAL
        if re.fullmatch(_HAND_WEAPONS, last_word(self.name)):
            return fighter.HELD
        if (self.damage and self.skill is None) or sounds_ranged(self.name):
            return fighter.GUN
        return fighter.HELD

    @property
    def is_snare(self) -> bool:
        return squash(self.name) in ("snare", "zombiesnare")


class Fighter(fighter.Fighter, frozen=True, kw_only=True):
    wit: Annotated[int | None, Field(_ATTRIBUTE, "WT", ("Wit",), name=WT)] = None
    will: Annotated[int | None, Field(_ATTRIBUTE, "WL", ("Will",), name=WL)] = None
    strength: Annotated[int | None, Field(_ATTRIBUTE, "STR", ("Strength",), name=STR)] = None
    deftness: Annotated[int | None, Field(_ATTRIBUTE, "DFT", ("Deftness",), name=DFT)] = None
    speed: Annotated[int | None, Field(_ATTRIBUTE, "SPD", ("Speed",), name=SPD)] = None
    health: Annotated[int | None, Field(_ATTRIBUTE, "HLH", ("Health",), name=HLH)] = None
    brawling: Annotated[int | None, Field(_BCS, "Brawling", ("br",), "As a BCS")] = None
    unarmed_combat: Annotated[
        int | None, Field(_BCS, "Unarmed Combat", ("uc", "unarmed"), "As a BCS")
    ] = None
    polearm: Annotated[int | None, Field(_BCS, "Polearm", ("pl", "polearms"), "As a BCS")] = None
    firearm: Annotated[
        int | None, Field(_BCS, "Firearm", ("firearms",), "As a BCS", hints=_GUN_SKILLS)
    ] = None
    oda: Annotated[
        int, Field(POINTS, "ODA", ("Overall Defense Ability", "Overall Defence Ability"))
    ] = 0
    drt: Annotated[int | None, Field(Whole(0, 9999), "DRT", ("Damage Resistance Total",))] = None
    bap: Annotated[int | None, Field(POINTS, "BAP", ("Base Action Phase",))] = None
    mna: Annotated[int | None, Field(Whole(1, 99), "MNA", ("Maximum Number of Actions",))] = None
    pca: Annotated[int | None, Field(Whole(1, 99), "PCA", ("Phases Consumed in Action",))] = None
    armor: Annotated[int, Field(POINTS, "Armour", help="Everywhere")] = 0
    armor_at: tuple[tuple[str, int], ...] = ()  # by location or region
    zombie: Annotated[bool, Field(YesNo(), "Zombie")] = False
    most_holds: Annotated[int, MOST_HOLDS] = 2
    locations: Annotated[
        LocationTable | None,
        Field(Body(), "Locations", help="Its own hit location table", or_note=True),
    ] = None
    gunless: Annotated[
        bool, Field(YesNo(), "Gunless", help="Has no gun but those among its items")
    ] = False
    items: tuple[Item, ...] = ()

    @property
    def trained(self) -> bool:
        """Has Unarmed Combat."""
        return bool(self.unarmed_combat)

    @property
    def can_act(self) -> bool:
        return not self.out and not self.has(PINNED)

    @property
    def first_phase(self) -> int:
        """BAP."""
        return ast(self.stat(SPD)) if self.bap is None else self.bap

    @property
    def actions_a_turn(self) -> int:
        """MNA."""
        return self.mna or max(1, group(self.stat(DFT)))

    @property
    def phases_an_action(self) -> int:
        """PCA."""
        return self.pca or max(1, self.first_phase // self.actions_a_turn)

    @property
    def phases(self) -> range:
        """An action resolves in the last of its phases."""
        step = self.phases_an_action
        return range(self.first_phase - step + 1, 0, -step)[: self.actions_a_turn]

    def armor_on(self, location: Location) -> int:
        places = dict(self.armor_at)
        return places.get(location.name, places.get(location.region, self.armor))

    def without(self, lost: Sequence[fighter.Item]) -> Self:
        return replace(self, gunless=True) if guns(lost) else self

    def stamina(self) -> int | None:
        """DRT."""
        if self.drt is not None or self.health is None or self.strength is None:
            return self.drt
        will = _USUAL_WILL if self.will is None else self.will
        return self.health + (self.strength + will + 1) // 2

    def derived(self) -> dict[str, int]:
        numbers: dict[str, int] = {}
        for name in ATTRIBUTES:
            with suppress(MissingStat):
                attribute = self.stat(name)
                numbers |= {f"{name}-ast": ast(attribute), f"{name}-cst": cst(attribute)}
        if (drt := self.stamina()) is not None:
            numbers["drt"] = drt
        for name, term in (
            ("bap", "first_phase"),
            ("mna", "actions_a_turn"),
            ("pca", "phases_an_action"),
        ):
            with suppress(MissingStat):
                numbers[name] = getattr(self, term)
        return numbers


SNARE_REACH = 2

Sort = Literal["brawling", "uc", "snare", "locked"]


class Hold(fight.Hold, frozen=True, kw_only=True):
    style: ClassVar[GripStyle] = LOCATION

    location: Location
    sort: Sort = "brawling"
    underneath: str | None = None  # after a fall

    names_fighters = ("underneath",)
    choking: bool = False
    choked: fighter.Moment | None = None  # the phase of the last choke
    pressed: bool = False
    pressure: int = 0  # what an Unarmed Combat hold has built up
    pins: bool = False

    def untallied(self) -> Self:
        return replace(self, pressure=0)

    @property
    def is_snare(self) -> bool:
        return self.sort in ("snare", "locked")

    @property
    def grip(self) -> str | None:
        return self.location.name if self.holder else None

    @property
    def willing(self) -> bool:
        return False

    @property
    def reach(self) -> int:
        return SNARE_REACH if self.is_snare else 1

    @property
    def written(self) -> str:
        place = self.grip or TIED
        return place if self.sort == "brawling" else f"{self.sort}:{place}"

    @property
    def manner(self) -> str:
        if self.choking or self.pins:
            return "chokes" if self.choking else "pins"
        return {"snare": "has snared", "locked": "has locked"}.get(self.sort, "holds")


Fight = fight.Fight[Fighter, Item, Hold, House]
Scene = scene.Scene[Fighter, Item, Hold, House]


def is_held(scene: Scene) -> bool:
    return scene.fight.is_held(scene.actor.name)


def is_helpless(fight: Fight, fighter: Fighter) -> bool:
    return not fighter.can_act or is_tied(fight, fighter)


def body_of(house: House, fighter: Fighter) -> LocationTable:
    """The table that is rolled when they are the target."""
    return fighter.locations or house.table_for(fighter.zombie)


def all_held(fight: Fight, fighter: Fighter, region: str) -> bool:
    """Whether every arm, or every leg, is in someone's hold."""
    held = {h.location for h in fight.holds_on(fighter.name) if h.location.region == region}
    if not held:
        return False
    rows = sum(each.region == region for each in body_of(fight.house, fighter).locations.values())
    # A table can have several rows for one limb. One row for the pair says no more than "a limb".
    return len(held) >= max(2, min(rows, fighter.most_holds))
