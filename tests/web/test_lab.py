import csv
import html
import re
import shlex

import pytest
from playwright.sync_api import expect, sync_playwright
from pytest import approx

from tests.analysis.fighters import ANN, BO
from tests.analysis.models import OathPair, pool
from tests.support import document
from tests.web.browsing import PHONE, Visitor, launch

PAIR = {
    "game": "oath",
    "a.name": "Ann",
    "a.more": ANN.text.removeprefix("Ann: "),
    "b.name": "Bo",
    "b.more": BO.text.removeprefix("Bo: "),
}
DUEL = PAIR | {"hold": 3, "tries": 4, "holder-plan": "squeeze", "held-plan": "break-out"}
GRID = PAIR | {"study": "grid", "across": "actor.prebod", "across-values": "1..3"}


def said(p):
    return f"{float(p):.1%}"


def lab(table, settings):
    return table.gm.get("/lab", params=settings).raise_for_status().text


def problem(page):
    return html.unescape(re.search(r'class="problem" role="alert">([^<]*)', page)[1])


def test_the_lab_is_the_gms_alone(table):
    for path in ("/lab", "/lab/export"):
        assert table.player("Ann").get(path).status_code == 403
        assert table.stranger.get(path).status_code in (401, 403)


@pytest.mark.parametrize("game", ["oath", "aftermath", "scruff"])
@pytest.mark.parametrize("study", ["duel", "grid"])
def test_every_game_opens_on_a_chart(table, game, study):
    page = lab(table, {"game": game, "study": study})
    assert problem(page) == ""
    assert "<polyline" in page


def test_a_duel_is_shown_under_two_sets_of_rules(table):
    page = lab(table, DUEL | {"compare.skills": "dice"})
    for rules in [(), ("skills=dice",)]:
        curve, out = OathPair(ANN, BO, rules).in_icepool(3, 4, "squeeze")
        assert f"<td>{said(curve[-1])}</td><td>{said(out)}</td>" in page


def test_the_command_on_the_page_gives_the_same_study(table):
    settings = GRID | {"move": "tighten", "hold": 2, "rule.skills": "dice"}
    command = re.search(r"<code[^>]*>tussle (.*)</code>", lab(table, settings))[1]
    expected = [float((pool(dice + 3, 0) > 2).probability(True)) for dice in (1, 2, 3)]
    assert [c["p"] for c in document(*shlex.split(html.unescape(command)))["cells"]] == approx(
        expected
    )
    exported = table.gm.get("/lab/export", params=settings | {"format": "csv"}).text
    assert [float(row[1]) for row in list(csv.reader(exported.splitlines()))[1:]] == approx(
        expected
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (DUEL | {"tries": "many"}, "not a number"),
        (DUEL | {"a.more": "strbod=99"}, "past the limit"),
        (
            GRID | {"across-values": "0..60", "down": "target.uc", "down-values": "0..60"},
            "3,721 cells",
        ),
    ],
)
def test_a_mistake_is_explained_beside_the_controls(table, settings, message):
    page = lab(table, settings)
    assert message in problem(page)
    assert 'id="controls"' in page


def test_a_name_stays_text(table):
    assert "<img src=x" not in lab(table, DUEL | {"a.name": "<img src=x>", "holder-plan": "best"})


def test_the_chart_follows_the_controls_and_the_address_brings_it_back(table):
    with sync_playwright() as playwright:
        gm = Visitor(launch(playwright), table, "GM", PHONE)
        page = gm.page
        page.goto(f"{table.url}/lab?study=grid")
        page.locator("[data-side=b] [data-presets]").select_option("Bram")
        page.locator("[name='a.grappling']").fill("0")
        page.locator("[name=down]").select_option("")
        point = page.locator("#answer circle title").nth(3)
        expected = f"actor.prebod 4: {said((pool(4, 1) > pool(3, 0)).probability(True))}"
        expect(point).to_contain_text(expected)
        assert "b.name=Bram" in page.url
        page.reload()
        expect(point).to_contain_text(expected)
        assert (gm.errors, gm.strays, gm.scrolls_sideways) == ([], [], False)
