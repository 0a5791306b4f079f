import pytest
from playwright.sync_api import sync_playwright

from tests.web.browsing import Visitor, launch
from tests.web.serving import Table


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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, serve):
    visitors = []

    def arrive(*args, **options):
        visitors.append(Visitor(browser, *args, **options))
        return visitors[-1]

    yield arrive
    noted = [note for each in visitors for note in each.errors + each.strays]
    for each in visitors:
        each.context.close()
    assert noted == []
