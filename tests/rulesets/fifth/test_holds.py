"""Grapples, shoves, escapes, pins and rope, clause by clause."""

import pytest

from tests.fights import say
from tussle.engine.holds import ESCAPE_DC, NAMED
from tussle.errors import AmbiguousInput, MissingStat, UnreadableInput
from tussle.referee.commands import Hold, House, Undo

OLD = "edition=2014"
ARM = (
    "item=Arm item-kind=natural item-attack=5 item-damage=1d4 item-reach=10 item-escape-dc=14 "
    "item-inflicts=restrained"
)


def test_in_2024_the_target_saves_with_the_likelier_ability(fifth):
    bout = fifth()
    assert bout.do("grapple Ann Bo", "11") == "missed"
    ruled = bout.do("grapple Ann Bo", "10")
    assert (ruled, ruled.terms("save")) == ("held dc=13", ["Dex save +2"])
    assert ruled.notes == ["The DC is 13: 8, Str +3, proficiency +2."]
    assert (bout.holds, bout.conditions("Bo")) == (["Ann holds Bo 13"], {"grappled"})


def test_the_target_can_pick_the_other_ability(fifth):
    assert fifth().do("grapple Ann Bo", "11", using="str") == "held dc=13"


def test_the_likelier_ability_counts_disadvantage(fifth):
    ruled = fifth(Bo="conditions=restrained").do("grapple Ann Bo", "12")
    assert (ruled, ruled.terms("save")) == ("missed", ["Str save +1"])


def test_a_monk_of_2024_sets_the_dc_with_dex(fifth):
    assert fifth(Ann="dex=20 unarmed-ability=dex").do("grapple Ann Bo", "1") == "held dc=15"


def test_only_an_attack_has_natural_ones_and_twenties(fifth):
    assert fifth(Bo="dex-save=12").do("grapple Ann Bo", "1") == "missed"
    assert fifth(Ann="str=30 pb=6").do("grapple Ann Bo", "20") == "held dc=24"


def test_in_2014_a_tie_changes_nothing(fifth):
    bout = fifth(OLD)
    assert bout.do("grapple Ann Bo", "9 / 10") == "missed"
    assert bout.do("grapple Ann Bo", "10 / 10") == "held"
    assert bout.do("break-out Bo Ann", "11 / 10") == "stuck"
    assert bout.do("break-out Bo Ann", "12 / 10") == "free"
    assert (bout.holds, bout.conditions("Bo")) == ([], set())


def test_the_merely_incapacitated_still_save_in_2024_only(fifth):
    ruled = fifth(OLD, Bo="conditions=incapacitated").do("shove Ann Bo")
    assert (ruled, ruled.notes) == ("down", ["The target is incapacitated, so there is no roll."])
    assert fifth(Bo="conditions=incapacitated").do("shove Ann Bo", "11") == "stood"
    ruled = fifth(Bo="conditions=stunned").do("shove Ann Bo")
    assert (ruled, ruled.notes[-1]) == ("down", "The target is stunned, and fails with no roll.")


def test_a_hold_keeps_its_form_when_the_edition_changes(fifth):
    bout = fifth(OLD).hold("Ann", "Bo", "grappled")
    bout.gm(House({"edition": "2024"}))
    assert bout.do("break-out Bo Ann", "12 / 10") == "free"


@pytest.mark.parametrize("move", ["grapple", "shove"])
@pytest.mark.parametrize(
    ("ann", "bo", "allowed"),
    [
        ("medium", "large", True),
        ("medium", "huge", False),
        ("small", "medium", True),
        ("small", "large", False),
        ("tiny", "medium", False),
        ("huge", "tiny", True),
    ],
)
def test_the_target_is_at_most_one_size_larger(fifth, move, ann, bo, allowed):
    bout = fifth(Ann=f"size={ann}", Bo=f"size={bo}")
    assert (move in bout.legal("Ann", "Bo")) == allowed
    assert allowed or "Bo is too large" in bout.refusal(f"{move} Ann Bo")


def test_immunity_refuses_a_grapple_unless_the_gm_forces_it(fifth):
    bout = fifth(Bo="immune=grappled")
    assert bout.refusal("grapple Ann Bo") == "Bo is immune to being grappled."
    assert bout.do("grapple Ann Bo", "1", force=True) == "held dc=13"
    assert bout.conditions("Bo") == {"grappled"}


def test_one_who_cannot_be_prone_can_still_be_pushed(fifth):
    bout = fifth(Bo="immune=prone")
    ruled = bout.do("shove Ann Bo", "1")
    assert (ruled, ruled.notes[-1]) == ("stood", "The target is immune to being prone.")
    assert bout.do("shove Ann Bo", "1", effect="push") == "pushed"


def test_each_hand_holds_one(fifth):
    bout = fifth(Ann="item=Club item-attack=5", Di="hands=0").hold("Ann", "Bo", "grappled")
    assert bout.do("strike Ann Di", "1") == "missed"
    bout.do("grapple Ann Cy", "1")
    assert "no hand free" in bout.refusal("grapple Ann Di")
    assert "no hand free for the Club" in bout.refusal("strike Ann Di", weapon="Club")
    assert bout.do("strike Ann Di", "1", weapon="Unarmed Strike") == "missed"
    assert bout.do("shove Ann Di", "1") == "down"
    assert "no hand to grapple with" in bout.refusal("grapple Di Ann")
    bout.do("release Ann Bo")
    assert bout.do("grapple Ann Di", "1") == "held dc=13"


@pytest.mark.parametrize("house", ["", OLD])
def test_one_who_is_held_and_prone_cannot_stand(fifth, house):
    bout, wins = fifth(house), "20 / 1" if house else "1"
    bout.do("grapple Ann Bo", wins)
    assert bout.do("shove Ann Bo", wins) == "down"
    assert bout.refusal("stand Bo") == "Bo is grappled, and so has a speed of 0. Break out first."
    bout.do("release Ann Bo")
    bout.do("stand Bo")
    assert bout.conditions("Bo") == set()


def test_two_hold_each_other_and_an_escape_ends_one_hold(fifth):
    bout = fifth().hold("Ann", "Bo", "grappled").hold("Bo", "Ann", "grappled")
    assert bout.do("break-out Ann Bo", "7") == "stuck"
    assert bout.do("break-out Ann Bo", "8") == "free"
    assert (bout.holds, bout.conditions("Ann")) == (["Ann holds Bo 13"], set())


def test_one_held_by_two_is_grappled_until_free_of_both(fifth):
    bout = fifth().hold("Ann", "Bo", "grappled").hold("Cy", "Bo", "grappled")
    bout.do("break-out Bo Cy", "8")
    assert (bout.holds, bout.conditions("Bo")) == (["Ann holds Bo 13"], {"grappled"})


def test_two_limbs_on_one_creature_are_escaped_one_by_one(fifth):
    bout = fifth(Bo=f"{ARM} item-holds=2").hold("Bo", "Ann", "Arm")
    assert bout.do("strike Bo Ann", "9 9 / 1") == "held damage=1 dc=14"
    assert [hold.key for hold in bout.fight.holds] == ["Arm", "Arm #2"]
    bout.do("break-out Ann Bo", "11", hold="Arm")
    assert bout.conditions("Ann") == {"grappled", "restrained"}
    assert bout.do("strike Bo Ann", "9 9 / 1") == "held damage=1 dc=14"
    assert [hold.key for hold in bout.fight.holds] == ["Arm #2", "Arm"]


@pytest.mark.parametrize(
    "condition", ["incapacitated", "stunned", "paralyzed", "petrified", "unconscious", "dead"]
)
def test_an_incapacitated_holder_lets_go_and_can_do_nothing(fifth, condition):
    bout = fifth(Bo=f"{ARM} item-holds=2").hold("Bo", "Ann", "Arm").hold("Bo", "Cy", "Arm")
    bout.hold("Di", "Bo", "grappled").mark("Bo", condition)
    assert bout.holds == ["Di holds Bo 12"]
    assert bout.conditions("Ann") == bout.conditions("Cy") == set()
    assert bout.legal("Bo", "Di") <= {"wait"}
    bout.gm(Undo())
    assert bout.conditions("Ann") == {"grappled", "restrained"}


def test_a_condition_from_elsewhere_outlasts_the_hold(fifth):
    bout = fifth(Ann="conditions=restrained", Bo=ARM).hold("Bo", "Ann", "Arm")
    bout.do("release Bo Ann")
    assert bout.conditions("Ann") == {"restrained"}


def test_a_hold_brings_no_condition_to_which_its_victim_is_immune(fifth):
    bout = fifth(Ann="immune=restrained", Bo=ARM).hold("Bo", "Ann", "Arm")
    assert bout.conditions("Ann") == {"grappled"}


def test_a_hold_ends_with_the_weapon_that_has_it(fifth):
    bout = fifth(Bo="item=Whip item-escape-dc=12").hold("Bo", "Ann", "Whip").hold("Bo", "Cy", 9)
    assert "Ann is free of Bo." in bout.do("drop Bo").followed
    assert bout.holds == ["Bo holds Cy 9"]


@pytest.mark.parametrize(("word", "result"), [("trip", "down"), ("push", "pushed")])
def test_the_prompt_has_a_word_for_each_sort_of_shove(fifth, word, result):
    referee = fifth(Bo="conditions=stunned").referee
    assert say(referee, f"ann {word} bo").reports[0].result == result


def test_taking_grappled_off_ends_the_holds_on_that_fighter(fifth):
    bout = fifth(Bo=ARM).hold("Bo", "Ann", "Arm").hold("Di", "Cy", "grappled")
    assert "Ann is free of Bo." in bout.mark("Ann", "grappled", off=True).followed
    assert (bout.holds, bout.conditions("Ann")) == (["Di holds Cy 12"], set())


def test_off_the_map_a_push_ends_only_holds_of_five_feet(fifth):
    bout = fifth(Bo=ARM).hold("Bo", "Ann", "grappled").hold("Bo", "Cy", "Arm").hold("Di", "Bo", 9)
    ruled = bout.do("shove Ann Bo", "1", effect="push")
    assert (ruled, bout.holds) == ("pushed", ["Bo holds Cy 14"])
    assert ruled.notes[-1] == "The push ends the holds that the target is in."


def test_on_the_map_a_push_ends_a_hold_that_no_longer_reaches(fifth):
    bout = fifth(Bo=ARM).place(Ann="0,0", Bo="1,1").hold("Bo", "Ann", "grappled")
    bout.hold("Bo", "Ann", "Arm").do("shove Ann Bo", "1", effect="push")
    assert (bout.at("Bo"), bout.holds) == ("2,2", ["Bo holds Ann 14"])
    bout.place(Bo="3,3")
    assert (bout.holds, bout.conditions("Ann")) == ([], set())


@pytest.mark.parametrize(
    ("house", "grip", "written"),
    [
        ("", "grappled", "11"),
        (OLD, "grappled", "grappled"),
        (OLD, "17", "17"),
        ("", "arm", "Arm:14"),
        ("", "Arm:9", "Arm:9"),
        ("", "Arm #2", "Arm #2:14"),
        (OLD, "hand #2", "hand #2:grappled"),
        (OLD, "pinned", "pinned"),
    ],
)
def test_the_ways_to_write_a_hold(fifth, house, grip, written):
    assert fifth(house, Bo=ARM).hold("Bo", "Ann", grip).fight.holds[0].written == written


@pytest.mark.parametrize(
    ("grip", "fault"), [("Tail", "no attack of Bo, who has Arm"), (0, "limit")]
)
def test_a_hold_that_cannot_be_read(fifth, grip, fault):
    with pytest.raises(UnreadableInput, match=fault):
        fifth(Bo=ARM).hold("Bo", "Ann", grip)


def test_an_attack_with_no_escape_dc_has_ten_more_than_athletics(fifth):
    bout = fifth(OLD, Bo="athletics=5 item=Bite item-attack=5 item-grabs=yes")
    assert bout.do("strike Bo Ann", "9") == "held dc=15"
    assert bout.do("break-out Ann Bo", "12") == "free"


def test_a_pin_restrains_both_until_the_hold_ends(fifth):
    bout = fifth(OLD, Ann="feats=grappler")
    assert "no hold on Bo" in bout.refusal("pin Ann Bo")
    bout.hold("Ann", "Bo", "grappled")
    assert bout.do("pin Ann Bo", "9 / 10") == "missed"
    assert bout.do("pin Ann Bo", "10 / 10") == "pinned"
    assert bout.holds == ["Ann pins Bo pinned"]
    assert (bout.conditions("Ann"), bout.conditions("Bo")) == (
        {"restrained"},
        {"grappled", "restrained"},
    )
    assert bout.refusal("pin Ann Bo") == "Bo is already pinned."
    bout.hold("Ann", "Bo", "grappled")
    assert (bout.conditions("Ann"), bout.conditions("Bo")) == (set(), {"grappled"})


@pytest.mark.parametrize(("house", "ann"), [("", "feats=grappler"), (OLD, "")])
def test_only_the_feat_of_2014_pins(fifth, house, ann):
    bout = fifth(house, Ann=ann).hold("Ann", "Bo", "grappled")
    assert bout.refusal("pin Ann Bo") == "A pin needs the Grappler feat of 2014."


@pytest.mark.parametrize("house", ["", OLD])
def test_a_rope_needs_dc_10_and_outlasts_the_hold(fifth, house):
    bout = fifth(house)
    assert "must be grappled" in bout.refusal("tie Cy Bo")
    bout.hold("Ann", "Bo", "grappled")
    assert bout.do("tie Cy Bo", "8") == "missed"
    assert bout.do("tie Cy Bo", "9") == "tied"
    assert "already tied" in bout.refusal("tie Cy Bo")
    bout.do("release Ann Bo")
    assert bout.conditions("Bo") == {"restrained"}
    assert bout.do("slip Bo", "12") == "stuck"
    assert bout.do("slip Bo", "18", using="str") == "stuck"
    assert bout.do("slip Bo", "19", using="str") == "free"
    assert bout.conditions("Bo") == set()


@pytest.mark.parametrize("condition", ["restrained", "incapacitated"])
def test_others_who_can_be_tied_and_untied(fifth, condition):
    bout = fifth(Bo=f"conditions={condition}").place(Ann="0,0", Bo="1,0", Cy="3,0")
    assert "out of reach" in bout.refusal("tie Cy Bo")
    assert bout.do("tie Ann Bo", "10") == "tied"
    assert "out of reach" in bout.refusal("untie Cy Bo")
    bout.do("untie Ann Bo")
    assert (bout.fight.bonds, bout.conditions("Bo")) == ((), {condition})


def test_a_bond_that_the_gm_sets_has_its_own_dc(fifth):
    bout = fifth()
    bout.gm(Hold("nobody", "Bo", "20"))
    assert bout.do("slip Bo", "17") == "stuck"
    assert bout.do("slip Bo", "18") == "free"
    with pytest.raises(UnreadableInput, match="written as their DC"):
        bout.gm(Hold("nobody", "Bo", "tight"))


def test_a_move_needs_only_the_numbers_that_it_uses(fifth):
    bout = fifth(Al="str=16", Dex="dex-save=4", Ath="athletics=5", Nil="")
    assert bout.do("grapple Al Dex", "8") == "held dc=13"
    bout.hold("Al", "Ath", "grappled")
    assert bout.do("break-out Ath Al", "8") == "free"
    assert {"grapple", "shove"} <= {o.move for o in bout.referee.options("Al", "Dex") if o.p}
    with pytest.raises(MissingStat, match="Nil has no Str"):
        bout.do("grapple Al Nil", "8")
    with pytest.raises(MissingStat, match="Dex has no Str"):
        bout.do("shove Al Dex", "8", using="str")


def test_an_escape_from_two_holders_needs_a_name(fifth):
    bout = fifth().hold("Ann", "Bo", "grappled").hold("Cy", "Bo", "grappled")
    with pytest.raises(AmbiguousInput, match="Ann or Cy"):
        bout.do("break-out Bo", "8")


def test_a_hold_tells_only_the_conditions_that_are_new(fifth):
    bout = fifth(Ann="conditions=blinded", Bo=f"{ARM},blinded,poisoned")
    assert bout.gm(Hold("Bo", "Ann", "Arm")).followed == ["Ann is restrained and poisoned."]
    assert fifth(OLD).gm(Hold("Bo", "Ann", "pinned")).followed == []


def test_a_second_limb_on_one_creature_is_not_free_for_another(fifth):
    bout = fifth(Bo=f"{ARM} item-holds=2").hold("Bo", "Ann", "Ar").hold("Bo", "Ann", "Arm #2")
    assert "holding someone else" in bout.refusal("strike Bo Cy", weapon="Arm")
    bout.place(Bo="0,0", Ann="1,0", Cy="2,0")
    assert "holding someone else" in bout.refusal("strike Bo Cy")


def test_an_attack_with_no_reach_holds_at_five_feet(fifth):
    bout = fifth(Bo="item=Net item-kind=gun item-escape-dc=10").hold("Bo", "Ann", "Net")
    assert bout.place(Bo="0,0", Ann="1,0").holds
    assert not bout.place(Ann="2,0").holds


def test_a_refusal_names_whoever_it_is_about(fifth):
    bout = fifth(Ann="size=tiny").place(Ann="0,0", Bo="1,0", Di="5,0", Cy="9,9")
    assert bout.refusal("shove Ann Bo") == "Bo is too large: more than one size larger than Ann."
    assert bout.refusal("shove Cy Di").startswith("Di is out of reach")
    assert bout.refusal("strike Cy Di").startswith("Di is out of Cy's reach")


def test_a_hold_is_told_with_its_dc_only_if_it_has_one(fifth):
    assert fifth().do("grapple Ann Bo", "1").text == "Ann grapples Bo, escape DC 13."
    styles = [
        fifth(house).hold("Ann", "Bo", "grappled").fight.holds[0].style for house in ("", OLD)
    ]
    assert styles == [ESCAPE_DC, NAMED]


def test_who_chooses_and_who_is_asked(fifth):
    bout = fifth(Ann="feats=grappler", Bo="item=Coils item-save=str_9")

    def choices(phrase):
        return [(each.who, each.key, each.habit) for each in bout.odds(phrase).choices]

    assert choices("shove Ann Bo") == [("Ann", "effect", False), ("Bo", "using", True)]
    assert choices("strike Ann Bo") == [("Ann", "grab", False), ("Bo", "using", True)]
    assert choices("help Ann Cy") == [("Ann", "how", True)]
    assert choices("strike Bo Ann") == []


def test_a_refused_escape_names_only_a_holder(fifth):
    bout = fifth().hold("Ann", "Bo", "grappled")
    assert bout.refusal("break-out Ann") == "Ann is not held by anyone."
    bout.mark("Cy", "tied")
    assert bout.refusal("break-out Cy") == "Cy is not held by anyone."


@pytest.mark.parametrize("condition", ["unconscious", "paralyzed", "tied"])
def test_the_helpless_cannot_be_handed_an_item(fifth, condition):
    bout = fifth(Ann="item=Key")
    assert "give" in bout.legal("Ann", "Cy")
    bout.mark("Cy", condition)
    assert "and can take nothing" in bout.refusal("give Ann Cy")
