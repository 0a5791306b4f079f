"""Reading the GM's changes to a roll, such as "dice=+1" or "dodge.skill=athletics"."""

import re
from collections.abc import Iterable, Sequence

from tussle.engine.adjusting import Adjustment, Aspect, AspectKind
from tussle.engine.kinds import Name, Whole
from tussle.errors import UnreadableInput, refused_with
from tussle.names import narrow, pick, quoted, squash

MOST_ADJUSTMENTS = 20
_AMOUNT = Whole(-60, 60)
_EDGES = {"+1": 1, "1": 1, "-1": -1}
_FORM = r"(?:([\w-]+)\.)?([\w-]+) ?= ?(.+)"


def read_adjustments(
    texts: Sequence[str], rolls: Sequence[str], aspects: Iterable[Aspect]
) -> dict[str, tuple[Adjustment, ...]]:
    """By the roll's key. One that names no roll is for the first."""
    if len(texts) > MOST_ADJUSTMENTS:
        raise UnreadableInput(f"A move takes at most {MOST_ADJUSTMENTS} adjustments.")
    kinds = {name: aspect.kind for aspect in aspects for name in (aspect.name, *aspect.also)}
    by_roll: dict[str, tuple[Adjustment, ...]] = {}
    for text in texts:
        form = re.fullmatch(_FORM, narrow(text).strip()[:200])
        if not form:
            raise UnreadableInput(
                f"{quoted(text)} is not an adjustment. Write [ROLL.]WHAT=VALUE, such as dice=+1."
            )
        if not rolls:
            raise UnreadableInput("This move has no roll that can be adjusted.")
        roll = pick(form[1], rolls, "roll to adjust called") if form[1] else rolls[0]
        aspect = pick(form[2], kinds, "adjustment")
        with refused_with(f"In the adjustment {quoted(text)},"):
            new = _adjustment(aspect, kinds[aspect], form[3])
            by_roll[roll] = _after(by_roll.get(roll, ()), new)
    return by_roll


def fitting(texts: Sequence[str], rolls: Sequence[str]) -> tuple[str, ...]:
    """Those that are for one of these rolls."""
    if not rolls:
        return ()
    keys = ("", *map(squash, rolls))
    return tuple(t for t in texts if squash(narrow(t).partition("=")[0].rpartition(".")[0]) in keys)


def _after(earlier: tuple[Adjustment, ...], new: Adjustment) -> tuple[Adjustment, ...]:
    overrides = new.absolute or new.skill is not None
    if overrides and any(each.aspect == new.aspect and each != new for each in earlier):
        raise UnreadableInput(f"an earlier one to {new.aspect} would be lost; keep one")
    return (*earlier, new)


def _adjustment(aspect: str, kind: AspectKind, value: str) -> Adjustment:
    if kind == "skill":
        return Adjustment(aspect, skill=Name().read(value))
    if kind == "advantage":
        if value not in _EDGES:
            raise UnreadableInput("write +1 for advantage, or -1 for disadvantage")
        return Adjustment(aspect, _EDGES[value])
    return Adjustment(aspect, _AMOUNT.read(value), absolute=value[0] not in "+-")
