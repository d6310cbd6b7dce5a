"""The pages for players and spectators."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection, Row

from crosstable.errors import RefusedError
from crosstable.protocol.names import slug
from crosstable.server.api import assignments, tournaments
from crosstable.server.api.access import (
    COSTLY,
    PAGE_SIZE,
    Asker,
    Member,
    Page,
    Text,
    TheHall,
    anyone,
    window,
)
from crosstable.server.api.accounts import list_tokens, logged_in
from crosstable.server.guards import comes_from_elsewhere
from crosstable.server.hall import Hall
from crosstable.server.kinds import kind_for
from crosstable.server.pages.games import Menu
from crosstable.server.pages.rendering import page, standalone
from crosstable.server.people.accounts import require_setup_link
from crosstable.server.rooms.lobby import listed_rooms
from crosstable.server.tables.archive import stored_match, stored_record
from crosstable.server.tables.replays import replay, require_finished
from crosstable.store import accounts, matches
from crosstable.store import assignments as stored_assignments
from crosstable.store import tournaments as stored_tournaments
from crosstable.store.database import StoreError

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


async def _own_games(request: Request, hall: Hall) -> list[Row[Any]]:
    """Those that wait for this visitor. The server does not know a guest, so their page has left a cookie."""
    account, guests_match = request.state.account, request.cookies.get("playing")
    if not (account or guests_match):
        return []
    return await hall.services.database.read(matches.awaiting, account and account.identity, guests_match)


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
    rooms = []
    with suppress(StoreError):  # The rest is worth showing while a node is out of reach.
        rooms = await listed_rooms(hall.services)
    games = await hall.services.variations.games()
    wanted = {"name": name, "game": game, "status": status}
    return page(
        request,
        "front.html",
        tournaments=listed,
        assignments=await assignments.list_assignments(request.state.account, hall),
        now=hall.assignments.now(),
        games=games,
        menus={name: Menu(game) for name, game in games.items()},
        wanted={key: value for key, value in wanted.items() if value},
        statuses=get_args(tournaments.Status)[1:],
        rooms=rooms,
        own_games=await _own_games(request, hall),
        page_number=page_number,
        more=len(listed) == PAGE_SIZE,
    )


@router.get("/login")
async def login_page(request: Request, after: Annotated[str, Query(alias="next")] = "/") -> Response:
    """The page reloads once its visitor is logged in, and they are sent on, but never to another site."""
    if not request.state.account:
        return page(request, "login.html")
    return RedirectResponse(after if re.fullmatch(r"/[a-z][!-~]*", after) else "/", 303)


@router.get("/setup/{secret}")
async def setup_page(request: Request, secret: Text, hall: TheHall) -> Response:
    await hall.services.database.read(require_setup_link, secret)
    return page(request, "setup.html", secret=secret)


@router.get("/slip/{code}")
async def log_in_by_slip(request: Request, code: Text, hall: TheHall, t: Text = "", a: Text = "") -> Response:
    # Another site's page could otherwise log its visitors in to an account that its author can read.
    if comes_from_elsewhere(request, hall.url):
        message = "Another site's page opened this slip; scan it, or log in with its name and password."
        raise RefusedError("foreign_origin", message)
    # A slip outlasts the event that it was printed for, and then leads to the front page, which has the next.
    tournament = await hall.services.database.read(stored_tournaments.find, slug(t))
    is_on = tournament and tournament.status not in ("finished", "cancelled")
    landing = f"/tournaments/{slug(t)}" if is_on else "/"
    with suppress(RefusedError):
        if a:
            landing = f"/assignments/{(await hall.services.database.read(stored_assignments.named, a)).id}"
    response = RedirectResponse(landing, 303)
    logged_in(request, response, *await hall.accounts.log_in_by_slip(code, request.state.account))
    return response


@router.get("/account")
async def account_page(request: Request, account: Member, hall: TheHall) -> Response:
    return page(request, "account.html", tokens=await list_tokens(account, hall))


@router.get("/matches/{match}", dependencies=COSTLY)
async def match_page(request: Request, match: Text, hall: TheHall) -> Response:
    record = await stored_record(hall.services, match)
    template = kind_for(record.game).templates + ("replay.html" if record.outcome else "match.html")
    shown = await replay(hall.services, await stored_match(hall.services, match)) if record.outcome else None
    return await asyncio.to_thread(page, request, template, match=match, names=record.players, replay=shown)


@router.get("/matches/{match}/replay.html")
async def replay_file(match: Text, hall: TheHall, asker: Asker) -> Response:
    async with hall.cost_limiter.turn(asker):
        finished = require_finished(await stored_match(hall.services, match))
        shown = await replay(hall.services, finished)
    shown["review"] = await hall.analyst.review(finished, asker)
    folder = kind_for(finished.started.game).templates
    response = await asyncio.to_thread(
        standalone, f"{folder}replay-file.html", folder=folder, names=finished.names, replay=shown
    )
    response.headers["Content-Disposition"] = f'attachment; filename="{match}.html"'
    return response


def _tournament_names(connection: Connection, ids: set[str]) -> dict[str, str]:
    return {each: found.name for each in ids if (found := stored_tournaments.find(connection, each))}


@router.get("/players/{name:path}", dependencies=COSTLY)
async def player_page(request: Request, name: Text, hall: TheHall, page_number: Page = 1) -> Response:
    database = hall.services.database
    player = await database.read(accounts.named, name)
    identities = player.identities if player else [f"house:{name}"]
    games = await database.read(matches.played_by, identities, *window(page_number))
    if not player and not games:
        raise RefusedError("not_found", f"Nobody is registered as {name}.")
    tally = await database.read(matches.tally, identities)
    if len(tally) > 1:
        tally["All"] = sum(tally.values(), Counter())
    names = await database.read(_tournament_names, {game.tournament_id for game in games} - {None})
    context = {"games": games, "tally": tally, "tournament_names": names, "page_number": page_number}
    return page(request, "player.html", name=name, player=player, more=len(games) == PAGE_SIZE, **context)
