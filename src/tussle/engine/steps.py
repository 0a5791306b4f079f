"""The record of how something was resolved. The log keeps these, so they are part of its format."""

from typing import Literal

from msgspec import Struct

from tussle.dice.kind import Mark
from tussle.engine.lines import Fact, Line
from tussle.engine.rulebook import Cite

Source = Literal["digital", "real", "chosen", "habit", "assumed"]


class Rolled(Struct, frozen=True, tag=True, omit_defaults=True):
    who: str
    key: str
    dice: str
    faces: tuple[int, ...]
    marks: tuple[Mark, ...]
    reading: str
    needs: str
    terms: tuple[tuple[str, Cite | None], ...]
    source: Source
    reveals: tuple[str, ...] = ()
    secret: bool = False


class Chosen(Struct, frozen=True, tag=True, omit_defaults=True):
    who: str
    key: str
    answer: str
    source: Source
    reaction: bool = False
    fighter: bool = False  # the answer is a fighter's name


class Noted(Struct, frozen=True, tag=True):
    text: str
    rule: Cite


Step = Rolled | Chosen | Noted


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One move, automatic step or override: what happened, how, and what followed."""

    kind: Literal["move", "automatic", "turn", "override"]
    line: Line
    steps: tuple[Step, ...] = ()
    followed: tuple[Line, ...] = ()
    move: str | None = None
    actor: str | None = None
    target: str | None = None
    result: str | None = None
    figures: dict[str, Fact] = {}
    forced: bool = False
