"""One word for many fighters, in one command with one undo."""

import pytest

from tests.fights import ANN, BO, fight_of, saved, say, texts
from tests.support import document, output, refusal
from tussle.engine.space import HEXES, Cell
from tussle.errors import AmbiguousInput, IllegalMove, NotAllowed, TussleError, UnreadableInput
from tussle.phrases.meaning import read_command
from tussle.referee.commands import Answer, Do, Heal, Hurt, Mark, Place, Remove, Replay, Set, Undo
from tussle.referee.referee import Asking
from tussle.referee.secrecy.viewer import Seat
from tussle.running.groups import members

ZOMBIES = ["Zombie 1", "Zombie 2", "Zombie 3"]
ANNS = Seat("Ann")


def npcs(*names):
    return [f"{name}: npc=yes strbod=2 prebod=1 health=4" for name in names]


@pytest.fixture
def referee():
    return fight_of(ANN, BO, *npcs(*ZOMBIES, "Guard"))


def damage(referee):
    return {name: each.damage for name, each in referee.fight.fighters.items() if each.damage}


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("Zombie", ZOMBIES),
        ("zombies", ZOMBIES),
        ("Players", ["Ann", "Bo"]),
        ("NPCs", [*ZOMBIES, "Guard"]),
        ("all", ["Ann", "Bo", *ZOMBIES, "Guard"]),
        ("Z2", ["Zombie 2"]),
        ("z2", ["Zombie 2"]),
        ("gu", ["Guard"]),
    ],
)
def test_who_a_word_stands_for(referee, word, meant):
    assert members(referee.fight, word) == meant


@pytest.mark.parametrize(
    ("names", "word", "meant"),
    [
        (["Zombie", "Zombie 2"], "zombie", ["Zombie"]),
        (["Zombie", "Zombie 2"], "zombies", ["Zombie", "Zombie 2"]),
        (["All", "Bo"], "all", ["All"]),
        (["Allan", "Bo"], "all", ["Allan", "Bo"]),
        (["Z1", "Zombie 1"], "Z1", ["Z1"]),
        (["Dire Wolf 1", "Dire Wolf 2"], "wolves", ["Dire Wolf 1", "Dire Wolf 2"]),
        (["Goblin Minion 1", "Goblin Boss"], "goblins", ["Goblin Minion 1"]),
        (["Giant Rat 1", "Hill Giant 1"], "giants", ["Hill Giant 1"]),
        (["Dire Wolf 1", "Wolf 1", "Wolf 2"], "wolves", ["Wolf 1", "Wolf 2"]),
        (["Man-at-arms #1", "Man-at-arms #2"], "men-at-arms", ["Man-at-arms #1", "Man-at-arms #2"]),
        (["Zombie 1", "Zombie 2", "Zombie Lord"], "zombie", ["Zombie 1", "Zombie 2"]),
        (["Alan Baker", "Abel"], "ab", ["Abel"]),
        (["Alan Baker", "Abel"], "AB", ["Alan Baker"]),
    ],
)
def test_the_closest_reading_wins(names, word, meant):
    assert members(fight_of(*npcs(*names)).fight, word) == meant


def test_the_start_of_a_groups_name_is_still_in_doubt(referee):
    with pytest.raises(AmbiguousInput):
        referee.submit(Hurt("zom", 1))


@pytest.mark.parametrize(
    "phrase",
    [
        "hurt zombies 3",
        "hurt z1 and z2 and zombie 3 1d4 dice 3",
        "mark zombies prone",
        "mark zombie hidden",
        "set zombies strbod=5",
        "place zombies 2,2",
        "remove zombies",
    ],
)
def test_a_group_is_changed_at_once_and_put_back_by_one_undo(referee, phrase):
    before = referee.fight
    say(referee, phrase)
    after = referee.fight.fighters
    assert [name for name, was in before.fighters.items() if after.get(name) != was] == ZOMBIES
    referee.submit(Undo())
    assert referee.fight == before


@pytest.mark.parametrize(
    "command", [Hurt("npcs", 1), Remove("Ann", ("ghouls",)), Do("grapple", "npcs", "Ann")]
)
def test_a_group_of_nobody_changes_nothing(command):
    referee = fight_of(ANN, BO)
    with pytest.raises(UnreadableInput, match=r"npcs|ghouls"):
        referee.submit(command)
    assert referee.revision == 1


@pytest.mark.parametrize("phrase", ["zombies strike ann", "strike zombies ann", "zombie stri ann"])
def test_a_group_attacks(referee, phrase):
    reports = say(referee, phrase).reports
    assert [(each.actor, each.target) for each in reports] == [(z, "Ann") for z in ZOMBIES]


def test_a_condition_comes_off_whoever_has_it(referee):
    referee.submit(Mark("Z2", "prone"))
    assert texts([say(referee, "mark all prone off")]) == ["Zombie 2 is no longer prone."]
    with pytest.raises(IllegalMove, match="None of them is prone"):
        say(referee, "mark all prone off")


def test_a_group_is_put_around_a_place_on_free_cells(referee):
    referee.submit(Place("Ann", "1,0"))
    referee.submit(Place("npcs", "0,0"))
    places = [each.place for each in referee.fight.fighters.values() if each.place]
    assert len(set(places)) == 5
    assert sorted(HEXES.distance(Cell(0, 0), at) for at in places) == [0, 1, 1, 1, 1]


def test_dice_are_rolled_once_for_all_and_kept_by_a_replay(referee):
    entry = referee.submit(Hurt("Zombies", "2d6+1", dice="3 4"))
    assert damage(referee) == dict.fromkeys(ZOMBIES, 8)
    referee.submit(Undo())
    referee.submit(Replay(entry.number))
    assert damage(referee) == dict.fromkeys(ZOMBIES, 8)
    referee.submit(Heal("Z1", "1d4", dice="2"))
    referee.submit(Heal("Z2", "all"))
    assert damage(referee) == {"Zombie 1": 6, "Zombie 3": 8}


def test_the_gm_can_be_asked_for_the_dice_and_no_player_sees_them(referee):
    waiting = referee.submit(Hurt("Ann", "2d6"), asking=Asking(dice="always")).waiting
    assert (waiting.on, waiting.question) == ("the GM", "Roll 2d6 for damage.")
    assert referee.view(ANNS).waiting is None
    referee.submit(Answer("1 1"))
    (report,) = referee.log(ANNS)[-1].reports
    assert (report.text, report.steps) == ("Ann takes 2 damage.", [])


@pytest.mark.parametrize("amount", ["lots", "2d", "99d6", "all", "-1", "1" * 30, ""])
def test_an_amount_that_is_none_is_refused(referee, amount):
    with pytest.raises(UnreadableInput):
        referee.submit(Hurt("Ann", amount))


def test_a_player_learns_nothing_of_hidden_members():
    """Two fights that differ only in who is hidden look alike, and refuse alike."""
    seen = npcs("Zombie 2", "Zombie 3")
    hidden = [f"{each} hidden=yes" for each in npcs("Zealot 2", "Zombie 1", "Ghoul 1", "Ghoul 2")]
    told = []
    for referee in fight_of(ANN, *seen), fight_of(ANN, *hidden, *seen):
        for phrase in ("place zombies 3,3", "hurt npcs 30", "heal all all", "undo"):
            say(referee, phrase)
        refusals = []
        for phrase in (
            "strike ghouls",
            "strike G1",
            "strike zombies",
            "npcs strike ann",
            "g1 wait",
        ):
            with pytest.raises(TussleError) as refused:
                say(referee, phrase, ANNS)
            refusals.append(str(refused.value))
        target = read_command(referee.viewer(ANNS), "grapple Z2").target
        told.append((refusals, target, referee.log(ANNS), referee.view(ANNS)))
    assert told[0] == told[1]


@pytest.mark.parametrize(
    "command", [Set("Ann", {"dice": "real"}, ("Bo",)), Set("all", {"dice": "real"})]
)
def test_a_player_sets_only_their_own_habits(referee, command):
    with pytest.raises(NotAllowed):
        referee.submit(command, ANNS)


def test_the_terminal_takes_groups(tmp_path):
    fight = saved(tmp_path, ANN, *npcs(*ZOMBIES))
    output("hurt", fight, "Zombies", "2d6", "--dice", "1 2", "--and", "Ann")
    output("heal", fight, "players", "all")
    assert [each["damage"] for each in document("show", fight)["fighters"]] == [0, 3, 3, 3]
    assert "Ghouls" in refusal("remove", fight, "Ghouls")
    plans = ("--plan", "Z1=wait", "--plan", "Zombies=strike")
    told = output("simulate", fight, *plans, "--runs", 2, "--jobs", 1, "--seed", 1)
    assert "wait for Zombie 1; strike for Zombie 2 and Zombie 3" in " ".join(told.split())


def test_guards_are_not_the_guard_s_dogs():
    referee = fight_of(*(f"{name}: strbod=1" for name in ("Guard", "Guard Dog 1", "Guard Dog 2")))
    with pytest.raises(UnreadableInput, match="no fighter 'guards'"):
        members(referee.fight, "guards")
