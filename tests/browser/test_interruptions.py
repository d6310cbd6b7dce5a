"""Reloading, going Back, a restart and a suspended tab: the page comes back, and nothing else happens."""

import pytest
from playwright.sync_api import expect

from crosstable.server.tuning import Tuning
from crosstable.store import schema
from tests.browser.tour import SERVED, stage
from tests.browser.visitors import (
    address,
    against_bo,
    expect_marks,
    expect_prompt,
    go,
    log_in,
    move,
    play_as_guest,
    press,
    reply,
)
from tests.support.faults import sql
from tests.support.servers import PASSWORD, LocalServer, eventually
from tests.support.sockets import Client

pytestmark = pytest.mark.slow


def stored(server):
    server.settle()
    return {table: sql(server, f"SELECT * FROM {table}") for table in schema.metadata.tables}


@pytest.fixture(scope="module")
def tour(visitors, solver, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    with LocalServer(folder) as server:
        yield stage(server, folder)


@pytest.mark.parametrize("stop", SERVED.values(), ids=SERVED)
def test_a_page_comes_back_and_nothing_is_changed(visitors, tour, stop):
    server, sockets = tour.server, []
    page = visitors.arrive(server, None)

    def is_back():
        page.locator(stop.ready).first.wait_for()
        expect(page.locator("#banner")).to_be_hidden()
        return stored(server)

    def note(socket):
        sockets.append(socket)

    page.on("websocket", note)
    try:
        tour.visit(page, stop)
        before, url, dials = is_back(), page.url, bool(sockets)
        page.reload()
        assert is_back() == before
        go(page, "/static/icon.svg")
        page.go_back()
        assert is_back() == before
        server.stop()
        if dials:
            expect(page.locator("#banner")).to_contain_text("The server is gone")
        server.start()
        if dials:
            page.evaluate("document.querySelector('#banner button')?.click()")
        assert (is_back(), page.url) == (before, url)
        page.reload()  # Until now the page could show what it drew before the restart.
        assert is_back() == before
    finally:
        page.remove_listener("websocket", note)
        assert visitors.leave() == []


@pytest.mark.parametrize("interruption", ["restart", "Back after ten minutes"])
def test_a_finished_game_against_a_house_bot_stays_finished(visitor, server, interruption):
    page = visitor("/play?opponent=random", server.account("Ada"))
    move(page, 4)
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#rematch")).to_be_visible()
    before = stored(server)
    if interruption == "restart":
        server.restart()
        page.reload()
    else:
        go(page, "/login")
        eventually(lambda: not server.hall.admissions.inside)
        server.elapse(601)
        page.go_back()
    expect_prompt(page, "resign")
    assert stored(server) == before
    press(page, "Rematch")
    expect_prompt(page, "random to move")


@pytest.mark.parametrize("way", ["logging in", "a house bot instead"])
def test_going_back_to_the_page_that_asked_for_a_game_asks_for_no_other(visitor, server, way):
    if way == "logging in":
        page = visitor("/play?opponent=random")
        page.get_by_role("link", name="log in", exact=True).click()
        register(page, "Ada")
    else:
        page = play_as_guest(visitor, "/play", "Ada")
        page.get_by_role("link", name="Play a house bot instead").click()
    expect_prompt(page, "Your move")
    Client(server, name="Bo", kind="person").send("seek").expect("room")
    page.go_back(wait_until="commit")
    expect(page.get_by_role("link", name="Back to your seat")).to_be_visible()
    assert sql(server, "SELECT count(*) FROM matches") == [(1,)]


@pytest.mark.tuning(silent_beats=Tuning().silent_beats)
def test_a_suspended_tab_returns_to_its_seat_and_what_it_missed(visitor, server):
    ada, bo = against_bo(visitor, server)
    debugger = ada.context.new_cdp_session(ada)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    # Its scripts stand still, as on a phone, so it answers no heartbeat and the server hangs up.
    eventually(lambda: not bo.latest["view"]["view"]["seats"][1]["present"])
    reply(bo, 4)
    server.elapse(20)
    debugger.detach()
    expect_marks(ada, "....x....")
    move(ada, 0)
    expect_marks(ada, "o...x....")


@pytest.mark.parametrize("who", ["guest", "account"])
def test_the_front_page_leads_back_to_a_game_in_progress(visitor, server, who):
    path = "/play?opponent=random"
    page = play_as_guest(visitor, path, "Ada") if who == "guest" else visitor(path, server.account("Ada"))
    expect_prompt(page, "Your move")
    page.get_by_role("link", name="Crosstable").click()
    page.get_by_role("link", name="Back to your seat").click()
    move(page, 4)
    expect_marks(page, "....x....")


def register(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Register")


def test_an_invited_friend_sees_who_asks_and_registers_on_the_way(visitor, server):
    Client(server, name="Bo", kind="person").send("seek", game="gravity", room="den").expect("room")
    page = visitor("/rooms/den")
    expect(page.locator("#invited")).to_have_text("Bo invites you to a game of Gravity.")
    page.get_by_role("link", name="log in", exact=True).click()
    register(page, "Ada")
    expect_prompt(page, "Bo to move")


def test_a_guest_who_registers_in_mid_game_returns_to_their_seat(visitor, server):
    page = play_as_guest(visitor, "/play?opponent=random", "Ada")
    expect_prompt(page, "Your move")
    page.get_by_role("link", name="Log in", exact=True).click()
    register(page, "Ada")
    move(page, 4)
    assert sql(server, "SELECT count(*) FROM matches") == [(1,)]


def test_a_guest_corrects_their_name_and_copies_the_link(visitor, server):
    page = play_as_guest(visitor, "/play?opponent=friend", "Aad")
    press(page, "Change my name")
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    page.locator("[data-copies=invite-link]").click()
    link = page.locator("#invite-link").input_value()
    friend = visitor(link)
    expect(friend.locator("#invited")).to_contain_text("Ada invites you")
    friend.get_by_label("Your name").evaluate("(field) => field.removeAttribute('maxlength')")
    friend.get_by_label("Your name").press("ControlOrMeta+v")
    expect(friend.get_by_label("Your name")).to_have_value(link)


def test_a_student_with_a_bye_no_longer_sees_the_last_verdict(visitor, server):
    server.create(preset="club", rounds=3, games_per_round=1, break_seconds=5)
    server.order("house-bots", players=["random"], count=2)
    page = visitor("/tournaments/friday", server.account("Ada"))
    press(page, "Enter and play myself")
    expect(page.locator("#exit")).to_be_visible()
    while server.order("draw")["entries"][0]["state"] == "bye":
        pass
    server.order("start")
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect_prompt(page, "resign")
    server.elapse(5)
    expect(page.locator("#entry-text")).to_contain_text("You have a bye")
    expect(page.locator("#table")).to_be_hidden()


def test_a_late_answer_does_not_turn_a_console_page_back(visitors, server):
    server.create(preset="club")
    server.order("house-bots", players=["random"], count=2)
    refresh = "import('/static/live.js').then((live) => live.refresh())"
    with visitors.with_a_stopped_clock() as page:
        log_in(page, server, server.director)
        before = page.goto(address(server, "/console/tournaments/friday")).text()
        held = []
        page.route(page.url, lambda route: held.append(route), times=1)
        page.evaluate(f"void (window.late = {refresh})")
        eventually(lambda: page.evaluate("true") and held)  # Playwright hears only while it is called.
        server.order("draw")
        page.evaluate(refresh)
        after = page.locator("#controls").inner_text()
        held[0].fulfill(body=before, content_type="text/html")
        page.evaluate("late")
        assert "Draw the tables" not in after
        assert page.locator("#controls").inner_text() == after
