"""A study as a file: its numbers for a spreadsheet, or a picture."""

from collections.abc import Callable
from typing import Any

from tussle.analysis.answers import Answer

MEDIA_TYPES = {"csv": "text/csv", "svg": "image/svg+xml", "png": "image/png"}


def write_study(
    answer: Answer[Any], form: str, tell: Callable[[str], object] = lambda warning: None
) -> bytes:
    """`tell` hears of letters that no font has. Each writer is slow to import."""
    if form == "csv":
        from tussle.imports.tables.separated import for_excel, write_separated

        return for_excel(write_separated(answer.rows()))
    from tussle.analysis.output.plots import plot

    return plot(answer.charts(), "svg" if form == "svg" else "png", tell)
