"""Kinds of item, bodies and bonds. What Aftermath! shares is in ../test_captives.py."""

import pytest
from msgspec.structs import replace

from tussle.engine.scene import Attempt
from tussle.errors import IllegalMove
from tussle.referee.commands import Item, Mark
from tussle.running.legality import prepare

ARCHER = "item=Crossbow item-damage=3 item-skill=4 item-multiplier=3"


@pytest.mark.parametrize(
    ("item", "kind", "shoots"),
    [
        ("item=Sword", "held", False),
        ("item=Crossbow item-damage=3", "gun", True),
        ("item=Spear item-damage=3", "held", True),
        ("item=Spear item-damage=3 item-kind=held", "held", False),
        ("item=Wand item-kind=gun", "gun", True),
        ("item=Claws", "natural", False),
    ],
)
def test_kinds_are_inferred_and_say_what_shoots(oath, item, kind, shoots):
    bout = oath(Ann=item)
    assert (bout["Ann"].items[0].kind, "shoot" in bout.legal("Ann", "Bo")) == (kind, shoots)


def test_a_gun_clubs_with_neither_its_skill_nor_its_multiplier(oath):
    blow = oath(Ann=ARCHER).do("strike Ann Bo", "9 9 6 1 1", weapon="Crossbow", dodge="no")
    plain = oath(Ann="item=Stick").do("strike Ann Bo", "9 9 6 1 1", weapon="Stick", dodge="no")
    assert (blow.needs("attack"), blow.figures) == ("5d10 7+", plain.figures)


def test_the_disarmed_do_not_shoot(oath):
    bout = oath(Ann=f"{ARCHER} item-2=Knife")
    bout.gm(Item("Crossbow", "drop", "Ann"))
    assert "nothing to shoot with" in bout.refusal("shoot Ann Bo", weapon="Knife")


@pytest.mark.parametrize(
    ("kind", "open_to"),
    [
        ("held", {"grab", "disarm", "destroy"}),
        ("gun", {"grab", "disarm", "destroy"}),
        ("worn", {"grab", "destroy"}),
        ("natural", set()),
    ],
)
def test_what_can_be_done_to_each_kind(oath, kind, open_to):
    legal = oath(Bo=f"item=Thing item-kind={kind}").legal("Ann", "Bo")
    assert legal & {"grab", "disarm", "destroy"} == open_to


def test_what_is_worn_is_no_weapon(oath):
    assert "is worn" in oath(Ann="item=Hat item-kind=worn").refusal("strike Ann Bo", weapon="Hat")


def test_an_item_of_the_wrong_kind_is_known_by_the_start_of_its_name(oath):
    bout = oath(Ann="item=Helmet item-kind=worn")
    assert "The Helmet is worn" in bout.refusal("strike Ann Bo", weapon="hel")


def test_someone_with_nothing_has_nothing_to_give_or_strike_with(oath):
    assert "Ann has nothing" in oath().refusal("give Ann Bo")
    assert "no weapon" in oath().refusal("strike Ann Bo", weapon="Sword")


@pytest.mark.parametrize(("other", "meant"), [("Knife", "Crossbow"), ("Gunstock", "Gunstock")])
def test_gun_means_the_ranged_weapon_unless_an_item_is_so_named(oath, other, meant):
    strike = oath(Ann=f"{ARCHER} item-2={other}").prepared("strike Ann Bo", weapon="gun")
    assert strike.scene.armed_with.name == meant


def test_only_its_owner_picks_up_a_body_part_that_an_old_fight_left_lying(oath):
    bout = oath(Ann="item=Tail item-kind=held")
    bout.do("drop Ann")
    (lying,) = bout.fight.ground
    tail = replace(lying.item, stated_kind="natural")
    fight = replace(bout.fight, ground=(replace(lying, item=tail),))
    assert prepare(bout.ruleset, fight, Attempt("pick-up", "Ann")).scene.item == tail
    with pytest.raises(IllegalMove, match="Nothing lies within Bo's reach"):
        prepare(bout.ruleset, fight, Attempt("pick-up", "Bo"))


def test_giving_takes_reach_freedom_and_an_action(oath):
    bout = oath(Ann="item=Key", Di="item=Gem").place(Ann="0,0", Bo="2,0", Cy="1,0")
    assert "2 hexes away" in bout.refusal("give Ann Bo")
    bout.do("give Ann Cy")
    assert (bout.items("Cy"), bout["Ann"].spent) == (["Key"], 1)
    bout.mark("Ann", "tied")
    assert "can take nothing" in bout.refusal("give Cy Ann")
    assert "Di is held" in bout.hold("Cy", "Di", 1).refusal("give Di Cy")


def test_giving_is_suggested_for_a_friend_who_is_carried_willingly(oath):
    bout = oath(Ann="item=Key").hold("Ann", "Bo", "carried")
    (give,) = (each for each in bout.referee.options("Ann", "Bo") if each.move == "give")
    assert not (give.reason or give.unlikely)


def test_a_sheet_says_how_many_holds_it_keeps(oath):
    assert "1 other" in oath(Ann="holds=1").hold("Ann", "Bo", 1).refusal("grapple Ann Cy")
    kraken = oath(Ann="holds=3").hold("Ann", "Bo", 1).hold("Ann", "Cy", 1)
    assert "grapple" in kraken.legal("Ann", "Di")


@pytest.mark.parametrize(("strength", "needed"), [(None, 3), (5, 5)])
def test_slipping_takes_as_many_successes_as_the_bond_is_strong(oath, strength, needed):
    bout = oath()
    bout.gm(Mark("Ann", "tied", value=strength))
    assert bout.do("slip Ann", f"={needed - 1}") == "stuck"
    assert bout.do("slip Ann", f"={needed}") == "free"
    assert not bout.fight.bonds


def test_the_tied_neither_dodge_nor_resist_a_lift(oath):
    bout = oath()
    bout.mark("Bo", "tied")
    assert bout.do("strike Ann Bo", "=0", dodge="yes").asked == []
    assert bout.do("lift Ann Bo", "=2", resist="yes") == "lifted held_down=2"


def test_by_a_house_rule_a_haul_needs_the_lifting_roll(oath):
    assert oath().hold("Di", "Cy", 1).do("haul Di Cy") == "lifted held_down=1"
    bout = oath("haul=lift").hold("Cy", "Ann", 1)
    assert bout.do("haul Cy Ann", "=2") == "too-heavy"
    assert bout.do("haul Cy Ann", "=3") == "lifted held_down=3"
    assert oath("haul=lift").hold("Cy", "Bo", 4).do("haul Cy Bo", "=2") == "lifted held_down=4"


def test_a_haul_has_odds_for_a_player_only_if_no_weight_is_in_them(oath):
    for house, known in (("haul=hold", True), ("haul=lift", False)):
        referee = oath(house, Bo="npc=yes").hold("Ann", "Bo", 1).referee
        options = referee.options("Ann", "Bo", referee.seat("Ann"))
        assert [each.p is not None for each in options if each.move == "haul"] == [known]


def test_a_lift_is_suggested_for_a_friend_or_a_foe_who_cannot_object(oath):
    referee = oath(Bo="npc=yes", Di="npc=yes conditions=tied").referee
    menus = (referee.options("Ann", target, odds=False) for target in ("Cy", "Bo", "Di"))
    lifts = [each for menu in menus for each in menu if each.move == "lift"]
    assert [not each.unlikely for each in lifts] == [True, False, True]


@pytest.mark.parametrize("move", ["disarm", "destroy"])
def test_an_attack_on_an_item_with_no_net_success_misses(oath, move):
    assert oath(Bo="item=Rod").do(f"{move} Ann Bo", "=1 / =1", dodge="yes") == "missed"
