"""Walking, crawling, dragging and standing up."""

from collections.abc import Iterator

from msgspec.structs import replace

from tussle.engine import everyday, stock
from tussle.engine.decisions import Decision
from tussle.engine.effects import Place
from tussle.engine.fighter import DEAD, PRONE
from tussle.engine.move import STOPPED, Interruption, Move, requirement
from tussle.engine.rulebook import base, page, ruling
from tussle.engine.space import COMPASS, Cell
from tussle.engine.table import Choice, Outcome, Table, outcome
from tussle.engine.time.budgets import Price
from tussle.names import listed
from tussle.rulesets.d20.ground import in_the_way, note_the_speed, taken_along
from tussle.rulesets.d20.sizes import FEET_A_SQUARE, sizes_larger
from tussle.rulesets.fifth import opportunity
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.budgets import MOVEMENT
from tussle.rulesets.fifth.circumstances import speed
from tussle.rulesets.fifth.legality import has_speed
from tussle.rulesets.fifth.rulebook import EDITION
from tussle.rulesets.fifth.sheet import Creature
from tussle.rulesets.fifth.sources import new, old
from tussle.rulesets.fifth.state import Scene
from tussle.rulesets.fifth.words import FRIGHTENED

DRAGGED, AS_BEFORE = "dragged", "as-before"
SIDE = Decision(
    DRAGGED,
    told=(
        (AS_BEFORE, "keeps them on the same side"),
        *((side, f"puts them to the {name}") for side, name in COMPASS.items()),
    ),
)

MOVING = page(
    "move",
    "Move up to your speed, in as many parts as you like. Each foot that you crawl costs one more.",
    source=new("Breaking Up Your Move"),
)
BEST_SPEED = ruling(
    "best-speed",
    "The map has no air, water or walls, so a creature has the best of its speeds, and the GM "
    "judges whether it can use that one. The prone crawl and stand by their speed on foot, if they "
    "have one.",
)
OCCUPIED = base(
    "occupied",
    "A move cannot end in another creature's squares.",
    source=new("Moving around Other Creatures"),
)
DRAG_2024 = page(
    "drag",
    "Whoever you hold comes along. In 2024 each foot then costs one more, unless they are Tiny or "
    "two sizes smaller or, for a Grappler, no larger than you.",
    EDITION,
    source=new("Grappled"),
)
DRAG_2014 = page(
    "drag-2014",
    "In 2014 dragging halves your speed, unless they are two sizes smaller.",
    EDITION,
    source=old("Moving a Grappled Creature"),
)
WHERE = ruling(
    "dragged-where",
    "Whoever drags says on which side of them each victim ends up, in the order in which they "
    "were seized. If that square is taken, it is the nearest free one. Several cost no more than "
    "one. The way is a straight line, and the GM sees to walls, terrain and where a push leads.",
)
STANDING = page(
    "stand",
    "Standing up costs half your speed, and cannot be done with a speed of 0.",
    source=new("Prone"),
)


def _victims(scene: Scene) -> list[Creature]:
    names = dict.fromkeys(hold.held for hold in scene.fight.holds_by(scene.actor.name))
    return [scene.fight.fighters[name] for name in names]


def _is_a_burden(scene: Scene, victim: Creature) -> bool:
    actor = scene.actor
    larger = sizes_larger(victim.size, actor.size)
    if not scene.house.revised:
        return larger > -2
    is_tiny = sizes_larger(victim.size, "tiny") <= 0
    return not is_tiny and larger > (0 if actor.is_grappler else -2)


def _is_burdened(scene: Scene) -> bool:
    return any(_is_a_burden(scene, victim) for victim in _victims(scene))


def _cost_to_walk(scene: Scene) -> Price:
    actor = scene.actor
    squares = actor.geometry.distance(actor.place, scene.to) if actor.place and scene.to else 1
    each_foot = 2 if actor.has(PRONE) else 1
    if _is_burdened(scene):
        each_foot = each_foot + 1 if scene.house.revised else each_foot * 2
    return {MOVEMENT: FEET_A_SQUARE * squares * each_foot}


def _cost_to_stand(scene: Scene) -> Price:
    return {MOVEMENT: speed(scene.actor, scene.house) // 2}


def _too_slow(scene: Scene, price: Price, *causes: str) -> str | None:
    """The budget is the whole speed, since what exhaustion takes from it turns on the edition.

    With no cause to give, the budget speaks for itself.
    """
    actor = scene.actor
    lost = MOVEMENT.size_for(actor) - speed(actor, scene.house)
    why = listed([*causes, *(["their exhaustion"] if lost else [])], "and")
    if why and scene.fight.clock and price[MOVEMENT] > MOVEMENT.left(actor) - lost:
        return f"{actor.name} has too little movement left, with {why}."
    return None


@requirement(MOVING)
def _movement_to_walk(scene: Scene) -> str | None:
    costs = {"crawling": scene.actor.has(PRONE), "dragging": _is_burdened(scene)}
    causes = (f"the cost of {way}" for way, is_paid in costs.items() if is_paid)
    return _too_slow(scene, _cost_to_walk(scene), *causes)


@requirement(STANDING)
def _movement_to_stand(scene: Scene) -> str | None:
    return _too_slow(scene, _cost_to_stand(scene))


@requirement(rules.FRIGHTENED)
def _no_nearer_to_fear(scene: Scene) -> str | None:
    actor, gap = scene.actor, scene.actor.geometry.gap
    for each in actor.conditions if scene.to else ():
        feared = each.name == FRIGHTENED and scene.fight.fighters.get(each.source or "")
        if feared and gap(replace(actor, place=scene.to), feared) < gap(actor, feared):
            return f"{actor.name} is frightened of {feared.name}, and will not go nearer."
    return None


def _bystanders(scene: Scene) -> list[Creature]:
    everyone, moving = scene.fight.fighters.values(), [scene.actor, *_victims(scene)]
    return [each for each in everyone if not (each.hidden or each.has(DEAD) or each in moving)]


@requirement(OCCUPIED)
def _room_there(scene: Scene) -> str | None:
    return in_the_way(scene.actor, scene.to, _bystanders(scene))


def _as_before(scene: Scene, victim: Creature, to: Cell) -> Cell | None:
    start, place = scene.actor.place, victim.place
    return place and start and taken_along(place, start, to)


def _interruptions(table: Table, scene: Scene) -> Iterator[Interruption]:
    for place, attack in opportunity.attacks_on_the_way(table, scene):
        along = [Place(v.name, _as_before(scene, v, place)) for v in _victims(scene) if v.place]
        yield replace(attack, first=(Place(scene.actor.name, place), *along))


@Move(
    "move",
    "Go somewhere else, and drag whoever you hold.",
    rules=(MOVING, BEST_SPEED, OCCUPIED, DRAG_2024, DRAG_2014, WHERE, *opportunity.RULES),
    requires=(stock.awake, has_speed, _no_nearer_to_fear, _room_there, _movement_to_walk),
    wins={
        "done": "{actor} moves[ to {to}].",
        DRAGGED: "{actor} moves[ to {to}], dragging whoever they hold.",
    },
    fails={STOPPED: "{actor} is stopped[ at {to}]."},
    choices=(DRAGGED, *opportunity.CHOICES),
    target="none",
    travels=True,
    provokes=_interruptions,
    purpose="routine",
    cost=_cost_to_walk,
)
def walk(table: Table, scene: Scene) -> Outcome:
    victims = _victims(scene)
    result = DRAGGED if victims else "done"
    if scene.to is None:
        return outcome(result)
    note_the_speed(table, BEST_SPEED, scene.actor)
    moved = [replace(scene.actor, place=scene.to)]
    for victim in (each for each in victims if each.place):
        wanted = replace(victim, place=_side_chosen(table, scene, victim, scene.to))
        taken = [*moved, *_bystanders(scene)]
        free = victim.geometry.free_beside(wanted, moved[0], taken)
        blocked = in_the_way(wanted, wanted.place, taken)
        moved.append(replace(wanted, place=free[0]) if blocked and free else wanted)
    return outcome(result, *(Place(each.name, each.place) for each in moved))


def _side_chosen(table: Table, scene: Scene, victim: Creature, to: Cell) -> Cell:
    actor, directions = scene.actor, scene.actor.geometry.directions
    before = _as_before(scene, victim, to)
    sides = (AS_BEFORE, *directions) if before else tuple(directions)
    question = "On which side does the one who is dragged end up?"
    side = table.choose(Choice(actor.name, DRAGGED, question, sides, sides[0]))
    if before and side == AS_BEFORE:
        return before
    q, r = ((-victim.cells_across, 0, actor.cells_across)[step + 1] for step in directions[side])
    return Cell(to.q + q, to.r + r)


stand = everyday.stand(STANDING, stock.awake, has_speed, _movement_to_stand).costing(_cost_to_stand)
