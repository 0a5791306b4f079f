"""The Lab: duels, grids, simulations and comparisons, each with an address of its own."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response

from tussle.analysis.answers import Answer
from tussle.analysis.comparing import points
from tussle.analysis.output import survey_tables
from tussle.analysis.plans import RESIST, plan_names
from tussle.engine.fight import Fight
from tussle.engine.ruleset import Ruleset
from tussle.errors import TussleError
from tussle.exports.studies import MEDIA_TYPES, write_study
from tussle.names import pick
from tussle.rulesets import ruleset, rulesets, with_a_bestiary
from tussle.running.chances import percent
from tussle.sheets.house_rules import amend_house
from tussle.web.lab import drawing
from tussle.web.lab.question import Question, TooLargeHere, measure_in, move_in
from tussle.web.lab.settings import (
    SIDES,
    Settings,
    first_settings,
    in_boxes,
    rules_in_boxes,
    under,
)
from tussle.web.lab.sources import THE_FIGHT, sources
from tussle.web.pages.forms import SheetForm, house_form
from tussle.web.routing import Access, Routes, Visit, download

routes = Routes()

KINDS = {
    "duel": "A whole hold",
    "grid": "One move",
    "simulate": "The open fight",
    "bestiary": "Every monster",
}


@routes.get("/lab", Access.GM)
def lab(visit: Visit) -> Response:
    game, kind, settings = _asked(visit)
    fight, move = visit.served.fight_in(game), move_in(game, settings)
    answer, command, problem = _attempt(game, kind, settings, fight)
    return visit.page(
        "lab.html",
        game=game,
        kind=kind,
        given=settings,
        move=move,
        measure=measure_in(move, settings),
        query=urlencode({"study": kind, "game": game.id} | settings),
        games=[each for each in rulesets() if kind != "bestiary" or each.bestiary(each.house())],
        kinds=KINDS,
        fields=SheetForm(game, None).main,
        rules=house_form(game.house()),
        fights_rules=rules_in_boxes(fight.house) if fight else {},
        plans=_plans(game),
        sources=sources(game, fight, _house_in(game, settings)),
        the_fight=THE_FIGHT,
        problem=problem,
        command=command,
        answers=answer.by_rules if answer else {},
        charts=answer.charts() if answer else [],
        drawing=drawing,
        survey_tables=survey_tables,
        percent=percent,
        points=points,
    )


@routes.get("/lab/sheet", Access.GM)
def sheet(visit: Visit) -> Response:
    """What goes in the boxes to copy a fighter."""
    game, _, asked = _asked(visit)
    known = sources(game, visit.served.fight_in(game), _house_in(game, asked))
    source = known[pick(asked.get("source", next(iter(known), "")), known, "list of fighters")]
    fighters = {fighter.name: fighter for fighter in source.fighters}
    name = pick(asked.get("name", next(iter(fighters))), fighters, "fighter")
    boxes = in_boxes(game, source.house, fighters[name])
    return JSONResponse(boxes | ({"grabs": "yes"} if game.own_opening(fighters[name]) else {}))


def _plans(game: Ruleset) -> list[str]:
    """Where no escape can be resisted, that plan would only be a wait."""
    can_resist = any(RESIST in move.choices for move in game.moves)
    return [name for name in plan_names(game) if can_resist or name != RESIST]


def _attempt(
    game: Ruleset, kind: str, settings: Settings, fight: Fight | None
) -> tuple[Answer[Any] | None, str, str]:
    """The answer, the command and the problem. A command that would be refused is not given."""
    try:
        question = Question(game, kind, settings, fight)
        return question.answer(), question.command(), ""
    except TooLargeHere as error:
        return None, question.command(), str(error)
    except TussleError as error:
        return None, "", str(error)


@routes.get("/lab/export", Access.GM)
def export(visit: Visit) -> Response:
    game, kind, settings = _asked(visit)
    format = pick(visit.request.query_params.get("format", "csv"), MEDIA_TYPES, "format")
    answer = Question(game, kind, settings, visit.served.fight_in(game)).answer()
    return download(write_study(answer, format), f"{kind}.{format}", MEDIA_TYPES[format])


def _house_in(game: Ruleset, settings: Settings) -> Any:
    """The usual rules stand in for any that are mistyped, which the answer complains of."""
    with suppress(TussleError):
        return amend_house(game.house(), under("rule", settings))
    return game.house()


def _asked(visit: Visit) -> tuple[Ruleset, str, Settings]:
    """An address with no fighters gets the examples, under the open fight's house rules."""
    given = {key: text.strip() for key, text in visit.request.query_params.items() if text.strip()}
    given.pop("format", None)
    game = ruleset(given.pop("game", visit.served.game.id))
    kind = pick(given.pop("study", "duel"), KINDS, "study")
    if kind == "bestiary" and not game.bestiary(game.house()):
        game, given = with_a_bestiary(), {}
    if not any(key.partition(".")[0] in SIDES for key in given):
        fight = visit.served.fight_in(game)
        given = {**first_settings(game), **(rules_in_boxes(fight.house) if fight else {}), **given}
    return game, kind, given
