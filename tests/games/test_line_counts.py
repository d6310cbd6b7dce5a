"""A position that is derived from its parent's counts is the one that the general rules give."""

from random import Random

import pytest

from crosstable import Position, load_game
from crosstable.games.grid.validation import declare

SHIPPED = ("classic", "misere", "gravity", "gomoku", "qubic", "torus")
DEFINITIONS = (
    {"size": [4, 4], "gravity": True, "blocked": [5], "start_x": [12], "start_o": [1]},
    {"size": [3, 3, 3], "gravity": True, "on_line": "first-wins", "on_no_move": "second-wins"},
    {"size": [4, 3], "k": 4, "extra_lines": [[0, 3], [1, 4, 6, 9, 11]], "on_no_move": "stuck-loses"},
    {"size": [5, 5], "grid": "hex", "k": 4},
)
GAMES = [*map(load_game, SHIPPED), *(declare("own", {"format": 1, **each}) for each in DEFINITIONS)]


def facts(position):
    return position, position.last_cell, position.legal_moves, position.outcome


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_random_games_go_as_by_the_general_rules(game):
    random = Random(1)
    for _ in range(40):
        position = game.start()
        while position.outcome is None:
            move = random.choice(position.legal_moves)
            expected, position = Position.play(position, move), position.play(move)
            assert facts(position) == facts(expected)


def test_a_changed_position_plays_on_from_its_changes():
    position = load_game("classic").start().play(0).play(3).play(1)
    assert position.replace(to_move=0).play(2).outcome.winner == 0
    assert position.put(4, "o", to_move=1).play(5).outcome.line == (3, 4, 5)
    assert position.put(4, "o").play(8).legal_moves == (2, 5, 6, 7)
    assert position.replace(moves_left=1).play(8).outcome.reason == "move_limit"
