"""What the forms call a sheet's fields, and what they assume."""

import pytest
from playwright.sync_api import expect

from tussle.rulesets import ruleset
from tussle.web.pages.forms import SheetForm


@pytest.mark.parametrize("game", ["pf1", "5e"])
def test_an_initiative_bonus_is_told_from_the_count(game):
    form = SheetForm(ruleset(game), None)
    labels = {field.name: field.label for field in form.main}
    assert (labels["init"], labels["initiative"]) == ("Init bonus", "Initiative count")


def test_a_foe_who_is_typed_in_is_not_taken_for_a_player(table, visit):
    table.gm.do("remove", name="all")
    gm = visit(table, "GM")
    gm.open("Add fighters")
    for fields in ({"Name": "Una"}, {"Name": "Vic"}, {"Name": "Rat", "How many": 2}):
        for label, value in {**fields, "StrBod": 3}.items():
            gm.fill(label, value)
        gm.press("Add, then another")
        expect(gm.page.locator("dialog").get_by_label("Name", exact=True)).to_have_value("")
    gm.press("Close")
    gm.page.reload()
    gm.open("Add fighters")
    gm.fill("Name", "Boss")
    gm.fill("StrBod", 5)
    gm.press("Add")
    gm.sees("Boss", "#fighters")
    npcs = [each["name"] for each in table.gm.fight()["fighters"] if each["npc"]]
    assert npcs == ["Rat 1", "Rat 2", "Boss"]
