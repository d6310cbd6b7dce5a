"""Where a trucker's money and time went."""

import re
from collections import Counter

import pytest

from crosstable import play
from crosstable.games.truckin.accounts import MONEY, TIME, accounts, waste
from crosstable.games.truckin.events import StartTurn
from crosstable.games.truckin.world import Lot
from crosstable.referee.record import rules_of
from crosstable.truckin import Truckin
from tests.cli.in_process import crosstable
from tests.truckin.chaos import played
from tests.truckin.scene import position, stop
from tests.truckin.test_trucker import trucker

SEEDS = range(12)


def accounts_in(match):
    return accounts(match.rules.start(), (entry.event for entry in match.log))


def after(script, *stops, **arrangement):
    """Those of a truck that follows the script and leaves, but for its first and last cash."""

    def take_turn(self):
        script(self)
        self.leave()

    record = play(Truckin.from_world(position(*stops, **arrangement)), [trucker(take_turn)], seed=1)
    (books,) = accounts(rules_of(record).start(), (entry.event for entry in record.log))
    money = {line: amount for line, amount in books.money.items() if amount and line not in ("start", "out")}
    return money, dict(books.time)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_money_adds_up_to_the_score_and_the_time_to_what_was_used(seed):
    match, _ = played(seed)
    books, events = accounts_in(match), [entry.event for entry in match.log]
    assert tuple(each.money.total() for each in books) == match.outcome.scores
    for seat, (each, truck) in enumerate(zip(books, match.state.trucks, strict=True)):
        if match.state.settings.in_rounds:
            # A truck may be removed in a turn in which it has done nothing yet.
            unspent = events.count(StartTurn(seat)) - each.time.total()
            assert unspent in ((0, 1) if truck.status == "removed" else (0,))
        elif seat < len(match.started.seats):  # A newcomer starts from the others' time.
            assert each.time.total() == truck.time_used


def test_these_games_use_every_line():
    books = [each for seed in SEEDS for each in accounts_in(played(seed)[0])]
    assert {line for each in books for line, amount in each.money.items() if amount} == set(MONEY)
    assert {use for each in books for use in each.time} == set(TIME)


def test_goods_count_at_their_cost_under_what_became_of_them():
    def script(self):
        self.buy(3), self.move(by=2), self.sell(quantity=2), self.sell(1, 5), self.end_turn()

    money, time = after(script, stop(10, "H&J Saws"), stop(12, "BillsTools"))
    assert money == {"sales": 4_000, "sold": -880, "unsold": -440, "fines": -1_268}
    assert time == {"trading": 2, "driving": 1, "failed": 1, "passed": 1}


def test_a_bandit_costs_cash_and_what_the_luxuries_cost():
    def script(self):
        self.buy(1), self.move(by=1)

    money, _ = after(script, stop(10, "Debby Dmds"), bandits=[11], cargo=(Lot("Saw", 1),))
    assert money == {"bandits": -3_600 - 1_280}


def test_a_turn_of_the_round_game_counts_once_and_its_end_is_no_pass():
    def script(self):
        self.buy(1), self.move(by=1), self.end_turn()
        self.move(by=1), self.end_turn()
        self.end_turn()

    _, time = after(script, stop(10, "H&J Saws"), settings={"game_type": "rounds", "bandits": 0})
    assert time == {"trading": 1, "driving": 1, "passed": 1}


def test_only_much_waste_is_told():
    assert waste(Counter(), "tick") is None
    assert waste(Counter(driving=70, waiting=10, passed=20), "tick") is None
    assert waste(Counter(driving=70, failed=29, missed=1), "tick") == (
        "It wasted 30 of its 100 ticks (30%): 29 on failed requests and 1 on missed turns."
    )


def test_play_and_replay_show_the_accounts(tmp_path):
    (tmp_path / "idle.py").write_text(
        "from crosstable.truckin import Trucker\nclass Idle(Trucker):\n def take_turn(self): self.end_turn()"
    )
    settings = ["--set", "duration=20", "--set", "bandits=0", "--record", "game.json"]
    for command in (["play", "truckin", "idle.py", "highroller", *settings], ["replay", "game.json"]):
        shown = crosstable(tmp_path, *command).stdout
        assert re.search(r"^Final cash +\$10,000 ", shown, re.MULTILINE)
        assert re.search(r"^Passes +10 ", shown, re.MULTILINE)
        assert "Idle: It wasted 10 of its 10 ticks (100%): 10 on passes. Each return" in shown
        assert "highroller: It wasted" not in shown
