"""The ways in which people list skills."""

import re
from collections.abc import Mapping
from typing import Any

from tussle.engine.fighter import Skill
from tussle.engine.kinds import Name, is_blank
from tussle.errors import UnreadableInput
from tussle.names import quoted

# A skill's name, its level as written, and the rolls that it helps.
Listed = tuple[str, object, tuple[str, ...]]

_LONGEST_TEXT = 5000
_BETWEEN_SKILLS = re.compile(r"[,;\n](?![^()]*\))")
_SKILL = re.compile(r"([^()]{1,80}?)[\s:=]*(?<![\d+-])([+-]?\d+(?:\.0)?)(?:\s*\(([^()]*)\))?")


def read_skills(value: object, most: int) -> list[Listed]:
    """From "Grappling 2, Theft 1 (grab)", from {name: level}, or from a list of either."""
    if is_blank(value):
        return []
    entries: list[object]
    if isinstance(value, str):
        if len(value) > _LONGEST_TEXT:
            raise UnreadableInput(f"it is past the limit of {_LONGEST_TEXT:,} characters")
        entries = [entry for entry in _BETWEEN_SKILLS.split(value) if entry.strip()]
    elif isinstance(value, Mapping):
        entries = [
            {"name": name, **(level if isinstance(level, Mapping) else {"level": level})}
            for name, level in value.items()
        ]
    else:
        entries = list(value) if isinstance(value, list | tuple) else [value]
    if len(entries) > most:
        raise UnreadableInput(f"a sheet has at most {most} skills")
    return [_skill(entry) for entry in entries]


def write_skill(skill: Skill) -> dict[str, Any]:
    written = {"name": skill.name, "level": skill.level}
    return written | {"helps": list(skill.helps)} if skill.helps else written


def _skill(entry: object) -> Listed:
    if isinstance(entry, str) and (match := _SKILL.fullmatch(entry.strip()[:_LONGEST_TEXT])):
        return Name().read(match[1]), match[2], _helps(match[3] or "")
    if isinstance(entry, Mapping):
        keys = {str(key).lower(): value for key, value in entry.items()}
        if {"name", "level"} <= keys.keys() <= {"name", "level", "helps"}:
            return Name().read(keys["name"]), keys["level"], _helps(keys.get("helps") or "")
    raise UnreadableInput(
        f"{quoted(entry)} is not a skill; write one like 'Dodge 2', "
        "or give its name, level and (if you like) helps"
    )


def _helps(value: object) -> tuple[str, ...]:
    rolls = value if isinstance(value, list | tuple) else re.findall(r"[^\s,;]+", str(value))
    return tuple(map(Name().read, rolls))
