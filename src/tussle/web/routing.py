"""How a route is declared, and what its function is given. No route exists without an `Access`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import Any, TypeVar, cast, get_origin, get_type_hints
from urllib.parse import quote, urlencode

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tussle.campaign.links import fingerprint
from tussle.errors import TussleError
from tussle.referee.misfits import misfit
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import SCREEN, Seat
from tussle.web.pages.templating import render
from tussle.web.serving.open_fight import OpenFight
from tussle.web.serving.served_fights import ServedFights

T = TypeVar("T")

COOKIE = "tussle-"  # and the token's fingerprint, so that one browser can hold several seats
_A_YEAR = 365 * 24 * 60 * 60


class Access(Enum):
    ANYONE = "Anyone."
    SEATED = "The GM, a player or the shared screen, each seeing only what they may."
    PLAYING = "The GM, or a player for their own fighter."
    GM = "The GM alone."

    def admits(self, seat: Seat | None) -> bool:
        if seat is None:
            return self is Access.ANYONE
        return seat.gm or not (self is Access.GM or (self is Access.PLAYING and seat == SCREEN))


class NoFightOpen(TussleError):
    """The GM has yet to choose a fight."""


@dataclass(frozen=True)
class Visit:
    """One request, from someone whom the route admits."""

    request: Request
    served: ServedFights
    seat: Seat
    token: str
    data: bytes
    _open_fight: OpenFight | None  # as it was when the token was checked

    @property
    def open_fight(self) -> OpenFight:
        if self._open_fight is None:
            raise NoFightOpen("No fight is open. Start one, or pick one from the list.")
        return self._open_fight

    @property
    def referee(self) -> Referee:
        return self.open_fight.referee

    def query(self, shape: type[T]) -> T:
        """A field that is a tuple takes every parameter of its name."""
        parameters = self.request.query_params
        given: dict[str, object] = {name: value for name, value in parameters.items() if value}
        for name in _repeatable(cast(Any, shape)) & parameters.keys():
            given[name] = [value for value in parameters.getlist(name) if value]
        try:
            return msgspec.convert(given, shape, strict=False)
        except msgspec.ValidationError as problem:
            raise misfit(problem, shape) from None

    def body(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self.data, type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
            raise misfit(problem, shape) from None

    def part(self, template: str, /, **context: Any) -> Response:
        """A piece of the table's page, drawn from this seat's view."""
        if "view" not in context:
            context["view"] = self.referee.view(self.seat)
        return self.page(f"parts/{template}", game=self.referee.ruleset, **context)

    def href(self, path: str, **query: str) -> str:
        """An address that keeps this seat, in a browser that holds others too."""
        if self.token and not self.seat.gm:
            query["seat"] = fingerprint(self.token)
        return f"{path}?{urlencode(query)}" if query else path

    def remember(self, response: Response, token: str) -> Response:
        """Has the browser keep a token, where no script can read it."""
        response.set_cookie(
            COOKIE + fingerprint(token),
            token,
            max_age=_A_YEAR,
            secure=self.served.public_url is not None,
            httponly=True,
            samesite="lax",
        )
        return response

    def page(self, template: str, /, **context: Any) -> Response:
        shared = {
            "seat": self.seat,
            "served": self.served,
            "open_fight": self._open_fight,
            "href": self.href,
        }
        return HTMLResponse(render(template, **shared, path=self.request.url.path, **context))


@cache
def _repeatable(shape: Any) -> frozenset[str]:
    hints = get_type_hints(shape)
    fields = msgspec.structs.fields(shape)
    return frozenset(each.encode_name for each in fields if get_origin(hints[each.name]) is tuple)


Handler = Callable[[Visit], Any]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Endpoint:
    """The handler runs in a thread. What it returns is sent as JSON, unless it is a Response.

    `query`, `takes` and `gives` describe it to OpenAPI: each is a type or a media type, or for a
    download the media types that it comes in.
    """

    method: str
    path: str
    access: Access
    handler: Handler
    query: Any = None
    takes: Any = None
    gives: Any = None


@dataclass
class Routes:
    endpoints: list[Endpoint] = field(default_factory=list)

    def get(self, path: str, access: Access, **shapes: Any) -> Callable[[H], H]:
        return self._declare("GET", path, access, shapes)

    def post(self, path: str, access: Access, **shapes: Any) -> Callable[[H], H]:
        return self._declare("POST", path, access, shapes)

    def _declare(
        self, method: str, path: str, access: Access, shapes: dict[str, Any]
    ) -> Callable[[H], H]:
        def declare(handler: H) -> H:
            self.endpoints.append(Endpoint(method, path, access, handler, **shapes))
            return handler

        return declare


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def download(data: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
