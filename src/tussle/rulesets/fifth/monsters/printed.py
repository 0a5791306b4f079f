"""A stat block in its parts, as its book has them, and the words that all of the parts share."""

import re
from typing import Literal

from msgspec import Struct

from tussle.rulesets.d20.written import LONGEST_TEXT

Section = Literal["trait", "action", "bonus", "other"]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: number for number, word in enumerate((*_NUMBERS, "eleven", "twelve"), 1)}
_COUNTS |= {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}

SIZE = f"(?:{'|'.join(SIZES)})"
NUMBER = rf"(?:{'|'.join(_NUMBERS)}|eleven|twelve|[1-9]\d?)\b"
FEET = r"\s?-?(?:ft\b\.?|feet\b|foot\b|')"
# How an attack roll begins, in either edition.
ATTACK_ROLL = (
    r"(?:Melee|Ranged)(?::?\s?or\s(?:Melee|Ranged))?(?::?\s?(?:Weapon|Spell|Magic|Magical))?"
    r":?\s?Attack(?:\sRoll)?\s?[:.]?\s?(?=[-+]\s?\d)"
)

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bft\.) (?=[A-Z])")


class Entry(Struct, frozen=True):
    """A trait or an action."""

    heading: str  # "Whelm (Recharge 4-6)"
    text: str
    section: Section

    @property
    def name(self) -> str:
        return self.heading.partition("(")[0].strip()

    @property
    def proviso(self) -> str:
        return self.heading.partition("(")[2].strip(" )")


class Printed(Struct):
    name: str = ""
    kind: str = ""  # "Large beast, unaligned"
    lines: dict[str, str] = {}  # "Speed": "20 ft., swim 30 ft."
    scores: dict[str, int] = {}
    saves: dict[str, int] = {}  # from the table of abilities
    entries: list[Entry] = []
    doubts: list[str] = []
    problems: list[str] = []


def count(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def sentences(text: str) -> list[str]:
    return list(filter(None, _SENTENCE_END.split(text.strip())))


def bare(text: str) -> str:
    """Words to match. Pasting loses commas, so none is relied on."""
    return " ".join(re.sub(r"[,;]", " ", text.lower()).split()).rstrip(".")


def fitted(text: str) -> str:
    """As much as a sheet has room for. A word longer than a name can be is parted."""
    words = " ".join(re.findall(r"\S{1,60}", text))
    return words if len(words) <= LONGEST_TEXT else words[: LONGEST_TEXT - 1] + "…"
