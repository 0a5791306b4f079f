"""Run the benchmarks and print one Markdown table: `python -m benchmarks [TOPIC ...]`.

A topic is a module of this folder with a `measure()` that yields rows. The exit status is 1 if
a target is missed.
"""

import argparse
import importlib
import sys
from pathlib import Path

from benchmarks.timing import Row

HEADINGS = ("Work", "Tussle", "Peer", "Figure", "Target", "Met")
VERDICTS = {True: "yes", False: "NO", None: ""}


def topics() -> list[str]:
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [path.stem for path in modules if "\ndef measure(" in path.read_text(encoding="utf-8")]


def table(rows: list[Row]) -> str:
    cells = [HEADINGS]
    cells += [(r.work, r.ours, r.peer, r.figure, r.target, VERDICTS[r.met]) for r in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [list(map(str.ljust, line, widths)) for line in cells]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> int:
    known = topics()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topic", nargs="*", help=f"any of {', '.join(known)}; all by default")
    chosen = parser.parse_args().topic or known
    if unknown := [topic for topic in chosen if topic not in known]:
        parser.error(f"no topic {unknown[0]!r}: choose from {', '.join(known)}")

    rows: list[Row] = []
    for topic in chosen:
        print(f"Measuring {topic} ...", file=sys.stderr)
        rows += importlib.import_module(f"benchmarks.{topic}").measure()
    print(table(rows))
    return int(any(row.met is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
