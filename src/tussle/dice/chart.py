"""One die that is looked up on a chart."""

from collections.abc import Sequence
from itertools import groupby

from tussle.dice.single import OneDie
from tussle.names import pick


class Chart(OneDie[str], frozen=True):
    """`rows` has the entry for each face. A `nameable` entry can be given in place of the die."""

    rows: tuple[str, ...]
    nameable: str = ""  # what an entry is, such as "location"

    def read(self, faces: Sequence[int]) -> str:
        (face,) = faces
        return self.rows[face - 1]

    def named(self, name: str) -> str | None:
        return pick(name, dict.fromkeys(self.rows), self.nameable) if self.nameable else None

    def needs(self) -> str:
        if self.nameable:
            return ""
        bands = []
        for entry, rows in groupby(enumerate(self.rows, start=1), key=lambda row: row[1]):
            first, *others = (face for face, _ in rows)
            bands.append(f"{first}–{others[-1]} {entry}" if others else f"{first} {entry}")
        return ", ".join(bands)
