"""The map. A game names its geometry, and everything that measures or draws asks that."""

from tussle.engine.space.geometry import COMPASS, Body, Cell, Geometry, Point
from tussle.engine.space.hex_grid import HEXES
from tussle.engine.space.square_grid import SQUARES, SQUARES_WITH_LONG_DIAGONALS

__all__ = [
    "COMPASS",
    "HEXES",
    "SQUARES",
    "SQUARES_WITH_LONG_DIAGONALS",
    "Body",
    "Cell",
    "Geometry",
    "Point",
]
