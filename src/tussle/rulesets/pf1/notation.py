"""How a stat block writes bonuses, criticals, damage, a rake and a gullet."""

import re

from msgspec import Struct

from tussle.dice import Sum
from tussle.dice.damage import Part
from tussle.engine.kinds import Kind, Whole
from tussle.errors import UnreadableInput
from tussle.rulesets.d20.creature import BONUS, DIFFICULTY, HIT_POINTS
from tussle.rulesets.d20.written import Written, plain

IMMUNE = "immune"
COUNT = Whole(1, 20)
MOST_SPAN = 250  # which keeps the odds of a critical hit quick
MOST_ITERATIVES, MOST_PARTS = 8, 4

_DICE = r"\d*d\d+"
_PART = re.compile(rf"((?:{_DICE}|\d+)(?:[+-]\d+(?![\dd])|-{_DICE})*) ?([a-z][a-z /-]*)?")


class Bonuses(Kind, frozen=True):
    """One bonus, or one for each attack of a full attack."""

    def read(self, value: object) -> tuple[int, ...]:
        each = plain(value).lower().split("/")
        if len(each) > MOST_ITERATIVES:
            raise UnreadableInput(f"a weapon has at most {MOST_ITERATIVES} attacks")
        return tuple(map(BONUS.read, each))

    def write(self, value: tuple[int, ...]) -> object:
        return value[0] if len(value) == 1 else "/".join(f"{bonus:+}" for bonus in value)

    def describe(self) -> str:
        return "a bonus such as +5, or +11/+6"


class DefenceOrImmune(Kind, frozen=True):
    def read(self, value: object) -> int | str:
        if re.fullmatch(r"immune|can(['’]?t|not) be \w+", plain(value).lower()):
            return IMMUNE
        return DIFFICULTY.read(value)

    def describe(self) -> str:
        return f"{DIFFICULTY.describe()}, or {IMMUNE}"


class Critical(Struct, frozen=True):
    threat: int = 20  # the lowest face that threatens
    times: int = 2

    def __str__(self) -> str:
        threat = [f"{self.threat}-20"] if self.threat < 20 else []
        return "/".join(threat if threat and self.times == 2 else [*threat, f"x{self.times}"])


class CriticalText(Written, frozen=True):
    def read(self, value: object) -> Critical:
        text = plain(value).lower().replace(" ", "")
        found = re.fullmatch(r"/?(?:(1\d|20)(?:-20)?)?[/,]?(?:x([1-6]))?", text)
        if not found or not any(found.groups()):
            raise self.refusal(value)
        return Critical(int(found[1] or 20), int(found[2] or 2))

    def describe(self) -> str:
        return "a critical such as 19-20, x3 or 18-20/x3"


class WeaponDice(Struct, frozen=True):
    """A critical multiplies only the first part, so they are not gathered as `dice.Damage` is."""

    parts: tuple[Part, ...]

    @property
    def span(self) -> int:
        """From the least that it can roll to the most."""
        return sum(part.dice.most - part.dice.least for part in self.parts)

    def __str__(self) -> str:
        return " plus ".join(map(str, self.parts))


def _refuse_past_the_limit(span: int) -> None:
    if span > MOST_SPAN:
        raise UnreadableInput(f"it is past the limit; its rolls can differ by at most {MOST_SPAN}")


class DamageText(Written, frozen=True):
    def read(self, value: object) -> WeaponDice:
        text = re.sub(r" ?([+-]) ?", r"\1", plain(value).lower())
        text = re.sub(r" (points of )?damage\b|points of ", "", text)
        # In 2d6+1d4+3, the 3 is the weapon's.
        text = re.sub(rf"^({_DICE})((?:\+{_DICE})+)([+-]\d+)$", r"\1\3\2", text)
        pieces = re.split(rf"(?:,? plus |, ?| and )(?=d?\d)|\+(?={_DICE})|(?<=[a-z])\+", text)
        found = [_PART.fullmatch(piece) for piece in pieces]
        parts = [Part(Sum.parse(each[1]), (each[2] or "").strip()) for each in found if each]
        if len(parts) < len(pieces) or any(re.match(r"d$|plus\b", part.type) for part in parts):
            raise self.refusal(value)
        if len(parts) > MOST_PARTS:
            raise UnreadableInput(f"damage has at most {MOST_PARTS} terms")
        damage = WeaponDice(tuple(parts))
        _refuse_past_the_limit(damage.span)
        return damage

    def describe(self) -> str:
        return "damage such as 1d8+4, or 1d8+4 plus 1d6 fire"


class Reduction(Whole, frozen=True):
    """What overcomes it may follow: "5/silver"."""

    def split(self, text: str) -> tuple[str, str]:
        found = re.fullmatch(r"\s*(\d+)\s*/(\D*)", text)
        return (found[1], found[2] or "-") if found else (text, "")


class Rake(Struct, frozen=True):
    count: int
    limbs: str
    bonus: int
    damage: WeaponDice
    critical: Critical = Critical()

    def __str__(self) -> str:
        critical = "" if self.critical == Critical() else f"/{self.critical}"
        return f"{self.count} {self.limbs} {self.bonus:+}, {self.damage}{critical}"


class RakeText(Written, frozen=True):
    def read(self, value: object) -> Rake:
        pattern = r"(?:(\d+) )?([a-z][a-z ]*?)?,? ?([+-]\d+)[, ]+([^/]+)(?:/(.+))?"
        if not (found := re.fullmatch(pattern, plain(value).lower())):
            raise self.refusal(value)
        count, limbs, bonus, damage, critical = found.groups()
        rake = Rake(
            COUNT.read(count or (1 if limbs and not limbs.endswith("s") else 2)),
            limbs or "claws",
            BONUS.read(bonus),
            DamageText().read(damage),
            CriticalText().read(critical) if critical else Critical(),
        )
        _refuse_past_the_limit(rake.count * rake.damage.span)
        return rake

    def describe(self) -> str:
        return "a rake such as 2 claws +8, 1d4+2"


class Gullet(Struct, frozen=True):
    """What a swallowed creature takes each round, and what it must cut through."""

    damage: WeaponDice
    ac: int | None = None
    hp: int | None = None

    def __str__(self) -> str:
        ac = [] if self.ac is None else [f"AC {self.ac}"]
        return ", ".join([str(self.damage), *ac, *([f"{self.hp} hp"] if self.hp else [])])


class GulletText(Written, frozen=True):
    def read(self, value: object) -> Gullet:
        pattern = r"(.+?)(?:[,; ]+ac (\d+))?(?:[,; ]+(?:(\d+) ?hp|hp (\d+)))?"
        if not (found := re.fullmatch(pattern, plain(value).lower())):
            raise self.refusal(value)
        ac, hp = found[2], found[3] or found[4]
        return Gullet(
            DamageText().read(found[1]),
            DIFFICULTY.read(ac) if ac else None,
            HIT_POINTS.read(hp) if hp else None,
        )

    def describe(self) -> str:
        return "a gullet such as 5d6 acid, AC 15, 18 hp"
