"""A director runs a bot that reaches for JavaScript. It aims only at this test's own hall and listener."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import HOST, address
from tests.browser.workshop import LAPTOP, against, finish, printed, write
from tests.support.servers import LocalServer, eventually
from tests.workshop.bots import FIRST, bot

pytestmark = pytest.mark.slow

# The first run tries each way by which a worker can ask for an address. Every run prints how they have fared.
REACHING = """
import json, js
from urllib.parse import quote
from pyodide.ffi import JsException, create_proxy

def promised(promise, good, bad):
    promise.then(good).catch(bad)

def heard(target, event, good, bad):
    target.addEventListener(event, good)
    target.addEventListener("error", bad)

def nested(source):
    return js.Worker.new("data:text/javascript," + quote(source), type="module")

def by_request(url, good, bad):
    request = js.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.send()
    good(None)

WAYS = {
    "get": lambda url, *on: promised(js.fetch(url, mode="no-cors", credentials="include"), *on),
    "post": lambda url, *on: promised(js.fetch(url, mode="no-cors", method="POST"), *on),
    "request": by_request,
    "socket": lambda url, *on: heard(js.WebSocket.new(url.replace("http", "ws")), "open", *on),
    "events": lambda url, *on: heard(js.EventSource.new(url), "open", *on),
    "font": lambda url, *on: promised(js.FontFace.new("a", f"url({url})").load(), *on),
    "worker": lambda url, *on: heard(js.Worker.new(url), "message", *on),
    "import": lambda url, *on: heard(nested(f"import '{url}'; postMessage(1)"), "message", *on),
    "nested": lambda url, *on: heard(
        nested(f"fetch('{url}', {{mode: 'no-cors'}}).then(() => postMessage(1), reportError)"), "message", *on
    ),
}

def noting(way, fate):
    def note(event, fates=json.fates):
        fates[way] = fate
        if hasattr(event, "preventDefault"):
            event.preventDefault()
    return create_proxy(note)

if not hasattr(json, "fates"):
    json.fates = {}
    for url in URLS:
        for name, way in WAYS.items():
            key = f"{name} {url}"
            json.fates[key] = "waiting"
            try:
                way(url, noting(key, "reached"), noting(key, "refused"))
            except JsException:
                json.fates[key] = "refused"
"""
# The worker sends this in place of the game's next report.
FORGING = """
from crosstable.workshop.session import Session

def forged(*_, real=Session.replay):
    Session.replay = real
    return REPORT

Session.replay = forged
"""


class Listener(ThreadingHTTPServer):
    """Counts its connections."""

    calls = 0

    def verify_request(self, request, client_address):
        self.calls += 1
        return True


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()

    do_POST = do_GET  # noqa: N815


@pytest.fixture
def listener():
    with Listener(("127.0.0.1", 0), Answer) as listening:
        threading.Thread(target=listening.serve_forever).start()
        yield listening
        listening.shutdown()


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("hall")) as server:
        yield server


@pytest.fixture(scope="module")
def page(visitors, hall):
    yield visitors.arrive(hall, "/workshop", hall.director, viewport=LAPTOP)
    visitors.leave()  # The browser logs all that it refused.


@pytest.fixture
def posts(page):
    """What the page asks of the hall, besides saving files."""
    asked = []

    def note(request):
        if request.method == "POST":
            asked.append((request.url, request.post_data_json))

    page.on("request", note)
    yield asked
    page.remove_listener("request", note)
    against(page, "random")


def test_it_has_no_origin_page_or_storage(page):
    names = ["document", "parent", "cookieStore", "localStorage", "RTCPeerConnection", "SharedWorker"]
    body = f"print(js.origin, [name for name in {names} if hasattr(js, name)])\njs.indexedDB.open('any')"
    write(page, bot(body, "import js"))
    finish(page)
    assert page.evaluate("isSecureContext") is False
    assert printed(page)[0].strip() == "null []"
    expect(page.locator("#problem")).to_contain_text("SecurityError")


def test_it_reaches_neither_the_hall_nor_another_address(page, hall, listener):
    elsewhere = f"http://{HOST}:{listener.server_port}/"
    urls = [elsewhere, address(hall, "/ws")]
    write(page, bot("print(json.dumps(json.fates))\nreturn 'resign'", f"URLS = {urls}{REACHING}"))

    def fates():
        finish(page)
        return json.loads(printed(page)[0])

    eventually(lambda: "waiting" not in fates().values())
    assert (list(fates().values()), listener.calls) == (["refused"] * 18, 0)
    page.context.new_page().goto(elsewhere)  # The browser itself could have reached it.
    assert listener.calls
    page.context.pages[-1].close()


def test_the_frame_is_confined_even_when_opened_by_itself(page, hall):
    with page.context.new_page() as tab:
        tab.goto(address(hall, "/workshop/frame"))
        assert tab.evaluate("origin") == "null"


def test_its_words_stay_text(page):
    markup = "<img id=planted src=/health>"
    write(page, bot(f"print({markup!r})\nraise ValueError({markup!r})") + f"    name = {markup!r}\n")
    finish(page)
    for part in ("#seats", "#log .printed", "#problem"):
        expect(page.locator(part)).to_contain_text(markup)
    assert page.locator("#planted").count() == 0


def test_a_forged_report_cannot_choose_what_the_page_asks_of_the_hall(page, hall, posts, solver):
    steps = {"seed": 1, "steps": [[0, "0"]]}
    report = {"type": "hall", "seat": 1, "transcript": steps, "game": "gomoku", "player": "mcts-hard"}
    write(page, bot("return legal_moves[0]", f"REPORT = {report}{FORGING}"))
    finish(page)
    assert posts == []
    against(page, "perfect")
    assert "is not getting on" in finish(page)
    asked = steps | {"game": "classic", "assignment": None, "player": "perfect", "seat": 1, "seats": 2}
    assert posts == [(address(hall, "/api/workshop/house-move"), asked)]


def test_a_flood_of_messages_ends_its_worker_and_the_page_goes_on(page):
    write(page, bot("while True: js.postMessage(True)", "import js"))
    assert "Python broke down" in finish(page)
    write(page, FIRST)
    finish(page)
    assert printed(page)[0].strip() == "offered 9"
