"""A campaign, a library and the d20 games, at a usual size and at ten times that."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.timing import no_slower, process, python, race_processes, tussle
from tests.rulesets.fifth.monsters.blocks import BOOK_2014
from tests.stat_blocks.written import BOOK

PARTY, FOES, KEPT, PASTED = 5, 15, 50, 30
SIMULATED = "Three simulated rounds"
GAMES = {"Pathfinder": ("bab=3", BOOK), "fifth edition": ("level=4", BOOK_2014)}

# `new` never overwrites, so each run first deletes the last one's file.
ANEW = """
import pathlib, sys, tussle.cli
pathlib.Path(sys.argv[2]).unlink(missing_ok=True)
tussle.cli.main()
"""


def roster(path, count, training, *, npc):
    """Fighters who all differ, in rows on the map."""
    name, side = ("Foe", 1) if npc else ("Hero", -1)
    path.write_text(
        "".join(
            f"{name} {n}: str={10 + n % 9} dex={8 + n % 7} con=12 {training} hp={20 + n} ac=15 "
            f"item=Axe item-attack=5 item-damage=1d8 npc={npc} "
            f"place={n % 15 * 2},{side * (2 + n // 15 * 2)}\n"
            for n in range(1, count + 1)
        ),
        encoding="utf-8",
    )
    return path


def commands(folder, times, training, block):
    folder.mkdir()
    heroes = roster(folder / "heroes.txt", PARTY * times, training, npc=False)
    foes = roster(folder / "foes.txt", FOES * times, training, npc=True)
    last, fight, pasted = folder / "last.fight", folder / "now.fight", folder / "blocks.txt"
    pasted.write_text("\n".join([block] * PASTED * times), encoding="utf-8")
    for words in (
        ("new", last, "--roster", heroes),
        ("new", fight, "--roster", foes, "--party", last),
        ("place", fight, "players", "14,-8"),
        ("next", fight),
    ):
        process(tussle(*words), runs=1)
    return {
        "`new --party`": python(
            "-c", ANEW, "new", folder / "next.fight", "--roster", foes, "--party", last
        ),
        "A grapple": tussle("do", fight, "grapple", "Hero 1", "Foe 2", "--force"),
        "Hurting everyone": tussle("hurt", fight, "all", "0"),
        "A player's view": tussle("show", fight, "--as", "Hero 1"),
        SIMULATED: tussle("simulate", fight, "--runs", "1", "--turns", "3", "--seed", "1"),
        "Reading stat blocks": tussle("roster", pasted),
    }


def from_a_library(folder, times):
    """Each has a data folder of its own."""
    home = f"import os, tussle.cli; os.environ['TUSSLE_HOME'] = {str(folder)!r}; tussle.cli.main()"
    folder.mkdir()
    kept = roster(folder / "kept.txt", KEPT * times, "bab=3", npc=True)
    process(python("-c", home, "library", "--keep", kept), runs=1)
    return python("-c", home, "odds", "grapple", "Foe 1", "Foe 50")


def measure():
    with TemporaryDirectory() as folder, patch.dict(os.environ, TUSSLE_HOME=folder):
        for game, sheets in GAMES.items():
            large, usual = (commands(Path(folder, f"{game} {n}"), n, *sheets) for n in (10, 1))
            for work in usual:
                timings = race_processes(large[work], usual[work], runs=3)
                row = no_slower(f"{work}, {game}, at ten times the size", *timings, times=10)
                # Everyone acts, and on a map each looks at all the others, so that is a square.
                yield replace(row, target="", met=None) if work == SIMULATED else row
        libraries = (from_a_library(Path(folder, f"library {n}"), n) for n in (10, 1))
        timings = race_processes(*libraries, runs=3)
        yield no_slower("Odds for two of a library ten times the size", *timings, times=10)
