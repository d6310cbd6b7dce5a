"""The pictures of a verdict, and a director's search for games."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import go, press
from tests.inventing.searches import store_a_search

pytestmark = pytest.mark.slow


def test_a_find_has_its_figures_drawn_and_opens_beside_a_draft(visitor, server):
    [find] = store_a_search(server)["finds"]
    page = visitor("/console/editor", server.director)
    page.get_by_label("as TOML").fill("k = 2 # mine")
    go(page, "/console/variations")
    page.get_by_role("link", name="Search 1, for a fairer game").click()
    expect(page.locator("#search")).to_contain_text("too little time to judge")
    card = page.locator(".find", has_text="Find 1")
    for words in (find["rules"], find["fitness"], "uneven", "First player to move"):
        expect(card).to_contain_text(words)
    mean, low, high = (100 * find["measures"]["balance"][key] for key in ("mean", "low", "high"))
    row = card.get_by_role("row", name="10,000 simulations")
    expect(row).to_contain_text(f"{mean:.0f}% ({low:.0f}\u2013{high:.0f})")
    drawn = [row.locator(shape).get_attribute(x) for shape, x in (("circle", "cx"), (".range", "x1"))]
    assert [float(each.rstrip("%")) for each in drawn] == pytest.approx([mean, low])

    card.get_by_role("link", name="Open in the editor").click()
    expect(page.get_by_label("as TOML")).to_have_value(find["toml"])
    page.get_by_label("as TOML").fill("k = 4")
    go(page, "/console/editor")
    expect(page.get_by_label("as TOML")).to_have_value("k = 2 # mine")


def test_a_draft_is_analysed_and_made_fairer_and_is_still_there(visitor, server, solver):
    page = visitor("/console/editor?source=misere", server.director)
    page.get_by_label("as TOML").fill("size = [4, 3] # mine")
    press(page, "Analyze")
    for words in ("for a tournament", "proxies", "Drift", "Clear steps", "Still open", "mirroring"):
        expect(page.locator("#analysis")).to_contain_text(words)

    press(page, "Make this fairer")
    press(page, "Start the search")
    expect(page.locator("#search")).to_contain_text("minutes to go")
    assert server.director.call("GET", "/inventions/1")["request"]["like"] == "size = [4, 3] # mine"
    other = visitor("/console/variations", server.director)
    expect(other.locator("#searches")).to_contain_text("running")
    press(other, "Invent a game")
    press(other, "Start the search")
    expect(other.get_by_role("dialog")).to_contain_text("running already")

    press(page, "Stop")
    expect(page.locator("#search")).to_contain_text("stopped")
    press(page, "Search again")
    expect(page.get_by_role("heading", level=1)).to_have_text("Search 2, for a fairer game")
    page.get_by_role("link", name="Back to your draft").click()
    expect(page.get_by_label("as TOML")).to_have_value("size = [4, 3] # mine")
