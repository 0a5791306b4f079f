"""Oath: pools of d10, with skills as pips."""

from msgspec.structs import replace

from tussle.engine import bonds
from tussle.engine.adjusting import Aspect
from tussle.engine.decisions import Decision
from tussle.engine.holds import HoldPolicy
from tussle.engine.kinds import OneOf, Whole
from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.engine.table import Outcome, Table
from tussle.errors import refused_with
from tussle.rulesets.oath import (
    attacks,
    captives,
    carrying,
    consequences,
    everyday,
    grappling,
    rolls,
    rulebook,
    things,
    throws,
)
from tussle.rulesets.oath.sheet import STAT, Fight, Fighter, Hold, House, Item, Scene
from tussle.rulesets.oath.turns import SpeedRolls, is_surprise_action

_STRENGTH = Whole(1, 999)


class Oath(Ruleset[Fighter, Item, Hold, House]):
    id = "oath"
    title = "Oath"
    summary = "Pools of d10, where each 7 or more is a success and skills raise failed dice."

    fighter, item, hold, house = Fighter, Item, Hold, House

    chapters = rulebook.CHAPTERS
    moves = (
        *(grappling.grapple, grappling.break_out, grappling.pry),
        *(grappling.tighten, grappling.squeeze),
        *(attacks.strike, attacks.shoot),
        *(things.grab, things.disarm, things.destroy),
        *(throws.throw, throws.slam),
        *(carrying.lift, carrying.haul, carrying.put_down),
        *(captives.tie, captives.slip, captives.untie),
        *(everyday.release, everyday.drop, everyday.give, everyday.stand, everyday.pick_up),
        *(everyday.walk, everyday.wait),
    )
    settlers = consequences.SETTLERS
    turns = SpeedRolls()

    conditions = ("prone", "unconscious", "surprised", "dead")
    aspects = (
        Aspect("dice", "Dice"),
        Aspect("pips", "Pips"),
        Aspect("difficulty", "Difficulty"),
        Aspect("skill", "Skill", "skill"),
    )
    skill_level = STAT
    hold_policy = HoldPolicy(bonds=bonds.TIED, usual_bond=str(captives.USUAL_BOND))
    grip_help = "a strength such as 2, hauled:2 for someone hauled, or carried for someone willing"
    hold_fields = ("grappling", "dodge", "athletics", "unarmed-combat")
    slang = {
        "hit": "strike",
        "attack": "strike",
        "punch": "strike",
        "kick": "strike",
        "fire": "shoot",
        "take": "grab",
        "carry": "haul|lift",
        "drag": "haul",
        "crush": "squeeze",
        "trip": "throw",
        "escape": "slip|break-out",
        "break free": "slip|break-out",
    }
    check_help = "a stat and any skills, such as strbod or prebod+dodge"
    decisions = (Decision("dodge", "defence"),)
    usual_plan = (
        "slip",
        "break-out",
        "squeeze",
        "pry",
        "shoot",
        "strike:armed",
        "grapple",
        "strike",
    )
    damage_only_knocks_out = True

    def make_hold(self, scene: Scene, grip: str) -> Hold:
        holder, held = scene.actor.name, scene.target
        if grip.strip().lower() == "carried":
            return Hold(holder=holder, held=held.name, willing_load=held.weight)
        manner, _, strength = grip.rpartition(":")
        with refused_with(f"A hold in Oath is {self.grip_help};"):
            hauled = bool(manner and OneOf(("hauled",)).read(manner))
            number = _STRENGTH.read(strength)
        return Hold(holder=holder, held=held.name, strength=number, original=number, hauled=hauled)

    def make_bond(self, fight: Fight, held: str, grip: str | None = None) -> Hold:
        with refused_with("A bond in Oath has a strength;"):
            return captives.bond_on(held, _STRENGTH.read(grip or self.hold_policy.usual_bond))

    def check(self, table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
        return rolls.check(table, scene, stat, against)

    def costs_action(self, scene: Scene, move: Move) -> bool:
        return not move.free and not is_surprise_action(scene)

    def is_idle(self, scene: Scene, move: Move) -> bool:
        if move is things.destroy:
            return scene.item.hp is None or not scene.house.held_may_act
        return move in (carrying.haul, everyday.give, captives.untie)

    def gist(self, hold: Hold, house: House) -> Hold:
        return hold if house.tighten_floor == "original" else replace(hold, original=0)


RULESET = Oath()
