"""The rules that belong to no single move. One that names no year holds in both editions."""

from tussle.engine.rulebook import Chapter
from tussle.rulesets.fifth.sources import new, old

EDITION = "edition"

ROLLS = Chapter("Rolls")
D20_TEST = ROLLS.base(
    "d20",
    "A check, a save or an attack is a d20 and a bonus, and meeting the DC or AC succeeds. A skill "
    "or save that the sheet leaves out is its ability's modifier.",
    source=new("D20 Tests"),
)
PROFICIENCY = ROLLS.base(
    "proficiency",
    "The proficiency bonus is 2 up to level or CR 4, and 1 more for every four after that.",
    source=new("Proficiency"),
)
ADVANTAGE = ROLLS.page(
    "advantage",
    "Advantage keeps the higher of two d20, and disadvantage the lower. With any of each, one d20 "
    "is rolled. The GM can give either.",
    source=old("Advantage and Disadvantage"),
)
CONTEST = ROLLS.page(
    "contest",
    "In 2014, the higher of two checks wins a contest. A tie leaves things as they were.",
    EDITION,
    source=old("Contests"),
)
LIKELIER = ROLLS.ruling(
    "likelier",
    "Whoever may pick between Str and Dex takes the likelier, with advantage counted, unless the "
    "choice using says otherwise. If the sheet has only one of them, it is that one.",
)

CONDITIONS = Chapter("Conditions")
GRAPPLED = CONDITIONS.page(
    "grappled",
    "The grappled have a speed of 0, so one who is also prone cannot stand. In 2024 they have "
    "disadvantage to attack anyone but their holder.",
    EDITION,
    source=new("Grappled"),
)
ANY_HOLDER = CONDITIONS.ruling(
    "any-holder", "Someone held by several attacks any one of them without that disadvantage."
)
PRONE = CONDITIONS.page(
    "prone",
    "The prone have disadvantage to attack. An attack on them has advantage from within 5 feet, "
    "and disadvantage from farther off.",
    source=new("Prone"),
)
RESTRAINED = CONDITIONS.page(
    "restrained",
    "The restrained have a speed of 0, and disadvantage on attacks and Dex saves. An attack on "
    "them has advantage.",
    source=new("Restrained"),
)
POISONED = CONDITIONS.page(
    "poisoned", "The poisoned have disadvantage on attacks and checks.", source=new("Poisoned")
)
FRIGHTENED = CONDITIONS.page(
    "frightened",
    "The frightened have disadvantage on attacks and checks while they can see what they fear, "
    "and will not move nearer to it.",
    source=new("Frightened"),
)
FEAR_IN_SIGHT = CONDITIONS.ruling(
    "fear-in-sight", "What is feared is always in sight. The GM takes the condition off if not."
)
BLINDED = CONDITIONS.page(
    "blinded",
    "The blinded have disadvantage to attack, and an attack on them has advantage.",
    source=new("Blinded"),
)
INVISIBLE = CONDITIONS.base(
    "invisible",
    "The invisible have advantage to attack, and an attack on them has disadvantage. In 2024 they "
    "have advantage on initiative.",
    EDITION,
    source=new("Invisible"),
)
INCAPACITATED = CONDITIONS.page(
    "incapacitated",
    "The incapacitated neither act nor react. In 2024 they have disadvantage on initiative.",
    EDITION,
    source=new("Incapacitated"),
)
HELPLESS = CONDITIONS.page(
    "helpless",
    "The stunned, paralyzed, petrified and unconscious are incapacitated, and fail every Str and "
    "Dex save. An attack on them has advantage, and a hit from within 5 feet on the paralyzed or "
    "unconscious is critical. None of them can move, except the stunned in 2024.",
    EDITION,
    source=new("Stunned, Paralyzed, Petrified and Unconscious"),
)
TURN_LOST = CONDITIONS.ruling(
    "turn-lost",
    "The turn order passes over the incapacitated. If one who can still move wants to, the GM "
    "forces it.",
)
EXHAUSTION_2024 = CONDITIONS.page(
    "exhaustion",
    "In 2024, each level of exhaustion takes 2 from every d20 and 5 feet from speed. The sixth "
    "kills.",
    EDITION,
    source=new("Exhaustion"),
)
EXHAUSTION_2014 = CONDITIONS.page(
    "exhaustion-2014",
    "In 2014, exhaustion gives disadvantage on checks from level 1, half speed from 2, "
    "disadvantage on attacks and saves from 3, half the hit points from 4, and no speed at 5. "
    "Level 6 kills.",
    EDITION,
    source=old("Exhaustion"),
)

HOLDS = Chapter("Holds")
LIMBS = HOLDS.page(
    "limbs",
    "Each hand or other limb holds one creature, and attacks nobody else while it does. Two can "
    "hold each other, and several can hold one.",
    source=new("Grappling"),
)
TWO_HANDS = HOLDS.ruling(
    "two-hands",
    "A second limb can take a hold of its own on the same creature, which is escaped apart from "
    "the first. Duels and advice never try that with a second hand.",
)
HOLD_ENDS = HOLDS.page(
    "hold-ends",
    "A hold ends when its holder is incapacitated, or the two are parted beyond its reach. The "
    "conditions that came with it end too.",
    source=new("Grappling"),
)
LIMB_LOST = HOLDS.ruling("limb-lost", "A hold ends if the weapon that has it is dropped or broken.")
ESCAPE_DC = HOLDS.page(
    "escape-dc",
    "An attack that grabs, and gives no escape DC, has one of 10 + its owner's Athletics.",
    source=old("Grapple rules for monsters"),
)
ESCAPE_DC_2024 = HOLDS.ruling("escape-dc-2024", "The rules of 2024 give none, so use the same.")
ONGOING = HOLDS.base(
    "ongoing",
    "Some holds do damage each round, in the turn of the holder or of whoever is held.",
    source=new("Monsters"),
)
HANDS = HOLDS.ruling(
    "hands",
    "Only holds fill hands, so the GM sees to shields and drawn weapons. A weapon needs one hand "
    "that holds nobody.",
)
UNSEEN_REASON = HOLDS.ruling(
    "unseen-reason",
    "A player is not told of an immunity or a size that is on a sheet which they cannot see. "
    "Their move is made, and misses.",
)
BY_HAND = HOLDS.ruling(
    "by-hand",
    "Swallowing differs with each monster, so the GM is shown its text and sets the hold by hand. "
    "Taking grappled off a fighter ends the holds on them.",
)

HARM = Chapter("Damage")
TYPES = HARM.page(
    "damage-types",
    "Resistance halves a type of damage, rounding down, and vulnerability then doubles it. "
    "Immunity stops it. The petrified resist every type.",
    source=new("Resistance and Vulnerability"),
)
DYING = HARM.page(
    "no-hit-points",
    "At 0 hit points a character is unconscious and prone until healed, or dead if the damage left "
    "over is as much as their maximum. A monster dies at 0, unless the GM treats it as a "
    "character.",
    "monsters-die",
    source=new("Instant Death and Falling Unconscious"),
)
SPARED = HARM.ruling(
    "spared",
    "Every NPC is a monster. To have one knocked out instead, the GM takes dead off it. The "
    "table is reminded of a death save as it falls due. Its result, what the unconscious drop, and "
    "halving the hit points for exhaustion are left to the GM. With no hit points on the sheet, "
    "damage is only added up.",
)

TIME = Chapter("Time and space")
INITIATIVE = TIME.page(
    "initiative", "Initiative is a Dex check, rolled once and kept.", source=old("Initiative")
)
TIES = TIME.ruling(
    "ties", "The higher bonus wins a tie for initiative, unless the GM types other counts."
)
TURN = TIME.base(
    "turn",
    "A turn has movement, an action and a bonus action. The one reaction comes back as it starts. "
    "An Attack action has as many attacks as the sheet says. A grapple or shove is one of them.",
    source=new("Combat"),
)
MULTIATTACK = TIME.page(
    "multiattack",
    "A Multiattack allows the attacks that it names, in any order. Any other attack takes the "
    "whole action.",
    source=new("Multiattack"),
)
SQUARES = TIME.page(
    "squares",
    "The map is of 5-foot squares, where a diagonal counts as one. A Large creature is 2 squares "
    "across, a Huge one 3 and a Gargantuan one 4.",
    source=new("Playing on a Grid"),
)
OFF_THE_MAP = TIME.ruling(
    "off-the-map",
    "Off the map, everyone is within 5 feet, and a push ends each hold of 5-foot reach that the "
    "target is in.",
)
FOES = TIME.ruling(
    "foes",
    "NPCs and the rest are each other's foes. In a fight with only one kind, everyone is.",
)

CHAPTERS = (ROLLS, CONDITIONS, HOLDS, HARM, TIME)
