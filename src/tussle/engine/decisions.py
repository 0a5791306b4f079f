"""What a game's choices are for and how they are told, so that no tool need know their names."""

from typing import Literal

from msgspec import Struct

from tussle.engine.table import NO, YES

# A "defence" opposes an attack, and a "resistance" opposes an escape. A "captive" is the fighter
# whom a move frees.
Purpose = Literal["defence", "resistance", "captive", "other"]


class Decision(Struct, frozen=True):
    """All the choices with one key. `yes` and `no` follow the chooser's name: "Bo lashes out"."""

    key: str
    purpose: Purpose = "other"
    yes: str = ""  # left out, the key is taken for a verb
    no: str = ""
    plural: str = ""  # left out, it is the key with an s
    # The default is the best answer by the chooser's numbers. So odds and studies try no other,
    # and the log tells only an answer that was given, to those who may see the numbers.
    foregone: bool = False
    verb: str = ""  # goes before any answer but yes and no: "Bo uses dex"
    told: tuple[tuple[str, str], ...] = ()  # any other answers, each with words of its own

    def in_words(self, answer: str) -> str:
        """What follows the chooser's name, if the game has words for it."""
        other = self.verb and f"{self.verb} {answer.replace('-', ' ')}"
        return {YES: self.yes, NO: self.no, **dict(self.told)}.get(answer, other)


# Those that any game may use without declaring them.
DIRECTION = Decision("direction")
FREEING = Decision("freeing", "captive")
RESIST = Decision("resist", "resistance")
SHARED = (DIRECTION, FREEING, RESIST)
