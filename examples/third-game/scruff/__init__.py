"""Scruff: a toy game of brawling cats, which shows how to add a game to Tussle."""

from collections.abc import Iterable

from scruff.moves import BASICS, HOLDS, MOVES, NERVE
from scruff.sheet import Cat, Fight, Hold, House, Scene
from tussle.engine import stock
from tussle.engine.fighter import Item
from tussle.engine.kinds import Whole
from tussle.engine.ruleset import Ruleset, TurnOrder
from tussle.engine.table import Table


class Beats(TurnOrder[Cat, Item, Hold, House]):
    tick, step, last = "beat", 1, 2

    def first(self, fight: Fight) -> int:
        return 1

    def actions(self, table: Table, fighter: Cat) -> Iterable[int]:
        return (1, 2) if fighter.stat("guile") >= 4 else (2,)

    def precedence(self, fighter: Cat) -> int:
        return 0


class Scruff(Ruleset[Cat, Item, Hold, House]):
    id = "scruff"
    title = "Scruff"
    summary = "Cats brawl with a handful of d6, and only the best die counts."

    fighter, item, hold, house = Cat, Item, Hold, House

    chapters = (BASICS,)
    moves = MOVES
    settlers = (
        stock.knockouts(NERVE, NERVE, lambda cat: cat.damage >= cat.nerve),
        stock.holds_end(HOLDS),
    )
    turns = Beats()

    conditions = ("unconscious", "dead")
    adjustable = ("dice",)
    grip_help = "the claws that are in, from 1 to 5"
    opening_move = "pounce"
    usual_plan = ("wriggle", "bite", "pounce")
    damage_only_knocks_out = True

    def make_hold(self, scene: Scene, grip: str) -> Hold:
        return Hold(holder=scene.actor.name, held=scene.target.name, claws=Whole(1, 5).read(grip))


RULESET = Scruff()
