"""Running one command against a fight, to its end or to its first question."""

from collections.abc import Iterable
from datetime import UTC, datetime
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from tussle.engine.fight import Fight
from tussle.engine.lines import Line, public, say
from tussle.engine.ruleset import Ruleset
from tussle.engine.steps import Report
from tussle.engine.table import Choice
from tussle.names import counted, with_initials
from tussle.referee.commands import Override, Rolling
from tussle.referee.handlers.dispatch import carry_out
from tussle.referee.handlers.editing import OnPaper
from tussle.referee.storage.story import Asked, Standing, Story, Waiting, standing
from tussle.running.play_table import PlayTable, Question, Script
from tussle.running.resolution import Resolution


def run(
    ruleset: Ruleset,
    fight: Fight,
    command: Rolling | Override,
    script: Script,
    rng: Random,
    by: str | None,
    on_paper: OnPaper,
) -> tuple[Resolution, Story]:
    """If the story is `waiting`, the resolution is unfinished and must be thrown away."""

    def has_real_dice(name: str) -> bool:
        roller = resolution.fight.fighters.get(name)  # who may have just joined, or be the GM
        return roller is not None and roller.dice == "real"

    table = PlayTable(rng, script, has_real_dice, ruleset.roll_words)
    resolution = Resolution(ruleset, fight, table)
    try:
        carry_out(resolution, command, on_paper)
    except Question as question:
        waiting = _waiting(resolution, question)
        cast = _cast(fight, resolution.fight, [waiting.asked.who, *waiting.party])
        return resolution, replace(blank_story(command, by), waiting=waiting, cast=cast)
    resolution.notices += table.notices
    if table.groups:
        ignored = counted(len(table.groups), "group")
        resolution.notices.append(f"{ignored} of dice went unused: {' / '.join(table.groups)}")
    return resolution, story_of(resolution, fight, command, by)


def blank_story(command: Any, by: str | None) -> Story:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return Story(command=msgspec.to_builtins(command), by=by, time=now)


def story_of(resolution: Resolution, before: Fight, command: Any, by: str | None) -> Story:
    return replace(
        blank_story(command, by),
        answers=resolution.table.answers,
        reports=tuple(resolution.reports),
        notices=tuple(dict.fromkeys(resolution.notices)),
        cast=_cast(before, resolution.fight, _named(resolution.reports)),
    )


def _named(reports: Iterable[Report]) -> list[str]:
    lines = [line for report in reports for line in (report.line, *report.followed)]
    return [name for line in lines for name in line.fighters.values()]


def _cast(before: Fight, after: Fight, names: Iterable[str]) -> dict[str, Standing]:
    fighters = before.fighters | after.fighters
    return {name: standing(fighters[name]) for name in names if name in fighters}


def _waiting(resolution: Resolution, question: Question) -> Waiting:
    table, about, scene = resolution.table, question.about, resolution.scene
    if isinstance(about, Choice):
        asked = Asked(
            id=question.id,
            who=about.who,
            key=about.key,
            question=about.question,
            options=about.options,
            default=about.default,
            fighters=about.fighters,
            reveals=about.reveals,
        )
    else:
        each_die = tuple(about.dice.each_die())
        asked = Asked(
            id=question.id,
            who=about.who,
            key=about.key,
            dice=about.dice.notation(),
            count=about.dice.count,
            sides=about.dice.sides,
            each_die=each_die if len(set(each_die)) > 1 else (),
            needs=about.dice.needs(),
            reveals=about.reveals,
            secret=about.secret,
        )
    party = {"actor": scene.actor.name if scene else about.who}
    if scene and scene.other:
        party["target"] = scene.other.name
    move = scene.move if scene else about.key
    escapes = [each.name for each in resolution.ruleset.moves if each.aimed_at == "holder"]
    words = (
        "{actor}: {move}[ from {target}]." if move in escapes else "{actor}: {move}[ on {target}]."
    )
    line: Line = say(words, move=public(with_initials(move.replace("-", " "))), **party)
    left = None if table.script.groups is None else tuple(table.groups)
    script = replace(table.script, answers=table.answers, groups=left)
    return Waiting(
        line=line, asked=asked, script=script, steps=tuple(table.steps), party=tuple(party.values())
    )
