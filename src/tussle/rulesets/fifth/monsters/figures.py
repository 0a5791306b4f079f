"""From the lines at the head of a stat block to a sheet's fields."""

import re
from collections.abc import Collection

from tussle.engine.stat_blocks import StatBlock
from tussle.names import listed, quoted
from tussle.rulesets.d20.speeds import other_speeds_in
from tussle.rulesets.fifth.monsters.printed import FEET, SIZE, Printed
from tussle.rulesets.fifth.words import ALL_CONDITIONS, DAMAGE_TYPES

DEFENCES = {"Immunities": "immune", "Resistances": "resist", "Vulnerabilities": "vulnerable"}

_WHOLE = r"(\d{1,4})(?![\d/]|d\d|[.,]\d| \d| ?[+x]| times)"
_BONUS = r":? ?([-+] ?\d\d?)(?!\d|d\d| ?(?:\+|plus))"
_DICE = re.compile(r"\((\d{1,3})d(\d{1,3})(?: ?([-+]) ?(\d{1,4}))?[);]")
_RATINGS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_RATING = re.compile(r"(1/[248]|0\.(?:125|25|5)|30|[12]?\d)(?:\.0+)?(?![\d/]|\.\d)")
_PHYSICAL = r"(?:(?:bludgeoning|piercing|slashing)[, ]*(?:and |or )?)+"
_LONGEST_LINE = 600


def read_figures(printed: Printed, block: StatBlock) -> None:
    lines = {name: text[:_LONGEST_LINE] for name, text in printed.lines.items()}
    fields = block.fields
    size = re.search(rf"\b{SIZE}\b", printed.kind.lower())
    needed = {
        "size, as in “Large beast”": size,
        "Armor Class": (ac := re.match(_WHOLE, lines.get("AC", ""))),
        "Hit Points": (hp := re.match(_WHOLE, lines.get("HP", ""))),
        "six ability scores": printed.scores,
    }
    if not (size and ac and hp and printed.scores):
        lacking = listed((name for name, found in needed.items() if not found), "and")
        block.problems.append(f"it lacks its {lacking}; paste the whole block, or type that in")
        return
    fields |= {"size": size[0], "ac": int(ac[1]), "hp": int(hp[1]), **printed.scores}
    _check_hit_dice(lines["HP"], block)
    _speed(lines.get("Speed", ""), block)
    if rating := _RATING.match(lines.get("CR", "")):
        fields["cr"] = _RATINGS.get(rating[1], rating[1])
    elif re.search(r"\d", lines.get("CR", "").partition("(")[0]):
        block.doubts.append(f"Its challenge rating was not understood in {quoted(lines['CR'])}.")
    fields |= {f"{name}-save": save for name, save in printed.saves.items()}
    _bonuses(lines, block)
    for line, field in DEFENCES.items():
        _defences(line, field, lines.get(line, ""), block)
    if re.search(r"\d", lines["AC"][ac.end() :]):
        block.kept["Armor Class"] = lines["AC"]


def description(printed: Printed) -> dict[str, str]:
    """The lines that are no rule of a fight at close quarters."""
    lines = {name: printed.lines.get(name, "") for name in ("Speed", "Senses", "Languages", "Gear")}
    return {"Type": printed.kind} | {name: text for name, text in lines.items() if text.strip(" -")}


def _check_hit_dice(line: str, block: StatBlock) -> None:
    if dice := _DICE.search(line):
        mean = int(dice[1]) * (int(dice[2]) + 1) / 2 + int(f"{dice[3] or ''}{dice[4] or 0}")
        if abs(block.fields["hp"] - mean) > 1:
            block.doubts.append(
                f"Its hit dice do not average {block.fields['hp']}, which is used all the same."
            )


def _speed(line: str, block: StatBlock) -> None:
    walking = re.match(rf"(?:walk(?:ing)? )?(\d{{1,3}})(?:{FEET}|$|,)", line, re.IGNORECASE)
    others = other_speeds_in(line)
    if walking or others:
        block.fields |= {"speed": int(walking[1]) if walking else 0, **others}
    else:
        block.doubts.append("It gives no speed in feet, so it has the usual one.")


def _bonuses(lines: dict[str, str], block: StatBlock) -> None:
    wanted = {
        "init": ("Initiative", "^"),
        "pb": ("PB", "^"),
        **{f"{name}-save": ("Saves", rf"\b{name}[a-z]*") for name in ("str", "dex", "con")},
        **{name: ("Skills", name) for name in ("athletics", "acrobatics")},
        "sleight-of-hand": ("Skills", "sleight.of.hand"),
    }
    for field, (name, label) in wanted.items():
        line = _with_its_sign(lines.get(name, "").lower())
        if found := re.search(label + _BONUS, line):
            block.fields[field] = int(found[1].replace(" ", ""))
        elif line and re.search(label, line):
            block.doubts.append(f"Its {field} was not understood in {quoted(lines[name])}.")
    if re.search(r"d\d|\(", lines.get("Skills", "")):
        block.kept["Skills"] = lines["Skills"]


def _with_its_sign(line: str) -> str:
    """Where "−1 (9)" has lost its minus, the score in brackets still has it."""
    found = re.fullmatch(r"(\d) \((\d)\)", line)
    return f"-{line}" if found and int(found[1]) + int(found[2]) == 10 else line


def _defences(name: str, field: str, line: str, block: StatBlock) -> None:
    """Only what always holds is a field. "From nonmagical attacks" is for the GM to judge."""
    known = (*DAMAGE_TYPES, *(ALL_CONDITIONS if field == "immune" else ()))
    always: list[str] = []
    is_whole = True
    for part in line.lower().split(";"):
        plain, is_all = _unqualified(part, known)
        always += plain
        is_whole &= is_all
    if always:
        block.fields[field] = list(dict.fromkeys(always))
    if not is_whole:
        block.kept[name] = line


def _unqualified(part: str, known: Collection[str]) -> tuple[list[str], bool]:
    """A qualifier is about the weapon damage before or after it, or else the word before it."""
    part, bracketed = re.subn(rf"(?:{_PHYSICAL}|\w+ ?)\([^()]*\)", "", part)
    words = [word for word in re.findall(r"[\w']+", part) if word not in ("and", "damage", "none")]
    strange = next((at for at, word in enumerate(words) if word not in known), None)
    if strange is None:
        return words, not bracketed
    plain = words[:strange]
    if words[strange] in ("from", "that", "while", "when", "if", "except", "unless", "in", "dealt"):
        physical = re.sub(rf"{_PHYSICAL}$", "", " ".join(plain)).split()
        plain = physical if physical != plain else []
    return plain + [
        word for word in words[strange:] if word in ALL_CONDITIONS and word in known
    ], False
