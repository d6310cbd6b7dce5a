import re
import time
from pathlib import Path

import httpx2
from prometheus_client.parser import text_string_to_metric_families

from crosstable.client.api import Api
from tests.support.faults import failing_writes
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import play, quick_match


def get(server, path, **headers):
    return httpx2.get(server.url + path, headers=headers, trust_env=False, timeout=PATIENCE)


def scrape(server):
    """By name, less the prefix, and then the values of any labels."""
    return {
        " ".join([sample.name.removeprefix("crosstable_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(get(server, "/metrics").text)
        for sample in family.samples
    }


def test_metrics_follow_the_play(server):
    before = scrape(server)
    play(*quick_match(server), "031")

    async def misbehave():
        server.hall.services.postmaster.forward_to("nobody", "a letter")
        time.sleep(0.4)  # noqa: ASYNC251 (the event loop is to lag)

    server.run(misbehave())
    eventually(lambda: scrape(server)["connections"] == 3)
    after = scrape(server)
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    assert (after["clients"], after["tables"], after["addresses table"], after["letters_waiting table"]) == (
        2,
        1,
        1,
        0,
    )
    assert (grown["moves_total"], grown["dead_letters_total"]) == (3, 1)
    assert grown["commit_seconds_count"] >= 3
    assert grown["commit_seconds_sum"] > 0
    assert grown["event_loop_lag_seconds_count"] > grown["event_loop_lag_seconds_bucket 0.25"]
    manual = (Path(__file__).parents[2] / "docs/monitoring.md").read_text(encoding="utf-8")
    names = re.findall(r"^# TYPE (crosstable_\w+)", get(server, "/metrics").text, re.MULTILINE)
    assert [name for name in names if f"`{name}" not in manual and not name.endswith("_created")] == []


def test_from_elsewhere_only_a_director_reads_metrics(server):
    def status(account):
        login = {"Authorization": f"Bearer {account.token}", "X-Forwarded-For": "127.0.0.1"}
        return get(server, "/metrics", **login).status_code

    accounts = (Api(server.url), server.account("Ada"), server.director)
    assert [status(account) for account in accounts] == [403, 403, 200]


def test_the_hall_is_unhealthy_while_it_cannot_save(server):
    async def suspect():
        server.hall.services.watchdog.suspect()

    assert get(server, "/health").json() == {"status": "ok"}
    with failing_writes(server, "hall_settings"):
        server.run(suspect())
        eventually(lambda: get(server, "/health").status_code == 503)
        assert "disk is full" in get(server, "/health").json()["message"]
        assert scrape(server)["held_up"] == 1
    eventually(lambda: get(server, "/health").status_code == 200)
