"""Pathfinder, first edition: the grapple, the other manoeuvres and the attacks around them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tussle.engine.bonds import TIED
from tussle.engine.decisions import Decision
from tussle.engine.effects import Effect
from tussle.engine.fighter import DEAD
from tussle.engine.holds import NO_HOLDER, HoldPolicy
from tussle.engine.move import Move
from tussle.engine.ruleset import Charting, Ruleset
from tussle.engine.table import Outcome, Table
from tussle.names import pick
from tussle.rulesets.d20.creature import DIFFICULTY
from tussle.rulesets.d20.written import dc_of_rope
from tussle.rulesets.pf1 import (
    aiding,
    attacks,
    conditions,
    consequences,
    escapes,
    everyday,
    grappling,
    manoeuvres,
    movement,
    plans,
    rolls,
    rulebook,
    striking,
    swallowing,
)
from tussle.rulesets.pf1.blows import OPPORTUNITY
from tussle.rulesets.pf1.conditions import PINNED, STABLE
from tussle.rulesets.pf1.sheet import Creature, Item
from tussle.rulesets.pf1.stat_blocks import LAYOUT
from tussle.rulesets.pf1.state import STAGES, USUAL_ROPE, Fight, Hold, House, Scene
from tussle.rulesets.pf1.turns import Turns


class Pathfinder(Ruleset[Creature, Item, Hold, House]):
    id = "pf1"
    title = "Pathfinder 1e"
    summary = "A d20 and CMB against CMD, with each modifier worked out from the fight."

    fighter, item, hold, house = Creature, Item, Hold, House

    chapters = (
        *(rulebook.MANOEUVRES, rulebook.HOLDS, conditions.CHAPTER, rulebook.MONSTERS),
        *(rulebook.ATTACKS, rulebook.WOUNDS, rulebook.TIME),
    )
    moves = (
        *(grappling.grapple, grappling.maintain, grappling.pin, grappling.squeeze),
        *(grappling.drag, grappling.tie, swallowing.swallow, swallowing.digest, attacks.rake),
        *(escapes.break_out, escapes.reverse, escapes.cast, swallowing.cut_free, escapes.slip),
        *(striking.strike, attacks.opportunity, manoeuvres.trip, manoeuvres.disarm),
        *(manoeuvres.sunder, manoeuvres.bull_rush, aiding.aid, everyday.untie),
        *(grappling.release, movement.stand, movement.walk, movement.step),
        *(everyday.drop, everyday.pick_up, everyday.give, everyday.wait),
    )
    settlers = consequences.SETTLERS
    turns = Turns()

    conditions = conditions.IN_SIGHT
    lasting = (DEAD, STABLE)
    aspects = rolls.ASPECTS
    hold_policy = HoldPolicy(bonds=TIED, usual_bond=str(USUAL_ROPE))
    usually_lethal = True
    charted_grips = (PINNED,)
    grip_help = "grappled, pinned or swallowed; grappled:Bite is one made by that attack's grab"
    hold_fields = (
        *("size", "cmb", "cmd", "cmb-grapple", "cmd-grapple"),
        *("escape-artist", "dex", "feats", "constrict", "rake", "swallow-whole"),
    )
    check_help = "an ability such as str, or bab, cmb, concentration or escape-artist"
    stat_blocks = LAYOUT
    roll_names = {
        "confirm": "confirmation",
        OPPORTUNITY: "attack of opportunity",
        "opportunity-confirm": "confirmation",
        "opportunity-damage": "damage",
        "gullet": "damage",
    }
    slang = {
        **dict.fromkeys(("attack", "hit"), "strike"),
        **dict.fromkeys(("shoot", "fire", "throw"), "strike with gun"),
        **dict.fromkeys(("punch", "kick"), "strike with unarmed"),
        **dict.fromkeys(("shove", "push"), "bull-rush"),
        **dict.fromkeys(("damage", "constrict"), "squeeze"),
        "grab": "grapple",
        "escape": "slip|break-out",
    }
    decisions = (
        Decision("using", foregone=True, verb="uses"),
        Decision("swing", foregone=True),
        Decision(
            OPPORTUNITY,
            "defence",
            yes="makes an attack of opportunity",
            no="makes no attack of opportunity",
            plural="attacks of opportunity",
        ),
        Decision("lethal", yes="deals lethal damage", no="deals nonlethal damage", foregone=True),
        Decision(
            "body-part",
            yes="holds with that part alone",
            no="grapples in the usual way",
            foregone=True,
        ),
        Decision("hazard", yes="makes for a hazard", no="keeps clear of hazards"),
    )
    usual_plan = plans.USUAL
    duel_endings = ("tied", "reversed")
    damage_only_knocks_out = True

    def make_hold(self, scene: Scene, grip: str) -> Hold:
        stage, _, attack = (word.strip() for word in grip.partition(":"))
        hold = scene.holding or Hold(holder=scene.actor.name, held=scene.target.name)
        if attack:
            attacks = [item.name for item in scene.actor.items if item.grab]
            hold = replace(hold, attack=pick(attack, attacks, "attack that grabs", prefix=True))
        return replace(hold, stage=pick(stage, STAGES, "sort of hold", prefix=True))

    def make_bond(self, fight: Fight, held: str, grip: str | None = None) -> Hold:
        return Hold(holder=NO_HOLDER, held=held, dc=dc_of_rope(DIFFICULTY, grip or USUAL_ROPE))

    def check(self, table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
        return rolls.check(table, scene, stat, against)

    def healing(self, fighter: Creature, amount: int) -> Sequence[Effect]:
        return consequences.healing(fighter, amount)

    def own_opening(self, fighter: Creature) -> str | None:
        return next((f"strike:{i.name}" for i in fighter.items if i.grab or i.attach), None)

    def is_idle(self, scene: Scene, move: Move) -> bool:
        return plans.is_idle(scene, move)

    def is_usual(self, scene: Scene, move: Move) -> bool:
        return plans.is_usual(scene, move)

    def charting(self, scene: Scene, move: Move) -> Charting:
        return plans.charting(scene, move)


RULESET = Pathfinder()
