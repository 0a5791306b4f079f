"""One invented monster, as each edition, site and book would set it out."""

from tussle.imports.roster import read_roster
from tussle.sheets.fighters import Sheets

CLAW_2014 = (
    "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 11 (2d6 + 4) bludgeoning "
    "damage plus 3 (1d6) acid damage. If the target is a Medium or smaller creature, it is "
    "grappled (escape DC 14). Until this grapple ends, the target is restrained. The lurker has "
    "two claws, each of which can grapple only one target."
)
CLAW_2024 = (
    "Melee Attack Roll: +6, reach 10 ft. Hit: 11 (2d6 + 4) Bludgeoning damage plus 3 (1d6) Acid "
    "damage. If the target is a Medium or smaller creature, it has the Grappled condition (escape "
    "DC 14) from one of two claws, and it has the Restrained condition until the grapple ends."
)
BITE = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 8 (1d8 + 4) piercing damage."
MULTIATTACK = "The lurker makes three attacks: one with its bite and two with its claws."
TRAIT = "The lurker leaves no tracks in mud."

FIGURES = {
    "name": "Weir Lurker",
    "npc": True,
    "size": "large",
    "ac": 15,
    "hp": 68,
    "speed": 20,
    "other-speeds": "swim 40",
    "str": 18,
    "dex": 8,
    "con": 16,
    "int": 3,
    "wis": 10,
    "cha": 5,
    "cr": "4",
    "athletics": 8,
    "con-save": 5,
    "resist": "cold",
    "immune": "poison, poisoned, prone",
    "multiattack": "1 Bite, 2 Claw",
    "beyond": "Mud Walker",
    "items": [
        {"name": "Bite", "kind": "natural", "attack": 6, "damage": "1d8+4 piercing", "reach": 5},
        {
            "name": "Claw",
            "kind": "natural",
            "attack": 6,
            "damage": "2d6+4 bludgeoning + 1d6 acid",
            "reach": 10,
            "escape-dc": 14,
            "max-size": "medium",
            "holds": 2,
            "inflicts": "restrained",
        },
    ],
}

ROW = "STR DEX CON INT WIS CHA\n18 (+4) 8 (−1) 16 (+3) 3 (−4) 10 (+0) 5 (−3)"
ACTIONS = f"Multiattack. {MULTIATTACK}\nBite. {BITE}\nClaw. {CLAW_2014}\n"
BOOK_2014 = f"""Weir Lurker
Large monstrosity, unaligned
Armor Class 15 (natural armor)
Hit Points 68 (8d10 + 24)
Speed 20 ft., swim 40 ft.
{ROW}
Saving Throws Con +5, Wis +2
Skills Athletics +8, Stealth +1
Damage Resistances cold
Damage Immunities poison
Condition Immunities poisoned, prone
Senses darkvision 60 ft., passive Perception 10
Languages —
Challenge 4 (1,100 XP)
Mud Walker. {TRAIT}
Actions
{ACTIONS}"""

TABLE = """MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 8 −1 −1 Con 16 +3 +5
Int 3 −4 −4 Wis 10 +0 +2 Cha 5 −3 −3"""
BOOK_2024 = f"""Weir Lurker
Large Monstrosity, Unaligned
AC 15 Initiative −1 (9)
HP 68 (8d10 + 24)
Speed 20 ft., Swim 40 ft.
{TABLE}
Skills Athletics +8, Stealth +1
Resistances Cold
Immunities Poison; Poisoned, Prone
Senses Darkvision 60 ft.; Passive Perception 10
Languages None
CR 4 (XP 1,100; PB +2)
Traits
Mud Walker. {TRAIT}
Actions
Multiattack. The lurker makes one Bite attack and two Claw attacks.
Bite. Melee Attack Roll: +6, reach 5 ft. Hit: 8 (1d8 + 4) Piercing damage.
Claw. {CLAW_2024}
"""
ONLY_IN_2024 = {"init": -1, "pb": 2, "str-save": 4, "dex-save": -1}


def read(text, name="pasted"):
    return read_roster(text.encode(), name)


def doubts(text):
    return " ".join(read(text).notices)


def sheets_of(text, name="pasted"):
    roster = read(text, name)
    return [Sheets(roster.ruleset).write(each, flat=False) for each in roster.fighters]


def figures_of(text, name="pasted"):
    (sheet,) = sheets_of(text, name)
    return {field: value for field, value in sheet.items() if field != "notes"}


def with_actions(actions):
    return BOOK_2014.replace(ACTIONS, actions)
