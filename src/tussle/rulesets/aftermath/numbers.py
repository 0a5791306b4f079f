"""What Aftermath! works out from an attribute or a score, and how sheets write them."""

from bisect import bisect_right

from tussle.dice import Total
from tussle.engine.kinds import Whole
from tussle.engine.rounding import to_nearest
from tussle.errors import UnreadableInput
from tussle.names import quoted

GROUP_STARTS = (0, 1, 5, 15, 25, 35, 45, 55, 65)
EFFECT_DICE = (
    *(Total(0, 1), Total(1, 3), Total(1, 6), Total(1, 10), Total(2, 6)),
    *(Total(2, 10), Total(2, 10, 1), Total(2, 10, 2), Total(2, 10, 2)),
)


def ast(attribute: int) -> int:
    return attribute // 2


def cst(attribute: int) -> int:
    return to_nearest(attribute, 3)


def group(attribute: int) -> int:
    return bisect_right(GROUP_STARTS, attribute) - 1


def effect_die(attribute: int, shift: int = 0) -> Total:
    return EFFECT_DICE[min(max(group(attribute) + shift, 0), len(EFFECT_DICE) - 1)]


class Attribute(Whole, frozen=True):
    """A number, or "15/7/5" as sheets print it with its AST and CST."""

    def read(self, value: object) -> int:
        if not isinstance(value, str) or "/" not in value:
            return super().read(value)
        attribute, *saves = (Whole.read(self, part) for part in value.split("/", 2))
        if saves != [ast(attribute), cst(attribute)]:
            raise UnreadableInput(
                f"{quoted(value)} does not add up, for {attribute} has AST {ast(attribute)} and "
                f"CST {cst(attribute)}; correct it, or give the attribute alone"
            )
        return attribute


class Bcs(Whole, frozen=True):
    def read(self, value: object) -> int:
        try:
            return super().read(value)
        except UnreadableInput as problem:
            try:
                score = Whole(self.high + 1, 999).read(value)
            except UnreadableInput:
                raise problem from None
            raise UnreadableInput(
                f"{score} is past a BCS's limit of {self.high}, and looks like a score; "
                "give the BCS, or add -score to the field's name"
            ) from None


class Score(Whole, frozen=True):
    """A skill's score, which is kept as its BCS."""

    def read(self, value: object) -> int:
        return super().read(value) // 5
