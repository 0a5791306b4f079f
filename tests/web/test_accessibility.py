"""axe-core on every page and dialog, light and dark."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.browsing import PHONE
from tussle.web.app import ENDPOINTS

NOT_PAGES = ("/api/", "/join/", "/lab/", "/parts/fights", "/openapi")
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# Folds are opened, since axe skips what is out of sight. A colour on its way to another is neither.
AUDIT = """async (rules) => {
    const within = document.querySelector("dialog[open]") ?? document;
    const folded = [...within.querySelectorAll("details:not([open])")];
    for (const each of folded) each.open = true;
    for (const each of document.getAnimations()) each.cancel();
    const which = rules ? { runOnly: rules } : { rules: { "target-size": { enabled: true } } };
    const { violations } = await axe.run(
        within, { ...which, resultTypes: ["violations"], preload: false });
    for (const each of folded) each.open = false;
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 5).map(
        ({ impact, html, failureSummary }) => [impact, id, html.slice(0, 200), failureSummary]));
}"""

# Pages for printing have one scheme, and colours take most of axe's time.
HAS_A_DARK_SCHEME = """getComputedStyle(document.documentElement).colorScheme !== "normal"
    || document.querySelector("meta[name=color-scheme]") !== null
    || [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
        .some((rule) => rule.cssText.includes("color-scheme"))"""


def findings(visitor):
    page, found = visitor.page, []
    visitor.settle()
    page.mouse.move(0, 0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    dark = [("dark", COLOUR_RULES)] if page.evaluate(HAS_A_DARK_SCHEME) else []
    for scheme, rules in *dark, ("light", None):
        page.emulate_media(color_scheme=scheme)
        found += [(scheme, *each) for each in page.evaluate(AUDIT, rules)]
    return found


class Tour:
    def __init__(self, visit):
        self._visit = visit
        self.visitors, self.found = [], []

    def arrive(self, *args):
        self.visitors.append(self._visit(*args))
        return self.visitors[-1]

    def audit(self, visitor, where):
        self.found += [" | ".join((where, *each)) for each in findings(visitor)]

    def dialog(self, visitor, *presses):
        for name in presses:
            visitor.press(name)
            expect(visitor.page.locator("[data-sending]")).to_have_count(0)
        self.open_dialog(visitor, presses[-1])

    def open_dialog(self, visitor, where):
        expect(visitor.page.locator("dialog[open]")).to_be_visible()
        self.audit(visitor, where)
        visitor.page.keyboard.press("Escape")

    def page(self, visitor, url):
        visitor.page.goto(url)
        self.audit(visitor, url)


def the_list_of_fights(tour, table):
    gm = tour.arrive(table, "GM")
    tour.audit(gm, "no fights")
    gm.page.get_by_label("Who grabs").fill("Al, PreBod 4")
    gm.sees("PreBod 4", "#actor-read")
    tour.audit(gm, "two fighters")
    gm.press("Moves and odds in Oath")
    gm.sees("Defender’s PreBod", "#moves")
    tour.audit(gm, "a missing number")
    gm.page.goto(table.url + "/fights")
    tour.dialog(gm, "Library")
    for name in ("Camp", "Inn"):
        table.gm.post("/api/fights", json={"ruleset": "oath", "name": name})
    gm.page.reload()
    gm.press("Delete: Camp")
    gm.sees("is deleted", "#done")
    tour.audit(gm, "fights")
    tour.dialog(gm, "Rename: Inn")
    tour.dialog(gm, "New fight in Oath")
    gm.open("Upload or paste a roster")
    gm.page.locator("dialog textarea").fill("Name\tStrBod\tPreBod\tHealth\nAl\t4\t5\t3")
    gm.sees("Al", "#preview table")
    tour.open_dialog(gm, "a roster")
    table.gm.post("/api/fights", json={"ruleset": "oath", "name": "Road", "example": True})
    gm.page.reload()
    tour.dialog(gm, "Next fight, after Road")
    table.gm.post("/api/fights/open", json={"name": "Inn"})
    tour.page(gm, table.url)
    tour.dialog(gm, "More", "Bring the party")
    tour.page(gm, table.url + "/nowhere")


def a_fight_of_oath(tour, table):
    do = table.gm.do
    for name, at in [("Ann", "0,0"), ("Guard", "1,0"), ("Bram", "0,1")]:
        do("place", name=name, at=at)
    for amount in range(1, 6):
        do("hurt", name="Warden", amount=amount)
    do("item", item="Rapier", bearer="Cleo", action="drop")
    do("mark", name="Cleo", condition="prone")
    do("set", name="Warden", fields={"hidden": True})
    do("do", move="grapple", actor="Guard", target="Ann", choices={"dodge": "no"}, dice="9 9 9 1")
    do("hurt", name="Bram", amount=1)
    do("undo")
    gm, ann = tour.arrive(table, "GM"), tour.arrive(table, "Ann", PHONE)
    gm.pick("Guard", "Ann")
    gm.page.locator("#advice table, #advice li").first.wait_for(state="attached")
    tour.audit(gm, "the GM's screen")
    tour.audit(ann, "a phone")
    tour.dialog(ann, "Your sheet")
    for name in ("Add fighters", "Change Ann", "Make a hold by hand", "Invite", "More", "Rapier"):
        tour.dialog(gm, name)
    tour.dialog(gm, "More", "House rules")
    gm.tap(gm.page.get_by_role("link", name="The rule for").first)
    tour.open_dialog(gm, "a rule")
    gm.page.keyboard.press("c")
    tour.open_dialog(gm, "a check")
    gm.tab("Log")
    tour.dialog(gm, "Earlier")
    tour.dialog(gm, "Note or roll")
    tour.dialog(gm, "Change several: NPCs")

    do("set", name="Ann", fields={"dice": "real"})
    do("do", move="break-out", actor="Ann", target="Guard")
    gm.sees("Waiting on Guard", "#waiting")
    tour.audit(gm, "a choice")
    do("answer", text="no")
    ann.sees("d10", "#waiting h2")
    ann.press("Done")
    tour.audit(ann, "the keypad")
    for path in ("/rules", "/sheet", "/lab", "/lab?study=grid"):
        tour.page(gm, table.url + path)


def a_fight_of_aftermath(tour, table):
    table.gm.do("do", move="grapple", actor="Raider", target="Cy", dice="2 / 9")
    table.gm.do("place", name="Cy", at="0,0")
    table.gm.do("next")
    tour.audit(tour.arrive(table, None), "the shared screen")
    tour.audit(tour.arrive(table, "Cy", PHONE), "a phone in turns")
    gm = tour.arrive(table, "GM", PHONE)
    for tab in ("Moves", "Fighters", "Map", "Log", "Party"):
        gm.tab(tab)
        tour.audit(gm, f"the GM's phone: {tab}")
    for path in ("/rules", "/sheet"):
        tour.page(gm, table.url + path)


def the_bestiary(tour, table):
    gm = tour.arrive(table, "GM")
    gm.open("Add fighters")
    gm.press("Pick a monster")
    gm.page.locator("#find-monster").fill("crocodile")
    tour.open_dialog(gm, "the bestiary")
    tour.page(gm, table.url + "/lab?study=bestiary&named=crocodile")


def test_no_page_or_dialog_has_a_finding(serve, visit):
    tour = Tour(visit)
    the_list_of_fights(tour, serve(None))
    a_fight_of_oath(tour, serve("oath"))
    a_fight_of_aftermath(tour, serve("aftermath"))
    the_bestiary(tour, serve("5e"))
    assert not tour.found, "\n".join(tour.found)

    seen = {urlsplit(url).path for each in tour.visitors for url in each.requests}
    pages = {each.path for each in ENDPOINTS if each.method == "GET"}
    assert {each for each in pages - seen if not each.startswith(NOT_PAGES)} == set()


def test_faint_text_is_found_in_either_scheme(table, visit):
    visitor = visit(table, None)
    visitor.page.goto(table.url + "/nowhere")
    visitor.page.locator("h1").evaluate("(title) => title.style.color = 'light-dark(#eee, #222)'")
    assert [each[:3] for each in findings(visitor)] == [
        (scheme, "serious", "color-contrast") for scheme in ("dark", "light")
    ]
