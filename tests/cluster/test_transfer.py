"""A hall goes from SQLite to PostgreSQL by one command, and back by a backup."""

import io
import zipfile

import pytest

from crosstable.client.api import Api
from tests.cluster.nodes import Node
from tests.support.commands import Command
from tests.support.servers import PASSWORD, LocalServer
from tests.support.sockets import come_back, play, started


def transfer(server, database):
    with Command("director", "transfer", "--data", server.data, "--database", database) as command:
        return command.stdout.read()


@pytest.mark.slow
def test_a_hall_is_transferred_whole_and_its_backup_is_served_alone(server, tmp_path, postgres, nats):
    server.director.call("PUT", "/games/wide", json={"toml": "size = [4, 3]\nk = 3\n"})
    first, second = started(server, preset="club", variations=["wide"], grace_seconds=3600)
    first.resign()
    play(second.settled(), first.settled(), "04")
    server.director.call("PUT", "/workshop/files/wide/bot.py", json={"text": "return 4"})
    paths = ("/games", "/workshop/files", "/audit", "/tournaments", "/tournaments/friday/results.json")
    before = [server.director.call("GET", path) for path in paths]
    database = postgres.new_database()
    assert "Another server is using" in transfer(server, database)
    server.stop()

    assert transfer(server, database) == "Transferred 3 accounts, 1 tournament, 2 games and 1 variation.\n"
    assert "already holds a hall" in transfer(server, database)
    node = Node(tmp_path / "node", database, nats.url)
    node.start()
    try:
        director = Api(node.url, server.director.token)
        assert [director.call("GET", path) for path in paths] == before
        node.register("Newcomer")
        director.call("PUT", "/workshop/files/wide/other.py", json={"text": "return 5"})
        backup = director.fetch("POST", "/backup")
    finally:
        node.stop()

    zipfile.ZipFile(io.BytesIO(backup)).extractall(tmp_path / "restored")
    second.server = restored = LocalServer(tmp_path / "restored")
    restored.start()
    try:
        Api.log_in(restored.url, "Newcomer", PASSWORD)
        assert Api(restored.url).call("GET", "/games") == before[0]
        assert come_back(second).now("view")["view"]["state"] == "x...o......."
    finally:
        restored.stop()
