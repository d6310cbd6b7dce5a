"""PostgreSQL or NATS fails, for the whole hall or for one node. A t4 run would show any failover."""

from urllib.parse import urlsplit

import pytest

from crosstable.server.cluster import health
from tests.cluster.nodes import Cluster
from tests.cluster.play import Swiss
from tests.support.relay import Relay
from tests.support.servers import eventually
from tests.support.sockets import Client

pytestmark = pytest.mark.slow


def test_restarting_either_pauses_play_and_loses_nothing(cluster, postgres, nats):
    t4 = Swiss(cluster, "strict", preset="t4")
    lives = [node.id for node in cluster.nodes]
    watchers = [Client(node) for node in cluster.nodes]
    for backend, cause in [(nats, "NATS"), (postgres, "database")]:
        backend.stop()
        try:
            t4.go.set()
            for watcher in watchers:
                # A node may miss the others a moment before it finds that the trouble is its own.
                while cause not in watcher.expect("notice", reason="store_failed")["message"]:
                    pass
            assert not any(node.is_healthy for node in cluster.nodes)
            # For longer than it takes to give a node up.
            watchers[0].unread.clear()
            for _ in range(round(health.POLLS_TO_FAIL * health.POLL_SECONDS / 1.5)):
                watchers[0].expect("heartbeat")
        finally:
            backend.start()
        for watcher in watchers:
            watcher.expect("notice", reason="store_recovered")
        cluster.until_whole()
        for watcher in watchers:
            watcher.unread.clear()
    t4.finish(cluster.nodes[0])
    assert [node.id for node in cluster.nodes] == lives


@pytest.mark.parametrize("lost", ["database", "nats"])
def test_a_node_that_reaches_only_one_of_the_two_is_relieved_of_its_run(tmp_path, postgres, nats, lost):
    database = postgres.new_database()
    with Relay(postgres if lost == "database" else nats) as relay:
        by_relay = {
            "database": (postgres.url(urlsplit(database).path[1:], relay.port), nats.url),
            "nats": (database, f"nats://127.0.0.1:{relay.port}"),
        }
        with Cluster(tmp_path, database, nats.url, size=2, routes={1: by_relay[lost]}) as cluster:
            whole, stranded = cluster.nodes
            t4 = Swiss(cluster, "strict", 4, preset="t4")
            assert t4.owner is stranded
            watcher, old_id = Client(whole), stranded.id
            relay.broken = True
            relay.cut()
            watcher.expect_hold_up("not answering")
            t4.go.set()
            eventually(lambda: t4.owner is whole)
            t4.finish(whole)
            relay.broken = False
            eventually(lambda: stranded.id != old_id)
            cluster.until_whole()
