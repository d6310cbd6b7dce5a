"""Pages whose server cannot save, or is restored from a backup."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import against_bo, expect_marks, expect_prompt, move, reply, start_driving
from tests.support.faults import full_disk, restore, take_backup
from tests.support.servers import ServerProcess
from tests.support.sockets import Client

pytestmark = pytest.mark.slow


def pass_the_time(page):
    before = page.locator("#time-left").inner_text()
    page.get_by_role("button", name="Pass").click()
    expect(page.locator("#time-left")).not_to_have_text(before)
    expect_prompt(page, "Your turn")


class TestAFullDisk:
    @pytest.fixture
    def server(self, tmp_path):
        with ServerProcess(tmp_path) as running:
            yield running

    def test_every_page_says_why_play_is_held_up_and_takes_it_up_again(self, visitor, server):
        server.create()
        wall, console = visitor("/tournaments/friday/wall"), visitor("/console", server.director)
        driver = start_driving(visitor, server)
        ada, bo = against_bo(visitor, server)
        reply(bo, 0)
        expect_prompt(ada, "Your move")
        pages = (ada, driver, wall, console)
        with full_disk(server):
            move(ada, 4)
            for page in pages:
                expect(page.locator("#banner")).to_contain_text("The database cannot be written")
            for page in (ada, driver):
                expect_prompt(page, "Play is held up.")
            expect(driver.locator("#choices button")).to_have_count(0)
            expect_marks(ada, "x........")
        for page in pages:
            expect(page.locator("#banner")).to_be_hidden()
        move(ada, 4)
        expect_marks(ada, "x...o....")
        pass_the_time(driver)


def test_pages_go_back_with_a_restored_backup(visitor, server):
    (ada, bo), driver = against_bo(visitor, server), start_driving(visitor, server)
    di = server.account("Di")
    reply(bo, 4)
    expect_marks(ada, "....x....")
    log = ada.locator("#log p").all_inner_texts()
    time_left = driver.locator("#time-left").inner_text()
    archive = take_backup(server)
    move(ada, 0)
    reply(bo, 8)
    pass_the_time(driver)
    host = visitor("/rooms/later", di)
    lost = Client(server, name="Ed", kind="person").send("seek", room="later").expect("seated")["match"]
    onlooker = visitor(f"/matches/{lost}")
    for page in (host, onlooker):
        expect(page.locator("#table")).to_be_visible()

    server.stop()
    restore(server, archive)
    expect_marks(ada, "....x....")
    move(ada, 2)
    expect(ada.locator("#log p")).to_have_text([*log, "Ada plays 2."])
    expect(driver.locator("#time-left")).to_have_text(time_left)
    pass_the_time(driver)
    expect(host.locator("#room-status")).to_contain_text("Waiting for an opponent")
    expect(host.locator("#table")).to_be_hidden()
    expect(onlooker.locator("main")).to_contain_text("There is no such game")
