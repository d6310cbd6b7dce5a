"""Pages whose server cannot save, or is restored from a backup."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import expect_marks, expect_prompt, move, play_as_guest, press, two_guests
from tests.support.faults import full_disk, restore, take_backup
from tests.support.servers import ServerProcess
from tests.support.sockets import Client


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("hall")) as running:
        yield running


def start_driving(visitor, room):
    page = play_as_guest(visitor, f"/rooms/{room}?game=truckin", "Cy")
    press(page, "Drive a truck")
    expect(page.locator("#members")).to_contain_text("Cy")
    press(page, "Begin")
    page.get_by_role("button", name="Ford").click()
    expect_prompt(page, "Your turn")
    return page


def pass_the_time(page):
    before = page.locator("#time-left").inner_text()
    page.get_by_role("button", name="Pass").click()
    expect(page.locator("#time-left")).not_to_have_text(before)
    expect_prompt(page, "Your turn")


def test_every_page_says_why_play_is_held_up_and_takes_it_up_again(visitor, server):
    server.create()
    wall, console = visitor("/tournaments/friday/wall"), visitor("/console", "Teacher")
    (ada, bo), driver = two_guests(visitor), start_driving(visitor, "yard")
    pages = (ada, bo, driver, wall, console)
    with full_disk(server):
        move(ada, 4)
        for page in pages:
            expect(page.locator("#banner")).to_contain_text("The database cannot be written")
        for page in (ada, bo, driver):
            expect_prompt(page, "Play is held up.")
        expect(driver.locator("#choices button")).to_have_count(0)
        expect_marks(bo, ".........")
    for page in pages:
        expect(page.locator("#banner")).to_be_hidden()
    move(ada, 4)
    expect_marks(bo, "....x....")
    pass_the_time(driver)


def test_pages_go_back_with_a_restored_backup(visitor, server):
    (ada, bo), driver = two_guests(visitor), start_driving(visitor, "truckin_room")
    move(ada, 4)
    expect_marks(bo, "....x....")
    log = bo.locator("#log p").all_inner_texts()
    time_left = driver.locator("#time-left").inner_text()
    archive = take_backup(server)
    move(bo, 0)
    move(ada, 8)
    pass_the_time(driver)
    host = play_as_guest(visitor, "/rooms/later", "Di")
    lost = Client(server, name="Ed", kind="person").send("seek", room="later").expect("seated")["match"]
    onlooker = visitor(f"/matches/{lost}")
    for page in (host, onlooker):
        expect(page.locator("#table")).to_be_visible()

    server.stop()
    restore(server, archive)
    expect_marks(ada, "....x....")
    move(bo, 2)
    expect_marks(ada, "..o.x....")
    expect(ada.locator("#log p")).to_have_text([*log, "Bo plays 2."])
    expect(driver.locator("#time-left")).to_have_text(time_left)
    pass_the_time(driver)
    expect(host.locator("#room-status")).to_contain_text("Waiting for an opponent")
    expect(host.locator("#table")).to_be_hidden()
    expect(onlooker.locator("main")).to_contain_text("There is no such game")
