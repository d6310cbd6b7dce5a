"""Routes that list, enter and direct tournaments. Those that change one answer with how it now stands."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from crosstable.protocol.names import clean_name
from crosstable.server.api.access import (
    ActingMember,
    Body,
    Page,
    Text,
    TheHall,
    TournamentId,
    window,
)
from crosstable.server.api.auditing import ActingDirector, AuditNote
from crosstable.server.hall import Hall
from crosstable.server.hosting.commands import (
    AddHouseBots,
    Configure,
    Correct,
    DrawTables,
    Enrol,
    Inspect,
    RemoveHouseBots,
    Start,
)
from crosstable.server.hosting.configuring import new_settings
from crosstable.server.hosting.results import before_correction
from crosstable.server.letters import Cancel, Hold, Remove
from crosstable.store import tournament_names, tournaments
from crosstable.tournaments.events import Corrected, Entrant
from crosstable.tournaments.results import Result
from crosstable.tournaments.settings import MAX_PLAYERS

MAX_NAME = 60

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])
Status = Literal["", "open", "drawn", "running", "paused", "finished", "cancelled"]
Overview = dict[str, Any]


class NewTournament(Body):
    name: Text
    settings: dict[str, Any] = Field(default_factory=dict)


class TournamentChanges(Body):
    name: Text | None = None
    settings: dict[str, Any] = Field(default_factory=dict)


class NewEntry(Body):
    kind: Literal["person", "bot"] = "person"


class HouseBots(Body):
    players: Annotated[list[Text], Field(min_length=1, max_length=20)] | None = None
    count: Annotated[int, Field(ge=1, le=MAX_PLAYERS)] | None = None


class Correction(Body):
    round: Annotated[int, Field(ge=1)]
    table: Annotated[int, Field(ge=1)]
    result: Result
    run: Annotated[int, Field(ge=1, description="The latest that has begun, unless given.")] | None = None


async def _order(hall: Hall, tournament: str, order: object) -> Overview:
    await hall.ask_host(tournament, order)
    return await show_tournament(tournament, hall)


@router.get("")
async def list_tournaments(
    hall: TheHall, page: Page = 1, name: Text = "", game: Text = "", status: Status = ""
) -> list[dict[str, Any]]:
    """`name` is any part of a tournament's name, and `game` one of its games."""
    return [
        {"tournament": each.id, "name": each.name, "status": each.status, "run": each.run}
        | {"players": each.entered, "preset": each.settings.preset, "variations": each.settings.variations}
        for each in await hall.services.database.read(tournaments.search, *window(page), name, game, status)
    ]


@router.post("")
async def create_tournament(form: NewTournament, hall: TheHall, _: ActingDirector) -> Overview:
    name = clean_name(form.name, MAX_NAME)
    settings = await new_settings(hall.services.variations, form.settings)
    tournament = await hall.services.database.write(tournament_names.create, name, settings)
    return await show_tournament(tournament, hall)


@router.get("/{tournament}")
async def show_tournament(tournament: TournamentId, hall: TheHall) -> Overview:
    overview: Overview = await hall.ask_host(tournament, Inspect())
    return overview


@router.patch("/{tournament}")
async def change_settings(
    tournament: TournamentId, form: TournamentChanges, hall: TheHall, _: ActingDirector
) -> Overview:
    name = None if form.name is None else clean_name(form.name, MAX_NAME)
    return await _order(hall, tournament, Configure(name, form.settings))


@router.post("/{tournament}/entry", status_code=204)
async def enter(tournament: TournamentId, form: NewEntry, account: ActingMember, hall: TheHall) -> None:
    await hall.ask_host(tournament, Enrol([Entrant(account.identity, account.name, form.kind)]))


@router.delete("/{tournament}/entry", status_code=204)
async def exit_tournament(tournament: TournamentId, account: ActingMember, hall: TheHall) -> None:
    await hall.ask_host(tournament, Remove(account.identity, "exited"))


@router.post("/{tournament}/house-bots")
async def add_house_bots(
    tournament: TournamentId, form: HouseBots, hall: TheHall, _: ActingDirector
) -> Overview:
    return await _order(hall, tournament, AddHouseBots(form.players, form.count))


@router.delete("/{tournament}/house-bots")
async def remove_house_bots(tournament: TournamentId, hall: TheHall, _: ActingDirector) -> Overview:
    return await _order(hall, tournament, RemoveHouseBots())


@router.post("/{tournament}/draw")
async def draw_tables(tournament: TournamentId, hall: TheHall, _: ActingDirector) -> Overview:
    return await _order(hall, tournament, DrawTables())


@router.post("/{tournament}/start")
async def start(tournament: TournamentId, hall: TheHall, _: ActingDirector) -> Overview:
    return await _order(hall, tournament, Start())


@router.post("/{tournament}/pause")
async def pause(tournament: TournamentId, hall: TheHall, _: ActingDirector) -> Overview:
    return await _order(hall, tournament, Hold(paused=True))


@router.post("/{tournament}/resume")
async def resume(tournament: TournamentId, hall: TheHall, _: ActingDirector) -> Overview:
    return await _order(hall, tournament, Hold(paused=False))


@router.post("/{tournament}/cancel")
async def cancel(tournament: TournamentId, hall: TheHall, _: ActingDirector) -> Overview:
    return await _order(hall, tournament, Cancel())


@router.post("/{tournament}/corrections")
async def correct_result(
    tournament: TournamentId, form: Correction, hall: TheHall, _: ActingDirector, note: AuditNote
) -> Overview:
    where = (tournament, form.run, form.round, form.table)
    note.details = await hall.services.database.read(before_correction, *where)
    return await _order(hall, tournament, Correct(form.run, Corrected(form.round, form.table, form.result)))
