import pytest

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
