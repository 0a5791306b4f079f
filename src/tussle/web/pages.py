"""The pages of the table."""

from importlib.resources import files

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from tussle.web.door import no_link
from tussle.web.links import fingerprint
from tussle.web.routing import Access, Routes, Visit, remember

routes = Routes()

_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@routes.get("/static/{name}", Access.ANYONE)
def static(visit: Visit) -> Response:
    for file in (files("tussle.web") / "static").iterdir():
        if file.name == visit.request.path_params["name"]:
            return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.name.split(".")[-1]])
    raise HTTPException(404)


@routes.get("/join/{token}", Access.ANYONE)
def join(visit: Visit) -> Response:
    """Moves the token from the address bar, where others could read it, to a cookie."""
    token = visit.request.path_params["token"]
    seat = visit.venue.seat(token)
    if seat is None:
        raise no_link()
    home = "/fights" if visit.venue.folder else "/"
    return remember(
        RedirectResponse(home if seat.gm else f"/?seat={fingerprint(token)}", 303), token
    )
