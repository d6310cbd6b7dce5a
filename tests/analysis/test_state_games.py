"""Exact chances and sampled rates of `State` games."""

import json
from math import inf
from typing import Any

import pytest

from crosstable import CHANCE, CrosstableError, Game, Outcome, State, load_game
from crosstable.analysis.exact import InexactError, StateGraph
from crosstable.analysis.kinds import analyzer_for
from crosstable.search.work import finish
from tests.cli.in_process import crosstable, refusal

FEW = ("--seconds", 600, "--games", 20, "--simulations", 5)


class Doubles(State):
    """By turns, each tosses two loaded coins, and wins with two heads."""

    tosser: int = 0
    coins: tuple[str, ...] = ()
    to_move: Any = 0

    def moves(self, seat):
        return ["toss", "wait"]

    def chances(self):
        return {"heads": 1, "tails": 2}

    def after(self, move):
        if move in ("toss", "heads"):
            return self.replace(to_move=CHANCE, coins=self.coins + (move,) * (move == "heads"))
        return self.replace(tosser=1 - self.tosser, to_move=1 - self.tosser, coins=())

    def judge(self):
        return Outcome(self.tosser, "heads") if len(self.coins) == 2 else None


class CountedDoubles(Doubles):
    def judge(self):
        return Outcome(1, "late") if self.moves_made == 2 else super().judge()


def exact(game, megabytes=100):
    return finish(StateGraph(game, megabytes).first_win_chance(), inf)


@pytest.mark.parametrize(
    ("goal", "chance"), [(10, 0.709424), pytest.param(20, 0.615559, marks=pytest.mark.slow)]
)
def test_pig_has_its_published_value(tmp_path, goal, chance):
    shown = crosstable(tmp_path, "analyze", "pig", "--set", f"goal={goal}", *FEW, "--json")
    report = json.loads(shown.stdout)
    assert report["first_win_chance"] == pytest.approx(chance, abs=5e-7)
    assert (report["inexact"], report["settings"], report["seats"]) == (None, {"goal": goal}, 2)


@pytest.mark.parametrize(
    ("rules", "max_moves", "chance"),
    [(Doubles, None, 9 / 17), (Doubles, 4, 1 / 9 + (8 / 9) ** 2 / 9), (CountedDoubles, None, 1 / 9)],
)
def test_cycles_draws_in_a_row_and_the_count_of_moves_are_all_heeded(rules, max_moves, chance):
    assert exact(Game("doubles", rules, rules="Toss.", max_moves=max_moves)) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("kuhn", {}, "secrets"),
        ("phantom", {}, "secrets"),
        ("goofspiel", {"cards": 2}, "at once"),
        ("pig", {"seats": 3, "goal": 2}, "three or more"),
        ("pig", {}, "--memory"),
    ],
)
def test_no_exact_answer_is_claimed_where_there_is_none(name, settings, words):
    with pytest.raises(InexactError, match=words):
        exact(load_game(name, **settings), megabytes=0.1)


def test_running_out_of_time_is_said():
    verdict = analyzer_for(game := load_game("pig")).analyze(game, 0.05)
    assert (verdict.first_win_chance, verdict.strong_play) == (None, None)
    assert "--seconds allows more" in verdict.inexact


def test_sampled_rates_hold_the_true_ones(tmp_path):
    """At random, kuhn's first seat wins 9 hands in 16, and an eighth of a chip a hand."""
    report = json.loads(crosstable(tmp_path, "analyze", "kuhn", *FEW, "--json").stdout)
    rates = report["random_play"]
    assert (report["first_win_chance"], rates["games"], rates["first"]) == (None, 200, rates["wins"][0])
    assert rates["first"]["low"] < 9 / 16 < rates["first"]["high"]
    assert rates["scores"][1]["low"] < -1 / 8 < rates["scores"][1]["high"]


def test_the_report_labels_what_is_sampled(tmp_path):
    shown = crosstable(tmp_path, "analyze", "kuhn", "--set", "seats=3", *FEW).stdout
    assert (
        "For 3 players. There is no exact answer, as the game has secrets. The rates below are sampled."
        in shown
    )
    assert "Mean chips" in shown
    assert "Truckin' has no analysis" in refusal(tmp_path, "analyze", "truckin")


def test_a_game_whose_code_fails_gets_a_sentence():
    class Broken(Doubles):
        def chances(self):
            return 1 / 0

    game = Game("broken", Broken, rules="Toss.")
    with pytest.raises(CrosstableError, match="The code of broken failed: ZeroDivisionError"):
        analyzer_for(game).analyze(game, 600)
