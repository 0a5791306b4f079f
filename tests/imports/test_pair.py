"""Two fighters, pasted or typed, and the numbers that their moves lack."""

from random import Random

import pytest

from tussle.errors import AmbiguousInput, UnreadableInput
from tussle.imports.jotted import read_jotted
from tussle.imports.pair import likeliest, only_reading, readings
from tussle.referee import commands
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import Seat
from tussle.rulesets import ruleset
from tussle.sheets.fighters import Sheets
from tussle.sheets.library import Library

GAMES = ("oath", "aftermath", "pf1", "5e")


def pair(actor, target="", game=None, **rules):
    return only_reading(readings([actor, target], {game: rules}, game and ruleset(game)))


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Ann, CMB +7, CMD 19", {"name": "Ann", "cmb": "+7", "cmd": "19"}),
        ("Ann: cmb+7; hit points: 9", {"name": "Ann", "cmb": "+7", "hp": "9"}),
        ("Rat 2 size Tiny cmb – 1", {"name": "Rat 2", "size": "Tiny", "cmb": "-1"}),
        ("Ann\ncmb grapple 11\ncmb 7", {"name": "Ann", "cmb-grapple": "11", "cmb": "7"}),
        ("cmd 12", {"cmd": "12"}),
        ("Town Guard 2", {"name": "Town Guard 2"}),
        ("Satyr 2", {"name": "Satyr 2"}),
        ("Level 5 fighter", {"name": "Level 5 fighter"}),
        ("Level 5 fighter, CMB +7", {"name": "Level 5 fighter", "cmb": "+7"}),
        ("Imp, DR 5/good", {"name": "Imp", "dr": "5/good"}),
        ("Pip, Small, CMD 14", {"name": "Pip", "size": "Small", "cmd": "14"}),
        ("Large Marge, CMD 14", {"name": "Large Marge", "cmd": "14"}),
        ("Ann, level 5 fighter, touch 12", {"name": "Ann", "touch-ac": "12"}),
        (
            "Ann, Improved Grapple, CMB +7, Greater Grapple",
            {"name": "Ann", "cmb": "+7", "feats": "Improved Grapple, Greater Grapple"},
        ),
        (
            "Ann CMB +7 (+9 grapple) CMD 19 (21 vs. bull rush, 23 vs. trip)",
            {"name": "Ann", "cmb": "+7", "cmb-grapple": "+9"}
            | {"cmd": "19", "cmd-bull-rush": "21", "cmd-trip": "23"},
        ),
        ("Speed Demon", {"name": "Speed Demon"}),
        ("Name\tCMB\nAnn\t7", None),
    ],
)
def test_a_fighter_is_read_as_jotted_down(text, fields):
    assert read_jotted(text, Sheets(ruleset("pf1"))) == fields


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ann cbm 7", "Did you mean cmb"),
        ("Ann luck +2", "'luck \\+2' is not a field"),
        ("Ann +7", "Say what '\\+7' is"),
        ("Ann cmb 7 prone", "'prone' is not a field"),
        ("Ann cmb 7 cmd", "CMD has no number yet"),
        ("Ann cmb 3.5", "with a whole number"),
        ("Ann: npc yes", "FIELD=VALUE"),
        ("Ann cmb 7 cmb 8", "given twice"),
        ("Ann prebod=99", "past the limit"),
        ("9 Rats", "as a roster"),
        ("x" * 100_001, "Paste less"),
    ],
    ids=lambda each: each[:20],
)
def test_nothing_typed_is_dropped(text, complaint):
    with pytest.raises(UnreadableInput, match=complaint):
        pair(text)


def test_the_game_comes_from_the_fighters_or_is_asked_for():
    assert pair("Ann prebod 4", "Guard").game.id == "oath"
    assert pair("Ann str 16", "Crocodile").game.id == "5e"
    likely = {each.game.id for each in likeliest(readings(["Ann str 16", "Bo"], {}))}
    assert likely & set(GAMES) == {"aftermath", "pf1", "5e"}
    with pytest.raises(AmbiguousInput):
        pair("Ann", "Bo")


@pytest.mark.parametrize("game", GAMES)
def test_someone_can_be_called_by_their_level(game):
    assert pair("Level 5 fighter", game=game).names[0] == "Level 5 fighter"


def test_a_level_among_other_fields_is_a_field():
    assert read_jotted("level 5 str 16", Sheets(ruleset("5e"))) == {"level": "5", "str": "16"}
    kara = read_jotted("Kara, level 5 fighter, Str 18", Sheets(ruleset("5e")))
    assert kara == {"name": "Kara", "level": "5", "str": "18"}


def test_only_fighters_of_ones_own_are_kept_and_each_once():
    pair("Wolf cmb 2", "Wolf cmb 3").keep()
    pair("cmb 4", "Nobody").keep()
    pair("Crocodile").keep()
    assert Library(ruleset("pf1")).sheets == {"Wolf": {"name": "Wolf", "cmb": 2}}
    assert not Library(ruleset("5e")).sheets


def test_a_typed_number_changes_a_kept_sheet_and_loses_no_other():
    pair("Ann cmb 7 cmd 19").keep()
    pair("ann cmb 8").keep()
    assert Library(ruleset("pf1")).sheets == {"Ann": {"name": "Ann", "cmb": 8, "cmd": 19}}


def fight_between(game, actor="", target=""):
    both = pair(actor, target, game)
    return Referee.create(None, both.game, [each.fighter for each in both.entrants])


def option(referee, move, actor, target):
    return next(each for each in referee.options(actor, target) if each.move == move)


@pytest.mark.parametrize(
    ("game", "wanted"),
    [
        ("oath", {("Attacker", "prebod"), ("Defender", "prebod")}),
        ("aftermath", {("Attacker", "dft")}),
        ("5e", {("Attacker", "str"), ("Defender", "str")}),
    ],
)
def test_a_grapple_asks_at_once_for_the_numbers_that_it_uses(game, wanted):
    with fight_between(game) as referee:
        needs = option(referee, "grapple", "Attacker", "Defender").needs
    assert {(each.fighter, each.field) for each in needs} == wanted


@pytest.mark.parametrize("game", GAMES)
def test_a_hold_works_with_only_what_was_asked_for_and_no_hit_points(game):
    with fight_between(game) as referee:

        def supply(move, actor, target):
            for need in option(referee, move, actor, target).needs:
                assert need.field not in ("hp", "health", "hlh", "drt")
                referee.submit(commands.Set(need.fighter, {need.field: 10}))
            assert option(referee, move, actor, target).chance

        supply("grapple", "Attacker", "Defender")
        rng = Random(1)
        while not referee.fight.holds:
            referee.submit(commands.Do("grapple", "Attacker", "Defender"), rng=rng)
        supply("break-out", "Defender", "Attacker")
        while referee.fight.holds:
            referee.submit(commands.Do("break-out", "Defender", "Attacker"), rng=rng)


def test_a_player_is_not_told_what_an_npcs_sheet_lacks():
    with fight_between("oath", "Ann prebod 4", "Troll: npc=yes") as referee:
        assert option(referee, "grapple", "Ann", "Troll").needs
        assert not any(each.needs for each in referee.options("Ann", "Troll", Seat("Ann")))


@pytest.mark.parametrize("game", GAMES)
def test_the_fields_offered_beside_a_missing_one_are_the_games(game):
    assert all(map(Sheets(ruleset(game)).field, ruleset(game).hold_fields))
