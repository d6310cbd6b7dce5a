"""From a class list to a gradebook, with a kick and a crash on the way."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from crosstable import submit_player
from tests.browser.visitors import HOST, marks, play_until, press, take_a_step
from tests.support.servers import ServerProcess, eventually

STUDENTS, BOTS = 60, 41


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path) as running:
        running.stop()
        running.options = ("--public-url", f"http://{HOST}:{running.port}")
        running.start()
        yield running


def create_the_tournament(console):
    console.get_by_label("Name", exact=True).fill("Friday")
    console.get_by_label("club: forgiving").check()
    for label, value in (
        ("Rounds", 3),
        ("Seconds for a person's move", 600),
        ("Seconds for a bot's move", 60),
        ("Seconds between bots' moves", 0),
        ("Seconds between rounds", 0),
    ):
        console.get_by_label(label, exact=True).fill(str(value))
    press(console, "Create the tournament")


def import_the_class(console, folder):
    """Returns the sheet of slips."""
    rows = [f"{number:05};Pupil Nº{number}" for number in range(1, STUDENTS + 1)]
    lines = ["Algorithms, autumn term", "", "Student ID;Name", *rows, "00007;Twin"]
    (folder / "class.csv").write_text("\r\n".join(lines), encoding="utf-8-sig")
    console.get_by_role("link", name="Import a class list").click()
    console.get_by_label("File").set_input_files(folder / "class.csv")
    expect(console.locator("#summary")).to_have_text("Preview: 60 new, 0 already here, 1 left out")
    expect(console.locator("#problems")).to_contain_text("Line 64")
    press(console, "Import")
    with console.context.expect_page() as opened:
        press(console, "Print login slips")
    expect(opened.value.locator("section .qr")).to_have_count(STUDENTS)
    return opened.value


def make_a_move(page):
    """Returns once the server has acknowledged it."""
    before = marks(page)
    assert take_a_step(page)
    eventually(lambda: marks(page) != before)


def test_the_whole_day(visitor, server, tmp_path):
    console = visitor("/console", "Teacher")
    create_the_tournament(console)
    sheet = import_the_class(console, tmp_path)
    links = [link.get_attribute("href") for link in sheet.locator("section > a").all()[:3]]
    tokens = re.findall(r"--token (\w+)", sheet.inner_text("main"))[-BOTS:]
    assert links[0].startswith(f"http://{HOST}:{server.port}/slip/")
    *people, rascal = pages = [visitor(link) for link in links]
    for page in pages:
        expect(page.locator("#entry-text")).to_contain_text("You are entered")
    rascal_name = rascal.locator("nav bdi").inner_text()

    pool, wish = ThreadPoolExecutor(BOTS), {"tournament": "friday", "runs": 1, "redial": 60, "report": str}
    bots = [pool.submit(submit_player, "greedy", server.url, token=token, **wish) for token in tokens]
    eventually(lambda: sum(entry["online"] for entry in server.show()["entries"]) == BOTS + 3)
    console.goto("/console/tournaments/friday")
    press(console, "Draw the tables")
    press(console, "Start round 1")

    play_until(people, rascal.locator(".legal").count)
    make_a_move(rascal)
    console.locator("#entries").get_by_label(f"Kick {rascal_name}").click()
    console.get_by_label("Why").fill("Throwing paper.")
    press(console, "Kick")
    expect(rascal.locator("#banner")).to_contain_text("for 10 minutes: Throwing paper.")

    play_until(people, lambda: server.show()["round"] == 2)
    mover = eventually(lambda: next((page for page in people if page.locator(".legal").count()), None))
    make_a_move(mover)
    server.stop()
    expect(mover.locator("#banner")).to_contain_text("The server is gone")
    interrupted = mover.locator("#replay-link").get_attribute("href")
    acknowledged = mover.locator("#log p").all_inner_texts()
    expect(console.locator("#banner")).to_contain_text("The server is gone")
    server.start()

    play_until(people, lambda: server.show()["status"] == "finished")
    assert all(len(bot.result(60)) >= 2 for bot in bots)
    mover.goto(interrupted)
    moves = [line for line in acknowledged if " plays " in line]
    expect(mover.locator("#log p").nth(len(moves))).to_be_attached()
    replayed = mover.locator("#log p").evaluate_all("lines => lines.map(line => line.firstChild.data)")
    assert replayed[1 : len(moves) + 1] == moves
    results = server.results()
    reasons = [m["reason"] for each in results["rounds"] for game in each["games"] for m in game["matches"]]
    assert [reason for reason in reasons if reason not in ("line", "full_board")] == ["kicked"]
    assert len(results["rounds"]) == 3
    assert "Pupil" not in str(results) + visitor("/tournaments/friday/crosstable").content()

    console.get_by_role("link", name="Results and corrections").click()
    with console.expect_download() as started:
        console.get_by_role("link", name="CSV").click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        gradebook = list(csv.DictReader(file))
    assert [row["Student ID"] for row in gradebook] == [f"{n:05}" for n in range(1, STUDENTS + 1)]
    assert sum(row["Attendance"] == "absent" for row in gradebook) == STUDENTS - BOTS - 3
    (kicked,) = (row for row in gradebook if row["Name"] == rascal_name)
    assert [kicked[f"Round {n}"] for n in (1, 2, 3)] == ["loss", "absent", "absent"]
