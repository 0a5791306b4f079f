"""What must hold of the odds for any fighters."""

from random import Random

import pytest

from tests.rulesets.aftermath import situations as aftermath
from tests.rulesets.oath import situations as oath
from tussle.referee.commands import Set

HELPFUL = {
    oath: [*oath.SKILLS, "strbod", "prebod"],
    aftermath: ["brawling", "unarmed-combat", "polearm", "firearm", "str", "dft"],
}
MOVES = [
    pytest.param(game, move, id=f"{name} {move}")
    for name, game in (("oath", oath), ("aftermath", aftermath))
    for move in game.ROLLED
]


def odds(bout, move):
    return bout.odds(f"{move} Ann Bo", force=True, freeing="Captive")


@pytest.mark.parametrize(("game", "move"), MOVES)
def test_the_odds_sum_to_one(game, move):
    for seed in range(100, 105):
        chances = odds(game.situation(move, Random(seed))[0], move)
        assert all(each.p > 0 for each in chances.outcomes)
        assert sum(each.p for each in chances.outcomes) == sum(chances.results.values()) == 1


@pytest.mark.parametrize(("game", "move"), MOVES)
@pytest.mark.parametrize(("name", "sign"), [("Ann", 1), ("Bo", -1)])
def test_more_skill_never_hurts_the_fighter_who_has_it(game, move, name, sign):
    for seed in range(200, 203):
        bout, model = game.situation(move, Random(seed))
        side = model.actor if name == "Ann" else model.target
        before = odds(bout, move).success
        for field in HELPFUL[game]:
            bout.gm(Set(name, {field: max(side[field], min(20, side[field] + 2))}))
            before, earlier = odds(bout, move).success, before
            assert sign * (before - earlier) >= 0, field
