"""The browser table: how soon a move reaches 50 open pages, and how soon Ctrl-C stops it.

The server is a whole `tussle serve`. The viewers read the pages' own stream over loopback, and a
move has reached one when the redrawn parts have arrived; a browser's painting is not counted.
"""

import asyncio
import json
import os
import signal
import socket
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count, cycle, islice
from pathlib import Path

import httpx

from benchmarks.timing import Row, duration, tussle

VIEWERS, MOVES = 50, 100


def measure():
    with tempfile.TemporaryDirectory() as folder:
        fight = Path(folder, "bench.fight")
        subprocess.run(
            tussle("new", fight, "--roster", "example:oath"), check=True, capture_output=True
        )
        command = tussle("serve", fight, "--port", "0", "--json")
        environment = os.environ | {"TUSSLE_HOME": folder}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
            try:
                yield from asyncio.run(_rows(server, json.loads(server.stdout.readline())))
            finally:
                server.kill()


async def _rows(server, links):
    port = httpx.URL(links["url"]).port
    seats = [links["gm"], links["screen"], *links["players"].values()]
    viewers = [_Viewer(port, seat["token"]) for seat in islice(cycle(seats), VIEWERS)]
    await asyncio.gather(*(viewer.join() for viewer in viewers))
    headers = {"Authorization": f"Bearer {links['gm']['token']}"}
    async with httpx.AsyncClient(
        base_url=links["url"], headers=headers, trust_env=False, timeout=120
    ) as gm:
        work = f"A move reaching {VIEWERS} pages on {len(seats)} links"
        rows = [_row(work, await _moves(gm, viewers), server)]
        with _stalled(port, links["gm"]["token"]):
            asking = asyncio.create_task(_ask_large_questions(gm, await _add_giants(gm, viewers)))
            waits = await _moves(gm, viewers)
            assert not asking.done(), asking.exception()
            asking.cancel()
            rows.append(_row("The same, beside a stalled page and 60-dice odds", waits, server))
            start = time.perf_counter()
            server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            await asyncio.to_thread(server.wait)
            took = time.perf_counter() - start
    stop = Row("Ctrl-C with those pages open", duration(took), target="under 2 s", met=took < 2)
    return [*rows, stop]


def _request(port, token):
    head = f"GET /live HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}"
    return f"{head}\r\n\r\n".encode()


class _Viewer:
    """A bare socket, so that the clients take as little as they can of the server's two cores."""

    def __init__(self, port, token):
        self._port, self._token = port, token

    async def join(self):
        self._reader, self._writer = await asyncio.open_connection(
            "127.0.0.1", self._port, limit=2**22
        )
        self._writer.write(_request(self._port, self._token))
        await self.redrawn()

    async def redrawn(self):
        await self._reader.readuntil(b"event: parts")
        await self._reader.readuntil(b"\r\n\r\n")


def _stalled(port, token):
    """A page that never reads."""
    page = socket.socket()
    page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    page.connect(("127.0.0.1", port))
    page.sendall(_request(port, token))
    return page


async def _send(gm, viewers, command):
    """Seconds from sending a command until the last viewer has it."""
    version = (await gm.get("/api/fight")).json()["version"]
    start = time.perf_counter()
    sent = await gm.post(f"/api/commands?version={version}&ask=nothing", json=command)
    sent.raise_for_status()
    await asyncio.gather(*(viewer.redrawn() for viewer in viewers))
    return time.perf_counter() - start


async def _moves(gm, viewers):
    grapple = {"command": "do", "move": "grapple", "actor": "Ann", "target": "Guard"}
    commands = islice(cycle([grapple, {"command": "undo"}]), MOVES)
    return [await _send(gm, viewers, command) for command in commands]


async def _add_giants(gm, viewers):
    """Each has a pool of its own, so that no odds are remembered from the last."""
    sheets = [
        {"name": f"Giant {n}", "npc": True, "strbod": 60 - n, "prebod": 60 - n, "health": 60}
        | {"unarmed-combat": 60, "grappling": 60 - n, "athletics": 60 - n, "dodge": 60 - n}
        for n in range(6)
    ]
    await _send(gm, viewers, {"command": "import", "sheets": sheets})
    return [sheet["name"] for sheet in sheets]


async def _ask_large_questions(gm, giants):
    for number in count():
        actor, target = giants[number % 6], giants[(number + 1 + number // 6 % 5) % 6]
        with suppress(httpx.TransportError):
            asked = await gm.get("/api/options", params={"actor": actor, "target": target})
            asked.raise_for_status()


def _row(work, waits, server):
    slow, peak = statistics.quantiles(waits, n=20)[-1], _peak_megabytes(server.pid)
    ours = f"{duration(slow)} at the 95th percentile" + (f", {peak:.0f} MB" if peak else "")
    figure = f"median {duration(statistics.median(waits))}"
    return Row(work, ours, "", figure, "under 100 ms and 200 MB", slow < 0.1 and peak < 200)


def _peak_megabytes(pid):
    """0 on a system that does not say."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                return int(line.split()[1]) * 1024 / 1e6
    return 0
