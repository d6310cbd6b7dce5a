"""Pages that say what happened, or what a step will cost."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import go, press
from tests.support.faults import install
from tests.support.sockets import begin, field, finish_run, play, started, tables

pytestmark = pytest.mark.slow

# Its only opening is a corner answered by an edge, which loses.
TRAP = """
from crosstable import Game, Position

class Trap(Position):
    def moves(self):
        return self.empty_cells()[: 1 if len(self.empty_cells()) > 7 else 9]

game = Game("trap", Trap, rules="The first two moves are forced.")
"""


def test_a_replay_blames_a_lost_opening_on_the_lot(visitor, server, solver):
    install(server, "trap.py", TRAP)
    first, second = started(server, preset="club", variations=["trap"], opening_moves=2)
    play(first, second, "48632")
    page = visitor("/matches/friday.1.1.1.1")
    expect(page.locator("#review")).to_contain_text(f"drawn by lot was already lost for {second.name}")
    expect(page.get_by_text("the losing move")).to_have_count(0)


def test_an_earlier_run_is_corrected_from_its_page_and_a_forfeit_is_no_game_won(visitor, server):
    players = started(server)
    finish_run(players)
    begin(server)
    leaver = max(tables(players)[0], key=lambda player: player.name)
    leaver.login.call("DELETE", "/tournaments/friday/entry")
    server.settle()
    page = visitor("/tournaments/friday/crosstable?run=1", server.director)
    page.get_by_label("Correct round 1, table 1").first.click()
    page.get_by_label("Draw").check()
    press(page, "Correct the result")
    expect(page.locator(".result-draw")).to_have_count(2)
    assert server.pairings(run=2)[0]["result"] == "first_wins_by_forfeit"

    go(page, "/players/Player 1")
    expect(page.locator("tbody td")).to_have_text(["1", "1", "0", "0", "100%", "1", "0"])
    expect(page.locator("li .small").last).to_contain_text("· Friday · ")
    lines = (
        "(cell) => { const r = new Range(); r.selectNodeContents(cell); return r.getClientRects().length; }"
    )
    assert page.locator("tbody th").evaluate(lines) == 1


def test_a_club_player_is_told_what_exiting_costs_and_why_they_were_kicked(visitor, server):
    field(server, 1, preset="club")
    ada = server.account("Ada")
    ada.call("POST", "/tournaments/friday/entry", json={})
    page = visitor("/tournaments/friday", ada)
    expect(page.locator("#exit")).to_be_visible()
    begin(server)
    expect(page.locator("#entry-text")).to_contain_text("Table 1")
    press(page, "Exit Tournament")
    expect(page.get_by_role("dialog")).to_contain_text("paired from the next one")
    server.direct("kick", "Ada", reason="Too loud")
    assert b"removed you from this hall: Too loud" in ada.fetch("GET", "/../tournaments/friday")


def test_a_class_list_renames_a_student_only_when_asked(visitor, server):
    server.director.call("POST", "/class-list", content="ID,Name\n1,Ann Abel")
    page = visitor("/console/class-list", server.director)
    page.get_by_label("File").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"ID,Name\n1,Xi Xu"}
    )
    expect(page.locator("#problems")).to_contain_text("Line 2: The ID 1 belongs to Ann Abel")
    page.get_by_label("Rename a student").check()
    expect(page.locator("#problems")).to_contain_text("Ann Abel is renamed Xi Xu")


def test_a_slip_opened_under_another_login_offers_to_log_out(visitor, server):
    server.director.call("POST", "/class-list", content="ID,Name\n1,Grace Hopper")
    slip = re.search(r"/slip/\w+", server.director.fetch("POST", "/slips").decode())[0]
    page = visitor(slip, server.account("Ada"))
    owner = re.search(r"This slip is for (.+), but", page.inner_text("main"))[1]
    press(page, "Log out and use this slip")
    expect(page.locator(".top bdi")).to_have_text(owner)


def test_a_phone_finds_the_manual_though_its_header_has_no_room_for_it(visitor):
    page = visitor("/", viewport={"width": 390, "height": 844})
    page.get_by_role("link", name="The manual").click()
    expect(page.get_by_role("heading", name="The manual")).to_be_visible()
