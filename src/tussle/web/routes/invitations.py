"""Handing out links, and taking them back."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from msgspec import Meta, Struct
from starlette.responses import Response

from tussle.errors import NotAllowed, UnreadableInput
from tussle.referee.secrecy.viewer import GM, SCREEN, Seat
from tussle.web.routing import Access, Routes, Visit, as_json
from tussle.web.serving.network import addresses, lan_address
from tussle.web.serving.served_fights import ServedFights

routes = Routes()

_MOST_CODES = 40  # on one page; a roster can have 2,000 player characters


class Invitation(Struct, frozen=True):
    link: str
    token: str


class Invitations(Struct, frozen=True):
    url: str
    gm: Invitation
    players: dict[str, Invitation]
    screen: Invitation | None  # a view with no controls, once a fight is open


class Revocation(Struct, forbid_unknown_fields=True):
    seat: Literal["gm", "screen", "player"]
    player: str | None = None


class Sharing(Struct, forbid_unknown_fields=True):
    player: Annotated[str, Meta(description="The character whose link is to change.")]
    to: Annotated[
        str | None, Meta(description="Whose link plays them from now on. With none, a new one.")
    ] = None


class ChosenAddress(Struct, forbid_unknown_fields=True):
    address: str


class From(Struct):
    start: int = 0


def invitations(served: ServedFights, url: str) -> Invitations:
    """With no public address, the GM's link is at `url` and the others where a phone can reach."""

    def invite(token: str, base: str) -> Invitation:
        return Invitation(f"{served.public_url or base}/join/{token}", token)

    tokens = served.open_fight.guests() if served.open_fight else {}
    guests = {seat: invite(token, served.lan_url or url) for seat, token in tokens.items()}
    players = {seat.player: invitation for seat, invitation in guests.items() if seat.player}
    return Invitations(url, invite(served.gm_token(), url), players, guests.get(SCREEN))


@routes.get("/api/links", Access.GM, gives=Invitations)
def links(visit: Visit) -> Invitations:
    """Everyone's link. A player character who has joined since the start has one too."""
    return invitations(visit.served, str(visit.request.base_url).rstrip("/"))


@routes.post("/api/links/revoke", Access.GM, takes=Revocation, gives=Invitations)
def revoke(visit: Visit) -> Response:
    """Replace a link with a new one. The old one stops working at once, streams and all."""
    asked = visit.body(Revocation)
    seat: Seat = GM if asked.seat == "gm" else SCREEN
    if (asked.seat == "player") != (asked.player is not None):
        raise UnreadableInput('Give `player` when `seat` is "player", and only then.')
    visit.served.revoke(visit.referee.seat(asked.player) if asked.player is not None else seat)
    response = as_json(links(visit))
    return visit.remember(response, visit.served.gm_token()) if asked.seat == "gm" else response


@routes.post("/api/links/share", Access.GM, takes=Sharing, gives=Invitations)
def share(visit: Visit) -> Invitations:
    """Have one link play two characters, in place of a link each. Or part them again."""
    asked = visit.body(Sharing)
    visit.open_fight.share(asked.player, asked.to)
    return links(visit)


@routes.post("/api/links/address", Access.GM, takes=ChosenAddress, gives=Invitations)
def choose_address(visit: Visit) -> Invitations:
    """Put another of this computer's addresses in the players' links. Older links still work."""
    chosen = visit.body(ChosenAddress)
    if visit.served.public_url:
        raise NotAllowed("The links have the table's public address, so there is none to choose.")
    if visit.served.lan_url is None:
        raise NotAllowed(
            "Only this computer can reach the table. Start it as `tussle serve --lan`."
        )
    address = lan_address(chosen.address)
    visit.served.lan_url = f"http://{address}:{urlsplit(visit.served.lan_url).port}"
    return links(visit)


@routes.get("/parts/invite", Access.GM)
def invite(visit: Visit) -> Response:
    def code(link: str) -> Markup:
        qr = segno.make(link, error="l", micro=False)
        return Markup(qr.svg_inline(omitsize=True, light="#fff", border=3, svgclass="code"))

    start, lan_url = max(0, visit.query(From).start), visit.served.lan_url
    everyone = links(visit)
    characters: dict[str, list[str]] = {}  # by link
    for name, invitation in everyone.players.items():
        characters.setdefault(invitation.link, []).append(name)
    return visit.part(
        "invite.html",
        links=everyone,
        characters=characters,
        code=code,
        start=start,
        most=_MOST_CODES,
        addresses=addresses() if lan_url else [],
        chosen=lan_url and urlsplit(lan_url).hostname,
    )
