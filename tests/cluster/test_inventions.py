"""A search for games, in a hall of several nodes."""

import pytest

from tests.server.test_inventions import ended, shown, start
from tests.support.servers import refused

pytestmark = pytest.mark.slow


def test_any_node_shows_and_stops_the_one_search_and_a_dead_node_holds_up_no_other(cluster):
    first, second, third = cluster.nodes
    start(first)
    with refused("wrong_status", "running already"):
        start(second)
    assert shown(third)["status"] == "running"
    second.director.call("POST", "/inventions/1/stop")
    assert ended(third)["status"] == "stopped"

    start(second)
    second.stop()
    assert ended(first, 2)["status"] == "interrupted"
    assert shown(first, start(third))["status"] == "running"
