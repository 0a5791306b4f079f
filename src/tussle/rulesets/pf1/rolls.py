"""The d20 rolls, each with every part of its bonus and of the number to meet shown by name."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tussle.dice import D20, Total
from tussle.engine.adjusting import Aspect
from tussle.engine.table import Outcome, Roll, Table, Term
from tussle.names import pick
from tussle.rulesets.d20.checks import called_for
from tussle.rulesets.d20.creature import MENTAL_ABILITIES, modifier
from tussle.rulesets.pf1 import modifiers, rulebook
from tussle.rulesets.pf1.conditions import BLINDED, RULES, STUNNED, helplessness
from tussle.rulesets.pf1.figures import Manoeuvre, Modifier, cmb, cmd, is_immune, total
from tussle.rulesets.pf1.sheet import Creature
from tussle.rulesets.pf1.state import Scene

V = TypeVar("V", bound=Hashable)

ASPECTS = (Aspect("modifier", "Modifier"), Aspect("dc", "Number to meet", also=("ac", "cmd")))
MISS_CHANCE = 50
_WON_BY_DEGREES = ("disarm", "bull-rush")
_ABILITIES = {"str": "strength", "dex": "dex", "con": "con"}
_BONUSES = ("bab", "cmb", "concentration", "escape-artist")


def _term(part: Modifier) -> Term:
    return Term(f"{part.name} {part.amount:+}", part.rule)


def d20(
    scene: Scene,
    key: str,
    who: Creature,
    bonus: Iterable[Modifier],
    number: Sequence[Modifier],
    *,
    naturals: bool = True,
    reveals: tuple[str, ...] = (),
) -> Roll[int]:
    """The first part of `number` is the figure itself, such as a CMD. The rest change it."""
    bonus, (figure, *changes) = list(bonus), number
    plus, against = total(bonus), total(number)
    terms = [
        *map(_term, bonus),
        Term(f"against {figure.name} {figure.amount}", figure.rule),
        *(Term(f"{each.name} {each.amount:+} to that", each.rule) for each in changes),
    ]
    for adjustment in scene.adjusted(key):
        terms.append(Term(str(adjustment)))
        if adjustment.aspect == "modifier":
            plus = adjustment.applied_to(plus)
        else:
            against = adjustment.applied_to(against)
    return Roll(who.name, key, D20.of(plus, against, naturals=naturals), tuple(terms), reveals)


def margin(table: Table, roll: Roll[int], grade: Callable[[int], V]) -> V:
    """The grade of how far a roll beats its number. That is below 0 only if the roll fails."""
    dice = _die(roll)
    number, passes = dice.against or 0, dice.passes

    def verdict(rolled: int) -> V:
        by = rolled - number
        if passes(rolled):
            return grade(by if by > 0 else 0)
        return grade(by if by < 0 else -1)

    return table.judge(roll, verdict)


def passes(table: Table, roll: Roll[int]) -> bool:
    return table.judge(roll, _die(roll).passes)


def chance(roll: Roll[int]) -> Fraction:
    return roll.dice.spread().chance(_die(roll).passes)


def bonus_of(roll: Roll[int]) -> int:
    return _die(roll).plus


def _die(roll: Roll[int]) -> D20:
    assert isinstance(roll.dice, D20)
    return roll.dice


def miss_chance(scene: Scene, who: Creature, foe: Creature) -> Roll[int] | None:
    if not who.has(BLINDED) or foe.name in scene.fight.linked_to(who.name):
        return None
    why = Term(f"{BLINDED}: {MISS_CHANCE} or under misses", RULES[BLINDED])
    return Roll(who.name, "miss-chance", Total(1, 100), (why,))


def misses(table: Table, miss_chance: Roll[int] | None) -> bool:
    return miss_chance is not None and table.judge(miss_chance, lambda face: face <= MISS_CHANCE)


def against_cmd(
    scene: Scene, key: str, who: Creature, foe: Creature, kind: Manoeuvre, bonus: list[Modifier]
) -> Roll[int]:
    """`bonus` is the CMB, and whatever is special to this move."""
    bonus = [*bonus, *on_any_cmb(scene, who)]
    if kind != "grapple":
        bonus += modifiers.when_grappled(who)
    if foe.has(STUNNED):
        bonus.append(Modifier(f"the target is {STUNNED}", 4, rulebook.SUCCESS))
    return d20(scene, key, who, bonus, cmd_now(scene, foe, kind), reveals=(foe.name,))


def on_any_cmb(scene: Scene, who: Creature) -> list[Modifier]:
    dex = modifiers.to_dex(scene.fight, who) if who.nimble else ()
    return [*modifiers.to_attack(who), *dex]


def cmd_now(scene: Scene, who: Creature, kind: Manoeuvre) -> list[Modifier]:
    return [*cmd(who, kind), *modifiers.to_defence(scene.fight, who)]


def succeeds(by: int) -> bool:
    return by >= 0


class Check(Struct, frozen=True):
    """A manoeuvre that is ready to roll. One that needs no roll has its margin already."""

    roll: Roll[int] | None = None
    miss_chance: Roll[int] | None = None
    certain: int = -1

    def made(self, table: Table, grade: Callable[[int], V], taken: int = 0) -> V:
        """The grade of its margin, after so much damage from an attack of opportunity."""
        if (roll := self.roll) is None:
            return grade(self.certain)
        if misses(table, self.miss_chance):
            return grade(-1)
        if taken:
            dice, why = _die(roll), Term(f"damage just taken -{taken}", rulebook.PROVOKING)
            dice = replace(dice, plus=dice.plus - taken)
            roll = replace(roll, dice=dice, terms=(*roll.terms, why))
        return margin(table, roll, grade)


def ready(table: Table, scene: Scene, kind: Manoeuvre, extras: Iterable[Modifier] = ()) -> Check:
    """The actor's manoeuvre on the target."""
    actor, target = scene.actor, scene.target
    if is_immune(target, kind) and not (kind == "grapple" and scene.holding):
        return Check()
    if helpless := helplessness(target):
        table.note(rulebook.SUCCESS, f"The target is {helpless}, so this needs no roll.")
        if kind not in _WON_BY_DEGREES:
            return Check(certain=0)
    roll = against_cmd(scene, kind, actor, target, kind, [*cmb(actor, kind), *extras])
    if helpless:
        dice = _die(roll)
        return Check(certain=max(0, dice.sides + dice.plus - (dice.against or 0)))
    return Check(roll, miss_chance(scene, actor, target))


def check(table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
    """Any other roll: a d20 and an ability's modifier, or one of the sheet's bonuses."""

    def roll(key: str, who: Creature, word: str) -> int:
        name = pick(word, (*_ABILITIES, *MENTAL_ABILITIES, *_BONUSES), "stat")
        if name in _ABILITIES:
            dex = modifiers.to_dex(scene.fight, who) if name == "dex" else ()
            own = Modifier(name.title(), modifier(getattr(who, _ABILITIES[name])))
            bonus = [own, *dex, *modifiers.to_skills(who)]
        elif name in MENTAL_ABILITIES:
            bonus = [Modifier(name.title(), modifier(who.stat(name))), *modifiers.to_skills(who)]
        elif name == "escape-artist":
            bonus = escape_artist(scene, who)
        else:
            bonus = [Modifier(name, who.stat(name))]
        plus = total(bonus)
        terms = list(map(_term, bonus))
        for adjustment in scene.adjusted(key):
            if adjustment.aspect == "modifier":
                plus = adjustment.applied_to(plus)
                terms.append(Term(str(adjustment)))
        return table.roll(Roll(who.name, key, D20.of(plus), tuple(terms)))

    mine = roll("check", scene.actor, stat)
    return called_for(mine, None if against is None else roll("against", scene.target, against))


def escape_artist(scene: Scene, who: Creature) -> list[Modifier]:
    skill = modifier(who.dex) if who.escape_artist is None else who.escape_artist
    own = Modifier("Escape Artist", skill, rulebook.ESCAPE_ARTIST)
    return [own, *modifiers.to_escape_artist(scene.fight, who)]
