"""The route that tells a director what the machine is busy with, and how far grading has come."""

from typing import Any

from fastapi import APIRouter
from sqlalchemy import Connection

from crosstable.errors import CrosstableError
from crosstable.server.api.access import Director, TheHall
from crosstable.server.api.assignments import TheAssignment
from crosstable.server.assignments import freezing
from crosstable.store import jobs, schema, versions
from crosstable.text import listed

_MOST_NAMED = 5

router = APIRouter(prefix="/api/assignments", tags=["assignments"])


@router.get("/{assignment}/jobs")
async def show_jobs(_: Director, assignment: TheAssignment, hall: TheHall) -> dict[str, Any]:
    """`problem` says why this server can run nothing, and `errors` why jobs will be tried again."""
    service, options = hall.assignments, hall.assignments.supply.options
    problem = service.runner.problem
    if not options.scheduler:
        try:  # So that the director knows before the first hand-in.
            await service.supply.require_local_sandbox()
        except CrosstableError as error:
            problem = str(error)
    work = await hall.services.database.read(_work, assignment.id, service.now())
    progress = await hall.services.database.read(freezing.progress, assignment.id, service.now())
    return work | {
        "grading": progress and progress._asdict() | {"trouble": service.runner.problem or progress.trouble},
        "problem": problem,
        "sandbox": service.supply.sandbox,
        "on_cluster": bool(options.scheduler),
    }


def _work(connection: Connection, assignment: str, now: float) -> dict[str, Any]:
    claimed = jobs.find(connection, jobs.UNFINISHED, schema.jobs.c.node.is_not(None))
    own = [each for each in claimed if each.assignment == assignment]
    names = versions.players(connection, [version for each in own for version in each.versions])
    running = [
        {
            "purpose": each.purpose,
            "players": [names[version].name for version in each.versions],
            "seconds": max(round(now - each.changed_at), 0),
        }
        for each in own
    ]
    return {
        "running": running,
        "running_for_others": len(claimed) - len(own),
        "waiting": jobs.count_waiting(connection, assignment),
        "errors": [_with_names(connection, *each) for each in jobs.errors(connection, assignment).items()],
    }


def _with_names(connection: Connection, error: str, ids: list[int]) -> str:
    """So that a director knows which version to reject."""
    players = versions.players(connection, ids).values()
    names = [f"version {each.number} of {each.name}" for each in players if each.account_id]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return f"{error} It holds up {listed(names)}." if names else error
