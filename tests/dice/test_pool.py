from collections import Counter
from itertools import combinations, product

import pytest

from tests.rulesets.oath.model import successes
from tussle.dice import Pool


def most_successes(faces, difficulty, pips):
    """By trying every set of dice to pay for."""
    costs = [max(0, difficulty - face) for face in faces if face > 1]
    sizes = range(len(costs) + 1)
    return max(n for n in sizes if any(sum(some) <= pips for some in combinations(costs, n)))


@pytest.mark.parametrize(("difficulty", "pips"), [(5, 2), (7, 0), (7, 3), (9, 8), (12, 5), (7, 99)])
def test_pips_are_spent_in_the_best_way_and_the_spread_counts_every_throw(difficulty, pips):
    pool = Pool(3, 10, difficulty, pips)
    counts = Counter()
    for faces in product(range(1, 11), repeat=3):
        assert pool.read(faces) == most_successes(faces, difficulty, pips)
        counts[pool.read(faces)] += 1
    assert (dict(pool.spread().weights), pool.spread().total) == (counts, 1000)


@pytest.mark.parametrize("pips", [0, 1, 4, 11, 30])
@pytest.mark.parametrize(("dice", "difficulty"), [(0, 7), (1, 10), (5, 11), (6, 9), (8, 7), (9, 5)])
def test_the_spread_agrees_with_icepool(dice, difficulty, pips):
    die = successes(dice, difficulty, pips)
    expected = {n: die.probability(n) for n in die if die.quantity(n)}
    assert Pool(dice, 10, difficulty, pips).spread().chances() == expected


@pytest.mark.parametrize(
    ("sides", "difficulty", "pips"), [(6, 0, 1), (6, 1, 0), (6, 2, 3), (4, 7, 9)]
)
def test_other_dice_and_difficulties(sides, difficulty, pips):
    pool = Pool(3, sides, difficulty, pips)
    counts = Counter(map(pool.read, product(range(1, sides + 1), repeat=3)))
    assert dict(pool.spread().weights) == counts


def test_with_pips_to_spare_only_ones_fail():
    spread = Pool(60, 10, 9, 60 * 7).spread()
    assert (dict(spread.weights)[60], spread.total) == (9**60, 10**60)


def test_each_die_is_marked_where_it_lies():
    marks = Pool(5, 10, 7, 3).marks([5, 1, 7, 6, 4])
    assert marks == ["raised", "failure", "success", "raised", "failure"]


def test_a_pool_in_words():
    assert (Pool(2, 10, 7).needs(), Pool(2, 10, 9, 1).needs()) == ("7+", "9+ with 1 pip")
    assert [Pool(2, 10, 7).reading(n) for n in (1, 2)] == ["1 success", "2 successes"]
