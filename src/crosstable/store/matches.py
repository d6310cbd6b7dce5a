"""Queries on matches and their logs."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Ended, Entry, Started, cancellation
from crosstable.store.schema import match_events, matches, seats
from crosstable.tournaments.events import Entrant

_APPEND = insert(match_events)


def create(
    connection: Connection,
    match: str,
    holders: Sequence[Entrant],
    log: Sequence[Entry],
    place: Mapping[str, str | None],
) -> list[dict[str, Any]]:
    """If the match exists already, nothing changes and its stored events are returned."""
    if stored := events(connection, match):
        return stored
    started = log[0].event
    assert isinstance(started, Started)
    row = {"id": match, "game": started.game.name, **place}
    connection.execute(insert(matches), row | {"finished": False, "created_at": time.time()})
    connection.execute(
        insert(seats), [{"match_id": match, "seat": n, **vars(h)} for n, h in enumerate(holders)]
    )
    append(connection, match, log)
    return []


def join(connection: Connection, match: str, seat: int, holder: Entrant, entries: Sequence[Entry]) -> None:
    connection.execute(insert(seats).values(match_id=match, seat=seat, **vars(holder)))
    append(connection, match, entries)


def append(connection: Connection, match: str, entries: Sequence[Entry]) -> None:
    connection.execute(_APPEND, [{"match_id": match, "n": e.n, "body": encode_entry(e)} for e in entries])
    if isinstance(last := entries[-1].event, Ended):
        ending = {"finished": True, "winner": last.outcome.winner, "reason": last.outcome.reason}
        connection.execute(update(matches).where(matches.c.id == match).values(ending))


def events(connection: Connection, match: str) -> list[dict[str, Any]]:
    query = select(match_events.c.body).where(match_events.c.match_id == match).order_by(match_events.c.n)
    return list(connection.scalars(query))


def cancel(connection: Connection, match: str) -> None:
    """Ends a match that no table can continue. It needs no rules, which may be what failed."""
    stored = events(connection, match)
    if stored and stored[-1]["type"] != Ended.type:
        append(connection, match, [Entry(len(stored) + 1, 0, cancellation(len(holders(connection, match))))])


def unfinished(connection: Connection) -> list[Row[Any]]:
    """The newest first. One that belongs to a tournament has no `room`."""
    query = select(matches).filter_by(finished=False).order_by(matches.c.created_at.desc())
    return list(connection.execute(query))


def holders(connection: Connection, match: str) -> list[Entrant]:
    query = select(seats.c.identity, seats.c.name, seats.c.kind, seats.c.house_player)
    return [
        Entrant(*row) for row in connection.execute(query.filter_by(match_id=match).order_by(seats.c.seat))
    ]


def played_by(connection: Connection, identity: str, limit: int, offset: int) -> list[Row[Any]]:
    """The newest first. Each has the player's `seat` and `kind`, and the `opponent`'s name."""
    other = seats.alias()
    opponent = select(func.min(other.c.name)).where(
        other.c.match_id == matches.c.id, other.c.seat != seats.c.seat
    )
    query = select(matches, seats.c.seat, seats.c.kind, opponent.scalar_subquery().label("opponent"))
    query = query.join_from(seats, matches).where(seats.c.identity == identity)
    return list(connection.execute(query.order_by(matches.c.created_at.desc()).limit(limit).offset(offset)))


def tally(connection: Connection, identity: str) -> list[Row[Any]]:
    """A player's `games`, `wins` and `draws` in each `game`."""
    wins = func.count().filter(matches.c.winner == seats.c.seat).label("wins")
    draws = func.count().filter(matches.c.winner.is_(None)).label("draws")
    query = select(matches.c.game, func.count().label("games"), wins, draws).join_from(seats, matches)
    query = query.where(seats.c.identity == identity, matches.c.finished, matches.c.reason != "cancelled")
    return list(connection.execute(query.group_by(matches.c.game).order_by(matches.c.game)))
