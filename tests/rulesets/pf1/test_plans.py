"""Which moves a simulation, a duel and the flow chart consider."""

import pytest

CLUB = "item=Club item-attack=5 item-damage=1d6+2"


def asked(bout, hook, phrase, **more):
    prepared = bout.prepared(phrase, **more)
    return getattr(bout.ruleset, hook)(prepared.scene, prepared.move)


@pytest.mark.parametrize(
    ("sheet", "grapples"),
    [
        ("item=Hat", True),
        (CLUB, False),
        (f"{CLUB} item-2=Hat", False),
        (f"{CLUB} feats=improved-grapple", False),
        (f"{CLUB} item-kind=natural", False),
        (f"{CLUB} item-kind=natural feats=improved-grapple", True),
        (f"{CLUB} item-kind=natural item-grab=yes feats=improved-grapple", False),
    ],
)
def test_the_usual_plan_grapples_if_unarmed_or_trained_with_free_hands(pf1, sheet, grapples):
    assert asked(pf1(Ann=sheet), "is_usual", "grapple Ann Bo") is grapples


def test_the_usual_plan_squeezes_with_a_bite_but_not_in_the_turn_of_the_grab(pf1):
    bout = pf1().hold("Beast", "Bo", "grappled")
    assert asked(bout, "is_usual", "squeeze Beast Bo", weapon="Bite")
    assert not asked(bout, "is_usual", "squeeze Beast Bo", weapon="unarmed")
    bout = pf1(only=("Ann", "Bo"), Ann="feats=greater-grapple initiative=9", Bo="initiative=1")
    bout.next()
    bout.do("grapple Ann Bo", "20")
    assert not asked(bout, "is_usual", "squeeze Ann Bo")


@pytest.mark.parametrize(
    ("sheet", "weapon", "idle"),
    [
        ("humanoid=no item=Bite item-damage=1", "unarmed", True),
        ("humanoid=no item=Bite item-damage=1", "Bite", False),
        ("humanoid=no", "unarmed", False),
        (CLUB, "unarmed", False),
    ],
)
def test_in_a_duel_a_beast_punches_only_if_it_has_no_other_attack(pf1, sheet, weapon, idle):
    assert asked(pf1(Ann=sheet), "is_idle", "strike Ann Bo", weapon=weapon) is idle


@pytest.mark.parametrize(
    ("humanoid", "item", "idle"),
    [("yes", "Axe", False), ("no", "Axe", True), ("no", "Club", False)],
)
def test_in_a_duel_only_a_humanoid_picks_up_anothers_weapon(pf1, humanoid, item, idle):
    bout = pf1(Ann=f"humanoid={humanoid} {CLUB}", Bo="item=Axe")
    bout.do("drop Ann")
    bout.do("drop Bo")
    assert asked(bout, "is_idle", "pick-up Ann", item=item) is idle


def test_in_a_duel_nobody_casts(pf1):
    assert asked(pf1().hold("Ann", "Bo", "grappled"), "is_idle", "cast Bo Ann")


@pytest.mark.parametrize(
    ("rider", "opening"), [("grab", "strike:Bite"), ("attach", "strike:Bite"), ("trip", None)]
)
def test_a_duel_opens_with_the_attack_that_takes_hold(pf1, rider, opening):
    bout = pf1(Ann=f"{CLUB} item-2=Bite item-2-{rider}=yes")
    assert bout.ruleset.own_opening(bout["Ann"]) == opening


@pytest.mark.parametrize(("sheet", "moves"), [("bab=1", 2), ("bab=11", 3), ("bab=11 rake=+1,1", 4)])
def test_a_turn_of_a_duel_has_room_for_two_actions_or_a_full_attack_and_a_rake(pf1, sheet, moves):
    bout = pf1(Ann=sheet)
    assert bout.ruleset.turns.exchange(bout["Ann"]).count("move") == moves


@pytest.mark.parametrize(
    ("grip", "move", "charted"),
    [
        ("", "strike", True),
        ("", "trip", False),
        ("grappled", "strike", False),
        ("grappled", "squeeze", True),
        ("pinned", "squeeze", False),
        ("pinned", "tie", True),
    ],
)
def test_the_chart_keeps_to_the_grapple(pf1, grip, move, charted):
    bout = pf1().hold("Ann", "Bo", grip) if grip else pf1()
    assert (asked(bout, "charting", f"{move} Ann Bo") != "never") is charted


@pytest.mark.parametrize(("holder", "held"), [("Beast", "Ann"), ("Ann", "Beast")])
def test_only_a_humanoid_has_tying_on_its_chart(pf1, holder, held):
    bout = pf1().hold(holder, held, "pinned")
    assert (asked(bout, "charting", f"tie {holder} {held}") == "never") is (holder == "Beast")
