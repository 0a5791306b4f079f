"""A bot that plays one fighter over the HTTP API, always taking the likeliest move on a foe.

    python examples/http_client.py LINK FOE

LINK is a player's link, from Invite at the table or from `tussle serve --json`.
"""

import json
import sys
from fractions import Fraction

import httpx


def play(link, foe):
    url, _, token = link.partition("/join/")
    with httpx.Client(
        base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=30
    ) as api:
        for fight in changes(api):
            if command := decide(api, fight, foe):
                # With the version, a command made from a state that has passed is refused.
                answer = api.post(
                    "/api/commands", params={"version": fight["version"]}, json=command
                )
                if answer.is_error:
                    print(answer.json()["message"])
                for report in answer.json().get("reports", []):
                    print(report["text"], flush=True)


def changes(api):
    """The fight as this player sees it: now, and after each change."""
    with api.stream("GET", "/api/events") as stream:
        event = None
        for line in stream.raise_for_status().iter_lines():
            field, _, value = line.partition(": ")
            if field == "event":
                event = value
            elif field == "data" and event == "fight":
                yield json.loads(value)


def decide(api, fight, foe):
    me, waiting, turn = fight["viewer"], fight.get("waiting"), fight.get("turn")
    if waiting:
        if "question" not in waiting:
            return None  # someone else is being asked
        usual = waiting.get("default") or waiting.get("options", ["?"])[0]  # ? rolls the dice
        return {"command": "answer", "text": usual}
    if not turn or turn.get("acting") != me or turn["done"]:
        return None
    options = api.get("/api/options", params={"actor": me, "target": foe}).raise_for_status().json()
    usable = [each for each in options if not each.get("reason") and not each["free"]]
    # Odds that would give away an NPC's numbers are left out.
    best = max(
        usable, key=lambda each: ("target" in each, Fraction(each.get("p", 0))), default=None
    )
    if best is None:
        return None
    chosen = {part: best[part] for part in ("move", "target", "item", "weapon") if part in best}
    return {"command": "do", "actor": me, "then_next": True, **chosen}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    play(*sys.argv[1:])
