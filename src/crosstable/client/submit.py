"""Putting a local player on a server."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from crosstable.client.address import clear_warning, is_in_the_clear
from crosstable.client.kinds import room_for
from crosstable.client.local_games import LocalGames
from crosstable.client.reconnecting import ReconnectingClient
from crosstable.client.venues import TournamentVenue, Venue
from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.players.kinds import all_bots, bots_for, bots_of
from crosstable.players.loading import is_program, kind_of
from crosstable.players.player import Player
from crosstable.players.processes.command_bot import CommandBot
from crosstable.players.processes.foreground import start_in_foreground
from crosstable.players.processes.process import BotProcess
from crosstable.protocol.messages import VERSION, Hello
from crosstable.protocol.names import clean_name
from crosstable.referee.events import distinct_names
from crosstable.referee.record import Record
from crosstable.text import to_standard_error

if TYPE_CHECKING:
    from crosstable.players.trucking.trucker import Trucker


def submit_player(
    player: "Player | Trucker | str | PathLike[str] | Sequence[Trucker | str]",
    server: str = "localhost",
    *,
    name: str | None = None,
    game: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    room: str | None = None,
    opponent: str | None = None,
    games: int = 1,
    settings: Mapping[str, Any] | None = None,
    begin: int | None = None,
    token: str | None = None,
    tournament: str | None = None,
    runs: int | None = None,
    redial: float | None = None,
    report: Callable[[str], None] = to_standard_error,
) -> list[Record]:
    """Play on a server, and return the records of the games.

    By default the player meets whoever next asks for the same `game` (classic) and `settings`, such as
    `seats`; or whoever names the same `room`; or house bots, the `opponent`, with commas between several.
    They play `games` games, changing seats. With a `tournament`, which needs a `token`, it stays for all
    rounds of all runs, or of `runs` runs. Without a token it plays as a guest, under its own name or `name`.

    A file or a command runs in a process of its own, which is started afresh after it has run out of time.

    `game` may be the file of a coded game that is not installed here, so that the player can look ahead in
    it. A tournament takes a list of such files.

    A `Trucker`, or a list of them, joins the Truckin' room in `room`, or creates one. Only its creator can
    give `settings`, an `opponent`, and the number of players with which to `begin`.

    A `server` that made its own certificate is named with its fingerprint: `https://host:port#fingerprint`.

    News of the connection goes to `report`. A server that is lost is dialled again for `redial` seconds:
    30, or 600 in a tournament. Raises CrosstableError if it stays away or
    turns the player down.
    """
    if tournament and not token:
        raise CrosstableError("A tournament needs a bot token; create one on the server's Account page.")
    if games < 1 or (runs is not None and runs < 1):
        raise CrosstableError("The number of games or runs must be at least 1.")
    given = list(player) if isinstance(player, list | tuple) else [player]
    if len(given) != 1 and (tournament or not given):
        raise CrosstableError("Give one player; only a Truckin' room takes several.")
    typed = [fspath(each) for each in ([game] if isinstance(game, str | PathLike) else game or ()) if each]
    if typed[1:] and not tournament:
        raise CrosstableError("A room plays one game; only a tournament takes the files of several.")
    local = LocalGames([each for each in typed if each.lower().endswith((".py", ".toml"))], server, report)
    game = next((each for each in typed if not (tournament and each in local.given)), None)
    known = local.open(game) if game else None
    game = known.name if known else game
    with ExitStack() as processes:
        players = _load(given, known, processes)
        bots, names = bots_of(players[0]), distinct_names([name or str(p.ask_player_name()) for p in players])
        local.are_used = not all(isinstance(each, CommandBot) for each in players)
        objects = [each for each in players if not isinstance(each, BotProcess)]
        for each in objects:
            bots.check(each)
        asked: Sequence[str | None] = [clean_name(each) for each in names] if players[1:] else [None]
        by_name, opponents = dict(zip(asked, players, strict=True)), opponent.split(",") if opponent else []
        venue: Venue
        if tournament:
            # Naming its game is how a program says that it is no `Player`.
            if (game and bots is all_bots()[0]) or room or opponent or settings or begin:
                raise CrosstableError(
                    "A tournament chooses the games and the opponents; leave those out, "
                    "but for a game's file."
                )
            venue = TournamentVenue(by_name, runs, report, tournament)
        else:
            venue = room_for(bots.kind)(by_name, games, report, game, room, opponents, settings or {}, begin)
        if token and is_in_the_clear(server):
            report(clear_warning(server, "token"))
        for each in objects:
            bots.warm_up(each, None)
        hello = Hello(VERSION, token, names[0], kind=kind_of(players[0]), mode="events")
        ReconnectingClient(server, hello, venue, local, redial).run()
    return venue.records


def _load(given: Sequence[object], game: BaseGame | None, processes: ExitStack) -> list[Any]:
    """Where a player does not say what it plays, as a command does not, the game or their number does."""
    bots, is_known = bots_of(given[0]), True
    if bots is all_bots()[0]:
        if given[1:]:
            bots = next(each for each in all_bots() if room_for(each.kind).takes_several)
        elif game:
            bots = bots_for(game)
        else:
            is_known = False
    return [
        processes.enter_context(start_in_foreground(each, bots.trucker if is_known else None))
        if isinstance(each, str) and is_program(each)
        else bots.load(each)
        for each in (fspath(each) if isinstance(each, PathLike) else each for each in given)
    ]
