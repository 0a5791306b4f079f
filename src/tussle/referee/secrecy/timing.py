"""What a viewer is told of time: the turn, what is left to spend, and when conditions end."""

from msgspec.structs import replace

from tussle.engine.fighter import Fighter
from tussle.engine.time.budgets import Budget
from tussle.engine.time.conditions import Condition, Expiry, WithHold
from tussle.names import counted
from tussle.referee import views
from tussle.referee.secrecy.viewer import Viewer

_MOST_UPCOMING = 100


def turn(viewer: Viewer) -> views.TurnView | None:
    fight, turns = viewer.fight, viewer.ruleset.turns
    clock = fight.clock
    if clock and clock.acting and not viewer.sees(clock.acting):
        last = fight.clock_in_sight
        clock = last if last and last.turn == clock.turn else replace(clock, acting=None)
    if clock is None:
        return None
    seen = clock.acting and viewer.sees(clock.acting)
    acting = fight.fighters.get(clock.acting) if clock.acting and seen else None
    done = not acting or not turns.has_go(fight, acting, clock.tick)

    able = [f for f in fight.fighters.values() if f.can_act and viewer.sees(f.name)]
    known = [f for f in able if viewer.knows(f.name)]
    slots = sorted(
        ((tick, f) for f in known for tick in f.actions or ()),
        key=lambda slot: (slot[0] * turns.step, -turns.precedence(slot[1])),
    )
    if done:
        slots = [slot for slot in slots if slot != (clock.tick, acting)]
    # Who is next is not told to someone from whom part of the order is kept.
    settled = done and len(known) == len(able)
    return views.TurnView(
        turn=clock.turn,
        unit=turns.tick,
        # When an NPC acts tells how fast it is.
        tick=clock.tick if viewer.seat.gm or (acting and viewer.knows(acting.name)) else None,
        acting=acting.name if acting else None,
        done=done,
        upcoming=[views.Slot(tick=tick, name=f.name) for tick, f in slots[:_MOST_UPCOMING]],
        cycle=turns.cycle,
        go=turns.go,
        unable=acting is not None and not acting.can_act,
        next=slots[0][1].name if settled and slots else None,
        over=settled and not slots,
        ending=[
            f"{step.actor}: {step.move.summary}"
            for step in (turns.turn_ends(fight, acting) if acting and viewer.seat.gm else ())
        ],
    )


def budgets(viewer: Viewer, fighter: Fighter) -> list[views.BudgetView] | None:
    """For someone whose numbers are known. Out of their turn, just reactions and what is used."""
    clock, turns = viewer.fight.clock, viewer.ruleset.turns
    if clock is None or fighter.out or not turns.budgets:
        return None
    if clock.acting != fighter.name:
        shown = [each for each in turns.budgets if each.reaction or each.used_by(fighter)]
    elif turns.has_go(viewer.fight, fighter, clock.tick):
        shown = list(turns.budgets)
    else:  # as it will look afterwards, so that a hidden fighter's turn changes nothing
        shown = [each for each in turns.budgets if each.reaction]
    shown = [each for each in shown if turns.can_spend(viewer.fight, fighter, each)]
    return [_budget(each, fighter) for each in shown if each.unit or each.size_for(fighter)] or None


def _budget(budget: Budget, fighter: Fighter) -> views.BudgetView:
    left, size = budget.left(fighter), budget.size_for(fighter)
    text = budget.in_words(left) if left in (0, size) else f"{left} of {budget.in_words(size)}"
    return views.BudgetView(name=budget.name, left=left, size=size, unit=budget.unit, text=text)


def conditions(viewer: Viewer, fighter: Fighter) -> list[views.ConditionView] | None:
    """None if the names say it all."""
    if not fighter.conditions:
        return None
    known, in_sight = viewer.knows(fighter.name), viewer.ruleset.conditions
    seen = (_condition(viewer, c, known) for c in fighter.conditions if known or c.name in in_sight)
    told = list(dict.fromkeys(seen))
    return told if any(each.text != each.name for each in told) else None


def _condition(viewer: Viewer, condition: Condition, known: bool) -> views.ConditionView:
    """Its value may be from its source's sheet, as well as its bearer's."""
    source = condition.source if condition.source and viewer.sees(condition.source) else None
    open_to_them = known and (condition.source is None or viewer.knows(condition.source))
    value = condition.value if open_to_them else None
    ends = _ends(viewer, condition) if known else None
    title = condition.name if value is None else f"{condition.name} {value}"
    details = ", ".join(filter(None, [source and f"from {source}", ends]))
    text = f"{title} ({details})" if details else title
    return views.ConditionView(
        name=condition.name, text=text, source=source, value=value, ends=ends
    )


def _ends(viewer: Viewer, condition: Condition) -> str | None:
    ends, parent, turns = condition.ends, condition.parent, viewer.ruleset.turns
    if ends:
        return in_words(ends, turns.go) if viewer.sees(ends.of) else None
    if isinstance(parent, WithHold):
        seen = viewer.sees(parent.holder) and viewer.sees(parent.held)
        return "while the hold lasts" if seen else None
    if parent:
        in_sight = viewer.sees(parent.fighter) and parent.condition in viewer.ruleset.conditions
        seen = in_sight or viewer.knows(parent.fighter)
        return f"while {parent.fighter} is {parent.condition}" if seen else None
    # The tick is that of whoever gave it, and so tells how fast they are.
    if condition.until and viewer.seat.gm:
        return f"until {turns.cycle} {condition.until.turn}, {turns.tick} {condition.until.tick}"
    return None


def in_words(ends: Expiry, go: str) -> str:
    if ends.at == "action":
        return f"for {counted(ends.count, 'more move')} of {ends.of}'s"
    edge = "start" if ends.at == "turn-start" else "end"
    if ends.count > 1:
        return f"until the {edge} of {ends.of}'s {go}, {ends.count} from now"
    return f"until the {edge} of {ends.of}'s {'' if ends.at == 'turn-end' else 'next '}{go}"
