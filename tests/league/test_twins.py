"""Identical files score alike, whatever they are called."""

import pytest

from tests.league.leagues import bot, in_process, write

TWINS = ("ada", "heidi", "zed")
DETERMINISTIC = bot("legal_moves[len(legal_moves) // 2]")
# It draws from every generator, and remembers its earlier games.
ERRATIC = bot(
    "legal_moves[(next(calls) + START + random.randrange(9) + self.random.randrange(9)) % len(legal_moves)]",
    "import itertools, random\ncalls = itertools.count()\nSTART = random.randrange(9)",
)


def results_of_twins(report):
    return {(each.won, each.drawn, each.mean_score) for each in report.standings if each.name in TWINS}


@pytest.mark.parametrize(
    ("game", "source", "options"),
    [
        ("gravity", DETERMINISTIC, {"opening_moves": 2}),
        ("kuhn", ERRATIC, {"games": 20}),
        ("kuhn", ERRATIC, {"heat_size": 3, "boards": 2}),
    ],
    ids=["board", "cards", "heats"],
)
def test_in_a_gauntlet(tmp_path, game, source, options):
    write(tmp_path / "twins", {f"{name}.py": source for name in TWINS})
    report, _ = in_process(game, "random", "random", gauntlet=["twins"], **options)
    assert len(results_of_twins(report)) == 1


def test_in_a_round_robin(tmp_path):
    write(tmp_path / "twins", {f"{name}.py": DETERMINISTIC for name in TWINS})
    assert len(results_of_twins(in_process("gravity", "twins", "random", "greedy")[0])) == 1
