"""Where each fighter and item of the map is drawn. The page lays the cells, as far as it looks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, sin, tau

from msgspec import Struct

from tussle.engine.hexes import FARTHEST
from tussle.engine.space import Cell, Geometry, Point
from tussle.labels import labels
from tussle.referee.views import FighterView, FightView

CELL = 50  # from one centre to the next, in the drawing's units
_ORIGIN = Cell(0, 0)
_MOST_IN_TRAY = 24
_FARTHEST_REACH = 8


class Token(Struct, frozen=True):
    fighter: FighterView
    label: str
    at: Point  # the centre of their place
    shift: Point  # from there to their own centre, if they are large or share the place
    size: float  # in cells
    reach: str  # each cell that they reach, counted from their place
    states: list[str]  # their conditions, and any bonds

    @property
    def centre(self) -> Point:
        return Point(self.at.x + self.shift.x, self.at.y + self.shift.y)


class Map:
    def __init__(self, view: FightView, geometry: Geometry) -> None:
        self.geometry = geometry
        self.labels = labels(fighter.name for fighter in view.fighters)
        self._bonds = {bond.held: [bond.manner] for bond in view.bonds}
        crowds: dict[Cell, list[FighterView]] = defaultdict(list)
        for fighter in view.fighters:
            if fighter.place:
                crowds[fighter.place].append(fighter)
        # The large come first, so that they hide nobody.
        tokens = [token for crowd in crowds.values() for token in self._share(crowd)]
        self.tokens = {each.fighter.name: each for each in sorted(tokens, key=lambda t: -t.size)}
        self.items = [(lying, self.centre(lying.place)) for lying in view.ground if lying.place]
        self.followed = view.viewer or (view.turn and view.turn.acting) or ""
        self._unplaced = [fighter for fighter in view.fighters if not fighter.place]
        self._waiting = view.waiting

    def centre(self, place: Cell, across: int = 1) -> Point:
        x, y = self.geometry.centre(place, across)
        return Point(CELL * x, CELL * y)

    @property
    def lattice(self) -> dict[str, object]:
        """All that the page needs to lay cells: how far each of the two numbers moves one."""
        return {
            "q": self.centre(Cell(1, 0)),
            "r": self.centre(Cell(0, 1)),
            "farthest": FARTHEST,
            "word": self.geometry.word.capitalize(),
        }

    @property
    def outline(self) -> list[Point]:
        """Of one cell, just within its edge, so that a neighbour does not cover a marked one."""
        return [Point(0.98 * CELL * x, 0.98 * CELL * y) for x, y in self.geometry.outline()]

    @property
    def tray(self) -> list[Token]:
        """The first of those who are not on the map."""
        return [next(self._share([each])) for each in self._unplaced[:_MOST_IN_TRAY]]

    @property
    def past_the_tray(self) -> int:
        return max(0, len(self._unplaced) - _MOST_IN_TRAY)

    @property
    def sides_to_place(self) -> dict[str, list[str]]:
        """Those of a side who are not on the map, where they are several."""
        sides = {
            side: [each.name for each in self._unplaced if each.npc == npc]
            for side, npc in (("players", False), ("NPCs", True))
        }
        return {side: names for side, names in sides.items() if len(names) > 1}

    @property
    def asks_direction(self) -> bool:
        options = self._waiting.options if self._waiting else None
        return set(options or ()) == set(self.geometry.directions)

    def arrows(self) -> list[tuple[str, Point, int]]:
        """Each way that a waiting move can send its target: its name, where from, its bearing."""
        target = self._waiting.target if self._waiting else None
        if not self.asks_direction or target not in self.tokens:
            return []
        token = self.tokens[target]
        out = CELL * (token.fighter.cells_across + 1) / 2
        arrows = []
        for direction in self.geometry.directions:
            bearing = self.geometry.bearing(direction)
            arrows.append((direction, _out_from(token.centre, out, bearing / 360), bearing))
        return arrows

    def _share(self, crowd: Sequence[FighterView]) -> Iterator[Token]:
        """Those in one place stand in a ring."""
        apart, scale = (0.0, 1.0) if len(crowd) == 1 else (0.28 * CELL, 0.7)
        for number, fighter in enumerate(crowd):
            across, reach = fighter.cells_across, min(fighter.cells_of_reach or 0, _FARTHEST_REACH)
            yield Token(
                fighter,
                self.labels[fighter.name],
                at=self.centre(fighter.place or _ORIGIN),
                shift=_out_from(self.centre(_ORIGIN, across), -apart, number / len(crowd)),
                size=scale * across,
                reach=_within(self.geometry, across, reach),
                states=fighter.conditions + self._bonds.get(fighter.name, []),
            )


def _out_from(middle: Point, distance: float, turns: float) -> Point:
    return Point(middle.x + distance * cos(tau * turns), middle.y + distance * sin(tau * turns))


@lru_cache
def _within(geometry: Geometry, across: int, reach: int) -> str:
    return " ".join(map(str, geometry.around(_ORIGIN, across, 1, reach)))
