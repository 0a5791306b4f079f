"""The GM's own fighters, kept from one evening to the next and had by name."""

from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.errors import UnreadableInput
from tussle.home import data_folder, unwritable, write_privately
from tussle.names import fold, quoted, same
from tussle.plurals import singular
from tussle.sheets.fighters import Sheets

Sheet = dict[str, Any]


def library_folder() -> Path:
    return data_folder() / "library"


def to_keep(sheets: Sheets, fighter: Fighter) -> Sheet:
    return sheets.lasting_part(sheets.write(fighter, flat=False))


class Library:
    """One game's, as it is when first read.

    Each fighter is a file, so that neither two writers nor a damaged file can lose the others.
    """

    def __init__(self, game: Ruleset) -> None:
        self.game = game
        self._folder = library_folder() / game.id

    @cached_property
    def _files(self) -> dict[Path, Sheet | None]:
        read = {path: _read(path) for path in self._folder.glob("*.json")}
        return {path: read[path][1] for path in sorted(read, key=lambda path: -read[path][0])}

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        """By name, the latest first."""
        return {sheet["name"]: sheet for sheet in self._files.values() if sheet}

    @property
    def notices(self) -> list[str]:
        damaged = (path for path, sheet in self._files.items() if not sheet)
        return [
            f"{path} cannot be read, and is left out. Mend it or delete it." for path in damaged
        ]

    def named(self, name: str) -> Sheet | None:
        return self.sheets.get(same(name, self.sheets) or "")

    def find(self, name: str) -> Sheet | None:
        """By its whole name, or the plural of that."""
        return self.named(name) or self.named(singular(name))

    def keep(self, sheet: Sheet) -> None:
        """It takes the place of any other of that very name."""
        from hashlib import blake2s  # a name may be unfit for a file's

        stem = blake2s(fold(sheet["name"]).encode(), digest_size=8).hexdigest()
        write_privately(self._folder / f"{stem}.json", msgspec.json.encode(sheet))

    def remove(self, name: str) -> Sheet:
        if (sheet := self.named(name)) is None:
            raise UnreadableInput(
                f"{quoted(name)} is not in your library for {self.game.title}. Look in the list."
            )
        for path in (path for path, each in self._files.items() if each is sheet):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise unwritable(path, error) from None
        return sheet


def _read(path: Path) -> tuple[int, Sheet | None]:
    """When it was kept, and the sheet."""
    try:
        kept, sheet = path.stat().st_mtime_ns, msgspec.json.decode(path.read_bytes(), type=Sheet)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return 0, None
    return kept, sheet if isinstance(sheet.get("name"), str) else None
