"""The browsers that are installed here, as Playwright launches them."""

import os
import re
import shutil
from unittest.mock import patch

import pytest
from playwright.sync_api import Locator

from tests.browser.visitors import HOST

# The browser's own furniture, and a new process for each page, cost more than all that our pages do.
_UNWANTED = (
    "BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,PaintHolding,HttpsUpgrades,"
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "WebUIReloadButton,AimEnabled,LensOverlay,MediaRouter,OptimizationHints,Translate"
)
ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--js-flags=--no-opt --no-maglev",
    "--disable-software-rasterizer",
    f"--disable-features={_UNWANTED}",
]
_PREFS = {
    "network.dns.localDomains": HOST,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,  # Playwright cannot emulate it here.
    # The panel would keep the focus after a download, and Enter would press no button in a later test.
    "browser.download.alwaysOpenPanel": False,
    "browser.download.panel.shown": True,
    # As with Chromium, processes cost more than our pages do.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.keepProcessesAlive.web": 1,
}


def lacking(what):
    (pytest.fail if os.environ.get("CROSSTABLE_REQUIRE_BROWSER") else pytest.skip)(what)


def chromium_program():
    return _first_on_the_path("chromium", "chromium-browser", "google-chrome")


def launch_chromium(playwright, wrapper=None):
    """`wrapper` is a script to start in its place."""
    program = wrapper or chromium_program()
    return playwright.chromium.launch(executable_path=program, args=ARGUMENTS)


def launch_firefox(playwright):
    """An ordinary Firefox, which this channel drives by WebDriver BiDi."""
    program = _first_on_the_path("firefox-esr", "firefox")
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs=_PREFS
    )


def filling_numbers_in_firefox():
    """There Playwright's `fill` adds to the digits in a number field, so a number is typed over them."""
    fill = Locator.fill

    def fill_or_type(field, value, **options):
        if field.get_attribute("type") != "number":
            return fill(field, value, **options)
        field.press("ControlOrMeta+a")
        return field.page.keyboard.type(value) if value else field.press("Delete")

    return patch.object(Locator, "fill", fill_or_type)


def is_a_lost_socket(error):
    """Firefox reports a WebSocket to a server that has stopped as if a script had failed."""
    return re.match(r"Firefox can.t establish a connection|The connection to wss?:", str(error))


def _first_on_the_path(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{names[0]} is not on the PATH")
