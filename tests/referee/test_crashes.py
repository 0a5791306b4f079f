import os
import signal
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen

import pytest

from tests.fights import saved
from tussle.referee.referee import Referee

WRITER = Path(__file__).with_name("endless_writer.py")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forking makes 200 writers affordable")
def test_a_writer_killed_at_200_random_moments_loses_nothing_and_leaves_no_half(tmp_path):
    path = saved(tmp_path, "Ann: strbod=0 prebod=1", "Bo: prebod=1")
    rng, saved_so_far = Random(3), 0
    with Popen([sys.executable, WRITER, path], stdin=PIPE, stdout=PIPE, text=True) as writers:
        for round in range(200):
            print(file=writers.stdin, flush=True)
            writer = int(writers.stdout.readline())
            # Every other writer gets one through first, however busy the machine is.
            acknowledged = saved_so_far + sum(1 for _ in islice(writers.stdout, round % 2))
            time.sleep(rng.uniform(0, 0.02))
            os.kill(writer, signal.SIGKILL)
            acknowledged += len(list(iter(writers.stdout.readline, "dead\n")))

            with Referee.open(path) as referee:
                ann, bo = referee.fight.fighters.values()
                saved_so_far = referee.revision - 1
            # The one in flight may have landed too, and if so then whole: a blow, and two actions.
            assert saved_so_far in (acknowledged, acknowledged + 1)
            assert bo.damage == ann.spent == bo.spent == saved_so_far
    with Referee.open(path) as referee:
        assert len(referee.log()) == saved_so_far + 1 > 100
