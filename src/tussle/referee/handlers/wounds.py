"""The GM deals damage, or takes it away."""

import re

from tussle.engine import effects
from tussle.engine.fighter import DEAD, MOST_DAMAGE
from tussle.engine.lines import say, secret
from tussle.errors import UnreadableInput
from tussle.names import fold, listed, narrow, quoted
from tussle.referee.commands import Heal, Hurt
from tussle.referee.handlers.gm_dice import gm_rolls, read_dice
from tussle.running.groups import members
from tussle.running.resolution import Resolution

_WHOLE = re.compile(r"[+-]?\d{1,20}")


def hurt(resolution: Resolution, command: Hurt) -> None:
    names = members(resolution.fight, command.name, *command.others)
    if command.lethal and command.nonlethal:
        raise UnreadableInput("Damage cannot be both lethal and nonlethal. Keep one.")
    game = resolution.ruleset
    if command.nonlethal and not game.has_nonlethal:
        raise UnreadableInput(f"{game.title} has no nonlethal damage. Leave that word out.")
    amount = _amount(resolution, command.amount, "damage")
    lethal = command.lethal or (game.usually_lethal and not command.nonlethal)
    kind = "lethal" if command.lethal else "nonlethal" if command.nonlethal else ""
    for name in names:
        told = secret(f"{amount} {kind}" if kind else amount, name)
        wound = effects.Hurt(name, amount, amount if lethal else 0)
        resolution.announce("override", say("{who} takes[ {n}] damage.", who=name, n=told), wound)


def heal(resolution: Resolution, command: Heal) -> None:
    names = members(resolution.fight, command.name, *command.others)
    wholly = fold(str(command.amount)) == "all"
    most = MOST_DAMAGE if wholly else _amount(resolution, command.amount, "healing")
    fighters = [resolution.fight.fighters[name] for name in names]
    if dead := [each.name for each in fighters if each.has(DEAD)]:
        resolution.notices.append(
            f"Healing does not raise the dead: {listed(dead, 'and')}. For that, take the mark off."
        )
    if fighters[1:]:
        # To pass over an NPC would tell the players that it is unhurt.
        fighters = [each for each in fighters if (each.damage or each.npc) and not each.has(DEAD)]
    if not fighters:
        resolution.announce("override", say("Nobody needs healing."))
    for fighter in fighters:
        name, amount = fighter.name, min(fighter.damage, most)
        line = say("{who} is healed[ of {n} damage].", who=name, n=secret(amount, name))
        resolution.announce("override", line, *resolution.ruleset.healing(fighter, amount))


def _amount(resolution: Resolution, given: int | str, roll: str) -> int:
    if isinstance(given, str) and not _WHOLE.fullmatch(narrow(given).strip()):
        if not re.search(r"d\d", fold(given)):
            raise UnreadableInput(
                f"{quoted(given)} is not an amount. Give a whole number, or dice such as 2d6."
            )
        return max(0, gm_rolls(resolution, roll, read_dice(given)))
    amount = int(narrow(given)) if isinstance(given, str) else given
    if not 0 <= amount <= MOST_DAMAGE:
        raise UnreadableInput(f"That amount is past the limit. Give 0 to {MOST_DAMAGE:,}.")
    return amount
