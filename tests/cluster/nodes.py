"""A hall of several `crosstable serve` processes."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg

from crosstable.client.api import Api
from crosstable.server.people.accounts import issue_setup_link
from crosstable.store.engines import open_engine
from tests.support.relay import Relay
from tests.support.servers import PASSWORD, PATIENCE, ServerProcess, eventually


class Node(ServerProcess):
    """`id` is that of its latest life."""

    def __init__(self, folder, database, nats):
        folder.mkdir(exist_ok=True)
        super().__init__(folder, "--database", database, "--nats", nats, log=folder / "log.txt")

    @property
    def id(self):
        return self.log.rpartition("This server is node ")[2].split()[0]

    @property
    def is_healthy(self):
        try:
            return Api(self.url).call("GET", "/../health")["status"] == "ok"
        except Exception:
            return False

    def drain(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(PATIENCE) == 0


class Balancer(Relay):
    """Sends clients to one node, or while that one is gone or `avoided`, to the next."""

    def __init__(self, cluster, first):
        self._cluster, self._nodes = cluster, cluster.nodes[first:] + cluster.nodes[:first]
        super().__init__(None)

    def _connect(self, near):
        for node in self._nodes:
            with suppress(OSError):
                if node not in self._cluster.avoided:
                    self._server = node
                    super()._connect(near)
                    return
        near.close()


class Cluster:
    """`routes` can give a node other URLs for the database and for NATS."""

    def __init__(self, folder, database, nats, size=3, routes=None):
        self.database, self.avoided, self.balancers = database, set(), []
        self.nodes = [
            Node(folder / f"node-{n}", *(routes or {}).get(n, (database, nats))) for n in range(size)
        ]

    def __enter__(self):
        try:
            with ThreadPoolExecutor() as threads:
                list(threads.map(Node.start, self.nodes))
            self._make_a_director()
            self.balancers = [Balancer(self, first) for first in range(len(self.nodes))]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for balancer in self.balancers:
            balancer.__exit__()
        for node in self.nodes:
            node.stop()
            if node.process:
                print(f"The log of {node.url}:\n{node.log}")

    def sql(self, statement, *values):
        with closing(psycopg.connect(self.database, autocommit=True)) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def owner(self, lease):
        """The node that has it, if that is one that runs."""
        held = self.sql("SELECT node_id FROM leases WHERE name = %s", lease)
        return next((node for node in self.running if held == [(node.id,)]), None)

    @property
    def running(self):
        return [node for node in self.nodes if node.process.poll() is None]

    def others(self, node):
        return [each for each in self.running if each is not node]

    def until_whole(self):
        eventually(lambda: all(node.is_healthy for node in self.running))

    def _make_a_director(self):
        engine = open_engine(self.database)
        with engine.begin() as connection:
            secret = issue_setup_link(connection).rpartition("/")[2]
        engine.dispose()
        form = {"secret": secret, "name": "Teacher", "password": PASSWORD}
        token = Api(self.nodes[0].url).call("POST", "/setup", json=form)["token"]
        for node in self.nodes:
            node.director = Api(node.url, token)
