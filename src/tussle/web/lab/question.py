"""The question that a Lab address asks. All that it needs but the open fight is in the address."""

import shlex
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tussle.analysis import answers
from tussle.analysis.answers import Answer
from tussle.analysis.axes import cell_count, read_axes
from tussle.analysis.grid.study import MOST_CELLS as MOST_CELLS_ANYWHERE
from tussle.analysis.simulation.study import read_plans
from tussle.analysis.starting_points import as_the_move_needs
from tussle.effort import TooLarge, limited
from tussle.engine.fight import Fight
from tussle.engine.kinds import Whole
from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.errors import UnreadableInput, refused_with
from tussle.exports.rosters import in_one_line
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import amend_house, changed_rules, write_house
from tussle.sheets.inline import write_inline
from tussle.sheets.packing import packed
from tussle.web.lab.settings import SIDES, Settings, sheet_in, under

MOST_CELLS, MOST_TRIES, MOST_SECONDS = 2500, 100, 15
_ELSEWHERE = "Make it smaller, or run the command below in a terminal."

Flags = dict[str, Any]


class TooLargeHere(TooLarge):
    """Past the page's own limits, which a terminal does not have."""


def move_in(game: Ruleset, settings: Settings) -> Move:
    return game.move(settings.get("move", game.opening_move))


def measure_in(move: Move, settings: Settings) -> tuple[str, str] | None:
    """A "result" or a "figure", and which. One left over from another move does not count."""
    kind, _, name = settings.get("measure", "").partition(":")
    known = {"result": move.results, "figure": move.figures}.get(kind, ())
    return (kind, name) if name in known else None


class Question:
    """The answer and the command are made from the same flags, so that they cannot differ."""

    def __init__(self, game: Ruleset, kind: str, settings: Settings, fight: Fight | None) -> None:
        self._game, self._kind = game, kind
        self._house = amend_house(game.house(), under("rule", settings))
        compared = amend_house(self._house, under("compare", settings))
        self._changes = changed_rules(self._house, compared)
        self._ask: Callable[..., Answer[Any]]
        if kind == "simulate":
            self._of_the_fight(fight, settings)
        else:
            self._of_fighters(settings)

    def _of_the_fight(self, fight: Fight | None, settings: Settings) -> None:
        if fight is None:
            raise UnreadableInput(f"No {self._game.title} fight is open. Open one to simulate it.")
        self._flags: Flags = {
            "turns": _whole(settings, "turns", 10, Whole(1, 100)),
            "runs": _whole(settings, "runs", 200, Whole(1, 100_000)),
            "seed": _whole(settings, "seed", 1, Whole(0, 10**9)),
            "plan": [line for line in settings.get("plans", "").splitlines() if line.strip()],
        }
        rules = changed_rules(fight.house, self._house)
        self._arguments = ["FIGHT", *self._as_words("rule", rules)]
        self._ask = partial(answers.simulate, self._game, fight, rules=rules)

    def _of_fighters(self, settings: Settings) -> None:
        game, sheets = self._game, Sheets(self._game, self._house)
        sides = SIDES[:1] if self._kind == "bestiary" else SIDES
        self._fighters = [sheets.read(sheet_in(side, settings)) for side in sides]
        self._arguments = [write_inline(in_one_line(sheets, each)) for each in self._fighters]
        self._arguments += ["--ruleset", game.id, *self._as_words("rule", write_house(self._house))]
        if self._kind == "duel":
            self._flags = _duel_flags(settings)
            self._ask = partial(answers.duel, game, self._house, self._fighters)
        elif self._kind == "bestiary":
            self._flags = {flag: settings[flag] for flag in ("rating", "named") if flag in settings}
            self._ask = partial(answers.bestiary, game, self._house, self._fighters)
        else:
            move = move_in(game, settings)
            self._flags = self._grid_flags(move, settings)
            self._arguments.insert(0, move.name)
            self._ask = partial(answers.grid, game, self._house, self._fighters, move=move.name)

    def _grid_flags(self, move: Move, settings: Settings) -> Flags:
        vary = _varied(settings, "across", "down")
        flags: Flags = {"vary": vary}
        way, hold = settings.get("between"), settings.get("hold")
        if hold and way in ("holding", "held"):
            flags[way] = hold
        elif hold:
            flags |= as_the_move_needs(
                self._game, self._house, move.name, self._fighters, hold, vary
            )
        if measure := measure_in(move, settings):
            flags |= dict([measure])
        return flags

    def answer(self) -> Answer[Any]:
        keywords = {flag.replace("-", "_"): value for flag, value in self._flags.items()}
        if "plan" in keywords:
            keywords["plan"] = read_plans(keywords["plan"])
        if self._kind == "grid":
            _refuse_many_cells(keywords["vary"])
        too_long = f"This study was not done after {MOST_SECONDS} seconds. {_ELSEWHERE}"
        with limited(MOST_SECONDS, too_long, TooLargeHere):
            return self._ask(compare=self._changes, **keywords)

    def command(self) -> str:
        """The same study, for a POSIX shell."""
        words = ["tussle", self._kind, *self._arguments]
        for flag, value in self._flags.items():
            for each in value if isinstance(value, list) else [value]:
                words += [f"--{flag}", str(each)]
        return shlex.join([*words, *self._as_words("compare", self._changes)])

    @staticmethod
    def _as_words(flag: str, rules: dict[str, Any]) -> Iterator[str]:
        for name, value in rules.items():
            yield from (f"--{flag}", f"{name}={packed(value)}")


def _refuse_many_cells(vary: list[str]) -> None:
    cells = cell_count(read_axes(vary))
    if MOST_CELLS < cells <= MOST_CELLS_ANYWHERE:
        raise TooLargeHere(
            f"That is {cells:,} cells, and this page draws {MOST_CELLS:,}. {_ELSEWHERE}"
        )


def _duel_flags(settings: Settings) -> Flags:
    vary = _varied(settings, "duel-across", "duel-down")
    opens = "opening" in settings or any(axis.startswith("opening=") for axis in vary)
    named = "opening" if opens else "hold", "holder-plan", "held-plan"
    flags: Flags = {flag: settings[flag] for flag in named if flag in settings}
    if vary:
        flags |= {"vary": vary, "result": settings.get("ending", "free")}
    return flags | {"tries": _whole(settings, "tries", 10, Whole(1, MOST_TRIES))}


def _varied(settings: Settings, *axes: str) -> list[str]:
    return [f"{settings[a]}={settings.get(f'{a}-values', '')}" for a in axes if a in settings]


def _whole(settings: Settings, name: str, usual: int, kind: Whole) -> int:
    with refused_with(f"For the {name},"):
        return kind.read(settings.get(name, usual))
