"""Games between players in this process."""

import os
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules
from crosstable.games.game import Game
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position
from crosstable.games.registry import load_game
from crosstable.games.rules import Fault
from crosstable.games.source import describe_crash
from crosstable.players.attendant import Attendant
from crosstable.players.loading import kind_of, load_player
from crosstable.players.player import Player
from crosstable.referee.events import Entry, Kind, Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.record import Record


@lru_cache(maxsize=64)
def _seats(names: tuple[str, ...], kinds: tuple[Kind, ...], move_time: float | None) -> tuple[Seat, ...]:
    return tuple(Seat(name, kind, move_time) for name, kind in zip(distinct_names(names), kinds, strict=True))


class LocalMatch:
    """A game to be played a turn at a time. It takes the same arguments as `play`.

    `clock` gives the time in seconds, and is read only if there is a `move_time`.
    """

    def __init__(
        self,
        game: Game | str | os.PathLike[str],
        players: Sequence[Player | str],
        *,
        seed: int | None = None,
        move_time: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        game = load_game(game)
        if isinstance(players, str) or len(players) != 2:
            raise CrosstableError(f"A game of {game.name} takes two players.")
        if move_time is not None and not 0.001 <= move_time <= 86_400:
            raise CrosstableError("The time for a move must be from 0.001 to 86,400 seconds.")
        seated = [load_player(player) for player in players]
        if seated[0] is seated[1]:
            raise CrosstableError("One player object cannot take both seats; create two.")
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
        try:
            names = tuple([str(player.ask_player_name()) for player in seated])
        except (Exception, SystemExit) as error:
            raise CrosstableError(f"ask_player_name failed: {describe_crash(error)}.") from error
        seats = _seats(names, tuple(map(kind_of, seated)), move_time)
        started = Started(game.spec, seats, seed)
        self._match = Match(BoardRules(game), started)
        self._clock = None if move_time is None else clock
        self._attendants = [Attendant(each, n, started, game, 2 * seed + n) for n, each in enumerate(seated)]
        self._tell(self._match.log[:])

    @property
    def position(self) -> Position:
        return self._match.state

    @property
    def outcome(self) -> Outcome | None:
        return self._match.outcome

    @property
    def record(self) -> Record:
        return Record(tuple(self._match.log))

    def play_turn(self) -> Outcome | None:
        """Ask the player to move, tell both what happened, and return the outcome if the game is over."""
        match, clock = self._match, self._clock
        seat, position = match.awaited, match.state
        if seat is None:
            raise CrosstableError("The game is over.")
        if clock:
            match.start_clock(clock())
        try:
            request = self._attendants[seat].ask(position.cells, position.legal_moves)
        except (Exception, SystemExit) as error:
            self._tell(self._crashed(seat, error))
        else:
            self._tell(match.submit(seat, match.turn, request, clock() if clock else 0))
        return match.outcome

    def _tell(self, entries: list[Entry]) -> None:
        position = self._match.state
        for entry in entries:
            for attendant in self._attendants:
                try:
                    attendant.tell(entry.event, position)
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
    game: Game | str | os.PathLike[str],
    players: Sequence[Player | str],
    *,
    seed: int | None = None,
    move_time: float | None = None,
) -> Record:
    """Play one whole game. The first of the players moves first.

    A player is a `Player`, a house player's name, "bot.py" or "bot.py:Class". A player that raises an
    exception, makes an illegal move or takes more than `move_time` seconds over one loses the game.
    """
    match = LocalMatch(game, players, seed=seed, move_time=move_time)
    outcome = match.outcome
    while outcome is None:
        outcome = match.play_turn()
    return match.record
