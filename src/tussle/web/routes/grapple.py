"""One grapple, now: from two fighters to a fight of their own."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response

from tussle.errors import TussleError, UnreadableInput
from tussle.imports.pair import UNNAMED, Pair, likeliest, only_reading, readings
from tussle.referee.views import FightView
from tussle.rulesets import ruleset, rulesets
from tussle.sheets.house_rules import amend_house, write_house
from tussle.web.pages.forms import house_form
from tussle.web.pages.two_fighters import at_a_glance, known_in, rules_in_brief, suggestions
from tussle.web.routing import Access, Routes, Visit

routes = Routes()

Side = Annotated[
    str, Meta(description="A stat block, `Ann, CMB +7`, or a name in the library or a bestiary.")
]


class TwoFighters(Struct, forbid_unknown_fields=True):
    """`rules` need a `ruleset`. They amend the open fight's, if that is of the same game."""

    actor: Side = ""
    target: Side = ""
    ruleset: Annotated[str | None, Meta(description="If the fighters leave it in doubt.")] = None
    rules: dict[str, Any] = {}


class GrappleBegun(Struct):
    actor: str
    target: str
    fight: FightView


def _usual_rules(visit: Visit) -> dict[str, dict[str, Any]]:
    """By game. A table's house rules go on from one grapple to the next."""
    if (open_fight := visit.served.open_fight) is None:
        return {}
    return {open_fight.referee.ruleset.id: write_house(open_fight.referee.fight.house)}


def _readings(visit: Visit, *, in_any_game: bool) -> list[Pair]:
    asked = visit.body(TwoFighters)
    game, rules = ruleset(asked.ruleset) if asked.ruleset else None, _usual_rules(visit)
    if game:
        rules[game.id] = rules.get(game.id, {}) | asked.rules
    elif asked.rules:
        raise UnreadableInput("House rules belong to one game. Give it as `ruleset`.")
    return readings([asked.actor, asked.target], rules, None if in_any_game else game)


@routes.post("/api/grapple", Access.GM, takes=TwoFighters, gives=GrappleBegun)
def begin(visit: Visit) -> GrappleBegun:
    """Start a fight of two fighters, and keep in the library those that were pasted or typed."""
    pair = only_reading(_readings(visit, in_any_game=False))
    fighters = [entrant.fighter for entrant in pair.entrants]
    fight = visit.served.create(pair.title, pair.game, fighters, pair.house)
    pair.keep()
    actor, target = pair.names
    return GrappleBegun(actor, target, fight.referee.view())


@routes.post("/parts/grapple", Access.GM)
def preview(visit: Visit) -> Response:
    asked = visit.body(TwoFighters)
    try:
        pairs, problem = _readings(visit, in_any_game=True), ""
    except TussleError as error:
        pairs, problem = [], str(error)
    likely = likeliest(pairs)
    game = likely[0].game if len(likely) == 1 else None
    possible = [pair.game for pair in pairs] or list(rulesets())
    ruled = game or (ruleset(asked.ruleset) if asked.ruleset else None)
    rules = _usual_rules(visit)
    usual = ruled and amend_house(ruled.house(), rules.get(ruled.id, {}))
    return visit.page(
        "parts/grapple.html",
        problem=problem,
        UNNAMED=UNNAMED,
        displaced=visit.served.open_fight and visit.served.open_fight.name,
        likely=likely,
        unlikely=pairs[len(likely) :],
        glances=at_a_glance(pairs[0]) if pairs else [[], []],
        known=[known_in(likely, side) for side in (0, 1)],
        suggested=[
            suggestions(text, [game] if game and not text.strip() else possible, rules)
            for text in (asked.actor, asked.target)
        ],
        ruled=ruled,
        rules=house_form(usual) if usual else [],
        in_brief=rules_in_brief(likely[0]) if game else "",
    )
