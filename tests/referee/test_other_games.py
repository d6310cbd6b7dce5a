"""The referee runs a game that has no board: three or more seats, arrivals and departures."""

from dataclasses import dataclass, replace
from typing import ClassVar

import pytest

from crosstable import CrosstableError, Outcome
from crosstable.errors import RefusedError
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.spec import GameSpec
from crosstable.referee.codec import decode, decode_entry, encode_entry, encode_request
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.verification import verify


@dataclass(frozen=True)
class Take(Request):
    type = "take"
    count: int


@dataclass(frozen=True)
class Took(Event):
    type = "took"
    seat: int
    count: int

    def narrate(self, names):
        return f"{names[self.seat]} takes {self.count}."


@dataclass(frozen=True)
class Left(Event):
    type = "left"
    ends_turn = False
    seat: int
    reason: str


@dataclass(frozen=True)
class Arrived(Event):
    type = "arrived"
    ends_turn = False
    seat: int


@dataclass(frozen=True)
class Heap:
    stones: int = 6
    queue: tuple = (0, 1, 2)
    taken: tuple = (0, 0, 0)


class Stones(Rules):
    """Take one to three stones in turn. Whoever has most at the end wins."""

    requests: ClassVar = {"take": Take}
    events: ClassVar = {each.type: each for each in (Took, Left, Arrived)}
    spec = GameSpec("stones")

    def describe(self):
        return {}

    def start(self):
        return Heap()

    def awaited(self, state):
        return state.queue[0]

    def decide(self, state, seat, request, thought_ms=0):
        if not 1 <= request.count <= 3:
            raise RefusedError("greedy", "Take one to three.")
        return [Took(seat, min(request.count, state.stones))]

    def penalise(self, state, seat, fault):
        return [Left(seat, fault.reason)]

    def admit(self, state, seat, name, person):
        return [Arrived(seat)]

    def apply(self, state, event):
        match event:
            case Took(seat, count):
                taken = tuple(had + count * (each == seat) for each, had in enumerate(state.taken))
                return Heap(state.stones - count, (*state.queue[1:], seat), taken)
            case Left(seat):
                return replace(state, queue=tuple(each for each in state.queue if each != seat))
            case Arrived(seat):
                return replace(state, queue=(*state.queue, seat), taken=(*state.taken, 0))

    def cause(self, event):
        if isinstance(event, Took):
            return event.seat, Take(event.count)
        return (event.seat, Fault(event.reason)) if isinstance(event, Left) else None

    def view(self, state):
        return {"stones": state.stones}

    def outcome(self, state):
        places = tuple(1 + sum(other > own for other in state.taken) for own in state.taken)
        return None if state.stones else Outcome(places.index(1), "score", places=places, scores=state.taken)


@pytest.fixture
def match():
    match = Match(Stones(), Started(Stones.spec, tuple(Seat(name, move_time=25) for name in "ABC")))
    match.start_clock(0)
    return match


def take(match, count, now):
    entries = match.submit(match.awaited, match.turn, Take(count), now)
    match.start_clock(now)
    return [entry.event for entry in entries]


def test_a_whole_match_is_played_stored_recovered_and_verified(match):
    take(match, 1, now=1)
    match.join(Seat("D"), 2)
    match.fault(2, Fault("kicked"), 2)
    match.start_clock(2)
    take(match, 1, now=21)
    take(match, 1, now=22)
    take(match, 3, now=22)
    assert (match.outcome.places, match.view()["verdict"]) == ((2, 3, 4, 1), "D wins on points.")
    stored = [decode_entry(encode_entry(entry), Stones.events) for entry in match.log]
    recovered = Match.from_log(Stones(), stored)
    assert (recovered.state, recovered.names) == (match.state, list("ABCD"))
    verify(Stones(), stored)
    stored[1] = stored[1]._replace(event=Took(0, 4))
    with pytest.raises(CrosstableError, match="Event 2 could not have happened"):
        verify(Stones(), stored)


def test_an_arrival_leaves_the_turn_and_its_clock_alone(match):
    match.join(Seat("D"), 4)
    assert (match.turn, match.awaited, match.seconds_left(4)) == (1, 0, 21)


def test_a_departure_of_the_awaited_seat_starts_a_new_turn(match):
    match.fault(0, Fault("exited"), 4)
    assert (match.turn, match.awaited, match.seconds_left(4), match.outcome) == (2, 1, 25, None)


def test_a_late_request_brings_only_the_timeout(match):
    assert (match.deadline(0), match.tick(24.9)) == (25, [])
    assert take(match, 1, now=25) == [Left(0, "timeout")]


def test_the_rules_may_refuse_a_request_without_penalty(match):
    with pytest.raises(RefusedError, match="one to three"):
        take(match, 4, now=1)
    assert take(match, 3, now=2) == [Took(0, 3)]


def test_requests_cross_the_wire():
    assert decode(encode_request(Take(2)) | {"new": 1}, Stones.requests) == Take(2)
    with pytest.raises(CrosstableError, match="In take, count"):
        decode({"type": "take", "count": "many"}, Stones.requests)
    with pytest.raises(CrosstableError, match="did you mean take"):
        decode({"type": "tak"}, Stones.requests)
