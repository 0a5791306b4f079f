"""Clauses at the edge of a rule: the last square, the second rope, and the weapon of another."""

import pytest

from tussle.referee import commands
from tussle.referee.referee import ASK_BY_HABIT
from tussle.rulesets.pf1 import budgets, rulebook

CLUB = "item=Club item-attack=5 item-damage=1d6+2"
GULLET = {"swallow-whole": "1d4"}


def question(bout, move, actor, target, **more):
    """The first thing that the actor's player is asked."""
    bout.referee.submit(commands.Do(move, actor, target, **more), asking=ASK_BY_HABIT)
    return bout.referee.view().waiting


def test_a_taken_weapon_has_its_new_wielders_bonus_and_attacks(pf1):
    bout = pf1(Bo="item=Axe item-attack=+19/+14 item-damage=1d6+4")
    bout.gm(commands.Item("Axe", "give", to="Ann"))
    ruled = bout.do("strike Ann Cy", "3 / 2", weapon="Axe")
    # BAB 4 and Str +3, and so one attack and no choice of which.
    assert (ruled.terms("attack")[0], ruled.asked) == ("Axe +7", [])
    assert ruled == "hit damage=5"


@pytest.mark.parametrize(
    ("weapon", "attack", "damage"),
    [  # for BAB 4, Str +3 and Dex +1
        ({"name": "+2 axe", "damage": "1d6+9 plus 1d4 fire"}, 9, "1d6+5"),
        ({"name": "Greatclub", "damage": "2d8+7", "hands": 2}, 7, "2d8+4"),
        ({"name": "Javelin", "damage": "1d6+5", "kind": "gun"}, 5, "1d6+3"),
        ({"name": "Longbow", "damage": "1d8+5"}, 5, "1d8"),
        ({"name": "Orc hornbow", "damage": "2d6+5"}, 5, "2d6"),
    ],
)
def test_a_taken_weapon_keeps_only_its_dice_and_its_magic(pf1, weapon, attack, damage):
    bout = pf1(Ann="dex=12", Bo={"items": [weapon | {"attack": 19}]})
    bout.gm(commands.Item(weapon["name"], "give", to="Ann"))
    dice = "15 / ? / ?" if "fire" in weapon["damage"] else "15 / ?"
    rolls = bout.do("strike Ann Cy", dice, weapon=weapon["name"]).rolls
    assert (rolls["attack"].dice, rolls["damage"].dice) == (f"d20+{attack}", damage)


def test_only_someone_who_might_prefer_escape_artist_is_asked(pf1):
    for sheet, is_asked in (("", False), ("escape-artist=2", True), ("dex=30", True)):
        bout = pf1(Ann=sheet).hold("Bo", "Ann", "grappled")
        assert bool(question(bout, "break-out", "Ann", "Bo")) is is_asked


def test_a_monks_own_unarmed_strike_is_the_only_one(pf1):
    fist = {"name": "unarmed strike", "attack": 11, "damage": "1d10"}
    bout = pf1(Ann={"items": [{"name": "Staff", "attack": 1, "damage": "1"}, fist]})
    options = bout.referee.options("Ann", "Bo", odds=False)
    assert [o.weapon for o in options if o.move == "strike"] == ["Staff", "unarmed strike"]


def test_an_attack_of_opportunity_is_as_lethal_as_its_weapon(pf1):
    bout = pf1(Ann=f"{CLUB} item-damage=3 feats=improved-unarmed-strike")
    bout.do("opportunity Ann Bo", "15", weapon="Club")
    assert bout["Bo"].lethal == 3
    sap = {"name": "Sap", "attack": 5, "damage": "3 nonlethal"}
    bout = pf1(Ann={"items": [sap], "feats": "improved-unarmed-strike"})
    bout.do("opportunity Ann Bo", "15", weapon="Sap")
    assert (bout["Bo"].damage, bout["Bo"].lethal) == (3, 0)


def test_a_lethal_blow_sets_the_stable_dying_again(pf1):
    bout = pf1(Ann=CLUB, Bo="con=20")
    bout.hurt("Bo", 21)
    bout.mark("Bo", "stable")
    assert "dying" not in bout.conditions("Bo")
    bout.do("strike Ann Bo", "15 / 1")
    assert bout.conditions("Bo") & {"stable", "dying"} == {"dying"}


def test_with_no_hit_points_the_stable_stay_so_until_all_is_healed(pf1):
    bout = pf1(only=(), Di="cmb=1")
    bout.hurt("Di", 2)
    bout.mark("Di", "stable")
    bout.gm(commands.Heal("Di", 1))
    assert "stable" in bout.conditions("Di")


def test_a_move_of_one_square_provokes(pf1):
    bout = pf1(only=("Ann", "Beast")).place(Ann="0,0", Beast="1,0")
    ruled = bout.do("move Ann", "1", to="-1,0")
    assert [report.move for report in ruled.reports] == ["opportunity", "move"]


def test_off_the_map_the_one_foe_who_is_left_threatens(pf1):
    bout = pf1(only=("Ann", "Bo", "Beast"), Ann="conditions=prone", Bo="npc=yes")
    bout.mark("Bo", "unconscious")
    assert [report.move for report in bout.do("stand Ann", "1").reports] == ["opportunity", "stand"]


def test_a_foe_off_the_map_does_not_threaten_someone_on_it(pf1):
    bout = pf1(only=("Ann", "Beast"), Ann="conditions=prone", Di=f"{CLUB} npc=yes")
    assert bout.place(Ann="0,0", Di="9,9").do("stand Ann") == "done"


def test_a_move_that_names_no_square_provokes_nothing(pf1):
    bout = pf1(only=("Ann", "Beast")).place(Ann="0,0", Beast="1,0")
    assert (bout.do("move Ann"), bout.at("Ann")) == ("done", "0,0")


def test_a_step_cannot_be_forced_off_the_map(pf1):
    assert "not on the map" in pf1().refusal("step Ann", force=True)


def test_someone_who_is_beside_the_holder_stays_where_they_are(pf1):
    bout = pf1(Cy="conditions=unconscious").place(Ann="0,0", Bo="2,0", Cy="1,0")
    bout.do("step Bo", to="1,0")
    assert (bout.do("grapple Ann Bo", "20"), bout.at("Bo")) == ("held", "1,0")


def test_someone_large_is_pulled_in_over_their_own_squares(pf1):
    bout = pf1(only=("Ann", "Beast"), Ann="reach=10 feats=improved-grapple")
    bout.place(Ann="0,0", Beast="2,0").do("grapple Ann Beast", "20")
    assert bout.at("Beast") in ("1,0", "1,-1")  # each is one step


def test_someone_large_is_dragged_on_the_same_side(pf1):
    bout = pf1(only=("Ann", "Beast")).place(Ann="0,0", Beast="-2,0")
    bout.hold("Ann", "Beast", "grappled").do("drag Ann Beast", "20", to="2,0")
    assert (bout.at("Ann"), bout.at("Beast")) == ("2,0", "0,0")
    bout.do("drag Ann Beast", "20", to="2,1")  # over squares that it fills now
    assert bout.at("Beast") == "0,1"
    bout = pf1(only=("Ann", "Beast")).place(Beast="0,0", Ann="2,1")
    bout.hold("Beast", "Ann", "grappled").do("drag Beast Ann", "20", to="0,2")
    assert (bout.at("Beast"), bout.at("Ann")) == ("0,2", "2,3")


def test_a_drag_moves_only_those_who_are_on_the_map(pf1):
    bout = pf1(only=("Ann", "Bo")).place(Ann="0,0").hold("Ann", "Bo", "grappled")
    bout.do("drag Ann Bo", "20", to="2,0")
    assert (bout.at("Ann"), bout.at("Bo")) == ("2,0", None)


def test_nobody_is_dragged_to_where_there_is_no_room_for_them(pf1):
    ring = [(q, r) for q in (2, 3, 4) for r in (-1, 0, 1) if (q, r) != (3, 0)]
    crowd = {f"Post{n}": "str=10" for n in range(len(ring))}
    bout = pf1(only=("Ann", "Bo"), **crowd).place(Ann="0,0", Bo="-1,0")
    bout.place(**{name: f"{q},{r}" for name, (q, r) in zip(crowd, ring, strict=True)})
    bout.hold("Ann", "Bo", "grappled")
    assert "no room there for Bo" in bout.refusal("drag Ann Bo", to="3,0")


def test_a_free_trip_fails_on_the_immune_even_in_a_hold(pf1):
    bout = pf1(Beast="item-trip=yes", Bo="cmd-trip=immune").hold("Beast", "Bo", "grappled")
    assert bout.do("strike Beast Bo", "15 / 1", weapon="Bite") == "hit damage=6"


def test_a_hold_that_the_gm_gives_on_the_immune_can_be_kept(pf1):
    bout = pf1(Bo="cmd-grapple=immune").hold("Ann", "Bo", "grappled")
    assert bout.do("maintain Ann Bo", "20") == "kept"


def test_no_grapple_closes_a_ring(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled").hold("Bo", "Cy", "grappled")
    assert "Ann" in bout.refusal("grapple Cy Ann", force=True)


def test_the_stunned_cannot_slip(pf1):
    assert "stunned" in pf1(Ann="conditions=tied,stunned").refusal("slip Ann")


def test_nobody_is_swallowed_in_the_turn_that_they_are_seized(pf1):
    bout = pf1(only=("Ann", "Beast"), Ann="initiative=1", Beast=GULLET | {"initiative": 20})
    bout.next()
    bout.do("grapple Beast Ann", "20")
    assert "Beast took hold in this turn" in bout.refusal("swallow Beast Ann")


def test_only_a_gullet_digests(pf1):
    assert "cannot swallow" in pf1().hold("Beast", "Ann", "swallowed").refusal("digest Beast Ann")


def test_a_spell_is_of_level_9_at_most_and_the_pinned_are_reminded(pf1):
    asked = question(pf1().hold("Ann", "Bo", "pinned"), "cast", "Bo", "Ann")
    assert (asked.options, "gestures" in asked.question) == (list("0123456789"), True)
    asked = question(pf1().hold("Ann", "Bo", "grappled"), "cast", "Bo", "Ann")
    assert "gestures" not in asked.question


def test_bare_hands_ask_whether_a_squeeze_is_lethal_and_a_weapon_does_not(pf1):
    bout = pf1(Ann="dice=real").hold("Ann", "Bo", "grappled")
    assert question(bout, "squeeze", "Ann", "Bo").key == "lethal"
    bout = pf1(Ann=f"dice=real {CLUB}").hold("Ann", "Bo", "grappled")
    assert question(bout, "squeeze", "Ann", "Bo").key == "grapple"


def test_a_monster_is_asked_about_one_part_of_its_body_only_with_a_bonus_to_spare(pf1):
    def asked(cmb):
        bout = pf1(Beast=f"dice=real cmb-grapple={cmb}")
        return question(bout, "strike", "Beast", "Bo", dice="15 / 1").key

    assert (asked(20), asked(21)) == ("grapple", "body-part")


def test_energy_that_comes_to_less_than_nothing_takes_nothing_off(pf1):
    bout = pf1(Ann={"items": [{"name": "Brand", "attack": 5, "damage": "3 plus 1d4-2 fire"}]})
    assert bout.do("strike Ann Bo", "15 / 1") == "hit damage=3"


def test_effort_costs_the_disabled_one_lethal_point(pf1):
    bout = pf1(Ann=CLUB)
    bout.hurt("Ann", 30)
    bout.do("strike Ann Bo", "1")
    assert (bout["Ann"].damage, bout["Ann"].lethal) == (31, 31)


@pytest.mark.parametrize(
    ("con", "below", "face", "damage"),
    [
        (10, 3, 13, None),  # 13 - 3 meets DC 10
        (10, 3, 12, 4),
        (30, 1, 1, None),  # 1 + 10 - 1: a natural 1 is nothing special
        (28, 1, 1, 2),
        (20, 18, 20, None),  # but a natural 20 is
    ],
)
def test_the_dying_stabilise_at_dc_10_or_lose_a_point(pf1, con, below, face, damage):
    bout = pf1(only=("Ann", "Bo"), Ann="initiative=1", Bo=f"con={con} initiative=9")
    bout.hurt("Bo", 20 + below)
    bout.next(str(face))
    assert ("stable" in bout.conditions("Bo")) == (damage is None)
    assert bout["Bo"].damage == bout["Bo"].lethal == 20 + (damage or below)


def test_a_trip_takes_the_place_of_a_weapons_first_attack(pf1):
    ann = "item=Axe item-attack=+9/+4 item-damage=1 feats=improved-trip initiative=9"
    bout = pf1(only=("Ann", "Bo"), Ann=ann, Bo="initiative=1")
    bout.next()
    bout.do("trip Ann Bo", "10")
    assert bout.do("strike Ann Bo", "1").terms("attack")[0] == "Axe +4"


def test_a_hold_given_by_hand_has_its_5_and_must_be_kept(pf1):
    bout = pf1(only=("Ann", "Bo"), Ann="initiative=9", Bo="initiative=1")
    bout.next()
    bout.hold("Ann", "Bo", "grappled")
    assert "already holding +5" in bout.do("maintain Ann Bo", "20").terms("grapple")
    bout.gm(commands.Undo())
    bout.gm(commands.Next())
    while bout.referee.view().waiting:
        bout.gm(commands.Answer("yes"))
    assert bout.holds == []


def test_with_no_bite_a_swallow_deals_a_natural_attack_and_no_weapons(pf1):
    things = [
        {"name": "Club", "attack": 1, "damage": "9"},
        {"name": "Tail", "attack": 1},
        {"name": "Slam", "attack": 1, "damage": "4"},
    ]
    worm = GULLET | {"size": "large", "cmb": 9, "humanoid": False, "items": things}
    bout = pf1(Worm=worm).hold("Worm", "Ann", "grappled")
    assert bout.do("swallow Worm Ann", "20") == "swallowed damage=4"


def test_a_gullet_of_fewer_than_ten_hit_points_opens_to_one_point(pf1):
    knife = "item=Knife item-attack=9 item-damage=1 item-hands=light"
    bout = pf1(Ann=knife, Beast=GULLET | {"hp": 9}).hold("Beast", "Ann", "swallowed")
    assert bout.do("cut-free Ann Beast", "15").result == "free"


def test_an_attack_that_attaches_does_so_only_from_beside(pf1):
    leech = "cmb=1 item=Bite item-attack=9 item-damage=1 item-attach=yes item-reach=10"
    bout = pf1(only=("Ann",), Leech=leech).place(Ann="0,0", Leech="2,0")
    assert bout.do("strike Leech Ann", "15").result == "hit"
    assert bout.place(Leech="1,0").do("strike Leech Ann", "15").result == "held"


def test_each_of_three_claws_rakes_once(pf1):
    bout = pf1(Beast={"rake": "3 claws +20, 1"}).hold("Beast", "Ann", "grappled")
    assert bout.do("rake Beast Ann", "10 / 10 / 10").figures == {"damage": 3}


def test_a_trained_fists_attack_of_opportunity_is_lethal(pf1):
    bout = pf1(Bo="feats=improved-unarmed-strike")
    bout.do("grapple Ann Bo", "19 / 1 / 1")
    assert bout["Ann"].lethal == 1 + 2


def test_an_untrained_squeeze_is_nonlethal_and_a_trained_one_is_not(pf1):
    for feats, lethal in (("dodge", 0), ("improved-unarmed-strike", 1 + 3)):
        bout = pf1(Ann=f"feats={feats}").hold("Ann", "Bo", "grappled")
        bout.do("squeeze Ann Bo", "20 / 1")
        assert (bout["Bo"].damage, bout["Bo"].lethal) == (1 + 3, lethal)


def test_a_natural_20_that_falls_short_pushes_five_feet(pf1):
    bout = pf1(Ann="feats=improved-bull-rush", Bo="cmd=60")
    assert bout.do("bull-rush Ann Bo", "20") == "pushed feet=5"


@pytest.mark.parametrize(("conditions", "cmd", "dice"), [("prone", 4, "20"), ("paralyzed", 6, "")])
def test_a_push_counts_from_a_cmd_that_has_come_down_to_0(pf1, conditions, cmd, dice):
    bout = pf1(Ann="cmb=5", Bo=f"cmd={cmd} conditions={conditions}")
    assert bout.do("bull-rush Ann Bo", dice) == "pushed feet=30"  # by 25


def test_a_push_from_off_the_map_moves_nobody_on_it(pf1):
    bout = pf1().place(Bo="1,0")
    assert (bout.do("bull-rush Ann Bo", "13"), bout.at("Bo")) == ("pushed feet=10", "1,0")


def test_an_attack_forced_past_a_weapons_last_has_the_last_bonus(pf1):
    bout = pf1(only=("Ann", "Bo"), Ann=f"{CLUB} initiative=9", Bo="initiative=1")
    bout.next()
    bout.do("strike Ann Bo", "1")
    assert bout.do("strike Ann Bo", "1", weapon="Club", force=True).terms("attack")[0] == "Club +5"


def test_a_full_attack_has_only_weapons_that_all_go_together(pf1):
    things = [{"name": name, "attack": 5, "damage": "1"} for name in ("Bite", "Axe", "Mace")]
    bout = pf1(only=("Ann", "Bo"), Ann={"items": things, "initiative": 9}, Bo="initiative=1")
    bout.next()
    budgets = {each.name: each.left for each in bout.referee.view().fighters[0].budgets}
    assert budgets["attack"] == 2  # the bite and one weapon, without Two-Weapon Fighting


def test_in_an_opposed_check_each_adds_their_own_modifier(pf1):
    ruled = pf1().gm(commands.Check("Ann", "str", ("Bo", "dex"), dice="10 / 10"))
    assert [(roll.who, roll.dice) for roll in ruled.rolls.values()] == [
        ("Ann", "d20+3"),
        ("Bo", "d20+1"),
    ]


def test_every_term_of_damage_counts_and_sickness_takes_two_off(pf1):
    flail = {"name": "Flail", "attack": 9, "damage": "1d8 plus 1d6 plus 1d4"}
    bout = pf1(Ann={"items": [flail], "conditions": "sickened"})
    ruled = bout.do("strike Ann Bo", "15 / 8 / 5 / 1")
    assert (ruled.figures, "sickened -2" in ruled.terms("damage")) == ({"damage": 12}, True)


def cites(ruled, words):
    return any(words in ruling.text for ruling in ruled.report.rulings)


def test_two_hands_add_half_again_of_the_new_wielders_strength_and_it_is_a_ruling(pf1):
    bout = pf1(Ann="str=18", Bo="item=Maul item-attack=9 item-damage=2d6+1 item-hands=2")
    assert not cites(bout.do("strike Bo Beast", "15 / 1 1", weapon="Maul"), rulebook.TAKEN.text)
    bout.gm(commands.Item("Maul", "give", to="Ann"))
    damage = bout.do("strike Ann Beast", "15 / 1 1", weapon="Maul").rolls["damage"]
    assert damage.dice == "2d6+6"
    assert (rulebook.TAKEN.id, "ruling") in [(term.rule, term.origin) for term in damage.terms]


@pytest.mark.parametrize(("others", "ruled"), [("swim 60", True), ("swim 20", False)])
def test_going_by_another_speed_is_labelled_a_ruling(pf1, others, ruled):
    bout = pf1(Ann={"speed": 30, "other-speeds": others})
    assert cites(bout.do("move Ann"), "best") is ruled


def test_the_figure_that_a_caster_rolls_against_is_labelled_a_ruling(pf1):
    bout = pf1().hold("Ann", "Bo", "grappled")
    assert cites(bout.do("cast Bo Ann", "10"), "That CMB is the holder's figure")


def test_the_point_lost_to_bleeding_makes_no_older_wound_lethal(pf1):
    bout = pf1(only=("Ann", "Bo"), Ann="initiative=1", Bo="initiative=9")
    bout.hurt("Bo", 21)
    bout.gm(commands.Hurt("Bo", 5, nonlethal=True))
    bout.next("1")
    assert (bout["Bo"].damage, bout["Bo"].lethal) == (21 + 5 + 1, 21 + 1)


def test_a_second_hold_does_not_use_up_the_rakes_on_the_first(pf1):
    raker = {"rake": "2 claws +7, 1d4+3", "initiative": 9}
    bout = pf1(only=("Bo", "Cy", "Beast"), Beast=raker, Bo="initiative=2", Cy="initiative=1")
    bout.hold("Beast", "Bo", "grappled").next()
    bout.do("grapple Beast Cy", "20", force=True)
    assert bout.ruleset.turns.can_spend(bout.fight, bout["Beast"], budgets.RAKE)


def test_a_squeeze_is_with_the_attack_that_grabbed_though_another_is_listed_first(pf1):
    claw = {"name": "Claw", "attack": 8, "damage": "1d4"}
    tail = {"name": "Tail", "attack": 8, "damage": "1d12", "grab": True}
    bout = pf1(only=("Bo",), Imp={"str": 14, "dex": 10, "bab": 4, "items": [claw, tail]})
    bout.do("strike Imp Bo", "15 / 1 / 19", weapon="Tail")
    assert bout.do("squeeze Imp Bo", "19 / 3").rolls["damage"].dice == "1d12"
