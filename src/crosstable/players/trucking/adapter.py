"""Runs one `Trucker` a request at a time, wherever the match is refereed."""

from collections.abc import Callable
from typing import Any

from greenlet import GreenletExit, getcurrent, greenlet

from crosstable.errors import CrosstableError
from crosstable.games.rules import Event, Request
from crosstable.games.truckin.events import BuyMade, EndTurn, MoveMade, RemovePlayer, SellMade
from crosstable.games.truckin.figures import MODELS
from crosstable.games.truckin.requests import AddPlayerRequest, EndTurnRequest
from crosstable.games.truckin.world import World
from crosstable.players.adapter import Adapter
from crosstable.players.trucking.queries import TruckerContext
from crosstable.players.trucking.trucker import Trucker
from crosstable.referee.events import Ended
from crosstable.text import suggestion

_ANSWERS = frozenset((MoveMade, BuyMade, SellMade, EndTurn))


def check_truck(trucker: Trucker) -> None:
    if not isinstance(trucker.truck_type, str) or trucker.truck_type not in MODELS:
        wanted = str(trucker.truck_type)[:40]
        raise CrosstableError(f"There is no truck called {wanted!r}; {suggestion(wanted, MODELS)}")


class TruckerAdapter(Adapter):
    """The adapter that turns a match's events into calls on one `Trucker`.

    `take_turn` runs in a greenlet, which each request suspends. So call `tell`, `answer` and `close` from one
    thread. Exceptions from the trucker's code pass through `answer`, for the caller to rule on.
    """

    def __init__(self, trucker: Trucker, seat: int, seed: int | None) -> None:
        check_truck(trucker)
        self.player = trucker
        self._context = trucker._crosstable_context = TruckerContext(seat, seed)
        self._turn: greenlet | None = None
        self._unanswered: Request | None = None
        self._result: Event | None = None

    def tell(self, event: Event, world: World) -> None:
        """`world` is the one after the event, or a later one."""
        self._context.world = world
        if type(event) in _ANSWERS:
            facts = vars(event)
            if facts["seat"] == self._context.seat and facts["ticks"]:
                self._unanswered, self._result = None, event
        elif isinstance(event, Ended) or (
            isinstance(event, RemovePlayer) and event.seat == self._context.seat
        ):
            self.close()

    def start_clock(self, seconds: float | None) -> None:
        self._context.start_clock(seconds)

    def answer(self, world: World) -> Request:
        """The trucker's next request. Until the last one has been ruled on, it is that one again."""
        self._context.world = world
        if world.trucks[self._context.seat].status == "choosing":
            return AddPlayerRequest(self.player.truck_type)
        if self._unanswered is None:
            if not self._turn:  # A greenlet is true only while it is suspended.
                self._turn = greenlet(self._take_turn)
            request = self._run(self._turn, self._turn.switch, self._result)
            self._unanswered = request if isinstance(request, Request) else EndTurnRequest()
        return self._unanswered

    def abandon(self, why: str) -> None:
        self.close()

    def close(self) -> None:
        """Unwind `take_turn`."""
        turn, self._turn = self._turn, None
        if turn:
            # A trucker that swallows the exit and asks again is left suspended, so it cannot hang the game.
            self._run(turn, turn.throw, GreenletExit)

    def _run(self, turn: greenlet, resume: Callable[[Any], object], value: object) -> object:
        """Let the trucker run until it makes a request, which is returned, or until `take_turn` is over."""
        turn.parent = caller = getcurrent()
        self._context.send = caller.switch
        try:
            return resume(value)
        finally:
            self._context.send = None

    def _take_turn(self, _: object) -> None:
        self.player.take_turn()
