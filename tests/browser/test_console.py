"""The director's pages, and the account page."""

import re
import zipfile

from playwright.sync_api import expect

from crosstable import submit_player
from crosstable.client.api import Api
from tests.browser.visitors import confirm, go, press
from tests.support.servers import PASSWORD


def test_the_set_up_link_makes_a_director_once(visitor, server):
    path = server.setup_link().removeprefix(server.url)
    page = visitor(path)
    page.get_by_label("Name").fill("Head")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Become the director")
    expect(page.get_by_role("heading", name="New tournament")).to_be_visible()
    go(page, path)
    expect(page.locator("main")).to_contain_text("This link has been used")
    expect(page.locator("main")).to_contain_text("crosstable director recover")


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
    confirm(page, "Cancel the run")
    expect(page.locator("#controls h2")).to_contain_text("Cancelled")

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

    with page.expect_download() as started:
        press(page, "Download a backup")
    assert "crosstable.db" in zipfile.ZipFile(started.value.path()).namelist()

    page.get_by_label("Anyone may register").uncheck()
    press(page, "Save")
    press(page, "Close")
    assert b"Registration is closed" in Api(server.url).fetch("GET", "/../login")


def test_a_token_from_the_account_page_lets_a_bot_play_until_it_is_revoked(visitor, server):
    page = visitor("/account", server.account("Ada"))
    press(page, "Create a token")
    token = re.search(r"--token (\w+)", page.locator("dialog pre").inner_text())[1]
    press(page, "Close")
    (record,) = submit_player("greedy", server.url, token=token, opponent="random")
    assert record.players[0] == "Ada"
    confirm(page, "Revoke")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(0)
    press(page, "Log out")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
