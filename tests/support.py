"""Running the command line in tests."""

import json
from typing import NamedTuple

from click.testing import CliRunner

from tussle.cli import tussle as commands


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*args, stdin=None):
    """Runs `tussle ARGS` in this process. An exception that would be a traceback is raised."""
    words = [str(arg) for arg in args]
    result = CliRunner(env={"COLUMNS": "100"}).invoke(
        commands, words, input=stdin, catch_exceptions=False
    )
    return Ran(result.exit_code, result.stdout, result.stderr)


def output(*args, stdin=None):
    ran = run(*args, stdin=stdin)
    assert ran.status == 0, ran.err
    return ran.out


def document(*args, stdin=None):
    """The JSON that the command prints with --json."""
    return json.loads(output(*args, *([] if "--json" in args else ["--json"]), stdin=stdin))


def refusal(*args, stdin=None):
    """The message with which the command is refused."""
    ran = run(*args, stdin=stdin)
    assert (ran.status, ran.out) == (2, "")
    return ran.err
