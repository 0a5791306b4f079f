"""The rules that belong to no single move. What a condition does is in conditions.py."""

from tussle.engine.rulebook import Chapter
from tussle.rulesets.pf1 import sources
from tussle.rulesets.pf1.sources import GRAPPLE, combat, condition, feat, monsters

MANOEUVRES = Chapter("Manoeuvres")
CMB = MANOEUVRES.page(
    "cmb",
    "CMB is BAB + the Str modifier + the size's modifier, which runs from -8 for Fine through 0 "
    "for Medium to +8 for Colossal. Dex takes the place of Str for the Tiny and smaller, and with "
    "Agile Maneuvers.",
    source=combat("Combat Maneuver Bonus"),
)
CMD = MANOEUVRES.page(
    "cmd",
    "CMD is 10 + BAB + the Str, Dex and size modifiers + the dodge bonus. Whatever comes off AC "
    "comes off CMD too.",
    source=combat("Combat Maneuver Defense"),
)
SUCCESS = MANOEUVRES.page(
    "manoeuvre",
    "A manoeuvre is d20 + CMB, and wins if it meets the target's CMD. It is an attack roll, so a "
    "natural 20 wins, a natural 1 loses, and penalties to attacks count. It has +4 on the "
    "stunned, and wins with no roll on the helpless.",
    source=combat("Performing a Combat Maneuver"),
)
PROVOKING = MANOEUVRES.page(
    "provoking",
    "Starting a manoeuvre gives its target an attack of opportunity, unless you have its Improved "
    "feat. The damage that you take comes off your roll.",
    source=combat("Performing a Combat Maneuver"),
)
INTERRUPTED = MANOEUVRES.ruling(
    "interrupted",
    "An attack of opportunity on a manoeuvre or an unarmed strike is made with the target's first "
    "melee weapon, and gives no free grab or trip. If it puts you out, your move fails.",
)
FEATS = MANOEUVRES.base(
    "feats",
    "Improved Grapple, Trip, Disarm, Bull Rush and Sunder each add 2 to that manoeuvre, and 2 to "
    "CMD against it. Greater Grapple, Trip and Disarm each add 2 more to the manoeuvre.",
    source=feat("Improved Grapple"),
)
GIVEN = MANOEUVRES.ruling(
    "given-figures",
    "A figure on the sheet is used in place of the one worked out. One for a single manoeuvre "
    "already includes feats and a grab. An ability with no score has a modifier of 0.",
)
SIZE_LIMIT = MANOEUVRES.page(
    "size-limit",
    "You cannot trip or bull rush someone more than one size larger than you. Some creatures "
    "cannot be tripped at all.",
    source=combat("Trip"),
)

HOLDS = Chapter("Holds")
HANDS = HOLDS.page(
    "two-hands", "A humanoid without two free hands has -4 to grapple.", source=GRAPPLE
)
HANDS_COUNT = HOLDS.ruling(
    "full-hands",
    "That -4 counts on every check of the holder's, and never on an escape. Any item that is "
    "neither natural nor worn fills a hand, unless it is in a later routine than the first, as a "
    "stat block's spare weapons are. Dropping it is free.",
)
PULLED_IN = HOLDS.page(
    "pulled-in",
    "A target who is not next to you is pulled in as you take hold. With no room, you fail.",
    source=GRAPPLE,
)
KEEPING = HOLDS.page(
    "keeping",
    "A holder must win a check in each turn, as a standard action, or let go. A check that fails "
    "ends the hold. From the round after the hold began, the checks have +5.",
    source=GRAPPLE,
)
WHEN_SETTLED = HOLDS.ruling(
    "when-the-bonus-starts",
    "After a reversal the +5 waits for the next round too. A hold made out of turn has it in the "
    "holder's next turn. With no turn order, or on a hold that the GM set, it always counts.",
)
GREATER_GRAPPLE = HOLDS.base(
    "greater-grapple",
    "With Greater Grapple a holder's check is a move action, so a turn has room for two. Winning "
    "either keeps the hold.",
    source=feat("Greater Grapple"),
)
ONE_HOLD = HOLDS.ruling(
    "one-hold", "Others join a hold, on either side, only by aid. Nobody starts a second."
)
HOLD_ENDS = HOLDS.ruling(
    "hold-ends", "A hold ends when its holder is helpless or tied, or the two are parted."
)
ROPES = HOLDS.ruling(
    "ropes",
    "The tied have the numbers of the pinned, and can only slip or wait. Anyone within reach can "
    "untie them, as a standard action.",
)
ESCAPE_ARTIST = HOLDS.base(
    "escape-artist",
    "Escape Artist can take the place of the check to escape. As a skill, it has no natural 1 or "
    "20.",
    source=sources.ESCAPE_ARTIST,
)

MONSTERS = Chapter("Monsters")
GRAB = MONSTERS.base(
    "grab",
    "A hit with an attack that grabs gives a free grapple, which provokes nothing, on a target no "
    "larger than the grab size. A creature with a grab has +4 to start and keep a hold, and its "
    "grapples never provoke. Each later check that it wins deals that attack's damage.",
    source=monsters("Grab"),
)
BODY_PART = MONSTERS.base(
    "body-part",
    "A grab can hold with that part of the body alone. Each check then has -20, and the holder is "
    "not grappled.",
    source=monsters("Grab"),
)
GRAB_BONUS = MONSTERS.ruling(
    "grab-bonus", "A grab's +4 is left out of its owner's escapes, and of the DC to cast."
)
GRAB_DAMAGE = MONSTERS.ruling(
    "grab-damage",
    "The attack that grabbed deals its damage on every later check won, and a squeeze with it "
    "does not deal it twice. After a grab, the rest of a full attack goes on, as grappled.",
    "grab-damage",
)
CONSTRICT = MONSTERS.base(
    "constrict",
    "Constrict adds its damage to every check that its owner wins as holder, the first included.",
    source=monsters("Constrict"),
)
FREE_TRIP = MONSTERS.base(
    "free-trip",
    "A hit with an attack that trips gives a free trip. It provokes nothing, and cannot backfire.",
    source=monsters("Trip"),
)
ATTACH = MONSTERS.base(
    "attach",
    "A hit with an attack that attaches takes hold with no check. The holder is grappled, and the "
    "target is not.",
    source=monsters("Attach"),
)

ATTACKS = Chapter("Attacks")
ATTACK = ATTACKS.base(
    "attack",
    "An attack is d20 + its bonus, and hits if it meets the target's AC. A natural 20 hits, and a "
    "natural 1 misses. A touch attack is rolled against touch AC.",
    source=combat("Attack Roll"),
)
BONUS_LEFT_OUT = ATTACKS.ruling(
    "bonus-left-out",
    "An attack with no bonus on the sheet has BAB + the Str modifier, or Dex if it is ranged, less "
    "the size's modifier to CMB. With no BAB either, the CMB stands in for the first two. A +1 in "
    "the weapon's name is added. Range is left to the GM.",
)
TAKEN = ATTACKS.ruling(
    "taken-weapon",
    "A weapon from another's sheet has no attack bonus of its own, and keeps its dice and any +1 "
    "in its name. You add your Str modifier to its damage: half as much again if it takes two "
    "hands, and none if it shoots.",
)
CRITICAL = ATTACKS.base(
    "critical",
    "A hit whose die is in the weapon's threat range is rolled again. If that hits too, the "
    "weapon's dice and bonus are multiplied. Extra dice are not.",
    source=combat("Critical Hits"),
)
UNARMED = ATTACKS.base(
    "unarmed",
    "Everyone has an unarmed strike: 1d2 for the Small, 1d3 for the Medium and 1d4 for the Large, "
    "plus the Str modifier. It is nonlethal, and gives an armed target an attack of opportunity. "
    "With Improved Unarmed Strike it counts as armed, and can be lethal at no penalty.",
    source=combat("Unarmed Attacks"),
)
OTHER_FISTS = ATTACKS.ruling(
    "other-fists",
    "An unarmed strike is 1 for the Tiny and smaller, 1d6 for the Huge, 1d8 for the Gargantuan "
    "and 2d6 for the Colossal.",
)
OPPORTUNITY = ATTACKS.base(
    "opportunity",
    "An armed fighter has one attack of opportunity a round, on someone within reach. The grappled "
    "and the flat-footed have none. Combat Reflexes adds the Dex bonus to their number, and allows "
    "them while flat-footed.",
    source=combat("Attacks of Opportunity"),
)
AIDED = ATTACKS.ruling(
    "aid-is-spent",
    "Aid counts on the friend's next attack, manoeuvre or escape, or against the next one made on "
    "them, whoever the foe is. It lasts until the helper's next turn.",
)

WOUNDS = Chapter("Damage")
NONLETHAL = WOUNDS.base(
    "nonlethal",
    "An attack has -4 to deal the other kind of damage than its weapon's. Nonlethal damage that "
    "equals the hit points left staggers, and more knocks out. Past the full hit points it is "
    "lethal. Healing takes as much off each kind.",
    source=combat("Nonlethal Damage"),
)
DYING = WOUNDS.base(
    "dying",
    "Below 0 hit points a fighter is unconscious and dying, and at minus their Con score is dead.",
    source=condition("Dying"),
)
UNCOUNTED = WOUNDS.ruling(
    "uncounted",
    "With no hit points on the sheet, damage is only added up. With no Con score, the GM says "
    "when a fighter dies.",
)
LEAST = WOUNDS.ruling(
    "least-damage", "A blow whose dice come to less than 1 deals 1 point of nonlethal damage."
)
DR = WOUNDS.base(
    "damage-reduction",
    "Damage reduction comes off each blow, but not off energy such as fire or acid, and not off a "
    "weapon of the sort that overcomes it.",
    source=monsters("Damage Reduction"),
)
OVERCOMING = WOUNDS.ruling(
    "overcoming",
    "A weapon's sort is read from its name and its type of damage: a +1 silver mace is magic and "
    "silver. Constrict is bludgeoning, and a blow of its own.",
)

TIME = Chapter("Time and space")
INITIATIVE = TIME.base(
    "initiative",
    "Initiative is d20 + Init, rolled once and kept. The higher modifier wins a tie. A fighter is "
    "flat-footed until their first turn, unless their feats list uncanny dodge.",
    source=combat("Initiative"),
)
ACTIONS = TIME.base(
    "actions",
    "A turn has a standard action and a move action. The standard one can be used as a second move "
    "action. The staggered and the disabled have only one of the two.",
    source=combat("Action Types"),
)
FULL_ATTACK = TIME.base(
    "full-attack",
    "A first attack takes the standard action. A second takes the move action too, and opens the "
    "rest. A weapon's attacks go from the highest bonus to the lowest.",
    source=combat("Full Attack"),
)
ROUTINE = TIME.ruling(
    "routine",
    "A full attack keeps to one routine of the sheet's. It has every natural attack and those of "
    "one weapon or, with Two-Weapon or Multiweapon Fighting, of every melee weapon. With no turn "
    "order, the choice swing says which of a weapon's attacks it is.",
)
SQUARES = TIME.base(
    "squares",
    "A square is 5 feet, and every second diagonal counts double. A creature fills the squares of "
    "its size.",
    source=combat("Measuring Distance"),
)
THREATS = TIME.ruling(
    "threats",
    "A move goes in a straight line. NPCs and player characters threaten each other, and where "
    "there is only one kind, everyone does. Off the map, only standing up provokes by itself, and "
    "only from a lone foe. For anything else, or for a hidden foe, make the attack of opportunity "
    "by hand.",
)
DUELS = TIME.ruling(
    "duels",
    "In a duel, an exchange is the held fighter's turn and then the holder's. Best play casts no "
    "spell. It has rope only for a humanoid, and gives a creature with a natural attack no "
    "unarmed strike unless it is humanoid. Only a humanoid picks up another's weapon.",
)
IN_HAND = TIME.ruling(
    "handling", "Dropping an item is free. Picking one up or handing it over is a move action."
)
