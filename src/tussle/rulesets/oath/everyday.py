"""Oath's moves with no roll."""

from tussle.engine import bonds, everyday, stock
from tussle.engine.move import requirement
from tussle.engine.rulebook import ruling
from tussle.rulesets.oath import rulebook as book
from tussle.rulesets.oath.legality import able, in_reach, not_held, standing
from tussle.rulesets.oath.sheet import Scene, is_carried_willingly, pace

NO_ACTION = ruling("no-action", "This needs no roll and no action, and can be done at any time.")
ONE_ACTION = ruling("one-action", "This needs no roll, and takes one action.")


@requirement(firm=True)
def has_hold_of_target(scene: Scene) -> str | None:
    return None if scene.holding else f"{scene.actor.name} has no hold on {scene.target.name}."


@requirement(book.CARRIED_ALWAYS)
def on_own_feet(scene: Scene) -> str | None:
    if is_carried_willingly(scene.fight, scene.actor):
        return f"{scene.actor.name} is being carried. Get down first, with put-down."
    return None


@requirement(book.HOLDER)
def can_take_everyone_along(scene: Scene) -> str | None:
    party = scene.fight.under(scene.actor.name)
    for hold in scene.fight.holds:
        if hold.holder in party and not hold.carries:
            return f"{hold.holder} holds {hold.held}, and must haul or release them to move."
        if hold.held in party[1:] and hold.holder not in party:
            return f"{hold.holder} has hold of {hold.held}, so they cannot be carried off."
    return None


@requirement(book.STATS)
def within_move(scene: Scene) -> str | None:
    actor = scene.actor
    gap = actor.geometry.gap_to(actor, scene.to)
    if gap and gap > (move := pace(scene.fight, actor)):
        return f"That is {gap} hexes away, and {actor.name} can move {move}. Pick a nearer hex."
    return None


release = everyday.release(NO_ACTION, able, has_hold_of_target)
drop = everyday.drop(NO_ACTION, able)
stand = everyday.stand(ONE_ACTION, able, not_held)
give = everyday.give(ONE_ACTION, able, not_held, in_reach, bonds.can_take_things(book.BONDS))
pick_up = everyday.pick_up(ONE_ACTION, able, not_held)
walk = everyday.walk(
    ONE_ACTION, able, not_held, standing, on_own_feet, can_take_everyone_along, within_move
)
wait = everyday.wait(ONE_ACTION, stock.awake)
