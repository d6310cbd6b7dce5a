"""Queries on matches and their logs."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Ended, Entry, Started
from crosstable.store.schema import match_events, matches, seats
from crosstable.tournaments.events import Entrant

_APPEND = insert(match_events)


def create(
    connection: Connection,
    match: str,
    holders: Sequence[Entrant],
    log: Sequence[Entry],
    tournament: str | None,
    room: str | None,
) -> list[dict[str, Any]]:
    """If the match exists already, nothing changes and its stored events are returned."""
    if stored := events(connection, match):
        return stored
    started = log[0].event
    assert isinstance(started, Started)
    row = {"id": match, "game": started.game.name, "tournament_id": tournament, "room": room}
    connection.execute(insert(matches), row | {"finished": False, "created_at": time.time()})
    connection.execute(insert(seats), [{"match_id": match, "seat": n, **vars(h)} for n, h in enumerate(holders)])
    append(connection, match, log)
    return []


def append(connection: Connection, match: str, entries: Sequence[Entry]) -> None:
    connection.execute(_APPEND, [{"match_id": match, "n": e.n, "body": encode_entry(e)} for e in entries])
    if isinstance(last := entries[-1].event, Ended):
        ending = {"finished": True, "winner": last.outcome.winner, "reason": last.outcome.reason}
        connection.execute(update(matches).where(matches.c.id == match).values(ending))


def events(connection: Connection, match: str) -> list[dict[str, Any]]:
    query = select(match_events.c.body).where(match_events.c.match_id == match).order_by(match_events.c.n)
    return list(connection.scalars(query))


def unfinished(connection: Connection, tournament: str | None) -> list[Row[Any]]:
    """The id and room of a tournament's matches in progress, or of those that belong to none."""
    query = select(matches.c.id, matches.c.room).filter_by(finished=False, tournament_id=tournament)
    return list(connection.execute(query))


def holders(connection: Connection, match: str) -> list[Entrant]:
    query = select(seats.c.identity, seats.c.name, seats.c.kind, seats.c.house_player)
    return [Entrant(*row) for row in connection.execute(query.filter_by(match_id=match).order_by(seats.c.seat))]
