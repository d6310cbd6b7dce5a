import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitors import HOST
from tests.support.servers import PASSWORD, PATIENCE

_ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        stop = pytest.fail if os.environ.get("CROSSTABLE_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_ARGUMENTS)


@pytest.fixture
def visitor(browser, server):
    """Opens a page in a browser of its own, logged in if given a name. A script's error fails the test."""
    contexts, errors = [], []

    def note(message):
        # Refusals and a server that was stopped are logged like this, and are no fault of the page.
        if message.type == "error" and not message.text.startswith(
            ("Failed to load", "WebSocket connection")
        ):
            errors.append(message.text)

    def open_page(path="/", name=None, **options):
        context = browser.new_context(base_url=f"http://{HOST}:{server.port}", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("response", lambda answer: answer.status >= 500 and errors.append(answer.url))
        page = context.new_page()
        if name:
            page.goto("/login")
            page.get_by_label("Name").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Log in" if name == "Teacher" else "Register").click()
            page.get_by_role("link", name=name).wait_for()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
