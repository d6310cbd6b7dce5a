"""Whether a tournament's settings suit its games, which the settings alone cannot tell."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from crosstable.errors import RefusedError, VariationError
from crosstable.games.base import BaseGame
from crosstable.games.setting import Setting, wanted
from crosstable.text import suggestion
from crosstable.tournaments.settings import HEAT_SIZE, PRESETS, Settings


def suits_swiss(game: BaseGame) -> bool:
    return 2 in game.seats and not game.heats_only


def suits_heats(game: BaseGame) -> bool:
    return game.seats[-1] > 2


def fewest_seats(game: BaseGame, players: int = 1) -> int:
    """For so many players, as far as the game allows. Nobody plays alone unless they ask to."""
    return min(max(players, 2, game.seats[0]), game.seats[-1])


def heat_sizes(game: BaseGame) -> range:
    return range(max(2, game.seats[0]), game.seats[-1] + 1)


def usual_heat_size(game: BaseGame) -> int:
    return min(heat_sizes(game), key=lambda size: abs(size - HEAT_SIZE))


def heats_preset(game: BaseGame) -> str:
    """The game's own, if it has one."""
    return game.name if PRESETS.get(game.name, {}).get("variations") == (game.name,) else "heats"


def with_defaults(chosen: Mapping[str, Any], games: Sequence[BaseGame]) -> dict[str, Any]:
    """A new tournament's settings, with the format and heat size that its game needs, unless chosen."""
    game, preset = games[0], chosen.get("preset")
    if games[1:] or not suits_heats(game) or (preset != "heats" and (preset or suits_swiss(game))):
        return dict(chosen)
    return {"heat_size": usual_heat_size(game), **chosen, "preset": heats_preset(game)}


def as_played(settings: Settings, games: Sequence[BaseGame]) -> dict[str, BaseGame]:
    """The games by name, each with its share of `game_settings`. Raises RefusedError if one does not suit."""
    try:
        for game in games:
            _check_format(settings, game)
        chosen, offered = settings.game_settings, [name for game in games for name in game.offered]
        unknown = [name[:40] for name in chosen if name not in offered]
        for name in unknown:  # The command line takes a misspelt setting for one of the game's.
            if near := get_close_matches(name, Settings.model_fields, 1, 0.8):
                raise VariationError(f"There is no setting {name!r}; did you mean {near[0]}?")
        if settings.in_heats:
            game = games[0].configured(chosen)
            game.spec_for(settings.heat_size, 0)
            return {game.name: game}
        if unknown:
            advice = suggestion(unknown[0], offered) if offered else "its games have none of their own."
            raise VariationError(f"This tournament has no setting {unknown[0]!r}; {advice}")
        return {
            game.name: game.configured({name: chosen[name] for name in game.offered if name in chosen})
            for game in games
        }
    except VariationError as error:
        raise RefusedError("bad_settings", str(error)) from None


def _check_format(settings: Settings, game: BaseGame) -> None:
    if game.seats[-1] == 1:
        raise VariationError(f"{game.title} is for one player, so it cannot be played in a tournament.")
    if settings.in_heats and not suits_heats(game):
        raise VariationError(
            f"{game.title} is for two players, so it cannot be played in heats; "
            "create its tournament with the preset t4 or club."
        )
    if not settings.in_heats and not suits_swiss(game):
        raise VariationError(
            f"{game.title} cannot be played at a Swiss table for two; "
            f"create a tournament for it alone, with the preset {heats_preset(game)}."
        )
    if settings.in_heats and settings.heat_size not in (sizes := heat_sizes(game)):
        raise VariationError(f"For {game.title}, `heat_size` must be {wanted(Setting(sizes[0], sizes))}.")
    if settings.opening_moves and not game.has_openings:
        raise VariationError(f"{game.title} has no openings, so set `opening_moves` to 0, or take it out.")
