from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from crosstable import load_game
from crosstable.errors import VariationError
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.soundness import sound_game
from crosstable.inventing.likeness import are_unlike, distance, fingerprint
from crosstable.inventing.space import mutated, random_definition

DROP, HEX, TORUS = {"size": (5, 4), "gravity": True}, {"size": (5, 5), "grid": "hex"}, {"wrap": True}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"size": (5, 4)}, {"size": (4, 5), "title": "Tall"}),
        ({"size": (4, 3, 2)}, {"size": (2, 4, 3)}),
        ({"size": (4, 4, 1)}, {"size": (4, 4)}),
        ({"blocked": (0,)}, {"blocked": (8,)}),
        ({"size": (4, 3), "blocked": (3, 7, 11)}, {}),
        ({"extra_lines": ((0, 1, 3),)}, {"extra_lines": ((5, 8, 7),)}),
        (DROP | {"start_o": (15,)}, DROP | {"start_o": (19,)}),
        (DROP | {"blocked": (10,)}, DROP | {"blocked": (10, 15)}),
        (HEX | {"start_o": (2,)}, HEX | {"start_o": (4,)}),
        (TORUS | {"blocked": (0,)}, TORUS | {"blocked": (4,)}),
        ({"exact": True, "max_moves": 30}, {}),
        ({"size": (4, 4), "on_no_move": "stuck-loses"}, {"size": (4, 4), "on_no_move": "second-wins"}),
    ],
)
def test_definitions_of_the_same_game_count_as_one(one, other):
    assert fingerprint(Definition(**one)) == fingerprint(Definition(**other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DROP, DROP | {"size": (4, 5)}),
        ({"blocked": (0,)}, {"blocked": (1,)}),
        ({"start_x": (0,)}, {"start_o": (0,)}),
        (HEX | {"start_o": (2,)}, HEX | {"start_o": (3,)}),
        (TORUS | {"size": (4, 9)}, TORUS | {"size": (6, 6)}),
        (TORUS | {"size": (4, 3), "blocked": (3, 7, 11)}, TORUS),
        ({"size": (4, 4), "exact": True}, {"size": (4, 4)}),
        ({"on_no_move": "stuck-loses"}, {"on_no_move": "second-wins"}),
        ({"max_moves": 9, "on_no_move": "second-wins"}, {"on_no_move": "second-wins"}),
    ],
)
def test_different_games_are_told_apart(one, other):
    assert fingerprint(Definition(**one)) != fingerprint(Definition(**other))


def test_games_with_one_fingerprint_have_the_same_shape_of_tree():
    random, same = Random(0), defaultdict(set)
    for _ in range(500):
        definition = mutated(Definition(size=(4, 3), start_o=(random.randrange(12),)), random)
        same[fingerprint(definition)].add(definition)

    def shape(definition):
        try:
            game = sound_game("any", definition)
        except VariationError:
            return None
        start = game.start()
        replies = sorted(len(start.play(move).legal_moves) for move in start.legal_moves)
        return tuple(replies), tuple(sorted(len(lines) for lines in game.board.lines_through if lines))

    groups = [each for each in same.values() if len(each) > 1]
    assert len(groups) > 20
    assert [each for each in groups if len(set(map(shape, each))) > 1] == []


def test_a_near_copy_is_not_unlike():
    gravity, yavalath = load_game("gravity").definition, load_game("yavalath").definition
    wider = replace(gravity, size=(8, 6), swap=True)
    assert 0 < distance(gravity, wider) < distance(gravity, yavalath)
    assert (are_unlike(gravity, wider), are_unlike(gravity, yavalath)) == (False, True)


def test_the_space_uses_every_rule_and_is_mostly_sound():
    random, keys, sound = Random(0), set(), 0
    for _ in range(100):
        definition = mutated(random_definition(random), random)
        try:
            keys |= set(sound_game("any", definition).definition.parameters())
            sound += 1
        except VariationError:
            pass
    assert sound > 70
    assert keys >= {"grid", "exact", "losing_k", "per_turn", "swap", "start_o", "gravity", "marks", "blocked"}
