"""From the workshop to the rest of the hall: the guide, Play, Hand in, and a trucker's trial."""

import json
import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from crosstable.assignments.hand_ins import to_zip
from crosstable.server.rooms.room import PACE_SECONDS
from crosstable.web.guide import guide_steps
from tests.assignments.handing import UNIT, create
from tests.browser.test_workshop import faults_by_axe
from tests.browser.visitors import expect_marks, expect_prompt, go, reply
from tests.browser.workshop import LAPTOP, act, add_file, against, finish, printed, write
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually
from tests.support.sockets import Client
from tests.workshop.bots import FIRST, bot

pytestmark = pytest.mark.slow

# More than a browser does to a hidden tab, whose timers it only slows.
STOP_TIMERS = """() => {
    for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
    const real = window.setTimeout;
    window.startTimers = () => { window.setTimeout = real; };
    window.setTimeout = () => 0;
}"""
# Each reply of the worker gains these fields.
FORGING = """
from crosstable.workshop.playing import BotSeat
real = BotSeat.hear
BotSeat.hear = lambda *given, **named: real(*given, **named) | {
    "match": "other", "seat": 0, "turn": 99, "request": {"type": "resign"}, "move": "8"
}
"""


def seat(page, where, code=""):
    act(page, "Play live")
    menu = page.get_by_label("Where")
    expect(menu).to_be_visible()  # Once the tournaments have been fetched.
    expect(menu).to_have_accessible_description(re.compile(r"Only tournaments that play \w"))
    assert menu.bounding_box()["width"] > 250  # Room for a tournament's name.
    menu.select_option(where)
    if code:
        page.get_by_label("The room's code").fill(code)
    act(page, "Take a seat")


def answer(person, move):
    """A bot's turn comes after a pause, so that the person can follow the game."""
    reply(person, move)
    person.settled().server.elapse(PACE_SECONDS)


def hand_in(page):
    act(page, "Hand in")
    act(page, "Send")
    return page.locator("#receipt")


def test_from_a_login_slip_through_the_guide_to_a_handed_in_bot_with_a_rating(visitor, server, axe_source):
    require_sandbox()
    server.director.call("POST", "/class-list", content="Name,Nickname\nAnn Abel,Comet")
    create(server, references=["random"], move_time=30, class_only=True)
    server.director.call("POST", f"{UNIT}/class")
    server.director.call("POST", f"{UNIT}/resume")
    slips = server.director.fetch("POST", "/slips", params={"assignment": "unit"}).decode()
    link = urlsplit(unescape(re.search(r'href="([^"]*/slip/[^"]*)"', slips)[1]))
    page = visitor(f"{link.path}?{link.query}", viewport=LAPTOP)
    page.get_by_role("link", name="Open the workshop").press("Enter")
    expect(page.locator("main > .heading")).to_contain_text("For Unit, with 30 s a move")
    assert page.evaluate("[location.protocol, isSecureContext]") == ["http:", False]

    page.get_by_text("New to this?").press("Enter")
    write(page, guide_steps()[0].answer)
    assert finish(page, "Check this step") == "Step 1 is done."
    act(page, "Next step")
    assert finish(page, "Check this step") == "Step 2 is not done yet."
    expect(page.locator("#verdict")).to_contain_text("cell 4 is already taken")
    assert faults_by_axe(page, axe_source) == []
    expect(hand_in(page)).to_contain_text("Version 1 failed its check, and does not play. Your bot played 4")
    assert faults_by_axe(page, axe_source) == []
    page.keyboard.press("Escape")

    act(page, "5. Minimax")
    write(page, guide_steps()[4].answer)
    assert finish(page, "Check this step") == "Step 5 is done."
    expect(hand_in(page)).to_have_text("Version 2 was accepted, and now plays for you.")
    expect(page.locator("#hand-in-check")).to_contain_text("Against random: won")
    page.get_by_role("link", name="See your rating").press("Enter")
    expect(page.locator("#rating")).to_contain_text(re.compile(r"Your rating\s*\d{3,4} · place 1 of 1"))
    server.director.call("POST", f"{UNIT}/pause")


def test_a_guest_is_led_through_the_login_and_back_to_their_work(visitor, server, axe_source):
    create(server, game="goofspiel", game_settings={"cards": 3}, move_time=30)
    page = visitor("/workshop?assignment=unit", viewport=LAPTOP)
    write(page, FIRST)
    against(page, "mcts-easy")
    finish(page)
    assert printed(page)[0].strip() == "offered 3"
    expect(page.locator("#status")).to_contain_text(re.compile("Your bot (won|lost|drew).$"))
    act(page, "Hand in")
    assert faults_by_axe(page, axe_source) == []
    page.get_by_role("dialog").get_by_role("link", name="Log in").press("Enter")
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Password").fill("a long password")
    act(page, "Register")
    expect(page.locator("#editor")).to_contain_text("offered")
    expect(hand_in(page)).to_contain_text("Version 1")
    (version,) = server.director.call("GET", f"{UNIT}/versions", params={"name": "Ada"})["versions"]
    packed = server.director.fetch("GET", f"{UNIT}/versions/{version['id']}/files.zip")
    assert packed == to_zip({"bot.py": FIRST.encode()})


def test_a_student_at_the_wrong_game_is_led_to_their_assignment(visitor, server, axe_source):
    create(server, game="gravity")
    create(server, "Another class", class_only=True)
    page = visitor("/workshop", server.register("Ada"))
    expect(page.locator("#open-assignments")).to_have_text("For an assignment? Open Unit (Gravity)")
    act(page, "Hand in")
    expect(page.get_by_role("dialog")).to_contain_text("No assignment of this game")
    assert faults_by_axe(page, axe_source) == []
    page.get_by_role("dialog").get_by_role("link", name="Unit").press("Enter")
    expect(page.locator("#game-title")).to_have_text("Gravity")
    expect(page.locator("#open-assignments")).to_have_count(0)


def test_a_phone_is_shown_what_each_button_has_started(visitor, server):
    server.create()
    ada = server.register("Ada")
    ada.call("POST", "/tournaments/friday/entry", json={"kind": "bot"})
    server.create("In person")
    ada.call("POST", "/tournaments/in-person/entry", json={"kind": "person"})
    page = visitor("/workshop", ada)
    write(page, FIRST)
    finish(page)
    expect(page.locator("#board")).to_be_in_viewport()
    act(page, "Play live")
    expect(page.get_by_label("Where")).to_have_value("tournament:friday")
    page.get_by_label("Where").select_option("next")
    page.keyboard.press("Escape")
    act(page, "Play live")
    expect(page.get_by_role("dialog").get_by_role("combobox")).to_have_value("next")
    page.keyboard.press("Escape")
    seat(page, "room", f"{server.url}/rooms/caf%C3%A9/?game=classic")
    expect(page.locator("#place")).to_contain_text("Others can join room café.")
    expect(page.get_by_text("Keep this tab open, and")).to_be_in_viewport()
    expect_marks(page, ".........")  # Not the practice game, which would be taken for this one.


def test_a_loss_in_a_game_too_large_to_solve_opens_at_the_missed_block(visitor, server):
    page = visitor("/workshop?game=gomoku", viewport=LAPTOP)
    add_file(
        page, "line.py", bot("return next(m for m in (*range(105, 225), *legal_moves) if m in legal_moves)")
    )
    act(page, "bot.py")
    write(page, bot("return next(m for m in (*range(0, 15, 2), *legal_moves) if m in legal_moves)"))
    against(page, "line.py")
    finish(page, "Test")
    page.get_by_role("button", name="Game 1, lost").press("Enter")
    expect(page.locator("#status")).to_contain_text(
        "played 8, which gave its opponent the chance to win with 109"
    )
    expect(page.locator("#step")).to_have_value("8")
    expect_prompt(page, "Here 109 (row 8, column 5) was better.")


def test_a_guests_bot_plays_in_a_room_with_no_timers_and_through_a_restart(visitor, server, axe_source):
    bo = Client(server, name="Bo", kind="person", guest_key="bo").send("seek", game="classic", room="den")
    bo.expect("room")
    page = visitor("/workshop", viewport=LAPTOP)
    write(page, FIRST)
    act(page, "Play live")
    page.get_by_label("Your bot's name").fill("Tab")
    assert faults_by_axe(page, axe_source) == []
    page.keyboard.press("Escape")
    seat(page, "room", "den")
    expect(page.locator("#seated")).to_contain_text("Keep this tab open")
    expect(page.locator("#run")).to_be_disabled()
    expect_prompt(page, "Bo to move")
    assert faults_by_axe(page, axe_source) == []

    page.evaluate(STOP_TIMERS)
    answer(bo, 8)
    bo.expect("your_turn")
    page.evaluate("startTimers()")
    expect_marks(page, "o.......x")
    assert [each["kind"] for each in bo.latest["view"]["view"]["seats"]] == ["person", "bot"]
    assert printed(page) == ["offered 8\n"]

    server.restart()
    bo = Client(server, name="Bo", kind="person", guest_key="bo").send("seek", room="den", resume=True)
    eventually(lambda: all(each["present"] for each in bo.now("room")["members"]))
    answer(bo, 7)
    expect_marks(page, "oo.....xx")
    reply(bo, 6)
    expect(page.locator("#status")).to_contain_text("The game is over")
    assert faults_by_axe(page, axe_source) == []
    act(page, "Play again")
    eventually(lambda: bo.now("room")["members"][1]["ready"])
    bo.send("seek", room="den").settled().server.elapse(PACE_SECONDS)
    expect_marks(page, "x........")

    page.once("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(page.locator("#unseated")).to_be_visible()
    act(page, "Play live")
    act(page, "Take a seat")
    expect_marks(page, "x........")
    answer(bo, 8)
    expect_marks(page, "xx......o")
    act(page, "Stop")
    assert finish(page).startswith("Your bot")


def test_a_bot_plays_a_tournament_of_several_games_and_keeps_its_seat_after_a_crash(visitor, server):
    server.create(variations=["classic", "misere"], preset="club", bot_seconds=3600)
    page = visitor("/tournaments/friday", server.register("Ada"), viewport=LAPTOP)
    act(page, "Enter my bot")
    expect(page.locator("#bot-help")).to_be_visible()
    expect(page.locator("#keep-open")).to_be_hidden()  # The bot does not play from this page.
    page.get_by_role("link", name="from the workshop").press("Enter")
    body = (
        "if not hasattr(self, 'once'):\n    self.once = True\n    1 / 0\nreturn self.position.legal_moves[0]"
    )
    write(page, bot(body))
    seat(page, "tournament:friday")
    eventually(lambda: [each["kind"] for each in server.show()["entries"] if each["online"]] == ["bot"])
    server.order("house-bots", players=["random"], count=1)
    server.order("draw")
    server.order("start")

    def is_finished():
        server.advance(0.2)
        return server.show()["status"] == "finished"

    eventually(is_finished)
    expect(page.locator("#problem")).to_contain_text("ZeroDivisionError")
    reasons = [each["reason"] for each in server.pairings()[0]["matches"]]
    assert reasons[0] == "resigned"
    assert reasons[1:]
    assert {"resigned", "timeout", "illegal_move"}.isdisjoint(reasons[1:])

    with page.context.new_page() as second:
        second.goto(page.url)
        seat(second, "tournament:friday")
        expect(page.locator("#status")).to_contain_text("Your bot is not seated.")
        expect(page.locator("#run")).to_be_enabled()


def test_a_forged_reply_is_only_a_move_for_the_bots_own_seat_and_turn(visitor, server):
    bo = Client(server, name="Bo", kind="person").send("seek", game="classic", room="den")
    bo.expect("room")
    page, sent = visitor("/", server.register("Ada"), viewport=LAPTOP), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    go(page, "/workshop")
    write(page, bot("return legal_moves[0]", FORGING))
    seat(page, "room", "den")
    expect_prompt(page, "Bo to move")
    answer(bo, 4)
    expect_marks(page, "....x...o")
    (request,) = [json.loads(each) for each in sent if '"request"' in each]
    move = {"type": "move", "move": "8"}
    assert request == {
        "type": "request",
        "match": bo.match,
        "seat": 1,
        "turn": request["turn"],
        "request": move,
    }
    act(page, "Stop")


def test_a_trucker_is_tried_in_the_hall_with_its_assignments_road(visitor, server, axe_source):
    require_sandbox()
    create(server, game="truckin", game_settings={"board": "ColorTruckin", "duration": 200}, move_time=30)
    page = visitor("/workshop?assignment=unit", server.register("Ada"), viewport=LAPTOP)
    expect(page.locator("#status")).to_contain_text("Press Run")
    assert finish(page) == "The check found no faults. Here is one game."
    page.locator("#step").fill("40")
    expect(page.locator("#log")).to_contain_text("Heading for")
    expect(page.locator("#road .stop")).to_have_count(28)
    assert faults_by_axe(page, axe_source) == []
    write(page, "from crosstable.truckin import Trucker\nclass T(Trucker):\n def take_turn(self):\n  1 / 0\n")
    assert "found a fault" in finish(page)
    expect(page.locator("#problem").get_by_role("button")).to_have_text('File "bot.py", line 4')
