"""The workshop, with Python running in the browser. Its start is slow, so most tests share one page."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crosstable import play
from crosstable.server.kit import PACKAGE
from tests.browser.test_every_page import EXAMINE
from tests.browser.test_saved_work import EDITOR, code
from tests.browser.visitors import address, cell, expect_marks, expect_prompt, marks, type_keys
from tests.browser.workshop import LAPTOP, act, add_file, against, finish, printed, write
from tests.support.faults import install
from tests.support.servers import LocalServer, ServerProcess
from tests.test_examples import ROOT
from tests.workshop.bots import FIRST, LAST, bot

pytestmark = pytest.mark.slow

LIARS_DICE = Path(__file__).parents[2] / "examples" / "liars_dice.py"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("hall")) as server:
        install(server, "liars_dice.py", LIARS_DICE.read_text(encoding="utf-8"))
        yield server


@pytest.fixture(scope="class")
def page(visitors, hall):
    """A guest's."""
    yield visitors.arrive(hall, "/workshop", viewport=LAPTOP)
    assert visitors.leave() == []


def faults_by_axe(page, axe_source):
    page.evaluate(axe_source.read_text(encoding="utf-8"))
    return page.evaluate(EXAMINE, {"iframes": False})


class TestABoardGame:
    @pytest.fixture(autouse=True)
    def _first_against_random(self, page):
        act(page, "bot.py")
        against(page, "random")

    def test_the_starter_plays_and_its_download_plays_here_too(self, page, tmp_path):
        assert finish(page) in ("Your bot won.", "Your bot lost.", "Your bot drew.")
        assert printed(page)[0].strip() == "I see ........."
        with page.expect_download() as started:
            act(page, "Download")
        started.value.save_as(file := tmp_path / started.value.suggested_filename)
        assert play("classic", [str(file), "random"]).outcome.reason != "crashed"

    def test_two_files_play_and_the_game_is_stepped_through(self, page):
        write(page, FIRST)
        add_file(page, "last", LAST)
        act(page, "bot.py")
        against(page, "last.py")
        assert (finish(page), marks(page)) == ("Your bot won.", "xxx....oo")
        page.locator("#step").focus()
        type_keys(page, "Home ArrowRight ArrowRight ArrowRight")
        assert marks(page) == "xx......o"
        expect(page.locator("#log [aria-current]")).to_contain_text("offered 7")

    def test_a_traceback_leads_to_its_lines_in_each_file(self, page, axe_source):
        write(page, bot("return choose()", "from helper import choose"))
        add_file(page, "helper.py", "\n" * 40 + "def choose():\n    return 1 / 0\n")
        finish(page)
        expect(page.locator("#problem")).to_contain_text("ZeroDivisionError in helper.py, line 42")
        expect(page.locator("#editor .ace_gutter-cell.ace_error")).to_have_text("42")
        assert faults_by_axe(page, axe_source) == []
        act(page, 'File "bot.py", line 5')
        expect(page.locator("#files [aria-pressed=true]")).to_have_text("bot.py")
        expect(page.locator("#editor .ace_gutter-cell.ace_error")).to_have_text("5")
        page.keyboard.type(" ")
        expect(page.locator("#editor .faulty-line")).to_have_count(0)

    def test_an_opponents_crash_does_not_make_its_file_the_bot(self, page):
        write(page, FIRST)
        add_file(page, "broken", bot("return 1 / 0"))
        act(page, "bot.py")
        against(page, "broken.py")
        finish(page)
        expect(page.locator("#files [aria-pressed=true]")).to_have_text("broken.py")
        write(page, LAST)
        assert (finish(page), marks(page)) == ("Your bot won.", "xxx....oo")

    def test_a_crash_leaves_the_cursor_of_someone_who_is_typing(self, page):
        against(page, "me")
        write(page, source := bot("assert len(legal_moves) == 9\nreturn 0"))
        act(page, "Run")
        expect_prompt(page, "Your move")
        write(page, source + "# a")
        cell(page, 4).press("Enter")
        expect(page.locator("#problem")).to_contain_text("AssertionError")
        page.evaluate(f"{EDITOR}.focus()")
        page.keyboard.type("b")
        assert code(page) == source + "# ab"

    def test_the_student_plays_by_keyboard_from_the_editor(self, page):
        against(page, "me")
        write(page, FIRST)
        page.keyboard.press("ControlOrMeta+Enter")
        expect_prompt(page, "Your move")
        type_keys(page, "Escape Tab Tab Tab")
        expect(cell(page, 0)).to_be_focused()
        type_keys(page, "ArrowRight ArrowDown Enter")
        expect_marks(page, "xx..o....")
        expect_prompt(page, "Your move")
        assert [each.strip() for each in printed(page)] == ["offered 9", "offered 7"]
        cell(page, 8).press("Enter")
        expect(page.locator("#status")).to_have_text("Your bot won.")

    def test_a_searching_bot_plays_from_the_hall_unless_that_has_gone(self, page, hall, solver):
        write(page, FIRST)
        against(page, "perfect")
        assert (finish(page), marks(page)) == ("Your bot lost.", "xxoxo.o..")
        hall.stop()
        assert "perfect plays from the hall, and could not move" in finish(page)
        against(page, "random")
        assert finish(page).startswith("Your bot")
        hall.start()

    def test_a_lost_game_of_the_test_opens_at_its_mistake_and_is_run_again(self, page, axe_source):
        write(page, FIRST)
        assert finish(page, "Test").startswith("The test is done")
        expect(page.locator("#results")).to_contain_text("It threw away a win in")
        assert (page.locator(".squares > *").count(), marks(page)) == (100, ".........")
        page.locator(".squares button").first.press("Enter")
        expect_prompt(page, "would have held")
        assert faults_by_axe(page, axe_source) == []
        position = marks(page)
        write(page, bot("print('again', state)\nreturn legal_moves[-1]"))
        finish(page, "Run from here")
        assert printed(page)[0].strip() == f"again {position}"

    def test_a_mended_bot_is_run_from_the_position_of_its_fault(self, page):
        write(page, bot("assert len(legal_moves) > 7, state\nreturn legal_moves[0]"))
        finish(page)
        position = marks(page)
        write(page, bot("print(state)\nreturn legal_moves[0]"))
        finish(page, "Run from here")
        assert (printed(page)[0].strip(), position.count(".")) == (position, 7)

    def test_the_clock_ends_a_flood_of_prints_and_says_where_it_was(self, page):
        write(page, bot("while True: print('flood')"))
        finish(page)
        expect(page.locator("#problem")).to_contain_text("did not answer in time")
        expect(page.locator("#problem")).to_contain_text("slower in a browser")
        expect(page.locator("#problem button")).to_have_text('File "bot.py", line 5')
        assert 0 < len(printed(page)[0]) < 3000

    def test_stop_ends_what_the_clock_cannot_and_the_spare_takes_over(self, page):
        write(page, bot("return sum(range(10**15))"))
        act(page, "Run")
        expect(page.locator("#status")).to_contain_text("is playing")
        write(page, FIRST)
        assert finish(page, "Stop") == "Stopped."
        finish(page)
        assert printed(page)[0].strip() == "offered 9"


def test_the_student_bids_at_a_halls_own_game_of_secrets(visitors, hall):
    page = visitors.arrive(hall, "/workshop?game=liars-dice", viewport=LAPTOP)
    against(page, "me")
    act(page, "Run")
    expect_prompt(page, "Your move")
    assert (page.locator("#board .die.back").count(), printed(page)) == (4, [])
    act(page, "Liar")
    expect(page.locator("#stop")).to_be_disabled()
    assert page.locator("#board .die.back").count() == 0
    assert "dice" in printed(page)[0]
    assert visitors.leave() == []


def test_a_phone_is_told_and_downloads_no_python(visitors, hall):
    page = visitors.arrive(hall, "/workshop")
    expect(page.locator("#status")).to_contain_text("Press Run")
    expect(page.get_by_text("happiest with a keyboard")).to_be_visible()
    assert page.evaluate("performance.getEntries().filter(({ name }) => name.includes('pyodide'))") == []
    assert visitors.leave() == []


def test_a_browser_without_webassembly_is_told_and_can_still_edit(visitors, hall):
    page = visitors.arrive(hall, None, viewport=LAPTOP)
    with page.add_init_script("delete globalThis.WebAssembly"):
        page.goto(address(hall, "/workshop"))
    expect(page.locator("#status")).to_contain_text("this browser cannot run Python")
    write(page, "still_here = 1")
    assert "this browser cannot run Python" in finish(page)
    expect(page.locator("#editor")).to_contain_text("still_here")
    assert visitors.leave() == []


def test_a_hall_without_the_runtime_says_what_is_missing(visitors, tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "crosstable", ignore=shutil.ignore_patterns("vendor"))
    manual = tmp_path / "crosstable" / "manual"  # As in a wheel.
    shutil.copytree(ROOT / "docs", manual / "docs")
    shutil.copy(ROOT / "README.md", manual)
    with ServerProcess(tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        page = visitors.arrive(server, "/workshop")
        expect(page.locator("main")).to_contain_text("installed without Python for browsers")
        assert visitors.leave() == []
