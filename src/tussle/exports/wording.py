"""The plain words for a step, a hold or the turn, shared by everything that prints them."""

import re

from tussle.dice.kind import Mark
from tussle.engine.fighter import GUN
from tussle.referee.views import (
    ChoiceView,
    FighterView,
    FightView,
    HoldView,
    ReportView,
    RollView,
    Said,
    StepView,
    TurnView,
)

_SOURCES = {"assumed": " (assumed)", "habit": " (by habit)"}


def said(line: Said) -> str:
    """Whatever rests on a ruling says so."""
    return f"{line.text} (ruling)" if line.origin == "ruling" else line.text


def with_side(name: str, npc: bool) -> str:
    return f"{name} (NPC)" if npc and not name.upper().endswith("(NPC)") else name


def belongings(fighter: FighterView) -> str:
    """Those that are not in a hand say what they are."""
    kinds = {item: kind for item, kind in fighter.item_kinds.items() if kind != GUN}
    return ", ".join(f"{item} ({kinds[item]})" if item in kinds else item for item in fighter.items)


def if_forced(report: ReportView) -> str:
    return " (forced by the GM)" if report.forced else ""


def die(face: int, mark: Mark) -> str:
    """[8] is a success, and [6↑] one that pips raised."""
    return {"success": f"[{face}]", "raised": f"[{face}↑]"}.get(mark, str(face))


def marked_dice(roll: RollView) -> list[tuple[str, Mark]]:
    marks: list[Mark] = roll.marks or ["plain"] * len(roll.faces)
    return [(die(face, mark), mark) for face, mark in zip(roll.faces, marks, strict=True)]


def roll_title(roll: RollView) -> str:
    return f"{roll.who}'s {roll.name} roll, {roll.dice}:"


def roll_reading(roll: RollView) -> str:
    """What the faces come to, unless they say it themselves."""
    if roll.reading is None or [roll.reading] == list(map(str, roll.faces)):
        return ""
    words = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", roll.reading)  # left-arm, but not 1d6-1
    if roll.faces:
        return f"→ {words}"
    return f"{words}, as given" if roll.source == "real" else words


def roll_reasons(roll: RollView) -> str:
    """The number needed, and where it came from."""
    terms = "; ".join(map(said, roll.terms or []))
    if not roll.needs:
        return terms
    looked_up = roll.marks == ["plain"]
    needed = f"{'reads' if looked_up else 'needs'} {roll.needs}"
    return f"{needed} — {terms}" if terms else needed


def choice(step: ChoiceView) -> str:
    how = _SOURCES.get(step.source or "", "")
    if step.words:
        return f"{step.who} {step.words}{how}."
    if step.answer in ("yes", "no"):
        does = f"{step.choice}s" if step.answer == "yes" else f"does not {step.choice}"
        return f"{step.who} {does}{how}."
    return f"{step.who}'s choice of {step.choice}: {step.answer}{how}."


def step(view: StepView) -> str:
    """Any step on one line."""
    if isinstance(view, ChoiceView):
        return choice(view)
    if not isinstance(view, RollView):
        return said(view)
    words = [roll_title(view), *(text for text, _ in marked_dice(view)), roll_reading(view)]
    reasons = roll_reasons(view)
    return " ".join(filter(None, words)) + (f" ({reasons})" if reasons else "")


def every_hold(view: FightView) -> list[HoldView]:
    return view.holds + view.carries + view.bonds


def hold(view: HoldView) -> str:
    link = f"{view.holder} {view.manner} {view.held}"
    if not view.holder:
        link = f"{view.held} is {view.manner}"
    return f"{link} ({view.key}){view.words}" if view.key else link + view.words


def turn(view: TurnView) -> str:
    when = f"{view.cycle.title()} {view.turn}"
    if view.tick is not None:
        when += f", {view.unit} {view.tick}"
    if view.acting and not view.unable:
        return f"{when}: {view.acting} " + ("has acted" if view.done else "is to act")
    now = f"{when}: {view.acting} cannot act" if view.acting else when
    if view.over:
        return f"{now}. Next is a new {view.cycle}"
    return f"{now}. Next is {view.next}" if view.next else now


def condition_details(view: FighterView) -> list[str]:
    """Those that have a value, a source or an end."""
    return [each.text for each in view.condition_details or () if each.text != each.name]


def budgets(view: FighterView) -> str:
    """What is left to spend."""
    return ", ".join(each.text for each in view.budgets or () if each.left)
