"""Where on the map a move can take a fighter. The rules are asked about each place."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.move import Move
from tussle.engine.scene import Attempt, Scene
from tussle.engine.space import Cell
from tussle.errors import TussleError
from tussle.referee.secrecy.viewer import Viewer
from tussle.running.legality import arrive, objection, prepare, scene_for

FARTHEST = 20  # a move that goes this far has no limit worth drawing


class StepUp(Struct, frozen=True):
    places: list[Cell]  # nearest first
    scene: Scene  # as it is from the nearest


def step_up(viewer: Viewer, move: Move, actor: str, target: str | None) -> StepUp | None:
    """The free places by the target from which a closed move would be open."""
    fight = viewer.fight
    if move.approach is None or target is None or not viewer.sees(target):
        return None
    geometry, mover, goal = viewer.ruleset.geometry, fight.fighters[actor], fight.fighters[target]
    if geometry.gap(mover, goal) <= 1:
        return None
    seen = [each for each in fight.fighters.values() if viewer.sees(each.name)]
    scenes = {}
    for at in geometry.free_beside(mover, goal, seen, mover.cells_of_reach):
        try:
            _, arrived = arrive(
                viewer.ruleset, fight, Attempt(move.name, actor, target, to=str(at))
            )
            scene = scene_for(arrived, move.name, actor, target, viewer.knows)
            if not objection(viewer.ruleset, move, scene):
                scenes[at] = scene
        except TussleError:
            continue
    return StepUp(list(scenes), next(iter(scenes.values()))) if scenes else None


def can_reach(viewer: Viewer, attempt: Attempt, place: Cell, *, in_turn: bool) -> bool:
    try:
        prepare(viewer.ruleset, viewer.fight, replace(attempt, to=str(place)), in_turn=in_turn)
    except TussleError:
        return False
    return True


def travel(
    viewer: Viewer, move: str, actor: str, target: str | None = None, *, in_turn: bool = True
) -> list[Cell]:
    """Every place that a travelling move can reach. None is listed if it can reach them all."""
    geometry, start = viewer.ruleset.geometry, viewer.fight.fighters[actor].place
    attempt = Attempt(move, actor, target)
    allowed = partial(can_reach, viewer, attempt, in_turn=in_turn)
    if start is None or allowed(geometry.towards(start, "e", FARTHEST)):
        return []
    reached, tried = [start], {start}
    for place in reached:
        for at in geometry.neighbours(place):
            if at not in tried and geometry.distance(start, at) < FARTHEST:
                tried.add(at)
                if allowed(at):
                    reached.append(at)
    return reached[1:]
