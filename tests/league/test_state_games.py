"""Leagues of games with chance, secrets and more seats, and of coded games that go wrong."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import pytest

from crosstable import CrosstableError, Record
from crosstable.league.exports import save_report
from crosstable.league.journal import SECRET, open_journal
from crosstable.league.planning import plan_league
from tests.cli.in_process import crosstable
from tests.league.leagues import bot, by_command, in_process, standing, write
from tests.players.processes import EXAMPLES

PICK = """
from crosstable import Game, Outcome, State

class Pick(State):
    picks: tuple = ()

    def moves(self, seat):
        return [1, 2, 3]

    def after(self, move):
        return self.replace(picks=(*self.picks, move), to_move=(self.to_move + 1) % self.seats)

    def judge(self):
        if len(self.picks) == self.seats:
            places = tuple(1 + sum(other < own for other in self.picks) for own in self.picks)
            winner = places.index(1) if places.count(1) == 1 else None
            return {}

game = Game("pick", Pick, seats=range(2, 4), rules="The lowest number wins.")
"""
PICKERS = {f"{name}.py": bot(number) for number, name in enumerate(["one", "two", "three"], 1)}


def spy(log, what):
    note = f"def note(what):\n    with open({str(log)!r}, 'a') as file:\n        print(what, file=file)"
    return bot(f"note({what}) or legal_moves[0]", note)


@pytest.mark.parametrize("heat_size", [None, 3])
@pytest.mark.parametrize("scores", [(), "self.picks"])
def test_points_come_from_places_whatever_the_scores(tmp_path, heat_size, scores):
    write(
        tmp_path,
        PICKERS | {"pick.py": PICK.format(f"Outcome(winner, 'low', places=places, scores={scores})")},
    )
    length = {"boards": 1} if heat_size else {"games": 2}
    report, _ = in_process("pick.py", *PICKERS, heat_size=heat_size, **length)
    assert [(each.name, each.share) for each in report.standings] == [("one", 1), ("two", 0.5), ("three", 0)]
    assert [each.mean_score for each in report.standings] == ([1, 2, 3] if scores else [None] * 3)


def test_a_field_that_does_not_divide_still_fills_every_heat():
    game = str(EXAMPLES / "liars_dice.py")
    for players in range(3, 9):
        sittings = list(plan_league(game, ["random"] * players, boards=1).sittings())
        assert all(len(set(each.players)) == len(each.players) == 3 for each in sittings)
        assert {n for each in sittings for n in each.players} == set(range(players))
        assert len(sittings) == -(-players // 3)
    gauntlet = plan_league(game, ["random"] * 3, gauntlet=["mcts"], boards=1)
    assert [(each.players[0], len(each.players)) for each in gauntlet.sittings()] == [(0, 3)] * 2


@pytest.mark.parametrize(
    ("game", "players", "options", "words"),
    [
        ("kuhn", ["random"] * 5, {"heat_size": 5}, "takes"),
        ("classic", ["random"] * 3, {"heat_size": 3}, "takes two players"),
        ("kuhn", ["random"] * 2, {"settings": {"seats": 3}}, "too few to fill one"),
        ("kuhn", ["random"] * 3, {"heat_size": 3, "games": 2}, "set by --boards"),
        ("pig", ["random"] * 2, {"opening_moves": 2}, "no --opening-moves"),
        ("pig", ["random", "greedy"], {}, "board"),
    ],
)
def test_a_mistake_is_named_before_any_game(game, players, options, words):
    with pytest.raises(CrosstableError, match=words):
        plan_league(game, players, **options)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("pig", ["random"] * 2, {"games": 30, "settings": {"goal": 20}}),
        ("truckin", ["peddler", "highroller"], {"boards": 2, "settings": {"duration": 60}}),
    ],
)
def test_chance_is_secret_unless_a_seed_is_given(game, players, options):
    def results(out, **more):
        report, played = in_process(game, *players, out=out, **options, **more)
        return [each.mean_score for each in report.standings], played

    first, games = results("one")
    assert results("one") == (first, 0)
    assert results("other")[0] != first
    seeded = results("one", seed=0)
    assert (seeded, seeded[1]) == (results("other", seed=0), games)
    assert results("one")[0] == first


def test_fresh_draws_another_secret():
    secrets = []
    for fresh in (False, False, True):
        with open_journal(Path("out"), fresh=fresh):
            secrets.append(Path("out", SECRET).read_text())
    assert secrets[0] == secrets[1] != secrets[2]


def test_results_from_before_there_were_secrets_are_kept():
    options = {"boards": 1, "settings": {"duration": 20}}
    in_process("truckin", "peddler", "traveler", **options)
    header, line = Path("out/league-results.jsonl").read_text().splitlines()
    old = {name: json.loads(line)[name] for name in ("key", "rounds", "scores", "repeated", "faults", "idle")}
    Path("out/league-results.jsonl").write_text(f"{header}\n{json.dumps(old)}\n")
    Path("out", SECRET).unlink()
    assert [in_process("truckin", "peddler", "traveler", seed=seed, **options)[1] for seed in (None, 0)] == [
        0,
        0,
    ]


def test_no_two_games_of_a_sitting_share_a_deal(tmp_path):
    write(tmp_path, {"spy.py": spy(tmp_path / "seen", "(state['seat'], state['prize'])")})
    in_process("goofspiel", "spy.py", "random", "random", heat_size=3, boards=2, seed=1)
    prizes = [line.split()[1] for line in (tmp_path / "seen").read_text().splitlines()]
    orders = Counter(tuple(prizes[first : first + 12]) for first in range(0, len(prizes), 12))
    assert list(orders.values()) == [1] * 6


@pytest.mark.slow
def test_a_game_whose_code_fails_scores_nobody(tmp_path):
    """It fails too rarely for the trial at loading to notice."""
    failing = PICK.format(
        "Outcome(winner, 'low', places=places, scores=[1 / (self.picks != (777, 777))] * self.seats)"
    )
    failing = failing.replace("[1, 2, 3]", "range(1, 5000)")
    fickle = bot("777 if next(calls) == 3 else 2", "import itertools\ncalls = itertools.count(1)")
    write(tmp_path, {"pick.py": failing, "fickle.py": fickle, "same.py": bot(777), "twin.py": bot(777)})
    report, _ = in_process("pick.py", "fickle.py", "same.py", games=6)
    assert [(each.name, each.won, each.lost, each.faults) for each in report.standings] == [
        ("fickle", 4, 0, []),
        ("same", 0, 4, []),
    ]
    assert report.games == 4
    assert "In all, 2 games counted for nobody." in report.notes[0]
    assert "game pick failed, so nobody is scored: ZeroDivisionError" in report.notes[0]
    with pytest.raises(CrosstableError, match="no game to rate same and twin by"):
        in_process("pick.py", "same.py", "twin.py", games=2)


@pytest.mark.parametrize("game", ["phantom", "reversi"])
def test_a_fault_is_kept_as_a_record_that_replays(tmp_path, game):
    write(
        tmp_path,
        {
            "wrong.py": bot(
                "legal_moves[0] if next(calls) % 3 else 99", "import itertools\ncalls = itertools.count(1)"
            )
        },
    )
    report, _ = in_process(game, "wrong.py", "random", games=2)
    (fault,) = standing(report, "wrong").faults
    assert (fault.reason, fault.games) == ("illegal_move", 2)
    Record.load(Path("out", fault.record)).verify()
    assert "illegal move" in crosstable(tmp_path, "replay", f"out/{fault.record}", "--verify").stdout
    assert "report.html" in save_report(report, Path("out"))


@pytest.mark.slow
def test_the_command_plays_heats_and_repeats_them_from_a_seed(tmp_path):
    write(tmp_path, {"bets.py": bot("'bet'"), "crashes.py": bot("1 / 0")})
    players = ("bets.py", "crashes.py", "random", "random")
    report = by_command(tmp_path, "kuhn", *players, "--heat-size", "3", "--boards", "6", "--seed", "6")
    assert report == asdict(in_process("kuhn", *players, heat_size=3, boards=6, seed=6)[0])
    last = report["standings"][-1]  # Who comes first depends on the cards.
    assert (last["name"], last["won"], last["drawn"]) == ("crashes", 0, 0)
    assert "Mean chips" in Path("league-kuhn/ratings.csv").read_text()


def test_a_game_that_everyone_forfeits_is_a_loss_for_all(tmp_path):
    second_move_fails = bot("legal_moves[0] if len(legal_moves) == FULL else 1 / 0", "FULL = 13")
    write(tmp_path, {"ada.py": second_move_fails, "bob.py": second_move_fails})
    report, _ = in_process("goofspiel", "ada.py", "bob.py", games=2)
    assert "never made a move" not in " ".join(report.notes)
    assert [(each.won, each.drawn, each.lost) for each in report.standings] == [(0, 0, 2)] * 2


def test_a_forfeit_adds_nothing_to_the_games_own_scores(tmp_path):
    game = PICK.format("Outcome(winner, 'score', places=places, scores=[10] * self.seats)")
    write(tmp_path, {"pick.py": game, **PICKERS, "four.py": bot(4)})
    report, _ = in_process("pick.py", "one.py", "two.py", "four.py", games=2)
    assert {each.name: each.mean_score for each in report.standings} == {"one": 5, "two": 5, "four": 0}
