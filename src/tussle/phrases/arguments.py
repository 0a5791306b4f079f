"""The words after a command's verb."""

import re
from collections.abc import Callable, Mapping

from tussle.errors import UnreadableInput
from tussle.names import narrow
from tussle.phrases.words import Vocabulary
from tussle.sheets.inline import read_amount

_NUMBER = re.compile(r"[+-]?\d{1,9}")
_AMOUNT = re.compile(r"all|[+-]?[\dd]+( ?[+-] ?[\dd]+)*", re.IGNORECASE)


class Arguments:
    """Hands out each word once, so that none is left over in silence."""

    def __init__(self, words: list[str], form: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._left = words
        self._form = form

    def misfit(self) -> UnreadableInput:
        return UnreadableInput(f"Write it as “{self._form}”.")

    def has(self, switch: str) -> bool:
        """Whether the word is there, anywhere."""
        found = switch in self._left
        if found:
            self._left.remove(switch)
        return found

    def starts(self, switch: str) -> bool:
        return self._left[:1] == [switch] and self.has(switch)

    def after(self, lead: str) -> str | None:
        """All that follows a word, if it is there."""
        if lead not in self._left:
            return None
        at = self._left.index(lead)
        following, self._left = self._left[at + 1 :], self._left[:at]
        if not following:
            raise self.misfit()
        return " ".join(following)

    def pair(self, lead: str) -> str | None:
        """The one word that follows another, if that is there."""
        if lead not in self._left[:-1]:
            return None
        at = self._left.index(lead)
        del self._left[at]
        return self._left.pop(at)

    def closing(self, fits: Mapping[str, Callable[[str], object]]) -> dict[str, str]:
        """The pairs at the end, such as "until end", whose second word fits their first."""
        fits, found = dict(fits), {}
        while len(self._left) > 2 and self._left[-2] in fits:
            lead, word = self._left[-2:]
            if not fits.pop(lead)(word):
                break
            found[lead] = word
            del self._left[-2:]
        return found

    def word(self) -> str:
        if not self._left:
            raise self.misfit()
        return self._left.pop(0)

    def names(self) -> tuple[str, tuple[str, ...]]:
        """The first, and the others: "ann and bo and zombies"."""
        first, others = self.word(), []
        while len(self._left) > 1 and self._left[0] == "and":
            del self._left[0]
            others.append(self.word())
        return first, tuple(others)

    def amount(self) -> int | str:
        """A number, dice, or "all"."""
        text = self.text()
        if not _AMOUNT.fullmatch(narrow(text)):
            raise self.misfit()
        return read_amount(text)

    def number(self) -> int:
        if not _NUMBER.fullmatch(word := self.word()):
            raise self.misfit()
        return int(word)

    def rest(self) -> list[str]:
        rest, self._left = [self.word(), *self._left], []
        return rest

    def text(self) -> str:
        return " ".join(self.rest())

    def settings(self) -> list[str]:
        """Those written as NAME=VALUE."""
        found = [word for word in self._left if "=" in word[1:]]
        self._left = [word for word in self._left if word not in found]
        return found

    def used_up(self) -> bool:
        return not self._left

    def end(self) -> None:
        if self._left:
            raise self.misfit()
