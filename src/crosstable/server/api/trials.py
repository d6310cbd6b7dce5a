"""The route that tries a bot in the hall's sandbox."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from crosstable.assignments.hand_ins import read_hand_in
from crosstable.assignments.model import terms_of
from crosstable.players.kinds import bots_for
from crosstable.server.api.access import Body, Member, Text, TheHall
from crosstable.server.api.assignments import assignment_for
from crosstable.server.assignments import configuring
from crosstable.server.tables.house import house_entrant

router = APIRouter(prefix="/api/trials", tags=["workshop"])


class Trial(Body):
    game: Text
    assignment: Annotated[Text | None, Field(description="If given, its game and limits count.")] = None
    files: Annotated[dict[Text, str], Field(min_length=1, max_length=100, description="Texts by name.")]
    entry: Annotated[Text | None, Field(description="The main file.")] = None
    opponent: Annotated[Text | None, Field(description="A house bot; by default the game's first.")] = None


@router.post("")
async def try_a_bot(form: Trial, account: Member, hall: TheHall) -> Response:
    """Gives the check's `report`, and one game: its `names`, the bot's `seat`, and a `replay` with prints."""
    supply = hall.assignments.supply
    if form.assignment:
        assignment = await assignment_for(hall, form.assignment, account)
        game = await configuring.frozen_game(assignment, supply)
        settings, rules = assignment.settings, assignment.rules
    else:  # It plays within the limits that a new assignment would have.
        settings = configuring.read_settings({"game": form.game, "denied": []})
        game, rules = await configuring.find_game(hall.services.variations, settings)
        settings = settings.model_copy(update={"game": game.name})
    house = bots_for(game).house
    opponent = house_entrant(form.opponent or next(iter(house)), None, house).name
    files = {name: text.encode() for name, text in form.files.items()}
    bot = (await asyncio.to_thread(read_hand_in, "Your bot", files, form.entry)).bot
    terms = terms_of(settings, rules, sandbox=supply.sandbox)
    return Response(
        await hall.trials.run(account.identity, terms, bot, opponent), media_type="application/json"
    )
