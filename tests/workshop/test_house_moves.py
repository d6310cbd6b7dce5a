"""The searching house bots, which play the workshop's games from the hall."""

import httpx2
import pytest

from crosstable.client.api import Api
from tests.support.servers import PATIENCE, LocalServer, refused

GAME = {"game": "classic", "player": "perfect", "seat": 1, "seats": 2, "seed": 1}
GAME |= {"steps": [[0, "0"], [1, "4"], [0, "1"]]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("hall")) as running:
        yield running


def ask(api, **changes):
    return api.call("POST", "/workshop/house-move", json=GAME | changes)["move"]


def test_a_guest_is_given_the_move_that_blocks(server):
    assert ask(Api(server.url)) == "2"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"player": "human"}, "unknown_player"),
        ({"player": "bot.py"}, "unknown_player"),
        ({"game": "kuhn"}, "unknown_player"),
        ({"game": "truckin"}, "unknown_player"),
        ({"game": "nothing"}, "unknown_game"),
        ({"seat": 0}, "not_your_turn"),
        ({"steps": [[0, "44"]]}, "not_your_turn"),
        ({"steps": [[0, "0"], [0, "1"]]}, "not_your_turn"),
        ({"steps": [[-1, "0"]]}, "not_seated"),
        ({"steps": [[0, "resigned", ""], [1, "0"]]}, "game_over"),
        ({"steps": [[0]]}, "bad_request"),
    ],
)
def test_what_is_no_turn_of_a_house_bot_is_refused(server, changes, reason):
    with refused(reason):
        ask(Api(server.url), **changes)


@pytest.mark.slow
def test_whoever_has_had_too_much_of_the_halls_time_is_refused_and_others_are_not(server):
    ada, bo = server.register("Ada"), server.register("Bo")
    with httpx2.Client(
        headers={"Authorization": f"Bearer {ada.token}"}, trust_env=False, timeout=PATIENCE
    ) as client:
        asked = GAME | {"seat": 0}
        answers = (client.post(f"{server.url}/api/workshop/house-move", json=asked) for _ in range(1000))
        assert any(answer.status_code == 429 for answer in answers)
    assert ask(bo) == "2"
