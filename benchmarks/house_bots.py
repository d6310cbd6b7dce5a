"""How the searching house bots fare against `random`, with 95% intervals.

Run with a bot's name, a number of games, and any of the games below; or with nothing for all.

Run with `cold` for the time to a newcomer's first reply, with nothing compiled. The target is 2 s.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from crosstable import load_game, play
from crosstable.analysis.sampling import average, share
from crosstable.games.outcome import shares
from tests.support.cold import end_compilers
from tests.support.servers import ServerProcess
from tests.support.sockets import Client

GAMES = {
    "pig": ("pig", {}),
    "pig-20": ("pig", {"goal": 20}),
    "phantom": ("phantom", {}),
    "kuhn": ("kuhn", {}),
    "kuhn-3": ("kuhn", {"seats": 3}),
    "goofspiel": ("goofspiel", {}),
    "goofspiel-3": ("goofspiel", {"seats": 3}),
    "reversi": ("reversi", {}),
}


def measure(bot: str, label: str, games: int) -> None:
    """The bot takes each seat in turn. Its share is that of the others whom it beat, so 0.5 is even."""
    name, settings = GAMES[label]
    game, began = load_game(name, **settings), time.process_time()
    points, scores = [], []
    for seed in range(games):
        players = ["random"] * game.seats[0]
        players[seat := seed % len(players)] = bot
        outcome = play(game, players, seed=seed).outcome
        points.append(shares(outcome.places)[seat])
        scores.append(outcome.scores[seat] - sum(outcome.scores) / len(players))
    won, lead = share(sum(points), games), average(scores)
    print(
        f"{bot:10} {label:12} {games:5} games  share {won.mean:.2f} ({won.low:.2f} to {won.high:.2f})  "
        f"{game.score_name} over the mean {lead.mean:+.2f} ({lead.low:+.2f} to {lead.high:+.2f})  "
        f"{(time.process_time() - began) / games:.2f} s a game",
        flush=True,
    )


def reply_in_a_terminal(bot: str, folder: Path, environment: dict[str, str]) -> float:
    """From starting the command, for a person who moves at once."""
    command, began = [sys.executable, "-um", "crosstable", "play", "gravity", "human", bot], time.monotonic()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as game:
        print(3, file=game.stdin, flush=True)
        next(line for line in game.stdout if f"{bot} played" in line)
        seconds = time.monotonic() - began
        game.communicate()
    return seconds


def reply_on_a_server(bot: str, folder: Path, environment: dict[str, str]) -> float:
    """From asking for the game."""
    with ServerProcess(folder, env=environment) as server:
        person, began = Client(server, name="Ada"), time.monotonic()
        person.send("seek", game="gravity", opponent=bot)
        offer = person.expect("your_turn")
        if person.seat == 0:
            person.request("3", offer["turn"]).expect("your_turn")
        return time.monotonic() - began


def measure_cold(bot: str, reply: Callable[[str, Path, dict[str, str]], float]) -> None:
    with TemporaryDirectory() as folder:
        try:
            seconds = reply(bot, Path(folder), os.environ | {"NUMBA_CACHE_DIR": folder})
        finally:
            end_compilers(folder)  # Or it would slow the next measurement.
    print(f"{bot:10} {reply.__name__.replace('_', ' '):20} {seconds:.2f} s", flush=True)


if __name__ == "__main__" and sys.argv[1:] == ["cold"]:
    for bot in ("mcts-easy", "mcts", "mcts-hard", "perfect"):
        measure_cold(bot, reply_in_a_terminal)
        measure_cold(bot, reply_on_a_server)
elif __name__ == "__main__":
    for bot in sys.argv[1:2] or ("mcts-easy", "mcts", "mcts-hard"):
        for label in sys.argv[3:] or GAMES:
            measure(bot, label, int(sys.argv[2]) if sys.argv[2:] else 100)
