"""What any map can say: how far apart two fighters are, where one can stand, and how to draw it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import atan2, degrees
from typing import ClassVar, NamedTuple, Protocol

from tussle.engine.hexes import Hex

# A square is written and saved as the same two numbers: `q` is its column, and `r` its row.
Cell = Hex

COMPASS = {
    "nw": "north-west",
    "n": "north",
    "ne": "north-east",
    "w": "west",
    "e": "east",
    "sw": "south-west",
    "s": "south",
    "se": "south-east",
}


class Point(NamedTuple):
    """To the right, and down. The centres of two cells that share a side are 1 apart."""

    x: float
    y: float


class Body(Protocol):
    """A fighter, or a view of one. The place of a large one is its north-west cell."""

    @property
    def place(self) -> Cell | None: ...

    @property
    def cells_across(self) -> int: ...


class Geometry(ABC):
    word: ClassVar[str]  # what the game calls a cell
    plural: ClassVar[str]
    directions: ClassVar[Mapping[str, tuple[int, int]]]  # clockwise from the east

    # Cells

    def parse(self, text: str) -> Cell:
        return Cell.parse(text, self.word)

    @abstractmethod
    def distance(self, here: Cell, there: Cell, across: int = 1, other_across: int = 1) -> int:
        """The steps between two cells, or between the nearest cells of two bodies placed there."""

    @abstractmethod
    def filled(self, place: Cell, across: int = 1) -> Sequence[Cell]:
        """The cells that a body fills."""

    @abstractmethod
    def around(self, place: Cell, across: int, other_across: int, reach: int) -> Iterable[Cell]:
        """Each place for the other body from 1 to `reach` steps from the one at `place`."""

    def towards(self, start: Cell, direction: str, cells: int = 1) -> Cell:
        q, r = self.directions[direction]
        return Cell(start.q + q * cells, start.r + r * cells)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.towards(cell, direction) for direction in self.directions]

    def outwards(self, centre: Cell) -> Iterator[Cell]:
        """The cell, and then every other on the map, ring by ring."""
        cells, seen = [centre], {centre}
        for cell in cells:
            yield cell
            further = [at for at in self.neighbours(cell) if at not in seen and at.is_on_map]
            cells += further
            seen.update(further)

    # Fighters

    def gap(self, one: Body, other: Body) -> int:
        """Side by side is 1. Off the map it is 0, for there everything is at hand."""
        if one.place and other.place:
            return self.distance(one.place, other.place, one.cells_across, other.cells_across)
        return 0

    def gap_to(self, body: Body, cell: Cell | None) -> int:
        return self.distance(body.place, cell, body.cells_across) if body.place and cell else 0

    def cells_of(self, body: Body) -> Sequence[Cell]:
        return self.filled(body.place, body.cells_across) if body.place else ()

    @abstractmethod
    def away(self, body: Body, other: Body) -> str:
        """The direction that leads `body` most nearly straight away from `other`."""

    def beside(self, mover: Body, target: Body, reach: int = 1) -> list[Cell]:
        """The places within `reach` of the target, taken or not, the nearest to the mover first."""
        if target.place is None:
            return []
        places = self.around(target.place, target.cells_across, mover.cells_across, reach)
        start = mover.place
        return sorted(
            (place for place in places if place.is_on_map),
            key=lambda place: self.distance(start, place) if start else 0,
        )

    def free(self, places: Iterable[Cell], mover: Body, everyone: Iterable[Body]) -> list[Cell]:
        """Those of the places at which the mover would share no cell with anyone else."""
        taken = {cell for body in everyone if body is not mover for cell in self.cells_of(body)}
        return [at for at in places if taken.isdisjoint(self.filled(at, mover.cells_across))]

    def free_beside(
        self, mover: Body, target: Body, everyone: Iterable[Body], reach: int = 1
    ) -> list[Cell]:
        """Where the mover can step up to the target, the nearest first."""
        return self.free(self.beside(mover, target, reach), mover, everyone)

    def path(self, mover: Body, target: Body, reach: int = 1) -> Iterator[Cell]:
        """Each step of the straight way to within `reach` of the target, whoever stands in it."""
        walker = _Walker(mover.place, mover.cells_across)
        while walker.place and self.gap(walker, target) > reach:
            step = self.towards(walker.place, self.away(target, walker))
            walker = _Walker(step, mover.cells_across)
            yield step

    # Drawing

    @abstractmethod
    def centre(self, place: Cell, across: int = 1) -> Point:
        """Of a cell, or of a body placed there."""

    @abstractmethod
    def outline(self, across: int = 1) -> Sequence[Point]:
        """The corners of a cell, or of a body, clockwise about its centre."""

    @abstractmethod
    def column(self, cell: Cell) -> int:
        """With its row `r`, where a cell is in an upright window on the map."""

    @abstractmethod
    def at(self, column: int, row: int) -> Cell:
        """The cell at that place in an upright window."""

    def bearing(self, direction: str) -> int:
        """In degrees, clockwise from the east."""
        x, y = self.centre(Cell(*self.directions[direction]))
        return round(degrees(atan2(y, x))) % 360


class _Walker(NamedTuple):
    place: Cell | None
    cells_across: int
