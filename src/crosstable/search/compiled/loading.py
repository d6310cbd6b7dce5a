"""Loads the kernels from Numba's cache. If that is cold, one process at a time fills it."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from threading import Lock, get_ident
from typing import Any, cast

from filelock import FileLock, Timeout
from numba.core import event

from crosstable.games.base import BaseGame
from crosstable.games.game import Game
from crosstable.games.registry import board_game
from crosstable.search.compiled.board import set_up
from crosstable.search.compiled.gravity import GravityProver
from crosstable.search.compiled.mcts import CompiledTree
from crosstable.search.compiled.proof_numbers import ThreatProver
from crosstable.search.compiled.prover import CompiledProver
from crosstable.search.engines import Prover

_CACHE = cast(Any, set_up).stats.cache_path
# Held while compiling. None where no folder is writable, so that there is no cache to share.
LOCK_FILE = _CACHE and Path(_CACHE, "compiling.lock")
# By then the lock's holder is more likely to be suspended than slow.
_SECONDS_TO_WAIT = 120
# Another process may hold the lock for a moment, only to see that it is free.
_SECONDS_TO_LOOK = 0.05
_WARM_UP = "import sys; sys.path.append(sys.argv[1]); from crosstable.search import warm_up; warm_up()"

ProverClass = Callable[[Game, float], Prover]
# For each prover, a shipped game whose search calls all of its kernels, and the tree search's.
_SAMPLES: dict[ProverClass, str] = {CompiledProver: "classic", GravityProver: "gravity", ThreatProver: "cube"}


def prover_for(game: BaseGame) -> ProverClass:
    return next((each for each in (GravityProver, ThreatProver) if each.suits(game)), CompiledProver)


class _CacheMissError(Exception):
    """Numba was about to compile."""


class _RefuseToCompile(event.Listener):
    """Stops any compiling on the thread that creates it."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def on_start(self, _: object) -> None:
        if get_ident() == self._thread:
            raise _CacheMissError

    def on_end(self, _: object) -> None:
        pass


class _Kernels:
    """Which provers this process has the kernels for, and the child that it started to compile them."""

    def __init__(self) -> None:
        self._loaded: set[ProverClass] = set()
        self._asking = Lock()
        self._compiler: subprocess.Popen[bytes] | None = None

    def load(self, game: BaseGame | None) -> None:
        """Those that the game needs, or with None all."""
        provers = [prover_for(game)] if game else _SAMPLES
        if missing := [each for each in provers if not (each in self._loaded or self._load_cached(each))]:
            with _compiling_lock(_SECONDS_TO_WAIT):
                for prover in missing:
                    self._call_each(prover)

    def load_without_waiting(self, game: BaseGame) -> bool:
        """False while they are being compiled, for which this starts a process if need be."""
        prover = prover_for(game)
        with self._asking:
            has_compiler = self._compiler is not None and self._compiler.poll() is None
            if prover in self._loaded:
                return True
            with _compiling_lock(0 if has_compiler else _SECONDS_TO_LOOK) as is_taken:
                if is_taken:  # Perhaps by another thread, which would hold up even a look at the cache.
                    return False
            if self._load_cached(prover):
                return True
            if has_compiler:
                return False
            if LOCK_FILE and not self._compiler:
                with suppress(OSError):
                    self._compiler = _start_compiler()
                    return False
        # No other process can fill the cache, and a weaker search must not stand in for good.
        self.load(game)
        return True

    def _load_cached(self, prover: ProverClass) -> bool:
        with suppress(_CacheMissError), event.install_listener("numba:compile", _RefuseToCompile()):
            self._call_each(prover)
        return prover in self._loaded

    def _call_each(self, prover: ProverClass) -> None:
        game = board_game(_SAMPLES[prover])
        CompiledTree(game.start(), 0, 1).grow(1)
        list(islice(prover(game, 1).wins(game.start(), 0, None), 2))  # A slice of each search that races.
        self._loaded.add(prover)


@contextmanager
def _compiling_lock(seconds: float) -> Iterator[bool]:
    """Yields whether someone else still has it. It only saves work, so failing to lock is no error."""
    with ExitStack() as stack:
        is_taken = False
        try:
            if LOCK_FILE:
                stack.enter_context(FileLock(LOCK_FILE, timeout=seconds))
        except OSError as error:
            is_taken = isinstance(error, Timeout)
        yield is_taken


def _start_compiler() -> subprocess.Popen[bytes]:
    """It may outlive a short command, so it shares neither its pipes nor its terminal."""
    command = [sys.executable, "-P", "-c", _WARM_UP, str(Path(__file__).parents[3])]
    nothing = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True)


kernels = _Kernels()
