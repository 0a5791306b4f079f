"""Blows, shots, moves on items, and throws, on and off the map."""

import pytest

from tussle.errors import AmbiguousInput, IllegalMove


@pytest.mark.parametrize(
    ("multiplier", "net", "damage"), [(3, 2, 6), (0.5, 1, 1), (0.5, 5, 3), (0.45, 1, 0)]
)
def test_a_blow_is_net_times_multiplier_with_halves_up_plus_strbod(oath, multiplier, net, damage):
    bout = oath(Ann=f"item=Rod item-multiplier={multiplier}")
    bout.do("strike Ann Cy", f"={net} / =0", weapon="Rod")
    assert (bout["Cy"].damage, bout["Cy"].lethal) == (damage + 4, 0)


def test_hands_and_plain_items_have_a_multiplier_of_one(oath):
    bout = oath(Ann="item=Axe item-multiplier=3", Bo="item=Rod")
    assert bout.do("strike Ann Cy", "=3 / =1") == "hit damage=6"
    ruled = bout.do("strike Bo Cy", "=3 / =1", weapon="Rod")
    assert (ruled.text, ruled.needs("attack")) == (
        "Bo strikes Cy with the Rod for 5 damage.",
        "3d10 7+",
    )


def test_toughness_comes_off_each_wound_to_no_less_than_nothing(oath):
    bout = oath(Cy="toughness=6")
    assert [bout.do("strike Ann Cy", f"={n} / =0").figures["damage"] for n in (1, 3, 4)] == [
        0,
        1,
        2,
    ]
    assert bout["Cy"].damage == 3


def test_a_shot_has_flat_damage_and_any_range(oath):
    bout = oath(Ann="item=Bow item-damage=9 item-multiplier=2").place(Ann="0,0", Cy="40,0")
    assert bout.do("shoot Ann Cy", "=3 / =1") == "hit damage=13"
    assert bout["Cy"].damage == 13


def test_a_shot_needs_a_ranged_weapon(oath):
    assert "nothing to shoot with" in oath(Ann="item=Rod").refusal("shoot Ann Bo", force=True)
    assert "until the Longbow has a Damage" in oath(Ann="item=Longbow").refusal("shoot Ann Bo")


@pytest.mark.parametrize(
    ("dice", "expected", "bearer"),
    [("=1 / =1", "missed", "Bo"), ("=3 / =1 / =2", "kept", "Bo"), ("=3 / =1 / =1", "taken", "Ann")],
)
def test_a_grab_is_kept_by_matching_the_net(oath, dice, expected, bearer):
    bout = oath(Bo="item=Rod")
    ruled = bout.do("grab Ann Bo", dice)
    assert (ruled, ruled.needs("attack"), ruled.needs("dodge")) == (expected, "5d10 9+", "3d10 7+")
    assert [name for name in ("Ann", "Bo") if bout.items(name)] == [bearer]
    assert bout["Bo"].spent == 1  # for the dodge, as the StrBod roll is free


@pytest.mark.parametrize("move", ["grab", "disarm", "destroy"])
def test_a_move_on_an_item_is_at_its_difficulty(oath, move):
    bout = oath(Bo="item=Ring item-difficulty=10")
    assert bout.do(f"{move} Ann Bo", "=0 / =0").needs("attack") == "5d10 10+"
    assert "Cy has nothing in hand" in bout.refusal(f"{move} Ann Cy", force=True)


def test_one_of_several_items_must_be_named(oath):
    bout = oath(Eve={"strbod": 0, "items": ["Rod", "Relic"]})
    with pytest.raises(AmbiguousInput, match="Rod or Relic"):
        bout.do("grab Ann Eve", "=1", dodge="no")
    bout.do("grab Ann Eve", "=1", dodge="no", item="rel")
    assert (bout.items("Ann"), bout.items("Eve")) == (["Relic"], ["Rod"])


def test_two_items_of_one_name_stay_two(oath):
    bout = oath(Ann="item=Knife", Bo="item=Knife")
    bout.do("grab Ann Bo", "=1 / =0 / =0")
    bout.do("drop Ann", item="Knife #2")
    assert ([item.owner for item in bout["Ann"].items], bout.ground) == (["Ann"], {"Knife": None})


def test_a_disarmed_item_flies_by_the_shortfall(oath):
    bout = oath(Bo="item=Rod").place(Ann="0,0", Bo="0,1")
    assert bout.do("disarm Ann Bo", "=2 / =0 / =2") == "kept"
    assert bout.do("disarm Ann Bo", "=4 / =1 / =1", direction="w") == "disarmed hexes=2"
    assert (bout.items("Ann"), bout.items("Bo"), bout.ground) == ([], [], {"Rod": "-2,1"})


def test_an_item_is_picked_up_from_the_next_hex_for_an_action(oath):
    bout = oath(Bo="item=Rod").place(Ann="2,0", Bo="0,0", Cy="1,0")
    bout.do("drop Bo")
    assert "Nothing lies within" in bout.refusal("pick-up Ann", force=True)
    bout.do("pick-up Cy")
    assert (bout.items("Cy"), bout.ground, bout["Cy"].spent, bout["Bo"].spent) == (
        ["Rod"],
        {},
        1,
        0,
    )
    assert "nothing in hand" in bout.refusal("drop Bo", force=True)


def test_an_item_breaks_when_its_damage_reaches_its_hit_points(oath):
    items = [{"name": "Rod", "toughness": 4, "hp": 3}, {"name": "Egg", "hp": 0}]
    bout = oath(Eve={"toughness": 9, "items": items}).place(Eve="3,3")
    assert bout.do("destroy Ann Eve", "=2", item="Rod", dodge="no") == "hit damage=2"
    assert bout.items("Eve") == ["Rod", "Egg"]
    assert bout.do("destroy Ann Eve", "=1", item="Rod", dodge="no").followed == [
        "Eve's Rod breaks."
    ]
    assert (bout.items("Eve"), bout["Eve"].damage, bout.ground) == (["Egg"], 0, {"Rod": "3,3"})
    assert bout["Eve"].items[0].wear == 0
    assert "pick-up" not in bout.legal("Ann")


def test_the_gm_decides_on_an_item_with_no_hit_points(oath):
    bout = oath(Bo="item=Rod")
    ruled = bout.do("destroy Ann Bo", "=5 / =0")
    assert (ruled, bout.items("Bo")) == ("hit damage=9", ["Rod"])
    assert "the GM says if it breaks" in ruled.notes[-1]


@pytest.mark.parametrize(
    ("house", "dice", "expected"),
    [
        ("", "=1 / =1", "missed"),
        ("", "=1 / =0 / =3 / =1", "thrown hexes=2"),
        ("", "=1 / =0 / =1 / =1", "stood"),
        ("", "=5 / =0 / =1 / =2", "stood"),
        ("throw-tie=thrown", "=1 / =0 / =1 / =1", "thrown hexes=0"),
        ("throw-tie=thrown", "=1 / =0 / =1 / =2", "stood"),
    ],
)
def test_a_throw_goes_to_the_stronger(oath, house, dice, expected):
    bout = oath(house)
    assert bout.do("throw Ann Bo", dice) == expected
    assert bout.conditions("Bo") == ({"prone"} if "thrown" in expected else set())
    assert (bout["Bo"].damage, bout["Ann"].spent, bout["Bo"].spent) == (0, 1, 1)


def test_a_slam_is_for_nines_and_does_strbod_and_one_a_hex(oath):
    bout = oath(Bo="toughness=1")
    ruled = bout.do("slam Ann Bo", "=1 / =0 / =3 / =0")
    assert [roll.needs for roll in ruled.rolls.values()] == ["9+", "7+", "7+", "7+"]
    assert (bout["Bo"].damage, bout.conditions("Bo")) == (4 + 3 - 1, {"prone"})


@pytest.mark.parametrize(("choice", "lands"), [({"direction": "ne"}, "2,-1"), ({}, "0,3")])
def test_the_thrower_picks_the_direction_or_it_is_straight_away(oath, choice, lands):
    bout = oath().place(Ann="0,0", Bo="0,1")
    bout.do("throw Ann Bo", "=1 / =0 / =2 / =0", **choice)
    assert bout.at("Bo") == lands


def test_no_direction_is_asked_when_it_cannot_matter(oath):
    bout = oath("throw-tie=thrown").place(Ann="0,0", Bo="0,1")
    assert bout.do("throw Ann Bo", "=1 / =0 / =0 / =0").asked == ["dodge"]
    assert bout.do("throw Ann Cy", "=1 / =0 / =2 / =0").asked == ["dodge"]
    assert (bout.at("Bo"), bout.at("Cy")) == ("0,1", None)


@pytest.mark.parametrize(
    "move", ["grapple", "pry", "strike", "grab", "disarm", "destroy", "throw", "slam", "lift"]
)
def test_a_move_on_another_needs_the_same_or_the_next_hex(oath, move):
    bout = oath(Bo="item=Rod").hold("Bo", "Di", 1).place(Ann="0,0")
    assert move in bout.legal("Ann", "Bo")
    assert move in bout.place(Bo="1,-1").legal("Ann", "Bo")
    assert "2 hexes away" in bout.place(Bo="1,1").refusal(f"{move} Ann Bo")


def test_a_pair_in_a_hold_are_in_reach_wherever_the_gm_makes_it(oath):
    bout = oath("held-may-act=on").place(Ann="0,0", Bo="5,0").hold("Ann", "Bo", 1)
    assert "strike" in bout.legal("Ann", "Bo") & bout.legal("Bo", "Ann")


def test_moving_takes_an_action_and_goes_up_to_move(oath):
    bout = oath(Bo="move=7").place(Ann="0,0", Bo="0,0")
    assert "5 hexes away, and Ann can move 4" in bout.refusal("move Ann", to="5,0")
    assert bout.do("move Ann", to="4,0").text == "Ann moves to 4,0."
    bout.do("move Bo", to="7,0")
    bout.do("move Bo")
    assert (bout.at("Ann"), bout.at("Bo"), bout["Ann"].spent) == ("4,0", "7,0", 1)


def test_a_move_comes_free_before_an_attack(oath):
    bout = oath().place(Ann="0,0", Bo="5,0", Cy="9,0")
    assert "can move 4" in bout.refusal("grapple Ann Cy", to="8,0")
    bout.do("lift Ann Bo", "=0", to="4,0")
    assert (bout.at("Ann"), bout["Ann"].spent) == ("4,0", 1)


def test_no_free_move_comes_before_waiting(oath):
    with pytest.raises(IllegalMove, match="takes no destination"):
        oath().do("wait Ann", to="1,0")
