"""The console's list of variations, and the settings that choose among them."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import confirm, go, press

pytestmark = pytest.mark.slow


def row(page, text):
    return page.locator("#variations li", has_text=text)


def test_a_game_that_starts_from_another_gets_its_own_title(visitor, server):
    page = visitor("/console/variations", server.director)
    row(page, "Gravity").get_by_role("link", name="Start from this").click()
    page.get_by_label("Name", exact=True).fill("Heavy drop")
    press(page, "Publish")
    expect(row(page, "Heavy drop")).to_contain_text("7 \u00d7 6")
    expect(row(page, "Gravity")).to_have_count(1)


def test_the_question_names_the_tournaments_and_their_settings_show_what_is_missing(visitor, server):
    server.director.call("PUT", "/games/mine", json={"toml": "k = 2"})
    for name, games in (("Friday", ["classic", "mine"]), ("Monday", ["mine"]), ("Sunday", ["classic"])):
        server.create(name, variations=games)
    page = visitor("/console/variations", server.director)
    press(page, "Remove")
    expect(page.get_by_role("dialog")).to_contain_text(
        "progress. Monday and Friday list it, and cannot be drawn"
    )
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(row(page, "Mine")).to_have_count(0)
    go(page, "/console/tournaments/friday")
    expect(page.get_by_label("mine missing")).to_be_checked()


def test_a_broken_file_is_edited_or_removed(visitor, server):
    server.variations.mkdir(exist_ok=True)
    (server.variations / "My Game.toml").write_text("gravty = true # falls")
    (server.variations / "gravity.toml").write_text("k = 2")
    page = visitor("/console/variations", server.director)
    row(page, "My Game.toml").get_by_role("link", name="Edit").click()
    expect(page.get_by_label("as TOML")).to_have_value("gravty = true # falls")
    page.get_by_label("as TOML").fill("gravity = true # falls")
    press(page, "Publish")
    expect(row(page, "this hall's own")).to_contain_text("My game")
    server.director.call("DELETE", "/games/my-game")
    expect(row(page, "this hall's own")).to_have_count(0)
    confirm(page, "Remove")
    expect(page.locator("#variations .error")).to_have_count(0)
    assert list(server.variations.iterdir()) == []


def test_wrong_settings_are_told_in_the_labels_of_the_form(visitor, server):
    page = visitor("/console/tournaments", server.director)
    form = page.locator("form", has_text="Create the tournament")
    form.get_by_label("Name", exact=True).fill("Friday")
    form.get_by_label("Classic").uncheck()
    press(page, "Create the tournament")
    expect(form.get_by_role("alert")).to_have_text("“Games” must have at least 1 chosen.")

    form.get_by_label("Classic").check()
    form.get_by_label("t4: strict").check()
    fold, most = form.locator("summary"), form.get_by_label("Most players")
    fold.click()
    for typed in ("1", "4"):  # The browser refuses the first, and the server the second.
        most.fill(typed)
        fold.click()
        page.get_by_role("button", name="Create the tournament").press("Enter")
        expect(most).to_be_visible()
    expect(form.get_by_role("alert")).to_have_text(
        "“Most players” must be at least 16, twice “Fewest tables”."
    )
