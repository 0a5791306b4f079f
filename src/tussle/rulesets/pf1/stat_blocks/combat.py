"""The Defense and Offense of a stat block: all from its AC to its tactics."""

import re

from tussle.engine.stat_blocks import StatBlock
from tussle.rulesets.d20.speeds import other_speeds_in
from tussle.rulesets.pf1.stat_blocks.attacks import Attack, named_apart, read_attacks, read_reach
from tussle.rulesets.pf1.stat_blocks.hits import DICE
from tussle.rulesets.pf1.stat_blocks.labels import COMBAT, SIGNED, number, trimmed
from tussle.rulesets.pf1.stat_blocks.special_attacks import read_special_attacks

_SIZE_BY_AC = {8: "fine", 4: "diminutive", 2: "tiny", 1: "small", 0: "medium"}
_SIZE_BY_AC |= {-1: "large", -2: "huge", -4: "gargantuan", -8: "colossal"}

_TOUCH = re.compile(r"\btouch(?: AC)?:? ?(-?\d{1,3})\b", re.IGNORECASE)
_BREAKDOWN = re.compile(rf"\( ?((?:{SIGNED} ?[a-z]|[a-z]++ {SIGNED})[^();]*+)", re.IGNORECASE)
_NAME_FIRST = re.compile(rf"\b([a-z]++) ({SIGNED})", re.IGNORECASE)
_MODIFIER = re.compile(rf"({SIGNED}) ?([a-z]*+)", re.IGNORECASE)
_HP = re.compile(
    r"(\d{1,3}(?:,\d{3})|\d{1,4})(?! ?\d|[a-z/,]\d)(?: each)?[ ,;]*+(?:\(([^()]*+)\))?"
)
_HIT_DICE = re.compile(
    r"(?:\d+ HD[;,]? )?((?:\d{1,3}d\d{1,3} ?\+ ?){0,9}\d{1,3}d\d{1,3})( ?[+-] ?\d{1,4})?"
)
_DR_WORD = (
    "(?:magic|epic|adamantine|silver|cold iron|good|evil|lawful|chaotic"
    "|bludgeoning|piercing|slashing)"
)
_DR = re.compile(rf"(\d\d?) ?/ ?(?:-+|({_DR_WORD}(?:,? (?:and |or )?{_DR_WORD})*+|[a-z]+))?", re.I)
_SPEED = re.compile(r"(?:([a-z]+) )?(\d{1,3}) ?(?:ft\b\.?|feet|'|$)", re.IGNORECASE)
_CONCENTRATION = re.compile(rf"\bconcentration:? ?({SIGNED})", re.IGNORECASE)


def read_combat(block: StatBlock, text: str) -> None:
    lines = COMBAT.cut(text, "AC")
    attacks: list[Attack] = []
    for label in ("Melee", "Ranged"):
        if label in lines:
            read_attacks(block, label, lines.pop(label), attacks)
    hp, *more_hp = lines.pop("hp", [""])
    parts = {label: "; ".join(each) for label, each in lines.items()}
    if more_hp:
        parts["More hp"] = "; ".join(more_hp)
    _read_ac(block, parts.pop("AC", ""))
    _read_hp(block, hp)
    if "DR" in parts:
        _read_dr(block, parts.pop("DR"))
    _read_speed(block, parts.pop("Speed", ""), has_attacks=bool(attacks))
    if "Reach" in parts:
        read_reach(block, parts.pop("Reach"), attacks)
    elif block.fields["size"] not in ("small", "medium"):
        block.doubts.append("It gives no Reach, so 5 feet was taken.")
    special = parts.get("Special Attacks", "")
    parts["Special Attacks"] = read_special_attacks(block, special, attacks)
    _read_concentration(block, parts)
    block.fields["items"] = named_apart(attacks)
    if "Saves" in parts:
        parts["Saves"] = f"Fort {parts['Saves']}"
    block.kept |= parts


def _read_ac(block: StatBlock, text: str) -> None:
    """What follows the figure: touch, flat-footed, and what it is made of."""
    if touch := _TOUCH.search(text):
        block.fields["touch-ac"] = int(touch[1])
    parts = found[1] if (found := _BREAKDOWN.search(text)) else ""
    if _NAME_FIRST.match(parts):
        parts = _NAME_FIRST.sub(r"\2 \1", parts)
    terms = [(name.lower(), number(n)) for n, name in _MODIFIER.findall(parts)]
    # A bonus such as "+4 dodge vs. giants" is no part of the total.
    total, ac = 10, block.fields["ac"]
    sums = [total := total + value for _, value in terms]
    if ac in sums:
        terms = terms[: len(sums) - sums[::-1].index(ac)]
    elif terms:
        block.doubts.append(f"Its AC is given as {ac}, but the parts add up to {total}.")
    if dodge := sum(value for name, value in terms if name == "dodge" and value > 0):
        block.fields["dodge-bonus"] = dodge
    if "size" not in block.fields:
        block.fields["size"] = size = _SIZE_BY_AC.get(dict(terms).get("size", 0), "medium")
        block.doubts.append(f"It gives no size, so {size} was taken from its AC.")
        if not terms:
            block.problems.append("it has no size; add a line such as N Medium animal")
    block.kept["AC in full"] = f"{ac}, {text}"


def _read_hp(block: StatBlock, text: str) -> None:
    if not (found := _HP.match(text)):
        fault = f"its hp, “{text[:20]}”, are not one figure" if text else "it has no hit points"
        block.problems.append(f"{fault}; give a line such as hp 13 (2d8+4)")
        return
    block.fields["hp"] = hp = int(found[1].replace(",", ""))
    if dice := _HIT_DICE.fullmatch(found[2] or ""):
        sizes = [tuple(map(int, each.split("d"))) for each in re.findall(DICE, dice[1])]
        most = sum(count * sides for count, sides in sizes) + number(dice[2] or "0")
        if hp > 2 * most + 10:  # a familiar or a construct can have more than its dice give
            block.doubts.append(f"Its {hp} hp are far more than {found[2]} can give.")
    if trimmed(text[found.end() :]):
        block.kept["hp in full"] = text


def _read_dr(block: StatBlock, text: str) -> None:
    if found := _DR.match(text):
        block.fields |= {"dr": int(found[1]), "dr-except": (found[2] or "").lower()}
    if not found or trimmed(text[found.end() :]):
        block.kept["DR"] = text
        block.doubts.append(f"Not all of its DR, “{text[:80]}”, is applied.")


def _read_speed(block: StatBlock, text: str, *, has_attacks: bool) -> None:
    others = other_speeds_in(text)
    if found := _SPEED.match(text):
        is_on_foot = not (found[1] and others)
        block.fields |= {"speed": int(found[2]) if is_on_foot else 0, **others}
    else:
        block.doubts.append("It gives no Speed, so 30 feet was taken.")
    if text and not (found and found.end() == len(text) and not found[1]):
        block.kept["Speed in full"] = text
    if not has_attacks and re.search(rf"\( ?{DICE}", text):
        block.doubts.append("Its attacks have no Melee before them, so they were not read.")


def _read_concentration(block: StatBlock, parts: dict[str, str]) -> None:
    casting = " ".join(parts.get(label, "") for label in ("Spells", "Spell-Like Abilities"))
    if bonuses := [number(each) for each in _CONCENTRATION.findall(casting)]:
        block.fields["concentration"] = bonuses[0]
        if len(set(bonuses)) > 1:
            block.doubts.append(f"It has several concentration bonuses; {bonuses[0]:+} was taken.")
