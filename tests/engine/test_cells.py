"""The kinds of value that a field holds."""

import datetime

import pytest

from tussle.engine.kinds import (
    DiceText,
    Name,
    Number,
    OneOf,
    Whole,
    YesNo,
    as_text,
    in_words,
    is_blank,
    refuse_date,
    says_none,
)
from tussle.errors import UnreadableInput

STAT, MULTIPLIER, POINTS = Whole(0, 60), Number(0, 100), Whole(0, 1000)


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        *((STAT, cell, 4) for cell in (4, 4.0, "4", " +4 ", "4.0", "4,0", "４", "4e0")),
        (STAT, 0, 0),
        (STAT, 60, 60),
        (Whole(-5, 5), "−2", -2),
        (MULTIPLIER, "1,5", 1.5),
        (Number(0, 999), "1.125", 1.125),
        (YesNo(), " X ", True),
        (YesNo(), False, False),
        (OneOf(("higher-chance", "b")), "Higher Chance", "higher-chance"),
        (Name(), " Zoe\u0308  Bell", "Zoë Bell"),
        (Name(), 7.0, "7"),
        (Name(), 7.5, "7.5"),
        (Name(), "a", "a"),
        (Name(), "a" * 80, "a" * 80),
    ],
)
def test_a_cell_is_read(kind, written, value):
    read = kind.read(written)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("kind", "written", "told"),
    [
        (STAT, -1, "past the limit; give a whole number from 0 to 60"),
        (STAT, 61, "past the limit"),
        (STAT, "4.5", "a fraction"),
        *(
            (MULTIPLIER, cell, "not a number; give a number from 0 to 100")
            for cell in (True, "four", [4])
        ),
        (STAT, "1,000", "thousands"),
        (POINTS, "1.125", "thousands"),
        (YesNo(("off", "on")), "maybe", "not on or off"),
        (OneOf(("pips", "dice")), "die", "did you mean dice"),
        (OneOf(("pips", "dice")), "zzz", "not pips or dice$"),
        *((Name(), cell, "not a name") for cell in (True, ["Ann"])),
        *((Name(), cell, "1 to 80 characters") for cell in (" ", "a" * 81)),
        (Name(), "A\x1b", "control character"),
        (DiceText(), "lots", "not dice"),
    ],
)
def test_a_wrong_cell_is_refused_with_the_mend(kind, written, told):
    with pytest.raises(UnreadableInput, match=told):
        kind.read(written)


def test_a_value_is_written_as_people_would():
    assert [repr(MULTIPLIER.write(number)) for number in (2.0, 1.5)] == ["2", "1.5"]
    assert DiceText().write(DiceText().read("2D6 + 1")) == "2d6+1"


@pytest.mark.parametrize(
    ("cell", "blank", "none"),
    [
        (None, True, True),
        (" - ", True, True),
        ("None", False, True),
        (0, False, False),
        ("Net", False, False),
    ],
)
def test_nothing_is_not_zero_and_none_can_be_a_name(cell, blank, none):
    assert (is_blank(cell), says_none(cell)) == (blank, none)


@pytest.mark.parametrize("cell", [datetime.date(2005, 7, 15), "15/07/2005", "15-Jul"])
def test_a_date_is_named_as_one(cell):
    with pytest.raises(UnreadableInput, match="is a date"):
        refuse_date(cell)


@pytest.mark.parametrize(
    ("value", "typed", "spoken"),
    [
        (True, "true", "yes"),
        (False, "false", "no"),
        (2.5, "2.5", "2.5"),
        (["a", 1], "a, 1", "a; 1"),
        ({"name": "Sword", "skill": 2}, "name: Sword, skill: 2", "Sword (skill 2)"),
        ({"name": "Net"}, "name: Net", "Net"),
        ({"Player": "Jo"}, "Player: Jo", "Player Jo"),
    ],
)
def test_a_value_as_it_was_typed_and_in_words(value, typed, spoken):
    assert (as_text(value), in_words(value)) == (typed, spoken)


def test_a_workbooks_float_and_a_missing_value():
    assert (as_text(4.0), in_words(None)) == ("4", "")
