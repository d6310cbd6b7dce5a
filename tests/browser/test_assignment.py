"""An assignment as its students see it, and its ladder on a projector."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from crosstable.assignments.hand_ins import to_zip
from crosstable.assignments.ladder import Rated
from crosstable.league.model import LeagueEntrant
from crosstable.store import accounts, jobs, ladder, schema, versions
from tests.assignments.handing import BROKEN, LAST, UNIT, change, checked, create, hand_in
from tests.browser.test_interruptions import register
from tests.browser.visitors import address, expect_prompt, go, press
from tests.support.assignments import FIRST, add_assignment, write
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually

PROJECTOR = {"width": 1920, "height": 1080}
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
IN_SIGHT = """() => [...document.querySelectorAll("#standings li bdi")].filter((name) => {
    const { x, y, height } = name.getBoundingClientRect();
    return document.elementFromPoint(x + 2, y + height / 2) === name && name.scrollWidth <= name.clientWidth;
}).map((name) => name.textContent)"""
TALKERS = {
    "truckin": (
        {"game_settings": {"board": "ColorTruckin", "duration": 12}, "heat_size": 3},
        "from crosstable.truckin import Trucker\n"
        "class Bot(Trucker):\n    def take_turn(self):\n        print('thinking')\n        self.drive_to(2)",
    ),
    "goofspiel": ({"game_settings": {"cards": 3}, "heat_size": 3}, FIRST),
}


def send(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Your bot's files").set_input_files(file)
    press(page, "Hand in")


def rate(server, count, *, are_checked=True):
    """So many students, with ratings and no games. Or else they wait for a check that never runs."""

    def add(connection):
        for n in range(count):
            name = f"Student {n + 1}"
            bot = LeagueEntrant(name, "bot.py", {"bot.py": FIRST.encode()})
            version = versions.hand_in(
                connection, "unit", accounts.add(connection, name, "player").id, bot, 0
            )
            jobs.remove(connection, schema.jobs.c.key == f"check {version}")
            if not are_checked:
                continue
            versions.record_check(connection, version, {"problem": None, "text": ""})
            rating = 2000 - 900 * n / count
            ladder.save(
                connection, [(version, Rated(rating, rating - 60, rating + 60, 40).with_history_point(0))]
            )

    write(server, add)


@pytest.mark.slow
def test_a_student_hands_in_climbs_studies_a_game_and_reads_their_mark(visitor, server):
    require_sandbox()
    create(server, references=["random"], games=2, instructions="<b>Win</b> https://example.org")
    page = visitor("/")
    page.get_by_role("link", name="Hand in").click()
    expect(page.locator("#terms")).to_contain_text("<b>Win</b>")
    page.get_by_role("link", name="Log in or register").click()
    register(page, "Ada")
    page.get_by_label("Your bot's files").wait_for()
    page.evaluate("window.isSamePage = true")

    send(page, "bot.zip", to_zip({"unit/bot.py": FIRST.encode()}))
    expect(page.locator("#latest")).to_contain_text("Version 1 has passed its check")
    page.evaluate(DROP, {"bot.py": "import helper\n" + BROKEN, "helper.py": "# </code><i>é"})
    press(page, "Hand in")
    expect(page.locator("#latest")).to_contain_text("ZeroDivisionError")
    expect(page.locator("#latest")).to_contain_text("Version 1 is your active one")
    send(page, "bot.py", LAST.encode())
    expect(page.locator("#latest")).to_contain_text("Version 3 has passed its check")
    press(page, "Make active")
    expect(page.locator("#versions li", has_text="Version 1").locator(".badge")).to_have_text("active")
    assert page.evaluate("isSamePage")

    page.get_by_role("link", name="Version 2").click()
    page.get_by_text("helper.py").click()
    expect(page.locator("code").last).to_have_text("# </code><i>é")
    private = [page.url]

    server.director.call("POST", f"{UNIT}/resume")
    eventually(lambda: server.director.call("GET", f"{UNIT}/ladder")["standings"])
    server.director.call("POST", f"{UNIT}/pause")
    server.settle()
    go(page, UNIT)
    expect(page.locator("#rating")).to_contain_text("place 1 of 1")
    expect(page.locator(".plot text.landmark")).to_have_text("random")
    expect(page.locator("#scores tbody")).to_contain_text(re.compile(r"random.*\d%.* of 60", re.DOTALL))
    page.get_by_role("link", name="Against random").first.click()
    expect(page.locator("#log .printed").first).to_contain_text("thinking")
    press(page, "Start")
    expect(page.locator("#board .mark-x")).to_have_count(0)
    private.append(page.url)
    go(page, f"{UNIT}/games/999999")
    expect(page.locator(".notice")).to_contain_text("no longer keeps that game")
    expect(page.locator("#log .printed").first).to_contain_text("thinking")

    other = visitor(UNIT, server.account("Bo"))
    assert [go(other, url).status for url in (*private, f"{UNIT}?name=Ada")] == [404, 404, 403]
    go(other, UNIT)
    other.get_by_label("Opponent").select_option(label="Ada")
    press(other, "Play")
    expect_prompt(other, "Your move")

    server.director.call("POST", f"{UNIT}/close")
    eventually(lambda: server.director.call("GET", UNIT)["status"] == "graded")
    go(page, UNIT)
    expect(page.locator("#marks")).to_contain_text("once your teacher releases it")
    expect(page.locator("#hand-in")).to_have_count(0)
    server.director.call("POST", f"{UNIT}/release")
    server.director.call("POST", f"{UNIT}/final", params={"start": False})
    page.reload()
    mark = server.director.call("GET", f"{UNIT}/grades")["students"][0]["mark"]
    expect(page.locator("#mark")).to_have_text(f"{mark:g} out of 100")
    expect(page.get_by_role("link", name="Watch the final")).to_be_visible()
    page.get_by_role("link", name="Read your feedback").click()
    expect(page.locator("h1")).to_have_text("Feedback for Ada")


def test_a_slip_leads_to_its_assignment_where_refusals_are_explained(visitor, server, tmp_path):
    create(server, class_only=True, deadline="2999-10-05 17:00", time_zone="America/New_York")
    assert visitor(UNIT).get_by_label("Password").is_visible()
    server.director.call("POST", "/class-list", content="ID,Name\n1,Ada Lovelace")
    server.director.call("POST", f"{UNIT}/class")
    slips = server.director.fetch("POST", "/slips", params={"assignment": "unit"}).decode()
    page = visitor(unescape(re.search(r'/slip/[^"]+', slips)[0]))
    expect(page.locator("#about")).to_contain_text("Saturday 5 October 2999, 17:00 (America/New York)")

    (large := tmp_path / "bot.py").write_bytes(bytes(9 * 2**20))  # Much quicker than a buffer.
    page.get_by_label("Your bot's files").set_input_files(large)
    press(page, "Hand in")
    expect(page.locator("#refusal")).to_contain_text("at most 8 MB")
    send(page, "essay.txt", b"My bot")
    expect(page.locator("#refusal")).to_contain_text("essay.txt")
    change(server, deadline="1970-01-01 00:00", time_zone="UTC")
    page.reload()
    expect(page.locator("#marks")).to_contain_text("The deadline has passed")


@pytest.mark.parametrize(("waiting", "period"), [(1, 1000), (60, 8000)])
def test_pages_ask_less_often_while_many_wait_for_a_check(server, waiting, period):
    add_assignment(server, references=["random"])
    rate(server, waiting, are_checked=False)
    shown = server.director.fetch("GET", UNIT, root="", params={"name": "Student 1", "exact": True}).decode()
    assert "is being checked" in shown
    assert f'data-period="{period}"' in shown


@pytest.mark.slow
@pytest.mark.parametrize("game", TALKERS)
def test_any_kind_of_game_is_replayed_with_prints_and_plays_on_the_ladder(visitor, server, game):
    require_sandbox()
    settings, source = TALKERS[game]
    create(server, game=game, **settings)
    ada = server.account("Ada")
    assert checked(ada, hand_in(ada, source))["explanation"] is None
    server.director.call("POST", f"{UNIT}/resume")
    eventually(lambda: ada.call("GET", f"{UNIT}/ladder/progress")["games"])
    server.director.call("POST", f"{UNIT}/pause")
    page = visitor(f"{UNIT}?name=Ada", server.director)
    page.locator("#games a").first.click()
    expect(page.locator("#log .printed").first).to_contain_text("thinking")
    expect(page.locator("#gauges .gauges, #seats .seat")).to_have_count(3)  # Two are the same bot.
    page.get_by_role("link", name="Back to the assignment").click()
    expect(page.locator("h1")).to_contain_text("as Ada sees it")
    go(page, f"{UNIT}/ladder")
    expect(page.locator("#tables .card").first).to_contain_text("Ada")
    assert "thinking" not in page.content()


@pytest.mark.slow
@pytest.mark.parametrize(("students", "pages"), [(60, 1), (600, 9)])
def test_a_projector_shows_everyone_and_outlasts_a_restart(visitors, server, students, pages):
    create(server)
    rate(server, students)
    with visitors.with_a_stopped_clock() as page:
        page.set_viewport_size(PROJECTOR)
        page.goto(address(server, f"{UNIT}/ladder"))
        expect(page.locator("#wall-status")).to_contain_text("Paused")
        assert page.evaluate("parseFloat(getComputedStyle(standings).fontSize)") >= 20
        seen = set(page.evaluate(IN_SIGHT))
        for number in range(2, pages + 1):
            page.clock.fast_forward(8000)
            expect(page.locator("#standings-range")).to_have_text(f"Page {number} of {pages}")
            # The jump times out any request that is on its way, and the banner pushes the last row down.
            seen |= set(page.evaluate(f"banner.hidden = true; ({IN_SIGHT})()"))
        assert len(seen) == students

        def shows(selector, words):
            page.clock.fast_forward(3000)
            return words in page.locator(selector).inner_text()

        server.stop()
        eventually(lambda: shows("#banner", "The server is gone"))
        server.start()
        server.direct("rename", "Student 1", new_name="Ada")
        eventually(lambda: shows("#standings li:first-child", "Ada"))
        page.clock.resume()  # The last jump may have timed a request out, and only a later one mends that.
        expect(page.locator("#banner")).to_be_hidden()
    assert visitors.leave() == []
