"""The prover of long wins, held against exhaustive search."""

from itertools import islice
from random import Random

import pytest

from crosstable import load_game
from crosstable.games.grid.validation import declare
from crosstable.search.compiled.proof_numbers import ThreatProver
from crosstable.search.compiled.prover import CompiledProver
from crosstable.search.engines import new_prover
from crosstable.search.solver import Solver
from tests.search.reference import after, done


def unsettled(game, vacant, random):
    """A position with so many vacant cells, in which nobody has passed over a win."""
    while True:
        position = game.start()
        while not position.outcome and position.cells.count(".") > vacant:
            children = [position.play(move) for move in position.legal_moves]
            safe = (each for each in random.sample(children, len(children)) if not threatens(each))
            position = next(safe, children[0])
        if not position.outcome:
            return position


def threatens(position):
    return position.outcome or any(position.play(move).outcome for move in position.legal_moves)


@pytest.mark.parametrize(
    ("values", "vacant"),
    [
        ({"size": "5x5", "k": 4}, 16),
        ({"size": "6x5", "k": 4}, 20),
        ({"size": "4x4", "k": 4, "extra_lines": [[0, 3, 15], [5, 6, 9, 10], [1, 2, 4, 7, 8]]}, 12),
        ({"size": "5x5", "k": 4, "wrap": True, "blocked": [3], "start_o": [12]}, 17),
        ({"size": "4x4", "k": 4}, 4),
    ],
)
def test_threat_search_proves_only_true_wins(values, vacant):
    game, random = declare("threats", values), Random(1)
    prover, exhaustive = ThreatProver(game, 8), CompiledProver(game, 8)
    proven, won = set(), set()
    for number in range(24):
        position = unsettled(game, vacant - number % 2, random)
        for seat in (0, 1):
            if done(exhaustive.wins(position, seat, None)):
                won.add((position, seat))
            if len(list(islice(prover.prove_win(position, seat), 5))) < 5:
                proven.add((position, seat))
    assert proven <= won
    assert proven


def test_a_long_win_at_qubic_is_found_and_kept_whoever_is_to_move():
    position = after(load_game("qubic"), "0 5 3 2")
    solver = Solver(new_prover(position.game, 64))
    assert done(solver.winner(position)) == 0
    move = done(solver.keeper(position, 0, position.legal_moves))
    assert done(Solver(new_prover(position.game, 64)).winner(position.play(move))) == 0


def test_a_threat_sequence_does_not_win_past_the_last_move():
    position = after(load_game("qubic"), "20 27 40 25 51 46 55 32")
    solver = Solver(new_prover(position.game, 8))
    assert done(solver.winner(position)) == 0
    assert done(solver.winner(position.replace(moves_left=5))) is None


def test_the_first_player_wins_six_by_five_as_published():
    game = declare("larger", {"size": "6x5", "k": 4})
    assert done(ThreatProver(game, 8).prove_win(game.start(), 0))


@pytest.mark.parametrize(
    "key",
    [
        {"gravity": True},
        {"exact": True},
        {"swap": True},
        {"per_turn": [1, 2]},
        {"losing_k": 3},
        {"max_moves": 20},
        {"on_line": "mover-loses"},
        {"on_no_move": "second-wins"},
        {"size": "9x8"},
        {"size": "13x3"},
    ],
)
def test_games_in_which_it_is_unsound_or_slower_are_left_to_alpha_beta(key):
    plain = {"size": "8x5", "k": 4}
    assert ThreatProver.suits(declare("plain", plain))
    assert not ThreatProver.suits(declare("other", plain | key))
