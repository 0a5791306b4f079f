"""A fighter, as every game has one. A game's subclass adds the numbers on its sheet."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Final, Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.fields import Field, declared_fields
from tussle.engine.kinds import Name, OneOf, Whole, YesNo
from tussle.engine.space import HEXES, Cell, Geometry
from tussle.engine.space.place_kind import PlaceText
from tussle.engine.time.conditions import Condition as Condition
from tussle.engine.time.conditions import Moment as Moment
from tussle.errors import MissingStat

MOST_DAMAGE = 99_999

PRONE, UNCONSCIOUS, DEAD, SURPRISED = "prone", "unconscious", "dead", "surprised"

ItemId = tuple[str, str]
ItemKind = Literal["held", "gun", "natural", "worn"]

HELD: Final = "held"
GUN: Final = "gun"  # any ranged weapon
NATURAL: Final = "natural"
WORN: Final = "worn"

_ITEM_KINDS = OneOf(get_args(ItemKind), also=(("weapon", HELD), ("ranged", GUN)))


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Annotated[str, Field(Name(), "Item")]
    owner: str = ""  # whose sheet it came from, whoever has it now
    wear: int = 0
    broken: bool = False
    stated_kind: Annotated[
        ItemKind | None,
        Field(_ITEM_KINDS, "Kind", help="A gun is any ranged weapon", name="kind"),
    ] = None

    @property
    def kind(self) -> ItemKind:
        return self.stated_kind or self.inferred_kind

    @property
    def inferred_kind(self) -> ItemKind:
        """What the game takes it for, when its sheet does not say."""
        return HELD

    @property
    def unapplied(self) -> str:
        """What its sheet says that no rule reads. The GM is shown it when a use succeeds."""
        return ""

    @property
    def is_guessed(self) -> bool:
        """Whether it is taken for something other than held, without its sheet saying so."""
        return self.stated_kind is None and self.kind != HELD

    @property
    def in_hand(self) -> bool:
        return self.kind not in (NATURAL, WORN)

    @property
    def id(self) -> ItemId:
        return self.owner, self.name


class Skill(Struct, frozen=True, omit_defaults=True):
    """A skill of the sheet's own, and the rolls that it helps."""

    name: str
    level: int
    helps: tuple[str, ...] = ()


class Fighter(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    geometry: ClassVar[Geometry] = HEXES  # the map that this game's fighters stand on

    name: Annotated[str, Field(Name(), "Name", ("character", "character name", "fighter"))]
    npc: Annotated[
        bool, Field(YesNo(), "NPC", help="Players do not see its numbers", part="habit")
    ] = False
    hidden: Annotated[
        bool, Field(YesNo(), "Hidden", help="Players do not see it at all", part="sight")
    ] = False
    revealed: Annotated[
        bool, Field(YesNo(), "Revealed", help="Players see this NPC's numbers", part="sight")
    ] = False
    dice: Annotated[
        Literal["digital", "real"],
        Field(
            OneOf(("digital", "real")),
            "Dice",
            help="With real dice, each roll is asked for",
            part="habit",
        ),
    ] = "digital"
    react: Annotated[
        Literal["ask", "always", "never"],
        Field(
            OneOf(("ask", "always", "never")),
            "React",
            help="Whether to take reactions",
            part="habit",
        ),
    ] = "ask"
    damage: Annotated[
        int, Field(Whole(0, MOST_DAMAGE), "Damage taken", name="damage-taken", part="state")
    ] = 0
    lethal: Annotated[
        int,
        Field(
            Whole(0, MOST_DAMAGE),
            "Lethal taken",
            help="Of that damage",
            name="lethal-taken",
            part="state",
        ),
    ] = 0
    conditions: tuple[Condition, ...] = ()
    items: tuple[Item, ...] = ()
    skills: tuple[Skill, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    place: Annotated[
        Cell | None,
        Field(
            PlaceText(),
            "Place",
            help="Where they join the map. Several with one place are put around it",
            written=False,
            part="state",
            or_note=True,
        ),
    ] = None
    actions: tuple[int, ...] | None = None  # the ticks left this turn; None until scheduled
    spent: int = 0
    used: tuple[tuple[str, int], ...] = ()  # of each budget, since it was last filled

    def at_rest(self) -> Self:
        """Less what changes with every action, so that what is worked out for them can be kept."""
        return replace(self, damage=0, lethal=0, place=None, actions=None, spent=0, used=())

    def stat(self, name: str) -> int:
        """A number from the sheet, which a rule cannot do without."""
        field = declared_fields(type(self))[name]
        value: int | None = getattr(self, field.attribute)
        if value is None:
            raise MissingStat(
                f"{self.name} has no {field.label}, which this needs. Add it to their sheet.",
                self.name,
                terminal=f"Give it as {name}=N.",
                field=name,
            )
        return value

    def derived(self) -> dict[str, int]:
        """The numbers that the game works out from the sheet, as far as the sheet allows."""
        return {}

    def without(self, lost: Sequence[Item]) -> Self:
        """Their sheet as it is to be written, now that these items of theirs are elsewhere."""
        return self

    def stamina(self) -> int | None:
        """The number that damage is measured against."""
        return None

    @property
    def cells_across(self) -> int:
        """Their size on a map of squares. Anyone can see it."""
        return 1

    @property
    def cells_of_reach(self) -> int:
        """How far away they can attack from."""
        return 1

    def condition(self, name: str, cause: str | None = None) -> Condition | None:
        """The first of that name, or the one with that cause."""
        for condition in self.conditions:
            if condition.name == name and cause in (None, condition.cause):
                return condition
        return None

    def value_of(self, condition: str) -> int:
        """The highest value from any source, since they do not add up."""
        return max((c.value or 0 for c in self.conditions if c.name == condition), default=0)

    def has(self, condition: str) -> bool:
        for each in self.conditions:  # noqa: SIM110 (`any` takes three times as long)
            if each.name == condition:
                return True
        return False

    @property
    def out(self) -> bool:
        return bool(self.conditions) and (self.has(UNCONSCIOUS) or self.has(DEAD))

    @property
    def keeps_holds(self) -> bool:
        """Whether they can hold anyone. In some games it takes less than being out to let go."""
        return not self.out

    @property
    def can_act(self) -> bool:
        return not self.out
