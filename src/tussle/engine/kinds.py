"""The kinds of value that a sheet or a house rule holds, and how people write each."""

import datetime
import re
import unicodedata
from collections.abc import Hashable
from typing import Any

from msgspec import Struct

from tussle.dice import Sum, Total
from tussle.errors import UnreadableInput
from tussle.names import listed, narrow, nearest, quoted, squash

LONGEST_NAME = 80

_NOTHING = {"", "-", "–", "—", "−", "n/a"}
_NONE = {"none", "null", "nil", "na", "--"}
_NUMBER = r"[+-]?(?:\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:[eE][+-]?\d{1,3})?"
_DATE = (
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4}|\d\d?-[^\W\d]{3}(-\d{2,4})?)([ T][\d:]+)?"
)
_THOUSANDS = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"
_YES = {"yes", "y", "true", "on", "x", "1", "1.0", "✓", "✔", "☑", "[x]"}
_NO = {"no", "n", "false", "off", "0", "0.0", "☐", "[ ]"}
# Control characters, lone surrogates and direction overrides would garble a terminal or a page.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def is_printable(text: str) -> bool:
    return not _UNPRINTABLE.search(text)


def is_blank(value: object) -> bool:
    """Whether a cell says "none"."""
    return value is None or (isinstance(value, str) and value.strip().lower() in _NOTHING)


def says_none(value: object) -> bool:
    """The same, for a cell in which a word such as "none" can mean nothing else."""
    return is_blank(value) or (isinstance(value, str) and value.strip().lower() in _NONE)


def in_words(value: object) -> str:
    """Any field of a sheet, for people to read: "Sword (skill 2); Net"."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "; ".join(map(in_words, value))
    if isinstance(value, dict):
        rest = ", ".join(f"{key} {in_words(each)}" for key, each in value.items() if key != "name")
        name = value.get("name")
        return f"{name} ({rest})" if name and rest else str(name or rest)
    return "" if value is None else str(value)


def as_text(value: object) -> str:
    """A value as it was typed, whatever a workbook or a parser has made of it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_text(each)}" for key, each in value.items())
    text = str(value).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def refuse_date(value: object) -> None:
    if isinstance(value, datetime.date) or re.fullmatch(_DATE, str(value).strip()):
        raise UnreadableInput(
            f"{quoted(value)} is a date, which is what a spreadsheet makes of 15/7/5; "
            "give the first number alone, or format the cells as text and type it again"
        ) from None


class Kind(Struct, frozen=True):
    """`read` raises UnreadableInput with a clause, for the caller to say where it was."""

    def read(self, value: object) -> Hashable:
        raise NotImplementedError

    def write(self, value: Any) -> object:
        """The plain data that `read` turns back into `value`."""
        return value

    def describe(self) -> str:
        raise NotImplementedError

    def split(self, text: str) -> tuple[str, str]:
        """Its own part of a text, and any that is for the field that it `gives_too`."""
        return text, ""

    def plain_words(self) -> tuple[str, ...]:
        """The values that someone might give with no label, as "small" is a size."""
        return ()


class Number(Kind, frozen=True):
    low: int
    high: int

    def read(self, value: object) -> float:
        number = self._number(value)
        if number is None:
            raise UnreadableInput(f"{quoted(value)} is not a number; give {self.describe()}")
        if not self.low <= number <= self.high:
            raise UnreadableInput(f"{quoted(value)} is past the limit; give {self.describe()}")
        return int(number) if number == int(number) else number

    def write(self, value: float) -> object:
        return int(value) if value == int(value) else value

    def describe(self) -> str:
        return f"a number from {self.low} to {self.high}"

    def _number(self, value: object) -> float | None:
        if isinstance(value, int | float):
            return None if isinstance(value, bool) else value
        if not isinstance(value, str):
            return None
        if value.isdecimal() and len(value) < 10:  # nearly every cell
            return int(value)
        text = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
        if re.fullmatch(_THOUSANDS, text) and (self.high >= 1000 or text.endswith("000")):
            raise UnreadableInput(
                f"{quoted(value)} could be thousands or a decimal; write it with no separator, "
                "or with fewer decimal places"
            )
        return float(text.replace(",", ".")) if re.fullmatch(_NUMBER, text) else None


class Whole(Number, frozen=True):
    def read(self, value: object) -> int:
        number = super().read(value)
        if not isinstance(number, int):
            raise UnreadableInput(f"{quoted(value)} is a fraction; give {self.describe()}")
        return number

    def describe(self) -> str:
        return f"a whole number from {self.low} to {self.high}"


class YesNo(Kind, frozen=True):
    words: tuple[str, str] = ("no", "yes")

    def read(self, value: object) -> bool:
        word = narrow(str(value)).strip().lower()
        if word not in _YES | _NO:
            raise UnreadableInput(f"{quoted(value)} is not {self.describe()}")
        return word in _YES

    def describe(self) -> str:
        return listed(reversed(self.words))


class OneOf(Kind, frozen=True):
    options: tuple[str, ...]
    also: tuple[tuple[str, str], ...] = ()  # other words, each with the option that it means

    def read(self, value: object) -> str:
        for word, option in (*zip(self.options, self.options, strict=True), *self.also):
            if squash(word) == squash(str(value)):
                return option
        guess = nearest(str(value), self.options)
        mend = f"; did you mean {guess}?" if guess else ""
        raise UnreadableInput(f"{quoted(value)} is not {self.describe()}{mend}")

    def describe(self) -> str:
        return listed(self.options)

    def plain_words(self) -> tuple[str, ...]:
        return self.options


class Name(Kind, frozen=True):
    def read(self, value: object) -> str:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise UnreadableInput(f"{quoted(value)} is not a name; put it in quotes")
        name = " ".join(unicodedata.normalize("NFC", str(value)).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise UnreadableInput(f"{quoted(name)} will not do; give {self.describe()}")
        if not is_printable(name):
            raise UnreadableInput(f"{quoted(name)} has a control character; take it out")
        return name

    def describe(self) -> str:
        return f"a name of 1 to {LONGEST_NAME} characters"


class DiceText(Kind, frozen=True):
    def read(self, value: object) -> Total:
        return Total.parse(Name().read(value))

    def write(self, value: Total) -> object:
        return value.notation()

    def describe(self) -> str:
        return "dice such as 2d6+1"


class SumText(DiceText, frozen=True):
    def read(self, value: object) -> Sum:
        return Sum.parse(Name().read(value))

    def describe(self) -> str:
        return "dice such as 2d6+1d4+3"
