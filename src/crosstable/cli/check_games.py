"""The games that `check` tries, and starting the bot for each."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from crosstable.analysis.checking.report import Report
from crosstable.analysis.checking.trials import Trials
from crosstable.client.address import tournament_path
from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.registry import find_game, game_names, open_game
from crosstable.games.spec import GameSpec
from crosstable.players.kinds import bots_for
from crosstable.players.limits import Limits
from crosstable.players.loading import is_program
from crosstable.players.processes.starting import launch_bot


def reports_on(
    player: str,
    games: Sequence[BaseGame],
    limits: Limits,
    seconds: float,
    seed: int,
    opponents: Sequence[str],
) -> Iterator[Report]:
    """A bot that cannot load is tried only once."""
    if any(each.strip().lower() == "human" for each in opponents):
        raise CrosstableError("An opponent in a check must be a bot; to play yourself, use crosstable play.")
    for game in games:
        with ExitStack() as process:
            bot = _started(player, bots_for(game).trucker, seed, limits, process)
            report = Trials(bot, limits.move_time, seconds, seed, opponents, limits).run(game)
        yield report
        if getattr(bot, "failure", None):
            return


def games_of_tournament(
    server: str, tournament: str, given: Sequence[BaseGame]
) -> tuple[list[BaseGame], float]:
    """Its games as it plays them, and a bot's time for a move. `given` has the code that is not installed."""
    from crosstable.client.api import Api

    api = Api(server)
    settings = api.call("GET", tournament_path(tournament))["settings"]
    specs = {each["name"]: each.get("spec") or {} for each in api.call("GET", "/games")}
    games = {each.name: each for each in given}
    for name in settings["variations"]:
        game = games.get(name) or _installed(name, specs.get(name, {}))
        if game is None:
            raise CrosstableError(f"The rules of {name} are not here; get its file, and add --game FILE.")
        if (version := specs.get(name, {}).get("version", game.version)) != game.version:
            raise CrosstableError(
                f"The tournament plays version {version} of {name}, and this is version {game.version}; "
                "get its file, and add --game FILE."
            )
        games[name] = _as_played(game, settings)
    return list(games.values()), settings["bot_seconds"]


def _installed(name: str, spec: Mapping[str, Any]) -> BaseGame | None:
    if spec.get("definition"):
        return find_game(GameSpec(name, spec["version"], tuple(spec["size"]), spec["definition"]))
    return open_game(name) if name in game_names() else None


def _as_played(game: BaseGame, settings: Mapping[str, Any]) -> BaseGame:
    from crosstable.tournaments.settings import in_heats

    chosen = {
        name: value for name, value in settings.get("game_settings", {}).items() if name in game.offered
    }
    if "seats" not in game.offered:
        chosen["seats"] = settings["heat_size"] if in_heats(settings["preset"]) else 2
    return open_game(game, chosen)


def _started(player: str, trucker: bool, seed: int, limits: Limits, process: ExitStack) -> Any:
    if player.strip().lower() == "human":
        raise CrosstableError("Only a bot can be checked.")
    if not is_program(player):
        return player
    bot = process.enter_context(launch_bot(player, trucker=trucker, seed=seed, limits=limits))
    bot.ask_player_name()
    return bot
