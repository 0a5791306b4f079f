"""A Pathfinder creature and its attacks, as a stat block gives them."""

from typing import Annotated, Literal

from tussle.engine import fighter
from tussle.engine.fields import Field
from tussle.engine.fighter import WORN, ItemKind
from tussle.engine.items import kind_by_name, last_word
from tussle.engine.kinds import OneOf, Whole, YesNo
from tussle.engine.space import SQUARES_WITH_LONG_DIAGONALS
from tussle.rulesets.d20 import creature
from tussle.rulesets.d20.creature import BONUS, DIFFICULTY, FEET, HIT_POINTS, modifier
from tussle.rulesets.d20.sizes import SIZES, sizes_larger, squares
from tussle.rulesets.d20.written import Feats, Text
from tussle.rulesets.pf1.conditions import STUNNED, helplessness
from tussle.rulesets.pf1.notation import (
    COUNT,
    Bonuses,
    Critical,
    CriticalText,
    DamageText,
    DefenceOrImmune,
    Gullet,
    GulletText,
    Rake,
    RakeText,
    Reduction,
    WeaponDice,
)

_WITH_ALL = "The figure in brackets, which includes feats"
_DERIVED = "Left out, it is worked out from BAB"
_BOWS = ("bow", "longbow", "shortbow", "hornbow")
_DEFENCE = DefenceOrImmune()
_FEATS = Feats(
    (
        *(f"improved-{each}" for each in ("grapple", "trip", "disarm", "bull-rush", "sunder")),
        *(f"greater-{each}" for each in ("grapple", "trip", "disarm")),
        *("agile-maneuvers", "combat-reflexes", "improved-unarmed-strike", "uncanny-dodge"),
        *("two-weapon-fighting", "multiweapon-fighting", "combat-casting"),
    )
)

SIZE_MODIFIERS = dict(zip(SIZES, (-8, -4, -2, -1, 0, 1, 2, 4, 8), strict=True))  # to CMB and CMD


class Item(fighter.Item, frozen=True, kw_only=True):
    attack: Annotated[
        tuple[int, ...],
        Field(Bonuses(), "Attack", ("to hit", "attack bonus"), help="The total bonus, or +11/+6"),
    ] = ()
    damage: Annotated[WeaponDice | None, Field(DamageText(), "Damage")] = None
    crit: Annotated[Critical, Field(CriticalText(), "Critical")] = Critical()
    reach: Annotated[
        int | None, Field(FEET, "Reach", help="In feet. Left out, it is its wielder's")
    ] = None
    count: Annotated[int, Field(COUNT, "Count", help="2, for two claws")] = 1
    routine: Annotated[
        int, Field(Whole(1, 9), "Routine", help='2, for the attacks after an "or"')
    ] = 1
    touch: Annotated[bool, Field(YesNo(), "Touch", help="It is rolled against touch AC")] = False
    hands: Annotated[
        Literal["light", "1", "2"],
        Field(OneOf(("light", "1", "2")), "Hands", help="A natural attack fills none"),
    ] = "1"
    grab: Annotated[bool, Field(YesNo(), "Grab", help="A hit gives a free grapple")] = False
    trip: Annotated[bool, Field(YesNo(), "Trip", help="A hit gives a free trip")] = False
    attach: Annotated[bool, Field(YesNo(), "Attach", help="A hit latches on")] = False
    also: Annotated[
        str,
        Field(
            Text(), "Also", help="What else a hit does: it is shown, and not applied", private=True
        ),
    ] = ""
    hardness: Annotated[int, Field(Whole(0, 99), "Hardness", help="Against sundering")] = 0
    hp: Annotated[int | None, Field(HIT_POINTS, "HP", help="Against sundering")] = None

    @property
    def inferred_kind(self) -> ItemKind:
        return kind_by_name(self.name)

    @property
    def unapplied(self) -> str:
        return self.also

    @property
    def is_weapon(self) -> bool:
        return self.kind != WORN and bool(self.attack or self.damage)

    @property
    def takes_two_hands(self) -> bool:
        """A bow does, whatever its sheet says."""
        return self.in_hand and (self.hands == "2" or last_word(self.name) in _BOWS)

    @property
    def is_broken(self) -> bool:
        """It still works. The engine's `broken` is in pieces."""
        return self.hp is not None and 2 * self.wear >= self.hp


class Creature(creature.Creature, frozen=True, kw_only=True):
    geometry = SQUARES_WITH_LONG_DIAGONALS

    touch_ac: Annotated[int | None, Field(DIFFICULTY, "Touch AC", ("touch",))] = None
    bab: Annotated[
        int | None, Field(Whole(0, 99), "BAB", ("base atk", "base attack", "base attack bonus"))
    ] = None
    cmb: Annotated[int | None, Field(BONUS, "CMB", help=_DERIVED)] = None
    cmd: Annotated[int | None, Field(DIFFICULTY, "CMD", help=_DERIVED)] = None
    cmb_grapple: Annotated[
        int | None, Field(BONUS, "CMB grapple", help=f"{_WITH_ALL} and a grab")
    ] = None
    cmd_grapple: Annotated[int | str | None, Field(_DEFENCE, "CMD grapple", help=_WITH_ALL)] = None
    cmb_trip: Annotated[int | None, Field(BONUS, "CMB trip")] = None
    cmd_trip: Annotated[int | str | None, Field(_DEFENCE, "CMD trip")] = None
    cmb_disarm: Annotated[int | None, Field(BONUS, "CMB disarm")] = None
    cmd_disarm: Annotated[int | str | None, Field(_DEFENCE, "CMD disarm")] = None
    cmb_bull_rush: Annotated[int | None, Field(BONUS, "CMB bull rush")] = None
    cmd_bull_rush: Annotated[int | str | None, Field(_DEFENCE, "CMD bull rush")] = None
    cmb_sunder: Annotated[int | None, Field(BONUS, "CMB sunder")] = None
    cmd_sunder: Annotated[int | str | None, Field(_DEFENCE, "CMD sunder")] = None
    feats: Annotated[
        tuple[str, ...], Field(_FEATS, "Feats", help="Any that no rule knows is kept as text")
    ] = ()
    dodge_bonus: Annotated[
        int, Field(Whole(0, 50), "Dodge bonus", help="The part of AC and CMD that goes with Dex")
    ] = 0
    escape_artist: Annotated[
        int | None, Field(BONUS, "Escape Artist", help="Left out, it is the Dex modifier")
    ] = None
    concentration: Annotated[int | None, Field(BONUS, "Concentration")] = None
    humanoid: Annotated[
        bool, Field(YesNo(), "Humanoid", help="It takes -4 to grapple without two free hands")
    ] = True
    reach: Annotated[int, Field(FEET, "Reach", help="In feet")] = 5
    dr: Annotated[
        int,
        Field(
            Reduction(0, 99),
            "DR",
            ("damage reduction",),
            "In text, 5/silver sets DR except too",
            gives_too="dr-except",
        ),
    ] = 0
    dr_except: Annotated[
        str, Field(Text(), "DR except", help="What overcomes it, such as magic and silver")
    ] = ""
    constrict: Annotated[WeaponDice | None, Field(DamageText(), "Constrict")] = None
    rake: Annotated[Rake | None, Field(RakeText(), "Rake")] = None
    swallow_whole: Annotated[Gullet | None, Field(GulletText(), "Swallow whole")] = None
    grab_size: Annotated[
        str | None,
        Field(OneOf(SIZES), "Grab size", help="The largest it can grab. Left out, its own size"),
    ] = None

    items: tuple[Item, ...] = ()
    in_order: int | None = None  # 1 once they have a place in the turn order

    @property
    def keeps_holds(self) -> bool:
        return not helplessness(self)

    @property
    def can_act(self) -> bool:
        return not self.conditions or not (helplessness(self) or self.has(STUNNED))

    @property
    def grabs(self) -> bool:
        return any(item.grab for item in self.items)

    @property
    def wields(self) -> bool:
        """Whether a hand is full. The weapons of a later routine are only carried."""
        return any(item.in_hand and item.routine == 1 for item in self.items)

    @property
    def nimble(self) -> bool:
        """Whether their CMB is made with Dex."""
        return sizes_larger(self.size, "tiny") <= 0 or "agile-maneuvers" in self.feats

    def derived(self) -> dict[str, int]:
        if self.bab is None or (self.strength is None and self.dex is None):
            return {}
        base = self.bab + SIZE_MODIFIERS[self.size]
        strength, dex = modifier(self.strength), modifier(self.dex)
        figures = {
            "cmb": base + (dex if self.nimble else strength),
            "cmd": 10 + base + strength + dex + self.dodge_bonus,
        }
        return {name: number for name, number in figures.items() if getattr(self, name) is None}

    def stat(self, name: str) -> int:
        derived = self.derived() if name in ("cmb", "cmd") else {}
        return derived[name] if name in derived else super().stat(name)

    @property
    def cells_of_reach(self) -> int:
        return max(1, squares(max([self.reach, *(item.reach or 0 for item in self.items)])))
