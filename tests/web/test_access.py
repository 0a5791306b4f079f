"""Only the right people."""

import os
import stat
from functools import partial

import pytest

from tussle.web.access.admission import BURST, LARGEST_FROM_OTHERS
from tussle.web.access.rate_limits import Rates
from tussle.web.app import ENDPOINTS

# Written out here and not read from the routes, so a new route is the GM's until this says not.
FOR_ANYONE = {"/join/{token}", "/api/openapi.json"}
FOR_THE_SCREEN = FOR_ANYONE | {
    *("/", "/live", "/rules", "/parts/log"),
    *("/api/fight", "/api/log", "/api/events", "/api/rules", "/api/log/download"),
}
FOR_A_PLAYER = FOR_THE_SCREEN | {
    *("/api/commands", "/api/phrases", "/api/options", "/api/advice", "/sheet"),
    *("/parts/moves", "/parts/advice", "/parts/rule", "/parts/sheet", "/parts/remarks"),
}


def statuses(table, client):
    for each in ENDPOINTS:
        path = each.path.format(token=table.token(None))
        with client.stream(each.method, path, params={"runs": 1}) as response:
            client.cookies.clear()
            yield each.path, response.status_code


def test_every_route_admits_only_those_it_is_for(serve):
    table = serve(None)
    table.gm.post("/api/fights", json={"ruleset": "oath", "example": True}).raise_for_status()
    seats = [
        (table.stranger, FOR_ANYONE, 401),
        (table.client("not-a-token"), FOR_ANYONE, 401),
        (table.player(None), FOR_THE_SCREEN, 403),
        (table.player("Bram"), FOR_A_PLAYER, 403),
        (table.gm, {each.path for each in ENDPOINTS}, None),
    ]
    for client, admitted, refusal in seats:
        for path, status in statuses(table, client):
            assert status in ((200, 303, 400) if path in admitted else (refusal,)), path


def test_a_player_acts_only_as_their_own_fighter(table):
    ann, bram = table.player("Ann"), table.player("Bram")
    assert bram.attempt("do", move="wait", actor="Ann").status_code == 403
    assert bram.attempt("set", name="Ann", fields={"dice": "real"}).status_code == 403
    assert bram.attempt("set", name="Bram", fields={"strbod": 60}).status_code == 403
    assert bram.attempt("hurt", name="Guard", amount=9).status_code == 403
    assert bram.get("/api/options?actor=Ann").status_code == 403
    assert "Bram" in bram.get("/parts/sheet?name=Guard").text
    table.gm.do("do", move="grapple", actor="Guard", target="Ann")
    assert bram.attempt("answer", text="no").status_code == 403
    assert ann.do("answer", text="no")["reports"][0]["move"] == "grapple"


def test_a_player_cannot_take_a_move_back_or_answer_for_the_defender(table):
    ann = table.player("Ann")
    move = {"command": "do", "move": "grapple", "actor": "Ann", "target": "Bram"}
    query = {"version": ann.fight()["version"], "ask": "nothing"}
    assert ann.post("/api/commands", params=query, json=move).status_code == 403
    assert ann.do(**move, choices={"dodge": "no"})["waiting"]["on"] == "Bram"
    assert ann.attempt("cancel").status_code == 403
    table.player("Bram").do("answer", text="yes")
    assert ann.attempt("undo").status_code == 403


def test_links_outlive_a_restart_and_end_when_revoked(table):
    ann, bram = table.player("Ann"), table.player("Bram")
    table.stop()
    table.start()
    with ann.events() as events:
        assert next(events)[1]["viewer"] == "Ann"
        links = table.gm.post("/api/links/revoke", json={"seat": "player", "player": "ann"}).json()
        assert list(events) == [("ended", {})]
    assert ann.get("/api/fight").status_code == 401
    assert table.client(links["players"]["Ann"]["token"]).fight()["viewer"] == "Ann"
    assert bram.fight()["viewer"] == "Bram"
    table.gm.post("/api/links/revoke", json={"seat": "gm"})
    assert table.gm.get("/api/fight").status_code == 401


def test_each_player_character_has_a_link_for_as_long_as_they_are_one(table):
    table.gm.do("add", sheet={"name": "Dara", "strbod": 3})
    players = table.gm.get("/api/links").json()["players"]
    assert list(players) == ["Ann", "Bram", "Cleo", "Dara"]
    dara = table.client(players["Dara"]["token"])
    assert dara.fight()["viewer"] == "Dara"
    table.gm.do("set", name="Dara", fields={"npc": True})
    assert dara.get("/api/fight").status_code == 401


def test_a_link_to_one_fight_does_not_open_another(serve):
    oath, aftermath = serve("oath"), serve("aftermath")
    assert aftermath.client(oath.served.gm_token()).get("/api/fight").status_code == 401
    assert oath.gm.get("/api/fights").status_code == 403


def test_tokens_are_in_private_files_and_not_in_the_fight(table):
    tokens = [table.served.gm_token(), table.token("Ann")]
    table.player("Ann").do("do", move="wait", actor="Ann")
    assert not any(token.encode() in table.path.read_bytes() for token in tokens)
    [keys] = (table.data / "links").iterdir()
    assert all(token in keys.read_text() for token in tokens)
    assert os.name != "posix" or stat.S_IMODE(keys.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("lan", "host", "status"),
    [
        (False, "localhost:1", 200),
        (False, "[::1]", 200),
        (False, "table.example", 403),
        (False, "127.0.0.1.table.example", 403),
        (False, "192.0.2.7", 403),
        (True, "192.0.2.7:8420", 200),
        (True, "table.example", 403),
    ],
)
def test_the_host_header_must_be_this_machine(serve, lan, host, status):
    assert serve(lan=lan).gm.get("/api/fight", headers={"Host": host}).status_code == status


def test_a_cookie_changes_nothing_unless_the_request_is_from_our_own_page(table):
    browser = table.stranger
    joined = browser.get(table.link("GM"))
    assert joined.headers["location"] == "/"
    assert "HttpOnly" in joined.headers["set-cookie"]

    def post(**headers):
        return browser.post("/api/commands?version=1", json={"command": "next"}, headers=headers)

    for headers in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
        assert post(**headers).status_code == 403
    assert post(Origin=table.url).status_code == 200


def test_every_answer_has_the_strict_policy(table):
    for response in (table.gm.get("/"), table.stranger.get("/"), table.gm.get("/nowhere")):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_size(table):
    body = b" " * (LARGEST_FROM_OTHERS + 1)
    for content in (body, iter([body])):
        assert table.player("Ann").post("/api/commands", content=content).status_code == 413


def test_one_who_asks_too_fast_is_slowed_and_nobody_else_is(serve, monkeypatch):
    # The clock stands still, since a slow machine cannot ask too fast.
    monkeypatch.setattr("tussle.web.access.admission.Rates", partial(Rates, now=lambda: 0))
    table = serve("oath")
    ann = table.player("Ann")
    answers = [ann.get("/api/links").status_code for _ in range(BURST + 1)]
    assert answers.index(429) == BURST
    assert table.player("Bram").get("/api/fight").status_code == 200


def test_the_allowance_comes_back_with_time():
    times = iter([0, 0, 0, 0.5, 1.1])
    rates = Rates(burst=2, each_second=1, now=lambda: next(times))
    assert [rates.allows("Ann") for _ in range(5)] == [True, True, False, False, True]


def test_a_page_is_never_left_without_its_styles_and_scripts(table, monkeypatch):
    monkeypatch.setattr(Rates, "allows", lambda *_: False)
    assert table.stranger.get("/").status_code == 429
    assert table.stranger.get("/static/icon.svg").status_code == 200
    assert table.stranger.get("/static/nothing.js").status_code == 404


def test_when_the_gm_changes_fights_a_question_is_answered_and_a_change_refused(serve, monkeypatch):
    table = serve(None)
    for name, game in (("Camp", "oath"), ("Inn", "aftermath")):
        table.gm.post("/api/fights", json={"name": name, "ruleset": game, "example": True})
    to_open, seat = [], table.served.seat

    def seat_and_change_fights(token):
        if to_open:
            table.gm.post("/api/fights/open", json={"name": to_open.pop()}).raise_for_status()
        return seat(token)

    monkeypatch.setattr(table.served, "seat", seat_and_change_fights)
    to_open.append("Camp")
    seen = table.gm.fight()
    assert seen["ruleset"] == "oath"
    to_open.append("Inn")
    assert table.gm.attempt("next", seen["version"]).status_code == 409
