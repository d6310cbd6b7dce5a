"""Information-set Monte Carlo tree search, for `State` games: chance, secrets, sealed moves, any seats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt
from random import Random

from crosstable.games.moves import Move
from crosstable.games.outcome import Outcome, shares
from crosstable.games.state.state import CHANCE, State
from crosstable.search.work import EXPLORATION

_MOST_SAMPLES = 100
_BYTES_A_NODE = 2000
# Where something is hidden, the others' simulated moves are this often random. Otherwise they would learn
# the searcher's secrets, which are the same in every sample.
_OTHERS_AT_RANDOM = 0.3
# Places decide a game. Scores count a little, since they tell moves apart with fewer simulations.
_WEIGHT_OF_SCORES = 0.3
# A playout is cut short after this many steps and judged by `scores`, if they foretold so many endings.
_HORIZON = 40
_TRIAL_PLAYOUTS = 3


@dataclass(slots=True)
class _Node:
    """What one seat has learnt of its moves in the states that look alike to it."""

    moves: Sequence[Move]
    visits: list[int]
    rewards: list[float]

    def select(self) -> int:
        if 0 in self.visits:
            return self.visits.index(0)
        curiosity = EXPLORATION * sqrt(log(sum(self.visits)))
        pairs = zip(self.rewards, self.visits, strict=True)
        bounds = [reward / visits + curiosity / sqrt(visits) for reward, visits in pairs]
        return bounds.index(max(bounds))


class InformationSetTree:
    """A search for one seat's move, over states that `sample` draws.

    Each seat chooses by what it can see, and so never by another's secret or sealed move.
    """

    def __init__(
        self, sample: Callable[[], State], seat: int, moves: Sequence[Move], seed: int, megabytes: float
    ) -> None:
        self._sample, self._seat, self._seed = sample, seat, seed
        self._samples = [sample()]
        self._root = _new_node(moves, Random(seed))
        self._nodes: dict[tuple[int, State, tuple[Move, ...]], _Node] = {}
        self._most_nodes = megabytes * 1e6 / _BYTES_A_NODE
        self._widest_margin = 1e-9
        # How many endings the running scores have foretold; negative once they have failed to.
        self._foretold = 0.0

    @property
    def simulations(self) -> int:
        return sum(self._root.visits)

    @property
    def decided(self) -> bool:
        return len(self._root.moves) == 1

    def grow(self, simulations: int) -> None:
        for _ in range(simulations):
            choice = self._root.select()
            # Each move meets the same samples and the same luck, which makes their comparison fairer.
            trial = self._root.visits[choice]
            path = [(self._seat, self._root, choice)]
            random = Random(self._seed + trial + 1)
            state = self._descend(self._sample_for(trial), path, random)
            rewards = self._rewards(self._play_out(state, random))
            for seat, node, choice in path:
                node.visits[choice] += 1
                node.rewards[choice] += rewards[seat]

    def best_move(self) -> Move:
        root = self._root
        return max(zip(root.visits, root.rewards, root.moves, strict=True), key=lambda each: each[:2])[2]

    def _sample_for(self, trial: int) -> State:
        if trial == len(self._samples) < _MOST_SAMPLES:
            self._samples.append(self._sample())
        return self._samples[trial % len(self._samples)]

    def _descend(self, state: State, path: list[tuple[int, _Node, int]], random: Random) -> State:
        """Follows the tree to its edge and adds a node, noting each choice in `path`."""
        own: Move | None = self._root.moves[path[0][2]]
        at_edge = False
        while not state.outcome and (own is not None or not at_edge):
            seat, is_sealed = state.mover, isinstance(state.to_move, tuple)
            if seat == self._seat and own is not None:
                state, own = state.play(own), None
                continue
            is_blind = seat != self._seat and (is_sealed or state.game.hides)
            if seat == CHANCE or (is_blind and random.random() < _OTHERS_AT_RANDOM):
                state = state.play(random_move(state, random))
                continue
            key = (seat, (state.replace(sealed=()) if is_sealed else state).seen_by(seat), state.legal_moves)
            if (node := self._nodes.get(key)) is None:
                node, at_edge = _new_node(state.legal_moves, random), True
                if len(self._nodes) < self._most_nodes:
                    self._nodes[key] = node
            at_edge = at_edge or any(node is earlier for _, earlier, _ in path)  # A cycle.
            path.append((seat, node, choice := node.select()))
            state = state.play(node.moves[choice])
        return state

    def _play_out(self, state: State, random: Random) -> Outcome:
        steps = 0
        while not state.outcome:
            if steps >= _HORIZON and self._foretold >= _TRIAL_PLAYOUTS and (scores := state.scores()):
                return Outcome.from_scores(scores)
            state, steps = state.play(random_move(state, random)), steps + 1
        if steps > _HORIZON and state.outcome.reason != "move_limit":
            self._foretold += (
                1 if Outcome.from_scores(state.scores()).places == state.outcome.places else -inf
            )
        return state.outcome

    def _rewards(self, outcome: Outcome) -> list[float]:
        """From 0 to 1 for each seat. Alone, a player has only its score."""
        is_alone = len(outcome.places) == 1
        mean = 0 if is_alone else sum(outcome.scores) / len(outcome.scores)
        margins = [score - mean for score in outcome.scores]
        self._widest_margin = widest = max(self._widest_margin, *map(abs, margins))
        weight = 1 if is_alone else _WEIGHT_OF_SCORES
        pairs = zip(shares(outcome.places), margins, strict=True)
        return [(1 - weight) * share + weight * (1 + margin / widest) / 2 for share, margin in pairs]


def random_move(state: State, random: Random) -> Move:
    """Any of a seat's moves, or one of chance's by its weight."""
    if state.to_move == CHANCE:
        return random.choices(state.legal_moves, list(state.probabilities.values()))[0]
    return state.legal_moves[int(random.random() * len(state.legal_moves))]


def _new_node(moves: Sequence[Move], random: Random) -> _Node:
    return _Node(sorted(moves, key=lambda _: random.random()), [0] * len(moves), [0.0] * len(moves))
