"""What runs in a Python bot's own process. It imports only the standard library and the rules.

The runner calls the methods of `Host` by name, in frames. Each call is answered by one line: the
number of a cell, or else a JSON object.
"""

import faulthandler
import io
import json
import os
import pickle
import signal
import sys
from functools import cache, lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules, MoveRequest
from crosstable.games.game import GameSpec
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.registry import load_game
from crosstable.games.rules import Rules
from crosstable.games.source import describe_crash
from crosstable.players.attendant import Attending, attendant_for
from crosstable.players.loading import load_player, load_trucker
from crosstable.players.player import HOOKS, hush
from crosstable.players.processes.frames import read_frame
from crosstable.players.processes.seeding import seed_globals
from crosstable.players.searching import warm_up_for
from crosstable.players.tracebacks import own_stack, own_traceback
from crosstable.referee.events import Seat, Started

MAX_NAME = 100
Reply = dict[str, Any] | str
# A move in written form, or any other event pickled.
News = list[str | bytes]
# The fields of a game's seats, the length of its opening, the bot's seat, and its seed.
Seating = tuple[tuple[Any, ...], int, int, int]

_move_request = cache(MoveRequest)


@lru_cache(maxsize=4)
def _seats(fields: tuple[Any, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(*each) for each in fields)


def declared_rules(spec: GameSpec) -> Rules[Any]:
    return BoardRules(DeclaredGame(spec.name, Definition.trusted(spec.definition or {})))


def coded_rules(name_or_path: str) -> Rules[Any]:
    return BoardRules(load_game(name_or_path))


class Host:
    _bot: Any
    _rules: Rules[Any]
    _state: Any
    _attendant: Attending

    def __init__(self) -> None:
        # The bot gets an empty standard input, and all that it prints goes to standard error.
        self._orders, self._replies, self._pid = os.dup(0), os.dup(1), os.getpid()
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(io.FileIO(fd, "w", False), "utf-8", "backslashreplace", write_through=True)
            for fd in (1, 2)
        )
        faulthandler.enable()
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, self._say_where)

    def serve(self) -> None:
        while True:
            try:
                method, *arguments = read_frame(self._orders)
            except EOFError:
                return
            try:
                reply = getattr(self, method)(*arguments)
            except BaseException as error:
                reply = _crash(error, describe_crash(error))
            self._reply(reply)

    def load(self, typed: str, trucker: bool, seed: int) -> Reply:
        sys.argv = [typed]
        seed_globals(seed)
        try:
            self._bot = load_trucker(typed) if trucker else load_player(typed)
        except CrosstableError as error:
            cause = error.__cause__
            return _crash(cause, str(error).removesuffix(".")) if cause else {"mistake": str(error)}
        hooks = HOOKS if trucker else hush(self._bot)
        return {"name": str(self._bot.ask_player_name())[:MAX_NAME], "hooks": hooks}

    def learn(self, recipe: bytes) -> Reply:
        """The rules of the games to come."""
        build, arguments = pickle.loads(recipe)
        self._rules = build(*arguments)
        if "crosstable.search" in sys.modules and isinstance(self._rules, BoardRules):
            self._reply({"compiling": True})
            warm_up_for(self._bot, self._rules.game)
        return {}

    def _begin(self, seating: Seating) -> None:
        seats, opening, seat, seed = seating
        started = Started(self._rules.spec, _seats(seats), None, opening)
        seed_globals(seed)
        self._state = self._rules.start()
        self._attendant = attendant_for(self._bot, seat, started, self._rules, seed)
        self._attendant.tell(started, self._state)

    def tell(self, seating: Seating | None, news: News) -> Reply:
        """All are told, even after a crash, so that `stop` is always called."""
        if seating:
            self._begin(seating)
        rules, reply = self._rules, None
        for item in news:
            if isinstance(item, str):
                (event,) = rules.decide(self._state, self._state.to_move, _move_request(item))
            else:
                event = pickle.loads(item)
            if event.type in rules.events:
                self._state = rules.apply(self._state, event)
            try:
                self._attendant.tell(event, self._state)
            except Exception as error:
                reply = reply or _crash(error, describe_crash(error))
        return reply or {}

    def ask(self, seating: Seating | None, news: News) -> Reply:
        if crash := self.tell(seating, news):
            return crash
        request = self._attendant.answer(self._state)
        if type(request) is MoveRequest and request.move.isascii() and request.move.isdecimal():
            return request.move
        return {"type": request.type, **vars(request)}

    def _say_where(self, number: int, frame: FrameType | None) -> None:
        self._reply({"stuck": own_stack(frame)})

    def _reply(self, reply: Reply) -> None:
        if os.getpid() != self._pid:  # The bot forked, and the copy has come back here too.
            os._exit(0)
        data = f"{reply if isinstance(reply, str) else json.dumps(reply)}\n".encode()
        while data:
            data = data[os.write(self._replies, data) :]


def _crash(error: BaseException, description: str) -> Reply:
    out_of_memory = isinstance(error, MemoryError)
    return {
        "crash": description,
        "traceback": own_traceback(error),
        "memory": out_of_memory,
        "fatal": out_of_memory or not isinstance(error, Exception),
    }


def main() -> None:
    Host().serve()
