"""A seeded evening at the table, over a network that loses things.

A twin table, with the same digital dice, is told through the API what each tap meant, once. After
every step the table must equal its twin, and every page must show what the API gives its seat.
"""

import json
from collections import Counter
from pathlib import Path
from random import Random

from tests.web.browsing import LAPTOP, PHONE

PLAYERS = {
    "oath": ["Ann", "Bram"],
    "aftermath": ["Cy", "Dee"],
    "pf1": ["Brakka", "Ysolde"],
    "5e": ["Brenna", "Tam"],
}
MISHAPS = [
    "double tap",
    "double tap across the redraw",
    "lost request",
    "lost reply",
    "late request",
    "page behind",
]
TRYING_AGAIN = "No answer from the table yet. Trying again…"


def timeless(value):
    """Without what differs between two tables that have played the same game."""
    if isinstance(value, dict):
        return {k: timeless(v) for k, v in value.items() if k not in ("version", "time", "id")}
    return [timeless(each) for each in value] if isinstance(value, list) else value


def story(client):
    return timeless([client.fight(), client.get("/api/log").json()])


def headline(entry):
    """In an entry that calls someone to act, the bookkeeping comes last."""
    calls = any(each["kind"] == "turn" for each in entry["reports"])
    return min(entry["reports"], key=lambda each: calls and "aside" in each)["text"]


class Seat:
    """One person, their page, and their places at the table and at its twin."""

    def __init__(self, who, table, twin, visit, script):
        self.who = who
        self.api, self.twin = (at.gm if who == "GM" else at.player(who) for at in (table, twin))
        device = LAPTOP if who == "GM" else PHONE
        self.visitor = visit(table, who, device, script=script)
        self.page = self.visitor.page
        self.page.set_default_timeout(120_000)
        self.view = None
        self.entered = []  # what they have tapped in, for the question now asked

    def button(self, name, within):
        return self.page.locator(within).get_by_role("button", name=name, exact=True)

    def tap(self, button):
        self.visitor.part_taps()
        button.click()

    def until(self, condition):
        self.page.wait_for_function(f"() => {condition}")

    def calms_down(self):
        self.view = self.api.fight()
        self.until(f"walk.isCalm('{self.view['version']}')")

    def should_show(self):
        view, waiting = self.view, self.view.get("waiting", {})
        pairs = [[each["holder"], each["held"]] for each in view["holds"] + view["carries"]]
        pairs += [[each["held"]] for each in view.get("bonds", ())]
        return {
            "fighters": {
                each["name"]: {
                    "damage": each.get("damage"),
                    "conditions": sorted(each["conditions"]),
                }
                for each in view["fighters"]
            },
            "holds": sorted(pairs),
            "acting": view.get("turn", {}).get("acting"),
            "attempt": waiting.get("text"),
            "question": waiting.get("question"),
            "entered": self.entered,
            "newest": headline(self.api.get("/api/log").json()[-1]),
        }


class Walk:
    """`planted` is a script that gives the pages a fault, for the walk to find."""

    def __init__(self, game, seed, table, twin, visit, planted=""):
        self.random = Random(f"{game} {seed}")
        self.table, self.twin = table, twin
        self.met = Counter()
        self._seed, self._landed, self._mishaps = seed, 0, []
        self.seats = []
        for name in PLAYERS[game]:
            self.from_a_terminal({"command": "set", "name": name, "fields": {"dice": "real"}})
        script = Path(__file__).with_name("walk.js").read_text("utf-8") + planted
        self.seats = [Seat(who, table, twin, visit, script) for who in ("GM", *PLAYERS[game])]
        self.gm, *self.phones = self.seats
        self.check()

    def digital_dice(self):
        """The same at both tables, for the command that is on its way."""
        return Random(f"{self._seed} {self._landed}")

    def step(self):
        view = self.gm.view
        if waiting := view.get("waiting"):
            asked = [each for each in self.phones if "question" in each.view.get("waiting", {})]
            seat = asked[0] if asked and self.random.random() < 0.8 else self.gm
            weights = {self.answer: 14, self.cancel: 1, self.reload: 1}
            weights[self.begin_the_dice] = 0 if "options" in waiting else 3
        else:
            turn = view.get("turn")
            acting = [each for each in self.phones if turn and each.who == turn.get("acting")]
            seat = self.random.choice(acting * 3 + [self.gm] if turn else self.seats)
            stuck = not turn or turn["done"] or "unable" in turn or "acting" not in turn
            weights = {self.move: 14, self.next: 14 if stuck else 1, self.reload: 1}
            weights |= {self.undo: 1, self.redo: 4 * ("can_redo" in view), self.hurt: 1}
        [act] = self.random.choices(list(weights), list(weights.values()))
        print(act.__name__, seat.who)  # shown if the walk fails
        act(seat)
        self.check()

    def check(self):
        assert story(self.table.gm) == story(self.twin.gm), "The table differs from its twin."
        for seat in self.seats:
            seat.calms_down()
            shown, right = seat.page.evaluate("walk.read()"), seat.should_show()
            assert shown == right, f"The page of {seat.who} shows\n{shown}, and not\n{right}"

    # What people do

    def reload(self, _):
        self.random.choice(self.seats).page.reload()  # the dice that were tapped in are kept
        self.met["reload"] += 1

    def next(self, _):
        self.send(self.gm, self.gm.page.locator("#track [data-key=t]"), {"command": "next"})

    def undo(self, _):
        # The first entries are the walk's own setting up.
        if self._landed > 10:
            self.send(self.gm, self.gm.button("Undo", "#controls"), {"command": "undo"})

    def redo(self, _):
        self.send(self.gm, self.gm.button("Redo", "#controls"), {"command": "redo"})

    def cancel(self, _):
        self.send(self.gm, self.gm.button("Cancel the move", "#waiting"), {"command": "cancel"})

    def hurt(self, _):
        gm, amount = self.gm, self.random.randint(1, 9)
        name = self.random.choice(gm.view["fighters"])["name"]
        gm.tap(gm.button(f"Change {name}", "#fighters"))
        gm.page.locator("dialog[open] [name=amount]").fill(str(amount))
        meant = {"command": "hurt", "name": name, "amount": amount}
        self.send(gm, gm.button("Hurt", "dialog"), meant)
        gm.page.keyboard.press("Escape")

    def move(self, seat):
        names = [each["name"] for each in seat.view["fighters"]]
        acting = seat.view.get("turn", {}).get("acting")
        actor = seat.who if seat is not self.gm else acting or self.random.choice(names)
        # Half the time it is a player, so that the phones are asked things.
        target = self.random.choice(
            [each for each in names + [each.who for each in self.phones] * 2 if each != actor]
        )
        self.pick(seat, actor, target)
        offered = seat.page.evaluate("walk.moves()")
        if not offered:
            return self.next(seat)
        weights = [1 if each["folded"] else 6 for each in offered]
        [chosen] = self.random.choices(offered, weights)
        meant = json.loads(chosen["sends"])
        assert (meant["actor"], meant["move"].replace("-", " ")) == (actor, chosen["title"].lower())
        asked = {key: meant[key] for key in ("actor", "target") if key in meant}
        options = seat.api.get("/api/options", params=asked).json()
        chances = [o.get("chance") for o in options if o["move"] == meant["move"]]
        assert chosen["chance"] in [None, *chances]
        button = seat.page.locator(f'li[data-id="{chosen["id"]}"] .move')
        if not button.is_visible():
            seat.tap(seat.page.get_by_text("More moves"))
        return self.send(seat, button, meant | {"then_next": True})

    def pick(self, seat, actor, target):
        if seat is self.gm:
            seat.page.evaluate("document.activeElement.blur()")
            seat.page.keyboard.press("Escape")
            for name in (actor, target):
                seat.tap(seat.page.locator(f'#fighters [data-fighter="{name}"]'))
        elif (button := seat.button(target, "#moves")).is_visible():
            seat.tap(button)
        seat.calms_down()

    def answer(self, seat):
        waiting = seat.view["waiting"]
        if options := waiting.get("options"):
            text = self.random.choice(options)
            button = seat.page.locator(f"#waiting button[data-send*='\"{text}\"']")
        elif self.random.random() < 0.1:
            text, button = "?", seat.button("Roll for me", "#waiting")
        else:
            text, button = self.enter_dice(seat), seat.button("Done", "#waiting")
        self.send(seat, button, {"command": "answer", "text": text})

    def begin_the_dice(self, seat):
        """They are still entering dice when the GM answers for them, or something else happens."""
        self.enter_dice(seat, but=1)
        if self.random.random() < 0.5:
            self.interrupt()

    def enter_dice(self, seat, but=0):
        """Taps the keys that are still to tap, and gives the faces that they stand for."""
        waiting = seat.view["waiting"]
        dice = waiting.get("each_die") or [waiting["sides"]] * waiting["count"]
        by_digit = waiting["sides"] > 20
        faces = [self.random.randint(1, sides) for sides in dice]
        keys = list("".join(f"{face % 100:02}" for face in faces)) if by_digit else faces
        seat.visitor.part_taps()
        for key in keys[len(seat.entered) : max(1, len(keys) - but)]:
            seat.page.locator(f'[data-face="{key}"]').click()
            seat.entered.append(str(key))
        if not by_digit:
            return " ".join(seat.entered)
        pairs = zip(seat.entered[::2], seat.entered[1::2], strict=False)
        return " ".join(str(int(tens + units) or 100) for tens, units in pairs)

    # How it reaches the table

    def send(self, seat, button, meant):
        mishap = self.draw_a_mishap() if self.random.random() < 0.6 else None
        print("   ", seat.who, meant, mishap or "")
        self.met[mishap] += 1
        seat.visitor.part_taps()
        seat.page.evaluate("(mishap) => walk.expect(mishap)", mishap)
        overtaken = mishap == "page behind" and self.overtakes(seat)
        if mishap == "double tap":
            button.evaluate("(button) => walk.firstTap(button) ?? walk.secondTap()")
        elif mishap == "double tap across the redraw":
            button.evaluate("(button) => walk.firstTap(button)")
        else:
            button.click()
        seat.until("walk.posted")
        overtaken |= mishap == "late request" and self.overtakes(seat)
        seat.page.evaluate("walk.letThrough()")
        seat.until("walk.answered")
        seat.page.evaluate("walk.catchUp()")
        seat.calms_down()
        if mishap == "double tap across the redraw":
            seat.page.evaluate("walk.secondTap()")
            seat.calms_down()

        said = [each for each in seat.page.evaluate("walk.takeMessages()") if each != TRYING_AGAIN]
        if overtaken:
            assert said, "A tap that came too late was not said to have failed."
        else:
            reply = seat.twin.attempt(**meant)
            refusal = [] if reply.is_success else [reply.json()["message"]]
            assert said == refusal, f"The page said {said}, and not {refusal}."
            self.note(meant, reply)

    def draw_a_mishap(self):
        """As from a pack of cards, so that a short walk meets them all."""
        self._mishaps = self._mishaps or self.random.sample(MISHAPS, len(MISHAPS))
        return self._mishaps.pop()

    def overtakes(self, seat):
        self.interrupt()
        return seat.api.fight()["version"] != seat.view["version"]

    def interrupt(self):
        command = {"command": "next"}
        if waiting := self.gm.view.get("waiting"):
            command = {"command": "answer", "text": waiting.get("options", "?")[0]}
        self.from_a_terminal(command)

    def from_a_terminal(self, command):
        print("    terminal", command)
        self.table.gm.attempt(**command)
        self.note(command, self.twin.gm.attempt(**command))

    def note(self, command, reply):
        if reply.is_success:
            self._landed += 1
            self.met[command["command"]] += 1
            for seat in self.seats:
                seat.entered = []
