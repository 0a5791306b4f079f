"""The application: every route, behind the door and the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp

from tussle.errors import TussleError
from tussle.web import api, invitations, keepsakes, lab, lobby, openapi, pages, parts, rosters
from tussle.web.door import Door, refuse
from tussle.web.guard import Guard
from tussle.web.live import Live
from tussle.web.venue import Venue

_MODULES = (api, invitations, lobby, rosters, keepsakes, openapi, pages, parts, lab)
ENDPOINTS = [each for module in _MODULES for each in module.routes.endpoints]


def application(venue: Venue, live: Live) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        running = asyncio.create_task(live.run())
        yield
        running.cancel()

    door = Door(venue, afterwards=live.nudge)
    app = Starlette(
        routes=[Route(each.path, door.to(each), methods=[each.method]) for each in ENDPOINTS],
        exception_handlers={HTTPException: refuse, TussleError: refuse},
        lifespan=lifespan,
    )
    app.state.live = live
    app.state.endpoints = ENDPOINTS
    return Guard(app, lan=venue.lan_url is not None)
