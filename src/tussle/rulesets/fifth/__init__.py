"""Fifth edition, 2014 and 2024: grapples, shoves, and monsters that grab."""

from msgspec.structs import replace

from tussle.engine.adjusting import ADVANTAGE, Aspect
from tussle.engine.bestiary import Bestiary
from tussle.engine.bonds import TIED
from tussle.engine.decisions import Decision
from tussle.engine.fighter import DEAD
from tussle.engine.holds import NO_HOLDER, HoldPolicy
from tussle.engine.move import Move
from tussle.engine.ruleset import Ruleset
from tussle.engine.table import Outcome, Table
from tussle.engine.time.conditions import end_of_turn, start_of_turn
from tussle.engine.time.expiry import Duration
from tussle.rulesets.d20.written import dc_of_rope
from tussle.rulesets.fifth import (
    actions,
    arms,
    attacks,
    circumstances,
    consequences,
    grappling,
    holds,
    in_a_hold,
    movement,
    opportunity,
    rolls,
    rope,
    rulebook,
    sources,
    words,
)
from tussle.rulesets.fifth.monsters import LAYOUT, bestiary
from tussle.rulesets.fifth.notation import DC
from tussle.rulesets.fifth.sheet import Creature, Item
from tussle.rulesets.fifth.state import Fight, Hold, House, Scene
from tussle.rulesets.fifth.turns import Turns

# A walk can come before these. It is added here, since a walk also offers them to its foes.
_GRAPPLE, _SHOVE, _STRIKE = (
    replace(move, approach=movement.walk)
    for move in (grappling.grapple, grappling.shove, attacks.strike)
)


class Fifth(Ruleset[Creature, Item, Hold, House]):
    id = "5e"
    title = "Fifth edition"
    summary = "A d20 against a DC or in a contest, with advantage, by the rules of 2024 or 2014."
    credit = sources.CREDIT

    fighter, item, hold, house = Creature, Item, Hold, House

    chapters = rulebook.CHAPTERS
    moves = (
        *(_GRAPPLE, _SHOVE, in_a_hold.break_out, _STRIKE, in_a_hold.pin),
        *(rope.tie, rope.slip, rope.untie),
        *(actions.lend_help, actions.dodge, actions.disengage, actions.dash),
        *(actions.release, movement.stand, movement.walk),
        *(actions.drop, actions.pick_up, actions.give, actions.wait),
    )
    settlers = consequences.SETTLERS
    turns = Turns(House())

    conditions = (*words.CONDITIONS, *words.FROM_ACTIONS, DEAD)
    lasting = (DEAD, words.EXHAUSTION, words.PETRIFIED)
    durations = {
        words.DODGING: Duration(circumstances.DODGE, ends=start_of_turn),
        words.DISENGAGED: Duration(actions.DISENGAGE, ends=end_of_turn),
    }
    aspects = (ADVANTAGE, Aspect("modifier", "Modifier"))
    hold_policy = HoldPolicy(
        mutual=True, several=True, plain=words.GRAPPLED, bonds=TIED, usual_bond=str(rope.TO_SLIP)
    )
    grip_help = holds.WRITTEN
    hold_fields = ("size", "pb", "dex", "athletics", "acrobatics", "str-save", "dex-save")
    check_help = "an ability, a skill or a save, such as str, athletics or dex-save"
    stat_blocks = LAYOUT
    roll_names = {"athletics": "Athletics"}
    slang = {
        "attack": "strike",
        "hit": "strike",
        **dict.fromkeys(("shoot", "fire"), "strike with gun"),
        **dict.fromkeys(("punch", "kick"), "strike with unarmed"),
        "grab": "grapple",
        "trip": "shove effect=prone",
        "push": "shove effect=push",
        "escape": "slip|break-out",
        "drag": "move",
    }
    has_nonlethal = False
    decisions = (
        Decision(rolls.USING, foregone=True, verb="uses"),
        Decision(
            opportunity.OPPORTUNITY,
            "defence",
            yes="makes an opportunity attack",
            no="makes no opportunity attack",
            plural="opportunity attacks",
        ),
        Decision(attacks.GRAB, yes="goes for a hold", no="takes no hold"),
        grappling.EFFECT,
        movement.SIDE,
    )
    usual_plan = ("slip", "break-out", "stand", "grapple", "strike")
    duel_endings = ("tied",)
    damage_only_knocks_out = True

    def title_under(self, house: House) -> str:
        return f"{self.title} ({house.edition})"

    def bestiary(self, house: House) -> Bestiary:
        return bestiary.of_edition(house.edition)

    def make_hold(self, scene: Scene, grip: str) -> Hold:
        return holds.read_hold(scene, grip)

    def make_bond(self, fight: Fight, held: str, grip: str | None = None) -> Hold:
        return Hold(holder=NO_HOLDER, held=held, dc=dc_of_rope(DC, grip or rope.TO_SLIP))

    def check(self, table: Table, scene: Scene, stat: str, against: str | None) -> Outcome:
        return rolls.any_other(table, scene, stat, against)

    def is_idle(self, scene: Scene, move: Move) -> bool:
        """A duel has no map and no allies."""
        if move is _GRAPPLE:
            return scene.holding is not None
        if move is actions.dodge:
            return not circumstances.speed(scene.actor, scene.house)
        return move in (actions.lend_help, actions.dash, actions.disengage, rope.untie)

    def own_opening(self, fighter: Creature) -> str | None:
        grabs = [i for i in fighter.items if i.grabs and (i.attack is not None or i.save)]
        return f"strike:{grabs[0].name}" if grabs else None

    def is_usual(self, scene: Scene, move: Move) -> bool:
        """The armed fight on in a hold that only holds them, and grapple only with the feat."""
        actor = scene.actor
        armed = bool(arms.listed_attacks(actor))
        if move is _GRAPPLE:
            return not scene.holding and (actor.is_grappler or not armed)
        if move is in_a_hold.break_out:
            theirs = scene.fight.holds_between(scene.target.name, actor.name)
            return not armed or any(h.inflicts or h.ongoing or h.pins for h in theirs)
        return True


RULESET = Fifth()
