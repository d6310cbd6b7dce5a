"""One player at one match that is refereed elsewhere. No I/O: messages in, messages out."""

import logging
import re
from dataclasses import replace
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.kinds import rules_type
from crosstable.games.registry import FindGame
from crosstable.games.rules import DriftError, Request
from crosstable.players.adapter import Adapter
from crosstable.players.faults import BotFaultError
from crosstable.players.kinds import bots_for
from crosstable.players.tracebacks import own_traceback
from crosstable.protocol.messages import (
    ClientMessage,
    Events,
    Follow,
    Heartbeat,
    ServerMessage,
    Submit,
    View,
    Welcome,
    YourTurn,
)
from crosstable.referee.codec import decode_entry, encode_request
from crosstable.referee.events import Ended, Entry, Started
from crosstable.referee.match import Match
from crosstable.referee.values import fingerprint
from crosstable.referee.verification import start_of

WENT_BACK = "The server has gone back to an earlier state, and so has this game."

logger = logging.getLogger(__name__)


class UnfollowableError(CrosstableError):
    """The player cannot go on in this game, and is not to blame."""


class Follower:
    """One player's side of a match that is refereed elsewhere.

    It keeps its own copy of the game from the events that its seat is told, with or without the game's code,
    which `find_game` may have. It asks for views too where the player's adapter needs them.
    """

    def __init__(self, player: Any, match: str, seat: int, find_game: FindGame) -> None:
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
        self._adapter: Adapter | None = None
        self._told = 0
        self._viewed_turn: int | None = None
        self._fingerprint: str | None = None
        self._rebuilt = False
        self._answer: Submit | None = None
        self._was_stopped = False

    @property
    def finished(self) -> bool:
        return bool(self.log) and isinstance(self.log[-1].event, Ended)

    @property
    def is_out(self) -> bool:
        """Whether it has heard of its own forfeit, after which the others may play on."""
        return any(entry.event.seat_out == self.seat for entry in self.log)

    @property
    def _needs_views(self) -> bool:
        return self._adapter is not None and self._adapter.needs_views

    def catch_up(self) -> Follow:
        after = 0 if self._in_doubt else len(self.log)
        return Follow(self.match, after, "views" if self._needs_views else "events")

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
        if not isinstance(message, Events | View | YourTurn) or message.match != self.match:
            return []
        try:
            if isinstance(message, YourTurn):
                return self._take_turn(message) if message.seat == self.seat and not self._was_stopped else []
            return self._take_in(message)
        except DriftError:
            return self._start_over()
        except UnfollowableError:
            raise
        except (Exception, SystemExit) as error:
            return self._crashed(error, message)

    def abandon(self, why: str) -> None:
        """Tell the player that the game's end will never be heard."""
        if self._adapter and not self.finished:
            self._adapter.abandon(why)

    def _compare_with(self, events: list[dict[str, Any]]) -> None:
        """Only a log from its start settles the doubt: one that is longer than ours may differ earlier."""
        if not events or events[0]["n"] != 1:
            return
        self._in_doubt, first = False, decode_entry(events[0], {})
        rules = rules_type(start_of([first]).game)
        logs = [[decode_entry(data, rules.events) for data in events[1 : len(self.log)]], self.log[1:]]
        # A finished game has no secrets left, so only its outline can agree with what one seat was told.
        if rules.per_seat and events[-1]["type"] == Ended.type:
            agrees = len({tuple((each.ms, each.event.type) for each in log) for log in logs}) == 1
        else:
            agrees = logs[0] == logs[1]
        if not agrees or replace(start_of([first]), seed=None) != replace(start_of(self.log), seed=None):
            self.abandon(WENT_BACK)
            self._know_nothing()

    def _take_in(self, message: Events | View) -> list[ClientMessage]:
        if self._in_doubt:
            return []
        if message.events and message.events[0]["n"] > len(self.log) + 1:
            return [self.catch_up()]
        if isinstance(message, View) and self._adapter:
            self._viewed_turn = message.view["turn"]
            self._adapter.show(message.view)
        for data in message.events:
            if data["n"] == len(self.log) + 1:
                self._apply(decode_entry(data, self.copy.rules.events if self.copy else {}))
        if isinstance(message, View):
            return []
        if message.events and message.events[-1]["n"] == len(self.log):
            self._fingerprint = message.fingerprint
        # Events alone come at first, and again whenever the player is seated again.
        return [self.catch_up()] if self._needs_views and not self.finished else []

    def _apply(self, entry: Entry) -> None:
        self.log.append(entry)
        if isinstance(entry.event, Started):
            self._start(entry.event)
        elif self.copy:
            self.copy.apply(entry)
        if self._adapter and entry.n > self._told:
            self._told = entry.n
            self._adapter.tell(entry.event, self._state())

    def _start(self, started: Started) -> None:
        bots, game = bots_for(started.game), self._find_game(started.game)
        try:
            bots.check_for_game(self._player, started.game)
        except CrosstableError as error:
            raise UnfollowableError(str(error)) from None
        self.copy = Match(bots.rules_to_follow(started, game), started)
        # A seed that came from the server would let the others foresee every random choice.
        self._adapter = self._adapter or bots.adapter(self._player, self.seat, started, game, seed=None)

    def _state(self) -> Any:
        return self.copy.state if self.copy and self.copy.rules.has_code else None

    def _take_turn(self, offer: YourTurn) -> list[ClientMessage]:
        adapter, copy, turn = self._adapter, self.copy, offer.turn
        if self._in_doubt or adapter is None or copy is None:
            return [self.catch_up()]
        # A turn is offered again after a pause or a reconnection; the player is asked only once.
        if self._answer is None or self._answer.turn != turn:
            if turn != copy.turn or (self._needs_views and turn != self._viewed_turn):
                return [self.catch_up()]
            if self._fingerprint and self._fingerprint != fingerprint(copy.rules.essentials(copy.view())):
                raise DriftError("The views differ.")
            self._rebuilt = False
            adapter.start_clock(offer.seconds)
            self._answer = self._submit(turn, adapter.answer(self._state()))
        # Where seats move at once, a turn outlasts an answer that has been taken.
        return [] if copy.rules.per_seat and self.seat not in copy.movers else [self._answer]

    def _start_over(self) -> list[ClientMessage]:
        """Builds the copy again from the first event. The player is not told the events twice."""
        if self._rebuilt:
            raise UnfollowableError("This Crosstable's rules differ from the server's; install its version.")
        logger.warning("The copy of the game had drifted from the server's, and is being built again.")
        self.log, self.copy, self._rebuilt = [], None, True
        return [self.catch_up()]

    def _crashed(self, error: BaseException, message: ServerMessage) -> list[ClientMessage]:
        self._report(error)
        if self.finished or not self.log:
            return []
        fault = error.fault if isinstance(error, BotFaultError) else None
        self._was_stopped = fault is not None and fault.reason == "timeout"  # The server has ruled already.
        if self.is_out or self._was_stopped:
            return [self.catch_up()]
        turn = message.turn if isinstance(message, YourTurn) else None
        can_go_on = turn is not None and (fault is None or fault.reason == "crashed")
        request = bots_for(start_of(self.log).game).after_crash(can_go_on=can_go_on)
        if turn is not None:
            self._answer = self._submit(turn, request)
        if self._answer and request.needs_turn:
            return [self._answer]
        return [self._submit(None, request), self.catch_up()]

    def _report(self, error: BaseException) -> None:
        """Once a game for each place in the player's code."""
        trace = own_traceback(error)
        if isinstance(error, BotFaultError) and self._adapter:
            _, trace = self._adapter.take_output()
        text = f"crashed.\n{trace}"
        if isinstance(error, BotFaultError) and not (trace and error.fault.reason == "crashed"):
            text = f"failed. {error}\n{trace}".rstrip()
        places = re.findall(r'File ".*", line \d+', trace)
        if (crash := places[-1] if places else text) not in self._crashes:
            self._crashes.add(crash)
            logger.error("%s %s", self._player.ask_player_name(), text)

    def _submit(self, turn: int | None, request: Request) -> Submit:
        return Submit(self.match, encode_request(request), turn, self.seat)
