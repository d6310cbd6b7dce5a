"""A tournament as its players and its audience see it."""

from playwright.sync_api import expect

from tests.browser.visitors import confirm, expect_prompt, play_until, press, take_a_step
from tests.support.servers import PASSWORD


def enter(visitor, name):
    page = visitor("/tournaments/friday")
    expect(page.locator("main form")).to_have_count(1)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Register")
    press(page, "Enter and play myself")
    expect(page.locator("#entry-text")).to_contain_text("You are entered")
    return page


def test_two_people_register_and_finish_a_tournament_among_bots(visitor, server):
    server.create(variations=["classic", "slide"])
    people = [enter(visitor, "Ada"), enter(visitor, "Bo")]
    wall = visitor("/tournaments/friday/wall", viewport={"width": 1920, "height": 1080})
    server.order("house-bots", players=["random", "greedy"])
    server.order("draw")
    expect(wall.locator(".mini")).to_have_count(8)
    expect(people[0].locator("#entry-text")).to_contain_text("The director will start round 1")
    server.order("start")

    play_until(people, wall.get_by_role("heading", name="Final results").is_visible)

    results = server.results()
    games = [game for each in results["rounds"] for game in each["games"]]
    assert (results["status"], len(games)) == ("finished", 32)
    for page, name in zip(people, ("Ada", "Bo"), strict=True):
        (player,) = (each["player"] for each in results["entrants"] if each["name"] == name)
        (rank,) = (each["rank"] for each in results["standings"] if each["player"] == player)
        own = [game for game in games if player in (game["first"], game["second"])]
        assert "slide" in {game["variation"] for game in own}
        assert {game["matches"][0]["reason"] for game in own} <= {"line", "full_board", "stuck"}
        expect(page.locator("#entry-text")).to_contain_text(f"You placed {rank} of 16")
    expect(wall.locator("#standings tr")).to_have_count(16)
    expect(wall.locator("#statistics")).to_contain_text("Slide")


def test_the_wall_shows_turns_then_the_winner_and_both_scores(visitor, server):
    server.create(min_tables=1, rounds=2, break_seconds=60)
    people = {name: enter(visitor, name) for name in ("Ada", "Bo")}
    wall = visitor("/tournaments/friday/wall")
    server.order("draw")
    server.order("start")
    first, second = (wall.locator(".mini .who").nth(seat) for seat in (0, 1))
    expect(first).to_contain_text("to move")
    mover = people[first.locator("bdi").inner_text()]
    expect_prompt(mover, "Your move")
    take_a_step(mover)
    expect(second).to_contain_text("to move")
    expect(wall.locator(".mini .board .mark")).to_have_count(1)

    confirm(mover, "Exit Tournament")
    expect(mover.locator("#entry-text")).to_contain_text("You are not entered")
    expect(wall.locator(".mini-state")).to_have_text("O wins")
    expect(wall.locator(".mini .clock")).to_have_text(["0", "1"])


def test_a_wall_of_32_tables_fits_a_projector(visitor, server):
    server.create(variations=["classic", "gravity"])
    server.order("house-bots", players=["random"], count=64)
    server.order("draw")
    wall = visitor("/tournaments/friday/wall", viewport={"width": 1920, "height": 1080})
    expect(wall.locator(".mini")).to_have_count(32)
    expect(wall.locator(".mini").last).to_be_in_viewport(ratio=1)


def test_after_two_games_the_wall_shows_who_won_the_round(visitor, server):
    server.create(preset="club", rounds=1)
    people = {name: enter(visitor, name) for name in ("Ada", "Bo")}
    wall = visitor("/tournaments/friday/wall")
    server.order("draw")
    server.order("start")
    for game, name in enumerate(people, start=1):
        expect(wall.locator(".mini-title")).to_contain_text(f"{game}/2")
        expect(people[name].locator("#replay-link")).to_have_attribute(
            "href", f"/matches/friday.1.1.1.{game}"
        )
        confirm(people[name], "Resign")
    expect(wall.locator(".mini-state")).to_have_text("round drawn")
    expect(wall.locator(".mini .winner")).to_have_count(0)
    server.order("corrections", round=1, table=1, result="first_wins")
    expect(wall.locator(".mini .winner .clock")).to_have_text("1")
