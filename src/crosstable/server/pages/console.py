"""The director's pages. They only show; whatever they change goes through the API."""

from fastapi import APIRouter, Depends, Request, Response

from crosstable.errors import RefusedError
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.server.api import tournaments
from crosstable.server.api.access import PAGE_SIZE, Page, Text, TheHall, TournamentId, director, window
from crosstable.server.api.variations import list_games
from crosstable.server.hall import Hall
from crosstable.server.hosting.entries import USUAL_HOUSE_BOTS
from crosstable.server.pages.public import house_menu
from crosstable.server.pages.rendering import page
from crosstable.server.people import moderation
from crosstable.store import classes
from crosstable.store import hall as hall_store
from crosstable.tournaments.settings import PRESETS, Settings

router = APIRouter(prefix="/console", include_in_schema=False, dependencies=[Depends(director)])


async def _settings_form(hall: Hall) -> dict[str, object]:
    rules = {*PRESETS["club"], "opening_moves"}
    presets = {
        name: Settings.model_validate({"preset": name}).model_dump(include=rules) for name in ("t4", "club")
    }
    return {
        "games": await hall.services.variations.games(),
        "presets": presets,
        "heats": Settings.model_validate({"preset": "truckin"}).model_dump(),
    }


@router.get("")
async def console_page(request: Request, hall: TheHall) -> Response:
    listed, form = await tournaments.list_tournaments(hall), await _settings_form(hall)
    return page(
        request, "console/tournaments.html", tournaments=listed, settings=Settings().model_dump(), **form
    )


@router.get("/tournaments/{tournament}")
async def directing_page(request: Request, tournament: TournamentId, hall: TheHall) -> Response:
    overview = await tournaments.show_tournament(tournament, hall)
    students = await hall.services.database.read(classes.students)
    real_names = {student.name: student.real_name for student in students}
    context = {"tournament": overview, "settings": overview["settings"], "real_names": real_names}
    house = dict.fromkeys(HOUSE_TRUCKERS, "") if overview["settings"]["preset"] == "truckin" else house_menu()
    return page(
        request,
        "console/tournament.html",
        house=house,
        usual=USUAL_HOUSE_BOTS,
        **context,
        **await _settings_form(hall),
    )


@router.get("/people")
async def people_page(request: Request, hall: TheHall) -> Response:
    return page(request, "console/people.html", people=await moderation.everyone(hall))


@router.get("/class-list")
async def class_list_page(request: Request, hall: TheHall, tournament: Text = "") -> Response:
    return page(
        request,
        "console/class-list.html",
        tournaments=await tournaments.list_tournaments(hall),
        chosen=tournament,
    )


@router.get("/variations")
async def variations_page(request: Request, hall: TheHall) -> Response:
    games = await list_games(hall)
    return page(
        request, "console/variations.html", games=games, problems=hall.services.variations.folder.problems
    )


@router.get("/editor")
async def editor_page(request: Request, hall: TheHall, source: Text = "classic", name: Text = "") -> Response:
    toml = await hall.services.variations.source(source)
    if toml is None:
        raise RefusedError(
            "not_found", f"{source} is not a declared variation, so the editor cannot open it."
        )
    return page(
        request,
        "console/editor.html",
        name=name,
        toml="size = [3, 3]\nk = 3\n" if source == "classic" else toml,
        house=house_menu(),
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
