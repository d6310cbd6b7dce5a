"""The workshop's files. On a phone's screen Python waits for the first Run, so these tests never load it."""

import pytest
from playwright.sync_api import expect

from crosstable.store.workshop import MAX_FILE_BYTES
from tests.browser.engines import ARGUMENTS, chromium_program
from tests.browser.visitors import PHONE, address, confirm, go, log_in, press
from tests.server.test_workshop_files import save, texts
from tests.support.servers import PASSWORD, eventually, refused

EDITOR = 'ace.edit("editor")'
STORED = "JSON.stringify([localStorage, sessionStorage])"


def code(page):
    page.locator(".ace_line").first.wait_for()
    return page.evaluate(f"{EDITOR}.getValue()")


def write(page, text):
    code(page)
    page.evaluate(f"{EDITOR}.focus(); {EDITOR}.selectAll()")
    page.keyboard.insert_text(text)


def expect_status(page, words):
    expect(page.locator("#saved")).to_contain_text(words)


def expect_stored(page, text):
    """A tab hears a moment late of what another has stored."""
    eventually(lambda: text in page.evaluate(STORED))


def expect_files(page, *names):
    expect(page.locator("#files button")).to_have_text(list(names))


def new_tab(page, path="/workshop"):
    tab = page.context.new_page()
    tab.goto(page.url.partition("/workshop")[0] + path)
    return tab


def log_in_by_form(page, server, name):
    page.goto(address(server, "/login"))
    form = page.locator("[data-api='POST /api/login']")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(address(server, "/"))


@pytest.mark.slow
def test_the_buttons_are_disabled_until_the_files_have_come(server, visitor):
    page = visitor(None)
    with page.route("**/api/workshop/files", lambda route: route.abort()):
        page.goto(address(server, "/workshop"))
        expect_status(page, "Trying again")
        page.get_by_text("New to this?").click()
        expect(page.locator("main button:enabled:visible")).to_have_count(0)
    expect(page.locator("main button:disabled:visible")).to_have_text(["Stop"])


@pytest.mark.slow
def test_typing_survives_a_reload_and_back_and_reaches_another_machine(server, visitor):
    ada = server.account("Ada")
    page = visitor("/workshop", ada)
    write(page, "first")
    page.reload()
    assert code(page) == "first"
    write(page, "second")
    go(page, "/login")
    page.go_back()
    assert code(page) == "second"
    expect_status(page, "Saved with your account")
    expect_files(page, "bot.py")
    assert "second" not in page.evaluate(STORED)
    assert code(visitor("/workshop", ada)) == "second"


@pytest.mark.slow
def test_renaming_and_deleting_reach_the_account(server, visitor):
    ada = server.account("Ada")
    save(ada, "mine")
    page = visitor("/workshop", ada)
    code(page)
    press(page, "Rename")
    page.get_by_role("textbox", name="The file's name").fill("best")
    press(page, "Save")
    eventually(lambda: texts(ada) == {"best.py": "mine"})
    confirm(page, "Delete")
    eventually(lambda: texts(ada) == {})


@pytest.mark.slow
def test_work_outlasts_a_dead_server_even_if_its_tabs_are_closed(server, visitor):
    ada = server.account("Ada")
    page = visitor("/workshop", ada)
    tabs = [new_tab(page), new_tab(page)]
    for tab in (page, *tabs):
        code(tab)
    server.stop()
    for tab, text in zip((page, *tabs), ("open", "closed", "closed too"), strict=True):
        write(tab, text)
        expect_status(tab, "Saved only in this browser. The server cannot be reached.")
    for tab in tabs:
        tab.close()
    server.start()
    expect_status(page, "Saved with your account")
    assert texts(ada) == {"bot.py": "open"}
    page.reload()
    eventually(lambda: sorted(texts(ada).values()) == ["closed", "closed too", "open"])
    expect_files(page, "bot-2.py", "bot-3.py", "bot.py")


@pytest.mark.slow
def test_what_the_hall_missed_is_sent_from_any_page(server, visitor):
    ada = server.account("Ada")
    page = visitor("/", ada)
    with new_tab(page, "workshop") as workshop:
        code(workshop)
        server.stop()
        write(workshop, "unsent")
        expect_status(workshop, "Saved only in this browser")
        expect_stored(page, "unsent")
    server.start()
    go(page, "/account")
    eventually(lambda: "unsent" not in page.evaluate(STORED))
    assert texts(ada) == {"bot.py": "unsent"}


@pytest.mark.slow
def test_a_logout_hides_the_work_even_in_a_tab_that_is_told_to_stay(server, visitor):
    page = visitor("/account", server.account("Ada"))
    workshop = page.context.new_page()
    workshop.goto(address(server, "/workshop"))
    write(workshop, "Ada's secret")
    # As when a bot is seated.
    workshop.evaluate("addEventListener('beforeunload', (event) => event.preventDefault())")
    workshop.on("dialog", lambda leaving: leaving.dismiss())
    with workshop.expect_event("dialog"):
        press(page, "Log out")
    expect(workshop.locator("#editor")).to_be_hidden()
    page.wait_for_url(address(server, "/"))


@pytest.mark.slow
def test_a_save_whose_answer_is_lost_makes_no_second_file(server, visitor):
    ada = server.account("Ada")
    page = visitor("/workshop", ada)

    def lose_the_answer(route):
        save(ada, route.request.post_data_json["text"])
        route.abort()

    # Every answer, or the page's next try could succeed before the typing goes on.
    with page.route("**/files/classic/*", lose_the_answer):
        write(page, "a")
        expect_status(page, "cannot be reached")
        write(page, "ab")
    expect_status(page, "Saved with your account")
    assert texts(ada) == {"bot.py": "ab"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Ada", None])
def test_two_tabs_keep_both_texts_and_catch_up_when_they_are_looked_at(server, visitor, name):
    first = visitor("/workshop", name and server.account(name))
    second = new_tab(first)
    code(second)
    for tab, other, text in ((first, second, "one"), (second, first, "two")):
        write(tab, text)
        expect_status(tab, "Saved")
        if not name:
            expect_stored(other, text)
    expect_status(second, "Both are kept: see bot-2.py")
    expect(second.locator("#files [aria-pressed=true]")).to_have_text("bot-2.py")
    expect_status(second, "Saved")
    assert code(second) == "two"
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect_files(first, "bot-2.py", "bot.py")
    assert code(first) == "one"


@pytest.mark.slow
def test_a_file_that_is_too_large_says_so_and_stays_in_the_browser(server, visitor):
    ada, huge = server.account("Ada"), ("#" * 99 + "\n") * (MAX_FILE_BYTES // 99)
    page = visitor("/workshop", ada)
    code(page)
    page.evaluate(f"(text) => void {EDITOR}.setValue(text, -1)", huge)
    expect_status(page, "Saved only in this browser. bot.py: A file can have at most 128 KiB.")
    page.reload()
    assert code(page) == huge
    write(page, "small")
    expect_status(page, "Saved with your account")
    assert texts(ada) == {"bot.py": "small"}


@pytest.mark.slow
def test_a_guests_work_follows_them_into_their_account_and_replaces_nothing(server, visitor):
    ada = server.register("Ada")
    save(ada, "older")
    page = visitor("/workshop")
    write(page, "as a guest")
    page.reload()
    assert code(page) == "as a guest"
    log_in_by_form(page, server, "Ada")
    eventually(lambda: "as a guest" not in page.evaluate(STORED))
    assert texts(ada) == {"bot.py": "older", "bot-2.py": "as a guest"}


@pytest.mark.slow
def test_after_a_logout_with_a_dead_server_only_its_owner_sees_the_work(server, visitor):
    ada, bo = server.register("Ada"), server.register("Bo")
    page = visitor("/account", ada)
    workshop = page.context.new_page()
    workshop.goto(address(server, "/workshop"))
    code(workshop)
    server.stop()
    write(workshop, "Ada's secret")
    with workshop.expect_event("framenavigated"):
        press(page, "Log out")
    expect(page.get_by_role("dialog")).to_contain_text("this browser is logged out")
    assert "secret" not in workshop.content()
    workshop.close()

    server.start()
    go(page, "/workshop")
    assert "secret" not in code(page)
    with refused("not_logged_in"):
        ada.call("GET", "/account")
    log_in_by_form(page, server, "Bo")
    go(page, "/workshop")
    expect_status(page, "Saved with your account")
    assert ("secret" in code(page), texts(bo)) == (False, {})

    go(page, "/account")
    press(page, "Log out")
    page.wait_for_url(address(server, "/"))
    log_in_by_form(page, server, "Ada")
    go(page, "/workshop")
    assert code(page) == "Ada's secret"


@pytest.mark.slow
def test_a_tab_that_was_left_open_saves_nothing_to_the_next_student(server, visitor):
    ada, bo = server.account("Ada"), server.account("Bo")
    page = visitor("/workshop", ada)
    code(page)
    log_in(page, server, bo)
    with page.expect_event("load"):
        write(page, "Ada's secret")
    assert ("secret" in code(page), texts(bo)) == (False, {})


@pytest.mark.slow
def test_closing_the_browser_ends_a_guests_work_unless_the_computer_is_their_own(
    server, playwright, tmp_path
):
    def browser_session(text, *, own):
        with playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_program(), args=ARGUMENTS, viewport=PHONE
        ) as browser:
            page = browser.new_page()
            page.goto(address(server, "/workshop"))
            found = code(page)
            write(page, text)
            page.get_by_label("This is my own computer").set_checked(own)
            page.close()
            page = browser.new_page()
            page.goto(address(server, "/workshop"))
            assert code(page) == text
            return found

    starter = browser_session("in the lab", own=False)
    assert browser_session("at home", own=True) == starter
    assert browser_session("later", own=True) == "at home"
