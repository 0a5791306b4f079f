"""A creature's sheet, and its attacks."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal

from tussle.dice import Damage
from tussle.engine import fighter, items
from tussle.engine.fields import Field
from tussle.engine.fighter import GUN, ItemKind
from tussle.engine.kinds import OneOf, Whole, YesNo
from tussle.engine.space import SQUARES
from tussle.rulesets.d20 import creature
from tussle.rulesets.d20.creature import BONUS, FEET, modifier
from tussle.rulesets.d20.sizes import SIZES, sizes_larger, squares
from tussle.rulesets.d20.written import Feats, Text
from tussle.rulesets.fifth.notation import (
    DC,
    MOST_ATTACKS,
    Challenge,
    DamageText,
    MultiattackText,
    Ongoing,
    OngoingText,
    Routine,
    Save,
    SaveText,
    SomeOf,
)
from tussle.rulesets.fifth.words import (
    ALL_CONDITIONS,
    DAMAGE_TYPES,
    EXHAUSTION,
    INCAPACITATING,
)

# Each total bonus, with the ability whose modifier stands in for it.
ABILITY_OF = {
    "athletics": "str",
    "acrobatics": "dex",
    "sleight-of-hand": "dex",
    "str-save": "str",
    "dex-save": "dex",
    "con-save": "con",
}

_STR, _DEX, _CON = (f"Left out, it is the {each} modifier" for each in ("Str", "Dex", "Con"))
_CONDITIONS = SomeOf(ALL_CONDITIONS, "conditions")
_HARMS = SomeOf((*ALL_CONDITIONS, *DAMAGE_TYPES), "conditions and types of damage")


class Item(fighter.Item, frozen=True, kw_only=True):
    """With an attack and a save, the damage comes with the hit and the rest with a failed save."""

    attack: Annotated[
        int | None, Field(BONUS, "Attack", ("to hit", "attack bonus"), help="Total bonus")
    ] = None
    save: Annotated[
        Save | None, Field(SaveText(), "Save", help="With an attack roll too, it follows a hit")
    ] = None
    damage: Annotated[Damage | None, Field(DamageText(), "Damage")] = None
    reach: Annotated[
        int | None, Field(FEET, "Reach", ("range",), help="In feet: 5, or any range for a gun")
    ] = None
    thrown: Annotated[
        int | None, Field(FEET, "Thrown", help="In feet: its range, at a target out of its reach")
    ] = None
    escape_dc: Annotated[int | None, Field(DC, "Escape DC", help="The attack grabs")] = None
    grabs_anyway: Annotated[
        bool, Field(YesNo(), "Grabs", help="It grabs, but gives no escape DC", name="grabs")
    ] = False
    max_size: Annotated[
        str | None, Field(OneOf(SIZES), "Max size", help="The largest that it holds or knocks down")
    ] = None
    holds: Annotated[int | None, Field(Whole(1, 20), "Holds", help="At once: 1, left out")] = None
    inflicts: Annotated[
        tuple[str, ...], Field(_CONDITIONS, "Inflicts", help="For as long as it holds")
    ] = ()
    ongoing: Annotated[
        Ongoing | None, Field(OngoingText(), "Ongoing", help="Each round, while it holds")
    ] = None
    instead: Annotated[bool, Field(YesNo(), "Instead", help="It grabs in place of damage")] = False
    against_held: Annotated[
        Literal["advantage", "hit"] | None,
        Field(OneOf(("advantage", "hit")), "Against held", help="On someone whom its owner holds"),
    ] = None
    save_damage: Annotated[
        Damage | None, Field(DamageText(), "Save damage", help="More damage, on a failed save")
    ] = None
    half: Annotated[bool, Field(YesNo(), "Half", help="A save only halves the damage")] = False
    knocks_prone: Annotated[bool, Field(YesNo(), "Knocks prone")] = False
    action: Annotated[
        Literal["attack", "bonus"],
        Field(OneOf(("attack", "bonus")), "Action", help="What it takes to use"),
    ] = "attack"
    text: Annotated[
        str, Field(Text(), "Text", help="Shown on a hit, and not applied", private=True)
    ] = ""

    @property
    def inferred_kind(self) -> ItemKind:
        return items.kind_by_name(self.name)

    @property
    def unapplied(self) -> str:
        return self.text

    @property
    def is_attack(self) -> bool:
        return self.attack is not None or bool(self.save or self.damage) or self.grabs

    @property
    def grabs(self) -> bool:
        """Any figure of a hold says so."""
        of_a_hold = self.escape_dc, self.holds, self.inflicts, self.ongoing, self.instead
        return self.grabs_anyway or any(of_a_hold) or bool(self.max_size and not self.knocks_prone)

    @property
    def squares(self) -> int | None:
        """How far it reaches, or None for a ranged attack that gives no range."""
        if self.reach is None:
            return None if self.kind == GUN else 1
        return max(1, squares(self.reach))

    def suits(self, size: str) -> bool:
        """Whether it can hold or knock down a creature of that size."""
        return not self.max_size or sizes_larger(size, self.max_size) <= 0

    def reaches(self, gap: int) -> bool:
        return self.squares is None or gap <= max(self.squares, squares(self.thrown or 0))

    def is_ranged_at(self, gap: int) -> bool:
        return self.kind == GUN or bool(self.thrown and gap > (self.squares or 1))


class Creature(creature.Creature, frozen=True, kw_only=True):
    geometry = SQUARES

    level: Annotated[int | None, Field(Whole(1, 30), "Level")] = None
    cr: Annotated[str | None, Field(Challenge(), "CR", ("challenge", "challenge rating"))] = None
    pb: Annotated[
        int | None,
        Field(
            Whole(0, 20),
            "PB",
            ("proficiency", "proficiency bonus"),
            help="Left out, it comes from the level or CR, or is 2",
        ),
    ] = None
    athletics: Annotated[int | None, Field(BONUS, "Athletics", help=_STR)] = None
    acrobatics: Annotated[int | None, Field(BONUS, "Acrobatics", help=_DEX)] = None
    sleight_of_hand: Annotated[int | None, Field(BONUS, "Sleight of Hand", help=_DEX)] = None
    str_save: Annotated[int | None, Field(BONUS, "Str save", ("strength save",), help=_STR)] = None
    dex_save: Annotated[int | None, Field(BONUS, "Dex save", ("dexterity save",), help=_DEX)] = None
    con_save: Annotated[int | None, Field(BONUS, "Con save", ("constitution save",), help=_CON)] = (
        None
    )
    attacks: Annotated[
        int, Field(Whole(1, MOST_ATTACKS), "Attacks", help="In one Attack action")
    ] = 1
    multiattack: Annotated[
        tuple[Routine, ...],
        Field(MultiattackText(), "Multiattack", help="It takes the place of Attacks"),
    ] = ()
    hands: Annotated[int, Field(Whole(0, 20), "Hands", ("holds",), help="Each can grapple")] = 2
    feats: Annotated[tuple[str, ...], Field(Feats(), "Feats", help="Grappler counts")] = ()
    unarmed_ability: Annotated[
        Literal["str", "dex"],
        Field(OneOf(("str", "dex")), "Unarmed ability", help="Dex for a monk"),
    ] = "str"
    immune: Annotated[tuple[str, ...], Field(_HARMS, "Immune", ("immunities",))] = ()
    resist: Annotated[tuple[str, ...], Field(_HARMS, "Resist", ("resistances",))] = ()
    vulnerable: Annotated[tuple[str, ...], Field(_HARMS, "Vulnerable", ("vulnerabilities",))] = ()
    exhaustion: Annotated[int, Field(Whole(0, 6), "Exhaustion", part="state")] = 0
    beyond: Annotated[
        str, Field(Text(), "Beyond", help="Its rules that are not applied", private=True)
    ] = ""

    items: tuple[Item, ...] = ()

    @property
    def proficiency(self) -> int:
        if self.pb is not None:
            return self.pb
        return 1 + ceil(max(1, self.level or Fraction(self.cr or 1)) / 4)

    def modifier(self, ability: str) -> int:
        return modifier(self.stat(ability))

    def bonus(self, total: str) -> int:
        """A skill, a save or a bare ability."""
        given = self._given(total)
        return self.modifier(ABILITY_OF.get(total, total)) if given is None else given

    def has_score(self, ability: str) -> bool:
        return {"str": self.strength, "dex": self.dex, "con": self.con}[ability] is not None

    def can_roll(self, total: str) -> bool:
        return self.has_score(ABILITY_OF[total]) or self._given(total) is not None

    def _given(self, total: str) -> int | None:
        return getattr(self, total.replace("-", "_")) if total in ABILITY_OF else None

    def derived(self) -> dict[str, int]:
        totals = {total: self.bonus(total) for total in ABILITY_OF if self.can_roll(total)}
        return {"pb": self.proficiency, **totals}

    @property
    def has_no_hit_points(self) -> bool:
        return self.hp is not None and self.damage >= self.hp

    @property
    def is_grappler(self) -> bool:
        return "grappler" in self.feats

    @property
    def exhaustion_level(self) -> int:
        """It can be given as a condition too, whose value is the level."""
        marked = self.has(EXHAUSTION) and max(1, self.value_of(EXHAUSTION))
        return max(self.exhaustion, marked)

    def which_of(self, conditions: Iterable[str]) -> list[str]:
        has = {condition.name for condition in self.conditions}
        return [name for name in conditions if name in has]

    @property
    def can_act(self) -> bool:
        return not (self.conditions and self.which_of(INCAPACITATING))

    @property
    def keeps_holds(self) -> bool:
        return self.can_act

    @property
    def cells_of_reach(self) -> int:
        return max((item.squares or 1 for item in self.items if item.kind != GUN), default=1)
