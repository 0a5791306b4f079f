"""Lifting, hauling, and the dice that a load holds down."""

import pytest


@pytest.mark.parametrize(("target", "needed"), [("Bo", 2), ("Di", 3)])
def test_a_lift_takes_three_successes_or_two_for_health_two(oath, target, needed):
    bout = oath()
    assert bout.do(f"lift Cy {target}", f"={needed - 1}") == "too-heavy"
    assert (bout.holds, bout["Cy"].spent) == ([], 1)
    assert bout.do(f"lift Cy {target}", f"={needed}") == f"lifted held_down={needed}"
    assert bout.holds == [f"Cy carries {target}"]


def test_more_successes_hold_down_no_more_dice(oath):
    assert oath().do("lift Cy Di", "=6") == "lifted held_down=3"


def test_someone_who_resists_is_not_lifted(oath):
    bout = oath(Di="conditions=unconscious")
    assert bout.do("lift Cy Bo", resist="yes") == "refused"
    assert (bout.holds, bout["Cy"].spent, bout["Bo"].spent) == ([], 0, 0)
    assert bout.do("lift Cy Di", "=3", resist="yes").result == "lifted"


def test_someone_in_anothers_hold_is_not_lifted(oath):
    assert "Ann holds Bo" in oath().hold("Ann", "Bo", 1).refusal("lift Cy Bo")


@pytest.mark.parametrize("move", ["lift", "haul"])
def test_nobody_is_picked_up_twice(oath, move):
    bout = oath().hold("Cy", "Bo", "hauled:1")
    assert "already carrying" in bout.refusal(f"{move} Cy Bo", force=True)


def test_held_down_dice_are_missing_from_strbod_rolls_and_damage(oath):
    bout = oath()
    bout.do("lift Cy Bo", "=2")
    ruled = bout.do("slam Cy Ann", "=1 / =2 / =0", dodge="no")
    assert (ruled.needs("attack"), ruled.needs("heave")) == ("4d10 9+", "4d10 7+")
    assert ruled == f"thrown hexes=2 damage={6 - 2 + 2}"
    assert bout.do("strike Cy Di", "=1", dodge="no") == f"hit damage={1 + 6 - 2}"


def test_loads_add_up_and_slow_the_carrier(oath):
    bout = oath().place(Cy="0,0")
    bout.do("lift Cy Bo", "=2")
    assert bout.do("lift Cy Di", "=3").needs("lift") == "4d10 7+"
    assert "2 hexes away, and Cy can move 1." in bout.refusal("move Cy", to="2,0")
    bout.do("move Cy", to="1,0")
    assert bout.at("Cy") == bout.at("Bo") == bout.at("Di") == "1,0"


def test_a_load_can_leave_no_move_at_all(oath):
    bout = oath(Cy="move=1").place(Cy="0,0").hold("Cy", "Di", "carried")
    assert "can move 0." in bout.refusal("move Cy", to="1,0")


def test_the_lifted_come_into_the_carriers_hex(oath):
    bout = oath().place(Cy="0,0", Bo="1,0")
    bout.do("lift Cy Bo", "=2")
    assert bout.at("Bo") == "0,0"


def test_a_load_on_a_load_goes_along(oath):
    bout = oath().place(Cy="0,0").hold("Cy", "Ann", "carried").hold("Ann", "Bo", "carried")
    bout.do("move Cy", to="0,3")
    assert bout.at("Bo") == "0,3"


def test_a_load_that_holds_or_is_held_anchors_the_carrier(oath):
    bout = oath().hold("Cy", "Bo", "carried").hold("Ann", "Bo", 1)
    assert "Ann has hold of Bo" in bout.refusal("move Cy")
    bout.do("release Ann Bo")
    assert "Bo holds Di" in bout.hold("Bo", "Di", 1).refusal("move Cy")


def test_others_holds_do_not_stop_a_bystander(oath):
    assert oath().hold("Ann", "Bo", 1).do("move Cy") == "done"


def test_the_willing_act_react_and_roll_free_at_one_harder(oath):
    bout = oath(Bo="item=Rod").hold("Cy", "Bo", "carried")
    assert bout.do("strike Bo Ann", "=0 / =0").needs("attack") == "3d10 8+"
    ruled = bout.do("grab Ann Bo", "=1 / =0 / =1")
    assert [roll.needs for roll in ruled.rolls.values()] == ["9+", "8+", "8+"]
    assert bout.do("strike Cy Ann", "=0 / =0").needs("attack") == "4d10 7+"


def test_the_hauled_struggle_at_the_usual_difficulty(oath):
    ruled = oath().hold("Cy", "Bo", "hauled:2").do("break-out Bo Cy", "=0 / =0")
    assert (ruled.needs("effort"), ruled.needs("resist")) == ("3d10 7+", "4d10 7+")


@pytest.mark.parametrize("phrase", ["put-down Cy Bo", "put-down Bo Cy"])
def test_either_can_end_a_willing_carry_for_free(oath, phrase):
    bout = oath().hold("Cy", "Bo", "carried")
    assert "Get down first" in bout.refusal("move Bo")
    assert bout.do(phrase).text == "Cy puts Bo down."
    assert (bout.holds, bout["Cy"].spent, bout["Bo"].spent) == ([], 0, 0)


def test_a_willing_carry_is_no_hold(oath):
    bout = oath().hold("Cy", "Bo", "carried")
    assert not {"tighten", "squeeze", "haul"} & bout.legal("Cy", "Bo")
    assert "break-out" not in bout.legal("Bo", "Cy")


def test_hauling_holds_down_the_hold_and_ends_other_holds(oath):
    bout = oath().hold("Cy", "Bo", 2).hold("Ann", "Bo", 5).hold("Ann", "Di", 1)
    ruled = bout.do("haul Cy Bo")
    assert (ruled, ruled.followed) == ("lifted held_down=2", ["Bo is hauled out of Ann's hold."])
    assert (bout.holds, bout["Cy"].spent) == (["Cy hauls Bo 2", "Ann holds Di 1"], 1)
    assert bout.do("move Cy") == "done"


def test_the_hauled_are_put_down_still_held_and_not_by_themselves(oath):
    bout = oath().hold("Cy", "Bo", "hauled:2")
    assert "put-down" not in bout.legal("Bo", "Cy")
    bout.do("put-down Cy Bo")
    assert bout.holds == ["Cy holds Bo 2"]
    assert "not carrying" in bout.refusal("put-down Cy Bo")


def test_hauling_needs_the_dice(oath):
    bout = oath().hold("Cy", "Bo", "carried").hold("Cy", "Di", 5)
    assert "takes 5 StrBod dice to haul, and Cy has 4" in bout.refusal("haul Cy Di", force=True)
    assert bout.hold("Cy", "Di", 4).do("haul Cy Di") == "lifted held_down=4"


def test_the_load_follows_the_hold(oath):
    bout = oath().hold("Ann", "Bo", "hauled:3")
    bout.do("break-out Bo Ann", "=2", resist="no")
    assert bout.do("squeeze Ann Bo", "=0").needs("attack") == "3d10 7+"
    bout.do("tighten Ann Bo", "=4")
    assert bout.holds == ["Ann hauls Bo 4"]
    assert bout.do("tighten Ann Bo", "=5").followed == [
        "Ann cannot bear the load, and puts Bo down."
    ]
    assert bout.holds == ["Ann holds Bo 5"]


def test_an_overloaded_carrier_keeps_the_willing_load(oath):
    bout = oath().hold("Ann", "Bo", "carried").hold("Ann", "Di", "hauled:2")
    bout.do("tighten Ann Di", "=3")
    assert bout.holds == ["Ann carries Bo", "Ann holds Di 3"]


def test_the_prone_neither_move_nor_carry_until_they_stand(oath):
    bout = oath().hold("Cy", "Bo", 1)
    bout.mark("Cy", "prone")
    for phrase in ("lift Cy Di", "haul Cy Bo", "move Cy"):
        assert "must stand first" in bout.refusal(phrase)
    bout.do("stand Cy")
    assert (bout.conditions("Cy"), bout["Cy"].spent) == (set(), 1)
    assert "already standing" in bout.refusal("stand Cy")


def test_a_carrier_who_goes_prone_puts_everyone_down(oath):
    bout = oath().hold("Ann", "Di", 1).hold("Cy", "Bo", "carried").hold("Cy", "Di", "hauled:1")
    bout.mark("Cy", "prone")
    assert bout.holds == ["Ann holds Di 1", "Cy holds Di 1"]


def test_someone_only_held_stays_in_their_own_hex(oath):
    bout = oath().place(Ann="0,0", Bo="1,0")
    bout.do("grapple Ann Bo", "=1 / =0")
    assert bout.at("Bo") == "1,0"


def test_the_unconscious_do_not_get_down_or_lift(oath):
    bout = oath(Bo="conditions=unconscious").hold("Cy", "Bo", "carried")
    assert bout.refusal("put-down Bo Cy") == bout.refusal("lift Bo Di") == "Bo is unconscious."
