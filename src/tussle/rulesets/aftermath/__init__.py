"""Aftermath!: a d20 rolled under a saving throw or a skill."""

from collections.abc import Sequence
from typing import cast, get_args

from msgspec.structs import replace

from tussle.engine import bonds
from tussle.engine.adjusting import Aspect
from tussle.engine.decisions import Decision
from tussle.engine.fields import Field, declared_fields
from tussle.engine.holds import HoldPolicy
from tussle.engine.move import Move
from tussle.engine.rounding import to_nearest
from tussle.engine.ruleset import Listing, Ruleset
from tussle.engine.table import Outcome, Table
from tussle.engine.time.expiry import Duration
from tussle.errors import UnreadableInput
from tussle.names import fold, pick
from tussle.rulesets.aftermath import (
    attacks,
    captives,
    consequences,
    escapes,
    everyday,
    falling,
    grappling,
    listings,
    rolls,
    rulebook,
    unarmed,
    zombies,
)
from tussle.rulesets.aftermath.house import House
from tussle.rulesets.aftermath.locations import HEAD, NECK, REGIONS
from tussle.rulesets.aftermath.numbers import Score
from tussle.rulesets.aftermath.sheet import (
    DAZED,
    POINTS,
    SKILLS,
    Fight,
    Fighter,
    Hold,
    Item,
    Scene,
    Sort,
    body_of,
)
from tussle.rulesets.aftermath.turns import Phases, same_phase_next_turn


class Aftermath(Ruleset[Fighter, Item, Hold, House]):
    id = "aftermath"
    title = "Aftermath!"
    summary = "A d20 rolled at or under a saving throw or a skill, with hit locations."

    fighter, item, hold, house = Fighter, Item, Hold, House

    chapters = rulebook.CHAPTERS
    moves = (
        *(
            grappling.grapple,
            escapes.break_out,
            escapes.break_hold,
            escapes.brawl_free,
            escapes.pry,
        ),
        *(attacks.brawl, attacks.strike, attacks.fire, attacks.uc_strike),
        *(falling.fall, grappling.disarm, grappling.takedown, grappling.choke),
        *(unarmed.uc_grapple, unarmed.press, unarmed.uc_throw),
        *(zombies.snare, zombies.lock, everyday.lead),
        *(captives.tie, captives.slip, captives.untie, captives.drag),
        *(everyday.release, everyday.drop, everyday.give, everyday.stand, everyday.pick_up),
        *(everyday.walk, everyday.wait),
    )
    settlers = consequences.SETTLERS
    turns = Phases()

    conditions = ("prone", "dazed", "staggered", "pinned", "unconscious", "dead")
    durations = {DAZED: Duration(rulebook.DAZE_ENDS, until=same_phase_next_turn)}
    aspects = (Aspect("bcs", "Modifier", also=("modifier",)),)
    hold_policy = HoldPolicy(bonds=bonds.TIED, usual_bond=bonds.TIED)
    grip_help = "a location such as neck, perhaps after uc:, snare: or locked:"
    hold_fields = ("brawling", "unarmed-combat", "oda")
    decisions = (Decision("resist"),)  # against being dragged, which takes no action
    roll_names = falling.ROLL_NAMES
    slang = {
        "hit": "strike",
        "attack": "strike",
        "punch": "strike",
        "kick": "uc-strike blow=kick",
        "grab": "grapple",
        "tackle": "takedown|fall|grapple",
        "shoot": "fire",
        "strangle": "choke",
        "carry": "drag",
        "throw": "uc-throw",
        "escape": "slip|break-out",
    }
    check_help = "an attribute for its AST, such as dft, or dft-cst, str-effect or a skill"
    fleeting = (DAZED,)
    usual_plan = (
        "slip",
        *("break-hold", "break-out", "lock", "press", "choke", "stand", "pry"),
        *("snare", "fire:armed", "strike:armed"),
        *("uc-grapple", "grapple", "uc-strike", "strike"),
    )
    damage_only_knocks_out = True

    def make_hold(self, scene: Scene, grip: str) -> Hold:
        written, _, place = grip.rpartition(":")
        usual = {zombies.lock.name: "snare", unarmed.press.name: "uc"}.get(scene.move, "brawling")
        sort = cast(Sort, pick(written or usual, get_args(Sort), "sort of hold"))
        locations = body_of(scene.house, scene.target).locations
        location = locations[pick(place, locations, "location")]
        return Hold(holder=scene.actor.name, held=scene.target.name, location=location, sort=sort)

    def make_bond(self, fight: Fight, held: str, grip: str | None = None) -> Hold:
        if grip and fold(grip) != bonds.TIED:
            raise UnreadableInput("A bond in Aftermath! has no number or place. Write only tied.")
        return captives.bond_on(held)

    def check(self, table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
        return rolls.check(table, scene, stat, against)

    def fields(self, house: House) -> Sequence[Field]:
        """Each skill can also be given as a score, and armour by region or location."""
        fields = dict(declared_fields(Fighter))
        for skill in SKILLS:
            bcs = fields[skill]
            names = (bcs.label, *bcs.also)
            fields[skill] = replace(bcs, also=(*bcs.also, *(f"{name} BCS" for name in names)))
            fields[f"{skill}-score"] = Field(
                Score(0, 104),
                f"{bcs.label} score",
                also=tuple(f"{name} score" for name in names),
                name=f"{skill}-score",
                attribute=bcs.attribute,
                written=False,
            )
        tables = filter(None, [house.table_for(zombie=False), house.zombie_locations])
        for place in [*REGIONS, *(name for table in tables for name in table.locations)]:
            name, also = f"armor-{place}", (f"{place} armor", f"{place} armour")
            fields[name] = Field(POINTS, f"Armour {place}", also, "", name, "armor_at", place)
        return list(fields.values())

    def repeats(self, scene: Scene, move: Move) -> int:
        if move is not grappling.choke or scene.house.choke_rate == "action":
            return 1
        return max(1, to_nearest(scene.actor.first_phase, scene.target.actions_a_turn))

    def is_idle(self, scene: Scene, move: Move) -> bool:
        return move in (everyday.give, captives.untie)

    def gist(self, hold: Hold, house: House) -> Hold:
        builds_up = hold.location.pin or hold.location.region in (HEAD, NECK)
        return replace(hold, pressure=hold.pressure if builds_up else 0, choked=None)

    def party_tables(self, fighters: Sequence[Fighter]) -> Sequence[Listing]:
        return [listings.who_has_unarmed_combat(fighters)]

    def charts(self, house: House) -> Sequence[Listing]:
        return listings.charts(house)


RULESET = Aftermath()
