"""A move is heard of only once it is on disk, and play waits for a disk that is full, fails or stalls."""

import re

import pytest

from tests.faults.games import Stepper, play_on, two_people
from tests.support.bots import Submitted
from tests.support.faults import full_disk, stalled_writes, traced
from tests.support.servers import PATIENCE, eventually, refused
from tests.support.sockets import FIRST_WINS, Client

SYNCS = "fsync,fdatasync"


def failing_syncs(server):
    """The move reaches the file, so the server cannot know whether it has been saved."""
    return traced(server, f"--trace={SYNCS}", f"--inject={SYNCS}:error=EIO")


def stalled_syncs(server):
    return traced(server, f"--trace={SYNCS}", f"--inject={SYNCS}:delay_enter={PATIENCE}s")


def moves_heard(client):
    events = (event for view in client.heard("view") for event in view["events"])
    return "".join(event["move"] for event in events if event["type"] == "moved")


def test_each_move_is_written_and_synced_before_it_is_sent_to_anyone(process):
    ada, bob = two_people(process)
    calls = f"--trace=pwrite64,write,writev,sendto,sendmsg,{SYNCS}"
    # Slow syncs, so that a server that did not wait for them would be sure to get ahead.
    slowly = f"--inject={SYNCS}:delay_enter=50ms"
    with traced(process, calls, slowly, "--decode-fds=path", "--string-limit=65536") as trace:
        play_on(ada, bob, FIRST_WINS)
    lines = trace.read_text(encoding="utf-8").replace('\\"', '"').splitlines()

    def first(pattern, start=0):
        return next(number for number in range(start, len(lines)) if re.search(pattern, lines[number]))

    for move in FIRST_WINS:
        written = first(rf'pwrite64\(\d+<[^>]*-wal>.*"move":"{move}"')
        begun = first(r"sync\(\d+<[^>]*-wal>", written)
        synced = first(r"sync.*\) += 0", begun)
        assert synced < first(rf'<socket:.*"move":"{move}"')


def seconds_left(client):
    """On the clock of the game that it plays, by the server's own reading."""
    client.round_trip()
    client.unread.clear()
    return client.send("follow", match=client.match).expect("view")["view"]["seconds_left"]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (full_disk, "cannot be written"),
        (failing_syncs, "cannot be written"),
        (stalled_syncs, "disk is not answering"),
        (stalled_writes, "disk is not answering"),
    ],
)
def test_play_and_all_clocks_wait_for_the_disk_and_then_go_on(process, trouble, cause):
    ada, bob = two_people(process)
    thinker, _ = two_people(process)
    with trouble(process):
        ada.request("0", 1)
        for client in (bob, thinker, Client(process)):
            client.expect_hold_up(cause)
        standing = seconds_left(thinker)
        thinker.expect("heartbeat")
        assert seconds_left(thinker) == standing
        assert moves_heard(ada) == moves_heard(bob) == ""
    thinker.expect("notice", reason="store_recovered")
    assert eventually(lambda: seconds_left(thinker) < standing)
    ada.round_trip()
    if ada.heard("refused"):
        ada.expect("your_turn", turn=1)
    assert play_on(ada, bob, FIRST_WINS)["outcome"]["reason"] == "line"
    assert [event.get("move") for event in process.events(ada.match)] == [None, *FIRST_WINS, None]


def test_on_a_full_disk_a_bot_and_a_director_are_told_why_and_the_bot_is_not_asked_twice(process):
    bot = Stepper("Stepper", moves=1)
    visit = Submitted(bot, process, opponent="random")
    eventually(lambda: bot.asked)
    with full_disk(process):
        bot.may_answer.set()
        visit.reporting("Play is held up")
        for _ in range(10):  # More than the server has connections to its database.
            with refused("store_failed", "cannot be written"):
                process.create("Full")
        assert Client(process, name="Latecomer").greeting["type"] == "welcome"
    (record,) = visit.result(PATIENCE)
    assert record.outcome.reason in ("line", "full_board")
    assert len(bot.asked) == len(set(bot.asked))
    assert process.create("Full")["status"] == "open"
