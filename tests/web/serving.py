"""A table on loopback, in a thread of the test's own process."""

import asyncio
import json
import ssl
import sys
import threading
from concurrent.futures import Future
from contextlib import contextmanager

import httpx
import uvicorn.server

from tests.web.lag import lagging
from tussle.imports.roster import load_roster
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import SCREEN, Seat
from tussle.rulesets import ruleset
from tussle.web.serving.served_fights import ServedFights
from tussle.web.serving.server import Server

# The table speaks plain HTTP, yet each client would read every certificate authority.
_NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class _Hurried:
    """asyncio as uvicorn sees it. Its naps would add a fifth of a second to every shutdown."""

    def __getattr__(self, name):
        return getattr(asyncio, name)

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / 50)


uvicorn.server.asyncio = _Hurried()


class _Server(Server):
    """It wakes when told to stop, where uvicorn polls. `tussle serve` is tested as a process."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self._stopped = Future()

    async def main_loop(self):
        await self.on_tick(0)
        await asyncio.wrap_future(self._stopped)

    def stop(self):
        if not self.should_exit:
            self.should_exit = True
            self._stopped.set_result(None)


class Table:
    """With no game, it serves the list of fights."""

    def __init__(self, folder, game, **options):
        self.data = folder / "data"
        self.path = game and folder / f"{game}.fight"
        if game and not self.path.exists():
            roster = load_roster(ruleset(game).example(), ruleset=ruleset(game))
            Referee.create(self.path, roster.ruleset, roster.fighters, roster.house).close()
        self._options, self._port = options, 0
        self.start()
        self.stranger = self.client(None)
        self.gm = self.client(self.served.gm_token())

    def start(self):
        self.served = ServedFights(self.data, self.path)
        self._server = _Server(self.served, self._port, **self._options)
        self._server.config.app = lagging(self._server.config.app)
        self.url = self._server.url
        self._port = int(self.url.rpartition(":")[2])
        self._switch_interval = sys.getswitchinterval()
        started = threading.Event()
        self._thread = threading.Thread(
            target=self._server.serve_until_stopped, args=[started.set], daemon=True
        )
        self._thread.start()
        assert started.wait(20)

    def stop(self):
        self._server.stop()
        self._thread.join(20)
        self.served.close()
        sys.setswitchinterval(self._switch_interval)

    def client(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # A connection that is kept can be closed by the server just as it is used again.
        fresh = httpx.Limits(max_keepalive_connections=0)
        return Client(
            base_url=self.url,
            headers=headers,
            limits=fresh,
            trust_env=False,
            timeout=30,
            verify=_NO_AUTHORITIES,
        )

    def token(self, player):
        """With None, the shared screen's."""
        return self.served.open_fight.guests()[Seat(player) if player else SCREEN]

    def player(self, name):
        return self.client(self.token(name))

    def link(self, who):
        return f"{self.url}/join/{self.served.gm_token() if who == 'GM' else self.token(who)}"


class Client(httpx.Client):
    def fight(self):
        return self.get("/api/fight").raise_for_status().json()

    def fighter(self, name):
        return next(each for each in self.fight()["fighters"] if each["name"] == name)

    def attempt(self, command, version=None, **fields):
        version = version or self.fight()["version"]
        return self.post(
            "/api/commands", params={"version": version}, json={"command": command, **fields}
        )

    def do(self, command, **fields):
        response = self.attempt(command, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    @contextmanager
    def events(self, path="/api/events"):
        """An iterator of (event, data), without the pings."""

        def parsed(lines):
            event = None
            for line in lines:
                if line.startswith("event: "):
                    event = line.removeprefix("event: ")
                elif line.startswith("data: ") and event != "ping":
                    yield event, json.loads(line.removeprefix("data: "))

        with self.stream("GET", path) as response:
            yield parsed(response.raise_for_status().iter_lines())
