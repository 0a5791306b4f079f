import gc
from uuid import uuid4

import pytest

LONG = ("test_accessibility.py", "test_walk.py", "test_conformance.py")


def pytest_configure():
    # Python's own threshold spends a tenth of the time on looking through thousands of tests.
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """Browser tests go first and together, to share a Chromium, and a run ends on short tests."""
    items.sort(key=lambda item: ("browser" not in item.fixturenames, item.path.name not in LONG))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test reads or changes the links, fights and library of whoever runs it."""
    monkeypatch.setenv("TUSSLE_HOME", str(tmp_path_factory.getbasetemp() / "homes" / uuid4().hex))


@pytest.fixture(autouse=True)
def unflushed(request, monkeypatch):
    """Fights are written to their files as ever, with no wait for the disk at each command."""
    if not request.node.get_closest_marker("flushed"):
        monkeypatch.setattr(
            "tussle.referee.storage.fight_file._make_durable",
            lambda connection: connection.execute("PRAGMA synchronous = OFF"),
        )
