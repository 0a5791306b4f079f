import pytest

from tests.rulesets.bout import Bout

SHEETS = {
    # STR AST 8, d10. DFT AST 7, CST 5, d10. HLH AST 6, CST 4. DRT 27. Phases 6, 4 and 2.
    "Ann": "str=16 dft=15 spd=14 hlh=13 wl=12 brawling=8",
    # STR AST 6, d6. DFT AST 5, d6. HLH AST 10, CST 7. DRT 30. Phases 6 and 1.
    "Bo": "str=12 dft=10 spd=20 hlh=20 wl=8 brawling=12",
    "Cy": "str=30 dft=4 spd=6 hlh=10 brawling=10",
    "Di": "str=4 dft=20 spd=8 hlh=8 brawling=4",
}


@pytest.fixture
def aftermath():
    """Makes a bout of Ann, Bo, Cy and Di, with more fields for any of them."""

    def bout(house="", only=SHEETS, **more):
        sheets = {name: f"{SHEETS[name]} {more.pop(name, '')}" for name in only}
        return Bout("aftermath", house, **sheets, **more)

    return bout
