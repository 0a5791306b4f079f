"""One fighter's grapple as a flow chart, found by running the rules against a sparring partner.

The partner is the fighter's own double, so the chart has nobody else's numbers in it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.chances import Odds, percent
from tussle.engine.effects import SetHold
from tussle.engine.fight import Fight, Hold
from tussle.engine.fighter import Fighter
from tussle.engine.items import labelled
from tussle.engine.legality import Prepared, prepare
from tussle.engine.move import Move
from tussle.engine.odds import OddsTable
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt, Scene
from tussle.engine.table import Outcome, Roll
from tussle.errors import MissingStat, TussleError
from tussle.referee.staging import stage

YOU, FOE = "You", "Foe"
APART, HOLDING, HELD = "apart", "holding", "held"

_MOST_STRENGTHS = 4
_MOST_HOLDS = 40


class Branch(Struct, frozen=True):
    result: str
    chance: str
    figures: str
    leads_to: str  # a stance, where it is another


class Box(Struct, frozen=True):
    move: str
    summary: str
    ruling: bool
    rolls: list[str]
    branches: list[Branch]
    only: str  # the holds that allow it, if some do not
    by_hold: str  # the chance to succeed, if the hold changes it


class _Trial(Struct, frozen=True):
    fight: Fight
    prepared: Prepared
    odds: Odds

    @property
    def grip(self) -> str:
        grip = self.fight.holds[0].grip if self.fight.holds else ""
        return f"hold {grip}" if isinstance(grip, int) else str(grip).replace("-", " ")


class _RollsSeen(OddsTable):
    """Keeps the first form of each roll that a rule can call for."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: dict[str, Roll[Any]] = {}

    def _see(self, *rolls: Roll[Any] | None) -> None:
        for roll in filter(None, rolls):
            self.seen.setdefault(roll.key, roll)

    def roll(self, roll: Roll[Any]) -> Any:
        self._see(roll)
        return super().roll(roll)

    def judge(self, roll: Roll[Any], verdict: Callable[[Any], Any]) -> Any:
        self._see(roll)
        return super().judge(roll, verdict)

    def contest(
        self, roll: Roll[int], against: Roll[int] | None, judge: Callable[[int, int], Any]
    ) -> Any:
        self._see(roll, against)
        return super().contest(roll, against, judge)


class Flow:
    def __init__(self, ruleset: Ruleset, house: Any, fighter: Fighter) -> None:
        self.ruleset = ruleset
        self.missing: dict[str, None] = {}  # the moves that the sheet is too bare for
        self._apart = stage(ruleset, house, _fresh(fighter, YOU), _fresh(fighter, FOE))
        holds = self._holds()
        mine = [self._with(hold) for hold in holds]
        theirs = [self._with(replace(hold, holder=FOE, held=YOU)) for hold in holds]
        self.stances = {
            APART: self._boxes([self._apart]),
            HOLDING: self._boxes(mine),
            HELD: self._boxes(theirs),
        }

    def _with(self, hold: Hold) -> Fight:
        return self.ruleset.settle(self._apart, [SetHold(hold)]).fight

    def _holds(self) -> list[Hold]:
        """Those that the fighter can take from apart, the weakest strengths standing for all."""
        holds = dict.fromkeys(
            effect.hold
            for move in self.ruleset.moves
            for trial in self._try(move, self._apart)
            for outcome in trial.odds.spread.chances()
            for effect in outcome.effects
            if isinstance(effect, SetHold) and effect.hold.holder == YOU and effect.hold.grip
        )
        strengths = sorted({hold.grip for hold in holds if isinstance(hold.grip, int)})
        kept = [hold for hold in holds if hold.grip not in strengths[_MOST_STRENGTHS:]]
        kept.sort(key=lambda hold: hold.grip if isinstance(hold.grip, int) else 0)
        return kept[:_MOST_HOLDS]

    def _try(self, move: Move, fight: Fight) -> Iterator[_Trial]:
        """Nothing, if the move is not open there. It is made on the first item that will do."""
        if not move.rolls:
            return
        scene: Scene = Scene(fight, move.name, YOU, FOE)
        with suppress(TussleError):
            item = next(iter(labelled(move.objects(scene))), None) if move.objects else None
            armed = move.weapons if move.finds_weapon else None
            weapon = next(iter(labelled(armed(scene))), None) if armed else None
            prepared = prepare(self.ruleset, fight, Attempt(move.name, YOU, FOE, item, weapon))
            try:
                yield _Trial(fight, prepared, Odds(prepared, {}))
            except MissingStat:
                self.missing[move.name] = None

    def _boxes(self, fights: list[Fight]) -> list[Box]:
        tried = [[t for f in fights for t in self._try(move, f)] for move in self.ruleset.moves]
        grips = {fight.holds[0].grip for fight in fights if fight.holds}
        return [self._box(trials, len(grips)) for trials in tried if trials]

    def _box(self, trials: list[_Trial], grips: int) -> Box:
        first = trials[0]
        move = first.prepared.move
        chances: dict[str, Fraction] = {}
        for trial in trials:
            chances.setdefault(trial.grip, trial.odds.success)
        by_chance = defaultdict(list)
        for grip, chance in chances.items():
            by_chance[percent(chance)].append(grip)
        by_hold = "; ".join(f"{', '.join(names)}: {p}" for p, names in by_chance.items())
        return Box(
            move=move.name,
            summary=move.summary,
            ruling=any(rule.origin == "ruling" for rule in move.rules),
            rolls=_rolls(first.prepared),
            branches=[self._branch(first, *each) for each in first.odds.results.items()],
            only=", ".join(chances) if len(chances) < grips else "",
            by_hold=by_hold if len(by_chance) > 1 else "",
        )

    def _branch(self, trial: _Trial, result: str, chance: Fraction) -> Branch:
        outcomes = {o: p for o, p in trial.odds.spread.chances().items() if o.result == result}
        likeliest = max(outcomes, key=outcomes.__getitem__)
        after = _stance(self.ruleset.settle(trial.fight, likeliest.effects).fight)
        leads_to = "" if after == _stance(trial.fight) else after
        return Branch(result.replace("-", " "), percent(chance), _figures(list(outcomes)), leads_to)


def _fresh(fighter: Fighter, name: str) -> Fighter:
    items = tuple(replace(item, owner=name) for item in fighter.items)
    return replace(fighter, name=name, items=items, damage=0, lethal=0, conditions=(), react="ask")


def _stance(fight: Fight) -> str:
    return HOLDING if fight.hold(YOU, FOE) else HELD if fight.hold(FOE, YOU) else APART


def _figures(outcomes: list[Outcome]) -> str:
    values = defaultdict(list)
    for outcome in outcomes:
        for name, value in outcome.figures:
            if isinstance(value, int):
                values[name.replace("-", " ")].append(value)
    return ", ".join(
        f"{name} {min(each)}" + f"–{max(each)}" * (max(each) > min(each))
        for name, each in values.items()
    )


def _rolls(prepared: Prepared) -> list[str]:
    table = _RollsSeen()
    table.spread(lambda table: prepared.move.resolve(table, prepared.scene))
    return [_roll(roll) for key, roll in table.seen.items() if key in prepared.move.rolls]


def _roll(roll: Roll[Any]) -> str:
    terms = ", ".join(term.text for term in roll.terms)
    dice = " ".join(filter(None, [roll.dice.notation(), roll.dice.needs()]))
    return f"{'' if roll.who == YOU else 'Their '}{roll.key}: {dice}" + f" ({terms})" * bool(terms)
