"""The list of fights: starting one, and looking after those that are saved."""

from typing import Any

from msgspec import Struct
from starlette.responses import Response

from tussle.engine.fight import MOST_FIGHTERS
from tussle.errors import UnreadableInput
from tussle.imports.roster import load_roster
from tussle.referee.views import FightView
from tussle.rulesets import ruleset, rulesets
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house
from tussle.web.pages.forms import house_form
from tussle.web.routing import Access, Routes, Visit
from tussle.web.serving.saved_fights import DeletedFight, SavedFight

routes = Routes()


class NewFight(Struct, forbid_unknown_fields=True):
    """With `example`, the game's example fighters join those in `sheets`.

    With `party`, so do that fight's player characters. It gives the game and the house rules too.
    """

    ruleset: str | None = None
    name: str = "Fight"
    example: bool = False
    sheets: tuple[dict[str, Any], ...] = ()
    rules: dict[str, Any] = {}
    party: str | None = None


class Chosen(Struct, forbid_unknown_fields=True):
    name: str


class Renaming(Struct, forbid_unknown_fields=True):
    name: str
    to: str


class ChosenDeleted(Struct, forbid_unknown_fields=True):
    id: str


class Recovery(Struct):
    """The new fight's name, and what was mended or lost."""

    name: str
    notices: list[str]


class Named(Struct):
    name: str


class Game(Struct):
    ruleset: str


@routes.get("/api/fights", Access.GM, gives=list[SavedFight])
def fights(visit: Visit) -> list[SavedFight]:
    """The fights in the data folder. These routes need `tussle serve` with no FIGHT."""
    return visit.served.fights()


@routes.post("/api/fights", Access.GM, takes=NewFight, gives=FightView)
def create(visit: Visit) -> FightView:
    """Start a fight, and open it at the table in place of the last."""
    asked = visit.body(NewFight)
    if len(asked.sheets) > MOST_FIGHTERS:
        raise UnreadableInput(f"A fight has at most {MOST_FIGHTERS:,} fighters. Send fewer.")
    party = None if asked.party is None else visit.served.party(asked.party)
    if asked.ruleset is not None:
        game = ruleset(asked.ruleset)
    elif party:
        game = party.ruleset
    else:
        raise UnreadableInput("Give the game as `ruleset`, or a fight to go on from as `party`.")
    if party:
        party.refuse_another_game(game)
    example = load_roster(game.example(), ruleset=game) if asked.example else None
    usual = party.fight.house if party else example.house if example else game.house()
    house = amend_house(usual, asked.rules)
    sheets = [*(example.sheets if example else ()), *asked.sheets]
    fighters = list(map(Sheets(game, house).read, sheets))
    if party:
        return visit.served.go_on(party, asked.name, fighters, house).referee.view()
    return visit.served.create(asked.name, game, fighters, house).referee.view()


@routes.post("/api/fights/open", Access.GM, takes=Chosen, gives=FightView)
def open_(visit: Visit) -> FightView:
    """Open a saved fight at the table in place of the last."""
    return visit.served.open(visit.body(Chosen).name).referee.view()


@routes.post("/api/fights/rename", Access.GM, takes=Renaming, gives=SavedFight)
def rename(visit: Visit) -> SavedFight:
    """Give a fight another name. Its players keep their links."""
    asked = visit.body(Renaming)
    return visit.served.rename(asked.name, asked.to)


@routes.post("/api/fights/copy", Access.GM, takes=Chosen, gives=SavedFight)
def copy(visit: Visit) -> SavedFight:
    """Copy a fight, log and all. The copy has links of its own."""
    return visit.served.copy(visit.body(Chosen).name)


@routes.post("/api/fights/recover", Access.GM, takes=Chosen, gives=Recovery)
def recover(visit: Visit) -> Recovery:
    """Copy all that is sound in a damaged fight to a new one."""
    name, found = visit.served.recover(visit.body(Chosen).name)
    return Recovery(name, found.in_words())


@routes.post("/api/fights/delete", Access.GM, takes=Chosen, gives=DeletedFight)
def delete(visit: Visit) -> DeletedFight:
    """Move a fight to the deleted ones, from which its `id` brings it back."""
    return visit.served.delete(visit.body(Chosen).name)


@routes.get("/api/fights/deleted", Access.GM, gives=list[DeletedFight])
def deleted(visit: Visit) -> list[DeletedFight]:
    """The fights that can be brought back."""
    return visit.served.deleted()


@routes.post("/api/fights/restore", Access.GM, takes=ChosenDeleted, gives=SavedFight)
def restore(visit: Visit) -> SavedFight:
    """Bring a deleted fight back. If its name has been taken, it gets a number."""
    return visit.served.restore(visit.body(ChosenDeleted).id)


@routes.post("/api/fights/purge", Access.GM, takes=ChosenDeleted, gives=DeletedFight)
def purge(visit: Visit) -> DeletedFight:
    """Remove a deleted fight for good."""
    return visit.served.purge(visit.body(ChosenDeleted).id)


def _listing(visit: Visit, template: str) -> Response:
    games = {game.id: game for game in rulesets()}
    saved = fights(visit)
    # In each game, the party is where it is being played, or else where it last was.
    with_players = sorted((each for each in saved if each.players), key=lambda each: not each.open)
    parties = {each.ruleset: each.name for each in reversed(with_players)}
    return visit.page(template, fights=saved, deleted=deleted(visit), games=games, parties=parties)


@routes.get("/fights", Access.GM)
def lobby(visit: Visit) -> Response:
    return _listing(visit, "lobby.html")


@routes.get("/parts/fights", Access.GM)
def listing(visit: Visit) -> Response:
    return _listing(visit, "parts/fights.html")


@routes.get("/parts/rename", Access.GM)
def renaming(visit: Visit) -> Response:
    return visit.page("parts/rename.html", name=visit.query(Named).name)


@routes.get("/parts/new", Access.GM)
def new(visit: Visit) -> Response:
    game = ruleset(visit.query(Game).ruleset)
    return visit.page("parts/new.html", game=game, rules=house_form(game.house()))
