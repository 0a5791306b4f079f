"""The fighters that a question names: in a roster, the library or a bestiary, or written out."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tussle import rulesets
from tussle.engine.fighter import Fighter
from tussle.engine.ruleset import Ruleset
from tussle.errors import AmbiguousInput, UnreadableInput
from tussle.imports.jotted import as_inline
from tussle.imports.stat_blocks.pasted import only_sheet, pasted
from tussle.names import fold, listed, pick, quoted, same
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house
from tussle.sheets.inline import EXAMPLE, looks_inline, read_inline
from tussle.sheets.library import Library, library_folder
from tussle.sheets.monsters import known_by_name, not_known


class Cast:
    how_to_name = "Open a fight that has them"

    def __init__(
        self, ruleset: Ruleset | None, rules: Mapping[str, object], roster: Iterable[Fighter] = ()
    ) -> None:
        self.ruleset, self.rules = ruleset, rules
        self.roster = {fighter.name: fighter for fighter in roster}

    def is_inline(self, text: str) -> bool:
        return looks_inline(text) and not same(text, self.roster)

    def is_known_elsewhere(self, text: str) -> bool:
        """Whether it is a fighter without being in the roster, or written as FIELD=VALUE."""
        return is_kept(text) or as_inline(text) != text or self._is_a_monster(text)

    def _is_a_monster(self, name: str) -> bool:
        return game_with_monsters([name], self.rules) is not None

    def read(
        self, *texts: str, move: str | None = None, hints: Iterable[str] = ()
    ) -> tuple[Ruleset, Any, list[Fighter]]:
        """The game, its house rules, and these fighters. Unnamed, they are Actor and Target.

        The `move` and the `hints`, which are fields, help to tell the game.
        """
        written = {
            index: sheet for index, t in enumerate(texts) if (sheet := self._sheet(t)) is not None
        }
        fields = [field for sheet in written.values() for field in sheet]
        named = [text for index, text in enumerate(texts) if index not in written]
        ruleset = self.ruleset or self._infer([*fields, *hints], move, named)
        house = amend_house(ruleset.house(), self.rules)
        sheets = Sheets(ruleset, house)
        rulesets.refuse_foreign(ruleset, [field for field in fields if not sheets.canonical(field)])
        fighters = [
            _written(sheets, {"name": ("Actor", "Target")[index > 0]} | written[index])
            if index in written
            else self._named(sheets, text)
            for index, text in enumerate(texts)
        ]
        return ruleset, house, fighters

    def _sheet(self, text: str) -> dict[str, Any] | None:
        """Of a fighter who is written in place. A stat block tells the game."""
        if blocks := pasted(text, self.ruleset, self.rules):
            self.ruleset = blocks.ruleset
            self.notify(blocks.notices)
            return only_sheet(blocks)
        text = text if same(text, self.roster) else as_inline(text)
        return read_inline(text) if self.is_inline(text) else None

    def notify(self, notices: Iterable[str]) -> None:
        """For a face that has somewhere to say what is in doubt."""

    def _infer(self, fields: list[str], move: str | None, named: list[str]) -> Ruleset:
        """With no roster, only the library or a bestiary can know a bare name."""
        if not named or self.roster:
            return rulesets.infer(fields, move)
        if game := game_keeping(named, fields):
            return game
        with suppress(UnreadableInput, AmbiguousInput):
            if (game := rulesets.infer(fields, move)).bestiary(game.house()):
                return game
        if not fields and (game := game_with_monsters(named, self.rules)):
            return game
        strangers = [name for name in named if not self._is_a_monster(name)]
        raise self._unknown((strangers or named)[0])

    def _named(self, sheets: Sheets, name: str) -> Fighter:
        """Guard is the roster's Town Guard, but Rat is not its Ratcatcher."""
        in_roster = any(f" {fold(name)} " in f" {fold(each)} " for each in self.roster)
        if not in_roster and (monster := known_by_name(sheets, {"name": name})):
            return sheets.read(monster)
        if not self.roster:
            raise self._unknown(name, not_known(sheets, name))
        return self.roster[pick(name, self.roster, "fighter", prefix=True)]

    def _unknown(self, name: str, more: str = "") -> UnreadableInput:
        return UnreadableInput(
            f"Who is {quoted(name)}?{more} {self.how_to_name}, or write the fighter as {EXAMPLE}."
        )


def is_kept(name: str) -> bool:
    return any(Library(game).named(name) for game in games_with_a_library())


def game_with_monsters(names: Sequence[str], rules: Mapping[str, object]) -> Ruleset | None:
    """The game whose bestiary has all of these. The house rules can pick another bestiary."""
    for game in rulesets.rulesets():
        house = game.house()
        with suppress(UnreadableInput, AmbiguousInput):  # they may be another game's
            house = amend_house(house, rules)
        if (bestiary := game.bestiary(house)) and all(map(bestiary.find, names)):
            return game
    return None


def games_with_a_library() -> Iterable[Ruleset]:
    """Most commands are spared loading every game."""
    return rulesets.rulesets() if library_folder().is_dir() else ()


def game_keeping(names: Sequence[str], fields: Sequence[str] = ()) -> Ruleset | None:
    """Of the games that have these fields, the one whose library has the most of these names."""
    counts = {}
    for game in games_with_a_library():
        library = Library(game)
        if (kept := sum(library.find(name) is not None for name in names)) and all(
            map(Sheets(game).canonical, fields)
        ):
            counts[game] = kept
    best = [game for game, kept in counts.items() if kept == max(counts.values())]
    if best[1:]:
        raise AmbiguousInput(
            "Your library has those fighters for more than one game. "
            f"Give the rule set as {listed(game.id for game in best)}.",
            terminal="Add --ruleset GAME.",
        )
    return best[0] if best else None


def _written(sheets: Sheets, fields: dict[str, str]) -> Fighter:
    return sheets.read(known_by_name(sheets, fields) or fields)
