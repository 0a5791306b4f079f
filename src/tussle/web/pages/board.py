"""The parts of the table's page that change with the fight, drawn from one seat's view."""

from collections import defaultdict
from collections.abc import Sequence

from tussle.engine.ruleset import Listing
from tussle.exports.wording import every_hold
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import Seat
from tussle.referee.views import EntryView, FighterView, HoldView, ReportView
from tussle.web.pages.map import Map
from tussle.web.pages.roll_call import Row, beaten_side, groups, name_pieces
from tussle.web.pages.templating import macros
from tussle.web.serving.open_fight import OpenFight

_ENTRIES_SHOWN = 12
_FOR_EVERYONE = ("state", "said", "track", "latest", "waiting", "fighters", "holds", "map", "log")
_FOR_THE_GM = ("game", "controls", "beaten", "tables")


class Board:
    def __init__(self, open_fight: OpenFight, seat: Seat) -> None:
        referee = open_fight.referee
        self.fight_id = open_fight.id
        self.seat = seat
        self.game = referee.ruleset
        self.title = self.game.title_under(referee.fight.house)
        self.view = view = referee.view(seat)
        self.entries = referee.log(seat)[-_ENTRIES_SHOWN - 1 :]
        self.earlier = self.entries.pop(0) if len(self.entries) > _ENTRIES_SHOWN else None
        self.first = None if self.earlier else next(iter(self.entries), None)
        self.fighters = {fighter.name: fighter for fighter in view.fighters}
        self.mine = [self.fighters[name] for name in seat.characters if name in self.fighters]
        self.me = next(iter(self.mine), None)
        self.names = name_pieces(view.fighters)
        self.groups = groups([each for each in view.fighters if not seat.runs(each.name)])
        listed = (each.name for group in self.groups for each in group.fighters)
        self.shortcuts = dict(zip(listed, "123456789", strict=False))
        self.undone = referee.undone() if seat.gm else []
        self.news_entry = next(filter(_has_news, reversed(self.entries)), None)
        self.acting = view.turn.acting if view.turn else None
        self.beaten = beaten_side(view) if seat.gm else None
        self.map = Map(view, self.game.geometry)
        self.links = every_hold(view)
        self.holding: dict[str, list[HoldView]] = defaultdict(list)
        self.held: dict[str, list[HoldView]] = defaultdict(list)
        for link in self.links:
            self.holding[link.holder].append(link)
            self.held[link.held].append(link)
        self.tables = [party_tables(referee, npcs=n) for n in (False, True)] if seat.gm else []

    def row(self, fighter: FighterView) -> Row:
        name = fighter.name
        held, holding = self.held[name], self.holding[name]
        named = [name, *(each.holder for each in held), *(each.held for each in holding)]
        return Row(
            fighter=fighter,
            label=self.map.labels[name],
            held=held,
            carried_by=[each.holder for each in held if each in self.view.carries],
            holding=holding,
            names={each: self.names[each] for each in named if each in self.names},
            acting=name == self.acting,
            tick=self.view.turn.unit if self.view.turn else None,
            shortcut=self.shortcuts.get(name),
        )

    @property
    def news(self) -> list[ReportView]:
        """All that last happened to anyone. The turn moving on does not push it aside."""
        return list(filter(_is_news, self.news_entry.reports)) if self.news_entry else []


def _has_news(entry: EntryView) -> bool:
    return not entry.undone and any(map(_is_news, entry.reports))


def _is_news(report: ReportView) -> bool:
    return (report.kind == "override" and not report.aside) or bool(report.move or report.followed)


def party_tables(referee: Referee, *, npcs: bool) -> Sequence[Listing]:
    """For the GM alone."""
    fighters = [each for each in referee.fight.fighters.values() if npcs or not each.npc]
    return referee.ruleset.party_tables(fighters)


def draw(open_fight: OpenFight, seat: Seat) -> dict[str, str]:
    """Each part is one element, under its id."""
    board, parts = Board(open_fight, seat), macros("board.html")
    own = _FOR_THE_GM if seat.gm else ("you", "habits") if board.me else ()
    return {name: getattr(parts, name)(board) for name in (*_FOR_EVERYONE, *own)}
