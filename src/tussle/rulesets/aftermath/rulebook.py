"""Aftermath!'s rules that belong to no single move. A move's own stand above its function."""

from tussle.engine.rulebook import Chapter
from tussle.rulesets.aftermath import sources

fighters = Chapter("Fighters")
SAVES = fighters.base(
    "saves",
    "An attribute's Ability Saving Throw (AST) is half of it, rounded down. Its Critical Saving "
    "Throw (CST) is a third, to the nearest.",
    source=sources.FITTED,
)
BCS = fighters.base(
    "bcs",
    "Each whole 5 points of a skill's score give 1 of BCS, the Basic Chance of Success. Averaging "
    "halves it. A BCS of 1 in Unarmed Combat counts as having the skill.",
    source=sources.BASIC_RULES,
)
ODA = fighters.base(
    "oda",
    "The target's Overall Defense Ability (ODA) is taken from a hand-to-hand attacker's BCS.",
    source=sources.BASIC_RULES,
)
EFFECT = fighters.base(
    "effect-die", "An attribute's group gives its effect die.", source=sources.BASIC_RULES
)
DRT = fighters.base(
    "drt",
    "DRT is HLH plus half of STR and WL together, rounded up. More damage than that, lethal and "
    "subdual together, leaves a fighter unconscious and prone.",
    source=sources.FITTED_AND_DAREDEVILS,
)
DEFAULTS = fighters.ruling(
    "defaults",
    "A sheet with no WL has 10 for its DRT. A DRT, BAP, MNA or PCA on the sheet is used as it is.",
)
COMING_ROUND = fighters.ruling(
    "coming-round",
    "Healed to within their DRT, a fighter whom damage put out comes round, still prone.",
)

rolls = Chapter("Rolls")
D20 = rolls.base(
    "d20",
    "A saving throw or BCS is made by a d20 that does not exceed it.",
    source=sources.BASIC_RULES,
)
NATURALS = rolls.ruling(
    "naturals",
    "A natural 1 is a crit, and passes whatever the number. A natural 20 is a crit miss, and "
    "fails.",
)
BCS_ORDER = rolls.ruling(
    "bcs-order",
    "A BCS is first halved for a daze, then takes the move's penalty, then the GM's modifier, and "
    "last the ODA. Every halving rounds down.",
)
PRONE_ROLLS = rolls.ruling(
    "prone-rolls",
    "Lying prone makes no roll harder, unless the table says so.",
    "prone-penalty",
)
GRAPPLED = rolls.page(
    "grappled-penalty",
    "Some moves made while held are at half the BCS or at BCS − 5, whichever is higher.",
    source=sources.HELD_OPTIONS,
)
GRAPPLED_READING = rolls.ruling(
    "grappled-reading",
    "Of half the BCS and the BCS − 5, the held take the higher chance, and not the higher penalty.",
    "grappled-penalty",
)
CONTESTS = rolls.ruling(
    "contests",
    "When the GM sets one check against another, a pass beats a fail, and the higher of two effect "
    "dice wins. Anything else is a tie.",
)
DAMAGE = rolls.base(
    "damage",
    "The armour where it lands is taken off damage, which stops at 0. One point in four of a "
    "hand-to-hand blow is lethal, and the others are subdual.",
    source=sources.BASIC_RULES,
)
LOCATIONS = rolls.ruling(
    "locations",
    "The hit location table is Tussle's own, and not the book's. A rules file can replace it, and "
    "the GM can name a location in place of any d100.",
    "locations",
)
BODIES = rolls.ruling(
    "bodies",
    "A sheet can have a location table of its own, which is rolled when it is the target. The one "
    "called four-legged is Tussle's own, and has no arms.",
)
ZOMBIES = rolls.page(
    "zombies",
    "The zombie rules are optional. With them, zombies have a location table to themselves.",
    "zombies",
    "zombie-locations",
    source=sources.ZOMBIES,
)

time = Chapter("Time")
PHASES = time.base(
    "phases",
    "A turn's phases count down to 1 from the highest BAP. BAP is the SPD AST. MNA, the actions in "
    "a turn, is the DFT group. PCA, the phases in an action, is BAP ÷ MNA, rounded down. MNA and "
    "PCA are at least 1.",
    source=sources.FITTED,
)
ORDER = time.ruling(
    "order",
    "An action happens in the last of its phases. In a phase, the higher DFT acts first, then the "
    "roster's order. Someone who joins or wakes has the phases still to come.",
)
DAZE = time.page("daze", "A daze halves BCS and ODA for one turn.", source=sources.FALLING)
DAZE_ENDS = time.ruling(
    "daze-ends",
    "A daze ends in the same phase of the next turn: as that phase closes if the fighter had "
    "already acted in it, and otherwise as it opens. With no turn order, the GM ends it.",
)
ZONE = time.page(
    "zone", "A grapple is made from within the target's Zone of Influence.", source=sources.OPENING
)
REACH = time.ruling(
    "reach",
    "Every new move on someone, but a shot, is made from within their zone. That is 1 hex, or 2 "
    "around an extra-long weapon, and a snare reaches 2. Off the map, reach is not checked.",
)

holds = Chapter("Holds")
HELD = holds.ruling(
    "held",
    "The held cannot start a grapple, a snare or a throw, or pry at another's hold. Escapes and "
    "shots ignore ODA.",
)
TRAINED = holds.ruling(
    "trained-options",
    "Unarmed Combat takes away none of the options that the untrained have when held.",
    "trained-options",
)
NO_RING = holds.ruling(
    "no-ring", "Nobody holds themselves, or anyone who has hold of them through any chain."
)
TWO_HOLDS = holds.ruling(
    "two-holds",
    "A fighter has at most two holds, or as many as their sheet's `holds`, and one on each target.",
)
HOLD_ENDS = holds.ruling(
    "hold-ends",
    "A hold is over when the holder is out, or when either fighter is thrown or leaves.",
)
PARTED = holds.ruling(
    "parted",
    "A hold is over when one of the pair is put out of its reach.",
)
STAYING = holds.ruling(
    "staying",
    "Nobody moves while prone or in a hold. Whoever a fall left underneath stays down until the "
    "hold ends.",
)
SNARE_HOLD = holds.ruling(
    "snare-hold",
    "A snare is no grapple: there is no fall, disarm, takedown or choke with it, and the zombie "
    "cannot reach its catcher. One snare holds one zombie, while it stays in hand. A snared "
    "zombie can break out, and a locked one cannot.",
)
ARMS = holds.ruling(
    "arms",
    "An arm that is held cannot be used, and the other does its work. With both held there is no "
    "shot, no blow but a kick or a natural weapon's, no use of one's own hold, and no picking up "
    "or giving.",
)
HELPLESS = holds.ruling(
    "helpless",
    "Someone unconscious, pinned or tied has no ODA. A grapple on them, trained or not, needs no "
    "roll, and takes the location that the actor chooses.",
)
BONDS = holds.ruling(
    "bonds",
    "Bonds are no fighter's hold, and stay when everyone walks away. The tied can only slip or "
    "wait: they keep no hold, take nothing, and cannot break a fall.",
)
METAGAMING = holds.page(
    "metagaming",
    "The list of who has Unarmed Combat is for the GM. Players are not to use its numbers.",
    source=sources.NOTE_TO_PLAYERS,
)

things = Chapter("Things")
KINDS = things.ruling(
    "item-kinds",
    "What is natural or worn cannot be twisted from a hand. What is natural cannot be dropped or "
    "given either, and what is worn is no weapon. If a sheet gives no item-kind, a name such as "
    "Bite or Claws is natural, and one such as Knife or Machete is held. A name such as Rifle, or "
    "damage dice with no BCS of its own, make a gun. The rest are held.",
)
CLUB = things.ruling(
    "club",
    "A gun used as a club is a plain one: it takes the Brawling BCS and the STR effect die, with "
    "any multiplier that the sheet gives it.",
)
GUN_IN_HAND = things.ruling(
    "gun-in-hand",
    "Only a gun in hand fires. A sheet that never listed a gun is taken to have one, unless it "
    "says gunless.",
)

CHAPTERS = (fighters, rolls, time, holds, things)
