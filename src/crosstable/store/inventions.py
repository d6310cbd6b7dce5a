"""Queries on the console's searches for games."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, case, delete, insert, select, update

from crosstable.errors import RefusedError
from crosstable.store.schema import inventions, nodes

KEPT = 10
_FIELDS = inventions.c["id", "request", "started_at", "progress", "problem"]


def _is_abandoned(node: str, is_searching: bool) -> ColumnElement[bool]:
    """Whether a search's server stopped in the middle, as far as this node can tell."""
    is_own = inventions.c.node == node
    is_lost = case((is_own, not is_searching), else_=inventions.c.node.not_in(select(nodes.c.id)))
    return and_(inventions.c.unfinished, is_lost)


def _status(node: str, is_searching: bool) -> ColumnElement[str]:
    return case((_is_abandoned(node, is_searching), "interrupted"), else_=inventions.c.status).label("status")


def latest(connection: Connection, node: str, is_searching: bool) -> list[dict[str, Any]]:
    """The newest first, without their reports."""
    query = select(*_FIELDS, _status(node, is_searching)).order_by(inventions.c.id.desc())
    return [row._asdict() for row in connection.execute(query)]


def get(connection: Connection, number: int, node: str, is_searching: bool) -> dict[str, Any]:
    query = select(*_FIELDS, _status(node, is_searching), inventions.c.report).filter_by(id=number)
    if (row := connection.execute(query).first()) is None:
        raise RefusedError("not_found", f"There is no search {number}; only the last {KEPT} are kept.")
    return row._asdict()


def add(connection: Connection, request: dict[str, Any], node: str, now: float) -> int | None:
    """For a node that is not searching. None if another is."""
    abandoned = update(inventions).where(_is_abandoned(node, False))
    connection.execute(abandoned.values(status="interrupted", unfinished=None))
    if connection.scalar(select(inventions.c.id).where(inventions.c.unfinished)):
        return None
    old = select(inventions.c.id).order_by(inventions.c.id.desc()).offset(KEPT - 1)
    connection.execute(delete(inventions).where(inventions.c.id.in_(old)))
    row = {"request": request, "node": node, "started_at": now, "status": "running", "unfinished": True}
    return int(connection.execute(insert(inventions).values(row).returning(inventions.c.id)).scalar_one())


def change(connection: Connection, number: int, /, **values: Any) -> bool:
    """Changes a search that is running and has not been told to stop, and says whether it is."""
    running = update(inventions).filter_by(id=number, status="running")
    return bool(connection.execute(running.values(values)).rowcount)


def finish(connection: Connection, number: int, report: dict[str, Any] | None, problem: str | None) -> None:
    status = "failed" if problem else case((inventions.c.status == "stopping", "stopped"), else_="finished")
    values = {"status": status, "unfinished": None, "report": report, "problem": problem}
    connection.execute(update(inventions).filter_by(id=number).values(values))
