"""Whole fights, by tapping. Any console error, or request to anywhere else, fails a test."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE


def test_a_whole_fight_of_oath(serve, visit):
    table = serve(None)
    gm = visit(table, "GM")
    gm.press("Play the example of Oath")
    gm.sees("Three taps")
    ann = visit(table, "Ann", PHONE, reduced_motion="no-preference")
    bram = visit(table, "Bram", PHONE)
    ann.press("Real dice")
    bram.catch_up()
    bram.press("Real dice")
    gm.catch_up()
    for name, at in [("Bram", "1,0"), ("Ann", "0,0")]:
        gm.pick(name)
        gm.hex(at)

    gm.taps = 0
    gm.pick("Bram", "Ann")
    gm.move("Grapple")
    assert gm.taps == 3
    bram.sees("Waiting on Ann")
    ann.press("Yes")
    bram.roll("3d10", 7, 8, 10)
    ann.roll("5d10", 1, 1, 1, 1, 2)
    ann.sees("You are held, with a hold of 3.")
    assert not ann.scrolls_sideways

    gm.catch_up()
    gm.press("Undo")
    ann.sees("You are free.")
    gm.press("Redo")
    ann.catch_up()
    ann.move("Break out")
    bram.press("No")
    ann.roll("4d10", 7, 8, 9, 10)
    bram.sees("You are free.")

    bram.press("Ann", ".targets")
    bram.move("Throw")
    gm.press("No")
    bram.roll("3d10", 9, 9, 9)
    bram.roll("7d10", *[9] * 7)
    ann.roll("d10", 1, 1, 1, 1)
    gm.tap(gm.page.locator(".arrow").nth(3))
    gm.sees("prone", "#fighters")
    assert table.gm.fighter("Ann")["place"][0] < 0 == table.gm.fighter("Ann")["place"][1]

    gm.catch_up()
    gm.open("Change Ann")
    gm.fill("Damage, past any armour", 31)
    gm.press("Hurt")
    ann.sees("You are unconscious.")


def test_a_whole_fight_of_aftermath(serve, visit):
    table = serve("aftermath")
    gm, cy, dee = visit(table, "GM"), visit(table, "Cy", PHONE), visit(table, "Dee", PHONE)
    screen = visit(table, None, context=gm.context)
    expect(screen.page.get_by_role("button")).to_have_count(0)
    gm.sees("Dee", ".party .without-npcs")
    dee.press("Real dice")
    gm.catch_up()
    gm.press("Start turns")

    dee.sees("your action")
    dee.press("Cy", ".targets")
    dee.move("Grapple")
    dee.roll("d20", 2)
    dee.roll("d100", 0, 9)
    cy.sees("You are held by the neck.")
    expect(cy.page.locator("#you .spot")).to_have_count(1)
    screen.sees("neck", "#holds")
    assert not cy.scrolls_sideways

    gm.catch_up()
    gm.press("Undo")
    cy.sees("You are free.")
    gm.press("Redo")
    gm.press("End turns")
    cy.catch_up()
    cy.press("Real dice")
    cy.move("Break out")
    cy.roll("d20", 20)
    cy.sees("You are held by the neck.")
    table.gm.do("hurt", name="Cy", amount=99)
    cy.sees("unconscious")
    dee.catch_up()
    dee.move("Release")
    screen.sees("Nobody has hold of anybody.")


def test_a_page_says_it_is_offline_and_the_question_is_waiting_afterwards(table, visit):
    ann = visit(table, "Ann", PHONE)
    table.gm.do("do", move="grapple", actor="Guard", target="Ann")
    ann.sees("Dodge?")
    table.stop()
    expect(ann.page.locator("#offline")).to_be_visible()
    ann.press("Yes")
    ann.sees("was not sent", "#toast")
    table.start()
    expect(ann.page.locator("#offline")).to_be_hidden()
    ann.page.reload()
    ann.press("Yes")
    ann.sees("Ann dodges.", "#log")


def test_a_double_tap_lands_once_though_the_page_redraws_between_the_taps(table, visit):
    table.gm.do("hold", holder="Bram", held="Guard", grip="3")
    gm = visit(table, "GM")
    gm.pick("Bram")
    # Both taps carry one time, as a quick pair would, however slow the machine is.
    tap = """async (button) => {
        const taps = [1, 2].map(() => new MouseEvent("click", { bubbles: true, detail: 1 }));
        for (const each of taps) {
            button.dispatchEvent(each);
            do await new Promise((go) => setTimeout(go, 20));
            while (document.querySelector("[aria-busy]"));
        }
    }"""
    gm.page.locator("button.move", has_text="Squeeze").evaluate(tap)
    assert table.gm.fighter("Bram")["spent"] == 1


def test_from_a_pasted_roster_to_a_fight_with_the_gms_last_word(serve, visit):
    table = serve(None)
    gm = visit(table, "GM", PHONE)
    name = "K'a <b>[red]"
    gm.open("Upload or paste a roster")
    gm.page.locator("dialog textarea").fill("Name\tStrBod\tPreBod\nAl\t99\t4\nBo\t3\tlots")
    expect(gm.page.locator("#preview .problem")).to_contain_text("lots")
    gm.sees("99", "#preview .problem")
    gm.page.locator("dialog textarea").fill(f"Name\tStrBod\tPreBod\tHealth\n{name}\t4\t5\t3")
    gm.sees(name, "#preview table")
    gm.page.locator("[name='rules/skills']").select_option("dice")
    assert not gm.scrolls_sideways
    gm.press("Start the fight")
    gm.sees(name, "#fighters")

    gm.tab("Fighters")
    gm.open("Add fighters")
    for label, value in {"Name": "Thug", "How many": 2, "StrBod": 3}.items():
        gm.fill(label, value)
    gm.page.get_by_text("Add an item").click()
    gm.fill("Item", "Club")
    gm.press("Add")
    gm.open("Change Thug 2")
    gm.press("prone")
    gm.press("Drop")
    gm.page.get_by_text("Sheet", exact=True).click()
    gm.fill("PreBod", 6)
    assert not gm.scrolls_sideways
    gm.press("Save the sheet")
    gm.open("Make a hold by hand")
    gm.page.locator("[name=held]").select_option("Thug 1")
    gm.page.locator("[name=grip]").fill("2")
    gm.press("Set the hold")
    gm.open("Invite")
    gm.page.get_by_text("Show the code").first.click()
    assert not gm.scrolls_sideways

    fight, thug = table.gm.fight(), table.gm.fighter("Thug 2")
    assert fight["rules"] == {"skills": "dice"}
    assert [(h["holder"], h["held"], h["hold"]) for h in fight["holds"]] == [(name, "Thug 1", 2)]
    assert [lying["item"] for lying in fight["ground"]] == ["Club"]
    assert (thug["sheet"]["prebod"], thug["conditions"]) == (6, ["prone"])


def test_a_third_game_is_played_by_keyboard_alone(serve, visit):
    pytest.importorskip("scruff")
    table = serve("scruff")
    gm = visit(table, "GM")
    for key in "12g":
        gm.settle()
        gm.page.keyboard.press(key)
    gm.settle()
    while waiting := table.gm.fight().get("waiting"):
        table.gm.do("answer", text=waiting["default"])
    assert table.gm.get("/api/log").json()[-1]["reports"][0]["move"] == "pounce"
    gm.does_not_see("Waiting on")
    gm.page.keyboard.press("u")
    gm.sees("Undone", "#log")
    gm.page.keyboard.press("e")
    gm.sees("Conditions", "dialog")


def test_the_gm_forces_checks_changes_the_rules_and_revokes(table, visit):
    table.gm.do("place", name="Ann", at="0,0")
    table.gm.do("mark", name="Bram", condition="unconscious")
    gm, ann = visit(table, "GM"), visit(table, "Ann", PHONE)
    ann.move("Move")
    ann.hex("1,-1")
    gm.sees("Ann moves to 1,-1", "#log")

    gm.pick("Bram")
    gm.page.get_by_text("Not open now").click()
    gm.page.locator(".reason").get_by_text("Wait", exact=True).click()
    gm.sees("Force it", "dialog")
    gm.press("Force it")
    gm.sees("forced", "#log")

    gm.open("More")
    gm.press("Roll a check")
    gm.page.locator("dialog [name=name]").select_option("Cleo")
    gm.fill("Stat", "strbod")
    gm.page.locator("dialog [data-ask]").select_option(label="Real dice")
    gm.press("Roll")
    gm.roll("3d10", 7, 8, 1)
    gm.sees("with 2 successes", "#log")

    gm.open("More")
    gm.press("House rules")
    rules = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b'skills = "dice"'}
    gm.page.locator("[data-rules]").set_input_files(rules)
    gm.press("Change the rules")
    gm.sees("skills=dice", "#log")

    gm.open("More")
    gm.press("Bring a roster")
    gm.page.locator("dialog textarea").fill("Name,StrBod\nDara,3")
    gm.press("Bring them in")
    ann.sees("Dara", "#fighters")

    gm.open("Invite")
    gm.press("Revoke the link for Ann")
    ann.sees("you need a link that is newer")
