"""The director's pages, and the account page."""

import os
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from crosstable.client.api import Api
from crosstable.text import EVENT_KINDS
from tests.browser.visitors import confirm, go, press
from tests.cli.in_process import crosstable
from tests.support.faults import sql
from tests.support.servers import PASSWORD, eventually
from tests.support.sockets import Client


def close_and_move_on(page):
    """Closes a dialog that leads to a new page, whose coming would swallow a click on the old one."""
    with page.expect_navigation():
        press(page, "Close")


def test_the_set_up_link_makes_a_director_once(visitor, server):
    path = server.setup_link().removeprefix(server.url)
    page = visitor(path)
    page.get_by_label("Name").fill("Head")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Become the director")
    expect(page.locator("h1")).to_have_text("What would you like to run first?")
    expect(page.locator("main section:visible p")).to_contain_text([*EVENT_KINDS.values()])
    go(page, path)
    expect(page.locator("main")).to_contain_text("This link has been used")
    expect(page.locator("main")).to_contain_text("crosstable director recover")


@pytest.mark.slow
def test_pause_correct_cancel_and_the_audit_log(visitor, server):
    server.create(min_tables=1, rounds=3, break_seconds=60)
    page = visitor("/console/tournaments/friday", server.director)
    press(page, "Draw the tables")
    expect(page.get_by_role("dialog")).to_contain_text("needs 2 players")
    press(page, "Close")
    page.locator("[name=players]:not([value=random])").evaluate_all(
        "bots => bots.forEach(b => b.checked = false)"
    )
    page.get_by_label("How many", exact=True).fill("4")
    for label in ("Add house bots", "Draw the tables", "Start round 1"):
        press(page, label)
        expect(page.locator("#entries h2")).to_have_text("Entered: 4")
    expect(page.locator("#controls h2")).to_have_text("Round 1 of 3 is over.")
    for label in ("Pause", "Resume"):
        press(page, label)
    press(page, "Remove them all")
    expect(page.get_by_role("dialog")).to_contain_text("will finish the run")
    page.keyboard.press("Escape")
    confirm(page, "Cancel the run")
    expect(page.locator("#controls h2")).to_contain_text("Cancelled")

    with page.expect_navigation():  # Firefox shows a page's buttons before its scripts have run.
        page.get_by_role("link", name="Results and corrections").click()
    page.get_by_label("Correct round 1, table 2").first.click()
    page.get_by_label("Both forfeit").check()
    press(page, "Correct the result")
    expect(page.locator(".result-forfeit_loss")).to_have_count(2)
    page.locator("td.number a").first.click()
    expect(page.locator("#tie-breaks tbody tr")).to_have_count(2)

    go(page, "/console/audit")
    expect(page.locator("main li strong").first).to_have_text("correct result")
    expect(page.locator("main li")).to_have_count(9)


def test_people_are_reset_appointed_and_shut_out(visitor, server, tmp_path):
    server.account("Ada")
    page = visitor("/console/people", server.director)
    confirm(page, "Reset password")
    password = page.locator("dialog pre").inner_text()
    press(page, "Close")
    confirm(page, "Make director")
    expect(page.get_by_role("button", name="Make player")).to_be_visible()
    assert Api.log_in(server.url, "Ada", password).call("GET", "/account")["role"] == "director"

    page.get_by_label("Anyone may register").uncheck()
    press(page, "Save")
    close_and_move_on(page)
    assert b"Registration is closed" in Api(server.url).fetch("GET", "/../login")

    page.get_by_role("link", name="Backup and log").click()
    with page.expect_download() as started:
        press(page, "Download a backup")
    assert "crosstable.db" in zipfile.ZipFile(started.value.path()).namelist()


@pytest.mark.slow
def test_a_token_from_the_account_page_lets_a_bot_play_until_it_is_revoked(visitor, server, tmp_path):
    page = visitor("/account", server.account("Ada"))
    press(page, "Create a token")
    shown = re.search(r"crosstable (connect .*)", page.locator("dialog pre").last.inner_text())[1]
    close_and_move_on(page)
    Client(server, name="Bo").send("seek").settled()
    with ThreadPoolExecutor() as threads:
        command = threads.submit(crosstable, tmp_path, *shown.replace("bot.py", "greedy").split())
        ((match,),) = eventually(lambda: sql(server, "SELECT match_id FROM seats WHERE name = 'Ada'"))
        server.direct("kick", "Bo")
        command.result()
    assert server.events(match)[-1]["outcome"]["winner"] == 1
    confirm(page, "Revoke")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(0)
    press(page, "Log out")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()


def row_of(page, name):
    return page.locator("#people li").filter(has=page.get_by_role("link", name=name, exact=True))


def erase_for_good(page):
    page.get_by_label("I understand").check()
    press(page, "Erase for good")
    close_and_move_on(page)


@pytest.mark.slow
def test_each_button_means_its_own_row_when_someone_has_taken_a_classmates_real_name(visitor, server):
    server.director.call("POST", "/class-list", content="Name,Nickname\nAnn Abel,Comet")
    server.account("Ann Abel")
    page = visitor("/console/people", server.director)
    dialog = page.get_by_role("dialog")
    row_of(page, "Ann Abel").get_by_role("button", name="Kick").click()
    dialog.get_by_role("button", name="Kick").click()
    row_of(page, "Ann Abel").get_by_role("button", name="Readmit").click()
    expect(row_of(page, "Ann Abel")).not_to_contain_text("kicked")
    with page.expect_popup() as slip:
        row_of(page, "Ann Abel").get_by_role("button", name="Slip").click()
    expect(slip.value.locator("section")).to_contain_text("Name: Ann Abel")
    slip.value.close()
    press(page, "Rename Comet")
    dialog.get_by_label("New name").fill("Meteor")
    dialog.get_by_role("button", name="Rename").click()
    expect(row_of(page, "Meteor")).to_contain_text("Ann Abel")
    page.get_by_role("link", name="Erase Ann Abel").click()
    erase_for_good(page)
    expect(page.locator("#people li a[href^='/players']")).to_have_text(["Meteor", "Teacher"])


@pytest.mark.slow
def test_the_class_joins_a_second_tournament_and_both_are_erased(visitor, server):
    server.director.call("POST", "/class-list", content="Name\nAnn Abel\nBo Berg")
    server.create()
    page = visitor("/console/tournaments/friday", server.director)
    with page.expect_popup() as slips:
        press(page, "Print login slips")
    expect(slips.value.locator("section")).to_have_count(2)
    slips.value.close()
    press(page, "Enter the hall's class")
    press(page, "Close")
    expect(page.locator("#entries h2")).to_have_text("Entered: 2")
    page.get_by_text("Settings", exact=True).click()
    press(page, "Save the settings")
    expect(page.get_by_role("dialog")).to_contain_text("The settings are saved.")
    close_and_move_on(page)
    page.get_by_text("Erase", exact=True).click()
    page.get_by_role("link", name="Erase the tournament").click()
    erase_for_good(page)
    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Erase the whole class").click()
    expect(page.get_by_label("Accounts")).to_contain_text("Bo Berg")
    erase_for_good(page)
    expect(page.locator("#people h2")).to_contain_text("1 registered")
    assert server.director.call("GET", "/tournaments") == []


def test_a_list_that_is_corrected_after_its_preview_is_asked_for_again(visitor, server, tmp_path):
    (file := tmp_path / "class.csv").write_text("Name\nAnn Abl", encoding="utf-8")
    os.utime(file, (0, 1e9))
    page = visitor("/console/class-list", server.director)
    page.get_by_label("File").set_input_files(file)
    expect(page.locator("#students")).to_contain_text("Ann Abl")
    file.write_text("Name\nAnn Abel", encoding="utf-8")
    press(page, "Import")
    expect(page.locator("#class-list-error")).to_contain_text("choose it again")
    page.get_by_label("File").set_input_files(file)
    press(page, "Import")
    expect(page.locator("#summary")).to_contain_text("Imported: 1 new")
    expect(page.locator("#students")).to_contain_text("Ann Abel")


def test_a_student_deletes_their_account(visitor, server):
    page = visitor("/account", server.register("Ada"))
    page.get_by_text("Delete your account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    confirm(page, "Delete my account")
    press(page, "Close")
    expect(page.get_by_label("Site").get_by_role("link", name="Log in")).to_be_visible()
    assert [each["name"] for each in server.director.call("GET", "/people")] == ["Teacher"]


@pytest.mark.slow
def test_the_open_pages_of_a_tournament_that_is_erased_say_so(visitor, server):
    server.create()
    console = visitor("/console/tournaments/friday", server.director)
    wall = visitor("/tournaments/friday/wall")
    eventually(lambda: server.hall.services.postmaster.has_members("tournament/friday/walls"))
    server.director.call("POST", "/erase", json={"what": "tournament", "name": "friday"})
    for said in (wall.locator("#banner"), console.locator("main")):
        expect(said).to_contain_text("There is no tournament called")
