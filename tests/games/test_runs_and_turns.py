"""Hex boards, exact lines, losing runs, longer turns, the swap rule and starting marks."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosstable import load_game, play
from crosstable.games.grid.validation import declare
from crosstable.pettingzoo import env
from tests.search.reference import after, games, random_game, seeded


def run_lengths(position):
    """Of the runs through the last cell, counted by coordinates."""
    definition, symbol = position.definition, position.cells[position.last_cell]
    sides = (*definition.size, 1)[:3]
    places = [place[::-1] for place in product(*map(range, sides[::-1]))]
    held = dict(zip(places, position.cells, strict=True))
    for step in product((-1, 0, 1), repeat=3):
        if any(step) and not (definition.grid == "hex" and step[0] == step[1]):
            run = set()
            for way in (-1, 1):
                for distance in range(max(sides) ** 2):
                    place = [
                        at + way * distance * by
                        for at, by in zip(places[position.last_cell], step, strict=True)
                    ]
                    if definition.wrap:
                        place = [at % side for at, side in zip(place, sides, strict=True)]
                    if held.get(tuple(place)) != symbol:
                        break
                    run.add(tuple(place))
            yield len(run)


@seeded(100)
@given(games(), st.integers(0, 99))
def test_a_move_ends_the_game_as_the_lengths_of_its_runs_say(game, seed):
    definition = game.definition
    for position in random_game(game, Random(seed))[1:]:
        reason = None
        if (cell := position.last_cell) >= 0:
            lengths = list(run_lengths(position))
            extra = any(
                cell in line and len(set(position.symbols(line))) == 1 for line in definition.extra_lines
            )
            if extra or definition.k in lengths or (max(lengths) > definition.k and not definition.exact):
                reason = "losing_line" if definition.on_line == "mover-loses" else "line"
            elif definition.losing_k and max(lengths) >= definition.losing_k:
                reason = "losing_run"
        assert (position.outcome.reason if position.outcome and position.outcome.line else None) == reason


def test_an_overlong_run_loses_where_lines_are_exact_and_runs_can_lose():
    game = declare("long", {"size": "7x2", "k": 4, "losing_k": 3, "exact": True, "start_x": [0, 1, 3, 4]})
    outcome = game.start().play(2).outcome
    assert (outcome.winner, outcome.reason, outcome.line) == (1, "losing_run", (0, 1, 2, 3, 4))


def test_a_swap_is_offered_once_and_ends_the_whole_turn():
    game = declare("pie", {"size": "5x5", "k": 5, "per_turn": [2, 3], "swap": True})
    positions = [after(game, " ".join(["0", "1", "swap", "2", "3", "4", "5"][:n])) for n in range(8)]
    assert [position.to_move for position in positions] == [0, 0, 1, 0, 0, 0, 1, 1]
    assert [n for n, position in enumerate(positions) if "swap" in position.legal_moves] == [2]
    assert str(positions[-1]).startswith("ooxxxo.")
    assert "swap" not in after(game, "0 1 2").legal_moves


def test_starting_marks_vanish_in_the_order_in_which_they_are_listed():
    game = declare("aged", {"marks": 3, "then": "vanish", "max_moves": 9, "start_x": [7, 0, 5]})
    assert str(game.start().play(2)) == "x.x..x..."


def test_a_hex_board_is_drawn_without_its_corners():
    position = declare("small", {"grid": "hex"}).start().play(4)
    board = position.game.board
    assert str(position) == "#...x...#"
    assert board.draw(position.cells, numbered=True) == " 1 2\n3 X 5\n 6 7"
    assert board.beside[4] == board.touching[4] == (1, 2, 3, 5, 6, 7)
    assert position._repr_svg_().count("<path") == 7


def test_pettingzoo_has_an_action_for_the_swap():
    table = env(declare("pie", {"swap": True, "per_turn": [1, 2]}))
    table.reset()
    movers = []
    for move in (4, "swap", 0, 1):
        movers.append(table.agent_selection)
        assert table.last()[0]["action_mask"][table.moves.index("swap")] == (move == "swap")
        table.step(table.moves.index(move))
    assert movers == ["player_0", "player_1", "player_0", "player_0"]
    assert str(table.position) == "xx..o...."


@pytest.mark.parametrize("bot", ["greedy", "learner", "mcts-easy", "perfect"])
def test_house_bots_play_with_swaps_and_longer_turns(bot):
    game = declare("pie", {"swap": True, "per_turn": [1, 2], "exact": True})
    for players in ([bot, "random"], ["random", bot]):
        record = play(game, players, seed=1, opening=[4, "swap"] if players[0] == bot else [4])
        record.verify()
        assert record.outcome.reason in ("line", "full_board")


def test_the_rules_of_yavalath_say_what_loses():
    assert "straight run of 3 or more of the same symbol loses" in load_game("yavalath").rules
