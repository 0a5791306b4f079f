import pytest

from tussle.engine.hexes import DIRECTIONS, Hex, distance
from tussle.errors import UnreadableInput

START = Hex(3, -7)


def test_distance_is_the_fewest_steps():
    steps = {START: 0}
    for here in (queue := [START]):
        for there in map(here.towards, DIRECTIONS):
            if there not in steps and steps[here] < 4:
                steps[there] = steps[here] + 1
                queue.append(there)
    assert len(steps) == 1 + 6 + 12 + 18 + 24
    assert steps == {there: distance(START, there) for there in steps}


def test_off_the_map_everything_is_at_hand():
    assert distance(START, None) == distance(None, START) == 0


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_away_is_the_way_that_one_came(direction):
    assert START.towards(direction, 3).away_from(START) == direction
    for aside in DIRECTIONS:
        assert START.towards(direction, 4).towards(aside).away_from(START) == direction


def test_away_from_nobody_is_east():
    assert START.away_from(None) == START.away_from(START) == "e"


@pytest.mark.parametrize("text", ["3,-7", " 3, -7 ", "(3,-7)", "3 -7"])
def test_a_hex_is_read_as_people_write_it(text):
    assert (Hex.parse(text), str(START)) == (START, "3,-7")


@pytest.mark.parametrize("text", ["", "3", "3,4,5", "a,b", "10000,0"])
def test_other_text_is_no_hex(text):
    with pytest.raises(UnreadableInput, match=r"within ±9999, such as 3,-1"):
        Hex.parse(text)
