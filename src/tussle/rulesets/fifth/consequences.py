"""What follows from any change: the conditions of a hold, and running out of hit points."""

from collections.abc import Iterator, Sequence

from tussle.engine import stock
from tussle.engine.effects import (
    Bind,
    Break,
    Drop,
    Effect,
    Enter,
    Expire,
    Heal,
    Hurt,
    Mark,
    SetHold,
    Take,
    Unmark,
    end,
    mark,
)
from tussle.engine.fighter import DEAD, UNCONSCIOUS
from tussle.engine.lines import public, say
from tussle.engine.settle import Consequence, after, follows, wounds_changed
from tussle.engine.time.conditions import WithHold
from tussle.names import listed
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.state import HAND, Fight, Hold
from tussle.rulesets.fifth.words import EXHAUSTION, GRAPPLED, RESTRAINED


@after(SetHold, Bind)
def holds_bring_conditions(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for effect in recent:
        if isinstance(effect, SetHold) and effect.hold in fight.holds:
            hold = effect.hold
            pinned = (RESTRAINED,) if hold.pins else ()
            yield from _brings(fight, hold, hold.held, (GRAPPLED, *hold.inflicts, *pinned))
            yield from _brings(fight, hold, hold.holder, pinned)
        elif isinstance(effect, Bind) and effect.bond in fight.bonds:
            yield from _brings(fight, effect.bond, effect.bond.held, (RESTRAINED,))


def _brings(fight: Fight, hold: Hold, name: str, names: Sequence[str]) -> Iterator[Consequence]:
    """A hold that is changed takes back what it no longer brings."""
    who, parent = fight.fighters[name], WithHold(*hold.id)
    due = [each for each in names if each == GRAPPLED or each not in who.immune]
    stale = [Expire(name, c) for c in who.conditions if c.parent == parent and c.name not in due]
    marks = [mark(who, each, source=hold.holder or None, parent=parent) for each in due]
    if stale or marks:
        new = [] if hold.pins else [each for each in due if each != GRAPPLED and not who.has(each)]
        line = say("{who} is {what}.", who=name, what=public(listed(new, "and"))) if new else None
        yield follows(line, *stale, *marks)


@after(Unmark)
def no_hold_without_grappled(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    names = {e.name: None for e in recent if isinstance(e, Unmark) and e.condition == GRAPPLED}
    for hold in fight.holds if names else ():
        if hold.held in names and not fight.fighters[hold.held].has(GRAPPLED):
            line = say("{held} is free of {holder}.", holder=hold.holder, held=hold.held)
            yield follows(line, end(hold))


@after(Drop, Take, Break, Enter)
def no_hold_without_its_limb(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    for hold in fight.holds:
        items = fight.fighters[hold.holder].items
        if hold.limb != HAND and not any(item.name == hold.limb for item in items):
            line = say(
                "{held} is free of {holder}.", rules.LIMB_LOST, holder=hold.holder, held=hold.held
            )
            yield follows(line, end(hold))


@after(Hurt)
def hit_points_run_out(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    """No damage is kept past 0 hit points, so that any healing brings a fighter round."""
    for who in wounds_changed(fight, [each for each in recent if isinstance(each, Hurt)]):
        if not (who.hp and who.has_no_hit_points):
            continue
        if left_over := who.damage - who.hp:
            yield follows(None, Heal(who.name, left_over))
        is_monster = who.npc and fight.house.monsters_die
        if not who.has(DEAD) and (is_monster or left_over >= who.hp):
            line = say("{who} is dead.", rules.DYING, who=who.name)
            yield follows(line, mark(who, UNCONSCIOUS, stock.BY_DAMAGE), mark(who, DEAD))


@after(Enter, Mark)
def exhaustion_kills(fight: Fight, recent: Sequence[Effect]) -> Iterator[Consequence]:
    names = [e.fighter.name for e in recent if isinstance(e, Enter)]
    names += [e.name for e in recent if isinstance(e, Mark) and e.condition.name == EXHAUSTION]
    for who in filter(None, map(fight.fighters.get, dict.fromkeys(names))):
        if who.exhaustion_level >= 6 and not who.has(DEAD):
            rule = rules.EXHAUSTION_2024 if fight.house.revised else rules.EXHAUSTION_2014
            yield follows(say("{who} is dead.", rule, who=who.name), mark(who, DEAD))


SETTLERS = (
    holds_bring_conditions,
    no_hold_without_grappled,
    hit_points_run_out,
    exhaustion_kills,
    stock.knockouts(rules.DYING, rules.DYING, lambda who: who.has_no_hit_points),
    stock.the_out_lie_prone,
    stock.holds_end(rules.HOLD_ENDS, rules.HOLD_ENDS),
    no_hold_without_its_limb,
)
