"""Cutting the body of a stat block into its traits and actions, however its lines are broken."""

import re
from collections.abc import Iterator

from tussle.engine.stat_blocks import unwrapped
from tussle.rulesets.fifth.monsters.printed import ATTACK_ROLL, Entry, Section

DESCRIPTION, MULTIATTACK = "Description", "Multiattack"

_SECTIONS: dict[str, Section] = {"traits": "trait", "actions": "action", "bonus actions": "bonus"}
_TITLES = (
    r"(?:(?:Bonus|Legendary|Lair|Mythic|Villain)\s)?Actions|Reactions?|(?:Special\s)?Traits"
    r"|Regional\sEffects|Description"
)
_CAPITALS = "A-Z" + "".join(filter(str.isupper, map(chr, range(0xC0, 0x180))))  # as in Épée
_WORD = rf"[{_CAPITALS}][\w'/-]{{0,30}}+"
_LINKING = r"(?:of|the|and|or|in|on|to|from|with|a|an|for|by|at|as|into)"
_PROVISO = r"(?:\s\([^()]{1,100}+\))?"
_ROLL = rf"(?i:{ATTACK_ROLL})|[A-Z][a-z]{{4,11}}\sSaving\sThrow:"
# These look like the name of an entry, and are part of one.
_NO_NAME = (
    r"(?:(?:First|Second|Third|Subsequent)\s)?Failures?\b|Success\b|(?:Hit|Miss)(?:\sor\sMiss)?:"
    r"|Trigger:|Response:|At\s[Ww]ill|Cantrips|Legendary\sAction\sUses|Hit\.|DC\s\d"
    rf"|{_ROLL}"
)
_NAMED = rf"{_WORD}(?:,?\s(?:{_LINKING}\s){{0,2}}{_WORD}){{0,5}}{_PROVISO}(?=\s?[.:!]\s?[A-Z(\"])"
_BEFORE_A_ROLL = (
    rf"(?:\+\d\s)?{_WORD}(?:,?\s[\w'/+-]{{1,30}}+){{0,4}}?{_PROVISO}(?=(?:\s?[.:])?\s?(?:{_ROLL}))"
)
_TITLE = rf"(?i:{_TITLES})(?=:?(?:\n|$)|:? [{_CAPITALS}])"
_PART = re.compile(
    rf"(?<![^\s.])(?=[{_CAPITALS}+])(?:(?P<title>{_TITLE})"
    rf"|(?!{_NO_NAME})(?:(?P<attack>{_BEFORE_A_ROLL})|(?P<name>{_NAMED})))"
)
_WHERE_ONE_MAY_START = re.compile(
    r"^|\n|(?<=[.!?)\d]) |(?<=[a-z]{3}\.)(?=[A-Z])| (?=ACTIONS|(?:Legendary.|Bonus.)?Actions)"
)
_TITLE_WITHIN = re.compile(r"\s(?:Actions|ACTIONS|Traits|TRAITS)\s")
_ENDED = re.compile(r"""(?<!\bft)[.!?]["')]?\s?$""")
_LIMITED = re.compile(r"\((?:Recharge|Costs|\d/Day)")
# Lore can say that a beast "is 30 feet long", "attacks anything", "will turn on its rider" or
# glows "for 1d6 days after" it dies.
_A_RULE = re.compile(
    r"(?<!\d)(?<!\dd)\d++"
    r"(?!(?:\sto\s\d+)?\sfeet\s(?:long|tall|wide|across)|(?:d\d+)?\sdays\safter\s)"
    r"|\bturn\b(?!\son\b)"
    r"|\btarget|damage|grappl|hit\spoints|saving\sthrow"
    r"|\battack\sroll|\b(?:makes?(?:\s\w+){1,3}|an|the|this)\sattack",
    re.IGNORECASE,
)
_SPELLS = re.compile(r"(?:at will|/day(?: each)?|slots?\)|will\)):[^.]*$", re.IGNORECASE)


def first_entry(text: str, at: int) -> int:
    """Where the lines of figures end. Those do not end in full stops, so any line may begin one."""
    starts = (gap.end() for gap in _WHERE_ONE_MAY_START.finditer(text, at))
    return next((start for start in starts if _part_at(text, start)), len(text))


def read_entries(body: str) -> list[Entry]:
    parts = list(_parts(body))
    lore = _lore(body, parts[-1].end()) if parts else len(body)
    ends = [part.start() for part in parts[1:]] + [lore]
    section: Section = "trait"
    entries = []
    for part, end in zip(parts, ends, strict=False):
        heading, text = unwrapped(part[0]), unwrapped(body[part.end() : end].lstrip(" .:!"))
        if part["title"]:
            section = _SECTIONS.get(heading.lower().removeprefix("special "), "other")
        elif heading == "Variant":
            section = "other"
        elif section == "trait" and _is_an_action(part):
            section = "action"  # its heading was lost
        if text:
            entries.append(Entry(heading, text, "other" if part["title"] else section))
    if lore < len(body):
        entries.append(Entry(DESCRIPTION, unwrapped(body[lore:]), "other"))
    return entries


def _lore(body: str, at: int) -> int:
    """Where the paragraphs begin that a book puts after the last action, with no rule in them."""
    rules = [rule.end() for rule in _A_RULE.finditer(body, at)]
    end = body.find(".\n", rules[-1]) if rules else -1
    return len(body) if end < 0 or end + 2 >= len(body) else end + 2


def _parts(body: str) -> Iterator[re.Match[str]]:
    last = _part_at(body, 0)
    if last:
        yield last
    for gap in _WHERE_ONE_MAY_START.finditer(body):
        at = gap.end()
        if last and last["title"] and gap.start() > last.end() and (part := _under(body, last)):
            yield (last := part)
        if last and at <= last.end() + (0 if last["title"] else 2):
            continue
        if (part := _part_at(body, at)) and _begins_here(part, body[max(0, at - 200) : at], last):
            yield (last := part)


def _is_an_action(part: re.Match[str]) -> bool:
    return bool(part["attack"]) or part[0].startswith(MULTIATTACK)


def _under(body: str, title: re.Match[str]) -> re.Match[str] | None:
    """The entry that follows a title on the same line."""
    return _part_at(body, title.end() + 1)


def _part_at(text: str, at: int) -> re.Match[str] | None:
    """A name does not run on through a title, as it would in "Languages Common Actions Bite"."""
    part = _PART.match(text, at)
    return None if part and _TITLE_WITHIN.search(part[0].partition("(")[0]) else part


def _begins_here(part: re.Match[str], before: str, last: re.Match[str] | None) -> bool:
    """A line can break just before "Hit Points." in a sentence, and that begins nothing."""
    if last and last["title"] and part.start() <= last.end() + 2:
        return True
    if _ENDED.search(before[-8:]):
        return True
    on_a_new_line = before.endswith("\n")
    if part["title"]:
        stands_alone = on_a_new_line and part.string[part.end() : part.end() + 1] in "\n"
        under = None if before.endswith(("Bonus ", "Legendary ")) else _under(part.string, part)
        is_plain = part[0].isupper() or part[0].startswith(("Legendary", "Bonus"))
        return is_plain or stands_alone or bool(under and _is_an_action(under))
    return on_a_new_line and bool(
        part["attack"] or _LIMITED.search(part[0]) or _SPELLS.search(before)
    )
