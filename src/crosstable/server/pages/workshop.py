"""The workshop's page, the frame in which it runs students' code, and the house bots that play there."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field
from sqlalchemy import Connection

from crosstable.assignments.model import Assignment
from crosstable.games.base import BaseGame
from crosstable.games.registry import is_shipped
from crosstable.league.planning import heat_size_for
from crosstable.players.kinds import bots_for
from crosstable.players.limits import DEFAULT_LIMITS
from crosstable.replays.making import replay_of
from crosstable.server.api.access import COSTLY, Anyone, Asker, Body, Text, TheHall, anyone
from crosstable.server.api.assignments import assignment_for, list_assignments
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.guards import sandbox_policy
from crosstable.server.hall import Hall
from crosstable.server.hosting.entries import house_menu
from crosstable.server.kinds import kind_for
from crosstable.server.kit import load_kit
from crosstable.server.pages.rendering import page
from crosstable.store.accounts import Account
from crosstable.store.renaming import entries_of
from crosstable.tournaments.suitability import fewest_seats
from crosstable.web.guide import guide_steps
from crosstable.web.templating import templates
from crosstable.workshop import guide
from crosstable.workshop.transcripts import Step, Transcript, searching_bots

router = APIRouter(dependencies=[Depends(anyone)])


@router.get("/workshop", dependencies=COSTLY, include_in_schema=False)
async def workshop_page(
    request: Request, hall: TheHall, account: Anyone, game: Text = "classic", assignment: Text = ""
) -> Response:
    """An assignment brings its own game, settings and clock."""
    variations, read = hall.services.variations, hall.services.database.read
    key, chosen, task = await _find_game(hall, game, assignment, account)
    needs_code = not (chosen.spec.is_declared or is_shipped(chosen))
    code = None
    if needs_code:
        code = task.rules.get(f"{key}.py") if task else await variations.code(key)
    kit, data = await load_kit(), None
    if code or not needs_code:
        seats = (task and heat_size_for(chosen, task.settings.heat_size)) or fewest_seats(chosen)
        data = {
            "key": key,
            "source": {"spec": chosen.spec, "code": code},
            "kit": kit.base,
            "seats": seats,
            "move_time": (task.settings if task else DEFAULT_LIMITS).move_time,
            "assignment": task and task.id,
            "isMember": account is not None,
            "entered": await read(_entered_with_a_bot, account) if account else [],
        }
        if not bots_for(chosen).trucker:
            data |= await hall.services.game_code.run(chosen.spec, _empty_table, chosen, seats)
    return page(
        request,
        kind_for(chosen).templates + "workshop.html",
        game=chosen,
        games=await variations.games(),
        assignment=task,
        open_assignments=[each for each in await list_assignments(account, hall) if each["status"] == "open"],
        kit=kit,
        data=data,
        house=house_menu([chosen]),
        searching=searching_bots(chosen),
        guide=guide_steps() if chosen.name == guide.GAME and is_shipped(chosen) else [],
    )


async def _find_game(
    hall: Hall, game: str, assignment: str | None, account: Account | None
) -> tuple[str, BaseGame, Assignment | None]:
    if not assignment:
        return *await hall.services.variations.find(game), None
    found = await assignment_for(hall, assignment, account)
    return found.settings.game, await frozen_game(found, hall.assignments.supply), found


def _entered_with_a_bot(connection: Connection, account: Account) -> list[str]:
    """Not in person: seating a bot there would replace the student's own entry."""
    entered = entries_of(connection, [account.identity])
    return [tournament for tournament, (entry,) in entered.items() if entry.kind == "bot"]


def _empty_table(game: BaseGame, seats: int) -> dict[str, Any]:
    return replay_of(Transcript(0, [f"Player {seat + 1}" for seat in range(seats)], []).match(game))


@router.get("/workshop/frame", include_in_schema=False)
async def workshop_frame() -> Response:
    nonce = secrets.token_urlsafe(16)
    html = templates.get_template("workshop/frame.html").render(nonce=nonce)
    return HTMLResponse(html, headers={"Content-Security-Policy": sandbox_policy(nonce)})


class GameSoFar(Body):
    game: Text
    assignment: Annotated[Text | None, Field(description="If given, its game and settings count.")] = None
    player: Text = Field(description="A house bot that searches.")
    seat: int = Field(description="The house bot's.")
    seats: int = Field(ge=1, le=24)
    seed: int = Field(ge=0, lt=2**53, description="Decides any dice.")
    steps: Annotated[
        list[Step],
        Field(description="Each is a seat and its move, or a seat and a fault's reason and detail."),
    ]


@router.post("/api/workshop/house-move", tags=["workshop"])
async def house_move(asked: GameSoFar, hall: TheHall, asker: Asker, account: Anyone) -> dict[str, str]:
    """A house bot's next `move` in a practice game. Nothing is stored."""
    _, game, _ = await _find_game(hall, asked.game, asked.assignment, account)
    played = Transcript(asked.seed, [str(seat) for seat in range(asked.seats)], asked.steps)
    return {"move": await hall.analyst.house_move(game, played, asked.seat, asked.player, asker)}
