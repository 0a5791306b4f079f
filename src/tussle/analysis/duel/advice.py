"""Advice in a fight: the legal moves of someone in a hold, ranked by where they lead."""

from collections.abc import Hashable, Sequence
from functools import cmp_to_key
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from tussle.analysis.duel.exchanges import Exchanges
from tussle.analysis.duel.options import Turn
from tussle.analysis.duel.outlook import TRIES, Worths, forget, outlook
from tussle.analysis.duel.search import Array, prefers
from tussle.analysis.duel.states import TIED
from tussle.analysis.plans import BEST, Plan
from tussle.engine.effects import SetClock, Use, applied
from tussle.engine.fight import Fight, Hold, HouseRules
from tussle.engine.fighter import Fighter
from tussle.engine.holds import joined
from tussle.engine.ruleset import Ruleset
from tussle.names import counted
from tussle.referee.secrecy.viewer import Viewer
from tussle.running.chances import percent
from tussle.sheets.paper import lost_items

_MOST_HOLDS = 4
_SEARCHING = Lock()  # the server asks from many threads, and the searches share their situations
_MOST_KEPT = 80_000_000  # bytes
_kept: dict[Hashable, Exchanges] = {}


class Advice(Struct, frozen=True, kw_only=True):
    """One move, and how the hold stands `tries` tries later if both sides then play their best."""

    move: str
    details: tuple[str, ...]  # its item, its weapon and its answers
    label: str  # the move with those
    target: str
    free: float  # or has reversed the hold
    out: float  # or is tied
    held: float
    tries: int  # fewer than usual where the hold is too tangled; 0 is just after this move
    best: bool  # no other move is better
    resisted: bool  # the holder's best reply is to resist
    words: str


def advise(viewer: Viewer, name: str) -> list[Advice]:
    """Best first, for each hold that the fighter is in.

    There is none if it would draw on a number that the viewer may not see. It is a duel's
    answer: the turn order and the map are left out, and nobody else acts.
    """
    fight = viewer.fight
    if name not in fight.fighters or not (viewer.seat.gm or viewer.seat.runs(name)):
        return []
    party = joined(fight.holds, name)
    owners = [item.owner for each in party for item in fight.fighters[each].items]
    owners += [who for each in party for bond in fight.bonds_on(each) for who in bond.privy]
    if not all(map(viewer.knows, party + owners)):
        return []
    # A duel is over all of one fighter's holds on another, so one stands for the rest.
    pairs = {(h.holder, h.held): h for h in fight.holds if name in (h.holder, h.held)}
    holds = list(pairs.values())
    return [
        row
        for hold in holds[:_MOST_HOLDS]
        for row in ranked(viewer.ruleset, fight, hold, name, party)
    ]


def ranked(
    ruleset: Ruleset, fight: Fight, hold: Hold, name: str, party: Sequence[str] = ()
) -> list[Advice]:
    """As `advise`, for one hold and with every number in view. The `party` stand by."""
    pair = hold.holder, hold.held
    if len(party) > 3 * _MOST_HOLDS or not fight.fighters[name].can_act:
        return []
    if any(fight.fighters[each].out for each in pair):
        return []
    apart = pair if ruleset.damage_only_knocks_out else ()
    lost = lost_items(fight)
    fighters = {
        each: _off_the_map(fight.fighters[each].without(lost[each]), each in apart)
        for each in sorted(party or pair)
    }
    holds = tuple(link for link in fight.holds if link.holder in fighters and link.held in fighters)
    bonds = tuple(bond for bond in fight.bonds if bond.held in fighters)
    scratch: Fight = Fight(house=fight.house, fighters=fighters, holds=holds, bonds=bonds)
    scratch = ruleset.settle(scratch, [SetClock(None)]).fight
    # What they have already spent of this turn stays spent.
    used = [Use(name, budget, amount) for budget, amount in fight.fighters[name].used]
    scratch = applied(scratch, used) if used else scratch
    sheets = tuple(replace(each, conditions=(), items=(), used=()) for each in fighters.values())
    with _SEARCHING:
        exchanges = _exchanges(ruleset, fight.house, sheets, pair)
        if isinstance(situation := exchanges.situations.of(scratch), str):
            return []
        holders = name == hold.holder
        root = Turn(situation, holders, part=exchanges.shares[holders].index("move"))
        holder, held = (fight.fighters[each].damage if apart else 0 for each in pair)
        tries, worths = outlook(exchanges, root, (held, holder))
    return _rows(ruleset, tries, worths, hold, holders)


def _off_the_map(fighter: Fighter, unhurt: bool) -> Fighter:
    fighter = replace(fighter, place=None, actions=None, spent=0, notes=())
    return replace(fighter, damage=0, lethal=0) if unhurt else fighter


def _exchanges(
    ruleset: Ruleset, house: HouseRules, sheets: tuple[Fighter, ...], pair: tuple[str, str]
) -> Exchanges:
    """Kept, so that as a hold goes on the rules are run only from situations that are new."""
    if len(_kept) > 64 or sum(each.bytes_for(each.options) for each in _kept.values()) > _MOST_KEPT:
        _kept.clear()
        forget()
    if (key := (ruleset, house, sheets, pair)) not in _kept:
        start: Fight = Fight(house=house, fighters={sheet.name: sheet for sheet in sheets})
        _kept[key] = Exchanges(ruleset, start, *pair, dict.fromkeys(pair, Plan(BEST)))
    return _kept[key]


def caveat(rows: Sequence[Advice]) -> str:
    """What to bear in mind about some advice."""
    shorter = any(row.tries < TRIES for row in rows)
    exact = "Exact as a duel, with best play afterwards. Turn order and the map are left out."
    cut = f"This hold has too many ways to go to look the usual {TRIES} tries ahead."
    return f"{exact} {cut}" if shorter else exact


def _rows(ruleset: Ruleset, tries: int, worths: Worths, hold: Hold, holders: bool) -> list[Advice]:
    met = []
    for option, values in worths:
        reply, value = option.replies[0], values[0]
        for other, its_value in zip(option.replies[1:], values[1:], strict=True):
            if prefers(not holders, its_value, value):
                reply, value = other, its_value
        met.append((option, reply.resists, value))

    def order(one: Array, other: Array) -> int:
        return int(prefers(holders, other, one)) - int(prefers(holders, one, other))

    by_value = cmp_to_key(order)
    met.sort(key=lambda each: by_value(each[2]))
    when = f"within {counted(tries, 'try', 'tries')}" if tries else "at once"
    shorter = " It would take too long to look further ahead." if tries < TRIES else ""
    beaten = "out or tied" if TIED in ruleset.duel_endings else "out"
    rows: list[Advice] = []
    for option, resisted, value in met:
        free, out = (round(float(chance), 14) for chance in value)
        words = f"{hold.held} is free of {hold.holder} {when} {percent(free)} of the time"
        words += f", and {beaten} {percent(out)}" if out else ""
        words += f", if {hold.holder} can and does resist" if resisted else ""
        rows.append(
            Advice(
                move=option.move,
                details=option.details,
                label=option.label,
                target=hold.held if holders else hold.holder,
                free=free,
                out=out,
                held=max(0.0, round(1 - free - out, 14)),
                tries=tries,
                best=not order(value, met[0][2]),
                resisted=resisted,
                words=f"{words}." if rows else f"{words}.{shorter}",
            )
        )
    return rows
