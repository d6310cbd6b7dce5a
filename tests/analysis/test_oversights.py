import pytest

from crosstable import Player, load_game, play
from crosstable.analysis.oversights import Oversight, last_oversight
from crosstable.replays.kinds import replayer_for
from crosstable.replays.making import replay_from

GRAVITY = load_game("gravity")
UNBLOCKED = [6, 1, 6, 3, 0, 2, 0, 4]


def test_a_missed_block_is_named_with_the_move_that_was_needed():
    words = (
        "Your bot played 0, which gave its opponent the chance to win with 4. Playing 4 would have avoided"
    )
    assert last_oversight(GRAVITY, UNBLOCKED, 0) == Oversight(6, "4", f"{words} that.")


def test_a_missed_win_is_found_behind_a_double_threat():
    moves = [0, 2, 0, 6, 0, 3, 6, 4, 1, 5]
    assert last_oversight(GRAVITY, moves, 0) == Oversight(8, "0", "Your bot played 1, but 0 would have won.")
    assert last_oversight(GRAVITY, [0, 2, 0, 3, 6, 4, 1, 5], 0) is None


def test_neither_the_winner_nor_a_move_drawn_by_lot_is_blamed():
    assert last_oversight(GRAVITY, UNBLOCKED, 1) is None
    assert last_oversight(GRAVITY, UNBLOCKED, 0, opening=7) is None


def test_no_move_is_blamed_for_a_game_that_a_fault_ended():
    assert last_oversight(GRAVITY, UNBLOCKED[:-1], 0) is None


@pytest.mark.parametrize(("opening", "index"), [(6, 6), (7, None)])
def test_a_replay_knows_its_opening(opening, index):
    record = play(GRAVITY, [scripted(UNBLOCKED), scripted(UNBLOCKED)], opening=UNBLOCKED[:opening])
    oversight = replayer_for(record.game).oversight(replay_from(record, GRAVITY)[0], 0)
    assert (oversight and oversight.index) == index


def scripted(moves):
    class Scripted(Player):
        def ask_move(self, state, legal_moves):
            return moves[len(state) - state.count(".")]

    return Scripted()


def worth(position, move):
    """1 if the move wins, -1 if it or the opponent's reply can lose the game, and otherwise 0."""
    seat, after = position.to_move, position.play(move)
    if after.outcome:
        return {seat: 1, None: 0, 1 - seat: -1}[after.outcome.winner]
    ends = (after.play(each).outcome for each in after.legal_moves if after.to_move != seat)
    return -any(end and end.winner == 1 - seat for end in ends)


@pytest.mark.parametrize("name", ["classic", "misere", "wild", "gravity", "squava", "whirlpool", "numerical"])
def test_it_is_the_last_move_that_a_look_at_every_reply_would_have_bettered(name):
    game, found = load_game(name), []
    for seed in range(6):
        moves, position, last = play(game, ["random", "random"], seed=seed).moves, game.start(), {}
        for index, move in enumerate(moves):
            if worth(position, move) < max(worth(position, each) for each in position.legal_moves):
                last[position.to_move] = index
            position = position.play(move)
        for seat in (0, 1):
            found.append(oversight := last_oversight(game, moves, seat))
            assert (oversight and oversight.index) == last.get(seat)
    assert any(found)
