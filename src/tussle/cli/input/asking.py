"""Giving the referee a command, and putting its questions to whoever is at the terminal."""

import sys
from contextlib import suppress
from random import Random

import click

from tussle.cli.input import flags as shared
from tussle.cli.output import telling, terminal
from tussle.engine.fields import declared_fields
from tussle.errors import AmbiguousInput, FightMovedOn, IllegalMove, MissingStat, UnreadableInput
from tussle.referee.commands import Answer, Cancel, Check, Command, Do, Set
from tussle.referee.referee import ASK_NOTHING, Asking, Referee
from tussle.referee.views import EntryView, StepView, WaitingView

_ROOM_TO_ANSWER = 12


def command(referee: Referee, order: Command, flags: shared.Flags) -> EntryView:
    """Carries it out to the end, and prints what happened."""
    asking = ASK_NOTHING
    if terminal.interactive():
        asking = Asking(choices=True, dice="always" if flags.get("ask") else "habit")
    elif flags.get("ask"):
        raise UnreadableInput("--ask needs a terminal to ask on. Give the rolls with --dice.")
    rng = shared.rng(flags)
    entry = _submitted(referee, order, asking, rng)
    shown: list[StepView] = []
    while entry.waiting and terminal.interactive():
        telling.entry(entry, referee.new_rulings(entry), shown)  # what a replay has put back
        terminal.notify(entry.notices)
        for step in entry.waiting.steps:
            if step not in shown:
                telling.step(step, err=True)
                shown.append(step)
        entry = _answered(referee, entry, rng)

    if flags.get("as_json"):
        terminal.print_json(
            telling.as_document(entry) | ({"waiting": entry.waiting} if entry.waiting else {})
        )
    elif entry.waiting:
        telling.entry(entry, referee.new_rulings(entry))
        telling.waiting(entry.waiting)
    else:
        telling.entry(entry, referee.new_rulings(entry), shown if sys.stdout.isatty() else ())
    terminal.notify(entry.notices)
    return entry


def _submitted(referee: Referee, order: Command, asking: Asking, rng: Random | None) -> EntryView:
    while True:
        try:
            return referee.submit(order, asking=asking, rng=rng)
        except MissingStat as missing:
            if not (missing.field and isinstance(order, Do | Check) and terminal.interactive()):
                raise
            _fill_in(referee, missing)


def _fill_in(referee: Referee, missing: MissingStat) -> None:
    """Asks for a number that a sheet lacks, and writes it there."""
    label = declared_fields(referee.ruleset.fighter)[missing.field].label
    while True:
        number = click.prompt(terminal.safe(f"{missing.fighter}'s {label}"), err=True)
        try:
            referee.submit(Set(missing.fighter, {missing.field: number}))
            return
        except UnreadableInput as typo:
            terminal.complain(typo)


def _answered(referee: Referee, entry: EntryView, rng: Random | None) -> EntryView:
    assert entry.waiting is not None
    version = str(entry.number)
    while True:
        try:
            return referee.submit(Answer(ask(entry.waiting)), version=version, rng=rng)
        except (UnreadableInput, AmbiguousInput) as typo:
            terminal.complain(typo)
            terminal.say(("Ctrl-C calls the move off.", "dim"), indent=2, err=True)
        except (click.Abort, IllegalMove):
            with suppress(FightMovedOn):
                referee.submit(Cancel(), version=version)
            raise


def ask(question: WaitingView) -> str:
    if question.options:
        hint, default = f"({'/'.join(question.options)})", question.default
    else:
        hint, default = "Faces, =total or ?", None
    text = terminal.safe(f"{question.on}: {question.question} {hint}")
    text = "\n  ".join(terminal.wrapped(text, terminal.columns() - _ROOM_TO_ANSWER))
    answer: str = click.prompt(text, default=default, err=True)
    return answer
