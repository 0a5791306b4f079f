"""Attacks, with the grab or the trip that a hit can bring, and the rake."""

from msgspec.structs import replace

from tussle.engine import stock
from tussle.engine.effects import Effect, SetHold, mark
from tussle.engine.fighter import PRONE
from tussle.engine.move import Move, Sentence, requirement
from tussle.engine.rulebook import base, ruling
from tussle.engine.table import NO, YES, Choice, Outcome, Table, outcome
from tussle.rulesets.d20.sizes import sizes_larger
from tussle.rulesets.pf1 import blows, budgets, holding, legality, rolls, rulebook
from tussle.rulesets.pf1.blows import ATTACK_ROLLS, Attack, aid_spent
from tussle.rulesets.pf1.figures import cmb, total
from tussle.rulesets.pf1.legality import ABLE
from tussle.rulesets.pf1.sheet import Item
from tussle.rulesets.pf1.sources import monsters
from tussle.rulesets.pf1.state import Scene, Way
from tussle.rulesets.pf1.weapons import Armoury
from tussle.rulesets.pf1.wounds import Wound, bodily, deal_each, usually_lethal, wounding

HITS = {
    "held": "{actor} hits {target} with the {weapon}, and takes hold[, for {damage} damage].",
    "tripped": "{actor} hits {target} with the {weapon}[ for {damage} damage], and trips them.",
    "hit": "{actor} hits {target} with the {weapon}[ for {damage} damage].",
}
MISSES = {"missed": "{actor} misses {target} with the {weapon}."}

Landed = tuple[str, tuple[Effect, ...], Wound | None]  # a result, its effects, and the wound


def land(table: Table, scene: Scene, attack: Attack, spent: tuple[Effect, ...]) -> Outcome:
    """An attack on the target, and the free manoeuvre that follows a hit."""
    result, effects, wound = table.then(_landed, scene, attack)
    return wounding(outcome(result, *spent, *effects), scene.target, wound)


def _landed(table: Table, scene: Scene, attack: Attack) -> Landed:
    if (wound := blows.make(table, scene, attack)) is None:
        return "missed", (), None
    result, effects, more = table.then(_rider, scene, attack.weapon)
    return result, effects, wound.plus(more) if attack.weapon.damage else more


def _rider(table: Table, scene: Scene, weapon: Item) -> Landed:
    target = scene.target
    seizing = table.then(_free_hold, scene, weapon)
    if seizing and seizing.check.made(table, rolls.succeeds):
        return "held", seizing.effects, table.reckon(deal_each, seizing.blows)
    trips = weapon.trip and not target.has(PRONE) and not legality.not_too_large.objection(scene)
    if trips and rolls.ready(table, scene, "trip").made(table, rolls.succeeds):
        return "tripped", (mark(target, PRONE),), None
    return "hit", (), None


def can_grab(scene: Scene) -> bool:
    """As far as the actor can tell."""
    weapon = scene.weapon
    grabs = weapon.grab and (scene.in_the_dark or not _is_too_large(scene))
    return (grabs or weapon.attach) and not holding.why_no_new_hold(scene)


def _is_too_large(scene: Scene) -> bool:
    return sizes_larger(scene.target.size, scene.actor.grab_size or scene.actor.size) > 0


def _free_hold(table: Table, scene: Scene, weapon: Item) -> holding.Seizing | None:
    actor, target = scene.actor, scene.target
    if not (weapon.attach or weapon.grab):
        return None
    if holding.why_no_new_hold(scene) or actor.name in scene.fight.under(target.name):
        return None
    if weapon.attach:
        latched = SetHold(holding.new_hold(scene, "attach"))
        return holding.Seizing(rolls.Check(certain=0), (latched,), ()) if scene.gap <= 1 else None
    if _is_too_large(scene):
        table.note(rulebook.GRAB, "The target is too large to grab.")
        return None
    # Nobody is stopped to be asked about a check that would have no bonus left.
    hopeless = total(cmb(actor, "grapple")) <= holding.ONE_PART_PENALTY
    question = "Hold with that part of the body alone, at -20?"
    alone = Choice(actor.name, "body-part", question, (YES, NO), NO, habit=hopeless)
    way: Way = "body-part" if table.choose(alone) == YES else "whole"
    return holding.seizing(table, scene, holding.new_hold(scene, way, weapon.name))


def _unfit_for_opportunity(scene: Scene, weapon: Item) -> str | None:
    if blows.threatens_with(scene.actor, weapon, scene.gap):
        return None
    return f"{scene.actor.name} does not threaten {scene.target.name} with the {weapon.name}."


@requirement(rulebook.OPPORTUNITY)
def free_to_react(scene: Scene) -> str | None:
    return blows.why_no_opportunity(scene.fight, scene.actor)


THREAT = Armoury(_unfit_for_opportunity)


def _as_an_opportunity(sentences: dict[str, str]) -> dict[str, Sentence]:
    return {result: f"Attack of opportunity: {told}" for result, told in sentences.items()}


@Move(
    "opportunity",
    "Make an attack of opportunity, when the GM says that one is provoked.",
    rules=(rulebook.OPPORTUNITY,),
    requires=(*ABLE, free_to_react, legality.armed(THREAT)),
    wins=_as_an_opportunity(HITS),
    fails=_as_an_opportunity(MISSES),
    figures={"damage": "target"},
    rolls=("attack", "grapple", "trip"),
    fixed_rolls=(*ATTACK_ROLLS, "constrict"),
    choices=("body-part",),
    weapons=THREAT.fit,
    finds_weapon=True,
    arm=THREAT.arm,
    cost={budgets.OPPORTUNITY: 1},
    timing="off-turn",
    apt=lambda scene: scene.fight.clock is not None,
    grabs=can_grab,
)
def opportunity(table: Table, scene: Scene) -> Outcome:
    return land(table, scene, *table.then(_seize_the_moment, scene))


def _seize_the_moment(table: Table, scene: Scene) -> tuple[Attack, tuple[Effect, ...]]:
    actor, target, weapon = scene.actor, scene.target, THREAT.used(scene)
    lethal = usually_lethal(actor, weapon)
    return Attack(actor, target, weapon, lethal=lethal), aid_spent(actor, target)


@requirement(firm=True)
def has_a_rake(scene: Scene) -> str | None:
    return None if scene.actor.rake else f"{scene.actor.name} has no rake."


@requirement()
def held_since_last_turn(scene: Scene) -> str | None:
    if holding.is_fresh(scene):
        return f"{scene.actor.name} took hold in this turn, and must wait for the next."
    return None


def _claws(table: Table, scene: Scene) -> tuple[tuple[Attack, ...], tuple[Effect, ...]]:
    """Aid counts on the first."""
    actor, target, given = scene.actor, scene.target, scene.actor.rake
    assert given is not None
    claw = bodily(actor, given.limbs, given.damage)
    claw = replace(claw, attack=(given.bonus,), crit=given.critical)
    claws = tuple(Attack(actor, target, claw, aided=not n) for n in range(given.count))
    return claws, aid_spent(actor, target)


def _rakes(table: Table, scene: Scene, claws: tuple[Attack, ...]) -> Wound | None:
    earlier = table.then(_rakes, scene, claws[:-1]) if len(claws) > 1 else None
    wound = table.then(blows.make, scene, claws[-1])
    return wound.plus(earlier) if wound else earlier


@Move(
    "rake",
    "Claw at someone whom you hold, for free.",
    rules=(
        base(
            "rake",
            "A creature with a rake that begins its turn holding someone has those attacks on "
            "them, at no cost.",
            source=monsters("Rake"),
        ),
        ruling("rake-once", "One move makes them all, once a turn. They take the grappled's -2."),
    ),
    requires=(stock.holds_target, has_a_rake, *ABLE, held_since_last_turn),
    wins={"hit": "{actor} rakes {target}[ for {damage} damage]."},
    fails={"missed": "{actor} rakes at {target}, and misses."},
    figures={"damage": "target"},
    rolls=("attack",),
    fixed_rolls=ATTACK_ROLLS,
    cost={budgets.RAKE: 1},
)
def rake(table: Table, scene: Scene) -> Outcome:
    claws, spent = table.then(_claws, scene)
    wound = table.then(_rakes, scene, claws)
    return wounding(outcome("hit" if wound else "missed", *spent), scene.target, wound)
