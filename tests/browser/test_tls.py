"""A browser on a hall with its own certificate, and on one behind nginx."""

from contextlib import ExitStack
from ipaddress import ip_network

import pytest
from playwright.sync_api import Error, expect

from tests.browser.visitors import HOST, expect_marks, move, press
from tests.support.nginx import nginx
from tests.support.ports import free_port
from tests.support.servers import PASSWORD, LocalServer

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("behind_nginx", [False, True])
def test_a_person_accepts_the_certificate_logs_in_and_plays(visitors, tmp_path, behind_nginx):
    with ExitStack() as stack:
        if behind_nginx:
            typed = f"https://{HOST}:{(port := free_port())}"
            server = stack.enter_context(
                LocalServer(tmp_path, public_url=typed, proxies=[ip_network("127.0.0.1")])
            )
            stack.enter_context(nginx(tmp_path, port, server))
        else:
            server = stack.enter_context(LocalServer(tmp_path, tls=True))
            typed = f"http://{HOST}:{server.port}"
        page = visitors.arrive(server, None)
        stack.callback(visitors.leave)
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            page.goto(f"{typed}/login")
        page.locator("#details-button").click()
        page.locator("#proceed-link").click()
        page.get_by_label("Name").fill("Teacher")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Log in")
        expect(page.get_by_role("link", name="Teacher")).to_be_visible()
        assert all(cookie["secure"] for cookie in page.context.cookies())
        with page.expect_websocket() as opened:
            page.goto(f"{typed}/play?opponent=random")
        assert opened.value.url.startswith("wss://")
        move(page, 4)
        expect_marks(page, "....x....")
