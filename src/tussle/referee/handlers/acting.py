"""Carrying out the commands that roll dice."""

from contextlib import suppress

from msgspec.structs import replace

from tussle.engine.lines import secret
from tussle.engine.move import Move
from tussle.engine.scene import Scene
from tussle.errors import AmbiguousInput, IllegalMove, MissingStat
from tussle.names import has_word_starting
from tussle.referee.commands import Check, Do, Next
from tussle.referee.handlers.heading_for import destination
from tussle.referee.handlers.notices import refuse_misspelt, reminders, unneeded
from tussle.referee.secrecy.viewer import GM, Seat, Viewer
from tussle.running.adjustments import read_adjustments
from tussle.running.chances import Sketch
from tussle.running.groups import members
from tussle.running.legality import Prepared, find_fighter, prepare
from tussle.running.play_table import Question
from tussle.running.resolution import Resolution
from tussle.running.turn_loop import advance, stop
from tussle.sheets.fighters import Sheets

_MOST_SKIPS_TOLD = 4

CHECK = Move(
    "check",
    "Any other roll.",
    wins={
        "succeeded": "{actor} makes the[ {stat}] check[, with {successes:success|successes}].",
        "won": "{actor} beats {target}[ on {stat}][, by {net}].",
        "rolled": "{actor} rolls[ {stat}: {total}].",
    },
    fails={
        "failed": "{actor} fails the[ {stat}] check.",
        "tied": "{actor} ties with {target}[ on {stat}].",
        "lost": "{actor} loses to {target}[ on {stat}].",
    },
    figures={"successes": "actor", "total": "actor", "against": "target", "net": "gm"},
    rolls=("check", "against"),
)


def do(resolution: Resolution, command: Do) -> None:
    ruleset = resolution.ruleset
    actors = members(resolution.fight, command.actor, *command.others)
    refuse_misspelt(ruleset, command.choices)
    item = command.item if ruleset.move(command.move).objects else None
    player = resolution.table.script.chooser
    seat = GM if player is None else Seat(player)
    refusals = []
    for actor in actors:
        try:
            target = command.target or (_bearer(resolution, actor, item) if item else None)
            viewer = Viewer(ruleset, resolution.fight, seat)
            attempt = replace(command, actor=actor, target=target)
            attempt = replace(attempt, to=destination(viewer, attempt))
            alone = len(actors) == 1
            prepared = prepare(ruleset, viewer.fight, attempt, in_turn=alone, knows=viewer.knows)
        except IllegalMove as refusal:
            # In a group, what the first does can rule out the second, and that is no mistake.
            refusals.append(refusal)
            continue
        _rehearse(resolution, prepared)
        resolution.perform(prepared, forced=command.force)
        resolution.notices += reminders(prepared.move, prepared.scene)
    if len(refusals) == len(actors):
        # Of a group, the one whose go it is was most likely meant.
        acting_now = resolution.fight.clock and resolution.fight.clock.acting
        raise refusals[actors.index(acting_now) if acting_now in actors else 0]
    resolution.notices += [f"Skipped: {refusal}" for refusal in refusals[:_MOST_SKIPS_TOLD]]
    if untold := refusals[_MOST_SKIPS_TOLD:]:
        resolution.notices.append(f"Skipped: {len(untold):,} more.")
    resolution.notices += unneeded(prepared.move, command)

    if command.then_next and (clock := resolution.fight.clock) and clock.acting in actors:
        acting = resolution.fight.fighters[clock.acting]
        if not ruleset.turns.has_go(resolution.fight, acting, clock.tick):
            _move_on_if_nothing_stops_it(resolution)


def _bearer(resolution: Resolution, actor: str, item: str) -> str | None:
    """The one other fighter who has the item named."""
    others = (each for each in resolution.fight.fighters.values() if each.name != actor)
    bearers = [f.name for f in others if any(has_word_starting(i.name, item) for i in f.items)]
    return bearers[0] if len(bearers) == 1 else None


def _move_on_if_nothing_stops_it(resolution: Resolution) -> None:
    """A finished move must not wait on the next turn's dice, or be lost to a gap in a sheet."""
    onward = Resolution(resolution.ruleset, resolution.fight, resolution.table)
    try:
        advance(onward)
    except (Question, MissingStat):
        return
    resolution.fight = onward.fight
    resolution.effects += onward.effects
    resolution.reports += onward.reports


def _rehearse(resolution: Resolution, prepared: Prepared) -> None:
    """Finds a missing stat before any die is thrown, and not only when the dice lead to it."""
    script = resolution.table.script
    if script.groups is None and not script.answers:
        with suppress(AmbiguousInput):
            Sketch(prepared, {} if script.chooser else script.choices)


def check(resolution: Resolution, command: Check) -> None:
    ruleset, fight = resolution.ruleset, resolution.fight
    other, their_stat = command.against or (None, None)
    target = None if other is None else find_fighter(fight, other)
    scene: Scene = Scene(fight, CHECK.name, find_fighter(fight, command.name), target)
    scene.adjustments = read_adjustments(command.adjust, CHECK.rolls, ruleset.aspects)
    resolution.scene = scene
    sheets = Sheets(ruleset, fight.house)

    def own_names(stat: str) -> str:
        return "+".join(sheets.canonical(part) or part for part in stat.split("+"))

    theirs = None if their_stat is None else own_names(their_stat)
    outcome = ruleset.check(resolution.table, scene, own_names(command.stat), theirs)
    stat = secret(" ".join(command.stat.split()), scene.actor.name)
    resolution.report("move", CHECK, scene, outcome, slots={"stat": stat})


def next_decision(resolution: Resolution, command: Next) -> None:
    if command.stop:
        stop(resolution)
    else:
        advance(resolution)
