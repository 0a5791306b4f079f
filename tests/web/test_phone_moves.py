"""What a phone says of its moves and targets, read from the HTML."""

import re


def targets(player):
    html = player.get("/parts/moves").text
    buttons = re.findall(r'data-target="([^"]*)"(.*?)</button>', html, re.DOTALL)
    return {name: "".join(re.findall(r"<small[^>]*>(.*?)</small>", rest)) for name, rest in buttons}


def test_a_crowds_buttons_go_to_those_still_standing_and_say_how_far_they_are(serve):
    table = serve("aftermath")
    gm = table.gm
    gm.do("remove", name="npcs")
    gm.do("add", sheet={"name": "Ghoul", "str": 9}, count=7)
    gm.do("place", name="Cy", at="0,0")
    for number in range(1, 8):
        gm.do("place", name=f"Ghoul {number}", at=f"{number},0")
    far = {f"Ghoul {number}": f"{number} hexes" for number in range(2, 7)}
    assert targets(table.player("Cy")) == {"Ghoul 1": "", **far}

    gm.do("mark", name="Ghoul 1", condition="unconscious")
    assert targets(table.player("Cy")) == {**far, "Ghoul 7": "7 hexes"}
    gm.do("mark", name="Ghoul 2", condition="dead")
    assert targets(table.player("Cy"))["Ghoul 1"] == "unconscious"


def test_a_waiting_player_is_not_promised_moves_that_are_all_folded_away(serve):
    table = serve("aftermath")
    table.gm.do("item", item="Rope", action="add", to="Cy")
    table.gm.do("next")
    html = table.player("Cy").get("/parts/moves").text
    assert "It is not your action" in html
    assert "More moves" in html
