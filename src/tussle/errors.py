"""What can go wrong. Each message names the cause and the mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class TussleError(Exception):
    """Tussle refused, and changed nothing.

    The message suits a page as well as a terminal. Flags and commands to type go in `terminal`.
    """

    def __init__(self, *message: object, terminal: str = "") -> None:
        super().__init__(*message)
        self.terminal = terminal


class UnreadableInput(TussleError):
    """The input is misspelt, malformed or past a limit."""


class AmbiguousInput(TussleError):
    """The input could mean more than one thing."""


class IllegalMove(TussleError):
    """The input was understood, and the rules do not allow it."""


class MissingStat(IllegalMove):
    """The move needs a number that the fighter's sheet leaves out."""

    def __init__(
        self, message: str, fighter: str = "", *, terminal: str = "", field: str = ""
    ) -> None:
        super().__init__(message, terminal=terminal)
        self.fighter, self.field = fighter, field  # with both, the GM can be asked for it


class NotAllowed(TussleError):
    """A player tried what only the GM or another player may do."""


class FightMovedOn(TussleError):
    """The command was made from a state that the fight has left."""


class FightFileError(TussleError):
    """A fight's file cannot be opened or written."""


def sentence(clause: object) -> str:
    text = str(clause)
    return text if text.endswith((".", "?")) else f"{text}."


@contextmanager
def refused_with(lead: str) -> Iterator[None]:
    """A reader of one value refuses with a clause. This makes a sentence of it, after `lead`."""
    try:
        yield
    except UnreadableInput as problem:
        raise UnreadableInput(sentence(f"{lead} {problem}")) from None
