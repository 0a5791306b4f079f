"""Grapples and shoves."""

from tussle.engine.decisions import Decision
from tussle.engine.effects import Effect, Place, SetHold, end, mark
from tussle.engine.fighter import PRONE
from tussle.engine.move import Move, Requirement
from tussle.engine.rulebook import page, ruling
from tussle.engine.table import Choice, Outcome, Table, outcome
from tussle.engine.time.budgets import Price
from tussle.rulesets.fifth import legality, rolls
from tussle.rulesets.fifth import rulebook as rules
from tussle.rulesets.fifth.budgets import price_of_attack, tally
from tussle.rulesets.fifth.holds import new_hold, unarmed_dc
from tussle.rulesets.fifth.rolls import USING, Tried
from tussle.rulesets.fifth.rulebook import EDITION
from tussle.rulesets.fifth.sources import new, old
from tussle.rulesets.fifth.state import Hold, Scene

SAVE = page(
    "unarmed-save",
    "In 2024, the target of a grapple or shove makes a Str or Dex save, as they pick. Its DC is "
    "8 + your Str modifier + your proficiency bonus.",
    EDITION,
    source=new("Unarmed Strike"),
)
CONTEST = page(
    "unarmed-contest",
    "In 2014, a grapple or shove is a contest of your Athletics with their Athletics or "
    "Acrobatics, as they pick. It needs no roll on the incapacitated.",
    EDITION,
    source=old("Grappling"),
)
ARMS_LENGTH = ruling("arms-length", "A grapple or shove reaches 5 feet, whatever one's size.")

_SAVE_ROLLS, _CONTEST_ROLLS = ("save",), ("athletics", "resist")

EFFECT = Decision(
    "effect", told=((PRONE, "tries to knock them prone"), ("push", "tries to push them back"))
)

UNSEEN_BARS = legality.not_too_large, legality.can_be_grappled

_UNARMED = (
    *(legality.able, legality.not_plainly_too_large, legality.not_too_large),
    *(legality.near, legality.in_multiattack),
)


def _an_attack(scene: Scene) -> Price:
    return price_of_attack(scene.actor, scene.move)


def _rolls_of_the_edition(scene: Scene) -> tuple[str, ...]:
    return _SAVE_ROLLS if scene.house.revised else _CONTEST_ROLLS


def overpowers(table: Table, scene: Scene, *needs: Requirement) -> Tried:
    """The roll of a grapple or shove. It is made even if one of the `needs` dooms it, or the
    lack of a roll would tell what the actor may not know."""
    tried = _by_save(table, scene) if scene.house.revised else by_contest(table, scene)
    for need in needs:
        if reason := need.objection(scene):
            table.note(rules.UNSEEN_REASON, reason)
            return Tried(False, tried.spent)
    return tried


def _by_save(table: Table, scene: Scene) -> Tried:
    actor = scene.actor
    ability, dc = actor.unarmed_ability, unarmed_dc(actor)
    parts = f"8, {ability.title()} {actor.modifier(ability):+}, proficiency {actor.proficiency:+}"
    table.note(SAVE, f"The DC is {dc}: {parts}.")
    return Tried(not rolls.target_saves(table, scene, dc, "str", "dex"))


def by_contest(table: Table, scene: Scene) -> Tried:
    if not scene.target.can_act:
        table.note(CONTEST, "The target is incapacitated, so there is no roll.")
        return Tried(True)
    mine = rolls.check(scene, scene.actor, "athletics", "athletics")
    return rolls.contest(table, mine, rolls.str_or_dex_check(table, scene, scene.target, "resist"))


def dc_of(hold: Hold) -> dict[str, int]:
    """As a figure, if it has one."""
    return {} if hold.dc is None else {"dc": hold.dc}


@Move(
    "grapple",
    "Take hold of someone.",
    rules=(
        page(
            "grapple",
            "In place of one attack, seize someone at most one size larger with a free hand. In "
            "2024 the hold's escape DC is that of the save.",
            EDITION,
            source=new("Unarmed Strike"),
        ),
        *(SAVE, CONTEST, ARMS_LENGTH),
    ),
    requires=(*_UNARMED, legality.a_hand_free, legality.can_be_grappled),
    wins={"held": "{actor} grapples {target}[, escape DC {dc}]."},
    fails={"missed": "{actor} fails to grapple {target}."},
    figures={"dc": "actor"},
    rolls=(*_SAVE_ROLLS, *_CONTEST_ROLLS),
    rolls_made=_rolls_of_the_edition,
    choices=(USING,),
    cost=_an_attack,
)
def grapple(table: Table, scene: Scene) -> Outcome:
    won, spent = overpowers(table, scene, *(UNSEEN_BARS if scene.in_the_dark else ()))
    spent += tally(scene, scene.move)
    if not won:
        return outcome("missed", *spent)
    hold = new_hold(scene)
    return outcome("held", *spent, SetHold(hold), **dc_of(hold))


@Move(
    "shove",
    "Knock someone down, or push them away.",
    rules=(
        page(
            "shove",
            "In place of one attack, knock someone at most one size larger prone, or push them 5 "
            "feet away.",
            source=new("Unarmed Strike"),
        ),
        *(SAVE, CONTEST, ARMS_LENGTH),
    ),
    requires=_UNARMED,
    wins={"down": "{actor} knocks {target} prone.", "pushed": "{actor} pushes {target} back."},
    fails={"stood": "{actor} shoves {target}, who does not budge."},
    rolls=(*_SAVE_ROLLS, *_CONTEST_ROLLS),
    rolls_made=_rolls_of_the_edition,
    choices=(EFFECT.key, USING),
    cost=_an_attack,
)
def shove(table: Table, scene: Scene) -> Outcome:
    question = "Knock them prone, or push them back?"
    effect = table.choose(Choice(scene.actor.name, EFFECT.key, question, (PRONE, "push"), PRONE))
    won, spent = overpowers(table, scene, *([legality.not_too_large] if scene.in_the_dark else []))
    spent += tally(scene, scene.move)
    if won and effect == PRONE and PRONE in scene.target.immune:
        table.note(rules.PRONE, "The target is immune to being prone.")
        won = False
    if not won:
        return outcome("stood", *spent)
    if effect == PRONE:
        return outcome("down", *spent, mark(scene.target, PRONE))
    return outcome("pushed", *spent, *_pushed(table, scene))


def _pushed(table: Table, scene: Scene) -> list[Effect]:
    target, fight = scene.target, scene.fight
    if target.place:
        away = target.geometry.away(target, scene.actor)
        return [Place(target.name, target.geometry.towards(target.place, away))]
    holds = *fight.holds_by(target.name), *fight.holds_on(target.name)
    if parted := [end(hold) for hold in holds if hold.reach == 1]:
        table.note(rules.OFF_THE_MAP, "The push ends the holds that the target is in.")
    return parted
