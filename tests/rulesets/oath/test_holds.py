"""Taking, keeping and breaking holds, and who may do what in one."""

import pytest

from tussle.errors import AmbiguousInput, IllegalMove, UnreadableInput
from tussle.referee.commands import Remove

ARMED = "item=Bow item-damage=2"


def test_a_grapples_net_is_the_hold(oath):
    bout = oath()
    assert bout.do("grapple Ann Bo", "=2 / =2") == "missed"
    assert bout.holds == []
    assert bout.do("grapple Ann Bo", "=3 / =2").text == "Ann holds Bo, with a hold of 1."
    assert bout.holds == ["Ann holds Bo 1"]


@pytest.mark.parametrize(
    ("dice", "expected", "holds", "spent"),
    [
        ("=4 / =0", "free-with-action", [], 0),
        ("=4 / =1", "free", [], 1),
        ("=2 / =0", "free", [], 1),
        ("=2 / =1", "loosened hold=1", ["Bo holds Ann 1"], 1),
        ("=1 / =1", "stuck", ["Bo holds Ann 2"], 1),
        ("=0 / =3", "stuck", ["Bo holds Ann 2"], 1),
    ],
)
def test_breaking_out_of_a_hold_of_two(oath, dice, expected, holds, spent):
    bout = oath().hold("Bo", "Ann", 2)
    assert bout.do("break-out Ann Bo", dice) == expected
    assert (bout.holds, bout["Ann"].spent, bout["Bo"].spent) == (holds, spent, 1)


def test_a_holder_who_does_not_resist_keeps_their_action(oath):
    bout = oath().hold("Bo", "Ann", 2)
    bout.do("break-out Ann", "=0", resist="no")
    assert bout["Bo"].spent == 0


@pytest.mark.parametrize(("multiple", "least"), [(1, 2), (1.5, 3), (3, 6)])
def test_the_table_sets_how_easy_an_escape_must_be(oath, multiple, least):
    for net in (least - 1, least):
        bout = oath(f"easy-escape-multiple={multiple}").hold("Bo", "Cy", 2)
        ruled = bout.do("break-out Cy Bo", f"={net}", resist="no")
        assert (ruled.result == "free-with-action") == (net == least)


def test_prying_always_takes_the_action(oath):
    bout = oath().hold("Bo", "Ann", 3)
    assert bout.do("pry Cy Bo", "=3 / =1").text == "Cy loosens Bo's hold on Ann to 1."
    assert bout.do("pry Cy Bo", "=6 / =0") == "free"
    assert (bout.holds, bout["Cy"].spent, bout["Ann"].spent) == ([], 2, 0)


def test_prying_at_someone_who_holds_two_needs_a_name(oath):
    bout = oath().hold("Bo", "Ann", 1).hold("Bo", "Di", 1)
    with pytest.raises(AmbiguousInput, match="Ann or Di"):
        bout.do("pry Cy Bo", "=1 / =0")
    chosen = bout.do("pry Cy Bo", "=1 / =0", freeing="Di").report.steps[0]
    assert (chosen.who, chosen.answer) == ("Cy", "Di")
    assert bout.holds == ["Bo holds Ann 1"]


def test_a_player_is_not_told_the_name_of_a_hidden_captive_whom_they_free(oath):
    bout = oath(Di="npc=yes hidden=yes").hold("Bo", "Ann", 1).hold("Bo", "Di", 1)
    bout.do("pry Cy Bo", "=1 / =0", freeing="Di")
    seen = bout.referee.log(bout.referee.seat("Cy"))[-1].reports[0]
    assert (seen.steps[0].choice, "Di" in repr(seen)) == ("freeing", False)


def test_prying_is_for_a_hold_on_someone_else(oath):
    bout = oath().hold("Bo", "Ann", 1).hold("Cy", "Di", "carried")
    assert "holds nobody else" in bout.refusal("pry Ann Bo", force=True)
    assert "holds nobody else" in bout.refusal("pry Bo Cy")


def test_tightening_keeps_the_higher(oath):
    bout = oath().hold("Ann", "Bo", 2)
    assert bout.do("tighten Ann Bo", "=2") == "unchanged"
    assert bout.do("tighten Ann Bo", "=3") == "tightened hold=3"
    assert bout.do("tighten Ann Bo", "=1") == "unchanged"
    assert bout.holds == ["Ann holds Bo 3"]


@pytest.mark.parametrize(("floor", "expected"), [("current", 2), ("original", 3)])
def test_tightening_a_loosened_hold(oath, floor, expected):
    bout = oath(f"tighten-floor={floor}")
    bout.do("grapple Ann Cy", "=3", dodge="no")
    bout.do("tighten Ann Cy", "=5")
    bout.do("break-out Cy Ann", "=4", resist="no")
    assert bout.do("tighten Ann Cy", "=2") == f"tightened hold={expected}"


@pytest.mark.parametrize(("bonus", "damage"), [("on", 2 + 4 - 1), ("off", 2 - 1)])
def test_a_squeeze_cannot_be_dodged(oath, bonus, damage):
    bout = oath(f"squeeze-bonus={bonus} held-may-act=on", Bo="toughness=1").hold("Ann", "Bo", 1)
    assert bout.do("squeeze Ann Bo", "=0") == "missed"
    assert bout.do("squeeze Ann Bo", "=2") == f"hit damage={damage}"
    assert (bout["Bo"].damage, bout["Bo"].spent) == (damage, 0)


@pytest.mark.parametrize("move", ["tighten", "squeeze", "haul", "release", "break-out", "put-down"])
def test_not_even_the_gm_can_use_a_hold_that_is_not_there(oath, move):
    assert "Bo" in oath().refusal(f"{move} Ann Bo", force=True)


def test_the_held_can_only_break_out_wait_or_drop_things(oath):
    bout = oath(Ann=f"{ARMED} conditions=prone", Bo=ARMED, Cy=ARMED, Di=ARMED)
    bout.do("drop Di")
    bout.hold("Bo", "Ann", 2).hold("Cy", "Di", 1)
    assert bout.legal("Ann", "Bo") == {"break-out", "wait", "drop"}
    assert bout.legal("Ann", "Cy") == {"wait", "drop"}
    assert bout.refusal("strike Ann Bo") == "Ann is held, and must break out first. (ruling)"


def test_the_held_cannot_dodge(oath):
    bout = oath().hold("Ann", "Bo", 1)
    ruled = bout.do("strike Cy Bo", "=1", dodge="yes")
    assert "Bo is held, and cannot dodge." in ruled.notes
    assert (ruled.result, bout["Bo"].spent) == ("hit", 0)


def test_a_house_rule_lets_the_held_attack_and_dodge(oath):
    bout = oath("held-may-act=on", Ann=ARMED, Bo=ARMED).hold("Bo", "Ann", 2)
    attacks = {"strike", "shoot", "grab", "disarm", "destroy"}
    assert bout.legal("Ann", "Bo") == {"break-out", "wait", "drop"} | attacks
    assert bout.do("strike Cy Ann", "=1 / =1") == "missed"


def test_each_hold_is_broken_on_its_own(oath):
    bout = oath().hold("Bo", "Ann", 1)
    bout.do("grapple Cy Ann", "=2")
    with pytest.raises(AmbiguousInput, match="Bo or Cy"):
        bout.do("break-out Ann", "=4 / =0")
    bout.do("break-out Ann Bo", "=4 / =0")
    assert bout.holds == ["Cy holds Ann 2"]


def test_a_holder_acts_freely_but_cannot_move(oath):
    bout = oath().hold("Ann", "Bo", 1)
    assert bout.legal("Ann", "Cy") == {"grapple", "strike", "throw", "slam", "lift", "wait"}
    assert "must haul or release" in bout.refusal("move Ann")
    assert bout.do("strike Cy Ann", "=1 / =1") == "missed"


def test_a_holder_who_is_held_counts_as_held_but_can_resist(oath):
    bout = oath().hold("Ann", "Bo", 1).hold("Cy", "Ann", 1)
    assert bout.legal("Ann", "Bo") == {"release", "wait"}
    assert bout.do("break-out Bo Ann", "=1 / =1") == "stuck"


def test_nobody_has_more_than_two_others(oath):
    bout = oath().hold("Cy", "Ann", "carried")
    bout.do("grapple Cy Bo", "=1 / =0")
    assert "Cy already has hold of 2 others" in bout.refusal("grapple Cy Di")
    assert "hold of 2 others" in bout.refusal("lift Cy Di")
    assert "lift" in bout.legal("Cy", "Bo")


@pytest.mark.parametrize("move", ["grapple", "lift"])
def test_no_ring_of_holds_however_long(oath, move):
    bout = oath().hold("Ann", "Bo", "carried").hold("Bo", "Cy", 1).hold("Cy", "Di", 1)
    assert "their own target" in bout.refusal(f"{move} Ann Ann", force=True)
    assert "Ann has hold of Bo. " in bout.refusal(f"{move} Bo Ann", force=True)
    assert "through someone else" in bout.refusal(f"{move} Di Ann", force=True)


def test_the_gm_cannot_make_a_hold_that_no_fight_could_contain(oath):
    bout = oath(Di="conditions=unconscious").hold("Ann", "Bo", 1)
    for pair, why in (("Bo Ann", "has hold of them"), ("Bo Bo", "themselves"), ("Di Bo", "is out")):
        with pytest.raises(IllegalMove, match=why):
            bout.hold(*pair.split(), 1)


@pytest.mark.parametrize("grip", ["0", "1000", "neck", "dragged:2"])
def test_a_hold_by_hand_is_a_strength(oath, grip):
    with pytest.raises(UnreadableInput, match="A hold in Oath is a strength"):
        oath().hold("Ann", "Bo", grip)


def test_a_second_grapple_points_to_tighten(oath):
    bout = oath().hold("Ann", "Bo", 1).hold("Cy", "Di", "carried")
    assert "Use tighten" in bout.refusal("grapple Ann Bo", force=True)
    assert "Put them down first" in bout.refusal("grapple Cy Di")


@pytest.mark.parametrize("grip", [2, "hauled:2", "carried"])
@pytest.mark.parametrize(
    ("event", "told"),
    [
        (lambda bout: bout.hurt("Ann", 30), "Ann is out, so Bo is free of them."),
        (lambda bout: bout.mark("Ann", "dead"), "Ann is out, so Bo is free of them."),
        (lambda bout: bout.gm(Remove("Ann")), "Ann is gone, so Bo is free of them."),
        (lambda bout: bout.gm(Remove("Bo")), "Bo is gone, so Ann lets go."),
        (
            lambda bout: bout.do("throw Cy Ann", "=1 / =1 / =0", dodge="no"),
            "Ann is thrown, so Bo is free of them.",
        ),
        (
            lambda bout: bout.do("throw Cy Bo", "=1 / =1 / =0", dodge="no"),
            "Bo is thrown out of Ann's hold.",
        ),
    ],
)
def test_what_ends_a_hold_or_carry(oath, grip, event, told):
    bout = oath().hold("Ann", "Bo", grip)
    assert event(bout).followed[-1] == told
    assert bout.holds == []


def test_a_hold_outlasts_the_held_fighters_consciousness(oath):
    bout = oath().hold("Ann", "Bo", 2)
    bout.hurt("Bo", 20)
    assert bout.holds == ["Ann holds Bo 2"]


def test_releasing_takes_no_action(oath):
    bout = oath().hold("Ann", "Bo", 2)
    assert bout.do("release Ann") == "done"
    assert (bout.holds, bout["Ann"].spent) == ([], 0)
