"""What an attack's sentences become. In each, "~" is the opening of a plain attack that hits."""

from unittest.mock import ANY

import pytest

from tests.rulesets.fifth.monsters.blocks import BITE, doubts, read, sheets_of, with_actions
from tussle.rulesets.d20.speeds import other_speeds_in

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
PLAIN = {"name": "Hook", "kind": "natural", "attack": 5, "damage": "1d8+3 slashing", "reach": 5}
GRAB = "~, and the target is grappled (escape DC 13)"
DC = {"escape-dc": 13}
BOUND = DC | {"inflicts": "restrained"}
SAVE = "must succeed on a DC 12 Strength saving throw"
PRONE = {"knocks-prone": True}
SMALL = "one Small or smaller target"

UNDERSTOOD = {
    f"{GRAB}.": DC,
    f"{GRAB} and restrained.": BOUND,
    f"{GRAB} if it is a Large or smaller creature.": DC | {"max-size": "large"},
    f"{GRAB}, provided it is no larger than Small.": DC | {"max-size": "small"},
    f"{GRAB} if it is smaller than Huge.": DC | {"max-size": "large"},
    f"{GRAB} if the lurker isn't already grappling two other creatures.": DC | {"holds": 2},
    f"{GRAB}. It can grapple up to three creatures at a time.": DC | {"holds": 3},
    f"{GRAB}. The lurker has four arms and can grapple one creature with each.": DC | {"holds": 4},
    f"{GRAB}. The target is restrained until the grapple ends.": BOUND,
    f"{GRAB}. While grappled in this way, it is restrained and blinded.": DC
    | {"inflicts": "restrained, blinded"},
    f"{GRAB}. Until this grapple ends, the target is restrained, the lurker can automatically hit "
    "the target with its hook, and Mag can't hook another target.": BOUND | {"against-held": "hit"},
    f"{GRAB} and takes 3 (1d6) acid damage at the start of each of its turns.": DC
    | {"ongoing": "1d6 acid at start of target"},
    f"{GRAB}. At the end of the lurker's turn, a grappled creature takes 2d4 cold damage.": DC
    | {"ongoing": "2d4 cold at end of holder"},
    "~, and the target is grappled and restrained (DC 13 to escape).": BOUND,
    "~, and a Medium or smaller target is grappled (escape DC 13).": DC | {"max-size": "medium"},
    "~, and the target is grappled.": {"grabs": True},
    "~. Instead of dealing damage, the lurker can grapple the target (escape DC 13).": DC
    | {"instead": True},
    "~ and the target must succeed on a DC 12 STR save or be knocked prone and grappled (escape "
    "DC 13).": DC | {"save": "str 12", "knocks-prone": True},
    "~. The target makes a DC 12 Dexterity saving throw. On a failure  it is grappled (escape DC "
    "13).": DC | {"save": "dex 12"},
    "~. If the target is Large or smaller, it has the Prone condition.": {
        "knocks-prone": True,
        "max-size": "large",
    },
    "~, and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage "
    "on a failed save, or half as much damage on a successful one.": {
        "save": "con 11",
        "save-damage": "2d6 poison",
        "half": True,
    },
    f"{GRAB} if it is Small or Medium.": DC | {"max-size": "medium"},
    f"{GRAB} if it is smaller than Small.": DC | {"max-size": "tiny"},
    f"{GRAB} if the lurker has a free hook.": DC,
    f"{GRAB}. The lurker has two hooks and can grapple up to four creatures.": DC | {"holds": 4},
    f"{GRAB} if it is Large or smaller and is restrained while grappled.": BOUND
    | {"max-size": "large"},
    f"{GRAB} and restrained until the grapple ends.": BOUND,
    f"{GRAB}. While grappled, it is restrained. It is also blinded.": DC
    | {"inflicts": "restrained, blinded"},
    f"~. The target {SAVE}. On a failure, it is grappled (escape DC 13). Then it falls prone.": DC
    | {"save": "str 12", "knocks-prone": True},
    f"~. The target {SAVE} or be grappled (escape DC 13). While grappled, it is restrained.": BOUND
    | {"save": "str 12"},
    f"~. The target {SAVE} or take 3 (1d6) cold damage and be knocked prone.": {
        "save": "str 12",
        "save-damage": "1d6 cold",
        "knocks-prone": True,
    },
    f"~. The target {SAVE}. On a failed save, it is knocked prone.": PRONE | {"save": "str 12"},
}
# Each with what is applied. Its last sentence is left to the GM.
PARTLY_UNDERSTOOD = {
    f"{GRAB}. Until the grapple ends, the lurker is blinded and takes 3 (1d6) fire damage at the "
    "start of each of its turns.": DC,
    f"{GRAB}. Until the grapple ends, the lurker is restrained.": DC,
    f"{GRAB}. Until the grapple ends, the target can't be poisoned.": DC,
    f"{GRAB}. Until the grapple ends, the target is restrained and can't speak.": BOUND,
    f"{GRAB}. If the target is Tiny or smaller, it is blinded until the grapple ends.": DC,
    f"{GRAB}. The target is poisoned until the end of its next turn.": DC,
    f"{GRAB}. While grappled, it is blinded if it has no helm.": DC,
    f"{GRAB}. The target must succeed on a DC 9 Strength saving throw or be knocked prone.": DC,
    f"{GRAB}. While grappled, it must succeed on a DC 12 Constitution saving throw at the start of "
    "each of its turns or take 7 (2d6) poison damage.": DC,
    f"{GRAB}. The lurker can grapple one Large creature or up to two Medium creatures.": DC,
    "~. The target takes 3 (1d6) fire damage at the start of each of its turns.": {},
    "~ plus 7 (2d6) poison damage if the target is asleep.": {},
    "~, or 12 (2d8 + 3) slashing damage in the dark.": {},
    f"{GRAB}. While grappled, it is restrained and can't breathe.": BOUND,
    f"{GRAB}. While grappled, it is restrained and blinded for 1 minute.": DC,
    f"{GRAB}. While grappled, it can't speak and is restrained.": BOUND,
    f"{GRAB}. While grappled, it is restrained and the lurker is blinded.": BOUND,
    f"{GRAB}. While grappled, its shield rusts and it is restrained.": BOUND,
    f"{GRAB} and restrained for 1 minute.": DC,
    f"{GRAB} and knocked prone until dawn.": DC,
    f"{GRAB}. While grappled, it is knocked prone.": DC,
    f"~. The target {SAVE} or take 3 (1d6) fire damage at the start of each of its turns.": {},
    f"~. The target {SAVE} or be grappled (escape DC 13). The target is knocked prone.": DC
    | {"save": "str 12"},
    f"~. The target {SAVE} or be grappled (escape DC 13). It is knocked prone while grappled.": DC
    | {"save": "str 12"},
    f"~. The target {SAVE} or take 1d6 cold damage. It also takes 1d6 fire damage.": {
        "save": "str 12",
        "save-damage": "1d6 cold",
    },
    f"~. The target {SAVE}. On a failure, it is grappled (escape DC 13). It is knocked prone.": DC
    | {"save": "str 12"},
    f"{GRAB}. If it ran, it falls prone. The lurker can grapple up to three creatures then.": DC,
    f"~. The target {SAVE}, and is grappled (escape DC 13) regardless.": DC,
    "~. The target is knocked prone for 1 minute.": {},
    f"~. The target {SAVE}.": {},
}
NOT_UNDERSTOOD = [
    "~. If both hooks hit the same target, it is grappled (escape DC 13).",
    "~. If the target is a Medium or smaller Humanoid, it is grappled (escape DC 13).",
    "~. If the target is Large or smaller and prone, it is grappled (escape DC 13).",
    "~. A Large or larger creature is grappled (escape DC 13).",
    "~. On a critical hit, the target is grappled (escape DC 13).",
    "~. The target makes a DC 13 Wisdom saving throw. On a failure, it is grappled (escape DC 13).",
    "~. The target must succeed on a DC 13 Strength check or be grappled (escape DC 13).",
    "~. If the lurker ran first, the target is knocked prone. It is also grappled (escape DC 13).",
    "~, and the target is grappled (escape DC 10 + PB).",
    "~, and the target is grappled. It can escape with a DC 14 Strength check.",
    f"{GRAB} unless it is Huge or larger.",
    f"{GRAB}, or it is pushed 10 feet.",
    f"{GRAB} for 1 minute.",
    f"{GRAB} and knocked prone if it is asleep.",
    f"{GRAB} if it is Large or smaller and is asleep.",
    "~. If the target is Large or smaller and is restrained, it is grappled (escape DC 13).",
    f"~. The target {SAVE}. It makes a Wisdom saving throw too. On a failure, it is grappled "
    "(escape DC 13).",
    f"~. The target {SAVE} and is grappled (escape DC 13) on a critical hit.",
]


def block(text):
    return with_actions(f"Hook. {text.replace('~', HIT)}")


def attack(text):
    return sheets_of(block(text))[0]["items"][0]


@pytest.mark.parametrize(
    ("old", "new", "figures"),
    [
        ("reach 5 ft.", "reach 10 ft. or range 20/60 ft.", {"reach": 10, "thrown": 20}),
        (
            "Melee Weapon Attack: +5 to hit,",
            "Ranged Weapon Attack: +5 to hit, range 30/90 ft. or",
            {"kind": "gun", "reach": 30, "text": ANY},
        ),
        (
            " to hit",
            " (with Advantage if the target is Grappled by the lurker)",
            {"against-held": "advantage"},
        ),
        ("one target", "one Small or smaller target", {"text": f"Reach 5 ft., {SMALL}."}),
    ],
)
def test_what_comes_before_the_hit_says_how_far_and_at_whom(old, new, figures):
    assert attack(f"{HIT.replace(old, new)}.") == PLAIN | figures


def test_an_attack_with_no_reach_is_pointed_out():
    assert "Hook gives no reach" in doubts(block(f"{HIT.replace('reach 5 ft., ', '')}."))


def test_a_weapon_is_held_and_a_bonus_action_is_no_part_of_a_multiattack():
    actions = f"Multiattack. It makes two attacks.\nGreataxe. {HIT}.\nBonus Actions\nHook. {HIT}."
    (sheet,) = sheets_of(with_actions(actions))
    axe = PLAIN | {"name": "Greataxe", "kind": "held"}
    assert sheet["items"] == [axe, PLAIN | {"action": "bonus"}]
    assert sheet["multiattack"] == "2 Greataxe"


def test_what_a_hold_brings_does_not_hang_on_a_save_against_something_else():
    aside = f"The target {SAVE}. On a failure, it falls prone."
    found = attack(f"{GRAB}. {aside} While grappled, it is restrained.")
    assert found == PLAIN | BOUND | {"text": aside}


def test_a_trait_can_say_how_many_limbs_there_are():
    text = block(f"{GRAB}.").replace("leaves no tracks in mud", "can have up to six hooks")
    assert sheets_of(text)[0]["items"] == [PLAIN | DC | {"holds": 6}]


def test_damage_for_two_hands_is_kept_and_what_follows_it_is_always_dealt():
    two_handed = "8 (1d10 + 3) slashing damage if used with two hands"
    found = attack(f"~, or {two_handed}, plus 3 (1d6) fire damage.")
    assert found == PLAIN | {"damage": "1d8+3 slashing + 1d6 fire", "text": f"Or {two_handed}."}


@pytest.mark.parametrize(("average", "is_off"), [(8, True), (9, False), (11, False), (12, True)])
def test_an_average_can_be_off_by_one(average, is_off):
    text = block(f"{HIT.replace('7 (1d8 + 3)', f'{average} (2d6 + 3)')}.")  # they average 10
    assert ("does not average" in doubts(text)) == is_off


def test_a_hit_can_do_all_its_damage_by_a_save():
    hit = HIT.replace("7 (1d8 + 3) slashing damage", f"The target {SAVE} or take 1d6 cold damage.")
    found = attack(hit)
    assert (found.get("damage"), found["save-damage"]) == (None, "1d6 cold")


@pytest.mark.parametrize(
    ("failure", "figures"),
    [
        ("7 (2d6) Cold damage.", {"damage": "2d6 cold"}),
        ("The target has the Grappled condition (escape DC 13).", DC),
        ("2d6 Cold damage. The target has the Prone condition.", {"damage": "2d6 cold"} | PRONE),
        (
            "2d6 Cold damage. The target must succeed on a DC 9 Dexterity saving throw or be "
            "knocked prone.",
            {"damage": "2d6 cold", "text": ANY},
        ),
        ("The target forgets its name.", None),
    ],
)
def test_a_save_is_an_attack_if_it_hurts_or_holds(failure, figures):
    text = f"Strength Saving Throw: DC 12, one creature within 5 feet. Failure: {failure}"
    usual = {"name": "Hook", "kind": "natural", "save": "str 12", "reach": 5}
    assert sheets_of(block(text))[0].get("items") == (figures and [usual | figures])


@pytest.mark.parametrize("text", ["~, and then ~.", f"~. {'It drips. ' * 600}"], ids=len)
def test_an_action_with_two_rolls_or_no_end_is_kept_as_text(text):
    assert "The attack in Hook was not understood" in doubts(block(text))


def test_what_is_left_over_is_kept_up_to_the_limit_of_a_sheet():
    assert attack("~, and the target glows.")["text"] == "The target glows."
    assert attack(f"~.{' It is a target.' * 40} It drips.")["text"] == "It drips."
    assert attack(f"~. It{' drips' * 333}.")["text"] == f"It{' drips' * 332} drip…"


@pytest.mark.parametrize("both", ["Melee or Ranged", "Melee: or Ranged", "Meleeor Ranged"])
def test_an_attack_that_can_be_thrown_is_no_ranged_weapon(both):
    assert attack(f"{HIT.replace('Melee', both)}.") == PLAIN


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_a_wording_is_understood(text):
    assert attack(text) == PLAIN | UNDERSTOOD[text]
    assert doubts(block(text)) == ""


@pytest.mark.parametrize("text", PARTLY_UNDERSTOOD)
def test_the_rest_is_kept_as_text(text):
    read = attack(text)
    assert read.pop("text").endswith(text[-20:])
    assert read == PLAIN | PARTLY_UNDERSTOOD[text]


@pytest.mark.parametrize("text", NOT_UNDERSTOOD)
def test_a_grab_that_hangs_on_the_unknown_is_shown_and_not_guessed(text):
    found = attack(text)
    assert "grappled" in found.pop("text")
    assert found == PLAIN
    assert "Hook may grab" in " ".join(read(block(text)).notices)


@pytest.mark.parametrize(
    "text",
    [
        "Strength Saving Throw: DC 12, one Medium or smaller creature the lurker can see within 10 "
        "feet. Failure: 7 (3d4) Cold damage, and the target has the Grappled condition (escape DC "
        "13).",
        "One Medium or smaller creature within 10 feet of the lurker must succeed on a DC 12 "
        "Strength saving throw or take 7 (3d4) cold damage and be grappled (escape DC 13).",
    ],
)
def test_an_attack_can_be_the_targets_save(text):
    figures = {"save": "str 12", "damage": "3d4 cold", "reach": 10, "max-size": "medium"}
    assert attack(text) == {"name": "Hook", "kind": "natural"} | figures | DC


def test_a_breath_is_no_attack_and_a_trait_that_grabs_is_pointed_out():
    breath = "Dexterity Saving Throw: DC 12, each creature in a Cone. Failure: 7 (2d6) Fire damage."
    text = block(breath).replace("leaves no tracks in mud", "holds all it touches (escape DC 9)")
    (sheet,) = sheets_of(text)
    assert ("items" in sheet, sheet["notes"]["Hook"]) == (False, breath)
    assert "Mud Walker can grab" in " ".join(read(text).notices)


@pytest.mark.parametrize(
    ("text", "routines", "is_whole"),
    [
        ("makes two claw attacks.", "2 Claw", True),
        ("attacks three times with its claws.", "3 Claw", True),
        ("attacks twice: once with its bite and once with its claws.", "1 Bite, 1 Claw", True),
        ("makes two melee attacks or two ranged attacks.", "2 Bite/Claw; 2 Sling", True),
        ("makes three attacks, using Bite or Sling in any combination.", "3 Bite/Sling", True),
        ("makes two Claw attacks, or it makes one Sling attack.", "2 Claw; 1 Sling", True),
        (
            "makes two Claw attacks. It can replace one attack with a Bite attack.",
            "1 Claw, 1 Claw/Bite",
            True,
        ),
        (
            "makes two attacks, only one of which can be a bite attack.",
            "1 Claw/Sling, 1 Bite/Claw/Sling",
            True,
        ),
        ("can use its Howl. It then makes two claw attacks.", "2 Claw", False),
        ("makes two Claw attacks, or three Claw attacks if it is hurt.", "2 Claw", False),
        ("makes two Claw attacks if it is hurt.", "", False),
        ("makes three attacks: one with its bite and one with its claws.", "", False),
        ("makes 1d4 Claw attacks.", "", False),
        ("uses Howl and makes two Claw attacks.", "2 Claw", False),
        ("attacks thrice with its claws.", "3 Claw", True),
        ("makes a Claw attack and an attack with its bite.", "1 Claw, 1 Bite", True),
        ("makes two Claw attacks. It can replace any attack with a Bite.", "2 Claw/Bite", True),
        ("makes two Claw attacks and uses Bite or Howl.", "2 Claw, 1 Bite", False),
        ("makes two Claw attacks. It glows.", "2 Claw", False),
        ("makes two Claw attacks. It then makes one Bite attack.", "2 Claw, 1 Bite", True),
        ("makes two Claw attacks. It makes one Bite attack.", "2 Claw", False),
        ("in water makes two Claw attacks.", "", False),
        ("makes two #1 attacks.", "", False),
        ("makes two Claw attacks or 99 Bite attacks.", "2 Claw", False),
        ("makes two attacks: two with its claws or two with its bite.", "2 Claw; 2 Bite", True),
        ("makes two attacks: two with its claws or one with its bite.", "", False),
        ("makes two attacks: two with its claws, or one Bite attack.", "2 Claw; 1 Bite", True),
    ],
)
def test_multiattack_allows_what_it_names(text, routines, is_whole):
    sling = BITE.replace("Melee", "Ranged").replace("reach 5", "range 30/120")
    actions = f"Bite. {BITE}\nClaw. {BITE}\nSling. {sling}\nHowl. The lurker is heard 1 mile off."
    (sheet,) = sheets_of(with_actions(f"Multiattack. The lurker {text}\n{actions}"))
    assert sheet.get("multiattack", "") == routines
    assert ("Multiattack" not in sheet["notes"]) == is_whole


@pytest.mark.parametrize(
    "lore",
    [
        "A grown lurker is 10 to 12 feet long.",
        "Lurkers attack any boat that passes, and will turn on each other.",
        "A lurker's hide stays wet for 2d4 days after it is skinned.",
    ],
)
def test_a_paragraph_of_lore_is_no_part_of_the_last_attack(lore):
    (sheet,) = sheets_of(with_actions(f"Bite. {BITE}\n\n{lore}\n"))
    assert "text" not in str(sheet.get("items", sheet.keys()))
    assert lore in str(sheet["notes"])


def test_a_weapon_with_a_reach_and_a_range_can_be_thrown():
    thrown = BITE.replace("Melee", "Melee or Ranged").replace("5 ft.", "5 ft. or range 20/60 ft.")
    (sheet,) = sheets_of(with_actions(f"Spear. {thrown}\nBite. {BITE}\n"))
    assert [sheet["items"][0].get(each) for each in ("reach", "thrown", "text")] == [5, 20, None]


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ("0 ft., fly 40 ft. (hover)", "fly 40"),
        ("30 ft., Climb 30 ft. (bear form only), swim 20 ft.", "swim 20"),
        ("20 ft., fly 40 ft. (20 ft., fly 60 ft. in raven form)", "fly 40"),
        ("30 ft.", None),
    ],
)
def test_a_speed_of_only_one_shape_is_left_out(line, others):
    assert other_speeds_in(line).get("other-speeds") == others


@pytest.mark.parametrize(
    ("names", "limb", "routines"),
    [
        (["Bite", "Tail Stinger"], "stinger", "2 Tail Stinger"),
        (["Head Stinger", "Tail Stinger"], "stinger", ""),
        (["Tail", "Tail Spike"], "tail spike", "2 Tail Spike"),
        (["Attack", "Bite"], "bite", "2 Bite"),
    ],
)
def test_multiattack_can_shorten_a_name_that_ends_like_no_other(names, limb, routines):
    actions = "".join(f"\n{name}. {BITE}" for name in names)
    (sheet,) = sheets_of(with_actions(f"Multiattack. It makes two {limb} attacks.{actions}"))
    assert sheet.get("multiattack", "") == routines
