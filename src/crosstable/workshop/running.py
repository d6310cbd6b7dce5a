"""The jobs that play one game, or show one again."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from crosstable.players.processes.seeding import seed_globals
from crosstable.referee.match import Match
from crosstable.referee.record import Record, rules_of
from crosstable.referee.views import narrated, view_of
from crosstable.replays.kinds import replayer_for
from crosstable.workshop.matches import RemotePlayer, WorkshopMatch
from crosstable.workshop.session import Job, Message, Session
from crosstable.workshop.transcripts import Transcript

_REVIEW_SECONDS = 1.0
# A report has the whole game, so after its first turns a quick game is reported only now and then.
_TURNS_ALWAYS_REPORTED, _SECONDS_BETWEEN_REPORTS = 10, 0.25


def run(
    session: Session,
    file: str,
    opponent: Mapping[str, str],
    seat: int,
    seats: int,
    start: Mapping[str, Any] | None = None,
) -> Job:
    """The opponent's `kind` is "house", "file", "hall" or "person". A person is joined by random bots.

    `start` has the `transcript` of an earlier game, and the number `n` of the event to go on from.
    """
    seed = start["transcript"]["seed"] if start else secrets.randbelow(2**32)
    seed_globals(seed)
    by_hand = seats > 1 and opponent["kind"] == "person"
    players = [session.bot(file)]
    for other in range(seats - 1):
        if by_hand and other:
            players.append("random")
        elif by_hand or opponent["kind"] == "hall":
            players.append(RemotePlayer(opponent["name"]))
        else:
            players.append(session.player(opponent))
    players.insert(seat, players.pop(0))
    match = WorkshopMatch(session.game, players, seed=seed, move_time=session.limits.move_time)
    if start:
        match.repeat(start["transcript"]["steps"], start["n"])
    referee, turns, reported = match.referee, 0, 0.0
    while not match.outcome:
        for mover in referee.movers:
            if isinstance(remote := players[mover], RemotePlayer):
                asked = {"type": "hall", "seat": mover, "transcript": Transcript.of(referee)}
                remote.move = yield _table(session, match, mover, asks=True) if by_hand else asked
        match.play_turn()
        turns += 1
        is_due = turns <= _TURNS_ALWAYS_REPORTED or time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS
        if is_due and not match.outcome:
            # The person has the first seat that the bot has not.
            yield _table(session, match, int(not seat)) if by_hand else session.replay(match.record, seat)
            reported = time.monotonic()
    yield from _finished(session, match.record, seat)


def show(session: Session, summary: Message) -> Job:
    yield from _finished(session, session.restored(summary), summary["seat"])


def _table(session: Session, match: WorkshopMatch, seat: int, *, asks: bool = False) -> Message:
    """What a person may know. A bot's prints could give its secrets away, so those wait for the end."""
    referee = match.referee
    return {
        "type": "table",
        "asks": asks,
        "seat": seat,
        "view": view_of(referee, viewer=seat),
        "events": narrated(referee.seen_by(seat), referee.names),
        "output": () if session.game.hides else match.record.output,
    }


def _finished(session: Session, record: Record, seat: int) -> Job:
    yield session.replay(record, seat)
    assert record.outcome is not None
    match = Match.from_log(rules_of(record, session.game), record.log)
    replayer = replayer_for(record.game)
    if record.outcome.places[seat] > 1 and (search := replayer.reviewer(match)):
        review = search(_REVIEW_SECONDS)
        oversight = None if review else replayer.oversight(match, seat)
        yield {"type": "review", "review": review, "oversight": oversight and asdict(oversight)}
