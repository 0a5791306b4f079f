"""Taking hold, and what a holder can do: maintain, pin, squeeze, drag and tie."""

from msgspec.structs import replace

from tussle.engine import bonds, everyday, stock
from tussle.engine.effects import Bind, Effect, Place, SetHold, end
from tussle.engine.fighter import GUN
from tussle.engine.holds import NO_HOLDER
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import page, ruling
from tussle.engine.space import Cell
from tussle.engine.table import NO, YES, Choice, Outcome, Table, outcome
from tussle.rulesets.d20.sizes import squares
from tussle.rulesets.pf1 import budgets, escapes, holding, legality, modifiers, rulebook
from tussle.rulesets.pf1.blows import (
    OPPORTUNITY,
    OPPORTUNITY_ROLLS,
    Opening,
    aid_spent,
    opening,
    provoking,
)
from tussle.rulesets.pf1.conditions import PINNED, helplessness
from tussle.rulesets.pf1.figures import Modifier
from tussle.rulesets.pf1.holding import DAMAGE_ROLLS, FAILS, keep
from tussle.rulesets.pf1.legality import ABLE
from tussle.rulesets.pf1.movement import room_there, speed_of, walk
from tussle.rulesets.pf1.rolls import succeeds
from tussle.rulesets.pf1.sheet import Item
from tussle.rulesets.pf1.sources import GRAPPLE
from tussle.rulesets.pf1.state import Hold, Scene
from tussle.rulesets.pf1.weapons import UNARMED, Armoury, unfit_in_a_hold, weapons_of
from tussle.rulesets.pf1.wounds import Blow, deal_each, lethal_by_choice, wounding

AS_HOLDER = (stock.holds_target, *ABLE)
ROPE_DC = 20


@Move(
    "grapple",
    "Take hold of someone.",
    rules=(
        page(
            "grapple",
            "As a standard action, make a grapple manoeuvre: a check. If it wins, you are both "
            "grappled.",
            source=GRAPPLE,
        ),
    ),
    requires=(
        *ABLE,
        requirement(rulebook.ONE_HOLD)(holding.why_no_new_hold),
        stock.no_ring(rulebook.ONE_HOLD),
        legality.not_immune("grapple"),
        legality.in_reach,
    ),
    wins=provoking(held="{actor} grapples {target}[, for {damage} damage]."),
    fails=provoking(missed="{actor} fails to get hold of {target}."),
    figures={"damage": "target", "taken": "actor"},
    rolls=("grapple", OPPORTUNITY),
    fixed_rolls=("constrict", *OPPORTUNITY_ROLLS),
    choices=(OPPORTUNITY,),
    approach=walk,
)
def grapple(table: Table, scene: Scene) -> Outcome:
    provokes, seizing, spent = table.then(_going_in, scene)
    first = table.then(opening, scene) if provokes else Opening()
    if first.fells or not seizing.check.made(table, succeeds, first.taken):
        return first.before(outcome("missed", *spent))
    held = outcome("held", *spent, *seizing.effects)
    return first.before(wounding(held, scene.target, table.reckon(deal_each, seizing.blows)))


def _going_in(table: Table, scene: Scene) -> tuple[bool, holding.Seizing, tuple[Effect, ...]]:
    actor = scene.actor
    seizing = holding.seizing(table, scene, holding.new_hold(scene), *modifiers.from_aid(actor))
    safe = actor.grabs or "improved-grapple" in actor.feats
    return not safe, seizing, aid_spent(actor, scene.target)


@Move(
    "maintain",
    "Keep your hold, and do no more.",
    rules=(page("maintain", "Win a check, and the hold goes on as it is.", source=GRAPPLE),),
    requires=AS_HOLDER,
    wins={"kept": "{actor} keeps hold of {target}[, for {damage} damage]."},
    fails=FAILS,
    figures={"damage": "target"},
    rolls=("grapple",),
    fixed_rolls=DAMAGE_ROLLS,
    cost=budgets.a_holders_check,
)
def maintain(table: Table, scene: Scene) -> Outcome:
    return keep(table, scene, lambda _, hold: outcome("kept", SetHold(hold)))


@requirement()
def not_yet_pinned(scene: Scene) -> str | None:
    pinned = scene.hold.stage == PINNED
    return f"{scene.target.name} is already pinned. Maintain the hold." if pinned else None


@Move(
    "pin",
    "Keep your hold, and pin them.",
    rules=(
        page(
            "pin",
            "Win a check, and the target is pinned. You are still grappled, and lose your Dex "
            "bonus while you pin them.",
            source=GRAPPLE,
        ),
    ),
    requires=(*AS_HOLDER, not_yet_pinned),
    wins={"pinned": "{actor} pins {target}[, for {damage} damage]."},
    fails=FAILS,
    figures={"damage": "target"},
    rolls=("grapple",),
    fixed_rolls=DAMAGE_ROLLS,
    cost=budgets.a_holders_check,
)
def pin(table: Table, scene: Scene) -> Outcome:
    return keep(
        table, scene, lambda _, hold: outcome("pinned", SetHold(replace(hold, stage=PINNED)))
    )


def _unfit_to_squeeze(scene: Scene, weapon: Item) -> str | None:
    if weapon.kind == GUN or weapon.damage is None:
        return f"The {weapon.name} deals no damage in a hold."
    return unfit_in_a_hold(scene, weapon)


def _the_grab_first(scene: Scene) -> list[Item]:
    grab = holding.grabbing_attack(scene)
    return sorted(weapons_of(scene.actor), key=lambda weapon: weapon != grab)


CLOSE_WEAPON = Armoury(_unfit_to_squeeze, _the_grab_first)


@Move(
    "squeeze",
    "Keep your hold, and deal damage.",
    rules=(
        page(
            "squeeze",
            "Win a check, and deal the damage of an unarmed strike, a natural attack, or a light "
            "or one-handed weapon. You choose whether it is lethal.",
            source=GRAPPLE,
        ),
    ),
    requires=AS_HOLDER,
    wins={"hit": "{actor} keeps hold of {target}, and hurts them[ for {damage} damage]."},
    fails=FAILS,
    figures={"damage": "target"},
    rolls=("grapple",),
    fixed_rolls=DAMAGE_ROLLS,
    choices=("lethal",),
    weapons=CLOSE_WEAPON.fit,
    finds_weapon=True,
    arm=CLOSE_WEAPON.arm,
    cost=budgets.a_holders_check,
)
def squeeze(table: Table, scene: Scene) -> Outcome:
    blow = table.then(_close_blow, scene)
    return keep(table, scene, lambda _, hold: outcome("hit", SetHold(hold)), blow=blow)


def _close_blow(table: Table, scene: Scene) -> Blow:
    actor, weapon = scene.actor, CLOSE_WEAPON.used(scene)
    lethal = lethal_by_choice(table, actor, weapon, ask=weapon.name == UNARMED)
    return Blow(actor, scene.target, weapon, lethal=lethal)


def _dragged_to(scene: Scene) -> Cell | None:
    """On the same side of the holder as before, or as near to that as there is room."""
    start, was, goal = scene.actor.place, scene.target.place, scene.to
    if not (start and was and goal):
        return None
    along = replace(scene.target, place=Cell(was.q + goal.q - start.q, was.r + goal.r - start.r))
    places = holding.open_places(scene.fight, along, replace(scene.actor, place=goal))
    return places[0] if places else None


@requirement()
def within_half_speed(scene: Scene) -> str | None:
    actor = scene.actor
    if not (actor.place and scene.to):
        return None
    if actor.geometry.distance(actor.place, scene.to) > squares(speed_of(actor) // 2):
        return f"That is more than half of {actor.name}'s speed."
    if scene.target.place and _dragged_to(scene) is None:
        return f"There is no room there for {scene.target.name}."
    return None


@Move(
    "drag",
    "Keep your hold, and move with them.",
    rules=(
        page(
            "drag",
            "Win a check, and you both move up to half your speed. If that puts the target in a "
            "hazard, they get a free try to break out, at +4.",
            source=GRAPPLE,
        ),
        ruling(
            "drag-side",
            "The target stays on the same side of you, and the GM can place them on another. A "
            "drag provokes nothing by itself.",
        ),
    ),
    requires=(*AS_HOLDER, within_half_speed, room_there),
    wins={"moved": "{actor} drags {target}[ to {to}][, for {damage} damage]."},
    fails=FAILS,
    figures={"damage": "target"},
    rolls=("grapple", "escape"),
    fixed_rolls=DAMAGE_ROLLS,
    choices=("hazard", "using"),
    travels=True,
    cost=budgets.a_holders_check,
)
def drag(table: Table, scene: Scene) -> Outcome:
    actor, target = scene.actor, scene.target
    hazard = Choice(actor.name, "hazard", "Into a hazard?", (YES, NO), NO, habit=True)

    def won(table: Table, hold: Hold) -> Outcome:
        if table.choose(hazard) == YES and target.can_act:
            bonus = Modifier("dragged into a hazard", 4, drag.rules[0])
            if table.then(escapes.breaks, scene, target, actor, (bonus,)):
                return outcome("lost", end(hold))
        moved: list[Effect] = [Place(actor.name, scene.to)] if scene.to else []
        if place := _dragged_to(scene):
            moved.append(Place(target.name, place))
        return outcome("moved", SetHold(hold), *moved)

    return keep(table, scene, won)


@requirement(firm=True)
def held_or_helpless(scene: Scene) -> str | None:
    if scene.holding or helplessness(scene.target) or scene.target.has(PINNED):
        return None
    return f"{scene.actor.name} has no hold on {scene.target.name}. Grapple them first."


@Move(
    "tie",
    "Bind someone whom you hold, or who is helpless.",
    rules=(
        page(
            "tie",
            "Win a check at -10, and the target is tied. The ropes need no check to keep, and "
            "their DC is 20 + your CMB.",
            source=GRAPPLE,
        ),
        ruling(
            "tie-check",
            "On a target whom you pin the check has no -10, but is still needed. The helpless, and "
            "those whom another pins, need none. The DC uses the general CMB, and the hold ends.",
        ),
    ),
    requires=(bonds.target_not_tied, held_or_helpless, *ABLE, legality.in_reach),
    wins={"tied": "{actor} ties {target} up[, at DC {dc}][, for {damage} damage]."},
    fails=FAILS,
    figures={"dc": "actor", "damage": "target"},
    rolls=("grapple",),
    fixed_rolls=DAMAGE_ROLLS,
    cost=budgets.a_holders_check,
    approach=walk,
    equipped=lambda scene: scene.actor.humanoid,
)
def tie(table: Table, scene: Scene) -> Outcome:
    dc = ROPE_DC + scene.actor.stat("cmb")
    ropes = Hold(holder=NO_HOLDER, held=scene.target.name, dc=dc, tier=scene.actor.name)
    if not scene.holding:
        return outcome("tied", Bind(ropes), dc=dc)
    struggling = () if scene.target.has(PINNED) else (Modifier("not pinned", -10, tie.rules[0]),)
    return keep(
        table, scene, lambda _, hold: outcome("tied", Bind(ropes), end(hold), dc=dc), struggling
    )


release = everyday.release(
    page("release", "The holder can let go at any time, as a free action.", source=GRAPPLE),
    stock.holds_target,
    legality.alert,
)
