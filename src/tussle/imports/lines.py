"""A fighter on each line, as on the command line."""

import re

from tussle.errors import UnreadableInput
from tussle.imports.any_game import field_in_any_game
from tussle.imports.documents.parsing import MOST_VALUES
from tussle.imports.outline import outline
from tussle.imports.records import Column, Findings, Record, too_many_fighters
from tussle.imports.tables.markdown import plain_text
from tussle.names import listed, narrow, quoted
from tussle.sheets.inline import read_inline

_FIGHTER = re.compile(r"[^=\n]{1,100}:[*_]{0,3}\s*([\w-]+) ?=")
_KEY = re.compile(r"([\w-]+) ?=")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,4}[.)])\s+(?:\[[ xX]\]\s+)?")
_COMMENT = re.compile(r"\s*(?:#(?!\d)|//)")  # #2 is a name
_TITLE = re.compile(r"\s*\[[^\[\]=]*\]\s*")


def is_fighter(line: str) -> bool:
    return _FIGHTER.match(narrow(line[:200])) is not None


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def read_lines(text: str, found: Findings) -> None:
    """Every line is a fighter, a heading or a comment."""
    if text.count("\n") > MOST_VALUES:
        raise too_many_fighters(found.name)
    silenced = []
    for index, line, under in outline(text, markdown=False):
        if not is_comment(line) and not _TITLE.fullmatch(line):
            _read_line(line, index, under, found)
        elif is_fighter(line):
            silenced.append(quoted(line.partition(":")[0].strip()))
    if silenced:
        found.notices.append(f"Left out, as comments: {listed(silenced, 'and')}.")


def read_lines_among_prose(text: str, found: Findings) -> None:
    """A line is a fighter if it is written as one, and gives a field of some game."""
    others = []
    for index, line, under in outline(text, markdown=True):
        if "|" in line or not is_fighter(line):
            continue
        if not is_comment(line) and any(map(field_in_any_game, _KEY.findall(narrow(line[:500])))):
            _read_line(line, index, under, found)
        else:
            others.append(quoted(line.strip()))
    if others:
        found.notices.append(f"Left out, as no fighter: {listed(others, 'and')}.")


def _read_line(line: str, index: int, under: str, found: Findings) -> None:
    place, cells = f"line {index + 1}", []
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    if line.startswith(("*", "_", "[")) and (start := _FIGHTER.match(narrow(line[:200]))):
        line = f"{plain_text(line[: start.start(1)].strip())} {line[start.start(1) :]}"
    try:
        cells = [(Column(key), value) for key, value in read_inline(line).items()]
    except UnreadableInput as problem:
        found.problem([place], str(problem))
    found.add(Record(place, cells, under=under, one_line=True))
