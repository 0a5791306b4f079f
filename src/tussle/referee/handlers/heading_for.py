"""Where a fighter ends up who is sent to someone by name."""

from collections.abc import Collection

from msgspec.structs import replace

from tussle.engine.fighter import Fighter
from tussle.engine.scene import Attempt
from tussle.engine.space import Cell, Geometry
from tussle.errors import IllegalMove
from tussle.labels import bearer
from tussle.names import pick, same
from tussle.referee.options.destinations import can_reach, travel
from tussle.referee.secrecy.viewer import Viewer


def destination(viewer: Viewer, attempt: Attempt) -> str | None:
    """A name stands for the free place nearest to them, or one on the way if that is too far."""
    to, geometry = attempt.to, viewer.ruleset.geometry
    if not to:
        return to
    seen = {name: f for name, f in viewer.fight.fighters.items() if viewer.sees(name)}
    if not (to in seen or any(map(str.isalpha, to))):
        return to
    placed = {name: fighter for name, fighter in seen.items() if fighter.place}
    if not placed:
        raise IllegalMove(f"Nobody is on the map. Give a {geometry.word} such as 3,-1.")
    if not same(to, seen):
        to = bearer(to, seen, any_case=to[-1].isdecimal()) or to
    goal = placed[pick(to, placed, f"{geometry.word}, or fighter on the map, called", prefix=True)]
    mover = viewer.fight.fighters[attempt.actor]
    beside = _nearest_free(geometry, mover, goal, placed.values())
    if not viewer.ruleset.move(attempt.move).travels:
        return None if beside == mover.place else str(beside)
    if mover.place is None or can_reach(viewer, attempt, beside, in_turn=False):
        return str(beside)
    within = travel(viewer, attempt.move, attempt.actor, attempt.target, in_turn=False)
    places = [mover.place, *geometry.free(within, mover, placed.values())]
    nearest = min(places, key=lambda place: geometry.distance(place, beside))
    return str(beside if nearest == mover.place else nearest)  # which the rules will refuse


def _nearest_free(
    geometry: Geometry, mover: Fighter, goal: Fighter, everyone: Collection[Fighter]
) -> Cell:
    """The nearest to the goal and, of those, to the mover."""
    reach = 1
    while not (free := geometry.free_beside(mover, goal, everyone, reach)):
        reach *= 2
    return min(free, key=lambda place: geometry.gap(replace(mover, place=place), goal))
