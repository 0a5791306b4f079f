"""The strike: one attack, made as an action. `attacks.py` has what comes of it."""

from tussle.engine.effects import Effect
from tussle.engine.move import Move
from tussle.engine.table import Outcome, Table, outcome
from tussle.rulesets.pf1 import attacks, budgets, legality, rulebook, weapons
from tussle.rulesets.pf1.blows import (
    ATTACK_ROLLS,
    OPPORTUNITY,
    OPPORTUNITY_ROLLS,
    Attack,
    aid_spent,
    opening,
    provoking,
)
from tussle.rulesets.pf1.legality import ABLE
from tussle.rulesets.pf1.movement import walk
from tussle.rulesets.pf1.state import Scene
from tussle.rulesets.pf1.weapons import ANY_WEAPON, is_armed_with
from tussle.rulesets.pf1.wounds import lethal_by_choice


@Move(
    "strike",
    "Attack someone.",
    rules=(rulebook.ATTACK,),
    requires=(*ABLE, legality.armed(ANY_WEAPON)),
    wins=provoking(**attacks.HITS),
    fails=provoking(**attacks.MISSES),
    figures={"damage": "target", "taken": "actor"},
    rolls=("attack", "grapple", "trip", OPPORTUNITY),
    fixed_rolls=(*ATTACK_ROLLS, "constrict", *OPPORTUNITY_ROLLS),
    choices=(OPPORTUNITY, "lethal", "swing", "body-part"),
    weapons=ANY_WEAPON.fit,
    finds_weapon=True,
    arm=ANY_WEAPON.arm,
    cost=budgets.an_attack,
    approach=walk,
    grabs=attacks.can_grab,
)
def strike(table: Table, scene: Scene) -> Outcome:
    attack, provokes, spent = table.then(_swing, scene)
    if not provokes:
        return attacks.land(table, scene, attack, spent)
    first = table.then(opening, scene)
    rest = outcome("missed", *spent) if first.fells else attacks.land(table, scene, attack, spent)
    return first.before(rest)


def _swing(table: Table, scene: Scene) -> tuple[Attack, bool, tuple[Effect, ...]]:
    """The attack, whether it provokes, and what making it spends."""
    actor, target, weapon = scene.actor, scene.target, ANY_WEAPON.used(scene)
    swing = weapons.which_swing(table, scene, weapon)
    lethal = lethal_by_choice(table, actor, weapon)
    spent = (*weapons.swung(scene, weapon), *aid_spent(actor, target))
    return Attack(actor, target, weapon, swing, lethal), not is_armed_with(actor, weapon), spent
