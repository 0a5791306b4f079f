"""Words that stand for several fighters: "Zombies", "players", "npcs" and "all"."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from tussle.engine.fight import Fight
from tussle.errors import UnreadableInput
from tussle.labels import stem_and_number
from tussle.names import loose, quoted, same, unaccented
from tussle.plurals import forms_of
from tussle.running.legality import find_fighter

SIDES = {"players": (False,), "npcs": (True,), "all": (False, True)}  # by whether they are NPCs


def members(fight: Fight, *words: str, among: Collection[str] | None = None) -> list[str]:
    """Everyone whom these names and groups stand for, each once. A whole name beats a group."""
    names = fight.fighters if among is None else among
    found: list[str] = []
    for word in words:
        group = None if same(word, names) else group_called(fight, word, names)
        if group == []:
            raise UnreadableInput(f"Nobody is in the group {quoted(word)}. Add them first.")
        found += group or [find_fighter(fight, word, among)]
    return list(dict.fromkeys(found))


def group_called(fight: Fight, word: str, names: Collection[str]) -> list[str] | None:
    """None if the word is no group's."""
    if side := SIDES.get(unaccented(word)):
        return [name for name in names if fight.fighters[name].npc in side]
    found, forms = bands(names), forms_of(word)
    whole = [stem for stem in found if loose(stem) in map(loose, forms)]
    if len(whole) > 1:  # Zombie and Zombies can both be in a fight, and so can Zoë and Zoe
        whole = [exact] if (exact := same(word, whole)) else whole
    # "Wolves" will do for Dire Wolves, if there are no others.
    ends = tuple(f" {unaccented(form)}" for form in forms[1:])
    meant = whole or [stem for stem in found if unaccented(stem).endswith(ends)]
    # So will "Goblins" for Goblin Warriors, but beside a Guard, "Guards" are not Guard Dogs.
    if not (meant or any(same(form, names) for form in forms)):
        starts = tuple(f"{unaccented(form)} " for form in forms[1:])
        meant = [stem for stem in found if unaccented(stem).startswith(starts)]
    return found[meant[0]] if len(meant) == 1 else None


def bands(names: Iterable[str]) -> dict[str, list[str]]:
    """Numbered fighters by the name that they share. Zombie 2 is a copy of Zombie, who counts."""
    alike: dict[str, list[str]] = defaultdict(list)
    for name in names:
        alike[stem_and_number(name)[0]].append(name)
    return {stem: band for stem, band in alike.items() if band != [stem]}
