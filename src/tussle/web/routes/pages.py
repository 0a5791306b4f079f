"""The pages of the table."""

import json

from msgspec import Struct
from sse_starlette import ServerSentEvent
from starlette.responses import RedirectResponse, Response

from tussle.campaign.links import fingerprint
from tussle.exports.reference import move_facts, reference
from tussle.referee.secrecy.viewer import Seat
from tussle.rulesets import ruleset, rulesets
from tussle.web.access.admission import no_link
from tussle.web.pages import board
from tussle.web.pages.templating import macros
from tussle.web.routing import Access, Routes, Visit
from tussle.web.serving.live_updates import Parts, stream
from tussle.web.serving.open_fight import OpenFight

routes = Routes()


@routes.get("/join/{token}", Access.ANYONE)
def join(visit: Visit) -> Response:
    """Moves the token to a cookie. A guest's also stays in the address: see seat.js."""
    token = visit.request.path_params["token"]
    seat = visit.served.seat(token)
    if seat is None:
        raise no_link()
    home = "/fights" if visit.served.folder else "/"
    return visit.remember(
        RedirectResponse(home if seat.gm else f"/?seat={fingerprint(token)}#key={token}", 303),
        token,
    )


def _draw(open_fight: OpenFight, seat: Seat) -> Parts:
    banner = vars(macros("file.html"))["file"]
    return board.draw(open_fight, seat) | {"file": banner(seat.gm and open_fight.deleted)}


@routes.get("/", Access.SEATED)
def table(visit: Visit) -> Response:
    seat = visit.seat
    if visit.served.open_fight is None:
        return RedirectResponse("/fights", 303)
    if not seat.gm and "seat" not in visit.request.query_params and visit.request.cookies:
        return RedirectResponse(visit.href("/"), 303)
    template = "gm.html" if seat.gm else "player.html" if seat.player else "screen.html"
    return visit.page(template, parts=_draw(visit.open_fight, seat), game=visit.referee.ruleset)


@routes.get("/live", Access.SEATED)
def live(visit: Visit) -> Response:
    def tell(parts: Parts) -> ServerSentEvent:
        return ServerSentEvent(json.dumps(parts), event="parts")

    return stream(visit, _draw, tell)


class Game(Struct):
    ruleset: str | None = None


@routes.get("/rules", Access.SEATED)
def rules(visit: Visit) -> Response:
    asked = visit.query(Game).ruleset
    game = ruleset(asked) if asked else visit.served.game
    fight = visit.served.fight_in(game)
    book = reference(game, fight.house if fight else None)
    return visit.page("rules.html", book=book, games=list(rulesets()), facts=move_facts)
