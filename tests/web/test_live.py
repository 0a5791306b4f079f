"""What goes wrong at other tables: double taps, lost work and leaks."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from tests.support import document, output
from tussle.referee.referee import Referee

SQUEEZE = {"move": "squeeze", "actor": "Bram", "target": "Guard"}


def test_a_squeeze_sent_twice_lands_once(table):
    table.gm.do("hold", holder="Bram", held="Guard", grip="3")
    bram = table.player("Bram")
    version = bram.fight()["version"]
    first, second = (bram.attempt("do", version, **SQUEEZE) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 409)
    assert first.json()["reports"][0]["text"] in second.json()["message"]
    assert table.gm.fighter("Bram")["spent"] == 1


def test_of_tabs_acting_from_one_state_one_lands_and_the_rest_are_told(table):
    with ThreadPoolExecutor() as tabs:
        answers = tabs.map(lambda _: table.gm.attempt("hurt", "1", name="Ann", amount=2), range(6))
    assert sorted(answer.status_code for answer in answers) == [200, *[409] * 5]
    assert table.gm.fighter("Ann")["damage"] == 2


def test_a_change_from_the_command_line_reaches_a_stream(table):
    with table.player("Ann").events() as events:
        next(events)
        output("hurt", table.path, "Ann", 4)
        assert next(events) == ("fight", document("show", table.path, "--as", "Ann"))


def test_a_waiting_move_keeps_its_dice_through_a_restart(table):
    table.gm.do("set", name="Bram", fields={"dice": "real", "react": "always"})
    waiting = table.gm.do("do", move="grapple", actor="Ann", target="Bram")["waiting"]
    [rolled] = [step["faces"] for step in waiting["steps"] if step["type"] == "roll"]
    table.stop()
    table.start()
    assert table.gm.fight()["waiting"] == waiting
    [report] = table.player("Bram").do("answer", text="1 2 3")["reports"]
    assert [step["faces"] for step in report["steps"] if "faces" in step] == [rolled, [1, 2, 3]]


def test_a_players_stream_does_not_tick_for_what_they_cannot_see(table):
    ann = table.player("Ann")
    with ann.events() as data, ann.events("/live") as page, table.gm.events() as gms:
        next(data), next(page), next(gms)
        table.gm.do("add", sheet={"name": "Lurker", "npc": True, "hidden": True})
        next(gms)
        table.gm.do("hurt", name="Lurker", amount=3)
        next(gms)
        table.gm.do("hurt", name="Ann", amount=5)
        assert next(data)[1]["fighters"][0]["damage"] == 5
        assert "Ann takes 5 damage" in next(page)[1]["log"]


def test_a_hidden_number_leaves_by_no_side_door(serve):
    table = serve("aftermath")
    gm, cy = table.gm, table.player("Cy")
    sheet = {"name": "Brute", "npc": True, "str": 37, "armor": 13, "dft": 9, "spd": 9, "hlh": 90}
    gm.do("add", sheet=sheet | {"wl": 9})
    gm.do("hold", holder="Cy", held="Brute", grip="neck")
    gm.do("hurt", name="Brute", amount=61)
    for command in ("do", "undo", "do"):
        gm.do(command, **({"move": "choke", "actor": "Cy"} if command == "do" else {}))
    paths = ["/", "/api/fight", "/api/log", "/parts/log?through=99", "/parts/moves?target=Brute"]
    paths += [f"/api/log/download?format={form}" for form in ("text", "md", "csv", "json")]
    paths += ["/api/options?actor=Cy&target=Brute", "/api/advice?fighter=Cy", "/parts/advice"]

    def seen(client):
        text = " ".join(client.get(path).text for path in paths)
        return re.sub(r"<svg.*?</svg>", " ", text, flags=re.DOTALL)

    secrets = r"\b(37|61)\b|armor\W+13"
    assert re.search(secrets, seen(gm))
    assert not re.search(secrets, seen(cy))
    assert "13" not in str(cy.fighter("Brute"))
    assert cy.get("/api/advice?fighter=Cy").json() == []


def test_players_see_no_trace_of_a_hidden_fighter(table):
    table.gm.do("mark", name="Ann", condition="prone")
    table.gm.do("add", sheet={"name": "Lurker", "npc": True, "hidden": True, "speed": 9})
    table.gm.do("place", name="Lurker", at="1,1")
    for _ in range(4):
        table.gm.do("next")
        assert "Lurker" in table.gm.get("/").text
        assert "Lurker" not in table.player("Ann").get("/").text + table.player(None).get("/").text


def test_one_long_question_holds_up_nobody_else(table, monkeypatch):
    begun, let_go = Event(), Event()
    monkeypatch.setattr(Referee, "options", lambda *_, **__: [begun.set(), let_go.wait(20)])
    with ThreadPoolExecutor() as asker, table.player("Ann").events() as events:
        next(events)
        question = asker.submit(table.gm.get, "/api/options?actor=Ann")
        assert begun.wait(20)
        table.gm.do("hurt", name="Ann", amount=1)
        assert next(events)[1]["fighters"][0]["damage"] == 1
        assert not question.done()
        let_go.set()
