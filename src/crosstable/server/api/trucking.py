"""Routes that only Truckin' has."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from crosstable.errors import RefusedError
from crosstable.games.truckin import saves
from crosstable.games.truckin.world import World
from crosstable.referee.match import Match
from crosstable.replays.steps import steps
from crosstable.server.api.access import COSTLY, Text, TheHall
from crosstable.server.api.downloads import download, gives
from crosstable.server.hall import Hall
from crosstable.server.rooms.lobby import listed_rooms
from crosstable.server.tables.archive import stored_match

router = APIRouter(prefix="/api", tags=["truckin"])
Time = Annotated[int | None, Query(ge=0, description="A tick or a round. Now, or the end, unless given.")]
Point = Annotated[list[int], Field(min_length=2, max_length=2, description="A time, and the cash.")]


async def _stored_game(hall: Hall, match: str) -> Match[World]:
    stored = await stored_match(hall.services, match)
    if not isinstance(stored.state, World):
        raise RefusedError("not_found", "That is not a game of Truckin'.")
    return stored


@router.get("/truckin/rooms")
async def list_truckin_rooms(hall: TheHall) -> list[dict[str, Any]]:
    return await listed_rooms(hall.services)


@router.get("/matches/{match}/world.json", dependencies=COSTLY, **gives("application/json"))
async def saved_world(match: Text, hall: TheHall, at: Time = None) -> Response:
    stored = await _stored_game(hall, match)
    worlds = (each.state for _, each in steps(stored) if each.state.clock >= (at or 0))
    world = stored.state if at is None else await asyncio.to_thread(next, worlds, stored.state)
    return download(saves.to_json(world), "application/json", f"{match}-at-{world.clock}.json")


@router.get("/matches/{match}/cash", dependencies=COSTLY)
async def cash_history(match: Text, hall: TheHall) -> list[list[Point]]:
    """For each seat, the times at which its cash changed, and to what."""
    return await asyncio.to_thread(_cash_history, await _stored_game(hall, match))


def _cash_history(stored: Match[World]) -> list[list[Point]]:
    history: list[list[Point]] = [[] for _ in stored.seats]
    for _, match in steps(stored):
        for points, truck in zip(history, match.state.trucks, strict=False):
            if not points or points[-1][1] != truck.cash:
                points.append([match.state.clock, truck.cash])
    return history
