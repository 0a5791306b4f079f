"""What each kind of item allows, and picking one by name when two can share it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tussle.engine.fight import I
from tussle.engine.fighter import GUN, HELD, NATURAL, WORN, Fighter, Item, ItemKind
from tussle.errors import AmbiguousInput, IllegalMove, UnreadableInput
from tussle.names import fold, listed, pick

NAME_AND_DICE = r"(?i)(.*[^\s:(\[])[\s:(\[]+(\d+d\d+(?: ?[+-] ?\d+)?)[)\]]?"

_BODY_PARTS = (
    "(bite|claw|fang|tooth|teeth|jaw|talon|beak|tusk|sting|stinger|tail|tentacle|pincer|mandible"
    "|hoof|hoove|paw|fist|gore|slam)s?|horns|antlers"
)
_RANGED = r"\w*gun|pistol|revolver|rifle|carbine|musket|(cross|long|short|horn)?bow|sling"
_IS = {
    HELD: "is a held item",
    GUN: "is a ranged weapon",
    NATURAL: "is part of its owner's body",
    WORN: "is worn",
}


def is_taken(item: Item, bearer: Fighter) -> bool:
    """Whether it is from someone else's sheet."""
    return item.owner not in ("", bearer.name)


@lru_cache(maxsize=1024)
def last_word(name: str) -> str:
    """What a name says that a thing is: a "Claw hammer (rusty)" is a hammer."""
    words = re.findall(r"[^\W\d_]+", re.split(r"[(,]| of ", fold(name))[0])
    return words[-1] if words else ""


@lru_cache(maxsize=1024)
def sounds_natural(name: str) -> bool:
    return bool(re.fullmatch(_BODY_PARTS, last_word(name)))


@lru_cache(maxsize=1024)
def sounds_ranged(name: str) -> bool:
    return bool(re.fullmatch(_RANGED, last_word(name)))


@lru_cache(maxsize=1024)
def kind_by_name(name: str) -> ItemKind:
    return NATURAL if sounds_natural(name) else GUN if sounds_ranged(name) else HELD


def in_hand(items: Iterable[I]) -> list[I]:
    """Those that can be knocked from a hand."""
    return [item for item in items if item.in_hand]


def removable(items: Iterable[I]) -> list[I]:
    """Those that can be taken, dropped or given."""
    return [item for item in items if item.kind != NATURAL]


def wieldable(items: Iterable[I]) -> list[I]:
    """Those that a blow can be struck with."""
    return [item for item in items if item.kind != WORN]


def guns(items: Iterable[I]) -> list[I]:
    return [item for item in items if item.kind == GUN]


def unfit(item: Item, role: str) -> IllegalMove:
    return IllegalMove(
        f"The {item.name} {_IS[item.kind]}, so it cannot be the {role}. "
        "If that is wrong, change its item-kind."
    )


def labelled(items: Iterable[I]) -> dict[str, I]:
    """By name; a second Knife is "Knife #2"."""
    labels: dict[str, I] = {}
    for item in items:
        label, number = item.name, 1
        while label in labels:
            number += 1
            label = f"{item.name} #{number}"
        labels[label] = item
    return labels


def pick_item(items: Sequence[I], word: str | None, role: str, others: Sequence[I] = ()) -> I:
    """The named item, or the only one. Of the `others`, one that is named is refused by kind."""
    if word == GUN and guns(items) and not _named([*items, *others], word):
        items, word = guns(items), None
    if word and (written := re.fullmatch(NAME_AND_DICE, word)) and not _named(items, word):
        word = written[1]  # a sheet's "Bite 1d6" has become a Bite
    labels = labelled(items)
    if word is not None and (meant := _named([*items, *others], word)) and meant not in items:
        raise unfit(meant, role)
    if not labels:
        raise IllegalMove(f"There is no {role} here.")
    if word is not None:
        return labels[pick(word, labels, role, prefix=True)]
    if len(labels) > 1:
        raise AmbiguousInput(f"The {role} could be {listed(labels)}. Name one.")
    return items[0]


def _named(items: Sequence[I], word: str) -> I | None:
    labels = labelled(dict.fromkeys(items))
    try:
        return labels[pick(word, labels, "item", prefix=True)]
    except (AmbiguousInput, UnreadableInput):
        return None
