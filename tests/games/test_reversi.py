"""Reversi against OpenSpiel, and what it asks of board games: a starting position, word moves and discs."""

from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest

from crosstable import CrosstableError, Game, Player, Position, Record, load_game, play
from crosstable.games.kinds import describe_game
from tests.games.figures import FIGURES

REVERSI = load_game("reversi")
PASS = 64  # OpenSpiel's number for it.


def test_it_agrees_with_openspiel_move_by_move():
    theirs, random, passes = pytest.importorskip("pyspiel").load_game("othello"), Random(0), 0
    for _ in range(30):
        position, state = REVERSI.start(), theirs.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            assert position.legal_moves == tuple("pass" if each == PASS else each for each in actions)
            assert position.to_move == state.current_player()
            chosen = random.randrange(len(actions))
            passes += actions == [PASS]
            state.apply_action(actions[chosen])
            position = position.play(position.legal_moves[chosen])
            planes = state.observation_tensor(0)
            assert position.cells == "".join(".xo"[planes[cell::64].index(1)] for cell in range(64))
        assert position.outcome.winner == {1: 0, -1: 1, 0: None}[state.returns()[0]]
        assert position.outcome.scores == position.scores()
    assert passes


@pytest.mark.slow
def test_perft_to_eight_plies():
    layer, counts = Counter([REVERSI.start()]), [4]
    for _ in range(7):
        before, layer = layer, Counter()
        for position, ways in before.items():
            for move in position.legal_moves:
                layer[position.play(move)] += ways
        counts.append(sum(len(position.legal_moves) * ways for position, ways in layer.items()))
    assert counts == FIGURES["reversi"]["perft"][:8]


def test_a_pass_is_played_narrated_saved_and_verified(tmp_path):
    moves = FIGURES["reversi"]["samples"]["first"].split()
    script = iter(move.upper() for move in moves)

    class Scripted(Player):
        def ask_move(self, state, legal_moves):
            return next(script)

    play(REVERSI, [Scripted(), Scripted()]).save(tmp_path / "game.json")
    record = Record.load(tmp_path / "game.json")
    record.verify()
    assert list(map(str, record.moves)) == moves
    assert record.log[moves.index("pass") + 1].event.narrate(["Ada", "Ada"]) == "Ada passes."


def test_a_word_passes_the_turn_unless_the_game_says_more():
    class Waiting(Position):
        def moves(self):
            return [*self.empty_cells(), "wait"]

    position = Game("waiting", Waiting, rules="Wait.").start().play(8).play("Wait")
    assert (position.cells, position.to_move, position.outcome) == ("........x", 0, None)
    assert "<svg" in position._repr_svg_()


def test_a_default_for_cells_is_the_start_and_must_fit_the_board():
    class HeadStart(Position):
        cells = "....o...."

    assert Game("head-start", HeadStart, rules="O is in.").start().legal_moves == (0, 1, 2, 3, 5, 6, 7, 8)
    with pytest.raises(CrosstableError, match="each of the board's 16 cells"):
        Game("head-start", HeadStart, size=(4, 4), rules="O is in.").start()


def test_discs_are_described_and_drawn():
    assert describe_game(REVERSI)["pieces"] == "discs"
    discs = ElementTree.fromstring(REVERSI.start().play(19)._repr_svg_()).findall("{*}circle")
    assert [disc.get("fill") == "#ffffff" for disc in discs] == [False, False, False, False, True]
    with pytest.raises(CrosstableError, match='pieces is "marks" or "discs"'):
        Game("stones", pieces="stones", rules="None.")
