"""Routes that only Truckin' has."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from crosstable.errors import RefusedError
from crosstable.games.truckin import saves
from crosstable.games.truckin.world import World
from crosstable.referee.match import Match
from crosstable.server import letters
from crosstable.server.api.access import COSTLY, Text, TheHall
from crosstable.server.api.downloads import download
from crosstable.server.hall import Hall
from crosstable.server.tables.archive import stored_match
from crosstable.server.tables.replays import steps

router = APIRouter(prefix="/api", tags=["truckin"])
Time = Annotated[int | None, Query(ge=0, description="A tick or a round. Now, or the end, unless given.")]


async def _stored_game(hall: Hall, match: str) -> Match[World]:
    stored = await stored_match(hall.services, match)
    if not isinstance(stored.state, World):
        raise RefusedError("not_found", "That is not a game of Truckin'.")
    return stored


@router.get("/truckin/rooms")
async def list_truckin_rooms(hall: TheHall) -> list[dict[str, Any]]:
    by_node = await hall.services.ask_every_node(letters.lobby_of, letters.ListTruckinRooms())
    return [room for rooms in by_node for room in rooms]


@router.get("/matches/{match}/world.json", dependencies=COSTLY)
async def saved_world(match: Text, hall: TheHall, at: Time = None) -> Response:
    stored = await _stored_game(hall, match)
    worlds = (each.state for _, each in steps(stored) if each.state.clock >= (at or 0))
    world = stored.state if at is None else await asyncio.to_thread(next, worlds, stored.state)
    return download(saves.to_json(world), "application/json", f"{match}-at-{world.clock}.json")


@router.get("/matches/{match}/cash", dependencies=COSTLY)
async def cash_history(match: Text, hall: TheHall) -> list[list[tuple[int, int]]]:
    """For each seat, the times at which its cash changed, and to what."""
    return await asyncio.to_thread(_cash_history, await _stored_game(hall, match))


def _cash_history(stored: Match[World]) -> list[list[tuple[int, int]]]:
    history: list[list[tuple[int, int]]] = [[] for _ in stored.seats]
    for _, match in steps(stored):
        for points, truck in zip(history, match.state.trucks, strict=False):
            if not points or points[-1][1] != truck.cash:
                points.append((match.state.clock, truck.cash))
    return history
