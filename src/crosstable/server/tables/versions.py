"""Handed-in bots at live tables. Each runs in the sandbox for one game, and is judged by its CPU time."""

import asyncio
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from crosstable.assignments.model import Assignment
from crosstable.client.follower import Follower
from crosstable.errors import CrosstableError, RefusedError
from crosstable.league.model import LeagueEntrant, Terms
from crosstable.league.sitting import start_entrant
from crosstable.league.workers import all_cores
from crosstable.players.faults import BotFaultError
from crosstable.players.kinds import bots_for
from crosstable.players.loading import is_program
from crosstable.protocol.messages import Refused, ServerMessage, YourTurn
from crosstable.referee.verification import start_of
from crosstable.sandbox.files import temporary_folder, unpack
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.letters import Remove
from crosstable.store import assignments, versions
from crosstable.tournaments.events import Entrant

if TYPE_CHECKING:
    from crosstable.server.services import Services
    from crosstable.server.tables.match_setup import MatchSetup

# On one node. A tournament's further tables wait for their turn. Rooms have a quota instead.
MOST_IN_TOURNAMENTS = 64
# Far fewer than would bring a bot near its limit on the wall's clock.
THINKING_ON_A_CORE = 2
# These refusals of a request say nothing against it.
_UNTIMELY = ("stale_turn", "not_your_turn", "paused", "game_over", "removed", "store_failed", "server_error")
_ONLY_HERE = "Live games are played on the server's own machine, and never sent to its --scheduler. "


class VersionGoneError(Exception):
    """Its author, or its assignment, has been erased."""


class RunningVersions:
    """The handed-in bots that one node runs. It bounds their number, and how many load or think at once."""

    def __init__(self, supply: WorkerSupply) -> None:
        self.supply = supply
        self.thinking = asyncio.Semaphore(THINKING_ON_A_CORE * (supply.options.count or all_cores()))
        self._reserved: dict[str, int] = {}
        self._admitted: Counter[str] = Counter()
        self._freed = asyncio.Event()
        self.stacks: set[ExitStack] = set()

    def close(self) -> None:
        """Ends every bot that is running."""
        for stack in [*self.stacks]:
            stack.close()

    async def require_sandbox(self) -> None:
        """Raises RefusedError, with the remedy, if no handed-in bot may run on this machine."""
        try:
            await self.supply.require_local_sandbox()
        except CrosstableError as error:
            only_here = _ONLY_HERE if self.supply.options.scheduler else ""
            raise RefusedError("no_sandbox", f"{only_here}{error}") from None

    async def admit(self, match: str, bots: int) -> None:
        """A table's first bot reserves room for all its `bots`, or each table could wait for its last."""
        while match not in self._reserved and sum(self._reserved.values()) + bots > MOST_IN_TOURNAMENTS:
            await self._freed.wait()
        self._reserved[match] = bots
        self._admitted[match] += 1

    def release(self, match: str) -> None:
        """A table's places are free once its last bot has gone."""
        self._admitted -= Counter([match])
        if match not in self._admitted:
            del self._reserved[match]
            self._freed.set()
            self._freed.clear()


class VersionBot:
    """What plays a seat for a stored version. The table is told why it failed, but none of its words.

    Its methods raise CrosstableError or OSError where the machine fails.
    """

    def __init__(self, services: "Services", setup: "MatchSetup", seat: int, player: Entrant) -> None:
        self.thinking_since: float | None = None
        self._services, self._running = services, services.running_versions
        self._setup, self._seat, self._player = setup, seat, player

    async def start(self, stack: ExitStack) -> Follower:
        """The bot ends with the `stack`. Raises VersionGoneError."""
        running, setup = self._running, self._setup
        if setup.tournament:
            await running.admit(setup.match, sum(1 for player in setup.players if player.version))
            stack.callback(running.release, setup.match)
        running.stacks.add(stack)
        stack.callback(running.stacks.remove, stack)
        assignment, entrant = await self._services.database.read(_stored, self._player.version)
        await running.require_sandbox()
        # One thread, so that the bot is closed only after whatever it is doing.
        self._thread, processes = ThreadPoolExecutor(1, "version"), ExitStack()
        stack.callback(self._thread.shutdown, wait=False)
        stack.callback(self._thread.submit, processes.close)
        async with running.thinking:
            terms = assignment.terms(sandbox=running.supply.sandbox)
            self._bot = await asyncio.wrap_future(self._thread.submit(self._load, terms, entrant, processes))
        self._follower = _StrictFollower(self._bot, setup.match, self._seat, lambda spec: setup.game)
        return self._follower

    async def receive(self, message: ServerMessage) -> list[Any]:
        """Returns what to send to the table."""
        follower, bots = self._follower, bots_for(self._setup.game)
        if isinstance(message, Refused) and message.reason not in _UNTIMELY:
            return [Remove(self._player.identity, bots.death, self._seat)]
        is_asked, self.thinking_since = isinstance(message, YourTurn), None
        try:
            async with self._running.thinking if is_asked or not follower.log else nullcontext():
                replies = await asyncio.wrap_future(self._thread.submit(follower.receive, message))
        except BotFaultError as error:
            reason = "timeout" if error.fault.reason == "timeout" else bots.death
            return [Remove(self._player.identity, reason, self._seat)]
        if is_asked and (times := getattr(self._bot, "move_seconds", None)):
            self.thinking_since = self._services.clock.now() - times[-1]  # For games that charge for thought.
            if self._setup.sponsor:
                self._services.cpu_shares.charge(self._setup.sponsor, times[-1])
        return replies

    def _load(self, terms: Terms, entrant: LeagueEntrant, processes: ExitStack) -> Any:
        scratch, bots = self._running.supply.scratch, bots_for(self._setup.game)
        scratch.mkdir(exist_ok=True)
        unpack(entrant.files, folder := processes.enter_context(temporary_folder(scratch)))
        bot = start_entrant(entrant, folder, terms, bots, secrets.randbits(31), False, scratch)
        if is_program(entrant.typed):
            processes.enter_context(bot).ask_player_name()
        return bot


class _StrictFollower(Follower):
    """Raises what a client's follower would log and resign for. A crash that costs only a turn passes."""

    def _crashed(self, error: BaseException, message: ServerMessage) -> list[Any]:
        if isinstance(error, BotFaultError) and error.fault.reason == "crashed":
            request = bots_for(start_of(self.log).game).after_crash(can_go_on=True)
            if request.needs_turn and isinstance(message, YourTurn):
                self._answer = self._submit(message.turn, request)
                return [self._answer]
        if self.finished:
            return []
        raise error


def _stored(connection: Connection, version: int | None) -> tuple[Assignment, LeagueEntrant]:
    if version and (found := versions.get(connection, version)):
        return assignments.get(connection, found.assignment_id), versions.entrants(connection, [found.id])[0]
    raise VersionGoneError
