import json

import pytest

from tests.cli.in_process import crosstable, refusal


@pytest.fixture
def report(tmp_path):
    def run(definition, seconds=100):
        (tmp_path / "mine.toml").write_text(definition)
        return crosstable(
            tmp_path, "analyze", "mine.toml", "--seconds", seconds, "--memory", 8, "--games", 8
        ).stdout

    return run


def test_json_is_all_that_is_printed(tmp_path):
    finished = crosstable(tmp_path, "analyze", "notakto", "--json", "--seconds", "100", "--games", 8)
    found = json.loads(finished.stdout)
    assert (found["value"], found["win_in"], finished.stderr) == ("first", 6, "")
    assert [move for move, value in found["openings"].items() if value == "first"] == ["4"]
    assert set(found["strong_play"]["first"]) == {"mean", "low", "high"}
    assert found["measures"]["balance"]["games"] == 8


def test_openings_are_drawn_on_the_board_and_a_sentence_ends_the_report(report):
    shown = report('on_line = "mover-loses"\ntitle = "[red]\\u001b[2J"')
    assert shown.startswith("[red]\\x1b[2J\n\nWith best play the game is a draw.")
    assert "L L L\nL D L\nL L L" in shown
    assert "Drift as play gets stronger" in shown
    assert "proxies" in shown
    assert "for a tournament" in shown.splitlines()[-1]


def test_each_key_gets_a_board(report):
    shown = report('symbols = "either"')
    assert "the first player wins in 7 moves" in shown
    assert all(f"Playing {key}\nD D D\nD W D\nD D D" in shown for key in "OX")


def test_a_drop_is_shown_where_it_lands(report):
    assert ". . .\n. . W\nW W #" in report("gravity = true\nk = 2\nblocked = [8]")


def test_an_unproven_value_is_said_to_be_so(report):
    shown = report("size = [15, 15]\nk = 5", 0.01)
    assert "not proven in 0.01 seconds" in shown
    assert "First moves" not in shown


def test_a_mistake_is_one_sentence(tmp_path):
    assert "did you mean classic?" in refusal(tmp_path, "analyze", "clasic")
    assert "seconds must be finite and above 0" in refusal(tmp_path, "analyze", "classic", "--seconds", "0")
