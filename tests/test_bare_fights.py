"""Every command and route, on a fight of nobody, of one, and of nobody conscious.

They are taken from the command group, the union of commands and the router, so a new one is tried
here without being listed, or fails here until its arguments have an example.
"""

import shutil
from itertools import product
from typing import get_args

import click
import pytest

from tests.fights import ANN, BO, CY, DI, fight_of
from tests.support import run
from tests.web.every_route import JARGON, looks, moves
from tests.web.serving import Table
from tussle import rulesets
from tussle.cli import tussle as group
from tussle.referee import commands
from tussle.referee.referee import Referee
from tussle.sheets.fighters import Sheets
from tussle.web.access.rate_limits import Rates
from tussle.web.app import ENDPOINTS

SHEETS = {"oath": (ANN, BO), "aftermath": (CY, DI)}
STATS = {"oath": "strbod", "aftermath": "str"}
IN_TURNS = " left, in turns"
KINDS = ("nobody", "one", "nobody" + IN_TURNS, "nobody conscious" + IN_TURNS)


class Bare:
    def __init__(self, folder, game, kind, turns):
        self.folder, self.path = folder, folder / f"{game}.fight"
        self.game, self.stat, self.rule = rulesets.ruleset(game), STATS[game], "prone-penalty"
        self.one, self.other = (sheet.partition(":")[0] for sheet in SHEETS[game])
        with fight_of(*SHEETS[game]) as referee:
            fighters = list(referee.fight.fighters.values())
        self.sheet = Sheets(self.game).write(fighters[0])
        count = {"nobody": 0, "one": 1}.get(kind, 2)
        with Referee.create(
            self.path, self.game, fighters if turns else fighters[:count]
        ) as referee:
            if turns:  # it has come to this with the turn order running, and on the map
                for number, fighter in enumerate(fighters):
                    referee.submit(commands.Place(fighter.name, f"{number},0"))
                referee.submit(commands.Next())
                for fighter in fighters[count:]:
                    referee.submit(commands.Remove(fighter.name))
            for fighter in fighters if kind == "nobody conscious" else ():
                referee.submit(commands.Mark(fighter.name, "unconscious"))


@pytest.fixture(params=product(SHEETS, KINDS), ids=", ".join)
def bare(request, tmp_path):
    game, kind = request.param
    return Bare(tmp_path, game, kind.removesuffix(IN_TURNS), kind.endswith(IN_TURNS))


def examples(bare):
    """A value for each argument or field, by its name."""
    return {
        **dict.fromkeys(("name", "actor", "holder", "player"), bare.one),
        **dict.fromkeys(("held", "target"), bare.other),
        **dict.fromkeys(("amount", "entry"), 1),
        "move": bare.game.opening_move,
        "stat": bare.stat,
        "condition": "prone",
        "action": "drop",
        "item": "Club",
        "text": "yes",
        "to": "Zed",
        "roll": "2d6",
        "open": True,
        "state": "open",
        "sheet": bare.sheet,
        "sheets": [bare.sheet],
        "travellers": [{"sheet": bare.sheet | {"name": "Zed"}}],
        "fields": {"dice": "real"},
        "rules": {bare.rule: 1},
    }


# Each runs until it is stopped. The server is tried below, and Discord is given only new entries.
ENDLESS = ("serve", "discord")


def lines_for(bare, name, command, fight):
    """Ways to type one command, or none if it takes no fight."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    flags = {flag for each in command.params for flag in each.opts}
    if not {"fight", "file"} & {each.name for each in arguments} and "--fight" not in flags:
        return []
    one, other, move = bare.one, bare.other, bare.game.opening_move
    by_hand = {
        "odds": [[*words, "--fight", fight] for words in ([one], [move, one], [move, one, other])],
        "do": [[fight, each.name, one] for each in bare.game.moves],
        "add": [[fight, one], [fight, f"2 Rats: {bare.stat}=1"]],
        "answer": [[fight, "yes"]],
        "set": [[fight, one, "dice=real"]],
        "import": [[fight, f"example:{bare.game.id}"]],
        "hold": [[fight, one, other, grip] for grip in ("1", "neck", "--off")],
        "place": [[fight, one, at] for at in ("0,0", "--off")],
        "house": [[fight, f"{bare.rule}=1"]],
        "replay": [[fight, "--all"], [fight, 1]],
        "next": [[fight], [fight, "--stop"]],
        "simulate": [[fight, "--runs", 2, "--jobs", 1]],
        "log": [[fight, "--format", form] for form in ("text", "md", "csv")],
        "roster": [[fight], *([fight, "--format", form] for form in ("csv", "toml", "md", "yaml"))],
    }
    values = examples(bare) | {"fight": fight, "file": fight}
    lines = by_hand.get(name) or [[values[a.name] for a in arguments if a.required]]
    extras = [extra for extra in (["--json"], ["--as", one]) if extra[0] in flags]
    return [*lines, *([*lines[0], *extra] for extra in extras)]


def test_every_command_works_or_says_why_not(bare):
    context, fight, tried = click.Context(group), bare.folder / "copy.fight", set()
    phrases = f"show\n{bare.one}\nnext\nadvice {bare.one}\nwait\nlog\nundo\n"
    for name in set(group.list_commands(context)) - set(ENDLESS):
        for line in lines_for(bare, name, group.get_command(context, name), fight):
            shutil.copy(bare.path, fight)
            ran = run(name, *line, stdin=phrases)  # a crash is raised here
            assert ran.status in (0, 2), (name, line)
            assert "Usage:" not in ran.err, (name, line)
            assert (ran.out if ran.status == 0 else ran.err).strip(), (name, line)
            assert run("show", fight).status == 0
            tried.add(name)
    assert {"do", "show", "play", "simulate", "sheet"} < tried


def bodies(bare):
    """One of each command, with the fields that it cannot do without, and every move."""
    values = examples(bare)
    for kind in get_args(commands.Command):
        fields = kind.__struct_fields__[: -len(kind.__struct_defaults__) or None]
        yield {"command": kind.__struct_config__.tag} | {name: values[name] for name in fields}
    yield from moves(bare.game, bare.one, [bare.other], force=True)


def test_every_route_answers_or_says_why_not(bare, monkeypatch):
    monkeypatch.setattr(Rates, "allows", lambda self, visitor: True)
    table = Table(bare.folder, bare.game.id)
    try:
        referee, answers = table.served.open_fight.referee, {}
        for seat in ("GM", None, *list(referee.fight.fighters)[:1]):
            client = table.gm if seat == "GM" else table.player(seat)
            seen = looks(client, bare.game, bare.one, [bare.other])
            assert seen["/", "{}"][0] == seen["/api/fight", "{}"][0] == 200
            answers |= {(seat, *route): answer for route, answer in seen.items()}
        before = referee.fight
        for body in bodies(bare):
            answer = table.gm.attempt(version=str(referee.revision), **body)
            answers[str(body)] = answer.status_code, answer.text
            if answer.is_success:
                referee.submit(commands.Redo() if body["command"] == "undo" else commands.Undo())
        assert referee.fight == before
        roster = bare.game.example().read_bytes()
        query = {"joining": "true", "version": table.gm.fight()["version"]}
        for path in (each.path for each in ENDPOINTS if each.method == "POST"):
            for content in (roster, b"{}", b'{"phrase": "next"}'):
                answer = table.gm.post(path, params=query, content=content)
                answers[path, content[:9]] = answer.status_code, answer.text
    finally:
        table.stop()
    for asked, (status, text) in answers.items():
        assert status < 500, asked
        assert status < 400 or not JARGON.search(text), asked
