"""Rewriting a player's name wherever games and tournaments have stored it.

Logs are searched as text: PostgreSQL cannot look inside JSON that holds a NUL, and a bad move may.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from os.path import commonprefix
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, Text, bindparam, cast, or_, select, update

from crosstable.store.schema import entries, match_events, run_events, seats
from crosstable.tournaments.events import Entrant

Rename = Callable[[Entrant], Entrant]
Json = dict[str, Any]

_ENTRANT = ("identity", "name", "kind", "house_bot")
_WITH_NAMES = ('"type":"started"', '"type":"joined"', '"type":"seat_taken"')
_WITH_OWN_WORDS = ('"type":"forfeited"', '"type":"remove_player"', '"requested_stop":"')
_NOT_A_MOVE, _ERASED = " is not a move; ", "erased"


class MatchChanges(NamedTuple):
    seats: list[Json]
    events: list[Json]


class RunEventKey(NamedTuple):
    tournament_id: str
    run: int
    n: int


def matches_seating(connection: Connection, identities: Collection[str]) -> list[str]:
    return list(
        connection.scalars(select(seats.c.match_id).where(seats.c.identity.in_(identities)).distinct())
    )


def matches_from_saved_worlds(connection: Connection) -> list[str]:
    """Such a world names the drivers of the game that it was saved from."""
    starts = select(match_events.c.match_id).where(match_events.c.n == 1)
    return list(connection.scalars(starts.where(_has(match_events, '"driver":'))))


def match_changes(
    connection: Connection, ids: Sequence[str], rename: Rename, silenced: Collection[str]
) -> MatchChanges:
    """What is out of date in these matches. The `silenced` identities also lose the words that they sent."""
    changes, holders = MatchChanges([], []), defaultdict(list)
    seated = select(*seats.c[("match_id", "seat", *_ENTRANT)]).where(seats.c.match_id.in_(ids))
    for match, seat, *stored in connection.execute(seated.order_by(seats.c.seat)):
        holders[match].append(holder := rename(Entrant(*stored)))
        if holder != Entrant(*stored):
            changes.seats.append({"match": match, "number": seat, "name": holder.name})
    names = {match: _names_at_the_table(each) for match, each in holders.items()}
    starters: dict[str, int] = {}
    wanted = or_(*(_has(match_events, text) for text in (*_WITH_NAMES, *_WITH_OWN_WORDS)))
    logged = select(match_events).where(match_events.c.match_id.in_(ids), wanted).order_by(match_events.c.n)
    for match, n, body in connection.execute(logged):
        event = deepcopy(body)
        if event["type"] == "started":
            starters[match] = len(event["seats"])
            _rename_starters(event, names[match])
        elif event["type"] == "joined":
            event["seat"]["name"] = names[match][starters[match]]
            starters[match] += 1
        elif event["type"] == "seat_taken":
            event["name"] = names[match][event["seat"]]
        elif (erased := _without_own_words(event)) and holders[match][event["seat"]].identity in silenced:
            event |= erased
        if event != body:
            changes.events.append({"match": match, "number": n, "body": event})
    return changes


def change_matches(connection: Connection, changes: MatchChanges) -> None:
    for table, number, rows in ((seats, "seat", changes.seats), (match_events, "n", changes.events)):
        if rows:
            row = (table.c.match_id == bindparam("match"), table.c[number] == bindparam("number"))
            connection.execute(update(table).where(*row), rows)


def run_events_naming(
    connection: Connection, identities: Collection[str], rename: Rename
) -> dict[RunEventKey, bool]:
    """Each with whether it is out of date."""
    likely = _has(run_events, commonprefix([f'"identity":"{each}"' for each in identities]))  # noqa: RUF071
    found = {}
    for *key, body in connection.execute(select(run_events).where(likely)):
        if theirs := [each for each in _entrants_in(body) if each["identity"] in identities]:
            found[RunEventKey(*key)] = any(rename(Entrant(**each)).name != each["name"] for each in theirs)
    return found


def change_run_events(connection: Connection, keys: Sequence[RunEventKey], rename: Rename) -> None:
    for key in keys:
        row = key._asdict()
        # Read again, since another node may have renamed someone else in it.
        if body := connection.scalar(select(run_events.c.body).filter_by(**row).with_for_update()):
            for each in _entrants_in(body):
                each["name"] = rename(Entrant(**each)).name
            connection.execute(update(run_events).filter_by(**row).values(body=body))


def entries_of(connection: Connection, identities: Collection[str]) -> dict[str, list[Entrant]]:
    """By tournament."""
    found = defaultdict(list)
    query = select(*entries.c[("tournament_id", *_ENTRANT)]).where(entries.c.identity.in_(identities))
    for tournament, *entrant in connection.execute(query):
        found[tournament].append(Entrant(*entrant))
    return dict(found)


def change_entries(connection: Connection, tournament: str, renamed: Sequence[Entrant]) -> None:
    statement = update(entries).filter_by(tournament_id=tournament, identity=bindparam("who"))
    connection.execute(statement, [{"who": each.identity, "name": each.name} for each in renamed])


def _has(log: Table, text: str) -> ColumnElement[bool]:
    return cast(log.c.body, Text).contains(text, autoescape=True)


def _entrants_in(event: Json) -> list[Json]:
    values = (each for value in event.values() for each in (value if isinstance(value, list) else [value]))
    return [each for each in values if isinstance(each, dict) and "identity" in each]


def _names_at_the_table(holders: Sequence[Entrant]) -> list[str]:
    """As `distinct_names`, but Truckin' also refuses names that differ only in case."""
    names: dict[str, str] = {}
    for number, holder in enumerate(holders, start=1):
        name = holder.name
        while name.casefold() in names:
            name = f"{name} ({number})"
        names[name.casefold()] = name
    return list(names.values())


def _rename_starters(started: Json, names: Sequence[str]) -> None:
    for seat, name in zip(started["seats"], names, strict=False):
        seat["name"] = name
    # The rules give a saved world's trucks to the seats, whatever drivers it names.
    world = (started["game"]["definition"] or {}).get("world", {})
    for truck, name in zip(world.get("trucks", ()), names, strict=False):
        truck["driver"] = name


def _without_own_words(event: Json) -> Json:
    """The fields that quote a player, as the referee would have written them had the player said `erased`."""
    match event:
        case {"type": "forfeited", "detail": detail} if _NOT_A_MOVE in detail:
            return {"move": _ERASED, "detail": f"{_ERASED!r}{_NOT_A_MOVE}{detail.rpartition(_NOT_A_MOVE)[2]}"}
        case {"type": "remove_player"}:
            return {"detail": ""}
        case {"requested_stop": str()}:
            return {"requested_stop": _ERASED}
    return {}
