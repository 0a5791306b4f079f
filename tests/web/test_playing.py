"""What a GM and the players need to have in sight, and within a tap, as a fight goes on."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE


def place(table, **places):
    for name, at in places.items():
        table.gm.do("place", name=name, at=at)


def marked(visitor):
    return set(visitor.page.locator(".within").evaluate_all("all => all.map(e => e.dataset.hex)"))


def button(visitor, move):
    return visitor.page.locator("button.move").filter(
        has=visitor.page.get_by_text(move, exact=True)
    )


def test_a_move_that_cannot_fail_shows_no_odds(serve, visit):
    table = serve("aftermath")
    table.gm.do("hold", holder="Cy", held="Dee", grip="neck")
    gm, dee = visit(table, "GM"), visit(table, "Dee", PHONE)
    expect(button(dee, "Break out")).to_contain_text("35.0%")  # STR 15 has an AST of 7
    expect(button(dee, "Fall")).not_to_contain_text("%")
    gm.pick("Cy")
    expect(button(gm, "Strike")).to_contain_text("%")
    for move in ("Fall", "Choke"):
        expect(button(gm, move)).not_to_contain_text("%")


def test_a_player_steps_up_and_attacks_in_one_action(table, visit):
    place(table, Ann="-2,0", Guard="3,0")
    table.gm.do("set", name="Guard", fields={"react": "never"})
    ann = visit(table, "Ann", PHONE)
    ann.press("Guard", ".targets")
    expect(button(ann, "Grapple")).to_contain_text("step up first")
    expect(button(ann, "Grapple")).not_to_contain_text("%")
    ann.move("Grapple")
    assert marked(ann) == {"2,0"}  # the one hex by the guard within her Move of 4
    hexes, message = (ann.page.locator(each).bounding_box() for each in (".map-view", "#toast"))
    assert hexes["y"] + hexes["height"] <= message["y"]
    ann.hex("2,0")
    ann.sees("1 action spent", "#you")
    assert table.gm.fighter("Ann")["place"] == [2, 0]
    assert table.gm.get("/api/log").json()[-1]["reports"][0]["move"] == "grapple"
    expect(ann.page.locator(".latest")).to_be_in_viewport()


def test_the_gm_has_the_odds_of_a_move_that_needs_a_step(table, visit):
    place(table, Bram="0,0", Cleo="2,0", Ann="1,0")
    table.gm.do("mark", name="Cleo", condition="surprised")
    gm = visit(table, "GM")
    gm.pick("Bram", "Cleo")
    expect(button(gm, "Grapple")).to_contain_text("78.4%")  # 1 - 0.6³
    gm.move("Grapple")
    assert marked(gm) == {"2,-1", "3,-1", "3,0", "2,1", "1,1"}


def test_only_the_hexes_within_a_move_are_marked(table, visit):
    place(table, Ann="0,0", Guard="3,0")
    table.gm.do("set", name="Ann", fields={"move": 1})
    ann = visit(table, "Ann", PHONE)
    ann.move("Move")
    assert marked(ann) == {"1,0", "0,1", "-1,1", "-1,0", "0,-1", "1,-1"}
    ann.hex("3,0")
    ann.sees("Ann moves to 1,0.")  # towards the guard
    assert marked(ann) == set()
    expect(ann.page.locator('[data-hex="3,0"]')).to_have_css("outline-style", "none")


@pytest.mark.parametrize(
    ("game", "player", "foe"), [("oath", "Ann", "Guard"), ("aftermath", "Cy", "Raider")]
)
def test_a_phone_says_why_nothing_can_be_done_to_a_target(serve, visit, game, player, foe):
    table = serve(game)
    place(table, **{player: "-3,0", foe: "3,0"})
    phone = visit(table, player, PHONE)
    phone.sees("Tap a target", "#moves")
    phone.press(foe, ".targets")
    phone.sees("6 hexes away", "#moves .notice")
    expect(button(phone, "Grapple")).to_have_count(0)


def test_a_phone_comes_back_to_the_top_for_its_action(serve, visit):
    table = serve("aftermath")
    table.gm.do("next")
    cy = visit(table, "Cy", PHONE)
    cy.sees("It is not your action")
    expect(cy.page.locator(".targets")).to_be_hidden()
    cy.page.get_by_text("Save the log").scroll_into_view_if_needed()
    expect(cy.page.locator("#you")).not_to_be_in_viewport()
    for _ in range(2):  # Dee has two actions before Cy's first
        table.gm.do("next")
    expect(cy.page.locator("#you").get_by_text("your action")).to_be_in_viewport()


def test_a_phone_tells_what_the_turn_did_by_itself_and_keeps_the_last_result(serve, visit):
    table = serve("aftermath")
    table.gm.do("hold", holder="Dee", held="Cy", grip="neck")
    table.gm.do("next")
    cy = visit(table, "Cy", PHONE)
    # Dee acts in phases 9 and 7, and nobody in between, so the choke is rolled again in phase 8.
    table.gm.do("do", move="choke", actor="Dee", target="Cy", dice="1 / 2", then_next=True)
    cy.sees("Dee chokes Cy for 1 ", ".latest")
    cy.sees("Dee chokes Cy for 2 ", ".latest")
    table.gm.do("next")
    cy.sees("your action", "#you")
    cy.sees("Dee chokes Cy for 2 ", ".latest")


def test_the_gm_undoes_back_to_a_mistake_in_one_tap(table, visit):
    for amount in (1, 2, 4, 8):
        table.gm.do("hurt", name="Ann", amount=amount)
    gm, ann = visit(table, "GM"), visit(table, "Ann", PHONE)
    gm.press("Undo back to before: Ann takes 2 damage.")
    gm.sees("Undone: Ann takes 2 damage.", "#log")
    gm.settle()
    assert table.gm.fighter("Ann")["damage"] == 1
    expect(gm.page.locator("[data-undo-through]")).to_have_count(1)
    expect(ann.page.locator("[data-undo-through]")).to_have_count(0)
    gm.press("Redo")
    assert table.gm.fighter("Ann")["damage"] == 3


def test_changing_one_item_leaves_the_numbers_of_a_taken_one_secret(table, visit):
    table.gm.do("item", action="give", item="Crossbow", bearer="Warden", to="Cleo")
    gm, cleo = visit(table, "GM"), table.player("Cleo")

    def edit(item, label, value):
        gm.open("Change Cleo")
        gm.page.get_by_text("Sheet", exact=True).click()
        fold = gm.page.locator("dialog details details", has_text=item)
        fold.locator("summary").click()
        fold.get_by_label(label, exact=True).fill(value)
        gm.press("Save the sheet")
        return cleo.fighter("Cleo")["sheet"]["items"]

    gm.open("Change Cleo")
    gm.fill("A new item", "Key")
    gm.press("Add it")
    gm.press("Close")
    rapier, others = {"multiplier": 4, "skill": 3}, [{"name": "Crossbow"}, {"name": "Key"}]
    assert edit("Rapier", "Multiplier", "4") == [{"name": "Rapier", **rapier}, *others]
    assert edit("Rapier", "Item", "Sabre") == [{"name": "Sabre", **rapier}, *others]
    assert edit("Sabre", "Item", "") == others
    assert table.gm.fighter("Cleo")["sheet"]["items"][0]["damage"] == 4


def test_a_friend_is_carried_and_not_held(table, visit):
    table.gm.do("mark", name="Cleo", condition="unconscious")
    table.gm.do("do", move="lift", actor="Bram", target="Cleo", dice="9 9 9 9 9 9 9")
    bram = visit(table, "Bram", PHONE)
    bram.sees("You carry Cleo.", "#you")
    bram.sees("carried by Bram", "#fighters")


def test_directions_and_locations_are_in_words(serve, visit):
    oath, aftermath = serve("oath"), serve("aftermath")
    place(oath, Ann="0,0", Bram="1,0")
    choices = {"dodge": "no", "direction": "ne"}
    dice = "9 9 9 / 9 9 9 9 9 9 9 / 1 1 1 1"
    oath.gm.do("do", move="throw", actor="Bram", target="Ann", choices=choices, dice=dice)
    visit(oath, "GM").sees("direction: north-east", "#log")
    aftermath.gm.do("do", move="grapple", actor="Cy", target="Dee", dice="2 / left-arm")
    visit(aftermath, "GM").sees("left arm, as given", "#log")


def test_only_a_game_with_reactions_asks_for_a_habit_about_them(serve, visit):
    visit(serve("oath"), "Ann", PHONE).sees("Dodge and resist")
    cy = visit(serve("aftermath"), "Cy", PHONE)
    cy.sees("Real dice")
    cy.does_not_see("Dodge and resist")


def test_the_keypad_s_label_is_its_text_box_s(table, visit):
    table.gm.do("set", name="Ann", fields={"dice": "real"})
    table.gm.do("do", move="grapple", actor="Ann", target="Bram", choices={"dodge": "no"})
    ann = visit(table, "Ann", PHONE)
    ann.page.get_by_label("Faces rolled").fill("7 8")
    ann.sees("2 of 5", ".keypad")


def test_a_long_roster_s_button_is_in_sight(serve, visit):
    gm = visit(serve(None), "GM")
    gm.open("Upload or paste a roster")
    gm.page.locator("dialog textarea").fill(
        "Name,StrBod\n" + "\n".join(f"Orc {n},3" for n in range(20))
    )
    expect(gm.page.get_by_role("button", name="Start the fight")).to_be_in_viewport()


def test_after_a_correction_an_undone_move_is_replayed_with_its_dice(table, visit):
    table.gm.do("hurt", name="Guard", amount=12)
    table.gm.do(
        "do", move="strike", actor="Ann", target="Guard", choices={"dodge": "no"}, dice="=2"
    )
    gm = visit(table, "GM")
    gm.press("Undo back to before: Guard takes 12 damage.")
    gm.sees("Undone: Guard takes 12 damage.", "#log")
    table.gm.do("hurt", name="Guard", amount=2)
    gm.sees("Guard takes 2 damage.", "#log")
    gm.press("Replay: Ann strikes Guard for 5 damage.")
    gm.sees("7 of 30")
    assert table.gm.fighter("Guard")["damage"] == 2 + (2 + 4 - 1)


def test_nothing_has_to_be_typed_picked_or_placed_twice(table, visit):
    table.gm.do("remove", name="Cleo", others=["Warden"])
    table.gm.do("set", name="all", fields={"speed": 1, "react": "never"})
    table.gm.do("set", name="Ann", fields={"speed": 2, "dice": "real"})
    table.gm.do("next", dice="1 3 / 2 / 9")
    gm = visit(table, "GM")
    gm.press("Place the players")
    gm.hex("0,0")
    gm.sees("Bram is at", "#log")

    gm.pick("Guard")
    gm.move("Strike")
    gm.press("Roll for me")
    gm.sees("Bram to act", "#track")
    gm.press("Next")
    gm.sees("Ann to act", "#track")
    expect(gm.page.locator("#moves")).to_have_attribute("data-aimed-at", "Guard")

    gm.page.locator("#phrase input").fill("bram wa")
    gm.move("Strike")
    gm.press("7", ".keys")
    gm.open("Change Bram")
    gm.fill("Another name", "Bramwell")
    gm.page.reload()
    gm.sees("1 of 5", ".keypad")
    expect(gm.page.locator("#phrase input")).to_have_value("bram wa")
    gm.open("Change Bram")
    expect(gm.page.get_by_label("Another name")).to_have_value("Bramwell")
