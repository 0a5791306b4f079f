"""Taking the party on to the next fight."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from tussle.engine.ruleset import Ruleset
from tussle.referee.views import FightView
from tussle.web.routing import Access, Routes, Visit
from tussle.web.serving.saved_fights import SavedFight

routes = Routes()


class Onward(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(description="The fight that the party goes to.")]
    party: Annotated[
        str | None, Meta(description="The fight that they come from. The default is the open one.")
    ] = None
    set_rules: Annotated[bool, Meta(description="Whether their house rules come too.")] = False


class Leaving(Struct):
    party: str | None = None


@routes.post("/api/fights/party", Access.GM, takes=Onward, gives=FightView)
def bring(visit: Visit) -> FightView:
    """Bring a fight's player characters and their links to a saved fight, and open that."""
    asked = visit.body(Onward)
    party = visit.served.party(asked.party)
    return visit.served.bring(party, asked.name, set_rules=asked.set_rules).referee.view()


@routes.get("/parts/onward", Access.GM)
def onward(visit: Visit) -> Response:
    name = visit.query(Leaving).party or visit.open_fight.name
    party = visit.served.party(name)
    saved = _saved(visit, party.ruleset)
    prepared = [each for each in saved if set(party.names).isdisjoint(each.players)]
    return visit.page("parts/onward.html", name=name, party=party, prepared=prepared)


@routes.get("/parts/arrival", Access.GM)
def arrival(visit: Visit) -> Response:
    here = visit.referee.fight.fighters.keys()
    saved = _saved(visit, visit.referee.ruleset)
    parties = [each for each in saved if each.players and here.isdisjoint(each.players)]
    return visit.page("parts/arrival.html", name=visit.open_fight.name, parties=parties)


def _saved(visit: Visit, game: Ruleset) -> list[SavedFight]:
    """The latest first."""
    fights = visit.served.fights() if visit.served.folder else []
    return [each for each in fights if each.ruleset == game.id]
