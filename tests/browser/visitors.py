"""People with browsers, and what they do on a page."""

import re
from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import Error, expect

from tests.support.servers import PATIENCE
from tests.support.sockets import Client

# Browsers trust localhost more than a classroom's plain HTTP address, so every test uses another name for it.
HOST = "hall.test"
PHONE = {"width": 360, "height": 740}

# Refusals and a server that was stopped are logged like this, and are no fault of the page.
_NO_FAULT = re.compile(r"Failed to load resource: (net::|.* status of 4)|WebSocket connection")
# Cheaper than leaving for a blank page, which costs the next visitor a new process.
_FALL_ASLEEP = """() => {
    for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
    window.setTimeout = () => 0;
    // An answer that is still on its way may ask for a reload, which would interrupt the next visit.
    navigation.onnavigate = (event) => event.preventDefault();
    if (location.host) for (const kept of [localStorage, sessionStorage]) kept.clear();
}"""
_MARKS = """[...document.querySelectorAll("#board .cell")].map((cell) =>
    cell.querySelector(".mark-x") ? "x" : cell.querySelector(".mark-o") ? "o" :
    cell.querySelector(".mark-letter")?.textContent.toLowerCase() ?? ".").join("")"""


class Visitors:
    """Each has a browser context. One is costly to make, so it is emptied and used again."""

    def __init__(self, browser):
        self._browser = browser
        self._idle, self._busy, self._errors = [], [], []

    def arrive(self, server, path, login=None, viewport=PHONE, **media):
        page = self._idle.pop() if self._idle else self._new_page()
        self._busy.append(page)
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        page.emulate_media(**{"reduced_motion": "reduce", "forced_colors": "none"} | media)
        log_in(page, server, login)
        if path:
            page.goto(address(server, path))
        return page

    def leave(self):
        """Returns the errors that the pages had."""
        while self._busy:
            page = self._busy.pop()
            for tab in page.context.pages[1:]:
                tab.close()
            put_to_sleep(page)
            self._idle.append(page)
        errors, self._errors[:] = self._errors[:], []
        return errors

    @contextmanager
    def with_a_stopped_clock(self):
        """A page whose timers run only by `page.clock`. That cannot be undone, so it is not used again."""
        page = self._new_page()
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        try:
            yield page
        finally:
            page.context.close()

    def _new_page(self):
        context = self._browser.new_context(viewport=PHONE)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", self._note)
        context.on("weberror", lambda failure: self._errors.append(failure.error))
        return context.new_page()

    def _note(self, message):
        if message.type == "error" and not _NO_FAULT.match(message.text):
            self._errors.append(message.text)


def address(server, path):
    return urljoin(f"http://{HOST}:{server.port}", path)


def put_to_sleep(page):
    """Comes before a change of login, to which a waking page would answer by reloading."""
    try:
        page.evaluate(_FALL_ASLEEP)
    except Error as error:
        if "navigation" not in error.message:
            raise
        put_to_sleep(page)  # The page that has just replaced it.


def log_in(page, server, login):
    page.context.clear_cookies()
    if login:
        cookie = {"name": f"crosstable-{server.port}", "value": login.token, "domain": HOST, "path": "/"}
        page.context.add_cookies([cookie])


def go(page, path):
    page.wait_for_load_state()  # Or in Firefox, a page that is still loading can seem to interrupt the next.
    return page.goto(urljoin(page.url, path))


def press(page, label):
    button = page.get_by_role("button", name=label, exact=True)
    button.wait_for()
    # Firefox shows a page's buttons before its scripts have run.
    page.wait_for_load_state("domcontentloaded")
    button.click()


def type_keys(page, keys):
    page.bring_to_front()  # In Firefox, Enter presses no button of a window that is behind another.
    for key in keys.split():
        page.keyboard.press(key)


def confirm(page, label):
    """Presses a button that asks first, and says yes."""
    press(page, label)
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def download(page, label, path):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    started.value.save_as(path)
    return path


def cell(page, number):
    return page.locator(f"#board [data-cell='{number}']")


def marks(page):
    """The board as the page shows it, one character a cell."""
    return page.evaluate(_MARKS)


def expect_marks(page, state):
    page.wait_for_function(f"(state) => {_MARKS} === state", arg=state, polling=50)


def expect_prompt(page, text):
    expect(page.locator("#prompt")).to_contain_text(text)


def move(page, *cells):
    expect_prompt(page, "Your move")
    for number in cells:
        cell(page, number).click()


def keep_playing(page, matches=""):
    """From now on the page takes the first key or cell on offer, in matches whose id has this in it."""
    page.evaluate(
        """(matches) => void setInterval(() => {
            if (document.querySelector("#replay-link").href.includes(matches))
                (document.querySelector("#keys .primary") ?? document.querySelector("#board .legal"))
                    ?.dispatchEvent(new MouseEvent("click"));
        }, 30)""",
        matches,
    )


def play_as_guest(visitor, path, name):
    page = visitor(path)
    page.get_by_label("Your name").fill(name)
    type_keys(page, "Enter")
    return page


def against_bo(visitor, server, game="classic", **options):
    """Ada's page, and Bo, who has no browser and moves first."""
    bo = Client(server, name="Bo", kind="person").send("seek", game=game, room="den")
    bo.expect("room")
    page = visitor("/rooms/den", server.register("Ada"), **options)
    expect_prompt(page, "Bo to move")
    return page, bo


def reply(client, written):
    """The move of someone with no browser, as soon as their turn is offered."""
    client.request(str(written), client.expect("your_turn")["turn"])


def start_driving(visitor, server):
    """Cy's page, in a game of Truckin' that Cy has alone."""
    login = server.register("Cy")
    owner = Client(server, name="Owner").send("seek", game="truckin", room="yard")
    # Until the stop after the Union Hall is one where nothing befalls a truck.
    road = {}
    while not any(stop["number"] == 2 and stop["kind"] in ("producer", "consumer") for stop in road.values()):
        owner.send("new_game", settings={"board": "ColorTruckin", "bandits": 0})
        road = owner.expect("new_game", board_type="ColorTruckin")["game"]["stops"]
    page = visitor("/rooms/yard", login)
    press(page, "Drive a truck")
    expect(page.locator("#members")).to_contain_text("Cy")
    owner.send("begin_game")
    page.get_by_role("button", name="Ford").click()
    expect_prompt(page, "Your turn")
    return page
