"""Games with dice, cards, secrets and any number of seats, and Reversi's discs, in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import (
    PHONE,
    cell,
    confirm,
    download,
    expect_prompt,
    go,
    marks,
    move,
    press,
    type_keys,
)
from tests.server.test_any_game import LIARS_DICE
from tests.support.faults import install
from tests.support.servers import eventually
from tests.support.sockets import Client, begin, enter

# Each turn's rolls are 4, 4 and 1.
LOADED_PIG = """
from crosstable import Game, Setting
from crosstable.games.coded.pig import Pig

class Loaded(Pig):
    def chances(self):
        return [1 if self.pot == 8 else 4]

game = Game("loaded", Loaded, seats=range(2, 7), settings={"goal": Setting(20, [20], "Goal")}, rules="Pig.")
"""
AWKWARD = """
from crosstable import Game, Outcome, State, picture

MARKUP = "<img src=x>"

class Awkward(State):
    made: tuple = ()

    def moves(self, seat):
        return [*range(12), *(f"m{n}" for n in range(120))]

    def after(self, move):
        return self.replace(made=(*self.made, move), to_move=1 - self.to_move)

    def judge(self):
        return Outcome.from_scores([1, 0]) if len(self.made) == 6 else None

    def picture(self, seat):
        return [
            picture.board("x" + "." * 11, 12, moves=range(12)),
            picture.cards(["Q♥", "10♠", MARKUP, None], MARKUP),
            picture.dice([5, MARKUP, "constructor"]),
            picture.counters({MARKUP: MARKUP}),
            picture.text("\\n".join(["+-" * 60, MARKUP])),
            picture.buttons({"m0": MARKUP, "never": "Never"}),
        ]

game = Game("awkward", Awkward, rules="Anything goes.")
"""
# White has to pass, and is then wiped out.
WIPE_OUT = [44, 45, 46, 43, 26, 34, 51, 50, 42, 54, 63, 52, 58, 38, 61, 18, 9, 62, 47, 60, 59, "pass", 31]
NOTE_MOVES = """() => {
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (text) {
        sent.push(...(JSON.parse(text).request?.move?.split() ?? []));
        send.call(this, text);
    };
}"""
NOTE_ANIMATIONS = """() => {
    window.animated = [];
    addEventListener("animationstart", (event) => animated.push(event.animationName));
}"""


def last_to_sit(visitor, server, game, rivals=("Bo",), room="den", login=None, media=None, **settings):
    """Ada's page, and those with no browser, who have the earlier seats."""
    settings |= {"seats": len(rivals) + 1} if rivals[1:] else {}
    others = [
        Client(server, name=name, kind="person")
        .send("seek", game=game, room=room, settings=settings)
        .settled()
        for name in rivals
    ]
    page = visitor(f"/rooms/{room}", login or server.account("Ada"), **media or {})
    expect(page.locator(".seat")).to_have_count(len(rivals) + 1)
    return page, *others


def offer(page, written):
    return page.locator(f"button[data-move='{written}']")


def faces(page, selector):
    return page.locator(selector).evaluate_all("(items) => items.map((item) => item.ariaLabel)")


@pytest.mark.slow
def test_pig_is_played_by_clicks_and_the_roll_that_ended_a_turn_stays_in_view(visitor, server, tmp_path):
    install(server, "loaded.py", LOADED_PIG)
    page, bo, cy = last_to_sit(
        visitor, server, "loaded", ("Bo", "Cy"), media={"reduced_motion": "no-preference"}
    )
    page.evaluate(NOTE_ANIMATIONS)
    for tumbles, pips in enumerate((4, 4, 1), 1):
        bo.move("roll")
        page.wait_for_function("(count) => animated.length === count", arg=tumbles)
        expect(page.locator(".die circle")).to_have_count(pips)
    cy.move("hold")
    expect(page.locator(".last-move")).to_have_text(["Last: roll → 1", "Last: hold", ""])
    expect(page.locator("#log p").nth(3)).to_have_text("Bo plays roll. Chance draws 1.")
    for label in ("Roll", "Hold"):
        press(page, label)
    expect(page.locator(".score")).to_have_text(["score 0", "score 0", "score 4"])
    expect(page.get_by_role("button", name="Roll")).to_be_disabled()
    for rival in (bo, cy):
        rival.resign()
    expect_prompt(page, "Ada wins")

    go(page, f"/matches/{bo.match}")
    page.goto(download(page, "Download as a page", tmp_path / "pig.html").as_uri())
    type_keys(page, "Home ArrowRight ArrowRight ArrowRight")
    expect_prompt(page, "Bo plays roll. Chance draws 1.")
    assert faces(page, ".die") == ["1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings"), [("pig", {"goal": 2}), ("phantom", {}), ("kuhn", {}), ("goofspiel", {"cards": 4})]
)
def test_a_person_plays_to_the_end_by_clicks(visitor, server, game, settings):
    page, bo = last_to_sit(visitor, server, game, **settings)
    page.evaluate(NOTE_ANIMATIONS)
    while not (view := bo.now("view")["view"])["outcome"]:
        if 0 in view["movers"]:
            bo.move(view["legal_moves"][-1])
        else:
            page.locator("button.legal").first.click()
            eventually(lambda before=view: bo.now("view")["view"]["turn"] != before["turn"])
    expect_prompt(page, view["verdict"])
    assert view["out"] == []
    assert page.evaluate("animated") == []


def test_cards_are_bid_by_keyboard_while_others_bid_too(visitor, server):
    page, bo, cy = last_to_sit(visitor, server, "goofspiel", ("Bo", "Cy"), cards=3)
    expect_prompt(page, "Your move: pick a card.")
    expect(page.locator(".to-move .clock:not(.soft)")).to_have_count(3)
    expect(page.locator(".own figcaption")).to_have_text("Ada (you)")
    type_keys(page, "ArrowRight ArrowRight ArrowRight")
    bo.move("1")
    expect(page.locator(".last-move").first).to_have_text("Has chosen")
    expect(page.locator(".to-move")).to_have_count(2)
    # Not to_be_focused, which also needs the window to be the one in front.
    assert page.evaluate("document.activeElement.dataset.move") == "3"
    type_keys(page, "Enter")
    for _ in ("now", "after a reload"):
        expect_prompt(page, "You chose 3. Waiting for Cy.")
        assert faces(page, ".sealed") == ["3"]
        expect(page.locator(".legal")).to_have_count(0)
        page.reload()
    cy.move("2")
    expect_prompt(page, "Your move")
    expect(page.locator("#log")).to_contain_text("Bo plays 1, Cy plays 2 and Ada plays 3.")
    expect(page.locator("#log")).not_to_contain_text("chosen")
    type_keys(page, "ArrowDown Space")
    bo.move("2")
    cy.move("3")
    expect_prompt(page, eventually(lambda: bo.now("view")["view"]["verdict"]))


@pytest.mark.slow
def test_someone_who_resigns_among_three_looks_on_and_is_placed_last(visitor, server):
    page, bo, cy = last_to_sit(visitor, server, "goofspiel", ("Bo", "Cy"), cards=2)
    confirm(page, "Resign")
    expect_prompt(page, "You are out, and look on. Bo and Cy to move.")
    expect(page.locator(".legal, #resign:visible")).to_have_count(0)
    expect(page.locator(".seat.out")).to_contain_text("Ada")
    bo.move("1")
    cy.move("2")
    expect(page.locator(".seat .clock").last).to_have_text("3rd")


def test_no_page_has_another_players_card(visitor, server):
    page, bo = last_to_sit(visitor, server, "kuhn")
    onlooker = visitor(f"/matches/{bo.match}")
    bo.move("bet")
    own, _ = bo.now("view")["view"]["state"]["cards"]
    for each, backs in ((page, 1), (onlooker, 2)):
        expect(each.locator("#log")).to_contain_text("Bo plays bet.")
        expect(each.get_by_role("img", name="face down")).to_have_count(backs)
        assert not re.search(rf"\b{own}\b", each.locator("#table").inner_html())
    press(page, "Bet")
    for each in (page, onlooker):
        expect(each.locator(".playing-card").first).to_have_accessible_name(own)


@pytest.mark.slow
def test_a_hidden_mark_leaves_no_trace_on_the_opponents_page(visitor, server):
    login, shown = server.account("Ada"), []
    for room, first in (("one", "0"), ("two", "4")):
        page, bo = last_to_sit(visitor, server, "phantom", room=room, login=login)
        bo.move(first)
        expect_prompt(page, "Your move: pick a cell.")
        shown.append([page.locator(part).inner_html() for part in ("#board", "#log", ".last-move >> nth=0")])
        offer(page, first).click()
        expect(offer(page, first)).to_have_accessible_name(
            f"row {int(first) // 3 + 1}, column {int(first) % 3 + 1}: X"
        )
        expect(offer(page, first)).to_be_focused()
        onlooker = visitor(f"/matches/{bo.match}")
        expect(onlooker.locator(".tile")).to_have_text(["?"] * 9)
        bo.resign()
        bo.hang_up()
    assert shown[0] == shown[1]


def test_an_awkward_picture_stays_text_fits_a_phone_and_sends_each_move_once(visitor, server):
    install(server, "awkward.py", AWKWARD)
    page, bo = last_to_sit(visitor, server, "awkward")
    page.evaluate(NOTE_MOVES)
    bo.move("0")
    expect(page.locator("#moves button")).to_have_count(119)
    expect(page.locator("#board img")).to_have_count(0)
    assert page.locator("#board").text_content().count("<img src=x>") == 7
    assert faces(page, ".playing-card.red") == ["Q♥"]
    expect(offer(page, "never")).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    offer(page, 5).dispatch_event("pointerdown", {"pointerType": "touch"})
    offer(page, 5).dispatch_event("click")
    expect_prompt(page, "Press Play")
    assert page.evaluate("sent") == []
    press(page, "Play")
    expect_prompt(page, "Bo to move")
    bo.move("0")
    expect_prompt(page, "Your move")
    offer(page, "m119").evaluate("(button) => [1, 2].forEach(() => button.click())")
    assert page.evaluate("sent") == ["5", "m119"]


@pytest.mark.slow
def test_reversi_has_discs_that_flip_and_a_button_to_pass(visitor, server):
    page, bo = last_to_sit(visitor, server, "reversi", media={"reduced_motion": "no-preference"})
    expect(cell(page, 28)).to_have_accessible_name("cell 28, row 4: Black")
    page.evaluate(NOTE_ANIMATIONS)
    for theirs, own in zip(WIPE_OUT[:-1:2], WIPE_OUT[1::2], strict=True):
        bo.move(str(theirs))
        expect(page.locator("#log p").last).to_contain_text(f"Bo plays {theirs}")
        if theirs == WIPE_OUT[0]:
            expect(page.locator(".score")).to_have_text(["score 4", "score 1"])
            expect(page.locator(".offer:visible")).to_have_count(3)
            page.wait_for_function("animated.join() === 'flip'")
        if own == "pass":
            expect_prompt(page, "no cell can be played")
            press(page, "Pass")
        else:
            move(page, own)
        expect_prompt(page, "Bo to move")
    bo.move(str(WIPE_OUT[-1]))
    expect_prompt(page, "Bo wins")
    assert set(marks(page)) == {"x", "."}
    go(page, f"/matches/{bo.match}")
    type_keys(page, "ArrowLeft")
    expect(page.locator("#prompt")).to_have_text("Ada passes.")


@pytest.mark.slow
def test_the_wall_shows_a_heat_with_hidden_cards_and_then_its_places(visitor, server):
    server.create(preset="heats", variations=["kuhn"], heat_size=3, rounds=2, break_seconds=60)
    players = [enter(server, name) for name in ("Ada", "Bo", "Cy")]
    wall = visitor("/tournaments/friday/wall", viewport={"width": 1920, "height": 1080})
    begin(server)
    first, second, third = sorted(players, key=lambda player: player.settled().seat)
    expect(wall.get_by_role("img", name="face down")).to_have_count(3)
    expect(wall.locator(".mini .to-move")).to_contain_text(first.name)
    expect(wall.locator(".mini")).to_be_in_viewport(ratio=1)
    for player, call in ((first, "bet"), (second, "pass"), (third, "pass")):
        player.move(call)
    seats = wall.locator(".mini-seats > .who")
    expect(seats).to_have_text(
        [f"1st{first.name}score 2", *(f"2nd{each.name}score -1" for each in (second, third))]
    )
    expect(wall.locator("#standings tr").first).to_contain_text(first.name)
    expect(wall.locator("#standings tr").first.locator("td").last).to_have_text("2")


@pytest.mark.slow
def test_a_games_own_words_for_its_moves_are_shown_at_the_table_and_in_the_replay(visitor, server):
    labelling = """
    move_labels: tuple = ()

    def after(self, move):
        return super().after(move).replace(move_labels=(f"<{move}>",))

    def chances"""
    install(server, "loaded.py", LOADED_PIG.replace("\n    def chances", labelling))
    page, bo = last_to_sit(visitor, server, "loaded", ("Bo",))
    bo.move("roll")
    expect(page.locator("#log p").nth(1)).to_have_text("Bo plays <roll>. Chance draws <4>.")
    expect(page.locator(".last-move").first).to_have_text("Last: <roll> → <4>")
    bo.resign()
    expect_prompt(page, "Ada wins")
    go(page, f"/matches/{bo.match}")
    expect(page.locator(".last-move").first).to_have_text("Last: <roll> → <4>")


@pytest.mark.slow
def test_the_wall_marks_no_stand_in_as_the_winner_of_a_heat(visitor, server):
    install(server, "liars_dice.py", LIARS_DICE)
    server.create(variations=["liars-dice"], break_seconds=60)
    players = [enter(server, name) for name in ("Ada", "Bo")]
    wall = visitor("/tournaments/friday/wall")
    begin(server)
    for player in players:
        player.resign()
    expect(wall.locator(".mini-state")).to_have_text("finished")
    expect(wall.locator(".mini .winner")).to_have_count(0)
