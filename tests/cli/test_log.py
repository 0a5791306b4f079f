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


def test_the_story_has_turn_headings_and_no_bookkeeping(tmp_path):
    path = tmp_path / "bar.fight"
    output("new", path, "--roster", "-", stdin="name,strbod,prebod,health\nAl,2,1,1\nBo,1,1,1\n")
    output("place", path, "Al", "0,0")
    output("place", path, "Bo", "3,0")
    output("next", path, "--dice", "1 / 2")
    output("do", path, "grapple", "Al", "Bo", "--to", "Bo", "--dice", "9 / 3")
    assert output("log", path, "--format", "md").split("\n\n")[1:] == [
        "## Turn 1",
        "Al holds Bo, with a hold of 1. Al moved to 2,0 for this. *(Al's attack: 9; Bo's dodge: "
        "3)*\n",
    ]
