"""The referee and State games: chance, sealed moves, forfeits among many, and what each seat is told."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from crosstable import (
    CHANCE,
    CrosstableError,
    Game,
    IllegalMoveError,
    Outcome,
    Record,
    Setting,
    State,
    load_game,
)
from crosstable.errors import RefusedError
from crosstable.games.rules import WHOLE, Fault
from crosstable.games.turns import MoveRequest, ResignRequest
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for, rules_without_code
from crosstable.server.tables.visibility import Sight
from tests.support.games import STATE_GAMES


def begun(game, move_times, seed=1):
    game = load_game(game)
    seats = tuple(Seat(f"P{n}", move_time=seconds) for n, seconds in enumerate(move_times))
    started = Started(game.spec_for(len(seats), seed), seats, seed)
    match = Match(rules_for(started, lambda _: game), started)
    match.begin(0)
    return match


def move(match, seat, written, now=0):
    return match.submit(seat, match.turn, MoveRequest(str(written)), now)


def play_out(match, random, blunders=0):
    while not match.outcome:
        seat = random.choice(match.movers)
        move(
            match,
            seat,
            "oops" if random.random() < blunders else random.choice(match.view(seat)["legal_moves"]),
        )
    return match


def reloaded(match):
    return Record.from_events(json.loads(Record(match.log).to_json())["events"])


@pytest.mark.parametrize("name", STATE_GAMES)
def test_any_game_with_any_forfeits_is_recorded_judged_again_and_followed_without_its_code(name):
    game = load_game(name, **({"goal": 15} if name == "pig" else {}))
    for seed in range(8):
        match = play_out(begun(game, [None] * game.seats[-1], seed), Random(seed), blunders=0.05)
        record = reloaded(match)
        record.verify()
        assert list(record.log) == match.log
        assert list(record.states())[-1] == match.state.state
        follower = Match.from_log(rules_without_code(match.started), match.seen_by(1))
        assert (follower.turn, follower.view(WHOLE)["state"]) == (match.turn, match.view(1)["state"])


def test_a_record_with_a_luckier_roll_does_not_verify():
    match = play_out(begun(load_game("pig", goal=10), [None] * 2), Random(0))
    n = next(entry.n for entry in match.log if entry.event.type == "drawn" and entry.event.move != "6")
    match.log[n - 1] = match.log[n - 1]._replace(event=replace(match.log[n - 1].event, move="6"))
    with pytest.raises(CrosstableError, match=f"Event {n} differs from the referee's ruling"):
        reloaded(match).verify()


class Loaded(State):
    to_move = CHANCE
    side: str = ""

    def chances(self):
        return {"heads": 3, "tails": 1, "edge": 0}

    def after(self, move):
        return self.replace(side=move)

    def judge(self):
        return Outcome(int(self.side == "tails"), "score") if self.side else None


def test_chance_follows_its_weights():
    game = Game("loaded", Loaded, rules="")
    assert game.start().probabilities == {"heads": 0.75, "tails": 0.25}
    sides = Counter(begun(game, [None] * 2, seed).state.state.side for seed in range(2000))
    assert sides.keys() == {"heads", "tails"}
    assert 440 < sides["tails"] < 560


def test_chance_that_never_passes_the_turn_is_stopped():
    class Endless(Loaded):
        def judge(self):
            return None

    with pytest.raises(CrosstableError, match="Chance moved 1,000 times in a row"):
        begun(Game("endless", Endless, rules=""), [None] * 2)


def test_moves_made_at_once_come_in_any_order_and_stay_sealed_until_all_are_in():
    match = begun("goofspiel", [None] * 3)
    turn, known = match.turn, len(match.log)
    move(match, 2, 13)
    move(match, 0, 5)
    assert (match.turn, match.movers) == (turn, (1,))
    told = {seat: [entry.event.move for entry in match.seen_by(seat, known)] for seat in (0, 1, 2, None)}
    assert told == {0: [None, "5"], 1: [None, None], 2: ["13", None], None: [None, None]}
    with pytest.raises(RefusedError, match="not your turn"):
        move(match, 0, 6)
    move(match, 1, 1)
    assert match.seen_by(None, known)[3].event.moves == ("5", "1", "13")


def test_each_of_those_who_move_at_once_has_a_clock_from_the_same_moment():
    match = begun("goofspiel", [60, 5, 60])
    match.start_clock(0)
    move(match, 0, 1, now=2)
    match.start_clock(2)
    assert (match.deadline(3), match.seconds_left(3, mover=2)) == (5, 57)
    timeout, drawn = match.tick(5)
    assert (timeout.event.seat, timeout.event.reason, drawn.event.by_lot) == (1, "timeout", True)
    match.start_clock(5)
    assert (match.movers, match.deadline(5)) == ((2,), 60)
    move(match, 2, 1, now=59)
    reloaded(play_out(match, Random(0))).verify()


def test_one_of_three_who_forfeits_comes_last_whatever_the_lots_do_for_them():
    led = 0
    for seed in range(12):
        match = begun(load_game("goofspiel", cards=4), [None] * 3, seed)
        match.submit(0, None, ResignRequest(), 0)
        assert match.fault(0, Fault("timeout"), 0) == []
        outcome = play_out(match, Random(seed)).outcome
        assert outcome.places[0] == 3
        assert (outcome.places[1] < outcome.places[2]) == (outcome.scores[1] > outcome.scores[2])
        led += outcome.scores[0] == max(outcome.scores)
    assert led


def test_the_last_one_left_wins():
    match = begun("pig", [None] * 3)
    match.fault(2, Fault("crashed"), 0)
    match.fault(0, Fault("timeout"), 0)
    assert (match.outcome.winner, match.outcome.places) == (1, (2, 1, 2))


def test_an_illegal_move_tells_only_its_maker_what_was_legal():
    match = begun("phantom", [None] * 2)
    move(match, 0, 4)
    move(match, 1, 0)
    known = len(match.log)
    move(match, 0, 4)
    assert "the legal moves are 0, 1, 2, 3, 5" in match.seen_by(0, known)[0].event.detail
    assert {(e.detail, e.move) for e in (match.seen_by(s, known)[0].event for s in (1, None))} == {("", None)}


def test_the_log_is_whole_only_once_the_game_is_over():
    match = begun("kuhn", [None] * 2, seed=99)
    move(match, 0, "bet")
    assert Sight.of(match, None, 0).entries[0].event.seed is None
    assert Sight.of(match, None, 0).entries[-1].event.state["cards"] == [None, None]
    move(match, 1, "pass")
    assert Sight.of(match, None, 0).entries == match.log
    assert match.view(1)["state"]["cards"][0] is None


def test_without_its_code_a_whole_log_gives_nothing_away():
    matches = [begun("kuhn", [None] * 2, seed) for seed in range(6)]
    assert len({match.state.state.cards for match in matches}) > 1
    bare = [Match.from_log(rules_without_code(match.started), match.log) for match in matches]
    assert len({repr((each.seen_by(seat), each.view(seat))) for each in bare for seat in (0, None)}) == 1


def test_a_state_takes_moves_made_at_once_one_by_one_or_together():
    state = load_game("goofspiel", cards=3).start().play(2)
    first = state.play(3)
    assert (first.mover, first.sealed, first.points) == (1, (3,), (0, 0))
    assert first.play(1) == state.play((3, 1))
    assert first.play(1).points == (2, 0)
    with pytest.raises(IllegalMoveError, match="give a move for each"):
        state.play((3,))


def test_settings_are_read_as_they_are_typed_and_travel_with_the_record():
    game = load_game("pig", goal="7", seats=3)
    assert (game.settings, game.start().banked, load_game("pig").settings) == (
        {"goal": 7},
        (0, 0, 0),
        {"goal": 100},
    )
    record = reloaded(play_out(begun(game, [None] * 3), Random(0)))
    assert 7 <= max(list(record.states())[-1].banked) < 13


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"goal": 0}, "`goal` must be from 1 to 500, not 0"),
        ({"goal": True}, "`goal` must be from 1 to 500"),
        ({"goal": "ten"}, "`goal` must be from 1 to 500, not 'ten'"),
        ({"gaol": 5}, "no setting 'gaol'; did you mean goal"),
        ({"seats": 7}, "`seats` must be from 2 to 6"),
    ],
)
def test_a_wrong_setting_is_named(settings, complaint):
    with pytest.raises(CrosstableError, match=complaint):
        load_game("pig", **settings)


def test_a_board_game_takes_settings_too():
    game = Game("sized", rules="", settings={"mode": Setting("calm", ("calm", "wild"))})
    wild = load_game(game, mode="WILD")
    assert (wild.start().game.settings, wild == game) == ({"mode": "wild"}, False)
    reloaded(play_out(begun(wild, [None] * 2), Random(0))).verify(game)


def value_to_the_first(state, bets):
    """`bets` maps a card and the calls so far to the chance of a bet."""
    if state.outcome:
        return state.outcome.scores[0]
    odds = state.probabilities
    if not odds:
        bet = bets[state.cards[state.to_move] + "".join(call[0] for call in state.calls)]
        odds = {"bet": bet, "pass": 1 - bet}
    return sum(chance * value_to_the_first(state.play(move), bets) for move, chance in odds.items())


def test_a_hand_of_kuhn_is_worth_minus_an_eighteenth_under_kuhns_own_solution():
    first = {"J": 0, "Q": 0, "K": 0, "Jpb": 0, "Qpb": 1 / 3, "Kpb": 1}
    second = {"Jp": 1 / 3, "Qp": 0, "Kp": 1, "Jb": 0, "Qb": 1 / 3, "Kb": 1}
    assert value_to_the_first(load_game("kuhn").start(), first | second) == pytest.approx(-1 / 18)
