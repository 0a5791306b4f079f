"""The page keeps up with the fight, keeps what was typed, and says when it cannot."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE

COMMANDS, MOVES = re.compile("/api/commands"), re.compile("/parts/moves")

# The page hears of the fight only as each of `unheard` is called.
HOLD_BACK_NEWS = """window.unheard = [];
    const listen = EventSource.prototype.addEventListener;
    EventSource.prototype.addEventListener = function (type, hear) {
        listen.call(this, type, (event) =>
            type === "parts" ? unheard.push(() => hear(event)) : hear(event));
    };
    // It never gives up waiting, however slow the machine is.
    const later = setTimeout;
    window.setTimeout = (then, delay) => (delay >= 2000 ? 0 : later(then, delay));"""


class Gap:
    """Requests fail until it is closed. With `arrive`, it is only their replies that are lost."""

    def __init__(self, visitor, pattern, *, arrive=False):
        self.is_open, self._arrive = True, arrive
        visitor.page.route(pattern, self._handle)

    def _handle(self, route):
        if not self.is_open:
            return route.continue_()
        if self._arrive:
            route.fetch()
        return route.abort()


def test_a_fighter_s_dialog_follows_the_fight_and_keeps_what_is_typed_and_picked(table, visit):
    gm = visit(table, "GM")
    gm.open("Change Cleo")
    gm.fill("Damage, past any armour", 2)
    gm.page.get_by_label("Give the Rapier to").select_option("Guard")
    table.gm.do("hurt", name="Cleo", amount=7)
    table.gm.do("remove", name="Bram")
    gm.sees("Bram leaves the fight", "#latest")  # the dialog can be ahead of the page
    gm.sees("7 of 20", "dialog")
    gm.does_not_see("Bram", "dialog")
    gm.press("Hurt")
    gm.sees("9 of 20", "dialog")
    gm.press("Give")
    assert "Rapier" in table.gm.fighter("Guard")["items"]
    table.gm.do("remove", name="Cleo")
    gm.sees("is not in the fight now", "dialog")


def test_a_dialog_that_is_left_opens_again_as_it_was(table, visit):
    gm = visit(table, "GM")
    gm.open("Add fighters")
    gm.fill("Name", "Thug")
    gm.page.mouse.click(2, 400)
    gm.open("Change Ann")
    gm.press("Close")
    gm.open("Add fighters")
    gm.press("Add")
    gm.sees("Thug", "#fighters")
    gm.open("Add fighters")
    expect(gm.page.locator("dialog").get_by_label("Name", exact=True)).to_have_value("")


def test_a_tap_whose_reply_is_lost_is_tried_again_and_lands_once(table, visit):
    gm = visit(table, "GM")
    gm.open("Change Ann")
    gm.fill("Damage, past any armour", 5)
    gap = Gap(gm, COMMANDS, arrive=True)
    hurt = gm.page.get_by_role("button", name="Hurt", exact=True)
    hurt.click()
    gm.sees("Trying again", "dialog")
    gm.sees("5 of 30", "dialog")
    expect(hurt).to_have_attribute("data-sending", "")
    gap.is_open = False
    gm.settle()
    expect(gm.page.locator("dialog > .problem")).to_be_hidden()
    expect(gm.page.get_by_label("Damage, past any armour")).to_have_value("")
    assert table.gm.fighter("Ann")["damage"] == 5


def test_a_tap_that_is_lost_on_its_way_does_not_hold_up_the_next(table, visit):
    ann = visit(table, "Ann", PHONE)
    ann.settle()
    ann.page.route(COMMANDS, lambda route: "wait" in route.request.post_data or route.continue_())
    ann.page.locator("button.move", has_text="Wait").click()
    ann.sees("Trying again", "#toast")
    ann.page.get_by_role("button", name="Real dice").click()
    ann.settle()
    sheet = table.gm.fighter("Ann")
    assert (sheet["sheet"]["dice"], sheet["spent"]) == ("real", 0)


def test_a_tap_that_came_too_soon_still_says_so_when_the_one_before_lands(table, visit):
    gm = visit(table, "GM")
    gm.settle()
    said = gm.page.evaluate(
        """async () => {
            const form = document.querySelector("#phrase");
            const sent = new Promise((done) => document.addEventListener("sent", done));
            for (const phrase of ["hurt ann 1", "hurt ann 10"]) {
                form.phrase.value = phrase;
                form.requestSubmit();
            }
            await sent;
            return document.querySelector("#toast").textContent;
        }"""
    )
    assert "That was not sent" in said
    assert table.gm.fighter("Ann")["damage"] == 1


def test_a_tap_is_not_over_at_a_late_redraw_of_the_fight_as_it_was(table, visit):
    gm = visit(table, "GM", script=HOLD_BACK_NEWS)
    gm.settle()
    busy_at_each_redraw = gm.page.evaluate(
        """async () => {
            const moment = () => new Promise((done) => setTimeout(done, 10));
            const news = async () => {
                while (!unheard.length) await moment();
                return unheard.shift();
            };
            const busyAfter = async (hear) => {
                hear();
                await moment();
                return document.body.hasAttribute("aria-busy");
            };
            const asItWas = await news();
            const form = document.querySelector("#phrase");
            const sent = new Promise((done) => document.addEventListener("sent", done));
            form.phrase.value = "hurt ann 1";
            form.requestSubmit();
            await sent;
            const asItIs = await news();
            return [await busyAfter(asItWas), await busyAfter(asItIs)];
        }"""
    )
    assert busy_at_each_redraw == [True, False]


def test_moves_that_do_not_come_are_asked_for_again_and_the_old_ones_do_nothing(table, visit):
    gm = visit(table, "GM")
    gm.pick("Ann", "Guard")
    gap = Gap(gm, MOVES)
    gm.page.locator('#fighters [data-fighter="Bram"]').click()
    gm.sees("The moves did not come", "#moves-problem")
    gm.page.locator("button.move", has_text="Wait").click()
    gm.sees("That was not sent", "#toast")
    gap.is_open = False
    expect(gm.page.locator("#moves-problem")).to_be_hidden()
    gm.move("Wait")
    assert [table.gm.fighter(name)["spent"] for name in ("Ann", "Bram")] == [0, 1]


def test_any_undone_entry_is_put_back_and_then_all_the_rest(table, visit):
    for amount in range(1, 8):
        table.gm.do("hurt", name="Bram", amount=amount)
    for _ in range(7):
        table.gm.do("undo")
    gm = visit(table, "GM")
    gm.sees("Put back all 7", "#latest")
    gm.open("Earlier")
    gm.press("Replay: Bram takes 1 damage.")
    gm.sees("put back", "dialog")
    assert table.gm.fighter("Bram")["damage"] == 1
    gm.press("Close")
    gm.press("Put back all 6", "#log")
    assert table.gm.fighter("Bram")["damage"] == sum(range(1, 8))
    gm.does_not_see("Put back all")


def test_what_came_after_a_mistake_is_put_back_without_it(table, visit):
    for amount in (12, 1, 4):
        table.gm.do("hurt", name="Bram", amount=amount)
    for _ in range(3):
        table.gm.do("undo")
    table.gm.do("hurt", name="Bram", amount=2)
    gm = visit(table, "GM")
    gm.press("All but the first", "#latest")
    gm.does_not_see("Put back all")
    assert table.gm.fighter("Bram")["damage"] == 2 + 1 + 4


def test_nobody_stays_picked_who_has_left(table, visit):
    gm = visit(table, "GM")
    gm.pick("Ann")
    table.gm.do("remove", name="Ann")
    gm.sees("Three taps")
    gm.pick("Bram")
    gm.sees("Bram", ".picker.is-actor b")


def test_a_check_against_someone_needs_their_stat_before_it_is_sent(table, visit):
    gm = visit(table, "GM")
    gm.open("More")
    gm.press("Roll a check")
    gm.fill("Stat", "strbod")
    gm.page.locator("[name='against/#0']").select_option("Guard")
    gm.press("Roll")
    expect(gm.page.get_by_label("Their stat")).to_be_focused()
    gm.fill("Their stat", "strbod")
    gm.press("Roll")
    gm.sees("Guard", "#latest")


def test_a_page_gives_up_on_a_silent_table_and_says_so(table, visit):
    ann = visit(table, "Ann", PHONE)
    ann.page.route("**/parts/sheet*", lambda route: None)
    ann.press("Your sheet")
    ann.page.evaluate("timeUp(15_000)")
    ann.sees("The table did not answer", "#toast")

    ann.page.route(COMMANDS, lambda route: route.abort())
    with ann.page.expect_request(COMMANDS):
        ann.page.get_by_role("button", name="Real dice").click()
    ann.page.evaluate("((now) => void (performance.now = () => now + 20_000))(performance.now())")
    ann.sees("never answered that tap", "#toast")

    assert ann.page.evaluate("timeUp(12_000), !document.querySelector('#offline').hidden")
    expect(ann.page.locator("#offline")).to_be_hidden()
