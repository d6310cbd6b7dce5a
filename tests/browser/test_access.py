"""Playing and following a game with no mouse, no screen, or no colours."""

import re

from playwright.sync_api import expect

from tests.browser.visitors import against_bo, cell, expect_prompt, go, reply, start_driving, type_keys
from tests.support.sockets import Client

# What a screen reader would say: the new lines of a log, and the whole of any other live region that changes.
LISTEN = """() => {
    window.spoken = [];
    new MutationObserver((changes) => {
        const statuses = new Set();
        for (const { target, addedNodes } of changes) {
            const region = (target.closest ? target : target.parentElement)
                ?.closest("[role=log], [role=status], [role=alert], [aria-live]");
            if (!region?.checkVisibility()) continue;
            if (region.role === "log") spoken.push(...[...addedNodes].map((node) => node.textContent));
            else statuses.add(region);
        }
        spoken.push(...[...statuses].map((region) => region.textContent).filter(Boolean));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def heard(page):
    """Since it was last asked."""
    return page.evaluate("spoken.splice(0)")


def let_the_clock_tick(clock):
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_board_game_is_played_by_keyboard_and_followed_by_ear(visitor, server):
    page, bo = against_bo(visitor, server, "wild", forced_colors="active")
    page.evaluate(LISTEN)
    reply(bo, "0:X")
    expect_prompt(page, "Your move")
    let_the_clock_tick(page.locator(".to-move .clock"))
    assert heard(page) == ["Bo plays X at 0.", "Your move: pick a cell."]
    expect(page.get_by_role("button", name="cell 0, row 1: X")).to_be_disabled()
    # With the colours taken away, a shape still says whose turn it is and what can be picked.
    expect(page.locator(".seat").first).to_have_css("outline-style", "none")
    expect(page.locator(".seat").last).to_have_css("outline-style", "solid")
    expect(page.locator(".offer:visible")).to_have_count(8)

    type_keys(page, "ArrowUp ArrowDown ArrowRight Enter o")
    expect_prompt(page, "Bo to move")
    assert heard(page) == ["Now choose what goes there: O, X.", "Ada plays O at 5.", "Bo to move."]
    reply(bo, "1:X")
    expect_prompt(page, "Your move")
    expect(cell(page, 5)).to_be_focused()

    type_keys(page, "ArrowUp Space Tab Tab")
    bo.hang_up()
    expect(page.locator("#seats")).to_contain_text("offline")
    expect(page.get_by_role("button", name="X", exact=True)).to_be_focused()
    type_keys(page, "Enter")
    expect_prompt(page, "Ada wins")
    expect(cell(page, 2)).to_be_focused()
    assert {"Ada plays X at 2.", "Ada wins by a line."} <= set(heard(page))
    expect(page.get_by_role("group", name="The line is 0, 1, 2")).to_be_visible()


def test_a_truck_is_driven_by_keyboard_and_followed_by_ear(visitor, server):
    page = start_driving(visitor, server)
    page.evaluate(LISTEN)
    page.evaluate("() => { Element.prototype.animate = () => console.error('Something moved.') }")
    let_the_clock_tick(page.get_by_role("timer"))
    assert heard(page) == []

    type_keys(page, "ArrowRight")
    expect(page.get_by_role("button", name="Stop 2,")).to_be_focused()
    type_keys(page, "Enter")
    expect(page.locator("#dashboard")).to_contain_text("at stop 2")
    expect_prompt(page, "Your turn")
    expect(page.get_by_role("group", name="Your truck")).to_be_focused()
    spoken = heard(page)
    assert re.match(r"Cy .*\(stop 2\)", spoken[0])
    assert spoken[-1].startswith("Your turn")

    before = page.locator("#time-left").inner_text()
    type_keys(page, "Tab " * page.locator("#choices :is(input, button)").count())
    expect(page.get_by_role("button", name="Pass")).to_be_focused()
    type_keys(page, "Enter")
    expect(page.locator("#time-left")).not_to_have_text(before)
    expect(page.get_by_role("group", name="Your truck")).to_be_focused()
    expect(page.locator(".chart .driver")).to_have_text(["Cy"])


def test_a_list_that_refreshes_itself_keeps_the_focus_on_the_same_person(visitor, server):
    server.account("Zoe")
    page = visitor("/console/people", server.director)
    button = page.get_by_role("listitem").filter(has_text="Zoe").get_by_role("button", name="Make director")
    button.focus()
    server.account("Abe")
    expect(page.locator("#people")).to_contain_text("Abe")
    expect(button).to_be_focused()


def test_names_written_from_right_to_left_keep_their_order_in_a_sentence(visitor, server):
    names = ["דן", "ليلى 2", "רות"]
    owner = Client(server, name="Owner").send("seek", game="truckin", room="yard")
    for name in names:
        owner.send("add_player", name=name).settled()
    left_edges = """(sentence, names) => names.map((name) => {
        const texts = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
        while (texts.nextNode() && !texts.currentNode.data.includes(name));
        const [range, start] = [new Range(), texts.currentNode.data.indexOf(name)];
        range.setStart(texts.currentNode, start);
        range.setEnd(texts.currentNode, start + name.length);
        return range.getBoundingClientRect().left;
    })"""
    page = visitor("/")
    on_the_front_page = page.locator("li p", has_text=names[-1]).evaluate(left_edges, names)
    go(page, "/rooms/yard")
    in_the_room = page.locator("#room-status", has_text=names[-1]).evaluate(left_edges, names)
    for edges in (on_the_front_page, in_the_room):
        assert edges == sorted(edges)
