"""A tournament's settings, checked against the games that the hall has."""

from typing import Any

from pydantic import ValidationError

from crosstable.errors import RefusedError, wrong_setting
from crosstable.games.base import BaseGame
from crosstable.games.registry import tidy_name
from crosstable.server.variations import Variations
from crosstable.tournaments.settings import Settings
from crosstable.tournaments.suitability import as_played, with_defaults


async def new_settings(variations: Variations, chosen: dict[str, Any]) -> Settings:
    """Raises RefusedError."""
    outline = _changed(Settings(), {key: chosen[key] for key in ("preset", "variations") if key in chosen})
    games = [await _published(variations, name) for name in outline.variations]
    settings = _changed(
        Settings(), with_defaults(chosen, games) | {"variations": [each.name for each in games]}
    )
    as_played(settings, games)
    return settings


async def changed_settings(variations: Variations, before: Settings, changes: dict[str, Any]) -> Settings:
    """Raises RefusedError, but not for a game that was listed already and has gone."""
    settings = _changed(before, changes)
    settings = _changed(settings, {"variations": [tidy_name(name) for name in settings.variations]})
    # Those who have entered, and the pages that they have open, are ready for what they entered.
    if settings.in_heats != before.in_heats or (before.in_heats and settings.variations != before.variations):
        message = "To change between Swiss and heats, or the game of heats, create another tournament."
        raise RefusedError("bad_settings", message)
    games = []
    for name in settings.variations:
        try:
            games.append(await _published(variations, name))
        except RefusedError:
            if name not in before.variations:
                raise
    if len(games) == len(settings.variations):
        if settings.variations != before.variations and "game_settings" not in changes:
            kept = {
                name: value
                for name, value in before.game_settings.items()
                if any(name in each.offered for each in games)
            }
            settings = _changed(settings, {"game_settings": kept})
        as_played(settings, games)
    return settings


async def games_to_draw(variations: Variations, settings: Settings) -> dict[str, BaseGame]:
    """By name, with their settings. Raises RefusedError if one has gone, or no longer suits."""
    games = []
    for name in settings.variations:
        try:
            games.append(await _published(variations, name))
        except RefusedError:
            remedy = (
                "Put its file back."
                if settings.in_heats
                else "Take it out of the tournament's settings, or publish it again."
            )
            raise RefusedError(
                "unknown_game",
                f"This tournament lists the variation {name}, which has been removed or no longer loads. "
                + remedy,
            ) from None
    return as_played(settings, games)


async def _published(variations: Variations, name: str) -> BaseGame:
    key, game = await variations.find(name)
    if key != game.name:
        raise RefusedError("unknown_game", "A draft cannot be played in a tournament; publish it first.")
    return game


def _changed(settings: Settings, changes: dict[str, Any]) -> Settings:
    try:
        return settings.changed(changes)
    except ValidationError as error:
        raise RefusedError("bad_settings", wrong_setting(error.errors())) from None
