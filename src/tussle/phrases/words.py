"""Splitting a phrase into words, and finding its verb."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tussle.engine.everyday import IDIOMS
from tussle.engine.fighter import NATURAL
from tussle.errors import UnreadableInput
from tussle.labels import bearer
from tussle.names import (
    fold,
    has_word_starting,
    loose,
    nearest,
    pick,
    quoted,
    shortens,
    squash,
    unaccented,
)
from tussle.plurals import forms_of
from tussle.referee.secrecy.players import find_known
from tussle.referee.secrecy.viewer import Viewer
from tussle.running.groups import SIDES, bands, group_called, members

LONGEST = 2000
MOST_WORDS_IN_A_NAME = 8
_SHORTEST_START = 3  # in letters, before a number: "to 2" is not Toad 2

# What can be said apart from the game's moves.
VERBS = (
    *("next", "undo", "redo", "show", "log", "options", "odds", "advice", "check", "answer"),
    *("cancel", "add", "import", "remove", "set", "hurt", "heal", "mark", "hold", "place", "item"),
    *("give", "replay", "house", "rolls", "rules", "help", "quit"),
)
# These are verbs only in full, and first, for what follows them is the user's own text.
LEADING = ("note", "dice", "rename")
_PASTED = re.compile(r"add\s++([^\n]*+\n.+)", re.IGNORECASE | re.DOTALL)  # its lines matter
_SYNONYMS = {
    "history": "log",
    "sheet": "show",
    "exit": "quit",
    "q": "quit",
    "n": "next",
    "u": "undo",
    "?": "help",
}
_WHOLE_LINES = {"end": "next", "end turn": "next", "done": "next", "rest": "heal players all"}
_WORD = re.compile(r'["“„]([^"“”]*)["“”]|(\S+)')


class Phrase(Struct, frozen=True):
    verb: str  # a move's name, or one of VERBS or LEADING
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    rather: Sequence[str] = ()  # the moves that slang means instead of `verb`, if one is open
    typed: str = ""  # all that follows a LEADING verb, as it was typed
    weapon: str | None = None  # the one that slang means, unless another is named


class Vocabulary:
    """The words that one seat can use. A fighter whom it cannot see is no word."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.moves = [move.name for move in viewer.ruleset.moves]
        idioms = {words: move for words, move in IDIOMS.items() if move in self.moves}
        self._slang = {**idioms, **viewer.ruleset.slang}
        self._seen = list(filter(viewer.sees, viewer.fight.fighters))
        self.names = [*self._seen, *viewer.strangers.values()]
        self._bands = set(map(unaccented, bands(self._seen)))
        self._folded = set(map(unaccented, self.names))

    def read(self, text: str) -> Phrase:
        """Fighters alone ask for their options, and nothing at all for the state of the fight."""
        if pasted := _PASTED.fullmatch(text.strip()):
            return Phrase("add", after=[pasted[1]])
        line = fold(text)
        if line in _WHOLE_LINES and line not in self.moves and not self.starts_a_name(line):
            text = _WHOLE_LINES[line]
        words, rather, weapon = self._without_slang(self.words(text))
        if not words:
            return Phrase("show")
        if words[0].lower() in LEADING and not self.is_name(words[0]):
            typed = "".join(text.split(maxsplit=1)[1:]).strip()
            return Phrase(words[0].lower(), after=words[1:], typed=typed)
        at, verb = self.verb(words)
        if verb is None:
            return Phrase("options", [self.fighter(word) for word in words])
        return Phrase(verb, words[:at], words[at + 1 :], rather, weapon=weapon)

    def words(self, text: str) -> list[str]:
        """Split at spaces, but not within quotes, a fighter's name or a move's."""
        if len(text) > LONGEST:
            raise UnreadableInput(f"That line is past the limit of {LONGEST:,} characters.")
        words = [inside or bare for inside, bare in _WORD.findall(text) if inside or bare]
        # A full-width ＝ makes a setting too. What is on either side of it is left as typed.
        words = [word if self.is_name(word) else word.replace("＝", "=") for word in words]
        joined = []
        while words:
            length = self._longest_name(words)
            joined.append(" ".join(words[:length]))
            del words[:length]
        return joined

    def verb(self, words: Sequence[str]) -> tuple[int, str | None]:
        """The first word that is a verb in full, or else the first that can only start one."""
        verbs = list(dict.fromkeys([*self.moves, *VERBS]))
        for at, word in enumerate(words):
            if self.is_name(word):
                continue
            if at == 0 and word.lower() in _SYNONYMS:
                return at, _SYNONYMS[word.lower()]
            if squash(word) in map(squash, verbs):
                return at, pick(word, verbs, "move")
        for at, word in enumerate(words):
            if self.starts_a_name(word) or word == "and":
                continue
            if not any(squash(verb).startswith(squash(word) or "?") for verb in verbs):
                guess = nearest(word, [*verbs, *LEADING, *self.names], 0.7)
                mend = f"Did you mean {guess}?" if guess else "Say who does what, and to whom."
                raise UnreadableInput(f"{quoted(word)} is no move, command or fighter. {mend}")
            return at, pick(word, verbs, "move or command", prefix=True)
        return 0, None

    def is_move(self, phrase: Phrase) -> bool:
        """A word that is a command too is the GM's command, unless they name who is to do it."""
        overriding = phrase.verb in VERBS and self.viewer.seat.gm and not phrase.before
        if overriding and phrase.verb == "help" and phrase.after:
            topic = phrase.after[0]
            overriding = topic in (*self.moves, *VERBS, *LEADING) or not self.starts_a_name(topic)
        return phrase.verb in self.moves and not overriding

    def fighter(self, word: str) -> str:
        """The whole name, as this seat knows it."""
        return self.viewer.name(find_known(self.viewer, word))

    def fighters(self, word: str) -> list[str]:
        """A fighter, or those of a group whom this seat can see."""
        if self.is_group(word):
            return members(self.viewer.fight, word, among=self._seen)
        return [self.fighter(word)]

    @property
    def groups(self) -> list[str]:
        return [*bands(self._seen), *SIDES]

    def is_group(self, word: str) -> bool:
        return group_called(self.viewer.fight, word, self._seen) is not None

    def is_name(self, word: str) -> bool:
        return unaccented(word) in self._folded

    def starts_a_name(self, word: str) -> bool:
        """A group's name and a token's label count too."""
        if self.is_group(word) or bearer(word, self._seen, any_case=word[-1:].isdecimal()):
            return True
        key = loose(word)
        return bool(key) and any(
            loose(name).startswith(key) or has_word_starting(name, word) or shortens(word, name)
            for name in self.names
        )

    def _longest_name(self, words: Sequence[str]) -> int:
        """How many of the first words are one name."""
        moves = set(map(squash, self.moves))
        for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 1, -1):
            run = " ".join(words[:length])
            is_a_verb = squash(run) in moves or run.lower() in self._slang
            if is_a_verb or self.is_name(run) or self._picks_one_of_several(run):
                return length
            if self._bands.intersection(map(unaccented, forms_of(run))):
                return length
        return 1

    def _picks_one_of_several(self, run: str) -> bool:
        """As "wolf 2" does among Dire Wolves. After a word that is enough, 2 is an amount."""
        first = run.partition(" ")[0].lower()
        if not run[-1].isdecimal() or len(first) < _SHORTEST_START or first in (*VERBS, *LEADING):
            return False
        if self.is_name(first) or sum(has_word_starting(name, first) for name in self.names) < 2:
            return False
        return any(shortens(run, name) for name in self.names)

    def _without_slang(self, words: list[str]) -> tuple[list[str], list[str], str | None]:
        """Slang stands only where a verb can: "ann punch bo", but not "mark bo hit"."""
        for at, word in enumerate(words):
            if self.is_name(word) or self._is_an_actor(words, at):
                continue
            if meant := self._slang.get(word.lower()) or self._natural_attack(word):
                meant, _, weapon = meant.partition(" with ")
                *rather, usual = meant.split("|")
                return [*words[:at], *usual.split(), *words[at + 1 :]], rather, weapon or None
            if not self.starts_a_name(word) and word != "and":
                break
        return words, [], None

    def _is_an_actor(self, words: Sequence[str], at: int) -> bool:
        """As the Dragon is in "drag grapple ann", though "drag" is slang too."""
        leads = at == 0 or words[at - 1] == "and"
        following = "".join(words[at + 1 : at + 2]).lower()
        goes_on = following in ("and", *self.moves, *self._slang)
        return leads and goes_on and self.starts_a_name(words[at])

    def _natural_attack(self, word: str) -> str | None:
        """What "bite" is slang for, if anyone in sight has a Bite and it is no other word."""
        fighters, attack = self.viewer.fight.fighters, self.viewer.ruleset.slang.get("attack")
        verbs = (*self.moves, *VERBS, *LEADING)
        if not attack or len(word) < _SHORTEST_START or self.starts_a_name(word):
            return None
        if any(squash(verb).startswith(squash(word)) for verb in verbs):
            return None
        parts = (i.name for name in self._seen for i in fighters[name].items if i.kind == NATURAL)
        return f"{attack} with {word}" if any(has_word_starting(p, word) for p in parts) else None
