"""Real PostgreSQL and NATS servers on loopback, which a test can stop and start again."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import psycopg

from tests.support.commands import require
from tests.support.ports import free_port
from tests.support.servers import eventually


class _Backend:
    def __init__(self):
        self.port, self.process = free_port(), None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def _launch(self, command, **options):
        with tempfile.NamedTemporaryFile() as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **options)
            eventually(lambda: self._is_up(Path(log.name)))

    def _is_up(self, log):
        assert self.process.poll() is None, f"{self.process.args[0]} has stopped: {log.read_text('utf-8')}"
        with suppress(OSError, psycopg.OperationalError), self._dial():
            return True


class Nats(_Backend):
    """`settings` is the text of its configuration file."""

    def __init__(self, settings=""):
        require("nats-server")
        super().__init__()
        self.url, self._settings = f"nats://127.0.0.1:{self.port}", settings

    def start(self):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "nats.conf")).write_text(
                f'listen: "127.0.0.1:{self.port}"\n{self._settings}'
            )
            self._launch(["nats-server", "--config", file])

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _dial(self):
        return socket.create_connection(("127.0.0.1", self.port))


class Postgres(_Backend):
    """Unless it is `durable` it never syncs, which is enough for whatever leaves this machine running."""

    def __init__(self, *, durable=False, folder=None):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"))
        program = shutil.which("postgres") or str(debian[-1] if debian else "postgres")
        require(program)
        super().__init__()
        self._programs, self._durable = Path(program).resolve().parent, durable
        self._folder, self._databases = tempfile.mkdtemp(prefix="crosstable-postgres-", dir=folder), count(1)
        self._as = {"cwd": self._folder}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self._folder, self._as.setdefault("user", "nobody"))
        create = [self._programs / "initdb", "-D.", "-Uhall", "-Atrust", "-EUTF8", "--locale=C", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **self._as)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        settings = ["-h127.0.0.1", f"-p{self.port}", "-k", "", *([] if self._durable else ["-F"])]
        self._launch([self._programs / "postgres", "-D.", *settings], **self._as)

    def stop(self):
        """As in a crash: nothing is tidied up."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, name, port=None):
        return f"postgresql://hall@127.0.0.1:{port or self.port}/{name}"

    def new_database(self, options=""):
        """Returns its URL."""
        name = f"hall_{next(self._databases)}"
        with self._dial() as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def dump(self, url):
        """As plain SQL, less the lines that only psql or only newer servers understand."""
        command = [self._programs / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
        dumped = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
        return re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n", "", dumped)

    def restore(self, dump):
        """Returns the URL of a new database."""
        with psycopg.connect(url := self.new_database()) as connection:
            connection.execute(dump)
        return url

    def _dial(self):
        return psycopg.connect(self.url("postgres"), autocommit=True)
