"""What one server looks after: a single fight, or a folder of them with one open at a time."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from tussle.campaign.links import Keyring, keys_in
from tussle.campaign.party import Party
from tussle.engine.fight import Fight
from tussle.engine.fighter import Fighter
from tussle.engine.kinds import Name
from tussle.engine.ruleset import Ruleset
from tussle.errors import NotAllowed, TussleError, UnreadableInput
from tussle.exports.discord import Poster, check_webhook
from tussle.home import write_privately
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import GM, Seat
from tussle.referee.storage.recovery import Recovered, recover
from tussle.rulesets import rulesets
from tussle.web.serving.open_fight import OpenFight
from tussle.web.serving.saved_fights import DeletedFight, SavedFight, SavedFights, described

_LAST_POST = 0.4  # seconds to wait for Discord, so that Ctrl-C is quick
_LOG = logging.getLogger(__name__)


class ServedFights:
    """`data` is the user's data folder. With a `fight`, the GM's link reaches that one alone,
    and then each new fight that they take its party on to.
    """

    def __init__(self, data: Path, fight: Path | None = None) -> None:
        self.folder = None if fight else data / "fights"
        self.lan_url: str | None = None  # where phones reach it, if they can
        self.public_url: str | None = None  # where everyone does, behind a proxy
        self.poster: Poster | None = None
        self._webhook: str | None = None
        self._keys = keys_in(data)
        self._last_opened = self._keys / "open"
        self._lock = RLock()
        self.open_fight = OpenFight(fight, self._keys) if fight else None
        self._gm_keyring = (
            self.open_fight.keyring if self.open_fight else Keyring(self._keys / "gm.json")
        )
        if not fight:
            # Phones that were at the table before a restart come back without the GM's help.
            with suppress(OSError, UnicodeError, TussleError):
                self.open(self._last_opened.read_text("utf-8"))

    @property
    def game(self) -> Ruleset:
        """For a page that names none: the open fight's, or else the first."""
        open_fight = self.open_fight
        return open_fight.referee.ruleset if open_fight else next(rulesets())

    def fight_in(self, game: Ruleset) -> Fight | None:
        """The open fight, if it is of this game."""
        open_fight = self.open_fight
        if open_fight and open_fight.referee.ruleset.id == game.id:
            return open_fight.referee.fight
        return None

    def gm_token(self) -> str:
        return self._gm_keyring.tokens(GM)[0]

    def seat(self, token: str) -> Seat | None:
        if GM in self._gm_keyring.seats(token):
            return GM
        open_fight = self.open_fight
        return open_fight.seat(token) if open_fight else None

    def revoke(self, seat: Seat) -> None:
        if seat.gm:
            self._gm_keyring.revoke(GM)
        elif open_fight := self.open_fight:
            open_fight.revoke(seat)

    def fights(self) -> list[SavedFight]:
        with self._lock:
            return self._saved().listed(self.open_fight.path if self.open_fight else None)

    def deleted(self) -> list[DeletedFight]:
        with self._lock:
            return self._saved().deleted()

    def open(self, name: str) -> OpenFight:
        with self._lock:
            path = self._saved().path(name)
            if not self.open_fight or self.open_fight.path != path:
                return self._put_on_the_table(path)
            return self.open_fight

    def _put_on_the_table(self, path: Path) -> OpenFight:
        # The last fight's file closes by itself, once no request is using it.
        self.open_fight = OpenFight(path, self._keys)
        if self.folder:
            write_privately(self._last_opened, path.stem.encode(errors="replace"))
        self.post_to(self._webhook)
        return self.open_fight

    def create(
        self, name: str, game: Ruleset, fighters: Sequence[Fighter], house: Any
    ) -> OpenFight:
        with self._lock:
            path = self._saved().free_path(Name().read(name))
            Referee.create(path, game, fighters, house).close()
            return self.open(path.stem)

    def party(self, name: str | None) -> Party:
        """Of a saved fight, or with None of the open one."""
        with self._lock:
            if self.open_fight and name in (None, self.open_fight.name):
                return Party.of(self.open_fight.referee, self._keys)
            if name is None:
                raise UnreadableInput("No fight is open. Name the one that the party comes from.")
            return Party.read(self._saved().path(name), self._keys)

    def go_on(self, party: Party, name: str, others: Sequence[Fighter], house: Any) -> OpenFight:
        """To a new fight. At a table that serves one fight, it is saved beside that one."""
        with self._lock:
            beside = self.open_fight.path.parent if self.open_fight else Path()
            path = SavedFights(self.folder or beside, self._keys).free_path(Name().read(name))
            party.start(path, others, house).close()
            return self._put_on_the_table(path)

    def bring(self, party: Party, name: str, *, set_rules: bool) -> OpenFight:
        """The party joins before the fight is opened, so that no phone is left waiting."""
        with self._lock:
            with (
                Referee.open(self._saved().path(name)) as referee,
                party.joining(referee, set_rules=set_rules) as command,
            ):
                referee.submit(command)
            return self.open(name)

    def rename(self, name: str, to: str) -> SavedFight:
        with self._lock:
            saved = self._saved()
            new = saved.path_for_renaming(path := saved.path(name), to)
            with self._off_the_table(path) as was_open:
                saved.move(path, new)
            if was_open:
                self.open(new.stem)
            return described(new, is_open=was_open)

    def copy(self, name: str) -> SavedFight:
        with self._lock:
            return described(self._saved().copy(self._saved().path(name)))

    def delete(self, name: str) -> DeletedFight:
        with self._lock, self._off_the_table(path := self._saved().path(name)):
            return self._saved().delete(path)

    def restore(self, id: str) -> SavedFight:
        """If it was deleted from the table and nothing has taken its place, it goes back there."""
        with self._lock:
            path, was_open = self._saved().restore(id), False
            with suppress(OSError, UnicodeError, TussleError):
                if not self.open_fight and self._last_opened.read_text("utf-8") == path.stem:
                    was_open = bool(self.open(path.stem))
            return described(path, is_open=was_open)

    def purge(self, id: str) -> DeletedFight:
        with self._lock:
            return self._saved().purge(id)

    def recover(self, name: str) -> tuple[str, Recovered]:
        """Gives the name of the new fight, which takes over the players' links."""
        with self._lock:
            saved = self._saved()
            path, new = saved.path(name), saved.free_path(f"{name} recovered")
            found = recover(path, new)
            with Referee.open(new) as referee:
                saved.hand_links_on(referee.identity, path, new)
            return new.stem, found

    @contextmanager
    def _off_the_table(self, path: Path) -> Iterator[bool]:
        """Windows will not move a file that is open. Gives whether it was."""
        open_fight = self.open_fight
        if open_fight is None or open_fight.path != path:
            yield False
            return
        self.open_fight = None
        self.post_to(self._webhook)
        open_fight.referee.close()
        try:
            yield True
        except TussleError:
            self.open(open_fight.name)
            raise

    def post_to(self, webhook: str | None) -> None:
        """Sends the public results of whichever fight is open to Discord. With None, stops."""
        with self._lock:
            self._webhook = None if webhook is None else check_webhook(webhook)
            if self.poster:
                self.poster.stop(_LAST_POST)
            self.poster = None
            if self._webhook and self.open_fight:
                self.poster = Poster(self.open_fight.referee, self._webhook, _LOG.warning).start()

    def close(self) -> None:
        self.post_to(None)
        if self.open_fight:
            self.open_fight.referee.close()

    def _saved(self) -> SavedFights:
        if self.folder is None:
            raise NotAllowed("This table serves one fight. For a list, run `tussle serve` alone.")
        return SavedFights(self.folder, self._keys)
