"""A tournament as its players and its audience see it."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import address, keep_playing, press
from tests.support.servers import PASSWORD
from tests.support.sockets import started


def test_a_person_registers_and_finishes_a_tournament_among_bots(visitor, server):
    server.create(variations=["classic", "slide"], min_tables=2, rounds=3)
    page = visitor("/tournaments/friday")
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Register")
    press(page, "Enter and play myself")
    expect(page.locator("#entry-text")).to_contain_text("You are entered")
    wall = visitor("/tournaments/friday/wall")
    expect(wall.locator("#waiting")).to_contain_text("/tournaments/friday")
    server.order("house-bots", players=["random", "greedy"])
    server.order("draw")
    expect(wall.locator(".mini")).to_have_count(2)
    expect(page.locator("#entry-text")).to_contain_text("The director will start round 1")
    keep_playing(page)
    server.order("start")
    expect(wall.get_by_role("heading", name="Final results")).to_be_visible()

    results = server.results()
    games = [game for each in results["rounds"] for game in each["games"]]
    assert (results["status"], len(games)) == ("finished", 6)
    (player,) = (each["player"] for each in results["entrants"] if each["name"] == "Ada")
    (rank,) = (each["rank"] for each in results["standings"] if each["player"] == player)
    own = [game for game in games if player in (game["first"], game["second"])]
    assert {game["matches"][0]["reason"] for game in own} <= {"line", "full_board", "stuck", "move_limit"}
    expect(page.locator("#entry-text")).to_contain_text(f"You placed {rank} of 4")
    expect(wall.locator("#standings tr")).to_have_count(4)
    expect(wall.locator("#statistics")).to_contain_text("Slide")
    press(page, "Exit Tournament")
    expect(page.locator("#entry-text")).to_contain_text("You are not entered")


def test_the_wall_shows_turns_and_who_won_each_game_and_the_round(visitor, server):
    opener, other = started(server, preset="club", rounds=1)
    wall = visitor("/tournaments/friday/wall")
    first, second = (wall.locator(".mini .who").nth(seat) for seat in (0, 1))
    expect(first).to_contain_text(f"{opener.name}to move")
    opener.move("4")
    expect(second).to_contain_text("to move")
    expect(wall.locator(".mini .board .mark")).to_have_count(1)

    opener.resign()
    expect(wall.locator(".mini-title")).to_contain_text("2/2")
    other.resign()
    expect(wall.locator(".mini-state")).to_have_text("round drawn")
    expect(wall.locator(".mini .winner")).to_have_count(0)
    server.order("corrections", round=1, table=1, result="first_wins")
    expect(wall.locator(".mini .winner")).to_contain_text(opener.name)
    expect(wall.locator(".mini .clock")).to_have_text(["0", "1"])
    expect(wall.locator("#podium .first span")).to_have_text("1st · 1 point")


def test_the_wall_says_that_it_is_the_round_that_was_won(visitor, server):
    _, other = started(server, preset="club", rounds=1)
    wall = visitor("/tournaments/friday/wall")
    other.resign()
    expect(wall.locator(".mini-title")).to_contain_text("2/2")
    other.expect("your_turn")
    other.resign()
    expect(wall.locator(".mini-state")).to_have_text("O wins the round")


@pytest.mark.slow
def test_a_wall_of_32_gomoku_tables_fits_a_small_projector(visitor, server):
    server.create(variations=["gomoku"])
    server.order("house-bots", players=["random"], count=64)
    server.order("draw")
    wall = visitor(None, viewport={"width": 1280, "height": 720})
    with wall.add_init_script("window.setInterval = (action) => { window.turnPage = action; };"):
        wall.goto(address(server, "/tournaments/friday/wall"))
    expect(wall.locator(".mini")).to_have_count(32)
    expect(wall.locator(".mini").last).to_be_in_viewport(ratio=1)
    assert wall.locator(".mini .board").last.bounding_box()["height"] >= 15 * 7

    names = wall.locator("#standings bdi")
    expect(names).to_have_text([f"random {number}" for number in range(1, 65)])
    for shown, hidden in ((names.first, names.last), (names.last, names.first), (names.first, names.last)):
        expect(shown).to_be_in_viewport(ratio=0.9)
        expect(hidden).not_to_be_in_viewport()
        wall.evaluate("turnPage()")
