import csv
import html
import re
import shlex
from urllib.parse import parse_qsl

import pytest
from markupsafe import escape
from playwright.sync_api import expect
from pytest import approx

from tests.analysis.fighters import ANN, BO
from tests.analysis.models import OathPair, pool
from tests.support import document
from tests.web.browsing import PHONE

PAIR = {
    "game": "oath",
    "a.name": "Ann",
    "a.more": ANN.text.removeprefix("Ann: "),
    "b.name": "Bo",
    "b.more": BO.text.removeprefix("Bo: "),
}
DUEL = PAIR | {"hold": 3, "tries": 4, "holder-plan": "squeeze", "held-plan": "break-out"}
GRID = PAIR | {"study": "grid", "across": "actor.prebod", "across-values": "1..3"}
MANY = {"down": "target.uc", "down-values": "0..50"}  # too many for the page


def said(p):
    return f"{float(p):.1%}"


def lab(table, settings):
    return table.gm.get("/lab", params=settings).raise_for_status().text


def problem(page):
    return html.unescape(re.search(r'class="problem" role="alert">([^<]*)', page)[1])


def test_the_lab_is_the_gms_alone(table):
    for path in ("/lab", "/lab/export", "/lab/sheet"):
        assert table.player("Ann").get(path).status_code == 403
        assert table.stranger.get(path).status_code in (401, 403)


@pytest.mark.parametrize("game", ["oath", "aftermath", "pf1", "5e", "scruff"])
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


def test_the_chart_follows_the_controls_and_the_address_brings_it_back(table, visit):
    gm = visit(table, "GM", PHONE)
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


def command_on(page):
    found = re.search(r"<code[^>]*>tussle (.*)</code>", page)
    return found and shlex.split(html.unescape(found[1]))


def copied(table, name, side):
    """What "Copy a sheet" puts in the boxes."""
    assert f'<option value="{escape(name)}">' in lab(table, {})
    boxes = table.gm.get("/lab/sheet", params={"source": "This fight", "name": name}).json()
    return {f"{side}.{key}": text for key, text in boxes.items()}


def only_cell(table, settings):
    """As the page exports it, once the command shown has given the same."""
    page = lab(table, settings)
    assert problem(page) == ""
    [cell] = document(*command_on(page))["cells"]
    exported = table.gm.get("/lab/export", params=settings).text
    value = float(exported.splitlines()[1].rpartition(",")[2])
    assert cell.get("p", cell.get("mean")) == approx(value)
    return value


@pytest.mark.parametrize("name", ["Thief", "-x", "Ann: a=b", 'O\'Hara "Red" x=1'])
def test_a_copied_sheet_keeps_its_own_skills_and_every_item(table, name):
    skills = [{"name": "Holds, O'Hara's", "level": 3, "helps": ["grapple"]}]
    first = "none" if name == "-x" else "Cup"
    items = [{"name": first}, {"name": "Long bow x=2", "damage": 3, "skill": 2}]
    sheet = {"name": name, "strbod": 3, "prebod": 4, "skills": skills}
    table.gm.do("add", sheet=sheet | {"items": items})
    settings = {"study": "grid", "b.prebod": 2, "across": "actor.strbod", "across-values": 3}
    settings |= copied(table, name, "a")
    for move, pips in [("grapple", 3), ("shoot", 2)]:
        expected = (pool(4, pips) > pool(2, 0)).probability(True)
        assert only_cell(table, settings | {"move": move}) == approx(float(expected))


def test_the_fights_own_tables_are_in_force(serve):
    table = serve("aftermath")
    rows = [{"range": "01-00", "name": "cat's tail", "region": "torso"}]
    table.gm.do("house", rules={"locations": rows})
    table.gm.do("add", sheet={"name": "Beast", "hlh": 20, "armor-cat's-tail": 4})
    opened = re.search(r'data-address="/lab\?([^"]*)"', lab(table, {}))[1]
    settings = {k: v for k, v in parse_qsl(html.unescape(opened)) if k.startswith("rule.")}
    settings |= copied(table, "Beast", "b") | {"study": "grid", "move": "choke"}
    settings |= {"hold": "cat's-tail", "across": "actor.str", "across-values": 20}
    # The effect die of STR 20 is a d10, and the armour takes 4 from it.
    assert only_cell(table, settings | {"measure": "figure:damage"}) == approx(2.1)


@pytest.mark.parametrize(
    "settings",
    [
        GRID | {"compare.skills": "pips"},  # as it is already
        GRID | {"a.strbod": 2},  # and again among the other fields
        GRID | {"move": "break-out", "hold": 2, "measure": "result:free"},
        DUEL | {"a.name": "--json", "rule.squeeze-bonus": "off", "compare.skills": "dice"},
        GRID | {"move": "tighten", "hold": 2, "across-values": "0..50"} | MANY,
    ],
)
def test_the_command_shown_runs(table, settings):
    assert document(*command_on(lab(table, settings)))["ruleset"] == "oath"


def test_no_command_is_shown_for_a_study_that_is_refused(table):
    assert command_on(lab(table, DUEL | {"a.more": "strbod=99"})) is None
    assert command_on(lab(table, GRID | {"move": "tighten"})) is None


def test_switching_study_keeps_the_settings_of_both(table, visit):
    page = visit(table, "GM").page
    page.goto(f"{table.url}/lab?holder-plan=squeeze&held-plan=break-out")
    page.locator("[name=tries]").fill("3")
    page.get_by_role("link", name="One move").click()
    expect(page.locator("form:has([name=between]) #run[hidden]")).to_have_count(1)  # it has loaded
    page.locator("[name=across-values]").fill("2..4")
    page.get_by_role("link", name="A whole hold").click()
    expect(page.locator("#answer")).to_contain_text("After 3 tries")
    expect(page.locator("[name=holder-plan]")).to_have_value("squeeze")
    expect(page.locator("[name=across-values]")).to_have_value("2..4")


def test_a_duel_is_varied(table):
    settings = DUEL | {"duel-across": "hold", "duel-across-values": "2,4", "ending": "out"}
    page = lab(table, settings)
    outs = [float(OathPair(ANN, BO, ()).in_icepool(hold, 4, "squeeze")[1]) for hold in (2, 4)]
    assert f"hold 4: {said(outs[1])}" in page
    assert [cell["out"] for cell in document(*command_on(page))["cells"]] == approx(outs)


def test_the_open_fight_is_simulated_as_its_command_does(table):
    before = table.gm.fight()
    page = lab(table, {"study": "simulate", "runs": 20, "turns": 3, "plans": "Ann=wait\r\n"})
    command = [table.path if word == "FIGHT" else word for word in command_on(page)]
    study = document(*command, "--jobs", 1)
    assert study["fighters"][0]["plan"] == "wait"
    for fighter in study["fighters"]:
        assert f"<td>{fighter['damage']['value']:.1f}</td>" in page
    assert table.gm.fight() == before


def test_a_simulation_says_what_is_wrong(table):
    assert "Most runs (100%)" in lab(table, {"study": "simulate", "runs": 2, "plans": "*=wait"})
    assert "No Aftermath! fight" in problem(lab(table, {"study": "simulate", "game": "aftermath"}))


@pytest.mark.parametrize(("edition", "has_a_dc"), [("2024", True), ("2014", False)])
def test_the_first_hold_and_the_plans_are_those_of_the_rules_in_force(table, edition, has_a_dc):
    page = lab(table, {"game": "5e", "rule.edition": edition, "tries": 1})
    assert ("(break-out), escape DC 15" in page) == has_a_dc  # 8, Str +4 and proficiency +3
    assert "<option>resist</option>" not in page
