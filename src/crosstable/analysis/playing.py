"""Sample games of a board game, between searches of several strengths and simple ideas."""

import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf
from random import Random
from statistics import fmean
from typing import NamedTuple

from crosstable.analysis.ideas import IDEAS, mirrored, safest
from crosstable.analysis.sampling import play_games
from crosstable.errors import CrosstableError
from crosstable.games.game import Game
from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.engines import grown, new_tree

# A tree search's simulations a move, the name of an idea, or "random".
Strategy = int | str
# The strategies of the first player and the second.
Pairing = tuple[Strategy, Strategy]

_RUNGS = 5
# Below this the search only follows its first impression of the moves, which beats a little more search.
_WEAKEST = 10
_IDEAS_OPPONENT = 500
_ENDLESS = 10 * MAX_MOVES
_TREE_BYTES_A_SIMULATION = 1000


class SampleGame(NamedTuple):
    """One finished game. After its first `undecided` moves, each was forced or proven to win or lose."""

    first: Strategy
    second: Strategy
    winner: int | None
    length: int
    undecided: int
    moves: tuple[Move, ...]

    @property
    def score(self) -> float:
        """The first player's."""
        return 0.5 if self.winner is None else 1.0 - self.winner


def rungs(simulations: int) -> list[int]:
    """The strengths of the ladder's players, weakest first. Each has four times the search of the last."""
    return [rung for step in reversed(range(_RUNGS)) if (rung := simulations // 4**step) >= _WEAKEST] or [
        simulations
    ]


def ideas_opponent(simulations: int) -> int:
    return min(simulations, _IDEAS_OPPONENT)


def both_sides(one: Strategy, other: Strategy) -> list[Pairing]:
    return [(one, other), (other, one)]


def schedule(simulations: int, strong_games: int) -> list[Pairing]:
    """The games that all the measures need, so mixed that any beginning of the list has its share of each."""
    ladder = rungs(simulations)
    steps = [both_sides(*step) for step in pairwise(ladder)]
    strong: list[Pairing] = [(simulations, simulations)]
    others: list[Pairing] = [(rung, rung) for rung in ladder[-3:-1] * 2]
    others += [pairing for step in steps + steps[:-1] for pairing in step]  # The top step costs the most.
    others += [pairing for idea in IDEAS for pairing in both_sides(idea, ideas_opponent(simulations))]
    return [pairing for number in range(strong_games) for pairing in strong + others[number % 4 :: 4]]


def sample(
    game: Game,
    pairings: Sequence[Pairing],
    random: Random,
    deadline: float = inf,
    tick: Callable[[], None] = lambda: None,
) -> list[SampleGame]:
    """A game for each pairing, as far as time allows. `tick` is called before every move."""
    waiting, lengths = iter(pairings), list[int]()

    def play_one() -> SampleGame | None:
        pairing = next(waiting)
        players = _Players(game, random, deadline, fmean(lengths or [0]) / 2)
        position = game.start()
        while not position.outcome:
            tick()
            position = players.play(position, pairing[position.to_move])
            if time.monotonic() >= deadline:  # It may have cut the search short.
                return None
        if pairing[0] == pairing[1]:
            lengths.append(len(players.moves))
        return SampleGame(
            *pairing, position.outcome.winner, len(players.moves), players.undecided, tuple(players.moves)
        )

    return play_games(play_one, len(pairings), deadline)


class _Players:
    """The two players of one sample game."""

    def __init__(self, game: Game, random: Random, deadline: float, first_half: float) -> None:
        self._game, self._random, self._deadline, self._first_half = game, random.random, deadline, first_half
        self._simulations = _IDEAS_OPPONENT
        self.moves: list[Move] = []
        self.undecided = 0

    def play(self, position: Position, strategy: Strategy) -> Position:
        if len(self.moves) == _ENDLESS:
            raise CrosstableError(
                f"A game of {self._game.name} was not over after {_ENDLESS:,} moves: set max_moves."
            )
        self.moves.append(move := self._choose(position, strategy))
        return position.play(move)

    def _choose(self, position: Position, strategy: Strategy) -> Move:
        legal = position.legal_moves
        if isinstance(strategy, int):
            return self._search(position, strategy)
        if strategy == "random":
            return legal[int(self._random() * len(legal))]
        if strategy == "mirror":
            return safest(position, mirrored(self._game, position, self.moves))
        if strategy == "first-safe":
            return safest(position, legal)
        if len(self.moves) < self._first_half:
            return safest(position, sorted(legal, key=lambda _: self._random()))
        return self._search(position, self._simulations)

    def _search(self, position: Position, simulations: int) -> Move:
        self._simulations = simulations  # A late starter searches as much as its opponent.
        megabytes = 2 + simulations * _TREE_BYTES_A_SIMULATION / 1e6
        tree = new_tree(position, int(self._random() * 2**53), megabytes)
        move = grown(tree, simulations, self._deadline)
        if not tree.decided:
            self.undecided = len(self.moves) + 1
        return move
