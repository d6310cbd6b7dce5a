"""Tree search beside OpenSpiel's C++ MCTS: simulations a second, and games at equal time a move.

Needs open-spiel. Run with `rates`, `match` or `ladder`, or with nothing for all three. Times are CPU time.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import count, pairwise

import pyspiel
from comparing import per_second, print_comparison

from crosstable import load_game, play
from crosstable.search import best_move, warm_up

# OpenSpiel's name for the game, and how many times its rate we aim for.
GAMES = {
    "classic": ("tic_tac_toe", 4),
    "gravity": ("connect_four", 10),
    "gomoku": ("gomoku(size=15,connect=5)", 10),
    "qubic": ("gomoku(size=4,dims=3,connect=4)", 10),
    "ultimate": ("ultimate_tic_tac_toe", None),
}
SIMULATIONS = 5_000
ROUNDS = 7
SECONDS = 0.4
MATCH_GAMES = 100
MATCH_SIMULATIONS = 10_000
MATCH_TARGET = 0.75
LADDER = ("random", "greedy", "mcts-easy", "mcts", "mcts-hard")
LADDER_GAMES = 20


def their_bot(game: pyspiel.Game, simulations: int, seed: int, *, solve: bool) -> pyspiel.MCTSBot:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, 1.4, simulations, 1000, solve, seed, False)


def compare_rates(name: str, their_name: str, target: int | None) -> None:
    start, their_game = load_game(name).start(), pyspiel.load_game(their_name)

    def ours(seed: int) -> int:
        # Only a proven win or a forced move ends a search early, and no start here has one within reach.
        best_move(start, simulations=SIMULATIONS, seed=seed)
        return SIMULATIONS

    def theirs(seed: int) -> int:
        bot = their_bot(their_game, SIMULATIONS, seed, solve=False)
        return bot.mcts_search(their_game.new_initial_state()).explore_count

    def rate(search: Callable[[int], int]) -> float:
        seeds = count()
        return per_second(lambda: search(next(seeds)), SECONDS)

    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    print_comparison(name, "simulations", "OpenSpiel", rounds, target)


def rates() -> None:
    print(f"Fresh searches of {SIMULATIONS:,} simulations from the start")
    for name, (their_name, target) in GAMES.items():
        compare_rates(name, their_name, target)


def match() -> None:
    """OpenSpiel's budget is a number of simulations, so ours for a move is what its last move took."""
    game, their_game = load_game("gravity"), pyspiel.load_game("connect_four")
    results, spent, moves = Counter(), Counter(), Counter()
    began = time.process_time()
    their_bot(their_game, MATCH_SIMULATIONS, 0, solve=True).step(their_game.new_initial_state())
    opening_seconds = time.process_time() - began
    for number in range(MATCH_GAMES):
        position, state, our_seat = game.start(), their_game.new_initial_state(), number % 2
        bot, seconds = their_bot(their_game, MATCH_SIMULATIONS, number, solve=True), opening_seconds
        while not position.outcome:
            side, began = "ours" if position.to_move == our_seat else "theirs", time.process_time()
            if side == "ours":
                move = best_move(position, seconds=max(seconds, 1e-6), seed=moves[side])
            else:
                move = bot.step(state)
            seconds = time.process_time() - began
            spent[side] += seconds
            moves[side] += 1
            position = position.play(move)
            state.apply_action(move)
        results[{our_seat: "won", None: "drawn"}.get(position.outcome.winner, "lost")] += 1
    score = (results["won"] + results["drawn"] / 2) / MATCH_GAMES
    ours, theirs = (1000 * spent[side] / moves[side] for side in ("ours", "theirs"))
    print(
        f"gravity: won {results['won']}, drew {results['drawn']}, lost {results['lost']}, "
        f"using {ours:.1f} ms a move against {theirs:.1f}. "
        f"Score {score:.1%}, target {MATCH_TARGET:.0%}: {'met' if score >= MATCH_TARGET else 'missed'}"
    )


def ladder() -> None:
    for weaker, stronger in pairwise(LADDER):
        score = 0.0
        for number in range(LADDER_GAMES):
            seat = number % 2
            players = [weaker, stronger] if seat else [stronger, weaker]
            score += play("gravity", players, seed=number).outcome.scores[seat]
        print(f"gravity: {stronger} scores {score:g} of {LADDER_GAMES} against {weaker}", flush=True)


if __name__ == "__main__":
    warm_up()
    parts = {part.__name__: part for part in (rates, match, ladder)}
    for part in sys.argv[1:] or parts:
        parts[part]()
