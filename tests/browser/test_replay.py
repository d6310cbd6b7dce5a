"""Looking at a game afterwards."""

import json

from playwright.sync_api import expect

from tests.browser.visitors import download, expect_marks, expect_prompt, marks, move, play_as_guest, press


def test_a_replay_steps_marks_the_losing_move_and_works_as_a_file(visitor, server, tmp_path):
    ada = visitor("/rooms/den", "Ada")
    expect(ada.locator("#invitation")).to_be_visible()
    bo = play_as_guest(visitor, "/rooms/den", "</script>Bo")
    for page, number in ((ada, 4), (bo, 1), (ada, 0), (bo, 8), (ada, 3), (bo, 5)):
        move(page, number)

    onlooker = visitor("/players/Ada")
    onlooker.get_by_role("link", name="classic against").click()
    expect_marks(onlooker, "xo.xxo..o")
    expect(onlooker.locator("#review")).to_have_count(0)
    move(ada, 6)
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
        press(page, "End")
        press(page, "Show that position")
        assert page.locator(".advised").get_attribute("data-cell") in "0268"

    step_through(onlooker)
    onlooker.goto("/players/Ada")
    expect(onlooker.locator("tbody tr")).to_contain_text("100%")
    server.stop()
    step_through(visitor(saved.as_uri()))
