"""Phases, chokes that go on, dazes that end, and waking.

Ann has BAP 7 and acts in phases 6, 4 and 2. Bo has BAP 10 and acts in phases 6 and 1.
"""

import pytest
from msgspec.structs import astuple

from tussle.referee.commands import Add, Next, Set


@pytest.fixture
def pair(aftermath):
    return lambda house="", **more: aftermath(house, only=("Bo", "Ann"), **more)


def calls(bout, count):
    """Who is called next, each time, with no dice needed on the way."""
    return [bout.next() and bout.now for _ in range(count)]


def chokes(bout, count):
    """Moves on, and proves that exactly so many chokes are rolled on the way."""
    reports = bout.next(" / ".join(["1"] * count)).reports
    assert [report.move for report in reports].count("choke") == count


def test_phases_count_down_and_higher_dft_goes_first(pair):
    first_turn = [(1, 6, "Ann"), (1, 6, "Bo"), (1, 4, "Ann"), (1, 2, "Ann"), (1, 1, "Bo")]
    assert calls(pair(), 6) == [*first_turn, (2, 6, "Ann")]


def test_equal_dft_goes_in_roster_order(pair):
    order = calls(pair(Zoe="dft=15 spd=14", Al="dft=15 spd=14"), 3)
    assert [name for *_, name in order] == ["Ann", "Zoe", "Al"]


def test_a_sheet_with_no_dft_goes_last(pair):
    order = calls(pair(Zoe="bap=9 mna=1 pca=1", Al="bap=9 pca=1 dft=1"), 2)
    assert [name for *_, name in order] == ["Al", "Zoe"]


def test_a_newcomer_has_the_phases_still_to_come(pair):
    bout = pair()
    calls(bout, 3)
    bout.gm(Add({"name": "Cy", "dft": 1, "bap": 5, "mna": 3, "pca": 1}))
    assert calls(bout, 3) == [(1, 4, "Cy"), (1, 3, "Cy"), (1, 2, "Ann")]


def test_the_pinned_and_the_unconscious_are_passed_over(pair):
    for condition in ("pinned", "unconscious", "dead"):
        order = calls(pair(Ann=f"conditions={condition}"), 3)
        assert order == [(1, 6, "Bo"), (1, 1, "Bo"), (2, 6, "Bo")]


@pytest.fixture
def choking(pair):
    def bout(house=""):
        bout = pair(house).hold("Ann", "Bo", "neck")
        bout.next()
        bout.do("choke Ann Bo", "1")
        return bout

    return bout


def test_a_choke_goes_on_in_each_phase_from_the_holders_own_bap(choking):
    bout = choking()
    assert bout.holds == ["Ann chokes Bo neck"]
    # Nothing more in phase 6; then 5; 4 and 3; 2; and 1 with the next turn's 7, but not 10 to 8.
    for count in (0, 1, 2, 1, 2):
        chokes(bout, count)
    assert (bout.now, bout["Bo"].damage, bout["Ann"].spent) == ((2, 6, "Ann"), 7, 1)


def test_choking_again_in_ones_action_is_not_a_second_roll(choking):
    bout = choking()
    for count in (0, 1):
        chokes(bout, count)
    assert bout.do("choke Ann Bo", "1").followed == []
    chokes(bout, 1)  # phase 3 alone


def test_a_house_rule_chokes_only_on_the_holders_actions(choking):
    bout = choking("choke-rate=action")
    for count in (0, 0, 1, 1, 0):
        chokes(bout, count)
    assert bout["Bo"].damage == 3


def test_a_choke_stops_when_the_holder_does_something_else(choking):
    bout = choking()
    chokes(bout, 0)
    assert bout.do("wait Bo").followed == []
    chokes(bout, 1)
    assert bout.do("strike Ann Bo", "20").followed == ["Ann stops choking Bo."]
    chokes(bout, 0)
    assert bout.holds == ["Ann holds Bo neck"]


def test_a_choke_stops_with_the_hold(choking):
    bout = choking()
    chokes(bout, 0)
    bout.do("break-out Bo Ann", "2")
    chokes(bout, 0)


def test_a_choke_stops_when_the_target_is_out(choking):
    bout = choking()
    for count in (0, 1):
        chokes(bout, count)
    bout.hurt("Bo", 28)
    chokes(bout, 1)  # phase 4 does it, so there is none in phase 3
    assert (bout.conditions("Bo"), bout.holds) == ({"unconscious", "prone"}, ["Ann holds Bo neck"])


@pytest.mark.parametrize(
    "event", [lambda bout: bout.mark("Ann", "pinned"), lambda bout: bout.gm(Next(stop=True))]
)
def test_a_choke_stops_when_the_holder_is_pinned_or_the_turn_order_ends(choking, event):
    assert event(choking()).followed == ["Ann stops choking Bo."]


def test_a_holder_chokes_one_at_a_time_and_a_victim_can_have_two_chokers(pair):
    bout = pair(Cy="str=1 dft=1 bap=6 mna=1 pca=1 drt=99")
    bout.hold("Ann", "Cy", "neck").hold("Ann", "Bo", "neck").hold("Cy", "Bo", "head").next()
    bout.do("choke Ann Cy", "1")
    bout.do("choke Ann Bo", "1", force=True)
    bout.do("choke Cy Bo", "1", force=True)
    assert bout.holds == ["Ann holds Cy neck", "Ann chokes Bo neck", "Cy chokes Bo head"]
    chokes(bout, 0)
    chokes(bout, 6)


def dazed_actions(bout, name):
    """How many of a fighter's actions come up before their daze ends."""
    count = 0
    while "dazed" in bout.conditions(name):
        count += bout.now[2] == name and bout.now[1] in bout[name].actions
        assert count < 9
        bout.next()
    return count


@pytest.mark.parametrize("calls_first", range(1, 6))
@pytest.mark.parametrize("after_acting", [False, True])
@pytest.mark.parametrize(("name", "actions"), [("Ann", 3), ("Bo", 2)])
def test_a_daze_lasts_one_full_turn_for_first_and_last(
    pair, calls_first, after_acting, name, actions
):
    bout = pair()
    calls(bout, calls_first)
    if after_acting:
        bout.do(f"wait {bout.now[2]}")
    bout.mark(name, "dazed")
    assert dazed_actions(bout, name) == actions


def test_a_daze_ends_in_the_same_phase_of_the_next_turn(pair):
    bout = pair()
    calls(bout, 3)
    bout.mark("Bo", "dazed")
    assert calls(bout, 4)[-1] == (2, 6, "Bo")
    assert bout.conditions("Bo") == {"dazed"}
    assert "Bo is no longer dazed." in [report.text for report in bout.next().reports]


def test_a_second_daze_starts_the_turn_again(pair):
    bout = pair(Ann="conditions=dazed")
    calls(bout, 4)
    bout.mark("Ann", "dazed")
    assert dazed_actions(bout, "Ann") == 3


def test_a_daze_from_before_the_turn_order_lasts_its_first_turn(pair):
    bout = pair(Ann="conditions=dazed")
    for _ in range(2):
        calls(bout, 5)
        bout.gm(Next(stop=True))
    bout.next()
    assert dazed_actions(bout, "Ann") == 3


def test_the_staggered_lose_their_next_action_alone(pair):
    bout = pair(Ann="uc=10")
    bout.next()
    bout.do("uc-throw Ann Bo", "2 / chest / 1")
    assert calls(bout, 3) == [(1, 4, "Ann"), (1, 2, "Ann"), (1, 1, "Bo")]
    assert bout.conditions("Bo") == set()


def test_with_no_turn_order_a_stagger_counts_as_an_action_spent(pair):
    bout = pair(Bo="conditions=staggered")
    bout.do("strike Ann Bo", "20")
    assert bout.do("wait Bo").followed == ["Bo loses an action to the stagger."]
    assert (bout["Bo"].spent, bout.conditions("Bo")) == (2, set())


@pytest.fixture
def fallen(pair):
    bout = pair().hold("Ann", "Bo", "chest")
    bout.next()
    bout.do("fall Ann Bo", "3 / 3 / 1 / 20")
    assert calls(bout, 2) == [(1, 4, "Ann"), (1, 2, "Ann")]
    return bout


def test_someone_knocked_out_by_a_fall_rolls_hlh_as_each_turn_starts(fallen):
    assert "A new turn, so Bo may wake." in [
        step.text for step in fallen.next("11").reports[1].steps[:1]
    ]
    assert calls(fallen, 2) == [(2, 4, "Ann"), (2, 2, "Ann")]
    assert "Bo comes round." in [report.text for report in fallen.next("10").reports]
    assert (fallen.conditions("Bo"), calls(fallen, 1)) == ({"prone"}, [(3, 6, "Bo")])


@pytest.mark.parametrize("event", [lambda b: b.hurt("Bo", 31), lambda b: b.mark("Bo", "dead")])
def test_no_roll_wakes_someone_past_their_drt_or_dead(fallen, event):
    event(fallen)
    assert calls(fallen, 2) == [(2, 6, "Ann"), (2, 4, "Ann")]


def test_a_fall_gives_no_waking_roll_to_someone_out_already(pair):
    bout = pair(Bo="conditions=unconscious").hold("Ann", "Bo", "chest")
    bout.do("fall Ann Bo", "3 / 3 / 1 / 20")
    assert calls(bout, 1) == [(1, 6, "Ann")]


def test_the_shocked_do_not_roll_to_wake_and_the_thrown_do(pair):
    bout = pair(Ann="uc=20", Cy="hlh=1 dft=1 spd=2").hold("Ann", "Cy", "uc:neck")
    bout.do("press Ann Cy", "1")
    bout.do("uc-throw Ann Bo", "2 / chest / 10 / 1 / 1 / 20")
    assert [report.actor for report in bout.next("2").reports if report.move] == ["Bo"]


@pytest.mark.parametrize(
    ("house", "move", "sheet", "times"),
    [
        ("", "choke", "mna=2", 4),
        ("", "choke", "mna=3", 2),
        ("", "choke", "mna=15", 1),
        ("choke-rate=action", "choke", "", 1),
        ("", "strike", "", 1),
    ],
)
def test_a_duel_rolls_a_choke_bap_over_mna_times(pair, house, move, sheet, times):
    bout = pair(house, Bo=sheet).hold("Ann", "Bo", "neck")
    prepared = bout.prepared(f"{move} Ann Bo")
    assert bout.ruleset.repeats(prepared.scene, prepared.move) == times


def test_a_daze_from_a_move_is_timed_from_that_move(pair):
    bout = pair().hold("Ann", "Bo", "chest")
    bout.next()
    bout.do("fall Ann Bo", "3 / 3 / 5 / 8")
    assert [astuple(bout[name].condition("dazed").until) for name in ("Ann", "Bo")] == [
        (2, 5),
        (2, 6),
    ]


def test_a_daze_is_timed_afresh_when_the_turn_order_starts_again(pair):
    bout = pair()
    calls(bout, 9)
    bout.mark("Ann", "dazed")
    bout.gm(Next(stop=True))
    bout.next()
    assert dazed_actions(bout, "Ann") == 3


def test_a_turn_starts_from_the_highest_bap_among_the_living(pair):
    for sheets, first in (
        ({}, 10),
        ({"Bo": "conditions=dead"}, 7),
        ({"Ann": "bap=0", "Bo": "bap=0"}, 1),
    ):
        bout = pair(**sheets)
        assert bout.ruleset.turns.first(bout.fight) == first


def test_a_choke_says_once_that_it_goes_on(pair):
    bout = pair().hold("Ann", "Bo", "neck")
    bout.next()
    notes = [bout.do("choke Ann Bo", "1", force=True).notes for _ in range(2)]
    assert notes == [["It goes on by itself. To keep it up, choke again or move the turn on."], []]


def test_someone_who_cannot_wake_needs_no_speed(pair):
    assert calls(pair(Body="conditions=unconscious"), 1) == [(1, 6, "Ann")]


def test_someone_who_may_wake_still_sets_the_first_phase(fallen):
    assert fallen.ruleset.turns.first(fallen.fight) == 10


def test_a_fighter_whose_speed_is_cleared_mid_turn_can_be_dazed(pair):
    bout = pair()
    calls(bout, 3)
    bout.gm(Set("Bo", {"spd": ""}))
    bout.mark("Bo", "dazed")
    assert astuple(bout["Bo"].condition("dazed").until) == (2, 4)
