"""Checks on one move in one scene, down every branch of its rule."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from tussle.conformance import timing
from tussle.conformance.chaos import renumbered
from tussle.conformance.declarations import require_catalogued
from tussle.conformance.fault import require
from tussle.conformance.holds import check_holds_of_outcome
from tussle.conformance.invariants import check_invariants
from tussle.dice import Dice
from tussle.engine.effects import Hurt, SetHold
from tussle.engine.fighter import Fighter
from tussle.engine.lines import fill, slots_in
from tussle.engine.rulebook import Rule
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Scene
from tussle.engine.table import Choice, Outcome, Roll, Table
from tussle.errors import MissingStat
from tussle.running.chances import Odds, Sketch
from tussle.running.contests import Contest, contest_in
from tussle.running.legality import Prepared, objection
from tussle.running.odds_table import OddsTable
from tussle.running.play_table import PlayTable
from tussle.running.resolution import Resolution
from tussle.running.result_table import ResultTable

V = TypeVar("V", bound=Hashable)

MOST_THROWS = 1000  # of one roll, to try one by one
_SLOTS = {"actor", "target", "holder", "held", "item", "weapon", "to"}


class _Watcher(OddsTable):
    """Takes each roll singly as play does, and keeps all that the rule asks for."""

    judge = Table.judge
    contest = Table.contest

    def __init__(self, rng: Random) -> None:
        super().__init__()
        self.rolls: set[Roll[Any]] = set()
        self.cited: set[Rule | None] = set()
        self._rng = rng

    def roll(self, roll: Roll[V]) -> V:
        self.rolls.add(roll)
        return super().roll(roll)

    def choose(self, choice: Choice) -> str:
        """A choice has one answer, though its question may be worded afresh in each branch."""
        if choice not in self.met:
            earlier = (answer for each, answer in self.met.items() if each.key == choice.key)
            self.met[choice] = next(earlier, None) or self._rng.choice(choice.options)
        return self.met[choice]

    def note(self, rule: Rule, text: str) -> None:
        self.cited.add(rule)


def check_branches(ruleset: Ruleset, prepared: Prepared, rng: Random) -> Odds:
    """Gives the odds under random answers to the move's choices."""
    move, scene, watcher = prepared.move, prepared.scene, _Watcher(rng)
    chances = watcher.spread(lambda table: move.resolve(table, scene)).chances()
    answers = {choice.key: answer for choice, answer in watcher.met.items()}
    odds = Odds(prepared, answers)
    require(odds.spread.chances() == chances, f"{move.name} gives other odds when run again.")

    for choice in watcher.met:
        require(choice.key in move.choices, f"{move.name} has an undeclared choice {choice.key}.")
        require(choice.default in (None, *choice.options), f"{choice.key} has a strange default.")
    timing.check_payment(ruleset, prepared, watcher.met)
    for roll in watcher.rolls:
        declared = roll.key in move.rolls + move.fixed_rolls
        require(declared, f"{move.name} has an undeclared roll {roll.key}.")
        listed = len(roll.dice.each_die()) == roll.dice.count
        require(listed, f"{roll.dice} does not list the sides of each of its dice.")
        require(_counts_truly(roll.dice), f"The spread of {roll.dice} is not that of its faces.")
        watcher.cited.update(term.rule for term in roll.terms)
    require_catalogued(ruleset, watcher.cited, move.name)
    one_of_each = {outcome.result: outcome for outcome in rng.sample([*chances], len(chances))}
    for outcome in one_of_each.values():
        _check_telling(ruleset, prepared, outcome)
        timing.check_marks(move, scene.fight, outcome)
        check_holds_of_outcome(ruleset, prepared, outcome)
        check_invariants(ruleset, scene.fight, ruleset.settle(scene.fight, outcome.effects).fight)

    same = Sketch(prepared, answers).results == odds.results
    require(same, f"The result of {move.name} turns on an amount. Use table.roll for it.")
    results = ResultTable(answers).spread(lambda table: move.resolve(table, scene).result)
    same = results.chances() == odds.results
    turns_on = "turns on how much a roll wins by, or on a detail"
    require(same, f"The result of {move.name} {turns_on}. Use table.contest, or table.roll.")
    if ruleset.damage_only_knocks_out:
        healed = _with(prepared, lambda fighter: replace(fighter, damage=0, lethal=0))
        hurt, well = (_while_standing(ruleset, scene, o) for o in (odds, Odds(healed, answers)))
        require(hurt == well, f"{move.name} looks at damage, against damage_only_knocks_out.")
    if scene.other and move.is_unopposed(scene):
        stranger = _with(prepared, lambda f: renumbered(f, rng) if f is scene.other else f)
        try:
            same = Odds(stranger, answers).success == odds.success
        except MissingStat:
            same = True  # the new numbers led to a roll that this sheet cannot make
        require(same, f"{move.name} is declared unopposed, but the target's numbers count.")
    _check_tallies(prepared, answers, odds)
    if move.one_contest and not scene.fight.holds:
        _check_one_contest(ruleset, prepared, answers, rng)
    return odds


def _check_tallies(prepared: Prepared, answers: dict[str, str], odds: Odds) -> None:
    scene, effects = prepared.scene, (e for each, _ in odds.spread.weights for e in each.effects)
    holds = tuple(hold.untallied() for hold in scene.fight.holds)
    if holds != scene.fight.holds and not any(isinstance(each, SetHold) for each in effects):
        fresh = replace(prepared, scene=scene.later(replace(scene.fight, holds=holds)))
        same = Odds(fresh, answers).spread == odds.spread
        require(same, f"{prepared.move.name} reads what untallied leaves out, and sets no hold.")


def _check_one_contest(
    ruleset: Ruleset, prepared: Prepared, answers: dict[str, str], rng: Random
) -> None:
    """With new numbers on both sheets, it must be what each sheet's change gives alone."""
    move, scene = prepared.move, prepared.scene
    promised = f"{move.name} is declared one_contest, but"
    require(contest_in(prepared, answers), f"{promised} more than one wins_by decides it.")
    actor, target = (renumbered(each, rng) for each in (scene.actor, scene.target))

    def contest_with(*changed: Fighter) -> Contest | None:
        trial = _with(prepared, lambda f: next((c for c in changed if c.name == f.name), f))
        with suppress(MissingStat):
            if not objection(ruleset, move, trial.scene, in_turn=False):
                return contest_in(trial, answers)
        return None

    row, column, cell = contest_with(actor), contest_with(target), contest_with(actor, target)
    if row and column:
        together = replace(row, against=column.against, met={})
        same = cell is not None and replace(cell, met={}) == together
        require(same, f"{promised} one side's numbers bear on the other's part.")


def _while_standing(ruleset: Ruleset, scene: Scene, odds: Odds) -> dict[Hashable, Fraction]:
    """A rule may see that its own actor is put out, as by a blow that interrupts them."""

    @cache
    def fells(*wounds: Hurt) -> bool:
        return bool(ruleset.settle(scene.fight, wounds).fight.fighters[scene.actor.name].out)

    def told(outcome: Outcome) -> Hashable:
        wounds = (e for e in outcome.effects if isinstance(e, Hurt) and e.name == scene.actor.name)
        return None if fells(*wounds) else (outcome.result, outcome.figures)

    return odds.spread.map(told).chances()


def _check_telling(ruleset: Ruleset, prepared: Prepared, outcome: Outcome) -> None:
    move, scene = prepared.move, prepared.scene
    told = f"{move.name}'s result {outcome.result}"
    require(outcome.result in move.results, f"{told} is not declared.")
    for name, _ in outcome.figures:
        require(name in move.figures, f"{told} has an undeclared figure {name}.")

    resolution = Resolution(ruleset, scene.fight, PlayTable(Random()))
    resolution.report("move", move, scene, outcome)
    line = resolution.reports[0].line
    strange = slots_in(line.template) - _SLOTS - move.figures.keys()
    require(not strange, f"The sentence for {told} has slots that nothing fills: {strange}.")
    in_sight = {name: fact.value for name, fact in line.facts.items() if not fact.owners}
    heard = fill(line.template, {**line.fighters, **in_sight})
    require(heard, f"A bystander hears nothing of {told}. Put its secrets in [brackets].")


def _with(prepared: Prepared, change: Callable[[Fighter], Fighter]) -> Prepared:
    fight = prepared.scene.fight
    fighters = {name: change(fighter) for name, fighter in fight.fighters.items()}
    return replace(prepared, scene=prepared.scene.later(replace(fight, fighters=fighters)))


@lru_cache(maxsize=1024)
def _counts_truly(dice: Dice[Any]) -> bool:
    too_many = prod(dice.each_die()) > MOST_THROWS
    return too_many or dice.spread().chances() == Dice.spread(dice).chances()
