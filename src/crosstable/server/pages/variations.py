"""The director's list of variations, and the editor."""

import asyncio
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup

from crosstable.analysis.measures import PROXIES
from crosstable.errors import RefusedError
from crosstable.games.grid.editing import edited
from crosstable.games.grid.validation import declare
from crosstable.games.position import positions_from, view_of
from crosstable.games.registry import game_names, is_shipped, open_game, tidy_name
from crosstable.games.svg import to_svg
from crosstable.server.api.access import Text, TheHall, director
from crosstable.server.api.inventions import SearchNumber
from crosstable.server.api.tournaments import list_tournaments
from crosstable.server.api.variations import listed_game
from crosstable.server.pages.games import Menu
from crosstable.server.pages.rendering import page
from crosstable.text import listed

FIRST_DRAFT = "size = [3, 3]\nk = 3\n"

router = APIRouter(prefix="/console", include_in_schema=False, dependencies=[Depends(director)])


@router.get("/variations")
async def variations_page(request: Request, hall: TheHall) -> Response:
    async def warning(name: str) -> str:
        names = [each["name"] for each in await list_tournaments(hall, game=name)]
        if not names:
            return ""
        lists, its = ("list", "their") if names[1:] else ("lists", "its")
        return f" {listed(names)} {lists} it, and cannot be drawn again until you change {its} variations."

    offered, folder = await hall.services.variations.games(), hall.services.variations.folder
    games = await asyncio.to_thread(list, map(listed_game, offered.values()))
    broken = [
        {
            "file": file,
            "problem": problem,
            "name": (name := tidy_name(file.rpartition(".")[0])),
            "can_edit": folder.source(file) is not None,
            "can_remove": folder.has_broken_file(file),
            "warning": await warning(name) if name and name not in offered else "",
        }
        for file, problem in folder.problems.items()
    ]
    menus = {name: Menu(game) for name, game in offered.items()}
    warnings = {name: await warning(name) for name, game in offered.items() if not is_shipped(game)}
    lists = {"games": games, "broken": broken, "searches": await hall.inventor.latest()}
    return page(request, "console/variations.html", menus=menus, warnings=warnings, **lists)


@router.get("/inventions/{number}")
async def invention_page(request: Request, hall: TheHall, number: SearchNumber, draft: Text = "") -> Response:
    """`draft` is the query of the editor's page that began the search."""
    search = await hall.inventor.get(number)
    report = search["report"] or {"finds": [], "original": None}
    finds = filter(None, [*report["finds"], report["original"]])
    boards = await asyncio.to_thread(lambda: {find["name"]: _boards(find) for find in finds})
    return page(request, "console/invention.html", search=search, boards=boards, draft=draft, proxies=PROXIES)


def _boards(find: dict[str, Any]) -> list[Markup]:
    """The start and the end of its sample game."""
    game = declare(find["name"], find["definition"])
    positions = positions_from(game.start(), find["sample_game"])
    ends = positions[0], positions[-1]
    return [Markup(to_svg(game, view_of(each), each.to_move, each.outcome)) for each in ends]


@router.get("/editor")
async def editor_page(
    request: Request, hall: TheHall, source: Text = "classic", name: Text = "", find: str = ""
) -> Response:
    """`source` is a variation's name, or a broken file's. `find` is TOML, so a link outlasts its search."""
    toml = FIRST_DRAFT if source == "classic" else await hall.services.variations.source(source)
    if toml is None:
        raise RefusedError(
            "not_found", f"{source} is not a declared variation, so the editor cannot open it."
        )
    if source in game_names():  # Without a title, the new game is called after its own name.
        toml, _ = await asyncio.to_thread(edited, toml, "title", None)
    house = Menu(open_game("classic")).house
    return page(request, "console/editor.html", name=name, toml=find or toml, house=house, proxies=PROXIES)
