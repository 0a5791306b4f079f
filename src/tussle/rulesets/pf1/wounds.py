"""From damage dice to a wound: criticals, the two kinds of damage, and damage reduction."""

import re

from msgspec import Struct

from tussle.dice import Sum, Total
from tussle.dice.damage import Part
from tussle.engine.effects import Hurt
from tussle.engine.fighter import NATURAL
from tussle.engine.items import is_taken
from tussle.engine.table import NO, YES, Choice, Outcome, Roll, Table, Term
from tussle.rulesets.d20.taking import enhancement
from tussle.rulesets.pf1 import rulebook
from tussle.rulesets.pf1.conditions import RULES, SICKENED
from tussle.rulesets.pf1.notation import WeaponDice
from tussle.rulesets.pf1.sheet import Creature, Item
from tussle.rulesets.pf1.weapons import NONLETHAL, damage_with, is_trained_strike

Rolls = tuple[Roll[int], ...]

_ENERGY = re.compile("acid|cold(?! iron)|electric|fire|sonic|force|energy|negative|positive|holy")


class Wound(Struct, frozen=True):
    damage: int
    lethal: int  # how much of it

    def plus(self, other: "Wound | None") -> "Wound":
        return Wound(self.damage + other.damage, self.lethal + other.lethal) if other else self


def wounding(
    outcome: Outcome, who: Creature, wound: Wound | None, figure: str = "damage"
) -> Outcome:
    """The same outcome, with a wound and its figure."""
    if wound is None:
        return outcome
    hurt = (Hurt(who.name, wound.damage, wound.lethal),) if wound.damage else ()
    figures = (*outcome.figures, (figure, wound.damage))
    return Outcome(outcome.result, figures, outcome.effects + hurt)


class Blow(Struct, frozen=True):
    """One dealing of damage, off which damage reduction comes once."""

    by: Creature
    on: Creature
    weapon: Item
    key: str = "damage"
    lethal: bool | None = None  # left out, it is as the weapon has it
    times: int = 1
    counts: bool = False  # what happens next turns on how much it is


def bodily(owner: Creature, name: str, damage: WeaponDice) -> Item:
    """Damage that no attack on the sheet deals, such as a constrict's, as if one did."""
    return Item(name=name, owner=owner.name, stated_kind=NATURAL, damage=damage)


def is_lethal(weapon: Item) -> bool:
    return not weapon.damage or NONLETHAL not in weapon.damage.parts[0].type


def usually_lethal(who: Creature, weapon: Item) -> bool:
    return is_lethal(weapon) or is_trained_strike(who, weapon)


def lethal_by_choice(table: Table, who: Creature, weapon: Item, *, ask: bool = False) -> bool:
    default = YES if usually_lethal(who, weapon) else NO
    choice = Choice(who.name, "lethal", "Deal lethal damage?", (YES, NO), default, habit=not ask)
    return table.choose(choice) == YES


def deal(table: Table, blow: Blow) -> Wound:
    physical, energy, lethal, reduction = table.then(_make_up, blow)
    force = _total(table, physical, blow.counts)
    burn = max(0, table.then(_total, energy, blow.counts)) if energy else 0
    if physical and force < 1:
        table.note(rulebook.LEAST, "A blow deals at least 1 damage, which is nonlethal.")
        force, lethal = 1, False
    if physical and reduction:
        table.note(rulebook.DR, f"Damage reduction takes off {min(force, reduction)}.")
        force = max(0, force - reduction)
    return Wound(force + burn, burn + (force if lethal else 0))


def _total(table: Table, rolls: Rolls, counts: bool) -> int:
    if not rolls:
        return 0
    earlier = table.then(_total, rolls[:-1], counts) if len(rolls) > 1 else 0
    return earlier + (table.roll if counts else table.amount)(rolls[-1])


def deal_each(table: Table, blows: tuple[Blow, ...]) -> Wound | None:
    wound = None
    for blow in blows:
        wound = table.reckon(deal, blow).plus(wound)
    return wound


def _make_up(table: Table, blow: Blow) -> tuple[Rolls, Rolls, bool, int]:
    """Its physical dice, its dice of energy, whether it is lethal, and the DR that counts."""
    physical: list[Roll[int]] = []
    energy: list[Roll[int]] = []
    for number, part in enumerate(damage_with(blow.by, blow.weapon)):
        roll = _extra_roll(blow, part) if number else _weapons_roll(blow, part)
        (energy if _ENERGY.search(part.type) else physical).append(roll)
    lethal = is_lethal(blow.weapon) if blow.lethal is None else blow.lethal
    reduction = blow.on.dr if blow.on.dr and not _overcomes(blow) else 0
    return tuple(physical), tuple(energy), lethal, reduction


def _weapons_roll(blow: Blow, part: Part) -> Roll[int]:
    dice, terms = part.dice, [Term(f"{blow.weapon.name} {part}")]
    if is_taken(blow.weapon, blow.by):
        terms.append(Term("in new hands", rulebook.TAKEN))
    if blow.by.has(SICKENED) and blow.key.endswith("damage"):
        dice = Sum.of(dice, Total(0, 1, -2))
        terms.append(Term(f"{SICKENED} -2", RULES[SICKENED]))
    if blow.times > 1:
        dice = Sum.of(*[dice] * blow.times)
        terms.append(Term(f"critical x{blow.times}", rulebook.CRITICAL))
    return _roll(blow, blow.key, dice, *terms)


def _extra_roll(blow: Blow, part: Part) -> Roll[int]:
    return _roll(blow, "extra-damage", part.dice, Term(f"{blow.weapon.name} {part}"))


def _roll(blow: Blow, key: str, dice: Sum, *terms: Term) -> Roll[int]:
    # A taken weapon's dice are from its owner's sheet.
    return Roll(blow.by.name, key, dice, terms, (blow.weapon.owner,), secret=True)


def _overcomes(blow: Blow) -> bool:
    weapon, needed = blow.weapon, blow.on.dr_except.lower()
    sort = f"{weapon.name} {weapon.damage}".lower()
    if enhancement(weapon) or (weapon.kind == NATURAL and "magic" in blow.by.dr_except):
        sort += " magic"
    if blow.key == "constrict":
        sort += " bludgeoning"
    ways = (way.split(" and ") for way in needed.split(" or "))
    return any(all(word.strip(" -") and word.strip() in sort for word in way) for way in ways)
