"""`tussle play`: a prompt for a GM in a hurry. Each phrase becomes an ordinary command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec.structs import replace

from tussle import cli
from tussle.cli.commands import actions
from tussle.cli.input import asking
from tussle.cli.input import flags as shared
from tussle.cli.output import telling, terminal
from tussle.cli.output.sheets import print_sheet
from tussle.cli.output.state import print_state
from tussle.cli.output.terminal import example, say
from tussle.errors import FightFileError, TussleError
from tussle.phrases.meaning import changes_the_fight, command_for
from tussle.phrases.words import VERBS, Phrase, Vocabulary
from tussle.referee.commands import Answer, TakesDice
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import GM
from tussle.sheets.fighters import Sheets

_HELP = (
    ("ann grapple bo", "A move, with the words in either order. Starts of words will do."),
    ("grapple bo", "The actor and the target can be left out when there is no doubt."),
    ("ann and cy strike bo", "Several make the same move."),
    (
        "… with sword",
        "Also: ITEM, to 3,1 or to NAME, dodge=no, pips=+2, force, ask, dice 7 3 9 / 2 8",
    ),
    ("ann bo", "Ann's moves on Bo, with their odds. Also: odds grapple ann bo, advice ann"),
    ("next, undo, redo", "The turn order moves on by itself after each action."),
    (
        "undo 4, replay 32 33",
        "Go back to a mistake, and then make the later moves with their dice.",
    ),
    ("show, history", "The fight as it stands (or just Enter), and its log."),
    ("show ann", "A fighter's sheet. Also: sheet ann"),
    ("hurt bo 5", "Also: heal, mark, set, check, hold, place, give, add, remove, house, rolls"),
    (
        "hurt zombies 2d6",
        "A group is the name that they share, players, npcs or all. Z1 is a name.",
    ),
    ("note …, dice 2d6+1", "Also: note secret …, rename OLD NEW, item add Rope to ann"),
    ("rules grapple", "A rule. For a command's words: help hold"),
    ("quit", "Everything is already saved. Ctrl-C abandons a move, and Ctrl-D quits."),
)
_DASHLESS = (  # the flags that need no dashes here
    *("off", "lethal", "nonlethal", "stop", "force", "ask", "all"),
    *("against", "as", "dice", "from", "to"),
)


@click.command(epilog=example("play camp.fight"))
@shared.fight_argument
def play(fight: Path) -> None:
    """Run a fight at a prompt, in short phrases."""
    with Referee.open(fight) as referee:
        view = referee.view()
        print_state(view, referee.ruleset.geometry)
        if view.waiting and terminal.interactive():
            with _forgiving():
                actions.act(fight, Answer(asking.ask(view.waiting)), {"as_json": False})
        elif view.turn:
            telling.what_next(referee, [])
        say(("Type a phrase such as `ann grapple bo`, or `help`.", "dim"))
        for text in _phrases(referee):
            with _forgiving():
                vocabulary = Vocabulary(referee.viewer(GM))
                if (phrase := vocabulary.read(text)).verb == "quit":
                    return
                _obey(fight, referee, vocabulary, phrase)


@contextmanager
def _forgiving() -> Iterator[None]:
    """Nothing that goes wrong with one phrase ends the evening."""
    try:
        yield
    except TussleError as error:
        terminal.complain(error)
    except click.ClickException as error:
        terminal.complain(Exception(error.format_message()))
    except (click.Abort, KeyboardInterrupt):
        say()
        say(("Abandoned.", "dim"))
    except click.exceptions.Exit:
        pass


def _obey(fight: Path, referee: Referee, vocabulary: Vocabulary, phrase: Phrase) -> None:
    verb, words = phrase.verb, [*phrase.before, *phrase.after]
    if referee.deleted:
        _offer_to_save(fight, referee)
    if verb == "help" and not vocabulary.is_move(phrase):
        _help(vocabulary, words)
    elif verb == "rules":
        _run(verb, referee.ruleset.id, *words)
    elif verb == "show" and words and not _dashed(words[0]).startswith("-"):
        _show_sheets(referee, [n for w in words if w != "and" for n in vocabulary.fighters(w)])
    elif verb == "odds":
        _run(verb, f"--fight={fight}", *map(_dashed, words))
    elif vocabulary.is_move(phrase) or (changes_the_fight(verb) and not _for_click(phrase)):
        _act(fight, vocabulary, phrase)
    else:
        name, *first = ("item", verb) if verb == "give" else (verb,)
        _run(name, str(fight.absolute()), *first, *_as_arguments(words))
    if verb in ("undo", "redo") and referee.fight.clock:
        telling.what_next(referee, [])
    if vocabulary.is_move(phrase) or verb in ("next", "replay"):
        _advise(referee)


def _show_sheets(referee: Referee, names: list[str]) -> None:
    sheets = Sheets(referee.ruleset, referee.fight.house)
    for name in names:
        print_sheet(sheets, referee.fight.fighters[name])


def _offer_to_save(fight: Path, referee: Referee) -> None:
    gone = f"{fight} has been deleted or moved."
    if not (terminal.interactive() and click.confirm(f"{gone} Save it anew?", default=True)):
        raise FightFileError(f"{gone} Put it back, and try again.")
    referee.save_anew()


def _help(vocabulary: Vocabulary, words: list[str]) -> None:
    verb = words[0] if words else "help"
    if not any(verb in section for section in cli.COMMANDS.values()):
        verb = vocabulary.read(verb).verb
    if verb in vocabulary.moves and verb not in VERBS:
        _run("rules", vocabulary.viewer.ruleset.id, verb)
    elif verb not in ("help", "quit"):
        _run("item" if verb == "give" else verb, "--help")
    else:
        terminal.table((), [((said, "bold"), meaning) for said, meaning in _HELP], indent=2)


def _act(fight: Path, vocabulary: Vocabulary, phrase: Phrase) -> None:
    rolls = phrase.verb in (*vocabulary.moves, "next", "check", "hurt", "heal", "dice")
    words = [word for word in phrase.after if not rolls or word not in ("ask", "--ask")]
    command = command_for(vocabulary, replace(phrase, after=words))
    # With too few dice typed, ask for the rest and do not lose those.
    typed_dice = isinstance(command, TakesDice) and command.dice and terminal.interactive()
    actions.act(fight, command, {"as_json": False, "ask": words != phrase.after or typed_dice})


def _for_click(phrase: Phrase) -> bool:
    """Only the terminal has flags such as --seed and --roster."""
    flagged = phrase.verb != "note" and any(word.startswith("--") for word in phrase.after)
    return flagged or phrase.verb in ("undo", "replay")


def _dashed(word: str) -> str:
    return f"--{word}" if word in _DASHLESS else word


def _as_arguments(words: list[str]) -> list[str]:
    arguments = list(map(_dashed, words))
    if "--dice" in arguments:
        at = arguments.index("--dice") + 1
        arguments[at:] = [" ".join(arguments[at:])]
    return arguments


def _advise(referee: Referee) -> None:
    """The best move for whoever is to act or, with no turn order, for the pair in the only hold."""
    fight = referee.fight
    if not fight.holds:
        return
    from tussle.analysis.duel.advice import advise

    if fight.clock:
        names = [fight.clock.acting]
    else:
        names = [fight.holds[0].held, fight.holds[0].holder] if len(fight.holds) == 1 else []
    for name in filter(None, names):
        for best in advise(referee.viewer(GM), name)[:1]:
            say((f"Best for {name}: ", "dim"), (best.label, "bold"), f". {best.words}")


def _run(verb: str, *words: str) -> None:
    context = click.get_current_context().find_root()
    _, command, _ = cli.tussle.resolve_command(context, [verb, *words])
    assert command is not None
    with command.make_context(verb, list(words), parent=context) as made:
        command.invoke(made)


def _phrases(referee: Referee) -> Iterator[str]:
    if not terminal.interactive():
        yield from click.open_file("-", errors="replace")
        return
    from tussle.cli.input.prompt import Prompt

    prompt = Prompt(referee)
    while True:
        try:
            yield prompt.read()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
