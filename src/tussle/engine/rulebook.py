"""Rules in our own words, each with its origin. Play cites them, and `tussle rules` prints them."""

from typing import Literal

from msgspec import Struct

Origin = Literal["page", "base", "ruling"]

ORIGINS: dict[Origin, str] = {
    "page": "stated on the game's grappling page",
    "base": "from the game's other published rules",
    "ruling": "Tussle's own, where the sources are silent or unclear",
}


class Source(Struct, frozen=True):
    """Where a rule can be checked: a published page, and a section if the page has them."""

    title: str
    section: str = ""
    link: str = ""

    def at(self, section: str) -> "Source":
        return Source(self.title, section, self.link)

    def __str__(self) -> str:
        return f"{self.title}: {self.section}" if self.section else self.title


class Rule(Struct, frozen=True, cache_hash=True):
    id: str
    origin: Origin
    text: str
    house: tuple[str, ...] = ()  # the house rules that change it
    source: Source | None = None  # a ruling has none

    def labelled(self, reason: str) -> str:
        """A reason that rests on this rule, marked if the rule is Tussle's own."""
        return f"{reason} (ruling)" if self.origin == "ruling" else reason


class Cite(Struct, frozen=True, array_like=True):
    """A rule as the log keeps it."""

    id: str
    origin: Origin


def cite(rule: Rule) -> Cite:
    return Cite(rule.id, rule.origin)


def page(id: str, text: str, *house: str, source: Source | None = None) -> Rule:
    return Rule(id, "page", text, house, source)


def base(id: str, text: str, *house: str, source: Source | None = None) -> Rule:
    return Rule(id, "base", text, house, source)


def ruling(id: str, text: str, *house: str) -> Rule:
    return Rule(id, "ruling", text, house)


class Chapter:
    """Rules that belong to no single move. Each rule made through it is filed in it."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.rules: list[Rule] = []

    def page(self, id: str, text: str, *house: str, source: Source | None = None) -> Rule:
        return self._file(page(id, text, *house, source=source))

    def base(self, id: str, text: str, *house: str, source: Source | None = None) -> Rule:
        return self._file(base(id, text, *house, source=source))

    def ruling(self, id: str, text: str, *house: str) -> Rule:
        return self._file(ruling(id, text, *house))

    def _file(self, rule: Rule) -> Rule:
        self.rules.append(rule)
        return rule
