"""Nodes that die, freeze or are drained in mid-round."""

import signal
from threading import Event

import psutil
import pytest

from crosstable.referee.record import Record
from tests.cluster.play import HaltingTrucker, Swiss
from tests.support.bots import Submitted
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client


@pytest.mark.slow
def test_failover_continues_a_club_run_and_cancels_a_t4_run(cluster):
    club = Swiss(cluster, "club")
    for spacer in ("second", "third"):  # Nodes take new tournaments in turn.
        cluster.nodes[0].create(spacer)
    t4 = Swiss(cluster, "strict", 4, preset="t4")
    owner = club.owner
    assert t4.owner is owner
    survivor = cluster.others(owner)[0]
    watcher = Client(survivor).send("follow", match="club.1.1.1.1")
    watcher.expect("view")

    owner.stop()
    watcher.expect("notice", reason="store_failed")
    eventually(lambda: club.owner and t4.owner)
    club.finish(survivor)
    eventually(lambda: watcher.latest["view"]["view"]["outcome"])
    assert survivor.show("strict")["status"] == "cancelled"
    assert [each["type"] for each in survivor.events("strict.1.1.1.1")] == [
        "started",
        *["moved"] * 4,
        "ended",
    ]
    t4.go.set()


@pytest.mark.slow
def test_failover_continues_a_game_of_truckin(cluster):
    creator = Client(cluster.nodes[0], name="Host").send("seek", game="truckin", room="yard")
    creator.send("new_game", settings={"duration": 60}).send("pace", seconds=0).expect(
        "truckin_room", pace_seconds=0
    )
    go = Event()
    truckers = [HaltingTrucker(f"Trucker {number}", go) for number in range(3)]
    visits = [
        Submitted(trucker, balancer, room="yard").reporting("Room yard has")
        for trucker, balancer in zip(truckers, cluster.balancers, strict=True)
    ]
    match = creator.send("add_player", house="peddler").send("begin_game").expect("seated")["match"]
    eventually(lambda: any(each.turns > 2 for each in truckers))
    query = "SELECT body FROM match_events WHERE match_id = %s ORDER BY n"
    acknowledged = [body for (body,) in cluster.sql(query, match)]

    cluster.owner("room/yard").stop()
    go.set()
    copies = [visit.result(PATIENCE)[0] for visit in visits]
    events = cluster.running[0].events(match)
    assert events[1 : len(acknowledged)] == acknowledged[1:]
    assert "remove_player" not in [each["type"] for each in events]
    (record := Record.from_events(events)).verify()
    assert record.outcome.reason != "cancelled"
    assert [copy.log[1:] for copy in copies] == [record.log[1:]] * 3


@pytest.mark.slow
def test_failover_from_a_frozen_node_leaves_it_unable_to_write(cluster):
    club = Swiss(cluster, "club")
    frozen = club.owner
    strangers = {f"room-{number}": Client(frozen, name="Ada", kind="person") for number in range(3)}
    for room, stranger in strangers.items():
        stranger.send("seek", room=room, opponent="random").expect("your_turn")
    (room,) = [room for room in strangers if cluster.owner(f"room/{room}") is frozen]
    stranger = strangers[room]
    match, old_id = stranger.match, frozen.id

    frozen.process.send_signal(signal.SIGSTOP)
    eventually(lambda: psutil.Process(frozen.process.pid).status() == psutil.STATUS_STOPPED)
    cluster.avoided.add(frozen)
    stranger.request("4", 1)  # It waits in the socket for the node to wake.
    eventually(lambda: club.owner not in (None, frozen) and cluster.owner(f"room/{room}"))
    frozen.process.send_signal(signal.SIGCONT)
    stranger.expect_close()
    eventually(lambda: frozen.id != old_id)

    assert cluster.sql("SELECT body ->> 'type' FROM match_events WHERE match_id = %s", match) == [
        ("started",)
    ]
    assert not [event for view in stranger.heard("view") for event in view["events"] if event["n"] > 1]
    cluster.until_whole()
    club.finish(frozen)


@pytest.mark.slow
def test_every_node_can_be_drained_in_turn_without_cancelling_a_t4_run(cluster):
    t4 = Swiss(cluster, "strict", preset="t4")
    for node in cluster.nodes:
        node.drain()
        node.start()
    t4.finish(cluster.nodes[0])
    assert not any("has failed" in node.log for node in cluster.nodes)
