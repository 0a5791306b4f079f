"""From the first page to the moves and odds."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE

# Its CMB of +9 is for a grapple, with its grab.
SNAKE = """Marsh Coiler CR 2
XP 600
N Medium animal
Init +3; Senses scent; Perception +12
DEFENSE
AC 15, touch 13, flat-footed 12 (+3 Dex, +2 natural)
hp 19 (3d8+6)
Fort +4, Ref +6, Will +2
OFFENSE
Speed 20 ft.
Melee bite +5 (1d4+4 plus grab)
STATISTICS
Str 17, Dex 17, Con 12, Int 1, Wis 12, Cha 2
Base Atk +2; CMB +5 (+9 grapple); CMD 18 (can't be tripped)
"""


@pytest.fixture
def table(serve):
    return serve(None)


def begin(table, **asked):
    return table.gm.post("/api/grapple", json=asked)


def library(table):
    return {each["sheet"]["name"]: each["sheet"] for each in table.gm.get("/api/library").json()}


def test_a_paste_a_name_and_one_number_give_the_odds_and_next_time_three_taps(table, visit):
    gm = visit(table, "GM", PHONE)
    grapple = gm.page.locator("button.move", has_text="Grapple").first
    gm.page.get_by_label("Who grabs").fill(SNAKE)
    gm.page.get_by_label("Whom").fill("<b>Ann")
    gm.page.get_by_label("Whom").press("Enter")
    for _ in ("shut", "open"):
        gm.page.locator(".lacking > summary").first.click()
    expect(gm.page.get_by_label("<b>Ann’s CMD").first).to_be_focused()
    gm.page.keyboard.type("15")
    with gm.page.expect_response("**/api/library/keep"):
        gm.press("Show odds", ".lacking[open]")
    expect(grapple).to_contain_text("75.0%")  # +9 makes 15 on a 6 or more
    assert not gm.scrolls_sideways

    gm.page.goto(table.url + "/fights")
    gm.taps = 0
    gm.press("Marsh Coiler", "#actor-read")
    gm.press("<b>Ann", "#target-read")
    assert not gm.scrolls_sideways
    gm.page.locator("[data-go]").click()
    expect(grapple).to_contain_text("75.0%")
    assert gm.taps + 1 == 3

    gm.page.goto(table.url + "/fights")
    gm.open("Library")
    gm.press("Remove <b>Ann from Pathfinder 1e")
    gm.does_not_see("Ann", "dialog")
    assert list(library(table)) == ["Marsh Coiler"]


def test_two_stat_blocks_in_one_paste_are_the_pair(table):
    begun = begin(table, actor=SNAKE + "\n" + SNAKE.replace("Marsh", "Cave")).json()
    assert (begun["actor"], begun["target"]) == ("Marsh Coiler", "Cave Coiler")
    assert set(library(table)) == {"Marsh Coiler", "Cave Coiler"}
    assert "Your library" in table.gm.get("/lab").text
    copied = table.gm.get("/lab/sheet", params={"source": "Your library", "name": "Cave Coiler"})
    assert "18" in map(str, copied.json().values())


def preview(table, actor, target):
    return table.gm.post("/parts/grapple", json={"actor": actor, "target": target}).text


def test_names_are_offered_only_from_games_that_fit_and_for_a_slip(table):
    assert ">Boar<" in preview(table, "Ann", "Bo")
    assert ">Boar<" not in preview(table, "Ann: prebod=5", "Bo")
    assert ">Giant Octopus<" in preview(table, "Ann", "giant octapus")
    assert "data-fill" not in preview(table, "Ann", "2 Crocodiles")


def test_the_page_says_which_game_knows_whom(table):
    begin(table, actor=SNAKE).raise_for_status()
    first, second = preview(table, "Marsh Coiler", "Ogre").split('id="target-read"')
    assert "Has numbers in Pathfinder 1e." in first
    assert "Has numbers in Fifth edition." in second
    assert "House rules: all as usual" in preview(table, SNAKE, "")
    assert "House rules: edition 2024, and all as usual" in preview(table, "Ogre", "")


def test_the_page_says_first_which_fight_will_leave_the_table(table):
    assert "takes the place" not in preview(table, SNAKE, "Ann")
    begin(table, actor=SNAKE, target="Ann").raise_for_status()
    assert "takes the place of <b>Marsh Coiler and Ann</b>" in preview(table, SNAKE, "Bo")


def test_a_mob_is_read_back_in_one_line_with_what_bears_on_a_hold(table):
    mob = SNAKE.replace("Coiler", "Coilers (3)").replace(
        "STAT", "Special Attacks constrict (1d4+4)\nSTAT"
    )
    said = preview(table, mob, "Ann")
    assert ("Marsh Coiler ×3" in said, said.count("Constrict 1d4+4")) == (True, 1)


def test_a_refusal_starts_nothing_and_keeps_nobody(table):
    for asked in [
        {"actor": SNAKE, "target": "Ann prebod 3"},
        {"actor": "Ann str 12", "target": "Bo str 9"},
        {"actor": SNAKE, "ruleset": "oath"},
        {"actor": SNAKE, "rules": {"edition": "2014"}},
    ]:
        assert begin(table, **asked).status_code in (400, 409), asked
    assert (library(table), table.gm.get("/api/fights").json()) == ({}, [])


def test_house_rules_go_on_to_the_next_grapple(table):
    begin(table, actor="Ann str 12", ruleset="5e", rules={"edition": "2014"}).raise_for_status()
    begin(table, actor="Ann", target="Crocodile").raise_for_status()
    crocodile = table.served.open_fight.referee.fight.fighters["Crocodile"]
    assert crocodile.hp == 19  # and 13 in 2024
    assert ">Goblin Minion<" not in preview(table, "Ann", "Gobl")  # which is of 2024 alone


def test_any_fighter_can_be_kept_and_added_to_another_fight(table):
    table.gm.post("/api/fights", json={"ruleset": "oath", "example": True})
    table.gm.do("hurt", name="Guard", amount=3)
    sheet = table.gm.post("/api/library/keep", json={"name": "Guard"}).json()["sheet"]
    table.gm.post("/api/fights", json={"ruleset": "oath"})
    assert '<option value="Guard">' in table.gm.get("/parts/add").text
    assert table.gm.do("add", sheet={"name": "guard"})["notices"] == ["Guard is from your library."]
    guard = table.served.open_fight.referee.fight.fighters["Guard"]
    assert (guard.strbod, guard.damage, guard.npc) == (sheet["strbod"], 0, True)
