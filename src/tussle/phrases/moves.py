"""The phrase of a move: "ann and cy strike bo with sword"."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tussle.engine.sides import same_side, sure_foes
from tussle.errors import AmbiguousInput, TussleError, UnreadableInput
from tussle.names import listed
from tussle.phrases.words import Phrase, Vocabulary
from tussle.referee.commands import Do
from tussle.referee.options.destinations import step_up
from tussle.referee.secrecy.players import find_known
from tussle.referee.secrecy.viewer import Viewer
from tussle.running.legality import objection, scene_for
from tussle.sheets.inline import read_pairs

_LEADS = ("with", "to", "dice", "adjust", "item")  # each takes the words that follow it
_FILLERS = ("from", "on", "at")
_PLACE = re.compile(r"-?\d+,-?\d+")
_EDGES = {"advantage": "+1", "adv": "+1", "disadvantage": "-1", "dis": "-1"}


def read_move(vocabulary: Vocabulary, phrase: Phrase) -> Do:
    tail = _Tail(vocabulary, phrase)
    before = [word for word in phrase.before if word != "and"] or tail.group
    actors = [name for word in before for name in vocabulary.fighters(word)]
    targets = tail.names
    if not actors:
        actor, targets = _implied_actor(vocabulary.viewer, phrase.verb, tail.names)
        actors = [actor]
    if len(targets) > 1:
        named = listed(targets, "and")
        raise UnreadableInput(f"{phrase.verb} has one target, and you named {named}.")
    target = targets[0] if targets else None
    open_ = (move for move in phrase.rather if _is_open(vocabulary.viewer, move, actors[0], target))
    command = Do(
        next(open_, phrase.verb),
        actors[0],
        target,
        item=tail.after("item"),
        weapon=tail.after("with") or phrase.weapon,
        to=tail.after("to"),
        adjust=(*tail.adjustments, *tail.led.get("adjust", ())),
        force=tail.forced,
        others=tuple(actors[1:]),
        choices=read_pairs(tail.answers, "an answer"),
        dice=tail.after("dice"),
        then_next=True,
    )
    _refuse_doubtful_target(vocabulary.viewer, command)
    return (
        replace(command, to=target) if _needs_a_free_step(vocabulary.viewer, command) else command
    )


def _needs_a_free_step(viewer: Viewer, command: Do) -> bool:
    """A step that costs something is never taken unasked."""
    move = viewer.ruleset.move(command.move)
    if command.to or command.force or not command.target or not move.approach or move.approach.cost:
        return False
    target = find_known(viewer, command.target)
    actors = (find_known(viewer, name) for name in (command.actor, *command.others))
    return any(
        not _is_legal(viewer, move.name, actor, target) and step_up(viewer, move, actor, target)
        for actor in actors
    )


def _refuse_doubtful_target(viewer: Viewer, command: Do) -> None:
    """A slip must not turn an attack on a friend, or pass for a drag."""
    move, actor = viewer.ruleset.move(command.move), find_known(viewer, command.actor)
    linked = list(viewer.fight.linked_to(actor))
    is_aimed = move.purpose == "attack" and move.target == "required"
    if command.target:
        if move.travels and move.target == "none" and not linked:
            raise UnreadableInput(
                f"{actor} has no hold on {command.target}, and {move.name} has no target. "
                f"To go to them, write “to {command.target}”."
            )
    elif is_aimed and not (command.item or command.to or command.force):
        only, *others = list(legal_targets(viewer, move.name, actor)) or [None]
        fighters, foes = viewer.fight.fighters, sure_foes(viewer.fight, actor)
        friend = only and only not in linked and same_side(fighters[only], fighters[actor])
        if friend and not others and any(map(viewer.sees, foes)):
            raise AmbiguousInput(
                f"The only one whom {actor} can {move.name} is {only}, who is on their side. "
                "Name who acts, and then the target."
            )


def _spelt_out(vocabulary: Vocabulary, phrase: Phrase) -> list[str]:
    """Some settings need no name: "shove bo prone with advantage", or "move 3,-1"."""
    ruleset = vocabulary.viewer.ruleset
    edge = next((aspect.name for aspect in ruleset.aspects if aspect.kind == "advantage"), None)
    settings = {word: f"{edge}={value}" for word, value in _EDGES.items() if edge}
    for move, *rest in map(str.split, ruleset.slang.values()):
        if move == phrase.verb:
            settings |= {each.partition("=")[2]: each for each in rest if "=" in each}
    words: list[str] = []
    for word in phrase.after:
        setting = not vocabulary.starts_a_name(word) and settings.get(word.lower())
        if setting and words[-1:] in (["with"], ["and"]):
            words.pop()
        led = any(each.removeprefix("--") in _LEADS for each in words)
        if _PLACE.fullmatch(word) and not (led or vocabulary.is_name(word)):
            words.append("to")
        words.append(setting or word)
    return words


class _Tail:
    """The words after a move's name, sorted by what they are for."""

    def __init__(self, vocabulary: Vocabulary, phrase: Phrase) -> None:
        self.names: list[str] = []
        self.group: list[str] = []  # "strike zombies cy"
        self.adjustments: list[str] = []
        self.answers: list[str] = []
        self.led: dict[str, list[str]] = {}
        self.forced = False

        ruleset = vocabulary.viewer.ruleset
        lead, words = None, _spelt_out(vocabulary, phrase)
        if not phrase.before and _starts_with_a_group(vocabulary, phrase):
            self.group.append(words.pop(0))
        for word in words:
            bare, earlier, lead = word.removeprefix("--"), lead, None
            if bare in _LEADS:
                lead = bare
                self.led.setdefault(lead, [])
            elif bare == "force":
                self.forced = True
            elif "=" in word[1:] and not vocabulary.is_name(word):
                aspect = word.partition("=")[0].rpartition(".")[2]
                (self.adjustments if aspect in ruleset.adjustable else self.answers).append(word)
            elif word in _FILLERS:
                continue
            elif earlier:
                lead = earlier
                self.led[lead].append(word)
            elif vocabulary.starts_a_name(word) or not ruleset.move(phrase.verb).objects:
                self.names.append(vocabulary.fighter(word))
            else:
                self.led.setdefault("item", []).append(word)
        # "give knife to bo": with nowhere to go, that is the target.
        move = ruleset.move(phrase.verb)
        if move.objects and not (move.travels or move.approach) and self.led.get("to"):
            self.names.append(vocabulary.fighter(" ".join(self.led.pop("to"))))

    def after(self, lead: str) -> str | None:
        if self.led.get(lead) == []:
            raise UnreadableInput(f"There is nothing after “{lead}”. Finish it, or leave it out.")
        return " ".join(self.led.get(lead, ())) or None


def _starts_with_a_group(vocabulary: Vocabulary, phrase: Phrase) -> bool:
    """In "strike zombies" they could only be the target, so a target must follow if one can."""
    if not phrase.after or not vocabulary.is_group(phrase.after[0]):
        return False
    rest = [word for word in phrase.after[1:] if word not in _FILLERS]
    aimed = bool(rest) and rest[0] not in _LEADS and vocabulary.starts_a_name(rest[0])
    return aimed or vocabulary.viewer.ruleset.move(phrase.verb).target == "none"


def _implied_actor(viewer: Viewer, move: str, names: list[str]) -> tuple[str, list[str]]:
    """With the move first: "grapple ann bo", or "grapple bo" when it is Ann's action."""
    needs_target = viewer.ruleset.move(move).target != "none"
    speaker = viewer.seat.playing(acting(viewer)).player or acting(viewer)
    if len(names) > 1 or (names and (not needs_target or names[0] == speaker)):
        return names[0], names[1:]
    if speaker:
        return speaker, names
    fighters = list(filter(viewer.sees, viewer.fight.fighters))
    if names:
        # "lead zombie": if they cannot do it, and one fighter can do it to them, it is that.
        able = [name for name in fighters if _is_legal(viewer, move, name, names[0])]
        done_to_them = len(able) == 1 and not can_make(viewer, move, names[0])
        return (able[0], names) if done_to_them else (names[0], [])
    able = [name for name in fighters if can_make(viewer, move, name)]
    if len(able) != 1:
        raise AmbiguousInput(f"Who is to {move}? Put their name first.")
    return able[0], []


def acting(viewer: Viewer) -> str | None:
    clock = viewer.fight.clock
    name = clock.acting if clock else None
    return name if name in viewer.fight.fighters and viewer.sees(name) else None


def can_make(viewer: Viewer, move: str, actor: str) -> bool:
    """On at least someone."""
    return any(True for _ in legal_targets(viewer, move, actor))


def legal_targets(viewer: Viewer, move: str, actor: str) -> Iterator[str | None]:
    candidates: list[str | None] = [name for name in viewer.fight.fighters if viewer.sees(name)]
    if viewer.ruleset.move(move).target == "none":
        candidates = [None]
    return (target for target in candidates if _is_legal(viewer, move, actor, target))


def _is_open(viewer: Viewer, move: str, actor: str, target: str | None) -> bool:
    if target is None:
        return can_make(viewer, move, actor)
    return _is_legal(viewer, move, find_known(viewer, actor), find_known(viewer, target))


def _is_legal(viewer: Viewer, move: str, actor: str, target: str | None) -> bool:
    try:
        scene = scene_for(viewer.fight, move, actor, target, viewer.knows)
        return not objection(viewer.ruleset, viewer.ruleset.move(move), scene)
    except TussleError:
        return False
