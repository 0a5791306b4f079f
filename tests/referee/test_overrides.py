"""The GM has the last word."""

import pytest

from tests.fights import ANN, BO, CY, DI, fight_of, texts
from tussle.engine.hexes import Hex
from tussle.errors import IllegalMove, UnreadableInput
from tussle.referee.commands import (
    Add,
    Check,
    Do,
    Heal,
    Hold,
    House,
    Hurt,
    Import,
    Item,
    Mark,
    Next,
    Place,
    Remove,
    Set,
)

ZOMBIE = {"name": "Zombie", "strbod": 3, "prebod": 1, "health": 2}


def after(referee, *commands):
    for command in commands:
        referee.submit(command)
    return referee.fight


def items(fight):
    held = {name: [item.name for item in f.items] for name, f in fight.fighters.items()}
    return held | {"ground": [dropped.item.name for dropped in fight.ground]}


def test_force_overrules_a_rule_and_the_log_says_so():
    referee = fight_of(ANN, BO)
    referee.submit(Hold("Bo", "Ann", "2"))
    with pytest.raises(IllegalMove, match="held"):
        referee.submit(Do("strike", "Ann"))
    referee.submit(Do("strike", "Ann", force=True, dice="7 7 / 1 1"))
    assert referee.log()[-1].reports[0].forced
    assert referee.fight.fighters["Bo"].damage == 6


@pytest.mark.parametrize(
    "command",
    [
        Do("grapple", "Ann", force=True),
        Do("squeeze", "Ann", force=True),
        Hold("Ann", "Bo", "1"),
        Hold("Ann", "Ann", "1"),
    ],
)
def test_not_even_the_gm_can_make_a_ring_or_use_a_hold_that_is_not_there(command):
    referee = fight_of(ANN, BO)
    referee.submit(Hold("Bo", "Ann", "2"))
    with pytest.raises(IllegalMove):
        referee.submit(command)


def test_lethal_damage_is_healed_last():
    referee = fight_of(CY)
    cy = after(referee, Hurt("Cy", 5), Hurt("Cy", 3, lethal=True), Heal("Cy", 4)).fighters["Cy"]
    assert (cy.damage, cy.lethal) == (4, 3)
    cy = after(referee, Heal("Cy", 99)).fighters["Cy"]
    assert (cy.damage, cy.lethal) == (0, 0)


def test_the_dead_let_go_and_stay_dead_when_healed():
    referee = fight_of(ANN, BO)
    fight = after(referee, Hold("Ann", "Bo", "2"), Mark("Ann", "Dead"), Heal("Ann", 9))
    assert fight.holds == ()
    with pytest.raises(IllegalMove, match="Ann is dead"):
        referee.submit(Do("wait", "Ann"))


def test_the_gm_can_wake_a_fighter_whom_damage_put_out():
    fight = after(
        fight_of(BO),
        Hurt("Bo", 25),
        Mark("Bo", "unconscious", off=True),
        Set("Bo", {"move": 1}),
        Mark("Bo", "hidden"),
        Do("stand", "Bo"),
    )
    assert fight.fighters["Bo"].conditions == ()


def test_any_condition_can_be_marked_and_a_near_miss_is_queried():
    referee = fight_of(ANN)
    assert "Did you mean prone?" in referee.submit(Mark("Ann", "porne")).notices[0]
    assert referee.view().fighters[0].conditions == ["porne"]


def test_a_house_rule_changes_from_then_on():
    referee = fight_of(ANN, BO)
    squeeze = Do("squeeze", "Ann", dice="7 1 1 1")
    fight = after(
        referee, Hold("Ann", "Bo", "1"), squeeze, House({"squeeze-bonus": "off"}), squeeze
    )
    assert fight.fighters["Bo"].damage == (1 + 4) + 1
    assert "House rules: squeeze-bonus=off." in texts(referee.log())


def test_several_make_the_same_move_and_one_that_no_longer_can_is_skipped():
    referee = fight_of(ANN, BO + " item=Gun")
    referee.submit(Add(ZOMBIE, 2))
    entry = referee.submit(
        Do(
            "grab",
            "Zombie 1",
            "Bo",
            others=("Zombie 2",),
            choices={"dodge": "no"},
            dice="9 / 1 1 1",
        )
    )
    assert [report.result for report in entry.reports] == ["taken"]
    assert entry.notices == ["Skipped: Bo has nothing in hand."]


def test_a_group_acts_together_in_the_turn_order_and_each_spends_an_action():
    referee = fight_of(ANN, BO)
    fight = after(referee, Next(dice="1 2 / 5 6"), Do("wait", "Ann", others=("Bo",)))
    assert [fighter.actions for fighter in fight.fighters.values()] == [(2,), (6,)]


def test_then_next_moves_on_only_when_the_action_is_spent():
    referee = fight_of(ANN, BO)
    after(referee, Hold("Bo", "Ann", "1"), Next(dice="1 1 / 5 6"))
    easy = Do("break-out", "Ann", choices={"resist": "no"}, dice="=2", then_next=True)
    assert after(referee, easy).clock.acting == "Ann"
    assert after(referee, Do("wait", "Ann", then_next=True)).clock.acting == "Bo"
    assert after(referee, Next(stop=True)).clock is None


def test_several_at_once_are_npcs_and_a_name_alone_copies_a_fresh_sheet():
    referee = fight_of(ANN)
    fight = after(referee, Add(ZOMBIE, 2), Hurt("Zombie 1", 20), Add({"name": "zombie"}))
    newest = list(fight.fighters.values())[-1]
    assert (newest.name.lower(), newest.npc, newest.strbod, newest.damage) == (
        "zombie 3",
        True,
        3,
        0,
    )


def test_a_fight_is_refused_past_its_limit():
    with pytest.raises(UnreadableInput, match="at most 2,000"):
        fight_of(ANN).submit(Add(ZOMBIE, 2000))


def test_importing_again_neither_copies_a_lost_item_nor_takes_a_gained_one():
    referee = fight_of(ANN + " item=Rope", BO + " item=Gun")
    sheets = ({"name": "Ann", "item": "Rope"}, {"name": "Bo", "items": ["Gun", "Hat"]})
    fight = after(
        referee, Item("Gun", "give", "Bo", "Ann"), Item("Rope", "drop", "Ann"), Import(sheets)
    )
    assert items(fight) == {"Ann": ["Gun"], "Bo": ["Hat"], "ground": ["Rope"]}
    with pytest.raises(UnreadableInput, match="elsewhere"):
        referee.submit(Set("Bo", {"item": "Gun"}))


def test_the_gm_moves_and_breaks_items():
    referee = fight_of(ANN + " item=Rope")
    fight = after(
        referee, Place("Ann", "1,1"), Item("Rope", "drop", "Ann"), Item("rope", "drop", to="4,0")
    )
    assert fight.ground[0].place == Hex(4, 0)
    after(referee, Place("Ann", "4,0"), Item("Rope", "break"))
    with pytest.raises(IllegalMove, match="Nothing lies"):
        referee.submit(Do("pick-up", "Ann"))


@pytest.mark.parametrize(
    ("fighters", "check", "result"),
    [
        ((ANN + " dodge=1", BO), Check("Ann", "prebod+dodge", dice="6 1"), "succeeded"),
        ((ANN, BO), Check("Ann", "prebod", dice="6 1"), "failed"),
        ((ANN, BO), Check("Ann", "prebod", ("Bo", "health"), dice="7 1 / 8 9"), "lost"),
        ((CY, DI), Check("Cy", "str", dice="8"), "succeeded"),
        ((CY, DI), Check("Cy", "str-cst", dice="6"), "failed"),
        ((CY, DI), Check("Cy", "brawling", adjust=("bcs=+2",), dice="10"), "succeeded"),
        ((CY, DI), Check("Cy", "str-effect", ("Di", "str-effect"), dice="4 / 4"), "tied"),
    ],
)
def test_a_check_is_logged_and_costs_no_action(fighters, check, result):
    referee = fight_of(*fighters)
    referee.submit(check)
    assert referee.log()[-1].reports[0].result == result
    assert [fighter.spent for fighter in referee.view().fighters] == [0, 0]


def test_every_override_is_in_the_log():
    referee = fight_of(ANN, BO)
    after(referee, Set("Ann", {"StrBod": 5}), Hurt("Bo", 2), Hold("Ann", "Bo", "3"), Remove("Ann"))
    assert texts(referee.log()[1:]) == [
        "Ann's sheet is changed: strbod 4 → 5.",
        "Bo takes 2 damage.",
        "Ann holds Bo (3).",
        "Ann leaves the fight.",
        "Ann is gone, so Bo is free of them.",
    ]


def test_importing_again_can_hide_a_fighter_and_says_what_it_leaves_alone():
    referee = fight_of(ANN)
    entry = referee.submit(Import(({"name": "ann", "hidden": True, "damage-taken": 5},)))
    ann = referee.fight.fighters["Ann"]
    assert (ann.hidden, ann.damage) == (True, 0)
    assert "keeps the damage" in entry.notices[0]


def test_importing_a_fights_own_export_copies_no_item():
    referee = fight_of(ANN, BO + " item=Gun")
    fight = after(
        referee, Item("Gun", "give", "Bo", "Ann"), Import(({"name": "Ann", "item": "Gun"},))
    )
    assert items(fight) == {"Ann": ["Gun"], "Bo": [], "ground": []}


def test_a_check_takes_the_long_form_of_a_stat():
    report = fight_of(ANN).submit(Check("Ann", "Strength of Body", dice="7 7 1 1")).reports[0]
    assert report.figures == {"successes": 2}
