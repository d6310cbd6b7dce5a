"""Turns the events of a match into calls on one `Player`, wherever the match is refereed."""

from functools import cache, lru_cache
from typing import Any, Protocol

from crosstable.games.board_rules import (
    MAX_WRITTEN_MOVE,
    BoardRules,
    Forfeited,
    Moved,
    MoveRequest,
    ResignRequest,
)
from crosstable.games.game import Game
from crosstable.games.moves import Move, read_move
from crosstable.games.position import MARKS, Position
from crosstable.games.rules import Event, Request, Rules
from crosstable.players.player import RESIGN, Player, Seating
from crosstable.referee.events import Ended, Started


class Attending(Protocol):
    def tell(self, event: Event, state: Any, /) -> None: ...

    def answer(self, state: Any, /) -> Request: ...


def attendant_for(player: Any, seat: int, started: Started, rules: Rules[Any], seed: int) -> Attending:
    if isinstance(rules, BoardRules):
        return Attendant(player, seat, started, rules.game, seed)
    from crosstable.players.trucking.attendant import TruckerAttendant

    return TruckerAttendant(player, seat, seed)


@cache
def _placement(cell: int) -> MoveRequest:
    return MoveRequest(str(cell))


@lru_cache(maxsize=4096)
def _as_listed(move: str) -> Move:
    return int(move) if move.isdecimal() else move


class Attendant:
    """Exceptions from the player's code pass through, for the caller to rule on."""

    def __init__(
        self, player: Player, seat: int, started: Started, game: Game | None, seed: int | None
    ) -> None:
        self.player = player
        self._seat = seat
        self._names = [each.name for each in started.seats]
        self._seating = player._crosstable_seating = Seating(started.game, game, seed)
        if player._crosstable_relay:
            relay = player._crosstable_relay(seat, game)
            vars(self).update(tell=relay.tell, answer=relay.answer, ask=relay.ask)

    def tell(self, event: Event, position: Position | None) -> None:
        """`position` is the one after the event; None where this machine lacks the rules."""
        self._seating.position = position
        if isinstance(event, Moved):
            if event.seat != self._seat:
                self.player.tell_move(self._names[event.seat], _as_listed(event.move), event.state)
            return
        player, names = self.player, self._names
        if isinstance(event, Started):
            player.tell_start_game(names[1 - self._seat], MARKS[self._seat])
        elif isinstance(event, Forfeited) and event.reason != "resigned":
            player.tell_game_error("%s", event.narrate(names))
        elif isinstance(event, Ended):
            outcome = event.outcome
            try:
                if outcome.reason == "cancelled":
                    player.tell_game_error("%s", event.narrate(names))
                else:
                    player.tell_winner(
                        None if outcome.winner is None else names[outcome.winner], outcome.line
                    )
            finally:
                player.stop()

    def answer(self, position: Position) -> Request:
        """The player's move as a request. A wrong one is passed on, for the referee to judge."""
        move: object = self.player.ask_move(position.cells, position.legal_moves)
        return _placement(move) if type(move) is int and move in position.legal_moves else _request(move)

    def ask(self, state: str, legal_moves: tuple[Move, ...]) -> Request:
        """The same, where this machine has only a view of the position."""
        return _request(self.player.ask_move(state, legal_moves))


def _request(answer: object) -> Request:
    if isinstance(answer, str):
        return ResignRequest() if answer == RESIGN else MoveRequest(answer[:MAX_WRITTEN_MOVE])
    move = read_move(answer)
    return MoveRequest(repr(answer)[:MAX_WRITTEN_MOVE] if move is None else str(move))
