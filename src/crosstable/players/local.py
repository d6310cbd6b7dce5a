"""Games between players in this process."""

import os
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules
from crosstable.games.catalogue import open_game
from crosstable.games.game import Game
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.source import describe_crash
from crosstable.players.attendant import Attendant
from crosstable.players.loading import kind_of, load_player, load_trucker
from crosstable.players.player import Player
from crosstable.players.searching import warm_up_for
from crosstable.referee.events import Entry, Kind, Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.referee.rulebook import rules_for

if TYPE_CHECKING:
    from crosstable.games.truckin.game import Truckin
    from crosstable.games.truckin.world import World
    from crosstable.players.trucking.trucker import Trucker


class Attending(Protocol):
    def tell(self, event: Event, state: Any, /) -> None: ...

    def answer(self, state: Any, /) -> Request: ...


@lru_cache(maxsize=64)
def _seats(names: tuple[str, ...], kinds: tuple[Kind, ...], move_time: float | None) -> tuple[Seat, ...]:
    return tuple(Seat(name, kind, move_time) for name, kind in zip(distinct_names(names), kinds, strict=True))


def _set_table(
    game: "Game | Truckin", players: list[Any], started: Started, seed: int
) -> tuple[Rules[Any], list[Attending]]:
    first = len(players) * seed
    if isinstance(game, Game):
        return BoardRules(game), [Attendant(p, n, started, game, first + n) for n, p in enumerate(players)]
    from crosstable.players.trucking.attendant import TruckerAttendant

    rules = rules_for(started)
    assert rules is not None
    return rules, [TruckerAttendant(p, n, first + n) for n, p in enumerate(players)]


class LocalMatch:
    """A game to be played a turn at a time. It takes the same arguments as `play`.

    `clock` gives the time in seconds, and is read only if there is a `move_time` or the game charges
    for thought.
    """

    def __init__(
        self,
        game: "Game | Truckin | str | os.PathLike[str]",
        players: "Sequence[Player | Trucker | str]",
        *,
        seed: int | None = None,
        move_time: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        game = open_game(game)
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
        spec = game.spec_for(0 if isinstance(players, str) else len(players), seed)
        if move_time is not None and not 0.001 <= move_time <= 86_400:
            raise CrosstableError("The time for a move must be from 0.001 to 86,400 seconds.")
        load = load_player if isinstance(game, Game) else load_trucker
        seated = [load(player) for player in players]
        if len(set(map(id, seated))) < len(seated):
            raise CrosstableError("One player object cannot take both seats; create two.")
        try:
            names = tuple([str(player.ask_player_name()) for player in seated])
        except (Exception, SystemExit) as error:
            raise CrosstableError(f"ask_player_name failed: {describe_crash(error)}.") from error
        if move_time is not None and isinstance(game, Game):
            for player in seated:
                warm_up_for(player, game)
        seats = _seats(names, tuple(map(kind_of, seated)), move_time)
        started = Started(spec, seats, seed)
        rules, self._attendants = _set_table(game, seated, started, seed)
        self._match = Match(rules, started)
        self._clock = clock if move_time is not None or rules.charges_thought else None
        self._tell(self._match.log[:])

    @property
    def position(self) -> Position:
        """Of a board game."""
        position: Position = self._match.state
        return position

    @property
    def world(self) -> "World":
        """Of a game of Truckin'."""
        world: World = self._match.state
        return world

    @property
    def outcome(self) -> Outcome | None:
        return self._match.outcome

    @property
    def record(self) -> Record:
        return Record(tuple(self._match.log))

    def play_turn(self) -> Outcome | None:
        """Ask the player to move, tell all what happened, and return the outcome if the game is over."""
        match, clock = self._match, self._clock
        seat = match.awaited
        if seat is None:
            raise CrosstableError("The game is over.")
        if clock:
            match.start_clock(clock())
        try:
            request = self._attendants[seat].answer(match.state)
        except (Exception, SystemExit) as error:
            self._tell(self._crashed(seat, error))
        else:
            self._tell(match.submit(seat, match.turn, request, clock() if clock else 0))
        return match.outcome

    def _tell(self, entries: list[Entry]) -> None:
        state = self._match.state
        for entry in entries:
            event = entry.event
            for attendant in self._attendants:
                try:
                    attendant.tell(event, state)
                except (Exception, SystemExit) as error:
                    entries += self._crashed(self._attendants.index(attendant), error)

    def _crashed(self, seat: int, error: BaseException) -> list[Entry]:
        if self._match.outcome:
            import logging

            name = self._match.names[seat]
            logging.getLogger(__name__).warning("%s crashed after the game: %s.", name, describe_crash(error))
            return []
        fault = Fault("crashed", f"{describe_crash(error)}.")
        return self._match.fault(seat, fault, self._clock() if self._clock else 0)


def play(
    game: "Game | Truckin | str | os.PathLike[str]",
    players: "Sequence[Player | Trucker | str]",
    *,
    seed: int | None = None,
    move_time: float | None = None,
) -> Record:
    """Play one whole game. The first of the players moves first.

    A player is a `Player`, a house player's name, "bot.py" or "bot.py:Class". A player that raises an
    exception, makes an illegal move or takes more than `move_time` seconds over one loses the game.

    The game "truckin", or a `Truckin` with settings, or a saved world's .json file, takes truckers instead.
    """
    match = LocalMatch(game, players, seed=seed, move_time=move_time)
    outcome = match.outcome
    while outcome is None:
        outcome = match.play_turn()
    return match.record
