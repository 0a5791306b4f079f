"""Two fights that differ only in a monster's numbers look the same to a player."""

from tests.fights import fight_of
from tests.referee.test_secrecy import play_both
from tussle.referee.commands import Do, Hold, Hurt, Item, Mark, Next, Place, Remove, Rename, Set
from tussle.referee.referee import ASK_BY_HABIT
from tussle.referee.secrecy.viewer import GM, Seat

ANN = (
    "Ann: str=14 dex=16 bab=4 hp=90 ac=16 concentration=9 escape-artist=9 "
    "item=Knife item-attack=6 item-damage=1d4 item-hands=light"
)
BEAST = "Beast: npc=yes humanoid=no size=large item=Bite item-grab=yes item-damage=1d6"
WEAK = f"{BEAST} str=14 dex=8 bab=2 hp=60 ac=11 item-attack=4 swallow-whole=1d4"
STRONG = (
    f"{BEAST} str=24 dex=16 bab=7 hp=95 ac=19 item-attack=13 swallow-whole=1d8 dodge-bonus=1 "
    "cmd-trip=immune feats=combat-reflexes,improved-grapple escape-artist=2"
)


def both(move, actor, dice, other_dice=None, **choices):
    return tuple(Do(move, actor, dice=each, choices=choices) for each in (dice, other_dice or dice))


def test_a_monsters_numbers_stay_hidden_through_a_whole_grapple():
    play_both(
        ANN,
        (WEAK, STRONG),
        [
            both("strike", "Ann", "15 / 2"),
            both("grapple", "Ann", "2 / 1"),
            both("strike", "Beast", "15 / 3 / 19", "5 / 3 / 9"),
            both("cast", "Ann", "1", level="2"),
            both("break-out", "Ann", "1", using="maneuver"),
            both("pin", "Beast", "19 / 2", "2 / 2"),
            both("swallow", "Beast", "19 / 2", "2 / 2"),
            both("digest", "Beast", "3"),
            both("cut-free", "Ann", "15 / 1"),
            (Hurt("Beast", 3), Hurt("Beast", 30)),
            Hold("Beast", "Ann", "grappled"),
            both("reverse", "Ann", "20", using="maneuver"),
            both("break-out", "Beast", "1"),
            Mark("Beast", "prone"),
            (Set("Beast", {"initiative": 3}), Set("Beast", {"initiative": 5})),
            Next(dice="15"),
            both("squeeze", "Ann", "20 / 1"),
        ],
    )


def test_a_weapon_taken_from_an_npc_keeps_its_numbers_whatever_is_done_with_it():
    thug = "Thug: npc=yes cmd=12 hp=90 ac=12 item=Axe"
    play_both(
        "Ann: str=14 dex=16 bab=4 hp=90 ac=16",
        (f"{thug} item-attack=2 item-damage=1d4", f"{thug} item-attack=9 item-damage=1d12"),
        [
            Item("Axe", "give", to="Ann"),
            Do("aid", "Ann", "Thug", dice="15"),
            Do("strike", "Ann", "Thug", dice="15 / 3"),
            Do("trip", "Ann", "Thug", dice="19", choices={"opportunity": "no"}),
        ],
    )


def test_the_way_of_escape_that_is_suggested_tells_nothing_of_the_cmd():
    asked = []
    for beast in (WEAK, f"{STRONG} cmd=40"):
        referee = fight_of(ANN, beast)
        referee.submit(Hold("Beast", "Ann", "grappled"))
        referee.submit(Do("break-out", "Ann"), Seat("Ann"), asking=ASK_BY_HABIT)
        asked.append((referee.view(Seat("Ann")).waiting, referee.view().waiting.default))
    (first, best), (second, other_best) = asked
    assert (first, best, other_best) == (second, "escape-artist", "maneuver")


def test_revealing_a_monster_opens_its_numbers_but_not_what_else_its_bite_does():
    referee = fight_of(ANN, f"{WEAK} item-also=lycanthropy revealed=yes")
    told, known = (str(referee.view(seat).fighters[1].sheet) for seat in (Seat("Ann"), GM))
    assert ("1d6" in told, "lycanthropy" in told, "lycanthropy" in known) == (True, False, True)


def test_a_hidden_foe_beside_the_way_changes_nothing_that_a_player_is_offered():
    referee = fight_of(ANN, WEAK, WEAK.replace("Beast", "Lurker") + " hidden=yes")
    referee.submit(Place("Ann", "0,0"))
    referee.submit(Place("Beast", "4,0"))
    offered = []
    for at in ("0,1", "0,30"):
        referee.submit(Place("Lurker", at))
        offered.append(referee.options("Ann", "Beast", Seat("Ann"), odds=False))
    assert offered[0] == offered[1]
    assert any(option.after_step for option in offered[0])


def test_the_ropes_tell_nothing_of_the_cmb_of_the_npc_who_tied_them():
    play_both(
        ANN,
        ("Thug: npc=yes cmb=3 cmd=12", "Thug: npc=yes cmb=6 cmd=12"),
        [
            Hold("Thug", "Ann", "pinned"),
            both("tie", "Thug", "19"),
            both("slip", "Ann", "2", using="escape-artist"),
            Rename("Thug", "Brute"),
            both("slip", "Ann", "2", using="maneuver"),
            Remove("Brute"),
            both("slip", "Ann", "3", using="escape-artist"),
        ],
    )


def test_a_player_knows_the_dc_of_the_ropes_that_they_tie():
    referee = fight_of(ANN, "Thug: npc=yes cmb=3 cmd=12 conditions=unconscious")
    referee.submit(Do("tie", "Ann", "Thug"))
    referee.submit(Rename("Ann", "Anna"))
    assert "escape DC 26" in str(referee.view(Seat("Anna")))  # 20, BAB 4 and Str +2
