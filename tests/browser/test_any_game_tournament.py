"""A director's tournaments of games that are not played on a board."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crosstable import Record, load_game
from tests.browser.visitors import download, go, press
from tests.support.bots import Submitted
from tests.support.faults import install
from tests.support.servers import PATIENCE, new_token

LIARS_DICE = Path(__file__).parents[2] / "examples" / "liars_dice.py"


def game_box(page, title):
    return page.get_by_role("checkbox", name=title)


def test_the_form_keeps_its_games_its_preset_and_its_fields_in_step(visitor, server):
    page = visitor("/console/tournaments", server.director)
    size, goal = page.get_by_label("Players in a heat"), page.get_by_label("Points needed to win")
    expect(size.or_(goal)).to_have_count(0)
    game_box(page, "Truckin'").check()
    expect(page.get_by_role("radio", name="heats")).to_be_checked()
    expect(game_box(page, "Classic")).not_to_be_checked()
    expect(page.get_by_label("Seconds between bots' moves")).to_have_value("0.25")
    game_box(page, "Pig").check()
    expect(size).to_have_attribute("max", "6")
    game_box(page, "Classic").check()
    goal.fill("20")
    page.get_by_label("Name", exact=True).fill("Friday")
    press(page, "Create the tournament")

    page.get_by_text("Settings", exact=True).click()
    expect(goal).to_have_value("20")
    settings = server.show()["settings"]
    chosen = [
        settings[key] for key in ("preset", "variations", "game_settings", "games_per_round", "pace_seconds")
    ]
    assert chosen == ["club", ["classic", "pig"], {"goal": 20}, 2, 0.8]


@pytest.mark.slow
def test_a_person_and_bots_finish_a_tournament_of_a_teachers_own_dice_game(visitor, server, tmp_path):
    install(server, LIARS_DICE.name, LIARS_DICE.read_text(encoding="utf-8"))
    server.run(server.hall.services.variations.find("liars-dice"))
    console = visitor("/console/tournaments", server.director)
    game_box(console, "Liar's dice").check()
    for label, value in (
        ("Name", "Friday"),
        ("Rounds before the final", "2"),
        ("Seconds between bots' moves", "0"),
        ("Seconds between rounds", "0"),
    ):
        console.get_by_label(label, exact=True).fill(value)
    press(console, "Create the tournament")
    console.get_by_role("spinbutton", name="How many").fill("2")
    for slow_bot in ("mcts-easy", "mcts"):
        console.get_by_label(slow_bot, exact=True).uncheck()
    press(console, "Add house bots")
    ada = visitor("/tournaments/friday", server.account("Ada"))
    press(ada, "Enter and play myself")
    bot = Submitted("random", server, token=new_token(server.account("Bo")), tournament="friday", runs=1)
    expect(console.locator("#entries .badge.good")).to_have_count(2)
    wall = visitor("/tournaments/friday/wall")
    press(console, "Draw the tables")
    expect(ada.locator("#entry-text")).to_contain_text("and a stand-in")
    press(console, "Start round 1")

    over = ada.locator("#entry-text", has_text="You placed")
    # With each move she notes how many dice she sees, and how many are hidden.
    ada.evaluate("""() => {
        window.seen = [];
        setInterval(() => {
            const button = document.querySelector("#moves .legal");
            if (!button) return;
            seen.push([".die:not(.back)", ".die.back"].map((die) => document.querySelectorAll(die).length));
            button.click();
        }, 30);
    }""")
    expect(over).to_be_visible()
    assert {tuple(dice) for dice in ada.evaluate("seen")} == {(2, 4)}
    assert len(bot.result(PATIENCE)) >= 2

    results = server.results()
    heats = [heat for each in results["rounds"] for heat in each["heats"]]
    assert all(seat["place"] for heat in heats for seat in heat["players"])
    for heat in heats:
        Record.from_events(server.events(heat["match"])).verify(load_game(LIARS_DICE))
    expect(wall.get_by_role("heading", name="Final results")).to_be_visible()
    expect(wall.locator("#standings tr")).to_have_count(4)
    expect(wall.locator("#standings td:last-child")).to_have_text([re.compile(r"^-?\d$")] * 4)
    go(console, "/tournaments/friday/crosstable")
    expect(console.locator("#crosstable")).to_contain_text("* marks a heat with a stand-in")
    with download(console, "CSV", tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        grades = {row["Name"]: row for row in csv.DictReader(file)}
    assert {name: row["Attendance"] for name, row in grades.items()} == {
        "Ada": "took part",
        "Bo": "took part",
    }
    expect(over).to_contain_text(f"You placed {grades['Ada']['Rank']} of 4")
