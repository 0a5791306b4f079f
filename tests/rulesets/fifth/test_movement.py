"""Walking, dragging, standing and opportunity attacks, clause by clause."""

import pytest

from tussle.errors import IllegalMove
from tussle.referee.commands import Mark
from tussle.running.odds_table import OddsTable

OLD = "edition=2014"
PIKE = "item=Pike item-attack=5 item-damage=1d6 item-reach=10"
SWORD = "item=Sword item-attack=5 item-damage=1d6"


@pytest.fixture
def field(fifth):
    """Ann's turn. She is at 0,0 with Bo just east of her, and the others are far off."""

    def bout(house="", Ann="", Bo="", Cy="", Di=""):  # noqa: N803
        sheets = {"Ann": (20, Ann), "Bo": (15, Bo), "Cy": (10, Cy), "Di": (5, Di)}
        bout = fifth(house, **{n: f"initiative={i} {more}" for n, (i, more) in sheets.items()})
        bout.place(Ann="0,0", Bo=f"{bout['Ann'].cells_across},0", Cy="0,30", Di="30,30").next()
        return bout

    return bout


def farthest(bout):
    """How many squares Ann can still go westwards."""
    squares = 0
    with pytest.raises(IllegalMove, match=r"movement|speed of 0"):
        while squares < 20:
            bout.prepared("move Ann", to=f"{bout['Ann'].place.q - squares - 1},0")
            squares += 1
    return squares


@pytest.mark.parametrize(
    ("house", "ann", "squares"),
    [
        ("", "", 6),
        ("", "speed=10 other-speeds=climb_20,fly_60", 12),
        ("", "speed=40 other-speeds=swim_20", 8),
        ("", "speed=20 other-speeds=fly_60 conditions=prone", 2),
        ("", "speed=0 other-speeds=swim_40 conditions=prone", 4),
        ("", "conditions=prone", 3),
        ("", "conditions=restrained", 0),
        ("", "exhaustion=2", 4),
        ("", "speed=10 exhaustion=3", 0),
        (OLD, "exhaustion=1", 6),
        (OLD, "exhaustion=2", 3),
        (OLD, "exhaustion=4", 3),
        (OLD, "exhaustion=5", 0),
    ],
)
def test_how_far_a_fighter_goes(field, house, ann, squares):
    assert farthest(field(house, Ann=ann)) == squares


@pytest.mark.parametrize(
    ("house", "ann", "bo", "squares"),
    [
        ("", "", "small", 6),
        ("", "size=large", "small", 12),
        ("", "size=small", "tiny", 12),
        ("", "feats=grappler", "medium", 12),
        ("", "feats=grappler", "large", 6),
        ("", "conditions=prone", "medium", 4),
        (OLD, "", "small", 6),
        (OLD, "", "tiny", 12),
        (OLD, "size=small", "tiny", 6),
        (OLD, "feats=grappler", "medium", 6),
        (OLD, "conditions=prone", "medium", 3),
    ],
)
def test_how_far_a_holder_with_a_speed_of_60_drags(field, house, ann, bo, squares):
    bout = field(house, Ann=f"speed=60 {ann}", Bo=f"size={bo}").hold("Ann", "Bo", "grappled")
    assert farthest(bout) == squares


def test_movement_is_made_in_parts_and_a_diagonal_counts_as_one(field):
    bout = field(Bo="react=never")
    bout.do("move Ann", to="-2,-2")
    bout.do("dodge Ann")
    bout.do("move Ann", to="-4,0")
    assert farthest(bout) == 2


def test_a_dash_adds_the_fighters_speed(field):
    bout = field(Ann="exhaustion=1")
    bout.do("dash Ann")
    assert farthest(bout) == 10


def test_standing_costs_half_the_speed(field):
    bout = field(Ann="conditions=prone", Bo="react=never")
    bout.do("stand Ann")
    assert farthest(bout) == 3
    bout = field(Ann="conditions=prone", Bo="react=never")
    bout.do("move Ann", to="-2,0")
    assert "movement" in bout.refusal("stand Ann")


def test_only_the_stunned_of_2014_have_no_speed(fifth):
    assert fifth(Ann="conditions=stunned").do("move Ann") == "done"
    assert "speed of 0" in fifth(OLD, Ann="conditions=stunned").refusal("move Ann")


@pytest.mark.parametrize("move", ["dash", "disengage", "move"])
def test_the_held_go_nowhere(fifth, move):
    assert "speed of 0" in fifth().hold("Bo", "Ann", "grappled").refusal(f"{move} Ann")


def test_a_move_ends_in_no_living_creatures_square(field):
    bout = field()
    assert "standing there" in bout.refusal("move Ann", to="1,0")
    bout.mark("Bo", "dead")
    assert bout.do("move Ann", to="1,0") == "done"


def test_the_frightened_go_no_nearer(field):
    bout = field(Bo="react=never").place(Bo="3,0")
    bout.gm(Mark("Ann", "frightened", source="Bo"))
    assert "will not go nearer" in bout.refusal("move Ann", to="1,0")
    assert bout.do("move Ann", to="0,1") == "done"


@pytest.mark.parametrize(
    ("ann", "bo", "side", "at"),
    [
        ("", "", "as-before", "2,0"),
        ("", "", "w", "0,0"),
        ("", "size=large", "nw", "-1,-2"),
        ("size=large", "", "se", "3,2"),
    ],
)
def test_whoever_drags_says_where_the_victim_ends_up(field, ann, bo, side, at):
    bout = field(Ann=ann, Bo=bo).hold("Ann", "Bo", "grappled")
    assert bout.do("move Ann", to="1,0", dragged=side) == "dragged"
    assert (bout.at("Ann"), bout.at("Bo"), bout.holds) == ("1,0", at, ["Ann holds Bo 13"])


def test_a_victim_whose_square_is_taken_ends_up_on_the_nearest_free_one(field):
    bout = field().place(Cy="0,1", Di="-2,-1").hold("Ann", "Bo", 9).hold("Ann", "Cy", 9)
    bout.do("move Ann", to="-1,0", dragged="w", opportunity="no")
    assert (bout.at("Bo"), len(bout.holds)) == ("-2,0", 2)
    assert bout.at("Cy") in ("-2,1", "-1,1", "-1,-1")


def test_dragging_tears_a_victim_from_another_holder_and_offers_no_attack(field):
    bout = field(Cy=SWORD).place(Cy="2,0").hold("Ann", "Bo", "grappled").hold("Cy", "Bo", 10)
    assert len(bout.do("move Ann", to="-2,0").reports) == 1
    assert bout.holds == ["Ann holds Bo 13"]


def test_an_attack_can_begin_with_a_step_that_is_paid_for(field):
    bout = field().place(Bo="-4,0")
    assert "out of reach" in bout.refusal("grapple Ann Bo")
    assert bout.do("shove Ann Bo", "20", to="-3,0") == "stood"
    assert (bout.at("Ann"), farthest(bout.place(Bo="9,9"))) == ("-3,0", 3)


def leaves(bout, dice="", to="-3,0", **choices):
    """Each result of Ann's move, with where she ends up."""
    ruled = bout.do("move Ann", dice, to=to, **choices)
    return [report.result for report in ruled.reports], bout.at("Ann")


def test_leaving_a_foes_reach_offers_one_attack_a_round(field):
    bout = field(Ann="speed=60", Bo=SWORD)
    assert leaves(bout, to="1,1") == (["done"], "1,1")
    assert leaves(bout, "9 / 4", to="1,3") == (["hit", "done"], "1,3")
    leaves(bout, to="1,1")
    assert leaves(bout, to="1,3") == (["done"], "1,3")
    assert bout["Ann"].damage == 4
    bout.next()
    assert bout.do("strike Bo Ann", "1", to="1,2") == "missed"


def test_a_foe_can_let_the_chance_go(field):
    assert leaves(field(Bo=SWORD), opportunity="no") == (["done"], "-3,0")


@pytest.mark.parametrize(
    ("ann", "bo"),
    [
        ("conditions=invisible", ""),
        ("hidden=yes", ""),
        ("", "conditions=blinded"),
        ("", "conditions=stunned"),
        ("", "hidden=yes"),
        ("", "npc=no"),
    ],
)
def test_who_makes_no_opportunity_attack(field, ann, bo):
    assert leaves(field(Ann=ann, Bo=f"{SWORD} {bo}")) == (["done"], "-3,0")


def test_disengaging_lasts_for_the_turn(field):
    bout = field(Bo=SWORD)
    bout.do("disengage Ann")
    assert leaves(bout) == (["done"], "-3,0")
    bout.next()
    assert bout.conditions("Ann") == set()


@pytest.mark.parametrize(("move", "result"), [("grapple", "held"), ("shove", "down")])
def test_in_2024_the_attack_can_be_a_grapple_or_shove_that_stops_the_move(field, move, result):
    how = {"opportunity-with": move}
    assert leaves(field(), "7", **how) == ([result, "stopped"], "0,0")
    assert leaves(field(), "8", **how)[1] == "-3,0"


def attacks_offered(bout):
    prepared = bout.prepared("move Ann", to="-3,0")
    table = OddsTable({"opportunity": "yes"})
    offered = [
        each.weapon and each.weapon.name for each in prepared.move.provokes(table, prepared.scene)
    ]
    return next((c.options for c in table.met if c.key == "opportunity-with"), tuple(offered))


@pytest.mark.parametrize(
    ("house", "bo", "offered"),
    [
        ("", SWORD, ("Sword", "Unarmed Strike", "grapple", "shove")),
        ("", "hands=0", ("Unarmed Strike", "shove")),
        (OLD, SWORD, ("Sword", "Unarmed Strike")),
        (OLD, f"{SWORD} item-kind=gun", ("Unarmed Strike",)),
        (OLD, f"{SWORD} item-action=bonus", ("Unarmed Strike",)),
        (OLD, "item=Coils item-save=str_12", ("Unarmed Strike",)),
        ("", PIKE, ("Pike",)),
    ],
)
def test_the_attacks_that_a_foe_can_choose(field, house, bo, offered):
    assert attacks_offered(field(house, Bo=bo)) == offered


def test_a_long_reach_catches_the_mover_and_their_victim_at_its_end(field):
    bout = field(Ann="feats=grappler", Bo=f"{PIKE} item-escape-dc=12").place(Cy="0,1")
    bout.hold("Ann", "Cy", "grappled")
    assert leaves(bout, "9 / 4") == (["held", "stopped"], "-1,0")
    assert (bout.at("Cy"), len(bout.holds)) == ("-1,1", 2)


def test_a_mover_who_is_felled_gets_no_further(field):
    bout = field(Ann="hp=3", Bo=SWORD, Di=SWORD).place(Di="-1,1")
    assert leaves(bout, "9 / 4", to="-4,0") == (["hit", "stopped"], "0,0")


def test_foes_attack_in_the_order_in_which_they_are_left(field):
    bout = field(Bo=SWORD, Di=SWORD).place(Bo="-1,1", Di="1,0")
    ruled = bout.do("move Ann", "9 / 4 / 1", to="-4,0")
    assert [report.text.split()[:2] for report in ruled.reports[:2]] == [
        ["Di", "hits"],
        ["Bo", "misses"],
    ]


def test_an_opportunity_attack_is_outside_a_multiattack_and_grabs_with_no_punch(field):
    bout = field(Bo="feats=grappler multiattack=2_Claw")
    assert leaves(bout, "19") == (["hit", "done"], "-3,0")
    bout.next()
    assert bout["Bo"].used == ()


def test_a_move_far_from_the_corner_of_the_map_goes_the_straight_way(field):
    bout = field(Ann="feats=grappler", Bo=f"{PIKE} item-escape-dc=12")
    bout.place(Ann="10,20", Bo="11,21", Cy="10,19").hold("Ann", "Cy", "grappled")
    assert leaves(bout, "9 / 4", to="6,16") == (["held", "stopped"], "9,19")
    assert bout.at("Cy") == "9,18"


def test_those_off_the_map_are_neither_moved_nor_offered_an_attack(field):
    bout = field(Bo=SWORD, Di=SWORD).place(Cy=None, Di=None).hold("Ann", "Cy", "grappled")
    assert leaves(bout, "1", to="-1,0") == (["missed", "dragged"], "-1,0")
    assert bout.at("Cy") is None


def test_a_move_with_no_destination_costs_a_square_and_leaves_everyone_in_place(field):
    bout = field(Bo=SWORD)
    assert (bout.do("move Ann"), bout.at("Ann"), farthest(bout)) == ("done", "0,0", 5)


@pytest.mark.parametrize(("side", "at"), [("n", "1,-1"), ("e", "2,0")])
def test_a_victim_is_set_down_squarely(field, side, at):
    bout = field().hold("Ann", "Bo", "grappled")
    bout.do("move Ann", to="1,0", dragged=side)
    assert bout.at("Bo") == at


def test_a_limb_that_holds_another_makes_no_opportunity_attack(field):
    bout = field(OLD, Bo=f"{SWORD} item-escape-dc=12").place(Cy="1,1").hold("Bo", "Cy", "Sword")
    assert attacks_offered(bout) == ("Unarmed Strike",)


def test_a_foe_is_offered_a_grapple_that_the_movers_sheet_dooms(field):
    bout = field(Ann="immune=grappled")
    assert leaves(bout, "1", **{"opportunity-with": "grapple"}) == (["missed", "done"], "-3,0")


def test_a_victim_held_at_ten_feet_is_dragged_at_ten_feet(field):
    bout = field(Ann=f"{PIKE} item-escape-dc=12").place(Bo="2,0").hold("Ann", "Bo", "Pike")
    bout.do("move Ann", to="0,2")
    assert bout.at("Bo") == "2,2"


@pytest.mark.parametrize(("react", "asked"), [("ask", True), ("always", False)])
def test_a_foe_who_always_reacts_is_not_asked_with_what(field, react, asked):
    prepared, table = field(Bo=f"react={react}").prepared("move Ann", to="-3,0"), OddsTable()
    list(prepared.move.provokes(table, prepared.scene))
    assert [not each.habit for each in table.met if each.key == "opportunity-with"] == [asked]


def test_a_speed_that_is_not_on_foot_is_a_ruling_and_drags_as_any_other(field):
    bout = field(Ann="speed=5 other-speeds=swim_40").hold("Ann", "Bo", "grappled")
    assert farthest(bout) == 4
    assert "with the cost of dragging" in bout.refusal("move Ann", to="-5,0")
    ruled = bout.do("move Ann", to="-4,0", dragged="n")
    assert ruled.notes == ["Ann goes by their best speed, 40 feet."]
    assert bout.at("Bo") == "-4,-1"
