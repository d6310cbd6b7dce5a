"""Real servers on loopback: one on a thread, whose clock a test moves, and one in a child process."""

import asyncio
import re
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

import pytest
from argon2 import PasswordHasher

from crosstable.client.api import Api
from crosstable.errors import RefusedError
from crosstable.server.clock import Clock
from crosstable.server.people.accounts import issue_setup_link
from crosstable.server.running import Options, run, running
from crosstable.server.tuning import Tuning
from crosstable.store import accounts
from crosstable.store.engines import open_engine
from tests.support.clock import ManualClock
from tests.support.forking import CAN_FORK, Forked
from tests.support.ports import held_port

PASSWORD = "correct horse"
PATIENCE = 60
CHEAP_HASHING = {"time_cost": 1, "memory_cost": 8, "parallelism": 1}
TUNING = Tuning(
    # A busy machine must cut nothing short.
    scan_seconds=PATIENCE,
    trial_seconds=PATIENCE,
    review_seconds=10,
    answer_seconds=PATIENCE,
    silent_beats=10_000,
    # While the clock stands still, no allowance is made up.
    frames=(10**6, 100),
    queries=(10**6, 10),
    password_hasher=PasswordHasher(**CHEAP_HASHING),
)


def eventually(condition):
    """Waits for what another thread or process is bringing about, and returns the condition's value."""
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


@contextmanager
def refused(reason, saying=None):
    with pytest.raises(RefusedError, match=saying) as raised:
        yield
    assert raised.value.reason == reason


def new_token(account):
    return account.call("POST", "/tokens", json={})["token"]


@cache
def _empty_database():
    """Migrating one takes longer than most tests do."""
    with TemporaryDirectory() as folder:
        open_engine(file := Path(folder, "empty.db")).dispose()
        return file.read_bytes()


class Server:
    """After `stop`, `start` brings it back on the same port and data. `url` is as programs are given it."""

    def __init__(self, folder):
        self.data, self.variations = folder / "crosstable.db", folder / "variations"
        self.port = held_port()
        self.url = self.director = None

    def __enter__(self):
        try:
            self.start()
            login = {"secret": self.setup_link().rpartition("/")[2], "name": "Teacher", "password": PASSWORD}
            self.director = Api(self.url, Api(self.url).call("POST", "/setup", json=login)["token"])
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def register(self, name):
        answer = Api(self.url).call("POST", "/register", json={"name": name, "password": PASSWORD})
        return Api(self.url, answer["token"])

    def create(self, name="Friday", **settings):
        """A tournament with no pacing and no breaks, unless they are asked for."""
        settings = {"pace_seconds": 0, "break_seconds": 0, **settings}
        return self.director.call("POST", "/tournaments", json={"name": name, "settings": settings})

    def order(self, action, tournament="friday", **body):
        return self.director.call("POST", f"/tournaments/{tournament}/{action}", json=body)

    def show(self, tournament="friday"):
        return self.director.call("GET", f"/tournaments/{tournament}")

    def results(self, tournament="friday", **params):
        return self.director.call("GET", f"/tournaments/{tournament}/results.json", params=params)

    def pairings(self, round_number=1, **params):
        return self.results(**params)["rounds"][round_number - 1]["games"]

    def events(self, match):
        """Those of a finished game."""
        return Api(self.url).call("GET", f"/matches/{match}/record.json")["events"]

    def direct(self, action, name, **body):
        """Kicks, readmits, appoints or resets someone."""
        return self.director.call("POST", f"/people/{action}", json={"name": name, **body})

    def _listens_at(self, url):
        self.url, self.port = url, urlsplit(url).port


class LocalServer(Server):
    def __init__(self, folder, *, real_time=False, public_url=None, **options):
        super().__init__(folder)
        self.clock = Clock() if real_time else ManualClock()
        self.public_url, self.options = public_url, {"tuning": TUNING, **options}
        self.hall = self.acceptor = self._loop = self._stopping = self._thread = None

    def __enter__(self):
        if not self.data.exists() and "cluster" not in self.options:
            self.data.parent.mkdir(parents=True, exist_ok=True)
            self.data.write_bytes(_empty_database())
        return super().__enter__()

    def start(self):
        started = Future()

        async def serve():
            options = Options(
                self.data,
                self.variations,
                "127.0.0.1",
                self.port,
                self.public_url,
                self.clock,
                **self.options,
            )
            self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
            try:
                async with running(options) as server:
                    started.set_result(server)
                    await self._stopping.wait()
            except Exception as error:
                started.set_exception(error)

        self._thread = Thread(target=run, args=(serve(),), daemon=True)
        self._thread.start()
        server = started.result(PATIENCE)
        self.hall, self.acceptor = server.hall, server.acceptor
        self._listens_at(server.local_url.for_programs)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(PATIENCE)

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def call(self, function, *arguments):
        """On the event loop, where nothing of the server's changes meanwhile."""

        async def call():
            return function(*arguments)

        return self.run(call())

    def visitors(self):
        return self.call(list, self.hall.admissions.inside.values())

    def advance(self, seconds):
        self.call(self.clock.advance, seconds)

    def settle(self):
        """Waits until every table, host and house bot has dealt with its letters."""

        async def settle():
            while tasks := self.hall.services.tasks:
                await asyncio.wait(tasks)

        self.run(settle())

    def elapse(self, seconds):
        """Moves the clock, and waits for what that brings about."""
        self.settle()
        self.advance(seconds)
        self.settle()

    def restart(self, outage=0):
        self.stop()
        self.clock = ManualClock()
        self.clock.advance(outage)
        self.start()

    def account(self, name):
        """As `register`, but with no password to hash."""

        def add(connection):
            return accounts.issue(connection, "login", accounts.add(connection, name, "player"))

        return Api(self.url, self.run(self.hall.services.database.write(add)))

    def setup_link(self):
        return self.url + self.run(self.hall.services.database.write(issue_setup_link))


class ServerProcess(Server):
    """`crosstable serve`. `stop` is kill -9. With `launch`, which goes to Popen, it starts from scratch."""

    def __init__(self, folder, *options, log=None, **launch):
        super().__init__(folder)
        self.options, self.launch, self._log = options, launch, log
        self.process = None
        self.printed = ""

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        self.process = self._spawn(["serve", "--data", self.data, "--port", str(self.port), *self.options])
        self.printed = ""
        while "Ready." not in self.printed:
            line = self.process.stdout.readline()
            assert line, f"the server stopped after printing: {self.printed}"
            self.printed += line
        fingerprint = re.search(r"#\w+|$", self.printed)[0]
        self._listens_at(re.search(r"Crosstable is at (\S+)", self.printed)[1] + fingerprint)

    def stop(self):
        if self.process is None:
            return
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def shut_down(self):
        """As Ctrl-C does. After a kill, Python warns of the semaphores of any workers that were running."""
        self.process.terminate()
        self.process.wait(PATIENCE)

    def setup_link(self):
        return re.search(r"\S+/setup/\w+", self.printed)[0]

    def _spawn(self, arguments):
        if CAN_FORK and not self.launch:
            return Forked(arguments, self._log)
        with self._log.open("a") if self._log else nullcontext() as log:
            command = [sys.executable, "-m", "crosstable", *arguments]
            return subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", **self.launch
            )
