"""Clauses at the edge of a rule: the second rope, the unseen square, and the weapon of another."""

import pytest

from tussle.errors import UnreadableInput
from tussle.referee import commands

AXE = "item=Axe item-attack=9 item-damage=1d6+4"


@pytest.mark.parametrize(("kind", "ability"), [("held", 3), ("gun", 0)])
def test_a_taken_weapon_has_its_new_wielders_bonuses_and_its_own_dice(fifth, kind, ability):
    bonus = ability + 2
    bout = fifth(Bo=f"{AXE} item-kind={kind} item-reach=30", Di="conditions=incapacitated")
    bout.place(Ann="0,0", Bo="20,0", Di="1,0").gm(commands.Item("Axe", "give", to="Ann"))
    assert bout.do("strike Ann Di", f"{10 - bonus - 1}", weapon="Axe") == "missed"
    assert (
        bout.do("strike Ann Di", f"{10 - bonus} / 2", weapon="Axe") == f"hit damage={2 + ability}"
    )


def test_a_player_rolls_the_damage_of_a_friends_weapon(fifth):
    bout = fifth(Cy=AXE)
    bout.gm(commands.Item("Axe", "give", to="Ann"))
    bout.do("strike Ann Di", "15 / 2", weapon="Axe")
    steps = bout.referee.log(bout.referee.seat("Ann"))[-1].reports[0].steps
    assert [step.roll for step in steps] == ["attack", "damage"]


def test_someone_hidden_blocks_no_square_and_anyone_else_does(fifth):
    bout = fifth(Bo="hidden=yes").place(Ann="0,0", Bo="3,0", Cy="0,3")
    assert "standing there" in bout.refusal("move Ann", to="0,3")
    assert bout.do("move Ann", to="3,0") == "done"


def test_taking_grappled_off_one_fighter_frees_only_them(fifth):
    bout = fifth().hold("Ann", "Bo", "grappled").hold("Bo", "Cy", "grappled")
    bout.hold("Di", "Ann", "grappled").mark("Bo", "grappled", off=True)
    assert [(each.holder, each.held) for each in bout.fight.holds] == [("Bo", "Cy"), ("Di", "Ann")]


def test_a_victim_who_is_off_the_map_stays_off_it_through_an_opportunity_attack(fifth):
    bout = fifth(Di=AXE).place(Ann="0,0", Di="1,0").hold("Ann", "Bo", "grappled")
    bout.do("move Ann", "1", to="-2,0")
    assert (bout.at("Ann"), bout.at("Bo")) == ("-2,0", None)


def test_ongoing_damage_at_an_unknown_time_is_refused(fifth):
    with pytest.raises(UnreadableInput, match="ongoing"):
        fifth(Bo=f"{AXE} item-escape-dc=12 item-ongoing=1d4_at_dawn")


@pytest.mark.parametrize(
    ("size", "feet"), [("fine", 5), ("diminutive", 5), ("tiny", 5), ("colossal", 30)]
)
def test_the_smallest_fill_a_square_and_the_largest_thirty_feet(fifth, size, feet):
    assert fifth(Bo=f"size={size}")["Bo"].cells_across == feet // 5


def test_with_no_attack_on_the_sheet_a_fighter_reaches_five_feet(fifth):
    assert fifth()["Ann"].cells_of_reach == 1


def test_the_likelier_ability_is_picked_for_a_contest(fifth):
    bout = fifth("edition=2014", Bo="athletics=0 acrobatics=1")
    assert bout.do("grapple Ann Bo", "10 / 12") == "missed"  # 13 against 13


def test_a_death_by_exhaustion_cites_its_own_edition(fifth):
    cited = []
    for edition in ("2014", "2024"):
        marked = fifth(f"edition={edition}").gm(commands.Mark("Ann", "exhaustion", value=6))
        cited.append(marked.report.followed[-1].rule)
    assert ["2014" in each for each in cited] == [True, False]
