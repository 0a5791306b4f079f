from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browsing import Visitor, launch
from tests.web.serving import Table

# After 8 to 30 seconds a page gives up on the table, and a loaded machine can take that long.
# So such a timer waits until a test calls `timeUp` with its delay.
PATIENT = """{
    const [later, cancel, held] = [setTimeout, clearTimeout, new Map()];
    window.setTimeout = (then, delay, ...rest) => {
        if (!(delay >= 8000)) return later(then, delay, ...rest);
        const id = later(() => {});
        held.set(id, { then, delay });
        return id;
    };
    window.clearTimeout = (id) => held.delete(id) || cancel(id);
    window.timeUp = (after) => {
        for (const [id, { then, delay }] of [...held]) {
            if (delay === after && held.delete(id)) then();
        }
    };
}"""


@pytest.fixture
def serve(tmp_path):
    """Starts real servers on loopback. With a game's name, each serves that game's example."""
    tables = []

    def start(game="oath", **options):
        tables.append(Table(tmp_path, game, **options))
        return tables[-1]

    yield start
    for table in tables:
        table.stop()


@pytest.fixture
def table(serve):
    return serve("oath")


_running = ExitStack()


@cache
def _chromium():
    _running.callback(_chromium.cache_clear)
    return launch(_running.enter_context(sync_playwright()))


@pytest.fixture
def browser():
    """One Chromium serves a run of tests. Each visitor has a fresh context in it."""
    return _chromium()


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    # Playwright keeps an event loop running in this thread, which other tests must not find.
    if "browser" not in getattr(nextitem, "fixturenames", ()):
        _running.close()


@pytest.fixture
def visit(browser, serve):
    visitors = []

    def arrive(*args, script="", **options):
        options.setdefault("reduced_motion", "reduce")  # with no GPU, animations are dear
        visitors.append(Visitor(browser, *args, script=PATIENT + script, **options))
        return visitors[-1]

    yield arrive
    noted = [note for each in visitors for note in each.errors + each.strays]
    for each in visitors:
        each.context.close()
    assert noted == []
