"""Duels, advice and simulations, against sums that are short enough to do from the rules."""

import pytest

from tests.support import document, output, refusal
from tussle.analysis.duel.advice import advise
from tussle.referee.secrecy.viewer import GM

# Ann's checks have +7, or +12 once she has hold, against Bo's grappled CMD of 18: 15 in 20.
ANN = "Ann: cmb=7 cmd=22 dex=10 ac=15 hp=500"
# Bo's have +4 against her grappled CMD of 20: 5 in 20.
BO = "Bo: cmb=4 cmd=20 dex=10 ac=15 hp=500"
KEEPS, ESCAPES = 15 / 20, 5 / 20


def duel(*flags, holder=ANN):
    return document("duel", holder, BO, "--hold", "grappled", *flags)


def endings(answer):
    return [answer[ending] for ending in ("free", "reversed", "out", "tied", "held")]


def test_a_round_is_the_held_fighters_turn_and_then_the_holders():
    answer = duel("--tries", 3, "--holder-plan", "maintain", "--held-plan", "reverse")
    goes_on = (1 - ESCAPES) * KEEPS
    rounds = 1 + goes_on + goes_on**2
    lost = (1 - ESCAPES) * (1 - KEEPS)
    assert answer["reversed_by_try"][:2] == pytest.approx([ESCAPES, ESCAPES * (1 + goes_on)])
    assert endings(answer) == pytest.approx([lost * rounds, ESCAPES * rounds, 0, 0, goes_on**3])


def test_a_duel_can_end_tied():
    answer = duel("--tries", 1, "--holder-plan", "tie", "--held-plan", "break-out")
    tied = (1 - ESCAPES) * (KEEPS - 10 / 20)
    assert endings(answer) == pytest.approx([1 - tied, 0, 0, tied, 0])


def test_a_holder_who_waits_lets_go():
    assert duel("--tries", 1, "--holder-plan", "wait", "--held-plan", "wait")["free"] == 1


def test_best_play_pins_and_then_ties_but_a_beast_has_no_rope():
    # The pinned Bo's CMD is 16, so that the second check wins 17 in 20.
    tied = (1 - ESCAPES) * KEEPS * (1 - ESCAPES) * 17 / 20
    assert endings(duel("--tries", 2)) == pytest.approx([1 - tied, 0, 0, tied, 0])
    assert duel("--tries", 2, holder=f"{ANN} humanoid=no")["tied"] == 0


def test_greater_grapple_has_two_chances_in_a_round():
    holder = f"{ANN} cmb-grapple=7 feats=greater-grapple"
    answer = duel("--tries", 1, "--holder-plan", "maintain", "--held-plan", "wait", holder=holder)
    assert answer["free"] == pytest.approx((1 - KEEPS) ** 2)


@pytest.mark.parametrize(("rule", "move"), [("always", "maintain"), ("squeeze", "swallow")])
def test_a_duel_remembers_which_attack_grabbed(rule, move):
    holder = (
        f"{ANN} size=large cmb-grapple=7 swallow-whole=0 item=Claw item-damage=1 "
        "item-2=Tail item-2-damage=9 item-2-grab=yes"
    )
    pair = holder, BO.replace("500", "5"), "--hold", "grappled:Tail", "--tries", 1
    plans = "--holder-plan", move, "--held-plan", "wait"
    answer = document("duel", *pair, *plans, "--rule", f"grab-damage={rule}")
    assert answer["out"] == pytest.approx(KEEPS)


def test_the_opening_grapple_provokes():
    armed = f"{BO} item=Club item-attack=4 item-damage=2 item-crit=x1"
    answer = document("duel", ANN, armed, "--tries", 1)
    assert answer["free_at_start"] == pytest.approx(1 - (8 / 20 + 6 / 20) / 2)


def test_each_ending_can_be_varied_and_compared_in_a_game_that_has_it():
    plans = "--tries", 1, "--holder-plan", "tie", "--held-plan", "wait"
    cells = duel(*plans, "--vary", "holder.cmb=7,9", "--result", "tied")["cells"]
    assert [cell["tied"] for cell in cells] == pytest.approx([5 / 20, 7 / 20])
    pinned = document("duel", ANN, BO, "--hold", "pinned", *plans, "--compare", "pinned-stacks=yes")
    assert pinned["difference"]["tied"] == pytest.approx(2 / 20)
    oath = "duel", "Ann", "Guard", "--roster", "example:oath", "--hold", 1, "--tries", 1
    assert "tied" not in document(*oath)
    assert "ending of a duel" in refusal(*oath, "--result", "reversed")


def test_advice_and_a_simulation_use_what_a_monster_has(tmp_path):
    fight = tmp_path / "swamp.fight"
    output("new", fight, "--ruleset", "pf1")
    output(
        "add", fight, "Gulper: npc=yes humanoid=no size=huge cmb=40 cmd=60 ac=60 swallow-whole=50"
    )
    output("add", fight, BO.replace("500", "70"))
    output("hold", fight, "Gulper", "Bo", "grappled")
    assert document("advice", fight, "Gulper")["advice"][0]["move"] == "swallow"
    _, bo = document("simulate", fight, "--runs", 40, "--turns", 4, "--seed", 1)["fighters"]
    assert bo["out"]["value"] > 0.5


def test_advice_that_cannot_look_far_still_sees_that_a_hold_must_be_kept_up(pf1):
    giant = "hp=900 item=Slam item-count=3 item-attack=20 item-damage=9d12 item-crit=15-20"
    bout = pf1(only=("Ann", "Bo"), Ann=giant, Bo=giant).hold("Ann", "Bo", "grappled")
    rows = {row.move: row for row in advise(bout.referee.viewer(GM), "Ann")}
    assert (rows["wait"].tries, rows["wait"].free) == (0, 1)
    assert (rows["maintain"].free, rows["maintain"].best) == (pytest.approx(1 / 20), True)


def test_best_play_between_two_armed_examples_fits_and_is_no_worse_than_a_fixed_plan():
    pair = "duel", "Corin", "Bandit", "--roster", "example:pf1"
    best = document(*pair)
    fixed = document(*pair, "--holder-plan", "pin")
    assert sum(endings(best)) == pytest.approx(1)
    assert best["free"] + best["reversed"] <= fixed["free"] + fixed["reversed"] + 1e-9
