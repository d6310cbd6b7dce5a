"""The director's pages. They only show; whatever they change goes through the API."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from crosstable.games.base import BaseGame
from crosstable.server.api import tournaments
from crosstable.server.api.access import (
    PAGE_SIZE,
    Director,
    Page,
    Text,
    TheHall,
    TournamentId,
    director,
    window,
)
from crosstable.server.api.assignments import list_assignments
from crosstable.server.hall import Hall
from crosstable.server.hosting.entries import USUAL_HOUSE_BOTS, house_menu
from crosstable.server.pages.rendering import page
from crosstable.server.people import erasure_plans, moderation
from crosstable.store import assignments, classes
from crosstable.store import hall as hall_store
from crosstable.tournaments.settings import PRESETS, Settings, in_heats
from crosstable.tournaments.suitability import (
    heat_sizes,
    heats_preset,
    suits_heats,
    suits_swiss,
    usual_heat_size,
)

router = APIRouter(prefix="/console", include_in_schema=False, dependencies=[Depends(director)])


async def _settings_form(hall: Hall, stored: dict[str, Any] | None) -> dict[str, Any]:
    """A tournament that is `stored` keeps its format, and in heats its game."""
    # The form starts from club, since the API's default, t4, cannot be drawn with fewer than 16 players.
    settings = stored or Settings.model_validate({"preset": "club"}).model_dump()
    games = await hall.services.variations.games()
    has_heats = in_heats(settings["preset"])
    games = {
        name: game
        for name, game in games.items()
        if name in settings["variations"]
        or (not has_heats and (suits_swiss(game) or (not stored and suits_heats(game))))
    }
    rules = {*PRESETS["club"], "opening_moves", "pace_seconds"}
    presets = {name: Settings.model_validate({"preset": name}).model_dump(include=rules) for name in PRESETS}
    form = {"presets": presets, "games": {name: _formats_of(game) for name, game in games.items()}}
    return {"settings": settings, "is_new": not stored, "in_heats": has_heats, "games": games, "form": form}


def _formats_of(game: BaseGame) -> dict[str, Any]:
    if not suits_heats(game):
        return {"swiss": suits_swiss(game), "heats": None, "seats": ""}
    low, high = heat_sizes(game)[0], heat_sizes(game)[-1]
    heats = {"preset": heats_preset(game), "size": usual_heat_size(game), "limits": {"min": low, "max": high}}
    return {
        "swiss": suits_swiss(game),
        "heats": heats,
        "seats": f"{low} to {high}" if low < high else str(low),
    }


@router.get("")
async def console_page(request: Request, account: Director, hall: TheHall) -> Response:
    return page(
        request,
        "console/events.html",
        tournaments=await tournaments.list_tournaments(hall),
        assignments=await list_assignments(account, hall),
        games=await hall.services.variations.games(),
    )


@router.get("/tournaments")
async def new_tournament_page(request: Request, hall: TheHall) -> Response:
    return page(request, "console/new-tournament.html", **await _settings_form(hall, None))


@router.get("/tournaments/{tournament}")
async def directing_page(request: Request, tournament: TournamentId, hall: TheHall) -> Response:
    overview = await tournaments.show_tournament(tournament, hall)
    students = await hall.services.database.read(classes.students)
    members = await hall.services.database.read(classes.students, tournament)
    context = await _settings_form(hall, overview["settings"])
    context |= {"tournament": overview, "real_names": {each.name: each.real_name for each in students}}
    context |= {"has_class": bool(members), "outsiders": len({*students} - {*members})}
    listed = [game for name, game in context["games"].items() if name in overview["settings"]["variations"]]
    return page(
        request, "console/tournament.html", house=house_menu(listed), usual=USUAL_HOUSE_BOTS, **context
    )


@router.get("/people")
async def people_page(request: Request, hall: TheHall) -> Response:
    return page(request, "console/people.html", people=await moderation.everyone(hall))


@router.get("/erase")
async def erasure_page(
    request: Request, hall: TheHall, what: erasure_plans.What, name: Text = "", exact: bool = False
) -> Response:
    plan = await hall.services.database.read(erasure_plans.plan, what, name, exact)
    order = {"what": what, "name": name, "exact": exact}
    return page(request, "console/erase.html", preview=plan.preview, order=order)


@router.get("/class-list")
async def class_list_page(
    request: Request, hall: TheHall, tournament: Text = "", assignment: Text = ""
) -> Response:
    return page(
        request,
        "console/class-list.html",
        tournaments=await tournaments.list_tournaments(hall),
        chosen=tournament,
        assignment=assignment and await hall.services.database.read(assignments.named, assignment),
    )


@router.get("/audit")
async def audit_page(request: Request, hall: TheHall, page_number: Page = 1) -> Response:
    actions = await hall.services.database.read(hall_store.audited, *window(page_number))
    return page(
        request,
        "console/audit.html",
        actions=actions,
        page_number=page_number,
        more=len(actions) == PAGE_SIZE,
    )
