"""A bot's file on a server: its own process, with the terminal, on the server's clock."""

import os
import signal
from pathlib import Path

import pytest

from crosstable import CrosstableError, submit_player
from crosstable.games.truckin.report import tallies
from crosstable.protocol.messages import SILENCE_SECONDS
from crosstable.server.tuning import Tuning
from tests.players.processes import EXAMPLES, write_bot
from tests.support.bots import Submitted
from tests.support.commands import Command
from tests.support.faults import FRAGILE, install
from tests.support.processes import is_gone
from tests.support.servers import PATIENCE, LocalServer, eventually, new_token
from tests.support.sockets import Client

# It notes its process at each game's first move, and loops in the games that it is told to.
COUNTING = """
import os, pathlib
from crosstable import Player
NOTES = pathlib.Path(__file__).with_name("notes")
class Bot(Player):
    def tell_start_game(self, other_name, mark):
        self.fresh = True
    def ask_move(self, state, legal_moves):
        if self.fresh:
            self.fresh = False
            with NOTES.open("a") as notes:
                print(os.getpid(), file=notes)
            while len(NOTES.read_text().split()) in {loops}:
                pass
        return legal_moves[0]
"""


def noted(folder):
    return [int(pid) for pid in (folder / "notes").read_text().split()] if (folder / "notes").exists() else []


@pytest.mark.parametrize(("game", "loops"), [("classic", 2), ("kuhn", 4)])
def test_an_overrun_costs_one_game_and_no_process_is_left(game, loops, server, tmp_path, caplog):
    (bot := tmp_path / "bot.py").write_text(COUNTING.format(loops=[loops]))
    visit = Submitted(bot, server, game=game, opponent="random", games=4)
    eventually(lambda: len(noted(tmp_path)) == loops)
    server.elapse(60)
    assert [each.outcome.reason == "timeout" for each in visit.result(PATIENCE)] == [
        n == loops for n in (1, 2, 3, 4)
    ]
    pids = noted(tmp_path)
    assert [pid == pids[0] for pid in pids] == [n <= loops for n in (1, 2, 3, 4)]
    assert all(map(is_gone, pids))
    (said,) = caplog.messages
    assert said.startswith("Bot failed. It did not move within")
    assert os.name == "nt" or "in ask_move" in said


def test_a_trucker_that_overruns_is_stopped_and_the_others_drive_on(server, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "import os\nfrom crosstable.truckin import Trucker\nclass Stuck(Trucker):\n def take_turn(self):\n"
        "  print(os.getpid(), file=open('notes', 'a'), flush=True)\n  while True: pass"
    )
    host = Client(server, name="Host").send("seek", game="truckin", room="yard")
    host.send("new_game", settings={"duration": 10}).send("pace", seconds=0).settled()
    visit = Submitted([str(bot), str(EXAMPLES / "trucker.py")], server, room="yard").reporting(
        "Room yard has"
    )
    host.send("begin_game")
    (pid,) = eventually(lambda: noted(tmp_path))
    server.elapse(60)
    (record,) = visit.result(PATIENCE)
    assert [bool(each.removal) for each in tallies((each.event for each in record.log), 2)] == [True, False]
    assert is_gone(pid)


def test_a_truckers_exception_costs_only_a_pass(server, tmp_path, caplog):
    (bot := tmp_path / "bot.py").write_text(
        "from crosstable.truckin import Trucker\nclass Clumsy(Trucker):\n def take_turn(self): 1 / 0"
    )
    host = Client(server, name="Host").send("seek", game="truckin", room="yard")
    host.send("new_game", settings={"duration": 4}).send("pace", seconds=0).settled()
    visit = Submitted(str(bot), server, room="yard").reporting("Room yard has")
    host.send("begin_game")
    assert visit.result(PATIENCE)[0].outcome.reason == "cash"
    (said,) = caplog.messages
    assert said.startswith("Clumsy crashed.\nTraceback")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="It calls the C library's sleep")
def test_a_long_think_that_holds_the_interpreter_is_not_taken_for_a_lost_server(tmp_path):
    before = f"import ctypes\nnaps = [{int(SILENCE_SECONDS) + 2}]"
    bot = write_bot(tmp_path, "naps and ctypes.PyDLL(None).sleep(naps.pop())\nreturn 'resign'", before)
    with LocalServer(tmp_path, real_time=True, tuning=Tuning()) as server:
        server.create(rounds=1, min_tables=1, bot_seconds=60)
        visits = [
            Submitted(player, server, token=new_token(server.account(name)), tournament="friday", runs=1)
            for name, player in (("Ada", bot), ("Bob", "random"))
        ]
        for visit in visits:
            visit.reporting("You are entered.")
        server.order("draw")
        server.order("start")
        records, _ = (visit.result(PATIENCE) for visit in visits)
    assert {record.outcome.reason for record in records} == {"resigned"}
    assert [each for each in visits[0].reports if "gone" in each or "time" in each] == []


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has other signals")
def test_after_ctrl_c_a_waiting_bot_exits_in_good_order(server, tmp_path):
    bot = write_bot(tmp_path, "return 4", "import atexit\natexit.register(print, 'saved')")
    arguments = ("connect", bot, "--server", server.url, "--room", "blue")
    with Command(*arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as command:
        command.read_until("in room blue.\n")
        command.send_signal(signal.SIGINT)
        assert (command.wait(PATIENCE), command.stdout.read()) == (130, "saved\n")


def test_it_plays_without_the_games_code(server, tmp_path):
    install(server, "fragile.py", FRAGILE.format(method="after"))
    bot = write_bot(tmp_path, "assert state[legal_moves[0]] == '.'\nreturn legal_moves[0]")
    records = submit_player(bot, server.url, game="fragile", opponent="random", games=2, report=print)
    assert [each.outcome.reason in ("line", "full_board") for each in records] == [True, True]


def test_it_looks_ahead_in_a_game_that_is_given_as_a_file(server, tmp_path):
    install(server, "liars-dice.py", (EXAMPLES / "liars_dice.py").read_text(encoding="utf-8"))
    bot = write_bot(tmp_path, "self.sample().play(legal_moves[0])\nreturn legal_moves[0]")
    (record,) = submit_player(bot, server.url, game=EXAMPLES / "liars_dice.py", opponent="random,random")
    assert "forfeited" not in [each.event.type for each in record.log]


def test_it_has_our_environment_and_streams_and_no_cap_on_memory(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BOT_MOOD", "calm")
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    body = (
        "mmap.mmap(-1, 1500 * 2**20, access=mmap.ACCESS_COPY).close()\n"
        "print(os.environ['BOT_MOOD'], os.getenv('OMP_NUM_THREADS'), 'é' * 50_000)\n"
        "print('aside', file=sys.stderr)\nreturn 'resign'"
    )
    submit_player(write_bot(tmp_path, body, "import mmap, os, sys"), server.url, opponent="random")
    out, err = capsys.readouterr()
    assert out.startswith(f"Bot plays X against random.\ncalm None {'é' * 50_000}\n")
    assert "aside\n" in err


@pytest.mark.slow
def test_a_person_can_type_to_it_and_debug_it_beyond_its_clock(server, tmp_path):
    before = "import threading\nthreading.Timer(0.3, print, ['meanwhile']).start()"
    bot = write_bot(tmp_path, "cell = int(input('Which? '))\nbreakpoint()\nreturn cell", before)
    with Command("connect", bot, "--server", server.url, "--room", "blue") as command:
        heard = command.read_until("in room blue.")
        if "meanwhile" not in heard:
            command.read_until("meanwhile")
        bob = Client(server, name="Bob", kind="bot")
        bob.send("seek", room="blue")
        command.read_until("Which? ")
        command.type("4")
        command.read_until("(Pdb) ")
        server.elapse(60)
        command.type("import time; time.sleep(1.3); print(cell * 111)")
        command.read_until("444")
        command.type("c")
        assert command.wait(PATIENCE) == 0
        assert "Bot leaves the table." in command.stdout.read()


@pytest.mark.skipif(os.name == "nt", reason="Windows has other signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
@pytest.mark.slow
def test_a_looping_bot_does_not_outlive_the_command(name, server, tmp_path):
    (bot := tmp_path / "bot.py").write_text(COUNTING.format(loops=[1]))
    arguments = ("connect", bot, "--server", server.url, "--opponent", "random")
    with Command(*arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as command:
        (pid,) = eventually(lambda: noted(tmp_path))
        command.send_signal(signal.Signals[name])
        assert command.wait(PATIENCE) != 0
        assert eventually(lambda: is_gone(pid))
        assert "Traceback" not in command.stdout.read()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1 / 0", r"^\S*bot\.py failed to load: ZeroDivisionError: division by zero \(bot\.py, line 1\)\.$"),
        ("", "defines no subclass of Player or Trucker"),
        ("import os\nos._exit(3)", "^bot failed to start. Its process exited with status 3"),
        (
            "from crosstable.truckin import Trucker\nclass A(Trucker): truck_type = 'Ox'",
            "no truck called 'Ox'",
        ),
    ],
)
def test_a_file_that_does_not_load_is_refused_before_it_is_seated(source, words, server, tmp_path):
    Path(bot := tmp_path / "bot.py").write_text(source)
    with pytest.raises(CrosstableError, match=words):
        submit_player(bot, server.url)
