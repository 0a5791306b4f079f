"""Our odds equal those of the icepool model, for random fighters in random trouble."""

from random import Random

import pytest

from tests.rulesets.bout import chances_of, table_of
from tests.rulesets.oath.situations import ROLLED, situation


@pytest.mark.parametrize("move", ROLLED)
@pytest.mark.parametrize("seed", range(30))
def test_the_odds_equal_the_models(move, seed):
    bout, model = situation(move, Random(f"{move} {seed}"))
    answer = "yes" if model.reacts and move != "lift" else "no"
    weapon = "Rod" if model.armed else None
    odds = bout.odds(
        f"{move} Ann Bo", force=True, weapon=weapon, dodge=answer, resist=answer, freeing="Captive"
    )
    assert table_of(odds) == chances_of(getattr(model, move.replace("-", "_"))())
