"""What the held and the tied can do: break out, reverse, slip the ropes, and cast."""

from collections.abc import Callable

from msgspec.structs import replace

from tussle.engine import bonds, stock
from tussle.engine.effects import SetHold, end
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import base, page, ruling
from tussle.engine.table import Choice, Outcome, Roll, Table, outcome
from tussle.errors import MissingStat
from tussle.rulesets.pf1 import holding, legality, modifiers, rolls
from tussle.rulesets.pf1.blows import aid_spent
from tussle.rulesets.pf1.conditions import GRAPPLED, PINNED
from tussle.rulesets.pf1.figures import Modifier, cmb_without_grab, total
from tussle.rulesets.pf1.legality import UNTIED
from tussle.rulesets.pf1.sheet import Creature
from tussle.rulesets.pf1.sources import GRAPPLE, condition, feat
from tussle.rulesets.pf1.state import SWALLOWED, USUAL_ROPE, Scene

MANEUVER, ESCAPE_ARTIST = "maneuver", "escape-artist"
SPELL_LEVELS = tuple(map(str, range(10)))


def _the_likelier(
    table: Table, who: Creature, skill: Roll[int], check: Callable[[], Roll[int]]
) -> Roll[int]:
    """Or the other, if the fighter chooses. A sheet with only Escape Artist needs no CMB."""
    skills, no_contest = f"Escape Artist at {rolls.bonus_of(skill):+}", False
    try:
        roll = check()
        no_contest = who.escape_artist is None and rolls.bonus_of(roll) >= rolls.bonus_of(skill)
        likelier = no_contest or rolls.chance(roll) >= rolls.chance(skill)
        best = MANEUVER if likelier else ESCAPE_ARTIST
        question = f"With a maneuver at {rolls.bonus_of(roll):+}, or {skills}?"
    except MissingStat:
        best = MANEUVER if who.escape_artist is None else ESCAPE_ARTIST
        question = f"With a maneuver, or {skills}?"
    ways = (MANEUVER, ESCAPE_ARTIST)
    using = Choice(who.name, "using", question, ways, best, habit=no_contest, reveals=skill.reveals)
    return check() if table.choose(using) == MANEUVER else skill


def breaks(
    table: Table, scene: Scene, who: Creature, holder: Creature, extras: tuple[Modifier, ...] = ()
) -> bool:
    """Whether the held fighter's try at the holder's CMD wins."""
    extras = (*extras, *modifiers.from_aid(who))

    def check() -> Roll[int]:
        bonus = [*cmb_without_grab(who), *extras]
        return rolls.against_cmd(scene, "escape", who, holder, "grapple", bonus)

    bonus = [*rolls.escape_artist(scene, who), *extras]
    cmd = rolls.cmd_now(scene, holder, "grapple")
    skill = rolls.d20(scene, "escape", who, bonus, cmd, naturals=False, reveals=(holder.name,))
    return rolls.passes(table, _the_likelier(table, who, skill, check))


@Move(
    "break-out",
    "Get free of a hold.",
    rules=(
        page(
            "break-out",
            "As a standard action, make a check or use Escape Artist against the holder's CMD. It "
            "provokes nothing.",
            source=GRAPPLE,
        ),
        ruling(
            "escape-figures",
            "An escape uses your CMB to grapple, against their CMD for a grapple. Unless you "
            "choose, it is whichever of the two ways is likelier. With no Escape Artist on the "
            "sheet, and no better bonus by Dex, it is the check and you are not asked.",
        ),
        ruling("pin-escape", "Breaking out of a pin frees you wholly.", "pin-escape"),
    ),
    requires=(stock.held_by_target, *UNTIED),
    wins={
        "free": lambda figures: {
            None: "{actor} breaks free of {target}.",
            PINNED: "{actor} breaks {target}'s pin, but is still grappled.",
            SWALLOWED: "{actor} climbs back into {target}'s mouth, and is still grappled.",
        }[str(figures["out-of"]) if figures else None]
    },
    fails={"stuck": "{actor} fails to break free of {target}."},
    figures={"out-of": "public"},
    rolls=("escape",),
    choices=("using",),
    purpose="escape",
)
def break_out(table: Table, scene: Scene) -> Outcome:
    hold, spent = scene.hold, aid_spent(scene.actor, scene.target)
    if not table.then(breaks, scene, scene.actor, scene.target):
        return outcome("stuck", *spent)
    if hold.stage == SWALLOWED or (hold.stage == PINNED and scene.house.pin_escape == GRAPPLED):
        looser = SetHold(replace(hold, stage=GRAPPLED, cut=0))
        return outcome("free", *spent, looser, **{"out-of": hold.stage})
    return outcome("free", *spent, end(hold))


@requirement(firm=True)
def only_hold_between(scene: Scene) -> str | None:
    """The GM can put someone in two holds, and reversing one must not make a ring."""
    others = replace(scene.fight, holds=tuple(h for h in scene.fight.holds if h != scene.held_by))
    if scene.actor.name in others.under(scene.target.name):
        return f"{scene.target.name} also holds {scene.actor.name} through someone else."
    return None


@Move(
    "reverse",
    "Become the holder.",
    rules=(
        page("reverse", "Roll as to break out. If you win, the hold is yours.", source=GRAPPLE),
        ruling("reverse-pin", "A reversal ends any pin. The swallowed cannot reverse."),
    ),
    requires=(stock.held_by_target, only_hold_between, *UNTIED, legality.nobody_swallowed),
    wins={"reversed": "{actor} turns the hold round, and now grapples {target}."},
    fails={"stuck": "{actor} fails to turn {target}'s hold round."},
    rolls=("escape",),
    choices=("using",),
    purpose="escape",
)
def reverse(table: Table, scene: Scene) -> Outcome:
    spent = aid_spent(scene.actor, scene.target)
    if not table.then(breaks, scene, scene.actor, scene.target):
        return outcome("stuck", *spent)
    return outcome("reversed", *spent, end(scene.hold), SetHold(holding.new_hold(scene)))


@Move(
    "slip",
    "Work free of ropes.",
    rules=(
        page(
            "slip",
            "Make a check or use Escape Artist against the ropes' DC. A natural 20 is not enough "
            "by itself.",
            source=GRAPPLE,
        ),
        ruling(
            "slip-time",
            "A try is a standard action here. By the book, Escape Artist on ropes takes a minute, "
            "and the GM keeps that time.",
        ),
    ),
    requires=(bonds.actor_tied, legality.alert),
    wins={"free": "{actor} slips the ropes."},
    fails={"stuck": "{actor} strains at the ropes."},
    rolls=("escape",),
    choices=("using",),
    target="none",
    purpose="escape",
)
def slip(table: Table, scene: Scene) -> Outcome:
    actor, aid = scene.actor, list(modifiers.from_aid(scene.actor))
    knots = scene.fight.bonds_on(actor.name)
    dc = max((each.dc for each in knots), default=USUAL_ROPE)
    tiers = tuple(each.tier for each in knots if each.tier)
    ropes = [Modifier("the ropes' DC", dc, slip.rules[0])]

    def check() -> Roll[int]:
        bonus = [*cmb_without_grab(actor), *rolls.on_any_cmb(scene, actor), *aid]
        naturals = total(bonus) + 20 >= dc
        return rolls.d20(scene, "escape", actor, bonus, ropes, naturals=naturals, reveals=tiers)

    bonus = [*rolls.escape_artist(scene, actor), *aid]
    skill = rolls.d20(scene, "escape", actor, bonus, ropes, naturals=False, reveals=tiers)
    spent = aid_spent(actor)
    if rolls.passes(table, _the_likelier(table, actor, skill, check)):
        return outcome("free", *spent, *bonds.loosed(scene.fight, actor))
    return outcome("stuck", *spent)


_BARRED = "[ Pinned, they can use no {barred}.]"
COMBAT_CASTING = base(
    "combat-casting", "Combat Casting adds 4 to the roll.", source=feat("Combat Casting")
)


@Move(
    "cast",
    "Cast a spell while held.",
    rules=(
        base(
            "cast",
            "Roll d20 + concentration against 10 + the holder's CMB + the spell's level, or lose "
            "the spell. The pinned can cast none that needs gestures or materials.",
            source=condition("Grappled"),
        ),
        ruling(
            "cast-figure",
            "That CMB is the holder's figure to grapple, as it stands on the sheet. What the spell "
            "does, and whom it provokes, is for the GM.",
        ),
        COMBAT_CASTING,
    ),
    requires=(stock.held_by_target, *UNTIED),
    wins={"cast": "{actor} casts the spell, in spite of {target}." + _BARRED},
    fails={"lost": "{actor} loses the spell." + _BARRED},
    figures={"barred": "public"},
    rolls=("concentration",),
    choices=("level",),
    purpose="escape",
)
def cast(table: Table, scene: Scene) -> Outcome:
    actor, holder, rule = scene.actor, scene.target, cast.rules[0]
    barred = {"barred": "gestures or materials"} if actor.has(PINNED) else {}
    question = "What level is the spell?"
    if barred:
        question += " Pinned, you can use no gestures or materials."
    level = int(table.choose(Choice(actor.name, "level", question, SPELL_LEVELS, "1")))
    dc = [
        Modifier("DC", 10, rule),
        Modifier("the holder's CMB", total(cmb_without_grab(holder)), cast.rules[1]),
        Modifier("spell level", level, rule),
    ]
    bonus = [Modifier("concentration", actor.stat("concentration"), rule)]
    if "combat-casting" in actor.feats:
        bonus.append(Modifier("Combat Casting", 4, COMBAT_CASTING))
    roll = rolls.d20(
        scene, "concentration", actor, bonus, dc, naturals=False, reveals=(holder.name,)
    )
    return outcome("cast" if rolls.passes(table, roll) else "lost", **barred)
