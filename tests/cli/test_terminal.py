"""The whole program, on real terminals and pipes."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.fights import ANN, BO, CY, DI, saved
from tests.support import document, output, refusal
from tussle import __version__
from tussle.cli import COMMANDS

TUSSLE = [sys.executable, "-m", "tussle"]
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def piped(*words, **env):
    return subprocess.run([*TUSSLE, *words], capture_output=True, env=os.environ | env, timeout=60)


class Screen:
    def __init__(self, descriptor, process):
        self.descriptor = descriptor
        self.process = psutil.Process(process.pid)
        self.text = ""
        self.read_up_to = 0

    def expect(self, words):
        while words not in COLOUR.sub("", self.text)[self.read_up_to :]:
            assert select.select([self.descriptor], [], [], 60)[0], self.text
            self.text += os.read(self.descriptor, 65536).decode(errors="replace")
        self.read_up_to = COLOUR.sub("", self.text).index(words, self.read_up_to) + len(words)

    def answer(self, words, keys):
        self.expect(words)
        os.write(self.descriptor, keys.encode())

    def interrupt(self):
        # Python misses a signal that lands between its prompt and its read.
        while self.process.status() != psutil.STATUS_SLEEPING:
            assert self.process.status() != psutil.STATUS_ZOMBIE, self.text
        os.write(self.descriptor, b"\x03")


@contextmanager
def terminal(*words, columns=100, **env):
    pty, fcntl, termios = map(pytest.importorskip, ("pty", "fcntl", "termios"))

    def take_the_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a run in the background ignores Ctrl-C

    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, columns, 0, 0))
    plain = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
    with subprocess.Popen(
        [*TUSSLE, *map(str, words)],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=plain | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"} | env,
        start_new_session=True,
        preexec_fn=take_the_terminal,
    ) as process:
        try:
            yield Screen(ours, process)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_it_asks_for_each_real_roll_and_again_after_a_typo():
    with terminal("roll", "fall", CY, DI, "--holding", "chest", "--ask") as screen:
        screen.answer("Cy: Roll 1d6", "5\n")
        screen.answer("Di: Roll 1d6", "7\n")
        screen.expect("1 to 6")
        screen.answer("Di: Roll 1d6", "2\n")
        screen.answer("Cy: Roll d20", "1\n")
        screen.answer("Di: Roll d20", "20\n")
        screen.expect("with Cy on top. Cy is unhurt, and Di is unconscious.")


def test_it_asks_for_a_choice():
    with terminal("roll", "grapple", ANN, BO, "--dice", "7 7") as screen:
        screen.answer("Bo: Dodge?", "n\n")
        screen.expect("Ann holds Bo, with a hold of 2.")


def test_ctrl_c_abandons_a_move_and_never_the_fight(tmp_path):
    fight = saved(tmp_path, ANN, BO)
    with terminal("play", fight) as screen:
        screen.answer("tussle>", "ann grapple bo\r")
        screen.expect("Bo: Dodge?")
        screen.expect("[yes]")
        screen.interrupt()
        screen.expect("Abandoned.")
        screen.answer("tussle>", "bo hurt 2\r")
        screen.expect("Bo takes 2 damage.")
    state = document("show", fight)
    assert "waiting" not in state
    assert [(each["spent"], each["damage"]) for each in state["fighters"]] == [(0, 0), (0, 2)]


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_that_want_it(env, coloured):
    with terminal("rules", "oath", "grapple", **env) as screen:
        screen.expect("sources are silent")
    assert bool(COLOUR.search(screen.text)) == coloured


@pytest.mark.parametrize(
    ("words", "end"),
    [
        (["odds", "slam", ANN, BO], "--choose."),
        (["odds", ANN, BO], "reach."),
        (["rules", "oath", "slam"], "unclear"),
    ],
)
def test_a_narrow_terminal_is_never_overrun(words, end):
    with terminal(*words, columns=40) as screen:
        screen.expect(end)
    assert max(map(len, COLOUR.sub("", screen.text).splitlines())) <= 40


def on_screen(*words, columns, end):
    with terminal(*words, columns=columns) as screen:
        screen.expect(end)
    lines = COLOUR.sub("", screen.text).splitlines()
    assert max(map(len, lines)) <= columns
    return lines


def test_columns_stay_in_line_on_a_narrow_terminal(tmp_path):
    priest = "High Priest of Ur: npc=yes strbod=1 health=3 conditions=prone items=Relic,Long Staff"
    fight = saved(tmp_path, ANN + " item=Rapier place=0,0", priest)
    lines = on_screen("show", fight, columns=90, end="Staff")
    starts = {line.find(word) for line in lines for word in ("In hand", "Rapier", "Relic")}
    assert len(starts - {-1}) == 1
    header, _, last, *below = on_screen("show", fight, columns=60, end="Staff")
    assert header.find("Conditions") == last.find("prone") > 0
    assert below[:3] == ["In hand", "  Ann: Rapier", "  High Priest of Ur: Relic, Long Staff"]
    assert "Token: An" in " ".join(
        " ".join(on_screen("show", fight, columns=24, end="Staff")).split()
    )


def test_the_log_and_questions_wrap_too(tmp_path):
    fight = saved(tmp_path, ANN, BO)
    output("do", fight, "grapple", "Ann", "Bo", "--dice", "7 7 / 1 1")
    on_screen("log", fight, columns=40, end="Net 2")
    on_screen("roll", "grapple", ANN, BO, columns=40, end="[yes]")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf_8(encoding):
    words = "roll", "grapple", "雪: prebod=1 grappling=1", BO, "--dice", "6 / 1 1"
    ran = piped(*words, PYTHONIOENCODING=encoding)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"[6^] -> 1 success" in ran.stdout
    assert b'"\\u96ea"' in piped(*words, "--json", PYTHONIOENCODING=encoding).stdout


def test_a_closed_pipe_is_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*TUSSLE, "rules", "oath"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ran.stderr == b""


def test_escape_codes_never_reach_the_terminal():
    assert "\x1b" not in refusal("roll", "grapple", "A\x1b[31m: prebod=1", BO)
    assert "\x1b" not in refusal("roll", "\x1b]0;title\x07", ANN, BO)


def test_version_and_shell_completion():
    assert __version__ in output("--version")
    ran = piped(_TUSSLE_COMPLETE="bash_complete", COMP_WORDS="tussle od", COMP_CWORD="1")
    assert ran.stdout.split() == [b"plain,odds"]


@pytest.mark.parametrize("command", [name for section in COMMANDS.values() for name in section])
def test_each_commands_help_has_an_example(command):
    assert f"tussle {command} " in output(command, "--help").partition("Example:")[2].replace(
        "\n", " "
    )
    assert f"  {command} " in output("--help")


def test_a_misspelt_command_is_queried():
    assert "Did you mean odds?" in refusal("ods")
