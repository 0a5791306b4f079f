"""Pathfinder's rounds, and what happens by itself as a fighter's turn starts and ends."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tussle.engine.bonds import is_tied
from tussle.engine.effects import Effect, Expire, Hurt, SetHold, SetStat, Unmark, end, mark
from tussle.engine.move import Move
from tussle.engine.settle import Consequence, follows
from tussle.engine.table import Outcome, Table, outcome
from tussle.engine.time.budgets import Budget
from tussle.engine.time.order import Automatic
from tussle.rulesets.d20.creature import modifier
from tussle.rulesets.d20.rounds import Rounds
from tussle.rulesets.pf1 import budgets, rolls, rulebook
from tussle.rulesets.pf1.blows import why_no_opportunity
from tussle.rulesets.pf1.conditions import DYING, FLAT_FOOTED, PINNED, STABLE
from tussle.rulesets.pf1.figures import Modifier, total
from tussle.rulesets.pf1.sheet import Creature, Item
from tussle.rulesets.pf1.sources import condition
from tussle.rulesets.pf1.state import SWALLOWED, Fight, Hold, House, Scene
from tussle.rulesets.pf1.swallowing import digest
from tussle.rulesets.pf1.weapons import in_a_full_attack

STABILISING = rulebook.WOUNDS.base(
    "stabilising",
    "In each of their turns the dying roll d20 + Con, less their hit points below 0. With 10 or "
    "a natural 20 they are stable, and otherwise they take 1 damage.",
    source=condition("Dying"),
)
STABLE_DC = 10
YET_TO_ACT = "yet to act"  # the cause of being flat-footed that ends without a word


@Move(
    "let-go",
    "Let go, unless a grapple check is won first.",
    rules=(rulebook.KEEPING,),
    wins={"done": "{actor} won no grapple check in this turn, and so lets go of {target}."},
)
def let_go(table: Table, scene: Scene) -> Outcome:
    return outcome("done", end(scene.hold))


@Move(
    "stabilise",
    "Roll to stop dying.",
    rules=(STABILISING,),
    wins={"stable": "{actor} is stable."},
    fails={"dying": "{actor} is still dying."},
    fixed_rolls=("stabilise",),
    target="none",
)
def stabilise(table: Table, scene: Scene) -> Outcome:
    who = scene.actor
    bonus = [
        Modifier("Con", modifier(who.con), STABILISING),
        Modifier("hit points", min(0, (who.hp or who.lethal) - who.lethal), STABILISING),
    ]
    dc = [Modifier("DC", STABLE_DC, STABILISING)]
    # Only a natural 20 is special here, so it counts as one only where a 1 would fail anyway.
    naturals = total(bonus) + 1 < STABLE_DC
    if rolls.passes(table, rolls.d20(scene, "stabilise", who, bonus, dc, naturals=naturals)):
        return outcome("stable", mark(who, STABLE))
    return outcome("dying", Hurt(who.name, 1, 1))


class Turns(Rounds[Creature, Item, Hold, House]):
    rule = rulebook.INITIATIVE
    budgets = budgets.BUDGETS

    def placed(
        self, fighter: Creature, ticks: Sequence[int], ahead: tuple[int, ...]
    ) -> Consequence:
        placed, name = super().placed(fighter, ticks, ahead), fighter.name
        if fighter.in_order:
            return placed
        effects = [*placed.effects, SetStat(name, "in_order", 1)]
        if not any("uncanny-dodge" in feat for feat in fighter.feats):
            effects.append(mark(fighter, FLAT_FOOTED, YET_TO_ACT))
        return follows(placed.line, *effects)

    def forget(self, fight: Fight) -> Sequence[Effect]:
        effects = list(super().forget(fight))
        for name, fighter in fight.fighters.items():
            effects.append(SetStat(name, "in_order", None))
            if fighter.has(FLAT_FOOTED):
                effects.append(Unmark(name, FLAT_FOOTED))
        return effects

    def can_spend(self, fight: Fight, fighter: Creature, budget: Budget) -> bool:
        if budget is budgets.RAKE:
            return any(not hold.fresh for hold in fight.holds_by(fighter.name))
        if budget is budgets.OPPORTUNITY:
            return not why_no_opportunity(fight, fighter)
        return budget is budgets.STANDARD or not (fighter.has(PINNED) or is_tied(fight, fighter))

    def resets(self, fight: Fight, fighter: Creature) -> Sequence[Effect]:
        holds = [hold for hold in fight.holds_by(fighter.name) if hold.fresh or hold.kept]
        return [
            *(SetHold(replace(hold, fresh=False, kept=False)) for hold in holds),
            *(Expire(fighter.name, c) for c in fighter.conditions if c.cause == YET_TO_ACT),
        ]

    def turn_starts(self, fight: Fight, fighter: Creature) -> Iterator[Automatic]:
        if fighter.has(DYING):
            yield Automatic(stabilise, fighter.name)
        for hold in fight.holds_by(fighter.name) if fighter.swallow_whole else ():
            if hold.stage == SWALLOWED:
                yield Automatic(digest, fighter.name, hold.held)

    def turn_ends(self, fight: Fight, fighter: Creature) -> Iterator[Automatic]:
        for hold in fight.holds_by(fighter.name):
            if not hold.kept and hold.stage != SWALLOWED:
                yield Automatic(let_go, fighter.name, hold.held)

    def most_moves(self, fighter: Creature) -> int:
        return max(2, in_a_full_attack(fighter)) + bool(fighter.rake)
