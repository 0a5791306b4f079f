"""Printing a fight as it stands."""

from collections import defaultdict
from collections.abc import Callable

from tussle.cli.output import telling, terminal
from tussle.cli.output.map import draw_map
from tussle.cli.output.terminal import say
from tussle.engine.space import Geometry
from tussle.exports import wording
from tussle.labels import labels
from tussle.referee.views import FighterView, FightView, GroundView
from tussle.sheets.house_rules import in_brief

_MOST_UPCOMING = 8
_FIRST_TO_GIVE_WAY = ("In hand", "Left to spend", "Conditions")  # on a narrow terminal
_SEE_BELOW = "see below"


def print_state(view: FightView, geometry: Geometry) -> None:
    _fighters(view, geometry)
    for fighter in view.fighters:
        if details := wording.condition_details(fighter):
            say((f"{fighter.name}: ", "dim"), "; ".join(details), ".")
    for link in wording.every_hold(view):
        say((wording.hold(link), "bold"), ".")
    if view.ground:
        say(("On the ground: ", "dim"), "; ".join(map(_lying, view.ground)), ".")
    draw_map(view, geometry)
    if view.rules:
        say(("House rules: ", "dim"), in_brief(view.rules), ".")
    if view.open_rolls:
        say(("The GM's rolls are open.", "dim"))
    if turn := view.turn:
        say((wording.turn(turn), "bold"), ".")
        telling.left_to_spend(view)
        telling.ending(turn)
        later = [s for s in turn.upcoming if (s.name, s.tick) != (turn.acting, turn.tick)]
        if later:
            slots = ", ".join(f"{slot.name} ({slot.tick})" for slot in later[:_MOST_UPCOMING])
            say(("Then: ", "dim"), slots, "…" if len(later) > _MOST_UPCOMING else ".")
    if view.waiting:
        telling.waiting(view.waiting)


def _lying(item: GroundView) -> str:
    name = f"{item.item} (broken)" if item.broken else item.item
    return f"{name} at {item.place}" if item.place else name


def _conditions(fighter: FighterView) -> str:
    # A fight saved by 1.0.0 can have "hidden" as a label, which hides nobody.
    names = [f"{name} (only a label)" if name == "hidden" else name for name in fighter.conditions]
    return ", ".join([*names, "hidden"] if fighter.hidden else names)


def _fighters(view: FightView, geometry: Geometry) -> None:
    anyone_has_acted = any(each.spent for each in view.fighters)

    def actions(fighter: FighterView) -> str:
        if view.turn:
            return "" if fighter.actions is None else " ".join(map(str, fighter.actions)) or "–"
        return str(fighter.spent) if anyone_has_acted and fighter.spent is not None else ""

    def budgets(fighter: FighterView) -> str:
        """A whole turn's would make the column too wide."""
        left = wording.budgets(fighter)
        return _SEE_BELOW if left and view.turn and view.turn.acting == fighter.name else left

    order: dict[str, Callable[[FighterView], str]]
    order = {f"{view.turn.unit.title()}s left" if view.turn else "Actions spent": actions}
    if any(fighter.initiative is not None for fighter in view.fighters):
        order = {"Initiative": lambda f: "" if f.initiative is None else str(f.initiative)}
    tokens = labels(each.name for each in view.fighters)
    columns = {
        "Fighter": [wording.with_side(f.name, f.npc) for f in view.fighters],
        "Damage": list(map(telling.health, view.fighters)),
        **{title: list(map(cell, view.fighters)) for title, cell in order.items()},
        "Left to spend": list(map(budgets, view.fighters)),
        "Token": [tokens[f.name] if f.place else "" for f in view.fighters],
        geometry.word.title(): [str(f.place or "") for f in view.fighters],
        "Conditions": list(map(_conditions, view.fighters)),
        "In hand": list(map(wording.belongings, view.fighters)),
    }
    used = {title: cells for title, cells in columns.items() if any(cells)}
    if not used:
        say("Nobody is in this fight yet.")
        return
    below = {}
    for title in _FIRST_TO_GIVE_WAY:
        if title in used and not terminal.fits_in_columns(used):
            below[title] = used.pop(title)
    terminal.table(list(used), zip(*used.values(), strict=True))
    for title, cells in reversed(below.items()):
        _by_value(title, cells, view.fighters)


def _by_value(title: str, cells: list[str], fighters: list[FighterView]) -> None:
    """A column as a few lines, on which those who are alike go together."""
    alike = defaultdict(list)
    for cell, fighter in zip(cells, fighters, strict=True):
        if cell and cell != _SEE_BELOW:
            alike[cell].append(fighter.name)
    if alike:
        say((title, "dim"))
    for cell, names in alike.items():
        say(", ".join(names), ": ", cell, indent=2)
