"""Speed rolls, reactions that spend actions, and surprise."""

import pytest

from tests.rulesets.bout import Bout
from tussle.referee.commands import Add, Answer, Cancel, Do, Heal, Next
from tussle.referee.referee import Asking

ANN, BO = "strbod=4 prebod=5 health=4", "strbod=3 prebod=3 health=2"


def started(dice, **more):
    bout = Bout("oath", **{"Bo": BO, "Ann": ANN} | more)
    bout.next(dice)
    return bout


def rest_of_turn(bout, more):
    order = [bout.now[1:]]
    for _ in range(more):
        bout.next()
        order.append(bout.now[1:])
    return order


def test_each_distinct_face_is_a_round_and_higher_prebod_goes_first():
    bout = started("5 1 / 3 5 5 10")
    assert rest_of_turn(bout, 4) == [(1, "Bo"), (3, "Ann"), (5, "Ann"), (5, "Bo"), (10, "Ann")]
    bout.next("9 9 / 2 2 2 2")
    assert bout.now == (2, 2, "Ann")


def test_the_speed_roll_is_told():
    first = Bout("oath", Ann=ANN).next("3 5 5 10").reports[1]
    assert first.text == "Ann acts in rounds 3, 5 and 10."
    assert (first.steps[0].reading, first.steps[0].terms[0].text) == (
        "rounds 3, 5 and 10",
        "Body 4",
    )


def test_equal_prebod_goes_in_roster_order():
    bout = started("4 4 / 4 4", Ann=BO)
    assert rest_of_turn(bout, 1) == [(4, "Bo"), (4, "Ann")]


def test_a_sheet_with_no_prebod_goes_last():
    assert started("4 / 4", Bo="speed=1", Ann="speed=1 prebod=1").now == (1, 4, "Ann")


def test_the_sheets_speed_replaces_body():
    bout = started("7 / 1 2 3 4 5 6", Bo=f"{BO} speed=1", Ann=f"{ANN} speed=6")
    assert bout["Ann"].actions == (1, 2, 3, 4, 5, 6)


def test_a_turn_in_which_nobody_can_act_goes_by():
    bout = Bout("oath", Bo=f"{BO} speed=0")
    assert bout.next().reports[-1].text == "Turn 1 goes by, and nobody can act."
    assert bout.next().reports[-1].text == "Turn 2 goes by, and nobody can act."
    assert bout.now == (2, 10, None)


def test_only_the_fighter_called_acts_and_only_once():
    bout = started("5 6 / 3 3 3 4")
    assert "not Bo's action" in bout.refusal("wait Bo")
    bout.do("wait Ann")
    assert "Ann has used this action" in bout.refusal("wait Ann")


def test_the_gm_can_force_a_move_out_of_turn_at_the_cost_of_the_next_action():
    bout = started("5 6 / 3 3 3 4")
    assert bout.do("wait Bo", force=True).report.forced
    assert bout["Bo"].actions == (6,)


def test_an_action_not_taken_is_lost_and_not_counted():
    bout = started("5 6 / 3 3 3 4")
    bout.next()
    assert (bout["Ann"].actions, bout["Ann"].spent) == ((4,), 0)


def test_free_moves_are_open_at_any_time():
    bout = started("5 6 / 3 3 3 3", Bo=f"{BO} item=Rod").hold("Bo", "Ann", "hauled:1")
    for phrase in ("drop Bo", "put-down Bo Ann", "release Bo Ann"):
        bout.do(phrase)
    assert bout["Bo"].actions == (5, 6)


def test_a_dodge_uses_up_the_next_action_and_with_none_left_is_not_offered():
    bout = started("5 9 / 1 2 3 4")
    for left in ((9,), ()):
        bout.do("strike Ann Bo", "=0 / =0")
        assert bout["Bo"].actions == left
        bout.next()
    ruled = bout.do("strike Ann Bo", "=0", dodge="yes")
    assert (ruled.asked, ruled.notes[0]) == ([], "Bo has no action left to dodge with.")


@pytest.mark.parametrize(
    ("speed", "price"),
    [("5 9", "round 5, which leaves round 9."), ("5 5", "round 5, the last of this turn.")],
)
def test_a_question_says_which_action_a_reaction_would_take(speed, price):
    referee = started(f"{speed} / 1 2 3 4").referee
    referee.submit(Do("strike", "Ann", "Bo"), asking=Asking(choices=True))
    assert referee.view().waiting.question == f"Dodge? It takes the action in {price}"


def test_a_thrower_is_told_how_far_and_an_escape_is_from_the_holder():
    bout = Bout("oath", Ann=ANN, Bo=f"{BO} react=never").place(Ann="0,0", Bo="1,0")
    referee, asking = bout.referee, Asking(choices=True)
    referee.submit(Do("throw", "Ann", "Bo", dice="=1 / =3 / =1"), asking=asking)
    assert referee.view().waiting.question == "Which way, for 2 hexes?"
    bout.gm(Cancel())
    bout.hold("Ann", "Bo", 1)
    referee.submit(Do("break-out", "Bo", "Ann"), asking=asking)
    assert referee.view().waiting.text == "Bo: break out from Ann."


def test_a_resist_uses_up_the_next_action_and_an_easy_escape_keeps_its_own():
    bout = started("5 5 / 1 1 1 2").hold("Bo", "Ann", 1)
    bout.do("break-out Ann Bo", "=3 / =1")
    assert (bout["Ann"].actions, bout["Bo"].actions) == ((1, 2), ())
    ruled = bout.hold("Bo", "Ann", 1).do("break-out Ann Bo", "=1")
    assert (ruled.notes[0], bout["Ann"].actions) == ("Bo has no action left to resist with.", (2,))


def test_a_move_comes_free_only_in_ones_own_action():
    bout = started("5 5 / 1 1 1 1").place(Ann="0,0", Bo="3,0")
    assert "not Bo's action" in bout.refusal("strike Bo Ann", to="1,0")
    bout.do("strike Ann Bo", "=0 / =0", to="2,0")
    assert bout.at("Ann") == "2,0"


@pytest.mark.parametrize(("habit", "dice"), [("always", "=0 / =0"), ("never", "=0")])
def test_a_habit_answers_for_the_fighter(habit, dice):
    ruled = Bout("oath", Ann=ANN, Bo=f"{BO} react={habit}").do("strike Ann Bo", dice)
    assert ruled.report.steps[0].source == "habit"


def test_the_surprised_cannot_react_and_the_action_is_free():
    bout = started("1 1 / 5 5 5 5", Bo=f"{BO} conditions=surprised")
    ruled = bout.do("strike Ann Bo", "=0", dodge="yes")
    assert ruled.notes[0] == "Bo is surprised, and cannot dodge."
    assert (bout["Ann"].actions, bout["Bo"].actions) == ((5,), (1,))
    assert ruled.followed == ["Bo is no longer surprised."]


def test_acting_ends_surprise():
    bout = Bout("oath", Bo=f"{BO} conditions=surprised")
    bout.do("wait Bo")
    assert bout.conditions("Bo") == set()


def test_nobody_gets_a_free_action_by_surprising_the_unconscious():
    bout = Bout("oath", Ann=ANN, Bo=f"{BO} conditions=surprised,unconscious")
    bout.do("strike Ann Bo", "=0")
    assert bout["Ann"].spent == 1


def test_the_unconscious_lose_their_rounds_and_roll_no_speed():
    bout = started("2 9 / 1 1 1 3")
    bout.hurt("Bo", 20)
    assert rest_of_turn(bout, 1) == [(1, "Ann"), (3, "Ann")]
    assert bout["Bo"].actions == (9,)
    bout.next("4 4 4 8")
    assert (bout.now, bout["Bo"].actions) == ((2, 4, "Ann"), None)


def test_whoever_wakes_or_joins_has_the_rounds_still_to_come():
    bout = started("4 4 4 8", Bo=f"{BO} damage-taken=20")
    bout.referee.submit(Heal("Bo", 5), asking=Asking(dice="always"))
    bout.gm(Answer("3 4"))
    bout.gm(Add({"name": "Cy", "speed": 2}, dice="1 6"))
    bout.next()
    assert rest_of_turn(bout, 2) == [(4, "Bo"), (6, "Cy"), (8, "Ann")]


def test_with_the_turn_order_stopped_anyone_acts_and_actions_are_still_counted():
    bout = started("5 5 / 1 1 1 1")
    bout.gm(Next(stop=True))
    for _ in range(3):
        bout.do("strike Bo Ann", "=0 / =0")
    assert (bout["Bo"].spent, bout["Ann"].spent) == (3, 3)
