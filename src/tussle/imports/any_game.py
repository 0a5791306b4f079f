"""What a heading means before the game is known, since only a table's headings can tell it."""

from functools import cache

from tussle import rulesets
from tussle.sheets.field_names import FieldNames


@cache
def every_game() -> list[FieldNames]:
    return [FieldNames(game) for game in rulesets.rulesets()]


def field_in_any_game(heading: object) -> str | None:
    if isinstance(heading, str) and not heading.isdigit():
        for names in every_game():
            if name := names.canonical(heading):
                return name
    return None


def means_name(heading: object) -> bool:
    """As Name, Character and Fighter do."""
    return field_in_any_game(heading) == "name"


def rules_out_stat_blocks(heading: str) -> bool:
    """Whether it is a field, but of no game that has them."""
    games = [names.ruleset for names in every_game() if names.canonical(heading)]
    return bool(games) and not any(game.stat_blocks for game in games)
