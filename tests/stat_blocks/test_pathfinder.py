"""Reading Pathfinder's stat blocks. Each figure wanted is the one printed in the block."""

import pytest

from tests.stat_blocks.mangling import MANGLINGS, figures
from tests.stat_blocks.written import (
    BOOK,
    HERO_LAB,
    NPC,
    OBSIDIAN,
    OLD_HERO_LAB,
    PCGEN,
    TEXTS,
    WEB_PAGE,
)
from tussle.errors import UnreadableInput
from tussle.imports.roster import read_roster
from tussle.rulesets import ruleset
from tussle.sheets.fighters import Sheets

SHEETS = Sheets(ruleset("pf1"))


def sheets(text, name=""):
    return [SHEETS.write(each, flat=False) for each in read_roster(text.encode(), name).fighters]


def sheet(text):
    (only,) = sheets(text)
    return only


def notices(text):
    return " ".join(read_roster(text.encode(), "").notices)


def refusal(text, **options):
    with pytest.raises(UnreadableInput) as refused:
        read_roster(text.encode(), "", **options)
    return str(refused.value)


def with_line(label, line):
    old = next(each for each in BOOK.split("\n") if each.startswith(label))
    return BOOK.replace(old, line)


def assert_has(got, wanted):
    assert {field: got.get(field) for field in wanted} == wanted


def test_every_figure_of_a_monster_is_read():
    read = sheet(BOOK)
    notes = read.pop("notes")
    assert read == {
        "name": "Mire Gulper",
        "npc": True,
        "size": "huge",
        "humanoid": False,
        "init": 1,
        "ac": 21,
        "touch-ac": 10,
        "dodge-bonus": 1,
        "hp": 105,
        "speed": 20,
        "other-speeds": "swim 40",
        "reach": 10,
        "dr": 5,
        "dr-except": "cold iron and magic",
        "str": 27,
        "dex": 13,
        "con": 20,
        "int": 3,
        "wis": 12,
        "cha": 6,
        "bab": 10,
        "cmb": 20,
        "cmb-grapple": 24,
        "cmb-bull-rush": 22,
        "escape-artist": 7,
        "cmd": 32,
        "cmd-bull-rush": 34,
        "cmd-trip": "immune",
        "grab-size": "gargantuan",
        "constrict": "1d8+12",
        "rake": "2 claws +16, 1d6+8",
        "swallow-whole": "3d6 acid, AC 15, 10 hp",
        "feats": "Dodge, Improved Bull Rush, Improved Critical (bite), Combat Reflexes",
        "items": [
            {"name": "Bite", "kind": "natural", "attack": 16, "crit": "19-20", "grab": True}
            | {"damage": "2d6+8 plus 1d6 acid"},
            {"name": "Tentacles", "kind": "natural", "attack": 11, "damage": "1d8+4", "count": 2}
            | {"reach": 20, "trip": True},
        ],
    }
    assert (notes["CR"], notes["Immune"]) == ("8", "acid")
    assert "bladder" in notes["Text"]
    assert not notices(BOOK)


@pytest.mark.parametrize(
    ("text", "wanted", "attacks"),
    [
        (
            NPC,
            {"name": "Sister Vesk", "ac": 13, "hp": 66, "str": 20, "cmb-grapple": 12, "init": -1}
            | {"cmd-trip": 21, "concentration": 7, "dodge-bonus": None, "escape-artist": None},
            [
                {"name": "+1 greataxe", "attack": "+11/+6", "crit": "x3", "hands": "2"},
                {"damage": "1d4+5", "hands": "light", "kind": "held", "routine": 2},
                {"name": "Sling", "kind": "gun", "routine": 3},
            ],
        ),
        (
            HERO_LAB,
            {"name": "Tam Reedwalker", "size": "small", "cmd-grapple": 22, "escape-artist": 11}
            | {"feats": "Agile Maneuvers, Improved Grapple, Weapon Finesse, Stunning Fist"},
            [{"attack": 8, "kind": "natural"}, {"attack": "+7/+7", "routine": 2}],
        ),
        (
            OLD_HERO_LAB,
            {"name": "Ridge Cat", "str": 21, "speed": 40, "rake": "2 claws +7, 1d4+5"}
            | {"cmb-grapple": 13, "cmd-trip": 26, "feats": "Power Attack, Combat Reflexes"},
            [{"damage": "1d8+5", "crit": None}, {"name": "Claw", "attack": 7, "count": 2}],
        ),
        (
            PCGEN,
            {"name": "Oda Flint", "ac": 17, "hp": 28, "cmb-trip": 8, "cmd": 17, "cmd-disarm": 19},
            [{"attack": 7, "damage": "2d6+4", "crit": "19-20", "hands": "2"}, {"routine": 2}],
        ),
        (
            WEB_PAGE,
            {"name": "Tomb Wisp", "size": "tiny", "str": None, "reach": 0, "cmd": 11}
            | {"speed": 0, "other-speeds": "fly 40"},
            [{"attack": 4, "touch": True, "damage": None, "also": "1d2 strength damage"}],
        ),
    ],
    ids=["with tactics", "Hero Lab", "old Hero Lab", "PCGen", "a web page"],
)
def test_each_layout_is_read(text, wanted, attacks):
    read = sheet(text)
    assert_has(read, wanted)
    for item, attack in zip(read["items"], attacks, strict=True):
        assert_has(item, attack)


@pytest.mark.parametrize("way", MANGLINGS)
def test_a_bad_paste_changes_no_figure(way):
    for text in TEXTS.values():
        assert figures(sheet(MANGLINGS[way](text))) == figures(sheet(text))


@pytest.mark.parametrize("name", ["", "a.txt", "a.md", "a.csv", "a.html"])
def test_several_blocks_read_as_each_does_alone(name):
    texts = [*TEXTS.values(), BOOK]
    alone = [sheet(text) for text in texts]
    alone[-1]["name"] = "Mire Gulper 2"
    assert sheets("".join(texts), name) == alone


@pytest.mark.parametrize(
    ("melee", "wanted"),
    [
        ("2 short swords +6/+6 (1d6+2 plus poison/19-20)", {"count": None, "crit": "19-20"}),
        ("gore +4 melee (1d8 + 4)", {"name": "Gore", "damage": "1d8+4"}),
        ("claw -3 (1d3-1/18-20/x3)", {"attack": -3, "damage": "1d3-1", "crit": "18-20/x3"}),
        ("slam +9 (1d6+3 plus 1d4 Con drain and grab)", {"damage": "1d6+3", "grab": True}),
        ("bite +9 (1d6 plus 2d6 vs. good)", {"damage": "1d6", "also": "2d6 vs. good"}),
        ("bite +9 (1d6 plus poison [DC 12, 1d4])", {"damage": "1d6"}),
        ("tongue +3 touch (grab)", {"touch": True, "grab": True, "damage": None}),
        ("+1 ghost touch spear +9 (1d8)", {"touch": None, "kind": "held", "attack": 9}),
        ("+2 Speed Longsword +9/+9 (1d8+2)", {"attack": "+9/+9", "damage": "1d8+2"}),
        ("bite +1 (1 plus attach)", {"damage": "1", "attach": True}),
        ("two claws +9 (1d6 plus grab each)", {"name": "Claws", "count": 2, "also": None}),
        ("two handed sword +9 (d8+3 S/P)", {"count": None, "damage": "1d8+3", "hands": "2"}),
        ("2 chill touches +9 (1d6 + 1d4 cold + trip)", {"touch": True, "trip": True}),
        ("axe +9 (1d8+1d6+4/3)", {"damage": "1d8+4 plus 1d6", "crit": "x3"}),
    ],
)
def test_an_attack_is_read_with_its_riders(melee, wanted):
    (attack,) = sheet(with_line("Melee", f"Melee {melee}"))["items"]
    assert_has(attack, wanted)


@pytest.mark.parametrize(
    ("line", "wanted", "doubt"),
    [
        ("Base Atk +10; CMB +20 (+2 grapple); CMD 32", {"cmb-grapple": None}, "a modifier"),
        ("Base Atk +10; CMB +20; CMD 32 (+4 vs. trip)", {"cmd-trip": None}, "a modifier"),
        ("Base Atk +10; CMB +20; CMD 32 (36 vs. trip if wet)", {"cmd-trip": None}, "at times"),
        ("Base Atk +10; CMB +20 (+24 grapple with bite); CMD 32", {"cmb-grapple": 24}, "always"),
        ("Base Atk +10; CMB +20 (+28 grapple if attached); CMD 32", {"cmb-grapple": 28}, "always"),
        ("Base Atk +10; CMB +20; CMD 3", {"cmd": 3}, "far from"),
        ("Base Atk +10; CMB —; CMD —", {"cmb": None, "cmd-grapple": "immune"}, "no CMB"),
        ("AC 12, touch 10, flat-footed 19 (+11 natural)", {"ac": 12}, "add up to 21"),
        ("hp 1052 (10d10+50)", {"hp": 1052}, "far more"),
        ("DR 5/magic, 10/silver", {"dr": 5, "dr-except": "magic"}, "Not all of its DR"),
        ("Melee swarm (2d6 plus poison)", {"items": None}, "Not read as an attack"),
        ("Special Attacks constrict, rake (see text)", {"rake": None}, "constrict has no figures"),
        ("Special Attacks constrict (claw, 1d6 and tail, 2d6)", {"constrict": "1d6"}, "tail, 2d6"),
        ("Melee bite +9 (1d84)", {"ac": 21}, "“1d84”, was not understood"),
        ("Base Atk +10; CMB +52; CMD 32", {"cmb": 52}, "far from"),
        ("Str , Dex 13, Con 20, Int 3, Wis 12, Cha 6", {"str": None}, "Str has no figure"),
        ("N aquatic", {"size": "huge"}, "no size"),
    ],
)
def test_what_is_in_doubt_is_said(line, wanted, doubt):
    text = with_line(line.split()[0] + " ", line)
    assert_has(sheet(text), wanted)
    assert doubt in notices(text)


@pytest.mark.parametrize(
    ("label", "line"),
    [
        ("Mire", "Mire GulperCR 8"),
        ("Mire", "Mire Gulper (CR 8)"),
        ("AC", "AC 21, 10 touch, 19 flat-footed (dex +1, dodge +1, natural +11, size -2)"),
        ("AC", "AC 21, T 10, FF 19 (+1 Dex, +1 dodge, +11 natural, -2 size)"),
        ("Space", "Space/Reach 15 ft./10 ft. (20 ft. with tentacles)"),
        ("Str", "|Str|Dex|Con|Int|Wis|Cha|\n|-|-|-|-|-|-|\n|27 (+8)|13|20|3|12|6|"),
        (
            "Str",
            "Strength 27, Dexterity 13, Constitution 20, Intelligence 3, Wisdom 12, Charisma 6",
        ),
        (
            "Base",
            "BAB +10; CMB +20 (grapple +24, bull rush +22); "
            "CMD 32 (vs. bull rush 34, can't be tripped)",
        ),
        (
            "Base",
            "Base Attack +10; Combat Maneuver Bonus +20 [+24 grapple] [+22 bull rush]; "
            "Combat Maneuver Defense 32 [can't be tripped, 34 vs. bull rush]",
        ),
    ],
    ids=range(9),
)
def test_another_way_of_writing_a_line_gives_the_same_figures(label, line):
    text = with_line(label, line)
    assert (sheet(text)["name"], figures(sheet(text))) == ("Mire Gulper", figures(sheet(BOOK)))
    assert not notices(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{BOOK}Change Shape (Su) As an eel: Size Large; Init +4; AC 31, touch 21; "
        "Melee bite +28 (2d6); Str 32, Dex 31; CMB +30 (+34 grapple); CMD 53.",
        f"{BOOK}Starting Statistics: Size Medium; Attack bite (1d6); Ability Scores Str 15, "
        "Dex 14, Con 15, Int 1, Wis 12, Cha 2; CMD +8 vs. trip.",
        f"---\nAC:\n  AC: 2\n  touch: 1\nSTR: 1\nDEX: 1\nCON: 1\nBAB: 1\n---\n{BOOK}",
    ],
    ids=["another shape", "an animal companion", "front matter"],
)
def test_figures_around_a_block_are_not_its_own(text):
    assert figures(sheet(text)) == figures(sheet(BOOK))


@pytest.mark.parametrize("name", ["", "a.md"])
def test_an_obsidian_note_reads_as_the_book_does(name):
    first, second = sheets(OBSIDIAN * 2, name)
    mindless = BOOK.replace("Int 3", "Int —")
    assert figures(first) == figures(second) == figures(sheet(mindless))
    assert first["name"] == "Mire Gulper" and "bladder" in first["notes"]["Text"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (with_line("hp", ""), "(Mire Gulper): it has no hit points"),
        (with_line("hp", "hp\n212\n105 (10d10+50)"), "not one figure"),
        (with_line("AC", ""), "it has no AC"),
        (with_line("Str", ""), "no ability scores"),
        (with_line("Base", "Base Atk +10; Grp +26"), "no figure for CMB"),
        (with_line("Base", "Base Atk +10; CMB +20; CMD\n112\n32"), "two figures"),
        (BOOK.replace("Str 27", "Str 4").replace("+10; CMB +20", "+0; CMB 1"), "no sign"),
        (BOOK[: BOOK.index("OFFENSE")] + NPC, "block 1 (Mire Gulper): it has no ability scores"),
        (BOOK[: BOOK.index("OFFENSE")] + NPC[NPC.index("DEFENSE") :], "runs into"),
        (BOOK + NPC[NPC.index("STATISTICS") :], "runs into"),
        (NPC[: NPC.index("STATISTICS")].replace("Int 10, Wis 15, Cha 8; ", ""), "no ability"),
    ],
    ids=range(11),
)
def test_a_damaged_block_is_refused_and_not_guessed_at(text, says):
    assert says in refusal(text)


def test_prose_is_told_what_a_stat_block_has():
    told = refusal("The gulper has AC 21, touch 10, and a bad temper.", ruleset=ruleset("pf1"))
    assert "it lacks hp with hit dice, ability scores, Base Atk and a CMB with its CMD" in told


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            "Eel\nSize/Type: Medium Animal\nHit Dice: 3d8+6 (19 hp)\nBase Attack/Grapple: +2/+5\n"
            "Abilities: Str 17, Dex 17, Con 13, Int 1, Wis 12, Cha 2",
            "Base Atk and a CMB with its CMD",
        ),
        (
            BOOK.replace("Str 27", "Base Atk +10; Grp +26\nStr 27").partition("\nBase Atk +10; C")[
                0
            ],
            "3.5",
        ),
    ],
    ids=["in fields", "in a block"],
)
def test_a_block_of_the_older_game_is_told_what_it_lacks(text, says):
    assert says in refusal(text)


def test_a_block_between_two_rules_is_no_front_matter():
    assert len(sheets(f"---\n{BOOK}---\n{NPC}", "a.md")) == 2


def test_a_letter_that_only_folds_to_a_known_word_is_not_taken_for_it():
    text = BOOK.replace("2 tentacles", "sıx tentacles").replace("N Huge", "N Medıum")
    assert "no size" in notices(text)
    assert sheet(text)["items"][1]["name"] == "Sıx tentacles"


def test_a_number_after_the_name_is_so_many_of_them():
    text = BOOK.replace("Gulper CR", "Gulpers (2) CR")
    assert [each["name"] for each in sheets(text)] == ["Mire Gulper 1", "Mire Gulper 2"]


def test_a_character_on_one_line_comes_with_the_blocks():
    read = sheets(f"Ann: bab=3 str=14\n\n{BOOK}")
    assert {each["name"]: each.get("npc") for each in read} == {"Mire Gulper": True, "Ann": None}


@pytest.mark.parametrize(
    ("name", "roster"),
    [
        ("a.csv", 'name,strbod,notes\nAnn,4,"{}"\n'),
        ("", 'Name\tSTR\tNotes\nAnn\t4\t"{}"\n'),
        ("", '[[fighters]]\nname = "Ann"\nstrbod = 4\nnotes = """{}"""\n'),
        ("a.md", "| Name | StrBod |\n|-|-|\n| Ann | 4 |\n\nTo convert:\n\n{}"),
    ],
)
def test_a_roster_that_quotes_a_stat_block_is_a_roster_still(name, roster):
    read = read_roster(roster.format(HERO_LAB).encode(), name)
    assert read.ruleset.id in ("oath", "aftermath")
    assert [fighter.name for fighter in read.fighters] == ["Ann"]


def test_a_block_of_one_game_is_refused_in_another():
    assert "two games" in refusal(BOOK, ruleset=ruleset("oath"))
