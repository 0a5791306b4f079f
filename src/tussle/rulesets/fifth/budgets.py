"""What a turn has to spend, and which attacks a Multiattack still allows."""

from collections.abc import Sequence

from tussle.engine.effects import Effect, Use
from tussle.engine.time.budgets import Budget, Price
from tussle.names import fold
from tussle.rulesets.fifth.notation import MultiattackText, Routine
from tussle.rulesets.fifth.sheet import Creature
from tussle.rulesets.fifth.state import Scene
from tussle.rulesets.fifth.words import ROOTING

_MADE = "made "  # before an attack's name, as the tally of how often it was made this turn


def _attacks(who: Creature) -> int:
    lengths = (sum(each.count for each in routine) for routine in who.multiattack)
    return max(lengths, default=who.attacks)


ACTION = Budget("action")
ATTACK = Budget("attack", size=_attacks, part_of=ACTION)
BONUS_ACTION = Budget("bonus action")
MOVEMENT = Budget(
    "movement", size=lambda who: 0 if who.which_of(ROOTING) else who.best_speed, unit="feet"
)
REACTION = Budget("reaction", reaction=True)
BUDGETS = ACTION, ATTACK, BONUS_ACTION, MOVEMENT, REACTION


def is_counted(scene: Scene) -> bool:
    """Whether a move comes out of the actor's own turn."""
    return scene.fight.clock is not None and not scene.reacting


def price_of_attack(who: Creature, name: str) -> Price:
    """One that is no part of their Multiattack takes the whole action."""
    alone = who.multiattack and not _is_allowed(who, [_plain(name)])
    return {ATTACK: _attacks(who) if alone else 1}


def tally(scene: Scene, name: str) -> tuple[Effect, ...]:
    counts = scene.actor.multiattack and is_counted(scene)
    return (Use(scene.actor.name, _MADE + _plain(name)),) if counts else ()


def outside_multiattack(scene: Scene, name: str) -> str | None:
    """Why the actor cannot add this attack to those that they have made."""
    who = scene.actor
    if not (who.multiattack and is_counted(scene)):
        return None
    tallies = [(each, count) for each, count in who.used if each.startswith(_MADE)]
    made = [each.removeprefix(_MADE) for each, count in tallies for _ in range(count)]
    if not made or not ATTACK.left(who) or _is_allowed(who, [*made, _plain(name)]):
        return None
    routines = MultiattackText().write(who.multiattack)
    return f"{who.name}'s Multiattack ({routines}) leaves no room for {name} this turn."


def _plain(name: str) -> str:
    """A Multiattack's Claws are the attack called Claw."""
    return fold(name).removesuffix("s")


def _slots(routine: Routine) -> list[frozenset[str]]:
    return [frozenset(map(_plain, each.names)) for each in routine for _ in range(each.count)]


def _is_allowed(who: Creature, made: Sequence[str]) -> bool:
    return any(_fits(made, _slots(routine)) for routine in who.multiattack)


def _fits(made: Sequence[str], slots: list[frozenset[str]]) -> bool:
    """Whether each attack can have a slot of its own. One can give up its slot for another."""
    taken: dict[int, str] = {}

    def seat(name: str, tried: set[int]) -> bool:
        for index, slot in enumerate(slots):
            if name in slot and index not in tried:
                tried.add(index)
                if index not in taken or seat(taken[index], tried):
                    taken[index] = name
                    return True
        return False

    return all(seat(name, set()) for name in made)
