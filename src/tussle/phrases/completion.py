"""What could come next in a phrase that is being typed."""

from collections.abc import Sequence
from itertools import islice

from tussle.errors import TussleError
from tussle.names import unaccented
from tussle.phrases.moves import acting, can_make, legal_targets
from tussle.phrases.words import LEADING, LONGEST, MOST_WORDS_IN_A_NAME, VERBS, Vocabulary
from tussle.sheets.library import Library

_MOST_TARGETS = 50
_FOR_GROUPS = ("hurt", "heal", "mark", "set", "place", "remove")


def completions(vocabulary: Vocabulary, typed: str) -> tuple[str, list[str]]:
    """The unfinished end of what is typed, and the names and legal moves that could replace it."""
    words = typed[:LONGEST].split(" ")
    # A name can have spaces in it, so try the longest unfinished end first.
    for start in range(max(0, len(words) - MOST_WORDS_IN_A_NAME), len(words)):
        begun = " ".join(words[start:])
        key = f"{unaccented(begun)} " if begun.endswith(" ") else unaccented(begun)
        offers = _next_words(vocabulary, vocabulary.words(" ".join(words[:start])))
        if found := [word for word in dict.fromkeys(offers) if unaccented(word).startswith(key)]:
            return begun, found
    return "", []


def _next_words(vocabulary: Vocabulary, so_far: Sequence[str]) -> list[str]:
    viewer, names = vocabulary.viewer, vocabulary.names
    actor = acting(viewer)
    if not so_far:
        moves = _legal_moves(vocabulary, actor) if actor else vocabulary.moves
        return [*moves, *names, *VERBS, *LEADING]
    if so_far[0] == "add":
        bestiary = viewer.ruleset.bestiary(viewer.fight.house)
        is_at_the_name = all(word.isdecimal() for word in so_far[1:])
        known = [*Library(viewer.ruleset).sheets, *(bestiary.sheets if bestiary else ())]
        return [*names, *known] if is_at_the_name else []
    if so_far[0] == "rename":
        return [] if so_far[1:] else names
    try:
        at, verb = vocabulary.verb(so_far)
        if at or not verb:
            actor = vocabulary.fighter(so_far[0])
    except TussleError:
        return []
    if actor and verb is None:
        return [*_legal_moves(vocabulary, actor), *names]
    if actor and verb in vocabulary.moves and at == len(so_far) - 1:
        return list(islice(filter(None, legal_targets(viewer, verb, actor)), _MOST_TARGETS))
    if verb in _FOR_GROUPS:
        names = [*names, *vocabulary.groups]
    return [*names, *viewer.ruleset.conditions] if verb == "mark" else names


def _legal_moves(vocabulary: Vocabulary, actor: str) -> list[str]:
    return [move for move in vocabulary.moves if can_make(vocabulary.viewer, move, actor)]
