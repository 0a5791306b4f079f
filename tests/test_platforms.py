"""Files and the terminal under imitations of Windows and macOS. See docs/platforms.md."""

import sqlite3
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from matplotlib import font_manager

import tussle
from tests.support import run
from tussle.analysis.output import fonts
from tussle.cli.output import terminal
from tussle.imports.tables.separated import for_excel


def new_fight(path):
    return tussle.Fight.new(tussle.load_roster("example:oath"), path=path)


def test_a_fight_on_a_windows_share_opens(tmp_path, monkeypatch):
    """//tmp/x/f is both a share's path to Windows, and that very file here."""
    path = tmp_path / "a 100% #1?.fight"
    new_fight(path).close()
    share = path.as_uri().replace("file:///", "file://")  # Windows takes the first part as a host
    monkeypatch.setattr(Path, "as_uri", lambda _: share)
    with tussle.Fight.open(path) as fight:
        assert fight.view().fighters[0].name == "Ann"


@pytest.mark.flushed
def test_every_write_to_a_fight_asks_macos_to_flush_the_drive(tmp_path, monkeypatch):
    connect, flushes = sqlite3.connect, []

    class Noting(sqlite3.Connection):
        def close(self):
            if self.execute("PRAGMA database_list").fetchone()[2]:  # not in memory
                flushes.append(self.execute("PRAGMA fullfsync").fetchone()[0])
            super().close()

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Noting))
    new_fight(tmp_path / "f").close()
    assert flushes == [1, 1]  # as it is made, and as it is played


@pytest.mark.parametrize(("platform", "calls"), [("win32", 1), ("darwin", 0)])
def test_an_old_windows_console_is_told_to_obey_escape_codes(monkeypatch, platform, calls):
    made = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: made.append(True))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    terminal.prepare()
    assert len(made) == calls


def duel(name, path):
    pair = (f"{each}: strbod=3 prebod=3 health=3" for each in (name, "Bo"))
    return run("duel", *pair, "--hold", "2", "--tries", "2", "-o", path)


@pytest.fixture
def installed(monkeypatch):
    """Leaves only the given families of matplotlib's own: listed, or installed `since`."""

    def keep(*families, since=()):
        new = [font.fname for font in font_manager.fontManager.ttflist if font.name in since]
        monkeypatch.setattr(font_manager, "findSystemFonts", lambda: new)
        kept = [font for font in font_manager.fontManager.ttflist if font.name in families]
        monkeypatch.setattr(font_manager.fontManager, "ttflist", kept)
        fonts.fonts_for.cache_clear()

    yield keep
    fonts.fonts_for.cache_clear()


def test_a_plot_borrows_letters_from_another_font(tmp_path, installed):
    installed("DejaVu Sans", since=["STIXGeneral"])
    said = duel("の", tmp_path / "duel.svg")  # the one Japanese letter that STIX has
    assert "STIXGeneral" in (tmp_path / "duel.svg").read_text("utf-8")
    assert "boxes" not in said.err


def test_a_plot_says_when_no_font_has_a_letter(tmp_path, installed):
    installed("DejaVu Sans", "Last Resort High-Efficiency")
    assert "U+660E" in duel("李明", tmp_path / "duel.svg").err
    assert "U+660E" in (tmp_path / "duel.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "data"), [("Zoe,1", b"Zoe,1"), ("Zoë", b"\xef\xbb\xbfZo\xc3\xab")]
)
def test_a_csv_is_marked_only_when_excel_would_misread_it(text, data):
    assert for_excel(text) == data
