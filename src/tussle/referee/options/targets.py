"""Whom a fighter may mean, when they have named no target."""

from tussle.engine.sides import same_side
from tussle.engine.space import Geometry
from tussle.referee.secrecy.viewer import Viewer
from tussle.referee.views import FighterView, FightView


def obvious_targets(viewer: Viewer, actor: str) -> list[str]:
    fight = viewer.fight
    linked = list(dict.fromkeys(fight.linked_to(actor)))
    others = [name for name in fight.fighters if name != actor and viewer.sees(name)]
    return linked or (others if len(others) == 1 else [])


def within_reach(viewer: Viewer, actor: str) -> list[str]:
    """Of those in sight, the other side first."""
    me, geometry = viewer.fight.fighters[actor], viewer.ruleset.geometry
    others = (f for f in viewer.fight.fighters.values() if f is not me and viewer.sees(f.name))
    near = [each for each in others if geometry.gap(me, each) <= me.cells_of_reach]
    return [each.name for each in sorted(near, key=lambda each: same_side(each, me))]


def likely_targets(
    view: FightView, geometry: Geometry, me: FighterView, target: str | None, most: int
) -> list[FighterView]:
    """Everyone else or, in a crowd, the target, those in a hold with the actor, and near foes.

    Friends and the fallen take the places that are left.
    """
    others = [each for each in view.fighters if each.name != me.name]
    links = [{link.holder, link.held} for link in view.holds + view.carries]

    def unlikeliness(other: FighterView) -> tuple[bool, bool, bool, float]:
        apart = geometry.gap(me, other) if me.place and other.place else float("inf")
        unlinked = {me.name, other.name} not in links
        return other.name != target, unlinked, same_side(other, me) or bool(other.out), apart

    likely = {each.name for each in sorted(others, key=unlikeliness)[:most]}
    return [each for each in others if each.name in likely]
