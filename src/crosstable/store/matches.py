"""Queries on matches and their logs."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, case, exists, func, select, tuple_, update

from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Ended, Entry, cancellation
from crosstable.referee.verification import start_of
from crosstable.store.bulk import as_json, execute_on_rows
from crosstable.store.schema import match_events, matches, seats
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.run import GONE, LEAVING

# For work on whole logs, which can be long.
MATCHES_AT_ONCE = 25

_EXISTING = "SELECT id FROM matches WHERE id IN ({})"
_ADD_MATCHES = "INSERT INTO matches (id, game, tournament_id, room, room_setup, finished, created_at) {}"
_ADD_SEATS = "INSERT INTO seats (match_id, seat, identity, name, kind, house_bot, sat) {}"
_APPEND = "INSERT INTO match_events (match_id, n, body) {}"
_SIT = "UPDATE seats SET sat = TRUE FROM ({}) AS given WHERE match_id = column1 AND seat = column2"
_RANK = "UPDATE seats SET place = column3 FROM ({}) AS given WHERE match_id = column1 AND seat = column2"
_END = (
    "UPDATE matches SET finished = TRUE, winner = CAST(column2 AS INTEGER), reason = column3 "
    "FROM ({}) AS given WHERE id = column1"
)
_ABSENT = ~seats.c.sat & seats.c.house_bot.is_(None)
_WON = matches.c.winner == seats.c.seat
_OTHER = seats.alias()
# Whoever has several seats, as against their own bot, has the game once: from a person's seat, or the first.
_IS_MAIN_SEAT = ~exists().where(
    _OTHER.c.match_id == seats.c.match_id,
    _OTHER.c.identity == seats.c.identity,
    tuple_(_OTHER.c.kind != "person", _OTHER.c.seat) < tuple_(seats.c.kind != "person", seats.c.seat),
)
_OF_THEM = (_OTHER.c.match_id == seats.c.match_id, _OTHER.c.seat != seats.c.seat)
_IS_STAND_IN = _OTHER.c.identity.startswith("house:stand-in")


def _count_others(*conditions: Any) -> Any:
    return (
        select(func.count())
        .select_from(_OTHER)
        .where(*_OF_THEM, *conditions)
        .correlate(seats)
        .scalar_subquery()
    )


# As in a tournament's results, a place does not count the stand-ins.
_PLACE = seats.c.place - _count_others(_IS_STAND_IN, _OTHER.c.place < seats.c.place)
_RESULT = case(
    (~matches.c.finished, "playing"),
    (matches.c.reason == "cancelled", "cancelled"),
    ((matches.c.reason.in_(GONE) | matches.c.winner.is_(None)) & _ABSENT, "forfeit_loss"),
    (matches.c.reason.in_(LEAVING) & _WON, "forfeit_win"),
    (matches.c.reason.in_([*LEAVING, "abandoned"]), "forfeit_loss"),
    (_WON, "win"),
    (
        (_PLACE == 1)
        & (_count_others(_IS_STAND_IN) > 0)
        & (_count_others(~_IS_STAND_IN, _OTHER.c.place == seats.c.place) == 0),
        "win",
    ),
    (_PLACE == 1, "draw"),
    else_="loss",
).label("result")


class NewMatch(NamedTuple):
    """A match to be stored, of a tournament or of a room."""

    match: str
    holders: Sequence[Entrant]
    log: Sequence[Entry]
    tournament: str | None = None
    room: str | None = None
    room_setup: Mapping[str, object] | None = None


class Addition(NamedTuple):
    """Entries to be added to a stored match.

    `sitters` are the seats that have been taken for the first time.
    """

    match: str
    entries: Sequence[Entry]
    sitters: Collection[int] = ()


def create(connection: Connection, wanted: list[NewMatch]) -> list[list[dict[str, Any]]]:
    """For a match that exists already nothing changes, and the answer is its stored events."""
    existing = set(execute_on_rows(connection, _EXISTING, [(each.match,) for each in wanted]))
    if new := [each for each in wanted if each.match not in existing]:
        now = time.time()
        execute_on_rows(connection, _ADD_MATCHES, [_match(each, now) for each in new])
        held = [_seat(each.match, seat, holder) for each in new for seat, holder in enumerate(each.holders)]
        execute_on_rows(connection, _ADD_SEATS, held)
        append(connection, [Addition(each.match, each.log) for each in new])
    return [events(connection, each.match) if each.match in existing else [] for each in wanted]


def join(connection: Connection, match: str, seat: int, holder: Entrant, entries: Sequence[Entry]) -> None:
    execute_on_rows(connection, _ADD_SEATS, [_seat(match, seat, holder)])
    append(connection, [Addition(match, entries)])


def append(connection: Connection, additions: list[Addition]) -> list[None]:
    rows, sat, endings, places = [], [], [], []
    for match, entries, sitters in additions:
        rows += [(match, entry.n, as_json(encode_entry(entry))) for entry in entries]
        sat += [(match, seat) for seat in sitters]
        if isinstance(last := entries[-1].event, Ended):
            endings.append((match, last.outcome.winner, last.outcome.reason))
            places += [(match, seat, place) for seat, place in enumerate(last.outcome.places)]
    for statement, values in ((_APPEND, rows), (_SIT, sat), (_END, endings), (_RANK, places)):
        execute_on_rows(connection, statement, values)
    return [None] * len(additions)


def _match(new: NewMatch, now: float) -> tuple[object, ...]:
    game = start_of(new.log).game.name
    return new.match, game, new.tournament, new.room, as_json(new.room_setup), False, now


def _seat(match: str, seat: int, holder: Entrant) -> tuple[object, ...]:
    return match, seat, holder.identity, holder.name, holder.kind, holder.house_bot, False


def events(connection: Connection, match: str) -> list[dict[str, Any]]:
    query = select(match_events.c.body).where(match_events.c.match_id == match).order_by(match_events.c.n)
    return list(connection.scalars(query))


def cancel(connection: Connection, match: str) -> None:
    """Ends a match that no table can continue. It needs no rules, which may be what failed."""
    stored = events(connection, match)
    if stored and stored[-1]["type"] != Ended.type:
        ending = Entry(len(stored) + 1, 0, cancellation(len(holders(connection, match))))
        append(connection, [Addition(match, [ending])])


def withhold_wins(connection: Connection, ids: Collection[str]) -> None:
    """For games that were won by someone who never came. Their logs stay as they are."""
    connection.execute(update(matches).where(matches.c.id.in_(ids)).values(winner=None))


def unfinished(connection: Connection) -> list[Row[Any]]:
    """The newest first. One that belongs to a tournament has no `room`."""
    query = select(matches).filter_by(finished=False).order_by(matches.c.created_at.desc())
    return list(connection.execute(query))


def latest_in(connection: Connection, room: str) -> Row[Any] | None:
    newest_first = (matches.c.created_at.desc(), matches.c.finished)  # One commit can create two.
    query = select(matches).filter_by(room=room).order_by(*newest_first).limit(1)
    return connection.execute(query).first()


def awaiting(connection: Connection, identity: str | None, guests_match: str | None) -> list[Row[Any]]:
    """The unfinished matches in which an account has a seat in person, and the one that a guest names."""
    seated = select(seats).filter_by(match_id=matches.c.id, identity=identity, kind="person").exists()
    query = select(matches).filter_by(finished=False).where(seated | (matches.c.id == guests_match))
    return list(connection.execute(query.order_by(matches.c.created_at)))


def holders(connection: Connection, match: str) -> list[Entrant]:
    query = select(seats.c.identity, seats.c.name, seats.c.kind, seats.c.house_bot)
    return [
        Entrant(*row) for row in connection.execute(query.filter_by(match_id=match).order_by(seats.c.seat))
    ]


def sitters(connection: Connection, match: str) -> set[int]:
    return set(connection.scalars(select(seats.c.seat).filter_by(match_id=match, sat=True)))


def absentees(connection: Connection, match: str) -> set[int]:
    return set(connection.scalars(select(seats.c.seat).filter_by(match_id=match).where(_ABSENT)))


def played_by(connection: Connection, identities: Sequence[str], limit: int, offset: int) -> list[Row[Any]]:
    """The newest first. Each has the player's `kind`, `place` and `result`, and the number of `opponents`.

    `opponent` and `opponent_kind` are those of the first of them. They include the `stand_ins`.
    """
    theirs = select().where(_OTHER.c.match_id == matches.c.id, _OTHER.c.seat != seats.c.seat)
    first = theirs.order_by(_OTHER.c.seat).limit(1)
    about_them = (
        first.add_columns(_OTHER.c.name).label("opponent"),
        first.add_columns(_OTHER.c.kind).label("opponent_kind"),
        theirs.add_columns(func.count(_OTHER.c.seat)).label("opponents"),
        _count_others(_IS_STAND_IN).label("stand_ins"),
    )
    query = select(matches, seats.c.kind, _PLACE.label("place"), _RESULT, *about_them)
    query = query.join_from(seats, matches).where(seats.c.identity.in_(identities), _IS_MAIN_SEAT)
    return list(connection.execute(query.order_by(matches.c.created_at.desc()).limit(limit).offset(offset)))


def tally(connection: Connection, identities: Sequence[str]) -> dict[str, Counter[str]]:
    """For each game, how often a player had a `win`, `draw`, `loss`, `forfeit_win` and `forfeit_loss`."""
    query = select(matches.c.game, _RESULT, func.count()).join_from(seats, matches)
    query = query.where(seats.c.identity.in_(identities), _IS_MAIN_SEAT)
    query = query.where(matches.c.finished, matches.c.reason != "cancelled")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for game, result, count in connection.execute(
        query.group_by(matches.c.game, "result").order_by(matches.c.game)
    ):
        counts[game][result] = count
    return dict(counts)
