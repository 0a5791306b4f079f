"""Initiative, and what comes as a turn starts or ends: a hold's damage, or a death save."""

from collections.abc import Iterator
from functools import cache

from tussle.engine.effects import Hurt
from tussle.engine.fighter import DEAD
from tussle.engine.move import Move
from tussle.engine.table import Outcome, Table, outcome
from tussle.engine.time.order import Automatic
from tussle.rulesets.d20.rounds import Rounds
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.budgets import ATTACK, BUDGETS
from tussle.rulesets.fifth.circumstances import on_initiative
from tussle.rulesets.fifth.harm import damage_roll
from tussle.rulesets.fifth.rolls import d20_test
from tussle.rulesets.fifth.sheet import Creature, Item
from tussle.rulesets.fifth.state import Fight, Hold, House, Scene


@cache
def _ongoing(key: str) -> Move:
    """The damage of the hold with that key. Each of a pair's holds does its own."""

    @Move(
        "ongoing",
        "A hold does its damage.",
        rules=(rules.ONGOING,),
        wins={"hit": "{actor}'s hold hurts {target}[ for {damage} damage]."},
        figures={"damage": "target"},
        fixed_rolls=("damage",),
    )
    def hurt(table: Table, scene: Scene) -> Outcome:
        holds = scene.fight.holds_between(scene.actor.name, scene.target.name)
        (ongoing,) = (hold.ongoing for hold in holds if hold.key == key and hold.ongoing)
        damage = table.amount(damage_roll(scene, ongoing.damage))
        return outcome("hit", Hurt(scene.target.name, damage), damage=damage)

    return hurt


def _due(fight: Fight, name: str, when: str) -> Iterator[Automatic]:
    for hold in fight.holds:
        ongoing = hold.ongoing
        if not ongoing or fight.fighters[hold.held].has(DEAD):
            continue
        whose = hold.holder if ongoing.whose == "holder" else hold.held
        if (whose, ongoing.when) == (name, when):
            yield Automatic(_ongoing(hold.key), hold.holder, hold.held)


@Move(
    "dying",
    "A death save is due.",
    rules=(rules.DYING, rules.SPARED),
    wins={"done": "{actor} is at 0 hit points, and makes a death save unless they are stable."},
    target="none",
)
def _dying(table: Table, scene: Scene) -> Outcome:
    """Their turn is passed over, so nothing else would remind the table."""
    return outcome("done")


class Turns(Rounds[Creature, Item, Hold, House]):
    rule = rules.INITIATIVE
    budgets = BUDGETS

    def __init__(self, house: House) -> None:
        self._house = house

    def under(self, house: House) -> "Turns":
        return Turns(house)

    def roll(self, table: Table, fighter: Creature) -> int:
        bonus, found = ("Init", fighter.initiative_bonus), on_initiative(fighter, self._house)
        return table.roll(d20_test(fighter, self._house, "initiative", bonus, found).roll)

    def turn_starts(self, fight: Fight, fighter: Creature) -> Iterator[Automatic]:
        if fighter.has_no_hit_points and not (fighter.npc or fighter.has(DEAD)):
            yield Automatic(_dying, fighter.name, None)
        yield from _due(fight, fighter.name, "start")

    def turn_ends(self, fight: Fight, fighter: Creature) -> Iterator[Automatic]:
        return _due(fight, fighter.name, "end")

    def most_moves(self, fighter: Creature) -> int:
        """Standing up, every attack, and a bonus action if the sheet has one."""
        return 1 + ATTACK.size_for(fighter) + any(item.action == "bonus" for item in fighter.items)
