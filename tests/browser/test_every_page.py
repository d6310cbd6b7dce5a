"""What holds on every page: axe finds nothing serious, the console shows no error, and it fits a phone."""

import re

import pytest

from crosstable.server.app import ROUTE_MODULES
from tests.browser.tour import STOPS, stage
from tests.browser.visitors import PHONE, put_to_sleep
from tests.support.servers import LocalServer

pytestmark = pytest.mark.slow

UNFOLD = """() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const dialog of document.querySelectorAll("dialog")) {
        dialog.show();
        dialog.style.position = "static";
    }
    return document.documentElement.scrollWidth;
}"""
# Of rows that are alike, a few are enough, and axe takes long over each.
EXAMINE = """async (options) => {
    const exclude = [".stop:nth-of-type(n + 9)", ".gallery > :nth-child(n + 3):not(:last-child)",
        "main li:nth-child(n + 8)"];
    const brief = { preload: false, resultTypes: ["violations"] };
    const { violations } = await axe.run({ exclude }, { ...brief, ...options });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


@pytest.fixture(scope="module")
def tour(visitors, axe_source, solver, tmp_path_factory):
    """Opens a stop's page, with axe in it. Returns the page, and all the errors that its console shows."""
    folder = tmp_path_factory.mktemp("tour")
    with LocalServer(folder) as server:
        staged = stage(server, folder)
        page, errors = visitors.arrive(server, None), []

        def note(message):
            if message.type == "error":
                errors.append(message.text)

        def visit(stop):
            put_to_sleep(page)
            errors.clear()
            staged.visit(page, stop)
            return page, errors

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.message))
        with page.add_init_script(path=axe_source):
            yield visit
        page.emulate_media(color_scheme="light")
        visitors.leave()


@pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
def test_the_page_is_sound(tour, stop):
    page, errors = tour(stop)
    assert page.evaluate(UNFOLD) <= PHONE["width"]
    assert page.evaluate(EXAMINE, {}) == []
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    page.emulate_media(color_scheme="light" if is_dark else "dark")
    assert page.evaluate(EXAMINE, {"runOnly": ["color-contrast", "link-in-text-block"]}) == []
    assert [error for error in errors if f"status of {stop.status}" not in error] == []


def test_the_tour_stops_at_every_route_that_has_a_page():
    routes = [route for module in ROUTE_MODULES for route in module.router.routes]
    not_pages = ("/workshop/frame", "/api/", "/kit/{", "/health", "/metrics", "/games/{name}.py")
    pages = [route for route in routes if not route.path.startswith(not_pages)]
    paths = [re.sub(r"\?.*", "", stop.path.replace("{setup}", "/setup/secret")) for stop in STOPS.values()]
    assert pages
    assert [page.path for page in pages if not any(map(page.path_regex.match, paths))] == []
