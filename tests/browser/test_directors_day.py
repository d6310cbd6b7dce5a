"""From a class list to a gradebook, with a kick and a crash on the way."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from crosstable import submit_player
from crosstable.client.api import Api
from tests.browser.visitors import HOST, go, keep_playing, press
from tests.support.ports import free_port
from tests.support.servers import ServerProcess, eventually

pytestmark = pytest.mark.slow

STUDENTS, BOTS = 12, 3


@pytest.fixture
def server(tmp_path):
    running = ServerProcess(tmp_path, "--public-url", f"http://{HOST}:{(port := free_port())}")
    running.port = port
    with running:
        yield running


def create_the_tournament(console):
    console.get_by_role("link", name="New tournament").click()
    console.get_by_label("Name", exact=True).fill("Friday")
    for label, value in (
        ("Rounds", 2),
        ("Seconds for a person's move", 600),
        ("Seconds for a bot's move", 60),
        ("Seconds between bots' moves", 0),
        ("Seconds between rounds", 0),
    ):
        console.get_by_label(label, exact=True).filter(visible=True).fill(str(value))
    press(console, "Create the tournament")


def import_the_class(console, folder):
    """Returns the sheet of slips."""
    rows = [f"{number:05};Pupil Nº{number}" for number in range(1, STUDENTS + 1)]
    lines = ["Algorithms, autumn term", "", "Student ID;Name", *rows, "00007;Twin"]
    (folder / "class.csv").write_text("\r\n".join(lines), encoding="utf-8-sig")
    console.get_by_role("link", name="Import a class list").click()
    console.get_by_label("File").set_input_files(folder / "class.csv")
    expect(console.locator("#summary")).to_have_text("Preview: 12 new, 0 already here, 1 left out")
    expect(console.locator("#problems")).to_contain_text("Line 16")
    press(console, "Import")
    with console.context.expect_page() as opened:
        press(console, "Print login slips")
    expect(opened.value.locator("section .qr")).to_have_count(STUDENTS)
    return opened.value


def make_a_move(page):
    """Returns once the server has acknowledged it."""
    page.locator(".legal").first.wait_for()
    before = page.locator("#board .mark").count()
    page.locator(".legal").first.click()
    expect(page.locator("#board .mark")).not_to_have_count(before)


def test_the_whole_day(visitor, server, tmp_path):
    console = visitor("/console", server.director)
    create_the_tournament(console)
    sheet = import_the_class(console, tmp_path)
    links = [link.get_attribute("href") for link in sheet.locator("section > a").all()[:3]]
    tokens = re.findall(r"--token (\w+)", sheet.inner_text("main"))[-BOTS:]
    assert links[0].startswith(f"http://{HOST}:{server.port}/slip/")
    sheet.close()
    *people, rascal = pages = [visitor(link) for link in links]
    for page in pages:
        expect(page.locator("#entry-text")).to_contain_text("You are entered")
    rascal_name = rascal.locator("nav bdi").inner_text()

    pool, wish = ThreadPoolExecutor(BOTS), {"tournament": "friday", "runs": 1, "redial": 60, "report": str}
    bots = [pool.submit(submit_player, "greedy", server.url, token=token, **wish) for token in tokens]
    eventually(lambda: sum(entry["online"] for entry in server.show()["entries"]) == BOTS + 3)
    go(console, "/console/tournaments/friday")
    press(console, "Draw the tables")
    press(console, "Start round 1")

    for page in people:
        keep_playing(page, "friday.1.1.")
    make_a_move(rascal)
    console.locator("#entries").get_by_label(f"Kick {rascal_name}").click()
    console.get_by_label("Why").fill("Throwing paper.")
    press(console, "Kick")
    expect(rascal.locator("#banner")).to_contain_text("for 10 minutes: Throwing paper.")

    expect(console.locator("#controls h2")).to_contain_text("Round 2")
    offer = "#table:has([href*='friday.1.2.']) .legal"
    mover = eventually(lambda: next((page for page in people if page.locator(offer).count()), None))
    make_a_move(mover)
    server.stop()
    expect(mover.locator("#banner")).to_contain_text("The server is gone")
    interrupted = mover.locator("#replay-link").get_attribute("href")
    acknowledged = mover.locator("#log").inner_text()
    expect(console.locator("#banner")).to_contain_text("The server is gone")
    server.start()

    for page in people:
        keep_playing(page)
    expect(console.locator("#controls h2")).to_contain_text("Finished")
    assert all(bot.result(60) for bot in bots)
    moves = [int(number) for number in re.findall(r" plays (\d)", acknowledged)]
    events = server.events(interrupted.rpartition("/")[2])
    assert moves
    assert [int(event["move"]) for event in events if "move" in event][: len(moves)] == moves
    results = server.results()
    reasons = [m["reason"] for each in results["rounds"] for game in each["games"] for m in game["matches"]]
    assert [reason for reason in reasons if reason not in ("line", "full_board")] == ["kicked"]
    assert len(results["rounds"]) == 2
    assert (
        "Pupil"
        not in str(results) + Api(server.url).fetch("GET", "/../tournaments/friday/crosstable").decode()
    )

    console.get_by_role("link", name="Results and corrections").click()
    with console.expect_download() as started:
        console.get_by_role("link", name="CSV").click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        gradebook = list(csv.DictReader(file))
    assert [row["Student ID"] for row in gradebook] == [f"{n:05}" for n in range(1, STUDENTS + 1)]
    assert sum(row["Attendance"] == "absent" for row in gradebook) == STUDENTS - BOTS - 3
    (kicked,) = (row for row in gradebook if row["Name"] == rascal_name)
    assert [kicked[f"Round {n}"] for n in (1, 2)] == ["loss", "absent"]
