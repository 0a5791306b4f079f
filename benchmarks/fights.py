"""A long fight and a crowded one, each as a whole `tussle` process."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tussle as api
from benchmarks.timing import no_slower, process, race_processes, tussle, within
from tussle.referee.commands import Do, Heal
from tussle.referee.referee import Referee

COMMANDS = 10_080  # late between two snapshots, which is the slowest place to open a fight
CROWD = 2000


def _long_fight(new: Path, long: Path) -> None:
    with Referee.open(new) as start:
        referee = Referee.resume(None, start.ruleset, start.fight)
    rng = Random(1)
    for _ in range(COMMANDS // 2):
        referee.submit(Do("strike", "Ann", "Guard"), rng=rng)
        referee.submit(Heal("Guard", 99))
    referee.save_as(long)


def measure():
    with TemporaryDirectory() as folder:
        new, long, crowded = (Path(folder, name) for name in ("new", "long", "crowded"))
        api.Fight.new(api.load_roster("example:oath"), path=new).close()
        _long_fight(new, long)
        moves = [tussle("do", fight, "strike", "Ann", "Bram", "--force") for fight in (long, new)]
        yield no_slower(
            "One `do` after 10,000 commands, beside a new fight",
            *race_processes(*moves, runs=9),
            times=1.5,
        )

        crowd = [api.fighter(f"Fighter {n}", strbod=4, prebod=4, health=9) for n in range(CROWD)]
        with api.Fight.new(crowd, path=crowded) as fight:
            fight.next()
        for words in (["do", "strike", "Fighter 7", "Fighter 1999", "--force"], ["next"], ["show"]):
            run = process(tussle(words[0], crowded, *words[1:]))
            yield within(f"`{words[0]}` with 2,000 fighters", run, seconds=1, megabytes=150)
