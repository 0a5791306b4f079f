import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from tests.fights import ANN, BO, fight_of, saved
from tests.support import document, run
from tussle.cli.input.prompt import Prompt
from tussle.referee.commands import Hold

CAST = (
    ANN + " item=Long Sword",
    BO + " item=Gun",
    "Zombie 1: strbod=1 prebod=1 health=1",
    "K'a: strbod=1 prebod=1 health=1",
)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ann s", ["squeeze", "strike", "slam"]),
        ("bo ", ["break-out", "drop", "wait"]),
        ("ann strike zombie ", ["Zombie 1"]),
        ("ann squeeze ", ["Bo"]),
    ],
)
def test_completion_offers_names_and_only_legal_moves(typed, offered):
    referee = fight_of(*CAST)
    referee.submit(Hold("Ann", "Bo", "1"))
    with create_app_session(DummyInput(), DummyOutput()):
        found = [
            each.text for each in Prompt(referee).get_completions(Document(typed), CompleteEvent())
        ]
    assert (found if typed != "bo " else found[: -len(CAST)]) == offered


def test_a_mistake_does_not_end_the_evening(tmp_path):
    fight = saved(tmp_path, ANN, BO)
    lines = [
        "ann grapple dice 7 8 / 1 1",
        "nonsense",
        "hurt",
        "squeeze dice =4",
        "undo",
        "squeeze dice =1",
    ]
    ran = run(
        "play",
        fight,
        stdin="\n".join([*lines, "help", "help hold", "odds squeeze ann", "quit", "hurt bo 9"]),
    )
    assert (ran.status, ran.err.count("Error")) == (0, 2)
    assert document("show", fight)["fighters"][1]["damage"] == 1 + 4


@pytest.mark.parametrize(("saves", "damage"), [(True, 3), (False, None)])
def test_a_deleted_fight_is_offered_to_be_saved_anew(tmp_path, monkeypatch, saves, damage):
    path = saved(tmp_path, ANN, BO)

    def phrases(referee):
        path.unlink()
        yield "hurt ann 3"

    monkeypatch.setattr("tussle.cli.commands.play._phrases", phrases)
    monkeypatch.setattr("tussle.cli.output.terminal.interactive", lambda: True)
    assert "deleted or moved" in run("play", path, stdin="y\n" if saves else "n\n").out
    assert (document("show", path)["fighters"][0]["damage"] if path.exists() else None) == damage


@pytest.mark.parametrize(
    ("word", "told"),
    [("give", "Add an item"), ("history", "Print what has"), ("quit", "Ctrl-D"), ("grap", "Rolls")],
)
def test_there_is_help_for_any_word_that_the_prompt_takes(tmp_path, word, told):
    ran = run("play", saved(tmp_path, ANN, BO), stdin=f"help {word}")
    assert (ran.err, told in ran.out) == ("", True)


def test_the_prompt_says_a_step_once_and_offers_no_lift_of_a_foe_who_can_refuse(tmp_path):
    fight = saved(tmp_path, ANN + " place=0,0", BO + " npc=yes place=3,0")
    shown = run("play", fight, stdin="next dice 1 1 / 9 9").out
    [line] = [line for line in shown.splitlines() if "on Bo" in line]
    assert line.startswith("  on Bo, with a step to 2,0  grapple ")
    assert (line.count("2,0"), "lift" in line) == (1, False)
    assert "lift" in run("play", fight, stdin="mark bo tied\nnext --stop\nnext dice 1 1 / 9 9").out
