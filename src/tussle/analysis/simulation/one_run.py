"""One simulated run of a fight, by the same resolution and turn order as real play."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar

from tussle.analysis.duel.states import FREE, OUT, ending
from tussle.analysis.plans import is_resistance
from tussle.analysis.simulation.tactics import Tactic, intents, resists
from tussle.dice import Dice
from tussle.engine.effects import TIME, Effect, Hurt, SetClock
from tussle.engine.fight import Fight
from tussle.engine.fighter import GUN
from tussle.engine.lines import Line
from tussle.engine.rulebook import Rule
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Scene
from tussle.engine.sides import sides_of
from tussle.engine.steps import Chosen
from tussle.engine.table import NO, YES, Choice, Roll
from tussle.errors import MissingStat
from tussle.names import fold
from tussle.running.play_table import PlayTable
from tussle.running.resolution import Resolution
from tussle.running.turn_loop import advance

V = TypeVar("V", bound=Hashable)

Tally = Counter[tuple[str, ...]]  # whole numbers, so that the order of adding cannot matter
UNDECIDED = "undecided"
_MOST_FREE_MOVES = 4  # in one action
_UNEVENTFUL = frozenset((*TIME, Hurt))  # a knockout is an effect of its own


class _Over(Exception):
    """The turns have run out, or only one side is left standing."""


def _faces(dice: Dice[Any], rng: Random) -> list[int]:
    """The faces that `randint` would give, in a third of its time."""
    faces, bits = [], rng.getrandbits
    for sides in dice.each_die():
        while (face := bits(sides.bit_length())) >= sides:
            pass
        faces.append(face + 1)
    return faces


class _Table(PlayTable):
    """Writes down only the choices, from which the resolution spends reactions."""

    def __init__(self, rng: Random, playout: "_Playout") -> None:
        super().__init__(rng)
        self._dice, self._playout = rng, playout

    def roll(self, roll: Roll[V]) -> V:
        return roll.dice.read(_faces(roll.dice, self._dice))

    def note(self, rule: Rule, text: str) -> None:
        pass

    def choose(self, choice: Choice) -> str:
        answer = self._playout.answer(choice)
        self.steps.append(Chosen(choice.who, choice.key, answer, "chosen", choice.reaction))
        return answer


class _Playout(Resolution):
    heard = False

    def __init__(
        self, ruleset: Ruleset, fight: Fight, tactics: Mapping[str, Tactic], turns: int, rng: Random
    ) -> None:
        super().__init__(ruleset, fight, _Table(rng, self))
        self._tactics, self._sides = tactics, sides_of(fight.fighters.values())
        self._last_turn = (fight.clock.turn - 1 if fight.clock else 0) + turns
        self._answers: tuple[str, ...] = ()
        self._holds = {(h.holder, h.held): "held" for h in fight.holds if not h.willing}

    def play(self) -> Tally:
        with suppress(_Over):
            self._look()
            while True:
                self._take_action()
                advance(self)
        standing = self._standing()
        tally: Tally = Counter([("side", standing.pop() if len(standing) == 1 else UNDECIDED)])
        tally.update(("hold", *pair, fate) for pair, fate in self._holds.items())
        held = {hold.held for hold in (*self.fight.holds, *self.fight.bonds) if not hold.willing}
        for name, fighter in self.fight.fighters.items():
            tally["fate", name, OUT if fighter.out else "held" if name in held else FREE] += 1
            tally["damage", name] += fighter.damage
            tally["damage squared", name] += fighter.damage**2
        return tally

    def _take_action(self) -> None:
        turns, clock = self.ruleset.turns, self.fight.clock
        if clock is None or clock.acting not in self.fight.fighters:
            return
        name, has_shot = clock.acting, False
        for _ in range(_MOST_FREE_MOVES * len(turns.exchange(self.fight.fighters[name]))):
            has_go = turns.has_go(self.fight, self.fight.fighters[name], clock.tick)
            if not (has_go and (made := self._make_a_move(name, has_shot))):
                return
            has_shot = has_shot or bool(made.armed_with and made.armed_with.kind == GUN)

    def _make_a_move(self, name: str, stays: bool) -> Scene | None:
        tactic = self._tactics[name]
        for intent in intents(self.ruleset, self.fight, name, tactic, self._sides, stays):
            self._answers, before = intent.answers, self.fight
            try:
                self.perform(intent.prepared)
            except MissingStat:
                if intent.insists:
                    raise
                self.fight = before
                self.table.take_steps()
            else:
                return intent.prepared.scene
        return None

    def answer(self, choice: Choice) -> str:
        if choice.reaction and is_resistance(self.ruleset, choice) and self.scene:
            willing = resists(self.ruleset, self.scene, choice.who, self._tactics[choice.who])
            return YES if willing else NO
        wanted = self._answers and [o for o in choice.options if fold(o) in self._answers]
        return wanted[0] if wanted else choice.default or choice.options[0]

    def apply(self, effects: Iterable[Effect]) -> tuple[Line, ...]:
        settled = self.ruleset.settle(self.fight, effects)
        self.fight = settled.fight
        if not _UNEVENTFUL.issuperset(map(type, settled.effects)):
            self._look()
        return ()

    def announce(self, kind: str, line: Line, *effects: Effect) -> None:
        """Each turn is announced as it begins."""
        for effect in effects:
            if type(effect) is SetClock and effect.clock and effect.clock.turn > self._last_turn:
                raise _Over
        self.table.take_steps()
        self.apply(effects)

    def report(self, *report: Any, **details: Any) -> None:
        """Nobody reads the story of a run."""
        self.table.take_steps()

    def _look(self) -> None:
        for pair, fate in self._holds.items():
            ended = ending(self.fight, *pair) if fate == "held" else None
            if ended == OUT or (ended and not self.fight.bonds_on(pair[1])):
                self._holds[pair] = ended
        if len(self._standing()) < 2:
            raise _Over

    def _standing(self) -> set[str]:
        return {self._sides[name] for name, f in self.fight.fighters.items() if not f.out}


class Runner:
    """Each run has its own dice, so it does not matter which process plays it."""

    def __init__(
        self, ruleset: Ruleset, fight: Fight, tactics: Mapping[str, Tactic], turns: int, seed: int
    ) -> None:
        self._start = partial(_Playout, ruleset, fight, tactics, turns)
        self._seed = seed

    def __call__(self, runs: range) -> Tally:
        tally: Tally = Counter()
        for run in runs:
            tally.update(self._start(Random(f"{self._seed}/{run}")).play())
        return tally
