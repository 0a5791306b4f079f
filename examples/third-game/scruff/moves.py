"""Scruff's rules. Each move is one function, for play and for odds alike."""

from collections.abc import Sequence

from msgspec.structs import replace

from scruff.sheet import Cat, Hold, Scene
from tussle.dice import Dice
from tussle.engine import everyday, stock
from tussle.engine.effects import Hurt, SetHold, SetStat, end
from tussle.engine.hexes import distance
from tussle.engine.move import Move, requirement
from tussle.engine.rulebook import Chapter, page
from tussle.engine.table import Outcome, Roll, Table, Term, margin, outcome

BASICS = Chapter("Basics")
BEST_DIE = BASICS.page(
    "best-die",
    "Roll a d6 for each point of the stat. The best die must beat the other cat's.",
    "ties",
)
HOLDS = BASICS.page(
    "holds",
    "A cat holds one other, from the next hex, and never its own holder. Neither can walk away. "
    "The hold ends when the holder is out.",
)
NERVE = BASICS.page("nerve", "A cat is out for as long as its damage is as high as its nerve.")
BEATS = BASICS.page(
    "beats", "A turn has two beats. All act in the second, and those with Guile 4 in the first too."
)
PLAIN = page("plain", "This needs no roll.")


class Best(Dice[int], frozen=True):
    """A kind of roll needs only `read`. Its odds come from trying every face."""

    def read(self, faces: Sequence[int]) -> int:
        return max(faces)


def best(scene: Scene, key: str, cat: Cat, stat: str) -> Roll[int]:
    dice = cat.stat(stat)
    terms = [Term(f"{stat.title()} {dice}", BEST_DIE)]
    for adjustment in scene.adjusted(key):
        dice = min(max(adjustment.applied_to(dice), 1), 6)
        terms.append(Term(str(adjustment)))
    return Roll(cat.name, key, Best(dice, 6), tuple(terms))


def wins_by(table: Table, scene: Scene, roll: Roll[int], against: Roll[int] | None) -> int:
    lead = table.contest(roll, against, margin)
    return max(lead, 1 if lead == 0 and scene.house.ties == "actor" else 0)


@requirement(HOLDS)
def in_no_hold(scene: Scene) -> str | None:
    name, fight = scene.actor.name, scene.fight
    return f"{name} is in a hold." if fight.holds_by(name) or fight.holds_on(name) else None


@requirement(HOLDS)
def in_reach(scene: Scene) -> str | None:
    far = distance(scene.actor.place, scene.target.place) > 1
    return f"{scene.target.name} is too far away. Move closer first." if far else None


@requirement(firm=True)
def holding(scene: Scene) -> str | None:
    return None if scene.holding else f"{scene.actor.name} has no hold on {scene.target.name}."


@requirement(firm=True)
def held(scene: Scene) -> str | None:
    return None if scene.held_by else f"{scene.actor.name} is not held by {scene.target.name}."


@requirement(firm=True)
def has_puff(scene: Scene) -> str | None:
    return None if scene.actor.puff else f"{scene.actor.name} has no puff left."


@Move(
    "pounce",
    "Leap on another cat.",
    rules=(page("pounce", "Roll Guile against Guile. The lead is how many claws go in."),),
    requires=(stock.awake, stock.no_ring(HOLDS), in_no_hold, in_reach),
    wins={"held": "{actor} lands on {target}[, with {claws:claw|claws} in]."},
    fails={"missed": "{actor} sails past {target}."},
    figures={"claws": "pair"},
    rolls=("leap", "sidestep"),
)
def pounce(table: Table, scene: Scene) -> Outcome:
    actor, target = scene.actor, scene.target
    leap = best(scene, "leap", actor, "guile")
    claws = wins_by(table, scene, leap, best(scene, "sidestep", target, "guile"))
    if not claws:
        return outcome("missed")
    hold = Hold(holder=actor.name, held=target.name, claws=claws)
    return outcome("held", SetHold(hold), claws=claws)


WRIGGLE = page(
    "wriggle",
    "Roll Guile, and the holder may spend an action to resist with Heft. Every two points of the "
    "lead, rounded up, pull out a claw.",
)


@Move(
    "wriggle",
    "Squirm out of a hold.",
    rules=(WRIGGLE,),
    requires=(stock.awake, held),
    wins={"free": "{actor} slips away from {target}."},
    fails={"stuck": "{actor} squirms, but {target} hangs on[ by {claws:claw|claws}]."},
    figures={"claws": "pair"},
    rolls=("squirm", "resist"),
    choices=("resist",),
)
def wriggle(table: Table, scene: Scene) -> Outcome:
    hold, holder = scene.hold, scene.target
    resists = holder.actions != () and table.reacts(holder, "resist", "Dig in? It takes an action.")
    against = best(scene, "resist", holder, "heft") if resists else None
    squirm = best(scene, "squirm", scene.actor, "guile")
    pulled = (wins_by(table, scene, squirm, against) + 1) // 2
    table.note(WRIGGLE, f"That pulls out {pulled} of {hold.claws}.")
    if (claws := hold.claws - pulled) <= 0:
        return outcome("free", end(hold))
    return outcome("stuck", SetHold(replace(hold, claws=claws)), claws=claws)


@Move(
    "yowl",
    "Startle your holder into letting go.",
    rules=(page("yowl", "Spend a puff and roll Heft. A 6 ends the hold."),),
    requires=(stock.awake, held, has_puff),
    wins={"free": "{actor} yowls, and {target} lets go."},
    fails={"stuck": "{actor} yowls, and {target} does not care."},
    rolls=("yowl",),
    unopposed=True,
)
def yowl(table: Table, scene: Scene) -> Outcome:
    actor = scene.actor
    winded = SetStat(actor.name, "puff", actor.puff - 1)
    if table.roll(best(scene, "yowl", actor, "heft")) == 6:
        return outcome("free", winded, end(scene.hold))
    return outcome("stuck", winded)


@Move(
    "bite",
    "Bite a cat that you hold.",
    rules=(page("bite", "Roll Heft. Half the best die, rounded down, is damage."),),
    requires=(stock.awake, holding),
    wins={"hit": "{actor} bites {target}[ for {damage} damage]."},
    figures={"damage": "target"},
    rolls=("bite",),
    unopposed=True,
)
def bite(table: Table, scene: Scene) -> Outcome:
    damage = table.roll(best(scene, "bite", scene.actor, "heft")) // 2
    return outcome("hit", Hurt(scene.target.name, damage), damage=damage)


MOVES = (
    *(pounce, wriggle, yowl, bite),
    everyday.release(PLAIN, stock.awake, holding),
    everyday.walk(PLAIN, stock.awake, in_no_hold),
    everyday.wait(PLAIN, stock.awake),
)
