"""Boards on a small screen, and boards that are not live."""

from threading import Event

import pytest
from playwright.sync_api import expect

from crosstable.client.follower import Follower
from tests.browser.visitors import (
    against_bo,
    cell,
    expect_marks,
    expect_prompt,
    go,
    marks,
    move,
    press,
    reply,
    type_keys,
)
from tests.support.faults import install
from tests.support.servers import PATIENCE
from tests.support.sockets import begin, play, quick_match

pytestmark = pytest.mark.slow


def tap(page, number):
    cell(page, number).dispatch_event("pointerdown", {"pointerType": "touch"})
    cell(page, number).dispatch_event("click")


def right_edge(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"]


def test_a_finger_on_a_small_cell_only_proposes_a_move(visitor, server):
    page, bo = against_bo(visitor, server, "gomoku")
    reply(bo, 112)
    expect_prompt(page, "Your move")
    for number in (114, 114, 113):
        tap(page, number)
        expect(page.locator(".proposed")).to_have_attribute("data-cell", str(number))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=0.9)
    press(page, "Cancel")
    expect(page.locator(".proposed")).to_have_count(0)
    tap(page, 113)
    tap(page, 112)
    expect_prompt(page, "Not there")
    tap(page, 98)
    press(page, "Play")
    reply(bo, 0)
    move(page, 14)
    expect(page.locator("#log p:not(:first-child)")).to_have_text(
        [
            "Bo plays 112 (row 8, column 8).",
            "Ada plays 98 (row 7, column 9).",
            "Bo plays 0 (row 1, column 1).",
            "Ada plays 14 (row 1, column 15).",
        ]
    )
    expect(page.locator(".captions text")).to_have_count(15 + 15)


def test_a_finger_on_a_large_cell_moves_at_once(visitor, server):
    page, bo = against_bo(visitor, server)
    reply(bo, 4)
    expect_prompt(page, "Your move")
    tap(page, 0)
    expect(page.locator("#log p").last).to_have_text("Ada plays 0.")


def test_a_hex_board_is_played_by_its_hexagons_and_arrows(visitor, server):
    page, bo = against_bo(visitor, server, "yavalath")
    expect(page.locator("#board polygon")).to_have_count(61)
    reply(bo, 40)
    expect_prompt(page, "Your move")
    type_keys(page, "ArrowDown ArrowDown ArrowDown ArrowUp ArrowLeft Enter")
    expect(page.locator("#log p").last).to_have_text("Ada plays 12 (row 2, place 1).")
    reply(bo, 41)
    move(page, 76)
    reply(bo, 42)
    expect_prompt(page, "Ada wins: Bo made a losing run.")
    expect(page.locator("#board .won")).to_have_count(3)


def test_a_person_swaps_and_then_places_two_marks_a_turn(visitor, server):
    install(server, "pie.toml", "size = [4, 4]\nk = 4\nswap = true\nper_turn = [1, 2]")
    page, bo = against_bo(visitor, server, "pie")
    reply(bo, 5)
    expect_prompt(page, "pick a cell, or swap")
    press(page, "Swap")
    reply(bo, 0)
    reply(bo, 1)
    for left, number in ((2, 2), (1, 3)):
        expect_prompt(page, f"You have {left} to place.")
        move(page, number)
    expect_marks(page, "xxoo.o..........")
    expect_prompt(page, "Bo to move")
    expect(page.locator("#log")).to_contain_text("Ada swaps.")


def test_a_replay_names_the_layers_and_keeps_its_controls_and_its_step_in_view(visitor, server):
    ada, bob = quick_match(server, "qubic", kind="person")
    play(ada, bob, [str(number) for number in (21, 0, 1, 2, 3, 4, 6, 5, 7, 9, 8, 11, 10, 13, 63)])
    bob.resign()
    page = visitor(f"/matches/{ada.match}")
    expect(page.locator(".captions text")).to_have_text([f"Layer {number}" for number in range(1, 5)])
    for width, height in ((390, 720), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        for control in page.locator(".stepper > *").all():
            expect(control).to_be_in_viewport(ratio=1)
    current = page.locator("#log [aria-current]")
    for keys, text in (
        (["Home", "ArrowRight"], "Ada plays 21 (layer 2, row 2, column 2)."),
        (["End", "ArrowLeft"], "Ada plays 63 (layer 4, row 4, column 4)."),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(current).to_contain_text(text)
        log, line = page.locator("#log").bounding_box(), current.bounding_box()
        assert log["y"] <= line["y"] <= log["y"] + log["height"] - line["height"]
    assert page.locator("#log").evaluate("(log) => log.scrollHeight > log.clientHeight")


def test_the_board_of_someone_who_is_kicked_does_not_look_live(visitor, server):
    page, bo = against_bo(visitor, server)
    reply(bo, 4)
    expect_prompt(page, "Your move")
    server.direct("kick", "Ada")
    expect_prompt(page, "Not connected")
    expect(page.locator(".to-move, .legal, #resign:visible")).to_have_count(0)
    expect(page.locator(".seat .clock")).to_have_text(["", ""])
    expect(page.locator("#board")).to_have_css("opacity", "0.35")
    assert marks(page) == "....x...."


def test_a_house_bot_that_has_not_sat_is_getting_ready(visitor, server, monkeypatch):
    compiled, receive = Event(), Follower.receive

    def receive_late(follower, message):
        compiled.wait(PATIENCE)
        return receive(follower, message)

    server.create(min_tables=1, pace_seconds=5)
    server.order("house-bots", players=["random"], count=2)
    monkeypatch.setattr(Follower, "receive", receive_late)
    try:
        begin(server)
        wall = visitor("/tournaments/friday/wall")
        expect(wall.locator(".mini-state")).to_have_text("getting ready")
        expect(wall.locator(".mini")).not_to_contain_text("offline")
        go(wall, "/matches/friday.1.1.1.1")
        badges = wall.locator(".seat .badge")
        expect(badges).to_have_text(["getting ready"] * 2)
        for seat in wall.locator(".seat").all():
            assert right_edge(seat.locator(".clock")) < right_edge(seat)
    finally:
        compiled.set()
    expect(badges).to_have_text(["house bot"] * 2)
