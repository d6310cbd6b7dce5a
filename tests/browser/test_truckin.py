"""Truckin' in the browser."""

from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from crosstable import Record
from crosstable.games.truckin.commentary import dollars
from tests.browser.visitors import confirm, download, play_as_guest, press
from tests.support.commands import Command
from tests.support.servers import PATIENCE, eventually

EXAMPLE = Path(__file__).parents[2] / "examples" / "trucker.py"


def new_table(visitor, **fields):
    page = play_as_guest(visitor, "/rooms/yard?game=truckin", "Ada")
    page.get_by_label("Speed").select_option("Flat out")
    press(page, "New game")
    page.get_by_role("combobox", name="Road").select_option("ColorTruckin")
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(str(value))
    press(page, "New road")
    expect(page.locator(".stop")).to_have_count(28)
    return page


def test_three_follower_processes_play_while_a_browser_watches(visitor, server, tmp_path):
    creator = new_table(visitor, Duration=150)
    with ExitStack() as stack:
        followers = [
            stack.enter_context(Command("connect", *truckers, "--server", server.url, "--room", "yard"))
            for truckers in ([EXAMPLE], ["tycoon"], ["peddler", "highroller"])
        ]
        expect(creator.locator("#members li")).to_have_count(4)
        watcher = visitor("/")
        watcher.get_by_role("link", name="Watch or join").click()
        expect(watcher.locator("#room-status")).to_contain_text("creator will begin")
        expect(watcher.get_by_role("button", name="Begin")).to_be_hidden()
        press(creator, "Begin")
        printed = [follower.communicate(timeout=PATIENCE)[0] for follower in followers]
        assert [follower.returncode for follower in followers] == [0, 0, 0], printed

    expect(watcher.locator("#log")).to_contain_text("The road closes")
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
    for page in (watcher, visitor(saved.as_uri())):
        expect(page.locator("#gauges .cash")).to_have_text(live)
        page.get_by_label("Step").fill("4")
        expect(page.locator("#time-left")).to_have_text("150 ticks left")
        press(page, "Forward")
        expect(page.locator("#time-left")).to_have_text("149 ticks left")
        page.get_by_label("Speed").select_option("Flat out")
        press(page, "Play")
        expect(page.locator("#time-left")).to_contain_text("cash")


def test_a_person_drives_among_bots_by_clicking(visitor, server):
    page = new_table(visitor, Bandits=0)
    press(page, "Drive a truck")
    press(page, "Players")
    press(page, "traveler")
    press(page, "Close")
    press(page, "Begin")
    page.get_by_role("button", name="Ford").click()

    def drive_to_a_seller():
        page.get_by_role("button", name="Pass").wait_for()
        if page.locator(".trade").count():
            return True
        offered = page.locator(".offered.producer, .offered.gas_station")
        (offered if offered.count() else page.locator(".offered")).or_(
            page.locator("#choices button:text('Pass')")
        ).first.click()
        return False

    eventually(drive_to_a_seller)
    page.locator(".trade input").fill("1")
    page.locator(".trade button").click()
    expect(page.locator("#log")).to_contain_text("Ada buys 1 unit of")
    page.reload()
    press(page, "Pause")
    expect(page.locator("#time-left")).to_contain_text("Paused")
    expect(page.locator(".offered")).to_have_count(0)
    press(page, "Resume")
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    confirm(page, "Leave the game")
    expect(page.locator("#time-left")).to_have_text("traveler wins with the most cash.")


def test_a_director_runs_a_competition(visitor, server):
    console = visitor("/console", "Teacher")
    console.get_by_text("New competition of Truckin'").click()
    for label, value in (
        ("Name of the competition", "Friday"),
        ("Boards before the final", "1"),
        ("Duration", "12"),
        ("Seconds between bots' requests", "0"),
    ):
        console.get_by_label(label).fill(value)
    press(console, "Create the competition")
    ada = visitor("/tournaments/friday", "Ada")
    press(ada, "Enter and play myself")
    console.get_by_label("How many", exact=True).fill("7")
    press(console, "Add house bots")
    expect(console.locator("#entries h2")).to_have_text("Entered: 8")
    press(console, "Draw the tables")
    wall = visitor("/tournaments/friday/wall")
    expect(wall.locator(".lane")).to_have_count(8)
    press(console, "Start round 1")
    ada.get_by_role("button", name="Mac").click()
    confirm(ada, "Leave the game")
    expect(wall.locator("#wall-status")).to_have_text("Board 1 of 1 is over.")
    expect(wall.locator(".lane", has_text="Ada")).to_contain_text("out")

    server.director.call("PATCH", "/tournaments/friday", json={"settings": {"pace_seconds": 1}})
    server.advance(8)
    expect(wall.locator(".stop")).to_have_count(66)
    eventually(lambda: server.advance(1) or server.show()["status"] == "finished")
    expect(wall.locator("#podium > div")).to_have_count(3)
    wall.get_by_role("link", name="Crosstable").click()
    expect(wall.locator("tbody tr")).to_have_count(8)
    expect(wall.locator("tbody tr").last).to_contain_text("did not finish")
