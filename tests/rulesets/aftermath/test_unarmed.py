"""The Unarmed Combat chart. With a BCS of 10, Ann's holds have 1.5 times her d10."""

import pytest

TRAINED = "uc=10"


@pytest.mark.parametrize("move", ["uc-grapple", "uc-throw"])
def test_the_chart_is_for_the_trained_who_are_not_held(aftermath, move):
    bout = aftermath(Ann=TRAINED, Bo="oda=2", Cy="uc=0")
    assert "no Unarmed Combat" in bout.refusal(f"{move} Cy Bo")
    assert bout.do(f"{move} Ann Bo", "9") == "missed"
    assert "must get free" in bout.hold("Cy", "Ann", "chest").refusal(f"{move} Ann Bo")


def test_pressing_takes_a_trained_hold_and_a_free_holder(aftermath):
    bout = aftermath(Ann=TRAINED).hold("Ann", "Bo", "neck").hold("Ann", "Di", "uc:neck")
    assert "no Unarmed Combat" in aftermath(Cy="uc=0").hold("Cy", "Bo", "uc:neck").refusal(
        "press Cy Bo"
    )
    assert "made with uc-grapple" in bout.refusal("press Ann Bo", force=True)
    assert "must get free" in bout.hold("Cy", "Ann", "chest").refusal("press Ann Di")


@pytest.mark.parametrize("location", ["left-leg", "chest"])
def test_a_limb_or_the_chest_takes_the_effect_less_armour_as_subdual(aftermath, location):
    bout = aftermath(Ann=f"{TRAINED} conditions=dazed", Bo="armor=1 item=Knife drt=99")
    assert (
        bout.do("uc-grapple Ann Bo", f"5 / {location} / 3") == f"held location={location} damage=4"
    )
    for _ in range(2):
        assert bout.do("press Ann Bo", "10").result == "held"
    assert (bout["Bo"].damage, bout["Bo"].lethal, bout.items("Bo")) == (4 + 14 + 14, 0, ["Knife"])


def test_an_arm_drops_what_it_holds_once(aftermath):
    bout = aftermath(Ann=TRAINED, Eve={"items": ["Knife", "Torch"]}).place(Eve="1,1")
    bout.do("uc-grapple Ann Eve", "5 / right-arm / 1")
    assert bout.items("Eve") == ["Torch"]
    bout.do("press Ann Eve", "1")
    assert (bout.items("Eve"), bout.ground) == (["Torch"], {"Knife": "1,1"})
    assert bout.do("uc-grapple Ann Bo", "5 / left-arm / 1").result == "held"


def test_an_arm_hold_walks_the_victim_a_hex(aftermath):
    bout = aftermath(Ann=TRAINED).place(Ann="0,0", Bo="1,0")
    for grip in ("left-arm", "uc:left-leg"):
        assert "Leading takes" in bout.hold("Ann", "Bo", grip).refusal("lead Ann Bo")
    bout.hold("Ann", "Bo", "uc:left-arm").do("lead Ann Bo", direction="se")
    assert (bout.at("Ann"), bout.at("Bo"), bout["Ann"].spent) == ("0,1", "1,1", 1)
    assert "Cy has hold of Bo" in bout.hold("Cy", "Bo", "neck").refusal("lead Ann Bo")


@pytest.mark.parametrize("location", ["head", "neck"])
def test_damage_above_hlh_in_one_head_or_neck_hold_shocks(aftermath, location):
    bout = aftermath(Ann=TRAINED, Bo="armor=1")
    bout.do("uc-grapple Ann Bo", f"5 / {location} / 10")
    assert bout.do("press Ann Bo", "3").result == bout.do("press Ann Bo", "2").result == "held"
    assert bout["Bo"].damage == 20
    assert bout.do("press Ann Bo", "1") == f"shocked location={location} damage=1"
    assert (bout.conditions("Bo"), bout["Bo"].damage) == ({"unconscious", "prone"}, 21)


def test_a_new_hold_starts_the_count_again(aftermath):
    bout = aftermath(Ann=TRAINED)
    for _ in range(2):
        assert bout.do("uc-grapple Ann Bo", "5 / neck / 9").result == "held"
        bout.do("release Ann Bo")


def test_a_pin_location_is_a_miss_unless_the_target_is_prone(aftermath):
    bout = aftermath(Ann=TRAINED)
    assert (bout.do("uc-grapple Ann Bo", "5 / abdomen"), bout.holds) == ("missed", [])


def test_effects_above_str_pin_without_damage_until_the_hold_ends(aftermath):
    bout = aftermath(Ann=TRAINED, Bo="conditions=prone armor=5")
    ruled = bout.do("uc-grapple Ann Bo", "5 / abdomen / 8")
    assert (ruled.result, ruled.text) == ("held", "Ann has Bo in a lock on the abdomen.")
    assert bout.do("press Ann Bo", "1").result == "pinned"
    assert (bout.holds, bout["Bo"].damage) == (["Ann pins Bo abdomen"], 0)
    assert bout.legal("Bo", "Ann") == set()
    bout.hold("Cy", "Bo", "head").do("release Cy Bo")
    assert bout.conditions("Bo") == {"prone", "pinned"}
    assert bout.do("release Ann Bo").followed == ["Bo is no longer pinned."]


def test_a_pin_that_the_gm_marked_outlasts_a_hold(aftermath):
    bout = aftermath(Bo="conditions=pinned").hold("Ann", "Bo", "head")
    bout.do("release Ann Bo")
    assert bout.conditions("Bo") == {"pinned"}


@pytest.mark.parametrize(
    ("dice", "result", "conditions", "damage"),
    [
        ("1", "staggered", {"staggered"}, 0),
        ("2", "dazed", {"dazed"}, 0),
        ("3", "dazed", {"dazed"}, 0),
        ("4 / 5", "thrown unhurt", {"prone"}, 0),
        ("6 / 6", "thrown dazed", {"prone", "dazed"}, 0),
        ("7 / 5 / 8", "thrown unhurt", {"prone"}, 8),
        ("9 / 6 / 8", "thrown dazed", {"prone", "dazed"}, 8),
        ("10 / 5 / 8 / 10", "thrown unhurt", {"prone"}, 8),
        ("10 / 5 / 8 / 11", "thrown unconscious", {"prone", "unconscious"}, 8),
        ("10 / 6 / 8 / 11", "thrown unconscious", {"prone", "unconscious", "dazed"}, 8),
    ],
)
def test_each_row_of_the_throw(aftermath, dice, result, conditions, damage):
    bout = aftermath(Ann=TRAINED, Bo="armor=9").place(Bo="2,2")
    ruled = bout.do("uc-throw Ann Bo", f"10 / chest / {dice}")
    assert f"{ruled.result} {ruled.figures.get('harm', '')}".strip() == result
    assert (bout.conditions("Bo"), bout["Bo"].damage, bout["Bo"].lethal) == (conditions, damage, 0)
    assert ("damage" in ruled.text, bout.at("Bo")) == (damage > 0, "2,2")


def test_a_crit_throws_ten_harder(aftermath):
    ruled = aftermath(Ann=TRAINED).do("uc-throw Ann Bo", "1 / chest / 1 / 5 / 1 / 10")
    assert "The effect number is 11, with 10 for the crit." in ruled.notes


def test_a_leg_makes_it_a_sweep_in_name_only(aftermath):
    for location, sweep in (("left-leg", True), ("left-arm", False)):
        ruled = aftermath(Ann=TRAINED).do("uc-throw Ann Bo", f"10 / {location} / 2")
        assert (ruled, "sweep" in ruled.notes[0]) == ("dazed", sweep)


@pytest.mark.parametrize(("dice", "result"), [("4 / 3", "staggered"), ("5 / 1", "thrown")])
def test_the_trained_break_the_fall_on_an_averaged_bcs(aftermath, dice, result):
    bout = aftermath(Ann=TRAINED, Bo="uc=9")
    assert bout.do("uc-throw Ann Bo", f"10 / chest / 4 / {dice}").result == result


def test_the_unconscious_do_not_break_a_fall(aftermath):
    bout = aftermath(Ann=TRAINED, Bo="uc=9 conditions=unconscious")
    assert "break-fall" not in bout.do("uc-throw Ann Bo", "10 / chest / 3").rolls


def test_a_pin_ends_when_the_gm_changes_the_hold(aftermath):
    bout = aftermath(Ann=TRAINED, Di="conditions=prone")
    assert bout.do("uc-grapple Ann Di", "5 / abdomen / 4").result == "pinned"
    assert bout.hold("Ann", "Di", "neck").conditions("Di") == {"prone"}


@pytest.mark.parametrize(
    ("strength", "blow", "held", "die"), [(99, "kick", False, "2d10+2"), (0, "hand", True, "0")]
)
def test_a_blow_stays_within_the_groups(aftermath, strength, blow, held, die):
    bout = aftermath(Eve=f"str={strength} uc=20")
    if held:
        bout.hold("Bo", "Eve", "chest")
    ruled = bout.do("uc-strike Eve Bo", "2 / head" + " / 1 1" * bool(strength), blow=blow)
    assert ruled.needs("damage") == die
