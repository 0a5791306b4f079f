"""What each phrase means, and that it means the same in every face."""

import pytest
from msgspec.structs import replace

import tussle
from tests.fights import ANN, BO, fight_of, saved, texts
from tests.support import run
from tussle.errors import NotAllowed, TussleError
from tussle.phrases.meaning import read_command
from tussle.referee import commands as c
from tussle.referee.secrecy.viewer import GM, Seat

CAST = (
    ANN + " item=Long Sword",
    BO + " item=Gun",
    "Zombie 1: strbod=1 prebod=1 health=1",
    "K'a: strbod=1 prebod=1 health=1",
)
LURKER = "Lurker: strbod=1 prebod=1 health=1 npc=yes hidden=yes"


def understood(phrase, *commands, cast=CAST, seat=GM):
    referee = fight_of(*cast)
    for command in commands:
        referee.submit(command)
    command = read_command(referee.viewer(seat), phrase)
    return replace(command, then_next=False) if isinstance(command, c.Do) else command


def test_a_number_with_two_signs_is_refused():
    with pytest.raises(TussleError, match="Write it as “replay ENTRY"):
        understood("replay -+5")


@pytest.mark.parametrize(
    ("phrase", "command"),
    [
        ("ann grapple bo", c.Do("grapple", "Ann", "Bo")),
        ("Grapple ANN bo", c.Do("grapple", "Ann", "Bo")),
        ("a grap b", c.Do("grapple", "Ann", "Bo")),
        ("bo break out", c.Do("break-out", "Bo")),
        ("zombie 1 strike k'a", c.Do("strike", "Zombie 1", "K'a")),
        ("ann and k strike bo", c.Do("strike", "Ann", "Bo", others=("K'a",))),
        ("ann grab gun bo", c.Do("grab", "Ann", "Bo", item="gun")),
        ("ann strike bo with long sword", c.Do("strike", "Ann", "Bo", weapon="long sword")),
        ("ann strike bo with “long sword”", c.Do("strike", "Ann", "Bo", weapon="long sword")),
        ("ann strike bo to 2,-1 force", c.Do("strike", "Ann", "Bo", to="2,-1", force=True)),
        (
            "ann slam bo dodge=no dice=+1 dice 9 9 0 / =2 / ?",
            c.Do(
                "slam",
                "Ann",
                "Bo",
                choices={"dodge": "no"},
                adjust=("dice=+1",),
                dice="9 9 0 / =2 / ?",
            ),
        ),
        ("ann punch bo", c.Do("strike", "Ann", "Bo")),
        ("ann take gun from bo", c.Do("grab", "Ann", "Bo", item="gun")),
        ("bo hurt 5 lethal", c.Hurt("bo", 5, lethal=True)),
        ("heal bo 2", c.Heal("bo", 2)),
        ("mark zombie 1 prone off", c.Mark("zombie 1", "prone", off=True)),
        ("mark bo hit", c.Mark("bo", "hit")),
        ("hold ann bo 3", c.Hold("ann", "bo", "3")),
        ("hold ann bo off", c.Hold("ann", "bo")),
        ("place ann -3,1", c.Place("ann", "-3,1")),
        ("place ann off", c.Place("ann")),
        ("give gun to ann", c.Item("gun", "give", to="ann")),
        ("give long sword to bo from ann", c.Item("long sword", "give", "ann", "bo")),
        ("item break gun", c.Item("gun", "break")),
        ("set ann dice=real", c.Set("ann", {"dice": "real"})),
        ("house throw-tie=thrown", c.House({"throw-tie": "thrown"})),
        ("rolls open", c.Rolls(True)),
        ("remove bo", c.Remove("bo")),
        ("add Rat: strbod=1", c.Add({"name": "Rat", "strbod": "1"})),
        ("next stop", c.Next(stop=True)),
        ("n dice 5 5 / 1", c.Next("5 5 / 1")),
        ("answer 7 3 9", c.Answer("7 3 9")),
        (
            "check ann strbod against bo prebod pips=+1 dice =2 / =1",
            c.Check("ann", "strbod", ("bo", "prebod"), ("pips=+1",), "=2 / =1"),
        ),
    ],
)
def test_short_phrases(phrase, command):
    assert understood(phrase) == command


def test_the_actor_is_whoever_can_or_whoever_is_acting():
    assert understood("squeeze", c.Hold("Bo", "Ann", "1")) == c.Do("squeeze", "Bo")
    assert understood("squeeze ann", c.Hold("Bo", "Ann", "1")) == c.Do("squeeze", "Bo", "Ann")
    turn = c.Next(dice="5 5 / 1 1 / 5 / 5")
    assert understood("grapple ann", turn) == c.Do("grapple", "Bo", "Ann")


def test_a_player_speaks_for_their_own_fighter():
    assert understood("grapple bo", seat=Seat("Ann")) == c.Do("grapple", "Ann", "Bo")


@pytest.mark.parametrize(
    ("phrase", "told"),
    [
        ("ann grpple bo", "Did you mean grapple?"),
        ("ann gra bo", "grapple or grab"),
        ("wait", "Who is to wait?"),
        ("hurt bo", "hurt NAME N"),
        ("hurt bo five", "hurt NAME N"),
        ("hurt bo 5 6", "hurt NAME N"),
        ("remove ann bo", "remove NAME"),
        ("ann strike bo with", "after “with”"),
        ("show", "no change"),
        ("ann bo", "no change"),
    ],
)
def test_a_phrase_in_doubt_is_queried(phrase, told):
    with pytest.raises(TussleError, match=told):
        understood(phrase)


@pytest.mark.parametrize(
    "phrase", ["grapple lurker", "grapple lur", "lurker wait", "lurkr", "lur", "grab lurker bo"]
)
def test_a_player_cannot_fish_for_a_hidden_name(phrase):
    def reply(cast):
        try:
            return understood(phrase, cast=cast, seat=Seat("Ann"))
        except TussleError as error:
            return str(error)

    assert reply((*CAST, LURKER)) == reply(CAST)


def test_the_prompt_and_python_tell_the_same_story(tmp_path):
    phrases = ["ann grapple bo dice =2 / =1", "squeeze dice =1", "heal bo 2", "undo"]
    path = saved(tmp_path, ANN, BO)
    assert run("play", path, stdin="\n".join(phrases)).err == ""
    in_python = tussle.Fight.new(map(tussle.fighter, (ANN, BO)))
    for phrase in phrases:
        in_python.say(phrase)
    with tussle.Fight.open(path) as at_the_prompt:
        assert texts(at_the_prompt.log()) == texts(in_python.log())
    assert in_python.view().fighters[1].damage == 1 + 4
    with pytest.raises(NotAllowed):
        in_python.say("heal bo 5", player="Bo")


WOLVES = (ANN, *(f"Dire Wolf {n}: strbod=1 prebod=1 health=1" for n in (1, 2, 12)))


@pytest.mark.parametrize(
    ("phrase", "command"),
    [
        ("ann grapple wolf 1", c.Do("grapple", "Ann", "Dire Wolf 1")),
        ("wol 12 grap ann", c.Do("grapple", "Dire Wolf 12", "Ann")),
        ("hurt wolf 2 5", c.Hurt("wolf 2", 5)),
        ("mark ann prone until end", c.Mark("ann", "prone", until="end")),
        (
            "mark ann on fire from wolf 2 value 3 until start:ann",
            c.Mark("ann", "on fire", source="wolf 2", value=3, until="start:ann"),
        ),
        ("mark ann cursed until dawn", c.Mark("ann", "cursed until dawn")),
        ("mark ann bleeding from ear", c.Mark("ann", "bleeding from ear")),
        ("set ann item=Big Club dodge=1", c.Set("ann", {"item": "Big Club", "dodge": "1"})),
    ],
)
def test_names_and_values_of_several_words(phrase, command):
    assert understood(phrase, cast=WOLVES) == command


def test_a_number_after_the_only_wolf_is_an_amount():
    assert understood("hurt wolf 1", cast=WOLVES[:2]) == c.Hurt("wolf", 1)


@pytest.mark.parametrize("name", ["Dire Wolf 1", "wolf 1"])
def test_a_fighter_who_has_gone_is_not_taken_for_one_with_a_longer_number(name):
    referee = fight_of(*WOLVES)
    referee.submit(c.Remove("Dire Wolf 1"))
    with pytest.raises(TussleError, match="no fighter"):
        referee.submit(c.Hurt(name, 5))


def test_a_pasted_list_of_monsters_is_read_under_the_fights_edition():
    fight = tussle.Fight.new(ruleset="5e", rules={"edition": "2014"})
    fight.say("add Name,Notes\nOgre," + "waits behind the door of the mill " * 3)
    assert [each.stamina for each in fight.view().fighters] == [59]  # it is 68 in 2024
