"""Requirements that several of Oath's moves share."""

from tussle.engine import bonds, stock
from tussle.engine.move import requirement
from tussle.rulesets.oath import rulebook as book
from tussle.rulesets.oath.sheet import Scene, pace

holds_target = stock.holds_target
not_held = stock.not_held(book.HELD, "break out")
standing = stock.standing(book.PRONE_STAYS)
no_ring = stock.no_ring(book.NO_RING)
a_hand_free = stock.a_hand_free(book.TWO_HOLDS, most=lambda fighter: fighter.most_holds)
_not_tied = bonds.not_tied(book.BONDS)


@requirement()
def able(scene: Scene) -> str | None:
    return stock.awake.objection(scene) or _not_tied.reason(scene)


@requirement(book.HELD)
def free_to_attack(scene: Scene) -> str | None:
    return None if scene.house.held_may_act else not_held.objection(scene)


@requirement(book.REACH)
def in_reach(scene: Scene) -> str | None:
    if scene.gap <= 1 or scene.holding or scene.held_by:
        return None
    actor, away = scene.actor, f"{scene.target.name} is {scene.gap} hexes away"
    if "move" in actor.derived() and (move := pace(scene.fight, actor)) < scene.gap - 1:
        return f"{away}, and {actor.name} can move {move}. Move closer first."
    return f"{away}. Move up first, or with the attack."
