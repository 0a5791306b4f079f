"""The worked cases, through the command line."""

import shlex
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support import document

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
TOLD_APART = {"held", "loosened", "tightened", "hit", "thrown", "lifted", "fallen"}  # by figures


def answer(command, case):
    words = [CASES["fighters"].get(word, word) for word in shlex.split(case["words"])]
    return document(command, *words)


@pytest.mark.parametrize("case", CASES["roll"], ids=lambda case: case["shows"])
def test_a_roll_with_given_dice(case):
    rolled = answer("roll", case)
    assert rolled["result"] == case["result"]
    assert rolled["figures"].items() >= case["figures"].items()


@pytest.mark.parametrize("case", CASES["odds"], ids=lambda case: case["words"])
def test_exact_odds(case):
    sums = Counter()
    for outcome in answer("odds", case)["outcomes"]:
        by = case["by"] if outcome["result"] in TOLD_APART else []
        key = " ".join([outcome["result"], *(str(outcome["figures"][name]) for name in by)])
        sums[key] += Fraction(outcome["p"])
    assert sums == {key: Fraction(p) for key, p in case["p"].items()}
