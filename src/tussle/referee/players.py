"""What a player may ask for, and what they may be told when it is refused."""

from msgspec.structs import replace

from tussle.engine.legality import find_fighter, only_target
from tussle.engine.sheets import Sheets
from tussle.errors import AmbiguousInput, IllegalMove, MissingStat, NotAllowed, TussleError
from tussle.names import fold
from tussle.referee.commands import Answer, Command, Do, Set
from tussle.referee.story import Waiting
from tussle.referee.viewer import SOMEONE, Viewer

HABITS = ("dice", "react")


def permitted(viewer: Viewer, command: Command, waiting: Waiting | None) -> Command:
    """The command, with its names settled among the fighters that this player knows of."""
    player = viewer.seat.player
    if player is None or player not in viewer.fight.fighters:
        raise NotAllowed("This seat has no fighter, and can only watch.")
    if isinstance(command, Answer):
        return _own_answer(viewer, command, waiting)
    if isinstance(command, Do) and fold(command.actor) == fold(player):
        if command.force or command.adjust or command.others or command.dice is not None:
            raise NotAllowed("Only the GM can force a move, adjust it or give its dice ahead.")
        return replace(command, actor=player, target=_target(viewer, player, command))
    if isinstance(command, Set) and fold(command.name) == fold(player):
        sheets = Sheets(viewer.ruleset, viewer.fight.house)
        if all(sheets.canonical(field) in HABITS for field in command.fields):
            return replace(command, name=player)
    raise NotAllowed(
        f"Only the GM can do that. You can make {player}'s moves and set their habits."
    )


def find_known(viewer: Viewer, word: str) -> str:
    """A fighter whom the viewer sees, or the unseen "Someone" in a hold with their fighter."""
    fight, player = viewer.fight, viewer.seat.player or ""
    if word == SOMEONE and SOMEONE not in fight.fighters:
        for hold in fight.holds:
            if player in (hold.holder, hold.held) and not viewer.sees(hold.other(player)):
                unseen: str = hold.other(player)
                return unseen
    return find_fighter(fight, word, list(filter(viewer.sees, fight.fighters)))


def _target(viewer: Viewer, player: str, command: Do) -> str | None:
    ruleset, fight = viewer.ruleset, viewer.fight
    move = ruleset.move(command.move)
    if command.target is not None:
        return find_known(viewer, command.target)
    if move.target != "required":
        return None
    linked = {h.other(player) for h in fight.holds if player in (h.holder, h.held)}
    known = [name for name in fight.fighters if viewer.sees(name) or name in linked]
    return only_target(ruleset, fight, move, player, known)


def _own_answer(viewer: Viewer, command: Answer, waiting: Waiting | None) -> Answer:
    view = waiting and viewer.waiting(waiting)
    if not waiting or not view or view.key is None:
        raise NotAllowed("Nothing is being asked of you.")
    text = command.text.strip()
    if view.options:
        return Answer(dict(zip(view.options, waiting.asked.options, strict=True)).get(text, text))
    if text.startswith("=") or text[:1].isalpha():
        raise NotAllowed(
            "Only the GM can give a total or name a result. Give the faces you rolled."
        )
    return command


def discreet(viewer: Viewer, error: TussleError) -> TussleError:
    """The error, or a vaguer one if it would tell a player about a secret sheet or fighter."""
    if viewer.seat.gm:
        return error
    if isinstance(error, MissingStat) and not viewer.knows(error.fighter):
        return IllegalMove("The GM has a sheet to finish before that move can be made.")
    unseen = [name for name in viewer.fight.fighters if not viewer.sees(name)]
    if any(name in _without_seen_names(viewer, str(error), name) for name in unseen):
        vaguer = AmbiguousInput if isinstance(error, AmbiguousInput) else IllegalMove
        return vaguer("Something that you cannot see is in the way. Ask the GM.")
    return error


def _without_seen_names(viewer: Viewer, text: str, unseen: str) -> str:
    """So that a hidden "Zombie" is not found in a message about "Zombie 2"."""
    if unseen in text:
        for name in filter(viewer.sees, viewer.fight.fighters):
            if unseen in name:
                text = text.replace(name, "")
    return text
