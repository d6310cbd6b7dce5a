"""A student's bot in this interpreter, timed and with its output kept, as in a process of its own."""

import io
import signal
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.rules import Event, Fault, Request
from crosstable.players.adapter import Adapter
from crosstable.players.faults import BotFaultError
from crosstable.players.kinds import bots_for
from crosstable.players.limits import Limits
from crosstable.players.loading import create_bot
from crosstable.players.script import run_as_script
from crosstable.players.tracebacks import own_stack, own_traceback

# Has SIGALRM sent after so many seconds, or never for 0. It must repeat: a bot may catch the exception, and
# CPython drops one that is raised while it words another.
Alarm = Callable[[float], object]
_KEPT_CHARACTERS = 1_800


class LoadError(CrosstableError):
    """A file that gave no bot."""

    def __init__(self, detail: str, printed: str, traceback: str) -> None:
        super().__init__(detail)
        self.printed, self.traceback = printed, traceback


class _OutOfTime(BaseException):
    """The timeout that is raised inside a bot's code. A bot's `except Exception` does not catch it."""


class _Tail(io.TextIOBase):
    """A stream that keeps only the end of a flood."""

    text = ""
    encoding = "utf-8"

    def write(self, text: str) -> int:
        self.text += text
        if len(self.text) > _KEPT_CHARACTERS:
            self.text = "[...]" + self.text[-_KEPT_CHARACTERS:]
        return len(text)


# The same for every bot and run, since the logging module holds on to the first that it is given.
_STREAM = _Tail()


class SupervisedBot(Adapter):
    """The bot in a file, and its adapter once it has been seated. Raises LoadError."""

    def __init__(self, file: Path, game: BaseGame, limits: Limits, alarm: Alarm) -> None:
        self._limits, self._alarm = limits, alarm
        self._printed, self._stack = _Tail(), ""
        self._seated, self._seconds = Adapter(), limits.move_time
        try:
            self.player = self._call(limits.start_time, "start", self._load, file, game)
        except CrosstableError as error:
            printed, stack = self.take_output()
            cause = error.__cause__
            raise LoadError(str(error), printed, own_traceback(cause) if cause else stack) from None

    def _load(self, file: Path, game: BaseGame) -> Any:
        bots = bots_for(game)
        player: Any = create_bot(run_as_script(file, prefers_own_folder=True), file, None, bots.base)
        bots.hush(player)
        # Asked now, under the clock, and not by each match.
        name = str(player.ask_player_name())[:40]
        vars(player).update(ask_player_name=lambda: name, _crosstable_supervisor=self)
        return player

    def around(self, adapter: Adapter) -> Adapter:
        self._seated = adapter
        return self

    def show(self, view: Mapping[str, Any]) -> None:
        self._seated.show(view)

    def tell(self, event: Event, state: Any) -> None:
        self._call(self._limits.move_time, "move", self._seated.tell, event, state)

    def start_clock(self, seconds: float | None) -> None:
        self._seconds = seconds or self._limits.move_time
        self._seated.start_clock(seconds)

    def answer(self, state: Any) -> Request:
        request: Request = self._call(self._seconds, "move", self._seated.answer, state)
        return request

    def abandon(self, why: str) -> None:
        self._call(self._limits.move_time, "stop", self._seated.abandon, why)

    def take_output(self) -> tuple[str, str]:
        output, self._printed.text, self._stack = (self._printed.text, self._stack), "", ""
        return output

    def _call(self, seconds: float, action: str, function: Callable[..., Any], *arguments: object) -> Any:
        if sys.platform == "win32":
            raise CrosstableError("The workshop's bots run on Pyodide, and not on Windows' Python.")
        former = signal.signal(signal.SIGALRM, self._interrupt)
        try:
            with redirect_stdout(_STREAM), redirect_stderr(_STREAM):
                self._alarm(seconds)
                try:
                    return function(*arguments)
                finally:
                    self._alarm(0)
        except _OutOfTime:
            raise BotFaultError(Fault("timeout", f"It did not {action} within {seconds:.3g} s.")) from None
        finally:
            self._alarm(0)  # Again, since the alarm may have interrupted its own cancelling.
            signal.signal(signal.SIGALRM, former)
            self._printed.write(_STREAM.text)
            _STREAM.text = ""

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self._stack = own_stack(frame)
        raise _OutOfTime
