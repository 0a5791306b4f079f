import pytest

from tests.rulesets.bout import Bout
from tussle.engine import effects
from tussle.engine.effects import Enter, Heal, Hurt, SetStat, applied


@pytest.fixture
def fight():
    return Bout("oath", Ann="dodge=2").fight


@pytest.mark.parametrize(
    ("changes", "damage", "lethal"),
    [
        ([Hurt("Ann", 5, 2), Hurt("Ann", 3, 1)], 8, 3),
        ([Hurt("Ann", 5, 2), Heal("Ann", 3)], 2, 2),
        ([Hurt("Ann", 5, 2), Heal("Ann", 4)], 1, 1),
        ([Hurt("Ann", 5, 2), Heal("Ann", 9)], 0, 0),
        ([Hurt("Ann", 99_000, 99_000)] * 2, 99_999, 99_999),
    ],
)
def test_lethal_damage_is_part_of_the_damage_and_the_last_to_heal(fight, changes, damage, lethal):
    ann = applied(fight, changes).fighters["Ann"]
    assert (ann.damage, ann.lethal) == (damage, lethal)


def test_effects_make_a_new_fight_and_leave_the_old(fight):
    assert applied(fight, [SetStat("Ann", "dodge", 1)]).fighters["Ann"].dodge == 1
    assert fight.fighters["Ann"].dodge == 2


def test_a_saved_fight_can_hold_every_effect_of_the_engines_and_no_other():
    class Foreign(effects.Effect, frozen=True):
        pass

    ours = {kind for kind in vars(effects).values() if isinstance(kind, type)}
    assert set(effects.kinds()) == {k for k in ours if effects.Effect in k.__mro__[1:]}


@pytest.mark.parametrize("same_wounds", [False, True])
def test_a_sheet_with_the_same_wounds_does_not_undo_the_gms_waking(same_wounds):
    bout = Bout("oath", Ann="health=1 damage-taken=10")
    bout.mark("Ann", "unconscious", off=True)
    settled = bout.ruleset.settle(bout.fight, [Enter(bout["Ann"], same_wounds)])
    assert settled.fight.fighters["Ann"].out != same_wounds
