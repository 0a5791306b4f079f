"""What d20 sheets write in the same way: short notations, feats, a rope's DC and free text."""

import re
from unicodedata import normalize

from tussle.engine.kinds import Kind, Name, Whole, as_text
from tussle.errors import UnreadableInput, refused_with
from tussle.names import narrow, quoted

MOST_FEATS, LONGEST_NOTATION, LONGEST_TEXT = 100, 400, 2000
_SIGNS = str.maketrans("–—−‑×⁄", "----x/")
_BETWEEN_FEATS = re.compile(r"[,;\n](?![^()]{0,80}\))")  # but not within brackets


def plain(value: object) -> str:
    """A notation with single spaces, and a keyboard's signs for a typesetter's."""
    text = " ".join(narrow(as_text(value)[: LONGEST_NOTATION + 1]).translate(_SIGNS).split())
    if len(text) > LONGEST_NOTATION:
        raise UnreadableInput(f"it is past the limit of {LONGEST_NOTATION} characters")
    return text


def dc_of_rope(kind: Whole, written: str | int) -> int:
    with refused_with("Ropes are written as their DC;"):
        return kind.read(written)


class Written(Kind, frozen=True):
    """A kind whose value is written as its own `str`."""

    def write(self, value: object) -> object:
        return str(value)

    def refusal(self, value: object) -> UnreadableInput:
        return UnreadableInput(f"{quoted(value)} is not {self.describe()}")


class Feats(Kind, frozen=True):
    """Each is kept as "improved-grapple", known to a rule or not, and written in words."""

    known: tuple[str, ...] = ()

    def plain_words(self) -> tuple[str, ...]:
        return self.known

    def read(self, value: object) -> tuple[str, ...]:
        listed = _BETWEEN_FEATS.split(normalize("NFKC", as_text(value)))
        names = [name for each in listed if (name := each.strip().rstrip(". *"))]
        if len(names) > MOST_FEATS:
            raise UnreadableInput(f"a sheet has at most {MOST_FEATS} feats")
        feats = (re.sub(r"[\s_]+", "-", Name().read(name).lower()) for name in names)
        return tuple(dict.fromkeys(feats))

    def write(self, value: tuple[str, ...]) -> object:
        spaced = (re.sub(r"(?<=[^-])-(?=[^-])", " ", feat) for feat in value)
        return re.sub(r"(?:^| )[a-z]", lambda first: first[0].upper(), ", ".join(spaced))

    def describe(self) -> str:
        return "names, with commas between"


class Text(Kind, frozen=True):
    def read(self, value: object) -> str:
        text = as_text(value)
        if len(text) > LONGEST_TEXT:
            raise UnreadableInput(f"it is past the limit; give {self.describe()}")
        return " ".join(map(Name().read, text.split()))

    def describe(self) -> str:
        return f"text of up to {LONGEST_TEXT:,} characters"
