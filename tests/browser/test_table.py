"""Playing one game in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import (
    cell,
    confirm,
    expect_marks,
    expect_prompt,
    marks,
    move,
    play_as_guest,
    play_until,
    press,
    two_guests,
)
from tests.support.servers import eventually


def play_in_turn(first, second, *cells):
    for n, number in enumerate(cells):
        move((first, second)[n % 2], number)


def sent_requests(page):
    """Reloads the page, and from then on lists the requests that it sends."""
    requests = []
    page.on(
        "websocket", lambda ws: ws.on("framesent", lambda text: '"request"' in text and requests.append(text))
    )
    page.reload()
    return requests


def test_two_guests_play_and_the_winning_line_lights_up(visitor):
    ada, bo = two_guests(visitor)
    play_in_turn(ada, bo, 0, 3, 1, 4, 2)
    for page in (ada, bo):
        expect_prompt(page, "Ada wins")
        assert page.locator(".won").evaluate_all("cells => cells.map(c => c.dataset.cell)") == ["0", "1", "2"]
        expect(page.locator("#log")).to_contain_text("Bo plays 4.")

    press(ada, "Rematch")
    expect(bo.locator("#room-status")).to_have_text("Ada wants a rematch.")
    press(bo, "Rematch")
    move(bo, 8)
    expect_marks(ada, "........x")


def test_a_stray_click_is_never_sent(visitor):
    ada, bo = two_guests(visitor)
    expect_prompt(bo, "Ada to move")
    requests = sent_requests(bo)
    cell(bo, 0).click(force=True)
    move(ada, 4)
    expect_prompt(bo, "Your move")
    cell(bo, 4).click(force=True)
    expect_prompt(bo, "Not there")
    cell(bo, 8).dblclick()
    expect_marks(ada, "....x...o")
    expect_marks(bo, "....x...o")
    assert len(requests) == 1


def test_a_slide_takes_two_clicks_and_escape_cancels_the_first(visitor):
    ada, bo = two_guests(visitor, "slide")
    play_in_turn(ada, bo, 0, 1, 2, 3, 7, 8, 5, 6)
    move(ada, 5)
    expect_prompt(ada, "Now pick where it goes")
    ada.keyboard.press("Escape")
    expect_prompt(ada, "pick a mark to slide")
    move(ada, 5)
    press(ada, "Cancel")
    move(ada, 7, 4)
    expect_marks(bo, "xoxoxxo.o")


def test_a_game_can_be_played_by_keyboard_alone(visitor):
    ada, bo = two_guests(visitor, "wild")
    for page, keys, state in (
        (ada, ["ArrowUp", "ArrowRight", "ArrowDown", "Enter", "o"], "....o...."),
        (bo, ["ArrowUp", " ", "x"], "x...o...."),
    ):
        expect_prompt(page, "Your move")
        for key in keys:
            page.keyboard.press(key)
        expect_marks(page, state)


def test_a_refresh_or_a_second_tab_takes_the_seat_over(visitor, server):
    ada = visitor("/rooms/den", "Ada")
    expect(ada.locator("#invitation")).to_be_visible()
    bo = play_as_guest(visitor, ada.locator("#invite-link").input_value(), "Bo")
    play_in_turn(ada, bo, 0, 4)
    expect_marks(bo, "x...o....")
    bo.reload()
    tab = ada.context.new_page()
    tab.goto(ada.url)
    expect(ada.locator("#banner")).to_contain_text("another tab")
    expect(tab.locator("#log")).to_contain_text("Bo plays 4.")
    play_in_turn(tab, bo, 1, 2)
    expect_marks(tab, "xxo.o....")


def test_the_page_says_that_the_server_is_gone_and_comes_back_by_itself(visitor, server):
    ada, bo = two_guests(visitor)
    move(ada, 4)
    expect_marks(bo, "....x....")
    server.stop()
    expect(bo.locator("#banner")).to_contain_text("The server is gone")
    expect(bo.get_by_role("button", name="Reconnect now")).to_be_visible()
    server.start()
    move(bo, 0)
    expect(bo.locator("#banner")).to_be_hidden()
    expect_marks(ada, "o...x....")


def test_a_person_picks_a_house_bot_on_the_front_page_and_resigns(visitor, server):
    page = visitor("/", "Ada")
    page.get_by_label("Game").select_option("Gravity")
    page.get_by_label("Opponent").select_option("greedy")
    press(page, "Play")
    move(page, 3)
    eventually(lambda: marks(page)[38] == "x")
    server.advance(1)
    expect_prompt(page, "Your move")
    confirm(page, "Resign")
    expect_prompt(page, "greedy wins")


def test_a_name_stays_text(visitor):
    name = "<img src=x onerror=alert(1)>"
    page = play_as_guest(visitor, "/play?opponent=random", name)
    expect(page.locator("#seats")).to_contain_text(name)
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("game", ["annihilate", "neighbor", "numerical", "sos", "ultimate"])
def test_a_coded_variation_can_be_played_to_its_end(visitor, game):
    pages = two_guests(visitor, game)
    replay = pages[0].get_by_role("link", name="Replay")
    play_until(pages, replay.is_visible)
    expect(pages[0].locator("#log")).not_to_contain_text("illegal")
    if game == "sos":
        expect(pages[0].locator("#seats")).to_contain_text("score 0")
    if game == "ultimate":
        expect(pages[0].locator(".region")).to_have_count(9)
        assert pages[0].locator(".region.owned").count() >= 3
