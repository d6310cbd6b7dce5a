"""Queries on matches and their logs."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, case, func, insert, select, update

from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Ended, Entry, cancellation
from crosstable.referee.verification import start_of
from crosstable.store.schema import match_events, matches, seats
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.run import GONE, LEAVING

_EXISTING = select(matches.c.id).where(matches.c.id.in_(bindparam("ids", expanding=True)))
_ADD_MATCH, _ADD_SEAT, _APPEND = insert(matches), insert(seats), insert(match_events)
_END = update(matches).where(matches.c.id == bindparam("match"))
_CHANGE_SEAT = update(seats).where(
    seats.c.match_id == bindparam("match"), seats.c.seat == bindparam("number")
)
_ABSENT = ~seats.c.sat & seats.c.house_bot.is_(None)
_WON = matches.c.winner == seats.c.seat
_RESULT = case(
    (~matches.c.finished, "playing"),
    (matches.c.reason == "cancelled", "cancelled"),
    (matches.c.reason.in_(GONE) & _ABSENT, "forfeit_loss"),
    (matches.c.reason.in_(LEAVING) & _WON, "forfeit_win"),
    (matches.c.reason.in_([*LEAVING, "abandoned"]), "forfeit_loss"),
    (_WON, "win"),
    (seats.c.place == 1, "draw"),
    else_="loss",
).label("result")


class NewMatch(NamedTuple):
    """`place` has its tournament_id, room and room_setup."""

    match: str
    holders: Sequence[Entrant]
    log: Sequence[Entry]
    place: Mapping[str, object]


class Addition(NamedTuple):
    """`sitters` are the seats that have been taken for the first time."""

    match: str
    entries: Sequence[Entry]
    sitters: Collection[int] = ()


def create(connection: Connection, wanted: list[NewMatch]) -> list[list[dict[str, Any]]]:
    """For a match that exists already nothing changes, and the answer is its stored events."""
    existing = set(connection.scalars(_EXISTING, {"ids": [each.match for each in wanted]}))
    if new := [each for each in wanted if each.match not in existing]:
        unplayed = {"finished": False, "created_at": time.time()}
        connection.execute(
            _ADD_MATCH,
            [{"id": m.match, "game": start_of(m.log).game.name, **m.place, **unplayed} for m in new],
        )
        connection.execute(
            _ADD_SEAT, [_seat(m.match, seat, holder) for m in new for seat, holder in enumerate(m.holders)]
        )
        append(connection, [Addition(each.match, each.log) for each in new])
    return [events(connection, each.match) if each.match in existing else [] for each in wanted]


def join(connection: Connection, match: str, seat: int, holder: Entrant, entries: Sequence[Entry]) -> None:
    connection.execute(_ADD_SEAT, _seat(match, seat, holder))
    append(connection, [Addition(match, entries)])


def append(connection: Connection, additions: list[Addition]) -> list[None]:
    rows, sat, endings, places = [], [], [], []
    for match, entries, sitters in additions:
        rows += [{"match_id": match, "n": entry.n, "body": encode_entry(entry)} for entry in entries]
        sat += [{"match": match, "number": seat, "sat": True} for seat in sitters]
        if isinstance(last := entries[-1].event, Ended):
            outcome = last.outcome
            endings.append(
                {"match": match, "finished": True, "winner": outcome.winner, "reason": outcome.reason}
            )
            places += [
                {"match": match, "number": n, "place": place} for n, place in enumerate(outcome.places)
            ]
    for statement, values in ((_APPEND, rows), (_CHANGE_SEAT, sat), (_END, endings), (_CHANGE_SEAT, places)):
        if values:
            connection.execute(statement, values)
    return [None] * len(additions)


def _seat(match: str, seat: int, holder: Entrant) -> dict[str, object]:
    return {"match_id": match, "seat": seat, "sat": False, **vars(holder)}


def events(connection: Connection, match: str) -> list[dict[str, Any]]:
    query = select(match_events.c.body).where(match_events.c.match_id == match).order_by(match_events.c.n)
    return list(connection.scalars(query))


def cancel(connection: Connection, match: str) -> None:
    """Ends a match that no table can continue. It needs no rules, which may be what failed."""
    stored = events(connection, match)
    if stored and stored[-1]["type"] != Ended.type:
        ending = Entry(len(stored) + 1, 0, cancellation(len(holders(connection, match))))
        append(connection, [Addition(match, [ending])])


def unfinished(connection: Connection) -> list[Row[Any]]:
    """The newest first. One that belongs to a tournament has no `room`."""
    query = select(matches).filter_by(finished=False).order_by(matches.c.created_at.desc())
    return list(connection.execute(query))


def unfinished_in(connection: Connection, room: str) -> Row[Any] | None:
    query = select(matches).filter_by(finished=False, room=room).order_by(matches.c.created_at.desc())
    return connection.execute(query).first()


def holders(connection: Connection, match: str) -> list[Entrant]:
    query = select(seats.c.identity, seats.c.name, seats.c.kind, seats.c.house_bot)
    return [
        Entrant(*row) for row in connection.execute(query.filter_by(match_id=match).order_by(seats.c.seat))
    ]


def sitters(connection: Connection, match: str) -> set[int]:
    return set(connection.scalars(select(seats.c.seat).filter_by(match_id=match, sat=True)))


def absentees(connection: Connection, match: str) -> set[int]:
    return set(connection.scalars(select(seats.c.seat).filter_by(match_id=match).where(_ABSENT)))


def played_by(connection: Connection, identity: str, limit: int, offset: int) -> list[Row[Any]]:
    """The newest first. Each has the player's `kind`, `place` and `result`, and the number of `opponents`.

    `opponent` is the name of one of them.
    """
    other = seats.alias()
    theirs = (other.c.match_id == matches.c.id, other.c.seat != seats.c.seat)
    opponent = select(func.min(other.c.name)).where(*theirs).scalar_subquery().label("opponent")
    opponents = select(func.count(other.c.seat)).where(*theirs).scalar_subquery().label("opponents")
    query = select(matches, seats.c.kind, seats.c.place, _RESULT, opponent, opponents)
    query = query.join_from(seats, matches).where(seats.c.identity == identity)
    return list(connection.execute(query.order_by(matches.c.created_at.desc()).limit(limit).offset(offset)))


def tally(connection: Connection, identity: str) -> dict[str, Counter[str]]:
    """For each game, how often a player had a `win`, `draw`, `loss`, `forfeit_win` and `forfeit_loss`."""
    query = select(matches.c.game, _RESULT, func.count()).join_from(seats, matches)
    query = query.where(seats.c.identity == identity, matches.c.finished, matches.c.reason != "cancelled")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for game, result, count in connection.execute(
        query.group_by(matches.c.game, "result").order_by(matches.c.game)
    ):
        counts[game][result] = count
    return dict(counts)
