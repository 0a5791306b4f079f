"""The party goes on to the next fight."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import tussle
from tests.support import document, output, refusal
from tussle.campaign.links import keyring_of
from tussle.imports.roster import load_roster
from tussle.referee import commands
from tussle.referee.referee import Referee
from tussle.referee.secrecy.viewer import Seat
from tussle.rulesets import ruleset, rulesets

FIXTURES = Path(__file__).parents[1] / "referee" / "fixtures"
WOLVES = 'name,count,place,strbod\nWolf,2,"2,0",3\n'


@pytest.fixture
def last():
    """An Oath fight that has been played, and a roster for the next."""
    Path("wolves.csv").write_text(WOLVES)
    output("new", "last.fight", "--roster", "example:oath")
    return "last.fight"


def fighters(path):
    return {each["name"]: each for each in document("show", path)["fighters"]}


def state(path):
    with Referee.open(Path(path)) as referee:
        return referee.fight


def files():
    return {path: path.read_bytes() for path in Path().glob("*") if path.is_file()}


@pytest.mark.parametrize("how", ["new", "import"])
def test_wounds_items_and_habits_come_and_what_passes_stays(last, how):
    for line in (
        "hurt Ann 7",
        "set Ann dice=real react=never hidden=yes",
        "item give Halberd --to Bram",
        "mark Cleo prone",
        "mark Cleo cursed",
        "mark Cleo winded --until end",
        "place Bram 1,1",
        "hold Guard Ann 2",
    ):
        command, *words = line.split()
        output(command, last, *words)
    before = Path(last).read_bytes()
    if how == "new":
        output("new", "next.fight", "--roster", "wolves.csv", "--party", last)
    else:
        output("new", "next.fight", "--roster", "wolves.csv")
        output("import", "next.fight", "--party", last)

    now = state("next.fight")
    ann, bram, cleo = (now.fighters[name] for name in ("Ann", "Bram", "Cleo"))
    assert set(now.fighters) == {"Ann", "Bram", "Cleo", "Wolf 1", "Wolf 2"}
    assert (ann.damage, ann.dice, ann.react, ann.hidden) == (7, "real", "never", False)
    assert [item.id for item in bram.items] == [("Bram", "Halberd")]
    assert [condition.name for condition in cleo.conditions] == ["cursed"]
    assert (now.holds, bram.place) == ((), None)
    assert Path(last).read_bytes() == before


@pytest.mark.parametrize("game", list(rulesets()), ids=lambda game: game.id)
def test_in_any_game_only_the_lasting_conditions_come_and_no_turn_does(game):
    roster = load_roster(game.example(), ruleset=game)
    with Referee.create(Path("last.fight"), game, roster.fighters, roster.house) as referee:
        party = [each for each in referee.fight.fighters.values() if not each.npc]
        referee.submit(commands.Next())
        passing = [name for name in game.conditions if name not in game.lasting]
        for name in passing:
            referee.submit(commands.Mark(party[0].name, name))
    output("new", "next.fight", "--party", "last.fight")
    assert list(state("next.fight").fighters.values()) == party


@pytest.mark.parametrize("game", list(rulesets()), ids=lambda game: game.id)
def test_in_any_game_wounds_of_any_depth_tell_as_they_did_and_a_rest_heals_them(game):
    def wounds(fight):
        party = (each for each in fight.view().fighters if not each.npc)
        return [(f.name, f.damage, set(f.conditions) - {"prone"}) for f in party]

    output("new", "last.fight", "--roster", f"example:{game.id}")
    fight = tussle.Fight.new(party="last.fight")
    for step in range(20):
        fight.submit(commands.Hurt("players", 3, lethal=step % 3 > 0))
        following = tussle.Fight.new(party=fight)
        assert wounds(following) == wounds(fight)
        following.submit(commands.Heal("players", "all"))
        assert all(
            (hurt, state) == (0, set())
            for _, hurt, state in wounds(following)
            if "dead" not in state
        )


def test_the_fallen_stay_down_until_a_rest_and_the_woken_stay_up(last):
    for name in ("Ann", "Bram"):
        output("hurt", last, name, "99")
    output("mark", last, "Bram", "unconscious", "--off")
    output("mark", last, "Cleo", "dead")
    output("new", "next.fight", "--party", last)
    now = state("next.fight").fighters
    assert [now[name].out for name in ("Ann", "Bram", "Cleo")] == [True, False, True]
    output("heal", "next.fight", "players", "all")
    now = state("next.fight").fighters
    assert [(each.damage, each.out) for each in now.values()] == [(0, False), (0, False), (0, True)]


def test_what_follows_from_an_arrival_is_told_with_it(last):
    output("hurt", last, "Ann", "99")
    output("new", "next.fight", "--party", last)
    with Referee.open(Path("next.fight")) as referee:
        told = {r.text: [line.text for line in r.followed] for r in referee.log()[0].reports}
    assert len(told) > 1
    assert [text for text, followed in told.items() if followed] == ["Ann joins the fight."]


def test_a_worn_item_stays_worn_and_a_dropped_one_is_named(last):
    fight = state(last)
    cleo = fight.fighters["Cleo"]
    worn = replace(cleo, items=(replace(cleo.items[0], wear=2),))
    Referee.create(Path("worn.fight"), ruleset("oath"), [worn]).close()
    output("new", "next.fight", "--party", "worn.fight")
    assert state("next.fight").fighters["Cleo"].items == worn.items

    with tussle.Fight.open(last) as played:
        played.submit(commands.Item("Rapier", "drop"))
        following = tussle.Fight.new(party=played)
    assert "Left in the last fight: Cleo's Rapier." in following.log()[0].notices


def test_a_gun_that_was_left_behind_does_not_fire_in_the_next_fight():
    sheets = "Eli: str=9 firearm=9 item=Rifle", "Fay: str=9 firearm=9"
    played = tussle.Fight.new([tussle.fighter(sheet) for sheet in sheets])
    played.submit(commands.Item("Rifle", "drop"))
    following = tussle.Fight.new(party=played)
    with pytest.raises(tussle.IllegalMove, match="no gun in hand"):
        following.do("fire", "Eli", "Fay")
    assert following.do("fire", "Fay", "Eli", dice="9 / head").result == "hit"


def test_house_rules_come_to_a_new_fight_and_are_offered_to_a_prepared_one():
    output("new", "last.fight", "--roster", "example:aftermath", "--rule", "zombies=on")
    output("new", "same.fight", "--party", "last.fight")
    output("new", "other.fight", "--party", "last.fight", "--rule", "zombies=off")
    for name, flags in (("kept.fight", []), ("set.fight", ["--set-rules"])):
        output("new", name, "--ruleset", "aftermath")
        output("import", name, "--party", "last.fight", *flags)
    rules = [document("show", f"{n}.fight")["rules"] for n in ("same", "other", "kept", "set")]
    assert [each.get("zombies") for each in rules] == ["on", None, None, "on"]


def test_one_undo_takes_the_party_out_and_a_roster_read_later_keeps_their_wounds(last):
    output("hurt", last, "Ann", "7")
    output("new", "next.fight", "--roster", "wolves.csv")
    output("import", "next.fight", "--party", last)
    output("undo", "next.fight")
    assert list(fighters("next.fight")) == ["Wolf 1", "Wolf 2"]
    output("redo", "next.fight")
    output("import", "next.fight", "example:oath")
    assert fighters("next.fight")["Ann"]["damage"] == 7


def test_a_party_that_does_not_fit_is_refused_and_nothing_changes(last):
    Path("clash.csv").write_text("name,npc,strbod\nANN,yes,3\n")
    output("new", "clash.fight", "--roster", "clash.csv")
    output("new", "other.fight", "--ruleset", "aftermath")
    output("new", "renamed.fight", "--roster", "clash.csv")
    output("rename", "renamed.fight", "ANN", "Spy")
    before = files()
    for words, why in [
        ("new next.fight --ruleset aftermath --party last.fight", "two games"),
        ("new next.fight --roster example:aftermath --party last.fight", "two games"),
        (
            "new next.fight --roster clash.csv --party last.fight",
            "use the name 'Ann'",
        ),
        ("new next.fight --party clash.fight", "no player character"),
        ("new next.fight --party nowhere.fight", "no fight nowhere.fight"),
        ("new next.fight --party wolves.csv", "not a Tussle fight"),
        ("new clash.fight --party last.fight", "already exists"),
        ("import other.fight --party last.fight", "two games"),
        ("import clash.fight --party last.fight", "use the name 'Ann'"),
        ("import renamed.fight --party last.fight", "use the name 'Ann'"),
        ("import last.fight --party last.fight", "here already"),
        ("import clash.fight", "or else --party"),
    ]:
        assert why in " ".join(refusal(*words.split()).split()), words
        assert files() == before


@pytest.mark.parametrize("game", ["oath", "aftermath"])
def test_a_fight_saved_by_the_release_gives_up_its_party_and_is_not_touched(game):
    shutil.copy(FIXTURES / f"format-1-{game}-played.fight", "old.fight")
    before = files()
    output("new", "next.fight", "--party", "old.fight")
    wounds = {
        name: each["damage"] for name, each in fighters("old.fight").items() if not each["npc"]
    }
    assert {name: each["damage"] for name, each in fighters("next.fight").items()} == wounds
    Path("next.fight").unlink()
    assert files() == before


def test_python_takes_the_party_on(last):
    wolves = tussle.fighter("Wolf: npc=yes strbod=3 place=2,0")
    with tussle.Fight.new([wolves], party=last, path="next.fight") as following:
        assert [each.name for each in following.view().fighters] == ["Ann", "Bram", "Cleo", "Wolf"]
        prepared = tussle.Fight.new([wolves])
        prepared.bring(following)
    assert [str(each.place) for each in prepared.view().fighters] == ["2,0", "None", "None", "None"]
    with pytest.raises(tussle.TussleError, match="two games"):
        tussle.Fight.new(ruleset="aftermath", party=last)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks a process for each kill")
@pytest.mark.parametrize("command", ["new", "import"])
def test_a_kill_at_any_step_leaves_the_whole_party_with_their_links_or_no_trace(
    last, command, tmp_path
):
    start = tmp_path / "start"
    start.mkdir()
    shutil.copy(last, start)
    if command == "import":
        output("new", start / "next.fight", "--roster", "wolves.csv")
    script = Path(__file__).parents[1] / "killed_at_each_step.py"
    words = [command, "next.fight", "--party", last]
    subprocess.run([sys.executable, script, start, tmp_path / "runs", *words], check=True)

    arrived = []
    for folder in sorted((tmp_path / "runs").iterdir()):
        assert (folder / last).read_bytes() == Path(last).read_bytes()
        following = folder / "next.fight"
        names = list(state(following).fighters) if following.exists() else []
        party = [name for name in names if not name.startswith("Wolf")]
        assert party in ([], ["Ann", "Bram", "Cleo"]), folder
        if party:
            assert anns_token(following) == anns_token(folder / last)
        arrived.append(bool(party))
    assert len(arrived) > 8
    assert (arrived[0], arrived[-1]) == (False, True)


def anns_token(path):
    with Referee.open(path) as referee:
        return keyring_of(path.parent / "links", path, referee.identity).tokens(Seat("Ann"))


@pytest.mark.parametrize("prepared", [False, True])
def test_an_old_roster_does_not_undo_what_the_party_won_and_lost(prepared):
    roster = Path("party.txt")
    roster.write_text("Ann: strbod=4 health=2 item=Sword\nBo: strbod=3 health=2\n")
    output("new", "0.fight", "--roster", roster)
    output("play", "0.fight", stdin="give sword to bo\nitem add Crown to ann\nset bo strbod=5")
    for last, fight in (("0.fight", "1.fight"), ("1.fight", "2.fight")):
        if prepared:
            output("new", fight, "--ruleset", "oath")
        output("import" if prepared else "new", fight, "--party", last)
    roster.write_text(roster.read_text().replace("strbod=4", "strbod=6"))
    output("import", "2.fight", roster)
    party = fighters("2.fight").values()
    assert [(each["items"], each["sheet"]["strbod"]) for each in party] == [
        (["Crown"], 6),
        (["Sword"], 5),
    ]
