"""Initiative, a turn's actions, keeping a hold up, and what provokes."""

import pytest

from tussle.referee import commands

SWORD = "item=Sword item-attack=+9/+4 item-damage=1d8+3"
CLUB = "item=Club item-attack=5 item-damage=1d6+2"


@pytest.fixture
def timed(pf1):
    """A bout of those named, who act in that order. It is the first one's turn."""

    def bout(**sheets):
        bout = pf1(only=sheets, **sheets)
        for number, name in enumerate(sheets):
            bout.gm(commands.Set(name, {"initiative": 20 - number}))
        bout.next()
        return bout

    return bout


def to_turn_of(bout, name, dice=""):
    ruled = bout.next(dice)
    assert bout.now[2] == name
    return ruled


def test_initiative_is_kept_and_the_higher_modifier_wins_a_tie(pf1):
    bout = pf1(only=("Bo", "Ann"))
    bout.next("12 / 10")
    assert bout.now == (1, 13, "Ann")
    to_turn_of(bout, "Bo")
    to_turn_of(bout, "Ann")
    assert bout.now == (2, 13, "Ann")


def test_everyone_is_flat_footed_until_their_first_turn(timed):
    bout = timed(Ann="", Bo=CLUB, Cy="feats=uncanny-dodge")
    assert [bout.conditions(name) for name in ("Ann", "Bo", "Cy")] == [
        set(),
        {"flat-footed"},
        set(),
    ]
    assert bout.do("grapple Ann Bo", "1").needs("grapple") == "d20+7 14 or more"
    for name in ("Bo", "Cy", "Ann"):
        to_turn_of(bout, name)
        assert bout.conditions("Bo") == set()
    bout.gm(commands.Next(stop=True))
    bout.next("1 / 20 / 1")
    assert bout.conditions("Ann") == {"flat-footed"}
    bout.gm(commands.Next(stop=True))
    assert bout.conditions("Ann") == set()


def test_a_hold_must_be_kept_up_each_turn(timed):
    bout = timed(Ann="", Bo="")
    bout.do("grapple Ann Bo", "9")
    assert "no standard action" in bout.refusal("pin Ann Bo")
    to_turn_of(bout, "Bo")
    to_turn_of(bout, "Ann")
    assert "already holding +5" in bout.do("maintain Ann Bo", "2").terms("grapple")
    to_turn_of(bout, "Bo")
    to_turn_of(bout, "Ann")
    assert "Let go" in str(bout.referee.view().turn)
    assert "lets go of Bo" in to_turn_of(bout, "Bo").text
    assert bout.holds == []


def test_greater_grapple_gives_two_checks_of_which_one_must_win(timed):
    bout = timed(Ann="feats=greater-grapple", Bo="")
    bout.do("grapple Ann Bo", "9")
    ruled = bout.do("pin Ann Bo", "1")
    assert (ruled, ruled.needs("grapple")[:5], len(bout.holds)) == ("failed", "d20+9", 1)
    assert ruled.notes == ["One win in the turn keeps the hold."]
    for first, second, result in (("1", "9", "kept"), ("9", "1", "failed"), ("1", "1", "lost")):
        to_turn_of(bout, "Bo")
        to_turn_of(bout, "Ann")
        bout.do("maintain Ann Bo", first)
        assert bout.do("maintain Ann Bo", second) == result
    assert bout.holds == []


def test_a_reversal_is_that_turns_check_and_its_bonus_waits(timed):
    bout = timed(Ann="feats=greater-grapple", Bo="").hold("Bo", "Ann", "grappled")
    bout.do("reverse Ann Bo", "19")
    assert "already holding +5" not in bout.do("pin Ann Bo", "1").terms("grapple")
    to_turn_of(bout, "Bo")
    assert bout.holds == ["Ann grapples Bo grappled"]


def test_a_second_attack_takes_the_move_action_and_the_lower_bonus(timed):
    bout = timed(Ann=SWORD, Bo="")
    assert bout.do("strike Ann Bo", "1").terms("attack")[0] == "Sword +9"
    assert "move" in bout.legal("Ann")
    assert "a later attack -5" in bout.do("trip Ann Bo", "9").terms("trip")
    assert bout.legal("Ann", "Bo") <= {"drop", "wait"}
    to_turn_of(bout, "Bo")
    to_turn_of(bout, "Ann")
    bout.do("move Ann")
    bout.do("strike Ann Bo", "1")
    assert "no attack left" in bout.refusal("strike Ann Bo")


def attack(name, **more):
    return {"name": name, "attack": 5, "damage": "1d4", **more}


@pytest.mark.parametrize(
    ("items", "feats", "made"),
    [
        ([attack("Bite"), attack("Claw", count=2)], "", "Bite Claw Claw"),
        ([attack("Axe"), attack("Knife"), attack("Bite")], "", "Axe Bite"),
        ([attack("Axe"), attack("Knife")], "two-weapon fighting", "Axe Knife"),
        ([attack("Axe", attack="+6/+1"), attack("Bite", routine=2)], "", "Axe Axe"),
        ([attack("Bite"), attack("Bow", kind="gun")], "", "Bite"),
        ([attack("Bite")], "improved unarmed strike", "Bite unarmed"),
    ],
)
def test_what_a_full_attack_has(timed, items, feats, made):
    bout = timed(Ann={"items": items, "feats": feats}, Bo="")
    for weapon in made.split():
        assert bout.do("strike Ann Bo", "1").terms("attack")[0].startswith(weapon)
    assert "strike" not in bout.legal("Ann", "Bo")


def test_after_a_grab_the_full_attack_goes_on_and_the_rake_waits(timed):
    cat = {"items": [attack("Bite", grab=True), attack("Claw")], "rake": "2 claws +6, 1d4"}
    bout = timed(Ann=cat, Bo="")
    bout.do("strike Ann Bo", "15 / 1 / 15")
    assert "wait for the next" in bout.refusal("rake Ann Bo")
    assert "grappled -2" in bout.do("strike Ann Bo", "1").terms("attack")
    to_turn_of(bout, "Bo")
    to_turn_of(bout, "Ann")
    bout.do("rake Ann Bo", "1 / 1")
    assert "no rake left" in bout.refusal("rake Ann Bo")
    assert bout.do("maintain Ann Bo", "9 / 1") == "kept damage=1"


def test_the_swallowed_are_hurt_each_round_and_need_no_check(timed):
    bout = timed(Bo="", Beast="swallow-whole=1d4").hold("Beast", "Bo", "swallowed")
    to_turn_of(bout, "Beast", "3")
    assert bout["Bo"].damage == 3
    assert "by itself" in bout.refusal("digest Beast Bo")
    to_turn_of(bout, "Bo")
    assert len(bout.holds) == 1


def test_a_turn_has_two_move_actions_and_the_staggered_one(timed):
    for conditions, moves in (("", 2), ("staggered", 1)):
        bout = timed(Ann=f"conditions={conditions}", Bo="")
        for _ in range(moves):
            bout.do("move Ann")
        assert not {"move", "grapple"} & bout.legal("Ann", "Bo")


def test_speed_counts_every_second_diagonal_double(timed):
    bout = timed(Ann="", Bo="conditions=entangled").place(Ann="0,0", Bo="20,0")
    assert "further" in bout.refusal("move Ann", to="5,4")
    bout.do("move Ann", to="4,4")
    assert "already moved" in bout.refusal("step Ann", to="5,4")
    to_turn_of(bout, "Bo")
    assert "further" in bout.refusal("move Bo", to="24,0")
    assert "next square" in bout.refusal("step Bo", to="22,0")
    bout.do("step Bo", to="21,0")
    assert "5-foot step" in bout.refusal("move Bo", to="22,0")


def test_leaving_a_threatened_square_provokes_once_a_round(timed):
    bout = timed(Beast="item-grab=no", Ann="", Bo="", Cy="")
    bout.place(Beast="0,0", Ann="2,0", Bo="2,1", Cy="0,2")
    to_turn_of(bout, "Ann")
    bout.do("step Ann", to="3,0")
    to_turn_of(bout, "Bo")
    bout.do("move Bo", "6 / 1", to="5,1")
    assert (bout["Bo"].damage, bout.at("Bo")) == (6, "5,1")
    to_turn_of(bout, "Cy")
    bout.do("move Cy", to="0,5")
    assert bout["Ann"].damage == bout["Cy"].damage == 0


def test_a_grab_on_the_way_stops_the_mover(pf1):
    bout = pf1().place(Beast="3,1", Bo="0,0")
    ruled = bout.do("move Bo", "6 / 1 / 2", to="6,0")
    assert [report.result for report in ruled.reports] == ["held", "stopped"]
    assert (bout.at("Bo"), bout.holds) == ("2,0", ["Beast grapples Bo grappled"])


def test_standing_up_provokes(pf1):
    bout = pf1(only=("Ann", "Bo"), Ann="conditions=prone", Bo=CLUB)
    bout.do("stand Ann", "7 / 1")
    assert (bout["Ann"].damage, bout.conditions("Ann")) == (3, set())


def test_combat_reflexes_gives_more_and_allows_them_flat_footed(timed):
    bout = timed(Ann="", Bo=f"{CLUB} feats=combat-reflexes", Cy=CLUB)
    assert "flat-footed" in bout.refusal("opportunity Cy Ann")
    assert bout.do("opportunity Bo Ann", "1") == bout.do("opportunity Bo Ann", "1")
    assert "no opportunity attack left" in bout.refusal("opportunity Bo Ann")


def test_combat_reflexes_gives_no_more_without_a_dex_bonus(timed):
    bout = timed(Ann="", Cy=f"{CLUB} feats=combat-reflexes")
    bout.do("opportunity Cy Ann", "1")
    assert "no opportunity attack left" in bout.refusal("opportunity Cy Ann")


def test_the_dying_roll_to_stabilise_in_each_turn(timed):
    bout = timed(Ann="", Bo="con=14")
    bout.hurt("Bo", 23)
    to_turn_of(bout, "Ann", "10")
    assert (bout["Bo"].lethal, bout["Bo"].has("dying")) == (24, True)
    to_turn_of(bout, "Ann", "12")
    assert bout.conditions("Bo") == {"unconscious", "stable", "prone"}
    to_turn_of(bout, "Ann")
    bout.hurt("Bo", 1)
    assert bout.conditions("Bo") == {"unconscious", "dying", "prone"}


@pytest.mark.parametrize(("turns_held", "acting"), [(0, "Bo"), (1, "Ann")])
def test_a_turn_waits_for_a_rake_only_if_it_can_be_made(timed, turns_held, acting):
    bout = timed(Ann={"rake": "2 claws +6, 1d4", "conditions": "staggered"}, Bo="")
    if turns_held:
        bout.do("grapple Ann Bo", "15")
        to_turn_of(bout, "Bo")
        to_turn_of(bout, "Ann")
    move = "maintain" if turns_held else "grapple"
    bout.gm(commands.Do(move, "Ann", "Bo", dice="15 / 1", then_next=True))
    assert bout.holds
    assert bout.now[2] == acting


def test_being_flat_footed_at_the_start_is_by_the_book_and_ends_without_a_word(timed):
    bout = timed(Ann="", Bo="")
    assert bout.referee.view().fighters[1].condition_details is None
    ruled = bout.do("grapple Ann Bo", "2")
    assert (ruled.terms("grapple")[-1], ruled.report.rulings) == (
        "flat-footed (Dex) -1 to that",
        [],
    )
    assert "flat-footed" not in str(to_turn_of(bout, "Bo").reports)
    assert bout.conditions("Bo") == set()


def test_an_attack_of_opportunity_is_listed_only_for_those_who_could_make_it(timed):
    bout = timed(Ann="", Bo="", Cy="feats=combat-reflexes")
    bout.mark("Ann", "tied")
    left = {each.name: str(each.budgets) for each in bout.referee.view().fighters}
    assert [name for name in left if "opportunity" in left[name]] == ["Cy"]


@pytest.mark.parametrize(("die", "is_over"), [("1", True), ("20", False)])
def test_a_turn_is_over_once_the_pinned_fail_to_escape(timed, die, is_over):
    bout = timed(Ann="", Bo="").hold("Bo", "Ann", "pinned")
    bout.do("break-out Ann Bo", die)
    assert bout.referee.view().turn.done is is_over
