"""Carrying out the commands that bring fighters in or take them out."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from msgspec.structs import replace

from tussle.engine.effects import Enter, Leave
from tussle.engine.fight import MOST_FIGHTERS, Fight
from tussle.engine.fighter import Fighter
from tussle.engine.items import is_taken
from tussle.engine.lines import Line, aside, say, secret
from tussle.errors import UnreadableInput
from tussle.names import fold, listed, quoted, same
from tussle.referee.commands import Add, Remove
from tussle.referee.handlers.notices import labels
from tussle.referee.handlers.placing import placed
from tussle.running.groups import members
from tussle.running.resolution import Resolution
from tussle.sheets.fighters import Sheets
from tussle.sheets.monsters import known_by_name, not_known, where_from
from tussle.sheets.paper import keeping_skills, sheet_alone


def begin(resolution: Resolution, fighters: Sequence[Fighter]) -> None:
    """The first entry of a fight."""
    if not fighters:
        # Told to players, it would mark off an empty room from one where everyone is hidden.
        line = say("The fight begins {how}.", how=secret("with nobody in it"))
        resolution.announce("override", aside(line))
        return
    enter(resolution, fighters, [aside(joins(each)) for each in fighters])
    resolution.notices += who_plays(fighters, opening=True)


def add(resolution: Resolution, command: Add) -> None:
    fight = resolution.fight
    if not 1 <= command.count <= MOST_FIGHTERS:
        raise UnreadableInput(f"Add from 1 to {MOST_FIGHTERS:,} fighters, not {command.count}.")
    sheets = Sheets(resolution.ruleset, fight.house)
    name, sheet = _newcomer(resolution, sheets, command)
    if "npc" not in map(sheets.canonical, command.sheet):
        if command.count > 1:
            sheet["npc"] = True
        elif not sheet.get("npc"):
            resolution.notices.append("Players can see this sheet, unless you make it an NPC's.")
    names = list(islice(_free_names(fight, name, command.count), command.count))
    if command.count == 1 and names != [name]:
        resolution.notices.append(f"{name} has been used, so this one is {names[0]}.")
    fighters = [sheets.read(sheet | {"name": each}) for each in names]
    enter(resolution, fighters, list(map(joins, fighters)))


def _newcomer(resolution: Resolution, sheets: Sheets, command: Add) -> tuple[str, dict[str, Any]]:
    """Given no numbers, they are a copy of a namesake, or else a monster of the bestiary."""
    fight = resolution.fight
    given = sheets.read(command.sheet)
    sheet, said = sheets.write_to_join(given), set(map(sheets.canonical, command.sheet))
    if all(name == "name" or sheets.part(name) != "sheet" for name in sheet):
        if not command.from_bestiary and (model := _namesake(fight, given.name)):
            given = replace(given, name=_spelt_like(model.name, given.name))
            copy = sheets.write(sheet_alone(sheets, model, fight))
            sheet = {name: value for name, value in copy.items() if name not in said} | sheet
            if model.hidden and "hidden" not in said:
                resolution.notices.append(f"{model.name} is hidden, but the copy is in sight.")
        elif monster := known_by_name(sheets, command.sheet, library=not command.from_bestiary):
            resolution.notices += where_from(sheets, monster)
            return monster["name"], monster
        elif said == {"name"} and "," in given.name:
            raise UnreadableInput(
                f"There is no sheet for {quoted(given.name)}. If that is several, add each in turn."
            )
        elif said == {"name"} or command.from_bestiary:
            raise UnreadableInput(
                f"There is no sheet for {quoted(given.name)}, and nobody like it to copy."
                f"{not_known(sheets, given.name)} Give its numbers.",
                terminal=f'Write it as "{given.name}: npc=yes FIELD=VALUE".',
            )
    return given.name, sheet


def _stem(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _spelt_like(model: str, name: str) -> str:
    """A copy of Zoë is Zoë 2, though it was asked for as Zoe."""
    return name if fold(_stem(model)) == fold(_stem(name)) else model


def _namesake(fight: Fight, name: str) -> Fighter | None:
    """The fighter of that very name, or else the first whose name differs only in its number."""
    stem = same(_stem(name), {fold(_stem(each)) for each in fight.fighters})
    alike = (each for each in fight.fighters if fold(_stem(each)) == stem)
    model: Fighter | None = fight.fighters.get(same(name, fight.fighters) or next(alike, ""))
    return model


def _free_names(fight: Fight, name: str, how_many: int) -> Iterator[str]:
    """No name is used twice, even after its fighter has gone, or the log would be unreadable."""
    used = {fold(each) for each in (*fight.fighters, *fight.retired)}
    stem = _stem(name)
    if how_many == 1 and fold(name) not in used and (stem != name or fold(f"{stem} 1") not in used):
        yield name
    for number in count(2 if fold(stem) in used else 1):
        if fold(f"{stem} {number}") not in used:
            yield f"{stem} {number}"


def joins(fighter: Fighter) -> Line:
    return say("{who} joins the fight.", who=fighter.name)


def enter(resolution: Resolution, fighters: Sequence[Fighter], lines: Sequence[Line]) -> None:
    check_room(resolution.fight, fighters, len(fighters))
    resolution.announce_all("override", lines, map(Enter, placed(resolution, fighters)))
    marked = (condition.name for fighter in fighters for condition in fighter.conditions)
    resolution.notices += labels(resolution.ruleset, marked)


def check_room(fight: Fight, fighters: Sequence[Fighter], newcomers: int) -> None:
    seen = set()
    for fighter in fighters:
        if fold(fighter.name) in seen:
            raise UnreadableInput(f"Two fighters are called {quoted(fighter.name)}. Rename one.")
        seen.add(fold(fighter.name))
    if len(fight.fighters) + newcomers > MOST_FIGHTERS:
        raise UnreadableInput(f"A fight has at most {MOST_FIGHTERS:,} fighters. Remove some first.")


def who_plays(fighters: Sequence[Fighter], *, opening: bool) -> list[str]:
    """A monster that is taken for a player's character has an open sheet, so the GM is told."""
    if players := [fighter.name for fighter in fighters if not fighter.npc]:
        heading = "Player characters" if opening else "New player characters"
        return [f"{heading}, whose sheets every player can see: {listed(players, 'and')}."]
    return ["Everyone is an NPC, so no player has a seat."] if opening else []


def remove(resolution: Resolution, command: Remove) -> None:
    for name in members(resolution.fight, command.name, *command.others):
        _remove(resolution, name)


def _remove(resolution: Resolution, name: str) -> None:
    fight = resolution.fight
    leaving = fight.fighters[name]
    # What they have taken goes with them, but its owner's skill with it does not.
    sheets, robbed = Sheets(resolution.ruleset, fight.house), []
    for owner in fight.fighters.values():
        taken = [i for i in leaving.items if is_taken(i, leaving) and i.owner == owner.name]
        if (skilled := keeping_skills(sheets, owner, taken)) is not owner:
            robbed.append(Enter(skilled, same_wounds=True))
    line = say("{who} leaves the fight.", who=leaving.name)
    resolution.announce("override", line, Leave(leaving.name), *robbed)
