"""Each edition's open monsters. tools/make_bestiary.py writes the files."""

from functools import cache
from pathlib import Path

import msgspec

from tussle.engine.bestiary import Bestiary, Sheet
from tussle.rulesets.d20.sizes import sizes_larger
from tussle.rulesets.fifth.sheet import Creature
from tussle.rulesets.fifth.state import Hold
from tussle.rulesets.fifth.words import GRAPPLED


def file_of(edition: object) -> Path:
    return Path(__file__).with_name(f"bestiary-{edition}.json")


@cache
def of_edition(edition: object) -> Bestiary:
    stored = msgspec.json.decode(file_of(edition).read_bytes())
    return Bestiary(
        title=f"the bestiary of {edition}",
        credit=stored["credit"],
        sheets={sheet["name"]: sheet for sheet in stored["monsters"]},
        rating="cr",
        beyond="beyond",
        at_a_glance=_at_a_glance,
        grip=_grip,
        hold_in_words=_in_words,
        escape="break-out",
        others={"edition": "2014" if edition == "2024" else "2024"},
    )


def _at_a_glance(sheet: Sheet) -> list[str]:
    """A sheet with one attack has its fields at the top."""
    attacks = [(each["name"], each.get("escape-dc")) for each in sheet.get("items", ())]
    attacks.append((sheet.get("item"), sheet.get("item-escape-dc")))
    return [
        sheet.get("size", "medium").title(),
        f"CR {sheet['cr']}, AC {sheet['ac']}, HP {sheet['hp']}",
        *(f"{name} grabs, DC {dc}" for name, dc in attacks if dc),
    ]


def _grip(monster: Creature, victim: Creature) -> str | None:
    """With an attack that can hold someone of that size, or else as a character grapples."""
    if GRAPPLED in victim.immune:
        return None
    for attack in monster.items:
        if attack.grabs and attack.suits(victim.size):
            return attack.name
    return GRAPPLED if sizes_larger(victim.size, monster.size) <= 1 else None


def _in_words(hold: Hold) -> str:
    return f"{hold.key or 'grapple'}, {'contest' if hold.dc is None else f'DC {hold.dc}'}"
