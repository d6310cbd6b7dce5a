"""Turns the events of a match into calls on one bot, wherever the match is refereed."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self

from crosstable.games.board_rules import Moved
from crosstable.games.game import Game
from crosstable.games.moves import as_listed, read_move
from crosstable.games.position import MARKS, Position
from crosstable.games.rules import Event, Request, Rules
from crosstable.games.turns import MAX_WRITTEN_MOVE, Forfeited, MoveRequest, ResignRequest
from crosstable.players.player import RESIGN, Player, Seating
from crosstable.referee.events import Ended, Started


class Adapter:
    """One bot at one seat, as whoever runs the match sees it.

    Exceptions from the bot's code pass through, for the caller to rule on. `state` is that of the seat's own
    copy of the game, or None where that lacks the code.
    """

    # Whether to call `show`: it has no other way to learn its moves, or to draw the game.
    needs_views = False

    def show(self, view: Mapping[str, Any]) -> None:
        """The seat's latest view. Give it before the events that led to it are told."""

    def tell(self, event: Event, state: Any, /) -> None:
        """The next event as the seat is told it, beginning with `Started`, and the state after it."""
        raise NotImplementedError

    def start_clock(self, seconds: float | None) -> None:
        """Call this before `answer`, with the seconds on the seat's clock if it has one."""

    def answer(self, state: Any, /) -> Request:
        """The bot's request. A wrong one is passed on, for the referee to judge."""
        raise NotImplementedError

    def abandon(self, why: str) -> None:
        """Tell the bot that its game's end will never be heard."""

    def take_output(self) -> tuple[str, str]:
        """What it has printed since the last call, and the traceback of any crash, where those are kept."""
        return "", ""


class ProcessAdapter(Adapter):
    """The adapter of a bot in another process. It lasts for many games, and stands for the bot itself."""

    trucker: bool

    def attend(self, seat: int, rules: Rules[Any], seed: int | None) -> Self:
        """Take a seat. The game's events then go to `tell`, beginning with `Started`."""
        raise NotImplementedError


class HookCaller(Adapter):
    """The part of an adapter that is the same for every `Player`."""

    player: Player
    _names: list[str]
    _seating: Any

    def show(self, view: Mapping[str, Any]) -> None:
        self._seating.view = view

    def start_clock(self, seconds: float | None) -> None:
        self._seating.start_clock(seconds)

    def abandon(self, why: str) -> None:
        self.player.tell_game_error("%s", why)
        self.player.stop()

    def _tell_ending(self, event: Event) -> None:
        player, names = self.player, self._names
        if isinstance(event, Ended):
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
        elif isinstance(event, Forfeited) and event.reason != "resigned":
            player.tell_game_error("%s", event.narrate(names))


@cache
def _placement(cell: int) -> MoveRequest:
    return MoveRequest(str(cell))


class PlayerAdapter(HookCaller):
    """The adapter that turns a board game's events into calls on one `Player`."""

    def __init__(
        self, player: Player, seat: int, started: Started, game: Game | None, seed: int | None
    ) -> None:
        self.player = player
        self._seat = seat
        self._names = [each.name for each in started.seats]
        self._seating = player._crosstable_seating = Seating(started.game, game, seed)
        self.needs_views = game is None

    def tell(self, event: Event, position: Position | None) -> None:
        self._seating.position = position
        if isinstance(event, Moved):
            if event.seat != self._seat:
                self.player.tell_move(self._names[event.seat], as_listed(event.move), event.state)
        elif isinstance(event, Started):
            self.player.tell_start_game(self._names[1 - self._seat], MARKS[self._seat])
        else:
            self._tell_ending(event)

    def answer(self, position: Position | None) -> Request:
        if position is None:
            cells, written = self._seating.view["state"], self._seating.view["legal_moves"]
            return request_for(self.player.ask_move(cells, tuple(map(as_listed, written))))
        move: object = self.player.ask_move(position.cells, position.legal_moves)
        return _placement(move) if type(move) is int and move in position.legal_moves else request_for(move)


def request_for(answer: object) -> Request:
    """Whatever `ask_move` returned, as a request."""
    if isinstance(answer, str):
        return ResignRequest() if answer == RESIGN else MoveRequest(answer[:MAX_WRITTEN_MOVE])
    move = read_move(answer)
    return MoveRequest(repr(answer)[:MAX_WRITTEN_MOVE] if move is None else str(move))
