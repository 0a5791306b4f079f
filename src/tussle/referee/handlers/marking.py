"""The GM gives a fighter a condition, or takes one off."""

from msgspec.structs import replace

from tussle.engine import effects
from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter
from tussle.engine.kinds import Whole
from tussle.engine.lines import public, say, secret
from tussle.engine.time.conditions import Expiry, after_actions, end_of_next_turn, start_of_turn
from tussle.errors import IllegalMove, UnreadableInput, refused_with
from tussle.names import fold, listed, quoted
from tussle.referee.commands import Mark
from tussle.referee.handlers.holding import mark_bond
from tussle.referee.handlers.notices import SWITCHES, labels
from tussle.running.groups import members
from tussle.running.legality import find_fighter
from tussle.running.resolution import Resolution
from tussle.sheets.amending import read_condition
from tussle.sheets.field_names import MOST_LISTED

_VALUES, _MOVES = Whole(-999, 999), Whole(1, 999)
_UNTIL = {"start": start_of_turn, "end": end_of_next_turn}

_NOUN_ENDINGS = ("tion", "sion", "ness")
_OF_A_NOUN = (
    "{who} has {what}.",
    "{who} still has {what}, from another source.",
    "{who} no longer has {what}.",
)
_OF_AN_ADJECTIVE = (
    "{who} is {what}.",
    "{who} is still {what}, from another source.",
    "{who} is no longer {what}.",
)


def mark(resolution: Resolution, command: Mark) -> None:
    names = members(resolution.fight, command.name, *command.others)
    with refused_with("As a condition,"):
        condition = read_condition(command.condition)

    timed = command.value is not None or command.until is not None
    if condition in SWITCHES and (timed or command.source):
        raise UnreadableInput(f"Being {condition} has no source, value or end. Leave them out.")
    if command.off and timed:
        raise UnreadableInput("Taking a condition off needs no value or end. Leave them out.")

    if command.off and len(names) > 1 and condition not in SWITCHES:
        names = _those_who_have(resolution, names, condition, command.source)
    for name in names:
        _mark(resolution, name, condition, command)


def _those_who_have(
    resolution: Resolution, names: list[str], condition: str, word: str | None
) -> list[str]:
    """A group's condition comes off whoever has it."""
    fight, is_bond = resolution.fight, condition == resolution.ruleset.hold_policy.bonds
    source = None if word is None else _old_source(fight, word)

    def has(name: str) -> bool:
        if is_bond and fight.bonds_on(name):
            return True
        own = fight.fighters[name].conditions
        return any(each.name == condition and source in (None, each.source) for each in own)

    if marked := list(filter(has, names)):
        return marked
    whence = f" from {source}" if source else ""
    raise IllegalMove(f"None of them is {condition}{whence}, so there is nothing to take off.")


def _old_source(fight: Fight, word: str) -> str:
    """A source may have left the fight."""
    return find_fighter(fight, word, [*fight.fighters, *fight.retired])


def _mark(resolution: Resolution, name: str, condition: str, command: Mark) -> None:
    fight = resolution.fight
    is_bond = condition == resolution.ruleset.hold_policy.bonds
    if is_bond and (not command.off or fight.bonds_on(name)):
        mark_bond(resolution, name, command)
        return

    fighter = fight.fighters[name]
    changes: list[effects.Effect]
    if condition in SWITCHES:
        # A fight saved by 1.0.0 can have the word as a label, too.
        rest = tuple(each for each in fighter.conditions if each.name != condition)
        switched = replace(fighter, conditions=rest, **{condition: not command.off})
        changes = [effects.Enter(switched, same_wounds=True)]
    elif command.off:
        changes = _taken_off(fight, fighter, condition, command.source)
    else:
        changes = [_given(resolution, fighter, condition, command)]

    in_sight = condition in resolution.ruleset.conditions
    what = public(condition) if in_sight else secret(condition, fighter.name)
    given, kept, lost = _OF_A_NOUN if condition.endswith(_NOUN_ENDINGS) else _OF_AN_ADJECTIVE
    template = kept if isinstance(changes[0], effects.Expire) else lost if command.off else given
    resolution.announce("override", say(template, who=fighter.name, what=what), *changes)


def _given(resolution: Resolution, fighter: Fighter, name: str, command: Mark) -> effects.Mark:
    fight = resolution.fight
    if len(fighter.conditions) >= MOST_LISTED:
        raise UnreadableInput(f"A fighter has at most {MOST_LISTED} conditions. Take one off.")
    with refused_with("As a condition's value,"):
        value = None if command.value is None else _VALUES.read(command.value)
    source = None if command.source is None else find_fighter(fight, command.source)
    ends = None if command.until is None else _expiry(fight, fighter.name, command.until)
    resolution.notices += labels(resolution.ruleset, [name])
    if ends and ends.at != "action" and fight.clock is None:
        resolution.notices.append("The turn order is not running, so it lasts until that starts.")
    return effects.mark(fighter, name, source=source, value=value, ends=ends)


def _expiry(fight: Fight, bearer: str, text: str) -> Expiry:
    """Reads "start", "end:Bo" or "2"."""
    when, colon, whose = text.partition(":")
    name = find_fighter(fight, whose.strip()) if colon else bearer
    if until := _UNTIL.get(fold(when)):
        return until(name)
    try:
        return after_actions(name, _MOVES.read(when))
    except UnreadableInput:
        raise UnreadableInput(
            f"A condition cannot last until {quoted(text)}. Give start or end for a turn, or "
            f"1 to {_MOVES.high} for moves, and add :NAME if they are someone else's."
        ) from None


def _taken_off(
    fight: Fight, fighter: Fighter, name: str, source: str | None
) -> list[effects.Effect]:
    alike = [each for each in fighter.conditions if each.name == name]
    if not alike:
        has = listed(dict.fromkeys(each.name for each in fighter.conditions), "and") or "none"
        raise IllegalMove(f"{fighter.name} is not {name}. Their conditions: {has}.")
    over = alike
    if source is not None:
        source = _old_source(fight, source)
        over = [each for each in alike if each.source == source]
    if not over:
        raise IllegalMove(f"{fighter.name} is {name}, but not from {source}. Leave out the source.")
    if over == alike:
        return [effects.Unmark(fighter.name, name)]
    return [effects.Expire(fighter.name, each) for each in over]
