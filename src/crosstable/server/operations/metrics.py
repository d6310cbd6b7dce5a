"""Prometheus metrics. They are read from plain counters when scraped, so a move pays nothing for them."""

import asyncio
from collections.abc import Iterator, Mapping

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily

from crosstable.server.network.acceptor import SocketAcceptor
from crosstable.server.services import Services

_LAG_SAMPLE_SECONDS = 0.1
_LAG_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Metrics:
    """The server's Prometheus collector."""

    def __init__(self, services: Services, acceptor: SocketAcceptor) -> None:
        self.registry = CollectorRegistry()
        self._services, self._acceptor = services, acceptor
        self._lag = Histogram(
            "crosstable_event_loop_lag_seconds",
            "How late a timer rings.",
            buckets=_LAG_BUCKETS,
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    async def sample_lag_for_ever(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LAG_SAMPLE_SECONDS
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0, loop.time() - due))

    def collect(self) -> Iterator[Metric]:
        services, database, postmaster = self._services, self._services.database, self._services.postmaster
        census = postmaster.census()
        for name, meaning, value in (
            ("connections", "Open connections, HTTP and WebSocket.", len(self._acceptor.shares)),
            ("clients", "WebSockets that have said hello.", census.get("connection", 0)),
            ("tables", "Games being played.", census.get("table", 0)),
            ("writes_waiting", "Writes that wait for the next commit.", database.waiting),
            ("held_up", "1 while play waits for the disk.", services.watchdog.trouble is not None),
        ):
            yield GaugeMetricFamily(f"crosstable_{name}", meaning, value)
        yield CounterMetricFamily("crosstable_moves", "Moves saved.", services.moves)
        yield CounterMetricFamily("crosstable_dead_letters", "Letters to nobody.", postmaster.dead_letters)
        yield SummaryMetricFamily(
            "crosstable_commit_seconds", "Commits and their time.", database.commits, database.commit_seconds
        )
        for family, name, meaning, label, values in (
            (GaugeMetricFamily, "addresses", "The postmaster's recipients.", "kind", census),
            (GaugeMetricFamily, "letters_waiting", "Letters not yet read.", "kind", postmaster.queues()),
            (
                CounterMetricFamily,
                "refusals",
                "Connections refused or cut off.",
                "limit",
                self._acceptor.refusals,
            ),
        ):
            yield _filled(family(f"crosstable_{name}", meaning, labels=[label]), values)


def _filled(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, int]) -> Metric:
    for label, value in values.items():
        family.add_metric([label], value)
    return family
