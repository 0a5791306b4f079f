"""Dice that belong to no fighter."""

from tussle.dice import Sum
from tussle.engine.lines import NOBODY
from tussle.engine.table import Roll
from tussle.errors import refused_with
from tussle.names import narrow
from tussle.referee.secrecy.reports import THE_GM
from tussle.running.resolution import Resolution


def read_dice(text: str) -> Sum:
    with refused_with("For the roll,"):
        return Sum.parse(narrow(text))


def gm_rolls(resolution: Resolution, key: str, dice: Sum) -> int:
    """Behind the screen, even from a fighter who happens to be called "the GM"."""
    return resolution.table.amount(Roll(THE_GM, key, dice, reveals=(NOBODY,), secret=True))
