import pytest

from crosstable.errors import CrosstableError
from crosstable.tournaments.document import MAX_FILE_BYTES, load_export
from crosstable.tournaments.results import Pairing, RoundResults
from tests.tournaments.notation import document, read_results


def with_game(**fields):
    return {"players": [1, 2], "rounds": [{"games": [{"first": 1, "second": 2, "result": "draw", **fields}]}]}


def test_players_and_rounds_are_enough():
    assert read_results(with_game()) == ([1, 2], [RoundResults([Pairing(1, 2, "draw")], {})])


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        ([], "not an object"),
        ({"rounds": []}, "players: field required"),
        ({"players": [1], "rounds": [{"Games": []}]}, "rounds.1.games: field required"),
        (document("1>2", format="crosstable-record"), 'its "format" is not'),
        (document("1>2", version=3), "version 3; this Crosstable reads version 2, so upgrade it"),
        (document("1>2", "1>3", players=[1, 2]), "round 2 names player 3, who is not in players"),
        (document("1>2", players=[1, 2, 2]), "player 2 is listed twice"),
        (document("1>2 3>1"), "player 1 appears twice in round 1"),
        (document("1>2 2U"), "player 2 appears twice in round 1"),
        (document("1>1"), "player 1 appears twice in round 1"),
        ({"players": [1], "rounds": [{"round": 2, "games": []}]}, "round 2 stands where round 1 should be"),
        (with_game(result="1-0"), "rounds.1.games.1.result: input should be 'first_wins'.*not '1-0'"),
        (with_game(first=True), "first: input should be a number"),
        (with_game(game_points=[0.3, 1]), "multiple of 0.5"),
        (with_game(game_points=[float("nan"), 1]), "game_points"),
        ({"players": list(range(4097)), "rounds": []}, "at most 4096"),
        (document(*["1>2"] * 51), "at most 50"),
    ],
)
def test_a_damaged_document_is_refused_with_the_cause(damaged, cause):
    with pytest.raises(CrosstableError, match=cause):
        read_results(damaged)


@pytest.mark.parametrize("text", ['{"players": [1', "[" * 100_000], ids=["cut short", "too deep"])
def test_a_file_that_is_not_json(tmp_path, text):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(CrosstableError, match="not valid JSON"):
        load_export(tmp_path / "run.json")


def test_a_file_past_the_limit(tmp_path):
    with (tmp_path / "run.json").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(CrosstableError, match="larger than the limit"):
        load_export(tmp_path / "run.json")
