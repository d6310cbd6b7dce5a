"""Routes that start, show and stop a search for games."""

import asyncio
import secrets
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from crosstable.games.grid.soundness import MAX_CELLS
from crosstable.games.grid.validation import parse_toml
from crosstable.inventing.targets import Goal, goal_like
from crosstable.server.api.access import Body, Director, TheHall
from crosstable.server.api.auditing import ActingDirector, AuditNote

router = APIRouter(prefix="/api/inventions", tags=["variations"])

SearchNumber = Annotated[int, Path(ge=1, lt=2**31)]


class NewSearch(Body):
    """The options of `crosstable invent`, but `like` is a variation's TOML and the seed is random."""

    seconds: Annotated[float, Field(ge=1, le=3600)] = 300
    seed: Annotated[int, Field(ge=0, lt=2**31, default_factory=lambda: secrets.randbelow(10**6))]
    like: str | None = None
    max_cells: Annotated[int, Field(ge=Goal.min_cells, le=MAX_CELLS)] | None = None
    max_moves: Annotated[int, Field(ge=Goal.min_moves, le=1000)] = Goal.max_moves


@router.post("", status_code=201)
async def start_search(form: NewSearch, hall: TheHall, _: ActingDirector, note: AuditNote) -> dict[str, Any]:
    base = Goal() if form.like is None else goal_like(await asyncio.to_thread(parse_toml, "draft", form.like))
    goal = replace(base, seed=form.seed, max_cells=form.max_cells or base.max_cells, max_moves=form.max_moves)
    number = await hall.inventor.start(goal, form.model_dump())
    note.subject = str(number)
    return await hall.inventor.get(number)


@router.get("/{number}")
async def show_search(number: SearchNumber, hall: TheHall, _: Director) -> dict[str, Any]:
    return await hall.inventor.get(number)


@router.post("/{number}/stop", status_code=204)
async def stop_search(number: SearchNumber, hall: TheHall, _: ActingDirector) -> None:
    await hall.inventor.stop(number)
