"""An attack: its roll or its save, its damage, and its grab."""

from typing import Literal

from msgspec.structs import replace

from tussle.dice import Damage, Sum, Total
from tussle.dice.damage import Part
from tussle.engine.effects import Effect, Hurt, SetHold, Use, mark
from tussle.engine.fighter import GUN, PRONE
from tussle.engine.items import is_taken
from tussle.engine.move import Move
from tussle.engine.rulebook import base, page, ruling
from tussle.engine.table import NO, YES, Choice, Outcome, Roll, Table, Term, outcome
from tussle.errors import MissingStat
from tussle.rulesets.d20.taking import enhancement, in_new_hands
from tussle.rulesets.fifth import arms, circumstances, legality, rolls
from tussle.rulesets.fifth.budgets import is_counted, tally
from tussle.rulesets.fifth.grappling import UNSEEN_BARS, dc_of, overpowers
from tussle.rulesets.fifth.harm import damage_roll, halved
from tussle.rulesets.fifth.holds import free_limbs, new_hold
from tussle.rulesets.fifth.rulebook import EDITION
from tussle.rulesets.fifth.sheet import Item
from tussle.rulesets.fifth.sources import new
from tussle.rulesets.fifth.state import Hold, Scene
from tussle.rulesets.fifth.words import GRAPPLED

Blow = Literal["miss", "hit", "critical"]
GRAB = "grab"
_PUNCH_AND_GRAB = "punch and grab"  # the tally that keeps it to once a turn

ATTACK_ROLL = page(
    "strike",
    "An attack roll meets the target's AC. A natural 1 always misses. A natural 20 always hits, "
    "and is critical: its damage dice are rolled twice.",
    source=new("Rolling 20 or 1"),
)
UNARMED = page(
    "unarmed-strike",
    "An unarmed strike has your Str modifier and proficiency bonus to hit, and does 1 + your Str "
    "modifier in bludgeoning damage.",
    source=new("Unarmed Strike"),
)
GRABS = base(
    "grabbing-attack",
    "An attack can call for a save, in place of its roll or after a hit. One that grabs holds a "
    "target of a size that it can, if it has a limb free and any save fails.",
    source=new("Monsters"),
)
NOT_APPLIED = ruling(
    "not-applied",
    "Whatever else a sheet says of an attack is shown to the GM when it hits, and is not applied.",
)
TAKEN = ruling(
    "taken-weapon",
    "With a weapon from another's sheet, you add your Str modifier to the attack and the damage, "
    "or Dex for a ranged one, and your proficiency bonus to the attack. It keeps any +1 in its "
    "name, and its dice, which the GM rolls if that sheet is an NPC's.",
)
THROWN = ruling(
    "thrown",
    "An attack with both a reach and a range is a ranged one on a target out of its reach. The "
    "weapon stays on the sheet, and the GM counts how many are left.",
)
PUNCH_AND_GRAB = page(
    "punch-and-grab",
    "In 2024, once in their own turn, a Grappler who hits with an unarmed strike can grapple too.",
    EDITION,
    source=new("Grappler"),
)


def _is_only_a_save(attack: Item | None) -> bool:
    return attack is not None and attack.attack is None and attack.save is not None


def _main_roll_first(scene: Scene) -> tuple[str, ...]:
    return ("save", "attack") if _is_only_a_save(scene.armed_with) else ("attack", "save")


def _can_grab(scene: Scene) -> bool:
    """As far as the actor can tell."""
    return scene.weapon.grabs and (scene.in_the_dark or not _why_no_grab(scene))


@Move(
    "strike",
    "Attack someone.",
    rules=(
        *(ATTACK_ROLL, UNARMED, TAKEN, GRABS, circumstances.AGAINST_HELD, NOT_APPLIED),
        *(circumstances.GRAPPLER, PUNCH_AND_GRAB),
        *(circumstances.CLOSE_RANGE, circumstances.CLOSE_OFF_THE_MAP, THROWN),
    ),
    requires=(legality.able, arms.has_an_attack),
    wins={
        "held": "{actor} hits {target} with the {weapon}[ for {damage} damage], and grapples them"
        "[, escape DC {dc}].",
        "hit": "{actor} hits {target} with the {weapon}[ for {damage} damage].",
    },
    fails={"missed": "{actor} misses {target} with the {weapon}."},
    figures={"damage": "target", "dc": "actor"},
    rolls=("attack", "save"),
    rolls_made=_main_roll_first,
    fixed_rolls=("damage",),
    choices=(GRAB, rolls.USING),
    weapons=arms.usable,
    finds_weapon=True,
    arm=arms.arm,
    cost=arms.cost,
    grabs=_can_grab,
)
def strike(table: Table, scene: Scene) -> Outcome:
    attack, target = scene.weapon, scene.target
    blow, effects = table.then(_roll_to_hit, scene)
    effects += () if attack.action == "bonus" else tally(scene, attack.name)
    if blow == "miss":
        return outcome("missed", *effects)

    save = attack.save
    saved = save is not None and table.then(rolls.target_saves, scene, save.dc, save.ability)
    if saved and attack.attack is None and not attack.half:
        return outcome("missed", *effects)

    hold = None if saved else table.then(_grab, scene)
    harm = None if hold and attack.instead else table.then(_harm, scene, blow, saved)
    damage = table.amount(harm) if harm else 0
    effects += (Hurt(target.name, damage),) if damage else ()
    effects += () if saved else _knocked_prone(table, scene)
    if not hold and _punches_and_grabs(table, scene):
        effects += (Use(scene.actor.name, _PUNCH_AND_GRAB),) if is_counted(scene) else ()
        hold = new_hold(scene) if overpowers(table, scene, *UNSEEN_BARS).won else None
    dealt = {"damage": damage} if harm else {}
    if hold:
        return outcome("held", *effects, SetHold(hold), **dealt, **dc_of(hold))
    return outcome("hit", *effects, **dealt)


def _roll_to_hit(table: Table, scene: Scene) -> tuple[Blow, tuple[Effect, ...]]:
    """With the help that it uses up."""
    attack, actor, target = scene.weapon, scene.actor, scene.target
    if _is_only_a_save(attack):
        return "hit", ()
    if scene.holding and attack.against_held == "hit":
        table.note(circumstances.AGAINST_HELD, "It hits whoever is held, with no roll.")
        return "hit", ()
    if attack.thrown and attack.is_ranged_at(scene.gap):
        table.note(THROWN, f"The {attack.name} is used at range.")
    test = rolls.d20_test(
        actor,
        scene.house,
        "attack",
        (attack.name, _attack_bonus(scene)),
        circumstances.on_an_attack(scene, attack),
        scene.adjusted("attack"),
        against=target.stat("ac"),
        naturals=True,
        reveals=(target.name, attack.owner),
    )
    always_critical = circumstances.is_always_critical(scene)

    def blow(total: int) -> Blow:
        if not test.dice.passes(total):
            return "miss"
        return "critical" if always_critical or test.dice.natural(total) == 20 else "hit"

    return table.judge(test.roll, blow), test.spent


def _ability_behind(scene: Scene) -> int:
    return scene.actor.modifier("dex" if scene.weapon.kind == GUN else "str")


def _attack_bonus(scene: Scene) -> int:
    attack, actor = scene.weapon, scene.actor
    if is_taken(attack, actor):
        return _ability_behind(scene) + actor.proficiency + enhancement(attack)
    if attack.attack is not None:
        return attack.attack
    if arms.is_unarmed(attack):
        return actor.modifier(actor.unarmed_ability) + actor.proficiency
    raise MissingStat(
        f"{actor.name}'s {attack.name} has no attack bonus or save, which this needs. "
        "Add one to their sheet.",
        actor.name,
        terminal="Give it as item-attack=N.",
    )


def _harm(table: Table, scene: Scene, blow: Blow, saved: bool) -> Roll[int] | None:
    """The save guards all the damage of an attack with no roll, and otherwise only its own."""
    attack, why = scene.weapon, list[Term]()
    sure, guarded = _parts(scene), attack.save_damage.parts if attack.save_damage else ()
    if blow == "critical":
        sure = tuple(part.with_dice_twice() for part in sure)
        why.append(Term("a critical hit", ATTACK_ROLL))
    if _is_only_a_save(attack):
        sure, guarded = (), sure + guarded
    if saved:
        guarded = tuple(map(halved, guarded)) if attack.half else ()
        why += [Term("halved by the save", GRABS)] if guarded else []
    if not (sure or guarded):
        return None
    roll = damage_roll(scene, Damage.of(*sure, *guarded), *why)
    if not is_taken(attack, scene.actor):
        return roll
    owner = scene.fight.fighters.get(attack.owner)
    terms = (*roll.terms, Term(f"the {attack.name}'s own dice", TAKEN))
    reveals = (*roll.reveals, attack.owner)
    return replace(roll, terms=terms, reveals=reveals, secret=owner is None or owner.npc)


def _parts(scene: Scene) -> tuple[Part, ...]:
    attack, actor = scene.weapon, scene.actor
    if attack.damage and is_taken(attack, actor) and not _is_only_a_save(attack):
        return in_new_hands(attack, attack.damage.parts, _ability_behind(scene))
    if attack.damage:
        return attack.damage.parts
    if not arms.is_unarmed(attack):
        return ()
    flat = max(0, 1 + actor.modifier(actor.unarmed_ability))
    return (Part(Sum.of(Total(0, 1, flat)), "bludgeoning"),)


def _why_no_grab(scene: Scene) -> str | None:
    if GRAPPLED in scene.target.immune:
        return "The target is immune to being grappled."
    if not scene.weapon.suits(scene.target.size):
        return f"It holds nothing larger than {scene.weapon.max_size}."
    return None


def _grab(table: Table, scene: Scene) -> Hold | None:
    attack = scene.weapon
    if not attack.grabs:
        return None
    if not free_limbs(scene.fight, scene.actor, attack):
        table.note(GRABS, "It has no limb free for another hold.")
        return None
    if attack.instead and not _asks(table, scene, "Grapple them, in place of the damage?"):
        return None
    if reason := _why_no_grab(scene):
        table.note(GRABS, reason)
        return None
    return new_hold(scene, attack)


def _knocked_prone(table: Table, scene: Scene) -> tuple[Effect, ...]:
    attack, target = scene.weapon, scene.target
    if not (attack.knocks_prone and attack.suits(target.size)) or PRONE in target.immune:
        return ()
    if not target.has(PRONE):
        table.note(GRABS, "It knocks the target prone.")
    return (mark(target, PRONE),)


def _punches_and_grabs(table: Table, scene: Scene) -> bool:
    actor = scene.actor
    allowed = scene.house.revised and actor.is_grappler and arms.is_unarmed(scene.weapon)
    in_time = not scene.reacting and _PUNCH_AND_GRAB not in dict(actor.used)
    needs = legality.a_hand_free, legality.not_plainly_too_large
    if not (allowed and in_time) or any(need.objection(scene) for need in needs):
        return False
    return _asks(table, scene, "Grapple them too?", usually=not scene.holding)


def _asks(table: Table, scene: Scene, question: str, *, usually: bool = True) -> bool:
    choice = Choice(scene.actor.name, GRAB, question, (YES, NO), YES if usually else NO)
    return table.choose(choice) == YES
