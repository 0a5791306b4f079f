"""The moves of a chosen pair, as the page lays them out."""

from collections import defaultdict
from collections.abc import Sequence

from tussle.engine.ruleset import Ruleset
from tussle.errors import AmbiguousInput, UnreadableInput
from tussle.referee.options.menu import menu
from tussle.referee.options.targets import likely_targets
from tussle.referee.secrecy.viewer import Viewer
from tussle.referee.views import FighterView, FightView, Option
from tussle.web.pages.asking_for_numbers import Numbers
from tussle.web.pages.roll_call import groups, name_pieces

_MOST_TARGETS = 6  # with a button each, on a phone


class Offer:
    """A page may still have someone picked who has since gone, and then has nobody."""

    def __init__(self, view: FightView, actor: str | None, target: str | None) -> None:
        self._view = view
        self.fighters = {each.name: each for each in view.fighters}
        self.names = name_pieces(view.fighters)
        self.actor = actor if actor in self.fighters else None
        self.others = [each for each in view.fighters if each.name != self.actor]
        self.target = target if target in self.fighters and target != actor else None
        self.usual: list[Option] = []
        self.folded: list[Option] = []
        self.closed: dict[str, list[Option]] = defaultdict(list)  # by the reason
        self.choices: dict[str, str] = {}
        self.problem = ""
        self.numbers: Numbers | None = None  # if any move lacks some

    def fill(
        self, viewer: Viewer, odds: bool, adjust: Sequence[str], choices: dict[str, str]
    ) -> None:
        if self.actor is None or self._view.waiting:
            return
        self.choices = choices
        try:
            found = menu(viewer, self.actor, self.target, odds=odds, adjust=adjust, choices=choices)
        except (UnreadableInput, AmbiguousInput) as problem:
            # An adjustment that is still being typed must not take the moves away.
            self.problem = str(problem)
            found = menu(viewer, self.actor, self.target, odds=False, adjust=adjust)
        self.usual, self.folded = found.usual, found.other
        if any(option.needs for option in found.usual + found.other):
            self.numbers = Numbers(viewer.ruleset, viewer.fight)
        for option in found.closed:
            self.closed[option.reason or ""].append(option)
        if self.target is None and found.only_target in self.fighters:
            self.target = found.only_target

    def choices_for(self, keys: Sequence[str]) -> dict[str, str]:
        return {key: answer for key, answer in self.choices.items() if key in keys}

    @property
    def band(self) -> list[str]:
        """Those numbered alike with the actor."""
        bands = (group.fighters for group in groups(self._view.fighters) if group.alike)
        named = ([each.name for each in band] for band in bands)
        return next((band for band in named if self.actor in band), [])

    def likely_targets(self, game: Ruleset) -> list[FighterView]:
        if self.actor is None:
            return self.others
        me = self.fighters[self.actor]
        return likely_targets(self._view, game.geometry, me, self.target, _MOST_TARGETS)

    def about(self, game: Ruleset, other: FighterView) -> str:
        """What to know before picking a target: that they are down, or else out of reach."""
        me, geometry = self.fighters[self.actor or other.name], game.geometry
        gap = geometry.gap(me, other)
        return other.out or (f"{gap} {geometry.plural}" if gap > (me.cells_of_reach or 1) else "")


def later_rolls(game: Ruleset) -> list[str]:
    """Those that the GM can adjust besides a move's main roll."""
    return list(dict.fromkeys(roll for move in game.moves for roll in move.rolls[1:]))
