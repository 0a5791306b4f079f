"""Rounding as rulebooks do it."""

from fractions import Fraction
from functools import lru_cache


def to_nearest(numerator: int, denominator: int) -> int:
    """Halves go up, where Python's `round` would go to the even number."""
    return (2 * numerator + denominator) // (2 * denominator)


def multiplied(amount: int, multiplier: float) -> int:
    """To the nearest, with the multiplier as it was written: 0.35 is 35/100 and no float."""
    exact = _as_written(multiplier)
    return to_nearest(amount * exact.numerator, exact.denominator)


@lru_cache(maxsize=256)
def _as_written(number: float) -> Fraction:
    return Fraction(str(number))
