import json

import pytest

from crosstable import load_game
from crosstable.games.registry import game_names
from crosstable.games.spec import GameSpec


@pytest.mark.parametrize("name", game_names())
def test_a_game_knows_its_own_spec_after_it_has_been_stored(name):
    game = load_game(name)
    stored = json.loads(json.dumps(vars(game.spec_for(game.seats[0], 1))))
    assert game.matching(GameSpec(**stored | {"size": tuple(stored["size"])})) == game
    assert game.matching(GameSpec("another")) is None
