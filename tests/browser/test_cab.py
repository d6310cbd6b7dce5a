"""A person who drives a truck: what the cab shows, and the dialogs of the room."""

import pytest
from playwright.sync_api import expect

from crosstable.games.truckin import saves
from crosstable.games.truckin.world import Lot
from tests.browser.visitors import expect_prompt, press
from tests.support.sockets import Client, begin
from tests.truckin.scene import position, stop

pytestmark = pytest.mark.slow

ROAD = (stop(40, "Shirtless"), stop(44, "Toni's Boutique"), stop(50, "Alice's"), stop(60, "Alice's"))


def open_room(server):
    return (
        Client(server, name="Owner")
        .send("seek", game="truckin", room="yard")
        .send("pace", seconds=0)
        .settled()
    )


def at_the_wheel(visitor, server, **arrangement):
    """Ada's page on a phone. She is at stop 40, which sells shirts, and it stays her turn."""
    world = position(*ROAD, **{"stop": 40, **arrangement})
    owner = open_room(server).send("new_game", world=saves.to_document(world))
    owner.settled()
    page = visitor("/rooms/yard", server.account("Ada"))
    press(page, "Drive a truck")
    expect(page.locator("#members")).to_contain_text("Ada")
    for _ in world.trucks[1:]:
        owner.send("add_player", house="traveler")
    owner.send("begin_game").settled()
    expect_prompt(page, "Your turn")
    return page


def test_a_phone_keeps_the_clock_the_fuel_and_all_the_cargo_in_view_among_eight_trucks(visitor, server):
    cargo = [Lot("Apple", 1, lifetime=5), Lot("Egg", 2, fragility=3), Lot("Saw", 3), Lot("Book", 1)]
    cargo = (*cargo, Lot("Dishes", 4, status="broken", fragility=9))
    cargo = tuple(lot.replace(number=n) for n, lot in enumerate(cargo, start=1))
    page = at_the_wheel(visitor, server, cargo=cargo, fuel=1, rivals=[2, 3, 4, 5, 6, 7, 50])
    lots = [
        "apples \u00d7 1 (spoils in 5 moves)",
        "eggs \u00d7 2 (fragile)",
        "saws",
        "books",
        "broken dishes \u00d7 4",
    ]
    expect(page.locator("#hold > *")).to_contain_text(lots)
    expect(page.locator("#dashboard")).to_contain_text("fuel for 0 stops")
    expect(page.locator("#warning")).to_contain_text("You are out of fuel")
    expect(page.locator("#alices")).to_contain_text("only in the last 30 ticks")
    expect(page.get_by_text("At Alice's; towed in 31")).to_be_visible()
    for part in ("[data-stop='40']", "#time-left", "#seconds", "#dashboard", "#hold", "#choices"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, "Guide")
    expect(page.get_by_role("row", name="strawberries")).to_contain_text(
        "keeps 3 to 6 movesfruit, groceries$300"
    )


def test_the_filled_buttons_lead_to_a_profit_and_to_alices(visitor, server):
    page = at_the_wheel(visitor, server, clock=884, max_move=4)
    expect(page.locator("#advice")).to_contain_text("Toni's Boutique (stop 44) pays $4,800")
    for left in range(16, 0, -1):
        expect(page.locator("#time-left")).to_contain_text(f"{left} tick")
        page.locator("#choices .primary").press("Enter")
    expect(page.locator(".gauges")).to_contain_text("At Alice's")
    assert int(page.locator(".gauges .cash").inner_text().strip("$").replace(",", "")) >= 2 * 54_000
    expect(page.locator(".gauges")).to_be_in_viewport()


def test_the_dashboard_counts_down_to_a_tow_since_advice_may_be_switched_off(visitor, server):
    page = at_the_wheel(visitor, server, stop=50)
    expect(page.locator("#dashboard")).to_contain_text("at stop 50; towed in 31")


def test_the_cab_tells_of_a_robbery_until_the_next_request(visitor, server):
    page = at_the_wheel(visitor, server, bandits=[41])
    page.get_by_role("button", name="Stop 41,").click()
    expect(page.locator("#mishaps")).to_contain_text("robs Ada of $2,000")
    press(page, "Pass")
    expect(page.locator("#mishaps")).to_be_hidden()


def test_a_typed_quantity_stays_until_the_truck_moves(visitor, server):
    page = at_the_wheel(visitor, server)
    quantity = page.get_by_label("How many to Buy shirts")
    expect(quantity).to_have_value("11")
    quantity.fill("1")
    # However late the second click comes, the first one's shield is still there.
    page.evaluate("() => { const real = setTimeout; window.setTimeout = (action) => real(action, 1e9); }")
    page.get_by_role("button", name="Buy shirts").dblclick(delay=100)
    expect(page.locator("#time-left")).to_have_text("899 ticks left")
    expect(quantity).to_have_value("1")
    expect(page.locator("#hold > *")).to_contain_text(["shirts \u00d7 1"])


def test_a_driver_is_warned_before_the_turn_runs_out_and_can_rejoin_afterwards(visitor, server):
    page = at_the_wheel(visitor, server, rivals=[2])
    expect(page.locator("#hurry")).to_be_hidden()
    server.elapse(45)
    page.reload()
    expect(page.locator("#hurry")).to_be_in_viewport()
    Client(server, server.director).send("seek", game="truckin", room="yard").send(
        "pace", seconds=1
    ).settled()
    server.elapse(15)
    expect(page.locator("#departure")).to_contain_text("Ada took too long")
    expect(page.locator("#departure")).to_be_in_viewport()
    press(page, "Rejoin")
    expect(page.locator(".gauges")).to_have_count(3)
    server.elapse(1)
    page.get_by_role("button", name="PeterBilt").press("Enter")
    expect(page.locator("#dashboard")).to_contain_text("$10,000")


def test_the_list_of_players_copies_the_link_and_asks_before_it_removes(visitor, server):
    page = at_the_wheel(visitor, server)
    press(page, "Players")
    # The button says so only for a moment.
    page.evaluate("addEventListener('click', ({ target }) => { window.said = target.textContent; })")
    page.locator("#invite-link + button").click()
    assert page.evaluate("said") == "Copied"
    press(page, "Remove Ada")
    press(page, "Go back")
    expect(page.locator("#members")).to_contain_text("Ada")
    press(page, "Remove Ada")
    press(page, "Remove")
    expect(page.locator("#members li")).to_have_count(0)


def test_a_new_games_settings_are_used_or_refused_in_the_dialog(visitor, server):
    page = visitor("/rooms/yard?game=truckin", server.account("Ada"))
    press(page, "New game")
    expect(page.locator("#reuse")).to_be_enabled()
    page.get_by_label("Time is counted in").select_option("Rounds")
    page.get_by_label("Duration").fill("2000")
    expect(page.locator("#reuse")).to_be_disabled()
    press(page, "New road")
    expect(page.locator("#road-error")).to_have_text(
        "The setting “Duration” must be from 1 to 1,000, not 2000."
    )
    expect(page.get_by_label("Duration")).to_have_value("2000")
    page.get_by_label("Duration").fill("20")
    press(page, "New road")
    expect(page.locator("#new-game")).to_be_hidden()
    press(page, "New game")
    expect(page.get_by_label("Duration")).to_have_value("20")
    press(page, "Same road, new prices")
    expect(page.locator("#new-game")).to_be_hidden()


def test_the_stay_at_alices_is_not_shown_until_it_is_known(visitor, server):
    owner = open_room(server)
    page = visitor("/rooms/yard")
    expect(page.locator("#guide-rules")).to_contain_text("The longest stay is set when the game begins.")
    expect(page.locator("#road")).not_to_contain_text("max ")
    owner.send("new_game", settings={"alice_stay": 12})
    expect(page.locator("#guide-rules")).to_contain_text("The longest stay is 12 ticks.")
    expect(page.locator("#road")).to_contain_text("max 12 ticks")


def test_begin_names_a_wrong_setting_by_its_label(visitor, server):
    owner = open_room(server).send("add_player", house="peddler").send("add_player", house="tycoon")
    owner.send("new_game", settings={"seats": 1}).settled()
    page = visitor("/rooms/yard", server.director)
    press(page, "Begin")
    expect(page.get_by_text("The setting “Seats” must be at least the 2 truckers")).to_be_visible()


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def test_a_guest_whose_name_is_taken_in_the_room_is_asked_for_another(visitor, server):
    owner = open_room(server).send("add_player").settled()
    page = visitor("/rooms/yard")
    press(page, "Drive a truck")
    give_name(page, "Owner")
    expect(page.locator("#name-error")).to_contain_text("taken in this room")
    give_name(page, "Bo")
    expect(page.locator("#name-dialog")).to_be_hidden()
    assert [each["name"] for each in owner.settled().latest["truckin_room"]["members"]] == ["Owner", "Bo"]
    page.reload()
    expect(page.locator("#room-status")).to_contain_text("Owner, Bo")
    expect(page.locator("#drive")).to_be_hidden()


def test_the_road_goes_on_after_a_refused_name_is_given_up(visitor, server):
    owner = open_room(server)
    page = visitor("/rooms/yard")
    press(page, "Drive a truck")
    give_name(page, "Teacher")
    expect(page.locator("#name-error")).to_contain_text("Teacher")
    page.keyboard.press("Escape")
    owner.send("add_player", house="peddler")
    expect(page.locator("#room-status")).to_contain_text("In the room: peddler.")
    expect(page.locator("#name-dialog")).to_be_hidden()


def test_a_reload_or_a_restart_shows_the_finished_game_and_begins_no_other(visitor, server):
    page = at_the_wheel(visitor, server, clock=899)
    press(page, "Pass")
    expect(page.locator("#replay-link")).to_be_visible()
    replay = page.locator("#replay-link").get_attribute("href")
    server.restart()
    page.reload()
    expect(page.locator("#replay-link")).to_be_visible()
    expect(page.locator("#replay-link")).to_have_attribute("href", replay)
    expect(page.locator("#cab")).to_be_hidden()


def test_the_wall_counts_a_competition_in_rounds_in_rounds(visitor, server):
    road = {"board": "ColorTruckin", "game_type": "rounds", "duration": 7}
    server.create(preset="truckin", game_settings=road, pace_seconds=1)
    server.order("house-bots", players=["traveler"], count=8)
    begin(server)
    expect(visitor("/tournaments/friday/wall").locator(".heat .time")).to_contain_text(["7 rounds left"] * 2)
