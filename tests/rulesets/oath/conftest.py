import pytest

from tests.rulesets.bout import Bout

SHEETS = {
    "Ann": "strbod=4 prebod=5 health=3",
    "Bo": "strbod=3 prebod=3 health=2",
    "Cy": "strbod=6 prebod=4 health=4",
    "Di": "strbod=2 prebod=2 health=3",
}


@pytest.fixture
def oath():
    """Makes a bout of Ann, Bo, Cy and Di, with more fields for any of them."""

    def bout(house="", **more):
        sheets = {name: f"{sheet} {more.pop(name, '')}" for name, sheet in SHEETS.items()}
        return Bout("oath", house, **sheets, **more)

    return bout
