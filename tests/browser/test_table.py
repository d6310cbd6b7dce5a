"""Playing one game in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import (
    address,
    against_bo,
    cell,
    confirm,
    expect_marks,
    expect_prompt,
    keep_playing,
    move,
    play_as_guest,
    press,
    reply,
)
from tests.support.sockets import Client


def test_two_guests_meet_by_an_invite_link_and_the_winning_line_lights_up(visitor):
    ada = play_as_guest(visitor, "/play?opponent=friend", "Ada")
    expect(ada.locator("#invitation")).to_be_visible()
    name = "<img src=x onerror=alert(1)>"
    bo = play_as_guest(visitor, ada.locator("#invite-link").input_value(), name)
    for page, number in ((ada, 0), (bo, 3), (ada, 1), (bo, 4), (ada, 2)):
        move(page, number)
    for page in (ada, bo):
        expect_prompt(page, "Ada wins")
        assert page.locator(".won").evaluate_all("cells => cells.map(c => c.dataset.cell)") == ["0", "1", "2"]
        expect(page.locator("#log")).to_contain_text(f"{name} plays 4.")
        expect(page.locator("#seats")).to_contain_text(name)

    press(ada, "Rematch")
    expect(bo.locator("#room-status")).to_have_text("Ada wants a rematch.")
    press(bo, "Rematch")
    expect_prompt(bo, "Your move")
    bo.reload()
    move(bo, 8)
    expect_marks(ada, "........x")


def test_a_stray_click_is_never_sent_and_a_slide_takes_two(visitor, server):
    page, bo = against_bo(visitor, server, "slide")
    page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            window.moves = [];
            WebSocket.prototype.send = function (text) {
                moves.push(...(JSON.parse(text).request?.move?.split() ?? []));
                send.call(this, text);
            };
        }"""
    )
    cell(page, 5).click(force=True)
    reply(bo, 0)
    expect_prompt(page, "Your move")
    cell(page, 0).click(force=True)
    expect_prompt(page, "Not there")
    # Both clicks come before the server can answer.
    cell(page, 1).evaluate("(cell) => [1, 2].forEach(() => cell.dispatchEvent(new MouseEvent('click')))")
    for theirs, own in ((2, 3), (7, 8), (5, 6)):
        reply(bo, theirs)
        move(page, own)
    reply(bo, "5>4")
    move(page, 8)
    expect_prompt(page, "Now pick where it goes")
    page.keyboard.press("Escape")
    expect_prompt(page, "pick a mark to slide")
    move(page, 8)
    press(page, "Cancel")
    move(page, 8, 5)
    expect_marks(page, "xoxoxoox.")
    assert page.evaluate("moves") == ["1", "3", "8", "6", "8>5"]


@pytest.mark.slow
def test_a_page_outlasts_the_server_and_gives_way_to_a_second_tab(visitor, server):
    page, bo = against_bo(visitor, server)
    reply(bo, 4)
    expect_marks(page, "....x....")
    server.stop()
    expect(page.locator("#banner")).to_contain_text("The server is gone")
    expect(page.get_by_role("button", name="Reconnect now")).to_be_visible()
    server.start()
    move(page, 0)
    expect(page.locator("#banner")).to_be_hidden()
    expect_marks(page, "o...x....")

    tab = visitor(None)
    tab.context.add_cookies(page.context.cookies())
    tab.goto(page.url)
    expect(page.locator("#banner")).to_contain_text("another tab")
    expect(tab.locator("#log")).to_contain_text("Ada plays 0.")
    confirm(tab, "Resign")
    expect_prompt(tab, "Bo wins")


def test_a_person_picks_a_house_bot_on_the_front_page(visitor, server):
    page = visitor("/", server.account("Ada"))
    page.get_by_label("Game").select_option("Gravity")
    page.get_by_label("Opponent").select_option("greedy")
    press(page, "Play")
    move(page, 3)
    expect(cell(page, 38)).to_have_accessible_name("column 3, row 6: X")
    server.elapse(1)
    expect_prompt(page, "Your move")
    expect(page.locator("#log")).to_contain_text("greedy plays")


@pytest.mark.slow
def test_each_sort_of_coded_variation_can_be_played_to_its_end(visitor, server):
    page = visitor(None, server.account("Ada"))
    for game in ("annihilate", "numerical", "sos", "ultimate"):
        bo = Client(server, name=f"Bo {game}", kind="person").send("seek", game=game, room=game)
        bo.expect("room")
        page.goto(address(server, f"/rooms/{game}"))
        keep_playing(page)
        while not (view := bo.expect("view")["view"])["outcome"]:
            if view["to_move"] == 0:
                bo.request(view["legal_moves"][0], view["turn"])
        expect_prompt(page, view["verdict"])
        assert view["outcome"]["reason"] != "illegal_move"
        if game == "sos":
            expect(page.locator("#seats")).to_contain_text("score 0")
    expect(page.locator(".region")).to_have_count(9)
    assert page.locator(".region.owned").count() >= 3
