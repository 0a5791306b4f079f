from fractions import Fraction

import pytest
from icepool import d

from tussle.dice import Chart, Grade, Spread, Total, Under
from tussle.errors import UnreadableInput


@pytest.mark.parametrize(("count", "sides", "plus"), [(1, 3, 0), (2, 6, -1), (5, 10, 2), (3, 1, 0)])
def test_a_totals_spread_agrees_with_icepool(count, sides, plus):
    die = count @ d(sides) + plus
    assert dict(Total(count, sides, plus).spread().weights) == dict(die.items())


@pytest.mark.parametrize(
    ("text", "notation"),
    [("2d6+1", "2d6+1"), (" D10 ", "1d10"), ("3d4 - 2", "3d4-2"), ("4", "4"), ("1d1", "1d1")],
)
def test_dice_are_read_as_people_write_them(text, notation):
    assert Total.parse(text).notation() == notation


def test_a_flat_number_is_certain():
    assert Total.parse("4").spread().chances() == {4: 1}


@pytest.mark.parametrize("text", ["", "d", "2d", "2d6+", "two", "2d6+1d4", "-3", "9" * 500])
def test_other_text_is_not_dice(text):
    with pytest.raises(UnreadableInput, match="write them like 2d6"):
        Total.parse(text)


def test_dice_have_limits():
    assert Total.parse("20d100+999") == Total(20, 100, 999)
    for text in ("21d6", "1d101", "1d0", "1d6+1000", "1d6-1000"):
        with pytest.raises(UnreadableInput, match=r"limit of 20d100\+999"):
            Total.parse(text)


def grades(die):
    letters = {Grade.CRIT: "C", Grade.PASS: "p", Grade.FAIL: "f", Grade.CRIT_MISS: "M"}
    return "".join(letters[die.read([face])] for face in range(1, die.sides + 1))


def test_a_roll_under_passes_at_its_number_and_naturals_override_it():
    assert grades(Under(1, 6, 3)) == "CppffM"
    assert grades(Under(1, 6, -2)) == "CffffM"
    assert grades(Under(1, 6, 9)) == "CppppM"
    assert grades(Under(1, 6, 4, crit_up_to=2)) == "CCppfM"
    assert grades(Under(1, 6, 2, crit_up_to=4)) == "CCfffM"
    assert grades(Under(1, 6, 0, naturals=False)) == "ffffff"
    assert grades(Under(1, 6, 6, naturals=False)) == "pppppp"


def test_a_roll_under_in_words():
    assert [Under(1, 20, n).needs() for n in (0, 1)] == ["a natural 1", "1 or under"]
    assert Under(1, 20, 0, naturals=False).needs() == "0 or under"
    assert [Under(1, 20, 5).marks([face]) for face in (5, 6)] == [["success"], ["failure"]]


def test_a_chart_tells_its_bands_unless_it_is_well_known():
    rows = ("low", "low", "low", "middle", "high", "high")
    assert Chart(1, 6, rows).needs() == "1–3 low, 4 middle, 5–6 high"
    assert Chart(1, 6, rows, nameable="height").needs() == ""
    assert dict(Chart(1, 6, rows).spread().weights) == {"low": 3, "middle": 1, "high": 2}


def test_a_spread_merges_equal_values_and_drops_impossible_ones():
    spread = Spread.of([("a", 1), ("b", 0), ("c", 3), ("a", 2)])
    assert spread.chances() == {"a": Fraction(1, 2), "c": Fraction(1, 2)}


def test_spreads_combine_independently():
    d6 = Total(1, 6).spread()
    assert d6.combine(d6.map(lambda n: n // 2), max).chance(lambda n: n == 3) == Fraction(8, 36)
