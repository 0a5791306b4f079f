"""Fields: the attributes of a sheet, an item or the house rules that people write.

A game declares each once, as `strbod: Annotated[int, Field(Whole(0, 60), "StrBod")]`. Readers,
forms, limits and the reference all come from that declaration.
"""

from typing import Literal, TypeVar, get_type_hints

from msgspec import Struct, structs

from tussle.engine.kinds import Kind

S = TypeVar("S", bound=Struct)

# What a field is part of, which decides what an import, a copy and an export do with it.
Part = Literal[
    "sheet",  # the fighter on paper
    "habit",  # on paper too, but as often set at the table: a sheet that omits it changes nothing
    "sight",  # who sees them: the state of play, which a sheet can change by saying so
    "state",  # the state of play: a sheet gives it only to start with
    "owner",  # of an item: its owner's skill with it, which stays with them when it changes hands
]


class Field(Struct, frozen=True):
    kind: Kind
    label: str
    also: tuple[str, ...] = ()  # other names that people use for it
    help: str = ""
    name: str = ""  # the attribute's, with dashes, unless given
    attribute: str = ""
    entry: str = ""  # its key, where the attribute holds (key, value) pairs
    written: bool = True  # False for one that is only read, such as a second way to give another
    part: Part = "sheet"
    private: bool = False  # text that, like a note, only the GM and its own player see
    or_note: bool = False  # rosters use its heading for prose too, which is then kept as a note
    gives_too: str = ""  # the field for what its kind splits off, as in "5/silver"
    after_name: bool = False  # an item's dice, which can follow its name: "Bite 1d6"
    hints: tuple[str, ...] = ()  # headings that may mean it, so it is suggested and not assumed


_DECLARED: dict[type, dict[str, Field]] = {}


def declared_fields(struct: type) -> dict[str, Field]:
    """A class's fields by name, in the order declared."""
    if struct in _DECLARED:
        return _DECLARED[struct]
    fields = {}
    for attribute, hint in get_type_hints(struct, include_extras=True).items():
        for field in getattr(hint, "__metadata__", ()):
            if isinstance(field, Field):
                name = field.name or attribute.replace("_", "-")
                fields[name] = structs.replace(field, name=name, attribute=attribute)
    return _DECLARED.setdefault(struct, fields)


def less_private(sheet: S) -> S:
    """A fighter or an item, with the text of each private field left out."""
    fields = declared_fields(type(sheet)).values()
    return structs.replace(sheet, **{field.attribute: "" for field in fields if field.private})
