"""Nobody pays for a server that sleeps, or whose threads are all busy."""

from threading import Event

import pytest

from crosstable.server.services import HOUSE_THREADS
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client, begin, bot_of, come_back, tables


@pytest.fixture
def bots(server):
    """Four of them in a strict run, each table's first mover first."""
    server.create(min_tables=2)
    entered = [bot_of(server, server.account(name)) for name in ("Ada", "Bob", "Cy", "Di")]
    for bot in entered:
        bot.send("enter", tournament="friday").settled()
    begin(server)
    seated = [bot for table in tables(entered) for bot in table]
    server.clock.stall_seconds = 0.75
    return seated


def stay_awake(server, seconds):
    for _ in range(2 * seconds):
        server.elapse(0.5)


def play_on(server, bots):
    bots = [come_back(bot) for bot in bots]
    for mover in bots[::2]:
        assert mover.now("your_turn")["seconds"] == 5
        mover.move("4")
    assert [game["result"] for game in server.pairings()] == [None, None]


@pytest.mark.parametrize("noticed_first", ["the stall", "the dead sockets"])
@pytest.mark.parametrize("seconds", [1.75, 35])
def test_clients_that_gave_up_on_a_stalled_server_have_their_grace(server, bots, noticed_first, seconds):
    server.clock.suspended_for += seconds
    if noticed_first == "the stall":
        server.elapse(0.25)
    for bot in bots:
        bot.socket.close()
    eventually(lambda: not server.hall.admissions.inside)
    stay_awake(server, 8)
    play_on(server, bots)


@pytest.mark.parametrize("way", ["stopped", "suspended"])
def test_after_a_sleep_no_clock_runs_for_a_socket_that_only_looks_open(server, bots, way):
    server.clock.suspended_for += 35 if way == "suspended" else 0
    server.elapse(35 if way == "stopped" else 0.25)
    for bot in bots:
        bot.expect_close()
    stay_awake(server, 8)
    play_on(server, bots)


def test_a_stall_excuses_nobody_who_leaves_well_after_it(server, bots):
    server.clock.suspended_for += 3
    server.order("pause")
    stay_awake(server, 11)
    server.order("resume")
    bots[0].hang_up()
    stay_awake(server, 6)
    assert "first_wins_by_forfeit" in [game["result"] for game in server.pairings()]


def test_a_house_bot_is_not_charged_while_it_waits_for_a_thread(server):
    ada = Client(server, name="Ada").send("seek", opponent="random")
    offer, free = ada.now("your_turn"), Event()
    for _ in range(HOUSE_THREADS):
        server.hall.services.house_threads.submit(free.wait, PATIENCE)
    try:
        ada.request("4", offer["turn"])
        eventually(lambda: ada.latest["view"]["view"]["to_move"] == 1)
        for _ in range(3):
            server.advance(100)
            ada.round_trip()
    finally:
        free.set()
    assert ada.outcome() is None
    (reply,) = ada.latest["view"]["events"]
    assert (reply["type"], reply["ms"]) == ("moved", 0)
