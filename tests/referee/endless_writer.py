"""For each line read, forks a process that strikes Bo until it is killed."""

import os
import sys
from pathlib import Path

from tussle.referee.commands import Do
from tussle.referee.referee import Referee


def write_for_ever(path):
    referee = Referee.open(path)
    os.write(1, f"{os.getpid()}\n".encode())
    while True:
        referee.submit(Do("strike", "Ann", "Bo", dice="7 / 1"))
        os.write(1, b"acknowledged\n")


if __name__ == "__main__":
    for _ in sys.stdin:
        if not (child := os.fork()):
            write_for_ever(Path(sys.argv[1]))
        os.waitpid(child, 0)
        os.write(1, b"dead\n")
