"""What a weapon does for someone who takes it from its owner."""

import re

from msgspec.structs import replace

from tussle.dice.damage import Part
from tussle.engine.fighter import Item


def enhancement(weapon: Item) -> int:
    """The 1 of a "+1 longsword", which goes with the weapon."""
    found = re.search(r"\+(\d)\b", weapon.name)
    return int(found[1]) if found else 0


def in_new_hands(weapon: Item, parts: tuple[Part, ...], ability: int) -> tuple[Part, ...]:
    """Its damage, with the new wielder's bonus for its owner's. With no dice, it has no bonus."""
    own, *extra = parts
    if not own.dice.count:
        return parts
    return replace(own, dice=replace(own.dice, plus=ability + enhancement(weapon))), *extra
