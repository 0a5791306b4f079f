import csv
import io
import json

import pytest

from tests.support import output

ROSTER = "name,npc,prebod,health\n=A <b>,no,2,3\nOrc,yes,37,3\n"


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "bar.fight"
    output("new", path, "--roster", "-", stdin=ROSTER)
    output("do", path, "grapple", "=A", "Orc", "--dice", "7 8 / =0")
    output("mark", path, "Orc", "prone")
    output("undo", path)
    return path


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_a_players_log_has_the_result_without_the_npcs_numbers(fight, form):
    assert "37d10" in output("log", fight, "--format", form)
    seen = output("log", fight, "--format", form, "--as", "=A")
    assert "holds Orc" in seen and "37" not in seen


def test_the_story_escapes_names_and_leaves_out_what_was_undone(fight):
    story = output("log", fight, "--format", "md")
    assert "\\=A \\<b\\> holds Orc" in story and "prone" not in story
    assert "(undone)" in output("log", fight)


def test_no_cell_of_the_csv_is_a_formula(fight):
    rows = list(csv.DictReader(io.StringIO(output("log", fight, "--format", "csv"))))
    assert [row["actor"] for row in rows if row["move"]] == ["'=A <b>"]
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_the_files_suffix_picks_the_format(fight, tmp_path):
    output("log", fight, "-o", tmp_path / "log.json")
    entries = json.loads((tmp_path / "log.json").read_bytes())["entries"]
    assert entries[1]["reports"][0]["figures"] == {"hold": 2}
