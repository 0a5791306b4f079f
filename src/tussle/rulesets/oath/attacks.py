"""Ordinary attacks."""

from tussle.engine import stock
from tussle.engine.effects import Hurt
from tussle.engine.fighter import GUN
from tussle.engine.items import sounds_ranged
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import base, ruling
from tussle.engine.table import Outcome, Table, outcome
from tussle.rulesets.oath import rulebook as book
from tussle.rulesets.oath import sources
from tussle.rulesets.oath.everyday import walk
from tussle.rulesets.oath.legality import able, free_to_attack, in_reach
from tussle.rulesets.oath.rolls import (
    DODGE,
    PREBOD,
    UC,
    Difficulty,
    damage,
    dodge,
    pool,
    strength_behind,
)
from tussle.rulesets.oath.sheet import Item, Scene

STRIKE = base(
    "strike",
    "Roll PreBod with the weapon's skill, or with Unarmed Combat when bare-handed. A dodge has "
    "only Dodge. Any net success does damage.",
    source=sources.SAMPLE_COMBAT,
)
SHOOT = ruling(
    "shoot",
    "A weapon with a flat damage strikes at any range, and adds that damage where a blow adds "
    "StrBod.",
)


def hand_skills(table: Table, scene: Scene) -> tuple[str | Item, ...]:
    """What helps a blow: the weapon's skill, or Unarmed Combat."""
    weapon = scene.armed_with
    if weapon and weapon.kind == GUN:
        table.note(book.CLUB, f"The {weapon.name} is only a club here.")
        return ()
    return (weapon or UC,)


def hits(table: Table, scene: Scene, *skills: str | Item, at: Difficulty | None = None) -> int:
    """The net successes of an ordinary attack."""
    attack = pool(scene, "attack", scene.actor, PREBOD, *skills, at=at)
    successes = table.wins_by(attack, dodge(table, scene, DODGE))
    table.note(book.NET, f"Net {successes}; a hit needs 1.")
    return successes


def blow(table: Table, scene: Scene, successes: int, toughness: int) -> int:
    weapon = scene.armed_with
    multiplier = weapon.multiplier if weapon and weapon.kind != GUN else 1
    return damage(table, successes, multiplier, strength_behind(table, scene), toughness)


@Move(
    "strike",
    "Hit someone, bare-handed or with a weapon.",
    rules=(STRIKE,),
    requires=(able, free_to_attack, in_reach),
    wins={"hit": "{actor} strikes {target}[ with the {weapon}][ for {damage} damage]."},
    fails={"missed": "{actor} strikes at {target}, and misses."},
    figures={"damage": "target"},
    rolls=("attack", "dodge"),
    choices=("dodge",),
    weapons=stock.own_items,
    approach=walk,
    one_contest=True,
)
def strike(table: Table, scene: Scene) -> Outcome:
    successes = hits(table, scene, *hand_skills(table, scene))
    if not successes:
        return outcome("missed")
    wound = blow(table, scene, successes, scene.target.toughness)
    return outcome("hit", Hurt(scene.target.name, wound), damage=wound)


def ranged_weapons(scene: Scene) -> list[Item]:
    return [item for item in scene.actor.items if item.shoots]


@requirement(firm=True)
def has_ranged_weapon(scene: Scene) -> str | None:
    if ranged_weapons(scene):
        return None
    lack = f"{scene.actor.name} has nothing to shoot with"
    for item in scene.actor.items:
        if sounds_ranged(item.name) and item.damage is None:
            return f"{lack}, until the {item.name} has a Damage (item-damage) on the sheet."
    return f"{lack}. That takes an item with an item-damage."


@Move(
    "shoot",
    "Fire a ranged weapon.",
    rules=(SHOOT,),
    requires=(able, has_ranged_weapon, free_to_attack),
    wins={"hit": "{actor} shoots {target} with the {weapon}[ for {damage} damage]."},
    fails={"missed": "{actor} shoots at {target}, and misses."},
    figures={"damage": "target"},
    rolls=("attack", "dodge"),
    choices=("dodge",),
    weapons=ranged_weapons,
    finds_weapon=True,
    approach=walk,
    one_contest=True,
)
def shoot(table: Table, scene: Scene) -> Outcome:
    weapon, target = scene.weapon, scene.target
    successes = hits(table, scene, weapon)
    if not successes:
        return outcome("missed")
    table.note(SHOOT, f"The {weapon.name} adds {weapon.damage or 0} in place of StrBod.")
    wound = damage(table, successes, weapon.multiplier, weapon.damage or 0, target.toughness)
    return outcome("hit", Hurt(target.name, wound), damage=wound)
