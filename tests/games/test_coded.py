"""What the counts of the conformance suite do not reach: views, and games from other packages."""

import json
import os
import subprocess
import sys

import pytest

from crosstable import CrosstableError, load_game
from crosstable.games.board_rules import BoardRules
from crosstable.games.description import picks_of
from tests.games.figures import FIGURES
from tests.support.games import BOARD_GAMES, STATE_GAMES


def view_after(name, moves):
    rules = BoardRules(load_game(name))
    position = rules.start()
    for move in moves.split():
        position = position.play(move)
    return position, json.loads(json.dumps(rules.view(position)))


def test_every_known_game_is_registered():
    assert set(FIGURES) == set(BOARD_GAMES)


def test_ultimate_shows_its_small_boards_and_their_owners():
    # X completes a line in the first small board, and with it sends O to the bottom left one.
    _, view = view_after("ultimate", "9 27 10 30 2 6 19 57 18")
    assert [region["mark"] for region in view["regions"]] == ["x"] + [None] * 8
    assert view["regions"][5]["cells"] == [33, 34, 35, 42, 43, 44, 51, 52, 53]
    assert view["legal_moves"] == ["54", "55", "56", "63", "64", "65", "72", "73", "74"]


def test_ultimate_is_won_along_the_centres_of_three_owned_boards():
    position, view = view_after("ultimate", FIGURES["ultimate"]["samples"]["second"])
    owners = {region["cells"][4]: region["mark"] for region in view["regions"]}
    assert [owners[cell] for cell in position.outcome.line] == ["o", "o", "o"]


def test_sos_shows_scores_and_gives_the_scorer_another_move():
    position, view = view_after("sos", "0:S 2:S 6:S 8:S 4:O")
    assert (view["scores"], view["state"], position.to_move) == ([2, 0], "s.s.o.s.s", 0)


def test_vanishing_fades_the_marks_that_go_next():
    assert view_after("vanishing", "0 1 2 4 7")[1]["faded"] == [0]


def test_a_click_anywhere_in_a_column_picks_it():
    assert picks_of(load_game("gravity")) == list(range(7)) * 6
    assert picks_of(load_game("ultimate")) == list(range(81))


def test_names_are_forgiving_and_a_wrong_one_gets_the_nearest():
    assert load_game(" Order and_Chaos").name == "order-and-chaos"
    with pytest.raises(CrosstableError, match=r"did you mean ultimate\?"):
        load_game("ultimat")


def test_an_entry_point_adds_a_game_and_a_broken_one_harms_nothing(tmp_path):
    (tmp_path / "pairs.py").write_text("from crosstable import Game\ngame = Game('pairs', k=2, rules='Two.')")
    (tmp_path / "quits.py").write_text("raise SystemExit")
    metadata = tmp_path / "pairs-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: pairs\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(
        "[crosstable.games]\npairs=pairs:game\nquits=quits:game\nclassic=pairs:game\nalias=pairs:game\n"
    )

    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}

    def run(*arguments):
        command = [sys.executable, "-m", "crosstable", *arguments]
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    listing = run("games", "--json")
    assert {game["name"] for game in json.loads(listing.stdout)} == {
        *FIGURES,
        *STATE_GAMES,
        "pairs",
        "truckin",
    }
    assert [line.split(":")[0].split()[-1] for line in listing.stderr.splitlines()] == [
        "quits",
        "classic",
        "alias",
    ]
    script = "import crosstable; crosstable.play('pairs', ['random', 'random']).verify()"
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert "quits:game failed to load: SystemExit" in run("games", "quits").stderr
