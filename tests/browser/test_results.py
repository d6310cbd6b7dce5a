"""What the wall and the results page say of ties, large fields and cancelled runs; and the time of day."""

import re

import pytest
from playwright.sync_api import expect

from crosstable import load_game
from crosstable.store import tournaments
from crosstable.tournaments.events import Begun, Closed, Drawn, Entrant, GameEnded, Paired, TableDraw
from tests.browser.visitors import go, press
from tests.support.sockets import field, started

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1280, "height": 800}


def store_a_run(server, players, rounds=1):
    """In every round of it, each odd player beats the next."""
    server.create()
    database, odd = server.hall.services.database, range(1, players, 2)
    settings = server.run(database.read(tournaments.get, "friday")).settings
    entrants = tuple(Entrant(f"guest:{n}", f"Student number {n}", "person") for n in range(1, players + 1))
    paired = Paired(tuple(TableDraw(n, n + 1, "classic") for n in odd), None)
    ended = [GameEnded(table, n, "line", tuple("03142"), (n, n + 1)) for table, n in enumerate(odd, 1)]
    drawn = Drawn(1, "2030-01-01", settings, (load_game("classic").spec,), entrants, None, rounds)
    log = [drawn, paired, Begun(), *ended, *[paired, *ended] * (rounds - 1), Closed()]
    server.run(database.write(tournaments.append, "friday", 1, 0, log, "finished"))
    server.restart()


@pytest.mark.parametrize(
    ("players", "steps", "named", "rest"),
    [
        (4, ["1st · 1 point · shared by 2", "3rd · 0 points · shared by 2"], 4, []),
        (12, ["1st · 1 point · shared by 6"], 6, []),
        (120, ["1st · 1 point · shared by 60"], 12, ["and 48 more"]),
    ],
)
@pytest.mark.tuning(wall_standings=20)
def test_the_podium_has_all_who_share_a_place(visitor, server, players, steps, named, rest):
    store_a_run(server, players)
    wall = visitor("/tournaments/friday/wall")
    expect(wall.locator("#podium > div > span")).to_have_text(steps)
    expect(wall.locator("#podium bdi")).to_have_count(named)
    expect(wall.locator("#podium em")).to_have_text(rest)


@pytest.mark.tuning(wall_standings=2)
def test_the_wall_counts_all_names_the_odd_player_out_and_gives_no_results_for_none(visitor, server):
    players = field(server, 4)
    wall = visitor("/tournaments/friday/wall")
    expect(wall.locator("#standings-title")).to_have_text("Entered: 4")
    server.order("house-bots", players=["random"], count=1)
    expect(wall.locator("#standings-title")).to_have_text("Entered: 5")
    expect(wall.locator("#unlisted")).to_have_text("The first 2 of 5 are listed.")
    server.order("draw")
    expect(wall.locator("#not-selected")).to_contain_text(re.compile("by lot random.* was not selected"))
    server.order("cancel")
    expect(wall.locator("#cancelled")).to_contain_text("There are no results")
    expect(wall.locator("#final:visible, #standings td:visible")).to_have_count(0)
    assert "placed" not in players[0].now("entry")["text"]
    go(wall, "/tournaments/friday/crosstable")
    expect(wall.locator("#cancelled")).to_contain_text("There are no results")
    expect(wall.locator("#crosstable td:first-child")).to_have_text(["\N{EN DASH}"] * 4)


def test_the_results_of_a_cancelled_run_are_not_final(visitor, server):
    started(server, 4)[0].resign()
    server.order("cancel")
    page = visitor("/tournaments/friday/wall")
    expect(page.locator("#cancelled")).to_contain_text("not final")
    expect(page.locator("#final")).to_be_hidden()
    go(page, "/tournaments/friday/crosstable")
    expect(page.locator("#cancelled")).to_contain_text("not final")
    expect(page.locator("#crosstable td:first-child").first).to_have_text("1")


def test_a_large_crosstable_comes_in_pages_and_a_player_can_be_found(visitor, server):
    store_a_run(server, 104)
    page = visitor("/tournaments/friday/crosstable")
    names = page.locator("#crosstable tbody th")
    expect(names).to_have_count(100)
    page.get_by_role("link", name="Next").click()
    expect(names).to_have_text([f"Student number {n}" for n in (98, 100, 102, 104)])
    page.locator("#crosstable td.number a").first.click()
    expect(page.locator("#tie-breaks h2")).to_contain_text("Student number 98")
    expect(page.locator("#selection")).to_have_text("Page 2 of 2")
    for sought, ranks in (("NUMBER 104", ["53"]), ("<b>nobody", [])):
        page.get_by_label("A player's name").fill(sought)
        press(page, "Find")
        expect(page.locator("#selection")).to_contain_text(f"{len(ranks)} player")
        expect(page.locator("#crosstable td:first-child")).to_have_text(ranks)
    go(page, "?page=9")
    expect(names).to_have_count(4)


@pytest.mark.parametrize(("rounds", "rounds_in_view"), [(6, 6), (11, 7)])
def test_a_laptop_shows_every_tie_break(visitor, server, rounds, rounds_in_view):
    store_a_run(server, 2, rounds)
    page = visitor("/tournaments/friday/crosstable", server.director, viewport=LAPTOP)
    for heading in ("GP", f"Round {rounds_in_view}"):
        expect(page.get_by_role("columnheader", name=heading, exact=True)).to_be_in_viewport(ratio=0.99)


def test_a_time_is_in_its_readers_zone_and_says_which(visitor, server):
    server.account("Ada")
    page = visitor("/console/people", server.director)
    with page.context.browser.new_context(timezone_id="Asia/Tokyo", locale="en-GB") as tokyo:
        tokyo.add_cookies(page.context.cookies())
        tab = tokyo.new_page()
        tab.goto(page.url)
        server.direct("kick", "Ada", minutes=10)
        time = tab.locator("time")
        expect(time).to_contain_text("GMT+9")
        hour, minute = re.search(r"T(\d\d):(\d\d)", time.get_attribute("datetime")).groups()
        expect(time).to_contain_text(f"{(int(hour) + 9) % 24}:{minute}")
    assert re.search(rf"{hour}:{minute} UTC", server.director.fetch("GET", "/../console/people").decode())
