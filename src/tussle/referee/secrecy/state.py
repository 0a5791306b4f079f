"""What a viewer is shown of the fight as it stands. Nothing passes unless it is named here."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tussle.engine.fields import less_private
from tussle.engine.fight import Hold
from tussle.engine.fighter import DEAD, HELD, UNCONSCIOUS, Fighter, Item
from tussle.engine.items import labelled
from tussle.referee import views
from tussle.referee.secrecy import timing
from tussle.referee.secrecy.reports import waiting_view
from tussle.referee.secrecy.viewer import Viewer
from tussle.referee.storage.story import Waiting
from tussle.sheets.fighters import Sheets
from tussle.sheets.house_rules import write_house
from tussle.sheets.paper import keeping_skills, lost_items


def fight_view(viewer: Viewer, waiting: Waiting | None, *, brief: bool = False) -> views.FightView:
    """A `brief` one has no sheets, which are most of the work in a crowd."""
    fight = viewer.fight
    sheets, lost = None if brief else Sheets(viewer.ruleset, fight.house), lost_items(fight)
    links = [h for h in fight.holds if viewer.sees(h.holder) or viewer.sees(h.held)]
    places = {dropped.item.id: dropped.place for dropped in fight.ground}
    return views.FightView(
        ruleset=viewer.ruleset.id,
        version="",
        viewer=viewer.seat.player,
        also_plays=list(viewer.seat.others) or None,
        fighters=[
            _fighter(viewer, f, sheets, lost.get(f.name, ()))
            for f in fight.fighters.values()
            if viewer.sees(f.name)
        ],
        holds=[_hold(viewer, link) for link in links if not link.willing],
        carries=[_hold(viewer, link) for link in links if link.willing],
        bonds=[_hold(viewer, bond) for bond in fight.bonds if viewer.sees(bond.held)],
        ground=[
            views.GroundView(item=label, broken=item.broken, place=places[item.id])
            for label, item in labelled(dropped.item for dropped in fight.ground).items()
        ],
        rules=write_house(fight.house),
        open_rolls=fight.open_rolls,
        turn=timing.turn(viewer),
        waiting=waiting_view(viewer, waiting) if waiting else None,
        aspects=[
            views.AspectView(name=aspect.name, label=aspect.label, kind=aspect.kind)
            for aspect in (viewer.ruleset.aspects if viewer.seat.gm else ())
        ],
    )


def _fighter(
    viewer: Viewer, fighter: Fighter, sheets: Sheets | None, lost: Iterable[Item]
) -> views.FighterView:
    conditions = list(dict.fromkeys(condition.name for condition in fighter.conditions))
    items = labelled(fighter.items)
    bystanders = views.FighterView(
        name=fighter.name,
        npc=fighter.npc,
        conditions=[name for name in conditions if name in viewer.ruleset.conditions],
        items=list(items),
        # Anyone can see what is worn or natural, but a gun can be inferred from its numbers.
        item_kinds={label: item.kind for label, item in items.items() if not item.in_hand},
        place=fighter.place,
        cells_across=fighter.cells_across,
        condition_details=timing.conditions(viewer, fighter),
        out=next(filter(fighter.has, (DEAD, UNCONSCIOUS)), None),
    )
    if not viewer.knows(fighter.name):
        return bystanders
    if sheets:
        fighter = keeping_skills(sheets, fighter, lost)
    return replace(
        bystanders,
        conditions=conditions,
        item_kinds={label: item.kind for label, item in items.items() if item.kind != HELD},
        cells_of_reach=fighter.cells_of_reach,
        damage=fighter.damage,
        lethal=fighter.lethal,
        nonlethal=fighter.damage - fighter.lethal if viewer.ruleset.usually_lethal else None,
        stamina=fighter.stamina(),
        actions=None if fighter.actions is None else list(fighter.actions),
        spent=fighter.spent,
        hidden=fighter.hidden,
        out=(bystanders.out or "out") if fighter.out else None,
        sheet=_sheet(viewer, fighter, sheets) if sheets else None,
        derived=fighter.derived() if sheets else None,
        initiative=viewer.ruleset.turns.kept(fighter),
        budgets=timing.budgets(viewer, fighter),
    )


def _sheet(viewer: Viewer, fighter: Fighter, sheets: Sheets) -> dict[str, Any]:
    # An item's numbers are from its first owner's sheet, and the GM's notes are the GM's.
    items = tuple(
        item if viewer.knows(item.owner) else viewer.ruleset.item(name=item.name, owner=item.owner)
        for item in fighter.items
    )
    if viewer.seat.gm:
        return sheets.write(fighter)
    is_own = viewer.seat.runs
    items = tuple(item if is_own(item.owner) else less_private(item) for item in items)
    if not is_own(fighter.name):
        fighter = less_private(replace(fighter, notes=()))
    return sheets.write(replace(fighter, items=items))


def _hold(viewer: Viewer, hold: Hold) -> views.HoldView:
    bystanders = views.HoldView(
        holder=hold.holder and viewer.name(hold.holder),
        held=viewer.name(hold.held),
        manner=hold.manner if hold.holder else viewer.ruleset.hold_policy.bonds,
        key=hold.key,
        written=hold.written if viewer.seat.gm else None,
    )
    grip, style = hold.grip, hold.style
    if grip is None or (style.secret and not any(map(viewer.knows, hold.privy))):
        return bystanders
    return replace(
        bystanders, hold=grip, style=style.kind, words=style.words(grip), label=style.label(grip)
    )
