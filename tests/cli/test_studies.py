import csv
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from pytest import approx

from tests.analysis.fighters import ANN, BO
from tests.analysis.models import OathPair, pool
from tests.support import document, output, refusal

GRID = "grid", "grapple", "Ann: grappling=2", "Bo: prebod=3"
VARY = "--vary", "actor.prebod=1..3", "--vary", "target.dodge=0..1"
DUEL = "duel", ANN.text, BO.text, "--hold", 3, "--tries", 4
PLANS = "--holder-plan", "squeeze", "--held-plan", "break-out"


def held(dice, dodge):
    return float((pool(dice, 2) > pool(3, dodge)).probability(True))


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "example.fight"
    output("new", path, "--roster", "example:oath")
    output("do", path, "grapple", "Ann", "Guard", "--dice", "=3 / =0")
    return path


def test_a_grid_as_json():
    assert document(*GRID, *VARY, "--result", "held")["cells"] == [
        {"at": {"actor.prebod": dice, "target.dodge": dodge}, "p": approx(held(dice, dodge))}
        for dice in (1, 2, 3)
        for dodge in (0, 1)
    ]


def test_a_grid_as_a_table():
    rows = [line.split() for line in output(*GRID, *VARY).splitlines()]
    assert ["3", f"{held(3, 0):.1%}", f"{held(3, 1):.1%}"] in rows


def test_the_varied_fields_show_the_game():
    cells = document("grid", "grapple", "A:", "B:", "--vary", "actor.dft=10,20")["cells"]
    assert [cell["p"] for cell in cells] == [0.25, 0.5]


def test_a_compared_grid_as_csv(tmp_path):
    path = tmp_path / "grid.csv"
    output(*GRID, *VARY, "--compare", "skills=dice", "-o", path)
    header, first, *rest = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert header == [
        "actor.prebod",
        "target.dodge",
        "p skills=pips",
        "p skills=dice",
        "difference",
    ]
    as_dice = float((pool(3, 0) > pool(3, 0)).probability(True))
    assert list(map(float, first)) == approx([1, 0, held(1, 0), as_dice, as_dice - held(1, 0)])
    assert len(rest) == 5


@pytest.mark.parametrize("down", ["target.dodge=0..1", "target.dodge=0..9"])
def test_a_plot_is_labelled(tmp_path, down):
    path = tmp_path / "grid.svg"
    output(*GRID, "--vary", "actor.prebod=1..3", "--vary", down, "-o", path)
    assert ElementTree.parse(path).getroot().tag.endswith("svg")
    for label in ("actor.prebod", "target.dodge", "chance of held"):
        assert label in path.read_text(encoding="utf-8")


def test_a_name_in_a_plot_is_never_a_formula(tmp_path):
    path = tmp_path / "duel.png"
    output("duel", r"$\oops$ 王: strbod=3", BO.text, "--hold", 2, *PLANS, "-o", path)
    assert path.read_bytes().startswith(b"\x89PNG")


def test_a_duel_as_json():
    curve, out = OathPair(ANN, BO).in_icepool(3, 4, "squeeze")
    duel = document(*DUEL, *PLANS)
    assert duel["free_by_try"] == approx(curve)
    assert [duel["free"], duel["out"], duel["held"]] == approx(
        [curve[-1], out, 1 - curve[-1] - out]
    )


def test_a_compared_duel_gives_the_difference():
    one, two = (
        OathPair(ANN, BO, rules).in_icepool(3, 4, "squeeze")[1]
        for rules in [(), ("squeeze-bonus=off",)]
    )
    command = *DUEL, *PLANS, "--compare", "squeeze-bonus=off"
    assert document(*command)["difference"]["out"] == approx(float(two - one))
    assert f"−{float(one - two) * 100:.1f}" in output(*command)


def test_a_duel_says_what_best_play_is_and_what_it_assumes():
    told = output(*DUEL)
    assert "Bo: break-out." in told
    assert "the two act equally often" in told


def test_simulating_leaves_the_fight_as_it_was(fight):
    before = fight.read_bytes()
    command = "simulate", fight, "--plan", "ann=squeeze", "--runs", 30, "--turns", 2, "--seed", 5
    assert document(*command) == document(*command)
    assert "Ann on Guard" in output(*command, "--compare", "skills=dice")
    assert fight.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ((*GRID, *VARY, "-o", "grid.gif"), ".csv, .svg or .png"),
        ((*GRID, *VARY, "-o", "nowhere/grid.csv"), "no folder"),
        ((*GRID, *VARY, "--compare", "skills=pips"), "already in force"),
        ((*DUEL, "--tries", 0), "at least 1"),
        ((*DUEL, "--tries", 10**6), "1,000,000 tries"),
        ((*DUEL, "--hold", "neck"), "a strength"),
    ],
)
def test_bad_input_is_refused(command, message):
    assert message in refusal(*command)


@pytest.mark.parametrize(
    ("plan", "message"), [("squeeze", "NAME=PLAN"), ("Zed=wait", "Zed"), ("Ann=choke", "choke")]
)
def test_a_bad_plan_is_refused(fight, plan, message):
    assert message in refusal("simulate", fight, "--plan", plan)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_long_work_shows_a_bar_and_stops_cleanly(fight):
    ours, theirs = os.openpty()
    # A test run in the background inherits an ignored Ctrl-C.
    start = "from signal import *; signal(SIGINT, default_int_handler); "
    start += "import tussle.cli; tussle.cli.main()"
    command = [sys.executable, "-c", start, "simulate", fight, "--runs", "100000"]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, start_new_session=True) as process:
        os.close(theirs)
        shown = b""
        try:
            while b"Working" not in shown:
                shown += os.read(ours, 4096)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 130
    shown += os.read(ours, 65536)
    os.close(ours)
    assert b"Stopped" in shown
    assert b"Traceback" not in shown


def test_a_third_game_gets_grids_and_duels():
    cats = "Tom: heft=2 guile=1 nerve=3", "Tib: heft=1 guile=1 nerve=3 puff=2"
    cells = document("grid", "pounce", *cats, "--vary", "actor.guile=1,2")["cells"]
    assert [cell["p"] for cell in cells] == approx([15 / 36, 125 / 216])
    # Each yowl takes a puff, and frees on a 6.
    plans = "--holder-plan", "wait", "--held-plan", "yowl"
    duel = document("duel", *cats, "--hold", 3, "--tries", 3, *plans)
    assert duel["free_by_try"] == approx([1 / 6, 11 / 36, 11 / 36])
    assert 0 < document("duel", *cats, "--tries", 3)["out"] < 1


def test_a_study_never_overwrites_its_roster(tmp_path):
    (roster := tmp_path / "party.csv").write_text(text := "name,prebod\nAnn,2\nBo,1\n")
    words = "grid", "grapple", "Ann", "Bo", "--vary", "actor.prebod=1..2", "--roster", roster
    assert "would be lost" in refusal(*words, "-o", roster)
    assert roster.read_text() == text


def test_one_table_is_compared_with_another():
    def only(place):
        return f'locations=[{{"range": "01-00", "name": "{place}", "region": "{place}"}}]'

    grab = "grid", "grapple", "A: str=10", "B: dft=10", "--vary", "actor.dft=10"
    shown = output(*grab, "--rule", only("head"), "--compare", only("neck"))
    assert "locations=a table  locations=another table  difference" in shown
