"""The rule set: all that the rest of Tussle knows about a game."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from tussle.engine.adjusting import Aspect
from tussle.engine.bestiary import Bestiary
from tussle.engine.bonds import marks_become_bonds
from tussle.engine.decisions import SHARED, Decision
from tussle.engine.effects import Effect, Heal
from tussle.engine.fields import Field, declared_fields
from tussle.engine.fight import F, Fight, H, I, R
from tussle.engine.fighter import DEAD, Skill
from tussle.engine.holds import NO_HOLDER, HoldPolicy
from tussle.engine.kinds import Whole
from tussle.engine.move import Move
from tussle.engine.rulebook import Chapter, Rule
from tussle.engine.scene import Scene
from tussle.engine.settle import Settled, Settler, Settlers
from tussle.engine.space import Geometry
from tussle.engine.stat_blocks import Layout
from tussle.engine.table import Outcome, Table
from tussle.engine.time.expiry import Duration, Timekeeper
from tussle.engine.time.order import Automatic as Automatic
from tussle.engine.time.order import TurnOrder as TurnOrder
from tussle.errors import IllegalMove
from tussle.names import pick


class Listing(Struct, frozen=True):
    """A table that a game shows the GM."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str | int, ...], ...]
    note: str = ""


Charting = Literal["always", "never", "if-legal"]


class Ruleset(ABC, Generic[F, I, H, R]):
    """A game gives what has no default here, and `make_hold`. All the rest is optional."""

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]

    fighter: type[F]
    item: type[I]
    hold: type[H]
    house: type[R]

    chapters: ClassVar[tuple[Chapter, ...]]
    moves: ClassVar[tuple[Move, ...]]
    settlers: ClassVar[tuple[Settler, ...]]
    turns: TurnOrder[F, I, H, R]
    conditions: ClassVar[tuple[str, ...]]  # those that the rules know, which a bystander can see
    grip_help: ClassVar[str]  # how to write a hold

    # Rules of play

    decisions: ClassVar[tuple[Decision, ...]] = ()
    hold_policy: ClassVar[HoldPolicy] = HoldPolicy()
    durations: ClassVar[Mapping[str, Duration]] = {}  # of the conditions that have a usual one
    lasting: ClassVar[tuple[str, ...]] = (DEAD,)  # the conditions that go on to the next fight
    aspects: ClassVar[tuple[Aspect, ...]] = ()  # of a roll, that the GM can change
    adjustable: ClassVar[tuple[str, ...]] = ()  # their names; a game may declare just these
    has_nonlethal: ClassVar[bool] = True  # its rules tell lethal damage from the rest
    usually_lethal: ClassVar[bool] = False  # the GM's damage is, unless they say otherwise

    # Sheets

    skill_level: ClassVar[Whole] = Whole(0, 100)
    # Fields that bear on a hold and can be left out. They are offered beside any that cannot.
    hold_fields: ClassVar[tuple[str, ...]] = ()
    stat_blocks: ClassVar[Layout | None] = None  # how its books lay out a creature

    # Words and print

    credit: ClassVar[str] = ""  # what the licence of its sources asks to be said
    check_help: ClassVar[str] = ""  # how to write the stat of a check
    roll_names: ClassVar[Mapping[str, str]] = {}  # by key, where that is not the table's word
    # What people say for a move at the prompt, and the phrase that it stands for. "trip|shove" is
    # the first of those that is open, or else the last.
    slang: ClassVar[Mapping[str, str]] = {}
    charted_grips: ClassVar[tuple[str, ...]] = ()  # those with their own place on the flow chart

    # Studies

    opening_move: ClassVar[str] = "grapple"  # how a duel starts
    duel_endings: ClassVar[tuple[Literal["tied", "reversed"], ...]] = ()  # besides free and out
    fleeting: ClassVar[tuple[str, ...]] = ()  # conditions that last one action in a duel
    # In a simulation, the first of these moves that is legal, with the weapon that does the most
    # damage. One written "strike:armed" is passed over unless a weapon does better than none.
    usual_plan: ClassVar[tuple[str, ...]] = ()
    # A promise that makes duels far quicker: no move heals, and no rule looks at damage but the
    # one that puts a fighter out, which ends their holds.
    damage_only_knocks_out: ClassVar[bool] = False

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if "aspects" in vars(cls):
            cls.adjustable = tuple(name for each in cls.aspects for name in (each.name, *each.also))
        elif "adjustable" in vars(cls):
            cls.aspects = tuple(map(Aspect.named, cls.adjustable))

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """A study sends its game to other processes. Each makes its own, with its own caches."""
        return type(self), ()

    # Hooks: rules of play

    @abstractmethod
    def make_hold(self, scene: Scene[F, I, H, R], grip: str) -> H:
        """The actor's hold on the target as the GM writes it, of the sort that the move needs."""

    def make_bond(self, fight: Fight[F, I, H, R], held: str, grip: str | None = None) -> H:
        """A bond as the GM writes it, or the usual one. It is read as a hold on oneself."""
        hold = self.make_hold(Scene(fight, "", held, held), grip or self.hold_policy.usual_bond)
        return replace(hold, holder=NO_HOLDER)

    def check(
        self, table: Table, scene: Scene[F, I, H, R], stat: str, against: str | None
    ) -> Outcome:
        """Any other roll of the actor's `stat`, perhaps against one of the target's."""
        raise IllegalMove(f"{self.title} has no rolls but its moves.")

    def healing(self, fighter: F, amount: int) -> Sequence[Effect]:
        """What so much healing does."""
        return (Heal(fighter.name, amount),)

    def costs_action(self, scene: Scene[F, I, H, R], move: Move) -> bool:
        return not move.free

    # Hooks: sheets

    def fields(self, house: R) -> Sequence[Field]:
        """The fields of a sheet."""
        return list(declared_fields(self.fighter).values())

    def own_skill(self, name: str, level: object, helps: Iterable[str]) -> Skill:
        """A skill of a sheet's own. It helps a move, a roll, or one roll of one move."""
        rolls = [[m.name, *m.rolls, *(f"{m.name}.{key}" for key in m.rolls)] for m in self.moves]
        known = dict.fromkeys(name for names in rolls for name in names)
        helped = tuple(pick(roll, known, "move or roll") for roll in helps)
        return Skill(name, self.skill_level.read(level), helped)

    def bestiary(self, house: R) -> Bestiary | None:
        """The monsters that come with the game. It is asked only when a name is in no roster."""
        return None

    def example(self) -> Path:
        """A roster to try: the example.toml beside the module that defines the game."""
        return Path(inspect.getfile(type(self))).with_name("example.toml")

    # Hooks: words and print

    def title_under(self, house: R) -> str:
        """The title, with any house rule that makes it another game to its players."""
        return self.title

    def charts(self, house: R) -> Sequence[Listing]:
        """The tables that the rules look things up on."""
        return ()

    def party_tables(self, fighters: Sequence[F]) -> Sequence[Listing]:
        """What the game shows the GM about a party. Never for players."""
        return ()

    def charting(self, scene: Scene[F, I, H, R], move: Move) -> Charting:
        """Whether a move is on the flow chart here."""
        return "if-legal"

    # Hooks: studies

    def own_opening(self, fighter: F) -> str | None:
        """How this fighter starts a duel, such as "strike:Bite", if not with the opening move."""
        return None

    def repeats(self, scene: Scene[F, I, H, R], move: Move) -> int:
        """How many times a holder's move is rolled in one exchange of a duel."""
        return 1

    def is_idle(self, scene: Scene[F, I, H, R], move: Move) -> bool:
        """Whether a move can never beat waiting in a duel, so that best play need not try it."""
        return False

    def is_usual(self, scene: Scene[F, I, H, R], move: Move) -> bool:
        """Whether a move of the usual plan suits this fighter now."""
        return True

    def gist(self, hold: H, house: R) -> H:
        """A hold less what no rule will look at again, so that a duel has fewer states."""
        return hold

    # Worked out from the above, and not for a game to override

    @property
    def favoured(self) -> tuple[str, ...]:
        """The names of the opening move and of the usual plan's moves."""
        return self.opening_move, *(step.partition(":")[0] for step in self.usual_plan)

    def move(self, name: str, *, prefix: bool = False) -> Move:
        moves = self._moves
        return moves.get(name) or moves[pick(name, moves, f"{self.title} move", prefix=prefix)]

    def decision(self, key: str) -> Decision:
        """What the choices with this key are for."""
        return self._decisions.get(key) or Decision(key)

    def roll_words(self, key: str) -> str:
        """What the table calls the roll with this key."""
        return self.roll_names.get(key) or key.replace("-", " ")

    def reactions(self) -> list[str]:
        """The keys of the choices that a fighter's standing answer covers."""
        keys = dict.fromkeys(key for move in self.moves for key in move.choices)
        return [key for key in keys if self.decision(key).purpose in ("defence", "resistance")]

    def settle(self, fight: Fight[F, I, H, R], effects: Iterable[Effect]) -> Settled:
        return self._settlers.settle(fight, effects)

    @cached_property
    def _settlers(self) -> Settlers:
        word = self.hold_policy.bonds
        binding = [marks_become_bonds(word, self.make_bond)] if word else []
        return Settlers(*binding, *self.settlers, self.timekeeper.settler)

    @cached_property
    def timekeeper(self) -> Timekeeper:
        free = {move.name for move in self.moves if move.free}
        return Timekeeper(self.durations, self.turns.step, self.conditions, free)

    @property
    def geometry(self) -> Geometry:
        return self.fighter.geometry

    @cached_property
    def catalogue(self) -> Mapping[str, Rule]:
        """Every rule, by id."""
        chapters = [rule for chapter in self.chapters for rule in chapter.rules]
        return {rule.id: rule for rule in chapters + [r for m in self.moves for r in m.rules]}

    @cached_property
    def _decisions(self) -> dict[str, Decision]:
        return {decision.key: decision for decision in (*SHARED, *self.decisions)}

    @cached_property
    def _moves(self) -> dict[str, Move]:
        return {move.name: move for move in self.moves}
