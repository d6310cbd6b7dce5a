"""Queries on tournaments, their entries and the logs of their runs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from crosstable.errors import RefusedError
from crosstable.games.registry import tidy_name
from crosstable.protocol.names import name_key
from crosstable.referee.codec import decode
from crosstable.store.bulk import as_json, execute_on_rows
from crosstable.store.schema import entries, run_events, tournaments
from crosstable.tournaments.events import RUN_EVENTS, Begun, Entrant, RunEvent
from crosstable.tournaments.settings import Settings

_ADD_ENTRY = insert(entries)
_EXTEND_LOG = "INSERT INTO run_events (tournament_id, run, n, body) {}"
_REMOVE_ENTRY = delete(entries).filter_by(tournament_id=bindparam("tournament"), identity=bindparam("who"))
_OVER, _OPEN, _LIVE = range(3)
IS_LIVE = tournaments.c.liveliness == _LIVE
_LIVELINESS = {"finished": _OVER, "cancelled": _OVER, "open": _OPEN}
_ORDER = [column.desc() for column in tournaments.c["liveliness", "created_at", "id"]]


@dataclass(frozen=True)
class Tournament:
    """A stored tournament.

    `run` is the number of the latest run, 0 before the first draw; `status` is that run's.
    """

    id: str
    name: str
    settings: Settings
    run: int
    status: str
    entered: int


_ENTERED = select(func.count()).where(entries.c.tournament_id == tournaments.c.id).scalar_subquery()
_TOURNAMENTS = select(*tournaments.c["id", "name", "settings", "run", "status"], _ENTERED.label("entered"))


def create(connection: Connection, tournament: str, name: str, settings: Settings) -> None:
    if find(connection, tournament):
        raise RefusedError("name_taken", f"There is already a tournament called {tournament}.")
    row = {"id": tournament, "name": name, "settings": settings, "run": 0, "status": "open"}
    connection.execute(insert(tournaments), searchable(row) | {"created_at": time.time()})


def find(connection: Connection, tournament: str) -> Tournament | None:
    row = connection.execute(_TOURNAMENTS.where(tournaments.c.id == tournament)).first()
    return _tournament(row) if row else None


def get(connection: Connection, tournament: str) -> Tournament:
    if found := find(connection, tournament):
        return found
    raise RefusedError(
        "not_found", f"There is no tournament called {tournament!r}; the front page lists them."
    )


def search(
    connection: Connection, limit: int, offset: int, name: str = "", game: str = "", status: str = ""
) -> list[Tournament]:
    """Those being played, then those still to start, then the rest; the newest first in each group."""
    page = select(tournaments.c.id).order_by(*_ORDER).limit(limit).offset(offset)
    if name:
        page = page.where(tournaments.c.name_key.contains(name_key(name), autoescape=True))
    if game:
        page = page.where(tournaments.c.games.contains(f" {tidy_name(game)} ", autoescape=True))
    if status:
        page = page.filter_by(liveliness=_LIVELINESS.get(status, _LIVE), status=status)
    found = _TOURNAMENTS.where(tournaments.c.id.in_(connection.scalars(page).all())).order_by(*_ORDER)
    return [_tournament(row) for row in connection.execute(found)]


def live(connection: Connection) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).where(IS_LIVE)))


def change(connection: Connection, /, tournament: str, **columns: Any) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == tournament).values(searchable(columns)))


def searchable(columns: dict[str, Any]) -> dict[str, Any]:
    """With the columns that follow from these."""
    derived: dict[str, object] = {}
    if "name" in columns:
        derived["name_key"] = name_key(columns["name"])
    if "settings" in columns:
        derived["games"] = f" {' '.join(columns['settings'].variations)} "
    if "status" in columns:
        derived["liveliness"] = _LIVELINESS.get(columns["status"], _LIVE)
    return columns | derived


def entrants(connection: Connection, tournament: str) -> list[Entrant]:
    query = select(*entries.c["identity", "name", "kind", "house_bot"]).filter_by(tournament_id=tournament)
    return [Entrant(*row) for row in connection.execute(query)]


def entered_by(connection: Connection, identity: str) -> list[str]:
    return list(connection.scalars(select(entries.c.tournament_id).filter_by(identity=identity)))


def change_entries(
    connection: Connection, tournament: str, added: Sequence[Entrant], removed: Sequence[str]
) -> None:
    if identities := [*removed, *(entrant.identity for entrant in added)]:
        connection.execute(_REMOVE_ENTRY, [{"tournament": tournament, "who": each} for each in identities])
    if added:
        connection.execute(_ADD_ENTRY, [{"tournament_id": tournament, **vars(each)} for each in added])


def append(
    connection: Connection, tournament: str, run: int, after: int, events: Sequence[RunEvent], status: str
) -> None:
    """To the latest run or to a new one, whose status this changes."""
    extend_log(connection, tournament, run, after, events)
    change(connection, tournament, run=run, status=status)


def extend_log(
    connection: Connection, tournament: str, run: int, after: int, events: Sequence[RunEvent]
) -> None:
    rows = [
        (tournament, run, n, as_json({"type": each.type, **vars(each)}))
        for n, each in enumerate(events, after + 1)
    ]
    execute_on_rows(connection, _EXTEND_LOG, rows)


def default_run(connection: Connection, tournament: Tournament) -> int:
    """The latest that was started, if any, so that a draw does not hide the last results."""
    begun = run_events.c.body["type"].as_string() == Begun.type
    query = select(func.max(run_events.c.run)).where(run_events.c.tournament_id == tournament.id, begun)
    return connection.scalar(query) or tournament.run


def run_log(connection: Connection, tournament: str, run: int) -> list[RunEvent]:
    query = select(run_events.c.body).filter_by(tournament_id=tournament, run=run).order_by(run_events.c.n)
    return [decode(body, RUN_EVENTS) for body in connection.scalars(query)]


def _tournament(row: Any) -> Tournament:
    return Tournament(**{**row._asdict(), "settings": Settings.model_validate(row.settings)})
