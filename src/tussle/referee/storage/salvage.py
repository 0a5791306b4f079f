"""Reading what can be read of a damaged file, and trusting only what its checksums prove."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from tussle.errors import FightFileError
from tussle.referee.storage import fight_file
from tussle.referee.storage.log import Link, checksum_of

_PAGE = 4096
_ROOT = 2 * _PAGE  # where the table of entries starts
_LEAF = 13  # the first byte of a page that holds rows
_LONGEST_GAP = 1000  # entries missing in a row, after which there are taken to be no more
_CRC_32 = 0xEDB88320
_ROWS = """
SELECT revision, CAST(kind AS BLOB), head, parent, redo, depth, checksum,
    CAST(effects AS BLOB), CAST(snapshot AS BLOB), story_checksum, CAST(story AS BLOB)
FROM entries
"""


class Salvaged(Struct, frozen=True):
    """An entry, without whichever half of it is lost."""

    revision: int
    link: Link | None = None
    effects: bytes = b"[]"
    snapshot: bytes = b""
    story: bytes = b""
    mended: bool = False


class Remains(Struct, frozen=True):
    ruleset: str
    identity: str | None
    entries: list[Salvaged]
    cut_short: bool


def salvage(path: Path) -> Remains:
    if not path.is_file():
        raise FightFileError(f"There is no fight {path}. Check its name.")
    with suppress(FightFileError):  # lets SQLite take back a write that a crash left half done
        fight_file.connect(path).close()
    with fight_file.explained(path), TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        _with_a_new_first_page(path.read_bytes(), copy)
        with closing(sqlite3.connect(copy)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            game, identity = "", None
            with suppress(sqlite3.DatabaseError, TypeError):
                game, identity = connection.execute("SELECT * FROM fight").fetchone()
            found, unreadable = _entries(connection)
        cut_short = unreadable > max(found, default=0)
        if unreadable:
            found = {each.revision: each for each in _strays(copy) if each.link} | found
    entries = [found.get(n, Salvaged(n)) for n in range(1, max(found, default=0) + 1)]
    return Remains(str(game), str(identity or ""), entries, cut_short)


def _with_a_new_first_page(data: bytes, copy: Path) -> None:
    """The first page has only the header and the schema, so any fight's will do."""
    with closing(fight_file.blank("")) as blank:
        fight_file.save_as(blank, copy)
    first = bytearray(copy.read_bytes()[:_PAGE])
    pages = max(3, -(-len(data) // _PAGE))
    first[28:32] = pages.to_bytes(4)
    copy.write_bytes((first + data[_PAGE:]).ljust(pages * _PAGE, b"\0"))


def _entries(connection: sqlite3.Connection) -> tuple[dict[int, Salvaged], int]:
    """By revision, and the last that could not be read. One at a time, to get past bad pages."""
    found: dict[int, Salvaged] = {}
    last = unreadable = 0
    for revision in count(1):
        if revision > last + _LONGEST_GAP:
            break
        try:
            row = connection.execute(f"{_ROWS} WHERE revision = ?", (revision,)).fetchone()
        except (sqlite3.DatabaseError, MemoryError):
            unreadable = revision
            continue
        if row:
            found[revision], last = _proved(row), revision
    return found, unreadable


def _strays(copy: Path) -> Iterator[Salvaged]:
    """A bad page can hide sound ones that it points to. So read each as if it were the table."""
    data = copy.read_bytes()
    for at in range(_ROOT + _PAGE, len(data), _PAGE):
        if data[at] == _LEAF:
            with copy.open("r+b") as file:
                file.seek(_ROOT)
                file.write(data[at : at + _PAGE])
            with closing(sqlite3.connect(copy)) as connection:
                connection.text_factory = bytes
                with suppress(sqlite3.DatabaseError, MemoryError):
                    yield from map(_proved, connection.execute(_ROWS))


def _proved(row: Any) -> Salvaged:
    revision, kind, *numbers, checksum, effects, snapshot, story_checksum, story = row
    effects, snapshot, story = (part or b"" for part in (effects, snapshot, story))
    told = _mended(story, crc32(story), story_checksum) or b""
    mended = bool(told) and crc32(story) != story_checksum
    fields: list[Any] = [revision, (kind or b"").decode(errors="replace"), *numbers]
    link = Link(*fields)
    actual = checksum_of(link, effects, snapshot)
    if actual != checksum:
        for other in _with_a_bit_flipped(link):
            if checksum_of(other, effects, snapshot) == checksum:
                return Salvaged(revision, other, effects, snapshot, told, mended=True)
    if (both := _mended(effects + snapshot, actual, checksum)) is None:
        return Salvaged(revision, story=told)
    parts = both[: len(effects)], both[len(effects) :]
    return Salvaged(revision, link, *parts, told, mended or actual != checksum)


def _with_a_bit_flipped(link: Link) -> Iterator[Link]:
    for kind in ("command", "undo", "redo", "waiting", "cancel"):
        yield replace(link, kind=kind)
    for name in ("head", "parent", "redo", "depth"):
        if isinstance(number := getattr(link, name), int):
            yield from (replace(link, **{name: number ^ 1 << bit}) for bit in range(20))


def _mended(data: bytes, actual: int, wanted: object) -> bytes | None:
    """The data, if it is sound or one bit from it. A CRC tells which bit that is.

    A flipped bit changes a CRC by a pattern that depends only on how far it is from the end.
    """
    if not isinstance(wanted, int):
        return None
    difference = actual ^ wanted
    if difference.bit_count() <= 1:  # sound, unless the flip is in the checksum itself
        return data
    pattern = 1
    for bit in reversed(range(8 * len(data))):
        pattern = pattern >> 1 ^ (_CRC_32 if pattern & 1 else 0)
        if pattern == difference:
            mended = bytearray(data)
            mended[bit // 8] ^= 1 << bit % 8
            return bytes(mended)
    return None
