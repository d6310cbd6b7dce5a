"""Truckin' in the browser."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crosstable import Record
from crosstable.games.truckin.commentary import dollars
from tests.browser.visitors import confirm, download, expect_prompt, go, play_as_guest, press
from tests.support.commands import Command
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client

EXAMPLE = Path(__file__).parents[2] / "examples" / "trucker.py"


@pytest.mark.slow
def test_three_follower_processes_play_while_a_browser_watches(visitor, server, tmp_path):
    creator = Client(server, name="Ada").send("seek", game="truckin", room="yard").send("pace", seconds=0)
    creator.send("new_game", settings={"board": "ColorTruckin", "duration": 16, "bandit_period": 5}).settled()
    with ExitStack() as stack:
        followers = [
            stack.enter_context(Command("connect", *truckers, "--server", server.url, "--room", "yard"))
            for truckers in ([EXAMPLE], ["tycoon"], ["peddler", "highroller"])
        ]
        eventually(lambda: len(creator.latest["truckin_room"]["members"]) == 4)
        watcher = visitor("/", reduced_motion="no-preference")
        watcher.get_by_role("link", name="Watch or join").click()
        expect(watcher.locator("#room-status")).to_contain_text("creator will begin")
        expect(watcher.get_by_role("button", name="Begin")).to_be_hidden()
        creator.send("begin_game")
        printed = [follower.communicate(timeout=PATIENCE)[0] for follower in followers]
        assert [follower.returncode for follower in followers] == [0, 0, 0], printed

    expect(watcher.locator("#log")).to_contain_text("The road closes")
    expect(watcher.get_by_role("log")).to_contain_text("The road closes")
    expect(watcher.locator(".vehicle.truck")).to_have_count(4)
    expect(watcher.locator(".vehicle.bandit")).to_have_count(2)
    expect(watcher.locator(".chart .line")).to_have_count(4)
    live = watcher.locator("#gauges .cash").all_inner_texts()
    watcher.get_by_role("link", name="Replay").click()
    record = Record.load(download(watcher, "Download the record", tmp_path / "game.json"))
    record.verify()
    assert live == [
        dollars(int(cash)).replace("-", "\u2212") for cash in sorted(record.outcome.scores, reverse=True)
    ]
    assert all(dollars(int(max(record.outcome.scores))) in each for each in printed)

    saved = download(watcher, "Download as a page", tmp_path / "game.html")
    expect(watcher.locator("#gauges .cash")).to_have_text(live)
    watcher.goto(saved.as_uri())
    expect(watcher.locator("#gauges .cash")).to_have_text(live)
    watcher.get_by_label("Step").fill("4")
    expect(watcher.locator("#time-left")).to_have_text("16 ticks left")
    press(watcher, "Forward")
    expect(watcher.locator("#time-left")).to_have_text("15 ticks left")
    watcher.get_by_label("Speed").select_option("Flat out")
    press(watcher, "Play")
    expect(watcher.locator("#time-left")).to_contain_text(re.compile("cash|share first place"))


@pytest.mark.slow
def test_a_person_drives_among_bots_by_clicking(visitor, server):
    page = play_as_guest(visitor, "/rooms/yard?game=truckin", "Ada")
    page.get_by_label("Speed").select_option("Flat out")
    press(page, "New game")
    page.get_by_role("combobox", name="Road").select_option("ColorTruckin")
    page.locator("[name=bandits]").fill("0")
    page.locator("[name=duration]").fill("80")
    press(page, "New road")
    expect(page.locator(".stop")).to_have_count(28)
    press(page, "Drive a truck")
    # Each answer moves the next button, and a button that moves while it is pressed loses the click.
    expect(page.locator("#members")).to_contain_text("Ada")
    press(page, "Players")
    press(page, "traveler")
    expect(page.locator("#members")).to_contain_text("traveler")
    press(page, "Close")
    press(page, "Begin")
    page.locator("#choices button", has_text="Ford").click()

    pass_button = page.locator("#choices button:text('Pass')")
    while pass_button.wait_for() or not page.locator(".trade").count():
        affordable = page.locator(".offered.producer", has_text=re.compile(r"\$\d+ "))
        ways = (affordable, page.locator(".offered:not(.alices)").last, pass_button)
        next(way for way in ways if way.count()).first.click()
    page.locator(".trade input").fill("1")
    page.locator(".trade button").click()
    expect(page.locator("#log")).to_contain_text("Ada buys 1 unit of")
    press(page, "Pause")
    expect(page.locator("#time-left")).to_contain_text("Paused")
    expect(page.locator(".offered")).to_have_count(0)
    press(page, "Resume")
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    confirm(page, "Leave the game")
    expect(page.locator("#time-left")).to_have_text("traveler wins with the most cash.")


@pytest.mark.slow
def test_a_director_runs_a_competition(visitor, server):
    console = visitor("/console/tournaments", server.director)
    console.get_by_role("checkbox", name="Truckin'").check()
    for label, value in (
        ("Name", "Friday"),
        ("Rounds before the final", "1"),
        ("Duration", "6"),
        ("Seconds between bots' moves", "0"),
    ):
        console.get_by_label(label, exact=True).fill(value)
    console.get_by_role("combobox", name="Road").select_option("ColorTruckin")
    press(console, "Create the tournament")
    expect(console.locator("#entries h2")).to_have_text("Entered: 0")
    ada = visitor("/tournaments/friday", server.account("Ada"))
    press(ada, "Enter and play myself")
    expect(ada.locator("#entry-text")).to_contain_text("You are entered")
    server.order("house-bots", players=["peddler", "traveler"], count=7)
    server.order("draw")
    wall = console
    go(wall, "/tournaments/friday/wall")
    expect(wall.locator(".lane")).to_have_count(8)
    expect(wall.locator(".heat .time")).to_contain_text(["Heat 1", "Heat 2"])
    server.order("start")
    ada.get_by_role("button", name="Mac").click()
    expect_prompt(ada, "Your turn")  # Until then the cab moves.
    confirm(ada, "Leave the game")
    expect(wall.locator("#wall-status")).to_have_text("Round 1 of 1 is over.")
    expect(wall.locator(".lane", has_text="Ada")).to_contain_text("out")

    server.director.call("PATCH", "/tournaments/friday", json={"settings": {"pace_seconds": 1}})
    server.advance(8)
    expect(wall.locator(".stop")).to_have_count(28)
    while server.show()["status"] != "finished":
        server.elapse(1)
    expect(wall.locator("#podium .first")).to_contain_text("1st")
    expect(wall.locator(".heat .time")).to_have_text("The final")
    places = wall.locator(".lane strong").all_inner_texts()
    assert (len(places), places) == (4, sorted(places, key=lambda place: (not place[0].isdigit(), place)))
    expect(wall.locator("#by-the-final")).to_be_visible()
    wall.get_by_role("link", name="Results").click()
    expect(wall.locator("tbody tr")).to_have_count(8)
    expect(wall.locator("tbody tr").last).to_contain_text("did not finish")
