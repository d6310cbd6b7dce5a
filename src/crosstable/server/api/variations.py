"""Routes that list the games, and that try out, analyse and publish a director's own."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from crosstable.games.board_rules import BoardRules
from crosstable.games.description import describe_game
from crosstable.games.grid.validation import parse_toml
from crosstable.games.grid.writing import to_toml
from crosstable.games.registry import game_names, tidy_name
from crosstable.server.api.access import COSTLY, ActingDirector, Body, Director, Text, TheHall

router = APIRouter(prefix="/api", tags=["variations"])


class Source(Body):
    toml: str


class Draft(Body):
    """Either the text of a variation file, or its keys and values."""

    name: Text = ""
    toml: str | None = None
    definition: dict[str, Any] = Field(default_factory=dict)


class Budget(Body):
    seconds: Annotated[float, Field(ge=0.1, le=60)] = 5


@router.get("/games", dependencies=COSTLY)
async def list_games(hall: TheHall) -> list[dict[str, Any]]:
    return [
        describe_game(game)
        | {
            "spec": vars(game.spec),
            "declared": game.spec.definition is not None,
            "shipped": name in game_names(),
        }
        for name, game in (await hall.services.variations.games()).items()
    ]


@router.post("/drafts")
async def try_variation(draft: Draft, hall: TheHall, _: Director) -> dict[str, Any]:
    """`draft` in the answer names the game wherever one is asked for, for a while."""
    toml = to_toml(draft.definition) if draft.toml is None else draft.toml
    game = await asyncio.to_thread(parse_toml, tidy_name(draft.name) or "draft", toml)
    return {
        "draft": await hall.services.variations.add_draft(game, toml),
        "toml": toml,
        "definition": vars(game.definition),
        "game": describe_game(game),
        "view": BoardRules(game).view(game.start()),
    }


@router.post("/games/{name}/analysis")
async def analyze(name: Text, budget: Budget, hall: TheHall, _: Director) -> dict[str, Any]:
    _key, game = await hall.services.variations.find(name)
    return await hall.analyst.analyze(game, budget.seconds)


@router.put("/games/{name}")
async def publish_variation(name: Text, source: Source, hall: TheHall, _: ActingDirector) -> dict[str, Any]:
    return describe_game(await hall.services.variations.publish(name, source.toml))


@router.delete("/games/{name}", status_code=204)
async def remove_variation(name: Text, hall: TheHall, _: ActingDirector) -> None:
    await hall.services.variations.remove(tidy_name(name))
