"""What a fighter can attack with, and which of its attacks are left in this turn."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tussle.dice import Sum, Total
from tussle.dice.damage import Part
from tussle.engine.effects import Effect, Use
from tussle.engine.fighter import GUN, NATURAL, PRONE
from tussle.engine.items import is_taken, pick_item, sounds_ranged
from tussle.engine.scene import Attempt
from tussle.engine.table import Choice, Table
from tussle.errors import IllegalMove
from tussle.rulesets.d20.creature import modifier
from tussle.rulesets.d20.sizes import SIZES, squares
from tussle.rulesets.d20.taking import enhancement, in_new_hands
from tussle.rulesets.pf1 import rulebook
from tussle.rulesets.pf1.conditions import is_grappled
from tussle.rulesets.pf1.notation import WeaponDice
from tussle.rulesets.pf1.sheet import SIZE_MODIFIERS, Creature, Item
from tussle.rulesets.pf1.state import Scene

UNARMED, NONLETHAL, TRAINED = "unarmed strike", "nonlethal", "improved-unarmed-strike"
_FISTS = dict(zip(SIZES, ("1", "1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6"), strict=True))
_TWO_WEAPONS = frozenset(("two-weapon-fighting", "multiweapon-fighting"))
_NEXT_ATTACK, _MOST_ATTACKS = 5, 4  # each 5 of BAB past the first gives one more, at 5 less

Unfit = Callable[[Scene, Item], str | None]  # the reason that a weapon will not do for a move


def fists(who: Creature) -> Item:
    """A monk's sheet has figures of its own for them."""
    own = next((item for item in who.items if item.name == UNARMED), None)
    return own or _fists(who.name, who.size, modifier(who.strength))


@lru_cache(maxsize=256)
def _fists(name: str, size: str, strength: int) -> Item:
    dice = Sum.of(Sum.parse(_FISTS[size]), Total(0, 1, strength))
    return Item(
        name=UNARMED, owner=name, hands="light", damage=WeaponDice((Part(dice, NONLETHAL),))
    )


def weapons_of(who: Creature) -> list[Item]:
    """In the sheet's order, but with ranged weapons after the others, and bare hands last."""
    own = [item for item in who.items if item.is_weapon]
    own.sort(key=lambda item: item.kind == GUN)
    return own if fists(who) in own else [*own, fists(who)]


def is_a_beasts_punch(who: Creature, weapon: Item) -> bool:
    """It is allowed, but no use to a creature with anything else."""
    return weapon.name == UNARMED and not who.humanoid and len(weapons_of(who)) > 1


def is_trained_strike(who: Creature, weapon: Item) -> bool:
    return weapon.name == UNARMED and TRAINED in who.feats


def is_armed_with(who: Creature, weapon: Item) -> bool:
    return weapon.name != UNARMED or is_trained_strike(who, weapon)


def reaches(who: Creature, weapon: Item, gap: int) -> bool:
    feet = who.reach if weapon.reach is None else weapon.reach
    return weapon.kind == GUN or gap <= max(1, squares(feet))


def bonuses(who: Creature, weapon: Item) -> list[int]:
    """One for each of its attacks in a full attack, from the highest."""
    each = _given_bonuses(who, weapon) or [
        _first_bonus(who, weapon) - _NEXT_ATTACK * n for n in range(_rate(who, weapon))
    ]
    return [bonus for bonus in each for _ in range(weapon.count)]


def _given_bonuses(who: Creature, weapon: Item) -> tuple[int, ...]:
    """Those on another's sheet are that fighter's skill, and not the weapon's."""
    return () if is_taken(weapon, who) else weapon.attack


def _first_bonus(who: Creature, weapon: Item) -> int:
    size = SIZE_MODIFIERS[who.size]
    if who.bab is None and who.cmb is not None:
        skill = who.cmb - size
    else:
        skill = who.stat("bab") + modifier(who.dex if weapon.kind == GUN else who.strength)
    return skill - size + enhancement(weapon)


def damage_with(who: Creature, weapon: Item) -> tuple[Part, ...]:
    if weapon.damage is None:
        return ()
    if not is_taken(weapon, who):
        return weapon.damage.parts
    return in_new_hands(weapon, weapon.damage.parts, _strength_behind(who, weapon))


def _strength_behind(who: Creature, weapon: Item) -> int:
    strength = modifier(who.strength)
    if sounds_ranged(weapon.name):  # it shoots, and is not thrown
        return 0
    return strength + max(0, strength) // 2 if weapon.takes_two_hands else strength


def _rate(who: Creature, weapon: Item) -> int:
    if (given := _given_bonuses(who, weapon)) or weapon.kind == NATURAL:
        return len(given) or 1
    return min(_MOST_ATTACKS, 1 + max(0, (who.bab or 0) - 1) // _NEXT_ATTACK)


def attacks_with(who: Creature, weapon: Item) -> int:
    return weapon.count * _rate(who, weapon)


def _go_together(who: Creature, one: Item, other: Item) -> bool:
    """Whether a full attack can have both."""
    pair = one, other
    if one.name == other.name:
        return True
    if not all(is_armed_with(who, each) and each.kind != GUN for each in pair):
        return False
    if one.routine != other.routine:
        return False
    if any(each.kind == NATURAL for each in pair):
        return True
    return UNARMED not in (one.name, other.name) and not _TWO_WEAPONS.isdisjoint(who.feats)


@lru_cache(maxsize=1024)
def in_a_full_attack(who: Creature) -> int:
    weapons, most = weapons_of(who), 0
    for first in (each for each in weapons if not is_a_beasts_punch(who, each)):
        routine = [first]
        for each in weapons:
            if each is not first and all(_go_together(who, each, other) for other in routine):
                routine.append(each)
        most = max(most, sum(attacks_with(who, each) for each in routine))
    return most


# In this turn


def _tally(weapon: Item) -> str:
    return f"attack with the {weapon.name}"


def _made_with(who: Creature, weapon: Item) -> int:
    return dict(who.used).get(_tally(weapon), 0) if who.used else 0


def swung(scene: Scene, weapon: Item) -> tuple[Effect, ...]:
    """Counts one of a weapon's attacks, while there are turns to count them in."""
    return (Use(scene.actor.name, _tally(weapon)),) if scene.fight.clock else ()


def which_swing(table: Table, scene: Scene, weapon: Item) -> int:
    """Which of the weapon's attacks this is, from 0."""
    actor = scene.actor
    if scene.fight.clock:
        return min(_made_with(actor, weapon), attacks_with(actor, weapon) - 1)
    if (rate := _rate(actor, weapon)) == 1:
        return 0
    swings = tuple(str(n + 1) for n in range(rate))
    choice = Choice(actor.name, "swing", "Which attack of a full attack?", swings, "1", habit=True)
    return swings.index(table.choose(choice)) * weapon.count


def unfit_in_a_hold(scene: Scene, weapon: Item) -> str | None:
    if weapon.takes_two_hands and is_grappled(scene.actor):
        return f"The {weapon.name} takes two hands, and {scene.actor.name} is grappled."
    return None


def unfit_to_attack(scene: Scene, weapon: Item) -> str | None:
    actor = scene.actor
    if scene.other and not reaches(actor, weapon, scene.gap):
        return f"{scene.target.name} is out of the {weapon.name}'s reach. Move closer first."
    if weapon.kind == GUN and actor.has(PRONE) and "crossbow" not in weapon.name.lower():
        return f"{actor.name} is prone, and cannot use the {weapon.name}."
    return unfit_in_a_hold(scene, weapon) or _spent(actor, weapon)


def unfit_for_melee(scene: Scene, weapon: Item) -> str | None:
    ranged = f"The {weapon.name} is a ranged weapon." if weapon.kind == GUN else None
    return ranged or unfit_to_attack(scene, weapon)


def _spent(who: Creature, weapon: Item) -> str | None:
    if not who.used:
        return None
    if _made_with(who, weapon) >= attacks_with(who, weapon):
        return f"{who.name} has no attack left with the {weapon.name}."
    for other in weapons_of(who):
        if _made_with(who, other) and not _go_together(who, weapon, other):
            reason = f"{who.name} has attacked with the {other.name} in this turn."
            return rulebook.ROUTINE.labelled(reason)
    return None


class Armoury:
    """The weapons for one sort of move. Unless one is named, it is the first that will do."""

    def __init__(self, unfit: Unfit, listed: Callable[[Scene], list[Item]] | None = None) -> None:
        self._unfit = unfit
        self._listed = listed or (lambda scene: weapons_of(scene.actor))

    def fit(self, scene: Scene) -> Sequence[Item]:
        fit = [each for each in self._listed(scene) if not self._unfit(scene, each)]
        return [each for each in fit if not is_a_beasts_punch(scene.actor, each)] or fit

    def objection(self, scene: Scene) -> str | None:
        return None if self.fit(scene) else self._unfit(scene, self._listed(scene)[0])

    def used(self, scene: Scene) -> Item:
        return scene.armed_with or (self.fit(scene) or self._listed(scene))[0]

    def arm(self, scene: Scene, attempt: Attempt) -> Item:
        if attempt.weapon is None:
            return self.used(scene)
        everything = list(dict.fromkeys([*scene.actor.items, *self._listed(scene)]))
        weapon = pick_item(everything, attempt.weapon, f"weapon for {scene.move}")
        if not weapon.is_weapon:
            raise IllegalMove(f"The {weapon.name} is no weapon. Give it an attack and damage.")
        if not attempt.force and (reason := self._unfit(scene, weapon)):
            raise IllegalMove(reason)
        return weapon


ANY_WEAPON, MELEE_WEAPON = Armoury(unfit_to_attack), Armoury(unfit_for_melee)
