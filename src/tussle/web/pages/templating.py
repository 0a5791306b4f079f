"""The templates. Every value is escaped, so a name is always text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2s
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.environment import TemplateModule
from msgspec.structs import replace

from tussle.engine.decisions import DIRECTION, FREEING
from tussle.engine.lines import numbered
from tussle.engine.rulebook import ORIGINS
from tussle.engine.space import COMPASS
from tussle.exports import wording
from tussle.names import counted, listed, with_initials
from tussle.referee.views import ChoiceView
from tussle.running.chances import percent
from tussle.web.pages.body_outline import spots
from tussle.web.pages.forms import control


def words(name: object) -> str:
    """A move's or a place's name as prose has it: "left-arm" is "left arm"."""
    return str(name).replace("-", " ")


def _chosen(step: ChoiceView) -> str:
    if step.choice == DIRECTION.key:
        step = replace(step, answer=COMPASS.get(step.answer, step.answer))
    elif step.choice != FREEING.key:
        step = replace(step, answer=words(step.answer))
    return wording.choice(step)


def _title(name: object) -> str:
    """It begins with a capital, or with two where they are initials: "UC throw"."""
    text = with_initials(words(name))
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def _key(value: object) -> str:
    """Any text, as something fit for an element's id."""
    return blake2s(str(value).encode(errors="replace"), digest_size=5).hexdigest()


def _given(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True)
class _Arguments:
    """Equal when all that is in them is."""

    encoded: bytes
    values: tuple[object, ...] = field(compare=False)


@lru_cache(maxsize=2048)
def _drawn(macro: Callable[..., str], arguments: _Arguments) -> str:
    return macro(*arguments.values)


def _remembered(macro: Callable[..., str], *values: object) -> str:
    """For a macro that reads only its arguments. Most rows and entries outlast many moves."""
    return _drawn(macro, _Arguments(msgspec.json.encode(values), values))


_TEMPLATES = Environment(
    loader=PackageLoader("tussle.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "words": words,
    "titled": _title,
    "key": _key,
    "given": _given,
    "counted": counted,
    "listed": listed,
    "numbered": numbered,
    "spots": spots,
    "percent": percent,
    "chosen": _chosen,
    "belongings": wording.belongings,
    "reading": wording.roll_reading,
    "reasons": wording.roll_reasons,
    "control": control,
}
_TEMPLATES.globals |= {"COMPASS": COMPASS, "ORIGINS": ORIGINS, "remembered": _remembered}
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(template: str, /, **context: Any) -> str:
    return _TEMPLATES.get_template(template).render(context)


def macros(template: str) -> TemplateModule:
    return _TEMPLATES.get_template(template).module
