"""A class that an earlier release stored can be erased."""

from crosstable.store import schema
from crosstable.store.engines import opened
from tests.release.test_stored import hall, store  # noqa: F401 (fixtures)
from tests.release.test_stored import test_every_game_of_a_hall_verifies as every_game_verifies


def test_every_player_of_a_hall_is_erased_and_its_games_still_verify(hall):  # noqa: F811
    def found(names):
        with opened(hall.database) as engine, engine.connect() as connection:
            rows = str([connection.execute(table.select()).all() for table in schema.metadata.sorted_tables])
        return [name for name in names if repr(name) in rows]

    players = [each for each in hall.director.call("GET", "/people") if each["role"] == "player"]
    names = [each[key] for each in players for key in ("name", "real_name", "student_id") if each[key]]
    assert found(names) == names
    hall.director.call("POST", "/erase", json={"what": "class"})
    for player in players:
        if not player["real_name"]:
            hall.director.call("POST", "/erase", json={"what": "account", "name": player["name"]})
    assert found(names) == []
    every_game_verifies(hall)
