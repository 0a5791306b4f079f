"""Moving and standing up, with the attacks of opportunity that they provoke."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tussle.engine import everyday, stock
from tussle.engine.effects import Effect, Place, Use
from tussle.engine.fighter import PRONE
from tussle.engine.move import STOPPED, Interruption, Move, requirement
from tussle.engine.rulebook import base, ruling
from tussle.engine.sides import foes_in_sight
from tussle.engine.space import Cell
from tussle.engine.table import Outcome, Table, outcome
from tussle.rulesets.d20.ground import in_the_way, note_the_speed, straight_way, taken_along
from tussle.rulesets.d20.sizes import squares
from tussle.rulesets.pf1 import attacks, blows, budgets, legality, rulebook
from tussle.rulesets.pf1.conditions import DISABLED, ENTANGLED, RULES, helplessness
from tussle.rulesets.pf1.legality import ABLE
from tussle.rulesets.pf1.sheet import Creature
from tussle.rulesets.pf1.sources import combat, condition
from tussle.rulesets.pf1.state import Scene

WALKED, STEPPED = "walk", "5-foot step"  # tallies for one turn

BEST_SPEED = ruling(
    "best-speed",
    "The map has no air, water or walls, so a creature has the best of its speeds, and the GM "
    "judges whether it can use that one.",
)


def speed_of(who: Creature) -> int:
    return who.best_speed // 2 if who.has(ENTANGLED) or who.has(DISABLED) else who.best_speed


def _distance(scene: Scene) -> int:
    here = scene.actor.place
    return scene.actor.geometry.distance(here, scene.to) if here and scene.to else 0


def _foes(scene: Scene) -> list[Creature]:
    return [each for each in foes_in_sight(scene.fight, scene.actor) if not each.out]


def _threats(
    table: Table, scene: Scene, foes: list[Creature], places: Sequence[Cell | None]
) -> Iterator[Interruption]:
    """Each foe has one chance, at the first of the places that they threaten."""
    for place in places:
        mover = replace(scene.actor, place=place)
        for foe in [each for each in foes if each.geometry.gap(each, mover) <= each.cells_of_reach]:
            if weapon := blows.ready_weapon(scene.fight, foe, foe.geometry.gap(foe, mover)):
                foes.remove(foe)
                if table.reacts(foe, blows.OPPORTUNITY, blows.QUESTION):
                    there = () if place == scene.actor.place else (Place(mover.name, place),)
                    stops = ("held", "tripped")
                    yield Interruption(attacks.opportunity, foe.name, weapon, there, stops)


def _on_the_way(table: Table, scene: Scene) -> Iterator[Interruption]:
    if scene.actor.place and scene.to:
        placed = [foe for foe in _foes(scene) if foe.place]
        yield from _threats(table, scene, placed, straight_way(scene.actor.place, scene.to)[:-1])


def _on_the_spot(table: Table, scene: Scene) -> Iterator[Interruption]:
    foes, place = _foes(scene), scene.actor.place
    near = [foe for foe in foes if (place and foe.place) or len(foes) == 1]
    return _threats(table, scene, near, [place])


def _went(scene: Scene, tally: str) -> Outcome:
    """Whatever has attached itself comes along."""
    actor, start, goal = scene.actor, scene.actor.place, scene.to
    effects: list[Effect] = [Use(actor.name, tally)] if scene.fight.clock else []
    effects += [Place(actor.name, goal)] if goal else []
    for hold in scene.fight.holds_on(actor.name):
        at = scene.fight.fighters[hold.holder].place
        if start and goal and at and hold.way == "attach":
            effects.append(Place(hold.holder, taken_along(at, start, goal)))
    return outcome("done", *effects)


@requirement(rulebook.SQUARES)
def room_there(scene: Scene) -> str | None:
    everyone, linked = scene.fight.fighters.values(), scene.fight.linked_to(scene.actor.name)
    others = [each for each in everyone if not (helplessness(each) or each.name in linked)]
    return in_the_way(scene.actor, scene.to, others)


@requirement()
def within_speed(scene: Scene) -> str | None:
    actor = scene.actor
    if STEPPED in dict(actor.used):
        return f"{actor.name} has taken a 5-foot step, and can move no further in this turn."
    if scene.fight.clock and _distance(scene) > squares(speed_of(actor)):
        return f"That is further than {actor.name} can go in one move action."
    return None


@requirement()
def one_square_only(scene: Scene) -> str | None:
    if dict(scene.actor.used).keys() & {WALKED, STEPPED}:
        return f"{scene.actor.name} has already moved in this turn."
    return "A 5-foot step is to the next square." if _distance(scene) > 1 else None


ON_FOOT = (*ABLE, legality.not_grappled, stock.standing(RULES[PRONE]))


@Move(
    "move",
    "Go up to your speed.",
    rules=(
        base(
            "move",
            "As a move action, go up to your speed. Leaving a square that a foe threatens gives "
            "them an attack of opportunity, once for the whole move.",
            source=combat("Attacks of Opportunity"),
        ),
        BEST_SPEED,
    ),
    requires=(*ON_FOOT, within_speed, room_there),
    wins={"done": "{actor} moves[ to {to}]."},
    fails={STOPPED: "{actor} gets no further[ than {to}]."},
    choices=(blows.OPPORTUNITY,),
    target="none",
    travels=True,
    provokes=_on_the_way,
    cost=budgets.a_move_action,
    purpose="routine",
)
def walk(table: Table, scene: Scene) -> Outcome:
    note_the_speed(table, BEST_SPEED, scene.actor)
    return _went(scene, WALKED)


@requirement(firm=True)
def on_the_map(scene: Scene) -> str | None:
    return None if scene.actor.place else f"{scene.actor.name} is not on the map."


@Move(
    "step",
    "Take a 5-foot step, which provokes nothing.",
    rules=(
        base(
            "step",
            "In a turn with no other movement, step one square at no cost. It provokes nothing.",
            source=combat("Take 5-Foot Step"),
        ),
    ),
    requires=(on_the_map, *ON_FOOT, one_square_only, room_there),
    wins={"done": "{actor} takes a 5-foot step[ to {to}]."},
    target="none",
    travels=True,
    cost={},
    purpose="routine",
)
def step(table: Table, scene: Scene) -> Outcome:
    return _went(scene, STEPPED)


_STANDING = base(
    "stand",
    "Standing up is a move action, and provokes attacks of opportunity.",
    source=condition("Prone"),
)
stand = replace(
    everyday.stand(_STANDING, *legality.UNTIED, legality.not_pinned),
    fails={STOPPED: "{actor} stays down."},
    choices=(blows.OPPORTUNITY,),
    provokes=_on_the_spot,
    cost=budgets.a_move_action,
)
