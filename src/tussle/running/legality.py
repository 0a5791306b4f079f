"""From an attempt to a scene that the rules allow, or to the reason that they do not."""

from collections.abc import Callable, Collection

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.effects import Effect, SetHold
from tussle.engine.fight import Fight
from tussle.engine.items import pick_item
from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt, Scene
from tussle.engine.sides import sure_foes
from tussle.errors import AmbiguousInput, IllegalMove, UnreadableInput
from tussle.labels import bearer
from tussle.names import listed, pick, quoted, same
from tussle.running.adjustments import read_adjustments
from tussle.running.odds_table import OddsTable

Knows = Callable[[str], bool]  # whether whoever asks may see a fighter's sheet


def _everyone(name: str) -> bool:
    return True


def scene_for(fight: Fight, move: str, actor: str, target: str | None, knows: Knows) -> Scene:
    scene: Scene = Scene(fight, move, actor, target)
    if target is None:  # then the only other's number that it can meet is that of their bonds
        scene.in_the_dark = any(not any(map(knows, each.privy)) for each in fight.bonds_on(actor))
    else:
        scene.in_the_dark = not knows(target)
    return scene


class Prepared(Struct, frozen=True):
    move: Move
    scene: Scene
    approach: tuple[Effect, ...] = ()  # the free move before it, which the scene already shows


def find_fighter(fight: Fight, word: str, among: Collection[str] | None = None) -> str:
    if not fight.fighters and among is None:
        raise UnreadableInput(f"There is no fighter {quoted(word)}, or any other. Add them first.")
    names = fight.fighters if among is None else among
    # A label as the map has it beats the start of a name. In another case, it is a last resort.
    if found := same(word, names) or bearer(word, names, any_case=False):
        return found
    try:
        return pick(word, names, "fighter", prefix=True)
    except UnreadableInput:
        if found := bearer(word, names, any_case=True):
            return found
        raise


def objection(
    ruleset: Ruleset, move: Move, scene: Scene, *, force: bool = False, in_turn: bool = True
) -> str | None:
    """Why the move cannot be made, or None. Without `in_turn`, it need not be the actor's go."""
    if scene.other and scene.other.name == scene.actor.name:
        return f"{scene.actor.name} cannot be their own target. Name someone else."
    for required in move.requires:
        if required.secret and scene.in_the_dark:
            continue
        if (required.firm or not force) and (reason := required.objection(scene)):
            return required.labelled(reason)
    if force or scene.fight.clock is None or not ruleset.costs_action(scene, move):
        return None
    return ruleset.turns.objection(scene, move, in_turn)


def prepare(
    ruleset: Ruleset,
    fight: Fight,
    attempt: Attempt,
    *,
    in_turn: bool = True,
    knows: Knows = _everyone,
) -> Prepared:
    move = ruleset.move(attempt.move)
    actor = find_fighter(fight, attempt.actor)
    target = None if attempt.target is None else find_fighter(fight, attempt.target)

    approach: tuple[Effect, ...] = ()
    if attempt.to is not None and not move.travels:
        approach, fight = arrive(ruleset, fight, attempt)

    if move.target == "none":
        target = None
    elif move.target == "required" and target is None:
        target = only_target(ruleset, fight, move, actor, fight.fighters, force=attempt.force)

    scene = scene_for(fight, move.name, actor, target, knows)
    if attempt.to is not None and move.travels:
        scene.to = ruleset.geometry.parse(attempt.to)
    if reason := objection(ruleset, move, scene, force=attempt.force, in_turn=in_turn):
        raise IllegalMove(reason)
    _equip(move, scene, attempt)
    if attempt.adjust:
        scene.adjustments = read_adjustments(attempt.adjust, move.rolls_in(scene), ruleset.aspects)
    return Prepared(move, scene, approach)


def only_target(
    ruleset: Ruleset,
    fight: Fight,
    move: Move,
    actor: str,
    among: Collection[str],
    *,
    force: bool = False,
    knows: Knows = _everyone,
) -> str:
    """The target when none is named, if there is no doubt about it."""
    others = [name for name in among if name != actor]
    reasons = {
        name: objection(ruleset, move, scene_for(fight, move.name, actor, name, knows), force=force)
        for name in others
    }
    candidates = [name for name, reason in reasons.items() if reason is None]
    if len(candidates) > 1:
        raise AmbiguousInput(f"The target of {move.name} could be {listed(candidates)}. Name one.")
    if not others:
        raise IllegalMove(f"{move.name} needs a target, and there is no second fighter.")
    # With nobody legal, the most telling refusal is of one in a hold with the actor, or a foe.
    linked = [name for name in others if fight.hold(name, actor) or fight.hold(actor, name)]
    if move.aimed_at == "holder":
        linked = [name for name in linked if fight.hold(name, actor)]
    if not (candidates or linked) and move.purpose == "escape" and len(set(reasons.values())) > 1:
        raise IllegalMove(f"{actor} is not held by anyone.")
    foes = [name for name in sure_foes(fight, actor) if name in reasons]
    return (candidates or linked or foes or others)[0]


def arrive(ruleset: Ruleset, fight: Fight, attempt: Attempt) -> tuple[tuple[Effect, ...], Fight]:
    """The step to the attempt's destination, and the fight after it. With no cost, it is free."""
    move = ruleset.move(attempt.move)
    if move.approach is None:
        raise IllegalMove(f"{move.name} takes no destination. Make the move on its own first.")
    walk = replace(attempt, move=move.approach.name, adjust=(), item=None, weapon=None)
    paid = fight.clock is not None and move.approach.cost is not None
    walked = prepare(ruleset, fight if paid else replace(fight, clock=None), walk, in_turn=False)
    provokes = None if attempt.force else walked.move.provokes
    if provokes and (first := next(iter(provokes(OddsTable(), walked.scene)), None)):
        raise IllegalMove(f"{first.who} could react to that step. Make the move on its own first.")
    payment = ruleset.turns.pay(walked.scene, walked.move) if paid else ()
    effects = (*payment, *walked.move.resolve(OddsTable(), walked.scene).effects)
    return effects, ruleset.settle(fight, effects).fight


def _equip(move: Move, scene: Scene, attempt: Attempt) -> None:
    if move.objects:
        bearers = [each for each in (scene.actor, scene.other) if each]
        others = [item for bearer in bearers for item in bearer.items if not item.in_hand]
        scene.object = pick_item(move.objects(scene), attempt.item, f"item to {move.name}", others)
    if move.arm:
        scene.armed_with = move.arm(scene, attempt)
    elif move.weapons:
        named = attempt.weapon is not None
        weapons = scene.actor.items if named and move.any_weapon else move.weapons(scene)
        if named or (move.finds_weapon_in(scene) and weapons):
            role = f"weapon for {move.name}"
            scene.armed_with = pick_item(weapons, attempt.weapon, role, scene.actor.items)


def set_hold_by_hand(
    ruleset: Ruleset, fight: Fight, holder: str, held: str, grip: str, move: str = ""
) -> SetHold:
    refuse_impossible_hold(ruleset, fight, holder, held)
    return SetHold(ruleset.make_hold(Scene(fight, move, holder, held), grip))


def refuse_impossible_hold(ruleset: Ruleset, fight: Fight, holder: str, held: str) -> None:
    """Of the holds that the GM states, only one that no fight could contain is refused."""
    if holder == held:
        raise IllegalMove(f"{holder} cannot hold themselves.")
    if not ruleset.hold_policy.mutual and holder in fight.under(held):
        raise IllegalMove(f"{holder} cannot hold {held}, who has hold of them.")
    if holder and not (fighter := fight.fighters[holder]).keeps_holds:
        why = "is out, and can hold nobody" if fighter.out else "is in no state to hold anyone"
        raise IllegalMove(f"{holder} {why}.")
