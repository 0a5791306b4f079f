"""Studies as JSON. Each parameter is the flag of that name, and a list is a repeated parameter."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tussle.analysis import answers
from tussle.analysis.axes import OF_A_DUEL, fighters_fields
from tussle.analysis.bestiary import Survey
from tussle.analysis.duel.study import Duel
from tussle.analysis.grid.study import Grid
from tussle.analysis.simulation.study import Simulation, read_plans
from tussle.imports.cast import Cast
from tussle.rulesets import ruleset, with_a_bestiary
from tussle.sheets.house_rules import write_house
from tussle.sheets.inline import read_pairs
from tussle.sheets.paper import roster_of
from tussle.web.routing import Access, Routes, Visit

routes = Routes()

Who = Annotated[str, Meta(description="A name in the open fight, or `Ann: FIELD=VALUE …`.")]
Pairs = Annotated[tuple[str, ...], Meta(description="Each is `NAME=VALUE`.")]


class _Study(Struct, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    rule: Pairs = ()
    compare: Pairs = ()

    @property
    def rules(self) -> dict[str, str]:
        return read_pairs(self.rule, "a house rule")

    def flags(self, *but: str) -> dict[str, Any]:
        """The other parameters, as a study takes them."""
        flags = {name: value for name, value in asdict(self).items() if name not in ("rule", *but)}
        return flags | {"compare": read_pairs(self.compare, "a house rule")}


class _OfFighters(_Study, kw_only=True):
    ruleset: Annotated[str | None, Meta(description="If it is not the open fight's.")] = None


class GridQuery(_OfFighters, kw_only=True):
    move: str
    actor: Who
    target: Who | None = None
    vary: Annotated[tuple[str, ...], Meta(description="Such as `actor.FIELD=1..20`.")]
    result: tuple[str, ...] = ()
    figure: str | None = None
    holding: str | None = None
    held: str | None = None
    choose: Pairs = ()
    item: str | None = None
    weapon: str | None = None
    adjust: tuple[str, ...] = ()


class DuelQuery(_OfFighters, kw_only=True):
    holder: Who
    held: Who
    hold: str | None = None
    tries: int = 10
    holder_plan: str = "best"
    held_plan: str = "best"
    opening: Annotated[str | None, Meta(description="The move that takes the hold.")] = None
    vary: Annotated[tuple[str, ...], Meta(description="Such as `held.FIELD=1..20`.")] = ()


class BestiaryQuery(_OfFighters, kw_only=True):
    fighter: Who
    rating: Annotated[str | None, Meta(description="Such as `3` or `1/2..5`.")] = None
    named: Annotated[str | None, Meta(description="How words of their names start.")] = None


class SimulationQuery(_Study, kw_only=True):
    plan: Annotated[tuple[str, ...], Meta(description="Each is `NAME=PLAN`.")] = ()
    turns: int = 5
    runs: int = 400
    seed: int | None = None


def _cast(visit: Visit, asked: _OfFighters) -> Cast:
    """The open fight lends its fighters and house rules, unless another game is asked for."""
    game = ruleset(asked.ruleset) if asked.ruleset else visit.served.game
    if (fight := visit.served.fight_in(game)) is None:
        return Cast(game if asked.ruleset else None, asked.rules)
    return Cast(game, write_house(fight.house) | asked.rules, roster_of(game, fight))


@routes.get("/api/studies/grid", Access.GM, query=GridQuery, gives=Grid)
def grid(visit: Visit) -> Grid:
    """A move's exact odds as things vary. It is what `tussle grid --json` gives."""
    asked = visit.query(GridQuery)
    names, hints = filter(None, [asked.actor, asked.target]), fighters_fields(asked.vary)
    return answers.grid(
        *_cast(visit, asked).read(*names, move=asked.move, hints=hints),
        choose=read_pairs(asked.choose, "an answer"),
        **asked.flags("ruleset", "actor", "target", "choose"),
    ).document()


@routes.get("/api/studies/duel", Access.GM, query=DuelQuery, gives=Duel)
def duel(visit: Visit) -> Duel:
    """Exactly how a hold will end. It is what `tussle duel --json` gives."""
    asked = visit.query(DuelQuery)
    hints = fighters_fields(asked.vary, OF_A_DUEL)
    cast = _cast(visit, asked).read(asked.holder, asked.held, hints=hints)
    return answers.duel(*cast, **asked.flags("ruleset", "holder", "held")).document()


@routes.get("/api/studies/simulate", Access.GM, query=SimulationQuery, gives=Simulation)
def simulate(visit: Visit) -> Simulation:
    """The open fight, played on many times. It is what `tussle simulate --json` gives."""
    asked, referee = visit.query(SimulationQuery), visit.referee
    flags: dict[str, Any] = asked.flags() | {"plan": read_plans(asked.plan), "rules": asked.rules}
    return answers.simulate(referee.ruleset, referee.fight, **flags).document()


@routes.get("/api/studies/bestiary", Access.GM, query=BestiaryQuery, gives=Survey)
def bestiary(visit: Visit) -> Survey:
    """One fighter against every monster. It is what `tussle bestiary --json` gives."""
    asked = visit.query(BestiaryQuery)
    cast = _cast(visit, asked)
    cast.ruleset = cast.ruleset or with_a_bestiary()
    flags = asked.flags("ruleset", "fighter")
    return answers.bestiary(*cast.read(asked.fighter), **flags).document()
