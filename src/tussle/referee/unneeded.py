"""Telling the GM about the parts of a command that its move had no use for."""

from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.names import nearest, quoted, unknown
from tussle.referee.commands import Do


def unneeded(ruleset: Ruleset, move: Move, command: Do) -> list[str]:
    """A notice for each part that the move has no use for. A misspelt choice is refused."""
    known = sorted({key for each in ruleset.moves for key in each.choices})
    notices = []
    for key in command.choices:
        if key not in known and nearest(key, known, 0.7):
            raise unknown(key, known, "choice")
        if key not in move.choices:
            notices.append(f"{move.name} has no choice {quoted(key)}, so that answer was ignored.")
    if command.weapon and not move.weapons:
        notices.append(f"{move.name} uses no weapon, so {quoted(command.weapon)} was ignored.")
    if command.item and not move.objects:
        notices.append(
            f"{move.name} is not made on an item, so {quoted(command.item)} was ignored."
        )
    return notices
