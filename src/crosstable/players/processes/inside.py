"""What runs in a Python bot's own process. It imports only the standard library and the rules.

The runner calls the methods of `BotWorker` by name, in frames. Each call is answered by one line: the
number of a cell, or else a JSON object.
"""

import errno
import faulthandler
import io
import json
import os
import pickle
import re
import signal
import sys
import threading
import time
from contextlib import chdir, nullcontext
from pathlib import Path
from types import FrameType
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.registry import find_game
from crosstable.games.rules import Event, Rules
from crosstable.games.source import describe_crash, run_file
from crosstable.games.spec import GameSpec
from crosstable.games.turns import MoveRequest
from crosstable.players import countdown
from crosstable.players.adapter import Adapter
from crosstable.players.faults import GameFaultError
from crosstable.players.game_faults import game_crash, keeping_a_copy
from crosstable.players.kinds import all_bots, bots_for, bots_started_as
from crosstable.players.limits import MAX_NAME
from crosstable.players.loading import create_bot, split_file
from crosstable.players.player import HOOKS
from crosstable.players.processes.frames import read_frame
from crosstable.players.processes.seeding import seed_globals
from crosstable.players.processes.streams import use_runners_streams
from crosstable.players.script import run_as_script
from crosstable.players.tracebacks import own_stack, own_traceback
from crosstable.referee.events import Seat, Started

Reply = dict[str, Any] | str
# A move in written form, or any other event pickled.
News = list[str | bytes]
# The fields of a game's seats, the length of its opening, the bot's seat, and its seed.
Seating = tuple[tuple[Any, ...], int, int, int | None]

_is_cell = re.compile("[0-9]{1,6}").fullmatch


def trusted_game(spec: GameSpec, code: tuple[str, bytes] | None) -> BaseGame:
    """The runner has validated it and tried it out already."""
    if spec.is_declared:
        return DeclaredGame(spec.name, Definition.trusted(spec.definition or {}))
    with keeping_a_copy():
        game: BaseGame | None = (
            run_file(Path(code[0]), code[1]).game.matching(spec) if code else find_game(spec)
        )
    if game is None:
        raise GameFaultError(f"{spec.name} is not the same game each time that it is loaded")
    return game


class BotWorker:
    """The object in a Python bot's own process that answers the runner's calls."""

    _bot: Any
    _rules: Rules[Any]
    _state: Any
    _adapter: Adapter
    _in_foreground = False

    def __init__(self) -> None:
        # The bot gets an empty standard input, and all that it prints goes to standard error.
        self._orders, self._replies, self._pid = os.dup(0), os.dup(1), os.getpid()
        self._replying, self._first_folder = threading.RLock(), Path.cwd()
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
            if reply is not None:
                self._reply(reply)

    def attach(self, ttys: tuple[bool, ...]) -> None:
        """Run in the foreground, with the runner's terminal."""
        self._in_foreground = True
        use_runners_streams(ttys, self._reply, lambda: read_frame(self._orders))

    def load(
        self, typed: str, trucker: bool | None, seed: int | None, own_folder: bool, by_cpu: bool
    ) -> Reply:
        if by_cpu:
            countdown.now = time.process_time
        seed_globals(seed)
        kinds = all_bots() if trucker is None else [bots_started_as(trucker)]
        path, class_name = split_file(typed) or (Path(typed), None)
        try:
            module = run_as_script(path, prefers_own_folder=own_folder)
            self._bot = create_bot(module, path, class_name, *dict.fromkeys(each.base for each in kinds))
            bots = next(each for each in kinds if each.takes(self._bot))
            if self._in_foreground:
                bots.check(self._bot)
                bots.warm_up(self._bot, None)
        except CrosstableError as error:
            cause = error.__cause__
            if cause is None or self._in_foreground:
                return {"mistake": str(error)}
            return _crash(cause, str(error).removesuffix(".")) | {"game": False}
        hooks = HOOKS if self._in_foreground else bots.hush(self._bot)
        return {"name": str(self._bot.ask_player_name())[:MAX_NAME], "hooks": hooks, "trucker": bots.trucker}

    def learn(self, recipe: bytes) -> Reply:
        """The game to come: its spec, whether the runner has its code, and that code if not installed."""
        self._spec, has_code, code = pickle.loads(recipe)
        with chdir(self._first_folder) if code else nullcontext():  # A game's own paths begin there.
            self._game = trusted_game(self._spec, code) if has_code else None
        self._bots = bots_for(self._spec)
        if "crosstable.search" in sys.modules:
            self._reply({"compiling": True})
            self._bots.warm_up(self._bot, self._game)
        return {}

    def _begin(self, seating: Seating) -> None:
        seats, opening, seat, seed = seating
        started = Started(self._spec, tuple(Seat(*each) for each in seats), None, opening)
        seed_globals(seed)
        self._rules = self._bots.rules_to_follow(started, self._game)
        self._state = self._rules.start()
        self._adapter = self._bots.adapter(self._bot, seat, started, self._game, seed)
        self._adapter.tell(started, self._known_state())

    def tell(self, seating: Seating | None, news: News) -> Reply:
        """All are told, even after a crash, so that `stop` is always called."""
        if seating:
            self._begin(seating)
        reply = None
        for item in news:
            try:
                event = self._follow(item)
            except (Exception, SystemExit):
                with keeping_a_copy():  # Entered only now, as that would slow every move.
                    raise
            try:
                self._adapter.tell(event, self._known_state())
            except Exception as error:
                reply = reply or _crash(error, describe_crash(error))
        return reply or {}

    def _follow(self, item: str | bytes) -> Event:
        rules = self._rules
        if isinstance(item, str):
            (event,) = rules.decide(self._state, self._state.to_move, MoveRequest(item))
            if event.seat_out is not None:
                raise GameFaultError(f"it allowed the move {item} only once in the same position")
        else:
            event = pickle.loads(item)
        if event.type in rules.events:
            self._state = rules.apply(self._state, event)
        return event

    def _known_state(self) -> Any:
        return self._state if self._rules.has_code else None

    def abandon(self, why: str) -> Reply:
        self._adapter.abandon(why)
        return {}

    def ask(self, seating: Seating | None, news: News, seconds: float, view: dict[str, Any] | None) -> Reply:
        if seating:
            self._begin(seating)
        self._adapter.start_clock(seconds)
        if view:
            self._adapter.show(view)
        if crash := self.tell(None, news):
            return crash
        request = self._adapter.answer(self._known_state())
        if type(request) is MoveRequest and _is_cell(request.move):
            return request.move
        return {"type": request.type, **vars(request)}

    def _say_where(self, number: int, frame: FrameType | None) -> None:
        self._reply({"stuck": own_stack(frame)})

    def _reply(self, reply: Reply) -> None:
        if os.getpid() != self._pid:  # The bot forked, and the copy has come back here too.
            os._exit(0)
        data = f"{reply if isinstance(reply, str) else json.dumps(reply)}\n".encode()
        with self._replying:  # In the foreground, what any thread prints goes this way too.
            while data:
                data = data[os.write(self._replies, data) :]


def _crash(error: BaseException, description: str) -> dict[str, Any]:
    out_of_memory = isinstance(error, MemoryError) or (type(error) is OSError and error.errno == errno.ENOMEM)
    return {
        "crash": description,
        "game": bool(game_crash(error)),
        "traceback": own_traceback(error),
        "memory": out_of_memory,
        "fatal": out_of_memory or not isinstance(error, Exception),
    }


def main() -> None:
    BotWorker().serve()
