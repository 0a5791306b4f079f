"""Each line of a Pathfinder block, written in other ways. Each figure wanted is the one printed."""

import pytest

from tests.stat_blocks.mangling import rewrapped
from tests.stat_blocks.test_pathfinder import assert_has
from tussle.engine.kinds import LONGEST_NAME
from tussle.rulesets.d20.written import MOST_FEATS
from tussle.rulesets.pf1.stat_blocks.reading import read

# BAB +2, Str +3 and Dex +2 give CMB +5 and CMD 17.
EEL = {
    "title": "Reed Eel CR 2",
    "size": "N Medium animal",
    "init": "Init +2; Senses scent",
    "ac": "AC 14, touch 12, flat-footed 12 (+2 Dex, +2 natural)",
    "hp": "hp 19 (3d8+6)",
    "defences": "Fort +5, Ref +5, Will +2",
    "speed": "Speed 10 ft.",
    "melee": "Melee bite +5 (1d6+4 plus grab)",
    "offence": "",
    "scores": "Str 16, Dex 14, Con 14, Int 1, Wis 12, Cha 2",
    "base": "Base Atk +2; CMB +5; CMD 17",
    "rest": "",
}


def written(**lines):
    return "".join(f"{line}\n" for line in (EEL | lines).values() if line)


def eel(**lines):
    (block,) = read(written(**lines))
    return block


def assert_read(block, fields, doubt=""):
    """With that one doubt, or with none."""
    assert_has(block.fields, fields)
    assert not block.problems
    assert [doubt in each for each in block.doubts] == [True] * bool(doubt)


def test_only_what_no_rule_uses_is_kept_as_text():
    assert eel().kept == {
        "CR": "2",
        "Type": "N Medium animal",
        "Senses": "scent",
        "Saves": "Fort +5, Ref +5, Will +2",
        "AC in full": "14, touch 12, flat-footed 12 (+2 Dex, +2 natural)",
    }


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        ({"title": "Reed Eel CR 2 Old eel\nXP 600 Male"}, {"XP": "600", "About": "Old eel Male"}),
        ({"title": "Reed Eel CR 2\nXP 600"}, {"XP": "600", "About": None}),
        ({"rest": "Feats Dodge, Run"}, {"Feats": None}),
        ({"rest": "Feats Dodge, 3 more"}, {"Feats": "Dodge, 3 more"}),
        ({"init": "Init +2 (+6 in water)"}, {"Init": "+2 (+6 in water)"}),
        ({"hp": "hp 19 (3d8+6); fast healing 2"}, {"hp in full": "19 (3d8+6); fast healing 2"}),
        ({"offence": "Special Attacks web (DC 12), hp 3"}, {"More hp": "3"}),
        ({"defences": "DR 5/magic, 10/silver"}, {"DR": "5/magic, 10/silver", "Saves": None}),
        ({"speed": "Speed 10 ft.; sprint"}, {"Speed in full": "10 ft.; sprint"}),
        ({"speed": "Speed fly 10 ft."}, {"Speed in full": "fly 10 ft."}),
        ({"melee": "Melee swarm (2d6)"}, {"Melee": "swarm (2d6)"}),
        ({"offence": "Reach 5 ft. (9 ft. with ear)"}, {"Reach": "5 ft. (9 ft. with ear)"}),
        (
            {"offence": "Special Attacks dive, constrict (1), spit"},
            {"Special Attacks": "dive, spit"},
        ),
        ({"offence": "Special Attacks rake (see text)"}, {"Special Attacks": "rake (see text)"}),
        ({"offence": "TACTICS\nDuring Combat It bites."}, {"Tactics": "During Combat It bites."}),
        (
            {"scores": "Str 16, Dex 14, Con 14, Int -, Wis 12, Cha 2"},
            {"Other scores": "Int -, Wis 12, Cha 2"},
        ),
        ({"base": "BAB +2; CMB +5 (+9 grapple); CMD 17"}, {"CMB": None, "CMD": None}),
        (
            {"base": "BAB +2; CMB +5 (+9 grapple, +7 drag); CMD 17"},
            {"CMB": "+5 (+9 grapple, +7 drag)"},
        ),
        (
            {"base": "BAB +2; CMB +5 (+9 grapple with tail); CMD 17"},
            {"CMB": "+5 (+9 grapple with tail)"},
        ),
        ({"base": "BAB +2; CMB +5 (+2 grapple); CMD 17"}, {"CMB": "+5 (+2 grapple)"}),
        ({"base": "BAB +2; CMB +5 (+9 trip if wet); CMD 17"}, {"CMB": "+5 (+9 trip if wet)"}),
        (
            {"base": "BAB +2; CMB +5 (see text); CMD 17 or so"},
            {"CMB": "+5 (see text)", "After CMD": "or so"},
        ),
        (
            {"rest": "Feats Dodge\nSQ Feats of memory"},
            {"More on Feats": "of memory", "More on CMB": None},
        ),
        (
            {"rest": "Skills Swim +11\nSlime (Ex) It drips."},
            {"Skills": "Swim +11", "Text": "Slime (Ex) It drips."},
        ),
        (
            {"rest": "Skills Swim +11 Ecology Rivers"},
            {"Skills": "Swim +11", "Text": "Ecology Rivers"},
        ),
    ],
)
def test_what_is_not_read_in_full_is_kept_as_text(lines, kept):
    assert_has(eel(**lines).kept, kept)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Reed Eel\nMale eel 2\nSource Our Book\nUsually", "Reed Eel"),
        ("Notes\nMore notes\nEel 2 CR 2", "Eel 2"),
        ("Eel 2", "Eel 2"),
        ("Rivers\nReed Eel\nMale eel 2", "Reed Eel"),
        ("Its statistics are odd. " * 4 + "\nReed Eel CR 2\nXP 600", "Reed Eel"),
        ("Its kin are CR 9. " + "They live far off. " * 9 + "\nReed Eel\nXP 600", "Reed Eel"),
        ("Its kin are CR 9.\nReed Eel CR 2", "Reed Eel"),
        ("It lies in wait; see Eel of the Reeds CR 2", "Eel of the Reeds"),
        ("a long way down " * 5 + "lies Reed Eel CR 2", "Reed Eel"),
        ("It lies in wait; see Reed Eel", ""),
        ("It lies in wait. CR 2", ""),
        ("Rivers\nReed Eel CR 2", "Reed Eel"),
    ],
)
def test_the_name_is_found_among_the_lines_above(above, name):
    assert eel(title=above).name == name


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Great Northern Marsh", "Great Northern Marsh Eel"),
        ("Northern Wetlands", "Northern Wetlands Eel"),
        ("Southern Marshes", "Eel"),  # the next word would have fitted
        ("Great Northern Marshes", "Eel"),
        ("Beware of the banks", "Eel"),
    ],
)
def test_a_name_runs_on_from_a_line_that_is_full(above, name):
    column = rewrapped(written(title=""), 20)
    (block,) = read(f"{above}\nEel CR 2\n{column}")
    assert block.name == name


@pytest.mark.parametrize(
    ("lines", "fields", "doubt"),
    [
        ({"size": "Large animal", "offence": "Reach 5 ft."}, {"size": "large"}, ""),
        (
            {"size": "N Small humanoid, like a Large animal"},
            {"size": "small", "humanoid": True},
            "",
        ),
        ({"title": "Reed Eel CR 2\nInit +3", "init": ""}, {"init": 3}, ""),
        ({"init": "Init 0"}, {"init": 0}, ""),
        ({"init": ""}, {"init": None, "size": "medium", "humanoid": False}, ""),
        ({"ac": "AC 12, touch 12 (+1 Dex, +1 dodge, +4 dodge vs. giants)"}, {"dodge-bonus": 1}, ""),
        (
            {"ac": "AC 12, touch 12 (+2 Dex, +1 dodge, -1 rage, +4 dodge vs. orcs)"},
            {"dodge-bonus": 1},
            "",
        ),
        ({"ac": "AC 12, touch 12 (+2 dodge, -1 dodge, +1 Dex)"}, {"dodge-bonus": 2}, ""),
        ({"ac": "AC 14, touch 12"}, {"ac": 14, "dodge-bonus": None}, ""),
        ({"ac": "AC 14, flat-footed 12"}, {"touch-ac": None}, ""),
        ({"hp": "hp 70 (3d8+6)"}, {"hp": 70}, ""),
        ({"hp": "hp 71 (3d8+6)"}, {"hp": 71}, "far more than 3d8+6"),
        ({"hp": "hp 1,200"}, {"hp": 1200}, ""),
        ({"defences": "DR 5/-"}, {"dr": 5, "dr-except": ""}, ""),
        ({"defences": "DR 5 or so"}, {"dr": None}, "Not all of its DR"),
        ({"speed": ""}, {"speed": None}, "no Speed"),
        ({"speed": "Speed base 20 ft."}, {"speed": 20}, ""),
        ({"melee": "bite +5 (1d6+4)"}, {"items": []}, "no Melee"),
        ({"speed": "Speed 10 ft. (1d4 more in water)"}, {"speed": 10}, ""),
        ({"melee": ""}, {"items": []}, ""),
        ({"melee": "Melee none"}, {"items": []}, ""),
        ({"melee": "Melee swarm"}, {"items": []}, "“swarm”"),
        ({"melee": "Melee bite +5 (1d6), swarm (2d6)"}, {}, "“swarm (2d6)”"),
        ({"melee": "Melee bite +5 (1d6 plus 1d84)"}, {}, ""),
        ({"size": "N Large animal"}, {"reach": None}, "no Reach"),
        ({"offence": "Reach 2-1/2 ft."}, {"reach": 0}, ""),
        ({"offence": "Reach 10 ft. with bite"}, {"reach": None}, ""),
        ({"offence": "Reach 10 ft. (bite only)"}, {"reach": 10}, ""),
        ({"offence": "Reach 10 ft. bite"}, {"reach": 10}, ""),
        ({"offence": "Reach 10 ft. (with bite)"}, {"reach": 10}, ""),
        ({"offence": "Reach 5 ft. (9 ft. with ear, 10 ft. with bite)"}, {"reach": 5}, "its Reach"),
        ({"offence": "Reach 5-10 ft."}, {"reach": None}, "its Reach"),
        ({"offence": "Ranged sling +4 (1d4)\nReach 5 ft. (50 ft. with sling)"}, {}, "its Reach"),
        ({"offence": "Spells Known (concentration +4)"}, {"concentration": 4}, ""),
        (
            {"offence": "Spells Known (concentration +4; concentration +6)"},
            {"concentration": 4},
            "+4 was",
        ),
    ],
)
def test_the_header_defence_and_offence(lines, fields, doubt):
    assert_read(eel(**lines), fields, doubt)


@pytest.mark.parametrize(
    ("modifier", "size"),
    [
        *((8, "fine"), (4, "diminutive"), (2, "tiny"), (1, "small"), (0, "medium")),
        *((-1, "large"), (-2, "huge"), (-4, "gargantuan"), (-8, "colossal")),
    ],
)
def test_a_missing_size_is_told_from_the_ac(modifier, size):
    parts = f"+2 natural, {modifier:+} size" if modifier else "+2 natural"
    block = eel(size="", ac=f"AC {12 + modifier}, touch {10 + modifier} ({parts})")
    assert (block.fields["size"], block.problems) == (size, [])


@pytest.mark.parametrize(
    ("melee", "attacks"),
    [
        ("or bite +5, claw +5 or tail +5", [{"routine": 1}, {"routine": 1}, {"routine": 2}]),
        (
            "bite +5 or bite +4 or bite +3",
            [{"name": "Bite"}, {"name": "Bite 2"}, {"name": "Bite 3"}],
        ),
        ("claw x3 +5 (1d4)", [{"name": "Claw", "count": 3}]),
        ("claw +5 x3 (1d4)", [{"name": "Claw", "count": 3}]),
        ("bone spur +5 (1d4)", [{"name": "Bone spur", "count": 1}]),
        ("tail club +5 (1d4)", [{"kind": "natural", "hands": None}]),
        ("tail slap +5 (1d4)\nReach 5 ft. (10 ft. with tail)", [{"reach": 10}]),
        ("20 claws +5 (1d4)", [{"count": 20}]),
        ("2 daggers +5/+5/+0 (1d4)", [{"count": 1}]),
        ("2 daggers +5/+0 (1d4)", [{"count": 2, "hands": "light"}]),
        ("unarmed +5 (1d3)", [{"name": "unarmed strike"}]),
        ("oar +5/+0 (1d6), +1 oar +5 (1d6)", [{"kind": "held", "hands": "1"}] * 2),
        ("lash +5 (1d6), club +5 (1d6)", [{"kind": "natural"}, {"kind": "held", "hands": "1"}]),
        ("bite +5 (1d6)\nRanged spear +4 (1d8)", [{}, {"kind": "gun", "hands": None}]),
        ("bite +5 (poison, 1d4)", [{"damage": None, "also": "poison, 1d4"}]),
        ("bite +5 (1d6 plus poison plus 1d4 acid)", [{"damage": "1d6 plus 1d4 acid"}]),
        ("bite +5 (1d6 plus poison [DC 12, 1d4])", [{"also": "poison [dc 12, 1d4]"}]),
        (
            "bite +5 (1 plus 2 plus 3 plus 4 plus 5)",
            [{"damage": "1 plus 2 plus 3 plus 4", "also": "5"}],
        ),
        ("bite +5 (1d6), rake +5 (1d4)", [{}, {"name": "Rake"}]),
        ("bite +5 (1d6), constrict +5", [{}, {"name": "Constrict"}]),
    ],
)
def test_the_attacks(melee, attacks):
    block = eel(melee=f"Melee {melee}")
    assert_read(block, {})
    for attack, wanted in zip(block.fields["items"], attacks, strict=True):
        assert_has(attack, wanted)


@pytest.mark.parametrize(
    ("melee", "most"),
    [
        ("21 claws +5 (1d4)", 0),
        ("axe " + "/".join(["+5"] * 8) + ", oar " + "/".join(["+5"] * 9), 1),
        ("a" * (LONGEST_NAME + 1) + " +5", 0),
        (", ".join(["claw +5"] * 31), 30),
        (" or ".join(["claw +5"] * 10), 9),
    ],
    ids=["count", "bonuses", "name", "attacks", "routines"],
)
def test_an_attack_past_a_sheets_limits_is_left_out(melee, most):
    block = eel(melee=f"Melee {melee}")
    assert_read(block, {}, "Not read as an attack")
    assert len(block.fields["items"]) == most


@pytest.mark.parametrize(
    ("special", "fields", "doubt"),
    [
        ("constrict 1d4+4", {"constrict": "1d4+4"}, ""),
        ("constrict (1d4), constrict", {"constrict": "1d4"}, ""),
        ("constrict (1d4), constrict (see text)", {"constrict": "1d4"}, "no figures"),
        ("constrict (1d4), constrict (1d6)", {"constrict": "1d4"}, "second constrict"),
        (f"constrict (1d4 plus {'very ' * 30}bad breath)", {"constrict": None}, "no figures"),
        ("rake (+5, 1d4/19-20)", {"rake": "claws +5, 1d4/19-20"}, ""),
        ("rake (3 talons +5, 1d4 plus grab)", {"rake": "3 talons +5, 1d4"}, "“grab”"),
        ("rake (0 claws +5, 1d4)", {"rake": None}, "no figures"),
        ("rake (2 claws +5, poison)", {"rake": None}, "no figures"),
        ("swallow whole (1d6, hp 4, AC 11)", {"swallow-whole": "1d6, AC 11, 4 hp"}, ""),
        ("swallow whole (AC 11, 4 hp)", {"swallow-whole": None}, "no figures"),
        ("grab", {"grab-size": None}, ""),
        ("grab (any size)", {"grab-size": "colossal"}, ""),
        ("grab (Small, Medium or Large)", {"grab-size": "large"}, ""),
        ("grab (in water)", {"grab-size": None}, "“in water”"),
    ],
)
def test_the_special_attacks(special, fields, doubt):
    assert_read(eel(offence=f"Special Attacks {special}"), fields, doubt)


def test_a_grab_is_given_to_the_limb_that_it_names_and_to_no_other():
    melee = "Melee bite +5 (1d6), tail +5 (1d4)"
    block = eel(melee=melee, offence="Special Attacks grab (tail)")
    assert_read(block, {})
    assert [attack.get("grab") for attack in block.fields["items"]] == [None, True]
    assert_read(eel(melee=melee, offence="Special Attacks grab"), {}, "none of its attacks")


def test_a_constrict_among_the_attacks_is_no_attack():
    assert_read(eel(melee="Melee constrict +5 (1d4+4)"), {"constrict": "1d4+4", "items": []})


@pytest.mark.parametrize(
    ("scores", "fields", "doubt"),
    [
        ("Str 16 (+3), Dex 14, Con 14", {"str": 16, "int": None}, ""),
        ("Str 16 (20 in water), Dex 14, Con 14", {"str": 16}, "“16 (20 in water)”; 16 was"),
        ("Str 8/16, Dex 14, Con 14", {"str": 16}, "“8/16”; 16 was"),
        ("Str 16, Dex 14, Con 14, Int 1, Wis 12, Cha", {"wis": 12, "cha": None}, ""),
        ("Str 16, Dex 14, Con -", {"con": None}, ""),
        ("Str 16, Dex 9, Con 8", {"dex": 9, "con": 8}, ""),
    ],
)
def test_the_ability_scores(scores, fields, doubt):
    assert_read(eel(scores=scores), fields, doubt)


@pytest.mark.parametrize("scores", ["Str 16, Dex , Con", "Str , Dex 14, Con", "Str , Dex , Con 14"])
def test_one_score_with_a_figure_is_enough(scores):
    assert not eel(scores=scores).problems


@pytest.mark.parametrize(
    ("base", "fields", "doubt"),
    [
        ("+2; CMB 5; CMD 17", {"cmb": 5}, ""),
        ("+2; CMB -; CMD 17", {"cmb": None, "cmd-trip": None}, "no CMB"),
        ("+2; CMB +5; CMD 17 (vs. trip 9)", {"cmd-trip": 9}, ""),
        ("-; CMB +50; CMD 70", {"bab": None, "cmb": 50}, ""),
        ("+2; CMB +14; CMD 26", {"cmb": 14, "cmd": 26}, ""),
        ("+2; CMB -5; CMD 8", {"cmb": -5, "cmd": 8}, ""),
        ("+2; CMB +15; CMD 17", {"cmb": 15}, "CMB of +15 is far"),
        ("+2; CMB +5; CMD 27", {"cmd": 27}, "CMD of 27 is far"),
        ("+2; CMB +5; CMD 21 112", {"cmd": 21}, ""),
        ("+2; CMB +5; CMD 17 21 vs. trip", {"cmd-trip": None}, "in no brackets"),
        ("+2; CMB +5 (grapple only); CMD 17", {"cmb-grapple": None}, "No figure was found"),
        ("+2; CMB +5 (+5 trip); CMD 17 (9 vs. trip)", {"cmb-trip": 5, "cmd-trip": 9}, ""),
        ("+2; CMB +5 (can't be tripped); CMD 17", {"cmb-trip": None}, ""),
        ("+2; CMB +5 (+7 trip, +9 trip with tail); CMD 17", {"cmb-trip": 7}, "only at times"),
        ("+2; CMB +5 (+9 trip with tail, +7 trip); CMD 17", {"cmb-trip": 7}, "hold always"),
        (
            "+2; CMB +5 (+7 trip, +9 trip or grapple with tail); CMD 17",
            {"cmb-trip": 7, "cmb-grapple": 9},
            "hold always",
        ),
    ],
)
def test_the_manoeuvres(base, fields, doubt):
    assert_read(eel(base=f"Base Atk {base}"), fields, doubt)


@pytest.mark.parametrize("ac", ["AC 10, touch 8", "AC 10, flat-footed 8"])
@pytest.mark.parametrize(("cmb", "cmd"), [(18, 30), (-1, 12)])
def test_size_counts_in_what_the_scores_give(ac, cmb, cmd):
    """For the Gargantuan they give CMB +9, or +8 with Dex, and CMD 21."""
    lines = {"size": "N Gargantuan animal", "ac": ac, "offence": "Reach 20 ft."}
    assert_read(eel(**lines, base=f"Base Atk +2; CMB {cmb:+}; CMD {cmd}"), {"cmd": cmd})


@pytest.mark.parametrize(
    ("lines", "feats", "doubt"),
    [
        ({}, None, ""),
        ({"rest": "Feats Imp. Grapple, Gtr. Trip"}, "Improved Grapple, Greater Trip", ""),
        ({"rest": "Feats Dodge, 3 more, Run"}, "Dodge", ""),
        ({"rest": "Feats Dodge, 3 more, Improved Trip"}, "Dodge", "as far as “3 more”"),
        ({"rest": f"Feats Dodge, {'Long ' * 8}Focus ({'long ' * 8}oar)"}, "Dodge", ""),
        ({"defences": "Defensive Abilities uncanny dodge"}, "uncanny dodge", ""),
    ],
)
def test_the_feats(lines, feats, doubt):
    assert_read(eel(**lines), {"feats": feats}, doubt)


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ({"size": "", "ac": "AC 14, touch 12"}, "it has no size"),
        ({"scores": "Str , Dex , Con"}, "have no figures"),
        ({"base": "Base Atk +2; CMB +5; CMD 22 112"}, "two figures, 22 112"),
        ({"scores": "Str 10, Dex 14, Con 14", "base": "Base Atk +0; CMB 1; CMD 12"}, "no sign"),
        ({"scores": "Str 10, Dex 14, Con 14", "base": "Base Atk -; CMB 1; CMD 12"}, "no sign"),
        ({"offence": EEL["ac"]}, "runs into"),
        ({"ac": "AC 14, touch 12\nAC 9, touch 9"}, "runs into"),
    ],
)
def test_what_cannot_be_guessed_is_a_problem(lines, problem):
    assert [problem in each for each in eel(**lines).problems] == [True]


@pytest.mark.parametrize(("bab", "cmb"), [(1, 1), (0, 0)])
def test_a_cmb_needs_no_sign_if_it_is_0_or_the_scores_give_a_bonus(bab, cmb):
    block = eel(scores="Str 10, Dex 14, Con 14", base=f"Base Atk +{bab}; CMB {cmb}; CMD 12")
    assert_read(block, {"cmb": cmb})


BASE = "Base Statistics Without its potion it has"
OTHER_SCORES = "Str 8, Dex 8, Con 8, Int 1, Wis 12, Cha 2; Base Atk +2"


@pytest.mark.parametrize(
    "lines",
    [
        {"offence": "Special Attacks coil (AC 20, touch 12 while coiled)"},
        {"offence": f"{BASE} N Small animal; Init +3; AC 9, touch 9"},
        {"offence": f"{BASE} {OTHER_SCORES}; AC 9, touch 9"},
        {"offence": f"{BASE} Str 8, Dex 8, Con 8; Base Atk +2"},
        {"rest": f"Description {BASE} {OTHER_SCORES}"},
        {"rest": "Description Its shell has AC 20, touch 5."},
        {"ac": "AC 14, touch 12 (AC 16, touch 14 in water)"},
        {"offence": f"{BASE} no bite.", "scores": "Str 16, Dex 14, Con 14, Int 1, Wis 12, Cha"},
        {"rest": f"Description The young have Str 8, Dex 8, Con 8. {'They hide. ' * 20}BAB 0."},
        {"title": "A door has AC 5, touch 5.\nReed Eel CR 2"},
    ],
)
def test_figures_in_a_remark_are_not_the_creatures(lines):
    assert_read(eel(**lines), {"size": "medium", "ac": 14, "str": 16})


@pytest.mark.parametrize("init", [EEL["init"], ""])
def test_a_block_can_follow_one_that_ends_in_base_statistics(init):
    first = written(rest=f"Description {BASE} no bite.")
    second = written(title="Mud Eel CR 1", size="N Small animal", init=init)
    eels = [(each.name, each.fields["size"], each.problems) for each in read(first + second)]
    assert eels == [("Reed Eel", "medium", []), ("Mud Eel", "small", [])]


@pytest.mark.parametrize("before", ["It hides.\nIt bites.\n", "It hides; see also "])
def test_a_block_ends_where_the_next_ones_name_starts(before):
    text = f"{written()}Description {before}{written(title='Mud Eel CR 1')}"
    first, second = read(text)
    assert first.kept["Text"] == f"Description {before}".strip()
    assert (second.name, second.kept.get("About")) == ("Mud Eel", None)


@pytest.mark.parametrize("init", [EEL["init"], ""])
def test_a_block_takes_no_name_or_size_from_the_one_before(init):
    first = written(size="N Small animal", defences="", offence="Special Attacks call (CR 1)")
    _, second = read(first + written(title="Mud Eel", size="", init=init or "XP 400"))
    assert (second.name, second.fields["size"]) == ("Mud Eel", "medium")


def test_a_cmb_and_a_cmd_after_the_scores_will_do_for_a_base_attack():
    block = eel(scores="Str 16, Dex 14, Con 14, Int 1, Wis 12, Cha", base="CMB +5; CMD 17")
    assert_read(block, {"bab": None, "cmb": 5})


def test_a_cmb_can_be_made_with_dex():
    """That gives +16, where Str gives +9."""
    lines = {"size": "N Gargantuan animal", "offence": "Reach 20 ft."}
    block = eel(**lines, scores="Str 16, Dex 30, Con 14", base="Base Atk +2; CMB +24; CMD 25")
    assert_read(block, {"cmb": 24})


def test_uncanny_dodge_fits_in_a_full_list_of_feats():
    listed = "Feats " + ", ".join(["Toughness"] * MOST_FEATS)
    feats = eel(defences="Defensive Abilities uncanny dodge", rest=listed).fields["feats"]
    assert feats.split(", ") == ["Toughness"] * (MOST_FEATS - 1) + ["uncanny dodge"]


def test_an_obsidian_note_needs_no_sign_and_keeps_its_other_keys_as_text():
    (block,) = read(
        "layout: Basic Pathfinder 1e Layout\nname: Imp\nalignment: N\nsize: Small\ntype: fey\n"
        "AC: 12, touch 12\nHP: 5\nspeed: 20 ft.\npf1estats: [6, 18, 10]\nBAB: 0\n"
        "CMB: 3 (+5 trip)\nCMD: 11\nspells: concentration +4\nhabitat: bogs"
    )
    assert_read(block, {"dex": 18, "cmb": 3, "concentration": 4})
    assert (block.name, "habitat: bogs" in block.kept["Text"]) == ("Imp", True)


def test_a_size_is_looked_for_above_the_senses_but_not_far_up_in_prose():
    assert_read(eel(size="N Small animal", init="Senses " + "scent, " * 35), {"size": "small"})
    prose = "It eats any Small animal. " + "It hides. " * 45
    assert_read(eel(title=f"{prose}\nReed Eel CR 2", size=""), {"size": "medium"}, "no size")


def test_a_block_with_no_init_can_run_into_a_part_of_another():
    _, second = read(written() + written(init="", rest=OTHER_SCORES))
    assert ["runs into" in each for each in second.problems] == [True]
