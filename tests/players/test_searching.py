from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from crosstable import load_game, play, search
from crosstable.games.grid.validation import declare
from crosstable.players import searching
from crosstable.players.house import HOUSE_BOTS, describe_house_bot
from crosstable.players.searching import PerfectPlayer
from crosstable.search import solver, work
from tests.search.reference import minimax


@pytest.fixture
def unhurried(monkeypatch):
    """So that a busy computer cannot change a result."""
    monkeypatch.setattr(searching, "SOLVING_SECONDS", 60)
    monkeypatch.setattr(searching, "MOVE_SECONDS", 60)


@pytest.fixture
def hurried(monkeypatch):
    """Each look at the clock takes a millisecond, so that time runs out alike on any computer."""
    search.warm_up()
    ticks = count()
    clock = SimpleNamespace(monotonic=lambda: next(ticks) / 1000)
    for module in (searching, search, solver, work):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(searching, "SOLVING_SECONDS", 0.002)
    monkeypatch.setattr(searching, "MOVE_SECONDS", 0.01)
    monkeypatch.setattr(searching, "_LEAST_SECONDS", 0.01)


@pytest.mark.parametrize("name", ["classic", "misere", "notakto", "neighbor"])
def test_every_move_of_perfect_is_a_best_one(name, unhurried):
    game, perfect = load_game(name), PerfectPlayer()
    for seed in range(6):
        seat, position = seed % 2, game.start()
        for move in play(game, ["random", perfect] if seat else [perfect, "random"], seed=seed).moves:
            mover, (winner, length) = position.to_move, minimax(position)
            position = position.play(move)
            assert mover != seat or minimax(position) == (winner, length and length - 1)
        assert position.outcome
        assert perfect.exact


def test_perfect_varies_its_games_by_seed_even_on_a_dozen_threads(unhurried):
    def moves(seed):
        record = play("classic", ["perfect", "perfect"], seed=seed)
        assert record.outcome.reason == "full_board"
        return tuple(record.moves)

    with ThreadPoolExecutor(12) as pool:
        games = list(pool.map(moves, range(24)))
    assert games == [moves(seed) for seed in range(24)]
    assert len(set(games)) > 12


def test_perfect_says_once_that_it_cannot_solve_a_game_and_still_wins(hurried, caplog):
    game, perfect = declare("too-large", {"size": "9x9", "k": 5}), PerfectPlayer()
    assert play(game, [perfect, "random"], seed=1).outcome.winner == 0
    assert not perfect.exact
    (message,) = caplog.messages
    assert message.startswith("perfect cannot solve 'too-large' in time")


def test_mcts_holds_perfect_to_a_draw_at_classic(unhurried):
    for seed in range(10):
        assert play("classic", ["mcts", "perfect"][:: (-1) ** seed], seed=seed).outcome.winner is None


@pytest.mark.parametrize(("weaker", "stronger"), [("random", "mcts-easy"), ("mcts-easy", "mcts")])
def test_the_strengths_are_in_order(weaker, stronger, unhurried):
    assert sum(play("gravity", [weaker, stronger], seed=seed).outcome.scores[1] for seed in range(10)) >= 8


def test_the_hardest_strength_is_limited_by_time_alone(hurried):
    assert play("gravity", ["mcts-hard", "random"], seed=1).outcome.winner == 0


def test_each_house_bot_goes_by_its_name_and_has_a_line_for_a_menu():
    assert [factory().ask_player_name() for factory in HOUSE_BOTS.values()] == list(HOUSE_BOTS)
    lines = {describe_house_bot(name) for name in HOUSE_BOTS}
    assert len(lines) == len(HOUSE_BOTS)
    assert all(line.endswith(".") for line in lines)
