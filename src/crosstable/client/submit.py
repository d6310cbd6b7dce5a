"""Putting a local player on a server."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from crosstable.client.address import clear_warning, is_in_the_clear
from crosstable.client.convoy import Convoy
from crosstable.client.stay import Stay
from crosstable.client.visit import Visit
from crosstable.errors import CrosstableError
from crosstable.games.registry import is_truckin
from crosstable.games.truckin.settings import MAX_TRUCKS
from crosstable.players.loading import kind_of, load_either, load_trucker
from crosstable.players.player import Player
from crosstable.players.searching import warm_up_for
from crosstable.players.trucking.attendant import check_truck
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol.messages import (
    VERSION,
    Enter,
    Hello,
    Seek,
)
from crosstable.protocol.names import clean_name
from crosstable.referee.events import distinct_names
from crosstable.referee.record import Record
from crosstable.text import to_standard_error


def submit_player(
    player: Player | Trucker | str | Sequence[Trucker | str],
    server: str = "localhost",
    *,
    name: str | None = None,
    game: str | None = None,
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

    By default the player meets whoever next asks for the same `game` (classic); or whoever names the same
    `room`; or a house bot, the `opponent`. They play `games` games, swapping sides. With a `tournament`,
    which needs a `token`, it stays for all rounds of all runs, or of `runs` runs. Without a token it plays
    as a guest, under its own name or `name`.

    A `Trucker`, or a list of them, joins the Truckin' room in `room`, or creates one. Its creator can
    give the game's `settings`, house truckers as an `opponent` (with commas between several), and the number
    of players with which to `begin`.

    A `server` that made its own certificate is named with its fingerprint: `https://host:port#fingerprint`.

    News of the connection goes to `report`. A server that is lost is dialled again for `redial` seconds:
    30, or 600 in a tournament that resumes after a failure. Raises CrosstableError if it stays away or
    turns the player down.
    """
    trucking = is_truckin(game or "")
    if tournament and ((game and not trucking) or room or opponent or settings or begin):
        raise CrosstableError("A tournament chooses the games and the opponents; leave those out.")
    if tournament and not token:
        raise CrosstableError("A tournament needs a bot token; create one on the server's Account page.")
    if games < 1 or (runs is not None and runs < 1):
        raise CrosstableError("The number of games or runs must be at least 1.")
    if begin is not None and not 1 <= begin <= MAX_TRUCKS:
        raise CrosstableError(f"A game begins with 1 to {MAX_TRUCKS} players.")
    given = list(player) if isinstance(player, list | tuple) else [player]
    if len(given) != 1 and (tournament or not given):
        raise CrosstableError("Give one player; only a Truckin' room takes several.")
    players = [(load_trucker if trucking or given[1:] else load_either)(each) for each in given]
    first, names = players[0], distinct_names([name or str(each.ask_player_name()) for each in players])
    truckers = [each for each in players if isinstance(each, Trucker)]
    for trucker in truckers:
        check_truck(trucker)
    visit: Visit | Convoy
    if tournament:
        visit = Visit(first, Enter(tournament), runs, report)
    elif truckers:
        if game and not trucking:
            raise CrosstableError(f"A Trucker plays only truckin, not {game}.")
        house = opponent.split(",") if opponent else []
        begin = begin or (len(truckers) + len(house) if house and room is None else None)
        asked: Sequence[str | None] = [clean_name(each) for each in names] if truckers[1:] else [None]
        convoy = dict(zip(asked, truckers, strict=True))
        visit = Convoy(convoy, room, dict(settings or {}), house, begin, games, report)
    elif settings or begin:
        raise CrosstableError("Only a Truckin' room takes settings, or a number to begin with.")
    else:
        visit = Visit(first, Seek(game, room, opponent), games, report)
    if token and is_in_the_clear(server):
        report(clear_warning(server, "token"))
    warm_up_for(first)
    Stay(server, Hello(VERSION, token, names[0], kind=kind_of(first), mode="events"), visit, redial).run()
    return list(visit.records.values())
