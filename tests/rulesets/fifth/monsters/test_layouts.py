"""The same monster comes out of every layout, and what is no whole block is refused."""

import json
import re
import textwrap
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.rulesets.fifth.monsters import blocks
from tests.rulesets.fifth.monsters.blocks import (
    BOOK_2014,
    BOOK_2024,
    FIGURES,
    ONLY_IN_2024,
    ROW,
    TABLE,
    doubts,
    figures_of,
    read,
    sheets_of,
    with_actions,
)
from tests.stat_blocks.mangling import MANGLINGS
from tests.stat_blocks.mangling import figures as less_free_text
from tussle.errors import UnreadableInput
from tussle.rulesets.fifth.monsters import reader

LABELS = "Armor Class|Hit Points|Speed|Saving Throws|Skills|Damage \\w+|Condition \\w+|Challenge"
CELLS = "STR 18 (+4) DEX 8 (-1) CON 16 (+3) INT 3 (-4) WIS 10 (+0) CHA 5 (-3)"
PIPES = """|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|18 (+4)|8 (-1)|16 (+3)|3 (-4)|10 (+0)|5 (-3)|"""


def marked_up(label):
    text = re.sub(rf"(?m)^({LABELS}) ", label, BOOK_2014).replace("\n", "\n\n")
    text = re.sub(r"(?m)^(Mud Walker|Multiattack|Bite|Claw)\.", r"***\1.***", text)
    text = text.replace(ROW.replace("\n", "\n\n"), PIPES).replace("\nActions", "\n### Actions")
    return f"## {text}".replace("Large monstrosity, unaligned", "*Large monstrosity, unaligned*")


LAYOUTS_2014 = {
    "a book": BOOK_2014,
    "a cell to a line": BOOK_2014.replace(ROW, re.sub(r"(?<=[A-Z)]) ", "\n", CELLS)),
    "a site with a badge": BOOK_2014.replace("Lurker\n", "Lurker\nLegacy\n", 1),
    "colons after names": re.sub(r"(?m)^(Bite|Claw|Multiattack)\.", r"\1:", BOOK_2014),
    "dice with no average": re.sub(r"\d+ (?=\(\dd\d(?!0))", "", BOOK_2014),
    "scores alone": BOOK_2014.replace(ROW, "STR DEX CON INT WIS CHA\n18 8 16 3 10 5"),
    "scores over modifiers": BOOK_2014.replace(
        ROW, "STR DEX CON INT WIS CHA\n18 8 16 3 10 5\n+4 -1 +3 -4 +0 -3"
    ),
    "scores in pairs": BOOK_2014.replace(
        ROW, "STR DEX 18 8 +4 -1 INT WIS 3 10 -4 +0 CON CHA 16 5 +3 -3"
    ),
    "modifiers with no signs": BOOK_2014.replace(ROW, re.sub("[+−]", "", ROW)),
    "abilities in full": BOOK_2014.replace("STR DEX", "Strength Dexterity"),
    "the rating before the armor": BOOK_2014.replace("Challenge 4 (1,100 XP)\n", "").replace(
        "Armor Class", "Challenge 4\nArmor Class"
    ),
    "a rating in a trait": BOOK_2014.replace("Challenge 4 (1,100 XP)\n", "")
    .replace("Weir Lurker", "Weir Lurker CR 4")
    .replace("in mud.", "in mud. None can follow. It calls beasts of CR 1 or less."),
    "saves straight after the scores": BOOK_2014.replace("Saving Throws", "Saves"),
    "no stops at the ends of lines": BOOK_2014.replace(".\n", "\n"),
    "the rating by the name": BOOK_2014.replace("Challenge 4 (1,100 XP)\n", "").replace(
        "Weir Lurker", "WEIR LURKER CHALLENGE 4"
    ),
    "Markdown": marked_up(r"**\1** "),
    "HTML": MarkdownIt().enable("table").render(marked_up(r"**\1** ")),
    "a quoted brew": "___\n" + textwrap.indent(marked_up(r"- **\1** "), "> "),
    "a framed brew": "{{monster,frame\n" + marked_up(r"**\1** :: ") + ":\n}}\n\\page",
}
LAYOUTS_2024 = {
    "a book": BOOK_2024,
    "two tables": BOOK_2024.replace(
        TABLE,
        "Mod\tSave\nSTR\t18\t+4\t+4\nDEX\t8\t-1\t-1\nCON\t16\t+3\t+5\n"
        "Mod\tSave\nINT\t3\t-4\t-4\nWIS\t10\t+0\t+2\nCHA\t5\t-3\t-3",
    ),
    "down the columns": BOOK_2024.replace(
        TABLE,
        "MOD SAVE STR 18 +4 +4 INT 3 -4 -4 MOD SAVE DEX 8 -1 -1 WIS 10 +0 +2 "
        "MOD SAVE CON 16 +3 +5 CHA 5 -3 -3".replace(" ", "\n"),
    ),
    "a row for each figure": BOOK_2024.replace(
        TABLE,
        "STR DEX CON INT WIS CHA\nScore 18 8 16 3 10 5\n"
        "Mod +4 -1 +3 -4 +0 -3\nSave +4 -1 +5 -4 +2 -3",
    ),
    "small capitals": BOOK_2024.replace("Str 18", "S tr 18").replace("Con 16", "C on 16"),
    "lost minus signs": BOOK_2024.replace("−", ""),
}
MANGLES = {
    "one line": lambda text: " ".join(text.split()),
    "no commas": lambda text: text.replace(",", ""),
    "en dashes": lambda text: text.replace("−", "–"),
    "no headings": lambda text: re.sub(r"(?m)^(Actions|Traits)\n", "", text),
    "capital headings": lambda text: text.replace("Actions", "ACTIONS"),
    "superscripts": lambda text: text.replace("+8", "+8²").replace("DC 14", "DC 14¹"),
}
EDITIONS = [(BOOK_2014, FIGURES), (BOOK_2024, FIGURES | ONLY_IN_2024)]


@pytest.mark.parametrize("layout", LAYOUTS_2014)
def test_a_block_of_2014_is_read(layout):
    assert figures_of(LAYOUTS_2014[layout]) == FIGURES


@pytest.mark.parametrize("layout", LAYOUTS_2024)
def test_a_block_of_2024_is_read(layout):
    assert figures_of(LAYOUTS_2024[layout]) == FIGURES | ONLY_IN_2024


@pytest.mark.parametrize("mangle", MANGLES)
def test_what_pasting_does_makes_no_difference(mangle):
    for text, figures in EDITIONS:
        assert figures_of(MANGLES[mangle](text)) == figures


@pytest.mark.parametrize("rating", ["0", "1/8", "1/4", "1/2", *map(str, range(1, 31))])
def test_every_challenge_rating_is_read(rating):
    assert figures_of(BOOK_2014.replace("Challenge 4", f"Challenge {rating}"))["cr"] == rating


@pytest.mark.parametrize("way", sorted(MANGLINGS.keys() - {"capitals", "small letters"}))
@pytest.mark.parametrize(("text", "wanted"), EDITIONS, ids=["2014", "2024"])
def test_what_is_done_to_pathfinders_blocks_changes_no_figure(way, text, wanted):
    assert less_free_text(figures_of(MANGLINGS[way](text))) == less_free_text(wanted)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_trait_or_an_attack_can_begin_with_an_accent(form):
    text = BOOK_2014.replace("Mud Walker", "Élan").replace("Bite.", "Épée.").replace("bite", "épée")
    sheet = figures_of(normalize(form, text))
    assert [attack["name"] for attack in sheet["items"]] == ["Épée", "Claw"]
    assert (sheet["multiattack"], sheet["beyond"]) == ("1 Épée, 2 Claw", "Élan")


def test_a_block_in_capitals_is_refused():
    with pytest.raises(UnreadableInput, match="all in capitals"):
        read(BOOK_2014.replace("no tracks", "2 × 2 tracks").upper())


def test_a_markdown_heading_in_the_middle_of_a_line_ends_an_action():
    text = " ".join(f"{BOOK_2014}### Reactions\nParry. It adds 2 to its AC.".split())
    assert figures_of(text) == FIGURES | {"beyond": "Mud Walker, Parry"}


def test_lines_can_break_anywhere():
    for text, figures in EDITIONS:
        for width in range(18, 80, 3):
            lines = (textwrap.fill(line, width) for line in text.split("\n"))
            assert figures_of("\n".join(lines)) == figures, width


def test_several_blocks_are_told_apart_though_a_web_has_an_armor_class():
    web = "Web. The web has AC 10 and 5 hit points (AC 10; HP 5).\nIt haunts old mills.\n"
    second = BOOK_2024.replace("Weir Lurker", "Huge Giant Lurker").replace("AC 15", "AC 17")
    one, two = sheets_of(BOOK_2014 + web + second)
    assert [(each["name"], each["size"], each["ac"]) for each in (one, two)] == [
        ("Weir Lurker", "large", 15),
        ("Huge Giant Lurker", "large", 17),
    ]
    assert one["notes"]["Description"] == "It haunts old mills."
    assert one["beyond"] == "Mud Walker, Web"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Large monstrosity, unaligned\n", "", "size"),
        ("Hit Points 68 (8d10 + 24)\n", "", "Hit Points"),
        ("Armor Class 15 (natural armor)", "Armor Class 11 + its level", "Armor Class"),
        ("Hit Points 68", "Hit Points 6 8", "Hit Points"),
        (" 5 (−3)", "", "six ability scores"),
        (ROW, "STR DEX CON INT WIS CHA\n+4 -1 +3 -4 +0 -3", "six ability scores"),
        (ROW, CELLS.replace("18 (+4)", "+4"), "six ability scores"),
        (ROW, CELLS.replace("18 (+4)", "18 +4 +4 +4"), "six ability scores"),
        (ROW, "STR DEX CON INT WIS CHA\n18 8 16 3 10 5 12", "six ability scores"),
        ("Weir Lurker\nLarge monstrosity, unaligned", "It eats a Tiny beast.\nEel", "size"),
        (", unaligned\nArmor Class 15 (natural armor)", "", "no Armor Class with Hit Points"),
        (ROW, "", "it lacks its six ability scores;"),
        ("18 (+4) 8 (−1)", "18 (−1) 8 (+4)", "do not fit their modifiers"),
    ],
)
def test_a_block_with_a_figure_in_doubt_is_refused(old, new, named):
    with pytest.raises(UnreadableInput, match=named):
        read(BOOK_2014.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("Large monstrosity", "Large swarm of Tiny undead", "Weir Lurker"),
        ("Weir Lurker", "Weir Lurker\n(Young)", "Weir Lurker (Young)"),
        ("Weir Lurker", "Marsh Life\nWeir Lurker", "Weir Lurker"),
        ("Weir Lurker", "W" + "e" * 59, "W" + "e" * 59),
    ],
)
def test_the_name_is_what_comes_just_before_the_size(old, new, name):
    assert figures_of(BOOK_2014.replace(old, new)) == FIGURES | {"name": name}


@pytest.mark.parametrize("before", ["", "It lives in weirs.", "Word " * 13])
def test_prose_before_the_size_is_no_name(before):
    (block,) = reader.read(BOOK_2014.replace("Weir Lurker", before).replace("−", "-"))
    assert (block.name, block.fields["ac"]) == ("", 15)


@pytest.mark.parametrize(
    "web", ["The web has AC 10, HP 5 and Speed 0 ft.", "Each strand is tough: AC 10, HP 5."]
)
def test_a_things_armor_class_begins_no_block(web):
    assert len(sheets_of(f"{BOOK_2014}Web. {web}\n{BOOK_2024}")) == 2


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Mend. It regains 5\nHit Points. Then it rests 1 turn.", ["Mend"]),
        ("Roar. It deals 1 damage\nSpit (Recharge 6). It deals 2.", ["Roar", "Spit (Recharge 6)"]),
        ("Roar. It deals 1 damage\nReactions\nParry. It adds 2.", ["Roar", "Parry"]),
        ("Roar. It deals 1 damage LEGENDARY ACTIONS Lash. It deals 2.", ["Roar", "Lash"]),
        (
            "Legendary Actions\nIt takes 3 of them.\nLash. It deals 2.",
            ["Legendary Actions", "Lash"],
        ),
        ("Roar. It deals 1 damage.\nSing. It hums.\nIt sways.", ["Roar", "Sing"]),
        ("Roar. It deals 1 damage.\nReactions:\nParry. It adds 2.", ["Roar", "Parry"]),
        ("Roar. It deals 1 damage with its\nActions Of Note. It adds 2.", ["Roar"]),
        (blocks.BITE, ["Actions"]),
        ("Roar. Goblins Flee. It deals 1 damage.\n", ["Roar"]),
        ("Roar. It deals 1 damage.\nIt deals 2 more.\nIt likes mills.", ["Roar", "Description"]),
    ],
)
def test_each_entry_is_kept_under_its_own_heading(text, kept):
    notes = sheets_of(with_actions(text))[0]["notes"]
    assert list(notes)[list(notes).index("Mud Walker") + 1 :] == kept
    assert notes.get("Description") in (None, "It likes mills.")


def test_a_block_can_end_with_its_figures():
    assert "items" not in figures_of(BOOK_2014.partition("Mud Walker")[0])


def test_the_first_action_can_follow_the_languages_on_one_line():
    text = re.sub(r"(?s)—\nChallenge.*?mud\.\nActions\nMulti.*?claws\.", "Eel Actions", BOOK_2014)
    assert figures_of(" ".join(text.split()))["items"] == FIGURES["items"]


@pytest.mark.parametrize(("line", "feet"), [("20 ft.", 20), ("swim 40 ft.", 0)])
def test_a_speed_can_be_on_foot_alone_or_not_on_foot(line, feet):
    assert figures_of(BOOK_2014.replace("20 ft., swim 40 ft.", line))["speed"] == feet


def test_a_multiattack_does_not_name_a_reaction():
    sheet = figures_of(f"{BOOK_2024}Reactions\nClaw Attack. It uses 1 claw.")
    assert sheet["multiattack"] == FIGURES["multiattack"]


def test_a_block_cut_short_among_others_is_not_passed_over():
    with pytest.raises(UnreadableInput, match=r"stat block 2 \(Eel\).*Armor Class"):
        read(f"{BOOK_2014}Eel\nSmall beast, unaligned\n{BOOK_2024}")


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        ("18 (+4)", "18 (+5)", "Str 18 does not give the modifier +5"),
        ("68 (8d10", "86 (8d10", "hit dice do not average 86"),
        ("8 (1d8 + 4)", "18 (1d8 + 4)", "1d8+4 does not average 18"),
        ("8 (1d8 + 4)", "8 (1d8 4)", "damage of Bite was not understood"),
        ("Speed 20 ft., swim 40 ft.", "Speed 6 m", "no speed in feet"),
        ("Athletics +8", "Athletics +4 plus PB", "athletics was not understood"),
        ("68 (8d10", "62 (8d10", "hit dice do not average 62"),
        ("68 (8d10", "70 (8d10", "hit dice do not average 70"),
        ("Challenge 4", "Challenge 1/3", "challenge rating was not understood"),
        (f"Mud Walker. {blocks.TRAIT}", f"it has {blocks.BITE}", "An attack was left out"),
    ],
)
def test_a_figure_that_does_not_add_up_is_pointed_out(old, new, doubt):
    assert doubt in " ".join(read(BOOK_2014.replace(old, new)).notices)


@pytest.mark.parametrize("points", ["67 (8d10 + 24)", "69 (8d10 + 24)", "43 (8d10)", "68"])
def test_hit_points_within_one_of_their_dice_raise_no_doubt(points):
    assert doubts(BOOK_2014.replace("68 (8d10 + 24)", points)) == ""


def test_a_save_with_no_sign_is_refused_only_if_it_may_have_lost_a_minus():
    assert figures_of(BOOK_2024.replace("+3 +5", "3 5"))["con-save"] == 5
    for row, save in (("8 −1 2", 2), ("8 1 +2", 2)):
        assert figures_of(BOOK_2024.replace("8 −1 −1", row))["dex-save"] == save
    assert figures_of(BOOK_2024.replace("8 −1 −1", "10 0 2"))["dex-save"] == 2
    with pytest.raises(UnreadableInput, match="Dex save of 2 has no sign"):
        read(BOOK_2024.replace("8 −1 −1", "8 1 2"))


def test_the_lines_that_no_rule_uses_are_kept():
    assert sheets_of(BOOK_2014)[0]["notes"] == {
        "Type": "Large monstrosity, unaligned",
        "Speed": "20 ft., swim 40 ft.",
        "Senses": "darkvision 60 ft., passive Perception 10",
        "Mud Walker": blocks.TRAIT,
    }


@pytest.mark.parametrize(
    ("old", "new", "heading"),
    [
        ("15 (natural armor)", "15 (AC 18 in its shell)", "Armor Class"),
        ("Athletics +8, Stealth +1", "Athletics +8, Stealth +1 (+5 in mud)", "Skills"),
    ],
)
def test_a_second_figure_in_brackets_is_kept_as_text(old, new, heading):
    (sheet,) = sheets_of(BOOK_2014.replace(old, new))
    assert sheet.pop("notes")[heading] == new
    assert sheet == FIGURES | {"beyond": f"{heading}, Mud Walker"}


def test_attacks_of_one_name_are_numbered_and_lose_the_signs_of_a_routine():
    names = "Bite", "Bite (Eel Form Only)", "Bite (Newt Form Only)", "Tooth/Nail"
    sheet = figures_of(with_actions("".join(f"{name}. {blocks.BITE}\n" for name in names)))
    assert [each["name"] for each in sheet["items"]] == ["Bite", "Bite 2", "Bite 3", "Tooth Nail"]
    assert sheet["beyond"] == "Bite 2, Bite 3, Mud Walker"


def test_a_multiattack_with_a_proviso_or_no_sense_is_kept_too():
    (sheet,) = sheets_of(BOOK_2014.replace("Multiattack.", "Multiattack (Eel Form Only)."))
    assert sheet["notes"]["Multiattack (Eel Form Only)"] == blocks.MULTIATTACK
    assert "Multiattack was not understood" in doubts(BOOK_2014.replace("three att", "1d4 att"))


@pytest.mark.parametrize("title", ["Reactions\nLash.", "Legendary Actions\nLash.", "Variant:"])
def test_an_attack_outside_the_actions_is_kept_as_text_with_no_doubt(title):
    text = f"{BOOK_2014}{title} {blocks.BITE}"
    assert (figures_of(text)["items"], doubts(text)) == (FIGURES["items"], "")


def test_a_block_has_at_most_eighty_traits_and_actions():
    def with_more(count):  # than its own four
        return BOOK_2014.replace("Actions\n", "Damp. It drips.\n" * count + "Actions\n")

    assert figures_of(with_more(76))["items"] == FIGURES["items"]
    with pytest.raises(UnreadableInput, match="limit of 80"):
        read(with_more(77))


@pytest.mark.parametrize(
    ("line", "always"),
    [
        ("cold; bludgeoning, piercing, and slashing from nonmagical attacks", "cold"),
        ("cold fire bludgeoning piercing and slashing from nonmagical attacks", "cold, fire"),
        ("cold, fire (while in water)", "cold"),
        ("nonmagical bludgeoning, piercing, and slashing", None),
        ("fire while in water", None),
        ("cold, fire, nonmagical slashing", "cold, fire"),
        ("cold, prone", "cold"),
    ],
)
def test_a_resistance_that_holds_only_sometimes_is_left_to_the_gm(line, always):
    (sheet,) = sheets_of(BOOK_2014.replace("Resistances cold", f"Resistances {line}"))
    assert (sheet.get("resist"), sheet["notes"]["Resistances"]) == (always, line)


def test_a_condition_after_an_immunity_that_holds_only_sometimes_still_counts():
    text = BOOK_2024.replace("Poison; Poisoned,", "Poison, Slashing from Silver, Poisoned,")
    assert figures_of(text)["immune"] == FIGURES["immune"]


ACTIONS = [
    {"name": "Multiattack", "desc": blocks.MULTIATTACK},
    {"name": "Bite", "desc": blocks.BITE},
    {"name": "Claw", "desc": blocks.CLAW_2014},
]
TRAITS = [{"name": "Mud Walker", "desc": blocks.TRAIT}]
SCORES = {"strength": 18, "dexterity": 8, "constitution": 16}
SCORES |= {"intelligence": 3, "wisdom": 10, "charisma": 5}
COMMON = {"name": "Weir Lurker", "size": "Large", "armor_class": 15, "hit_points": 68}
BITS = COMMON | SCORES
BITS |= {
    "armor_class": [{"type": "natural", "value": 15}],
    "speed": {"swim": "40 ft.", "walk": "20 ft."},
    "proficiencies": [
        {"value": 5, "proficiency": {"index": "saving-throw-con", "name": "Saving Throw: CON"}},
        {"value": 8, "proficiency": {"index": "skill-athletics", "name": "Skill: Athletics"}},
    ],
    "damage_resistances": ["cold"],
    "damage_immunities": ["poison"],
    "condition_immunities": [{"name": "Poisoned"}, {"name": "Prone"}],
    "challenge_rating": 4,
    "special_abilities": TRAITS,
    "actions": ACTIONS,
}
LISTS = {
    "speed": {"walk": 20, "swim": 40},
    "skills": {"athletics": 8},
    "special_abilities": TRAITS,
    "actions": ACTIONS,
    "reactions": None,
}
V1 = COMMON | SCORES
V1 |= {
    "strength_save": None,
    "constitution_save": 5,
    "damage_resistances": "cold",
    "damage_immunities": "poison",
    "condition_immunities": "poisoned, prone",
    "challenge_rating": "4",
}
V2 = COMMON | {
    "size": {"key": "large", "name": "Large"},
    "ability_scores": SCORES,
    "speed": {"unit": "feet", "walk": 20.0, "swim": 40.0, "fly": 0.0},
    "saving_throws": {"constitution": 5},
    "skill_bonuses": {"athletics": 8},
    "proficiency_bonus": None,
    "resistances_and_immunities": {
        "damage_resistances": [{"name": "Cold"}],
        "damage_immunities_display": "poison",
        "condition_immunities_display": "poisoned, prone",
    },
    "challenge_rating_decimal": "4.000",
    "traits": TRAITS,
    "actions": [
        {"name": "Lash", "desc": blocks.BITE, "action_type": "LEGENDARY_ACTION"},
        *(each | {"action_type": "ACTION"} for each in ACTIONS),
    ],
}
IN_STRINGS = {f"{key}_json": json.dumps(value) for key, value in LISTS.items()}
IN_STRINGS["spells_json"] = None
DOCUMENTS = {
    "5e-bits": BITS,
    "a page of Open5e 1": {"count": 1, "next": None, "results": [V1 | LISTS]},
    "a file of Open5e 1": [{"model": "api.monster", "pk": "lurker", "fields": V1 | IN_STRINGS}],
}


@pytest.mark.parametrize("site", DOCUMENTS)
def test_a_sites_json_is_read(site):
    assert figures_of(json.dumps(DOCUMENTS[site]), "monsters.json") == FIGURES
    assert doubts(json.dumps(DOCUMENTS[site])) == ""


@pytest.mark.parametrize("spell", [str, float])
def test_a_sites_numbers_can_be_text_or_have_a_point(spell):
    assert figures_of(json.dumps(json.loads(json.dumps(BITS), parse_int=spell))) == FIGURES


def test_a_sites_limited_use_bonus_action_and_order_of_actions_are_read():
    actions = [
        {"name": "Gulp", "desc": blocks.BITE, "order_in_statblock": 10, "usage": {"times": 1}},
        {"name": "Nip (1/Day)", "desc": blocks.BITE, "order_in_statblock": 11, "usage": {"a": 1}},
        {"name": "Bite", "desc": blocks.BITE, "order_in_statblock": 9},
        {"name": "", "desc": blocks.BITE},
    ]
    creature = BITS | {"actions": actions, "bonus_actions": [{"name": "Tail", "desc": blocks.BITE}]}
    found = figures_of(json.dumps(creature))["items"]
    assert [(each["name"], each.get("text"), each.get("action")) for each in found] == [
        ("Bite", None, None),
        ("Gulp", "Limited use.", None),
        ("Nip", "1/Day.", None),
        ("Tail", None, "bonus"),
    ]


def test_a_site_can_name_a_thing_by_its_address_and_give_a_bonus_below_zero():
    creature = V2 | {"size": "https://example.org/large/sizes/huge/", "initiative_bonus": -2}
    sheet = figures_of(json.dumps(creature))
    assert (sheet["size"], sheet["init"]) == ("huge", -2)


def test_a_sites_speed_in_metres_or_score_in_words_is_not_guessed():
    assert "no speed in feet" in doubts(json.dumps(V2 | {"speed": {"unit": "m", "walk": 6}}))
    assert "wis" not in figures_of(json.dumps(BITS | {"wisdom": "high"}))
    with pytest.raises(UnreadableInput, match="ability scores"):
        read(json.dumps(BITS | {"strength": "high"}))


def test_an_action_with_no_text_is_pointed_out():
    creature = BITS | {"actions": [*ACTIONS, {"name": "Tail", "desc": None}]}
    assert "Tail has no text" in " ".join(read(json.dumps(creature)).notices)
    assert figures_of(json.dumps(creature)) == FIGURES


def test_open5e_2_is_read_and_a_legendary_action_is_no_usual_attack():
    assert figures_of(json.dumps(V2)) == FIGURES | {"beyond": "Mud Walker, Lash"}


WORDS = re.findall(r"\S+\s", BOOK_2014 + BOOK_2024)
JUNK = st.sampled_from([*WORDS, "9" * 5000, "(", "\n", "#1 ", "٣", "\\", "0 ", "-", "K", "ſ"])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | JUNK,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*BITS]), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.tuples(st.integers(0, len(WORDS) - 1), st.integers(0, 6), JUNK), max_size=6))
def test_damaged_text_is_refused_or_gives_only_escape_dcs_that_it_has(edits):
    words = list(WORDS)
    for at, cut, junk in edits:
        words[at : at + cut] = [junk]
    text = "".join(words)
    try:
        roster = read(text)
    except UnreadableInput:
        return
    dcs = {item.escape_dc for each in roster.fighters for item in each.items} - {None}
    assert all(re.search(rf"(?:DC|escape)\s*{dc}", text) for dc in dcs)


@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(st.sampled_from([BITS, V1 | IN_STRINGS, V2]), st.data())
def test_damaged_json_is_refused_or_keeps_its_other_figures(creature, data):
    key = data.draw(st.sampled_from(sorted(creature.keys() - {"hit_points"})))
    try:
        roster = read(json.dumps(creature | {key: data.draw(ANYTHING)}), "monster.json")
    except UnreadableInput:
        return
    assert roster.fighters[0].hp == 68
