"""Several seats that are to move at once, each with a clock of its own."""

from threading import Event

import pytest

from crosstable import Record, load_game
from crosstable.server.letters import Hold
from crosstable.server.services import HOUSE_THREADS
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client
from tests.support.tables import OpenTable, guests, view_of


def clocks(client):
    view = client.send("follow", match=client.match).now("view")["view"]
    return {each["seat"]: (each["seconds_left"], each["running"]) for each in view["clocks"]}


def offers(client):
    return [(each["turn"], each["seconds"]) for each in client.settled().heard("your_turn")]


def forfeits(client):
    events = client.send("follow", match=client.match).now("view")["events"]
    return [(each["seat"], each["reason"]) for each in events if each["type"] == "forfeited"]


def test_every_mover_is_offered_the_turn_once_with_its_own_time(server):
    ada, bob, cy = *guests(server, 2), Client(server, name="Cy", kind="person")
    OpenTable(server, "goofspiel", [ada, bob, cy], pace_seconds=3)
    turn = view_of(ada)["turn"]
    server.elapse(2)
    ada.move("1")
    server.elapse(1)
    bob.move("2")
    assert [offers(each) for each in (ada, bob, cy)] == [[(turn, 5)], [(turn, 5)], [(turn, 60)]]
    assert (view_of(ada)["movers"], view_of(ada)["legal_moves"], clocks(ada)) == ([2], [], {2: (57, True)})
    cy.move("3")
    assert [offers(each)[1][1] for each in (ada, bob, cy)] == [5, 5, 60]


def test_a_second_move_in_one_turn_is_refused_and_the_first_stands(server):
    ada, bob = guests(server, 2)
    OpenTable(server, "goofspiel", [ada, bob])
    ada.move("1")
    ada.request("13", view_of(ada)["turn"]).expect("refused", reason="not_your_turn")
    bob.move("2")
    assert view_of(bob)["state"]["bids"] == [1, 2]


def test_bots_wait_for_the_pace_together_and_only_once(server):
    ada, bob = guests(server, 2)
    OpenTable(server, "goofspiel", [ada, bob], pace_seconds=3)
    assert (offers(ada), clocks(ada)) == ([], {0: (5, False), 1: (5, False)})
    server.elapse(3)
    ada.move("1")
    server.elapse(1)
    assert clocks(bob) == {1: (4, True)}


def test_a_seat_that_comes_late_stops_nobody_and_has_all_its_time(server):
    ada, bob, cy = guests(server, 3)
    table = OpenTable(server, "goofspiel", [ada, bob, cy], late={0}, no_show_seconds=20)
    server.elapse(2)
    bob.move("1")
    server.elapse(2)
    assert clocks(cy) == {0: (5, False), 2: (1, True)}
    table.seat(0)
    assert (offers(ada)[0][1], clocks(cy)) == (5, {0: (5, True), 2: (1, True)})
    server.elapse(1)
    assert (forfeits(ada), clocks(ada)) == ([(2, "timeout")], {0: (4, True)})
    ada.move("2")
    assert (view_of(bob)["movers"], view_of(bob)["out"]) == ([0, 1], [2])


def test_a_seat_that_never_comes_forfeits_and_the_others_play_on(server):
    ada, bob, cy = guests(server, 3)
    OpenTable(server, "goofspiel", [ada, bob, cy], late={1}, no_show_seconds=20)
    ada.move("1")
    cy.move("2")
    server.elapse(20)
    assert (forfeits(ada), clocks(ada)) == ([(1, "no_show")], {0: (5, True), 2: (5, True)})


def test_a_mover_that_has_hung_up_forfeits_when_its_grace_ends(server):
    ada, bob, cy = guests(server, 3, kind="person")
    OpenTable(server, "goofspiel", [ada, bob, cy], grace_seconds=10)
    cy.hang_up()
    server.elapse(9)
    assert forfeits(ada) == []
    server.elapse(1)
    assert (forfeits(ada), clocks(ada)) == ([(2, "disconnected")], {0: (50, True), 1: (50, True)})


def test_a_pause_stops_every_clock_and_the_turn_is_offered_again_to_those_who_owe_it(server):
    ada, bob, cy = guests(server, 3)
    table = OpenTable(server, "goofspiel", [ada, bob, cy])
    ada.move("1")
    server.elapse(2)
    table.tell(Hold(True))
    server.elapse(100)
    table.tell(Hold(False))
    assert [[seconds for _, seconds in offers(each)] for each in (ada, bob, cy)] == [[5], [5, 3], [5, 3]]


def test_a_house_bot_that_waits_for_a_thread_is_not_charged_and_holds_up_nobody(server):
    ada, bob = guests(server, 2, kind="person")
    OpenTable(server, "goofspiel", [ada, bob, "random"], person_seconds=200)
    ada.move("1")
    free, turn = Event(), view_of(bob)["turn"]
    for _ in range(HOUSE_THREADS):
        server.hall.services.house_threads.submit(free.wait, PATIENCE)
    try:
        bob.request("2", turn).expect("your_turn", turn=turn + 2)
        server.advance(100)
        bob.request("3", turn + 2)
        view = eventually(lambda: (view := bob.latest["view"]["view"])["movers"] == [0, 2] and view)
    finally:
        free.set()
    assert [each["seconds_left"] for each in view["clocks"]] == [100, 60]
    assert (view_of(ada)["movers"], forfeits(ada)) == ([0], [])


@pytest.mark.parametrize(
    ("game", "settings"), [("pig", {"goal": 10}), ("kuhn", {}), ("goofspiel", {"cards": 4})]
)
def test_house_bots_finish_a_game_that_a_third_has_resigned(server, game, settings):
    (ada,) = guests(server, 1)
    OpenTable(server, load_game(game, **settings), [ada, "random", "random"])
    ada.resign()
    assert ada.outcome()["places"][0] == 3
    assert ada.outcome()["reason"] in ("score", "pot")


def verify(server, client):
    Record.from_events(server.events(client.match)).verify()


def test_each_mover_runs_out_of_its_own_time(server):
    ada, bob, cy = *guests(server, 2, kind="person"), Client(server, name="Cy")
    OpenTable(server, "goofspiel", [ada, bob, cy])
    server.elapse(5)
    assert (forfeits(ada), clocks(ada)) == ([(2, "timeout")], {0: (55, True), 1: (55, True)})
    server.elapse(54)
    bob.move("1")
    server.elapse(1)
    assert (bob.outcome()["winner"], forfeits(bob)) == (1, [(2, "timeout"), (0, "timeout")])
    verify(server, bob)


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize(("late", "reason"), [((), "timeout"), ((0, 1, 2), "no_show")])
def test_nobody_wins_when_all_fail_to_move(server, count, late, reason):
    table = OpenTable(server, "goofspiel", guests(server, count), late, no_show_seconds=5)
    server.elapse(5)
    record = Record.from_events(server.events(table.match))
    assert [event.reason for _, _, event in record.log if event.seat_out is not None] == [reason] * count
    assert (record.outcome.winner, record.outcome.reason) == (None, "abandoned")
    record.verify()


def test_the_last_one_left_wins_by_making_the_move_that_it_owes(server):
    ada, bob = Client(server, name="Ada"), Client(server, name="Bob", kind="person")
    OpenTable(server, "goofspiel", [ada, bob])
    server.elapse(5)
    assert (bob.outcome(), clocks(bob)) == (None, {1: (55, True)})
    bob.move("1")
    assert view_of(bob)["verdict"] == "Bob wins on time."
    verify(server, bob)


@pytest.mark.parametrize("cy_moves", [True, False])
def test_a_record_verifies_though_one_clock_started_late(server, cy_moves):
    ada, bob, cy = guests(server, 3)
    table = OpenTable(server, "goofspiel", [ada, bob, cy], late={0}, no_show_seconds=20)
    bob.move("1")
    server.elapse(4)
    table.seat(0)
    if cy_moves:
        cy.move("1")
    server.elapse(4)
    ada.move("2")
    ada.resign()
    if cy_moves:
        cy.resign()
    assert bob.outcome()["winner"] == 1
    verify(server, bob)
