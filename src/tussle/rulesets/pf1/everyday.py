"""The moves with no roll that every game has, at Pathfinder's prices."""

from tussle.engine import bonds, everyday
from tussle.engine.time.budgets import whatever_is_left
from tussle.rulesets.pf1 import budgets, legality, rulebook
from tussle.rulesets.pf1.legality import ABLE
from tussle.rulesets.pf1.sheet import Creature

_CAN_TAKE_IT = bonds.can_take_things(rulebook.IN_HAND)

untie = bonds.untie(rulebook.ROPES, *ABLE, legality.in_reach)
drop = everyday.drop(rulebook.IN_HAND, *legality.UNTIED)
pick_up = everyday.pick_up(rulebook.IN_HAND, *ABLE, geometry=Creature.geometry).costing(
    budgets.a_move_action
)
give = everyday.give(rulebook.IN_HAND, *ABLE, legality.in_reach, _CAN_TAKE_IT).costing(
    budgets.a_move_action
)
wait = everyday.wait(rulebook.ACTIONS, legality.alert).costing(whatever_is_left(*budgets.BUDGETS))
