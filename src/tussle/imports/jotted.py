"""A fighter as someone jots one down on a phone: "Ann, CMB +7, CMD 19"."""

import re
from collections import defaultdict
from contextlib import suppress

from tussle.engine.kinds import Number, OneOf
from tussle.errors import UnreadableInput
from tussle.imports.any_game import every_game
from tussle.names import narrow, quoted, squash
from tussle.sheets.field_names import FieldNames
from tussle.sheets.inline import looks_inline, write_inline

LONGEST = 400

_WORD = r"\([^()]*\)|(?:[+−–-] ?)?\d[^\s,;:]*|[^\s,;:+]+"
_NUMBER = r"[+−–-]? ?\d+"
_BY_LEVEL = r"(?i)(?:level|lvl) \d+ [^\W\d]"  # "Level 5 fighter" is a name
_LEVEL_AND_CLASS = r"(?i) ?(?:level|lvl) (\d+) [^\W\d]+ ?"
_SPECIAL_CASE = rf"(?i) ?({_NUMBER}) (?:vs\.? |to )?([a-z -]+)"
_LONGEST_LABEL = 3  # words


def as_inline(text: str) -> str:
    """ "Ann, CMB +7" as "Ann: cmb=+7". Any other text is left as it is."""
    if looks_inline(text) or not re.search(r"[,:].*\d", text[:LONGEST]):
        return text
    for names in every_game():
        with suppress(UnreadableInput):
            if (fields := read_jotted(text, names)) and fields.keys() - {"name"}:
                return write_inline(fields)
    return text


def read_jotted(text: str, names: FieldNames) -> dict[str, str] | None:
    """A name, and then fields that each have a value. Either can be left out.

    It is None for text that is something else, such as a table.
    """
    if len(text) > LONGEST:
        return None
    text, unlabelled = _unlabelled(text, names)
    words = list(re.finditer(_WORD, narrow(text)))
    typed = [word[0] for word in words]
    first = 2 if re.match(_BY_LEVEL, text) and not _field_at(typed[2:], names) else 0
    starts = (at for at in range(first, len(typed)) if _field_at(typed[at:], names))
    start = next(starts, len(typed))
    name = text[: words[start].start() if typed[start:] else None].strip(" ,;:\r\n\t")
    if "\n" in name or "\t" in name:
        return None
    if ":" in name:
        raise _not_a_field(name.partition(":")[2].split(), names)
    _refuse_stray_numbers(typed[first:start], names)
    fields = ({"name": name} if name else {}) | unlabelled
    rest = typed[start:]
    while rest:
        if not (found := _field_at(rest, names)):
            raise _not_a_field(rest, names)
        field, length = found
        if field in fields:
            raise UnreadableInput(f"The field {quoted(field)} is given twice. Keep one.")
        fields[field], rest = rest[length].replace(" ", "").replace("–", "-"), rest[length + 1 :]
        if rest and (special_cases := _in_brackets(field, rest[0], names)):
            rest[:1] = special_cases
    return fields


def _unlabelled(text: str, names: FieldNames) -> tuple[str, dict[str, str]]:
    """The rest of the text, and the words between commas that need no label, such as a size."""
    own = filter(None, map(names.field, names.ruleset.hold_fields))
    labels = {squash(word): field.name for field in own for word in field.kind.plain_words()}
    name, *pieces = text.split(",")
    rest, found = [name], defaultdict(list)
    for piece in pieces:
        if label := labels.get(squash(piece)):
            found[label].append(piece.strip())
        elif level := re.fullmatch(_LEVEL_AND_CLASS, piece):
            rest += [f" level {level[1]}"] if names.field("level") else []
        else:
            rest.append(piece)
    return ",".join(rest), {label: ", ".join(words) for label, words in found.items()}


def _in_brackets(field: str, word: str, names: FieldNames) -> list[str] | None:
    """After CMB, "(+9 grapple)" is the words "cmb-grapple" and "+9"."""
    words = []
    for piece in word[1:-1].split(",") if word.startswith("(") else [""]:
        found = re.fullmatch(_SPECIAL_CASE, piece)
        if not (found and (special := names.field(f"{field} {found[2]}"))):
            return None
        words += [special.name, found[1]]
    return words


def _field_at(words: list[str], names: FieldNames) -> tuple[str, int] | None:
    """The field that these words begin with, if a value of it follows, and its length in words."""
    for length in range(min(_LONGEST_LABEL, len(words) - 1), 0, -1):
        field, value = names.field(" ".join(words[:length])), words[length]
        if field is None:
            continue
        if isinstance(field.kind, OneOf):
            if squash(value) in map(squash, field.kind.options):
                return field.name, length
        # A number's special case, such as CMD trip, may take a word too.
        elif isinstance(field.kind, Number) or names.is_number(field.name.partition("-")[0]):
            number = field.kind.split(value)[0]
            if re.fullmatch(_NUMBER, number):
                return field.name, length
    return None


def _refuse_stray_numbers(name: list[str], names: FieldNames) -> None:
    """Zombie 2 and Town Guard 2 are names. In "Ann cbm 7" and "Ann luck +2", a field is meant."""
    for at, word in enumerate(name[1:], 1):
        numbers_it = word.isdecimal() and at == len(name) - 1
        if numbers_it and (at == 1 or not _is_like_a_field(name[at - 1])):
            continue
        if at == 1 and re.fullmatch(_NUMBER, word) and not _is_like_a_field(name[0]):
            raise UnreadableInput(
                f"Say what {quoted(word)} is: put a field's name before it, as in Str 16."
            )
        if re.match(_NUMBER, word):
            raise _not_a_field(name[at - 1 :], names)


def _is_like_a_field(label: str) -> bool:
    """In any game, since the game may be told from what can be read."""
    return any(names.stat_like(label) for names in every_game())


def _not_a_field(words: list[str], names: FieldNames) -> UnreadableInput:
    if (field := names.field(" ".join(words))) and isinstance(field.kind, Number):
        return UnreadableInput(f"{field.label} has no number yet. Type one after it.")
    label = words[0] if words else ""
    guess = names.misspelt(label) or names.guess(label)
    mend = f" Did you mean {guess}?" if guess and guess != names.canonical(label) else ""
    return UnreadableInput(
        f"{quoted(' '.join(words[:2]))} is not a field of {names.ruleset.title} with a whole "
        f'number.{mend} Anything else is written as "NAME: FIELD=VALUE", or "NAME:" alone.'
    )
