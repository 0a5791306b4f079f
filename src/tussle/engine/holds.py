"""A hold, how it is told, and which holds a game allows."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from tussle.engine.fields import Field
from tussle.engine.kinds import Whole

NO_HOLDER = ""  # of a bond; no fighter has this name

# For a game whose sheets can say so.
MOST_HOLDS = Field(
    Whole(0, 20), "Holds", help="How many it can keep at once", name="holds", or_note=True
)


class GripStyle(Struct, frozen=True):
    """What a hold's `grip` is, who may see it, and the words for it."""

    kind: Literal["strength", "location", "dc", "other"]
    secret: bool  # it is seen only by those who see the numbers of someone privy to the hold
    after: str  # follows "Ann holds Bo"
    alone: str = "{}"  # as a label
    stated: str = "{}"  # follows "the hold is"

    def words(self, grip: int | str) -> str:
        return self.after.format(spoken(grip))

    def label(self, grip: int | str) -> str:
        return self.alone.format(spoken(grip))


STRENGTH = GripStyle("strength", secret=True, after=", with a hold of {}", alone="hold {}")
LOCATION = GripStyle("location", secret=False, after=" by the {}", stated="on the {}")
ESCAPE_DC = GripStyle("dc", secret=True, after=", escape DC {}", alone="DC {}", stated="DC {}")
NAMED = GripStyle("other", secret=False, after="")  # "grappled", "pinned": the manner says it all


def spoken(grip: int | str) -> str:
    return str(grip).replace("-", " ")


class Hold(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A link from one fighter to another: a hold, a snare or a carry. A bond has no holder."""

    holder: str
    held: str
    key: str = ""  # tells it from the holder's other holds on this fighter; anyone can see it

    @property
    def id(self) -> tuple[str, str, str]:
        return self.holder, self.held, self.key

    def untallied(self) -> Self:
        """Less any running total that is read only by moves that can set the hold afresh. A
        duel then works out the other moves once, whatever the total."""
        return self

    @property
    def label(self) -> str:
        """What to call it among the pair's holds."""
        return self.key or "hold"

    @property
    def grip(self) -> int | str | None:
        """Its strength, place or the like. Only a willing carry has none."""
        raise NotImplementedError

    @property
    def style(self) -> GripStyle:
        """A game says which. One written for release 1.0.0 could not, and is read as it was."""
        return LOCATION if isinstance(self.grip, str) else STRENGTH

    @property
    def privy(self) -> tuple[str, ...]:
        """Whose number a secret grip is. A DC comes off the holder's sheet, so is theirs alone."""
        if not self.holder:
            return (self.held,)
        return (self.holder,) if self.style.kind == "dc" else (self.holder, self.held)

    @property
    def willing(self) -> bool:
        """Whether it is between friends, and so nothing to escape from."""
        return self.grip is None

    @property
    def carries(self) -> bool:
        """Whether the held fighter shares the holder's place, and goes wherever they go."""
        return False

    @property
    def reach(self) -> int:
        """The most cells that can lie from one of the pair to the other."""
        return 1

    @property
    def manner(self) -> str:
        """What a bystander would call it, as a verb: "holds", "carries"."""
        return "holds"

    @property
    def written(self) -> str:
        """What the GM would type to make it."""
        return "" if self.grip is None else str(self.grip)

    def other(self, name: str) -> str:
        return self.held if name == self.holder else self.holder


def joined(holds: Sequence[Hold], *names: str) -> list[str]:
    """These fighters, and everyone joined to them by the holds, however long the chain."""
    chain = list(names)
    for name in chain:
        for hold in holds:
            if name in (hold.holder, hold.held) and hold.other(name) not in chain:
                chain.append(hold.other(name))
    return chain


class HoldPolicy(Struct, frozen=True, kw_only=True):
    """Which holds a fight can contain."""

    mutual: bool = False  # two can hold each other, and more can make a ring
    several: bool = False  # one can have many holds on another, each with its own key
    plain: str = ""  # as the GM would write a hold whose figures all come from the sheets
    bonds: str = ""  # what someone in a bond is, such as "tied"; left out, there are no bonds
    usual_bond: str = ""  # as the GM would write the one that `mark NAME tied` makes
