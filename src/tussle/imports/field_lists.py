"""Field lists in a note: "StrBod: 3" in a list under a name, or "Orc: StrBod 3, PreBod 4"."""

import re
from collections.abc import Iterator

from tussle.engine.kinds import as_text
from tussle.errors import UnreadableInput
from tussle.imports.any_game import every_game, field_in_any_game, rules_out_stat_blocks
from tussle.imports.outline import sections
from tussle.imports.records import Column, Record, name_in
from tussle.sheets.field_names import plain

Pair = tuple[str, str]

_LONGEST_LINE = 500
_MOST_VALUES = 50_000
_FEWEST_STATS = 2  # one alone is as likely to be prose
_MARKUP = re.compile(r"^[\s>]*(?:[-*+•]\s+|\d{1,4}[.)]\s+)?|\*+|__|`")
_STAT = r"([^\W\d][\w -]{0,40}?)(?: ?::? ?| )([+-]?\d+(?:/\d+){0,2})\.?"
_LABELLED = r"([^:]{1,100}?) ?::? ?(.+)"
_NO_NAME = ("stats", "statblock", "attributes", "skills", "items", "gear", "equipment")


def field_lists(text: str, file: str) -> list[Record]:
    """One with no heading and no Name has no name."""
    records: list[Record] = []
    values = 0
    for title, under, lines in sections(text, part_of_the_last=_heads_a_part):
        block = Record("", [], under=under)
        for index, line in lines:
            name, pairs = _read(line)
            if not pairs:
                continue
            if (values := values + len(pairs)) > _MOST_VALUES:
                raise UnreadableInput(
                    f"{file} is past the limit of {_MOST_VALUES:,} values in field lists. "
                    "Keep the fighters in this fight."
                )
            cells = [(Column(key), value) for key, value in pairs]
            own = Record(f"line {index + 1}", cells, under=under)
            if name:
                records.append(_named(own, name))
            elif name_in(own) and name_in(block):
                records.append(block)
                block = own
            else:
                block.place = block.place or own.place
                block.cells += cells
        records.append(_named(block, "" if _heads_a_part(title) else title))
    return [record for record in records if len(set(_stats(record))) >= _FEWEST_STATS]


def less_quotations(lists: list[Record], others: list[Record]) -> list[Record]:
    """Among another game's fighters, "Str 12, Dex 18, Con 12" is quoted from a stat block."""
    stats = (
        c.heading for each in (*lists, *others) for c, v in each.cells if as_text(v).isdecimal()
    )
    if not any(map(rules_out_stat_blocks, stats)):
        return lists
    games = [names for names in every_game() if not names.ruleset.stat_blocks]
    return [
        record
        for record in lists
        if sum(any(game.canonical(c.heading) for game in games) for c in _stat_columns(record))
        >= _FEWEST_STATS
    ]


def _heads_a_part(title: str) -> bool:
    return plain(title) in _NO_NAME


def _read(line: str) -> tuple[str, list[Pair]]:
    """The name that the line starts with, if any, and its fields. Prose has none."""
    if len(line) > _LONGEST_LINE or "|" in line or "=" in line:
        return "", []
    line = " ".join(_MARKUP.sub("", line).split())
    if pairs := _only_stats(line):
        return "", pairs
    labelled = re.fullmatch(_LABELLED, line)
    if not labelled:
        return "", []
    label, rest = labelled.groups()
    if field_in_any_game(label):
        return "", [(label, rest)]
    return "" if _heads_a_part(label) else label, _only_stats(rest)


def _only_stats(text: str) -> list[Pair]:
    stats = [re.fullmatch(_STAT, part.strip()) for part in re.split("[,;·]", text) if part.strip()]
    return [(stat[1], stat[2]) for stat in stats if stat] if all(stats) else []


def _stat_columns(record: Record) -> Iterator[Column]:
    return (column for column, value in record.cells if value.lstrip("+")[:1].isdecimal())


def _stats(record: Record) -> Iterator[str]:
    return filter(None, (field_in_any_game(column.heading) for column in _stat_columns(record)))


def _named(record: Record, name: str) -> Record:
    if name and not name_in(record):
        record.cells.insert(0, (Column("name"), name))
    return record
