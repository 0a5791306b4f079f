"""From an action to an attack on a sheet: a roll to hit, or a save that its target makes."""

import re
from typing import Any

from msgspec import Struct

from tussle.rulesets.fifth.monsters import damage
from tussle.rulesets.fifth.monsters.phrases import LIMIT, SAVE, largest, saving_throw
from tussle.rulesets.fifth.monsters.printed import (
    ATTACK_ROLL,
    FEET,
    NUMBER,
    Entry,
    bare,
    count,
    fitted,
)
from tussle.rulesets.fifth.monsters.riders import Riders, read_riders

LONGEST = 6000  # characters, in an action that is read

_ROLL = re.compile(
    rf"(?P<how>{ATTACK_ROLL})(?P<bonus>[-+] ?\d\d?)\b(?! ?(?:\+|plus))(?: to hit)?"
    rf"(?P<aim>.{{0,250}}?)(?:\bHit ?[:.] ?|(?<=[. ])(?={damage.TERM})|(?<=\. )(?=The ))",
    re.IGNORECASE,
)
_SAVE = re.compile(
    r"(?P<ability>Str|Dex|Con)[a-z]* Saving Throw: ?DC ?(?P<dc>\d\d?)\b"
    r"(?P<aim>.{0,250}?)Failure: ?",
    re.IGNORECASE,
)
_SAVE_IN_PROSE = re.compile(
    rf"(?P<aim>.{{0,300}}?) (?P<save>{SAVE})(?:,? or |\. On a fail\w+(?: save)?,? )", re.IGNORECASE
)
_REACH = re.compile(rf"\b(?:reach|within) (\d{{1,3}}){FEET}")
_RANGE = re.compile(rf"\branged? (\d{{1,4}})(?:{FEET})?(?: ?/ ?\d{{1,4}})?{FEET}")
_OR_RANGE = re.compile(rf"\b(?:or|and) {_RANGE.pattern}")
_AGAINST_HELD = re.compile(r"\(with advantage if the target is grappled by the [\w -]+\)")
_ANYONE = re.compile(
    rf"\b(?:one|a single) (?P<size>{LIMIT} )?(?:target|creature)\b"
    r"|\b(?:that )?(?:the [\w-]+|it) can see\b|\bof (?:it|the [\w-]+)$"
)
_WEAPONS = re.compile(
    r"sword|axe\b|club|mace|hammer|spear|dagger|knife|scimitar|rapier|glaive|halberd|pike\b(?<!spike)"
    r"|lance|trident|flail|morningstar|maul\b|whip|staff|javelin|sickle|pick\b|blade|fork|harpoon"
)
_GRABBING = re.compile(r"escape dc|\b(?:is|be|becomes?|the) grappled(?! by| creature| target)")


class Attack(Struct):
    fields: dict[str, Any]
    doubts: list[str] = []


def read_attack(entry: Entry, traits: str) -> Attack | None:
    text = entry.text
    if not (found := _opening(text)):
        return None
    opening, fields = found
    terms, rest = damage.leading_damage(text[opening.end() :])
    riders = read_riders(rest, fields.get("save", ""))
    fields = {"name": entry.name, "kind": _kind(entry, opening[0])} | fields | riders.fields
    if terms:
        fields["damage"] = damage.written(terms)
    elif "attack" not in fields and "save-damage" in fields:
        fields["damage"] = fields.pop("save-damage")
    aim = _aim(opening["aim"], fields, riders)
    asides = [entry.proviso, text[: opening.start()].strip(), aim]
    if "attack" not in fields and not riders.grabs and (any(asides) or not terms):
        return None  # a breath, a gaze or a swallow, which is no plain blow
    if entry.section == "bonus":
        fields["action"] = "bonus"
    if riders.grabs and (limbs := _limbs(entry.name, traits)):
        fields.setdefault("holds", limbs)
    if left := [f"{each.rstrip('.')}." for each in (*asides, *riders.left) if each]:
        fields["text"] = fitted(" ".join(left))
    return Attack(fields, _doubts(entry, terms, fields, riders))


def _opening(text: str) -> tuple[re.Match[str], dict[str, Any]] | None:
    """With two rolls in it, two actions have run together, and whose rider is whose is unsure."""
    if len(text) > LONGEST or len(re.findall(ATTACK_ROLL, text, re.IGNORECASE)) > 1:
        return None
    if opening := _ROLL.search(text):
        return opening, {"attack": int(opening["bonus"].replace(" ", ""))}
    if opening := _SAVE.search(text):
        return opening, {"save": f"{opening['ability'].lower()} {opening['dc']}"}
    opening = _SAVE_IN_PROSE.match(text)
    return (opening, {"save": saving_throw(opening["save"].lower())}) if opening else None


def _kind(entry: Entry, opening: str) -> str:
    if re.match(r"ranged(?! or)", opening, re.IGNORECASE):
        return "gun"
    return "held" if _WEAPONS.search(entry.name.lower()) else "natural"


def _aim(text: str, fields: dict[str, Any], riders: Riders) -> str:
    """Fills in how far it goes and at whom. Gives the words again if they say more."""
    words, against_held = _AGAINST_HELD.subn("", bare(text))
    if against_held:
        fields["against-held"] = "advantage"
    first, second = (_RANGE, _REACH) if fields["kind"] == "gun" else (_REACH, _RANGE)
    if distance := first.search(words) or second.search(words):
        fields["reach"] = int(distance[1])
        words = words.replace(distance[0], "", 1)
    if fields["kind"] != "gun" and (thrown := _OR_RANGE.search(words)):
        fields["thrown"] = int(thrown[1])
        words = words.replace(thrown[0], "", 1)
    limit = largest(words)
    if riders.grabs and limit:
        fields.setdefault("max-size", limit)
    is_whole = not _ANYONE.sub("", words.strip()).strip(" .") and (riders.grabs or not limit)
    said = text.strip(" ,.")
    return "" if is_whole else said[:1].upper() + said[1:]


def _limbs(name: str, traits: str) -> int | None:
    """A trait may be where it says "can have up to six tendrils"."""
    limb = re.escape(name.lower().removesuffix("s"))
    found = re.search(rf"\bcan have up to ({NUMBER}) {limb}s\b", traits.lower())
    return count(found[1]) if found else None


def _doubts(entry: Entry, terms: str, fields: dict[str, Any], riders: Riders) -> list[str]:
    doubts = []
    if wrong := damage.misprint(terms):
        doubts.append(f"In {entry.name}, {wrong}. The dice are used.")
    if not riders.grabs and _GRABBING.search(" ".join(riders.left).lower()):
        doubts.append(f"{entry.name} may grab, in words that were not understood. See its text.")
    if not terms and riders.left and re.match(r"\(?\d", riders.left[0]):
        doubts.append(f"The damage of {entry.name} was not understood. See its text.")
    if "reach" not in fields and "attack" in fields:
        doubts.append(f"{entry.name} gives no reach in feet, so it has the usual one.")
    return doubts
