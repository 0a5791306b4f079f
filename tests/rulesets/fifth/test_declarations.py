"""What the game declares: who may make each move, and its hints for studies."""

import pytest

from tussle.rulesets import ruleset

GAME = ruleset("5e")
CLUB = "item=Club item-attack=1"
COILS = "item=Coils item-attack=5 item-escape-dc=12 item-ongoing=1d4"


def test_every_move_is_open_to_someone_and_the_incapacitated_can_only_move_or_wait(fifth):
    ever = set()
    for holds in ([], ["Ann Bo grappled"], ["Bo Ann 9", "nobody Ann 15", "nobody Bo 15"]):
        bout = fifth("edition=2014", Ann=f"{CLUB} feats=grappler conditions=prone", Cy=CLUB)
        bout.do("drop Cy")
        for hold in holds:
            bout.hold(*hold.split())
        if not holds:
            bout.mark("Bo", "restrained")
        ever |= bout.legal("Ann", "Bo")
        assert ("slip" in bout.legal("Ann")) == (len(holds) == 3)
        bout.mark("Ann", "incapacitated")
        assert bout.legal("Ann", "Bo") <= {"move", "stand", "wait"}
    assert ever == {move.name for move in GAME.moves}


def test_players_get_the_odds_of_each_move_that_no_hidden_number_decides():
    assert {"help", "tie"} <= {move.name for move in GAME.moves if move.unopposed is True}


@pytest.mark.parametrize(
    ("size", "across"), [("tiny", 1), ("small", 1), ("large", 2), ("huge", 3), ("gargantuan", 4)]
)
def test_a_creature_fills_the_squares_of_its_size(fifth, size, across):
    assert fifth(Ann=f"size={size}")["Ann"].cells_across == across


@pytest.mark.parametrize(
    ("hold", "idle"),
    [("Ann Bo 9", {"grapple", "help"}), ("Bo Ann 9", {"dodge", "help"})],
)
def test_a_duel_skips_help_a_second_hand_and_a_dodge_that_does_nothing(fifth, hold, idle):
    bout = fifth().hold(*hold.split())
    tried = [bout.prepared(f"{move} Ann Bo") for move in ("grapple", "shove", "dodge", "help")]
    assert {way.move.name for way in tried if GAME.is_idle(way.scene, way.move)} == idle


@pytest.mark.parametrize(
    ("sheet", "opening"),
    [
        (CLUB, None),
        (COILS, "strike:Coils"),
        ("item=Web item-save=dex_9 item-escape-dc=9", "strike:Web"),
        ("item=Rope item-escape-dc=9", None),
    ],
)
def test_a_duel_opens_with_an_attack_that_grabs_if_there_is_one(fifth, sheet, opening):
    assert GAME.own_opening(fifth(Ann=sheet)["Ann"]) == opening


@pytest.mark.parametrize(
    ("ann", "hold", "move", "usual"),
    [
        ("", "", "grapple", True),
        (CLUB, "", "grapple", False),
        (f"{CLUB} feats=grappler", "", "grapple", True),
        ("", "Ann Bo grappled", "grapple", False),
        ("", "Bo Ann grappled", "break-out", True),
        (CLUB, "Bo Ann grappled", "break-out", False),
        (CLUB, "Bo Ann Coils", "break-out", True),
        (CLUB, "", "strike", True),
    ],
)
def test_what_a_fighter_usually_does_in_a_simulation(fifth, ann, hold, move, usual):
    bout = fifth(Ann=ann, Bo=COILS)
    way = (bout.hold(*hold.split()) if hold else bout).prepared(f"{move} Ann Bo")
    assert GAME.is_usual(way.scene, way.move) == usual


def test_one_hold_that_hurts_among_several_is_reason_to_break_out(fifth):
    bout = fifth(Ann=CLUB, Bo=COILS).hold("Bo", "Ann", "grappled").hold("Bo", "Ann", "Coils")
    way = bout.prepared("break-out Ann Bo")
    assert (len(bout.holds), GAME.is_usual(way.scene, way.move)) == (2, True)


@pytest.mark.parametrize(
    ("edition", "ann", "move", "main"),
    [
        ("2024", "", "grapple", "save"),
        ("2014", "", "grapple", "athletics"),
        ("2024", CLUB, "strike", "attack"),
        ("2024", "item=Web item-save=dex_9", "strike", "save"),
    ],
)
def test_the_main_roll_is_the_one_that_is_made_first(fifth, edition, ann, move, main):
    way = fifth(f"edition={edition}", Ann=ann).prepared(f"{move} Ann Bo")
    assert way.move.rolls_in(way.scene)[0] == main


@pytest.mark.parametrize(
    ("ann", "bo", "for_the_gm", "for_ann"),
    [(CLUB, "", False, False), (COILS, "", True, True), (COILS, "immune=grappled", False, True)],
)
def test_an_attack_is_offered_as_a_grab_as_far_as_one_can_tell(fifth, ann, bo, for_the_gm, for_ann):
    referee = fifth(Ann=ann, Bo=bo).referee
    menus = referee.options("Ann", "Bo"), referee.options("Ann", "Bo", referee.seat("Ann"))
    assert [any(each.grabs for each in menu) for menu in menus] == [for_the_gm, for_ann]


@pytest.mark.parametrize(("action", "moves"), [("attack", 3), ("bonus", 4)])
def test_a_turn_has_room_to_stand_attack_and_take_any_bonus_action(fifth, action, moves):
    assert (
        GAME.turns.most_moves(fifth(Ann=f"{CLUB} item-action={action} attacks=2")["Ann"]) == moves
    )
