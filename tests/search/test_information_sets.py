"""The search of `State` games, and the house bots that use it."""

from statistics import fmean

import pytest

from crosstable import CrosstableError, load_game, play
from crosstable.games.outcome import shares
from crosstable.players.faults import faults_in
from crosstable.players.sampling import Sampler
from crosstable.search import best_move, solve
from tests.support.bots import unhurried

slow = pytest.mark.slow


def against_random(game, games):
    """The bot's share of the others that it beat, and its score, from each seat in turn."""
    for seed in range(games):
        players = ["random"] * game.seats[0]
        players[seat := seed % len(players)] = unhurried("mcts-easy")
        record = play(game, players, seed=seed)
        assert not faults_in(record)
        yield shares(record.outcome.places)[seat], record.outcome.scores[seat]


@pytest.mark.parametrize(
    ("name", "settings", "games", "least"),
    [
        ("goofspiel", {"cards": 5}, 30, 0.65),
        pytest.param("pig", {"goal": 20}, 40, 0.65, marks=slow),
        pytest.param("phantom", {}, 40, 0.65, marks=slow),
        pytest.param("goofspiel", {"cards": 5, "seats": 3}, 45, 0.62, marks=slow),
    ],
)
def test_the_search_beats_random(name, settings, games, least):
    assert fmean(share for share, _ in against_random(load_game(name, **settings), games)) > least


@slow
def test_in_kuhn_it_wins_both_hands_and_chips():
    hands, chips = map(fmean, zip(*against_random(load_game("kuhn"), 300), strict=True))
    assert hands > 0.57
    assert chips > 0.17


def test_a_bot_moves_even_if_no_sample_is_found(monkeypatch, caplog):
    def fail(self, random):
        raise CrosstableError("None was found.")

    monkeypatch.setattr(Sampler, "sample", fail)
    assert play("phantom", ["mcts", "mcts-hard"], seed=1).outcome.reason in ("line", "full_board")
    assert "mcts-hard plays at random where its search fails: None was found." in caplog.text


def test_best_move_weighs_chance():
    state = load_game("pig", goal=20).start()
    assert best_move(state.play("roll").play(2), simulations=300, seed=1) == "roll"
    for _ in range(3):
        state = state.play("roll").play(6)
    assert best_move(state.replace(banked=(0, 19)), simulations=300, seed=1) == "roll"


def test_best_move_does_not_look_at_a_sealed_move():
    state = load_game("goofspiel", cards=4).start().play(4)
    moves = {best_move(state.play(bid), simulations=40, seed=3) for bid in state.legal_moves}
    assert moves == {best_move(state, simulations=40, seed=3, seat=1)}


def test_what_cannot_be_searched_gets_a_sentence():
    with pytest.raises(CrosstableError, match="Chance is to move"):
        best_move(load_game("kuhn").start())
    with pytest.raises(CrosstableError, match="Seat 1 is not to move"):
        best_move(load_game("pig").start(), seat=1)
    with pytest.raises(CrosstableError, match="Only a board game can be solved"):
        solve(load_game("pig").start())
