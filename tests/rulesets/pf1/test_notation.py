"""How a sheet's attacks, rake and gullet are read, and written back."""

import pytest

from tussle.errors import UnreadableInput
from tussle.sheets.fighters import Sheets


@pytest.mark.parametrize(
    ("field", "given", "written"),
    [
        ("item-attack", "+5", 5),
        ("item-attack", "11/6", "+11/+6"),
        ("item-crit", "19-20", "19-20"),
        ("item-crit", "x3", "x3"),
        ("item-crit", "18-20/x4", "18-20/x4"),
        ("rake", "+8, 1d4+2", "2 claws +8, 1d4+2"),
        ("rake", "talons +8, 1d4", "2 talons +8, 1d4"),
        ("rake", "spur +8, 1d4/19-20", "1 spur +8, 1d4/19-20"),
        ("swallow-whole", "2d6 acid; AC 15; hp 18", "2d6 acid, AC 15, 18 hp"),
    ],
)
def test_a_figure_is_written_as_a_stat_block_has_it(pf1, field, given, written):
    bout = pf1(only=("Ann",), Ann={"item": "Axe", field: given})
    assert Sheets(bout.ruleset).write(bout["Ann"])[field] == written


def test_a_critical_with_no_range_threatens_on_a_20(pf1):
    bout = pf1(Ann="item=Axe item-attack=5 item-damage=2 item-crit=x3")
    assert bout.do("strike Ann Bo", "19") == "hit damage=2"
    assert bout.do("strike Ann Bo", "20 / 19") == "hit damage=6"


@pytest.mark.parametrize(
    ("field", "most", "too_much"),
    [
        ("attack", "/".join(["+1"] * 8), "/".join(["+1"] * 9)),
        ("count", 20, 21),
        ("damage", "1d4" + " plus 1d4 fire" * 3, "1d4" + " plus 1d4 fire" * 4),
        ("damage", "1d4 plus 1d4 fire", "1d4 plus poison"),
        ("damage", "1d4 plus 1d4", "1d4 plus 1d4 plus poison"),
        ("damage", "1d4 plus 1d6", "1d4 plus 1d6?"),
        ("crit", "19-20", "often"),
    ],
)
def test_an_attack_is_read_up_to_its_limits_and_refused_past_them(pf1, field, most, too_much):
    assert pf1(Ann={"items": [{"name": "Axe", field: most}]}).items("Ann") == ["Axe"]
    with pytest.raises(UnreadableInput, match=field):
        pf1(Ann={"items": [{"name": "Axe", field: too_much}]})
