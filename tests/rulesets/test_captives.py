"""Bonds, which work alike in Oath and Aftermath!."""

import pytest
from msgspec.structs import replace

from tests.rulesets.bout import Bout
from tussle.engine.bonds import is_tied, loosed
from tussle.engine.effects import Unmark
from tussle.engine.time.conditions import Condition
from tussle.referee.commands import Hold, Mark, Redo, Remove, Set, Undo

GAMES = {
    "oath": ("strbod=4 prebod=4 health=3 item=Bow item-damage=2", 2),
    "aftermath": ("str=12 dft=12 spd=12 hlh=12 brawling=9 uc=9 firearm=9 item=Rifle", "neck"),
}


@pytest.fixture(params=GAMES)
def bout(request):
    """Ann holds Bo, and Cy stands by."""
    sheet, grip = GAMES[request.param]
    return Bout(request.param, Ann=sheet, Bo=sheet, Cy=sheet).hold("Ann", "Bo", grip)


def tied(bout):
    return [bond.held for bond in bout.fight.bonds]


def test_tying_needs_someone_held_or_unconscious(bout):
    assert "must be held, pinned or unconscious" in bout.refusal("tie Ann Cy")
    assert bout.do("tie Cy Bo") == "tied"  # whoever it is that holds them
    assert "already tied" in bout.refusal("tie Ann Bo", force=True)
    bout.mark("Cy", "unconscious")
    assert bout.do("tie Ann Cy") == "tied"
    assert (tied(bout), bout["Ann"].spent) == (["Bo", "Cy"], 1)


def test_bonds_stay_when_everyone_walks_away(bout):
    bout.place(Ann="0,0", Bo="1,0").do("tie Ann Bo")
    bout.place(Ann="9,0").gm(Remove("Ann"))
    assert (tied(bout), bout.holds) == (["Bo"], [])


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_tied_can_only_slip_or_wait(bout, by_hand):
    if by_hand:
        bout.mark("Bo", "tied")
    else:
        bout.do("tie Ann Bo")
    assert tied(bout) == ["Bo"]
    assert bout.legal("Bo", "Ann") | bout.legal("Bo", "Cy") == {"slip", "wait"}
    assert bout.refusal("strike Bo Ann") == "Bo is tied, and can only slip or wait. (ruling)"


def test_the_tied_lose_their_own_holds(bout):
    assert bout.mark("Ann", "tied").followed == ["Ann is tied, so Bo is free of them."]
    assert bout.holds == []


def test_anyone_free_and_in_reach_can_untie(bout):
    assert "not tied" in bout.refusal("untie Cy Ann", force=True)
    bout.mark("Cy", "tied")
    assert "Bo is held" in bout.refusal("untie Bo Cy")
    bout.gm(Hold("Ann", "Bo"))
    bout.place(Ann="0,0", Bo="1,0", Cy="2,0")
    assert "2 hexes away" in bout.refusal("untie Ann Cy")
    bout.do("untie Bo Cy")
    assert (tied(bout), bout["Bo"].spent) == ([], 1)


def test_tying_takes_reach_and_freedom(bout):
    bout.place(Ann="0,0", Bo="1,0", Cy="3,0")
    assert "2 hexes away" in bout.refusal("tie Cy Bo")
    bout.place(Cy="2,0").mark("Cy", "unconscious")
    assert "Bo is held" in bout.refusal("tie Bo Cy")


def test_only_the_tied_and_awake_can_slip(bout):
    assert "not tied" in bout.refusal("slip Cy", force=True)
    bout.mark("Cy", "tied")
    bout.mark("Cy", "unconscious")
    assert "unconscious" in bout.refusal("slip Cy")


def test_a_bond_is_undone_redone_and_unmarked(bout):
    bout.do("tie Ann Bo")
    bout.gm(Undo())
    assert tied(bout) == []
    bout.gm(Redo())
    assert tied(bout) == ["Bo"]
    bout.mark("Bo", "tied", off=True)
    assert tied(bout) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_can_bring_a_captive(game):
    bout = Bout(game, Ann=f"{GAMES[game][0]} conditions=tied")
    assert (tied(bout), bout.conditions("Ann")) == (["Ann"], set())


def test_a_sheet_that_says_tied_leaves_a_bond_as_strong_as_it_was():
    bout = Bout("oath", Ann="strbod=1")
    bout.gm(Mark("Ann", "tied", value=5))
    bout.gm(Set("Ann", {"conditions": "tied"}))
    assert [bond.strength for bond in bout.fight.bonds] == [5]


def test_the_mark_of_a_fight_saved_before_bonds_ties_and_comes_off(bout):
    marked = replace(bout["Cy"], conditions=(Condition("tied"),))
    assert is_tied(bout.fight, marked)
    assert loosed(bout.fight, marked) == (Unmark("Cy", "tied"),)


def test_tying_and_slipping_say_that_they_are_rulings(bout):
    tying, slipping = bout.do("tie Ann Bo"), bout.do("slip Bo", "?")
    assert tying.notes == ["Bo cannot get away, so it takes no roll."]
    for ruled in (tying, slipping):
        assert [step.origin for step in ruled.report.steps if hasattr(step, "text")] == ["ruling"]


def test_a_refusal_names_the_one_who_is_or_is_not_tied(bout):
    assert "Bo is not tied" in bout.refusal("untie Cy Bo", force=True)
    bout.mark("Bo", "tied")
    assert "Bo is already tied" in bout.refusal("tie Ann Bo", force=True)


def test_the_unconscious_are_given_nothing(bout):
    bout.gm(Hold("Ann", "Bo"))
    bout.mark("Cy", "unconscious")
    assert "Cy is out" in bout.refusal("give Ann Cy")


@pytest.mark.parametrize("game", GAMES)
def test_tying_is_suggested_for_ones_captive_and_for_a_fallen_foe(game):
    sheet, grip = GAMES[game]
    foe, down = f"{sheet} npc=yes", "conditions=unconscious"
    bout = Bout(game, Ann=sheet, Cy=sheet, Di=f"{sheet} {down}", Bo=foe, Rat=f"{foe} {down}")
    bout.hold("Ann", "Bo", grip)

    def suggested(actor, target):
        options = bout.referee.options(actor, target, odds=False)
        [tie] = (each for each in options if each.move == "tie" and not each.reason)
        return not tie.unlikely

    pairs = [("Ann", "Bo"), ("Cy", "Rat"), ("Cy", "Bo"), ("Cy", "Di")]
    assert [suggested(*pair) for pair in pairs] == [True, True, False, False]


def test_it_takes_one_rope_among_the_tiers_own_things_to_be_equipped():
    things = [{"name": "Hat"}, {"name": "Silk Rope"}]
    bout = Bout("oath", Ann={"strbod": 1, "items": things}, Bo="strbod=1 item=Hat")
    scenes = (bout.prepared(f"tie {pair}", force=True).scene for pair in ("Ann Bo", "Bo Ann"))
    assert list(map(bout.ruleset.move("tie").equipped, scenes)) == [True, False]


@pytest.mark.parametrize("game", GAMES)
def test_giving_is_suggested_between_friends_unless_one_holds_the_other(game):
    sheet, grip = GAMES[game]
    bout = Bout(game, Ann=sheet, Cy=sheet, Di=sheet, Bo=f"{sheet} npc=yes")
    bout.hold("Ann", "Di", grip)

    def suggested(target):
        options = bout.referee.options("Ann", target, odds=False)
        return [not each.unlikely for each in options if each.move == "give" and not each.reason]

    assert list(map(suggested, ["Cy", "Bo", "Di"])) == [[True], [False], [False]]
