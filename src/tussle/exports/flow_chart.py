"""One fighter's grapple as a flow chart, found by running the rules against a sparring partner.

The partner is the fighter's own double, so the chart has nobody else's numbers in it.
"""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.effects import Bind, Effect, SetHold
from tussle.engine.fight import Fight, Hold
from tussle.engine.fighter import Fighter, Item
from tussle.engine.items import in_hand, labelled
from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt, Scene
from tussle.errors import MissingStat, TussleError
from tussle.exports.flow_trials import FOE, YOU, Trial, rolls_in_words, spans_of_figures, worth
from tussle.names import listed
from tussle.referee.staging import stage
from tussle.running.chances import percent, success
from tussle.running.legality import Prepared, objection, prepare

APART, HOLDING, HELD, BOUND = "apart", "holding", "held", "bound"
_AS_THE_FOE_SEES_IT = {APART: APART, HOLDING: HELD, HELD: HOLDING}
_TITLES = {APART: "Apart", HOLDING: "You hold them", HELD: "They hold you", BOUND: "You are"}

_MOST_STRENGTHS = _MOST_WEAPONS = 4


class Branch(Struct, frozen=True):
    result: str
    chance: str
    figures: list[str]
    leads_to: str  # a stance, where it is another
    binds: bool = False  # it leaves the foe in bonds
    wins: bool = False

    @property
    def for_the_foe(self) -> str:
        """The stance that it leads them to, if it moves them on."""
        return BOUND if self.binds else self.leads_to and _mirrored(self.leads_to)


class Box(Struct, frozen=True):
    move: str
    summary: str
    ruling: bool
    rolls: list[str]
    branches: list[Branch]
    only: str = ""  # the holds that allow it, if some do not
    by_hold: str = ""  # the chance to succeed, if the hold changes it
    foes: bool = False  # it is the foe who makes it
    like: str = ""  # an earlier move that has its rolls, and any results that it leaves out

    @property
    def ways_out(self) -> list[Branch]:
        """The results that move either fighter on."""
        return [branch for branch in self.branches if branch.leads_to or branch.binds]


class _Case:
    def __init__(self, fight: Fight, opening: str = "") -> None:
        self.fight = fight
        self.opening = opening  # the move that took the hold
        self.grip = next((hold.style.label(hold.grip) for hold in fight.holds), "")


class Flow:
    def __init__(self, ruleset: Ruleset, house: Any, fighter: Fighter) -> None:
        self.ruleset = ruleset
        self.missing: dict[str, None] = {}  # the moves that the sheet is too bare for
        prop = () if in_hand(fighter.items) else (ruleset.item(name="their item"),)
        foe = replace(fighter, items=(*prop, *fighter.items))
        self._apart = stage(ruleset, house, _fresh(fighter, YOU), _fresh(foe, FOE))
        self._trials: list[Trial] = []  # so far
        apart = self._boxes([_Case(self._apart)])
        holds = _holds_taken(self._trials)
        mine = [self._case(SetHold(hold), move) for move, hold in holds]
        theirs = [self._case(SetHold(replace(h, holder=FOE, held=YOU)), move) for move, h in holds]
        yours = {APART: apart}
        for stance, cases, pair in ((HOLDING, mine, (YOU, FOE)), (HELD, theirs, (FOE, YOU))):
            yours[stance] = self._boxes(cases)
            for grip in ruleset.charted_grips if cases else ():
                hold = ruleset.make_hold(Scene(self._apart, "", *pair), grip)
                yours[f"{stance} {grip}"] = self._boxes([self._case(SetHold(hold))])
        self.stances = {
            stance: _told_once(boxes) + _gathered(_made_by_the_foe(yours[_mirrored(stance)]))
            for stance, boxes in yours.items()
        }
        if ruleset.hold_policy.bonds:
            self.stances[BOUND] = self._boxes([self._case(Bind(self._foes_bond()))])

    def title(self, stance: str) -> str:
        side, _, grip = stance.partition(" ")
        return (
            f"{_TITLES[side]} {self.ruleset.hold_policy.bonds if side == BOUND else grip}".strip()
        )

    def _foes_bond(self) -> Hold:
        """As tight as your own, if you can tie one."""
        tied = (e.bond for trial in self._trials for e in trial.effects if isinstance(e, Bind))
        bond: Hold = next(tied, None) or self.ruleset.make_bond(self._apart, YOU)
        return replace(bond, held=YOU)

    def _stance(self, fight: Fight) -> str:
        if fight.bonds_on(YOU):
            return BOUND
        for side, hold in ((HOLDING, fight.hold(YOU, FOE)), (HELD, fight.hold(FOE, YOU))):
            if hold:
                return f"{side} {hold.grip}" if hold.grip in self.ruleset.charted_grips else side
        return APART

    def _case(self, hold: Effect, opening: str = "") -> _Case:
        return _Case(self.ruleset.settle(self._apart, [hold]).fight, opening)

    def _ways(self, move: Move, fight: Fight) -> list[Prepared]:
        """None, if it is not open there. It is made on the first item, with each weapon."""
        scene: Scene = Scene(fight, move.name, YOU, None if move.target == "none" else FOE)
        try:
            if (charting := self.ruleset.charting(scene, move)) == "never":
                return []
            force = charting == "always"
            if not move.travels and objection(self.ruleset, move, scene, force=force):
                return []
            if not (move.objects or move.weapons or move.arm or move.travels):
                return [Prepared(move, scene)]
            item = next(iter(labelled(move.objects(scene))), None) if move.objects else None
            weapons = list(labelled(move.weapons(scene)))[:_MOST_WEAPONS] if move.weapons else []
            attempts = [Attempt(move.name, YOU, FOE, item, weapon) for weapon in weapons]
            if not (move.finds_weapon_in(scene) and weapons):
                attempts.insert(0, Attempt(move.name, YOU, FOE, item))
            return [prepare(self.ruleset, fight, attempt) for attempt in attempts]
        except TussleError:
            return []

    def _boxes(self, cases: list[_Case]) -> list[Box]:
        return [box for move in self.ruleset.moves if (box := self._box(move, cases))]

    def _box(self, move: Move, cases: list[_Case]) -> Box | None:
        """The first case that allows the move is told in full, and the others by their chance."""
        box, chances, after = None, dict[str, Fraction](), dict[str, None]()
        weapon: Item | None = None
        for case in cases:
            nothing_new = case.grip in chances and case.opening in after
            if nothing_new or not (ways := self._ways(move, case.fight)):
                continue
            try:
                if box is None:
                    trial = max(map(Trial, ways), key=worth) if ways[1:] else Trial(ways[0])
                    self._trials.append(trial)
                    box, weapon = self._in_full(trial), trial.scene.armed_with
                    if not (box.rolls or box.ways_out):
                        return None
                    chances[case.grip] = trial.success
                elif case.grip not in chances:
                    alike = [way for way in ways if way.scene.armed_with == weapon]
                    chances[case.grip] = max(map(success, alike or ways))
                after[case.opening] = None
            except MissingStat:
                self.missing[move.name] = None
            except TussleError:
                continue
        only = []
        if box and len(after) < len({case.opening for case in cases}):
            only.append(f"after {listed(after)}")
        if box and len(chances) < len({case.grip for case in cases}):
            only.append(f"with {listed(chances)}")
        return box and replace(box, only=", ".join(only), by_hold=_by_hold(chances))

    def _in_full(self, trial: Trial) -> Box:
        move, weapon = trial.move, trial.scene.armed_with
        return Box(
            move=move.name + (f" with {weapon.name}" if weapon else ""),
            summary=move.summary,
            ruling=any(rule.origin == "ruling" for rule in move.rules),
            rolls=rolls_in_words(trial),
            branches=[self._branch(trial, *each) for each in trial.results.items()],
        )

    def _branch(self, trial: Trial, result: str, chance: Fraction) -> Branch:
        outcomes = [outcome for outcome in trial.likeliest if outcome.result == result]
        before = trial.scene.fight
        after = self.ruleset.settle(before, outcomes[0].effects).fight
        leads_to = "" if self._stance(after) == self._stance(before) else self._stance(after)
        figures, binds = spans_of_figures(outcomes), bool(after.bonds_on(FOE))
        wins = result in trial.move.wins
        return Branch(result.replace("-", " "), percent(chance), figures, leads_to, binds, wins)


def _holds_taken(trials: list[Trial]) -> list[tuple[str, Hold]]:
    """One of each grip that each move can take, and of strengths the weakest."""
    holds: dict[tuple[str, object], Hold] = {}
    for trial in trials:
        for effect in trial.effects:
            if isinstance(effect, SetHold) and not effect.hold.willing:
                holds.setdefault((trial.move.name, effect.hold.grip), effect.hold)
    strong = sorted(set(map(_strength, holds.values())) - {0})[_MOST_STRENGTHS:]
    kept = [(move, hold) for (move, _), hold in holds.items() if _strength(hold) not in strong]
    return sorted(kept, key=lambda each: _strength(each[1]))


def _by_hold(chances: dict[str, Fraction]) -> str:
    """Nothing, if the hold makes no difference."""
    grips = defaultdict(list)
    for grip, chance in chances.items() if len(set(chances.values())) > 1 else ():
        grips[percent(chance)].append(grip)
    said = (f"{', '.join(names)}: {p}" for p, names in grips.items())
    return "; ".join(said) if len(grips) > 1 else ""


def _made_by_the_foe(boxes: list[Box]) -> list[Box]:
    """The foe has the same sheet, and so the same moves. These are the ones that move you on."""
    return [
        replace(
            box,
            foes=True,
            branches=[
                replace(branch, figures=[], leads_to=branch.for_the_foe) for branch in box.ways_out
            ],
        )
        for box in boxes
        if box.ways_out
    ]


def _told_once(boxes: list[Box]) -> list[Box]:
    """A roll that is the same as an earlier move's is not spelt out again, nor is its failure."""
    told, first = [], dict[tuple[str, ...], Box]()
    for box in boxes:
        earlier = first.setdefault(tuple(box.rolls), box)
        if box.rolls and earlier is not box:
            own = [each for each in box.branches if each.wins or each not in earlier.branches]
            box = replace(box, like=earlier.move, branches=own or box.branches)
        told.append(box)
    return told


def _gathered(foes: list[Box]) -> list[Box]:
    """Moves of the foe's that lead to the same places, and as often, share a box."""
    alike = defaultdict(list)
    for box in foes:
        alike[repr(box.branches), box.only].append(box)
    return [
        replace(each[0], move=listed(b.move for b in each), ruling=any(b.ruling for b in each))
        for each in alike.values()
    ]


def _fresh(fighter: Fighter, name: str) -> Fighter:
    items = tuple(replace(item, owner=name) for item in fighter.items)
    return replace(fighter, name=name, items=items, damage=0, lethal=0, conditions=(), react="ask")


def _mirrored(stance: str) -> str:
    side, space, grip = stance.partition(" ")
    return _AS_THE_FOE_SEES_IT[side] + space + grip


def _strength(hold: Hold) -> int:
    return int(hold.grip or 0) if hold.style.kind == "strength" else 0
