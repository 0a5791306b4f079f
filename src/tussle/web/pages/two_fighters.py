"""What the first page shows as two fighters are typed: who they are, and who they might be."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct

from tussle.engine.kinds import LONGEST_NAME
from tussle.engine.ruleset import Ruleset
from tussle.exports.sheet_summary import in_a_line, kept_in_a_line, mob_name, mob_of, taken_as
from tussle.imports.pair import Entrant, Pair
from tussle.names import fold, has_word_starting, nearest
from tussle.rulesets import rulesets
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house, in_brief, write_house
from tussle.sheets.library import Library

MOST_SUGGESTED = 8
_MISSPELT = 0.8  # how alike a name must be


class Shelf(Struct, frozen=True):
    library: Library
    lines: dict[str, str]  # by name


def at_a_glance(pair: Pair) -> list[list[tuple[Entrant, str, str]]]:
    """By side: someone, their name and their numbers. One stands for a mob."""
    sheets = Sheets(pair.game, pair.house)
    return [list(_glances(sheets, side)) for side in pair.sides]


def _glances(sheets: Sheets, side: Sequence[Entrant]) -> Iterator[tuple[Entrant, str, str]]:
    for (_, line), alike in groupby(side, lambda e: (mob_of(e.fighter), _glance(sheets, e))):
        mob = list(alike)
        yield mob[0], mob_name([each.fighter.name for each in mob]), line


def _glance(sheets: Sheets, entrant: Entrant) -> str:
    """A few typed numbers leave the rest to the game, and the GM should know how."""
    line = in_a_line(sheets, entrant.fighter)
    usual = [
        f"{field.label} {value}" for field, value in taken_as(sheets, entrant.fighter) if value
    ]
    if line and usual and entrant.origin in ("typed", "amended"):
        return f"{line}. Taken as {', '.join(usual)}."
    return line


def known_in(pairs: Sequence[Pair], side: int) -> list[str]:
    """The games whose library or bestiary has that side."""
    found = ("library", "amended", "bestiary")
    return [pair.game.title for pair in pairs if pair.sides[side][0].origin in found]


def suggestions(
    typed: str, games: Sequence[Ruleset], rules: Mapping[str, Mapping[str, object]]
) -> list[str]:
    """The latest in the library or, once something is typed, any name that it could be."""
    if len(typed) > LONGEST_NAME:
        return []
    words = typed.split()
    in_turn = zip_longest(*(Library(each).sheets for each in games))
    kept = [name for names in in_turn for name in names if name]
    names = [name for name in kept if all(has_word_starting(name, word) for word in words)]
    houses = ((each, amend_house(each.house(), rules.get(each.id, {}))) for each in games)
    bestiaries = [found for game, house in houses if words and (found := game.bestiary(house))]
    names += [name for bestiary in bestiaries for name in bestiary.search(typed)]
    if fold(typed) in map(fold, names):
        return []
    # A digit means a count or a field, and so no slip in a name.
    if not names and not any(map(str.isdigit, typed)):
        known = kept + [name for bestiary in bestiaries for name in bestiary.sheets]
        return list(filter(None, [nearest(typed, known, _MISSPELT)]))
    return list(dict.fromkeys(names))[:MOST_SUGGESTED]


def rules_in_brief(pair: Pair) -> str:
    """Those that are changed or, with none, any that picks the monsters."""
    bestiary = pair.game.bestiary(pair.house)
    picking = (
        f"{rule} {getattr(pair.house, rule)}" for rule in (bestiary.others if bestiary else ())
    )
    return in_brief(write_house(pair.house)) or ", and ".join([*picking, "all as usual"])


def shelves() -> list[Shelf]:
    found = []
    for library in map(Library, rulesets()):
        if library.sheets or library.notices:
            found.append(Shelf(library, kept_in_a_line(library)))
    return found
