"""Finding stat blocks in a roster: their layout picks the game, whose reader makes the records."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from tussle import rulesets
from tussle.engine.kinds import LONGEST_NAME
from tussle.engine.ruleset import Ruleset
from tussle.engine.stat_blocks import Layout, StatBlock
from tussle.errors import AmbiguousInput, UnreadableInput, sentence
from tussle.imports.records import Column, Findings, Record
from tussle.imports.stat_blocks.mending import read_lines_beside, without_lines
from tussle.imports.stat_blocks.plain_text import plain_text
from tussle.names import fold, listed
from tussle.sheets.amending import LONGEST_NOTE
from tussle.sheets.field_names import MOST_LISTED, FieldNames

LONGEST = 2_000_000  # characters
UNNAMED, TO_CHECK = "Creature", "To check"

_FEWEST_MARKS = 2  # one alone is as likely to be prose
_FOR_PROSE = ("", ".txt", ".md", ".html", ".htm")
_SAMPLE = 50_000


def game_laid_out(text: str) -> Ruleset | None:
    """The game whose stat blocks this is most like, if it is like any."""
    if not (layouts := _layouts()):
        return None
    # A saved page can begin with a great deal that is not seen.
    plain = plain_text(text[: LONGEST if text.lstrip().startswith("<") else _SAMPLE])
    marks = {game: len(layout.marks_in(plain)) for game, layout in layouts.items()}
    best = max(marks, key=marks.__getitem__)
    return best if marks[best] >= _FEWEST_MARKS else None


def is_marked(line: str) -> bool:
    """Whether it is written as only some game's stat blocks are."""
    return any(layout.marks_in(line) for layout in _layouts().values())


def read_stat_blocks(text: str, game: Ruleset, found: Findings) -> None:
    if len(text) > LONGEST:
        raise UnreadableInput(
            f"{found.name} is past the limit of {LONGEST:,} characters of stat blocks. "
            "Keep those in this fight."
        )
    plain = plain_text(without_lines(text))
    layouts = _layouts()
    for other, layout in layouts.items():
        if other is game or len(layout.marks_in(plain)) == len(layout.marks):
            found.games.add(other.id)
    _take(layouts[game].read(plain), found)
    if "=" in text:
        read_lines_beside(text, FieldNames(game), found)


def read_entries(document: Any, found: Findings) -> bool:
    """Whether a document is of stat blocks: one, a list of them, or a list under a key."""
    inside = list(document.values()) if isinstance(document, dict) else []
    lists = [each for each in ([document], document, inside, *inside) if isinstance(each, list)]
    for game, layout in _layouts().items():
        if entries := next((each for each in lists if any(map(layout.is_entry, each))), None):
            found.games.add(game.id)
            _take((_entry(layout, each) for each in entries), found)
            return True
    return False


def what_is_missing(text: str, asked: Ruleset | None) -> str:
    """Why text is no stat block, of the game asked for or else of those that it is most like."""
    plain = plain_text(text[:_SAMPLE])
    layouts = {game: each for game, each in _layouts().items() if asked in (None, game)}
    marks = {game: layout.marks_in(plain) for game, layout in layouts.items()}
    return " ".join(
        f"As a stat block of {game.title}, it lacks {listed(lacking, 'and')}."
        for game, layout in layouts.items()
        if len(marks[game]) == max(map(len, marks.values()))
        and (lacking := [part for part in layout.marks if part not in marks[game]])
    )


@contextmanager
def if_meant_as_a_block(found: Findings, asked: Ruleset | None) -> Iterator[None]:
    """Adds to a refusal what the text lacks as a stat block, if it is at all like one."""
    try:
        yield
    except (UnreadableInput, AmbiguousInput) as fault:
        if found.has_stat_blocks or PurePath(found.name).suffix.lower() not in _FOR_PROSE:
            raise
        plain = plain_text(found.text[:_SAMPLE])
        if cousin := _cousin(plain):
            raise UnreadableInput(
                f"That looks like a stat block of {cousin}, which Tussle has no rules for. "
                f"Give one of {listed(game.title for game in _layouts())}."
            ) from None
        if not (plain and (asked in _layouts() or is_marked(plain))):
            raise
        told = f"{fault}\n{what_is_missing(found.text, asked)}".strip()
        raise UnreadableInput(told, terminal=fault.terminal) from None


def _cousin(plain: str) -> str | None:
    cousins = (each for layout in _layouts().values() for each in layout.cousins.items())
    return next((name for name, mark in cousins if re.search(mark, plain)), None)


def _layouts() -> dict[Ruleset, Layout]:
    return {game: game.stat_blocks for game in rulesets.rulesets() if game.stat_blocks}


def _entry(layout: Layout, value: Any) -> StatBlock:
    if layout.is_entry(value):
        return layout.read_entry(value)
    return StatBlock(problems=["it lacks keys that the other creatures have; take it out"])


def _take(blocks: Iterable[StatBlock], found: Findings) -> None:
    found.has_stat_blocks = True
    namesakes: Counter[str] = Counter()
    for number, block in enumerate(blocks, 1):
        name = block.name[: LONGEST_NAME - 5].strip() or UNNAMED
        namesakes[fold(name)] += 1
        if namesakes[fold(name)] > 1:
            name = f"{name} {namesakes[fold(name)]}"
        place = f"stat block {number} ({name})" if block.name else f"stat block {number}"
        for problem in block.problems:
            found.problem([place], sentence(problem))
        if not block.name:
            found.notices.append(f"Stat block {number} has no name, so it is called {name}.")
        found.notices += (f"{name}: {doubt}" for doubt in block.doubts)
        values = {"name": name, "npc": True} | block.fields | {"notes": dict(_notes(block))}
        cells = [] if block.problems else [(Column(key), each) for key, each in values.items()]
        found.add(Record(place, cells))


def _notes(block: StatBlock) -> Iterator[tuple[str, str]]:
    """As much as a sheet has room for. The doubts stay with it, for a notice is soon gone."""
    doubts = [(TO_CHECK, " ".join(block.doubts))] if block.doubts else []
    for heading, text in [*doubts, *block.kept.items()][:MOST_LISTED]:
        cut = text if len(text) <= LONGEST_NOTE else text[: LONGEST_NOTE - 1] + "…"
        yield heading[: LONGEST_NAME - 5].strip() or "Text", cut
