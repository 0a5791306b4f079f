"""Telling which form a roster is in, from its name and its content, and reading that form."""

import re
from contextlib import suppress
from pathlib import PurePath

from tussle.engine.kinds import as_text
from tussle.errors import UnreadableInput
from tussle.imports import FIGHT_MARK
from tussle.imports.any_game import field_in_any_game, means_name, rules_out_stat_blocks
from tussle.imports.documents import parsing
from tussle.imports.documents.shapes import read_document
from tussle.imports.field_lists import field_lists
from tussle.imports.lines import is_comment, is_fighter, read_lines
from tussle.imports.notes import below_front_matter, read_note
from tussle.imports.records import Findings, Record, name_in
from tussle.imports.sides import is_section
from tussle.imports.source import decode
from tussle.imports.stat_blocks.finding import (
    game_laid_out,
    is_marked,
    read_entries,
    read_stat_blocks,
)
from tussle.imports.tables import markdown, separated
from tussle.imports.tables.layout import read_grid, read_grids

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUFFIXES = {".json": "json", ".jsonl": "json", ".toml": "toml", ".yaml": "yaml", ".yml": "yaml"}
_SUFFIXES |= {".csv": "table", ".tsv": "table", ".md": "markdown", ".markdown": "markdown"}
_SAMPLE = 200_000
_TRIED = 30_000
_TOML = re.compile(r"""\[\[?[\w "'.-]{1,200}\]\]?\s*(#.*)?$|(?!sep=)[\w"'. -]{1,200}=\s*\S""")
_TITLE = re.compile(r"""\[\[?\w[^\[\]{}"=]{0,200}\]\]?[^\[\]{}=]*""")
_KEY = re.compile(r"^[ {-]*+(\w{1,30}): ", re.MULTILINE)
_NUMBERED_KEY = re.compile(r"(?:^[ -]*+|[{,] ?)([\w-]{1,30}): \d", re.MULTILINE)
_YAML = re.compile(r"---|- |[^,;\t|\n]{1,100}:(\s|$)")
_PASTED_WITH_IT = re.compile(r"^```\w*[ \t]*$|\x1b\[[\d;]*m", re.MULTILINE)  # a fence, or colour


def read_form(data: bytes, encoding: str | None, found: Findings) -> None:
    if data.startswith(FIGHT_MARK):
        raise UnreadableInput(
            f"{found.name} is a fight, not a roster. Open it, and save its fighters as one.",
            terminal="`tussle roster FIGHT -o FILE` does that.",
        )
    if data.startswith(_WORKBOOK_MARKS):
        from tussle.imports.tables import workbooks  # few runs need zipfile and subprocess

        read_grids(workbooks.read_workbook(data, found), found)
        return
    text = decode(data, found.name, encoding, found.notices)
    form = _SUFFIXES.get(PurePath(found.name).suffix.lower())
    if "```" in text or "\x1b" in text:
        text = _PASTED_WITH_IT.sub("", text, count=_SAMPLE)
    if not text.strip():
        return
    found.text = text
    game = None if form in ("json", "toml", "yaml") else game_laid_out(text)
    if game and not _is_a_roster(text, form):
        read_stat_blocks(_less_front_matter(text, found), game, found)
    else:
        _read_as(_form(text[:_SAMPLE], form), text, found)


def _less_front_matter(text: str, found: Findings) -> str:
    """A line of dashes can also be a rule between stat blocks."""
    body = below_front_matter(text) if re.match(r"\s*---\n\w+:", text) else None
    if not body or _is_more_yaml(body) or not game_laid_out(body):
        return text
    found.notices.append(f"The front matter of {found.name} was passed over.")
    return body


def _read_as(form: str, text: str, found: Findings) -> None:
    if form == "lines":
        read_lines(text, found)
    elif form == "markdown":
        read_note(text, found)
    elif form == "table":
        read_grid(separated.read_separated(text, found.name), found)
    elif not read_entries(document := parsing.parse(text, form, found.name), found):
        read_document(document, found)


def _is_a_roster(text: str, by_suffix: str | None) -> bool:
    """A roster can quote a stat block, in a cell or in its prose, and is a roster still."""
    trial, form = Findings(""), _form(text[:_TRIED], by_suffix)
    with suppress(UnreadableInput):
        _read_as(form, text if form in ("json", "toml") else text[:_TRIED], trial)
    stats = [heading for each in trial.records if name_in(each) for heading in _numbers(each)]
    if form == "yaml" and any(map(_has_a_blocks_line, trial.records)):
        return False
    if form not in ("markdown", "lines"):
        return bool(stats) and (form != "table" or _starts_with_headings(text))
    return any(map(rules_out_stat_blocks, stats))


def _has_a_blocks_line(record: Record) -> bool:
    """With a colon after each label, a stat block is YAML too."""
    return any(
        is_marked(f"{column.heading} {value}")
        for column, value in record.cells
        if isinstance(value, str) and field_in_any_game(column.heading) not in (None, "notes")
    )


def _starts_with_headings(text: str) -> bool:
    """Further down, a stat block's broken line can look like them."""
    top = "\n".join(text.lstrip().split("\n", 4)[:4])
    first = re.split(r"[,;\t]", top, maxsplit=1)[0]
    return separated.has_headings(top) or means_name(first)


def _numbers(record: Record) -> list[str]:
    """The headings of its stats. A stat block's "Will +5" is not one."""
    return [
        column.heading
        for column, value in record.cells
        if field_in_any_game(column.heading) not in (None, "name", "notes")
        and as_text(value).isdecimal()
    ]


def _form(text: str, by_suffix: str | None) -> str:
    """A .csv or .md with no table in it is read as what it does hold."""
    if by_suffix not in (None, "table", "markdown"):
        return by_suffix
    is_a_note = markdown.has_table(text) or below_front_matter(text) is not None
    if by_suffix == "markdown" and is_a_note:
        return by_suffix
    if by_suffix and (markdown.has_table(text) or separated.has_headings(text)):
        return _kind_of_table(text)
    sniffed = _sniff(text)
    if _is_field_lists(text, sniffed):
        return "markdown"
    is_prose = sniffed in ("lines", "table") or any(map(is_fighter, text.split("\n")))
    return "markdown" if by_suffix == "markdown" and is_prose else sniffed


def _is_field_lists(text: str, sniffed: str) -> bool:
    """They can look like YAML or a table, and text that has fighters in those ways is left be."""
    if sniffed not in ("yaml", "table") or not any(map(name_in, field_lists(text, "The roster"))):
        return False
    trial = Findings("")
    with suppress(UnreadableInput):
        _read_as(sniffed, text, trial)
    fields = ({field_in_any_game(c.heading) for c, _ in each.cells} for each in trial.records)
    return not any("name" in each and each - {"name", None} for each in fields)


def _sniff(text: str) -> str:
    body = below_front_matter(text)
    if body is not None and (markdown.has_table(body) or not _is_more_yaml(body)):
        return "markdown"
    lines = [line for line in map(str.strip, text.split("\n")) if line and not is_comment(line)]
    # [Party] can be a title as well as a table in TOML, so what is under it decides.
    first = next((line for line in lines if not _TITLE.fullmatch(line)), "")
    if is_fighter(first) or _is_headed_fighter(lines):
        return "markdown" if markdown.has_table(text) else "lines"
    is_titled = lines and _TITLE.fullmatch(lines[0]) and not _TOML.match(first)
    if (is_titled and _has_a_table(text)) or any(map(_is_bare_headings, lines[1:2])):
        return _kind_of_table(text)
    lines = lines or [""]
    if _TOML.match(lines[0]):
        return "toml"
    if lines[0].startswith(("{", "[")):
        return "json"
    if markdown.has_table(text):
        return _kind_of_table(text)
    # A table's title can look like YAML, but not most of its rows.
    mostly = 2 * sum(_YAML.match(line) is not None for line in lines) > len(lines)
    is_yaml = _YAML.match(lines[0]) and (mostly or not separated.has_headings(text))
    return "yaml" if is_yaml else "table"


def _kind_of_table(text: str) -> str:
    """A cell of a CSV can hold a Markdown table."""
    starts_as_csv = separated.has_headings(text.partition("\n")[0], ",\t;")
    return "markdown" if markdown.has_table(text) and not starts_as_csv else "table"


def _has_a_table(text: str) -> bool:
    return markdown.has_table(text) or separated.has_headings(text, ",\t;| ")


def _is_bare_headings(line: str) -> bool:
    """No line of TOML, JSON or YAML is like that, so whatever is above it is a title."""
    return not re.search(r"[\"'=:\[{]|^- ", line) and separated.has_headings(line)


def _is_headed_fighter(lines: list[str]) -> bool:
    """Such as "NPCs:", and then one written as in `add`."""
    rest = [line for line in lines[:3] if not is_section(line) and line.strip("-=")]
    return bool(rest) and is_fighter(rest[0])


def _is_more_yaml(body: str) -> bool:
    """What follows a second --- is another document if it names a fighter, and else prose."""
    return any(map(means_name, _KEY.findall(body))) or any(
        map(field_in_any_game, _NUMBERED_KEY.findall(body))
    )
