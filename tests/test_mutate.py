"""The mutation tool tells a mutant that a test notices from one that none does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

# It freezes and imports late, as the real tests do.
A_WEAK_TEST = """
import gc
import tussle.rulesets.oath
gc.freeze()

def test_nothing_rounds_to_nothing():
    from tussle.engine.rounding import to_nearest
    assert to_nearest(0, 1) == 0
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the tool forks")
def test_a_weak_test_kills_only_what_changes_its_answer(tmp_path):
    (weak := tmp_path / "test_weak.py").write_text(A_WEAK_TEST)
    printed = subprocess.run(
        [sys.executable, "-m", "tools.mutate", "src/tussle/engine/rounding.py", "--tests", weak],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    survivors = re.findall(r"->  (.*)", printed)
    # (2 * 0 + 1) // (2 * 1) is 0 still with a larger divisor, or with 3 * 0.
    assert {"2 + denominator", "3"} <= set(survivors)
    assert not {"2 * numerator - denominator", "2 + numerator"} & set(survivors)
    assert "3 killed" in printed and "0 not tried" in printed
