"""The runner's end of a Python bot's process. The other end is `inside`."""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules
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
    def __init__(self, typed: str, trucker: bool, seed: int, limits: Limits) -> None:
        self._typed = typed
        self._spec: object = None
        path, class_name = split_file(typed) or (Path(typed), None)
        super().__init__(class_name or path.stem, None, trucker, seed, limits)

    def attend(self, seat: int, rules: Rules[Any], seed: int) -> Self:
        """Raises CrosstableError for a coded variation that no other process could load."""
        if rules.spec is not self._spec:
            self._recipe, self._spec, self._has_rules = _recipe(rules), rules.spec, False
        return super().attend(seat, rules, seed)

    def _introduce(self) -> None:
        self._has_rules = False
        self._child.send(frame(("load", self._typed, self.trucker, self.seed)))

    def _greet(self) -> str | None:
        reply = self._reply()
        if "mistake" in reply:
            self.mistake = reply["mistake"]
            self._die(self._death, reply["mistake"])
        return reply.get("name")

    def _begin(self, started: Started) -> None:
        recipe = None if self._has_rules else self._recipe
        self._has_rules = True
        self._child.send(frame(("begin", recipe, started, self._seat, self._game_seed)))
        while (compiling := self._reply().get("compiling")) is not None:
            self._allow(_SECONDS_TO_COMPILE if compiling else self.limits.start_time, "start")

    def _ask(self, events: list[Event]) -> Request:
        self._child.send(frame(("ask", events)))
        fields = self._reply()
        try:
            return self._rules.requests[fields.pop("type")](**fields)
        except (KeyError, TypeError):
            self._die(self._death, "Its answer could not be read.")

    def _finish(self, events: list[Event]) -> None:
        self._child.send(frame(("tell", events)))
        self._reply()

    def _look_into_stall(self) -> str:
        if self._child.interrupt():
            with suppress(TimeoutError, EOFError, ValueError, AttributeError):
                line = self._child.next_line(time.monotonic() + _SECONDS_TO_SAY_WHERE)
                self._traceback = str(json.loads(line).get("stuck", ""))
        return ""

    def _reply(self) -> dict[str, Any]:
        try:
            reply = json.loads(self._next_line().decode())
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


def _recipe(rules: Rules[Any]) -> tuple[Callable[..., Rules[Any]], tuple[object, ...]]:
    """How the child builds rules that follow this game, without validating them again or knowing its dice."""
    spec = rules.spec
    if not isinstance(rules, BoardRules):
        return type(rules), (spec, rules.start())
    if spec.definition is not None:
        return inside.declared_rules, (spec,)
    for name, module in list(sys.modules.items()):
        if name.startswith("_crosstable_") and vars(module).get("game") == rules.game:
            return inside.coded_rules, (str(Path(module.__file__ or "").resolve()),)
    if find_game(spec):
        return inside.coded_rules, (spec.name,)
    raise CrosstableError(
        f"A bot in its own process cannot load {spec.name}; give the game as the path of its .py file."
    )
