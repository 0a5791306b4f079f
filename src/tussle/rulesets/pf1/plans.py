"""What a sensible fighter does, for simulations, duels and the flow chart."""

from tussle.engine.move import Move
from tussle.engine.ruleset import Charting
from tussle.rulesets.pf1 import holding
from tussle.rulesets.pf1.conditions import PINNED
from tussle.rulesets.pf1.state import Scene
from tussle.rulesets.pf1.weapons import is_a_beasts_punch

USUAL = (
    *("slip", "cut-free", "break-out", "rake", "swallow", "squeeze"),
    *("stand", "grapple", "strike"),
)
_NO_USE_IN_A_DUEL = ("aid", "cast", "drag", "give", "opportunity", "sunder", "untie")
_NO_PART_OF_A_GRAPPLE = ("opportunity", "trip", "disarm", "sunder", "bull-rush")
_IN_A_PIN = ("maintain", "tie", "break-out", "reverse", "cast")


def is_usual(scene: Scene, move: Move) -> bool:
    """The armed strike, and those with a grab take hold by it. The rest grapple."""
    actor = scene.actor
    if move.name == "grapple":
        trained = "improved-grapple" in actor.feats and not actor.grabs
        if trained and not actor.wields:
            return True
        return not any(item.is_weapon for item in actor.items)
    if move.name == "squeeze":
        return not (holding.is_fresh(scene) or is_idle(scene, move))
    return True


def is_idle(scene: Scene, move: Move) -> bool:
    """A duel has no map, no allies and no spells. A beast does not punch, or take up a sword."""
    if move.name in _NO_USE_IN_A_DUEL:
        return True
    actor, weapon = scene.actor, scene.armed_with
    if move.name == "pick-up":
        return not actor.humanoid and scene.object is not None and scene.object.owner != actor.name
    return weapon is not None and is_a_beasts_punch(actor, weapon)


def charting(scene: Scene, move: Move) -> Charting:
    """To fit on a page, it keeps to the grapple. A foe of one's own size is swallowed anyway."""
    holds = scene.fight.holds
    if move.name in _NO_PART_OF_A_GRAPPLE or (move.name == "strike" and scene.holding):
        return "never"
    if move.name == "tie" and not scene.actor.humanoid:
        return "never"
    if holds and holds[0].stage == PINNED:
        return "if-legal" if move.name in _IN_A_PIN else "never"
    return "always" if move.name == "swallow" else "if-legal"
