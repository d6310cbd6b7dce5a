"""Telling a failure of a game's own code from that of the bot that happened to run it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from traceback import walk_tb
from typing import Any

from crosstable.errors import IllegalMoveError, VariationError
from crosstable.games.immutable import Immutable
from crosstable.games.rules import Rules
from crosstable.games.source import OUR_FILES, describe_crash
from crosstable.games.turns import MoveRequest
from crosstable.players.faults import GameFaultError
from crosstable.referee.match import Match

_MOVES_AHEAD, _SECONDS_AHEAD = 5000, 2
# A bot brings these on itself, wherever they surface.
_BOTS_OWN = (IllegalMoveError, RecursionError, MemoryError, KeyboardInterrupt)


def game_crash(error: BaseException) -> str | None:
    """For an error that came out of a bot: what failed and where, if it was the game's code.

    That is so only if Crosstable called that code, as `play` does with a legal move.
    """
    if isinstance(error, GameFaultError):
        return str(error)
    file = None if isinstance(error, _BOTS_OWN) else _games_file(error)
    return file and _described(error, file)


def crash_ahead(match: Match[Any], rules: Rules[Any]) -> str | None:
    """What fails, if anything, when the referee itself plays on from here by a spare copy of the rules.

    It tries each legal move in turn, followed by random ones, for a bounded time.
    """
    random, tried, enough = Random(0), 0, time.monotonic() + _SECONDS_AHEAD
    try:
        for line in count():
            state, first = match.state, True
            while not rules.outcome(state) and (movers := rules.movers(state)):
                if (tried := tried + 1) > _MOVES_AHEAD or time.monotonic() > enough:
                    return None
                moves = rules.view_for(state, movers[0])["legal_moves"]
                move, first = moves[line % len(moves)] if first else random.choice(moves), False
                for event in rules.decide(state, movers[0], MoveRequest(str(move))):
                    state = rules.apply(state, event)
            if first:
                break
    except (Exception, SystemExit) as error:
        return describe_game_crash(error)
    return None


def came_from_referee(error: BaseException) -> bool:
    """Whether it passed through a `Match`, which runs a game's code and never a bot's."""
    return any(isinstance(frame.f_locals.get("self"), Match) for frame, _ in walk_tb(error.__traceback__))


def describe_game_crash(error: BaseException) -> str:
    """For an error that can only be the game's."""
    file = _games_file(error)
    return _described(error, file) if file else describe_crash(error)


@contextmanager
def keeping_a_copy() -> Iterator[None]:
    """Blames the game for any error in the block, which repeats moves that the referee has played."""
    try:
        yield
    except (GameFaultError, RecursionError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        raise GameFaultError(describe_game_crash(error)) from error


def _games_file(error: BaseException) -> str | None:
    called_by_us, file = False, None
    for frame, _ in walk_tb(error.__traceback__):
        code, owner = frame.f_code, frame.f_locals.get("self")
        is_ours = code.co_filename.startswith(OUR_FILES)
        if isinstance(owner, Immutable):
            if not is_ours:
                return code.co_filename if called_by_us and code.co_name != "check" else None
            file = getattr(sys.modules.get(type(owner).__module__), "__file__", None)
        called_by_us = is_ours
    # Our own checks of what the game's code has returned.
    return file if isinstance(error, VariationError) else None


def _described(error: BaseException, file: str) -> str:
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    if not lines:
        return f"{str(error).rstrip('.')} ({Path(file).name})"
    text, place = describe_crash(error), f"{Path(file).name}, line {lines[-1]}"
    return text if place in text else f"{text}, reached from {place}"
