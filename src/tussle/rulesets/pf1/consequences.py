"""What follows from any change: the conditions that holds and wounds bring."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tussle.engine import bonds, stock
from tussle.engine.effects import (
    Acted,
    Drop,
    Effect,
    EndHold,
    Enter,
    Expire,
    Heal,
    Hurt,
    Mark,
    Place,
    SetHold,
    SetStat,
    Unmark,
    mark,
)
from tussle.engine.fighter import DEAD, UNCONSCIOUS
from tussle.engine.lines import say
from tussle.engine.settle import Consequence, after, follows, wounds_changed
from tussle.engine.time.conditions import Condition, WithHold
from tussle.rulesets.pf1 import rulebook
from tussle.rulesets.pf1.conditions import (
    DISABLED,
    DYING,
    GASHED,
    GRAPPLED,
    PINNED,
    RULES,
    STABLE,
    STAGGERED,
    STUNNED,
)
from tussle.rulesets.pf1.holding import open_places
from tussle.rulesets.pf1.legality import gullet_around
from tussle.rulesets.pf1.sheet import Creature
from tussle.rulesets.pf1.state import SWALLOWED, Fight, Hold

_RESTFUL = {"move", "step", "stand", "wait", "release", "drop", "pick-up", "give", "digest"}
_BY_WOUNDS = {
    DEAD: rulebook.DYING,
    UNCONSCIOUS: rulebook.NONLETHAL,
    DYING: rulebook.DYING,
    DISABLED: RULES[DISABLED],
    STAGGERED: rulebook.NONLETHAL,
}


def _newly(condition: str, fight: Fight, recent: Sequence[Effect]) -> Iterator[Creature]:
    names = (e.name for e in recent if isinstance(e, Mark) and e.condition.name == condition)
    return filter(None, map(fight.fighters.get, dict.fromkeys(names)))


# Holds


def _brought_by(hold: Hold) -> Iterator[tuple[str, Condition]]:
    parent = WithHold(*hold.id)
    if hold.stage != SWALLOWED and hold.way != "body-part":
        yield hold.holder, Condition(GRAPPLED, parent=parent)
    if hold.stage != GRAPPLED or hold.way != "attach":
        yield hold.held, Condition(PINNED if hold.stage == PINNED else GRAPPLED, parent=parent)


@after(SetHold, EndHold, Enter)
def holds_bring_conditions(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    """Nothing is said of them, since the hold's own sentence says it all."""
    if not any(isinstance(effect, SetHold | EndHold | Enter) for effect in recent):
        return
    wanted = [each for hold in fight.holds for each in _brought_by(hold)]
    had = [
        (who.name, condition)
        for who in fight.fighters.values()
        for condition in who.conditions
        if isinstance(condition.parent, WithHold)
    ]
    changes: list[Effect] = [Expire(*each) for each in had if each not in wanted]
    changes += [Mark(*each) for each in wanted if each not in had and each[0] in fight.fighters]
    if changes:
        yield follows(None, *changes)


@after(Unmark)
def unmarking_ends_a_pin(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for effect in recent:
        if isinstance(effect, Unmark) and effect.condition == PINNED:
            for hold in fight.holds_on(effect.name):
                if hold.stage == PINNED:
                    yield follows(None, SetHold(replace(hold, stage=GRAPPLED)))


@after(SetHold, EndHold)
def the_swallowed_come_out(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    pairs = (
        e.hold if isinstance(e, SetHold) else e for e in recent if isinstance(e, SetHold | EndHold)
    )
    for names in dict.fromkeys((pair.holder, pair.held) for pair in pairs):
        holder, held = map(fight.fighters.get, names)
        inside = any(gullet_around(fight, name) for name in names)
        if holder and held and held.place and held.place == holder.place and not inside:
            for place in open_places(fight, held, holder)[:1]:
                yield follows(None, Place(held.name, place))


@after(Mark)
def the_stunned_drop_things(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for who in _newly(STUNNED, fight, recent):
        if drops := [Drop(item.id, who.name, who.place) for item in who.items if item.in_hand]:
            yield follows(say("{who} drops what they hold.", RULES[STUNNED], who=who.name), *drops)


# Wounds


def _state_of(who: Creature) -> tuple[str, ...]:
    if who.hp is None or who.damage < who.hp:
        return ()
    if who.con and who.lethal >= who.hp + who.con:
        return (DEAD,)
    if who.lethal > who.hp:
        return (UNCONSCIOUS,) if who.has(STABLE) else (UNCONSCIOUS, DYING)
    if who.damage > who.hp:
        return (UNCONSCIOUS,)
    return (DISABLED,) if who.lethal == who.hp else (STAGGERED,)


@after(Hurt, Heal, Enter)
def wounds_tell(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for who in wounds_changed(fight, recent):
        if who.has(GASHED) and not who.damage and any(isinstance(e, Heal) for e in recent):
            yield follows(None, Unmark(who.name, GASHED))
        if who.hp and (excess := who.damage - who.lethal - who.hp) > 0:
            yield follows(None, Hurt(who.name, 0, excess))
        elif not who.has(DEAD):
            yield from _changes(who, recent)


def _changes(who: Creature, recent: Sequence[Effect]) -> Iterator[Consequence]:
    wounded = any(isinstance(e, Hurt) and e.name == who.name and e.lethal for e in recent)
    if who.has(STABLE) and (wounded or who.lethal <= (who.hp or 0)):
        yield follows(None, Unmark(who.name, STABLE))
        who = replace(who, conditions=tuple(c for c in who.conditions if c.name != STABLE))
    state = _state_of(who)
    had = [c for c in who.conditions if c.cause == stock.BY_DAMAGE]
    for condition in had:
        if condition.name not in state:
            wakes = condition.name == UNCONSCIOUS and DEAD not in state
            line = say("{who} comes round.", rulebook.NONLETHAL, who=who.name) if wakes else None
            yield follows(line, Expire(who.name, condition))
    for name in state:
        if not who.has(name):
            silent = name == UNCONSCIOUS and DYING in state
            line = None if silent else say(f"{{who}} is {name}.", _BY_WOUNDS[name], who=who.name)
            yield follows(line, mark(who, name, stock.BY_DAMAGE))


@after(Mark)
def the_stable_are_not_dying(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for who in _newly(STABLE, fight, recent):
        if who.has(DYING):
            yield follows(None, Unmark(who.name, DYING))


@after(Acted)
def effort_hurts_the_disabled(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for name in (e.name for e in recent if isinstance(e, Acted) and e.move not in _RESTFUL):
        if fight.fighters[name].has(DISABLED):
            line = say("The effort costs {who} 1 damage.", RULES[DISABLED], who=name)
            yield follows(line, Hurt(name, 1, 1))


def healing(who: Creature, amount: int) -> Sequence[Effect]:
    """As much comes off each kind of damage."""
    lethal, nonlethal = min(amount, who.lethal), min(amount, who.damage - who.lethal)
    return SetStat(who.name, "lethal", who.lethal - lethal), Heal(who.name, lethal + nonlethal)


SETTLERS = (
    effort_hurts_the_disabled,
    wounds_tell,
    the_stable_are_not_dying,
    stock.the_out_lie_prone,
    the_stunned_drop_things,
    stock.holds_end(rulebook.HOLD_ENDS, rulebook.HOLD_ENDS),
    bonds.the_tied_let_go(rulebook.HOLD_ENDS),
    stock.the_carried_go_along,
    the_swallowed_come_out,
    unmarking_ends_a_pin,
    holds_bring_conditions,
)
