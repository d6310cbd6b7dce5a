"""A database that fails, and variations that crash in mid-game."""

import pytest

from crosstable.client.api import Api
from tests.support.faults import FRAGILE, failing_writes, install, stalled_writes
from tests.support.servers import eventually, refused
from tests.support.sockets import FIRST_WINS, come_back, field, play, quick_match, started

pytestmark = pytest.mark.tuning(retry_seconds=0.01)


def test_a_move_that_cannot_be_saved_is_heard_by_nobody_and_asked_for_again(server):
    ada, bob = quick_match(server)
    ada.expect("your_turn")
    with failing_writes(server, "match_events"):
        ada.request("4", 1)
        assert "disk is full" in ada.expect("refused", reason="store_failed")["message"]
        bob.expect("notice", reason="store_failed")
    assert ada.expect("your_turn")["turn"] == 1
    play(ada, bob, FIRST_WINS)
    heard = [event.get("move") for view in bob.settled().heard("view") for event in view["events"]]
    assert list(filter(None, heard)) == list(FIRST_WINS)


def test_an_hour_of_a_stalled_store_is_charged_to_no_clock_and_no_grace(server):
    thinker, _, absent, waiter = started(server, 4)
    absent.hang_up()
    server.elapse(10)
    with stalled_writes(server):
        while not waiter.heard("notice", reason="store_failed"):
            server.advance(0.25)
            waiter.round_trip()
        server.advance(3600)
    waiter.expect("notice", reason="store_recovered")
    server.elapse(18)
    assert thinker.outcome() is waiter.outcome() is None
    server.elapse(2)
    assert (thinker.outcome(), waiter.outcome()["reason"]) == (None, "disconnected")
    server.elapse(30)
    assert thinker.outcome()["reason"] == "timeout"


@pytest.mark.tuning(answer_seconds=0.01)
def test_a_tournament_that_waits_for_the_disk_says_so_instead_of_hanging(server):
    first, _ = started(server)
    with failing_writes(server, "run_events"), failing_writes(server, "hall_settings"):
        first.request("resign").expect("notice", reason="store_failed", match=None)
        with refused("store_failed", "Play is held up.*disk is full"):
            server.show()
    first.expect("notice", reason="store_recovered")
    assert server.show()["status"] == "finished"


@pytest.mark.parametrize(
    ("order", "event"), [("pause", "paused"), ("cancel", "ended"), ("exit", "forfeited")]
)
def test_an_order_that_a_table_cannot_save_is_carried_out_once_it_can(server, order, event):
    first, second = started(server)
    with failing_writes(server, "match_events"):
        if order == "exit":
            first.login.call("DELETE", "/tournaments/friday/entry")
        else:
            server.order(order)
        second.expect("notice", reason="store_failed")
    assert event in [each["type"] for view in second.settled().heard("view") for each in view["events"]]


def test_a_result_that_cannot_be_saved_is_taken_down_later_and_once(server, caplog):
    first, _ = started(server)
    with failing_writes(server, "run_events"):
        first.request("resign")
        eventually(lambda: "disk is full" in caplog.text)
    server.settle()
    assert (server.show()["status"], len(server.pairings()[0]["matches"])) == ("finished", 1)


@pytest.mark.parametrize("preset", ["t4", "club"])
def test_a_game_that_ended_just_before_the_server_stopped_counts(server, caplog, preset):
    first, _ = started(server, preset=preset)
    with failing_writes(server, "run_events"):
        first.request("resign")
        eventually(lambda: "disk is full" in caplog.text)
        server.stop()
    server.restart()
    server.restart()
    assert [game["reason"] for game in server.pairings()[0]["matches"]] == ["resigned"]


def test_an_order_that_cannot_be_saved_is_refused_and_can_be_given_again(server):
    field(server, 2)
    with failing_writes(server, "run_events"), refused("store_failed", "disk is full"):
        server.order("draw")
    assert server.show()["status"] == "open"
    assert server.order("draw")["run"] == 1


@pytest.mark.parametrize("method", ["after", "scores"])
def test_a_variation_that_crashes_cancels_its_game_and_the_run_goes_on(server, method):
    install(server, "fragile.py", FRAGILE.format(method=method))
    first, second = started(server, variations=["fragile"])
    install(server, "broken", "")
    first.request("4", 1).settled()
    second.request("0", 2).settled()
    assert second.outcome()["reason"] == "cancelled"
    assert (server.show()["status"], server.pairings()[0]["result"]) == ("finished", "draw")
    assert b"cancelled" in Api(server.url).fetch("GET", f"/../matches/{first.match}")


def test_a_run_whose_opening_crashes_is_cancelled_and_the_server_still_starts(server):
    install(server, "fragile.py", FRAGILE.format(method="after"))
    players = started(server, 4, preset="club", variations=["fragile"], opening_moves=20)
    install(server, "broken", "")
    for player in players[::2] * 2:
        player.resign()
    assert server.show()["status"] == "cancelled"
    server.restart()
    assert len(server.pairings()) == 2


def test_a_run_whose_coded_variation_is_gone_is_cancelled_and_its_games_still_show(server):
    install(server, "fragile.py", FRAGILE.format(method="after"))
    first, second = started(server, preset="club", variations=["fragile"])
    play(first, second, "40")
    (server.variations / "fragile.py").unlink()
    server.restart()
    first = come_back(first)
    assert "no longer on this server" in first.latest["tournament"]["text"]
    view = first.now("view")["view"]
    assert (view["state"], view["outcome"]["reason"]) == ("o...x....", "cancelled")


def edit(server, body="pass"):
    """Writes the coded variation `mine`, always as version 1."""
    source = (
        f"from crosstable import *\nclass Mine(Position):\n    {body}\ngame = Game('mine', Mine, rules='.')"
    )
    install(server, "mine.py", source)


@pytest.mark.parametrize(
    "body",
    [
        "def moves(self): return [cell for cell in self.empty_cells() if cell != 4]",
        "def judge(self, mover): return Outcome(mover, 'line') if self.cells[0] == 'o' else None",
        "def after(self, move): return self.put(move, 'x')",
    ],
    ids=["illegal", "over", "another picture"],
)
def test_a_game_that_its_edited_variation_cannot_replay_is_cancelled(server, body):
    edit(server)
    first, second = started(server, preset="club", games_per_round=1, variations=["mine"])
    play(first, second, "40")
    edit(server, body)
    server.restart()
    server.settle()
    events = server.events(first.match)
    assert [each["type"] for each in events] == ["started", "moved", "moved", "ended"]
    assert (events[-1]["outcome"]["reason"], server.show()["status"]) == ("cancelled", "finished")


def test_a_run_whose_opening_an_edit_has_made_illegal_is_cancelled(server):
    edit(server, "def moves(self): return self.empty_cells()[:1]")
    started(server, preset="club", variations=["mine"], opening_moves=2)
    edit(server, "def moves(self): return self.empty_cells()[-1:]")
    server.restart()
    assert server.show()["status"] == "cancelled"


def test_a_fault_that_does_not_end_the_wait_is_not_repeated(server):
    edit(server, "def replace(self, outcome=None, **changes): return super().replace(**changes)")
    first, _ = started(server, variations=["mine"])
    first.hang_up()
    server.elapse(30)
    assert [each["type"] for each in server.events(first.match)] == ["started", "forfeited", "ended"]


def test_a_run_keeps_its_code_through_an_edit_and_a_failed_commit(server):
    edit(server)
    first, second = started(server, preset="club", variations=["mine"])
    edit(server, "def moves(self): return self.empty_cells()[:1]")
    server.create("Monday", variations=["mine"])
    with failing_writes(server, "run_events"), refused("store_failed"):
        server.order("pause")
    first.resign()
    assert len(second.now("view")["view"]["legal_moves"]) == 9


@pytest.mark.parametrize("crash", [False, True])
def test_two_who_never_sit_at_their_table_both_forfeit(server, caplog, crash):
    players = started(server, 4, rounds=3, break_seconds=8)
    for loser in players[::2]:
        loser.resign()
    for loser in players[::2]:
        loser.hang_up()
    server.elapse(8)
    if crash:
        with failing_writes(server, "run_events"):
            server.advance(30)
            eventually(lambda: "disk is full" in caplog.text)
            server.stop()
        server.restart()
    else:
        server.elapse(30)
    assert {each["result"] for each in server.pairings(2)} == {None, "double_forfeit"}


def test_a_seat_taken_before_a_crash_was_not_absent(server):
    first, _ = started(server, preset="club")
    first.move("4")
    server.restart()
    server.elapse(30)
    assert server.pairings()[0]["result"] == "first_wins_by_forfeit"


@pytest.mark.tuning(scan_seconds=0)
def test_the_hall_goes_on_while_a_new_variation_is_being_tried(server):
    def names():
        return [game["name"] for game in server.director.call("GET", "/games")]

    edit(server, "while not __import__('os').path.exists(__file__ + '.go'): __import__('time').sleep(0.01)")
    assert "mine" not in names()
    assert len(started(server)) == 2
    assert "mine" not in names()
    install(server, "mine.py.go", "")
    assert server.create("Monday", variations=["mine"])["settings"]["variations"] == ["mine"]


def test_a_stall_of_the_server_itself_is_charged_to_nobody(server):
    ada, _ = quick_match(server)
    server.clock.stall_seconds = 0.75
    server.elapse(0.25)
    server.elapse(9)
    ada.move("4")
    (event,) = ada.latest["view"]["events"]
    assert (event["type"], event["ms"]) == ("moved", 1000)
