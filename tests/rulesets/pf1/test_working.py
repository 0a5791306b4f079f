"""What the working of a roll says, and the rule that each part of it cites."""

import pytest

from tussle.referee import commands


def cited(ruled):
    return {term.text: term.rule for roll in ruled.rolls.values() for term in roll.terms}


@pytest.mark.parametrize(
    ("hold", "phrase", "term", "rule"),
    [
        ("", "grapple Ann Bo", "CMB +7", "cmb"),
        ("", "grapple Ann Bo", "against CMD 15", "cmd"),
        ("", "aid Ann Bo", "against AC 10", "aid"),
        ("", "disarm Bo Ann", "unarmed -4", "disarm"),
        ("Ann Bo grappled", "tie Ann Bo", "not pinned -10", "tie"),
        ("Ann Bo grappled", "cast Bo Ann", "against DC 10", "cast"),
        ("Ann Bo pinned", "maintain Ann Bo", "pinned -4 to that", "pinned"),
        ("nobody Bo 25", "strike Ann Bo", "tied -4 to that", "ropes"),
        ("nobody Bo 25", "slip Bo", "against the ropes' DC 25", "slip"),
        ("Beast Ann swallowed", "cut-free Ann Beast", "against the gullet's AC 10", "cut-free"),
    ],
)
def test_each_term_cites_the_rule_that_gives_it(pf1, hold, phrase, term, rule):
    bout = pf1(Ann="item=Knife item-damage=1 item-hands=light react=never")
    if hold:
        bout.hold(*hold.split())
    assert cited(bout.do(phrase, "1"))[term] == rule


def test_the_bonus_against_a_hazard_is_the_books_and_no_ruling(pf1):
    ruled = pf1().hold("Ann", "Bo", "grappled").do("drag Ann Bo", "2 / 1", hazard="yes")
    assert cited(ruled)["dragged into a hazard +4"] == "drag"


def test_the_tiny_lack_a_dex_score_and_not_a_str_score(pf1):
    bout = pf1(only=("Bo",), Imp="size=tiny bab=3 str=4")
    assert bout.do("grapple Imp Bo", "1").terms("grapple")[0] == "CMB (with no Dex score) +1"


def test_a_check_shows_a_mental_modifier_and_the_gms_change(pf1):
    check = commands.Check("Ann", "wis", adjust=("modifier=+1",), dice="10")
    ruled = pf1(Ann="wis=15 conditions=shaken").gm(check)
    assert ruled == "rolled total=11"
    assert ruled.terms("check") == ["Wis +2", "shaken -2", "GM: modifier +1"]


def test_a_manoeuvre_on_the_helpless_needs_no_roll_and_no_cmd(pf1):
    ruled = pf1(Di="conditions=paralyzed").do("grapple Ann Di")
    assert (ruled, ruled.notes) == ("held", ["The target is paralyzed, so this needs no roll."])


def test_the_dying_have_no_bonus_for_hit_points_above_0(pf1):
    bout = pf1(only=("Ann", "Bo"), Ann="initiative=1", Bo="conditions=dying initiative=9")
    (report,) = [each for each in bout.next("9").reports if each.move == "stabilise"]
    assert report.result == "dying"
