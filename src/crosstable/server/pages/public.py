"""The pages for players and spectators."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Any, get_args

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.games.description import describe_game
from crosstable.games.registry import is_truckin
from crosstable.games.trial import sample_view
from crosstable.games.truckin.game import Truckin
from crosstable.players.house import HOUSE_BOTS, describe_house_bot
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol.names import room_code, slug
from crosstable.server.api import tournaments, trucking
from crosstable.server.api.access import (
    COSTLY,
    PAGE_SIZE,
    Asker,
    Member,
    Page,
    Text,
    TheHall,
    TournamentId,
    anyone,
    window,
)
from crosstable.server.api.accounts import list_tokens, logged_in
from crosstable.server.api.downloads import RunNumber
from crosstable.server.guards import comes_from_elsewhere
from crosstable.server.hosting.results import stored_run
from crosstable.server.pages.crosstable import crosstable
from crosstable.server.pages.rendering import page, standalone
from crosstable.server.people.accounts import require_setup_link
from crosstable.server.rooms.room import new_room_code
from crosstable.server.tables.archive import stored_match
from crosstable.server.tables.replays import replay, require_finished
from crosstable.server.tables.visibility import has_board
from crosstable.store import accounts, matches
from crosstable.store import tournaments as stored_tournaments
from crosstable.store.database import StoreError

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


def house_menu() -> dict[str, str]:
    return {name: describe_house_bot(name) for name in HOUSE_BOTS}


def _template(name: str, *, trucking: bool) -> str:
    return f"truckin/{name}.html" if trucking else f"{name}.html"


def _in_heats(overview: dict[str, Any]) -> bool:
    return bool(overview["settings"]["preset"] == "truckin")


@router.get("/")
async def front_page(
    request: Request,
    hall: TheHall,
    page_number: Page = 1,
    name: Text = "",
    game: Text = "",
    status: tournaments.Status = "",
) -> Response:
    listed = await tournaments.list_tournaments(hall, page_number, name, game, status)
    truckin_rooms = []
    with suppress(StoreError):  # The rest is worth showing while a node is out of reach.
        truckin_rooms = await trucking.list_truckin_rooms(hall)
    wanted = {"name": name, "game": game, "status": status}
    context = {"tournaments": listed, "games": await hall.services.variations.games(), "house": house_menu()}
    return page(
        request,
        "front.html",
        **context,
        wanted={key: value for key, value in wanted.items() if value},
        statuses=get_args(tournaments.Status)[1:],
        truckin_rooms=truckin_rooms,
        page_number=page_number,
        more=len(listed) == PAGE_SIZE,
    )


@router.get("/login")
async def login_page(request: Request) -> Response:
    return RedirectResponse("/", 303) if request.state.account else page(request, "login.html")


@router.get("/setup/{secret}")
async def setup_page(request: Request, secret: Text, hall: TheHall) -> Response:
    await hall.services.database.read(require_setup_link, secret)
    return page(request, "setup.html", secret=secret)


@router.get("/slip/{code}")
async def log_in_by_slip(request: Request, code: Text, hall: TheHall, t: Text = "") -> Response:
    # Another site's page could otherwise log its visitors in to an account that its author can read.
    if comes_from_elsewhere(request, hall.url):
        message = "Another site's page opened this slip; scan it, or log in with its name and password."
        raise RefusedError("foreign_origin", message)
    response = RedirectResponse(f"/tournaments/{slug(t)}" if slug(t) else "/", 303)
    logged_in(request, response, *await hall.accounts.log_in_by_slip(code, request.state.account))
    return response


@router.get("/account")
async def account_page(request: Request, account: Member, hall: TheHall) -> Response:
    return page(request, "account.html", tokens=await list_tokens(account, hall))


@router.get("/games", dependencies=COSTLY)
async def games_page(request: Request, hall: TheHall) -> Response:
    games = (await hall.services.variations.games()).values()
    shown = await asyncio.to_thread(
        lambda: [{"game": describe_game(game), "view": sample_view(game)} for game in games]
    )
    return page(request, "games.html", games=shown, truckin=Truckin)


@router.get("/play")
async def play_page(request: Request, hall: TheHall, game: Text = "classic", opponent: Text = "") -> Response:
    if is_truckin(game):
        return RedirectResponse(f"/rooms/{new_room_code()}?game=truckin", 303)
    key, found = await hall.services.variations.find(game)
    room = new_room_code() if opponent == "friend" else None
    seek = {"game": key, "room": room, "opponent": None if room else opponent or None}
    return page(request, "room.html", seek=seek, title=found.title)


@router.get("/rooms/{code}")
async def room_page(
    request: Request, code: Text, hall: TheHall, game: Text | None = None, opponent: Text | None = None
) -> Response:
    if is_truckin(game or "") or room_code(code) in (
        each["room"] for each in await trucking.list_truckin_rooms(hall)
    ):
        return page(request, "truckin/room.html", room=room_code(code), house=HOUSE_TRUCKERS)
    seek = {"game": game, "room": room_code(code), "opponent": opponent}
    return page(request, "room.html", seek=seek, title=f"Room {room_code(code)}")


@router.get("/tournaments/{tournament}")
async def tournament_page(request: Request, tournament: TournamentId, hall: TheHall) -> Response:
    overview = await tournaments.show_tournament(tournament, hall)
    template = (
        _template("tournament", trucking=_in_heats(overview)) if request.state.account else "login.html"
    )
    return page(request, template, tournament=overview)


@router.get("/tournaments/{tournament}/wall")
async def wall_page(request: Request, tournament: TournamentId, hall: TheHall) -> Response:
    overview = await tournaments.show_tournament(tournament, hall)
    return page(request, _template("wall", trucking=_in_heats(overview)), tournament=overview)


@router.get("/tournaments/{tournament}/crosstable", dependencies=COSTLY)
async def crosstable_page(
    request: Request,
    tournament: TournamentId,
    hall: TheHall,
    run: RunNumber = None,
    player: int | None = None,
) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)

    def render() -> Response:
        if stored.run.settings.in_heats:
            context = {"stored": stored, "run": stored.run, "results": stored.document()}
            return page(request, "truckin/crosstable.html", **context)
        return page(request, "crosstable.html", **crosstable(stored, player))

    return await asyncio.to_thread(render)


@router.get("/matches/{match}", dependencies=COSTLY)
async def match_page(request: Request, match: Text, hall: TheHall) -> Response:
    stored = await stored_match(hall.services, match)
    template = _template("replay" if stored.outcome else "match", trucking=not has_board(stored))
    shown = await asyncio.to_thread(replay, stored) if stored.outcome else None
    return await asyncio.to_thread(page, request, template, match=match, names=stored.names, replay=shown)


@router.get("/matches/{match}/replay.html")
async def replay_file(match: Text, hall: TheHall, asker: Asker) -> Response:
    async with hall.rations.turn(asker):
        finished = require_finished(await stored_match(hall.services, match))
        shown = await asyncio.to_thread(replay, finished)
    shown["review"] = await hall.analyst.review(match, finished, asker)
    template = _template("replay-file", trucking=not has_board(finished))
    response = await asyncio.to_thread(standalone, template, names=finished.names, replay=shown)
    response.headers["Content-Disposition"] = f'attachment; filename="{match}.html"'
    return response


def _tournament_names(connection: Connection, ids: set[str]) -> dict[str, str]:
    return {each: found.name for each in ids if (found := stored_tournaments.find(connection, each))}


@router.get("/players/{name:path}", dependencies=COSTLY)
async def player_page(request: Request, name: Text, hall: TheHall, page_number: Page = 1) -> Response:
    database = hall.services.database
    player = await database.read(accounts.named, name)
    identity = player.identity if player else f"house:{name}"
    games = await database.read(matches.played_by, identity, *window(page_number))
    if not player and not games:
        raise RefusedError("not_found", f"Nobody is registered as {name}.")
    tally = await database.read(matches.tally, identity)
    if len(tally) > 1:
        tally["All"] = sum(tally.values(), Counter())
    names = await database.read(_tournament_names, {game.tournament_id for game in games} - {None})
    context = {"games": games, "tally": tally, "tournament_names": names, "page_number": page_number}
    return page(request, "player.html", name=name, player=player, more=len(games) == PAGE_SIZE, **context)
