"""Printing what happened, and what is possible now."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from tussle.cli.output import terminal
from tussle.cli.output.terminal import Span, Style, say
from tussle.engine.sides import sure_foes
from tussle.exports import wording
from tussle.labels import in_short
from tussle.referee.options.moves import with_steps
from tussle.referee.views import (
    EntryView,
    FighterView,
    FightView,
    Option,
    ReportView,
    RollView,
    StepView,
    TurnView,
    WaitingView,
)

if TYPE_CHECKING:
    from tussle.referee.referee import Referee

_MARKS: dict[str, Style] = {"success": "good", "raised": "raised", "failure": "dim"}
_MOST_FOES = 3  # whose odds are listed unasked
_MOST_TOLD = 40  # of the reports of one command; the log has the rest


def step(view: StepView, *, err: bool = False) -> None:
    if not isinstance(view, RollView):
        say(wording.step(view), indent=2, err=err)
        return
    dice: list[Span] = [
        (f" {text}", _MARKS.get(mark, "bold")) for text, mark in wording.marked_dice(view)
    ]
    say(
        wording.roll_title(view),
        *dice,
        (f" {wording.roll_reading(view)}", "bold"),
        indent=2,
        err=err,
    )
    if reasons := wording.roll_reasons(view):
        say((reasons, "dim"), indent=4, err=err)


def entry(view: EntryView, new_rulings: Collection[str], shown: Sequence[StepView] = ()) -> None:
    """Each result, and then how it came about. `shown` are the steps printed while asking.

    A ruling is spelt out when it is new to the fight. After that, the steps only mark it.
    """
    reports, skip = view.reports, list(shown)
    if len(reports) > _MOST_TOLD:
        say((f"{len(reports) - _MOST_TOLD:,} earlier steps are in the log.", "dim"))
    for report in reports[-_MOST_TOLD:]:
        if report.kind == "automatic":
            _in_brief(report)
            continue
        say((report.text, "bold"), wording.if_forced(report))
        _followed(report)
        for each in report.steps:
            if each in skip:
                skip.remove(each)
            else:
                step(each)
    rules = {rule.id: rule for report in reports for rule in report.rulings}
    for rule in rules.values():
        if rule.id in new_rulings:
            say(("Ruling: ", "ruling"), (rule.text, "dim"), indent=2)


def _in_brief(report: ReportView) -> None:
    rolls = [
        f"{s.dice}: {' '.join(map(str, s.faces))}"
        for s in report.steps
        if isinstance(s, RollView) and s.faces
    ]
    say(report.text, (f" ({'; '.join(rolls)})" if rolls else "", "dim"), indent=2)
    _followed(report)


def _followed(report: ReportView) -> None:
    for line in report.followed:
        say("→ ", wording.said(line), indent=2)


def health(fighter: FighterView) -> str:
    if fighter.damage is None:
        return ""
    damage = f"{fighter.damage}" + ("" if fighter.stamina is None else f" of {fighter.stamina}")
    return damage + (f" ({fighter.unusual_damage})" if fighter.unusual_damage else "")


def _standing(view: FightView, names: Iterable[str | None]) -> None:
    """The holds that remain, and how these fighters are."""
    party = set(names)
    holds = wording.every_hold(view)
    if len(holds) > _MOST_TOLD // 4:
        holds = [hold for hold in holds if party & {hold.holder, hold.held}]
    if holds:
        say(("Holds: ", "dim"), "; ".join(map(wording.hold, holds)), ".")
    for fighter in view.fighters:
        if fighter.name in party and (fighter.damage or fighter.conditions):
            damage = [f"damage {health(fighter)}"] if fighter.damage else []
            say((f"{fighter.name}: ", "dim"), ", ".join(damage + fighter.conditions), ".")


def left_to_spend(view: FightView) -> None:
    """By whoever is acting."""
    for fighter in view.fighters:
        if view.turn and view.turn.acting == fighter.name and (left := wording.budgets(fighter)):
            say((f"{fighter.name} has ", "dim"), left, ".")


def ending(turn: TurnView) -> None:
    """A warning of what `next` will do."""
    if turn.ending:
        say((f"As this {turn.go} ends: ", "dim"), " ".join(turn.ending))


def way(option: Option) -> str:
    """A move with its item and weapon: "disarm Halberd with Rapier"."""
    weapon, step = option.weapon and f"with {option.weapon}", option.to and f"to {option.to}"
    return " ".join(filter(None, [option.move, option.item, weapon, step]))


def possible(actor: str, options: Sequence[Option]) -> None:
    """A line for each target, with the likeliest weapon for each legal move."""
    ways: dict[tuple[str | None, ...], list[Option]] = {}
    for option in with_steps(options):
        if not (option.reason or option.unlikely):
            ways.setdefault((option.target, option.move, option.item), []).append(option)
    by_target: dict[tuple[str | None, str | None], list[str]] = {}  # and the step that it takes
    for (target, *_), alike in ways.items():
        best = max(alike, key=lambda option: (Fraction(option.p or 0), bool(option.weapon)))
        chance = f" {best.chance}" if best.chance and best.p != "1" else ""
        by_target.setdefault((target, best.to), []).append(way(replace(best, to=None)) + chance)
    if not by_target:
        say((f"{actor} can do nothing now.", "dim"))
        return
    say((f"{actor} can", "dim"))
    alone = by_target.pop((None, None), None)
    alike_to: dict[tuple[str, str], list[str]] = {}  # eight zombies take one line
    for (target, to), moves in by_target.items():
        step_first = f", with a step to {to}" if to else ""
        alike_to.setdefault((step_first, ", ".join(moves)), []).append(target or "")
    rows = [(f"on {in_short(whom)}{first}", moves) for (first, moves), whom in alike_to.items()]
    terminal.table((), [*rows, ("alone", ", ".join(alone))] if alone else rows, indent=2)


def every_option(options: Sequence[Option]) -> None:
    """Each legal move with its chance, and each other with the reason."""
    options = with_steps(options)

    def remark(option: Option) -> Span:
        answers = [f"{key}={answer}" for key, answer in option.assumed.items()]
        others = [f"{chance} if {answer}" for answer, chance in option.otherwise.items()]
        if others:
            return f"if {', '.join(answers)}; {'; '.join(others)}", ""
        return option.summary, "dim"

    legal = [option for option in options if not option.reason]
    if legal:
        costs = ("Cost",) if any(option.cost for option in legal) else ()
        rows = [
            ((way(o), "bold"), o.chance or "?", *(o.cost or "" for _ in costs), remark(o))
            for o in legal
        ]
        terminal.table(("Move", "Success", *costs, ""), rows, right=[1])
    if refused := [option for option in options if option.reason]:
        say()
        terminal.table(("Not now", "Why"), [(way(o), (o.reason or "", "dim")) for o in refused])


def waiting(question: WaitingView) -> None:
    say((f"Waiting on {question.on}. ", "bold"), question.text)
    for each in question.steps:
        step(each)
    if question.question:
        options = f" ({'/'.join(question.options)})" if question.options else ""
        say(question.question, options, (" Use `answer`, or `cancel`.", "dim"), indent=2)


def what_next(referee: "Referee", party: Sequence[str | None]) -> None:
    """Who can do what: whoever's action it is, or with no turn order the pair in the last move."""
    view = referee.glance()
    say()
    _standing(view, party)
    if view.turn is None:
        pair = [name for name in party if name]
        for actor, target in zip(pair, reversed(party), strict=False):
            other = None if target == actor else target
            possible(actor, referee.options(actor, other, in_reach=False))
    elif view.turn.acting and not view.turn.done:
        actor = view.turn.acting
        foes = sure_foes(referee.fight, actor)
        options = [
            o
            for target in (None, *foes[:_MOST_FOES])
            for o in referee.options(actor, target, in_reach=False)
        ]
        if not foes and len({each.npc for each in view.fighters}) > 1:
            say(("One side is out. `next --stop` ends the turn order.", "dim"))
        left_to_spend(view)
        possible(actor, options)
        if foes[_MOST_FOES:]:
            say(("`options` has the moves on anyone else.", "dim"), indent=2)
    else:
        say((f"{wording.turn(view.turn)}. Use `next` to move the turn on.", "dim"))
    if view.turn:
        ending(view.turn)


def as_document(view: EntryView) -> dict[str, Any]:
    """The command's move at the top level, or its own last report, and then all of them."""
    moves = [report for report in view.reports if report.kind == "move"]
    own = [report for report in view.reports if report.kind != "automatic"]
    main = moves[:1] or own[-1:] or view.reports[-1:]
    document: dict[str, Any] = msgspec.to_builtins(main[0]) if main else {}
    if len(view.reports) > 1 or not moves:
        document["reports"] = view.reports
    return document | {"notices": view.notices}
