"""The runner's end of a Python bot's process. The other end is `inside`."""

import json
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules, Moved, MoveRequest
from crosstable.games.registry import find_game
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.players.faults import BotFaultError
from crosstable.players.limits import Limits
from crosstable.players.loading import split_file
from crosstable.players.processes import inside
from crosstable.players.processes.frames import frame
from crosstable.players.processes.process import BotProcess
from crosstable.referee.events import Started

# Compiling our search kernels is no fault of the bot that imports them.
_SECONDS_TO_COMPILE = 300
_SECONDS_TO_SAY_WHERE = 1


class FileBot(BotProcess):
    def __init__(
        self, typed: str, trucker: bool, seed: int, limits: Limits, folder: str | None = None
    ) -> None:
        self._typed = typed
        self._spec: object = None
        path, class_name = split_file(typed) or (Path(typed), None)
        super().__init__(class_name or path.stem, None, trucker, seed, limits, folder)

    def attend(self, seat: int, rules: Rules[Any], seed: int) -> Self:
        """Raises CrosstableError for a coded variation that no other process could load."""
        if rules.spec is not self._spec:
            self._recipe, self._spec, self._has_rules = pickle.dumps(_recipe(rules)), rules.spec, False
        return super().attend(seat, rules, seed)

    def _introduce(self) -> None:
        self._has_rules = False
        self._child.send(frame(("load", self._typed, self.trucker, self.seed)))

    def _greet(self) -> str | None:
        reply = self._reply()
        if "mistake" in reply:
            self.mistake = reply["mistake"]
            self._die(self._death, reply["mistake"])
        self._hooks = set(reply.get("hooks", ()))
        return reply.get("name")

    def _begin(self, started: Started) -> None:
        if not self._has_rules:
            self._child.send(frame(("learn", self._recipe)))
            try:
                while self._reply().get("compiling"):
                    self._allow(_SECONDS_TO_COMPILE, "start")
            except BotFaultError as error:
                raise self._fatal(error) from None
            self._allow(self.limits.start_time, "start")
            self._has_rules = True
        seats = [(seat.name, seat.kind, seat.move_time) for seat in started.seats]
        self._seating: inside.Seating | None = (tuple(seats), started.opening, self._seat, self._game_seed)
        # Where none of the bot's code would run there is nothing to time, and the news can wait.
        if "tell_start_game" in self._hooks:
            self._child.send(frame(("tell", self._seating, [])))
            self._seating = None
            self._reply()

    def _ask(self, events: list[Event]) -> Request:
        self._child.send(frame(("ask", self._seating, _news(events))))
        self._seating = None
        line = self._next_line()
        if line.isdigit():
            return _placement(line)
        fields = self._read(line)
        try:
            return self._rules.requests[fields.pop("type")](**fields)
        except (KeyError, TypeError):
            self._die(self._death, "Its answer could not be read.")

    def _finish(self, events: list[Event]) -> None:
        if self._hooks:
            self._child.send(frame(("tell", self._seating, _news(events))))
            self._reply()

    def _look_into_stall(self) -> str:
        if self._child.interrupt():
            with suppress(TimeoutError, EOFError, ValueError, AttributeError):
                line = self._child.next_line(time.monotonic() + _SECONDS_TO_SAY_WHERE)
                self._traceback = str(json.loads(line).get("stuck", ""))
        return ""

    def _reply(self) -> dict[str, Any]:
        return self._read(self._next_line())

    def _read(self, line: bytes) -> dict[str, Any]:
        try:
            reply = json.loads(line.decode())
        except ValueError:
            reply = None
        if type(reply) is not dict:
            self._die(self._death, "Its answer could not be read.")
        if "crash" not in reply:
            return reply
        self._traceback = reply["traceback"]
        limit = f"; the limit is {self.limits.megabytes:,} MB" if reply["memory"] else ""
        if reply["fatal"]:
            self._die(self._death, f"{reply['crash']}{limit}.")
        raise BotFaultError(Fault("crashed", f"{reply['crash']}."))


@lru_cache(maxsize=4096)
def _placement(line: bytes) -> Request:
    return MoveRequest(line.decode())


def _news(events: list[Event]) -> inside.News:
    return [event.move if type(event) is Moved else pickle.dumps(event) for event in events]


def _recipe(rules: Rules[Any]) -> tuple[Callable[..., Rules[Any]], tuple[object, ...]]:
    """How the child builds rules that follow this game, without validating them again or knowing its dice."""
    spec = rules.spec
    if not isinstance(rules, BoardRules):
        return type(rules), (spec, rules.start())
    if spec.definition is not None:
        return inside.declared_rules, (spec,)
    if find_game(spec) is rules.game:  # Any file may import an installed game, and then be deleted.
        return inside.coded_rules, (spec.name,)
    loaded = [module for name, module in list(sys.modules.items()) if name.startswith("_crosstable_")]
    # Two files may define games of one name and version, so the very object is preferred to an equal.
    for module in sorted(loaded, key=lambda module: vars(module).get("game") is not rules.game):
        if vars(module).get("game") == rules.game:
            return inside.coded_rules, (str(Path(module.__file__ or "").resolve()),)
    if find_game(spec):
        return inside.coded_rules, (spec.name,)
    raise CrosstableError(
        f"A bot in its own process cannot load {spec.name}; give the game as the path of its .py file."
    )
