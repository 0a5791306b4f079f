"""How a sheet writes a save, damage, damage each turn, a Multiattack and a challenge rating."""

import re
from fractions import Fraction
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from tussle.dice import Damage
from tussle.engine.kinds import Kind, Name, OneOf, Whole
from tussle.errors import UnreadableInput
from tussle.names import quoted
from tussle.rulesets.d20.written import Written, plain
from tussle.rulesets.fifth.words import DAMAGE_TYPES

DC = Whole(1, 60)
MOST_ATTACKS, MOST_ROUTINES = 12, 8

_ABILITIES = OneOf(
    ("str", "dex", "con"), also=(("strength", "str"), ("dexterity", "dex"), ("constitution", "con"))
)


class SomeOf(Kind, frozen=True):
    options: tuple[str, ...]
    what: str

    def read(self, value: object) -> tuple[str, ...]:
        words = re.split(r"[,;\s]+", plain(value))
        one = OneOf(self.options)
        return tuple(dict.fromkeys(one.read(word) for word in words if word not in ("", "and")))

    def write(self, value: tuple[str, ...]) -> object:
        return ", ".join(value)

    def describe(self) -> str:
        return f"{self.what}, with commas between"


_RATINGS = ("1/8", "1/4", "1/2", *map(str, range(31)))


class Challenge(Written, frozen=True):
    def read(self, value: object) -> str:
        """A spreadsheet may have made 1/2 into ½ or 0,5, and 3 into 3.0."""
        text = plain(normalize("NFKC", plain(value))).replace(",", ".")
        if re.fullmatch(r"\d*\.?\d+|1/[248]", text) and str(Fraction(text)) in _RATINGS:
            return str(Fraction(text))
        raise self.refusal(value)

    def describe(self) -> str:
        return "a challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30"


class Save(Struct, frozen=True):
    ability: str
    dc: int

    def __str__(self) -> str:
        return f"{self.ability} {self.dc}"


class SaveText(Written, frozen=True):
    def read(self, value: object) -> Save:
        words = re.findall(r"[^\W\d]+|-?\d+", plain(value).lower())
        words = sorted(word for word in words if word != "dc")
        if len(words) != 2 or words[0].isalpha():
            raise self.refusal(value)
        return Save(_ABILITIES.read(words[1]), DC.read(words[0]))

    def describe(self) -> str:
        return "an ability and a DC, such as str 12"


class DamageText(Kind, frozen=True):
    def read(self, value: object) -> Damage:
        damage = Damage.parse(plain(value))
        for part in damage.parts:
            if part.type:
                OneOf(DAMAGE_TYPES).read(part.type)
        return damage

    def write(self, value: Damage) -> object:
        return value.notation()

    def describe(self) -> str:
        return "damage such as 1d8+2, or 2d6+3 slashing + 1d6 acid"


class Ongoing(Struct, frozen=True, omit_defaults=True):
    """Damage that a hold does in each round."""

    damage: Damage
    whose: Literal["target", "holder"] = "target"
    when: Literal["start", "end"] = "start"

    def __str__(self) -> str:
        return f"{self.damage.notation()} at {self.when} of {self.whose}"


class OngoingText(Written, frozen=True):
    def read(self, value: object) -> Ongoing:
        timing = r"(?:(start|end)(?: of)? )?(?:the )?(target|holder)(?:'s)?(?: turns?)?"
        text = plain(value).lower()
        found = re.fullmatch(rf"(.+?)(?:,? (?:at |on )?(?:the )?{timing})?", text)
        if not found or " at " in found[1]:
            raise self.refusal(value)
        return Ongoing(
            DamageText().read(found[1]),
            "holder" if found[3] == "holder" else "target",
            "end" if found[2] == "end" else "start",
        )

    def describe(self) -> str:
        return "damage and whose turn, such as 2d6 piercing at start of target, or at end of holder"


class Attacks(Struct, frozen=True):
    """So many attacks, each of which can be any of the names."""

    count: int
    names: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.count} {'/'.join(self.names)}"


Routine = tuple[Attacks, ...]


class MultiattackText(Kind, frozen=True):
    def read(self, value: object) -> tuple[Routine, ...]:
        routines = tuple(
            tuple(map(self._attacks, routine.split(","))) for routine in plain(value).split(";")
        )
        longest = max(sum(each.count for each in routine) for routine in routines)
        if len(routines) > MOST_ROUTINES or longest > MOST_ATTACKS:
            raise UnreadableInput(
                f"a Multiattack has at most {MOST_ROUTINES} routines of {MOST_ATTACKS} attacks"
            )
        return routines

    def _attacks(self, text: str) -> Attacks:
        found = re.fullmatch(r"(?:(\d+) )?(\D.*)", text.strip())
        if not found:
            raise UnreadableInput(f"{quoted(text.strip())} names no attack; give {self.describe()}")
        count = Whole(1, MOST_ATTACKS).read(found[1] or 1)
        return Attacks(count, tuple(map(Name().read, found[2].split("/"))))

    def write(self, value: tuple[Routine, ...]) -> object:
        return "; ".join(", ".join(map(str, routine)) for routine in value)

    def describe(self) -> str:
        return "attacks such as 2 Claw, 1 Bite/Tail, with a ; before another routine"
