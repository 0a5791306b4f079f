"""What must be seen is seen, on each size of screen and in a crowd."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE
from tussle.referee.views import FighterView
from tussle.web.pages.roll_call import groups, name_pieces

LONG = "Sir Reginald Fortescue-Smythe of the Northern Marches, Esq"
PIKEMAN = "Imperial Pikeman of the Northern Guard"

SMALL_LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TABLET_UPRIGHT = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
TABLET_ON_ITS_SIDE = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}


@pytest.fixture
def crowd(table):
    """Twelve fighters, with long and alike names."""
    sheet = table.gm.fighter("Guard")["sheet"]
    table.gm.do("add", sheet=sheet | {"name": LONG, "npc": False})
    table.gm.do("add", sheet=sheet | {"name": PIKEMAN}, count=6)
    table.gm.do("hold", holder=f"{PIKEMAN} 3", held=LONG, grip="2")
    return table


def in_sight(visitor, selector):
    expect(visitor.page.locator(selector).first).to_be_in_viewport(ratio=0.95)


def page_scrolls(visitor):
    return visitor.scrolls_sideways or visitor.page.evaluate(
        "document.documentElement.scrollHeight > innerHeight"
    )


@pytest.mark.parametrize("device", [SMALL_LAPTOP, TABLET_UPRIGHT, TABLET_ON_ITS_SIDE, PHONE])
def test_the_turn_the_holds_the_moves_and_the_result_are_in_sight_together(crowd, visit, device):
    crowd.gm.do("next")
    crowd.gm.do("hurt", name="Guard", amount=3)
    gm = visit(crowd, "GM", device)
    gm.sees("Guard takes 3 damage.", "#latest")
    for part in (".slots .now", "#holds .link", "button.move", "#latest p", "#phrase"):
        in_sight(gm, part)
    assert not page_scrolls(gm)


def test_alike_names_keep_their_numbers_where_they_are_cut(crowd, visit):
    gm = visit(crowd, "GM", SMALL_LAPTOP)
    gm.pick(f"{PIKEMAN} 5", f"{PIKEMAN} 6")
    for place, number in [(".is-actor", "5"), (".is-target", "6"), ("#holds", "3")]:
        expect(gm.page.locator(f"{place} .tells")).to_have_text(number)
        in_sight(gm, f"{place} .tells")
    expect(gm.page.locator(".fighter").nth(9)).to_be_in_viewport()


def test_a_gm_on_a_phone_is_taken_to_the_pane_that_is_needed(table, visit):
    table.gm.do("place", name="Ann", at="0,0")
    gm = visit(table, "GM", PHONE)
    gm.tab("Fighters")
    gm.pick("Ann", "Guard")
    gm.move("Move")
    gm.hex("1,0")
    gm.sees("Ann moves to 1,0", "#latest")
    in_sight(gm, "button.move")
    gm.tab("Log")
    table.gm.do("do", move="grapple", actor="Ann", target="Guard")
    in_sight(gm, "#waiting .answers")


def test_two_hundred_fighters_fold_and_are_found(crowd, visit):
    crowd.gm.do("add", sheet={"name": "Zoë", "npc": True, "strbod": 3}, count=188)
    gm = visit(crowd, "GM", SMALL_LAPTOP)
    rows = gm.page.locator(".fighter:visible")
    expect(rows).to_have_count(7)  # those with names of their own, and the pikeman with a hold
    find = gm.page.get_by_label("Find a fighter")
    find.fill("zoe 17")
    expect(rows).to_have_count(1)
    crowd.gm.do("hurt", name="Ann", amount=1)
    gm.sees("Ann takes 1 damage.", "#latest")
    expect(rows).to_have_count(1)
    find.press("Enter")
    gm.sees("Zoë 17", ".is-actor b")
    expect(rows).to_have_count(8)
    gm.tap(gm.page.locator("[data-fold]", has_text=PIKEMAN))
    crowd.gm.do("hurt", name="Ann", amount=2)
    gm.sees("Ann takes 2 damage.", "#latest")
    expect(rows).to_have_count(13)


def test_the_shared_screen_fits_its_fighters(crowd, visit):
    names = [
        f"{size} {name}" for size in ("Big", "Wee") for name in ["Tom", "Sal", "Ned", "Bess", "Jo"]
    ]
    crowd.gm.do("import", sheets=[{"name": name, "npc": True} for name in names])
    screen = visit(crowd, None, SMALL_LAPTOP)
    rows = screen.page.locator(".fighter:visible")
    expect(rows).to_have_count(17)  # the pikemen fold, but for the one with a hold
    expect(rows.last).to_be_in_viewport(ratio=0.95)
    in_sight(screen, "#holds .link")
    assert not page_scrolls(screen)


def test_a_phone_with_a_long_name_does_not_scroll_sideways(crowd, visit):
    crowd.gm.do("set", name=LONG, fields={"dice": "real"})
    crowd.gm.do("next", dice="/".join("?" * 12))
    phone = visit(crowd, LONG, PHONE)
    phone.settle()
    assert not phone.scrolls_sideways
    crowd.gm.do("do", move="break-out", actor=LONG, choices={"resist": "no"}, force=True)
    phone.sees("break out", "#waiting")
    in_sight(phone, "[data-answer]")
    assert not phone.scrolls_sideways


def fighters(*names, npc=True):
    return [FighterView(name=name, npc=npc, conditions=[], items=[]) for name in names]


@pytest.mark.parametrize(
    "telling",
    [
        {"Imperial Pikeman 1": ["1"], "Imperial Pikeman 12": ["12"]},
        {"Reginald the Elder of Bath": ["Elder "], "Reginald the Younger of Bath": ["Younger "]},
        {"Pike of the North 1": ["North 1"], "Pike of the North 2": ["North 2"]}
        | {"Pike of the South 1": ["South "]},
        {"Imperial_Pikeman_A": ["A"], "Imperial_Pikeman_B": ["B"]},
        {"Imperial Pikeman": [], "Imperial Pikeman Captain": ["Captain"]},
    ],
)
def test_a_name_keeps_the_words_in_which_it_differs(telling):
    pieces = name_pieces(fighters(*telling))
    assert {
        name: [text for text, tells in each if tells] for name, each in pieces.items()
    } == telling
    assert all("".join(text for text, _ in each) == name for name, each in pieces.items())


def test_three_numbered_alike_make_a_group_and_two_do_not():
    everyone = fighters("Orc 1", "Rat 1", "Orc 2", "Rat 2", "Orc #3") + fighters("Al", npc=False)
    found = [(group.title, [each.name for each in group.fighters]) for group in groups(everyone)]
    assert found == [
        ("Players", ["Al"]),
        ("NPCs", ["Rat 1", "Rat 2"]),
        ("Orc", ["Orc 1", "Orc 2", "Orc #3"]),
    ]


def drawn(seat, pattern):
    return re.findall(pattern, seat.get("/").text)


def test_the_fallen_are_struck_out_for_everyone_and_the_tied_are_flagged(table):
    for name, at in {"Guard": "0,0", "Warden": "1,0", "Ann": "2,0"}.items():
        table.gm.do("place", name=name, at=at)
    table.gm.do("hurt", name="Guard", amount=30)
    table.gm.do("mark", name="Warden", condition="tied")
    table.gm.do("mark", name="Ann", condition="prone")
    for seat in (table.gm, table.player("Bram")):
        assert drawn(seat, r'aria-label="([^"]*)">\s*<g class="piece[ npc]* fallen"') == [
            "Gu: Guard, at 0,0, unconscious, prone"
        ]
        assert drawn(seat, r'"Wa: Warden, at 1,0, (\w+)"') == ["tied"]
        assert len(drawn(seat, 'class="flag"')) == 2
        assert len(drawn(seat, r'<li [^>]*class=" fallen')) == 1


def test_the_gm_is_shown_which_edition_is_played(serve):
    table = serve("5e")
    table.gm.do("house", rules={"edition": "2014"})
    assert drawn(table.gm, r'id="game"[^>]*>([^<]+)') == ["Fifth edition (2014)"]


def test_the_gm_alone_is_told_when_a_side_has_nobody_left_fighting(table):
    beaten = r"No ([\w ]+) is left fighting"
    table.gm.do("hurt", name="Guard", amount=30)
    table.gm.do("mark", name="Warden", condition="hidden")
    assert drawn(table.gm, beaten) == []
    table.gm.do("mark", name="Warden", condition="tied")
    assert (drawn(table.gm, beaten), drawn(table.player("Ann"), beaten)) == (["NPC"], [])
    table.gm.do("remove", name="npcs")
    assert drawn(table.gm, beaten) == []


def test_a_row_has_the_rounds_left_to_a_fighter_whose_numbers_are_known(table):
    table.gm.do("remove", name="Bram", others=["Cleo", "Warden"])
    table.gm.do("set", name="all", fields={"speed": 2})
    table.gm.do("next", dice="2 9 / 5 5")
    left = r'title="(acts in [^"]*|no action left)"'
    assert drawn(table.gm, left) == ["acts in rounds 2 and 9", "acts in round 5"]
    table.gm.do("do", move="strike", actor="Ann", target="Guard", choices={"dodge": "yes"})
    assert drawn(table.gm, left) == ["acts in round 9", "no action left"]
    assert drawn(table.player("Ann"), left) == ["acts in round 9"]
