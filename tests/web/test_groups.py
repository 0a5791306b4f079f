"""Groups and the small things of an evening, by the page's controls and by HTTP."""

from playwright.sync_api import expect

from tests.web.browsing import PHONE

GHOULS = ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
GHOUL = {"name": "Ghoul", "strbod": 2, "prebod": 2, "health": 9}


def of_ghouls(table, field):
    return [table.gm.fighter(name).get(field) for name in GHOULS]


def test_one_selection_is_hurt_hidden_placed_and_sent_to_attack(table, visit):
    table.gm.do("add", sheet=GHOUL, count=3)
    table.gm.do("set", name="Ann", fields={"react": "never"})
    gm = visit(table, "GM")
    gm.open("Change several: Ghoul")
    gm.page.locator("#ticked").get_by_label("Ghoul 2").uncheck()
    gm.fill("Damage, past any armour", "2d1+1")
    gm.press("Hurt")
    gm.sees("Ghoul 3 3 damage", "#ticked")
    assert of_ghouls(table, "damage") == [3, 0, 3]
    gm.press("Hide")
    gm.sees("Ghoul 3 3 damage, hidden", "#ticked")
    assert of_ghouls(table, "hidden") == [True, False, True]

    gm.press("Nobody")
    gm.press("Heal fully")
    gm.sees("Nobody is ticked", "dialog")
    gm.press("Ghoul")
    gm.press("Place on the map")
    gm.sees("Tap where the group goes", "#toast")
    gm.hex("0,0")
    gm.sees("Ghoul 3 is at", "#log")
    assert None not in of_ghouls(table, "place")
    gm.press("Undo", "#controls")
    gm.sees("(And 2 more.)", "#log")
    assert of_ghouls(table, "place") == [None] * 3

    table.gm.do("place", name="Ann", at="0,0")
    table.gm.do("place", name="Ghoul 1", at="2,0")
    gm.catch_up()
    gm.open("Change several: Ghoul")
    gm.page.get_by_label("Step up first").check()
    gm.page.locator("dialog [name=move]").select_option("strike")
    gm.page.locator("dialog [name=target]").select_option("Ann")
    gm.press("Make it")
    expect(gm.page.locator("#log .entry").first.locator(".is-move")).to_have_count(3)
    assert table.gm.fighter("Ghoul 1")["place"] == [1, 0]


def test_an_item_a_new_name_a_note_and_a_free_roll(table, visit):
    gm, ann = visit(table, "GM"), visit(table, "Ann", PHONE)
    gm.open("Change Guard")
    gm.fill("A new item", "Machete")
    gm.tap(gm.page.get_by_text("The new item’s numbers"))
    gm.page.locator('dialog [name="fields/multiplier"]').fill("1.5")
    gm.press("Add it")
    gm.sees("Give the Machete to", "dialog")
    assert table.gm.fighter("Guard")["sheet"]["items"][-1] == {"name": "Machete", "multiplier": 1.5}
    gm.fill("Another name", "<i>Sarge</i>")
    gm.press("Rename")
    ann.sees("Guard is now called <i>Sarge</i>.")

    expect(gm.page.locator("dialog")).to_be_hidden()
    gm.tab("Log")
    gm.open("Note or roll")
    gm.fill("A line for the log", "<b>He lies</b>")
    gm.page.get_by_label("Keep the note secret").check()
    gm.press("Write it")
    gm.sees("Secret note: <b>He lies</b>", "#log")
    ann.open("Roll dice")
    ann.press("d20")
    ann.sees("Ann rolls 1d20: ", "#log")
    ann.does_not_see("He lies")


def test_the_api_takes_groups_and_refuses_a_group_of_nobody(table):
    table.gm.do("add", sheet=GHOUL, count=3)
    table.gm.do("hurt", name="Ghouls", amount="2d6", dice="1 4")
    table.gm.do("heal", name="G1", others=["G3"], amount="all")
    assert of_ghouls(table, "damage") == [0, 5, 0]
    before = table.gm.fight()
    assert table.gm.attempt("remove", name="Ghouls", others=["Zombies"]).status_code == 400
    assert table.player("Ann").attempt("rename", name="Ann", to="Eve").status_code == 403
    assert table.gm.fight() == before
