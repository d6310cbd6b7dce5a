"""The `crosstable` command in a real process, forked from one that has spent the seconds on its imports."""

import gc
import multiprocessing
import os
import signal
import sys

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
# The last is found only from the repository's folder, and is passed over elsewhere.
_IMPORTED = """pytest psycopg sqlalchemy.dialects.postgresql sqlalchemy.dialects.sqlite
    uvicorn.lifespan.off uvicorn.loops.auto uvicorn.protocols.http.auto
    crosstable.cli crosstable.server.cluster.node crosstable.server.rejoining tests.support.preloaded"""


class Forked:
    """As much of Popen as the tests use. Its standard error is added to the file `log`, if one is given."""

    def __init__(self, arguments, log=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED.split())
        reader, writer = context.Pipe(duplex=False)
        with reader, writer:
            self._process = context.Process(target=_run, args=(arguments, dict(os.environ), writer, log))
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()), encoding="utf-8")
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "it has not ended"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, environment, output, log):
    from crosstable.cli import main

    gc.freeze()
    os.dup2(output.fileno(), 1)
    if log:
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = map(str, arguments)
    main()
