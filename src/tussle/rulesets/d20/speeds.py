"""A creature's speeds: on foot, and by flying, swimming, climbing or burrowing."""

import re

from tussle.engine.kinds import Kind, Whole, as_text
from tussle.errors import UnreadableInput
from tussle.names import quoted
from tussle.rulesets.d20.written import plain

Speeds = tuple[tuple[str, int], ...]  # each way of moving, with its feet

_UNIT = r" ?(?:ft\b\.?|feet|foot|')"
_OTHER = re.compile(rf"\b(fly|swim|climb|burrow)[a-z]*:? ?(\d{{1,3}})(?:{_UNIT}|(?= ?[,;]|$))")
# What holds only in one shape: "fly 60 ft. (bat form only)", or "(fly 60 ft. in bat form)".
_IN_ONE_SHAPE = re.compile(r"[^,;()]*\([^()\d]*\b(?:only|form)\b[^()]*\)")
_ASIDE = re.compile(r"\([^()]*\)")


def _in_any_shape(speeds: str) -> str:
    """In lower case, less asides and what holds only in one shape."""
    return _ASIDE.sub("", _IN_ONE_SHAPE.sub("", speeds.lower()))


class Feet(Whole, frozen=True):
    """It may have its unit: "30 ft."."""

    def read(self, value: object) -> int:
        found = re.fullmatch(rf"(\d+){_UNIT}", as_text(value), re.IGNORECASE)
        return super().read(found[1] if found else value)


class Speed(Feet, frozen=True):
    """On foot, but the others may follow: "40 ft., swim 20 ft."."""

    def split(self, text: str) -> tuple[str, str]:
        written = _in_any_shape(plain(text)).strip(" ,;")
        other = _OTHER.search(written)
        on_foot, others = (
            (written[: other.start()], written[other.start() :]) if other else (written, "")
        )
        on_foot = re.sub(r"^walk(?:ing)?:? ", "", on_foot).strip(" ,;/")
        return on_foot or ("0" if others else text), others


class OtherSpeeds(Kind, frozen=True):
    def read(self, value: object) -> Speeds:
        text = _ASIDE.sub("", plain(value).lower())
        found = [_OTHER.fullmatch(each.strip()) for each in re.split(r"[,;]", text)]
        if not all(found):
            raise UnreadableInput(f"{quoted(value)} is not {self.describe()}")
        return tuple({each[1]: int(each[2]) for each in found if each}.items())

    def write(self, value: Speeds) -> object:
        return ", ".join(f"{way} {feet}" for way, feet in value)

    def describe(self) -> str:
        return "feet to fly, swim, climb or burrow, such as fly 60, swim 30"


def other_speeds_in(line: str) -> dict[str, object]:
    """The field that a stat block's Speed gives, if it gives any."""
    always = _in_any_shape(line[:400])
    found = tuple((way, int(feet)) for way, feet in _OTHER.findall(always) if int(feet))
    return {"other-speeds": OtherSpeeds().write(found)} if found else {}
