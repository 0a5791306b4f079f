"""What the studies' commands share: comparing, the progress bar, and writing a file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import click

from tussle.analysis.answers import Answer
from tussle.analysis.output.charts import Chart
from tussle.analysis.progress import Progress
from tussle.cli.input import flags as shared
from tussle.cli.output import terminal
from tussle.cli.output.terminal import say
from tussle.errors import UnreadableInput
from tussle.exports.studies import MEDIA_TYPES, write_study
from tussle.names import quoted

S = TypeVar("S")

_PATIENCE = 0.7  # seconds before the bar appears
_INTERRUPTED = 130

compare_flags = shared.together(
    click.option(
        "--compare",
        multiple=True,
        metavar="NAME=VALUE",
        help="Also run it with this house rule, and show the difference.",
    ),
    click.option(
        "--compare-rules", type=shared.FILE, multiple=True, help="The same, with rules from TOML."
    ),
)


jobs_flag = click.option("--jobs", type=int, help="How many cores to use; by default, all.")


def _form_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _known_format(context: click.Context, flag: click.Parameter, path: Path | None) -> Path | None:
    if path and _form_of(path) not in MEDIA_TYPES:
        raise UnreadableInput(f"{quoted(path.name)} must end in .csv, .svg or .png.")
    if path and not path.parent.is_dir():
        raise UnreadableInput(f"There is no folder {quoted(path.parent)} to write in. Make it.")
    return path


output_flag = click.option(
    "-o", "--output", type=shared.FILE, callback=_known_format, help="Write .csv, .svg or .png."
)


def run(ask: Callable[..., Answer[S]], flags: shared.Flags, *passed_on: str) -> Answer[S]:
    """Asks with the flags that are `passed_on` as they are, and writes any file."""
    changes = shared.house_rules({"rule": flags["compare"], "rules": flags["compare_rules"]})
    with _watched() as progress:
        answer = ask(compare=changes, progress=progress, **{key: flags[key] for key in passed_on})
    if flags.get("output"):
        _write(flags, answer)
    return answer


@contextmanager
def _watched() -> Iterator[Progress]:
    """A bar on a terminal once the work proves long, and a clean stop on Ctrl-C."""
    due, steps = monotonic() + _PATIENCE, 1000
    bars: list[Any] = []

    def progress(done: float) -> None:
        if not bars and monotonic() > due and sys.stderr.isatty():
            bar: Any = click.progressbar(length=steps, label="Working", file=sys.stderr, width=24)
            bars.append(stack.enter_context(bar))
        for bar in bars:
            if (more := int(done * steps) - bar.pos) > 0:
                bar.update(more)

    try:
        with ExitStack() as stack:
            yield progress
    except KeyboardInterrupt:
        terminal.say("Stopped. Nothing was changed or written.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None


def _write(flags: shared.Flags, answer: Answer[S]) -> None:
    from tussle.cli import files

    path = flags["output"]
    content = write_study(answer, _form_of(path), lambda warning: say(warning, err=True))
    files.deliver(content, path, *flags["roster"])


def tables(charts: list[Chart], refusals: Iterable[str]) -> None:
    """Of things that are varied. With one axis, a comparison goes in one table."""
    for together in [[chart] for chart in charts] if charts[0].down else [charts]:
        _table(together)
    if refusal := next(filter(None, refusals), ""):
        say(("A dash is a move that is not legal: ", "dim"), refusal)


def _table(charts: list[Chart]) -> None:
    """The first axis goes down, since a terminal has more rows than columns."""
    chart = charts[0]
    say((f"{chart.title}: {chart.measure}", "heading"))
    places = [str(place) for place in chart.places]
    columns = [(name, list(map(c.said, row))) for c in charts for name, row in c.rows.items()]
    corner = f"{chart.across} \\ {chart.down}" if chart.down else chart.across
    width = 2 + max(len(text) for name, cells in columns for text in (name, *cells))
    fitting = max(1, (terminal.columns() - max(map(len, [corner, *places]))) // width)
    for start in range(0, len(columns), fitting):
        names, cells = zip(*columns[start : start + fitting], strict=True)
        rows = zip(places, *cells, strict=True)
        terminal.table([corner, *names], rows, right=range(1 + len(names)))
        say()
