"""The GM's own fighters, kept from one evening to the next."""

from typing import Any

from msgspec import Struct
from starlette.responses import Response

from tussle.rulesets import ruleset, rulesets
from tussle.running.legality import find_fighter
from tussle.sheets.fighters import Sheets
from tussle.sheets.library import Library, to_keep
from tussle.sheets.paper import sheet_alone
from tussle.web.pages.two_fighters import shelves
from tussle.web.routing import Access, Routes, Visit

routes = Routes()


class InLibrary(Struct, forbid_unknown_fields=True):
    ruleset: str
    name: str


class ToKeep(Struct, forbid_unknown_fields=True):
    name: str


class Kept(Struct):
    ruleset: str
    sheet: dict[str, Any]


@routes.get("/api/library", Access.GM, gives=list[Kept])
def library(visit: Visit) -> list[Kept]:
    """The GM's own fighters. A name here will do wherever a fighter is added or studied."""
    return [Kept(game.id, each) for game in rulesets() for each in Library(game).sheets.values()]


@routes.post("/api/library/keep", Access.GM, takes=ToKeep, gives=Kept)
def keep(visit: Visit) -> Kept:
    """Keep the sheet of a fighter in the open fight, in place of any other of that name."""
    game, fight = visit.referee.ruleset, visit.referee.fight
    fighter = fight.fighters[find_fighter(fight, visit.body(ToKeep).name)]
    sheets = Sheets(game, fight.house)
    sheet = to_keep(sheets, sheet_alone(sheets, fighter, fight))
    Library(game).keep(sheet)
    return Kept(game.id, sheet)


@routes.post("/api/library/remove", Access.GM, takes=InLibrary, gives=Kept)
def remove(visit: Visit) -> Kept:
    """Take a fighter out of the library. No fight is changed."""
    asked = visit.body(InLibrary)
    game = ruleset(asked.ruleset)
    return Kept(game.id, Library(game).remove(asked.name))


@routes.get("/parts/library", Access.GM)
def listing(visit: Visit) -> Response:
    return visit.page("parts/library.html", shelves=shelves())
