"""An assignment's settings and reference bots, checked against its game."""

import asyncio
from collections.abc import Collection, Mapping
from io import BytesIO
from typing import Any
from zipfile import is_zipfile

from pydantic import ValidationError
from sqlalchemy import Connection

from crosstable.assignments.hand_ins import read_hand_in
from crosstable.assignments.model import Assignment
from crosstable.assignments.settings import Settings, reference_name
from crosstable.course_systems.archives import is_zip
from crosstable.errors import CrosstableError, RefusedError, refusing, wrong_setting
from crosstable.games.base import BaseGame
from crosstable.games.registry import is_shipped
from crosstable.league.model import Files, LeagueEntrant
from crosstable.league.planning import BOARDS, GRADED_GAMES, heat_size_for
from crosstable.league.sitting import game_of
from crosstable.players.kinds import bots_for
from crosstable.players.languages.recognition import is_source
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.variations import Variations
from crosstable.store import assignments, gradings, versions
from crosstable.text import listed

# Bots are written for these, and the ladder's results would mean nothing after a change.
_FIXED_BY_A_HAND_IN = ("game_settings", "heat_size", "opening_moves")


async def frozen_game(assignment: Assignment, supply: WorkerSupply) -> BaseGame:
    """By the rules that the assignment was made with, whatever has become of the hall's file since."""

    def load() -> BaseGame:
        supply.scratch.mkdir(exist_ok=True)
        return game_of(assignment.terms(sandbox=supply.sandbox), supply.scratch)

    return await asyncio.to_thread(load)


def read_settings(chosen: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(chosen)
    except ValidationError as error:
        raise RefusedError("bad_settings", wrong_setting(error.errors()).replace("?.", "?")) from None


async def find_game(variations: Variations, settings: Settings) -> tuple[BaseGame, dict[str, str]]:
    """The game, and the file to freeze if it is the hall's own."""
    key, game = await variations.find(settings.game)
    if key != game.name and key.startswith("draft-"):
        raise RefusedError("unknown_game", "A draft cannot be set as an assignment; publish it first.")
    texts = {f"{key}.py": await variations.code(key), f"{key}.toml": await variations.source(key)}
    rules = [] if is_shipped(game) else [(name, text) for name, text in texts.items() if text]
    return (await variations.find(key, settings.game_settings))[1], dict(rules[:1])


def read_references(files: Files) -> list[LeagueEntrant]:
    """Each is a bot of that name. It is a source file, or a zip with whatever else the bot needs."""
    bots = []
    for name, content in files.items():
        try:
            if not (name.isprintable() and "." in name and name == name.strip()):
                raise CrosstableError("Give it the name of a file, such as strong.py or strong.zip.")
            uploaded = {name if is_zip(name) or not is_zipfile(BytesIO(content)) else "bot.zip": content}
            bots.append(read_hand_in(name, uploaded, name if is_source(name) else None).bot)
        except CrosstableError as error:
            raise RefusedError("bad_files", f"The reference bot {name[:100]} cannot play. {error}") from None
    return bots


def check_for_game(
    settings: Settings, game: BaseGame, uploaded: Collection[str], new: Collection[str]
) -> tuple[Settings, list[LeagueEntrant]]:
    """The settings with all their reference bots listed, and the house bots among those.

    `uploaded` names the director's own bots, of which the `new` ones join the list. Raises RefusedError.
    """
    house = list(bots_for(game).house)
    against = [each.bot for each in settings.rubric_in_force.against] if settings.rubric.strip() else []
    typed = map(reference_name, settings.references)
    names = list(dict.fromkeys([*typed, *against, *new])) or house[:2]
    if unknown := [each for each in names if each not in house and each not in uploaded]:
        message = f"There is no reference bot {unknown[0]!r}; upload a file of that name, or choose from "
        raise RefusedError("bad_settings", f"{message}{listed([*house, *uploaded], 'or')}.")
    settings = read_settings(settings.model_dump() | {"game": game.name, "references": names})
    with refusing("bad_settings"):
        _check_league(settings, game)
    return settings, [LeagueEntrant(each, each) for each in names if each in house]


def change_settings(connection: Connection, assignment: str, changes: Mapping[str, Any], now: float) -> None:
    """They have been checked against the game. Under new limits, whatever last failed is checked again."""
    before, fixed = assignments.get(connection, assignment).settings, [*changes.keys() & _FIXED_BY_A_HAND_IN]
    if fixed and versions.any_handed_in(connection, assignment):
        raise RefusedError(
            "wrong_status",
            f"`{min(fixed)}` cannot change once a student has handed in. The name, instructions, limits, "
            "reference bots, rubric, deadline and class still can.",
        )
    after = read_settings(before.model_dump() | dict(changes))
    assignments.change(connection, assignment, settings=after.model_dump(mode="json"))
    gradings.follow_deadline(connection, assignment, now)
    if fixed or after.limits(sandbox=True) != before.limits(sandbox=True):
        gradings.restart(connection, assignments.get(connection, assignment))
        for version in versions.latest(connection, assignment):
            if version.status != "accepted" and version.main:
                versions.check_again(connection, version, now)


def _check_league(settings: Settings, game: BaseGame) -> None:
    if size := heat_size_for(game, settings.heat_size):
        game.spec_for(size, 0)
    elif (settings.games or 0) % 2:
        raise CrosstableError("`games` must be even, so that sides can be swapped.")
    if settings.opening_moves and not game.has_openings:
        raise CrosstableError(f"{game.title} has no `opening_moves`; they are for board games.")
    first = (settings.games or BOARDS) * size if size else settings.games or GRADED_GAMES
    if (most := settings.rubric_in_force.game_limit(first)) < first:
        raise CrosstableError(
            f"The rubric's most_games is {most}, but everyone plays {first}; raise it, or lower `games`."
        )
