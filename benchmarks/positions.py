"""A student's own search: a plain recursive walk over positions, beside the same walk over OpenSpiel's.

Needs open-spiel. Rates are positions per second of CPU time; the two take turns, to share any noise.
"""

import time
from collections.abc import Callable
from random import Random
from typing import Any

import pyspiel
from comparing import print_comparison

from crosstable import Position, load_game

# OpenSpiel's name for the game, the moves played before the walk, its depth, and the ratio that we aim for.
GAMES = {
    "classic": ("tic_tac_toe", 1, 8, 0.6),
    "gravity": ("connect_four", 10, 5, 0.6),
    "gomoku": ("gomoku(size=15,connect=5)", 20, 2, 0.3),
    "ultimate": ("ultimate_tic_tac_toe", 10, 5, 0.3),
}
ROUNDS = 9


def ours(position: Position, depth: int) -> int:
    visited = 1
    if depth:
        for move in position.legal_moves:
            visited += ours(position.play(move), depth - 1)
    return visited


def theirs(state: pyspiel.State, depth: int) -> int:
    visited = 1
    if depth:
        for move in state.legal_actions():
            visited += theirs(state.child(move), depth - 1)
    return visited


def per_second(walk: Callable[[Any, int], int], root: object, depth: int) -> float:
    began = time.process_time()
    return walk(root, depth) / (time.process_time() - began)


def roots(name: str, their_name: str, moves: int, seed: int) -> tuple[Position, pyspiel.State]:
    """The same position in both, but for ultimate, whose moves OpenSpiel numbers and divides otherwise."""
    position, state = load_game(name).start(), pyspiel.load_game(their_name).new_initial_state()
    random = Random(seed)
    for _ in range(moves):
        share = random.random()
        position = position.play(position.legal_moves[int(share * len(position.legal_moves))])
        state.apply_action(state.legal_actions()[int(share * len(state.legal_actions()))])
        if position.outcome or state.is_terminal():
            return roots(name, their_name, moves, seed + ROUNDS)
    return position, state


def compare(name: str, their_name: str, moves: int, depth: int, target: float) -> None:
    pairs = [roots(name, their_name, moves, seed) for seed in range(ROUNDS)]
    rounds = [(per_second(ours, own, depth), per_second(theirs, other, depth)) for own, other in pairs]
    print_comparison(name, "positions", "OpenSpiel", rounds, target)


if __name__ == "__main__":
    for name, settings in GAMES.items():
        compare(name, *settings)
