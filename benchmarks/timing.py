"""What every benchmark shares: the row that it reports, and the clocks.

    def measure():
        ours, peer = race(our_way, their_way)
        yield faster("Odds of one slam", ours, peer, times=5)

        run = process(tussle("show", "big.fight"))
        yield within("Showing 2,000 fighters", run, seconds=1, megabytes=150)

Timings are the best of several runs, since noise only ever adds time.
"""

import compileall
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

Work = Callable[[], object]


@dataclass(frozen=True)
class Row:
    """One line of the table. `met` is None for a figure that has no target."""

    work: str
    ours: str
    peer: str = ""
    figure: str = ""
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Timing:
    """How long some work took, and for a whole process the most memory that it held."""

    wall: float
    cpu: float
    megabytes: float | None = None

    def __str__(self) -> str:
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return duration(self.wall) + memory


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def timed(work: Work, *, before: Work | None = None, runs: int = 5) -> Timing:
    """Time a function. `before` runs untimed ahead of each run, to empty a cache, say."""
    return race(work, before=before, runs=runs)[0]


def race(*works: Work, before: Work | None = None, runs: int = 5) -> list[Timing]:
    """Time several functions turn about, so that a busy moment slows them all alike."""
    laps = [[_call(work, before) for work in works] for _ in range(runs)]
    return [_best(timings) for timings in zip(*laps, strict=True)]


def process(command: Sequence[str | Path], *, runs: int = 5) -> Timing:
    """Time a whole process, start-up included. It must succeed."""
    return race_processes(command, runs=runs)[0]


def race_processes(*commands: Sequence[str | Path], runs: int = 5) -> list[Timing]:
    """Time several whole processes turn about."""
    laps = [[_launch(command) for command in commands] for _ in range(runs)]
    return [_best(timings) for timings in zip(*laps, strict=True)]


def tussle(*args: str | Path) -> list[str | Path]:
    """The installed command, as a user would type it."""
    _compile_tussle()
    return [shutil.which("tussle", path=Path(sys.executable).parent) or "tussle", *args]


def python(*args: str | Path) -> list[str | Path]:
    return [sys.executable, *args]


def faster(
    work: str, ours: Timing, peer: Timing, *, times: float, megabytes: float | None = None
) -> Row:
    """A row for "at least so many times the peer's speed"."""
    ratio = peer.wall / ours.wall
    target = f"at least {times:g} times as fast" if times != 1 else "ahead"
    if megabytes:
        target += f", under {megabytes:g} MB"
    met = ratio >= times and _fits(ours, megabytes)
    return Row(work, str(ours), str(peer), f"{ratio:.1f} times as fast", target, met)


def no_slower(work: str, ours: Timing, peer: Timing, *, times: float) -> Row:
    """A row for "at most so many times as long as the peer"."""
    ratio = ours.wall / peer.wall
    figure, target = f"{ratio:.2f} times as long", f"at most {times:g} times as long"
    return Row(work, str(ours), str(peer), figure, target, ratio <= times)


def within(work: str, ours: Timing, *, seconds: float, megabytes: float | None = None) -> Row:
    """A row for a fixed budget of time, and perhaps of memory."""
    target = f"under {seconds:g} s" + (f" and {megabytes:g} MB" if megabytes else "")
    return Row(work, str(ours), target=target, met=ours.wall < seconds and _fits(ours, megabytes))


@cache
def _compile_tussle() -> None:
    """Installing compiles a package, as it did the peer. An editable install does not."""
    compileall.compile_dir(Path(find_spec("tussle").origin).parent, quiet=1)


def _fits(timing: Timing, megabytes: float | None) -> bool:
    return megabytes is None or timing.megabytes is None or timing.megabytes < megabytes


def _best(timings: Sequence[Timing]) -> Timing:
    return Timing(
        wall=min(timing.wall for timing in timings),
        cpu=min(timing.cpu for timing in timings),
        megabytes=max(timing.megabytes or 0 for timing in timings) or None,
    )


def _call(work: Work, before: Work | None) -> Timing:
    if before:
        before()
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return Timing(time.perf_counter() - wall, time.process_time() - cpu)


# A child's peak memory starts at its parent's, so a small process does the launching.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
quiet = subprocess.DEVNULL
run = subprocess.run(sys.argv[1:], stdin=quiet, stdout=quiet, stderr=subprocess.PIPE, text=True)
if run.returncode:
    sys.exit(run.stderr or run.returncode)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, peak / 1e6)
"""


def _launch(command: Sequence[str | Path]) -> Timing:
    if os.name != "posix":  # no way to ask a finished child for its memory
        return _call(lambda: subprocess.run(command, check=True, capture_output=True), None)
    report = subprocess.check_output(python("-S", "-c", _LAUNCHER, *command), text=True)
    return Timing(*map(float, report.split()))
