"""A tournament's page for its players, and its wall."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from crosstable.server.api.access import TheHall, TournamentId, anyone
from crosstable.server.api.tournaments import show_tournament
from crosstable.server.hall import Hall
from crosstable.server.kinds import kind_for
from crosstable.server.pages.rendering import page
from crosstable.tournaments.events import HeatGame
from crosstable.tournaments.settings import in_heats

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


@router.get("/tournaments/{tournament}")
async def tournament_page(request: Request, tournament: TournamentId, hall: TheHall) -> Response:
    overview = await show_tournament(tournament, hall)
    if not request.state.account:
        return page(request, "login.html", tournament=overview)
    return _page(request, hall, "tournament.html", overview)


@router.get("/tournaments/{tournament}/wall")
async def wall_page(request: Request, tournament: TournamentId, hall: TheHall) -> Response:
    return _page(request, hall, "wall.html", await show_tournament(tournament, hall))


def _page(request: Request, hall: Hall, template: str, overview: dict[str, Any]) -> Response:
    """The games of a Swiss tournament share their templates, so the first stands for all."""
    settings = overview["settings"]
    game = hall.services.variations.folder.games.get(settings["variations"][0])
    return page(
        request,
        (kind_for(game).templates if game else "") + template,
        tournament=overview,
        in_heats=in_heats(settings["preset"]),
        score_name=HeatGame.of(game).score_name if game else HeatGame.score_name,
    )
