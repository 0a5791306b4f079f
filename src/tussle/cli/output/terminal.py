"""All printing. Users' text stays text, and colour is never the only sign of anything."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Literal

import click
import msgspec

Style = Literal["", "bold", "dim", "good", "raised", "bad", "ruling", "heading"]
Styled = tuple[str, Style]
Span = str | Styled

_CODES = {"bold": 1, "dim": 2, "good": 32, "raised": 36, "bad": 31, "ruling": 35, "heading": "1;4"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN = {
    "−": "-",
    "–": "-",
    "—": "-",
    "→": "->",
    "↑": "^",
    "×": "x",
    "÷": "/",
    "…": "...",
    "±": "+/-",
    "·": ".",
    "█": "#",
}
_NARROW = re.compile("[ -\u02ff\u2010-\u2027←-↓−█-▏]*")
_EIGHTHS = "▏▎▍▌▋▊▉"
_GUTTER = "  "


def prepare() -> None:
    """So that no console, whatever its encoding, can make printing fail."""

    def plainly(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        lost = error.object[error.start : error.end]
        return "".join(_PLAIN.get(c, "|" if c in _EIGHTHS else "?") for c in lost), error.end

    codecs.register_error("plainly", plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # an old console shows escape codes unless told to obey them


def interactive() -> bool:
    """Whether there is someone to ask."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def example(*commands: str) -> str:
    """The end of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  tussle {command}" for command in commands)


def safe(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _styled(span: Span, style: Style = "") -> Styled:
    return (safe(span), style) if isinstance(span, str) else (safe(span[0]), span[1])


def width_of(text: str) -> int:
    if _NARROW.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth  # slow to import, and Latin text and our own signs do not need it

    return max(0, int(wcswidth(text)))


def columns() -> int:
    try:
        width = int(os.environ.get("COLUMNS", 0)) or os.get_terminal_size().columns
    except (OSError, ValueError):
        width = 0
    return max(20, min(width or 100, 120))


def fits(word: str, indent: int = 0) -> bool:
    return not sys.stdout.isatty() or indent + width_of(word) <= columns()


def say(*spans: Span, indent: int = 0, hang: int | None = None, err: bool = False) -> None:
    """One line, wrapped between words on a terminal, with later lines indented by `hang`."""
    stream = sys.stderr if err else sys.stdout
    on_screen = stream.isatty()
    coloured = on_screen and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    room = columns() if on_screen else sys.maxsize
    hang = min(indent + 2 if hang is None else hang, room // 2)
    out, used = [" " * indent], indent
    for gap, pieces in _words(spans):
        length = sum(width_of(text) for text, _ in pieces) if on_screen else 0
        if gap and used + len(gap) + length > room:
            out.append("\n")
            used, gap = 0, " " * hang
        out.append(gap)
        out += [
            f"\x1b[{_CODES[style]}m{text}\x1b[0m" if coloured and style else text
            for text, style in pieces
        ]
        used += len(gap) + length
    click.echo("".join(out), file=stream, color=True if coloured else None)


def _words(spans: Iterable[Span]) -> Iterator[tuple[str, list[Styled]]]:
    """Each with the gap before it. A word can change style midway, as before a full stop."""
    gap = ""
    pieces: list[Styled] = []
    for text, style in map(_styled, spans):
        for run in re.findall(" +|[^ ]+", text):
            if not run.startswith(" "):
                pieces.append((run, style))
            elif pieces:
                yield gap, pieces
                gap, pieces = run, []
            else:
                gap += run
    if pieces:
        yield gap, pieces


def wrapped(text: str, room: int) -> list[str]:
    """Its lines, broken between words."""
    if width_of(text) <= room:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[Span]],
    *,
    right: Iterable[int] = (),
    indent: int = 0,
) -> None:
    """Columns, each wrapping under itself. Those in `right` are numbers."""
    titles = [_styled(title, "dim") for title in header]
    body = [list(map(_styled, row)) for row in rows]
    lines = [titles, *body] if header else body
    texts = [[text for text, _ in column] for column in zip(*lines, strict=True)]
    room = columns() - indent - len(_GUTTER) * (len(texts) - 1)
    widths = _widths(texts, room if sys.stdout.isatty() else sys.maxsize, titled=bool(header))
    if widths is None:
        for row in body:
            _in_a_line(titles, row, indent)
        return
    numbers = set(right)
    for line in lines:
        cells = [wrapped(text, width) for (text, _), width in zip(line, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            spans: list[Span] = []
            for index, (text, (_, style)) in enumerate(zip(parts, line, strict=True)):
                padding = " " * (widths[index] - width_of(text))
                spans += [padding, (text, style)] if index in numbers else [(text, style), padding]
                spans.append(_GUTTER)
            say(*spans, indent=indent)


def fits_in_columns(cells: Mapping[str, Sequence[str]]) -> bool:
    """Whether a table with these under their titles would wrap no cell."""
    widest = (max(*title.split(), *column, key=width_of) for title, column in cells.items())
    return fits(_GUTTER.join(widest))


def _widths(texts: list[list[str]], room: int, *, titled: bool) -> list[int] | None:
    """Titles wrap first, and then the widest columns. None if even their words do not fit."""
    widths = [max(map(width_of, column)) for column in texts]
    if sum(widths) <= room:
        return widths
    words = [max(map(width_of, " ".join(column).split()), default=0) for column in texts]
    cells = [max(map(width_of, column[1:] if titled else column), default=0) for column in texts]
    if sum(words) > room:
        return None
    for least in (list(map(max, words, cells)), words):
        while sum(widths) > room and (wide := [i for i, w in enumerate(widths) if w > least[i]]):
            widths[max(wide, key=widths.__getitem__)] -= 1
    return widths


def _in_a_line(titles: list[Styled], row: list[Styled], indent: int) -> None:
    """A row of a table that is too wide for columns: each cell follows its title."""
    spans: list[Span] = [(row[0][0].strip(), "bold")]
    for index, (text, style) in enumerate(row):
        if index and text.strip():
            title = titles[index][0].strip() if titles else ""
            spans += [_GUTTER, (f"{title}: " if title else "", "dim"), (text.strip(), style)]
    say(*spans, indent=indent)


def bar(fraction: float, length: int) -> str:
    """Anything possible gets at least a sliver."""
    whole, part = divmod(max(round(fraction * length * 8), fraction > 0), 8)
    return "█" * whole + (_EIGHTHS[part - 1] if part else "")


def notify(notices: Iterable[str]) -> None:
    for notice in notices:
        say(("Note: ", "dim"), notice, err=True)


def complain(error: Exception) -> None:
    first, *rest = f"{error} {getattr(error, 'terminal', '')}".rstrip().split("\n")
    say(("Error: ", "bad"), first, err=True)
    for line in rest:
        say(line, indent=2, err=True)


_PIECE = 1 << 20  # so that the largest grid is not held three times over


def print_json(document: object) -> None:
    """In ASCII, which reads the same whatever the console's encoding."""
    encoded = msgspec.json.encode(document)
    if not encoded.isascii():
        import json

        encoded = json.dumps(json.loads(encoded)).encode()
    for start in range(0, len(encoded), _PIECE):
        click.echo(encoded[start : start + _PIECE].decode(), nl=False)
    click.echo()
