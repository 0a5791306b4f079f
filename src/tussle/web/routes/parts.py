"""The pieces that the table's page asks for: the moves of a chosen pair, and each dialog."""

from urllib.parse import parse_qsl

from msgspec import Struct
from starlette.responses import Response

from tussle.analysis.duel.advice import advise, caveat
from tussle.engine.fight import Fight
from tussle.engine.kinds import in_words
from tussle.errors import UnreadableInput
from tussle.exports import logs, rosters
from tussle.exports.reference import reference
from tussle.exports.wording import every_hold
from tussle.names import fold, quoted
from tussle.referee.handlers.holding import NOBODY
from tussle.referee.handlers.remarks import LONGEST_NOTE
from tussle.referee.referee import Referee
from tussle.referee.views import FighterView, FightView
from tussle.sheets.fighters import Sheets
from tussle.sheets.library import Library
from tussle.sheets.monsters import bestiary_of
from tussle.sheets.skills import skills_as_text
from tussle.web.pages.forms import SheetForm, house_form, items_of
from tussle.web.pages.offer import Offer, later_rolls
from tussle.web.pages.roll_call import groups, sets_to_tick
from tussle.web.routing import Access, Routes, Visit

routes = Routes()

_A_PAGE_OF_LOG = 100


class Selection(Struct):
    actor: str | None = None
    target: str | None = None
    odds: bool = True


class Tweaked(Selection):
    adjust: str = ""  # one on each line
    choices: str = ""  # written as a query is


class Rule(Selection, kw_only=True):
    move: str
    closed: bool = False


class WhichHold(Selection):
    key: str = ""
    change: bool = False  # or else a new one is wanted


class Named(Struct):
    name: str


class Through(Struct):
    through: int


def _fighter(view: FightView, name: str) -> FighterView:
    """By the whole name, so that a dialog never passes to another when its fighter leaves."""
    for fighter in view.fighters:
        if fold(fighter.name) == fold(name):
            return fighter
    raise UnreadableInput(f"{quoted(name)} is not in the fight now.")


def _view_and_fight(referee: Referee) -> tuple[FightView, Fight]:
    """Of the same moment."""
    while True:
        fight, view = referee.fight, referee.view()
        if referee.fight is fight:
            return view, fight


@routes.get("/parts/moves", Access.PLAYING)
def moves(visit: Visit) -> Response:
    asked, seat, game = visit.query(Tweaked), visit.seat, visit.referee.ruleset
    view = visit.referee.view(seat)
    offer = Offer(view, seat.playing(asked.actor).player or asked.actor, asked.target)
    adjust = asked.adjust.splitlines() if seat.gm else []
    choices = dict(parse_qsl(asked.choices)) if seat.gm else {}
    offer.fill(visit.referee.viewer(seat), asked.odds, adjust, choices)
    return visit.part("moves.html", view=view, offer=offer, rolls=later_rolls(game))


@routes.get("/parts/advice", Access.PLAYING)
def advice(visit: Visit) -> Response:
    asked = visit.query(Selection).actor
    actor = visit.seat.playing(asked).player or asked or ""
    return visit.part(
        "advice.html",
        actor=actor,
        rows=advise(visit.referee.viewer(visit.seat), actor),
        caveat=caveat,
    )


@routes.get("/parts/rule", Access.PLAYING)
def rule(visit: Visit) -> Response:
    asked, game = visit.query(Rule), visit.referee.ruleset
    name = game.move(asked.move).name
    [move] = [
        each for each in reference(game, visit.referee.fight.house).moves if each.name == name
    ]
    options = []
    if asked.closed and asked.actor:
        options = visit.referee.options(
            asked.actor, asked.target, visit.seat, odds=False, in_reach=False
        )
    reasons = [option.reason for option in options if option.move == name and option.reason]
    return visit.part("rule.html", move=move, asked=asked, reasons=reasons[:1])


@routes.get("/parts/log", Access.SEATED)
def log(visit: Visit) -> Response:
    through = visit.query(Through).through
    entries = [entry for entry in visit.referee.log(visit.seat) if entry.number <= through]
    earlier = entries[-_A_PAGE_OF_LOG - 1 : -_A_PAGE_OF_LOG]
    undone = visit.referee.undone() if visit.seat.gm else []
    return visit.part("log.html", entries=entries[-_A_PAGE_OF_LOG:], earlier=earlier, undone=undone)


@routes.get("/parts/sheet", Access.PLAYING)
def sheet(visit: Visit) -> Response:
    view, sheets = visit.referee.view(visit.seat), Sheets(visit.referee.ruleset)
    own = visit.seat.playing(visit.request.query_params.get("name")).player
    fighter = _fighter(view, own or visit.query(Named).name)
    facts = {
        field.label if (field := sheets.field(name)) else name: in_words(value)
        for name, value in {**(fighter.sheet or {}), **(fighter.derived or {})}.items()
        if name != "name"
    }
    return visit.part("sheet.html", view=view, fighter=fighter, facts=facts)


@routes.get("/parts/fighter", Access.GM)
def fighter(visit: Visit) -> Response:
    view, fight = _view_and_fight(visit.referee)
    fighter = _fighter(view, visit.query(Named).name)
    sheet = fighter.sheet or {}
    return visit.part(
        "fighter.html",
        view=view,
        fighter=fighter,
        form=SheetForm(visit.referee.ruleset, visit.referee.fight.house),
        items=items_of(sheet),
        item_ids=[item.id for item in fight.fighters[fighter.name].items],
        skills=skills_as_text(sheet.get("skills", [])) or "",
    )


@routes.get("/parts/several", Access.GM)
def several(visit: Visit) -> Response:
    view, title = visit.referee.view(), visit.query(Named).name
    listed = (group.fighters for group in groups(view.fighters) if group.title == title)
    return visit.part(
        "several.html",
        view=view,
        picked={each.name for fighters in listed for each in fighters},
        sets=sets_to_tick(view.fighters),
        form=SheetForm(visit.referee.ruleset, visit.referee.fight.house),
    )


@routes.get("/parts/remarks", Access.PLAYING)
def remarks(visit: Visit) -> Response:
    return visit.part("remarks.html", longest=LONGEST_NOTE)


@routes.get("/parts/add", Access.GM)
def add(visit: Visit) -> Response:
    game, fight = visit.referee.ruleset, visit.referee.fight
    form, kept = SheetForm(game, fight.house), list(Library(game).sheets)
    return visit.part("add.html", form=form, kept=kept, anyone_here=bool(fight.fighters))


@routes.get("/parts/bestiary", Access.GM)
def bestiary(visit: Visit) -> Response:
    book = bestiary_of(visit.referee.ruleset, visit.referee.fight.house)
    return visit.part("bestiary.html", bestiary=book)


@routes.get("/parts/hold", Access.GM)
def hold(visit: Visit) -> Response:
    asked, view = visit.query(WhichHold), visit.referee.view()
    links = {(each.holder, each.held, each.key): each for each in every_hold(view)}
    link = links.get((asked.actor or "", asked.target or "", asked.key)) if asked.change else None
    return visit.part("hold.html", view=view, asked=asked, link=link, NOBODY=NOBODY)


@routes.get("/parts/check", Access.GM)
def check(visit: Visit) -> Response:
    return visit.part("check.html", asked=visit.query(Selection))


@routes.get("/parts/ground", Access.GM)
def ground(visit: Visit) -> Response:
    return visit.part("ground.html")


@routes.get("/parts/house", Access.GM)
def house(visit: Visit) -> Response:
    return visit.part("house.html", rules=house_form(visit.referee.fight.house))


@routes.get("/parts/menu", Access.GM)
def menu(visit: Visit) -> Response:
    return visit.part("menu.html", log_formats=logs.FORMATS, roster_formats=rosters.FORMATS)
