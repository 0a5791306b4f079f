"""Blows and shots, free or held."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tussle.dice import Total
from tussle.engine import stock
from tussle.engine.effects import Hurt
from tussle.engine.fighter import GUN, HELD, NATURAL
from tussle.engine.items import guns
from tussle.engine.move import Move, requirement
from tussle.engine.rounding import multiplied
from tussle.engine.rulebook import base, page, ruling
from tussle.engine.table import Choice, Figure, Outcome, Table, Term, outcome
from tussle.rulesets.aftermath import rulebook as book
from tussle.rulesets.aftermath import sources
from tussle.rulesets.aftermath.legality import (
    able,
    an_arm_free,
    arms_held,
    held,
    in_reach,
    open_to_the_trained,
    trained,
)
from tussle.rulesets.aftermath.locations import ARM, LEG, Location
from tussle.rulesets.aftermath.rolls import (
    bcs,
    blow,
    five_off_if_held,
    grappled_if_held,
    hits,
    passes,
    roll_damage,
    save,
    through_armor,
    total,
    where_it_lands,
)
from tussle.rulesets.aftermath.sheet import (
    BRAWLING,
    DFT,
    FIREARM,
    UC,
    Item,
    Scene,
    all_held,
    is_held,
)
from tussle.sheets.paper import lost_items

BRAWL = page(
    "brawl",
    "A held fighter does any Brawling action that is not an attack at their full BCS.",
    source=sources.HELD_OPTIONS,
)
STRIKE = base(
    "strike",
    "A Brawling BCS roll, less the ODA, hits a rolled location. The damage is the STR effect die "
    "times the weapon's multiplier, to the nearest point.",
    source=sources.BASIC_RULES,
)
STRIKE_HELD = page(
    "strike-held", "A held fighter's Brawling attack is at −5.", source=sources.HELD_OPTIONS
)
OWN_NUMBERS = ruling(
    "own-numbers",
    "An item with a BCS or damage dice of its own uses them. Its own dice take no multiplier, and "
    "are all lethal. That is how to list a zombie's bite.",
)
FIRE = base(
    "fire",
    "A firearm BCS roll hits a rolled location, for the weapon's dice in lethal damage. If the "
    "sheet has no dice, the GM enters the damage.",
    source=sources.BASIC_RULES,
)
FIRE_HELD = page(
    "fire-held",
    "A held fighter needs a DFT AST to shoot at all, and then has the grappled penalty.",
    source=sources.HELD_OPTIONS,
)
UC_STRIKE = base(
    "uc-strike",
    "An Unarmed Combat BCS roll, less the ODA, hits a rolled location for the STR effect die. A "
    "kick is one group higher.",
    source=sources.BLOWS,
)
UC_STRIKE_HELD = page(
    "uc-strike-held",
    "A held fighter strikes with a free limb, at the grappled penalty and one group lower.",
    source=sources.TRAINED_OPTIONS,
)

_HIT = {"hit": "{actor} hits {target} in the {location}[ with the {weapon}][ for {damage} damage]."}
_MISSED = {"missed": "{actor} strikes at {target}, and misses."}


@Move(
    "brawl",
    "Do something other than attack while held.",
    rules=(BRAWL,),
    requires=(able, held, open_to_the_trained),
    wins={"succeeded": "{actor} manages it."},
    fails={"failed": "{actor} does not manage it."},
    rolls=("brawl",),
    target="none",
)
def brawl(table: Table, scene: Scene) -> Outcome:
    succeeded = passes(table, bcs(scene, "brawl", scene.actor, BRAWLING))
    return outcome("succeeded" if succeeded else "failed")


def _natural_weapons(scene: Scene) -> list[Item]:
    return [item for item in scene.actor.items if item.kind == NATURAL]


def _only_natural_weapons(scene: Scene) -> bool:
    return arms_held(scene) and bool(_natural_weapons(scene))


def _usable_weapons(scene: Scene) -> Sequence[Item]:
    return _natural_weapons(scene) if _only_natural_weapons(scene) else stock.own_items(scene)


@requirement(book.ARMS)
def can_land_a_blow(scene: Scene) -> str | None:
    return None if _natural_weapons(scene) else an_arm_free.objection(scene)


@Move(
    "strike",
    "Hit someone, brawling.",
    rules=(STRIKE, STRIKE_HELD, OWN_NUMBERS),
    requires=(able, open_to_the_trained, can_land_a_blow, in_reach),
    wins=_HIT,
    fails=_MISSED,
    figures={"location": "public", "damage": "target"},
    rolls=("attack", "damage"),
    fixed_rolls=("location",),
    weapons=_usable_weapons,
    finds_weapon=_only_natural_weapons,
)
def strike(table: Table, scene: Scene) -> Outcome:
    weapon = scene.armed_with
    if weapon and weapon.kind == GUN:
        table.note(book.CLUB, f"The {weapon.name} is only a club here.")
        weapon = replace(weapon, skill=None, damage=None)
    skill = weapon if weapon and weapon.skill is not None else BRAWLING
    if not table.then(hits, scene, skill, five_off_if_held):
        return outcome("missed")
    location = where_it_lands(table, scene)
    if weapon and weapon.damage:
        table.note(OWN_NUMBERS, f"The {weapon.name} has its own dice, which are all lethal.")
        return _lethal_hit(table, scene, location)
    force = table.then(roll_damage, scene)
    if weapon and weapon.multiplier != 1:
        table.note(STRIKE, f"The {weapon.name} multiplies it by {weapon.multiplier:g}.")
        force = multiplied(force, weapon.multiplier)
    return _blow(table, scene, location, force)


def _blow(table: Table, scene: Scene, location: Location, force: int) -> Outcome:
    damage = through_armor(table, scene.target, location, force)
    return outcome("hit", blow(table, scene.target, damage), location=location.name, damage=damage)


def _own_dice(table: Table, scene: Scene, dice: Total, weapon: str) -> int:
    return table.amount(total(scene, "damage", scene.actor, dice, Term(weapon)))


def _lethal_hit(table: Table, scene: Scene, location: Location) -> Outcome:
    weapon, target = scene.armed_with, scene.target
    if weapon is None or weapon.damage is None:
        table.note(FIRE, "To have the damage rolled, give the gun its dice on the sheet.")
        if armor := target.armor_on(location):
            table.note(FIRE, f"{target.name}'s armour there stops {armor} of it.")
        for item in _perhaps_guns(scene):
            table.note(book.KINDS, f"If the {item.name} is a gun, give it item-kind=gun.")
        return outcome("hit", location=location.name)
    force = table.then(_own_dice, scene, weapon.damage, weapon.name)
    damage = through_armor(table, target, location, force)
    return outcome("hit", Hurt(target.name, damage, damage), location=location.name, damage=damage)


def _perhaps_guns(scene: Scene) -> list[Item]:
    """They have dice, and only a BCS of their own kept them from being taken for guns."""
    unstated = [item for item in scene.actor.items if item.stated_kind is None]
    return [item for item in unstated if item.damage and item.kind == HELD]


@requirement(book.GUN_IN_HAND)
def has_gun(scene: Scene) -> str | None:
    actor, fight = scene.actor, scene.fight
    if guns(actor.items):
        return None
    if actor.gunless or guns(lost_items(fight)[actor.name]):
        return f"{actor.name} has no gun in hand. Pick one up, or be given one."
    return None


@requirement(firm=True)
def can_shoot(scene: Scene) -> str | None:
    """With a gun in hand the move is offered, and the roll asks for the BCS."""
    if scene.actor.firearm is None and not guns(scene.actor.items):
        return f"{scene.actor.name} has no firearm BCS. Add it to their sheet."
    return None


def _shot_sentence(figures: Mapping[str, Figure]) -> str:
    shot = "{actor} shoots {target} in the {location}"
    if "damage" in figures:
        return shot + "[ for {damage} lethal damage]."
    return shot + ". The gun has no dice, so the GM must enter the damage."


@Move(
    "fire",
    "Shoot at someone.",
    rules=(FIRE, FIRE_HELD),
    requires=(able, can_shoot, has_gun, an_arm_free, open_to_the_trained),
    wins={"hit": _shot_sentence},
    fails={
        "missed": "{actor} fires at {target}, and misses.",
        "no-shot": "{actor} cannot bring the weapon to bear on {target}.",
    },
    figures={"location": "public", "damage": "target"},
    rolls=("attack", "aim", "damage"),
    fixed_rolls=("location",),
    weapons=stock.own_guns,
    finds_weapon=True,
    unopposed=True,
)
def fire(table: Table, scene: Scene) -> Outcome:
    if failure := table.then(_shot, scene):
        return outcome(failure)
    return _lethal_hit(table, scene, where_it_lands(table, scene))


def _shot(table: Table, scene: Scene) -> str | None:
    """How it fails, if it does."""
    actor = scene.actor
    if is_held(scene) and not passes(table, save(scene, "aim", actor, DFT)):
        return "no-shot"
    on_target = passes(table, bcs(scene, "attack", actor, FIREARM, grappled_if_held))
    return None if on_target else "missed"


def _free_blows(scene: Scene) -> tuple[str, ...]:
    """A blow is open while one limb of its pair is not held."""
    limbs = {"hand": ARM, "kick": LEG}
    return tuple(blow for blow in limbs if not all_held(scene.fight, scene.actor, limbs[blow]))


@requirement(UC_STRIKE_HELD, firm=True)
def a_limb_free(scene: Scene) -> str | None:
    return None if _free_blows(scene) else f"{scene.actor.name} has no limb free."


@Move(
    "uc-strike",
    "Punch or kick with Unarmed Combat.",
    rules=(UC_STRIKE, UC_STRIKE_HELD),
    requires=(able, trained, a_limb_free, in_reach),
    wins=_HIT,
    fails=_MISSED,
    figures={"location": "public", "damage": "target"},
    rolls=("attack", "damage"),
    fixed_rolls=("location",),
    choices=("blow",),
)
def uc_strike(table: Table, scene: Scene) -> Outcome:
    groups = table.then(_groups, scene)
    if not table.then(hits, scene, UC, grappled_if_held):
        return outcome("missed")
    location = where_it_lands(table, scene)
    return _blow(table, scene, location, table.then(roll_damage, scene, groups))


def _groups(table: Table, scene: Scene) -> int:
    """How far the blow's effect die is from the actor's own."""
    actor, blows = scene.actor, _free_blows(scene)
    kick = table.choose(Choice(actor.name, "blow", "Strike with what?", blows, blows[0])) == "kick"
    return (1 if kick else 0) - (1 if is_held(scene) else 0)
