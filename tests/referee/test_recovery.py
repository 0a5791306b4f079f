"""`tussle recover`."""

import shutil
from pathlib import Path
from random import Random

import pytest

from tests.fights import ANN, BO, fight_of, saved, texts
from tests.support import document, output, refusal
from tussle.errors import IllegalMove
from tussle.referee.commands import Do, Heal, Hurt, Redo, Replay, Undo
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import Seat
from tussle.referee.storage.recovery import recover


def played(folder, *commands):
    path = saved(folder, ANN, BO)
    with Referee.open(path) as referee:
        for command in commands:
            referee.submit(command)
    return path


def everything(path):
    with Referee.open(path) as referee:
        return referee.view(), referee.log(), referee.identity


def spoil(path, old, new):
    data = path.read_bytes()
    assert old in data and len(old) == len(new)
    path.write_bytes(data.replace(old, new))


def damage(referee):
    return [fighter.damage for fighter in referee.fight.fighters.values()]


def test_the_error_names_the_command_and_a_flipped_bit_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = played(tmp_path, Hurt("Ann", 7), Hurt("Bo", 1))
    whole = everything(path)
    spoil(path, b'"amount":7', b'"amount":6')
    damaged = path.read_bytes()
    assert "`tussle recover test.fight`" in " ".join(refusal("log", "test.fight").split())
    assert "A flipped bit was put right in entry 2." in output("recover", "test.fight")
    assert everything(tmp_path / "test-recovered.fight") == whole
    assert path.read_bytes() == damaged
    assert "already exists" in refusal("recover", "test.fight")


def test_whatever_bit_flips_nothing_false_comes_back_and_nearly_always_all_does(tmp_path):
    grapple = Do("grapple", "Ann", "Bo", dice="7 7 / 1 1")
    path = played(tmp_path, grapple, *(Hurt("Ann", n) for n in (1, 2, 4)), Undo(), Hurt("Bo", 1))
    good, rng, whole, perfect = path.read_bytes(), Random(2), everything(path), 0
    for number, at in enumerate(rng.sample([at for at, byte in enumerate(good) if byte], 60)):
        path.write_bytes(good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1 :])
        recover(path, new := tmp_path / f"{number}.fight")
        perfect += everything(new)[:2] == whole[:2]
        with Referee.open(new) as referee:
            assert damage(referee) in ([0, 0], [1, 0], [3, 0], [7, 0], [3, 1])
    assert perfect >= 54


def test_lost_text_leaves_a_gap_in_the_gms_log_and_the_fight_as_it_was(tmp_path):
    path = played(tmp_path, Hurt("Ann", 7), Hurt("Bo", 1))
    spoil(path, b'"amount":7', b"\0" * 10)
    assert document("recover", path, "-o", tmp_path / "new")["without_text"] == [2]
    with Referee.open(tmp_path / "new") as referee:
        assert damage(referee) == [7, 1]
        assert texts(referee.log()[1:2]) == ["This entry's text was lost."]
        assert "lost" not in str(referee.log(Seat("Ann")))
        referee.submit(Undo())
        referee.submit(Undo())
        assert damage(referee) == [0, 0]
        with pytest.raises(IllegalMove, match="was lost"):
            referee.submit(Replay(2))


def test_what_built_on_lost_effects_is_undone_and_can_be_replayed(tmp_path):
    later = Hurt("Bo", 2), Hurt("Bo", 4), Undo(), Hurt("Bo", 8), Undo(), Redo()
    path = played(tmp_path, Hurt("Ann", 1), Hurt("Ann", 7), *later)
    spoil(path, b'"name":"Ann","damage":7', b"#" * 23)
    found = recover(path, tmp_path / "new")
    assert (found.without_effects, found.undone) == ([3], [3, 4, 7])
    with Referee.open(tmp_path / "new") as referee:
        assert (damage(referee), referee.view().can_redo) == ([1, 0], False)
        referee.submit(Replay())
        assert damage(referee) == [1 + 7, 2 + 8]


@pytest.fixture
def long(tmp_path):
    with fight_of(ANN, BO) as referee:
        referee.submit(Hurt("Bo", 7))
        for _ in range(55):
            referee.submit(Hurt("Ann", 2))
            referee.submit(Heal("Ann", 2))
        referee.submit(Hurt("Ann", 3))
        referee.save_as(tmp_path / "long")
    return tmp_path / "long"


def wipe_page(path, at):
    data, start = path.read_bytes(), at // 4096 * 4096
    path.write_bytes(data[:start] + bytes(4096) + data[start + 4096 :])


def test_the_page_that_leads_to_every_entry_can_be_lost_and_nothing_with_it(long):
    whole = everything(long)
    assert long.read_bytes()[2 * 4096] == 5  # to SQLite, a page that only points to others
    wipe_page(long, 2 * 4096)
    recover(long, long.with_name("new"))
    assert everything(long.with_name("new")) == whole


def test_a_later_snapshot_keeps_the_present_and_undo_stops_at_it(long):
    # Some builds of SQLite leave a stale copy on the page that the row has moved on from.
    wipe_page(long, long.read_bytes().rindex(b'[{"type":"Hurt","name":"Bo","damage":7'))
    assert 2 in recover(long, long.with_name("new")).without_effects
    with Referee.open(long.with_name("new")) as referee:
        assert damage(referee) == [3, 7]
        assert "Ann" in texts(referee.log(Seat("Ann")))[-1]
        with pytest.raises(IllegalMove, match="nothing to undo"):
            for _ in range(20):
                referee.submit(Undo())
        assert damage(referee)[1] == 7


def test_a_file_cut_short_gives_its_beginning_and_says_so(long):
    long.write_bytes(long.read_bytes()[:30_000])
    assert "Any entries after" in output("recover", long, "-o", long.with_name("new"))
    with Referee.open(long.with_name("new")) as referee:
        assert referee.revision > 20
        assert damage(referee) in ([0, 7], [2, 7])


def test_a_released_fight_with_no_header_keeps_its_players_links(tmp_path):
    path = Path(shutil.copy(Path(__file__).parent / "fixtures/format-1-oath.fight", tmp_path))
    whole = everything(path)
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    assert "tussle recover" in " ".join(refusal("show", path).split())
    recover(path, tmp_path / "new")
    assert everything(tmp_path / "new") == whole


@pytest.mark.parametrize("data", [b"", b"name,strbod\n" * 2000])
def test_what_was_never_a_fight_makes_no_file(tmp_path, data):
    (path := tmp_path / "notes").write_bytes(data)
    assert "Nothing in" in refusal("recover", path)
    assert list(tmp_path.iterdir()) == [path]
