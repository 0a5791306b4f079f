"""A ruling shows its working, and a refusal names the right fighter and the mend."""

import pytest

from tests.rulesets.bout import Bout, Ruled
from tussle.referee.commands import Set
from tussle.referee.secrecy.viewer import Seat

OATH = {
    "Ann": "strbod=4 prebod=5 health=3 item=Bow item-multiplier=1.5 item-damage=6",
    "Bo": "strbod=3 prebod=3 health=2 toughness=1 item=Rod react=never",
    "Cy": "strbod=6 prebod=4 health=4 react=never",
}
AFTERMATH = {
    "Ann": "str=16 dft=15 hlh=13 brawling=8 uc=10 item=snare item-multiplier=1.5",
    "Bo": "str=12 dft=10 hlh=20 brawling=12 armor=2 item=Bite item-damage=1d4 zombie=yes",
    "Cy": "str=30 dft=4 hlh=10 brawling=10 firearm=9 conditions=prone",
}


def staged(game, holds):
    house = "zombies=on break-out-modifier=2" if game == "aftermath" else ""
    bout = Bout(game, house, **(OATH if game == "oath" else AFTERMATH))
    for hold in filter(None, holds.split(", ")):
        bout.hold(*hold.split())
    return bout


def rows(text):
    """Blocks of "holds | move | dice", each with the lines expected under it."""
    blocks = [block.strip().splitlines() for block in text.strip().split("\n\n")]
    return [
        pytest.param(*map(str.strip, head.split("|")), [line.strip() for line in lines], id=head)
        for head, *lines in blocks
    ]


OATH_WORKING = """
    | grapple Ann Bo | =2
    Net 2; a hold needs 1.
    Ann holds Bo, with a hold of 2.

    Bo Ann 3 | break-out Ann Bo | =2
    Net 2 against a hold of 3.
    Ann loosens Bo's hold to 1.

    Ann Bo 3 | tighten Ann Bo | =2
    2 against a hold of 3; the higher stands.
    Ann finds no better hold on Bo.

    Cy Ann carried | strike Cy Bo | =2
    Net 2; a hit needs 1.
    The load takes 3 from the StrBod added to damage.
    Damage: 2 × 1 + 3 − toughness 1 gives 4.
    Cy strikes Bo for 4 damage.

    | shoot Ann Cy | =3
    Net 3; a hit needs 1.
    The Bow adds 6 in place of StrBod.
    Damage: 3 × 1.5 + 6 gives 11.
    Ann shoots Cy with the Bow for 11 damage.

    | grab Ann Bo | =0
    Net 0; a touch needs 1.
    Ann goes for Bo's Rod, and misses.

    | disarm Ann Bo | =3 / =2
    Net 3, which Bo must match to keep the Rod.
    Bo is 1 short, so it flies that far.
    Ann knocks the Rod from Bo's grip. It flies 1 hex.

    | throw Ann Bo | =0
    Net 0; a throw needs 1.
    Ann tries to throw Bo, and misses.

    | throw Ann Bo | =1 / =2 / =2
    It connects, so both roll StrBod, with Unarmed Combat.
    A tie, which counts as stood.
    Ann gets a grip, but Bo stands firm.

    | lift Ann Bo | =2
    With Health 2, Bo takes 2 successes.
    Ann lifts Bo, and holds down 2 dice.

    Ann Bo 1 | haul Ann Bo |
    A hold of 1 takes that many dice, and no roll.
    Ann lifts Bo, and holds down 1 die.
"""

AFTERMATH_WORKING = """
    | strike Ann Bo snare | 2 / head / 7
    The snare multiplies it by 1.5.
    11 less armour 2 on the head is 9.
    Of 9 damage, 2 is lethal.
    Ann hits Bo in the head with the snare for 9 damage.

    | strike Bo Ann Bite | 2 / neck / 3
    The Bite has its own dice, which are all lethal.
    Bo hits Ann in the neck with the Bite for 3 damage.

    | fire Cy Bo | 2 / head
    To have the damage rolled, give the gun its dice on the sheet.
    Bo's armour there stops 2 of it.
    Cy shoots Bo in the head. The gun has no dice, so the GM must enter the damage.

    Bo Cy head | pry Ann Bo | 9
    Ann needs a STR AST.
    Ann cannot shift Bo's hold.

    Ann Bo head | fall Bo Ann | 2 / 5 / 3 / 20
    Ann's d6 less Bo's is -3.
    Ann and Bo fall, with Bo on top. Ann is dazed, and Bo is unconscious.

    Ann Bo left-leg | takedown Ann Bo | 5 / 4
    The higher die wins, and the hold stays.
    Ann takes Bo down. Bo is prone, and still held.

    | uc-grapple Ann Bo | 2 / abdomen
    The abdomen is a pin, and Bo is not prone.
    Ann tries for a hold on Bo, and misses.

    | uc-grapple Ann Cy | 2 / abdomen / 4
    4 × (1 + 10/20) is an effect of 6.
    That makes 6; a pin is past STR 30.
    Ann has Cy in a lock on the abdomen.

    | uc-grapple Ann Cy | 2 / neck / 7
    7 × (1 + 10/20) is an effect of 11.
    That makes 11; shock is past HLH 10.
    Ann's hold on the neck does 11 damage, and puts Cy out.

    | uc-grapple Ann Bo | 2 / left-arm / 2
    2 × (1 + 10/20) is an effect of 3.
    3 less armour 2 on the left-arm is 1.
    Ann has Bo in a lock on the left arm, for 1 subdual damage.

    | uc-throw Ann Bo | 2 / head / 4 / 5
    The effect number is 4.
    Ann throws Bo. Bo is prone.

    | uc-throw Ann Bo | 2 / head / 7 / 6 / 3
    The effect number is 7.
    Ann throws Bo, for 3 subdual damage. Bo is prone and dazed.

    | snare Ann Bo | chest
    A snare gets no purchase on the chest.
    Ann's snare misses Bo.
"""


def resolved(game, holds, phrase, dice):
    return staged(game, holds).do(phrase, dice, weapon=(phrase.split()[3:] or [None])[0])


@pytest.mark.parametrize(("holds", "phrase", "dice", "lines"), rows(OATH_WORKING))
def test_oath_shows_its_working(holds, phrase, dice, lines):
    ruled = resolved("oath", holds, phrase, dice)
    assert [*ruled.notes, ruled.text] == lines


@pytest.mark.parametrize(("holds", "phrase", "dice", "lines"), rows(AFTERMATH_WORKING))
def test_aftermath_shows_its_working(holds, phrase, dice, lines):
    ruled = resolved("aftermath", holds, phrase, dice)
    assert [*ruled.notes, ruled.text] == lines


TERMS = """
    oath | Cy Bo carried | lift Cy Ann | =0
    Cy's lift: StrBod 6, 2 dice held down

    oath | Cy Ann carried | slam Ann Bo | =0
    Ann's attack: PreBod 5, slam: difficulty 9, carried: +1 difficulty

    oath | | grab Ann Bo | =0
    Ann's attack: PreBod 5, Rod: difficulty 9

    aftermath | Bo Ann head | break-out Ann Bo | 2
    Ann's escape: STR 16: AST 8, house rule: +2

    aftermath | Ann Bo head | strike Bo Ann Bite | 2 / head / 1
    Bo's attack: Brawling BCS 12, held: −5
    Bo's location: Tussle's own table
    Bo's damage: Bite

    aftermath | Bo Ann head | uc-strike Ann Bo | 2 / head / 1
    Ann's attack: Unarmed Combat BCS 10, held: halved
    Ann's location: Tussle's own table
    Ann's damage: STR 16: effect die, group -1
"""


@pytest.mark.parametrize(("game", "holds", "phrase", "dice", "lines"), rows(TERMS))
def test_each_roll_says_whose_it_is_and_what_went_into_it(game, holds, phrase, dice, lines):
    ruled = resolved(game, holds, phrase, dice)
    told = [
        f"{roll.who}'s {key}: {', '.join(ruled.terms(key))}" for key, roll in ruled.rolls.items()
    ]
    assert told == lines


REFUSALS = """
    oath | | shoot Bo Ann
    Bo has nothing to shoot with.

    oath | | squeeze Ann Bo
    Ann has no hold on Bo. Grapple them first.

    oath | | release Ann Bo
    Ann has no hold on Bo.

    oath | | break-out Ann Bo
    Ann is not held by Bo.

    oath | | pry Ann Bo
    Bo holds nobody else.

    oath | | put-down Ann Bo
    Ann is not carrying Bo.

    oath | Ann Bo carried | lift Ann Bo
    Ann is already carrying Bo.

    oath | Ann Bo carried | move Bo
    Bo is being carried.

    oath | Ann Bo 1 | move Ann
    Ann holds Bo, and must haul or release them to move.

    oath | Ann Bo 1 | grapple Ann Bo
    Ann already holds Bo.

    aftermath | | fire Ann Bo
    Ann has no firearm BCS.

    aftermath | | uc-strike Bo Ann
    Bo has no Unarmed Combat.

    aftermath | | break-out Ann Bo
    Ann is not held by Bo.

    aftermath | | pry Ann Bo
    Bo holds nobody else.

    aftermath | | fall Ann Bo
    Ann and Bo are not in a hold.

    aftermath | | choke Ann Bo
    Ann has no hold on Bo.

    aftermath | | snare Cy Bo
    Cy has no snare to spare.

    aftermath | | lock Ann Bo
    Ann has not snared Bo.

    aftermath | Ann Bo locked:head | lock Ann Bo
    Bo is locked in already.

    aftermath | Ann Bo locked:head | break-out Bo Ann
    Bo is locked in the snare.

    aftermath | Ann Bo snare:head | strike Bo Ann
    The snare keeps Ann out of Bo's reach.

    aftermath | Ann Bo head | grapple Ann Bo
    Ann already has hold of Bo.

    aftermath | Bo Ann head | grapple Ann Cy
    Ann is held, and must get free first.

    aftermath | Ann Bo head | takedown Ann Bo
    That takes a hold on the leg, and this is on the head.

    aftermath | Cy Bo locked:head | lead Cy Bo
    Cy is prone, and must stand first.
"""


@pytest.mark.parametrize(("game", "holds", "phrase", "lines"), rows(REFUSALS))
def test_a_refusal_names_the_fighters(game, holds, phrase, lines):
    assert staged(game, holds).refusal(phrase).startswith(lines[0])


@pytest.mark.parametrize("game", ["oath", "aftermath"])
def test_a_target_out_of_reach_is_named(game):
    refusal = staged(game, "").place(Ann="0,0", Bo="3,0").refusal("strike Ann Bo")
    assert refusal.startswith("Bo is 3 hexes away.")


@pytest.mark.parametrize(
    ("game", "holds", "phrase", "dice", "needs"),
    [
        ("oath", "", "strike Ann Bo", "=0", {"attack": True}),
        ("oath", "", "grab Ann Bo", "=0", {"attack": False}),
        ("aftermath", "", "strike Ann Bo", "20", {"attack": False}),
        ("aftermath", "Ann Bo left-arm", "disarm Ann Bo", "5 / 20", {"effect": False}),
    ],
)
def test_a_players_own_roll_keeps_back_what_an_npcs_numbers_went_into(
    game, holds, phrase, dice, needs
):
    bout = staged(game, holds)
    bout.gm(Set("Bo", {"npc": "yes", "item-kind": "held"}))
    bout.do(phrase, dice)
    seen = Ruled(bout.referee.log(Seat("Ann"))[-1])
    assert {key: bool(roll.needs) for key, roll in seen.rolls.items()} == needs
