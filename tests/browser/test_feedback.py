"""A student's page of feedback, opened as a file."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import EXAMINE, UNFOLD
from tests.browser.visitors import PHONE, press
from tests.feedback.classes import ADA, BOB, CY, DI, MARKUP, board_pages, road_pages, state_pages


@pytest.mark.slow
def test_the_pages_replay_with_no_server_and_axe_finds_nothing(visitor, axe_source, tmp_path_factory):
    board, state, road = (
        each(tmp_path_factory.mktemp("class")) for each in (board_pages, state_pages, road_pages)
    )
    page, fetched = visitor(None), []
    page.on("request", note := lambda request: fetched.append(request.url))
    files = [board[BOB], board[CY], board[DI], state[ADA], road[ADA], board[ADA]]
    with page.add_init_script(path=axe_source):
        for path in files:
            page.goto(path.as_uri())
            assert page.evaluate(UNFOLD) <= PHONE["width"]
            assert page.evaluate(EXAMINE, {}) == []
            if path not in (board[CY], board[DI]):
                expect(page.locator("#log .printed").first).to_be_visible()
    page.remove_listener("request", note)
    assert fetched == [path.as_uri() for path in files]

    expect(page.locator("#log .printed").first).to_contain_text(MARKUP)
    expect(page.locator("#log")).to_contain_text("the losing move")
    expect(page.locator("#prompt")).to_contain_text("would have held")
    first_game = page.locator("#log").inner_text()
    page.get_by_role("button", name="2. Lost").click()
    assert page.locator("#log").inner_text() != first_game
    press(page, "Start")
    page.keyboard.press("ArrowRight")
    press(page, "Forward")
    expect(page.locator("#step")).to_have_value("2")
