import asyncio
from contextlib import nullcontext
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from crosstable import load_game
from crosstable.search import warm_up
from tests.browser.engines import (
    filling_numbers_in_firefox,
    is_a_lost_socket,
    lacking,
    launch_chromium,
    launch_firefox,
)
from tests.browser.visitors import Visitors
from tests.support.servers import PATIENCE

# By module, words from the names of its main tests.
_IN_FIREFOX_TOO = {
    "test_table.py": ["invite_link", "stray_click", "outlasts_the_server", "coded_variation"],
    "test_pictures.py": ["bid_by_keyboard"],
    "test_tournament.py": ["registers_and_finishes", "wall_shows_turns"],
    "test_console.py": ["set_up_link", "pause_correct_cancel", "reset_appointed"],
    "test_editor.py": ["from_the_form", "toml_fills_the_form", "after_back_and_a_reload", "refused_form"],
    "test_truckin.py": ["drives_among_bots", "runs_a_competition"],
}


def pytest_generate_tests(metafunc):
    main_tests = _IN_FIREFOX_TOO.get(metafunc.definition.path.name, [])
    for words in main_tests:
        assert any(words in name for name in vars(metafunc.module)), f"no test has {words} in its name"
    if any(words in metafunc.function.__name__ for words in main_tests):
        engines = [pytest.param(launch_chromium, id="chromium")]
        engines += [pytest.param(launch_firefox, id="firefox", marks=pytest.mark.slow)]
        metafunc.parametrize("visitors", engines, indirect=True, scope="module")


@pytest.fixture(scope="session")
def playwright_and_loop():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        loop = asyncio.get_running_loop()
        # Playwright leaves its loop marked as running, and other tests could then start none.
        asyncio._set_running_loop(None)
        yield playwright, loop
        asyncio._set_running_loop(loop)


@pytest.fixture(scope="module")
def playwright(playwright_and_loop):
    playwright, loop = playwright_and_loop
    asyncio._set_running_loop(loop)
    yield playwright
    asyncio._set_running_loop(None)


@cache  # A browser lasts for all the modules.
def _visitors_of(launch, playwright):
    return Visitors(launch(playwright))


@pytest.fixture(scope="module")
def visitors(request, playwright):
    launch = getattr(request, "param", launch_chromium)
    with filling_numbers_in_firefox() if launch is launch_firefox else nullcontext():
        yield _visitors_of(launch, playwright)


@pytest.fixture(scope="module")
def solver():
    """It is compiled before a page waits for it."""
    warm_up(load_game("classic"))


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
    assert [error for error in visitors.leave() if not is_a_lost_socket(error)] == []
