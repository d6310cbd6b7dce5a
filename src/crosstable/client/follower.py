"""One player at one match that is refereed elsewhere. No I/O: messages in, messages out."""

import logging
from collections.abc import Callable
from typing import Any

from crosstable.games.board_rules import BoardRules, ResignRequest
from crosstable.games.game import Game, GameSpec
from crosstable.games.moves import read_move
from crosstable.games.position import Position
from crosstable.games.rules import Request
from crosstable.players.attendant import Attendant
from crosstable.players.player import Player
from crosstable.protocol.messages import (
    ClientMessage,
    Events,
    Follow,
    Heartbeat,
    Seated,
    ServerMessage,
    Submit,
    View,
    YourTurn,
)
from crosstable.referee.codec import decode_entry, encode_request
from crosstable.referee.events import Ended, Entry, Started
from crosstable.referee.match import Match

logger = logging.getLogger(__name__)


class Follower:
    """Keeps its own copy of the game from events; where `find_game` has no rules, it asks for views."""

    def __init__(
        self, player: Player, match: str, seat: int, find_game: Callable[[GameSpec], Game | None]
    ) -> None:
        self.match = match
        self.log: list[Entry] = []
        self._player = player
        self._seat = seat
        self._find_game = find_game
        self._attendant: Attendant | None = None
        self._copy: Match[Position] | None = None
        self._view: dict[str, Any] = {}
        self._answer: Submit | None = None

    @property
    def finished(self) -> bool:
        return bool(self.log) and isinstance(self.log[-1].event, Ended)

    def catch_up(self) -> Follow:
        return Follow(self.match, len(self.log), "views" if self.log and not self._copy else "events")

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        if self.finished:
            return []
        if isinstance(message, Heartbeat):
            return [self.catch_up()] if message.matches.get(self.match, 0) > len(self.log) else []
        if not isinstance(message, Events | View | YourTurn | Seated) or message.match != self.match:
            return []
        try:
            if isinstance(message, YourTurn):
                return self._take_turn(message.turn)
            if isinstance(message, Seated):  # Being seated again resets the mode.
                return [self.catch_up()] if self.log and not self._copy else []
            return self._take_in(message)
        except (Exception, SystemExit):
            logger.exception("%s crashed.", self._player.ask_player_name())
            return [] if self.finished else [self._submit(None, ResignRequest()), self.catch_up()]

    def abandon(self, why: str) -> None:
        """Tell the player that the game's end will never be heard."""
        if self._attendant and not self.finished:
            self._player.tell_game_error("%s", why)
            self._player.stop()

    def _take_in(self, message: Events | View) -> list[ClientMessage]:
        was_new = not self.log
        if isinstance(message, View):
            self._view = message.view
        for data in message.events:
            if data["n"] > len(self.log) + 1:
                return [self.catch_up()]
            if data["n"] == len(self.log) + 1:
                self._apply(decode_entry(data, BoardRules.events))
        return [self.catch_up()] if was_new and self.log and not self._copy else []

    def _apply(self, entry: Entry) -> None:
        self.log.append(entry)
        if isinstance(entry.event, Started):
            game = self._find_game(entry.event.game)
            self._copy = Match(BoardRules(game), entry.event) if game else None
            # A seed that came from the server would let the opponent foresee every random choice.
            self._attendant = Attendant(self._player, self._seat, entry.event, game, seed=None)
        elif self._copy:
            self._copy.apply(entry)
        assert self._attendant is not None
        self._attendant.tell(entry.event, self._copy.state if self._copy else None)

    def _take_turn(self, turn: int) -> list[ClientMessage]:
        # A turn is offered again after a pause or a reconnection; the player is asked only once.
        if self._answer is None or self._answer.turn != turn:
            if self._attendant is None or turn != (self._copy.turn if self._copy else self._view.get("turn")):
                return [self.catch_up()]
            if self._copy:
                request = self._attendant.ask(self._copy.state.cells, self._copy.state.legal_moves)
            else:
                moves = (read_move(written) for written in self._view["legal_moves"])
                request = self._attendant.ask(self._view["state"], tuple(m for m in moves if m is not None))
            self._answer = self._submit(turn, request)
        return [self._answer]

    def _submit(self, turn: int | None, request: Request) -> Submit:
        return Submit(self.match, encode_request(request), turn)
