"""One player at one match that is refereed elsewhere. No I/O: messages in, messages out."""

import logging
import traceback
from dataclasses import replace
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import ResignRequest
from crosstable.games.catalogue import FindGame, rules_type
from crosstable.games.moves import read_move
from crosstable.games.rules import DriftError, Request
from crosstable.games.truckin.requests import EndTurnRequest, RemovePlayerRequest
from crosstable.players.attendant import Attendant
from crosstable.players.faults import BotFaultError
from crosstable.players.player import Player
from crosstable.players.tracebacks import own_traceback
from crosstable.players.trucking.attendant import TruckerAttendant
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol.messages import (
    ClientMessage,
    Events,
    Follow,
    Heartbeat,
    Seated,
    ServerMessage,
    Submit,
    View,
    Welcome,
    YourTurn,
)
from crosstable.referee.codec import decode_entry, encode_request
from crosstable.referee.events import Ended, Entry, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for
from crosstable.referee.values import fingerprint
from crosstable.referee.verification import start_of

WENT_BACK = "The server has gone back to an earlier state, and so has this game."

logger = logging.getLogger(__name__)


class UnfollowableError(CrosstableError):
    """The player cannot go on in this game, and is not to blame."""


class Follower:
    """Keeps its own copy of the game from events; where `find_game` has no rules, it asks for views."""

    def __init__(self, player: Player | Trucker, match: str, seat: int, find_game: FindGame) -> None:
        self.match = match
        self.seat = seat
        self._player = player
        self._find_game = find_game
        self._crashes: set[str] = set()
        self._know_nothing()

    def _know_nothing(self) -> None:
        self.log: list[Entry] = []
        self.copy: Match[Any] | None = None
        # A server that is dialled again may have been restored from a backup, and have another log.
        self._in_doubt = False
        self._attendant: Attendant | TruckerAttendant | None = None
        self._told = 0
        self._view: dict[str, Any] = {}
        self._fingerprint: str | None = None
        self._rebuilt = False
        self._answer: Submit | None = None

    @property
    def finished(self) -> bool:
        return bool(self.log) and isinstance(self.log[-1].event, Ended)

    def catch_up(self) -> Follow:
        after = 0 if self._in_doubt else len(self.log)
        return Follow(self.match, after, "views" if self.log and not self.copy else "events")

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        """Raises UnfollowableError."""
        if isinstance(message, Welcome):
            self._in_doubt = bool(self.log)
        elif self._in_doubt and isinstance(message, Events | View) and message.match == self.match:
            self._compare_with(message.events)
        if self.finished:
            return []
        if isinstance(message, Heartbeat):
            return [self.catch_up()] if message.matches.get(self.match, 0) > len(self.log) else []
        if not isinstance(message, Events | View | YourTurn | Seated) or message.match != self.match:
            return []
        try:
            if isinstance(message, YourTurn):
                return self._take_turn(message.turn) if message.seat == self.seat else []
            if isinstance(message, Seated):  # Being seated again resets the mode.
                return [self.catch_up()] if self.log and not self.copy else []
            return self._take_in(message)
        except DriftError:
            return self._start_over()
        except UnfollowableError:
            raise
        except (Exception, SystemExit) as error:
            return self._crashed(error, message)

    def abandon(self, why: str) -> None:
        """Tell the player that the game's end will never be heard."""
        if isinstance(self._attendant, TruckerAttendant):
            self._attendant.close()
        elif self._attendant and not self.finished:
            self._attendant.player.tell_game_error("%s", why)
            self._attendant.player.stop()

    def _compare_with(self, events: list[dict[str, Any]]) -> None:
        """Only a whole log settles the doubt: one that has grown past ours may have done so another way."""
        if not events or events[0]["n"] != 1:
            return
        self._in_doubt, first = False, decode_entry(events[0], {})
        types = rules_type(start_of([first]).game).events
        theirs = [decode_entry(data, types) for data in events[1 : len(self.log)]]
        # The seed is shown only once the game is over.
        starts = [replace(start_of(log), seed=None) for log in ([first], self.log)]
        if starts[0] != starts[1] or theirs != self.log[1:]:
            self.abandon(WENT_BACK)
            self._know_nothing()

    def _take_in(self, message: Events | View) -> list[ClientMessage]:
        if self._in_doubt:
            return []
        was_new = not self.log
        if isinstance(message, View):
            self._view = message.view
        for data in message.events:
            if data["n"] > len(self.log) + 1:
                return [self.catch_up()]
            if data["n"] == len(self.log) + 1:
                self._apply(
                    decode_entry(data, rules_type(start_of(self.log).game).events if self.log else {})
                )
        if isinstance(message, Events) and message.events and message.events[-1]["n"] == len(self.log):
            self._fingerprint = message.fingerprint
        return [self.catch_up()] if was_new and self.log and not self.copy else []

    def _apply(self, entry: Entry) -> None:
        self.log.append(entry)
        if isinstance(entry.event, Started):
            rules = rules_for(entry.event, self._find_game)
            self.copy = Match(rules, entry.event) if rules else None
            self._attendant = self._attendant or self._attend(entry.event)
        elif self.copy:
            self.copy.apply(entry)
        if self._attendant and entry.n > self._told:
            self._told = entry.n
            state: Any = self.copy.state if self.copy else None
            self._attendant.tell(entry.event, state)

    def _attend(self, started: Started) -> Attendant | TruckerAttendant:
        """A seed that came from the server would let the others foresee every random choice."""
        player, has_board = self._player, bool(started.game.size)
        if isinstance(player, Trucker) == has_board:
            needed = "Player" if has_board else "Trucker"
            raise UnfollowableError(f"This game is {started.game.name}, which takes a {needed}.")
        if isinstance(player, Trucker):
            return TruckerAttendant(player, self.seat, seed=None)
        return Attendant(player, self.seat, started, self._find_game(started.game), seed=None)

    def _take_turn(self, turn: int) -> list[ClientMessage]:
        if self._in_doubt:
            return [self.catch_up()]
        # A turn is offered again after a pause or a reconnection; the player is asked only once.
        if self._answer is None or self._answer.turn != turn:
            attendant, copy = self._attendant, self.copy
            if attendant is None or turn != (copy.turn if copy else self._view.get("turn")):
                return [self.catch_up()]
            if copy:
                if self._fingerprint and self._fingerprint != fingerprint(copy.rules.essentials(copy.view())):
                    raise DriftError("The views differ.")
                self._rebuilt = False
                request = attendant.answer(copy.state)
            else:
                assert isinstance(attendant, Attendant)
                moves = (read_move(written) for written in self._view["legal_moves"])
                request = attendant.ask(self._view["state"], tuple(m for m in moves if m is not None))
            self._answer = self._submit(turn, request)
        return [self._answer]

    def _start_over(self) -> list[ClientMessage]:
        """Builds the copy again from the first event. The player is not told the events twice."""
        if self._rebuilt:
            raise UnfollowableError("This Crosstable's rules differ from the server's; install its version.")
        logger.warning("The copy of the game had drifted from the server's, and is being built again.")
        self.log, self.copy, self._rebuilt = [], None, True
        return [self.catch_up()]

    def _crashed(self, error: BaseException, message: ServerMessage) -> list[ClientMessage]:
        """A `Player` resigns. A trucker passes, unless its program has died."""
        place = traceback.extract_tb(error.__traceback__)[-1]
        if (crash := f"{type(error)} {place.filename} {place.lineno}") not in self._crashes:
            self._crashes.add(crash)
            if isinstance(error, BotFaultError):
                logger.error("%s failed. %s", self._player.ask_player_name(), error)
            else:
                logger.error("%s crashed.\n%s", self._player.ask_player_name(), own_traceback(error))
        if self.finished:
            return []
        if not isinstance(self._player, Trucker):
            return [self._submit(None, ResignRequest()), self.catch_up()]
        if isinstance(message, YourTurn) and not isinstance(error, BotFaultError):
            self._answer = self._submit(message.turn, EndTurnRequest())
            return [self._answer]
        return [self._submit(None, RemovePlayerRequest("Its program failed.")), self.catch_up()]

    def _submit(self, turn: int | None, request: Request) -> Submit:
        return Submit(self.match, encode_request(request), turn, self.seat)
