"""What the forms call a sheet's fields, and what they assume."""

import json
import re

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
    gm.page.get_by_label("To the players").select_option("Hidden")
    for fields in ({"Name": "Una"}, {"Name": "Vic"}, {"Name": "Rat", "How many": 2}):
        for label, value in {**fields, "StrBod": 3}.items():
            gm.fill(label, value)
        gm.press("Add, then another")
        expect(gm.page.locator("dialog").get_by_label("Name", exact=True)).to_have_value("")
    assert [each["hidden"] for each in table.gm.fight()["fighters"]] == [True] * 4
    gm.press("Close")
    gm.page.reload()
    gm.open("Add fighters")
    gm.fill("Name", "Boss")
    gm.fill("StrBod", 5)
    gm.press("Add")
    gm.sees("Boss", "#fighters")
    npcs = [each["name"] for each in table.gm.fight()["fighters"] if each["npc"]]
    assert npcs == ["Rat 1", "Rat 2", "Boss"]


def test_several_change_sides_in_a_tap_and_a_players_link_outlasts_the_slip(table):
    html = table.gm.get("/parts/several", params={"name": "Players"}).text
    ann = table.player("Ann")
    for label, npc in (("Make them NPCs", True), ("Make them players", False)):
        sent = json.loads(re.search(rf"='([^']*)'>{label}<", html)[1])
        table.gm.do(**sent, name="Ann", others=["Bram"])
        assert [table.gm.fighter(name)["npc"] for name in ("Ann", "Bram")] == [npc, npc]
    assert ann.fighter("Ann")["sheet"]
