"""The runner's end of a Python bot's process. The other end is `inside`."""

import pickle
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, Self

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.board_rules import Moved
from crosstable.games.registry import find_game
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.source import PREFIX, SOURCE
from crosstable.games.turns import MoveRequest
from crosstable.players.faults import BotFaultError
from crosstable.players.limits import MAX_NAME, Limits
from crosstable.players.loading import split_file
from crosstable.players.player import HOOKS
from crosstable.players.processes import inside
from crosstable.players.processes.frames import frame
from crosstable.players.processes.process import BotProcess
from crosstable.players.processes.replies import parse
from crosstable.players.processes.terminal import Terminal
from crosstable.players.tracebacks import shortened
from crosstable.referee.events import Started

# Compiling our search kernels is no fault of the bot that imports them. This is for all its games together.
_SECONDS_TO_COMPILE = 300
_SECONDS_TO_SAY_WHERE = 1
_MOST_DIGITS = 6
_MOST_DETAIL = 1000


class FileBot(BotProcess):
    """The runner's end of a Python bot's process. With `trucker` None, the file says which it holds."""

    def __init__(
        self,
        typed: str,
        trucker: bool | None,
        seed: int,
        limits: Limits,
        folder: str | None = None,
        terminal: Terminal | None = None,
        *,
        own_folder: bool = False,
    ) -> None:
        self._typed, self._wanted, self._own_folder = typed, trucker, own_folder
        self._spec: object = None
        self._game: BaseGame | None = None
        self._seconds_to_compile: float = _SECONDS_TO_COMPILE
        path, class_name = split_file(typed) or (Path(typed), None)
        super().__init__(class_name or path.stem, None, bool(trucker), seed, limits, folder, terminal)

    def attend(self, seat: int, rules: Rules[Any], seed: int | None) -> Self:
        """Raises CrosstableError for a coded variation that no other process could load."""
        game = getattr(rules, "game", None) if rules.has_code else None
        if rules.spec is not self._spec and (rules.spec != self._spec or game is not self._game):
            self._recipe = pickle.dumps((rules.spec, rules.has_code, _source_of(game)))
            self._spec, self._game, self._has_rules = rules.spec, game, False
        self.needs_views = not (rules.has_code or rules.per_seat)
        self._shown: Mapping[str, Any] | None = None
        self._moves_are_words = rules.requests.get(MoveRequest.type) is MoveRequest
        return super().attend(seat, rules, seed)

    def show(self, view: Mapping[str, Any]) -> None:
        self._shown = view

    def tell(self, event: Event, state: object) -> None:
        """In the foreground it hears at once, so that it can print the move or think in the other's time."""
        super().tell(event, state)
        if self.terminal and self._playing and self._untold:
            self._allow(self._move_time, "move")
            self._finish(self._take_untold())

    def abandon(self, why: str) -> None:
        if self._playing:
            self._playing = False
            self._allow(self.limits.stop_time, "stop")
            self._child.send(frame(("abandon", why)))
            with suppress(BotFaultError):
                self._reply()

    def show_pending_output(self) -> None:
        if self.terminal:
            self.terminal.show_pending(self._child)

    def _introduce(self) -> None:
        self._has_rules = False
        if self.terminal:
            streams = (sys.stdin, sys.stdout, sys.stderr)
            self._child.send(frame(("attach", tuple(bool(each and each.isatty()) for each in streams))))
        seed, by_cpu = None if self.terminal else self.seed, self.limits.cpu_time or self.limits.sandbox
        self._child.send(frame(("load", self._typed, self._wanted, seed, self._own_folder, by_cpu)))

    def _greet(self) -> str | None:
        match self._reply():
            case {"mistake": str(mistake)}:
                self.mistake = mistake[:_MOST_DETAIL]
                self._die(self._death, self.mistake)
            case {"name": str(name), "hooks": list(hooks), "trucker": bool(trucker)}:
                self._hooks = [hook for hook in HOOKS if hook in hooks]
                if self._wanted is None:
                    self._wanted = self.trucker = trucker
                return name[:MAX_NAME]
        return self._unreadable()

    def _begin(self, started: Started) -> None:
        if not self._has_rules:
            self._teach_rules()
        seats = [(seat.name, seat.kind, seat.move_time) for seat in started.seats]
        self._seating: inside.Seating | None = (tuple(seats), started.opening, self._seat, self._game_seed)
        # Where none of the bot's code would run there is nothing to time, and the news can wait.
        if "tell_start_game" in self._hooks:
            self._finish([])

    def _teach_rules(self) -> None:
        self._child.send(frame(("learn", self._recipe)))
        began = time.monotonic()
        try:
            if self._reply().get("compiling"):
                self._allow(max(self._seconds_to_compile, self.limits.start_time), "start", loading=True)
                self._reply()
        except BotFaultError as error:
            raise self._fatal(error) from None
        finally:
            self._seconds_to_compile -= time.monotonic() - began
        self._allow(self.limits.start_time, "start")
        self._has_rules = True

    def _ask(self, events: list[Event]) -> Request:
        self._child.send(frame(("ask", self._seating, self._news(events), self._move_time, self._shown)))
        self._seating = None
        line = self._next_line()
        if line.isdigit() and self._moves_are_words and len(line) <= _MOST_DIGITS:
            return MoveRequest(line.decode())
        fields = self._read(line)
        from crosstable.referee.codec import decode

        with suppress(CrosstableError):
            return decode(fields, self._rules.requests)
        return self._unreadable()

    def _finish(self, events: list[Event]) -> None:
        if self._hooks:
            self._child.send(frame(("tell", self._seating, self._news(events))))
            self._seating = None
            self._reply()

    def _news(self, events: list[Event]) -> inside.News:
        is_short = not self.needs_views  # Only the game's code can make the event from its move.
        return [event.move if is_short and type(event) is Moved else pickle.dumps(event) for event in events]

    def _look_into_stall(self) -> str:
        deadline = time.monotonic() + _SECONDS_TO_SAY_WHERE
        if self._child.interrupt():
            with suppress(TimeoutError, EOFError, ValueError):
                while True:
                    match parse(self._child.next_line(deadline)):
                        case {"stuck": str(stack)}:
                            self._traceback = shortened(stack)
                            break
        return ""

    def _reply(self) -> dict[str, Any]:
        return self._read(self._next_line())

    def _read(self, line: bytes) -> dict[str, Any]:
        try:
            reply = parse(line)
        except ValueError:
            self._unreadable()
        match reply:
            case {"crash": str(crash), "traceback": str(traceback)}:
                self._traceback = shortened(traceback)
                self._child.measure()  # It may have crashed on being refused a process or room on the disk.
                if self._child.breach:
                    self._die(self._death, self._child.breach)
                is_capped = reply.get("memory") and not self.terminal
                limit = f"; the limit is {self.limits.megabytes:,} MB" if is_capped else ""
                if is_capped and self.limits.sandbox and "mmap" in traceback:
                    limit = f"; the sandbox refuses mmap(-1, size) at any size, so map a file in /tmp{limit}"
                fault = Fault("crashed", f"{crash[:_MOST_DETAIL]}{limit}.")
                error = BotFaultError(fault, blames_game=bool(reply.get("game")))
                raise self._fatal(error) if reply.get("fatal") else error
            case dict():
                return reply
        return self._unreadable()

    def _unreadable(self) -> NoReturn:
        self._die(self._death, "Its answer could not be read.")


def _source_of(game: BaseGame | None) -> tuple[str, bytes] | None:
    """The path and the text of a game's code; None if the spec is enough. Raises CrosstableError."""
    if game is None or game.spec.is_declared:
        return None
    spec = game.spec
    # An installed game comes first, since any file may import it and then be deleted.
    found: dict[tuple[str, bytes] | None, object] = {None: find_game(spec)}
    for name, module in list(sys.modules.items()):
        if name.startswith(PREFIX) and SOURCE in vars(module):
            found[str(module.__file__), vars(module)[SOURCE]] = vars(module).get("game")
    equals = [path for path, each in found.items() if isinstance(each, BaseGame) and each.matching(spec)]
    if equals:  # Two files may define games of one name and version, so the very same code is preferred.
        return min(equals, key=lambda at: (found[at] is not game, _code_of(found[at]) is not _code_of(game)))
    raise CrosstableError(
        f"A bot in its own process cannot load {spec.name}; give the game as the path of its .py file."
    )


def _code_of(game: Any) -> type:
    return type(game.start())
