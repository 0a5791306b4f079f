"""What a fighter is offered and asked, and the chances shown beside each move."""

from fractions import Fraction

import pytest

from tussle.referee import commands
from tussle.referee.referee import ASK_BY_HABIT
from tussle.referee.secrecy.viewer import Seat
from tussle.running.chances import Sketch, success

KNIFE = "item=Knife item-attack=+9/+4 item-damage=1d4 item-hands=light"


def offers(bout, move, actor, target, *seat):
    options = bout.referee.options(actor, target, *seat, odds=bool(seat))
    return [option for option in options if option.move == move]


@pytest.mark.parametrize(
    ("hold", "move", "weapons"),
    [
        ("", "disarm", ["Knife", "unarmed strike"]),
        ("", "sunder", ["Knife", "unarmed strike"]),
        ("", "opportunity", ["Knife"]),
        ("Ann Bo grappled", "squeeze", ["Knife", "unarmed strike"]),
        ("Bo Ann swallowed", "cut-free", ["Knife"]),
    ],
)
def test_a_move_is_offered_once_for_each_weapon_that_will_do(pf1, hold, move, weapons):
    bout = pf1(Ann=KNIFE, Bo="item=Hat")
    if hold:
        bout.hold(*hold.split())
    assert [option.weapon for option in offers(bout, move, "Ann", "Bo")] == weapons


def test_an_attack_of_opportunity_is_looked_for_only_in_a_turn_order(pf1):
    bout = pf1(only=("Ann", "Bo"), Ann=f"{KNIFE} initiative=9", Bo="initiative=1")
    assert offers(bout, "opportunity", "Ann", "Bo")[0].unlikely
    bout.next()
    assert not offers(bout, "opportunity", "Ann", "Bo")[0].unlikely


def test_digesting_takes_no_action(pf1):
    bout = pf1(Beast="swallow-whole=1").hold("Beast", "Bo", "swallowed")
    assert offers(bout, "digest", "Beast", "Bo")[0].free


def test_a_player_knows_the_chance_to_aid_an_npc(pf1):
    (aid,) = offers(pf1(only=("Ann", "Beast")), "aid", "Ann", "Beast", Seat("Ann"))
    assert aid.p == "9/10"  # +7 against AC 10


@pytest.mark.parametrize(
    ("move", "face", "result"), [("strike", 1, "missed"), ("drag", 20, "moved")]
)
def test_nobody_is_asked_about_a_later_attack_or_a_hazard(pf1, move, face, result):
    bout = pf1(Ann=f"{KNIFE} dice=real").hold("Ann", "Bo", "grappled")
    entry = bout.referee.submit(commands.Do(move, "Ann", "Bo", dice=str(face)), asking=ASK_BY_HABIT)
    assert (bout.referee.view().waiting, entry.reports[0].result) == (None, result)


def test_the_usual_answers_are_left_out_of_the_working(pf1):
    bout = pf1(Beast="item-attack=+8/+3")
    assert bout.do("strike Beast Bo", "19 / 1 / 19").asked == []


def test_the_holder_is_given_no_odds_for_the_way_that_the_held_escape(pf1):
    odds = pf1().hold("Ann", "Bo", "grappled").odds("drag Ann Bo", hazard="yes")
    assert ("using" in odds.assumed, odds.otherwise(pf1().ruleset)) == (True, {})


def test_the_chance_of_a_grapple_counts_each_amount_of_damage_taken_first(pf1):
    bout = pf1(Bo="item=Club item-attack=5 item-damage=1d20 item-crit=x1")
    # He hits half the time. She wins on 13 faces, less one for each point, but always on a 20.
    after_a_hit = sum(Fraction(max(1, 13 - taken), 20) for taken in range(1, 21)) / 20
    assert success(bout.prepared("grapple Ann Bo")) == (Fraction(13, 20) + after_a_hit) / 2


def test_the_chance_to_break_or_cut_through_counts_each_amount_of_damage(pf1):
    knife = "item=Knife item-attack=6 item-damage=1d8 item-crit=x1 item-hands=light"
    bout = pf1(Ann=knife, Bo="item=Hat item-hp=6", Beast={"swallow-whole": "1, AC 10, 3 hp"})
    results = Sketch(bout.prepared("sunder Ann Bo"), {}).results
    assert results["destroyed"] == Fraction(13, 20) * Fraction(2, 8)  # a 7 or 8, with no hardness
    bout.hold("Beast", "Ann", "swallowed")
    results = Sketch(bout.prepared("cut-free Ann Beast"), {}).results
    assert results["free"] == Fraction(15, 20) * Fraction(6, 8)
