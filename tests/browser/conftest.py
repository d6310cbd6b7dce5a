import asyncio
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from crosstable import load_game
from crosstable.search import warm_up
from crosstable.server import analyst
from tests.browser.visitors import HOST, Visitors
from tests.support.servers import PATIENCE

# The browser's own furniture, and a new process for each page, cost more than all that our pages do.
_UNWANTED = (
    "BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,PaintHolding,HttpsUpgrades,"
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "WebUIReloadButton,AimEnabled,LensOverlay,MediaRouter,OptimizationHints,Translate"
)
_ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--js-flags=--no-opt --no-maglev",
    "--disable-software-rasterizer",
    f"--disable-features={_UNWANTED}",
]


def lacking(what):
    (pytest.fail if os.environ.get("CROSSTABLE_REQUIRE_BROWSER") else pytest.skip)(what)


@pytest.fixture(scope="session")
def chromium():
    """The visitors of one browser, which lasts, and Playwright's event loop."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        lacking("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        visitors = Visitors(playwright.chromium.launch(executable_path=program, args=_ARGUMENTS))
        loop = asyncio.get_running_loop()
        # Playwright leaves its loop marked as running, and other tests could then start none.
        asyncio._set_running_loop(None)
        yield visitors, loop
        asyncio._set_running_loop(loop)


@pytest.fixture(scope="module")
def visitors(chromium):
    visitors, loop = chromium
    asyncio._set_running_loop(loop)
    yield visitors
    asyncio._set_running_loop(None)


@pytest.fixture(scope="module")
def solver():
    """It is compiled before a page waits for it, and a busy machine cuts no review of a game short."""
    warm_up(load_game("classic"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(analyst, "REVIEW_SECONDS", PATIENCE)
        yield


@pytest.fixture(scope="session")
def axe_source(pytestconfig):
    script = pytestconfig.rootpath / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        lacking("axe-core is not in node_modules; run npm install")
    return script


@pytest.fixture
def visitor(visitors, server):
    """Opens a page in a browser of its own, with an account's `login`. A script's error fails the test."""
    yield lambda path="/", login=None, **options: visitors.arrive(server, path, login, **options)
    assert visitors.leave() == []
