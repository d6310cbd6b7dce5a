"""The job that plays at the hall's tables, told what a real hall tells a seat."""

import json
import signal

import pytest

from crosstable import load_game
from crosstable.workshop.worker import Worker
from tests.support.faults import install
from tests.support.servers import PATIENCE
from tests.support.sockets import Client
from tests.workshop.bots import bot
from tests.workshop.test_jobs import LIARS_DICE

pytestmark = pytest.mark.timeout(method="thread")

LOOKS_AHEAD = bot("move = self.random.choice(legal_moves)\nself.sample().legal_moves\nreturn move")


def alarm_by_cpu_time(seconds):
    """By the wall's clock, a short turn could be over before the bot has reached its own code."""
    signal.signal(signal.SIGVTALRM, signal.getsignal(signal.SIGALRM))
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)


def play(server, source, game, code=None, seconds=PATIENCE):
    """One game against `random`, from the workshop of classic. Returns the replies and the outcome."""
    worker = Worker(alarm_by_cpu_time)
    classic = {"spec": vars(load_game("classic").spec), "code": None}
    job = {
        "job": "play",
        "game": classic,
        "files": {"bot.py": source},
        "file": "bot.py",
        "move_time": PATIENCE,
    }
    worker.receive(json.dumps({"start": job}))
    client, replies, told = Client(server, name="Ada").send("seek", game=game, opponent="random"), [], 0
    client.expect("seated")
    while True:
        news = client.expect("view")
        view, events = news["view"], [each for each in news["events"] if each["n"] > told]
        told += len(events)
        offer = {"seconds": seconds} if client.seat in view.get("movers", [view["to_move"]]) else None
        answer = {"seat": client.seat, "events": events, "view": view, "code": code, "offer": offer}
        replies.append(reply := json.loads(worker.receive(json.dumps({"answer": answer}))))
        if view["outcome"] or "problem" in reply:
            worker.close()
            return replies, view["outcome"]
        if offer:
            client.request(reply["move"], view["turn"])


@pytest.mark.parametrize("game", ["classic", "slide", "yavalath", "sos", "kuhn", "goofspiel", "phantom"])
def test_a_bot_can_look_ahead_in_whatever_game_it_is_seated_at(server, game):
    replies, outcome = play(server, LOOKS_AHEAD, game)
    assert [each["problem"] for each in replies if "problem" in each] == []
    assert outcome["reason"] not in ("illegal_move", "resigned")


def test_a_game_of_the_halls_own_is_played_with_its_file_or_without(server):
    install(server, "liars_dice.py", code := LIARS_DICE.read_text(encoding="utf-8"))
    assert play(server, LOOKS_AHEAD, "liars-dice", code)[1]
    assert play(server, bot("return legal_moves[0]"), "liars-dice")[1]


def test_a_bot_hears_the_end_of_its_game(server):
    source = bot("return legal_moves[0]") + "    def stop(self):\n        print('stopped')\n"
    assert play(server, source, "classic")[0][-1]["printed"] == "stopped\n"


def test_a_bot_that_crashes_resigns(server):
    reply = play(server, bot("return 1 / 0"), "classic")[0][-1]
    assert reply["resigns"]
    assert 'File "bot.py", line 5' in reply["problem"]["traceback"]


def test_a_slow_bot_is_stopped_by_the_offered_clock_and_left_to_the_hall(server):
    reply = play(server, bot("while True: pass"), "classic", seconds=0.05)[0][-1]
    assert reply.keys().isdisjoint({"move", "resigns"})
    assert "within 0.05 s" in reply["problem"]["explanation"]
    assert 'File "bot.py", line 5' in reply["problem"]["traceback"]


def test_a_login_plays_as_its_accounts_bot_only_if_it_asks_to(server):
    login = server.register("Ada")
    for hello, kind in (({"kind": "bot"}, "person"), ({"as_bot": True}, "bot")):
        client = Client(server, login, **hello).send("seek", room=kind)
        assert client.expect("room")["members"][0]["kind"] == kind
