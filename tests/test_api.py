import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

import tussle
from tussle import commands

ann = tussle.fighter("Ann: strbod=4 prebod=1", health=3, unarmed_combat=0)
bo = tussle.fighter("Bo", StrBod=3, prebod=1, health=2, npc=True)


def test_a_fighter_has_its_game_its_sheet_and_its_derived_numbers():
    assert (ann.ruleset, ann.sheet["strbod"], ann.derived["hp"], ann.derived["body"]) == (
        "oath",
        4,
        30,
        1,
    )
    assert tussle.load_roster("example:aftermath")["Cy"].ruleset == "aftermath"


def test_legal_moves_follow_the_hold():
    assert [each.move for each in tussle.legal_moves(ann, bo, held=2)] == ["break-out", "wait"]


def test_odds_are_exact():
    odds = tussle.odds("grapple", ann, bo)
    assert odds.results == {"held": Fraction(4, 10) * Fraction(6, 10), "missed": Fraction(76, 100)}
    assert (odds.success, odds.assumed) == (odds.results["held"], {"dodge": "yes"})


def test_dice_come_from_the_generator_given():
    expected = Random(5)
    rolled = tussle.resolve("squeeze", ann, bo, holding=1, rng=Random(5))
    assert rolled.steps[0].faces == [expected.randint(1, 10) for _ in range(4)]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (tussle.UnreadableInput, lambda: tussle.fighter(prebod=61)),
        (tussle.UnreadableInput, lambda: tussle.odds("grapel", ann, bo)),
        (tussle.UnreadableInput, lambda: tussle.odds("grapple", ann, tussle.fighter(dft=9))),
        (tussle.UnreadableInput, lambda: tussle.Fight.new([ann]).submit(commands.Hurt("Ann", 1.5))),
        (tussle.IllegalMove, lambda: tussle.resolve("squeeze", ann, bo)),
        (tussle.MissingStat, lambda: tussle.odds("grapple", ann, tussle.fighter(strbod=1))),
        (tussle.AmbiguousInput, lambda: tussle.fighter(health=3)),
        (
            tussle.AmbiguousInput,
            lambda: tussle.odds("grab", ann, tussle.fighter(prebod=1, items=["A", "B"])),
        ),
    ],
)
def test_each_kind_of_mistake_has_its_own_error(error, call):
    with pytest.raises(tussle.TussleError) as raised:
        call()
    kinds = tussle.UnreadableInput, tussle.IllegalMove, tussle.AmbiguousInput
    assert isinstance(raised.value, error)
    assert sum(isinstance(raised.value, kind) for kind in kinds) == 1


def test_a_fight_lasts_in_its_file(tmp_path):
    with tussle.Fight.new([ann, bo], path=tmp_path / "f", rules={"squeeze-bonus": False}) as fight:
        fight.do("grapple", "Ann", dice="7 / 1")
        fight.do("squeeze", "Ann", dice="=2")
        fight.submit(commands.Hurt("Bo", 9))
        fight.undo()
    with tussle.Fight.open(str(tmp_path / "f")) as fight:
        assert [fight.view(who).fighters[1].damage for who in (None, "Ann")] == [2, None]
        assert (
            fight.odds("break-out", "Bo", choose={"resist": "no"}).success
            == 1 - Fraction(6, 10) ** 3
        )
        fight.redo()
        assert fight.view().fighters[1].damage == 11
        assert fight.next(dice="4 / 6").reports[-1].text == "Turn 1, round 4: it is Ann's action."


def test_a_bot_can_put_a_question_to_the_defender():
    fight = tussle.Fight.new([ann, bo])
    asked = fight.submit(commands.Do("grapple", "Bo"), ask=True).waiting
    assert (asked.on, asked.options) == ("Ann", ["yes", "no"])
    assert fight.submit(commands.Answer("no"), player="Ann").reports[0].move == "grapple"


def test_every_public_name_is_there_and_none_is_loaded_until_used():
    assert all(getattr(tussle, name) for name in tussle.__all__)
    script = "import sys, tussle; sys.exit('tussle.api' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_two_unnamed_fighters_are_not_one():
    nobody = tussle.fighter(prebod=1)
    assert tussle.resolve("grapple", nobody, nobody, dice="7 / 1").text.startswith(
        "Actor holds Target"
    )


def test_a_closed_fight_is_not_called_damaged():
    with tussle.Fight.new([ann]) as fight:
        pass
    with pytest.raises(tussle.FightFileError, match="closed"):
        fight.view()
