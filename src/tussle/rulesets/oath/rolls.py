"""How Oath builds a roll: dice from a stat, pips from skills, and a difficulty."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tussle.dice import Pool
from tussle.engine.adjusting import Adjustment
from tussle.engine.bonds import is_tied
from tussle.engine.fields import declared_fields
from tussle.engine.fighter import PRONE, SURPRISED
from tussle.engine.lines import numbered
from tussle.engine.rounding import multiplied
from tussle.engine.rulebook import Rule
from tussle.engine.table import Outcome, Roll, Table, Term, net, outcome
from tussle.errors import UnreadableInput
from tussle.names import counted, fold, pick
from tussle.rulesets.oath import rulebook as book
from tussle.rulesets.oath.sheet import (
    SKILLS,
    Fighter,
    House,
    Item,
    Scene,
    held_down,
    is_carried_willingly,
)

STATS = {"strbod": "StrBod", "prebod": "PreBod", "health": "Health", "body": "Body"}
STRBOD, PREBOD, HEALTH, BODY = STATS
UC, GRAPPLING, ATHLETICS, DODGE, DISARM = SKILLS

USUAL_DIFFICULTY, LOWEST_DIFFICULTY = 7, 5
MOST_DICE = 300

_FIELDS = declared_fields(Fighter)


class Difficulty(Struct, frozen=True):
    number: int
    term: Term
    owner: str | None = None


def difficulty_of(item: Item, bearer: Fighter) -> Difficulty:
    term = Term(f"{item.name}: difficulty {item.difficulty}", book.ITEM_DIFFICULTY)
    return Difficulty(item.difficulty, term, bearer.name)


class _Setting(Struct, frozen=True):
    """All that a roll takes from the scene."""

    house: House
    move: str
    is_actor: bool
    load: int
    carried: bool
    adjustments: tuple[Adjustment, ...]


def pool(
    scene: Scene,
    key: str,
    fighter: Fighter,
    stat: str,
    *skills: str | Item,
    at: Difficulty | None = None,
) -> Roll[int]:
    """A fighter's roll of a stat, helped by skills or by their skill with an item."""
    fight, is_actor = scene.fight, fighter is scene.actor
    load, carried = held_down(fight, fighter), is_carried_willingly(fight, fighter)
    setting = _Setting(scene.house, scene.move, is_actor, load, carried, scene.adjusted(key))
    sheet = fighter.at_rest() if fight.clock else fighter
    return _pool(setting, key, sheet, stat, skills, at)


@lru_cache(maxsize=4096)  # odds and simulations ask for the same roll over and over
def _pool(
    setting: _Setting,
    key: str,
    fighter: Fighter,
    stat: str,
    skills: tuple[str | Item, ...],
    at: Difficulty | None,
) -> Roll[int]:
    if fighter.out:
        nothing = Pool(0, 10, USUAL_DIFFICULTY)
        return Roll(fighter.name, key, nothing, (Term("unconscious", book.KNOCKED_OUT),))

    dice = fighter.body if stat == BODY else fighter.stat(stat)
    terms = [Term(f"{STATS[stat]} {dice}")]
    if stat == STRBOD and (load := setting.load):
        dice -= load
        terms.append(Term(f"{counted(load, 'die', 'dice')} held down", book.HELD_DOWN))

    levels = 0
    for name, level, rule in _skills(setting, key, fighter, skills):
        if level:
            levels += level
            terms.append(Term(f"{name} {level}", rule))
    dice, pips = (dice + levels, 0) if setting.house.skills == "dice" else (dice, levels)

    difficulty = at.number if at else USUAL_DIFFICULTY
    if at:
        terms.append(at.term)
    if setting.carried:
        difficulty += 1
        terms.append(Term("carried: +1 difficulty", book.CARRIED))
    if stat == PREBOD and (penalty := setting.house.prone_penalty) and fighter.has(PRONE):
        difficulty += penalty
        terms.append(Term(f"prone: {penalty:+} difficulty", book.PRONE_ROLLS))

    numbers = {"dice": dice, "pips": pips, "difficulty": difficulty}
    for adjustment in setting.adjustments:
        if adjustment.aspect in numbers:
            numbers[adjustment.aspect] = adjustment.applied_to(numbers[adjustment.aspect])
            terms.append(Term(str(adjustment)))

    reveals = (at.owner,) if at and at.owner else ()
    return Roll(fighter.name, key, _within_bounds(terms, **numbers), tuple(terms), reveals)


def _within_bounds(terms: list[Term], dice: int, pips: int, difficulty: int) -> Pool:
    if dice > MOST_DICE:
        raise UnreadableInput(
            f"A roll of {dice} dice is past the limit of {MOST_DICE}. Cut a skill."
        )
    if difficulty < LOWEST_DIFFICULTY:
        terms.append(Term(f"never below {LOWEST_DIFFICULTY}", book.DIFFICULTY_FLOOR))
    elif difficulty > 10:
        terms.append(Term("only pips can reach it", book.HIGH_DIFFICULTY))
    return Pool(max(0, dice), 10, max(LOWEST_DIFFICULTY, difficulty), max(0, pips))


def _skills(
    setting: _Setting, key: str, fighter: Fighter, listed: tuple[str | Item, ...]
) -> Iterator[tuple[str, int, Rule | None]]:
    """Each skill that applies, once: the move's, the sheet's own, and any that the GM adds."""
    names = [skill for skill in listed if isinstance(skill, str)]
    for item in listed:
        if isinstance(item, Item) and item.owner == fighter.name:
            yield f"{item.name} skill", item.skill, None
        elif isinstance(item, Item):
            names += [own.name for own in fighter.skills if fold(own.name) == fold(item.name)]
    if fighter.skills:
        this_roll = {key, f"{setting.move}.{key}"}
        if setting.is_actor:
            this_roll.add(setting.move)
        names += [own.name for own in fighter.skills if this_roll.intersection(own.helps)]
    names += [_find_skill(fighter, each.skill) for each in setting.adjustments if each.skill]

    for name in dict.fromkeys(names):
        if name in SKILLS:
            yield _FIELDS[name].label, fighter.stat(name), None
        else:
            level = next(own.level for own in fighter.skills if own.name == name)
            yield name, level, book.OWN_SKILLS


def _find_skill(fighter: Fighter, word: str) -> str:
    names = [*SKILLS, *(own.name for own in fighter.skills)]
    return UC if fold(word) == "uc" else pick(word, names, f"skill of {fighter.name}'s called")


def can_react(fighter: Fighter) -> bool:
    return not fighter.out and not fighter.has(SURPRISED) and fighter.actions != ()


@lru_cache(maxsize=1024)
def _price(rounds: tuple[int, ...] | None) -> str:
    """Of a reaction, to someone with those rounds left."""
    if not rounds:
        return "It takes the next action."
    taken, *left = rounds
    after = f"which leaves {numbered('round', left)}" if left else "the last of this turn"
    return f"It takes the action in round {taken}, {after}."


def dodge(table: Table, scene: Scene, *skills: str) -> Roll[int] | None:
    """The target's dodge, if they can make one and choose to."""
    target = scene.target
    if not can_react(target):
        _note_no_reaction(table, target, "dodge")
    elif is_tied(scene.fight, target):
        table.note(book.BONDS, f"{target.name} is tied, and cannot dodge.")
    elif scene.fight.is_held(target.name) and not scene.house.held_may_act:
        table.note(book.HELD, f"{target.name} is held, and cannot dodge.")
    elif table.reacts(target, "dodge", f"Dodge? {_price(target.actions)}"):
        return pool(scene, "dodge", target, PREBOD, *skills)
    return None


def resist(table: Table, scene: Scene) -> Roll[int] | None:
    """The holder's effort to keep a hold, if they can make one and choose to."""
    holder = scene.target
    if not can_react(holder):
        _note_no_reaction(table, holder, "resist")
    elif table.reacts(holder, "resist", f"Resist the escape? {_price(holder.actions)}"):
        return pool(scene, "resist", holder, STRBOD, UC, ATHLETICS)
    return None


def _note_no_reaction(table: Table, fighter: Fighter, reaction: str) -> None:
    if fighter.out:
        table.note(book.KNOCKED_OUT, f"{fighter.name} is out, and cannot {reaction}.")
    elif fighter.has(SURPRISED):
        table.note(book.SURPRISE, f"{fighter.name} is surprised, and cannot {reaction}.")
    else:
        table.note(book.REACTION, f"{fighter.name} has no action left to {reaction} with.")


def strength_behind(table: Table, scene: Scene) -> int:
    """The StrBod that the actor adds to damage."""
    load = held_down(scene.fight, scene.actor)
    if load:
        table.note(book.LOADS, f"The load takes {load} from the StrBod added to damage.")
    return max(0, scene.actor.stat(STRBOD) - load)


def damage(table: Table, hits: int, multiplier: float, bonus: int, toughness: int) -> int:
    total = max(0, multiplied(hits, multiplier) + bonus - toughness)
    less = f" − toughness {toughness}" if toughness else ""
    table.note(book.DAMAGE, f"Damage: {hits} × {multiplier:g} + {bonus}{less} gives {total}.")
    return total


def check(table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
    """Any other roll, such as "prebod+dodge"."""

    def roll(key: str, fighter: Fighter, text: str) -> int:
        stat, *skills = text.split("+")
        stat = pick(stat, STATS, "stat")
        return table.roll(
            pool(scene, key, fighter, stat, *(_find_skill(fighter, s) for s in skills))
        )

    successes = roll("check", scene.actor, stat)
    if against is None:
        return outcome("succeeded" if successes else "failed", successes=successes)
    theirs = roll("against", scene.target, against)
    result = "won" if successes > theirs else "tied" if successes == theirs else "lost"
    return outcome(result, successes=successes, against=theirs, net=net(successes, theirs))
