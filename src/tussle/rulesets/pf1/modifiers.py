"""What the state of the fight does to a fighter's rolls, and to their AC and CMD."""

from collections.abc import Iterator

from tussle.engine.bonds import TIED, is_tied
from tussle.engine.fighter import PRONE
from tussle.rulesets.d20.creature import modifier
from tussle.rulesets.pf1 import conditions, rulebook
from tussle.rulesets.pf1.conditions import (
    AIDED,
    BLINDED,
    ENTANGLED,
    FLAT_FOOTED,
    GRAPPLED,
    GUARDED,
    HELPLESS,
    PINNED,
    RULES,
    SHAKEN,
    SICKENED,
    STUNNED,
    helplessness,
    is_grappled,
)
from tussle.rulesets.pf1.figures import Modifier, total
from tussle.rulesets.pf1.sheet import Creature
from tussle.rulesets.pf1.state import Fight

HELPLESS_DEX, AID_BONUS = -5, 2


def to_attack(who: Creature, *, melee: bool = True) -> Iterator[Modifier]:
    """On any attack roll, and so on any manoeuvre."""
    yield from _each(who, -2, ENTANGLED, SHAKEN, SICKENED)
    if melee:
        yield from _each(who, -4, PRONE)


def when_grappled(who: Creature) -> Iterator[Modifier]:
    """On any attack roll but one to grapple or escape."""
    if is_grappled(who):
        yield Modifier(GRAPPLED, -2, RULES[GRAPPLED])


def to_skills(who: Creature) -> Iterator[Modifier]:
    return _each(who, -2, SHAKEN, SICKENED)


def to_escape_artist(fight: Fight, who: Creature) -> Iterator[Modifier]:
    yield from to_dex(fight, who)
    yield from to_skills(who)
    yield from _each(who, -4, BLINDED)


def to_dex(fight: Fight, who: Creature) -> Iterator[Modifier]:
    """On a roll that is made with Dex."""
    if bound := _binding(fight, who):
        yield Modifier(f"{bound} (Dex)", -2, conditions.PIN_REPLACES)
    else:
        yield from _each(who, -2, GRAPPLED, of="Dex")
    yield from _each(who, -2, ENTANGLED, of="Dex")


def from_aid(who: Creature, kind: str = AIDED) -> Iterator[Modifier]:
    if helpers := sum(each.name == kind for each in who.conditions):
        yield Modifier(kind, AID_BONUS * helpers, rulebook.AIDED)


def to_defence(fight: Fight, who: Creature, *, melee: bool = True) -> Iterator[Modifier]:
    """On AC and CMD alike."""
    if helplessness(who):
        lost = modifier(who.dex) + who.dodge_bonus
        yield Modifier(f"{HELPLESS} (Dex)", HELPLESS_DEX - lost, RULES[HELPLESS])
    else:
        yield from _to_dex_and_dodge(fight, who)
    if bound := _binding(fight, who):
        yield Modifier(bound, -4, RULES[PINNED] if bound == PINNED else rulebook.ROPES)
    yield from _each(who, -2, STUNNED, BLINDED)
    if not melee:
        yield from _each(who, 4, PRONE)
    elif not helplessness(who):
        yield from _each(who, -4, PRONE)
    yield from from_aid(who, GUARDED)


def _to_dex_and_dodge(fight: Fight, who: Creature) -> Iterator[Modifier]:
    """Penalties come off Dex first. Whoever is denied it then loses any bonus that is left."""
    bound = _binding(fight, who)
    if bound and not fight.house.pinned_stacks:
        penalties = list(_each(who, -2, ENTANGLED, of="Dex"))
    else:
        penalties = list(to_dex(fight, who))
    yield from penalties
    if why := bound or _denial(fight, who):
        bonus = max(0, modifier(who.dex) + total(penalties)) + who.dodge_bonus
        if bonus and why == FLAT_FOOTED and not who.dodge_bonus:
            yield Modifier(f"{why} (Dex)", -bonus, RULES[FLAT_FOOTED])
        elif bonus:
            yield Modifier(f"{why} (no Dex or dodge bonus)", -bonus, conditions.DENIED)
        elif who.dex is None:
            yield Modifier(f"{why} (the sheet has no Dex to lose)", 0, rulebook.GIVEN)


def _binding(fight: Fight, who: Creature) -> str | None:
    return PINNED if who.has(PINNED) else TIED if is_tied(fight, who) else None


def _denial(fight: Fight, who: Creature) -> str | None:
    if any(hold.stage == PINNED for hold in fight.holds_by(who.name)):
        return "pinning"
    return next((c.name for c in who.conditions if c.name in (FLAT_FOOTED, STUNNED, BLINDED)), None)


def _each(who: Creature, amount: int, *names: str, of: str = "") -> Iterator[Modifier]:
    for name in names if who.conditions else ():
        if who.has(name):
            yield Modifier(f"{name} ({of})" if of else name, amount, RULES[name])
