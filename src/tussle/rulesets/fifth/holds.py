"""Making a hold: with a hand, with an attack, or as the GM writes it."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tussle.engine.items import labelled
from tussle.errors import UnreadableInput, refused_with
from tussle.names import fold, listed, narrow, pick, quoted
from tussle.rulesets.fifth.notation import DC
from tussle.rulesets.fifth.sheet import Creature, Item
from tussle.rulesets.fifth.state import HAND, PINNED, Fight, Hold, Scene
from tussle.rulesets.fifth.words import GRAPPLED

WRITTEN = "grappled, an escape DC such as 14, or the holder's attack, such as Bite or Bite:14"

_GRIP = re.compile(rf"(?:(.+):)? *([+-]?[\d.]+|{GRAPPLED}|{PINNED})", re.IGNORECASE)
_NUMBERED = re.compile(r"(.+?)(?: ?#([2-9]|1\d|20))?")


def unarmed_dc(who: Creature) -> int:
    return 8 + who.modifier(who.unarmed_ability) + who.proficiency


def free_limbs(fight: Fight, who: Creature, attack: Item | None = None) -> int:
    """Of those that make an attack or, with none, of their hands."""
    limb, count = (attack.name, attack.holds or 1) if attack else (HAND, who.hands)
    return max(0, count - sum(hold.limb == limb for hold in fight.holds_by(who.name)))


def new_hold(scene: Scene, attack: Item | None = None) -> Hold:
    """With a limb that does not have the target already."""
    taken = {hold.key for hold in scene.fight.holds_between(scene.actor.name, scene.target.name)}
    keys = (_key(attack, number) for number in range(1, len(taken) + 2))
    return _hold(scene, attack, next(key for key in keys if key not in taken))


def read_hold(scene: Scene, written: str) -> Hold:
    text = narrow(written).strip()[:200]
    found = _GRIP.fullmatch(text)
    limb, grip = (found[1] or HAND, fold(found[2])) if found else (text, GRAPPLED)
    with refused_with(f"A hold is {WRITTEN};"):
        attack, number = _limb(scene.actor, limb.strip())
        dc = None if grip in (GRAPPLED, PINNED) else DC.read(grip)
    return replace(_hold(scene, attack, _key(attack, number), dc), pins=grip == PINNED)


def _limb(holder: Creature, text: str) -> tuple[Item | None, int]:
    attacks = labelled(holder.items)
    if found := _NUMBERED.fullmatch(text):
        number = int(found[2] or 1)
        if found[1] == HAND:
            return None, number
        with suppress(UnreadableInput):
            return attacks[pick(found[1], attacks, "attack", prefix=True)], number
    has = listed(attacks, "and") or "none"
    raise UnreadableInput(f"{quoted(text)} is no attack of {holder.name}, who has {has}")


def _key(attack: Item | None, number: int) -> str:
    if number == 1:
        return attack.name if attack else ""
    return f"{attack.name if attack else HAND} #{number}"


def _hold(scene: Scene, attack: Item | None, key: str, dc: int | None = None) -> Hold:
    holder = scene.actor
    hold = Hold(holder=holder.name, held=scene.target.name, key=key, dc=dc)
    if attack is None:
        return replace(hold, dc=unarmed_dc(holder)) if dc is None and scene.house.revised else hold
    return replace(
        hold,
        dc=dc or attack.escape_dc or 10 + holder.bonus("athletics"),
        squares=attack.squares or 1,
        inflicts=attack.inflicts,
        ongoing=attack.ongoing,
    )
