"""Joins, exits, kicks, disconnections and restarts in any order, thrown at a real server."""

import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from crosstable.store import tournaments
from crosstable.tournaments.events import GameEnded, Paired
from crosstable.tournaments.results import score_sheets
from crosstable.tournaments.swiss import SwissRun
from tests.support.servers import LocalServer
from tests.support.sockets import Client, begin, field
from tests.tournaments.test_invariants import check_pairing, check_what_is_derived

pytestmark = pytest.mark.slow

PEOPLE = 7
someone = st.sampled_from([f"Player {number}" for number in range(1, PEOPLE + 1)])


class Upheaval(RuleBasedStateMachine):
    """`entered` and `online` are what the server should believe."""

    def __init__(self, preset, folder):
        super().__init__()
        self.preset = preset
        self.server = LocalServer(Path(tempfile.mkdtemp(dir=folder))).__enter__()
        players = field(self.server, PEOPLE - 1, preset=preset, variations=["classic", "slide"], rounds=4)
        self.online = {player.name: player for player in players}
        self.entered = set(self.online)
        self.logins = {player.name: player.login for player in players}
        self.logins[f"Player {PEOPLE}"] = self.server.account(f"Player {PEOPLE}")
        self.pairings_checked = {}
        begin(self.server)

    def teardown(self):
        try:
            for _ in range(20):
                self.server.elapse(60)
            assert self.server.show()["status"] in ("finished", "cancelled"), "the run is stuck"
            self.the_log_holds_the_invariants()
        finally:
            self.server.stop()

    @rule(name=someone)
    def join(self, name):
        if name in self.online:
            self.disconnect(name)
        self.online[name] = Client(self.server, self.logins[name]).send("enter", tournament="friday")
        self.online[name].settled()
        self.entered.add(name)

    @rule(name=someone)
    def exit(self, name):
        self.logins[name].call("DELETE", "/tournaments/friday/entry")
        self.entered.discard(name)

    @rule(name=someone)
    def kick(self, name):
        self.server.direct("kick", name)
        if client := self.online.pop(name, None):
            client.expect_close()
        self.entered.discard(name)
        self.server.direct("readmit", name)

    @rule(name=someone)
    def disconnect(self, name):
        if client := self.online.pop(name, None):
            client.hang_up()

    @rule(returning=st.sets(someone, min_size=4))
    def restart(self, returning):
        before = self.server.results()
        self.server.restart()
        after = self.server.results()
        cancels = self.preset == "t4" and before["status"] == "running"
        assert after["status"] == ("cancelled" if cancels else before["status"])
        assert after["rounds"] == before["rounds"]
        self.online = {}
        for name in sorted(returning):
            self.join(name)

    @rule(seconds=st.sampled_from([10, 30, 60]))
    def wait(self, seconds):
        self.server.elapse(seconds)

    @rule(resigning=st.sets(someone, min_size=3))
    def play(self, resigning):
        if self.server.show()["status"] != "running" and len(self.entered & set(self.online)) > 1:
            begin(self.server)
        for name, client in self.online.items():
            if "view" in client.settled().latest and (moves := client.latest["view"]["view"]["legal_moves"]):
                turn = client.latest["view"]["view"]["turn"]
                client.request("resign" if name in resigning else moves[0], turn).settled()

    @invariant()
    def the_log_holds_the_invariants(self):
        self.server.settle()
        overview = self.server.show()
        entries = {entry["name"]: entry["online"] for entry in overview["entries"]}
        assert entries == {name: name in self.online for name in self.entered}
        log = self.read(tournaments.run_log, "friday", overview["run"])
        run = SwissRun(log[0])
        for number, event in enumerate(log[1:]):
            if isinstance(event, Paired) and self.pairings_checked.get((overview["run"], number)) != event:
                check_pairing(event, score_sheets(run.active, run.results()), self.preset == "t4")
                self.pairings_checked[overview["run"], number] = event
            if isinstance(event, GameEnded):
                assert event.table in run.rounds[-1].unfinished
            run.apply(event)
        if run.under_way:
            assert {run.entrants[player].name for player in run.active} <= self.entered
            assert {table["table"] for table in overview["waiting_for"]} == run.rounds[-1].unfinished
        check_what_is_derived(SimpleNamespace(run=run, log=log, export=self.server.results))

    def read(self, query, *arguments):
        return self.server.run(self.server.hall.services.database.read(query, *arguments))


@pytest.mark.parametrize("preset", ["t4", "club"])
def test_the_pairing_invariants_hold_through_any_upheaval(preset, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("crosstable.server.hosting.host.secrets", SimpleNamespace(randbits=lambda bits: 7))
    quick = settings(
        max_examples=3,
        stateful_step_count=20,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Upheaval(preset, tmp_path), settings=quick)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
