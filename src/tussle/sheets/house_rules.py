"""Reading and writing house rules."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tussle.engine.fields import declared_fields
from tussle.engine.fight import HouseRules, R
from tussle.engine.kinds import YesNo
from tussle.errors import refused_with
from tussle.names import pick
from tussle.sheets.packing import unpacked


def amend_house(house: R, values: Mapping[str, object]) -> R:
    fields = declared_fields(type(house))
    changes = {}
    for written, value in values.items():
        field = fields[pick(str(written), fields, "house rule")]
        with refused_with(f"House rule {field.name}:"):
            changes[field.attribute] = field.kind.read(unpacked(value))
    return replace(house, **changes)


def write_house(house: HouseRules, *, defaults: bool = False) -> dict[str, Any]:
    """The rules that differ from the book, or with `defaults` all of them."""
    book = type(house)()
    written = {}
    for name, field in declared_fields(type(house)).items():
        value = getattr(house, field.attribute)
        if defaults or value != getattr(book, field.attribute):
            kind = field.kind
            written[name] = kind.words[value] if isinstance(kind, YesNo) else kind.write(value)
    return written


def changed_rules(old: R, new: R) -> dict[str, Any]:
    before, after = write_house(old, defaults=True), write_house(new, defaults=True)
    return {name: value for name, value in after.items() if value != before[name]}


def in_brief(written: Mapping[str, object]) -> str:
    """Written house rules on one line, with a table named and not spelt out."""
    return ", ".join(
        f"{name}={'replaced' if isinstance(value, list) else value}"
        for name, value in written.items()
    )
