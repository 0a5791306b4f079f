import re

from tests.support import output, refusal

ROSTER = "name,npc,str,dft,spd,hlh\n<b>Cy,no,15,20,16,14\nOgre,yes,37,9,9,9\n"


def test_a_players_page_has_their_own_odds_and_nobody_elses_numbers():
    page = output("sheet", "-", "--as", "<b>Cy", stdin=ROSTER)
    assert "&lt;b&gt;Cy" in page and "<b>Cy" not in page
    assert "<b>50.0%</b> held" in page  # DFT 20 has an AST of 10
    assert "<b>35.0%</b> free" in page  # STR 15 has an AST of 7
    assert "Ogre" not in page and "37/18/12" not in page and "The party" not in page


def test_house_rules_change_the_odds_and_are_named():
    page = output("sheet", "-", "--as", "<b>Cy", "--rule", "break-out-modifier=2", stdin=ROSTER)
    assert "<b>45.0%</b> free" in page and "Break-out modifier: 2" in page


def test_the_gm_has_the_party_the_locations_and_a_page_for_each(tmp_path):
    output("new", tmp_path / "f", "--roster", "-", stdin=ROSTER)
    output("sheet", tmp_path / "f", "-o", tmp_path / "gm.html")
    page = (tmp_path / "gm.html").read_text(encoding="utf-8")
    assert page.count("<section>") == 3
    assert "The party" in page and "Hit locations" in page and "37/18/12" in page


def test_a_bare_sheet_says_which_moves_it_lacks_numbers_for():
    assert "these need: grapple" in output("sheet", "-", stdin="name,strbod\nAnn,3\n")


def test_a_pdf_is_made_by_printing(tmp_path):
    assert "print that to PDF" in refusal("sheet", "example:oath", "-o", tmp_path / "a.pdf")


def test_a_move_is_shown_with_the_weapon_that_helps_it():
    page = output("sheet", "example:oath", "--as", "Cleo")
    assert "strike with Rapier" in page
    assert "Rapier skill 3" in page


def test_a_page_shows_the_way_into_bonds_and_out():
    page = output("sheet", "-", "--as", "<b>Cy", stdin=ROSTER)
    free, bound = page.rsplit("You are tied</", 1)
    assert ">tie†<" in free and ">drag†<" in free
    assert "The foe's <b>tie†</b>" in free
    assert "<b>35.0%</b> free" in bound  # DFT 20 has a CST of 7


def test_a_mob_has_one_row_with_the_speed_that_it_is_taken_to_have():
    roster = "name,count,cmb,speed,initiative\nRat,3,1,,17\nRat 4,,2,,\nAnn,,5,20,\n"
    page = output("sheet", "-", "--ruleset", "pf1", stdin=roster)
    party = re.sub(r"(\s*<[^>]+>\s*)+", "|", page[page.index("The party") :])
    assert "|Name|Speed|CMB|Rat ×3 (NPC)|30|1|Rat 4|30|2|Ann|20|5|" in party
    assert "Initiative" not in page
    assert re.findall(r"<h1>(.*) <small>grappling", page) == ["Rat ×3", "Rat 4", "Ann"]


def test_a_page_has_the_traits_that_are_no_numbers():
    roster = "name,cmb,size,constrict\nEel,4,large,1d4+4\n"
    assert "Size large; Constrict 1d4+4" in output("sheet", "-", stdin=roster)
