"""The exam that any game written as a State must pass, whoever wrote it."""

import json
import pickle
from random import Random

import pytest

from crosstable import CHANCE, IllegalMoveError, Record
from crosstable.games.kinds import describe_game
from crosstable.games.playout import sample_view
from crosstable.games.rules import WHOLE
from crosstable.games.state.state import plain
from crosstable.games.trial import tried
from crosstable.games.turns import MoveRequest, ResignRequest
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for, rules_without_code


def examine_state_game(game, games=2):
    """Raises AssertionError or CrosstableError unless it passes, with its fewest and its most seats."""
    assert tried(game) is game
    assert describe_game(game)["title"]
    assert game.rules.endswith(".")
    assert json.dumps(sample_view(game), default=vars)
    for seats in {game.seats[0], game.seats[-1]}:
        for seed in range(games):
            match = played_out(begun(game, seats, seed), Random(seed))
            assert match.outcome.describe(match.names).endswith(".")
            _check_followers(match)
            _check_states(_verified(game, match))
        assert played_out(begun(game, seats, seed), Random(seed)).log == match.log
        _check_resigning(game, seats)


def begun(game, seats, seed):
    started = Started(game.spec_for(seats, seed), tuple(Seat(f"P{n}") for n in range(seats)), seed)
    match = Match(rules_for(started, lambda _: game), started)
    match.begin(0)
    return match


def played_out(match, random):
    """Random moves, for which the seats know only their views, and those who move at once take any order."""
    while not match.outcome:
        seat = random.choice(match.movers)
        move = random.choice(match.view(seat)["legal_moves"])
        assert match.submit(seat, match.turn, MoveRequest(move), 0)[0].event.type in ("moved", "sealed")
    return match


def _verified(game, match):
    """The states of the record, once it has been through JSON."""
    record = Record.from_events(json.loads(Record(match.log).to_json())["events"])
    assert list(record.log) == match.log
    assert record.outcome == match.outcome
    return list(record.states(game))


def _check_followers(match):
    for seat in (*range(len(match.seats)), None):
        told = match.seen_by(seat)
        assert [entry.event.type for entry in told] == [entry.event.type for entry in match.log]
        assert told[0].event.seed is None
        for _, _, event in told:
            assert event.type != "sealed" or (event.move is None) == (event.seat != seat)
            assert seat is not None or not getattr(event, "legal_moves", ())
            assert event.narrate(match.names)
        follower = Match.from_log(rules_without_code(match.started), told)
        assert (follower.turn, follower.view(WHOLE)["state"]) == (match.turn, match.view(seat)["state"])


def _check_states(states):
    for state in states:
        assert bool(state.legal_moves) == (state.outcome is None)
        assert state.outcome or state.to_move != CHANCE
    for state in (states[0], states[len(states) // 2], states[-1]):
        copy = pickle.loads(pickle.dumps(state))
        assert (copy, hash(copy), plain(copy)) == (state, hash(state), plain(state))
        with pytest.raises(AttributeError):
            state.to_move = 0
        for nonsense in (-(10**9), True, 1.0, None, "", "no such move"):
            with pytest.raises(IllegalMoveError):
                state.play(nonsense)


def _check_resigning(game, seats):
    match = begun(game, seats, 0)
    if match.outcome:
        return
    match.submit(0, None, ResignRequest(), 0)
    played_out(match, Random(0))
    assert all(place < match.outcome.places[0] for place in match.outcome.places[1:])
    _verified(game, match)
