"""Posting a fight's public results to a Discord webhook.

The poster only reads the log, from a thread of its own, so no move ever waits on Discord. The
address is a password: it is never stored, logged or put in a message.
"""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import version
from threading import Event, Thread
from typing import Any, Self
from urllib.request import getproxies, proxy_bypass

import httpx

from tussle.errors import TussleError, UnreadableInput
from tussle.exports.entries import marked_up, parts
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import SCREEN
from tussle.referee.views import EntryView

VARIABLE = "TUSSLE_DISCORD_WEBHOOK"
LONGEST_MESSAGE = 2000

_ADDRESS = re.compile(
    r"(?P<site>https://((ptb|canary)\.)?discord(app)?\.com|http://(127\.0\.0\.1|localhost):\d{1,5})"
    r"/api(/v\d+)?(?P<webhook>/webhooks/\d+/[\w-]+)/?"
    r"([?&]((?P<thread>thread_id=\d+)|(wait|with_components)=\w+))*",
    re.ASCII,
)
_NO_PREVIEWS = 1 << 2
_NEEDS_A_THREAD = 220001
# Discord asks for the address and version of the library that speaks to it.
_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__})"
_LONGEST_BACKOFF = 60.0  # seconds
_LONGEST_LIMIT = 3600.0


def webhook_from_environment() -> str | None:
    return os.environ.get(VARIABLE, "").strip() or None


def check_webhook(address: str) -> str:
    """Only Discord's own addresses pass, and this machine's for trying it out.

    What comes back names version 10, since an older one gives its pauses in milliseconds.
    """
    if not (found := _ADDRESS.fullmatch(address.strip())):
        raise UnreadableInput(
            "That is not a Discord webhook's address. In the channel's settings, under "
            "Integrations, choose Copy Webhook URL."
        )
    plain = f"{found['site']}/api/v10{found['webhook']}"
    return f"{plain}?{found['thread']}" if found["thread"] else plain


def _proxy_for(address: httpx.URL) -> str | None:
    """The system's, or the one in HTTPS_PROXY. A mock on this machine is reached directly."""
    proxies = getproxies()
    proxy = proxies.get("https") or proxies.get("all")
    if not proxy or address.scheme != "https" or proxy_bypass(address.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def lines(entry: EntryView) -> Iterator[str]:
    """Each fits in one message, even if every character is escaped or takes two units."""
    room = LONGEST_MESSAGE // 2 - 10
    for report in entry.reports:
        for role, text in parts(report):
            yield marked_up(role, text if len(text) <= room else text[:room] + "…")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class Poster:
    """Posts, in order, each entry made after it was created. `tell` hears of trouble."""

    def __init__(
        self,
        referee: Referee,
        webhook: str,
        tell: Callable[[str], object] = lambda notice: None,
        *,
        interval: float = 0.5,
    ) -> None:
        self._address = httpx.URL(check_webhook(webhook)).copy_add_param("wait", "true")
        self._referee, self._tell, self._interval = referee, tell, interval
        self._revision = referee.revision
        self._queue: deque[str] = deque()
        self._failures = 0
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="discord", daemon=True)
        self.problem: str | None = None  # while it lasts

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> Self:
        self._thread.start()
        return self

    def stop(self, patience: float = 3) -> None:
        """Makes one last try at what is waiting, unless Discord has asked for a pause."""
        self._stopping.set()
        self._thread.join(patience)

    def _run(self) -> None:
        # The transport alone, since a client would log each request's address.
        try:
            transport = httpx.HTTPTransport(proxy=_proxy_for(self._address))
        except (ValueError, ImportError, httpx.InvalidURL):
            self._report("The proxy cannot be used. Put an http:// one in HTTPS_PROXY.")
            return
        with transport:
            pause: float | None = 0
            while pause is not None:
                last = self._stopping.wait(pause or (0 if self._queue else self._interval))
                self._collect()
                if last and (pause or not self._queue):
                    break
                pause = self._post(transport) if self._queue else 0
        if self._queue and pause is not None:
            self._tell("Some results were not posted to Discord. They are in the fight's log.")

    def _collect(self) -> None:
        with suppress(TussleError):  # the file is busy, and the next look will do
            if self._referee.revision != self._revision:
                self._revision, entries = self._referee.news(SCREEN, self._revision)
                self._queue += [line for entry in entries for line in lines(entry)]

    def _post(self, transport: httpx.BaseTransport) -> float | None:
        """Sends one message. Returns the seconds to wait, or None to give up."""
        batch: list[str] = []
        for line in self._queue:
            if batch and _length("\n".join([*batch, line])) > LONGEST_MESSAGE:
                break
            batch.append(line)
        try:
            response = transport.handle_request(self._request("\n".join(batch)))
            response.read()
        except httpx.HTTPError:
            return self._back_off()
        status = response.status_code
        if status == httpx.codes.TOO_MANY_REQUESTS:
            return _retry_after(response) or self._back_off()
        if response.is_server_error or status == httpx.codes.REQUEST_TIMEOUT:
            return self._back_off()
        if status in (401, 403, 404) or 300 <= status < 400:
            self._report(f"Discord refused the webhook ({status}), so posting has stopped.")
            return None
        if response.is_client_error and _said(response, "code") == _NEEDS_A_THREAD:
            self._report(
                "That webhook is a forum's, so posting has stopped. Make a post there, copy its "
                "ID, and add ?thread_id=ID to the webhook's address."
            )
            return None
        for _ in batch:
            self._queue.popleft()
        self._failures = 0
        self._report(None if response.is_success else f"Discord refused one message ({status}).")
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        return _seconds(response.headers.get("X-RateLimit-Reset-After")) if spent else 0

    def _request(self, content: str) -> httpx.Request:
        return httpx.Request(
            "POST",
            self._address,
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS},
            headers={"User-Agent": f"{_AGENT} Tussle/{version('tussle')}"},
            extensions={"timeout": httpx.Timeout(10).as_dict()},
        )

    def _back_off(self) -> float:
        self._report("Discord is not answering. Results are kept, and will be posted when it does.")
        self._failures = min(self._failures + 1, 20)
        return min(self._interval * 2.0**self._failures, _LONGEST_BACKOFF)

    def _report(self, problem: str | None) -> None:
        changed, self.problem = problem != self.problem, problem
        if problem and changed:
            self._tell(problem)


def _retry_after(response: httpx.Response) -> float:
    return _seconds(_said(response, "retry_after") or response.headers.get("Retry-After"))


def _said(response: httpx.Response, key: str) -> Any:
    with suppress(ValueError, KeyError, TypeError):
        return response.json()[key]
    return None


def _seconds(value: str | float | None) -> float:
    with suppress(ValueError, TypeError):
        return max(0.0, min(float(value or 0), _LONGEST_LIMIT))
    return 0
