"""The map under a mouse, fingers and keys."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tussle.engine.space import SQUARES
from tussle.labels import labels
from tussle.rulesets import ruleset

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}


def token(visitor, name):
    return visitor.page.locator(f'#map .token[data-name="{name}"]')


def cell(visitor, at):
    return visitor.page.locator(f'#map [data-hex="{at}"]')


def middle(locator):
    locator.page.locator("#map").scroll_into_view_if_needed()
    expect(locator).to_be_visible()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(visitor, start, end, *, drop=True):
    visitor.settle()
    mouse = visitor.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=3)
    if drop:
        mouse.up()


def touch(visitor, *fingers):
    """Each finger goes from one point to another."""
    visitor.settle()
    devtools = visitor.context.new_cdp_session(visitor.page)
    for kind, done in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        points = [
            {"id": n, "x": x + (to_x - x) * done, "y": y + (to_y - y) * done}
            for n, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def in_sight(locator):
    box, frame = locator.bounding_box(), locator.page.locator(".map-view").bounding_box()
    return all(
        frame[start] <= box[start] and box[start] + box[size] <= frame[start] + frame[size]
        for start, size in [("x", "width"), ("y", "height")]
    )


def view_of(visitor):
    return visitor.page.locator(".map-view").get_attribute("viewBox")


def width_in_sight(visitor):
    return float(view_of(visitor).split()[2])


def shaded(visitor):
    return set(visitor.page.locator(".reach").evaluate_all("all => all.map(e => e.dataset.hex)"))


def stands(visitor, name, at):
    expect(token(visitor, name)).to_have_attribute("data-at", at)
    visitor.settle()


@pytest.fixture
def placed(table):
    for name, at in {"Ann": "0,0", "Guard": "1,0"}.items():
        table.gm.do("place", name=name, at=at)
    return table


def test_the_token_that_is_dragged_is_placed_whoever_is_acting(placed, visit):
    placed.gm.do("next")
    gm = visit(placed, "GM")
    drag(gm, middle(token(gm, "Guard")), middle(cell(gm, "1,2")), drop=False)
    expect(gm.page.locator(".map-readout")).to_have_text("Guard to 1,2")
    assert shaded(gm) == {"2,2", "1,3", "0,3", "0,2", "1,1", "2,1"}
    placed.gm.do("place", name="Ann", at="-1,0")  # a redraw in mid-air
    stands(gm, "Ann", "-1,0")
    gm.page.mouse.up()
    stands(gm, "Guard", "1,2")
    drag(gm, middle(token(gm, "Bram")), middle(cell(gm, "0,-1")))
    stands(gm, "Bram", "0,-1")
    places = {each["name"]: each.get("place") for each in placed.gm.fight()["fighters"]}
    assert places == {"Ann": [-1, 0], "Guard": [1, 2], "Bram": [0, -1]} | dict.fromkeys(
        ["Cleo", "Warden"]
    )


def test_a_token_let_go_outside_the_map_or_after_escape_stays(placed, visit):
    gm = visit(placed, "GM")
    drag(gm, middle(token(gm, "Ann")), (2, 2))
    drag(gm, middle(token(gm, "Ann")), middle(cell(gm, "0,2")), drop=False)
    gm.page.keyboard.press("Escape")
    gm.page.mouse.up()
    expect(gm.page.locator(".ghost .piece")).to_have_count(0)
    assert not [url for url in gm.requests if "/api/commands" in url]


def test_a_finger_places_a_token_and_two_zoom(placed, visit):
    gm = visit(placed, "GM", TABLET)
    touch(gm, (middle(token(gm, "Ann")), middle(cell(gm, "-1,2"))))
    stands(gm, "Ann", "-1,2")
    (x, y), width = middle(cell(gm, "1,1")), width_in_sight(gm)
    touch(gm, ((x - 20, y), (x - 30, y)), ((x + 20, y), (x + 30, y)))
    gm.page.wait_for_function(
        "width => Math.abs(width / document.querySelector('.map-view').viewBox.baseVal.width - 1.5)"
        " < 0.01",
        arg=width,
    )
    assert placed.gm.fighter("Ann")["place"] == [-1, 2]


def test_keys_place_a_token(placed, visit):
    gm = visit(placed, "GM")
    token(gm, "Guard").focus()
    for key in ["ArrowRight"] * 12 + ["ArrowDown", "ArrowDown", "Enter"]:
        gm.page.keyboard.press(key)
    stands(gm, "Guard", "12,2")  # straight down, since each row is half a hex further east
    assert in_sight(token(gm, "Guard"))
    expect(token(gm, "Guard")).to_be_focused()
    token(gm, "Cleo").focus()
    for key in ["ArrowUp", "Enter"]:
        gm.page.keyboard.press(key)
    expect(gm.page.locator(".map-view [data-name=Cleo]")).to_be_focused()


def test_the_view_pans_and_zooms_outlives_a_redraw_and_fits_again(placed, visit):
    gm = visit(placed, "GM")
    (x, y), (ann_x, ann_y) = middle(cell(gm, "0,2")), middle(token(gm, "Ann"))
    drag(gm, (x, y), (x - 60, y - 30))
    assert middle(token(gm, "Ann")) == pytest.approx((ann_x - 60, ann_y - 30), abs=1)
    width = width_in_sight(gm)
    gm.press("Zoom in")
    assert width_in_sight(gm) < 0.8 * width
    steered = view_of(gm)
    placed.gm.do("place", name="Guard", at="300,-200")
    stands(gm, "Guard", "300,-200")
    assert view_of(gm) == steered
    gm.press("Fit the fight")
    for name in ("Ann", "Guard"):
        assert in_sight(token(gm, name))
        assert token(gm, name).bounding_box()["width"] >= 22


def test_a_screen_that_nobody_steers_keeps_the_fight_in_sight(placed, visit):
    screen = visit(placed, None)
    placed.gm.do("place", name="Guard", at="7,3")
    stands(screen, "Guard", "7,3")
    assert in_sight(token(screen, "Ann")) and in_sight(token(screen, "Guard"))


def test_a_players_map_comes_with_the_first_place_and_a_drag_only_pans_it(table, visit):
    ann = visit(table, "Ann")
    table.gm.do("place", name="Ann", at="40,40")
    stands(ann, "Ann", "40,40")
    expect(cell(ann, "41,40")).to_have_text("41,40")
    before = view_of(ann)
    drag(ann, middle(token(ann, "Ann")), middle(cell(ann, "41,40")))
    assert view_of(ann) != before
    assert not [url for url in ann.requests if "/api/commands" in url]


def test_a_large_fighter_fills_four_squares_and_is_dragged_by_any(monkeypatch, serve, visit):
    game = ruleset("oath")
    monkeypatch.setattr(type(game), "geometry", SQUARES)
    large = property(lambda fighter: 2 if fighter.name == "Warden" else 1)
    monkeypatch.setattr(game.fighter, "cells_across", large)
    table = serve("oath")
    table.gm.do("place", name="Warden", at="0,0")
    gm = visit(table, "GM")
    (left, top), (right, bottom) = middle(cell(gm, "0,0")), middle(cell(gm, "1,1"))
    assert middle(token(gm, "Warden")) == pytest.approx(
        ((left + right) / 2, (top + bottom) / 2), abs=1
    )
    drag(gm, (right, bottom), middle(cell(gm, "2,1")), drop=False)
    ring = {f"{q},{r}" for q in range(4) for r in range(-1, 3)} - {"1,0", "2,0", "1,1", "2,1"}
    assert shaded(gm) == ring
    gm.page.mouse.up()
    stands(gm, "Warden", "1,0")
    expect(cell(gm, "3,0")).to_have_accessible_name("Square 3,0")

    table.gm.do("place", name="Ann", at="-2,1")
    table.gm.do("set", name="Ann", fields={"move": 1})
    gm.catch_up()
    gm.page.get_by_label("Who acts").first.select_option("Ann")
    gm.move("Move")
    gm.hex("1,1")  # one of the Warden's, though not their place
    gm.sees("Ann moves to -1,")


def test_alike_names_have_labels_that_can_be_told_apart():
    names = ["Ann", "Anna", "Zombie 12", "Pikeman of the Gate 1", "Pikeman of the Wall 1", "Z 12"]
    assert list(labels(names).values()) == ["An", "Aa", "Z12", "P1", "PW1", "Z2·12"]


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.sets(st.from_regex(r"[AaB1#]{1,3}( [AB1]{1,2})?( 0?[12])?", fullmatch=True)))
def test_no_two_fighters_share_a_label(names):
    assert len({label.casefold() for label in labels(names).values()}) == len(names)
