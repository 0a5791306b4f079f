"""Writes the fifth edition's bestiaries, by reading the two reference documents' stat blocks.

    python tools/make_bestiary.py FOLDER

FOLDER has srd-5.1.jsonl and srd-5.2.1.jsonl, each line of which has a block's `name` and `text`.
Names and figures are kept, and no sentence is.
"""

import json
import re
import sys
from pathlib import Path

from tussle import rulesets
from tussle.imports.roster import read_roster
from tussle.rulesets.fifth.monsters.bestiary import file_of
from tussle.rulesets.fifth.words import ALL_CONDITIONS

DOCUMENTS = {
    "2014": ("5.1", "https://dnd.wizards.com/resources/systems-reference-document"),
    "2024": ("5.2.1", "https://www.dndbeyond.com/srd"),
}
CREDIT = (
    "This work includes material from the System Reference Document {0} (“SRD {0}”) by Wizards of "
    "the Coast LLC, available at {1}. The SRD {0} is licensed under the Creative Commons "
    "Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode. Only names and figures are kept."
)
MORE = "the rest of this attack{}. See its stat block."
FIGURES = re.compile(
    r"\bDC \d+ (?:Str|Dex|Con|Int|Wis|Cha)|Recharge [\d-]+|\d+d\d+(?: ?[-+] ?\d+)?|\b(?i:"
    + "|".join(each for each in ALL_CONDITIONS if each != "grappled")
    + r"|advantage|disadvantage|swallowed|cursed|pulled|pushed)\b"
)


def in_place_of(text):
    """The figures and the game's words in it, for the GM to judge whether to look it up."""
    text = re.sub(r"(\w+) Saving Throw: (DC \d+)", r"\2 \1", text)
    figures = (each if each.startswith("DC") else each.lower() for each in FIGURES.findall(text))
    found = ", ".join(dict.fromkeys(figures))
    return MORE.format(found and f" ({found})")


def figures_of(name, text):
    sheet = read_roster(text.encode(), f"{name}.md", ruleset=rulesets.ruleset("5e")).sheets[0]
    sheet = {field: value for field, value in sheet.items() if field not in ("notes", "npc")}
    for attack in [sheet, *sheet.get("items", [])]:
        for field in attack.keys() & {"text", "item-text"}:
            attack[field] = in_place_of(attack[field])
    return sheet | {"name": name}


def main(folder):
    for edition, (version, link) in DOCUMENTS.items():
        lines = (folder / f"srd-{version}.jsonl").read_text("utf-8").splitlines()
        blocks = sorted(map(json.loads, lines), key=lambda block: block["name"])
        sheets = [figures_of(block["name"], block["text"]) for block in blocks]
        credit = json.dumps(CREDIT.format(version, link))
        monsters = ",\n".join(json.dumps(sheet, separators=(",", ":")) for sheet in sheets)
        file_of(edition).write_text(f'{{"credit": {credit},\n"monsters": [\n{monsters}\n]}}\n')
        print(f"{edition}: {len(sheets)} monsters")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
