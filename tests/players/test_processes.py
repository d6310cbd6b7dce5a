"""Well-meaning bots in processes of their own."""

import json
import multiprocessing
import os
import shlex
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from crosstable import CrosstableError, Game, Limits, LocalMatch, Record, load_game, play, start_bot
from crosstable.players.faults import faults_in
from crosstable.players.processes import commands, process
from crosstable.players.processes.spawned import SpawnedChild
from crosstable.referee.output import BUDGET
from crosstable.truckin import Truckin
from tests.cli.in_process import crosstable
from tests.players.processes import (
    EXAMPLES,
    PATIENT,
    PATIENT_OPTIONS,
    bad,
    load_player,
    load_trucker,
    write_bot,
)
from tests.support.games import BOARD_GAMES

WITNESS = """
from crosstable import Player

class Witness(Player):
    def say(self, message, *args):
        print(message % args)

    def ask_move(self, state, legal_moves):
        print(self.position.key, self.game.title, legal_moves)
        return self.random.choice(legal_moves)
"""
GLOBAL_STATE = """
import random
import numpy
asked = random.randrange(99) + numpy.random.randint(99) + hash("salt")
"""


def printed(record):
    return "".join(each.printed for each in record.output)


def test_a_bot_hears_and_plays_the_same_as_in_this_process(tmp_path, capsys):
    (file := tmp_path / "bot.py").write_text(WITNESS)
    games = [name for name in BOARD_GAMES if name != "gomoku"]
    with start_bot(file, limits=PATIENT) as bot:
        for seed, game in enumerate([*games, EXAMPLES / "doughnut.toml", EXAMPLES / "keep_away.py"]):
            order = slice(None, None, 1 if seed % 2 else -1)
            near = play(game, [load_player(str(file)), "random"][order], seed=seed)
            far = play(game, [bot, "random"][order], seed=seed)
            assert far.log == near.log
            said = capsys.readouterr().out
            assert printed(far) == said if len(said) < BUDGET / 2 else said.startswith(printed(far)[:2000])


def test_a_trucker_plays_the_same_as_in_this_process():
    file = str(EXAMPLES / "trucker.py")
    match = LocalMatch(Truckin(duration=80), ["tycoon", "peddler"], seed=1)
    for _ in range(20):
        match.play_turn()
    games = [Truckin(duration=80), Truckin(game_type="rounds", duration=20), Truckin.from_world(match.world)]
    with start_bot(file, trucker=True, limits=PATIENT) as bot:
        for game in games:
            assert play(game, [bot, "peddler"], seed=2) == play(game, [load_trucker(file), "peddler"], seed=2)


def test_prints_and_the_traceback_are_kept_beside_the_move(tmp_path):
    body = "print('at', state)\nos.write(2, b'raw\\xff\\n')\nreturn [0, 2][state.count('x')]"
    bots = [write_bot(tmp_path, body, "import os\nprint('loaded')"), bad("Lowest")]
    play("classic", bots, limits=PATIENT).save(tmp_path / "game.json")
    record = Record.load(tmp_path / "game.json")
    assert [(each.n, each.seat, each.printed) for each in record.output] == [
        (1, 0, "loaded\n"),
        (2, 0, "at .........\nraw\ufffd\n"),
        (4, 0, "at xo.......\nraw\ufffd\n"),
        (6, 0, "at xoxo.....\nraw\ufffd\n"),
    ]
    traceback = record.output[-1].traceback
    assert (traceback.count('File "'), traceback.splitlines()[-1]) == (
        1,
        "IndexError: list index out of range",
    )
    assert "[Bot] raw\ufffd\nBot plays 2." in crosstable(tmp_path, "replay", "game.json", "--verify").stdout


def test_prints_stay_with_their_move_when_started_as_on_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "PlatformChild", SpawnedChild)
    bot = write_bot(tmp_path, "for cell in state: print(cell, end='')\nreturn legal_moves[0]")
    with start_bot(bot, limits=PATIENT) as started:
        records = [play("classic", [started, "random"], seed=seed) for seed in range(30)]
    for record in records:
        asked = [state.cells for state in record.states() if state.to_move == 0 and not state.outcome]
        assert [each.printed for each in record.output] == list(dict.fromkeys(asked))


def test_what_a_bot_prints_cannot_steer_the_terminal(tmp_path):
    bot = write_bot(tmp_path, "print('\\x1b[2J')\nreturn 'resign'")
    assert (
        "[Bot] \\x1b[2J\n" in crosstable(tmp_path, "play", "classic", bot, "random", *PATIENT_OPTIONS).stdout
    )


def test_output_is_capped_and_a_chatty_bot_plays_on(tmp_path):
    bot = write_bot(tmp_path, "print('first', 'x' * 300_000, 'last')\nreturn legal_moves[0]")
    record = play("ultimate", [bot, bad("Lowest")], limits=PATIENT)
    assert faults_in(record) == []
    first = record.output[0].printed
    assert (first[:7], first[-7:], f"[{296_011 + len(os.linesep):,} bytes left out]" in first) == (
        "first x",
        "x last\n",
        True,
    )
    assert len(printed(record)) < BUDGET + 5000 < 4000 * len(record.moves) / 2
    assert printed(record).endswith("is kept in this game.]\n")


@pytest.mark.parametrize("output", [7, [7], [{"seat": 2, "printed": "", "traceback": ""}], [{"seat": 0}]])
def test_damaged_output_is_refused(output):
    events = json.loads(play("classic", ["random", "random"]).to_json())["events"]
    events[1]["output"] = output
    with pytest.raises(CrosstableError, match="output in event 2"):
        Record.from_events(events)


def test_bots_have_their_own_helper_modules(tmp_path):
    bots = []
    for folder, index in ((tmp_path / "a", 0), (tmp_path / "b", -1)):
        folder.mkdir()
        (folder / "helper.py").write_text(f"INDEX = {index}")
        bots.append(write_bot(folder, "return legal_moves[helper.INDEX]", "import helper"))
    assert play("classic", bots, limits=PATIENT).moves == list("08172")


def pairing(file, seed):
    with start_bot(file, seed=seed, limits=PATIENT) as bot:
        records = [play("four-by-four", [bot, "random"], seed=game) for game in range(3)]
    assert [faults_in(record) for record in records] == [[]] * 3
    return [record.moves for record in records]


def test_the_seed_decides_even_global_state_in_any_runner(tmp_path):
    body = (
        "global asked\nasked += 1\nindex = asked + random.randrange(9) + numpy.random.randint(9)\n"
        "return numpy.array(legal_moves)[index % len(legal_moves)]"
    )
    file = write_bot(tmp_path, body, GLOBAL_STATE)
    here = pairing(file, 1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        # A worker can import only what is installed, so it is sent our own functions.
        there = pool.submit(play, "four-by-four", [file, "random"], seed=5, limits=PATIENT).result()
    assert there.moves == play("four-by-four", [file, "random"], seed=5, limits=PATIENT).moves
    assert here == pairing(file, 1) != pairing(file, 2)


def test_a_process_is_reused_until_it_dies_and_then_replaced(tmp_path):
    body = "asked.append(1)\nprint(len(asked))\nreturn 'resign' if len(asked) < 3 else os._exit(1)"
    with start_bot(write_bot(tmp_path, body, "import os\nasked = []"), limits=PATIENT) as bot:
        records = [play("classic", [bot, "random"]) for _ in range(4)]
    assert [printed(record) for record in records] == ["1\n", "2\n", "3\n", "1\n"]
    assert [record.outcome.reason for record in records] == ["resigned", "resigned", "crashed", "resigned"]


def test_a_bot_sees_todays_folder_and_environment_and_may_tidy_up(tmp_path, monkeypatch):
    play("classic", [bad("Lowest"), "random"], limits=PATIENT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOT_MOOD", "calm")
    bot = write_bot(
        tmp_path, "log.write(os.environ['BOT_MOOD'])\nreturn 'resign'", "import os\nlog = open('log', 'w')"
    )
    play("classic", [bot, "random"], limits=PATIENT)
    assert Path("log").read_text() == "calm"


def test_a_bots_process_imports_only_the_standard_library_and_the_rules(tmp_path):
    body = "print(*{name.partition('.')[0] for name in sys.modules})\nreturn 'resign'"
    record = play(
        EXAMPLES / "doughnut.toml", [write_bot(tmp_path, body, "import sys"), "random"], limits=PATIENT
    )
    others = {name for name in printed(record).split() if not name.startswith("_")} - sys.stdlib_module_names
    assert {"crosstable"} <= others <= {"bot", "crosstable", "greenlet", "sitecustomize"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no fork server")
def test_bots_start_again_after_their_fork_server_was_killed(tmp_path):
    with start_bot(
        write_bot(tmp_path, "print(os.getppid())\nreturn 'resign'", "import os"), limits=PATIENT
    ) as bot:
        fork_server = int(printed(play("classic", [bot, "random"])))
        os.kill(fork_server, signal.SIGTERM)
        os.waitpid(fork_server, 0)
    assert faults_in(play("classic", [bad("Lowest"), "random"], limits=PATIENT)) == []


def test_a_file_with_no_bot_is_a_loss_once_it_is_started(tmp_path):
    (tmp_path / "essay.py").write_text("")
    with start_bot(tmp_path / "essay.py", limits=PATIENT) as bot:
        record = play("classic", [bot, "random"])
    assert (record.players[0], record.outcome.winner) == ("essay", 1)
    assert (
        faults_in(record)[0].detail
        == bot.mistake
        == f"{tmp_path / 'essay.py'} defines no subclass of Player."
    )


@pytest.mark.parametrize(
    ("game", "player", "words"),
    [
        ("classic", "exec:", "Write a command after exec:"),
        ("classic", "exec:no-such-program-here", "There is no program 'no-such-program-here'."),
        ("classic", 'exec:node "bot.js', "no closing quotation"),
        ("classic", bad("Lowst"), "has no player Lowst"),
        (Game("loose", k=2, rules="Two."), bad("Lowest"), "give the game as the path of its .py file"),
    ],
)
def test_a_mistake_of_the_user_is_no_loss_for_the_bot(game, player, words):
    with pytest.raises(CrosstableError, match=words):
        play(game, [player, "random"], limits=PATIENT)


def test_a_process_must_suit_the_game():
    with start_bot(bad("Lowest")) as bot, pytest.raises(CrosstableError, match="trucker=True"):
        play("truckin", [bot])


@pytest.mark.parametrize("wrong", [{"start_time": 0}, {"stop_time": float("nan")}, {"megabytes": 1}])
def test_senseless_limits_are_refused(wrong):
    with pytest.raises(CrosstableError, match="must be from"):
        Limits(**wrong)


def test_an_installed_game_does_not_depend_on_a_file_that_once_imported_it(tmp_path):
    (tmp_path / "alias.py").write_text("from crosstable.games.coded.sos import game")
    load_game(tmp_path / "alias.py")
    (tmp_path / "alias.py").unlink()
    assert faults_in(play("sos", [bad("Lowest"), "random"], limits=PATIENT)) == []


@pytest.mark.parametrize(
    "others",
    [
        "class Base(Player): pass\n{}",
        "import abc\nclass Base(Player, abc.ABC):\n @abc.abstractmethod\n def ask_move(self, a, b): ...\n{}",
        "Base = Player\n{}\nAlias = Mine",
    ],
    ids=["helpers", "abstract", "alias"],
)
def test_the_one_class_that_plays_needs_no_naming(others, tmp_path):
    mine = "class Mine(Base):\n def ask_move(self, state, moves): return moves[0]"
    (tmp_path / "bot.py").write_text(f"from crosstable import Player\n{others.format(mine)}")
    record = play("classic", [str(tmp_path / "bot.py"), "random"], limits=PATIENT)
    assert (record.players[0], record.moves[0]) == ("Mine", "0")


def test_a_class_with_a_misspelt_method_is_not_passed_over(tmp_path):
    sparring = "class Sparring(Player):\n def ask_move(self, state, moves): return moves[0]"
    mine = "class Mine(Player):\n def askmove(self, state, moves): return moves[0]"
    (tmp_path / "bot.py").write_text(f"from crosstable import Player\n{sparring}\n{mine}")
    with pytest.raises(CrosstableError, match=r"defines Sparring and Mine; pick one, as in .*bot.py:Mine"):
        load_player(str(tmp_path / "bot.py"))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("python -u -m deep.bot", "deep.bot"),
        ("node bot.js -m fast", "bot"),
        ("./engine -m fast --book deep.bin", "engine"),
        ("engine -m fast", "engine"),
        ("uv run python3.12 -m mine", "mine"),
        ("java -cp j/a Bot", "Bot"),
        ("/usr/bin/java -Xmx64m -Dlog=a.txt -cp lib.jar:. edu.ada.Bot book.bin", "Bot"),
        ("java -jar out/deep.jar", "deep"),
        ("java Bot.java", "Bot"),
        ("node --env-file=local.env -r setup.js bot.js", "bot"),
    ],
)
def test_a_command_is_named_for_its_script_or_its_module(command, name):
    assert commands.name_of(command.split()) == name


def test_a_windows_path_keeps_its_backslashes_and_quotes_still_group(monkeypatch):
    monkeypatch.setattr(commands, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    words = [sys.executable, r"C:\Users\O'Brien\my bot.py", "--name=a b", "#1"]
    typed = rf""" "{sys.executable}" "C:\Users\O'Brien\my bot.py" --name="a b" #1 """
    assert commands.read_command(typed) == commands.read_command(shlex.join(words)) == words
