"""What a GM types without reading the manual does what they meant, or is refused."""

from fractions import Fraction

import pytest

import tussle
from tests.fights import ANN, BO, CY, DI, fight_of, saved, say, texts
from tests.support import document, output, refusal, run
from tussle.errors import TussleError
from tussle.referee.commands import Do
from tussle.referee.referee import Asking

FIFTH = (
    "Ann: level=1 str=16 dex=10 ac=14 hp=20 item=Mace item-attack=5 item-damage=1d6 "
    "item-2=Sling item-2-attack=2 item-2-damage=1d4",
    "Tam: level=1 str=10 dex=10 ac=10 hp=20",
    "Eel: npc=yes str=10 dex=10 ac=10 hp=40 item=Bite item-attack=2 item-damage=1d4 "
    "item-2=Tail item-2-attack=2 item-2-damage=1d4",
)
PATHFINDER = tuple(each.replace("level=1", "bab=1") for each in FIFTH)


def moves(referee, phrase):
    return [each for each in say(referee, phrase).reports if each.kind == "move"]


@pytest.mark.parametrize("cast", [FIFTH, PATHFINDER])
@pytest.mark.parametrize(
    ("phrase", "weapon"),
    [
        ("ann shoot eel", "sling"),
        ("ann shoot eel with mace", "mace"),
        ("ann punch eel", "unarmed strike"),
        ("eel bite ann", "bite"),
        ("eel tail ann", "tail"),
    ],
)
def test_the_verb_picks_the_weapon(cast, phrase, weapon):
    (report,) = moves(fight_of(*cast), phrase)
    assert weapon in tussle.as_text(report).lower()


@pytest.mark.parametrize("cast", [FIFTH, PATHFINDER])
def test_whoever_has_nothing_to_shoot_does_not_strike_instead(cast):
    with pytest.raises(TussleError, match="gun"):
        say(fight_of(*cast), "eel shoot ann")


@pytest.mark.parametrize("line", ["ann help tam", "next dice 20 / 2 / 1\nhelp tam"])
def test_help_with_a_name_is_the_move(tmp_path, line):
    assert "Ann helps Tam" in output("play", saved(tmp_path, *FIFTH), stdin=line)


def test_help_with_a_move_is_its_rule(tmp_path):
    assert "Take hold of" in output("play", saved(tmp_path, *FIFTH), stdin="help grapple")


@pytest.mark.parametrize(
    ("words", "result"),
    [("advantage", "hit"), ("with advantage", "hit"), ("and disadvantage", "missed")],
)
def test_advantage_is_one_word(words, result):
    (report,) = moves(fight_of(*FIFTH), f"tam attack eel {words} dice 2 15")
    assert report.result == result


@pytest.mark.parametrize(("word", "result"), [("prone", "down"), ("push", "pushed")])
def test_a_shove_takes_its_effect_as_a_word(word, result):
    assert moves(fight_of(*FIFTH), f"ann shove eel {word} dice 1")[0].result == result


@pytest.mark.parametrize("move", ["grapple", "shove"])
def test_an_adjustment_is_for_the_main_roll_of_the_edition(move):
    ann, eel = (tussle.fighter(each, ruleset="5e") for each in FIFTH[::2])
    old, d20 = {"edition": "2014"}, range(1, 21)
    wins = sum(max(a, b) + 3 > c for a in d20 for b in d20 for c in d20)
    odds = tussle.odds(move, ann, eel, rules=old, adjust=["advantage=+1"])
    assert odds.success == Fraction(wins, 20**3)
    with pytest.raises(TussleError, match="athletics or resist"):
        tussle.odds(move, ann, eel, rules=old, adjust=["save.modifier=+1"])


def test_an_adjustment_is_for_the_save_of_an_attack_with_no_roll():
    eel = tussle.fighter("Eel: cr=1 item=Coil item-save=str 11 item-damage=1d4")
    tam = tussle.fighter(FIFTH[1])
    assert tussle.odds("strike", eel, tam, adjust=["modifier=+5"]).success == Fraction(1, 4)


@pytest.mark.parametrize("phrase", ["attack ann", "ann attack"])
def test_a_friend_is_attacked_only_by_name(phrase):
    referee = fight_of(*PATHFINDER[1:], "Ann: bab=1 str=10 dex=10 ac=10")
    for each in ("place ann 0,0", "place tam 1,0", "place eel 9,9", "next dice 1 / 2 / 20"):
        say(referee, each)
    with pytest.raises(TussleError, match="Tam, who is on their side"):
        say(referee, phrase)
    assert moves(referee, "attack tam")[0].target == "Tam"


def test_a_drag_with_no_hold_is_refused():
    with pytest.raises(TussleError, match="Ann has no hold on Eel"):
        say(fight_of(*FIFTH), "ann drag eel")


def test_a_move_that_is_open_on_nobody_is_not_said_to_be_on_a_friend():
    with pytest.raises(TussleError, match="Ann is not held by anyone"):
        say(fight_of(*FIFTH), "ann escape")
    with pytest.raises(TussleError, match="no hold on Eel"):
        say(fight_of(*PATHFINDER), "ann pin")


@pytest.mark.parametrize("cast", [FIFTH, PATHFINDER, (ANN, BO)])
def test_the_tied_escape_by_slipping(cast):
    referee = fight_of(*cast)
    say(referee, "mark ann tied")
    assert moves(referee, "ann escape")[0].move == "slip"


def test_a_number_after_a_condition_is_its_level():
    referee = fight_of(*FIFTH)
    assert texts([say(referee, "mark tam exhaustion 2")]) == ["Tam has exhaustion."]
    assert moves(referee, "tam attack eel dice 11")[0].result == "missed"  # 11 + 2 - 4


def test_end_is_next():
    referee = fight_of(*FIFTH)
    say(referee, "next dice 20 / 10 / 1")
    say(referee, "end turn")
    assert referee.view().turn.acting == "Tam"


def test_a_rest_is_for_the_hurt_and_the_living():
    referee = fight_of(*FIFTH)
    assert texts([say(referee, "rest")]) == ["Nobody needs healing."]
    say(referee, "hurt ann 3")
    assert texts([say(referee, "rest")]) == ["Ann is healed of 3 damage."]
    say(referee, "hurt tam 99")
    assert "does not raise the dead: Tam" in say(referee, "rest").notices[0]
    assert referee.fight.fighters["Tam"].damage


def test_two_holds_that_end_together_are_told_once():
    referee = fight_of(*FIFTH)
    for phrase in ("hold eel ann Bite:12", "hold eel ann Tail:12"):
        say(referee, phrase)
    assert len(referee.fight.holds) == 2
    assert texts([say(referee, "hurt eel 99")]).count("Eel is out, so Ann is free of them.") == 1


def test_a_jotted_fighter_will_do_wherever_one_is_written(tmp_path):
    ann, bo = "Ann, CMB +7, CMD 19", "Bo, CMB +3, CMD 16"
    assert tussle.odds("grapple", *map(tussle.fighter, (ann, bo))).success == Fraction(3, 5)
    assert "60.0%" in output("odds", "grapple", ann, bo)
    assert "60.0%" in output("odds", ann, bo)
    fight = saved(tmp_path, *PATHFINDER[1:])
    output("add", fight, bo)
    assert document("show", fight)["fighters"][-1]["sheet"]["cmd"] == 16


def test_monsters_alone_tell_the_game():
    assert "Ogre: grapple on Crocodile" in output("odds", "grapple", "Ogre", "Crocodile")
    assert "Ogre against Crocodile" in output("odds", "Ogre", "Crocodile")
    assert tussle.fighter("Ogre").ruleset == "5e"
    assert "Who is 'Ann'?" in refusal("odds", "grapple", "Guard", "Ann")


def test_a_name_in_place_of_a_fighter_is_refused_in_python():
    with pytest.raises(TussleError, match=r"tussle\.fighter"):
        tussle.odds("grapple", tussle.fighter(FIFTH[0]), "Ogre")


SIX = "Name,Class,Level,Str,Dex,Con,Int,Wis,Cha,AC,HP", "Ann,Monk,3,16,12,14,10,17,8,16,28"


@pytest.mark.parametrize(
    ("headings", "cells", "game"),
    [("", "", "5e"), (",BAB,CMB,CMD,Fort,Ref,Will", ",2,5,16,4,3,6", "pf1")],
)
def test_a_whole_character_sheet_is_read(tmp_path, headings, cells, game):
    sheet, fight = f"{SIX[0]}{headings}\n{SIX[1]}{cells}\n", tmp_path / "a.fight"
    assert document("roster", "-", stdin=sheet)["ruleset"] == game
    output("new", fight, "--roster", "-", stdin=sheet)
    assert document("check", fight, "Ann", "wis", "--dice", "10")["figures"] == {"total": 13}


def test_a_sheet_that_suits_two_games_names_both():
    told = refusal("roster", "-", stdin=f"{SIX[0]},BAB,Will\n{SIX[1]},2,6\n")
    assert "pf1 or 5e" in told


def test_add_takes_a_file(tmp_path):
    (tmp_path / "rat.txt").write_text("Rat: cmb=-4 cmd=6", "utf-8")
    assert "Rat joins" in output("add", saved(tmp_path, *PATHFINDER), tmp_path / "rat.txt")


def test_a_block_of_the_second_edition_is_called_one():
    block = (
        "Bog Imp Creature -1\nCE Small Fey\nPerception +2; darkvision\n"
        "Str +0, Dex +3, Con +1, Int +0, Wis -1, Cha +1\nAC 16; Fort +5, Ref +7, Will +3\nHP 6\n"
    )
    told = refusal("roster", "-", stdin=block)
    assert "second edition" in told
    assert "lacks" not in told


def test_the_rules_can_be_asked_about_any_word():
    assert "sixth kills" in output("rules", "fifth edition", "exhaustion")
    assert "Dex bonus" in output("rules", "pathfinder", "flat-footed")
    assert run("rules", "5e", "grappel").status == 2


def test_what_says_nothing_has_no_table(tmp_path):
    fight = saved(tmp_path, *FIFTH)
    assert "Actions spent" not in output("show", fight)
    assert "If held, dc: 13." in output("odds", "grapple", "Ann", "Eel", "--fight", fight)
    output("do", fight, "dodge", "Ann")
    assert "Actions spent" in output("show", fight)


def test_the_end_of_a_fight_is_told(tmp_path):
    fight = saved(tmp_path, *FIFTH)
    assert "One side is out" not in output("play", fight, stdin="next dice 20 / 10 / 1")
    assert "One side is out" in output("play", fight, stdin="hurt eel 99\nend")


def test_a_snake_takes_up_no_sword_in_a_duel():
    ran = run("duel", "Corin", "Reedcoil", "--roster", "example:pf1", "--tries", "2")
    assert (ran.status, ran.err) == (0, "")


BRAWLER = "strbod=3 prebod=3 health=2 react=never"


def on_the_map(**places):
    """Each has a Move of 3."""
    return fight_of(*(f"{name}: {BRAWLER} place={at}" for name, at in places.items()))


def place_of(referee, name):
    return str(referee.fight.fighters[name].place)


def test_a_typed_attack_takes_the_free_step_that_it_needs():
    referee = on_the_map(Ann="0,0", Bo="4,0", Cy="8,0")
    assert moves(referee, "ann grapple bo dice 7 7 1")[0].result == "held"
    assert place_of(referee, "Ann") == "3,0"
    with pytest.raises(TussleError, match="5 hexes away, and Cy can move 3"):
        say(referee, "cy strike ann")


def test_of_a_group_only_those_out_of_reach_step_up():
    referee = on_the_map(Ann="0,0", Bo="1,0", Cy="-3,0", Dee="9,0")
    bo, cy = moves(referee, "bo and cy and dee strike ann dice 1 1 1 / 1 1 1")
    assert [each.text for each in bo.followed + cy.followed] == ["Cy moved to -1,0 for this."]


def test_a_step_that_spends_movement_is_not_taken_unasked():
    referee = fight_of(FIFTH[0] + " place=0,0", FIFTH[2] + " place=3,0")
    with pytest.raises(TussleError, match="out of reach"):
        say(referee, "ann punch eel")


def test_someone_sent_to_a_far_fighter_goes_as_far_as_they_can_to_a_free_place():
    referee = on_the_map(Ann="0,0", Bo="9,0", Cy="1,0")
    say(referee, "ann move to bo")
    assert place_of(referee, "Ann") == "3,0"
    say(referee, "place bo 3,0")
    say(referee, "place ann 9,0")
    say(referee, "place cy 6,0")
    say(referee, "ann move to bo")  # Cy has the one hex that is 3 nearer
    assert place_of(referee, "Ann") in ("6,1", "7,0", "7,-1")
    say(referee, "mark cy prone")
    with pytest.raises(TussleError, match="prone"):
        say(referee, "cy move to bo")


def test_a_crowd_sent_to_someone_fills_one_ring_and_then_the_next():
    wolves = [f"Wolf {number}: strbod=9 prebod=2 health=2" for number in range(1, 10)]
    referee = fight_of(ANN, *wolves)
    for phrase in ("place ann 0,0", "place wolves 5,0", "wolves move to ann"):
        say(referee, phrase)
    ann, *pack = referee.fight.fighters.values()
    assert len({each.place for each in pack}) == 9
    assert sorted(referee.ruleset.geometry.gap(each, ann) for each in pack) == [1] * 6 + [2] * 3


@pytest.mark.parametrize("line", ["show ann", "sheet ann", "ann show", "sheet players"])
def test_a_sheet_is_shown_at_the_prompt(tmp_path, line):
    shown = output("play", saved(tmp_path, *FIFTH), stdin=line)
    assert "Str 16" in shown
    assert "HP 40" not in shown


def test_a_waiting_move_keeps_the_capitals_of_its_initials():
    referee = fight_of(CY + " uc=9", DI)
    referee.submit(Do("uc-strike", "Cy", "Di"), asking=Asking(dice="always"))
    assert referee.view().waiting.text == "Cy: UC strike on Di."


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_a_new_fight_says_its_edition(tmp_path, edition):
    said = output("new", tmp_path / "a.fight", "--ruleset", "5e", "--rule", f"edition={edition}")
    assert f"a new fight in Fifth edition ({edition})," in said


def test_a_captive_is_taken_in_plain_english():
    referee = on_the_map(Ann="0,0", Bo="1,0")
    say(referee, "mark ann prone")
    typed = {
        "ann get up": "stand",
        "ann grapple bo dice 7,1,1": "grapple",
        "ann carry bo": "haul",
        "ann move 0,2": "move",
        "ann tie up bo": "tie",
        "ann let go of bo": "release",
        "ann carry bo resist=no": "lift",
    }
    assert {phrase: moves(referee, phrase)[0].move for phrase in typed} == typed
    assert place_of(referee, "Ann") == "0,2"


def test_a_group_is_refused_for_the_one_whose_action_it_is():
    referee = on_the_map(Ann="0,0", Bo="1,0", Cy="9,0")
    say(referee, "next dice 9 9 / 5 5 / 1 1")
    say(referee, "mark bo unconscious")
    with pytest.raises(TussleError, match="Cy can move 3"):
        say(referee, "bo and cy strike ann")


@pytest.mark.parametrize(
    ("phrase", "actors", "move"),
    [
        ("drag grapple ann", ["Dragon"], "grapple"),
        ("drag punch ann", ["Dragon"], "strike"),
        ("drag and trip grapple ann", ["Dragon", "Tripp"], "grapple"),
        ("dragon trip ann", ["Dragon"], "throw"),
        ("drag trip ann", ["Dragon"], "throw"),
    ],
)
def test_slang_that_starts_a_name_is_that_name_where_a_verb_follows(phrase, actors, move):
    referee = fight_of(ANN, BO.replace("Bo", "Dragon", 1), BO.replace("Bo", "Tripp", 1))
    if move == "throw":
        say(referee, "hold dragon ann 2")
    assert [(each.actor, each.move) for each in moves(referee, phrase)] == [
        (actor, move) for actor in actors
    ]


@pytest.mark.parametrize(("topic", "command"), [("serve", "serve"), ("history", "log")])
def test_help_tells_of_any_command_and_of_a_word_for_one(tmp_path, topic, command):
    assert f"tussle {command} [" in output("play", saved(tmp_path, ANN), stdin=f"help {topic}")


def test_an_attack_steps_up_to_someone_whose_name_is_a_number():
    referee = fight_of(ANN, BO.replace("Bo", "47", 1))
    say(referee, "place ann 0,0")
    say(referee, "place 47 2,0")
    assert [each.target for each in moves(referee, "ann grapple 47")] == ["47"]
    assert str(referee.fight.fighters["Ann"].place) == "1,0"
