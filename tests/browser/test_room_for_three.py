"""A room with more than two seats, from the front page to the rematch."""

import pytest
from playwright.sync_api import expect

from crosstable.referee.record import Record
from tests.browser.visitors import expect_prompt, play_as_guest, press
from tests.support.servers import eventually


@pytest.mark.slow
def test_two_people_and_a_house_bot_finish_a_game_for_three(visitor, server):
    ada = visitor("/", server.account("Ada"))
    ada.get_by_label("Game").select_option("Goofspiel")
    expect(ada.get_by_label("Opponents")).not_to_contain_text("perfect")
    ada.get_by_label("Players").select_option("3")
    ada.get_by_label("Cards in each hand").fill("3")
    ada.get_by_label("Opponents").select_option("Friends, by invite link")
    press(ada, "Play")
    expect(ada.locator("#room-status")).to_have_text("Waiting for 2 more players…")
    bo = play_as_guest(visitor, ada.locator("#invite-link").input_value(), "Bo")
    expect(bo.locator("#members li")).to_have_text(["Ada", "Bo", "Empty seat"])
    bo.get_by_label("House bot").select_option("random")
    press(bo, "Add a house bot")

    def is_over():
        server.elapse(0.4)
        for page in (ada, bo):
            page.evaluate("document.querySelector('#board [data-move]:enabled')?.click()")
        return all(page.get_by_role("button", name="Rematch").is_visible() for page in (ada, bo))

    eventually(is_over)
    match = ada.locator("#replay-link").get_attribute("href").removeprefix("/matches/")
    record = Record.from_events(server.events(match))
    record.verify()
    assert (record.players, record.game.settings) == (["Ada", "Bo", "random"], {"cards": 3})
    assert "forfeited" not in {entry.event.type for entry in record.log}

    press(ada, "Rematch")
    expect(bo.locator("#room-status")).to_have_text("Ada wants a rematch.")
    expect(ada.locator("#room-status")).to_have_text("Waiting for Bo…")
    press(bo, "Rematch")
    expect_prompt(bo, "Your")
    expect(ada.locator("#seats bdi")).to_have_text(["Bo", "random", "Ada"])


def test_places_are_spelt_for_the_largest_table(visitor):
    script = "async (places) => places.map((await import('/static/players.js')).ordinal)"
    spelt = visitor().evaluate(script, [1, 3, 11, 13, 21, 22, 24])
    assert spelt == ["1st", "3rd", "11th", "13th", "21st", "22nd", "24th"]
