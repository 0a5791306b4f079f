"""The pages of the Pathfinder Reference Document that the rules come from."""

from tussle.engine.rulebook import Source

_PRD = "https://legacy.aonprd.com"


def _section(title: str, page: str, section: str) -> Source:
    return Source(title, section, f"{_PRD}/{page}.html#{section.lower().replace(' ', '-')}")


def combat(section: str) -> Source:
    return _section("Core Rulebook, Combat", "coreRulebook/combat", section)


def condition(section: str) -> Source:
    return _section("Core Rulebook, Conditions", "coreRulebook/glossary", section)


def feat(section: str) -> Source:
    return _section("Core Rulebook, Feats", "coreRulebook/feats", section)


def monsters(section: str) -> Source:
    return _section("Bestiary, Universal Monster Rules", "bestiary/universalMonsterRules", section)


ESCAPE_ARTIST = _section(
    "Core Rulebook, Skills", "coreRulebook/skills/escapeArtist", "Escape Artist"
)
GRAPPLE = combat("Grapple")
