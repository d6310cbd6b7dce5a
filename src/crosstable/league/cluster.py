"""Workers on a Dask cluster. They need Crosstable, and are sent everything else."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.extras import advice
from crosstable.league.model import LeagueEntrant, Played, Sitting, Terms
from crosstable.league.sitting import play_sitting
from crosstable.league.workers import WorkerPool, Workers, WorkersLostError
from crosstable.players.processes.self_test import require_sandbox

try:
    import distributed
except ImportError:
    raise CrosstableError(f"--scheduler {advice('dask')}") from None

_SECONDS_TO_CONNECT = 10
_FEWEST_UNDER_WAY = 32
_release = cache(lambda: version("crosstable"))


@contextmanager
def cluster_executor(
    address: str, tell: Callable[[str], None], seconds: float = _SECONDS_TO_CONNECT
) -> Iterator[Workers]:
    with _connected(address, tell, seconds) as (client, threads):
        yield Workers(client.get_executor(pure=False), threads)


@contextmanager
def cluster_pool(
    terms: Terms, entrants: Sequence[LeagueEntrant], address: str, tell: Callable[[str], None]
) -> Iterator[WorkerPool]:
    with _connected(address, tell) as (client, threads):
        # Sent once each, as tasks: unlike scattered data, those are made again when a worker dies.
        shared, *bots = (client.submit(_itself, each, pure=False) for each in (terms, *entrants))
        executor = client.get_executor(pure=False)

        def submit(sitting: Sitting) -> Future[Played]:
            future: Future[Played] = executor.submit(
                _play, shared, sitting, *(bots[n] for n in sitting.players)
            )
            return future

        yield WorkerPool(submit, max(_FEWEST_UNDER_WAY, 4 * threads))


@contextmanager
def _connected(
    address: str, tell: Callable[[str], None], seconds: float = _SECONDS_TO_CONNECT
) -> Iterator[tuple[Any, int]]:
    """A client of the scheduler, and how many threads its workers have."""
    try:
        distributed.comm.get_address_host_port(address)  # A client that meets a misspelling hangs on exit.
    except (ValueError, NotImplementedError):
        raise CrosstableError(
            f"A scheduler's address looks like tcp://HOST:8786; {address!r} does not."
        ) from None
    try:
        client = distributed.Client(address, timeout=seconds, set_as_default=False)
    except (OSError, RuntimeError, TypeError) as error:
        raise CrosstableError(
            f"Cannot reach a Dask scheduler at {address}: {str(error).rstrip('.')}."
        ) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            tell(f"The scheduler at {address} has no workers yet; waiting for some.")
        try:
            yield client, threads
        except distributed.KilledWorker:
            raise WorkersLostError(
                "One sitting's workers keep dying; see that they have Crosstable and memory."
            ) from None
        except ModuleNotFoundError as error:
            raise WorkersLostError(f"A worker lacks {error.name}; install it there.") from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise WorkersLostError(f"The scheduler at {address} was lost.") from None


def _itself(value: Any) -> Any:
    return value


def _play(terms: Terms, sitting: Sitting, *entrants: LeagueEntrant) -> Played:
    return play_sitting(terms, sitting, entrants, worker_scratch(terms), remote=True)


def worker_scratch(terms: Terms) -> Path:
    """This worker's folder. Raises CrosstableError if it cannot play on these terms."""
    if _release() != terms.release:
        raise CrosstableError(f"A worker has Crosstable {_release()}, and this is {terms.release}.")
    if terms.limits.sandbox:
        try:
            require_sandbox(terms.limits)
        except CrosstableError as error:
            raise CrosstableError(f"On the worker {distributed.get_worker().name}: {error}") from None
    return Path(distributed.get_worker().local_directory)
