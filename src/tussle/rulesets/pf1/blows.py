"""An attack roll with its critical and damage, and the attack of opportunity that cuts in first."""

from msgspec import Struct
from msgspec.structs import replace

from tussle.dice import D20
from tussle.engine.bonds import is_tied
from tussle.engine.effects import Effect, Unmark
from tussle.engine.fighter import GUN
from tussle.engine.move import Sentence
from tussle.engine.table import Outcome, Roll, Table, outcome
from tussle.rulesets.pf1 import budgets, conditions, modifiers, rulebook
from tussle.rulesets.pf1.conditions import (
    AIDED,
    FLAT_FOOTED,
    GUARDED,
    HELPLESS,
    helplessness,
    is_grappled,
)
from tussle.rulesets.pf1.figures import Modifier
from tussle.rulesets.pf1.rolls import d20, miss_chance, misses, passes
from tussle.rulesets.pf1.sheet import Creature, Item
from tussle.rulesets.pf1.state import Fight, Scene
from tussle.rulesets.pf1.weapons import (
    bonuses,
    is_armed_with,
    is_trained_strike,
    reaches,
    weapons_of,
)
from tussle.rulesets.pf1.wounds import Blow, Wound, deal, is_lethal, usually_lethal, wounding

OPPORTUNITY = "opportunity"
ATTACK_ROLLS = ("confirm", "damage", "extra-damage", "miss-chance")
OPPORTUNITY_ROLLS = ("opportunity-confirm", "opportunity-damage", "extra-damage", "miss-chance")
QUESTION = "Make an attack of opportunity?"


class Attack(Struct, frozen=True):
    by: Creature
    on: Creature
    weapon: Item
    swing: int = 0  # which of the weapon's attacks
    lethal: bool | None = None
    key: str = "attack"
    counts: bool = False  # what happens next turns on its damage
    ac: Modifier | None = None  # in place of the target's own
    aided: bool = True


def attack_bonus(scene: Scene, attack: Attack) -> list[Modifier]:
    by, weapon = attack.by, attack.weapon
    melee = weapon.kind != GUN
    bonus = [
        Modifier(weapon.name, bonuses(by, weapon)[attack.swing], rulebook.ATTACK),
        *modifiers.when_grappled(by),
        *modifiers.to_attack(by, melee=melee),
        *(() if melee else modifiers.to_dex(scene.fight, by)),
        *(modifiers.from_aid(by) if attack.aided else ()),
    ]
    if attack.lethal not in (None, is_lethal(weapon)) and not is_trained_strike(by, weapon):
        bonus.append(Modifier("lethal" if attack.lethal else "nonlethal", -4, rulebook.NONLETHAL))
    return bonus


def _roll(scene: Scene, attack: Attack) -> Roll[int]:
    on, melee, bonus = attack.on, attack.weapon.kind != GUN, attack_bonus(scene, attack)
    if melee and helplessness(on):
        bonus.append(Modifier(f"the target is {HELPLESS}", 4, conditions.RULES[HELPLESS]))
    if attack.ac:
        ac = [attack.ac]
    else:
        name, field = ("touch AC", "touch-ac") if attack.weapon.touch else ("AC", "ac")
        own = Modifier(name, on.stat(field), rulebook.ATTACK)
        ac = [own, *modifiers.to_defence(scene.fight, on, melee=melee)]
    return d20(scene, attack.key, attack.by, bonus, ac, reveals=(on.name, attack.weapon.owner))


def _key(attack: Attack, part: str) -> str:
    return f"{OPPORTUNITY}-{part}" if attack.key == OPPORTUNITY else part


class _Aimed(Struct, frozen=True):
    miss_chance: Roll[int] | None
    roll: Roll[int]
    confirm: Roll[int]
    blow: Blow


def _aim(table: Table, scene: Scene, attack: Attack) -> _Aimed:
    by, on, roll = attack.by, attack.on, _roll(scene, attack)
    return _Aimed(
        miss_chance(scene, by, on),
        roll,
        replace(roll, key=_key(attack, "confirm"), terms=()),
        Blow(by, on, attack.weapon, _key(attack, "damage"), attack.lethal, counts=attack.counts),
    )


def _hit(table: Table, aimed: _Aimed) -> Blow | None:
    """The blow that lands, which may be a critical one."""
    if misses(table, aimed.miss_chance):
        return None
    dice, critical = aimed.roll.dice, aimed.blow.weapon.crit
    assert isinstance(dice, D20)
    hits, threatens = table.judge(
        aimed.roll, lambda total: (dice.passes(total), dice.natural(total) >= critical.threat)
    )
    if hits and threatens and passes(table, aimed.confirm):
        return replace(aimed.blow, times=critical.times)
    return aimed.blow if hits else None


def _wound(table: Table, aimed: _Aimed) -> Wound | None:
    blow = table.then(_hit, aimed)
    return table.reckon(deal, blow) if blow else None


def make(table: Table, scene: Scene, attack: Attack) -> Wound | None:
    """The wound, or None for a miss."""
    return table.reckon(_wound, table.then(_aim, scene, attack))


def aid_spent(by: Creature, on: Creature | None = None) -> tuple[Effect, ...]:
    pairs = ((by, AIDED), (on, GUARDED))
    return tuple(Unmark(who.name, kind) for who, kind in pairs if who and who.has(kind))


# Attacks of opportunity


def why_no_opportunity(fight: Fight, who: Creature) -> str | None:
    if is_grappled(who) or is_tied(fight, who):
        return f"{who.name} is not free to make an attack of opportunity."
    if who.has(FLAT_FOOTED) and budgets.COMBAT_REFLEXES not in who.feats:
        return f"{who.name} is flat-footed."
    return None


def threatens_with(who: Creature, weapon: Item, gap: int) -> bool:
    return weapon.kind != GUN and is_armed_with(who, weapon) and reaches(who, weapon, gap)


def ready_weapon(fight: Fight, who: Creature, gap: int) -> Item | None:
    """The one with which they can make an attack of opportunity now, so many squares away."""
    if not who.can_act or why_no_opportunity(fight, who) or not budgets.OPPORTUNITY.left(who):
        return None
    return next((each for each in weapons_of(who) if threatens_with(who, each, gap)), None)


class Opening(Struct, frozen=True):
    """What came of the target's attack of opportunity, if they made one."""

    sofar: Outcome = outcome("")
    taken: int = 0
    fells: bool = False

    def before(self, rest: Outcome, spent: tuple[Effect, ...] = ()) -> Outcome:
        effects = self.sofar.effects + spent + rest.effects
        return Outcome(rest.result, rest.figures + self.sofar.figures, effects)


def _riposte(table: Table, scene: Scene) -> tuple[Attack | None, Outcome]:
    actor, foe = scene.actor, scene.target
    weapon = ready_weapon(scene.fight, foe, scene.gap)
    if weapon is None or not table.reacts(foe, OPPORTUNITY, QUESTION):
        return None, outcome("")
    lethal = usually_lethal(foe, weapon)
    attack = Attack(foe, actor, weapon, lethal=lethal, key=OPPORTUNITY, counts=True)
    return attack, outcome("", *aid_spent(foe, actor))


def opening(table: Table, scene: Scene) -> Opening:
    """The actor has provoked their target."""
    attack, spent = table.then(_riposte, scene)
    actor, wound = scene.actor, make(table, scene, attack) if attack else None
    if wound is None:
        return Opening(spent)
    fells = actor.hp is not None and actor.damage + wound.damage > actor.hp
    return Opening(wounding(spent, actor, wound, "taken"), wound.damage, fells)


def provoking(**sentences: str) -> dict[str, Sentence]:
    """Each result's sentence, after any hit that the actor took first."""
    hit = "{target} hits {actor} first[, for {taken} damage]. "

    def told(sentence: str) -> Sentence:
        return lambda figures: hit + sentence if "taken" in figures else sentence

    return {result: told(sentence) for result, sentence in sentences.items()}
