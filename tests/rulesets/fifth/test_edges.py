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


@pytest.mark.parametrize(("dice", "faces", "damage"), [("1d6+9", "/ 2", 2 + 3 + 2), ("7", "", 7)])
def test_a_taken_weapon_keeps_its_plus_and_flat_damage_gains_nothing(fifth, dice, faces, damage):
    bout = fifth(Bo=f"item=+2_Axe item-attack=9 item-damage={dice}")
    bout.gm(commands.Item("+2 Axe", "give", to="Ann"))
    assert bout.do("strike Ann Di", "2") == "missed"  # 2 + 3 + 2 + 2 against AC 10
    assert bout.do("strike Ann Di", f"3 {faces}") == f"hit damage={damage}"


def test_a_save_halves_all_the_damage_of_an_attack_with_no_roll(fifth):
    bout = fifth(Bo="item=Spray item-save=dex_10 item-damage=1d8 item-half=yes")
    assert bout.do("strike Bo Ann", "10 / 7") == "hit damage=3"


@pytest.mark.parametrize(("at", "is_thrown"), [("2,0", False), ("3,0", True)])
def test_a_weapon_is_said_to_be_thrown_only_past_its_own_reach(fifth, at, is_thrown):
    bout = fifth(Ann=f"{AXE} item-reach=10 item-thrown=30").place(Ann="0,0", Bo=at)
    assert ("The Axe is used at range." in bout.do("strike Ann Bo", "1").notes) == is_thrown


def test_a_forced_attack_out_of_reach_is_with_the_first_weapon(fifth):
    bout = fifth(Ann=f"{AXE} item-2=Club item-2-attack=1").place(Ann="0,0", Bo="5,0")
    assert bout.prepared("strike Ann Bo", force=True).scene.weapon.name == "Axe"


def test_what_is_worn_is_no_weapon(fifth):
    assert "is worn" in fifth(Ann="item=Hat item-kind=worn").refusal("strike Ann Bo", weapon="Hat")


def test_an_opportunity_grapple_comes_at_five_feet_though_the_fists_reach_ten(fifth):
    bout = fifth(Di="item=Unarmed_Strike item-attack=4 item-reach=10").place(Ann="0,0", Di="1,0")
    assert bout.do("move Ann", "1", to="-1,0").reports[-1].result == "stopped"


def test_only_a_speed_better_than_walking_is_pointed_out(fifth):
    for speeds, notes in (("swim_30", []), ("fly_35", ["Ann goes by their best speed, 35 feet."])):
        assert fifth(Ann=f"other-speeds={speeds}").do("move Ann", to="1,0").notes == notes


def test_one_unknown_speed_among_others_is_refused(fifth):
    with pytest.raises(UnreadableInput, match="feet to fly"):
        fifth(Ann="other-speeds=fly_60,_skate_30")


def test_of_two_holds_the_one_who_escapes_picks_and_unasked_it_is_the_oldest(fifth):
    bout = fifth(Bo=f"{AXE} item-escape-dc=12").hold("Bo", "Ann", "Axe").hold("Bo", "Ann", "9")
    assert bout.odds("break-out Ann Bo").assumed["hold"] == "Axe"
    chosen = bout.do("break-out Ann Bo", "20", hold=bout.fight.holds[1].label).report.steps[0]
    assert (chosen.who, [hold.key for hold in bout.fight.holds]) == ("Ann", ["Axe"])
    assert "hold" not in bout.odds("break-out Ann Bo").assumed


def test_a_bow_is_ranged_by_its_name(fifth):
    bout = fifth(Ann="item=Longbow item-attack=5").place(Ann="0,0", Bo="9,0")
    assert bout.do("strike Ann Bo", "1") == "missed"


def test_a_foe_with_one_opportunity_attack_is_not_asked_which(fifth):
    bout = fifth(Di=f"{AXE} item-reach=10 react=ask").place(Ann="0,0", Di="2,0")
    reports = bout.do("move Ann", "1", to="-1,0", opportunity="yes").reports
    steps = [step for report in reports for step in report.steps]
    assert [step.choice for step in steps if hasattr(step, "choice")] == ["opportunity"]
