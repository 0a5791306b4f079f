"""The commands that a phrase stands for. Phrases that only look at the fight stand for none."""

import re
from collections.abc import Callable
from typing import Literal

from tussle.errors import UnreadableInput
from tussle.imports.counts import read_newcomers
from tussle.imports.stat_blocks.pasted import joining, pasted
from tussle.phrases.arguments import Arguments
from tussle.phrases.moves import read_move
from tussle.phrases.words import Phrase, Vocabulary
from tussle.referee import commands
from tussle.referee.commands import Command
from tussle.referee.secrecy.viewer import Viewer
from tussle.sheets.house_rules import write_house
from tussle.sheets.inline import read_pairs

_NUMBER = re.compile(r"\d{1,9}")
_SECRET = re.compile(r"^(--)?secret:?(\s+|$)|\s--secret$", re.IGNORECASE)
_QUOTED = re.compile(r'["“„]([^"“”]*)["”“]')
_WHEN = re.compile(r"(start|end|\d+)(:|$)")


def read_command(viewer: Viewer, text: str) -> Command:
    """What a seat means by a phrase. Whether they may do it is for the referee."""
    vocabulary = Vocabulary(viewer)
    return command_for(vocabulary, vocabulary.read(text))


def command_for(vocabulary: Vocabulary, phrase: Phrase) -> Command:
    if vocabulary.is_move(phrase):
        return read_move(vocabulary, phrase)
    if phrase.verb == "note":
        return _note(phrase.typed)
    if phrase.verb not in _FORMS:
        example = f"{vocabulary.viewer.ruleset.opening_move} NAME NAME"
        raise UnreadableInput(
            f"That asks for no change to the fight. Give a move, as in “{example}”, or a command, "
            "as in “hurt NAME 5”."
        )
    form, read = _FORMS[phrase.verb]
    words = Arguments([*phrase.before, *phrase.after], form, vocabulary)
    command = read(words)
    words.end()
    return command


def changes_the_fight(verb: str) -> bool:
    """For a verb that is not a move."""
    return verb in _FORMS or verb == "note"


def _hurt(words: Arguments) -> Command:
    lethal, nonlethal, dice = words.has("lethal"), words.has("nonlethal"), words.after("dice")
    name, others = words.names()
    return commands.Hurt(name, words.amount(), lethal, others, dice, nonlethal)


def _heal(words: Arguments) -> Command:
    dice = words.after("dice")
    name, others = words.names()
    return commands.Heal(name, words.amount(), others, dice)


def _mark(words: Arguments) -> Command:
    off = words.has("off")
    name, others = words.names()
    given = words.closing(
        {
            "from": words.vocabulary.starts_a_name,
            "value": _NUMBER.fullmatch,
            "until": _WHEN.match,
        }
    )
    condition = words.text()
    known, _, level = condition.rpartition(" ")
    is_known = known.lower() in words.vocabulary.viewer.ruleset.conditions
    if is_known and _NUMBER.fullmatch(level) and not off and "value" not in given:
        condition, given["value"] = known, level
    value = int(given["value"]) if "value" in given else None
    source, until = given.get("from"), given.get("until")
    return commands.Mark(name, condition, off, source, value, until, others)


def _set(words: Arguments) -> Command:
    """A value runs to the next FIELD=, as in `add`."""
    (name, others), pairs = words.names(), [words.word()]
    while not words.used_up():
        word = words.word()
        if "=" in word:
            pairs.append(word)
        else:
            pairs[-1] += f" {word}"
    return commands.Set(name, read_pairs(pairs, "a field"), others)


def _hold(words: Arguments) -> Command:
    off = words.has("off")
    key = words.pair("key")
    return commands.Hold(words.word(), words.word(), None if off else words.text(), key=key)


def _place(words: Arguments) -> Command:
    off = words.has("off")
    name, others = words.names()
    return commands.Place(name, None if off else words.text(), others)


def _note(typed: str) -> Command:
    """A secret one starts "secret", or has "--secret" at either end. The rest is text."""
    text, switches = _SECRET.subn("", typed)
    quoted = _QUOTED.fullmatch(text)
    return commands.Note(quoted[1] if quoted else text, secret=switches > 0)


def _dice(words: Arguments) -> Command:
    secret = words.has("secret")
    name, faces = words.pair("for"), words.after("dice")
    return commands.Dice(words.text(), secret, name, faces)


def _rename(words: Arguments) -> Command:
    name, new = words.word(), words.rest()
    return commands.Rename(name, " ".join(new[1:] if new[0] == "to" and new[1:] else new))


def _item(words: Arguments) -> Command:
    if words.starts("add"):
        to = words.closing({"to": bool}).get("to")
        return commands.Item(words.text(), "add", to=to)
    actions: tuple[Literal["give", "drop", "break"], ...] = ("give", "drop", "break")
    for action in actions:
        if words.has(action):
            return _with_item(words, action)
    raise words.misfit()


def _with_item(words: Arguments, action: Literal["give", "drop", "break"] = "give") -> Command:
    bearer, to = words.pair("from"), words.pair("to")
    return commands.Item(words.text(), action, bearer, to)


def _check(words: Arguments) -> Command:
    dice, adjust = words.after("dice"), tuple(words.settings())
    name, stat = words.word(), words.word()
    against = (words.word(), words.word()) if words.has("against") else None
    return commands.Check(name, stat, against, adjust, dice)


def _add(words: Arguments) -> Command:
    text, viewer = words.text(), words.vocabulary.viewer
    if blocks := pasted(text, viewer.ruleset, write_house(viewer.fight.house)):
        return joining(blocks)
    fields, count = read_newcomers(text)
    return commands.Add({"name": "Fighter"} | fields, count)


def _replay(words: Arguments) -> Command:
    everything = words.has("all")
    if everything and words.used_up():
        return commands.Replay()
    return commands.Replay(words.number(), onward=everything)


def _rolls(words: Arguments) -> Command:
    for state in ("open", "hidden"):
        if words.has(state):
            return commands.Rolls(state == "open")
    raise words.misfit()


_FORMS: dict[str, tuple[str, Callable[[Arguments], Command]]] = {
    "next": ("next [stop] [dice FACES]", lambda w: commands.Next(w.after("dice"), w.has("stop"))),
    "check": ("check NAME STAT [against NAME STAT] [dice FACES]", _check),
    "answer": ("answer WHAT", lambda words: commands.Answer(words.text())),
    "cancel": ("cancel", lambda words: commands.Cancel()),
    "undo": ("undo", lambda words: commands.Undo()),
    "redo": ("redo", lambda words: commands.Redo()),
    "replay": ("replay ENTRY, replay all, or replay all ENTRY", _replay),
    "add": ("add NAME: FIELD=VALUE…", _add),
    "remove": ("remove NAME", lambda words: commands.Remove(*words.names())),
    "rename": ("rename OLD NEW", _rename),
    "dice": ("dice 2d6+1 [for NAME] [secret] [dice FACES]", _dice),
    "set": ("set NAME FIELD=VALUE…", _set),
    "hurt": ("hurt NAME N|2d6 [lethal|nonlethal] [dice FACES]", _hurt),
    "heal": ("heal NAME N|2d6|all [dice FACES]", _heal),
    "mark": ("mark NAME CONDITION [from NAME] [value N] [until WHEN] [off]", _mark),
    "hold": ("hold HOLDER HELD HOW, or hold HOLDER HELD off", _hold),
    "place": ("place NAME 3,-1, or place NAME off", _place),
    "item": ("item give|drop|break|add ITEM [from NAME] [to WHERE]", _item),
    "give": ("give ITEM [from NAME] to NAME", _with_item),
    "house": (
        "house RULE=VALUE…",
        lambda words: commands.House(read_pairs(words.rest(), "a house rule")),
    ),
    "rolls": ("rolls open, or rolls hidden", _rolls),
}
