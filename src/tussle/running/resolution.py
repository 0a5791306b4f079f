"""One command under way: the fight as it now stands, and the record of how it got there."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal

from tussle.engine.effects import Acted, Bind, Effect, EndHold, SetHold, Unbind
from tussle.engine.fight import Fight
from tussle.engine.lines import Fact, Line, public, say, secret
from tussle.engine.move import STOPPED, Move
from tussle.engine.ruleset import Automatic, Ruleset
from tussle.engine.scene import Scene
from tussle.engine.steps import Chosen, Report
from tussle.engine.table import YES, Outcome
from tussle.running.legality import Prepared
from tussle.running.play_table import PlayTable


class Resolution:
    """A handler changes the fight only through this, so that all it does is settled and told."""

    heard = True  # a simulation's is not, so the turn order's lines need not be written

    def __init__(self, ruleset: Ruleset, fight: Fight, table: PlayTable) -> None:
        self.ruleset = ruleset
        self.fight = fight
        self.table = table
        self.scene: Scene | None = None  # of the move under way
        self.effects: list[Effect] = []
        self.reports: list[Report] = []
        self.notices: list[str] = []  # for whoever gave the command

    def apply(self, effects: Iterable[Effect]) -> tuple[Line, ...]:
        """Applies effects and all that follows from them, and says what followed."""
        settled = self.ruleset.settle(self.fight, effects)
        self.fight = settled.fight
        self.effects += settled.effects
        return tuple(line for line, _ in groupby(settled.lines))  # two holds end for one reason

    def announce(
        self, kind: Literal["automatic", "turn", "override"], line: Line, *effects: Effect
    ) -> None:
        """Something that is not a move."""
        steps = self.table.take_steps()
        self.reports.append(Report(kind=kind, line=line, steps=steps, followed=self.apply(effects)))

    def announce_all(
        self, kind: Literal["override"], lines: Sequence[Line], effects: Iterable[Effect]
    ) -> None:
        """Many things at once, settled together. What befalls one fighter follows their line."""
        steps, last = self.table.take_steps(), len(lines) - 1
        about = {frozenset(line.fighters.values()): at for at, line in enumerate(lines)}
        followed: list[list[Line]] = [[] for _ in lines]
        for line in self.apply(effects):
            followed[about.get(frozenset(line.fighters.values()), last)].append(line)
        self.reports += [
            Report(
                kind=kind,
                line=line,
                steps=steps if at == last else (),
                followed=tuple(followed[at]),
            )
            for at, line in enumerate(lines)
        ]

    def perform(self, prepared: Prepared, *, forced: bool = False) -> Outcome:
        """Resolves a move, which everyone who acted or reacted pays for."""
        move, scene = prepared.move, prepared.scene
        self.scene = scene
        approach: tuple[Line, ...] = ()
        if prepared.approach:
            actor, start = scene.actor.name, public(str(scene.actor.place))
            moved = say("{who} moved to {to} for this.", who=actor, to=start)
            approach = (moved, *self.apply(prepared.approach))
        outcome, scene = self._resolve(move, scene)
        turns = self.ruleset.turns
        payment: list[Effect] = []
        for step in self.table.steps:
            if isinstance(step, Chosen) and step.reaction and step.answer == YES:
                payment += turns.pay_to_react(scene.fight, step.who)
        if self.ruleset.costs_action(scene, move) and not (outcome.keeps_action or scene.reacting):
            payment += turns.pay(scene, move)
        acted = Acted(scene.actor.name, move.name, scene.other and scene.other.name)
        followed = approach + self.apply([*payment, acted, *outcome.effects])
        kind: Literal["move", "automatic"] = "automatic" if scene.reacting else "move"
        followed += _unapplied(scene) if outcome.result in move.wins else ()
        self.report(kind, move, scene, outcome, followed, forced=forced)
        return outcome

    def _resolve(self, move: Move, scene: Scene) -> tuple[Outcome, Scene]:
        """After any interruptions. The scene is that of as much of the move as was made."""
        if move.provokes is None:
            return move.resolve(self.table, scene), scene
        name = scene.actor.name
        for interruption in move.provokes(self.table, scene):
            self.apply(interruption.first)
            reached = self.fight.fighters[name].place
            theirs: Scene = Scene(self.fight, interruption.move.name, interruption.who, name)
            # They have reacted already, so what the actor's sheet rules out is a miss.
            theirs.armed_with, theirs.reacting, theirs.in_the_dark = interruption.weapon, True, True
            result = self.perform(Prepared(interruption.move, theirs)).result
            self.scene = scene
            if result in interruption.stops or not self.fight.fighters[name].can_act:
                part = scene.later(scene.fight)
                part.to = reached if scene.to else None
                return Outcome(STOPPED), part
        return move.resolve(self.table, scene.later(self.fight)), scene

    def run(self, automatic: Automatic) -> None:
        move = automatic.move
        scene: Scene = Scene(self.fight, move.name, automatic.actor, automatic.target)
        self.scene = scene
        outcome = move.resolve(self.table, scene)
        self.report("automatic", move, scene, outcome, self.apply(outcome.effects))

    def report(
        self,
        kind: Literal["move", "automatic"],
        move: Move,
        scene: Scene,
        outcome: Outcome,
        followed: tuple[Line, ...] = (),
        *,
        forced: bool = False,
        slots: Mapping[str, Fact] | None = None,
    ) -> None:
        self.scene = None
        roles = _roles(scene, outcome)
        figures = {
            name: _owned(value, move.figures[name], roles) for name, value in outcome.figures
        }
        self.reports.append(
            Report(
                kind=kind,
                line=_sentence(move, scene, outcome, roles, figures, slots or {}),
                steps=self.table.take_steps(),
                followed=followed,
                move=move.name,
                actor=roles["actor"],
                target=roles.get("target"),
                result=outcome.result,
                figures=figures,
                forced=forced,
            )
        )


def _unapplied(scene: Scene) -> tuple[Line, ...]:
    if not (scene.armed_with and (text := scene.armed_with.unapplied)):
        return ()
    return (say("Not applied: {text}", text=secret(text)),)


def _roles(scene: Scene, outcome: Outcome) -> dict[str, str]:
    roles = {"actor": scene.actor.name}
    if scene.other:
        roles["target"] = scene.other.name
    for effect in outcome.effects:
        if isinstance(effect, SetHold | EndHold):
            pair = effect.hold if isinstance(effect, SetHold) else effect
            return roles | {"holder": pair.holder, "held": pair.held}
        if isinstance(effect, Bind | Unbind):
            held = effect.bond.held if isinstance(effect, Bind) else effect.held
            return roles | {"holder": scene.actor.name, "held": held}
    return roles


def _owned(value: int | str, owner: str, roles: Mapping[str, str]) -> Fact:
    if owner == "public":
        return public(value)
    owners = {"pair": ["holder", "held"], "gm": []}.get(owner, [owner])
    return secret(value, *(roles[role] for role in owners))


def _sentence(
    move: Move,
    scene: Scene,
    outcome: Outcome,
    roles: Mapping[str, str],
    figures: Mapping[str, Fact],
    more: Mapping[str, Fact],
) -> Line:
    sentence = move.results[outcome.result]
    template = sentence if isinstance(sentence, str) else sentence(dict(outcome.figures))
    slots: dict[str, str | Fact] = {**roles, **more}
    for name, fact in figures.items():
        spoken = fact.value.replace("-", " ") if isinstance(fact.value, str) else fact.value
        slots[name] = Fact(spoken, fact.owners)
    for name, item in (("item", scene.object), ("weapon", scene.armed_with)):
        if item:
            slots[name] = public(item.name)
    if scene.to:
        slots["to"] = public(str(scene.to))
    return say(template, **slots)
