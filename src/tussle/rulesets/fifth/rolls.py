"""Checks, saves and contests."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tussle.dice import D20
from tussle.engine.adjusting import Adjustment, edge
from tussle.engine.effects import Effect, Expire
from tussle.engine.fields import declared_fields
from tussle.engine.kinds import OneOf
from tussle.engine.table import Choice, Outcome, Roll, Table, Term, beats
from tussle.errors import refused_with
from tussle.rulesets.d20.checks import called_for
from tussle.rulesets.d20.creature import MENTAL_ABILITIES
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.circumstances import (
    DOWN,
    UP,
    Circumstance,
    help_with_a_check,
    on_a_check,
    on_a_save,
)
from tussle.rulesets.fifth.sheet import ABILITY_OF, Creature
from tussle.rulesets.fifth.state import House, Scene
from tussle.rulesets.fifth.words import HELPLESS

USING = "using"
SKILLS = {"str": "athletics", "dex": "acrobatics"}


class Test(NamedTuple):
    """A d20 that is ready to roll."""

    roll: Roll[int]
    dice: D20
    spent: tuple[Effect, ...]  # the help that it uses up

    def passes(self, table: Table) -> bool:
        return table.judge(self.roll, self.dice.passes)


class Tried(NamedTuple):
    won: bool
    spent: tuple[Effect, ...] = ()


def d20_test(
    who: Creature,
    house: House,
    key: str,
    bonus: tuple[str, int],
    circumstances: Iterable[Circumstance],
    adjustments: Sequence[Adjustment] = (),
    *,
    against: int | None = None,
    naturals: bool = False,
    reveals: tuple[str, ...] = (),
) -> Test:
    """`bonus` has its name, and `reveals` names whoever's sheet the number to meet is from."""
    name, plus = bonus
    terms = [Term(f"{name} {plus:+}", rules.D20_TEST)]
    if house.revised and (level := who.exhaustion_level):
        plus -= 2 * level
        terms.append(Term(f"exhaustion {-2 * level}", rules.EXHAUSTION_2024))
    for adjustment in adjustments:
        if adjustment.aspect == "modifier":
            plus = adjustment.applied_to(plus)
            terms.append(Term(str(adjustment)))
    found = list(circumstances)
    helps, hinders = ([Term(c.text, c.rule) for c in found if c.way is way] for way in (UP, DOWN))
    way, sources = edge(adjustments, helps, hinders)
    if sources and not way:
        sources.append(Term("these cancel", rules.ADVANTAGE))
    dice = D20.of(plus, against, edge=way, naturals=naturals)
    spent = tuple(Expire(*each.spends) for each in found if each.spends)
    return Test(Roll(who.name, key, dice, (*terms, *sources), reveals), dice, spent)


def _bonus(who: Creature, total: str) -> tuple[str, int]:
    return declared_fields(Creature)[total].label, who.bonus(total)


def check(
    scene: Scene,
    who: Creature,
    key: str,
    skill: str,
    dc: int | None = None,
    reveals: tuple[str, ...] = (),
) -> Test:
    bonus, found = _bonus(who, skill), (*on_a_check(who, scene.house), *help_with_a_check(who))
    adjustments = scene.adjusted(key)
    return d20_test(who, scene.house, key, bonus, found, adjustments, against=dc, reveals=reveals)


def save(scene: Scene, who: Creature, key: str, ability: str, dc: int | None) -> Test:
    """The DC is the actor's, or that of the sheet which their weapon is from."""
    bonus, found = _bonus(who, f"{ability}-save"), on_a_save(who, scene.house, ability)
    owners = (scene.armed_with.owner,) if scene.armed_with else ()
    reveals = () if dc is None else (scene.actor.name, *owners)
    adjustments = scene.adjusted(key)
    return d20_test(who, scene.house, key, bonus, found, adjustments, against=dc, reveals=reveals)


def target_saves(table: Table, scene: Scene, dc: int, *abilities: str) -> bool:
    """With two abilities, the target picks."""
    target = scene.target
    if "con" not in abilities and (helpless := target.which_of(HELPLESS)):
        table.note(rules.HELPLESS, f"The target is {helpless[0]}, and fails with no roll.")
        return False
    known = [each for each in abilities if target.can_roll(f"{each}-save")]
    tests = {each: save(scene, target, "save", each, dc) for each in known}
    ability = _picked(table, target, abilities, tests)
    return (tests.get(ability) or save(scene, target, "save", ability, dc)).passes(table)


def str_or_dex_check(
    table: Table, scene: Scene, who: Creature, key: str, dcs: Mapping[str, int] | None = None
) -> Test:
    """Athletics or Acrobatics, as the roller picks. Each has its DC, unless this is a contest."""
    holder = (scene.other.name,) if dcs and scene.other else ()  # whose DC it is; ropes have none

    def test(ability: str) -> Test:
        return check(scene, who, key, SKILLS[ability], dcs[ability] if dcs else None, holder)

    tests = {ability: test(ability) for ability, skill in SKILLS.items() if who.can_roll(skill)}
    ability = _picked(table, who, tuple(SKILLS), tests)
    return tests.get(ability) or test(ability)


def _picked(table: Table, who: Creature, options: tuple[str, ...], tests: dict[str, Test]) -> str:
    """`tests` has those that the sheet has numbers for."""
    if len(options) == 1:
        return options[0]
    if len({test.dice.edge for test in tests.values()}) > 1:
        best = max(tests, key=lambda each: _chance(tests[each].dice))
    else:
        best = max(tests, key=lambda each: _margin(tests[each].dice), default=options[0])
    return table.choose(Choice(who.name, USING, "Str or Dex?", options, best, habit=True))


def _chance(dice: D20) -> Fraction:
    return dice.spread().chance(dice.passes)


def _margin(dice: D20) -> int:
    return dice.plus - (dice.against or 0)


def contest(table: Table, mine: Test, theirs: Test) -> Tried:
    return Tried(table.contest(mine.roll, theirs.roll, beats), mine.spent + theirs.spent)


def any_other(table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
    """A check or a save that the GM calls for, perhaps as a contest."""
    mine = _named(scene, scene.actor, "check", stat)
    theirs = None if against is None else _named(scene, scene.target, "against", against)
    return called_for(table.roll(mine.roll), table.roll(theirs.roll) if theirs else None)


def _named(scene: Scene, who: Creature, key: str, stat: str) -> Test:
    with refused_with("For a check,"):
        total = OneOf(("str", "dex", "con", *MENTAL_ABILITIES, *ABILITY_OF)).read(stat)
    if total.endswith("-save"):
        return save(scene, who, key, ABILITY_OF[total], None)
    found, bonus = on_a_check(who, scene.house), _bonus(who, total)
    return d20_test(who, scene.house, key, bonus, found, scene.adjusted(key))
