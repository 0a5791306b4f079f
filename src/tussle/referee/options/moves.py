"""What a fighter can do now, with the odds of each move or the reason against it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tussle.effort import checkpoint
from tussle.engine.everyday import WAIT
from tussle.engine.fight import Fight
from tussle.engine.items import labelled
from tussle.engine.move import Move
from tussle.engine.scene import Attempt, Scene
from tussle.engine.time.budgets import in_words
from tussle.errors import AmbiguousInput, MissingStat, TussleError
from tussle.referee.options.destinations import step_up
from tussle.referee.options.targets import obvious_targets, within_reach
from tussle.referee.secrecy.players import discreet
from tussle.referee.secrecy.viewer import Viewer
from tussle.referee.views import Need, Option
from tussle.running.adjustments import fitting
from tussle.running.chances import Sketch, percent
from tussle.running.legality import Prepared, objection, prepare, scene_for
from tussle.running.missing import numbers_lacked

MOST_IN_REACH = 40  # whose moves are listed unasked; off the map, everyone is in reach
MOST_PAIRS = 36  # of an item and a weapon, that one move lists in full


class Query(Struct, frozen=True, kw_only=True):
    """How the options are wanted."""

    odds: bool = True
    choices: Mapping[str, str] = {}
    adjust: Sequence[str] = ()  # each goes into the odds of the moves that have its roll
    weapon: str | None = None  # the one to pair with every item, past MOST_PAIRS
    in_reach: bool = False  # with no target, the moves on everyone in reach are wanted too


WITH_ODDS = Query()


def options(
    viewer: Viewer, actor: str, target: str | None, query: Query = WITH_ODDS
) -> list[Option]:
    """With no target: the moves on those in a hold with the actor, or on the only other fighter."""
    targets = [target] if target else obvious_targets(viewer, actor)
    if query.in_reach and not target:
        targets = list(dict.fromkeys([*targets, *within_reach(viewer, actor)[:MOST_IN_REACH]]))
    return [
        option
        for move in viewer.ruleset.moves
        for other in ([None] if move.target == "none" else targets)
        for option in options_of(viewer, move, actor, other, query)
    ]


def with_steps(listed: Iterable[Option]) -> list[Option]:
    """Each closed move that a free step would open gives way to the ways of making it then."""
    return [way for option in listed for way in option.after_step or [option]]


def options_of(
    viewer: Viewer, move: Move, actor: str, target: str | None, query: Query
) -> list[Option]:
    """The ways to make one move, or the reason against it with the ways that a step would open."""
    scene = scene_for(viewer.fight, move.name, actor, target, viewer.knows)
    plain = Option(
        move=move.name,
        summary=move.summary,
        free=not viewer.ruleset.costs_action(scene, move),
        target=target and viewer.name(target),
        rolls=move.rolls_in(scene) if viewer.seat.gm else (),
        timing=move.timing,
    )
    try:
        reason = objection(viewer.ruleset, move, scene)
    except MissingStat as missing:
        reason = str(discreet(viewer, missing))
        needs = _needs(viewer, Attempt(move.name, actor, target), query.choices)
        plain = replace(plain, needs=needs)
    if not reason:
        return list(_ways(viewer, move, scene, plain, query))

    closed = replace(plain, reason=str(discreet(viewer, TussleError(reason))))
    if step := step_up(viewer, move, actor, target):
        there = replace(plain, to=str(step.places[0]), places=step.places)
        arrived = Viewer(viewer.ruleset, step.scene.fight, viewer.seat)
        closed = replace(closed, after_step=list(_ways(arrived, move, step.scene, there, query)))
    return [closed]


def _ways(
    viewer: Viewer, move: Move, scene: Scene, plain: Option, query: Query
) -> Iterator[Option]:
    """One option for each item and weapon that the move could use."""
    actor, target = scene.actor.name, scene.other.name if scene.other else None
    # Even the lack of a stat is the GM's business, so a player's odds never touch a secret sheet.
    known = viewer.knows(actor) and (not scene.in_the_dark or move.is_unopposed(scene))
    adjust = fitting(query.adjust, move.rolls_in(scene))
    plain = replace(plain, unlikely=not move.apt(scene)) if move.apt else plain
    # A journey's price turns on where it ends, and a wait's is whatever is left.
    priced = scene.fight.clock and not (plain.free or move.travels or move.name == WAIT)
    weapons = labelled(move.weapons(scene)) if (priced or move.grabs) and move.weapons else {}
    for item, weapon in _pairs(move, scene, query.weapon):
        checkpoint()
        option = replace(plain, item=item, weapon=weapon, adjust=adjust)
        armed = scene.later(scene.fight)
        armed.armed_with = weapons.get(weapon or "")
        if move.grabs and armed.armed_with and viewer.knows(armed.armed_with.owner):
            option = replace(option, grabs=move.grabs(armed))
        if priced:
            option = replace(option, cost=in_words(viewer.ruleset.turns.price(armed, move)) or None)
        if query.odds and known:
            attempt = Attempt(move.name, actor, target, item, weapon, adjust=adjust)
            prepared = prepare(viewer.ruleset, viewer.fight, attempt, knows=viewer.knows)
            # An item's numbers are from its first owner's sheet, whoever has it now.
            used = prepared.scene.armed_with, prepared.scene.object
            if not move.rolls or all(viewer.knows(each.owner) for each in used if each):
                option = _with_odds(viewer, option, attempt, prepared, query.choices)
        yield option


def _pairs(move: Move, scene: Scene, favourite: str | None) -> list[tuple[str | None, str | None]]:
    """Every item with every weapon or, if that is too many, each item and each weapon once."""
    items: list[str | None] = list(labelled(move.objects(scene))) if move.objects else [None]
    weapons: list[str | None] = list(labelled(move.weapons(scene))) if move.weapons else []
    if not (move.finds_weapon_in(scene) and weapons):
        weapons.insert(0, None)
    if len(items) * len(weapons) <= MOST_PAIRS:
        return list(product(items, weapons))
    usual = favourite if favourite in weapons else weapons[0]
    return [*product(items[:1], weapons), *product(items[1:], [usual])]


def _with_odds(
    viewer: Viewer, option: Option, attempt: Attempt, prepared: Prepared, choices: Mapping[str, str]
) -> Option:
    scene = prepared.scene
    try:
        odds = Sketch(prepared, choices)
        others = odds.otherwise(viewer.ruleset)
    except AmbiguousInput:
        return option
    except MissingStat as problem:
        explained = scene.other is None or viewer.knows(scene.other.name)
        needs = _needs(viewer, attempt, choices)
        return replace(option, reason=str(problem), needs=needs) if explained else option
    return replace(
        option,
        p=str(odds.success),
        chance=percent(odds.success),
        assumed=odds.assumed,
        otherwise={answer: percent(other.success) for answer, other in others.items()},
    )


def _needs(viewer: Viewer, attempt: Attempt, choices: Mapping[str, str]) -> list[Need]:
    """Only the GM fills in sheets."""

    def work_out(fight: Fight) -> None:
        Sketch(prepare(viewer.ruleset, fight, attempt), choices).otherwise(viewer.ruleset)

    lacked = numbers_lacked(viewer.fight, work_out) if viewer.seat.gm else []
    return [Need(name, field.name) for name, field in lacked]
