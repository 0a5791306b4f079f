"""The JSON API of the open fight. The pages make their changes through it too."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from sse_starlette import ServerSentEvent
from starlette.responses import Response

from tussle.analysis.duel.advice import Advice, advise
from tussle.engine.ruleset import Listing
from tussle.errors import NotAllowed
from tussle.exports.entries import as_markdown, as_text
from tussle.exports.reference import Reference, reference
from tussle.phrases.meaning import read_command
from tussle.referee.commands import Command
from tussle.referee.referee import ASK_BY_HABIT, ASK_NOTHING, Asking
from tussle.referee.secrecy.players import find_known
from tussle.referee.secrecy.viewer import Seat
from tussle.referee.views import EntryView, FightView, Option
from tussle.web.pages.board import party_tables
from tussle.web.routing import Access, Routes, Visit
from tussle.web.serving.live_updates import Parts, stream
from tussle.web.serving.open_fight import OpenFight

routes = Routes()

_ASKING = {"habit": ASK_BY_HABIT, "nothing": ASK_NOTHING, "everything": Asking(True, "always")}


_WORDS = {"text": as_text, "markdown": as_markdown}

Words = Annotated[
    Literal["text", "markdown"] | None, Meta(description="Tell each entry in its `words` too.")
]


class Submission(Struct):
    version: Annotated[str, Meta(description="The `version` of the fight that you last saw.")]
    ask: Annotated[
        Literal["habit", "nothing", "everything"],
        Meta(description="What the command stops to ask for. Only the GM can change this."),
    ] = "habit"
    key: Annotated[
        str,
        Meta(
            max_length=100, description="Any text of your own. Sent again with it, it lands once."
        ),
    ] = ""
    words: Words = None


class Phrase(Struct, forbid_unknown_fields=True):
    phrase: Annotated[str, Meta(description="Such as `ann grapple guard`, or `hurt guard 5`.")]


class After(Struct):
    after: Annotated[int, Meta(description="Only the entries with a higher `number`.")] = 0
    words: Words = None


class Pair(Struct):
    actor: str
    target: str | None = None
    odds: bool = True


class Fighter(Struct):
    fighter: str


class Party(Struct):
    npcs: bool = False


@routes.get("/api/fight", Access.SEATED, gives=FightView)
def fight(visit: Visit) -> FightView:
    """The fight as it stands. It is what `tussle show --json` gives the same viewer."""
    return visit.referee.view(visit.seat)


@routes.post("/api/fight/save", Access.GM, gives=FightView)
def save_anew(visit: Visit) -> FightView:
    """If the fight's file has been deleted, write it again. Otherwise it is saved already."""
    visit.referee.save_anew()
    return visit.referee.view()


@routes.post("/api/commands", Access.PLAYING, query=Submission, takes=Command, gives=EntryView)
def submit(visit: Visit) -> EntryView:
    """Carry out a command. If the answer has `waiting`, someone must send an `answer` command."""
    return _carry_out(visit, visit.body(cast(Any, Command)))


@routes.post("/api/phrases", Access.PLAYING, query=Submission, takes=Phrase, gives=EntryView)
def say(visit: Visit) -> EntryView:
    """Carry out a phrase of the prompt, as the command that it stands for."""
    viewer = visit.referee.viewer(visit.seat)
    return _carry_out(visit, read_command(viewer, visit.body(Phrase).phrase))


def _carry_out(visit: Visit, command: Command) -> EntryView:
    asked = visit.query(Submission)
    if asked.ask != "habit" and not visit.seat.gm:
        raise NotAllowed("Only the GM can change what is asked. Leave `ask` out.")
    entry = visit.referee.submit(
        command, visit.seat, version=asked.version, asking=_ASKING[asked.ask], key=asked.key
    )
    return _told(entry, asked.words)


def _told(entry: EntryView, words: Words) -> EntryView:
    return replace(entry, words=_WORDS[words](entry)) if words else entry


@routes.get("/api/options", Access.PLAYING, query=Pair, gives=list[Option])
def options(visit: Visit) -> list[Option]:
    """A fighter's moves, each with its odds or the reason that it is not open.

    With no target, they are the moves on everyone in reach.
    """
    asked = visit.query(Pair)
    return visit.referee.options(asked.actor, asked.target, visit.seat, odds=asked.odds)


@routes.get("/api/advice", Access.PLAYING, query=Fighter, gives=list[Advice])
def advice(visit: Visit) -> list[Advice]:
    """The moves of a fighter in a hold, best first. Empty if a hidden number would go into it."""
    viewer = visit.referee.viewer(visit.seat)
    return advise(viewer, find_known(viewer, visit.query(Fighter).fighter))


@routes.get("/api/log", Access.SEATED, query=After, gives=list[EntryView])
def log(visit: Visit) -> list[EntryView]:
    """What has happened, oldest first."""
    asked, entries = visit.query(After), visit.referee.log(visit.seat)
    return [_told(entry, asked.words) for entry in entries if entry.number > asked.after]


def _draw_fight(open_fight: OpenFight, seat: Seat) -> Parts:
    return {"fight": msgspec.json.encode(open_fight.referee.view(seat)).decode()}


@routes.get("/api/events", Access.SEATED, gives="text/event-stream")
def events(visit: Visit) -> Response:
    """Server-sent events: `fight` now and at each change that you may see, `ping`, and `ended`."""
    return stream(visit, _draw_fight, lambda parts: ServerSentEvent(parts["fight"], event="fight"))


@routes.get("/api/rules", Access.SEATED, gives=Reference)
def rules(visit: Visit) -> Reference:
    """The game's moves, house rules, charts and fields, with the origin of each rule."""
    return reference(visit.referee.ruleset, visit.referee.fight.house)


@routes.get("/api/party", Access.GM, query=Party, gives=list[Listing])
def party(visit: Visit) -> Sequence[Listing]:
    """What the game tells the GM about the party, such as who has a skill."""
    return party_tables(visit.referee, npcs=visit.query(Party).npcs)
