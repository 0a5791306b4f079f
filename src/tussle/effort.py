"""Long calculations: how one is paused, stopped or given a limit.

A calculation calls `checkpoint()` in each loop that can run long, and knows nothing more. Whoever
starts it says what happens there, with `watched` or `limited`. With neither, nothing does.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from tussle.errors import UnreadableInput

_watchers: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("watchers", default=())


class TooLarge(UnreadableInput):
    """A calculation would not finish. The message gives its size, and what to cut."""


class Stopped(BaseException):
    """Unwinds a calculation. It is no `Exception`, so that none is taken for an answer and kept."""


def checkpoint() -> None:
    """A place where the work in hand may be paused or stopped."""
    for watcher in _watchers.get():
        watcher()


@contextmanager
def watched(watcher: Callable[[], None]) -> Iterator[None]:
    """Calls `watcher` at each checkpoint of this thread. It may wait, or raise `Stopped`."""
    token = _watchers.set((*_watchers.get(), watcher))
    try:
        yield
    finally:
        _watchers.reset(token)


@contextmanager
def limited(seconds: float, refusal: str, kind: type[TooLarge] = TooLarge) -> Iterator[None]:
    """Raises `kind(refusal)` if the work is still going after so long."""
    deadline, out_of_time = monotonic() + seconds, Stopped()

    def look_at_the_clock() -> None:
        if monotonic() >= deadline:
            raise out_of_time

    try:
        with watched(look_at_the_clock):
            yield
    except Stopped as stop:
        if stop is not out_of_time:
            raise
        raise kind(refusal) from None
