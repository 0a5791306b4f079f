"""What a sheet works out, and how its notations are read."""

import pytest

import tussle
from tussle.errors import UnreadableInput
from tussle.referee.commands import Hurt
from tussle.rulesets import ruleset
from tussle.rulesets.d20.written import Feats
from tussle.rulesets.fifth.notation import Challenge, OngoingText
from tussle.sheets.fighters import Sheets

GAME = ruleset("5e")


def read(**fields):
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    return Sheets(GAME).read({"name": "Ann", "item": "Claw", **fields})


@pytest.mark.parametrize(
    ("fields", "bonus"),
    [
        ({}, 2),
        *(({"level": level}, pb) for level, pb in ((1, 2), (4, 2), (5, 3), (16, 5), (17, 6))),
        *(({"cr": cr}, pb) for cr, pb in ((0, 2), ("1/8", 2), (0.5, 2), (9, 4), (30, 9))),
        ({"level": 20, "pb": 0}, 0),
    ],
)
def test_the_proficiency_bonus(fields, bonus):
    assert read(**fields).proficiency == bonus


def test_each_total_that_is_left_out_is_its_abilitys_modifier():
    assert read(str=9, dex=15, acrobatics=0).derived() == {
        "pb": 2,
        "athletics": -1,
        "acrobatics": 0,
        "sleight-of-hand": 2,
        "str-save": -1,
        "dex-save": 2,
    }


@pytest.mark.parametrize(
    ("field", "typed", "written"),
    [
        ("save", "DC 12 Strength", "str 12"),
        ("save", "dex15", "dex 15"),
        ("ongoing", "2d6 piercing", "2d6 piercing at start of target"),
        ("ongoing", "1d4, at the end of the holder's turns", "1d4 at end of holder"),
        ("ongoing", "1d4 acid holder", "1d4 acid at start of holder"),
    ],
)
def test_an_attacks_notations(field, typed, written):
    assert str(getattr(read(**{f"item_{field}": typed}).items[0], field)) == written


def test_damage_has_terms_with_types():
    damage = read(item_damage="2d6 − 1 Slashing plus 1d4 acid").items[0].damage
    assert damage.notation() == "2d6-1 slashing + 1d4 acid"


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        *(("item_save", each) for each in ("12", "str", "wis 12", "str 12 13", "str dex", "str 0")),
        *(("item_damage", each) for each in ("lots", "1d6 cheese", "1d6 + " * 80 + "1")),
        ("item_ongoing", "1d4 at dawn"),
        *(("cr", each) for each in ("1/3", "31", "-1")),
        *(
            ("multiattack", each)
            for each in ("2", "13 Claw", "7 Claw, 6 Bite", "Claw;" * 8 + "Bite")
        ),
        ("immune", "cheese"),
        ("item_inflicts", "fire"),
        ("exhaustion", 7),
    ],
)
def test_what_cannot_be_read(field, typed):
    with pytest.raises(UnreadableInput, match=f"(?i){field.removeprefix('item_')}"):
        read(**{field: typed})


@pytest.mark.parametrize(
    ("fields", "grabs"),
    [
        ({}, False),
        ({"item_max_size": "large"}, True),
        ({"item_max_size": "large", "item_knocks_prone": "yes"}, False),
        ({"item_holds": 2}, True),
        ({"item_inflicts": "restrained and blinded"}, True),
    ],
)
def test_any_figure_of_a_hold_makes_an_attack_grab(fields, grabs):
    assert read(item_attack=1, **fields).items[0].grabs == grabs


def test_a_creatures_reach_is_that_of_its_longest_melee_attack():
    assert [read(item_reach=feet).cells_of_reach for feet in (0, 5, 15)] == [1, 1, 3]
    assert read(items=[{"name": "Bite"}, {"name": "Tail", "reach": 10}]).cells_of_reach == 2
    assert read(item_reach=80, item_kind="gun").cells_of_reach == 1


def test_every_rule_but_a_ruling_says_where_it_can_be_checked():
    for rule in GAME.catalogue.values():
        assert (rule.source is None) == (rule.origin == "ruling"), rule.id
        assert not rule.source or (rule.source.section and rule.source.link), rule.id


def test_a_multiattack_is_read_to_its_limits():
    routines = read(multiattack="Claw; " * 7 + "11 Claw, Bite/Tail").multiattack
    assert (len(routines), [str(each) for each in routines[-1]]) == (8, ["11 Claw", "1 Bite/Tail"])
    with pytest.raises(UnreadableInput, match="at most"):
        read(multiattack="Claw; 12 Claw, Bite")


@pytest.mark.parametrize(
    ("field", "unit", "most"), [("item_text", "a ", 1000), ("feats", "a,", 100), ("cr", "0", 400)]
)
def test_the_limits_of_text(field, unit, most):
    read(**{field: unit * most})
    with pytest.raises(UnreadableInput, match=r"limit|at most"):
        read(**{field: unit * (most + 1)})


def test_a_claw_is_natural_and_a_club_is_held():
    assert [read(item=name).items[0].kind for name in ("Claw", "Club")] == ["natural", "held"]


def test_with_no_dex_initiative_has_no_bonus():
    assert (read().initiative_bonus, read(dex=14).initiative_bonus) == (0, 2)


def test_figures_can_be_written_as_a_character_sheet_prints_them():
    written = {"str": "18 (+4)", "dex": "8 (−1)", "Max HP": 44, "speed": "25 ft."}
    written["other speeds"] = "Fly 60 ft. (hover), swim 30"
    sheet = tussle.fighter("Ann:", ruleset="5e", **written).sheet
    read = [sheet[field] for field in ("str", "dex", "hp", "speed", "other-speeds")]
    assert read == [18, 8, 44, 25, "fly 60, swim 30"]
    with pytest.raises(tussle.TussleError, match="such as fly 60"):
        tussle.fighter("Ann: other-speeds=60", ruleset="5e")


def test_there_is_no_nonlethal_damage(fifth):
    with pytest.raises(tussle.TussleError, match="has no nonlethal damage"):
        fifth().gm(Hurt("Ann", 5, nonlethal=True))


@pytest.mark.parametrize(
    ("written", "rating"),
    [("3.0", "3"), ("0.0", "0"), ("0,5", "1/2"), (".25", "1/4"), ("0.1250", "1/8"), ("½", "1/2")],
)
def test_a_rating_is_read_as_a_spreadsheet_leaves_it(written, rating):
    assert Challenge().read(written) == rating


@pytest.mark.parametrize("written", ["31", "1.5", "1/3", "1/0", "1e9", "-1", "."])
def test_no_other_number_is_a_rating(written):
    with pytest.raises(UnreadableInput, match="not a challenge rating"):
        Challenge().read(written)


@pytest.mark.parametrize(
    "written", ["Alert, Grappler.", "Alert; Grappler*", "Alert，Ｇｒａｐｐｌｅｒ"]
)
def test_a_feat_counts_with_a_stop_or_a_star_after_it_and_in_wide_letters(written):
    assert Feats().read(written) == ("alert", "grappler")


def test_damage_at_a_time_that_is_not_understood_is_refused_with_the_times_that_are():
    with pytest.raises(UnreadableInput, match="at start of target"):
        OngoingText().read("1d6 acid at dawn")
