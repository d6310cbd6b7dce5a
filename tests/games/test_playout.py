import json
from math import inf

import pytest

from crosstable import Game, Position, load_game
from crosstable.games.kinds import describe_game
from crosstable.games.playout import sample_view
from crosstable.games.registry import game_names
from crosstable.games.trial import tried
from tests.support.games import BOARD_GAMES, STATE_GAMES


@pytest.mark.parametrize("name", game_names())
def test_every_game_has_a_description_and_a_sample_for_a_spectator(name):
    game = load_game(name)
    view = json.loads(json.dumps(sample_view(game, inf), default=vars))
    assert describe_game(game)["title"] == game.title
    assert bool(view["outcome"]) == (name in BOARD_GAMES)
    if name in STATE_GAMES:
        assert view["picture"]
        assert view["legal_moves"] == []


def test_a_sample_is_from_the_middle_of_a_game_and_keeps_its_secrets():
    pig, kuhn = sample_view(load_game("pig"), inf), sample_view(load_game("kuhn"), inf)
    assert pig["state"]["die"]
    assert any(pig["scores"])
    assert kuhn["state"]["cards"] == [None, None]
    assert kuhn["state"]["calls"]


def test_no_move_is_played_to_describe_a_tried_game_or_for_a_sample_that_is_out_of_time():
    made = []

    class Noted(Position):
        def after(self, move):
            made.append(move)
            return super().after(move)

    game = tried(Game("noted", Noted, rules="", settings={"level": 1})).configured({"level": 2})
    made.clear()
    assert describe_game(game)["marks"] == ["x", "o"]
    assert (sample_view(game, seconds=0)["state"], made) == ("." * 9, [])
