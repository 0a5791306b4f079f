"""One die that passes at or under a number."""

from collections.abc import Sequence
from enum import StrEnum

from tussle.dice.kind import Mark
from tussle.dice.single import OneDie


class Grade(StrEnum):
    CRIT = "crit"
    PASS = "pass"
    FAIL = "fail"
    CRIT_MISS = "crit miss"

    @property
    def passed(self) -> bool:
        return self is Grade.CRIT or self is Grade.PASS


class Under(OneDie[Grade], frozen=True):
    """With `naturals`, a 1 is always a crit, and the top face always a crit miss."""

    number: int
    naturals: bool = True
    crit_up_to: int = 0

    def read(self, faces: Sequence[int]) -> Grade:
        (face,) = faces
        if self.naturals and face == 1:
            return Grade.CRIT
        if self.naturals and face == self.sides:
            return Grade.CRIT_MISS
        if face > self.number:
            return Grade.FAIL
        return Grade.CRIT if face <= self.crit_up_to else Grade.PASS

    def marks(self, faces: Sequence[int]) -> list[Mark]:
        return ["success" if self.read(faces).passed else "failure"]

    def needs(self) -> str:
        return "a natural 1" if self.naturals and self.number < 1 else f"{self.number} or under"
