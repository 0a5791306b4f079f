"""The GM gives a fighter another name."""

from tussle.engine import effects
from tussle.engine.fight import Fight
from tussle.engine.kinds import Name
from tussle.engine.lines import aside, public, say
from tussle.errors import UnreadableInput, refused_with
from tussle.names import fold
from tussle.referee.commands import Rename
from tussle.running.legality import find_fighter
from tussle.running.resolution import Resolution


def rename(resolution: Resolution, command: Rename) -> None:
    old = find_fighter(resolution.fight, command.name)
    with refused_with("As a name,"):
        new = Name().read(command.to)
    _refuse_clash(resolution.fight, old, new)
    line = say("{who} is now called {name}.", who=old, name=public(new))
    resolution.announce("override", aside(line), effects.Rename(old, new))


def _refuse_clash(fight: Fight, old: str, new: str) -> None:
    """A name stays with one fighter for good, so that the log and its secrets stay theirs."""
    if new == old:
        raise UnreadableInput(f"{old} has that name already. Give another.")
    for name in (*fight.fighters, *fight.retired):
        if fold(name) == fold(new) and fight.now_called(name) != old:
            whose = "is in the fight" if name in fight.fighters else "is someone else in the log"
            raise UnreadableInput(f"{name} {whose}, so that name is taken. Give another.")
