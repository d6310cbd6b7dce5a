"""Routes that list the games, and that try out, analyse and publish a director's own."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from crosstable.errors import VariationError
from crosstable.games.base import BaseGame
from crosstable.games.board_rules import BoardRules
from crosstable.games.grid.editing import edited, form_of
from crosstable.games.grid.validation import parse_toml
from crosstable.games.grid.writing import to_toml
from crosstable.games.kinds import describe_game
from crosstable.games.registry import check_name, is_shipped, tidy_name
from crosstable.server.api.access import COSTLY, Body, Director, Text, TheHall
from crosstable.server.api.auditing import ActingDirector

router = APIRouter(prefix="/api", tags=["variations"])


class Source(Body):
    toml: str


class Draft(Body):
    """Either the text of a variation file, or its keys and values."""

    name: Text = ""
    toml: str | None = None
    definition: dict[str, Any] = Field(default_factory=dict)


class Edit(Body):
    """A new value for a key or a side of the board; null leaves it out.

    `first_turn` and `later_turns` are the two numbers of `per_turn`. `cell` blocks or frees that cell, and
    `cell_x` and `cell_o` put a starting mark on it or take that off.
    """

    field: Literal[
        "title", "rules", "columns", "rows", "layers", "k", "wrap", "gravity", "symbols", "on_line",
        "on_no_move", "marks", "then", "steps", "max_moves", "cell", "grid", "exact", "losing_k", "swap",
        "first_turn", "later_turns", "cell_x", "cell_o",
    ]  # fmt: skip
    value: bool | int | float | str | None


class EditedDraft(Body):
    name: Text = ""
    toml: str
    edit: Edit | None = None


class Budget(Body):
    seconds: Annotated[float, Field(ge=0.1, le=60)] = 5


@router.get("/games", dependencies=COSTLY)
async def list_games(hall: TheHall) -> list[dict[str, Any]]:
    games = (await hall.services.variations.games()).values()
    return await asyncio.to_thread(list, map(listed_game, games))


def listed_game(game: BaseGame) -> dict[str, Any]:
    """Every game has the keys of version 1.0.0, whose clients take any definition for declared rules."""
    spec = game.spec
    no_board: dict[str, Any] = {"size": [], "picks": [], "pick_name": None, "marks": None}
    return (
        no_board
        | describe_game(game)
        | {
            "kind": game.kind,
            "seats": list(game.seats),
            "settings": {
                name: vars(each) | {"allowed": _values(each.allowed)} for name, each in game.offered.items()
            },
            "spec": vars(spec if spec.is_declared else replace(spec, definition=None)),
            "declared": spec.is_declared,
            "shipped": is_shipped(game),
        }
    )


def _values(allowed: Collection[Any] | None) -> object:
    if isinstance(allowed, range):
        return {"from": allowed[0], "to": allowed[-1], "step": allowed.step}
    return allowed and list(allowed)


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


@router.post("/drafts/preview")
async def preview_variation(draft: EditedDraft, hall: TheHall, _: Director) -> dict[str, Any]:
    """Applies the edit to the text and judges the result, for the editor. It stores nothing.

    A mistake in the text is answered as `problem`. If the edit could not be made, `form` is null.
    `replaces` is the text that publishing under this name would overwrite.
    """
    replaces = await hall.services.variations.source(tidy_name(draft.name))
    return await asyncio.to_thread(_preview, draft, replaces is not None) | {"replaces": replaces}


def _preview(draft: EditedDraft, is_published: bool) -> dict[str, Any]:
    name, toml, notes = tidy_name(draft.name), draft.toml, list[str]()
    form = game = problem = name_problem = None
    try:
        if draft.edit:
            toml, notes = edited(toml, draft.edit.field, draft.edit.value)
        form = form_of(toml)
        game = describe_game(parse_toml(name or "draft", toml))
    except VariationError as error:
        problem = str(error)
    try:
        check_name(name, may_be_older=is_published)
    except VariationError as error:
        name_problem = str(error) if name else "Give the variation a name."
    result = {"toml": toml, "notes": notes, "form": form, "game": game, "problem": problem}
    return result | {"name": name, "name_problem": name_problem}


@router.post("/games/{name}/analysis")
async def analyze(name: Text, budget: Budget, hall: TheHall, _: Director) -> dict[str, Any]:
    _key, game = await hall.services.variations.find(name)
    return await hall.analyst.analyze(game, budget.seconds)


@router.put("/games/{name}")
async def publish_variation(name: Text, source: Source, hall: TheHall, _: ActingDirector) -> dict[str, Any]:
    return describe_game(await hall.services.variations.publish(name, source.toml))


@router.delete("/games/{name}", status_code=204)
async def remove_variation(name: Text, hall: TheHall, _: ActingDirector) -> None:
    """`name` may also be that of a file that could not be loaded, such as my-game.toml."""
    await hall.services.variations.remove(name if "." in name else tidy_name(name))
