"""Telling many fighters apart: which of them fold together, and what a cut name must keep."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from tussle.referee.views import FighterView, FightView, HoldView
from tussle.running.groups import bands

_FEWEST_ALIKE = 3  # that make a group
_A_SCREENFUL = 14  # rows
_ALWAYS_FITS = 12  # letters
_WORD = re.compile(r"(?:\d+|[^\W\d_]{1,12}|.)[\W_]*", re.DOTALL)


class Group(Struct, frozen=True):
    title: str
    fighters: list[FighterView]
    alike: bool  # they are numbered, under the name in the title
    folded: bool  # to begin with


def groups(fighters: Sequence[FighterView]) -> list[Group]:
    """The players and then the NPCs, each followed by their numbered bands."""
    crowded = len(fighters) > _A_SCREENFUL
    found = []
    for title, npc in (("Players", False), ("NPCs", True)):
        side = [each for each in fighters if each.npc == npc]
        alike = _bands(side)
        banded = {each.name for band in alike.values() for each in band}
        if rest := [each for each in side if each.name not in banded]:
            found.append(Group(title, rest, alike=False, folded=False))
        found += [Group(name, band, alike=True, folded=crowded) for name, band in alike.items()]
    return found


def _bands(fighters: Sequence[FighterView]) -> dict[str, list[FighterView]]:
    by_name = {each.name: each for each in fighters}
    return {
        title: [by_name[name] for name in names]
        for title, names in bands(by_name).items()
        if len(names) >= _FEWEST_ALIKE
    }


def sets_to_tick(fighters: Sequence[FighterView]) -> list[tuple[str, list[str]]]:
    """The groups that a command can name, each with its members."""
    everyone = [each.name for each in fighters]
    players, npcs = ([each.name for each in fighters if each.npc == n] for n in (False, True))
    sets = [("All", everyone), ("Players", players), ("NPCs", npcs), *bands(everyone).items()]
    return [*(each for each in sets if each[1]), ("Nobody", [])]


def beaten_side(view: FightView) -> str | None:
    """One whose fighters have all fallen or are tied. A fight with one side has no such end."""
    tied = {bond.held for bond in view.bonds}
    sides = {
        side: [each.out or each.name in tied for each in view.fighters if each.npc == npc]
        for side, npc in (("player character", False), ("NPC", True))
    }
    if not all(sides.values()):
        return None
    return next((side for side, beaten in sides.items() if all(beaten)), None)


Pieces = list[tuple[str, bool]]


def name_pieces(fighters: Sequence[FighterView]) -> dict[str, Pieces]:
    """Each long name in pieces, with whether the piece tells it from a name that begins alike."""
    return _name_pieces(tuple(each.name for each in fighters))


@lru_cache(maxsize=16)
def _name_pieces(names: tuple[str, ...]) -> dict[str, Pieces]:
    split = {name: _WORD.findall(name) for name in names}
    can_follow = defaultdict(set)
    for words in split.values():
        for at, word in enumerate([*words, ""]):
            can_follow["".join(words[:at]).strip()].add(word.strip())

    def pieces(words: list[str]) -> Pieces:
        def tells(at: int) -> bool:
            return at > 0 and len(can_follow["".join(words[:at]).strip()]) > 1

        runs = groupby(range(len(words)), tells)
        return [("".join(words[at] for at in run), telling) for telling, run in runs]

    return {name: pieces(words) for name, words in split.items() if len(name) > _ALWAYS_FITS}


class Row(Struct, frozen=True, kw_only=True):
    """All that one fighter's row shows."""

    fighter: FighterView
    label: str  # as on their token
    held: list[HoldView]
    carried_by: list[str]
    holding: list[HoldView]
    names: dict[str, Pieces]  # theirs, and those at the other end of each hold
    acting: bool
    tick: str | None  # what the game calls one, while turns are running
    shortcut: str | None

    @property
    def actions_left(self) -> list[int] | None:
        """The ticks at which they still act. One count of initiative is no news."""
        fighter = self.fighter
        has_several = self.tick and fighter.initiative is None and not fighter.out
        return fighter.actions if has_several else None
