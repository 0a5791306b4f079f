"""The exact course of one hold, under fixed plans or best play."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tussle.analysis.axes import Value
from tussle.analysis.duel.exchanges import Exchanges
from tussle.analysis.duel.options import Turn
from tussle.analysis.duel.search import Search
from tussle.analysis.duel.states import FREE, OUT, REVERSED, TIED, Ending
from tussle.analysis.duel.strategy import Strategy, strategies
from tussle.analysis.plans import BEST, Plan, read_plan
from tussle.analysis.progress import Progress, part, unwatched
from tussle.effort import TooLarge
from tussle.engine.everyday import WAIT
from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter
from tussle.engine.holds import Hold
from tussle.engine.ruleset import Ruleset
from tussle.errors import UnreadableInput
from tussle.names import listed
from tussle.referee.staging import stage
from tussle.sheets.house_rules import write_house

MOST_TRIES = 1000
USUAL_TRIES = 10
_FEWER_TRIES = (3, 1)


class DuelDifference(Struct, frozen=True, omit_defaults=True):
    """A duel's chances under other house rules, less those under the first."""

    free: float
    out: float
    held: float
    free_by_try: list[float]
    tied: float | None = None
    reversed: float | None = None


class DuelCell(Struct, frozen=True, omit_defaults=True):
    """How one of many duels ends. The chances are None where it cannot start."""

    at: dict[str, Value]
    free: float | None
    out: float | None
    held: float | None
    refused: str = ""
    tied: float | None = None
    reversed: float | None = None


class Duel(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a hold ends. `free`, `out`, `held` and any other endings are chances that sum to 1."""

    free: float
    out: float
    held: float
    free_by_try: list[float]  # cumulative
    out_by_try: list[float]
    free_at_start: float  # the opening move missed
    ruleset: str
    holder: str
    held_fighter: str
    hold: str | None
    tries: int
    holder_plan: str
    held_plan: str
    rules: dict[str, Any]
    best_play: list[Strategy]
    assumes: list[str]
    notices: list[str]
    hold_words: str  # such as " by the neck"
    compared: "Duel | None" = None  # the same under other house rules
    difference: DuelDifference | None = None  # that less this
    opening: str | None = None  # the move that takes the hold, if one was asked for
    # If things were varied, a cell for each duel. All the figures above are then the first one's.
    axes: dict[str, list[Value]] = {}
    cells: list[DuelCell] = []
    # In a game whose duels can also end so. All the endings add up to 1.
    tied: float | None = None
    reversed: float | None = None
    tied_by_try: list[float] = []
    reversed_by_try: list[float] = []

    @property
    def curves(self) -> dict[str, list[float]]:
        """The chance of each ending by each try."""
        return {end: getattr(self, f"{end}_by_try") for end in self.endings if end != "held"}

    @property
    def endings(self) -> dict[str, float]:
        """The chance of each that the game has."""
        chances = {name: getattr(self, name) for name in (FREE, REVERSED, OUT, TIED, "held")}
        return {name: chance for name, chance in chances.items() if chance is not None}

    @property
    def title(self) -> str:
        holder = f"{self.holder} ({self.holder_plan})"
        held = f"{self.held_fighter} ({self.held_plan})"
        if self.hold is None:
            return f"{holder} goes for {held}" + (f" with {self.opening}" if self.opening else "")
        return f"{holder} holds {held}{self.hold_words.replace(', with ', ' with ')}"


Ask = Callable[..., Duel]


def duel(
    ruleset: Ruleset,
    holder: Fighter,
    held: Fighter,
    *,
    house: Any = None,
    hold: str | int | None = None,
    opening: str | None = None,
    tries: int = USUAL_TRIES,
    holder_plan: str = BEST,
    held_plan: str = BEST,
    progress: Progress = unwatched,
) -> Duel:
    """With no `hold`, the `opening` or the game's grapple is first. It is dodged, and is no try."""
    if tries < 1:
        raise UnreadableInput(f"A duel takes at least 1 try, not {tries}.")
    if tries > MOST_TRIES:
        raise TooLarge(f"A duel of {tries:,} tries is past the limit. Cut it to {MOST_TRIES:,}.")
    house = ruleset.house() if house is None else house
    grip = None if hold is None else str(hold)
    plans = {holder.name: read_plan(ruleset, holder_plan), held.name: read_plan(ruleset, held_plan)}
    start = stage(ruleset, house, *(replace(f, place=None) for f in (holder, held)), holding=grip)
    if opening is None and grip is None:
        opening = ruleset.own_opening(holder)
    first = None if opening is None else _read_opening(ruleset, opening, grip)
    exchanges = Exchanges(ruleset, start, holder.name, held.name, plans, first)

    situation = (
        exchanges.situations.number(start) if grip is None else exchanges.situations.of(start)
    )
    best_play, still_held, length = [], 0.0, exchanges.length
    ended: list[dict[Ending, float]]  # at the start, and then at each action
    if isinstance(situation, str):
        ended = [{situation: 1.0}, *({} for _ in range(length * tries))]
    else:
        opens = grip is None
        root = Turn(situation, holders=opens, opening=opens)
        steps = exchanges.unfold(root, length * tries + opens, progress=part(progress, 0, 0.5))
        _refuse_if_misnamed(exchanges)
        _refuse_if_helpless(exchanges)
        search = Search(exchanges, steps)
        search.refuse_if_over()
        search.solve(part(progress, 0.5, 0.9))
        course = search.follow(part(progress, 0.9, 1))
        ended = course.ended if opens else [{}, *course.ended]
        best_play, still_held = strategies(exchanges, course, len(steps)), course.held

    def by_try(ending: Ending) -> list[float]:
        so_far = accumulate(each.get(ending, 0.0) for each in ended)
        return [min(1.0, p) for p in so_far][length::length]

    tied, turned = (by_try(end) if end in ruleset.duel_endings else [] for end in (TIED, REVERSED))
    return Duel(
        free=by_try(FREE)[-1],
        out=by_try(OUT)[-1],
        tied=tied[-1] if tied else None,
        reversed=turned[-1] if turned else None,
        tied_by_try=tied,
        reversed_by_try=turned,
        held=min(1.0, float(still_held)),
        free_by_try=by_try(FREE),
        out_by_try=by_try(OUT),
        free_at_start=ended[0].get(FREE, 0.0),
        ruleset=ruleset.id,
        holder=holder.name,
        held_fighter=held.name,
        hold=grip,
        hold_words=_in_words(start.holds[0], grip) if grip and start.holds else "",
        tries=tries,
        holder_plan=str(plans[holder.name]),
        held_plan=str(plans[held.name]),
        rules=write_house(house),
        best_play=best_play,
        assumes=assumptions(ruleset, exchanges.opening.name if grip is None else None),
        notices=_notices(exchanges, start),
        opening=None if first is None else str(first),
    )


def ever_shorter(ruleset: Ruleset, ask: Ask, tries: int) -> list[Ask]:
    """The duel as asked, and any to fall back on if that is too large.

    Where a try is a whole round of several moves, the usual number is often too many.
    """

    def shortened(few: int, **settings: Any) -> Duel:
        short = ask(tries=few, **settings)
        why = f"{tries} tries are too many to search for this pair, so this is {few}."
        return replace(short, notices=[why, *short.notices])

    fewer = _FEWER_TRIES if tries == USUAL_TRIES and ruleset.turns.budgets else ()
    return [ask, *(partial(shortened, few) for few in fewer)]


def _in_words(hold: Hold, written: str) -> str:
    """As it was written, unless that only names the attack or the grapple that sets a DC."""
    return hold.style.after.format(hold.grip if hold.style.kind == "dc" else written)


def _read_opening(ruleset: Ruleset, text: str, hold: str | None) -> Plan:
    if hold is not None:
        raise UnreadableInput("A duel starts from a hold or with an opening move. Give only one.")
    name, colon, detail = text.partition(":")
    return read_plan(ruleset, ruleset.move(name.strip()).name + colon + detail)


def assumptions(ruleset: Ruleset, opening: str | None = None) -> list[str]:
    assumed = ["the two act equally often", "all damage is of one kind"]
    assumed += [f"{condition} for one action only" for condition in ruleset.fleeting]
    if opening and ruleset.turns.budgets:
        assumed.append(f"the opening {opening} is all of that {ruleset.turns.go}")
    for decision in map(ruleset.decision, ruleset.reactions()):
        left_out = decision.purpose == "defence" or ruleset.turns.budgets
        if left_out and opening and decision.key in ruleset.move(opening).choices:
            which = f"{decision.plural} but on" if decision.plural else f"{decision.key} but of"
            assumed.append(f"no {which} the opening {opening}")
        elif left_out:
            assumed.append(f"no {decision.plural or decision.key + 's'}")
    off_turn = [move.name for move in ruleset.moves if move.timing != "own-turn" and not move.free]
    untold = [name for name in off_turn if name not in ruleset.reactions()]
    return assumed + [f"no {name} out of {ruleset.turns.go}" for name in untold]


def _moves_made(exchanges: Exchanges, name: str) -> set[str]:
    return {
        option.move
        for turn, options in exchanges.options.items()
        if exchanges.actor(turn) == name and not turn.opening
        for option in options
    }


def _refuse_if_misnamed(exchanges: Exchanges) -> None:
    """A weapon or an answer that is never there would otherwise turn a plan into waiting."""
    for name, error in exchanges.misnamed.items():
        if exchanges.plans[name].name not in _moves_made(exchanges, name):
            raise error


def _refuse_if_helpless(exchanges: Exchanges) -> None:
    """Best play leaves out a move that a sheet has no number for, unless it was the only one."""
    held = exchanges.situations.held
    if _moves_made(exchanges, held) <= {WAIT}:
        for (name, _), missing in exchanges.untried.items():
            if name == held:
                raise missing


def _notices(exchanges: Exchanges, start: Fight) -> list[str]:
    untried: dict[str, list[str]] = {}
    for (name, move), missing in exchanges.untried.items():
        untried.setdefault(f"{missing} {missing.terminal}".strip(), []).append(f"{name}'s {move}")
    notices = [
        f"Best play left out {listed(moves, 'and')}. {why}" for why, moves in untried.items()
    ]
    for name, reason in exchanges.refusals.items():
        plan: Plan = exchanges.plans[name]
        if plan.name not in _moves_made(exchanges, name):
            notices.append(f"{name} can never {plan.name} here, and so waits. {reason}")
    notices += [
        f"{name} could make more moves than {exchanges.ruleset.title} allows for in an exchange, "
        "so these figures are not exact."
        for name in exchanges.cut_short
    ]
    if not start.holds and all(turn.opening for turn in exchanges.options):
        notices.append(f"{exchanges.opening} never takes a hold here, so there is no duel.")
    held = start.fighters[exchanges.situations.held]
    if held.stamina() is None:
        notices.append(
            f"{held.name}'s sheet does not say how much damage puts them out, so none does."
        )
    return notices
