"""Handed-in bots at live tables, on several nodes."""

import pytest

from crosstable.store import assignments
from crosstable.store.engines import open_engine
from tests.support.finals import FINAL, accept, change, click
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually
from tests.support.sockets import Client


@pytest.mark.slow
def test_a_final_outlives_its_node_and_a_room_is_reached_from_any(cluster):
    require_sandbox()
    first, second, third = cluster.nodes
    first.director.call("POST", "/assignments", json={"name": "unit", "settings": {"game": "classic"}})
    engine = open_engine(cluster.database)
    with engine.begin() as connection:
        assignments.change(connection, "unit", paused=True)
        accept(connection, "Ada")
        version = accept(connection, "Bo")
    engine.dispose()
    room = first.director.call("POST", "/assignments/unit/rooms", json={"version": version})["room"]
    teacher = Client(second, second.director).send("seek", room=room, resume=True)
    teacher.request("4", teacher.expect("your_turn")["turn"])
    eventually(lambda: teacher.latest["view"]["view"]["state"] == "o...x....")

    for node in cluster.nodes:
        click(node, start=False)
    change(second, pace_seconds=2, games_per_round=1)
    click(third)
    moves = "SELECT n FROM match_events WHERE match_id LIKE 'unit-final.%%' AND body->>'type' = 'moved'"
    eventually(lambda: cluster.sql(moves))
    owner = cluster.owner(f"tournament/{FINAL}")
    owner.stop()
    survivor = eventually(lambda: cluster.owner(f"tournament/{FINAL}"))
    eventually(lambda: survivor.show(FINAL)["status"] == "finished")
    assert len(cluster.sql(moves)) == 7
