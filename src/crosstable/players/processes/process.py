"""A bot in a process of its own, whatever it speaks: starting, deadlines, failures and stopping."""

import signal
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn, Self

from crosstable.errors import MachineError
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.players.adapter import ProcessAdapter
from crosstable.players.faults import BotFaultError
from crosstable.players.kinds import bots_started_as
from crosstable.players.limits import Limits
from crosstable.players.processes.child import KEPT_BYTES, Child, Printed
from crosstable.players.processes.launching import Launch
from crosstable.players.processes.platforms import PlatformChild
from crosstable.players.processes.terminal import Echo, Terminal
from crosstable.referee.events import Ended, Started
from crosstable.text import to_standard_error


class BotProcess(ProcessAdapter, ABC):
    """A bot in a process of its own.

    Give it to `play` as a player, for one game after another, and then close it.

    Nothing that the bot does raises an exception there. After a game in which it died or stalled it is
    started afresh, but a bot that failed to load is not tried again: it loses each game at once.

    With a `terminal` it runs in the foreground: its prints are shown at once, and its memory has no cap.
    """

    def __init__(
        self,
        name: str,
        command: tuple[str, ...] | None,
        trucker: bool,
        seed: int,
        limits: Limits,
        folder: str | None,
        terminal: Terminal | None = None,
    ) -> None:
        self.name, self.trucker, self.seed, self.limits = name, trucker, seed, limits
        # Why it cannot play at all; and the same, if that is because it is no bot of the kind wanted.
        self.failure: BotFaultError | None = None
        self.mistake: str | None = None
        self.terminal = terminal
        # The time that each of its moves took, in every game so far.
        self.move_seconds: list[float] = []
        self._move_time = limits.move_time
        self._printed = Echo((lambda: self.name) if command else None) if terminal else Printed()
        self._traceback = ""
        self._launch = Launch.of(
            command, limits, folder, trucker=trucker, seed=seed, unrestricted=bool(terminal)
        )
        self._untold: list[Event] = []
        self._playing = self._greeted = False
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # Ctrl-C is the usual way to leave a server, and a bot may save what it has learnt as it exits.
        self.close(at_once=kind is not None and not self.terminal)

    def ask_player_name(self) -> str:
        """Waits until the bot has loaded, or has failed to."""
        if not self._greeted:
            self._greeted = True
            try:
                self._allow(self.limits.start_time, "start", loading=True)
                self.name = self._greet() or self.name
            except BotFaultError as failure:
                self.failure = self._fatal(failure)
        return self.name

    def attend(self, seat: int, rules: Rules[Any], seed: int | None) -> Self:
        self._seat, self._rules, self._game_seed = seat, rules, seed
        return self

    def tell(self, event: Event, state: object) -> None:
        """Events wait until the bot's next turn, or the end. Raises BotFaultError."""
        if type(event) is Started:
            self._sit_down(event)
        elif self._playing:
            self._untold.append(event)
            if type(event) is Ended:
                self._playing = False
                self._allow(self.limits.stop_time, "stop")
                self._finish(self._take_untold())

    def start_clock(self, seconds: float | None) -> None:
        self._move_time = self.limits.move_time if seconds is None else seconds

    def answer(self, state: object) -> Request:
        """Raises BotFaultError."""
        if not self._playing:
            raise BotFaultError(Fault(self._death, "It is no longer running."))
        self._allow(self._move_time, "move")
        began = time.monotonic()
        try:
            return self._ask(self._take_untold())
        finally:
            self.move_seconds.append(self._child.time_charged(time.monotonic() - began))

    def abandon(self, why: str) -> None:
        self._playing = False
        to_standard_error(why)

    @property
    def is_running(self) -> bool:
        return self._child.status is None

    def revive(self) -> None:
        """If it has died or stalled, start it afresh and wait until it has loaded."""
        if self.terminal and not self.is_running:  # Its author may have mended it meanwhile.
            self.failure = None
        if not self.is_running and self._greeted and not self.failure:
            self._start()
        name = self.name  # The table knows it by this already, whatever a new process says.
        self.ask_player_name()
        self.name = name

    def show_pending_output(self) -> None:
        """In the foreground, call this now and then while it is asked nothing."""

    def take_output(self) -> tuple[str, str]:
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
    def _death(self) -> str:
        return bots_started_as(self.trucker).death

    def _start(self) -> None:
        try:
            self._child: Child = PlatformChild(self._launch, self._printed)
        except OSError as error:
            raise MachineError(f"Cannot start a process for a bot: {error.strerror}.") from None
        self._greeted = False
        self._introduce()

    def _sit_down(self, started: Started) -> None:
        self.revive()
        if self.failure:
            raise BotFaultError(self.failure.fault)
        self._untold = []
        self._allow(self.limits.start_time, "start")
        try:
            self._begin(started)
        except BotFaultError as error:
            if error.fault.reason != self._death or self._child.status is not None:
                raise self._fatal(error) from None
            self._playing = True
            raise
        self._playing = True

    def _take_untold(self) -> list[Event]:
        events, self._untold = self._untold, []
        return events

    def _allow(self, seconds: float, task: str, *, loading: bool = False) -> None:
        self._loading = loading
        if self.terminal:
            self.terminal.begin_call(unlimited=loading)
        self._deadline, self._allowance = self._child.deadline_in(seconds), (task, seconds)

    def _next_line(self) -> bytes:
        try:
            # A program that writes no hello would otherwise be awaited for ever, and in silence.
            if self.terminal and not (self._loading and self._launch.command):
                return self.terminal.next_line(self._child)
            return self._child.next_line(self._deadline)
        except KeyboardInterrupt:  # Its answer would be taken for that of the next question.
            self.close(at_once=True)
            raise
        except EOFError:
            self._die(self._death, self._child.breach or _how_it_ended(self._child.status or 0))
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
        fault = fault if fault.reason == "timeout" else replace(fault, reason=self._death)
        return BotFaultError(fault, blames_game=error.blames_game)


def _how_it_ended(status: int) -> str:
    with suppress(ValueError):
        if status < 0:
            return f"Its process was ended by the signal {signal.Signals(-status).name}."
    return f"Its process exited with status {status}."
