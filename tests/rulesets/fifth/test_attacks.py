"""Attacks, their grabs and their damage, clause by clause."""

from fractions import Fraction

import pytest

from tussle.errors import AmbiguousInput, MissingStat, TussleError
from tussle.referee.commands import Heal, Mark, Set

OLD = "edition=2014"
CLUB = "item=Club item-attack=5 item-damage=1d6+2_bludgeoning"
BITE = "item=Bite item-attack=4 item-damage=1d6 item-escape-dc=12 item-max-size=medium"
BOW = "item=Bow item-kind=gun item-attack=5 item-damage=1d6"


def edge(bout, phrase):
    """The terms of an attack roll after its bonus. The attack misses."""
    return bout.do(phrase, "=7").terms("attack")[1:]


def test_an_attack_meets_the_ac_and_a_twenty_rolls_the_dice_twice(fifth):
    bout = fifth(Ann=CLUB)
    assert bout.do("strike Ann Bo", "6") == "missed"
    assert bout.do("strike Ann Bo", "7 / 3") == "hit damage=5"
    ruled = bout.do("strike Ann Bo", "20 / 3 4")
    assert (ruled, ruled.terms("damage")) == ("hit damage=9", ["a critical hit"])
    assert bout["Bo"].damage == 14


def test_an_unarmed_strike_is_worked_out(fifth):
    bout = fifth(Ann="level=5", Cy="str=4")
    assert bout.do("strike Ann Bo", "5") == "missed"
    assert bout.do("strike Ann Bo", "6") == "hit damage=4"
    assert bout.do("strike Cy Bo", "19") == "hit damage=0"


def test_a_sheet_can_give_its_own_unarmed_strike(fifth):
    bout = fifth(Ann="item=Unarmed_Strike item-damage=1d6+3")
    assert bout.do("strike Ann Bo", "7 / 2") == "hit damage=5"
    assert [o.weapon for o in bout.referee.options("Ann", "Bo") if o.move == "strike"] == [
        "Unarmed Strike"
    ]


def test_an_attack_is_named_when_there_are_several(fifth):
    items = [{"name": "Axe", "attack": 1}, {"name": "Pike", "attack": 9, "reach": 10}]
    bout = fifth(Al={"items": [*items, {"name": "Torch"}]})
    with pytest.raises(AmbiguousInput):
        bout.do("strike Al Bo", "3")
    with pytest.raises(MissingStat, match="Torch has no attack bonus"):
        bout.do("strike Al Bo", "3", weapon="Torch")
    bout.place(Al="0,0", Bo="2,0", Di="3,0")
    assert bout.do("strike Al Bo", "3") == "hit"
    assert "out of reach of the Axe" in bout.refusal("strike Al Bo", weapon="Axe")
    assert "out of Al's reach" in bout.refusal("strike Al Di", weapon="Pike")
    assert bout.do("strike Al Bo", "3", weapon="Axe", force=True) == "missed"


def test_each_source_is_named_and_any_of_each_cancel(fifth):
    bout = fifth(Ann=f"{CLUB} conditions=poisoned,prone", Bo="conditions=restrained")
    assert bout.do("strike Ann Bo", "2").terms("attack") == [
        "Club +5",
        "the target is restrained: advantage",
        "poisoned: disadvantage",
        "prone: disadvantage",
        "these cancel",
    ]


def test_the_gm_adjusts_a_roll(fifth):
    bout = fifth(Ann=CLUB)
    assert bout.do("strike Ann Bo", "2 7 / 1", adjust="attack.advantage=+1") == "hit damage=3"
    assert bout.do("strike Ann Bo", "2 7", adjust="attack.advantage=-1") == "missed"
    ruled = bout.do("strike Ann Bo", "5 / 1", adjust="attack.modifier=+2")
    assert (ruled, len(ruled.terms("attack"))) == ("hit damage=3", 2)


def test_a_limb_that_holds_attacks_nobody_else(fifth):
    bout = fifth(Bo=BITE)
    assert bout.do("strike Bo Ann", "10 / 2") == "held damage=2 dc=12"
    assert "Bite is holding someone else" in bout.refusal("strike Bo Cy", weapon="Bite")
    ruled = bout.do("strike Bo Ann", "10 / 2")
    assert (ruled, ruled.notes) == ("hit damage=2", ["It has no limb free for another hold."])


def test_a_monster_holds_as_many_as_it_has_limbs(fifth):
    bout = fifth(Bo=f"{BITE} item-holds=2")
    bout.do("strike Bo Ann", "10 / 2")
    bout.do("strike Bo Cy", "10 / 2")
    assert bout.holds == ["Bo holds Ann 12", "Bo holds Cy 12"]
    assert "holding someone else" in bout.refusal("strike Bo Di", weapon="Bite")


@pytest.mark.parametrize(
    ("ann", "why"),
    [
        ("size=large", "It holds nothing larger than medium."),
        ("immune=grappled", "The target is immune to being grappled."),
    ],
)
def test_an_attack_hurts_one_whom_it_cannot_hold(fifth, ann, why):
    ruled = fifth(Ann=ann, Bo=BITE).do("strike Bo Ann", "10 / 2")
    assert (ruled, ruled.notes) == ("hit damage=2", [why])


def test_some_attacks_grab_in_place_of_their_damage(fifth):
    bout = fifth(Bo=f"{BITE} item-instead=yes")
    assert bout.do("strike Bo Ann", "10 / 2", grab="no") == "hit damage=2"
    assert bout.do("strike Bo Ann", "10") == "held dc=12"


def test_a_save_after_a_hit_guards_only_its_own_damage_and_the_hold(fifth):
    venom = f"{BITE} item-save=con_11 item-save-damage=2d4_poison"
    assert fifth(Bo=venom).do("strike Bo Ann", "10 / 11 / 2") == "hit damage=2"
    assert fifth(Bo=venom).do("strike Bo Ann", "10 / 10 / 2 3 4") == "held damage=9 dc=12"
    assert fifth(Bo=venom).do("strike Bo Ann", "20 / 10 / 2 2 3 4") == "held damage=11 dc=12"
    ruled = fifth(Bo=f"{venom} item-half=yes").do("strike Bo Ann", "10 / 11 / 2 3 4")
    assert (ruled, ruled.terms("damage")) == ("hit damage=5", ["halved by the save"])


def test_an_attack_can_knock_down_whoever_is_small_enough_and_fails_any_save(fifth):
    ram = "item=Ram item-attack=9 item-knocks-prone=yes item-max-size=medium item-save=str_11"
    bout = fifth(Bo=ram, Cy="size=large", Di="immune=prone")
    for target, save in (("Ann", 8), ("Cy", 1), ("Di", 1)):
        assert bout.do(f"strike Bo {target}", f"10 / {save}") == "hit"
        assert bout.conditions(target) == set()
    assert bout.do("strike Bo Ann", "10 / 7").notes == ["It knocks the target prone."]
    assert bout.conditions("Ann") == {"prone"}


def test_some_attacks_are_surer_on_whoever_is_held(fifth):
    bout = fifth(Bo=f"{BITE} item-against-held=hit", Di=f"{BITE} item-against-held=advantage")
    assert bout.do("strike Bo Ann", "2") == bout.do("strike Di Cy", "2") == "missed"
    bout.hold("Bo", "Ann", "Bite").hold("Di", "Cy", "Bite")
    ruled = bout.do("strike Bo Ann", "3")
    assert (ruled, ruled.notes[0]) == ("hit damage=3", "It hits whoever is held, with no roll.")
    assert bout.do("strike Di Cy", "2 19 / 3") == "hit damage=3"


def test_the_rest_of_an_attacks_text_is_shown_and_not_applied(fifth):
    bout = fifth(Bo=f"{BITE} item-text=It_swallows.")
    assert bout.do("strike Bo Ann", "2").followed == []
    assert bout.do("strike Bo Ann", "19 / 3").followed == ["Not applied: It swallows."]


def test_a_thrown_weapon_is_a_ranged_attack_only_beyond_its_reach(fifth):
    bout = fifth(Bo="item=Javelin item-attack=4 item-damage=3 item-thrown=30")
    bout.place(Bo="0,0", Ann="1,0", Cy="6,0")
    # +4 needs a 10 against Ann, and a 9 against Cy, with disadvantage while Ann is beside him.
    assert bout.odds("strike Bo Ann", weapon="Javelin").success == Fraction(11, 20)
    assert bout.odds("strike Bo Cy", weapon="Javelin").success == Fraction(12, 20) ** 2
    bout.place(Ann="2,0")
    assert bout.odds("strike Bo Cy", weapon="Javelin").success == Fraction(12, 20)
    bout.place(Cy="7,0")
    assert "out of" in bout.refusal("strike Bo Cy", weapon="Javelin")


def test_an_attack_that_only_grabs_tells_of_no_damage(fifth):
    bout = fifth(Bo="item=Coil item-attack=5 item-escape-dc=12")
    assert bout.do("strike Bo Ann", "19") == "held dc=12"


def test_a_refusal_is_about_the_attack_that_could_reach(fifth):
    coil = {"name": "Coil", "attack": 5, "reach": 30, "escape-dc": 12, "holds": 1}
    bout = fifth(Al={"items": [{"name": "Beak", "attack": 5}, coil]}).place(Al="0,0", Bo="3,0")
    bout.place(Ann="0,2").hold("Al", "Ann", "Coil")
    assert "Coil is holding someone else" in bout.refusal("strike Al Bo", weapon="Coil")


def test_punch_and_grab_is_once_in_a_grapplers_own_turn_in_2024(fifth):
    bout = fifth(Ann="feats=grappler attacks=3 initiative=30")
    bout.next("1 / 1 / 1")
    assert bout.do("strike Ann Bo", "10", grab="no") == "hit damage=4"
    assert bout.do("strike Ann Bo", "10 / 11") == "hit damage=4"
    assert bout.do("strike Ann Bo", "10") == "hit damage=4"


def test_punch_and_grab_is_not_assumed_on_one_who_is_held(fifth):
    bout = fifth(Ann="feats=grappler")
    assert bout.do("strike Ann Bo", "10 / 10") == "held damage=4 dc=13"
    assert bout.do("strike Ann Bo", "2 10") == "hit damage=4"


@pytest.mark.parametrize(
    ("house", "ann", "bo", "dice"),
    [
        (OLD, "", "", "10"),
        ("", "hands=0", "", "10"),
        ("", "", "size=huge", "10"),
        ("", "", "immune=grappled", "10 / 1"),
        ("", "item=Club item-attack=5 item-damage=4", "", "10"),
    ],
)
def test_when_a_punch_cannot_grab(fifth, house, ann, bo, dice):
    bout = fifth(house, Ann=f"feats=grappler {ann}", Bo=bo)
    assert bout.do("strike Ann Bo", dice) == "hit damage=4"


def test_a_ranged_attack_is_hindered_by_a_foe_who_is_near_awake_and_looking(fifth):
    bout = fifth(Ann=f"{BOW} item-reach=30").place(Ann="0,0", Bo="6,0", Cy="0,1", Di="2,0")
    assert edge(bout, "strike Ann Bo") == []
    bout.place(Di="1,0")
    assert edge(bout, "strike Ann Bo") == ["a foe is within 5 feet: disadvantage"]
    for condition in ("blinded", "stunned", "hidden"):
        bout.mark("Di", condition)
        assert edge(bout, "strike Ann Bo") == []
        bout.mark("Di", condition, off=True)
    bout.place(Bo="7,0")
    assert "reach" in bout.refusal("strike Ann Bo")


def test_off_the_map_only_a_foe_in_a_hold_hinders_a_ranged_attack(fifth):
    bout = fifth(Ann=BOW)
    assert edge(bout, "strike Ann Bo") == []
    bout.hold("Bo", "Ann", "grappled")
    assert edge(bout, "strike Ann Bo") == ["a foe is within 5 feet: disadvantage"]


def test_one_held_by_two_attacks_either_without_disadvantage(fifth):
    bout = fifth().hold("Bo", "Ann", "grappled").hold("Di", "Ann", "grappled")
    assert edge(bout, "strike Ann Di") == []
    assert edge(bout, "strike Ann Cy") == ["grappled by someone else: disadvantage"]


def test_help_goes_to_the_allys_next_check_and_no_save(fifth):
    bout = fifth().hold("Bo", "Ann", 25)
    assert bout.do("help Cy Ann") == "helped"
    assert bout.do("shove Di Ann", "20") == "stood"
    assert bout.do("break-out Ann Bo", "1 2") == "stuck"
    assert bout.do("break-out Ann Bo", "1") == "stuck"


def test_help_is_used_up_by_either_side_of_a_contest(fifth):
    bout = fifth(OLD)
    bout.do("help Cy Ann")
    bout.do("help Di Bo")
    assert bout.do("grapple Ann Bo", "1 2 / 19 3") == "missed"
    assert bout.conditions("Ann") == bout.conditions("Bo") == set()


def test_help_with_an_attack_needs_the_helper_beside_its_target(fifth):
    bout = fifth().place(Ann="0,0", Bo="1,0", Cy="2,0", Di="-1,0")
    bout.do("help Cy Ann")
    assert "out of reach" in bout.refusal("help Cy Di")
    assert edge(bout, "strike Ann Di") == []
    assert edge(bout, "strike Ann Bo") == ["helped: advantage"]
    assert edge(bout, "strike Ann Bo") == []


def test_a_distraction_serves_the_first_ally_to_attack(fifth):
    bout = fifth()
    assert bout.do("help Cy Bo") == "distracted"
    assert edge(bout, "strike Cy Bo") == edge(bout, "strike Di Bo") == []
    assert edge(bout, "strike Ann Bo") == ["the target is distracted: advantage"]
    assert edge(bout, "strike Ann Bo") == []


def test_help_on_one_of_your_own_kind_is_a_distraction_only_in_a_hold(fifth):
    assert fifth().hold("Ann", "Cy", "grappled").do("help Ann Cy") == "distracted"
    assert fifth().hold("Cy", "Ann", "grappled").do("help Ann Cy") == "distracted"
    assert fifth().do("help Ann Bo", how="aid") == "helped"


@pytest.mark.parametrize(
    ("bo", "damage", "terms"),
    [
        ("resist=fire", 5 + 1, ["resists fire"]),
        ("immune=fire", 5, ["immune to fire"]),
        ("vulnerable=slashing", 10 + 3, ["vulnerable to slashing"]),
        ("resist=fire vulnerable=fire", 5 + 2, ["resists fire", "vulnerable to fire"]),
    ],
)
def test_each_type_of_damage_is_taken_apart(fifth, bo, damage, terms):
    bout = fifth(Ann="item=Brand item-attack=5 item-damage=1d6+1_slashing_+_1d4_fire", Bo=bo)
    ruled = bout.do("strike Ann Bo", "10 / 4 3")
    assert (ruled, ruled.terms("damage")) == (f"hit damage={damage}", terms)


def test_a_character_drops_at_zero_and_any_healing_brings_them_round(fifth):
    bout = fifth().hold("Ann", "Bo", "grappled")
    bout.hurt("Ann", 29)
    assert bout.holds
    bout.hurt("Ann", 30)
    assert (bout.holds, bout.conditions("Ann")) == ([], {"unconscious", "prone"})
    bout.gm(Heal("Ann", 1))
    assert (bout["Ann"].damage, bout.conditions("Ann")) == (29, {"prone"})


@pytest.mark.parametrize(
    ("house", "name", "damage", "dead"),
    [
        ("", "Ann", 59, False),
        ("", "Ann", 60, True),
        ("", "Bo", 29, False),
        ("", "Bo", 30, True),
        ("monsters-die=off", "Bo", 30, False),
    ],
)
def test_who_dies(fifth, house, name, damage, dead):
    bout = fifth(house)
    assert (f"{name} is dead." in bout.hurt(name, damage).followed) == dead
    assert bout[name].has("dead") == dead
    assert not dead or not bout.hurt(name, 1).followed


def test_with_no_hit_points_damage_is_only_added_up(fifth):
    bout = fifth(Al="npc=yes")
    bout.hurt("Al", 500)
    assert (bout["Al"].damage, bout.conditions("Al")) == (500, set())


def test_the_sixth_level_of_exhaustion_kills_however_it_is_given(fifth):
    bout = fifth(Ann="exhaustion=5")
    assert not bout["Ann"].has("dead")
    bout.gm(Set("Ann", {"exhaustion": 6}))
    bout.gm(Mark("Bo", "exhaustion", value=6))
    bout.mark("Cy", "exhaustion")
    assert [bout[name].has("dead") for name in ("Ann", "Bo", "Cy")] == [True, True, False]
    assert edge(bout, "strike Cy Di") == ["exhaustion -2"]


def test_only_an_attack_that_is_not_worn_is_offered(fifth):
    items = [{"name": "Lamp"}, {"name": "Spikes", "kind": "worn", "attack": 1}]
    bout = fifth(Al={"str": 10, "items": items})
    offered = [each.weapon for each in bout.referee.options("Al", "Bo") if each.move == "strike"]
    assert offered == ["Unarmed Strike"]
    assert bout.do("strike Al Bo", "2") == "missed"
    with pytest.raises(TussleError, match="Spikes"):
        bout.do("strike Al Bo", "2", weapon="Spikes")


def test_a_ranged_attack_has_a_range(fifth):
    items = [
        {"name": "Dart", "kind": "gun", "attack": 1, "reach": 10},
        {"name": "Bow", "kind": "gun", "attack": 1},
    ]
    bout = fifth(Al={"items": items}).place(Al="0,0", Bo="3,0")
    assert "out of range of the Dart" in bout.refusal("strike Al Bo", weapon="Dart")
    assert bout.do("strike Al Bo", "2") == "missed"


def test_the_attacker_rolls_the_damage(fifth):
    assert fifth(Ann=CLUB).do("strike Ann Bo", "7 / 3").rolls["damage"].who == "Ann"


@pytest.mark.parametrize(
    ("ann", "bo", "terms"),
    [
        ("", "speed=1", ["the target is dodging: disadvantage"]),
        ("conditions=invisible", "", ["invisible: advantage"]),
        ("", "speed=5 exhaustion=1", []),
    ],
)
def test_a_dodge_needs_some_speed_and_sight_of_the_attacker(fifth, ann, bo, terms):
    assert edge(fifth(Ann=ann, Bo=f"{bo} conditions=dodging"), "strike Ann Bo") == terms


@pytest.mark.parametrize(("level", "dice"), [(2, "20"), (3, "20 20")])
def test_in_2014_saves_have_disadvantage_from_the_third_level_of_exhaustion(fifth, level, dice):
    bout = fifth(OLD, Ann=f"exhaustion={level}", Bo="item=Coils item-save=str_9")
    assert bout.do("strike Bo Ann", dice) == "missed"


def test_a_monster_whose_only_attack_holds_another_has_no_strike(fifth):
    bout = fifth(Eel=BITE).hold("Eel", "Ann", "Bite")
    assert ("strike" in bout.legal("Eel", "Ann"), "strike" in bout.legal("Eel", "Cy")) == (
        True,
        False,
    )
