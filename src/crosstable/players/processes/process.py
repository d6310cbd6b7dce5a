"""A bot in a process of its own, whatever it speaks: starting, deadlines, failures and stopping."""

import os
import signal
import sys
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn, Self

from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.players.faults import BotFaultError
from crosstable.players.limits import Limits
from crosstable.players.processes.child import KEPT_BYTES, Child, Launch, Printed
from crosstable.referee.events import Ended, Joined, Seat, Started

if sys.platform == "win32":
    from crosstable.players.processes.spawned import SpawnedChild as PlatformChild
else:
    from crosstable.players.processes.forked import ForkedChild as PlatformChild

# Numerical libraries otherwise take a thread, and its memory, for every core.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_FOR_PYTHON = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}


class BotProcess(ABC):
    """Give it to `play` as a player, for one game after another, and then close it.

    Nothing that the bot does raises an exception there. After a game in which it died or stalled it is
    started afresh, but a bot that failed to load is not tried again: it loses each game at once.
    """

    def __init__(
        self,
        name: str,
        command: tuple[str, ...] | None,
        trucker: bool,
        seed: int,
        limits: Limits,
        folder: str | None,
    ) -> None:
        self.name, self.trucker, self.seed, self.limits = name, trucker, seed, limits
        # Why it cannot play at all; and the same, if that is because it is no bot of the kind wanted.
        self.failure: BotFaultError | None = None
        self.mistake: str | None = None
        self._printed = Printed()
        self._traceback = ""
        environment = {**_ONE_THREAD, **os.environ, **_FOR_PYTHON}
        if command:
            environment["CROSSTABLE_SEED"] = str(seed % 2**31)
        self._launch = Launch(command, trucker, environment, limits.megabytes, folder)
        self._untold: list[Event] = []
        self._seats: tuple[Seat, ...] = ()
        self._playing = self._greeted = False
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(at_once=kind is not None)

    def ask_player_name(self) -> str:
        """Waits until the bot has loaded, or has failed to."""
        if not self._greeted:
            self._greeted = True
            try:
                self._allow(self.limits.start_time, "start")
                self.name = self._greet() or self.name
            except BotFaultError as failure:
                self.failure = self._fatal(failure)
        return self.name

    def attend(self, seat: int, rules: Rules[Any], seed: int) -> Self:
        """Take a seat. The game's events then go to `tell`, beginning with `Started`."""
        self._seat, self._rules, self._game_seed = seat, rules, seed
        return self

    def tell(self, event: Event, state: object) -> None:
        """Events wait until the bot's next turn, or the end. Raises BotFaultError."""
        if type(event) is Started:
            self._sit_down(event)
        elif self._playing:
            self._untold.append(event)
            if type(event) is Joined:
                self._seats = (*self._seats, event.seat)
            elif type(event) is Ended:
                self._playing = False
                self._allow(self.limits.stop_time, "stop")
                self._finish(self._take_untold())

    def answer(self, state: object) -> Request:
        """Raises BotFaultError."""
        if not self._playing:
            raise BotFaultError(Fault(self._death, "It is no longer running."))
        self._allow(self._move_time, "move")
        return self._ask(self._take_untold())

    def take_output(self) -> tuple[str, str]:
        """What it has printed since the last call, and the traceback of any crash."""
        traceback, self._traceback = self._traceback, ""
        return self._printed.take() if self._printed.size else "", traceback

    def close(self, *, at_once: bool = False) -> None:
        """When this returns the bot has gone, with every process that it started."""
        self._playing = False
        self._child.end(0 if at_once else self.limits.stop_time)

    @abstractmethod
    def _introduce(self) -> None:
        """Say to a new process whatever it needs in order to load."""

    @abstractmethod
    def _greet(self) -> str | None:
        """Wait for it to load, and return its name."""

    @abstractmethod
    def _begin(self, started: Started) -> None: ...

    @abstractmethod
    def _ask(self, events: list[Event]) -> Request: ...

    @abstractmethod
    def _finish(self, events: list[Event]) -> None: ...

    @abstractmethod
    def _look_into_stall(self) -> str:
        """The last chance to learn why it is late. Returns any words to add to the reason."""

    @property
    def _move_time(self) -> float:
        return self._seats[self._seat].move_time or self.limits.move_time

    @property
    def _death(self) -> str:
        """A trucker's crash costs only a pass, so its removal needs another reason."""
        return "died" if self.trucker else "crashed"

    def _start(self) -> None:
        self._child: Child = PlatformChild(self._launch, self._printed)
        self._greeted = False
        self._introduce()

    def _sit_down(self, started: Started) -> None:
        if self._child.status is not None and self._greeted and not self.failure:
            self._start()
        name = self.name  # The table knows it by this already, whatever a new process says.
        self.ask_player_name()
        self.name = name
        if self.failure:
            raise BotFaultError(self.failure.fault)
        self._untold = []
        self._seats = started.seats
        self._allow(self.limits.start_time, "start")
        try:
            self._begin(started)
        except BotFaultError as error:
            if self.trucker or self._child.status is not None:
                raise self._fatal(error) from None
            self._playing = True
            raise
        self._playing = True

    def _take_untold(self) -> list[Event]:
        events, self._untold = self._untold, []
        return events

    def _allow(self, seconds: float, task: str) -> None:
        self._deadline, self._allowance = time.monotonic() + seconds, (task, seconds)

    def _next_line(self) -> bytes:
        try:
            return self._child.next_line(self._deadline)
        except KeyboardInterrupt:  # Its answer would be taken for that of the next question.
            self.close(at_once=True)
            raise
        except EOFError:
            self._die(self._death, _how_it_ended(self._child.status or 0))
        except TimeoutError:
            task, seconds = self._allowance
            flooded = self._printed.size > 1000 * KEPT_BYTES
            why = " It was flooding its output." if flooded else ""
            self._die("timeout", f"It did not {task} within {seconds:g} s.{self._look_into_stall() or why}")

    def _die(self, reason: str, detail: str) -> NoReturn:
        self.close(at_once=True)
        raise BotFaultError(Fault(reason, detail)) from None

    def _fatal(self, error: BotFaultError) -> BotFaultError:
        self.close(at_once=True)
        fault = error.fault
        return BotFaultError(fault if fault.reason == "timeout" else replace(fault, reason=self._death))


def _how_it_ended(status: int) -> str:
    with suppress(ValueError):
        if status < 0:
            return f"Its process was ended by the signal {signal.Signals(-status).name}."
    return f"Its process exited with status {status}."
