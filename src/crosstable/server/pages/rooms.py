"""The pages of games outside tournaments."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from crosstable.errors import RefusedError
from crosstable.games.registry import open_game
from crosstable.protocol.names import room_code
from crosstable.server import letters
from crosstable.server.api.access import Text, TheHall, anyone
from crosstable.server.kinds import kind_for
from crosstable.server.pages.games import Menu
from crosstable.server.pages.rendering import page
from crosstable.server.rooms.room import new_room_code

# In an address, a game's settings are named as in set.goal=20.
SETTING_PREFIX = "set."

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


def _seek(request: Request, game: str | None, room: str | None, opponent: str | None) -> dict[str, Any]:
    """What the page will ask the lobby for, which judges it. A field that was left empty says nothing."""
    settings = {
        name.removeprefix(SETTING_PREFIX): value
        for name, value in request.query_params.items()
        if name.startswith(SETTING_PREFIX) and value
    }
    return {"game": game, "room": room, "opponent": opponent, "settings": settings}


@router.get("/play")
async def play_page(request: Request, hall: TheHall, game: Text = "classic", opponent: Text = "") -> Response:
    key, found = await hall.services.variations.find(game)
    if (menu := Menu(found)).has_own_room:
        return RedirectResponse(f"/rooms/{new_room_code()}?{urlencode({'game': key})}", 303)
    room = new_room_code() if opponent == "friend" else None
    seek = _seek(request, key, room, None if room else opponent or None)
    return page(request, "room.html", seek=seek, menu=menu, title=found.title, host=None)


@router.get("/rooms/{code}")
async def room_page(
    request: Request, code: Text, hall: TheHall, game: Text | None = None, opponent: Text | None = None
) -> Response:
    code = room_code(code)
    answers = await hall.services.ask_every_node(letters.lobby_of, letters.DescribeRoom(code))
    room: dict[str, Any] = next(filter(None, answers), {})
    found = None
    if name := room.get("game") or game:
        with suppress(RefusedError):  # The room may still show its last game.
            _, found = await hall.services.variations.find(name)
    menu = Menu(found or open_game("classic"))
    title = room.get("title") or (found.title if found else f"Room {code}")
    context = {"room": code, "seek": _seek(request, game, code, opponent), "host": room.get("host")}
    return page(request, f"{kind_for(menu.game).templates}room.html", **context, menu=menu, title=title)
