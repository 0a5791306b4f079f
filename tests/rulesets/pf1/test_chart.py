"""The flow chart has each stage of the grapple, and the arrows between them."""

from tussle.exports.flow_chart import Flow


def arrows(bout, name):
    flow = Flow(bout.ruleset, bout.fight.house, bout[name])
    return {
        (flow.title(stance), "foe's " * box.foes + box.move, branch.result): branch.leads_to
        and flow.title(branch.leads_to)
        for stance, boxes in flow.stances.items()
        for box in boxes
        for branch in box.branches
    }


def test_the_chart_runs_from_a_grapple_through_a_pin_to_the_ropes(pf1):
    assert (
        arrows(pf1(), "Bo").items()
        >= {
            ("Apart", "grapple", "held"): "You hold them",
            ("You hold them", "pin", "pinned"): "You hold them pinned",
            ("You hold them pinned", "maintain", "kept"): "",
            ("You hold them pinned", "foe's reverse", "reversed"): "They hold you",
            ("They hold you", "foe's pin", "pinned"): "They hold you pinned",
            ("They hold you pinned", "cast", "lost"): "",
            ("They hold you pinned", "break-out", "free"): "Apart",
            ("They hold you pinned", "foe's tie", "tied"): "You are tied",
            ("You are tied", "slip", "free"): "Apart",
        }.items()
    )


def test_a_failure_is_told_once_and_the_ropes_are_as_tight_as_your_own(pf1):
    bout = pf1()
    stances = Flow(bout.ruleset, bout.fight.house, bout["Bo"]).stances
    boxes = {box.move: box for box in stances["holding"] if not box.foes}
    assert [each.result for each in boxes["maintain"].branches] == ["kept", "lost"]
    assert (boxes["pin"].like, len(boxes["pin"].branches)) == ("maintain", 1)
    assert "the ropes' DC 24" in stances["bound"][0].rolls[0]  # 20, and CMB +4


def test_a_beast_ties_no_knots(pf1):
    assert not [move for _, move, _ in arrows(pf1(), "Beast") if "tie" in move]


def test_only_a_swallower_has_that_on_their_chart(pf1):
    bout, swallow = pf1(Beast="swallow-whole=1d6"), ("You hold them", "swallow", "swallowed")
    assert swallow in arrows(bout, "Beast")
    assert swallow not in arrows(bout, "Bo")
