"""Pairs of unfinished games that look the same to one seat, found by a seeded search.

What a seat may know is worked out here from the game's own `seen_by` and `move_seen_by`, not by the referee.
"""

from random import Random
from typing import NamedTuple

from crosstable import CHANCE
from crosstable.games.state.state import plain
from crosstable.games.turns import MoveRequest
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for


class Script(NamedTuple):
    """A game to play: its secret seed, each seat with its move, and the events that follow the start."""

    seed: int
    moves: list
    events: list


def find_twins(game, seats, viewer):
    """Of the pairs that were tried, the one whose logs differ in most events, and then the longest."""
    random, found = Random(f"{game.name} {viewer}"), []
    for attempt in range(6):
        first = play(game, seats, random, seats + attempt % 3, forfeits=seats > 2 and attempt % 2)
        known = knowledge(game, seats, viewer, first)
        for _ in range(25):
            second = play(game, seats, random, len(first.moves), like=first)
            if knowledge(game, seats, viewer, second) == known:
                found.append((first, second))
    return max(found, key=lambda pair: (differences(*pair), pair[0].seed != pair[1].seed, len(pair[0].moves)))


def differences(first, second):
    return sum(one != other for one, other in zip(first.events, second.events, strict=True))


def play(game, seats, random, length, like=None, forfeits=False):
    """It stops short of the end. A twin keeps much of the game that it is `like`."""
    seed = like.seed if like and random.random() < 0.5 else random.getrandbits(128)
    started = Started(game.spec_for(seats, 0), tuple(Seat(str(n)) for n in range(seats)), seed)
    match, moves = Match(rules_for(started), started), []
    match.begin(0)
    events = [entry.event for entry in match.log[1:]]
    for step in range(length):
        seat, move = like.moves[step] if like else (random.choice(match.movers), None)
        if not (legal := match.view(seat).get("legal_moves")):
            break
        if (forfeits and step == length - 1) or str(move).startswith("junk"):
            move = f"junk {random.randrange(2)}"
        elif move not in legal or random.random() < 0.3:
            move = random.choice(legal)
        entries = match.submit(seat, match.turn, MoveRequest(move), 0)
        if match.outcome:
            break
        moves.append((seat, move))
        events += [entry.event for entry in entries]
    return Script(seed, moves, events)


def knowledge(game, seats, viewer, script):
    if game.kind != "state":
        return script.events
    state, known = game.start(seats), []

    def learnt(mover, written):
        moves = state.probabilities if mover == CHANCE else state.moves(mover)
        move = next(each for each in moves if str(each) == written)
        return move if mover == viewer else state.replace(to_move=mover).move_seen_by(viewer, move)

    for event in script.events:
        seat = getattr(event, "seat", CHANCE)
        known.append((event.type, seat))
        if event.type == "sealed":
            known.append(event.move if seat == viewer else None)
        elif event.type == "forfeited":
            is_open = not game.hides and not isinstance(state.to_move, tuple)
            known.append(event.move if seat == viewer or is_open else None)
        elif event.type == "revealed":
            known.append(list(map(learnt, event.seats, event.moves)))
            state = state.play(event.moves)
        elif event.type != "set_up":
            known.append(learnt(seat, event.move))
            state = state.play(event.move)
        known.append((state.to_move, plain(state.seen_by(viewer))))
    return known
