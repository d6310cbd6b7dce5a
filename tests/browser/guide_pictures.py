"""Follows the three guides on a real hall, and takes their pictures. Run it with `python -m`."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from crosstable import submit_player
from crosstable.client.api import Api
from tests.assignments.handing import BROKEN, encoded
from tests.browser import workshop
from tests.browser.engines import launch_chromium
from tests.browser.visitors import Visitors, confirm, go, press
from tests.support.servers import ServerProcess, eventually
from tests.test_examples import ROOT, blocks

SCREEN = {"width": 1100, "height": 680}
PROJECTOR = {"width": 1280, "height": 720}
PATIENCE_MS = 600_000
NAMES = (
    *("Ada Lovelace", "Alan Turing", "Barbara Liskov", "Claude Shannon", "Edsger Dijkstra", "Emmy Noether"),
    *("Frances Allen", "Grace Hopper", "John Backus", "Karen Spärck Jones", "Konrad Zuse", "Mary Jackson"),
)
CLASS_LIST = "Student ID,Name\n" + "".join(f"{1001 + n},{name}\n" for n, name in enumerate(NAMES))


def take(page, name, top="html", bottom=None):
    """A screenful from the top of one element, or only down to the bottom of another."""
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    clip = {"x": 0, "y": max(0, page.locator(top).first.bounding_box()["y"] - 12), **page.viewport_size}
    if bottom:
        last = page.locator(bottom).first.bounding_box()
        clip["height"] = last["y"] + last["height"] + 12 - clip["y"]
    page.screenshot(path=ROOT / f"docs/pictures/{name}.webp", quality=80, clip=clip, full_page=True)


def follow(page, label):
    page.get_by_role("link", name=label).first.click()


def print_slips(console):
    """Returns the sheet, the first student's link, and everyone's bot token."""
    follow(console, "Import a class list")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": CLASS_LIST.encode()}
    console.get_by_label("File").set_input_files(file)
    press(console, "Import")
    with console.expect_popup() as opened:
        press(console, "Print login slips")
    link = urlsplit(opened.value.locator("section > a").first.get_attribute("href"))
    tokens = re.findall(r"--token (\w+)", opened.value.inner_text("main"))
    return opened.value, f"{link.path}?{link.query}", tokens


def run_a_lesson(server, visitors):
    console = visitors.arrive(server, "/console", server.director, SCREEN)
    take(console, "console", bottom="main .thirds")
    follow(console, "New tournament")
    console.get_by_label("Name", exact=True).fill("Friday")
    press(console, "Create the tournament")
    sheet, _, tokens = print_slips(console)
    sheet.set_viewport_size({"width": 800, "height": 600})
    take(sheet, "slips", "section", "section")
    sheet.close()
    wish = {"tournament": "friday", "runs": 1, "report": str}
    with ThreadPoolExecutor(len(tokens)) as pool:
        for player, token in zip(("greedy", "random") * 6, tokens, strict=True):
            pool.submit(submit_player, player, server.url, token=token, **wish)
        eventually(lambda: all(entry["online"] for entry in server.show()["entries"]))
        go(console, "/console/tournaments/friday")
        press(console, "Draw the tables")
        press(console, "Start round 1")
        wall = visitors.arrive(server, "/tournaments/friday/wall", None, PROJECTOR)
        wall.get_by_text("Round 2").first.wait_for(timeout=PATIENCE_MS)
        wall.locator(".board .mark").nth(26).wait_for()
        take(wall, "wall")
    follow(console, "Results and corrections")
    take(console, "results", "h1", "tbody tr:nth-child(5)")


def run_a_unit(server, visitors):
    console = visitors.arrive(server, "/console", server.director, SCREEN)
    follow(console, "New assignment")
    console.get_by_label("Name", exact=True).fill("Unit 1")
    console.locator("#game").select_option("gravity")
    console.get_by_label("Deadline").first.fill(f"{date.today() + timedelta(weeks=3)}T17:00")
    take(console, "new-assignment", "h1", "#assignment-form")
    press(console, "Create the assignment")
    sheet, slip, tokens = print_slips(console)
    sheet.close()
    bots = [
        (files("crosstable.server.demo_bots") / f"{bot}.py")
        .read_text()
        .replace("EFFORT = 1", f"EFFORT = {n}")
        for bot, efforts in {"centre": (1, 2, 3, 4), "lookahead": (1, 2), "playouts": (1, 2)}.items()
        for n in efforts
    ]
    for token, source in zip(tokens[1:-2], [*bots, BROKEN], strict=True):
        form = {"files": encoded({"bot.py": source})}
        Api(server.url, token).call("POST", "/assignments/unit-1/versions", json=form)
    student = visitors.arrive(server, slip, None, PROJECTOR)
    write_a_bot(student)

    ladder = visitors.arrive(server, "/assignments/unit-1/ladder", None, PROJECTOR)
    ladder.locator(".board .mark").nth(20).wait_for()
    take(ladder, "ladder")
    go(console, "/console/assignments/unit-1")
    confirm(console, "Close and grade")
    expect(console.locator("#controls h2")).to_contain_text("ready for you to read")
    take(console, "marks", "#controls", "#students tbody tr:nth-child(4)")
    confirm(console, "Release the marks")
    expect(student.locator("#marks")).to_contain_text("Read your feedback")
    press(console, "Start the live final")
    console.locator(".board .mark").first.wait_for()


def write_a_bot(page):
    follow(page, "Open the workshop")
    workshop.write(page, blocks("write-a-bot", "python")[0].rstrip())
    workshop.finish(page)
    take(page, "workshop")
    workshop.against(page, "greedy")
    workshop.finish(page, "Test")
    page.locator("#results").screenshot(path=ROOT / "docs/pictures/test.webp", quality=80)
    workshop.act(page, "Hand in")
    press(page, "Send")
    follow(page, "See your rating")
    expect(page.locator("#versions")).to_contain_text(re.compile(r"in \d{3} games"))
    take(page, "assignment", "#about", "#scores section")


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_MS)
    # The pages show this address, and nothing connects to it.
    shown = ("--public-url", "https://hall.local")
    with (
        TemporaryDirectory() as folder,
        ServerProcess(Path(folder), *shown) as hall,
        sync_playwright() as tool,
    ):
        browser = Visitors(launch_chromium(tool))
        run_a_lesson(hall, browser)
        run_a_unit(hall, browser)
        hall.shut_down()
