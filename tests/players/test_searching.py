from concurrent.futures import ThreadPoolExecutor

import pytest

from crosstable import LocalMatch, load_game, play
from crosstable.games.grid.validation import declare
from crosstable.players.faults import faults_in
from crosstable.players.house import HOUSE_BOTS
from crosstable.players.kinds import bots_for
from crosstable.players.searching import HardMctsPlayer, PerfectPlayer
from tests.search.reference import minimax
from tests.support.bots import unhurried


class Hurried(PerfectPlayer):
    """It has no time to solve, and searches alike on any computer."""

    solving_seconds = 0.002

    def search(self, simulations, seconds):
        return super().search(2000, 600)


@pytest.mark.parametrize("name", ["classic", "misere", "notakto", "neighbor"])
def test_every_move_of_perfect_is_a_best_one(name):
    game, perfect = load_game(name), unhurried("perfect")
    for seed in range(6):
        seat, position = seed % 2, game.start()
        for move in play(game, ["random", perfect] if seat else [perfect, "random"], seed=seed).moves:
            mover, (winner, length) = position.to_move, minimax(position)
            position = position.play(move)
            assert mover != seat or minimax(position) == (winner, length and length - 1)
        assert position.outcome
        assert perfect.exact


def test_perfect_varies_its_games_by_seed_even_on_a_dozen_threads():
    def moves(seed):
        record = play("classic", [unhurried("perfect"), unhurried("perfect")], seed=seed)
        assert record.outcome.reason == "full_board"
        return tuple(record.moves)

    with ThreadPoolExecutor(12) as pool:
        games = list(pool.map(moves, range(24)))
    assert games == [moves(seed) for seed in range(24)]
    assert len(set(games)) > 12


def test_perfect_says_once_that_it_cannot_solve_a_game_and_still_wins(caplog):
    game, perfect = declare("too-large", {"size": "9x9", "k": 5}), Hurried()
    assert play(game, [perfect, "random"], seed=1).outcome.winner == 0
    assert not perfect.exact
    (message,) = caplog.messages
    assert message.startswith("perfect cannot solve 'too-large' in time")


def test_mcts_holds_perfect_to_a_draw_at_classic():
    for seed in range(10):
        assert (
            play(
                "classic", [unhurried("mcts"), unhurried("perfect")][:: (-1) ** seed], seed=seed
            ).outcome.winner
            is None
        )


@pytest.mark.parametrize(("weaker", "stronger"), [("random", "mcts-easy"), ("mcts-easy", "mcts")])
def test_the_strengths_are_in_order(weaker, stronger):
    assert (
        sum(
            play("gravity", [unhurried(weaker), unhurried(stronger)], seed=seed).outcome.scores[1]
            for seed in range(10)
        )
        >= 8
    )


def test_the_hardest_strength_is_limited_by_time_alone():
    hard = HardMctsPlayer()
    hard.search_seconds = 0.01
    assert hard.simulations is None
    assert faults_in(play("gravity", [hard, "random"], seed=1)) == []


def test_each_house_bot_goes_by_its_name_and_has_a_line_for_a_menu():
    assert [factory().ask_player_name() for factory in HOUSE_BOTS.values()] == list(HOUSE_BOTS)
    lines = {bots_for("board").describe(name) for name in HOUSE_BOTS}
    assert len(lines) == len(HOUSE_BOTS)
    assert all(line.endswith(".") for line in lines)


@pytest.mark.parametrize("name", HOUSE_BOTS)
def test_every_house_bot_can_pass_in_reversi(name):
    """After this opening, the first player has no other move."""
    opening = [19, 18, 17, 9, 37, 16, 0, 2]
    match = LocalMatch("reversi", [name, "random"], seed=1, opening=opening)
    assert match.position.legal_moves == ("pass",)
    match.play_turn()
    assert (match.outcome, match.record.moves[-1]) == (None, "pass")
