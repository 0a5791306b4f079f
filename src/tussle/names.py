"""Matching what people type to the names of things."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from tussle.errors import AmbiguousInput, UnreadableInput

V = TypeVar("V")

_SEPARATORS = str.maketrans("", "", " \t-_.")
# What keyboards and word processors put for an apostrophe, a quotation mark or a hyphen.
_QUOTES = dict.fromkeys(map(ord, '"`´‘’‚‛“”„‟‹›«»′″ʹʻʼ＂＇｀「」『』'), "'")
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
# Letters that Unicode does not take apart into a letter and an accent.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b\u2060\ufeff]")  # and what cannot be seen
_WIDTHS = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_WIDTHS |= {ord("\u3000"): " ", ord("、"): ",", ord("∕"): "/"} | _DASHES
_NUMBERS = r"\d+"
_MOST_LISTED = 30
_LONGEST_QUOTE = 60


def fold(name: str) -> str:
    """The form in which names are compared: any case, and accents however composed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def squash(name: str) -> str:
    """The form in which fields, moves and values are compared: separators do not count either."""
    return fold(name).translate(_SEPARATORS)


def unaccented(name: str) -> str:
    """Folded, and with accents and kinds of quotation mark or dash not counting."""
    if name.isascii():
        return fold(name.translate(_QUOTES))
    apart = unicodedata.normalize("NFD", fold(name.translate(_QUOTES | _DASHES)))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart)).translate(_LETTERS)


def loose(name: str) -> str:
    """The last resort in finding a name: neither accents nor separators count."""
    return unaccented(name).translate(_SEPARATORS)


def narrow(text: str) -> str:
    """Digits and signs in ASCII, whichever keyboard typed them. The length stays the same."""
    return text if text.isascii() else text.translate(_WIDTHS)


def same(word: str, options: Collection[str]) -> str | None:
    """The option that is this whole name. Accents count only if they tell two options apart."""
    return word if word in options else paired([word], options).get(word)


def paired(written: Collection[str], known: Collection[str]) -> dict[str, str]:
    """Each written name that is a known one. Accents count only if they tell two names apart."""
    pairs: dict[str, str] = {}
    for form in (unaccented, fold):
        ours, theirs = Counter(map(form, written)), Counter(map(form, known))
        alone = {key: name for name in known if ours[key := form(name)] == theirs[key] == 1}
        pairs |= {name: alone[key] for name in written if (key := form(name)) in alone}
    return pairs


def with_initials(words: str) -> str:
    """A first word of two letters is initials, unless it is English: "UC throw", but "go limp"."""
    return re.sub(r"^(?!as|do|go|in|no|on|up)\w\w\b", lambda start: start[0].upper(), words)


def quoted(text: object) -> str:
    """Someone's input, short enough to repeat in a message."""
    shown = str(text)
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "…")


def listed(names: Iterable[str], joint: str = "or") -> str:
    """A list as a sentence has it: "a, b or c"."""
    words = list(names)
    if len(words) > _MOST_LISTED:
        words = [*words[:_MOST_LISTED], f"{len(words) - _MOST_LISTED} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 die", "3 dice"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def nearest(word: str, options: Iterable[str], likeness: float = 0.6) -> str | None:
    """The option that `word` is most likely a misspelling of."""
    from difflib import get_close_matches  # only a mistake pays for the import

    by_key = {squash(option): option for option in options}
    close = get_close_matches(squash(word[:_LONGEST_QUOTE]), by_key, n=1, cutoff=likeness)
    return by_key[close[0]] if close else None


def unknown(word: str, options: Collection[str], what: str) -> UnreadableInput:
    """The error for a word that names nothing, with "did you mean"."""
    guess = nearest(word, options)
    mend = f"Did you mean {guess}?" if guess else f"Use {listed(options)}." if options else ""
    return UnreadableInput(f"There is no {what} {quoted(word)}. {mend}".strip())


def has_word_starting(name: str, start: str) -> bool:
    """So that "tor" finds Brother Tor."""
    return f" {unaccented(start)}" in f" {unaccented(name)}"


def shortens(short: str, name: str) -> bool:
    """So that "wolf 2" finds Dire Wolf 2, and "cult 2" Cultist 2."""
    *starts, number = unaccented(short).split() or [""]
    *words, last = unaccented(name).split() or [""]
    if not (starts and number.isdecimal() and number == last and len(starts) <= len(words)):
        return False
    return all(map(str.startswith, words[-len(starts) :], starts))


def pick(word: str, options: Collection[str], what: str, *, prefix: bool = False) -> str:
    """The one option that `word` names. An exact name beats a prefix, and that a later word."""
    if word in options:
        return word
    for found in _matches(word, options, prefix):
        if len(found) > 1:
            raise AmbiguousInput(f"{quoted(word)} could be {listed(found)}. Give the whole name.")
        if found:
            return found[0]
    raise unknown(word, options, what)


def _matches(word: str, options: Collection[str], prefix: bool) -> Iterator[list[str]]:
    """The options that fit, in each way of fitting, from the closest to the loosest."""
    for form in (fold, squash, unaccented, loose):
        if key := form(word):
            yield [option for option in options if form(option) == key]
    if prefix and loose(word):
        if loose(word)[-1].isdecimal():  # Zombie 1 is not short for Zombie 12
            number = re.findall(_NUMBERS, fold(word))[-1]
            options = [each for each in options if number in re.findall(_NUMBERS, fold(each))]
        for form in (squash, loose):
            key = form(word)
            yield [option for option in options if form(option).startswith(key)]
        for form in (fold, unaccented):
            key = f" {form(word)}"
            yield [option for option in options if key in f" {form(option)}"]
        yield [option for option in options if shortens(word, option)]


def each_once(
    pairs: Iterable[tuple[str, V]], where: str = "", key: Callable[[str], str] = squash
) -> dict[str, V]:
    """Values by name. A name can come again, however it is spelt, but only with the same value."""
    kept: dict[str, tuple[str, V]] = {}
    for name, value in pairs:
        first = kept.setdefault(key(name), (name, value))[1]
        if first != value:
            raise UnreadableInput(
                f"{quoted(name)} is given twice{f' in {where}' if where else ''}, "
                f"as {quoted(first)} and as {quoted(value)}. Keep one."
            )
    return dict(kept.values())
