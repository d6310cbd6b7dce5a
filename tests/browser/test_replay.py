"""Looking at a game afterwards."""

import json

from playwright.sync_api import expect

from tests.browser.visitors import download, expect_marks, expect_prompt, marks, press
from tests.support.sockets import Client, play


def test_a_replay_steps_marks_the_losing_move_and_works_as_a_file(visitor, server, solver, tmp_path):
    ada = Client(server, server.account("Ada"), kind="person").send("seek", room="den").settled()
    bo = Client(server, name="</script>Bo", kind="person").send("seek", room="den").settled()
    play(ada, bo, "410835")

    onlooker = visitor("/players/Ada")
    onlooker.get_by_role("link", name="classic against").click()
    expect_marks(onlooker, "xo.xxo..o")
    expect(onlooker.locator("#review")).to_have_count(0)
    ada.move("6")
    expect_prompt(onlooker, "Ada wins")
    onlooker.reload()
    record = json.loads(download(onlooker, "Download the record", tmp_path / "game.json").read_text())
    assert record["events"][-1]["outcome"]["winner"] == 0
    saved = download(onlooker, "Download as a page", tmp_path / "game.html")

    def step_through(page):
        expect(page.locator("#review")).to_contain_text("</script>Bo lost the game with move 2, by playing 1")
        press(page, "Back")
        assert marks(page) == "xo.xxo..o"
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        assert marks(page) == "....x...."
        expect(page.get_by_role("img", name="Classic board, 3 by 3. X on 4")).to_be_visible()
        page.keyboard.press("End")
        press(page, "Show that position")
        assert page.locator(".advised").get_attribute("data-cell") in "0268"

    step_through(onlooker)
    server.stop()
    onlooker.goto(saved.as_uri())
    step_through(onlooker)
