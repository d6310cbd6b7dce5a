"""The exam that every registered game takes."""

import pickle
from collections import Counter
from math import inf
from random import Random

import pytest

from crosstable import IllegalMoveError, Record, load_game, play
from crosstable.games.grid.validation import declare
from crosstable.games.moves import as_listed, split_move
from crosstable.games.registry import find_game, game_names
from crosstable.games.trial import tried
from tests.games.figures import FIGURES, UNSHIPPED
from tests.support.exam import examine_state_game
from tests.support.games import BOARD_GAMES, STATE_GAMES

RESULTS = {0: "first", 1: "second", None: "draw"}
# Small games are counted whole, large ones as deep as this many moves allow.
SMALL_GAME_POSITIONS = 20_000
MOVE_BUDGET = 10_000

every_game = pytest.mark.parametrize("game", [load_game(name) for name in BOARD_GAMES], ids=BOARD_GAMES)


def random_positions(game, games=5):
    random = Random(1)
    for _ in range(games):
        position = game.start()
        yield position
        while position.outcome is None:
            position = position.play(random.choice(position.legal_moves))
            yield position


class Tree:
    """Numbers the positions, move count aside, and plays the moves of each only once."""

    def __init__(self, game):
        self.numbers, self.positions, self.followers = {}, [], {}
        self.number(game.start())

    def number(self, position):
        number = self.numbers.setdefault(position.replace(moves_left=None), len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def next_layer(self, layer):
        following = Counter()
        for number, ways in layer.items():
            if number not in self.followers:
                position = self.positions[number]
                self.followers[number] = [self.number(position.play(move)) for move in position.legal_moves]
            for follower in self.followers[number]:
                following[follower] += ways
        return following


@every_game
def test_sequences_and_positions_match_the_known_counts(game):
    figures = FIGURES[game.name]
    budget = inf if figures.get("positions", inf) < SMALL_GAME_POSITIONS else MOVE_BUDGET
    tree, layer, outcomes = Tree(game), Counter({0: 1}), Counter()
    for depth, sequences in enumerate(figures["perft"]):
        choices = {number: len(tree.positions[number].legal_moves) for number in layer}
        assert sum(choices[number] * ways for number, ways in layer.items()) == sequences
        budget -= sum(count for number, count in choices.items() if number not in tree.followers)
        if budget < 0:
            return
        layer = tree.next_layer(layer)
        assert len(layer) == figures["positions_after"][depth]
        for number, ways in layer.items():
            outcome = tree.positions[number].outcome
            if outcome or depth + 1 == game.max_moves:
                outcomes[RESULTS[outcome and outcome.winner]] += ways
    assert len(tree.positions) == figures["positions"]
    assert outcomes == +Counter(figures["outcomes"])
    assert outcomes.total() == figures["games"]


@pytest.mark.parametrize("name", [*BOARD_GAMES, *UNSHIPPED])
def test_fixed_playouts_match_the_known_totals(name):
    game = declare(name, UNSHIPPED[name]["parameters"]) if name in UNSHIPPED else load_game(name)
    expected, totals, x = (FIGURES | UNSHIPPED)[name]["playouts"], Counter(), 1
    for _ in range(sum(expected[result] for result in RESULTS.values())):
        position = game.start()
        while position.outcome is None:
            x = (x * 1103515245 + 12345) % 2**31
            moves = position.legal_moves
            totals["moves"] += 1
            totals["choices"] += len(moves)
            position = position.play(moves[x // 65536 % len(moves)])
        totals[RESULTS[position.outcome.winner]] += 1
    assert totals == +Counter(expected)


@every_game
def test_sample_games_end_on_their_last_move(game):
    for result, moves in FIGURES[game.name]["samples"].items():
        position = game.start()
        for move in moves.split():
            assert position.outcome is None
            position = position.play(move)
        assert RESULTS[position.outcome.winner] == result


@every_game
def test_moves_are_unique_ordered_and_survive_writing(game):
    for position in random_positions(game):
        moves = list(position.legal_moves)
        assert moves == sorted(set(moves), key=split_move)
        assert (
            [as_listed(str(move)) for move in moves]
            == [position.check(f" {move}") for move in moves]
            == moves
        )
        assert bool(moves) == (position.outcome is None)
        assert len(str(position)) == len(game.board.cells)


@every_game
def test_positions_are_immutable_values_with_stable_keys(game):
    positions = list(random_positions(game))
    assert len({position.key for position in positions}) == len(set(positions))
    last = positions[-1]
    copy = pickle.loads(pickle.dumps(last))
    assert (copy, hash(copy), copy.key) == (last, hash(last), last.key)
    with pytest.raises(AttributeError):
        last.cells = ""


@every_game
def test_nonsense_is_an_illegal_move(game):
    for move in [-1, 9999, True, 1.0, None, "", "x", "0>0", "0:Q", (0,)]:
        with pytest.raises(IllegalMoveError):
            game.start().play(move)


@every_game
def test_a_record_survives_saving_and_is_judged_the_same(game, tmp_path):
    record = play(game, ["random", "random"], seed=3)
    record.save(tmp_path / "game.json")
    loaded = Record.load(tmp_path / "game.json")
    loaded.verify()
    assert (loaded.moves, loaded.outcome) == (record.moves, record.outcome)
    assert find_game(loaded.game) == game


@every_game
def test_the_game_explains_itself(game):
    assert game.title
    assert game.rules.endswith(".")
    if parameters := FIGURES[game.name].get("parameters"):
        assert declare(game.name, parameters) == game


@every_game
def test_it_passes_the_trial_that_anyones_game_must(game):
    assert tried(game) is game


@pytest.mark.parametrize("name", STATE_GAMES)
def test_a_state_game_passes_its_exam(name):
    game = load_game(name)
    # A setting that lengthens the game adds nothing to the exam.
    short = {name: min(each.default, 10) for name, each in game.offered.items() if type(each.default) is int}
    examine_state_game(game.configured(short))
    assert find_game(game.configured(short).spec) == game.configured(short)


def test_no_registered_game_escapes_the_exam():
    assert set(game_names()) == {*BOARD_GAMES, *STATE_GAMES, "truckin"}
