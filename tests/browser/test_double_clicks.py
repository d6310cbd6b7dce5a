"""A double click does one thing: on every button of every page, and of every dialog that one opens."""

import json
import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect

from tests.browser.tour import SERVED, stage
from tests.browser.visitors import address, log_in, press
from tests.support.faults import restore, take_backup
from tests.support.servers import LocalServer, eventually
from tests.support.sockets import begin

# Notes which control each click reaches, and whether the page is waiting for an answer or for another page.
WATCH = """{
    window.reached = [];
    addEventListener("click", ({ target, isTrusted }) => {
        const control = target.closest("a, button, input, label, select, summary, textarea, [role=button]");
        if (control && isTrusted) reached.push(control.outerHTML);
    }, true);
    let waiting = 0;
    const [body, file] = [Response.prototype, Blob.prototype];
    const slow = [[window, "fetch"], [body, "json"], [body, "text"], [file, "arrayBuffer"], [file, "text"]];
    for (const [owner, name] of slow) {
        const real = owner[name];
        owner[name] = function (...given) {
            // No click needs Python, which takes the workshop seconds to start.
            if (String(given[0]).includes("/pyodide/")) return new Promise(() => {});
            waiting++;
            return real.apply(this, given).finally(() => waiting--);
        };
    }
    const { readAsDataURL } = FileReader.prototype;
    FileReader.prototype.readAsDataURL = function (given) {
        waiting++;
        this.addEventListener("loadend", () => waiting--);
        readAsDataURL.call(this, given);
    };
    // A dialog tells of its closing only later, and a confirmed request waits for that.
    const { close } = HTMLDialogElement.prototype;
    HTMLDialogElement.prototype.close = function (...given) {
        waiting += this.open;
        if (this.open) this.addEventListener("close", () => waiting--, { once: true });
        close.apply(this, given);
    };
    window.posted = false;
    addEventListener("submit", ({ defaultPrevented, target }) => {
        posted ||= !defaultPrevented && target.method === "post";
    });
    const leaves = ({ destination, downloadRequest }) =>
        !destination.sameDocument && !destination.url.includes("/api/") && !downloadRequest;
    navigation.addEventListener("navigate", (event) => (waiting += leaves(event)));
    window.isSettled = () => document.readyState === "complete" && !waiting;
}"""
# Returns the labels of the buttons that can be pressed now, once their forms are filled in.
PREPARE = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
    for (const details of top.querySelectorAll("details")) details.open = true;
    const chosen = new DataTransfer();
    chosen.items.add(new File(["Username,Availability"], "export.csv"));
    for (const field of top.querySelectorAll("input[required]"))
        if (field.type === "radio") field.checked = true;
        else if (field.type === "file") field.files = chosen.files;
        else field.value ||= "correct horse";
    const buttons = [...top.querySelectorAll("button:enabled")].filter((each) => each.checkVisibility());
    for (const button of buttons) button.dataset.tried = button.textContent.trim();
    return [...new Set(buttons.map((button) => button.dataset.tried))];
}"""
# Again as the page goes, since a late welcome stores the guest's name.
FORGET = """() => {
    const forget = () => [localStorage, sessionStorage].forEach((kept) => kept.clear());
    if (!location.host) return;
    forget();
    addEventListener("pagehide", forget);
}"""
# Every dialog of a page is closed by the same code.
_CLOSING = ("Close", "Go back")
_ASKING = ("hello", "heartbeat", "follow", "watch", "attend")


class Clicker:
    """`acts` are the requests and messages by which the page has asked for a change.

    `tried` are the buttons that have passed, each with its page and the dialogs that lead to it.
    """

    def __init__(self, tour, page):
        self.tour, self.page, self.acts = tour, page, []
        self.tried = set()
        self.backup = take_backup(tour.server)
        page.add_init_script(WATCH)
        page.context.on("request", lambda request: request.method == "GET" or self.acts.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def reach(self, stop, openers):
        """Comes to the page afresh, opens its dialog, and returns the labels of the buttons there."""
        self.page.evaluate(FORGET)
        self.tour.visit(self.page, stop)
        for label in openers:
            self.settle()
            self.page.evaluate(PREPARE)
            self.page.locator(f"[data-tried={json.dumps(label, ensure_ascii=False)}]").first.click()
        self.settle()
        self.page.clock.run_for(600)
        return self.page.evaluate(PREPARE)

    def click_twice(self, label):
        """Returns whether the first click acted, and whether it opened a dialog."""
        page = self.page
        top = "dialog[open] " if page.locator("dialog[open]").count() else ""
        button = page.locator(f"{top}[data-tried={json.dumps(label, ensure_ascii=False)}]").first
        repeats = button.evaluate("(button) => Boolean(button.closest('[data-repeats]'))")
        self.acts.clear()
        button.click()
        self.settle()
        # A form that the browser posts itself, perhaps into a new tab, is none of the page's requests.
        eventually(lambda: not page.evaluate("posted") or self.acts)
        first, opened = self.acts[:], page.locator("dialog[open]").count()
        page.evaluate("reached.length = 0")
        page.clock.run_for(200)
        page.mouse.down()
        page.mouse.up()
        self.settle()
        assert (label, self.acts) == (label, first)
        assert repeats or (label, page.evaluate("reached")) == (label, [])
        return bool(first), opened

    def settle(self):
        """Until the page has its answers, and any page that they lead to is loaded."""

        def is_settled():
            with suppress(Error):  # It is being replaced.
                return self.page.evaluate("isSettled()")

        for _ in range(2):
            eventually(is_settled)
            self.tour.server.settle()

    def undo(self):
        for tab in self.page.context.pages[1:]:
            tab.close()
        self.page.goto(address(self.tour.server, "/static/icon.svg"))
        self.tour.server.stop()
        restore(self.tour.server, self.backup)

    def _note(self, frame):
        message = json.loads(frame)
        if message["type"] not in _ASKING and not message.get("resume"):
            self.acts.append(frame)


@pytest.fixture(scope="module")
def clicker(visitors, solver, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    with LocalServer(folder) as server, visitors.with_a_stopped_clock() as page:
        yield Clicker(stage(server, folder), page)
    assert visitors.leave() == []


@pytest.mark.slow
@pytest.mark.parametrize("stop", SERVED.values(), ids=SERVED)
def test_a_second_click_reaches_nothing(clicker, stop):
    ways = [()]
    for openers in ways:
        is_fresh = True
        for label in clicker.reach(stop, openers):
            # Stops that share a page share most of its buttons, and a number makes no new one.
            way = [label] if openers and label in _CLOSING else [*openers, label]
            button = (urlsplit(stop.path).path, stop.who, re.sub(r"\d+", "", str(way)))
            if button in clicker.tried:
                continue
            if not is_fresh:
                clicker.reach(stop, openers)
            is_fresh = False
            acted, opened_a_dialog = clicker.click_twice(label)
            clicker.tried.add(button)
            if acted:
                clicker.undo()
            elif opened_a_dialog and len(openers) < 2 and label not in openers:
                ways.append((*openers, label))


@pytest.mark.parametrize(("label", "status"), [("Draw the tables", "drawn"), ("Pause", "paused")])
def test_a_double_click_in_the_console_takes_one_step(visitors, server, label, status):
    server.create(preset="club", pace_seconds=30)
    server.order("house-bots", players=["random"], count=2)
    for order in ("draw", "start") if label == "Pause" else ():
        server.order(order)
    with visitors.with_a_stopped_clock() as page:
        log_in(page, server, server.director)
        page.goto(address(server, "/console/tournaments/friday"))
        page.get_by_role("button", name=label).click()
        following = page.locator("#controls .primary", has_not_text=label)
        following.wait_for()
        page.clock.run_for(200)
        page.mouse.down()
        page.mouse.up()
        assert page.locator("[aria-busy=true]").count() == 0
        assert server.show()["status"] == status
        page.clock.run_for(400)
        following.click()
        expect(page.locator("#controls")).to_contain_text("Round 1 of 1.")


# The answer to the page's next request is kept from it until `release()`.
HOLD_AN_ANSWER = """() => {
    const real = fetch;
    window.fetch = async (...given) => {
        window.fetch = real;
        const text = await (await real(...given)).text();
        await new Promise((resolve) => { window.release = resolve; });
        return new Response(text);
    };
}"""


@pytest.fixture
def slow_console(visitors, server):
    server.create(preset="club", pace_seconds=30)
    server.order("house-bots", players=["random"], count=2)
    begin(server)
    with visitors.with_a_stopped_clock() as page:
        log_in(page, server, server.director)
        page.goto(address(server, "/console/tournaments/friday"))
        page.evaluate(HOLD_AN_ANSWER)
        yield page


def test_a_late_answer_leaves_a_press_of_the_next_button_alone(slow_console):
    page = slow_console
    form = page.locator("#controls form", has_text="Pause").element_handle()
    press(page, "Pause")
    eventually(lambda: page.evaluate("'release' in window"))
    page.clock.run_for(1500)  # The shield goes, and the page refreshes itself.
    expect(page.locator("#controls .primary")).to_have_text("Resume")
    page.mouse.down()
    page.evaluate("release()")
    eventually(lambda: form.get_attribute("aria-busy") is None)
    page.mouse.up()
    expect(page.locator("#controls .primary")).to_have_text("Pause")
