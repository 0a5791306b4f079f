"""Initiative, what a turn has to spend, and what happens as turns start and end."""

import pytest

from tussle.errors import UnreadableInput
from tussle.referee.commands import Check
from tussle.rulesets.fifth.budgets import MOVEMENT

OLD = "edition=2014"
BEAST = {
    "str": 16,
    "ac": 10,
    "initiative": 30,
    "npc": True,
    "multiattack": "2 Claws, 1 Bite/Claw; 2 Tail",
    "items": [
        *({"name": name, "attack": 1, "kind": "natural"} for name in ("Claw", "Bite", "Tail")),
        {"name": "Spit", "save": "dex 5", "kind": "natural"},
        {"name": "Kick", "attack": 1, "kind": "natural", "action": "bonus"},
    ],
}
CLUB = "item=Club item-attack=1"
COILS = "item=Coils item-attack=5 item-escape-dc=12 item-ongoing="


@pytest.fixture
def running(fifth):
    """A bout in Ann's turn, with Bo, Cy and Di to follow."""

    def bout(house="", **more):
        counts = {"Ann": 20, "Bo": 15, "Cy": 10, "Di": 5}
        sheets = {name: f"initiative={n} {more.pop(name, '')}" for name, n in counts.items()}
        bout = fifth(house, **sheets, **more)
        bout.next()
        return bout

    return bout


def order(bout):
    acting = [bout.now[2]]
    for _ in range(3):
        bout.next()
        acting.append(bout.now[2])
    return acting


def test_initiative_is_a_dex_check_that_is_kept_and_the_higher_bonus_wins_a_tie(fifth):
    bout = fifth(Di="init=7")
    bout.next("12 / 10 / 2 / 6")
    assert order(bout) == ["Di", "Bo", "Ann", "Cy"]
    bout.next()
    assert bout.now == (2, 13, "Di")


@pytest.mark.parametrize(
    ("house", "condition", "dice", "count"),
    [
        ("", "poisoned", "5 15", 5),
        ("", "invisible", "5 15", 15),
        (OLD, "invisible", "5", 5),
        ("", "incapacitated", "5 15", 5),
        (OLD, "incapacitated", "15", 15),
    ],
)
def test_what_bears_on_initiative(fifth, house, condition, dice, count):
    others = dict.fromkeys(["Bo", "Cy", "Di"], "initiative=30")
    bout = fifth(house, Ann=f"conditions={condition}", **others)
    bout.next(dice)
    assert bout["Ann"].initiative == count


def test_a_grapple_or_shove_takes_the_place_of_one_attack(running):
    bout = running(Ann="attacks=3")
    bout.do("grapple Ann Bo", "1")
    assert "no action left" in bout.refusal("dodge Ann")
    bout.do("shove Ann Bo", "1")
    bout.do("strike Ann Bo", "1 1")
    assert "no attack left" in bout.refusal("strike Ann Bo")


def test_an_escape_is_the_whole_action(running):
    bout = running(Ann="attacks=2").hold("Bo", "Ann", "grappled")
    bout.do("break-out Ann Bo", "20")
    assert "left" in bout.refusal("strike Ann Bo")
    assert bout.do("move Ann") == "done"


def test_letting_go_is_free_in_anyones_turn(running):
    bout = running().hold("Bo", "Cy", "grappled")
    assert "turn" in bout.refusal("grapple Bo Ann")
    bout.do("release Bo Cy")
    assert (bout.holds, bout.now[2]) == ([], "Ann")


@pytest.mark.parametrize(
    ("made", "left"),
    [
        ("", "Claw Bite Tail Spit Kick"),
        ("Claw", "Claw Bite Kick"),
        ("Claw Claw", "Claw Bite Kick"),
        ("Bite", "Claw Kick"),
        ("Bite Claw Claw", "Kick"),
        ("Tail", "Tail Kick"),
        ("Tail Tail", "Kick"),
        ("Spit", "Kick"),
        ("Kick Claw", "Claw Bite"),
    ],
)
def test_a_multiattack_allows_only_what_it_names(running, made, left):
    bout = running(Beast=BEAST)
    for attack in made.split():
        bout.do("strike Beast Ann", "20" if attack == "Spit" else "1", weapon=attack)
    options = bout.referee.options("Beast", "Ann", odds=False)
    offered = [each.weapon for each in options if each.move == "strike" and not each.reason]
    assert offered == left.split() + ([] if made else ["Unarmed Strike"])


def test_an_unfinished_multiattack_does_not_bind_an_opportunity_attack(running):
    bout = running(Beast=BEAST).place(Ann="0,0", Beast="1,0")
    bout.do("strike Beast Ann", "1", weapon="Tail")
    bout.next()
    moved = bout.do("move Ann", "1", to="-1,0", **{"opportunity-with": "Bite"})
    assert moved.text == "Beast misses Ann with the Bite."


def test_a_monster_grapples_with_its_whole_action(running):
    bout = running(Beast=BEAST)
    bout.do("strike Beast Ann", "1", weapon="Claw")
    assert "leaves no room for grapple" in bout.refusal("grapple Beast Ann")
    assert "leaves no room for Tail" in bout.refusal("strike Beast Ann", weapon="Tail")
    bout = running(Beast=BEAST)
    bout.do("grapple Beast Ann", "1")
    assert "no attack left" in bout.refusal("strike Beast Ann", weapon="Claw")


def test_a_multiattack_can_name_a_grapple(running):
    bout = running(Beast=BEAST | {"multiattack": "1 Claw, 1 grapple/shove"})
    bout.do("grapple Beast Ann", "20")
    assert "leaves no room for shove" in bout.refusal("shove Beast Ann")
    assert bout.do("strike Beast Ann", "1", weapon="Claw") == "missed"


@pytest.mark.parametrize(
    ("when", "hurt_on_reaching"),
    [
        ("", "Cy"),
        ("_at_start_of_holder", "Bo"),
        ("_at_end_of_holder", "Cy"),
        ("_at_end_of_target", "Di"),
    ],
)
def test_a_hold_does_its_damage_once_a_round(running, when, hurt_on_reaching):
    bout = running(Bo=f"{COILS}1d6_acid{when}", Cy="resist=acid").hold("Bo", "Cy", "Coils")
    for name in ("Bo", "Cy", "Di", "Ann"):
        before = bout["Cy"].damage
        bout.next("5" if name == hurt_on_reaching else "")
        assert (bout.now[2], bout["Cy"].damage - before) == (name, 2 * (name == hurt_on_reaching))


def test_each_hold_does_its_own_damage_and_none_to_the_dead(running):
    bout = running(Ann=f"{COILS}1d6 item-holds=2").hold("Ann", "Bo", "Coils")
    bout.hold("Ann", "Bo", "Coils #2").hold("Ann", "Bo", "grappled").next("2 / 3")
    assert bout["Bo"].damage == 5
    bout.mark("Bo", "dead")
    for _ in range(4):
        bout.next()
    assert bout["Bo"].damage == 5


def test_dodge_and_help_last_until_the_next_turn_of_whoever_gave_them(running):
    bout = running()
    bout.do("dodge Ann")
    bout.next()
    bout.do("help Bo Di")
    bout.next()
    bout.next()
    assert (bout.conditions("Ann"), bout.conditions("Di")) == ({"dodging"}, {"helped"})
    bout.next()
    assert (bout.conditions("Ann"), bout.conditions("Di")) == (set(), {"helped"})
    bout.next()
    assert bout.conditions("Di") == set()


def test_with_no_turn_order_a_dodge_lasts_through_the_next_move(fifth):
    bout = fifth()
    bout.do("dodge Ann")
    assert bout.do("strike Bo Ann", "19 2") == "missed"
    bout.do("wait Ann")
    assert bout.conditions("Ann") == set()


def test_the_incapacitated_lose_their_turn_and_waiting_ends_one(running):
    bout = running(Bo="conditions=stunned")
    bout.do("wait Ann")
    assert bout.legal("Ann", "Bo") <= {"wait"}
    bout.next()
    assert bout.now[2] == "Cy"


def test_the_gm_calls_for_a_check_a_save_or_a_contest(fifth):
    bout = fifth(Ann="athletics=5 conditions=poisoned", Bo="dex-save=6")
    assert bout.gm(Check("Ann", "athletics", dice="4 9")) == "rolled total=9"
    assert bout.gm(Check("Ann", "str-save", dice="4")) == "rolled total=7"
    for face, result in ((1, "won"), (2, "tied"), (3, "lost")):
        contest = Check("Cy", "dex", against=("Bo", "dex-save"), dice=f"7 / {face}")
        assert bout.gm(contest).result == result
    with pytest.raises(UnreadableInput, match="For a check"):
        bout.gm(Check("Ann", "luck"))


def test_a_shove_counts_in_a_multiattack_too(running):
    bout = running(Beast=BEAST | {"multiattack": "1 Claw, 1 grapple/shove"})
    bout.do("shove Beast Ann", "20")
    assert "leaves no room for grapple" in bout.refusal("grapple Beast Ann")


def test_the_held_have_no_movement_left(running):
    bout = running().hold("Bo", "Ann", "grappled")
    assert (MOVEMENT.left(bout["Ann"]), MOVEMENT.left(bout["Bo"])) == (0, 30)


def test_an_attack_is_priced_by_the_attackers_own_multiattack(running):
    bout = running(Ann="attacks=2", Beast=BEAST | {"initiative": 1})
    for _ in range(2):
        assert bout.do("strike Ann Beast", "1") == "missed"
    bout = running(Beast=BEAST)
    costs = {o.weapon: o.cost for o in bout.referee.options("Beast", "Ann") if o.move == "strike"}
    assert (costs["Claw"], costs["Kick"]) == ("1 attack", "1 bonus action")


def test_a_duels_turn_has_room_to_stand_and_for_every_attack(fifth):
    bout = fifth(Beast=BEAST)
    moves = [bout.ruleset.turns.exchange(bout[name]).count("move") for name in ("Ann", "Beast")]
    assert moves == [1 + 1, 1 + 3 + 1]


def test_handling_things_takes_nothing_from_a_turn(running):
    bout = running(Ann=CLUB)
    for phrase in ("drop Ann", "pick-up Ann", "give Ann Cy"):
        bout.do(phrase)
    assert (bout.items("Cy"), bout["Ann"].used) == (["Club"], ())


def test_the_table_is_reminded_of_a_death_save_as_the_turn_is_passed_over(fifth):
    order = {"Ann": 20, "Bo": 15, "Cy": 10, "Di": 5}
    bout = fifth("monsters-die=off", **{name: f"initiative={n}" for name, n in order.items()})
    bout.next()
    bout.hurt("Bo", 30), bout.hurt("Cy", 30)
    reminders = [each.actor for each in bout.next().reports if each.move == "dying"]
    assert reminders == ["Cy"]
    bout.mark("Cy", "dead")
    bout.next()
    assert not [each for each in bout.next().reports if each.move == "dying"]
