import json

import pytest

from tests.cli.in_process import crosstable, refusal
from tests.tournaments.notation import HELD, HELD_FIGURES, document

NAMED = document("1>2 3U", "3=1 2Z", names=["Ada Lovelace", "[red]Bo\x1b[2J", "1"])


@pytest.fixture
def standings(tmp_path):
    def run(results, *options, fails=False):
        (tmp_path / "run.json").write_text(json.dumps(results), encoding="utf-8-sig")
        arguments = (tmp_path, "standings", "run.json", *options)
        return refusal(*arguments) if fails else crosstable(*arguments).stdout

    return run


def test_json_is_worked_out_from_the_rounds_alone(standings):
    rows = json.loads(standings(document(*HELD, standings=[{"player": 10, "rank": 1}]), "--json"))
    keys = ("rank", "player", "points", "sonneborn_berger", "buchholz", "buchholz_cut1")
    expected = [(rank, player, *figures) for rank, (player, figures) in enumerate(HELD_FIGURES.items(), 1)]
    assert [tuple(row[key] for key in keys) for row in rows] == expected


def test_the_table_shows_names_as_text(standings):
    assert standings(NAMED).splitlines()[3].split()[:4] == ["3", "2", "[red]Bo\\x1b[2J", "0"]


@pytest.mark.parametrize(("typed", "player"), [("ada lovelace", 1), ("1", 1), ("3", 3)])
def test_a_player_is_found_by_name_or_number(standings, typed, player):
    found = json.loads(standings(NAMED, "--player", typed, "--json"))
    assert (found["player"], len(found["rounds"])) == (player, 2)


def test_a_players_tie_breaks_opponent_by_opponent(standings):
    lines = [" ".join(line.split()) for line in standings(document(*HELD), "--player", "4").splitlines()]
    assert lines[0] == "Player 4 (no. 4) is ranked 3 with 3.5 points."
    assert lines[4:6] == ["1 Player 12 win 1 3 3", "2 half-point bye 0.5 2.5 (cut) 1.25"]
    assert lines[-2].startswith("Round 1: The opponent has 2 points, adjusted to 3")


@pytest.mark.parametrize(
    ("results", "typed", "message"),
    [
        (NAMED, "Ada Lovelase", "did you mean Ada Lovelace"),
        (NAMED, "9", "leave out --player"),
        (document("1>2", names=["Bo", "bo"]), "Bo", "Players 1 and 2 are all called"),
        (document("1>2 2U"), "1", "run.json is damaged: player 2 appears twice"),
    ],
)
def test_errors_name_the_cause(standings, results, typed, message):
    assert message in standings(results, "--player", typed, fails=True)
