"""Telling the GM about the parts of a command that its move had no use for."""

from collections.abc import Iterable

from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.names import nearest, quoted, unknown
from tussle.referee.commands import Do


def refuse_misspelt(ruleset: Ruleset, choices: Iterable[str]) -> None:
    """An answer that no move needs is let pass, unless it is nearly one that some move does."""
    known = sorted({key for move in ruleset.moves for key in move.choices})
    for key in choices:
        if key not in known and nearest(key, known, 0.7):
            raise unknown(key, known, "choice")


def unneeded(move: Move, command: Do) -> list[str]:
    """A notice for each part of the command that the move ignored."""
    ignored = {
        f"has no choice {quoted(key)}": "that answer"
        for key in command.choices
        if key not in move.choices
    }
    if command.weapon and not move.weapons:
        ignored["uses no weapon"] = quoted(command.weapon)
    if command.item and not move.objects:
        ignored["is not made on an item"] = quoted(command.item)
    return [f"{move.name} {why}, so {what} was ignored." for why, what in ignored.items()]
