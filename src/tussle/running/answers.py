"""Reading the answer to a choice."""

from tussle.engine.kinds import YesNo
from tussle.engine.table import NO, YES, Choice
from tussle.errors import AmbiguousInput, refused_with
from tussle.names import listed, pick, quoted


def read_answer(choice: Choice, text: str) -> str:
    if set(choice.options) != {YES, NO}:
        return pick(text, choice.options, f"answer for {quoted(choice.key)} called", prefix=True)
    with refused_with(f"For {choice.key},"):
        return YES if YesNo().read(text) else NO


def assumed_answer(choice: Choice) -> str:
    if choice.default is None:
        raise AmbiguousInput(
            f"{choice.question} It could be {listed(choice.options)}, so the choice "
            f"of {choice.key} must be made.",
            terminal=f"Add --choose {choice.key}=NAME.",
        )
    return choice.default
