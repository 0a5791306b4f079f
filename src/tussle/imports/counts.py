"""Several fighters written as one: "3 Wolves", "Wolf ×3", or a Count beside the name."""

import re
from collections.abc import Iterator
from itertools import count as upwards

from tussle.engine.fight import MOST_FIGHTERS
from tussle.engine.kinds import Whole
from tussle.errors import UnreadableInput, refused_with
from tussle.imports.jotted import as_inline
from tussle.imports.sides import tagged
from tussle.names import fold, narrow, quoted
from tussle.plurals import could_be_plural, singular
from tussle.sheets.field_names import plain
from tussle.sheets.inline import looks_inline, read_inline

COUNT = "count"  # a count of 1 says that the name is only a name, as with 2 Tone

_HEADINGS = (COUNT, "quantity", "qty", "howmany", "numberappearing")
_COUNT = Whole(1, MOST_FIGHTERS)
_IN_FRONT = re.compile(
    r"(?P<count>0|[1-9]\d{0,8})(?:(?P<times> ?[xX] |x| ?× ?)| )(?!of )(?P<name>\S.*)"
)
_BEHIND = re.compile(r"(?P<name>.*?\S) \(?(?P<times>[x×]) ?(?P<count>[1-9]\d{0,8})\)?")


def is_count(heading: str) -> bool:
    return plain(heading) in _HEADINGS


def head_count(name: str, given: object = None, *, always: bool = True) -> tuple[str, int]:
    """What one of them is called, and how many there are. `given` is the Count field.

    In a cell, "50 Cent" can be a name. So without `always`, a number needs a plural or a ×.
    """
    count = None if given is None else _COUNT.read(given)
    found = _IN_FRONT.fullmatch(narrow(name)) or _BEHIND.fullmatch(narrow(name))
    if found and count != 1 and (always or found["times"] or could_be_plural(found["name"])):
        if count not in (None, int(found["count"])):
            raise UnreadableInput(f"{quoted(name)} has a count of {count} too; keep one")
        name, count = name[slice(*found.span("name"))], int(found["count"])
    return (name, 1) if count in (None, 1) else (singular(name), count)


def read_newcomers(text: str) -> tuple[dict[str, str], int]:
    """A fighter to add, and how many: "3 Zombies: str=20" is three called Zombie."""
    text = as_inline(text)
    fields = read_inline(text) if looks_inline(text) else {"name": text.strip()}
    given = next((fields.pop(key) for key in list(fields) if is_count(key)), None)
    with refused_with("In the count,"):
        name, count = head_count(fields.get("name", ""), given)
    if fields.keys() - {"name"}:  # a name alone asks for a copy
        said = set(map(plain, fields))
        fields |= {switch: "yes" for switch in tagged(name) if switch not in said}
    return fields | {"name": name} if name else fields, count


def looks_counted(name: str) -> bool:
    return head_count(name) != (name, 1)


def numbered(name: str, taken: set[str]) -> Iterator[str]:
    """Wolf 1, Wolf 2 and so on. Each goes into `taken`, which is of folded names."""
    for number in upwards(1):
        if fold(each := f"{name} {number}") not in taken:
            taken.add(fold(each))
            yield each
