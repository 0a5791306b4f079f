"""All that makes a roll easier or harder, each under its own name."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.dice import Edge
from tussle.engine.fighter import PRONE, UNCONSCIOUS
from tussle.engine.rulebook import Rule, base, page, ruling
from tussle.engine.sides import foes_in_sight, same_side
from tussle.engine.time.conditions import Condition
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.sheet import Creature, Item
from tussle.rulesets.fifth.sources import new, old
from tussle.rulesets.fifth.state import Fight, House, Scene
from tussle.rulesets.fifth.words import (
    BLINDED,
    DISTRACTED,
    DODGING,
    FRIGHTENED,
    GRAPPLED,
    HELPED,
    HELPLESS,
    INCAPACITATED,
    INVISIBLE,
    PARALYZED,
    POISONED,
    RESTRAINED,
    ROOTING,
    STUNNED,
)

DODGE = page(
    "dodge",
    "As an action, until your next turn starts: attacks that you can see have disadvantage, and "
    "your Dex saves advantage. It does nothing while you are incapacitated or your speed is 0.",
    source=new("Dodge"),
)
HELP = page(
    "help",
    "As an action, give advantage to an ally's next check, or to the next attack by an ally on a "
    "foe within 5 feet of you. It lapses as your next turn starts.",
    source=old("Help"),
)
HELP_EITHER = ruling(
    "help-either",
    "Help for an ally goes to whichever they try first: a check, or an attack on someone within 5 "
    "feet of the helper. Help against a foe goes to the first ally who attacks them. The GM judges "
    "whether the helper has the skill.",
)
GRAPPLER = page(
    "grappler",
    "The Grappler feat gives advantage to attack someone whom you hold.",
    source=new("Grappler"),
)
CLOSE_RANGE = base(
    "close-range",
    "A ranged attack has disadvantage within 5 feet of a foe who can see you and is not "
    "incapacitated.",
    source=new("Ranged Attacks in Close Combat"),
)
CLOSE_OFF_THE_MAP = ruling(
    "close-off-the-map",
    "Off the map, only a foe in a hold with you hinders a ranged attack. For long range, the GM "
    "forces the attack and gives it disadvantage.",
)
AGAINST_HELD = base(
    "against-held",
    "Some attacks have advantage on whoever their owner holds, or hit them with no roll.",
    source=old("Monsters"),
)


class Circumstance(NamedTuple):
    way: Edge
    text: str
    rule: Rule
    spends: tuple[str, Condition] | None = None  # someone's condition, which the roll uses up


UP, DOWN = Edge.ADVANTAGE, Edge.DISADVANTAGE

_ON_CHECKS = {POISONED: rules.POISONED, FRIGHTENED: rules.FRIGHTENED}
_HAMPERING = {BLINDED: rules.BLINDED, RESTRAINED: rules.RESTRAINED}
_ON_ATTACKS = _ON_CHECKS | _HAMPERING | {PRONE: rules.PRONE}
_EXPOSING = _HAMPERING | dict.fromkeys(HELPLESS, rules.HELPLESS)


def speed(who: Creature, house: House) -> int:
    level = who.exhaustion_level
    if who.which_of(ROOTING):
        return 0
    if house.revised:
        return max(0, who.best_speed - 5 * level)
    if who.has(STUNNED) or level >= 5:
        return 0
    return who.best_speed // 2 if level >= 2 else who.best_speed


def sees(who: Creature, other: Creature) -> bool:
    return not (who.has(BLINDED) or other.has(INVISIBLE))


def is_near(one: Creature, other: Creature) -> bool:
    """Within 5 feet."""
    return one.geometry.gap(one, other) <= 1


def is_always_critical(scene: Scene) -> bool:
    helpless = scene.target.which_of((PARALYZED, UNCONSCIOUS))
    return bool(helpless) and is_near(scene.actor, scene.target)


def on_a_check(who: Creature, house: House) -> Iterator[Circumstance]:
    yield from _having(who, _ON_CHECKS, DOWN)
    yield from _exhausted(who, house, from_level=1)


def help_with_a_check(who: Creature) -> Iterator[Circumstance]:
    for each in who.conditions:
        if each.name == HELPED:
            yield Circumstance(UP, HELPED, HELP, (who.name, each))


def on_initiative(who: Creature, house: House) -> Iterator[Circumstance]:
    yield from on_a_check(who, house)
    if house.revised:
        yield from _having(who, {INVISIBLE: rules.INVISIBLE}, UP)
        if not who.can_act:
            yield Circumstance(DOWN, INCAPACITATED, rules.INCAPACITATED)


def on_a_save(who: Creature, house: House, ability: str) -> Iterator[Circumstance]:
    if ability == "dex":
        yield from _having(who, {RESTRAINED: rules.RESTRAINED}, DOWN)
        if _is_dodging(who, house):
            yield Circumstance(UP, DODGING, DODGE)
    yield from _exhausted(who, house, from_level=3)


def on_an_attack(scene: Scene, weapon: Item) -> Iterator[Circumstance]:
    yield from _of_the_attacker(scene, weapon)
    yield from _of_the_target(scene)
    yield from _help_with_an_attack(scene)


def _of_the_attacker(scene: Scene, weapon: Item) -> Iterator[Circumstance]:
    actor = scene.actor
    yield from _having(actor, _ON_ATTACKS, DOWN)
    yield from _having(actor, {INVISIBLE: rules.INVISIBLE}, UP)
    yield from _exhausted(actor, scene.house, from_level=3)
    holders = [each.source for each in actor.conditions if each.name == GRAPPLED]
    if scene.house.revised and holders and scene.target.name not in holders:
        yield Circumstance(DOWN, "grappled by someone else", rules.GRAPPLED)
    if scene.holding and actor.is_grappler:
        yield Circumstance(UP, "Grappler", GRAPPLER)
    if scene.holding and weapon.against_held == "advantage":
        yield Circumstance(UP, "the target is held", AGAINST_HELD)
    if weapon.is_ranged_at(scene.gap) and _is_crowded(scene.fight, actor):
        yield Circumstance(DOWN, "a foe is within 5 feet", CLOSE_RANGE)


def _of_the_target(scene: Scene) -> Iterator[Circumstance]:
    target = scene.target
    yield from _having(target, _EXPOSING, UP, "the target is ")
    yield from _having(target, {INVISIBLE: rules.INVISIBLE}, DOWN, "the target is ")
    if target.has(PRONE) and is_near(scene.actor, target):
        yield Circumstance(UP, "the target is prone, within 5 feet", rules.PRONE)
    elif target.has(PRONE):
        yield Circumstance(DOWN, "the target is prone, beyond 5 feet", rules.PRONE)
    if _is_dodging(target, scene.house) and sees(target, scene.actor):
        yield Circumstance(DOWN, "the target is dodging", DODGE)


def _help_with_an_attack(scene: Scene) -> Iterator[Circumstance]:
    actor, target, fighters = scene.actor, scene.target, scene.fight.fighters
    for each in actor.conditions:
        helper = fighters.get(each.source or "")
        if each.name == HELPED and (not helper or is_near(helper, target)):
            yield Circumstance(UP, HELPED, HELP, (actor.name, each))
    for each in target.conditions:
        helper = fighters.get(each.source or "")
        is_ally = not helper or (helper is not actor and same_side(helper, actor))
        if each.name == DISTRACTED and is_ally:
            yield Circumstance(UP, "the target is distracted", HELP, (target.name, each))


def _having(
    who: Creature, conditions: dict[str, Rule], way: Edge, lead: str = ""
) -> Iterator[Circumstance]:
    for name in who.which_of(conditions):
        yield Circumstance(way, lead + name, conditions[name])


def _exhausted(who: Creature, house: House, *, from_level: int) -> Iterator[Circumstance]:
    if not house.revised and (level := who.exhaustion_level) >= from_level:
        yield Circumstance(DOWN, f"exhaustion {level}", rules.EXHAUSTION_2014)


def _is_dodging(who: Creature, house: House) -> bool:
    return who.has(DODGING) and who.can_act and speed(who, house) > 0


def _is_crowded(fight: Fight, who: Creature) -> bool:
    linked = fight.linked_to(who.name)
    return any(
        is_near(who, foe) if who.place and foe.place else foe.name in linked
        for foe in foes_in_sight(fight, who)
        if foe.can_act and sees(foe, who)
    )
