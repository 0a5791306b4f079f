"""Aftermath!'s turn: phases that count down, with chokes and waking on the way."""

from collections.abc import Iterable, Iterator

from tussle.engine.fighter import DEAD, UNCONSCIOUS
from tussle.engine.ruleset import Automatic, TurnOrder
from tussle.engine.table import Table
from tussle.rulesets.aftermath.falling import BY_FALL, wake
from tussle.rulesets.aftermath.grappling import choke
from tussle.rulesets.aftermath.house import House
from tussle.rulesets.aftermath.sheet import Fight, Fighter, Hold, Item


def _may_wake(fighter: Fighter) -> bool:
    out = fighter.condition(UNCONSCIOUS)
    return out is not None and out.cause == BY_FALL and not fighter.has(DEAD)


class Phases(TurnOrder[Fighter, Item, Hold, House]):
    tick = "phase"
    step = -1
    last = 1

    def first(self, fight: Fight) -> int:
        active = (each for each in fight.fighters.values() if not each.out or _may_wake(each))
        return max([1, *(fighter.first_phase for fighter in active)])

    def actions(self, table: Table, fighter: Fighter) -> Iterable[int]:
        return fighter.phases

    def precedence(self, fighter: Fighter) -> int:
        return fighter.deftness or 0

    def opening(self, fight: Fight) -> Iterator[Automatic]:
        for fighter in fight.fighters.values():
            if _may_wake(fighter):
                yield Automatic(wake, fighter.name)

    def closing(self, fight: Fight) -> Iterator[Automatic]:
        assert fight.clock is not None
        now = fight.clock.moment
        for hold in fight.holds:
            if hold.choking and hold.choked != now:
                holder = fight.fighters[hold.holder]
                each_phase = fight.house.choke_rate == "phase"
                if now.tick <= holder.first_phase if each_phase else now.tick in holder.phases:
                    yield Automatic(choke, hold.holder, hold.held)
