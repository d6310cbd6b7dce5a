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
from crosstable.tournaments.league.model import Entrant, Played, Sitting, Terms
from crosstable.tournaments.league.sitting import play_sitting
from crosstable.tournaments.league.workers import Crew

try:
    import distributed
except ImportError:
    raise CrosstableError(f"--scheduler {advice('dask')}") from None

_SECONDS_TO_CONNECT = 10
_LEAST_ROOM = 32
_RESUME = "run the same command again to resume"
_release = cache(lambda: version("crosstable"))


@contextmanager
def cluster_crew(
    terms: Terms, entrants: Sequence[Entrant], address: str, tell: Callable[[str], None]
) -> Iterator[Crew]:
    try:
        distributed.comm.get_address_host_port(address)  # A client that meets a misspelling hangs on exit.
    except (ValueError, NotImplementedError):
        raise CrosstableError(
            f"A scheduler's address looks like tcp://HOST:8786; {address!r} does not."
        ) from None
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, RuntimeError, TypeError) as error:
        raise CrosstableError(
            f"Cannot reach a Dask scheduler at {address}: {str(error).rstrip('.')}."
        ) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            tell(f"The scheduler at {address} has no workers yet; waiting for some.")
        # Sent once each, as tasks: unlike scattered data, those are made again when a worker dies.
        shared, *bots = (client.submit(_itself, each, pure=False) for each in (terms, *entrants))
        executor = client.get_executor(pure=False)

        def submit(sitting: Sitting) -> Future[Played]:
            future: Future[Played] = executor.submit(
                _play, shared, sitting, *(bots[n] for n in sitting.players)
            )
            return future

        try:
            yield Crew(submit, max(_LEAST_ROOM, 4 * threads))
        except distributed.KilledWorker:
            raise CrosstableError(
                f"One sitting's workers keep dying; see that they have Crosstable and memory, and {_RESUME}."
            ) from None
        except ModuleNotFoundError as error:
            raise CrosstableError(f"A worker lacks {error.name}; install it there, and {_RESUME}.") from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise CrosstableError(f"The scheduler at {address} was lost; {_RESUME}.") from None


def _itself(value: Any) -> Any:
    return value


def _play(terms: Terms, sitting: Sitting, *entrants: Entrant) -> Played:
    if _release() != terms.release:
        raise CrosstableError(f"A worker has Crosstable {_release()}, and this is {terms.release}.")
    return play_sitting(terms, sitting, entrants, Path(distributed.get_worker().local_directory), remote=True)
