"""Which attacks a fighter can make now, and why not the others."""

from tussle.engine.fighter import NATURAL, WORN
from tussle.engine.items import pick_item
from tussle.engine.move import requirement
from tussle.engine.scene import Attempt
from tussle.engine.time.budgets import Price, shortfall
from tussle.errors import IllegalMove
from tussle.names import fold
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.budgets import (
    BONUS_ACTION,
    is_counted,
    outside_multiattack,
    price_of_attack,
)
from tussle.rulesets.fifth.holds import free_limbs
from tussle.rulesets.fifth.sheet import Creature, Item
from tussle.rulesets.fifth.state import Scene

UNARMED = "Unarmed Strike"


def is_unarmed(attack: Item) -> bool:
    return fold(attack.name) == UNARMED.lower()


def listed_attacks(who: Creature) -> list[Item]:
    return [item for item in who.items if item.is_attack and item.kind != WORN]


def attacks_of(who: Creature) -> list[Item]:
    """With an unarmed strike, unless the sheet lists it or has others and no score for it."""
    listed = listed_attacks(who)
    if any(map(is_unarmed, listed)) or (listed and not who.has_score(who.unarmed_ability)):
        return listed
    return [*listed, Item(name=UNARMED, owner=who.name, stated_kind=NATURAL)]


def price(who: Creature, attack: Item) -> Price:
    return {BONUS_ACTION: 1} if attack.action == "bonus" else price_of_attack(who, attack.name)


def objection(scene: Scene, attack: Item) -> str | None:
    """Why it cannot be made on the target, whether or not there is time for it."""
    actor, target, fight = scene.actor, scene.target, scene.fight
    if not attack.reaches(scene.gap):
        far = "range" if attack.is_ranged_at(scene.gap) else "reach"
        return f"{target.name} is out of {far} of the {attack.name}. Move closer first."
    on_target = any(h.limb == attack.name for h in fight.holds_between(actor.name, target.name))
    if not (on_target or free_limbs(fight, actor, attack)):
        return f"{actor.name}'s {attack.name} is holding someone else. Release them first."
    if attack.in_hand and not is_unarmed(attack) and actor.hands and not free_limbs(fight, actor):
        return f"{actor.name} has no hand free for the {attack.name}. Release someone first."
    return None if attack.action == "bonus" else outside_multiattack(scene, attack.name)


def _no_time(scene: Scene, attack: Item) -> str | None:
    return shortfall(price(scene.actor, attack), scene.actor) if is_counted(scene) else None


def usable(scene: Scene) -> list[Item]:
    """Those that there is time for or, if there is none for any, all that could be made."""
    allowed = [each for each in attacks_of(scene.actor) if not objection(scene, each)]
    return [each for each in allowed if not _no_time(scene, each)] or allowed


@requirement(rules.LIMBS)
def has_an_attack(scene: Scene) -> str | None:
    attacks = [each for each in attacks_of(scene.actor) if each.reaches(scene.gap)]
    if not attacks:
        return f"{scene.target.name} is out of {scene.actor.name}'s reach. Move closer first."
    reasons = [objection(scene, each) for each in attacks]
    return reasons[0] if all(reasons) else None


def cost(scene: Scene) -> Price:
    return price(scene.actor, scene.armed_with or (usable(scene) or attacks_of(scene.actor))[0])


def arm(scene: Scene, attempt: Attempt) -> Item:
    """The attack named, or the only one on the sheet that can be made. With none, it is unarmed."""
    attacks, listed = attacks_of(scene.actor), listed_attacks(scene.actor)
    if attempt.weapon is None:
        attacks = [each for each in usable(scene) if each in listed] or attacks[:1]
    else:
        attacks += [item for item in scene.actor.items if item not in attacks and item.kind != WORN]
    attack = pick_item(attacks, attempt.weapon, "weapon for strike", scene.actor.items)
    if not attempt.force and (reason := objection(scene, attack) or _no_time(scene, attack)):
        raise IllegalMove(reason)
    return attack
