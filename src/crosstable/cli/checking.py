"""The games that `check` tries, and starting the bot for each."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

from crosstable.analysis.checking.report import Report
from crosstable.analysis.checking.trials import Trials
from crosstable.client.address import tournament_path
from crosstable.errors import CrosstableError
from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import TRUCKIN, find_game, game_names, is_truckin, load_game
from crosstable.players.limits import Limits
from crosstable.players.loading import command_of, is_program, split_file
from crosstable.players.processes.starting import start_bot

# None stands for Truckin'.
Wanted = list[Game | None]


def reports_on(player: str, games: Wanted, limits: Limits, seconds: float, seed: int) -> Iterator[Report]:
    """With no games given, the one that suits the bot. A bot that cannot load is tried only once."""
    for game in games or [None if _is_trucker(player, limits) else load_game("classic")]:
        with ExitStack() as process:
            bot = _started(player, game is None, seed, limits, process)
            trials = Trials(bot, limits.move_time, seconds, seed)
            report = trials.truckin() if game is None else trials.board_game(game)
        yield report
        if getattr(bot, "failure", None):
            return


def games_called(typed: Iterable[str]) -> Wanted:
    return [None if is_truckin(each) else load_game(each) for each in typed]


def games_of_tournament(server: str, tournament: str, given: Wanted) -> tuple[Wanted, float]:
    """Its variations and a bot's time for a move. Code never comes from a server, so `given` may hold it."""
    from crosstable.client.api import Api

    api = Api(server)
    settings = api.call("GET", tournament_path(tournament))["settings"]
    specs = {each["name"]: each.get("spec") for each in api.call("GET", "/games")}
    games = {each.name if each else TRUCKIN: each for each in given}
    for name in settings["variations"]:
        if name in games:
            continue
        if spec := specs.get(name):
            games[name] = find_game(GameSpec(name, spec["version"], tuple(spec["size"]), spec["definition"]))
        else:
            games[name] = load_game(name) if name in game_names() else None
        if games[name] is None:
            raise CrosstableError(f"The rules of {name} are not here; get its file, and add --game FILE.")
    return list(games.values()), settings["bot_seconds"]


def _is_trucker(player: str, limits: Limits) -> bool:
    from crosstable.players.trucking.house import HOUSE_TRUCKERS

    if command_of(player) is not None or (named := split_file(player)) is None:
        return player.strip().lower() in HOUSE_TRUCKERS
    # Spares a board game's bot from being loaded twice.
    if not named[0].is_file() or b"truck" not in named[0].read_bytes().lower():
        return False
    with start_bot(player, trucker=True, limits=limits) as bot:
        bot.ask_player_name()
        return bot.failure is None or (bot.mistake is not None and "no subclass" not in bot.mistake)


def _started(player: str, trucker: bool, seed: int, limits: Limits, process: ExitStack) -> Any:
    if player.strip().lower() == "human":
        raise CrosstableError("Only a bot can be checked.")
    if not is_program(player):
        return player
    bot = process.enter_context(start_bot(player, trucker=trucker, seed=seed, limits=limits))
    bot.ask_player_name()
    return bot
