"""How a simulated fighter carries out a plan: which move, on whom, and whether to react."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tussle.analysis.plans import BEST, RESIST, Plan, Way, read_plan, ways
from tussle.analysis.simulation.usual import usual_plans, usual_way
from tussle.engine.effects import Effect
from tussle.engine.everyday import WAIT
from tussle.engine.fight import Fight
from tussle.engine.items import labelled
from tussle.engine.move import Move, Whom
from tussle.engine.ruleset import Ruleset
from tussle.engine.scene import Attempt, Scene
from tussle.engine.space import Cell
from tussle.errors import TussleError
from tussle.names import each_once, fold, listed, pick
from tussle.running.groups import members
from tussle.running.legality import Prepared, arrive, find_fighter, prepare

USUAL = "usual"
EVERYONE = "*"
_NEAREST = 4  # opponents that a fighter considers
_LONGEST_WALK = 60
_NO_STEP: tuple[Effect, ...] = ()


class Tactic(Struct, frozen=True, cache_hash=True, dict=True):
    """The first of `plans` that is legal, on `target` while they are conscious."""

    plans: tuple[Plan, ...]
    target: str | None = None

    def __str__(self) -> str:
        return ",".join(map(str, self.plans)) + (f"@{self.target}" if self.target else "")

    @cached_property
    def names(self) -> set[str]:
        return {plan.name for plan in self.plans}


class Intent(Struct, frozen=True):
    prepared: Prepared
    answers: tuple[str, ...] = ()  # the options to take, if they are offered
    insists: bool = True  # a missing stat is an error, and no reason to try something else


class _Step(Struct, frozen=True):
    """One thing to try, with the usual plan spelled out."""

    plan: Plan
    move: Move | None
    usual: bool
    whom: Whom  # it need not be tried on anyone else


def read_tactics(ruleset: Ruleset, fight: Fight, written: Mapping[str, str]) -> dict[str, Tactic]:
    """Reads plans such as "squeeze" or "break-out,strike:Sword@Guard", by fighter, group or "*"."""

    def read(text: str) -> Tactic:
        moves, at, target = text.partition("@")
        plans = tuple(
            Plan(USUAL) if fold(word) == USUAL else _read_plan(ruleset, fight, word)
            for word in moves.split(",")
        )
        return Tactic(plans, find_fighter(fight, target.strip()) if at else None)

    groups = [(members(fight, word), text) for word, text in written.items() if word != EVERYONE]
    each_once(((listed(names, "and"), text) for names, text in groups), "the plans", key=str)
    own: dict[str, Tactic] = {}
    for names, text in sorted(groups, key=lambda group: -len(group[0])):  # the smaller group wins
        own |= dict.fromkeys(names, read(text))
    rest = read(written.get(EVERYONE, USUAL))
    return {name: own.get(name, rest) for name in fight.fighters}


def _read_plan(ruleset: Ruleset, fight: Fight, text: str) -> Plan:
    """Items change hands, so the one that a plan names can be anywhere in the fight."""
    plan = read_plan(ruleset, text)
    if not plan.detail or not ((move := ruleset.move(plan.name)).weapons or move.objects):
        return plan
    items = [item for fighter in fight.fighters.values() for item in fighter.items]
    names = labelled([*items, *(dropped.item for dropped in fight.ground)])
    return replace(plan, detail=pick(plan.detail, names, "item", prefix=True))


def intents(
    ruleset: Ruleset, fight: Fight, name: str, tactic: Tactic, sides: Mapping[str, str], stays: bool
) -> Iterator[Intent]:
    """What the fighter would do, in order of preference. Last they close in, unless one `stays`."""
    if tactic.target and tactic.target != name and not fight.fighters[tactic.target].out:
        targets = [tactic.target]
    else:
        targets = _opponents(fight, name, sides)
    ties = _ties(fight, name)
    for step in _steps(ruleset, tactic):
        if move := step.move:
            for target in (None,) if move.target == "none" else targets:
                may_be = step.whom == "anyone" or (target, step.whom) in ties
                if may_be and (intent := _planned(ruleset, fight, move, name, target, step)):
                    yield intent
        elif step.plan.name == BEST:
            linked = fight.linked_to(name)
            yield from _advised(ruleset, fight, name, [each for each in targets if each in linked])
        elif step.plan.name == WAIT:
            return
    if targets and not stays and tactic.names != {RESIST}:
        yield from _closing_in(ruleset, fight, name, targets[0])


def _ties(fight: Fight, name: str) -> set[tuple[str, Whom]]:
    """Who is held by a fighter, who holds them, and who holds someone else."""
    ties: set[tuple[str, Whom]] = set()
    for hold in fight.holds:
        if hold.holder == name:
            ties.add((hold.held, "held"))
        else:
            ties.add((hold.holder, "holder" if hold.held == name else "holding another"))
    return ties


@lru_cache(maxsize=256)
def _steps(ruleset: Ruleset, tactic: Tactic) -> list[_Step]:
    def step(plan: Plan, usual: bool = False) -> _Step:
        move = ruleset.move(plan.name) if plan.is_move else None
        return _Step(plan, move, usual, move.aimed_at if move else "anyone")

    steps = []
    for plan in tactic.plans:
        if plan.name != USUAL:
            steps.append(step(plan))
        if plan.name in (BEST, USUAL):
            steps += [step(each, usual=True) for each in usual_plans(ruleset)]
    return steps


def resists(ruleset: Ruleset, scene: Scene, name: str, tactic: Tactic) -> bool:
    if BEST not in tactic.names or RESIST in tactic.names:
        return RESIST in tactic.names
    from tussle.analysis.duel.advice import ranked  # only `best` pays for NumPy

    hold = scene.fight.hold(name, scene.actor.name)
    rows = ranked(ruleset, scene.fight, hold, scene.actor.name) if hold else []
    return next((row.resisted for row in rows if row.move == scene.move), True)


def _opponents(fight: Fight, name: str, sides: Mapping[str, str]) -> list[str]:
    """Those in a hold with them, and then the nearest who are not already held."""
    fighters, side = fight.fighters, sides[name]
    fighter = fighters[name]
    others = [other for other, f in fighters.items() if sides[other] != side and not f.out]
    if fighter.place:
        others.sort(key=lambda other: fighter.geometry.gap(fighter, fighters[other]))
    if not fight.holds:
        return others[:_NEAREST]
    linked, held = [], set()
    for hold in fight.holds:
        if not hold.willing:
            held.add(hold.held)
            if name in (hold.holder, hold.held) and not fighters[hold.other(name)].out:
                linked.append(hold.other(name))
    others.sort(key=held.__contains__)
    return list(dict.fromkeys(linked + others[:_NEAREST])) if linked else others[:_NEAREST]


def _planned(
    ruleset: Ruleset, fight: Fight, move: Move, name: str, target: str | None, step: _Step
) -> Intent | None:
    legal, approach, plan = ways(ruleset, fight, move, name, target), _NO_STEP, step.plan
    if not legal and move.approach and target and (path := _path(fight, name, target)):
        with suppress(TussleError):
            attempt = Attempt(move.name, name, target, to=str(path[-1]))
            approach, there = arrive(ruleset, fight, attempt)
            legal = ways(ruleset, there, move, name, target)
    if legal and (way := _usual(ruleset, legal, plan) if step.usual else _named_way(legal, plan)):
        answers = (fold(plan.detail),) if plan.detail else ()
        return Intent(Prepared(move, way.scene, approach), answers, not (step.usual or approach))
    return None


def _usual(ruleset: Ruleset, legal: list[Way], plan: Plan) -> Way | None:
    suitable = [way for way in legal if ruleset.is_usual(way.scene, way.move)]
    return usual_way(suitable, plan) if suitable else None


def _named_way(legal: list[Way], plan: Plan) -> Way:
    named = plan.detail and [way for way in legal if fold(plan.detail) in map(fold, way.details)]
    return (named or legal)[0]


def _advised(ruleset: Ruleset, fight: Fight, name: str, targets: list[str]) -> Iterator[Intent]:
    from tussle.analysis.duel.advice import ranked

    for target in targets:
        hold = fight.hold(target, name) or fight.hold(name, target)
        for row in ranked(ruleset, fight, hold, name) if hold else ():
            if row.move == WAIT:
                yield from _if_legal(ruleset, fight, Attempt(WAIT, name))
                continue
            move = ruleset.move(row.move)
            legal = ways(ruleset, fight, move, name, target)
            for way in sorted(legal, key=lambda way: -len(way.details)):
                if way.details == row.details[: len(way.details)]:
                    yield Intent(Prepared(move, way.scene), tuple(map(fold, row.details)))


def _closing_in(ruleset: Ruleset, fight: Fight, name: str, target: str) -> Iterator[Intent]:
    for place in reversed(_path(fight, name, target)):
        for move in ruleset.moves:
            if move.travels and move.target == "none":
                yield from _if_legal(ruleset, fight, Attempt(move.name, name, to=str(place)))


def _if_legal(ruleset: Ruleset, fight: Fight, attempt: Attempt) -> list[Intent]:
    with suppress(TussleError):
        return [Intent(prepare(ruleset, fight, attempt), insists=False)]
    return []


def _path(fight: Fight, name: str, target: str) -> list[Cell]:
    """The steps that bring the target within a fighter's reach."""
    if (mover := fight.fighters[name]).place is None:
        return []
    steps = mover.geometry.path(mover, fight.fighters[target], mover.cells_of_reach)
    return list(islice(steps, _LONGEST_WALK))
