"""Trouble between nodes costs nobody a game on time, though the clock is shorter than it takes to notice."""

import signal

import pytest

from tests.cluster.nodes import Cluster
from tests.support.servers import PATIENCE, eventually, new_token
from tests.support.sockets import Client, begin

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path, postgres, nats):
    with Cluster(tmp_path, postgres.new_database(), nats.url, size=2) as running:
        yield running


def far_from_its_table(cluster):
    """A bot whose turn has just begun, and its node, which does not own its t4 run."""
    first = cluster.nodes[0]
    first.create(min_tables=1, rounds=1, bot_seconds=1.5, pace_seconds=1)
    (far,) = cluster.others(cluster.owner("tournament/friday"))
    bots = [Client(far, token=new_token(first.register(name))) for name in ("Ada", "Bob")]
    for bot in bots:
        bot.send("enter", tournament="friday").expect("entry")
    begin(first)
    mover = next(bot for bot in bots if bot.expect("seated")["seat"] == 0)
    mover.expect("your_turn")
    return mover, far


def second_event(cluster):
    return eventually(lambda: cluster.sql("SELECT body ->> 'type' FROM match_events WHERE n = 2"))[0][0]


def test_a_move_that_is_made_while_nats_is_down_counts(cluster, nats):
    mover, _ = far_from_its_table(cluster)
    nats.stop()
    try:
        mover.request("4", 1)
        mover.expect("notice", reason="store_failed")
        assert b"Tournaments" in cluster.nodes[0].director.fetch("GET", "/../")
    finally:
        nats.start()
    assert second_event(cluster) == "moved"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["drained", "killed"])
def test_the_clock_waits_for_a_player_whose_node_is_gone(cluster, how):
    mover, far = far_from_its_table(cluster)
    far.process.send_signal(how)
    far.process.wait(PATIENCE)
    (mover.server,) = cluster.running
    watcher = Client(mover.server).send("follow", match=mover.match)
    eventually(lambda: "view" in watcher.latest and not watcher.latest["view"]["view"]["seats"][0]["present"])
    watcher.unread.clear()
    for _ in range(2):  # Longer than the clock.
        watcher.expect("heartbeat")
    back = mover.again().send("attend", tournament="friday")
    assert back.expect("your_turn")["seconds"] == 1.5
    back.request("4", 1)
    assert second_event(cluster) == "moved"


def test_a_drain_waits_for_the_database_and_cancels_nothing(cluster, postgres):
    first = cluster.nodes[0]
    first.create(pace_seconds=30)
    first.order("house-bots", players=["random"])
    begin(first)
    owner = cluster.owner("tournament/friday")
    postgres.stop()
    try:
        owner.process.terminate()
        eventually(lambda: "Waiting for the database" in owner.log)
    finally:
        postgres.start()
    assert owner.process.wait(PATIENCE) == 0
    cluster.until_whole()
    eventually(lambda: cluster.owner("tournament/friday"))
    assert cluster.running[0].show()["status"] == "running"
