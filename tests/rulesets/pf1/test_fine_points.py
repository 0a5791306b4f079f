"""Whom each refusal names, whose aid is spent, which weapon is meant, and the edges of the map."""

from fractions import Fraction

import pytest

from tussle.referee import commands

CLUB = "item=Club item-attack=5 item-damage=1d6+2"
TWO = {"items": [{"name": "Club"}, {"name": "Shield"}, {"name": "Bite"}]}


def weapon(name, **more):
    return {"name": name, "attack": 5, "damage": "1d4", **more}


@pytest.mark.parametrize(
    ("sheets", "hold", "phrase", "said"),
    [
        ({"Ann": "conditions=paralyzed"}, "", "strike Ann Bo", "Ann is paralyzed."),
        ({"Bo": "size=huge"}, "", "trip Ann Bo", "Bo is more than one size larger than Ann."),
        ({"Bo": "cmd-trip=immune"}, "", "trip Ann Bo", "Bo cannot be tripped."),
        ({"Bo": "conditions=prone"}, "", "trip Ann Bo", "Bo is already prone."),
        (
            {"Ann": f"{CLUB} item-kind=gun"},
            "",
            "disarm Ann Bo Club",
            "The Club is a ranged weapon.",
        ),
        ({"Ann": "item=Rag"}, "", "strike Ann Bo Rag", "The Rag is no weapon."),
        ({}, "", "tie Ann Bo", "Ann has no hold on Bo."),
        ({}, "", "opportunity Ann Bo", "Ann does not threaten Bo with the unarmed strike."),
        ({}, "", "digest Ann Bo", "Ann has not swallowed Bo."),
        ({}, "", "cut-free Ann Bo", "Ann is not inside Bo."),
        ({}, "Ann Bo pinned", "pin Ann Bo", "Bo is already pinned."),
        ({}, "Ann Bo grappled", "grapple Ann Bo", "Ann already has hold of Bo."),
        ({}, "Ann Bo grappled", "rake Ann Bo", "Ann has no rake."),
        ({}, "Ann Bo grappled", "swallow Ann Bo", "Ann cannot swallow anyone."),
        ({}, "Bo Ann swallowed", "cut-free Ann Bo", "Ann needs a light"),
        (
            {"Ann": f"{CLUB} item-hands=2"},
            "Cy Ann grappled",
            "strike Ann Bo Club",
            "Ann is grappled",
        ),
        ({"Ann": CLUB, "Bo": "conditions=stunned"}, "", "give Ann Bo", "Bo cannot act, and"),
        ({"Ann": CLUB, "Bo": "conditions=tied"}, "", "give Ann Bo", "and can take nothing"),
    ],
)
def test_a_refusal_names_the_right_fighter(pf1, sheets, hold, phrase, said):
    bout = pf1(**({"Bo": "item=Hat"} | sheets))
    if hold:
        bout.hold(*hold.split())
    assert said in bout.refusal(phrase, weapon=[*phrase.split(), None][3])


@pytest.mark.parametrize("condition", ["unconscious", "stunned", "tied", "pinned"])
def test_every_move_is_open_to_someone_and_few_to_those_who_cannot_fight(pf1, condition):
    ann = {"size": "large", "rake": "2 claws +1, 1", "swallow-whole": "1", "concentration": 1}
    ann["items"] = [weapon("Knife", hands="light")]
    ever, still = set(), set()
    for hold in ("", "Ann Bo grappled", "Bo Ann grappled", "Ann Bo swallowed", "Bo Ann swallowed"):
        for down in (False, True):
            bout = pf1(Ann=ann, Bo=f"{CLUB} {'conditions=tied' * (down and not hold)}", Cy=CLUB)
            bout.place(Ann="0,0", Bo="2,0", Cy="2,1").do("drop Cy")
            bout = bout.hold(*hold.split()) if hold else bout
            if down:
                bout.mark("Ann", "prone")
            ever |= bout.legal("Ann", "Bo")
            bout.mark("Ann", condition)
            still |= bout.legal("Ann", "Bo")
    assert ever | {"slip"} == {move.name for move in bout.ruleset.moves}
    assert (
        still - {"digest"}
        == {
            "unconscious": set(),
            "stunned": set(),
            "tied": {"slip", "wait"},
            "pinned": {"break-out", "reverse", "cut-free", "cast", "release", "drop", "wait"},
        }[condition]
    )


@pytest.mark.parametrize(
    ("phrase", "hold"),
    [
        ("strike Ann Bo", ""),
        ("opportunity Ann Bo", ""),
        ("grapple Ann Bo", ""),
        ("trip Ann Bo", ""),
        ("maintain Ann Bo", "Ann Bo"),
        ("rake Ann Bo", "Ann Bo"),
        ("break-out Ann Bo", "Bo Ann"),
        ("reverse Ann Bo", "Bo Ann"),
    ],
)
def test_one_roll_has_the_actors_aid_and_the_targets_guard_and_spends_both(pf1, phrase, hold):
    bout = pf1(
        Ann={"rake": "1 claw +1, 1", "items": [weapon("Bite")]}, Bo="conditions=aided,guarded"
    )
    bout = bout.hold(*hold.split(), "grappled") if hold else bout
    bout.mark("Ann", "aided")
    bout.mark("Ann", "guarded")
    ruled = bout.do(phrase, "1")
    (roll,) = ruled.rolls
    assert {"aided +2", "guarded +2 to that"} < set(ruled.terms(roll))
    left = [bout.conditions(name) & {"aided", "guarded"} for name in ("Ann", "Bo")]
    assert left == [{"guarded"}, {"aided"}]


def test_a_helper_uses_a_melee_weapon_and_none_of_their_own_aid(pf1):
    bout = pf1(Cy={"items": [weapon("Bow", kind="gun"), weapon("Axe")], "conditions": "aided"})
    assert bout.do("aid Cy Bo", "5").terms("attack") == ["Axe +5", "against AC 10"]
    assert bout.conditions("Bo") == {"aided"}
    assert (
        pf1(Cy=f"{CLUB} item-kind=gun").do("aid Cy Bo", "1").terms("attack")[0]
        == "unarmed strike +1"
    )


def test_a_trained_fist_is_lethal_in_an_attack_of_opportunity(pf1):
    bout = pf1(Bo="feats=improved-unarmed-strike")
    bout.do("opportunity Bo Ann", "15 / 1")
    ruled = bout.do("trip Ann Bo", "15 / 1 / 10")
    assert list(ruled.rolls) == ["opportunity", "opportunity-damage", "trip"]
    assert bout["Ann"].lethal == 6
    bout = pf1(Bo=f"{CLUB} item-damage=1nonlethal")
    assert bout.do("opportunity Bo Ann", "11") == "hit damage=1"
    assert (bout.do("trip Ann Bo", "11 / 8"), bout["Ann"].lethal) == ("stood taken=1", 0)


@pytest.mark.parametrize(("move", "result"), [("strike", "missed"), ("trip", "stood")])
def test_whoever_is_felled_first_rolls_nothing(pf1, move, result):
    assert pf1(Ann="hp=1", Bo=CLUB).do(f"{move} Ann Bo", "15 / 1") == f"{result} taken=3"


def test_damage_falls_on_the_target_and_meets_their_reduction(pf1):
    beast = {"constrict": "4", "rake": "1 claw +20, 4", "swallow-whole": "4"}
    bout = pf1(Beast=beast, Bo="dr=1 hp=99")
    for phrase, dice in (
        ("grapple", "9"),
        ("rake", "9"),
        ("squeeze", "9 / 1"),
        ("swallow", "9 / 1"),
    ):
        bout.do(f"{phrase} Beast Bo", dice)
    bout.do("digest Beast Bo")
    assert (bout["Bo"].damage, bout["Beast"].damage) == (3 + 3 + (5 + 3) + (5 + 3) + 3, 0)


def test_a_grab_takes_nobody_who_is_in_a_hold(pf1):
    assert pf1().hold("Ann", "Bo", "grappled").do("strike Beast Bo", "9 / 1") == "hit damage=6"
    assert pf1(Bo="conditions=grappled").do("grapple Ann Bo", "6") == "held"


def test_swallowing_deals_the_bite_or_else_the_attack_that_grabbed(pf1):
    arm = weapon("Tentacle", damage="2", grab=True)
    for items, damage in (
        ([weapon("Claw", damage="1"), arm, weapon("Bite", damage="4")], 4 + 2),
        ([weapon("Claw", damage="1"), arm], 2),
    ):
        ann = {"size": "large", "swallow-whole": "1", "items": items}
        bout = pf1(Ann=ann).hold("Ann", "Bo", "grappled:Tentacle")
        assert bout.do("swallow Ann Bo", "9") == f"swallowed damage={damage}"
    bout = pf1(Ann=ann).hold("Ann", "Bo", "grappled:Tentacle")
    assert bout.do("squeeze Ann Bo", "9") == "hit damage=2"


def test_skills_have_no_natural_1_or_20_and_ropes_no_natural_20(pf1):
    bout = pf1(Bo="escape-artist=30 concentration=30").hold("Ann", "Bo", "grappled")
    assert bout.odds("break-out Bo Ann").success == bout.odds("cast Bo Ann").success == 1
    for dc, chance in ((5, Fraction(19, 20)), (24, Fraction(1, 20)), (25, 0)):
        bout.gm(commands.Mark("Bo", "tied", value=dc))
        assert bout.odds("slip Bo", using="maneuver").success == chance
        assert bout.odds("slip Bo").success == 1


def test_reach_is_the_weapons_or_else_the_bodys(pf1):
    bout = pf1(Ann=f"{CLUB} item-reach=10").place(Ann="0,0", Bo="2,0", Cy="0,3")
    assert ({"strike", "grapple"} & bout.legal("Ann", "Bo"), bout["Ann"].cells_of_reach) == (
        {"strike"},
        2,
    )
    assert "Cy is out of the Club's reach" in bout.refusal("strike Ann Cy")


def test_a_drag_keeps_the_side_or_takes_the_nearest_room(pf1):
    bout = pf1().place(Ann="5,5", Bo="4,6", Cy="8,8").hold("Ann", "Bo", "grappled")
    bout.do("drag Ann Bo", "9", to="7,6")
    assert bout.at("Bo") == "6,7"
    bout.do("drag Ann Bo", "9", to="6,7")
    assert (bout.at("Ann"), bout.at("Bo")) == ("6,7", "5,8")
    bout.place(Cy="5,10").do("drag Ann Bo", "9", to="6,9")
    assert bout.at("Bo") in ("5,9", "6,10")


def test_a_push_goes_away_from_the_pusher_and_past_the_hidden(pf1):
    bout = pf1(Cy="hidden=yes").place(Ann="5,5", Bo="4,4", Cy="3,3")
    assert (bout.do("bull-rush Ann Bo", "18"), bout.at("Bo")) == ("pushed feet=15", "2,2")
    bout = pf1(Di="")
    bout.hold("Cy", "Bo", "grappled").hold("Beast", "Di", "grappled").do("bull-rush Ann Bo", "9")
    assert bout.holds == ["Beast grapples Di grappled"]


def test_the_fallen_block_no_square_and_only_those_near_see_someone_stand(pf1):
    bout = pf1(Ann="conditions=prone", Cy="conditions=unconscious")
    bout.place(Ann="0,0", Cy="1,0", Beast="9,9").do("stand Ann")
    assert bout.do("move Ann", to="1,0") == "done"
    assert pf1(Ann="conditions=prone", Di=f"{CLUB} npc=yes").do("stand Ann") == "done"


def test_a_second_item_falls_but_nothing_natural_does(pf1):
    bout = pf1(Ann=CLUB, Bo=TWO)
    bout.do("disarm Ann Bo", "20", item="Club")
    assert bout.items("Bo") == ["Bite"]
    bout = pf1(Bo=TWO)
    bout.mark("Bo", "stunned")
    assert bout.items("Bo") == ["Bite"]


def test_each_change_that_wounds_make_is_told_once(pf1):
    bout = pf1()
    assert bout.hurt("Bo", 20).followed == ["Bo is disabled."]
    assert bout.hurt("Bo", 1).followed == ["Bo is dying."]
    bout.mark("Bo", "stable")
    bout.gm(commands.Hurt("Bo", 1, nonlethal=True))
    assert bout.conditions("Bo") == {"unconscious", "stable", "prone"}
    assert bout.gm(commands.Heal("Bo", 1)).followed == ["Bo comes round.", "Bo is disabled."]
    assert bout.conditions("Bo") == {"disabled", "prone"}
    assert bout.hurt("Bo", 10).followed == ["Bo is dead."]
    assert bout.gm(commands.Hurt("Cy", 11, nonlethal=True)).followed == ["Cy is unconscious."]


@pytest.mark.parametrize(
    ("sheet", "attacks", "rakes"),
    [
        ("bab=5", 1, 0),
        ("bab=6", 2, 0),
        ("bab=30", 4, 0),
        (f"bab=11 {CLUB}", 3, 0),
        ("bab=11 humanoid=no", 3, 0),
        ("bab=11 humanoid=no item=Bite item-damage=1 rake=+1,1", 1, 0),
        (
            "humanoid=no item=Bite item-attack=1 item-2=Gore item-2-attack=6/1 item-2-routine=2",
            2,
            0,
        ),
        ("item=Claw item-count=2 item-attack=1 rake=+1,1 conditions=grappled", 2, 1),
    ],
)
def test_what_a_turn_has(pf1, sheet, attacks, rakes):
    bout = pf1(Ann=sheet)
    sizes = {budget.name: budget.size_for(bout["Ann"]) for budget in bout.ruleset.turns.budgets}
    assert (sizes["attack"], sizes["rake"]) == (attacks, rakes)
