"""The line editor of `tussle play`: completion, history, and the state at a glance."""

from collections.abc import Iterator
from textwrap import shorten

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tussle.cli.output import terminal
from tussle.exports import wording
from tussle.phrases.completion import completions
from tussle.phrases.words import Vocabulary
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import GM

_HINT = "No holds. Tab completes names and legal moves."


class Prompt(Completer):
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._session: PromptSession[str] = PromptSession(
            completer=self, complete_while_typing=False, reserve_space_for_menu=4
        )

    def read(self) -> str:
        view = self._referee.view()
        glance = [wording.turn(view.turn)] if view.turn else []
        glance += map(wording.hold, wording.every_hold(view))
        acting = view.turn.acting if view.turn and not view.turn.done else None
        terminal.say()
        return self._session.prompt(
            [("bold", f"{acting or 'tussle'}> ")],
            bottom_toolbar=shorten(
                " · ".join(glance) or _HINT, terminal.columns() - 1, placeholder=" …"
            ),
        )

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        vocabulary = Vocabulary(self._referee.viewer(GM))
        begun, words = completions(vocabulary, document.text_before_cursor)
        return (Completion(word, -len(begun)) for word in words)
