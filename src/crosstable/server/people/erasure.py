"""Erasing accounts. It takes many commits, in an order that leaves something sound at any point.

1. What others typed about them is redacted, for which their names are still needed.
2. The accounts are emptied, get placeholder names, and are marked `erasing`.
3. Every stored game and run gets the placeholder, they leave their games and tournaments, and what they
   handed in is deleted.
4. The database is compacted, and they are marked `erased`.

A failure in step 1 leaves the accounts, to be erased again. After that the server finishes by itself.
"""

import asyncio
import logging
import random
from collections.abc import Collection, Sequence
from math import inf
from typing import Any

from sqlalchemy import Connection

from crosstable.errors import CrosstableError, RefusedError
from crosstable.server import letters
from crosstable.server.hosting.commands import RemoveAll
from crosstable.server.letters import Dismiss, Remove, Renamed, TakeTournament
from crosstable.server.people.mentions import Mentions
from crosstable.server.people.renaming import propagate
from crosstable.server.services import Services
from crosstable.store import accounts, erasure, hall, renaming
from crosstable.store.accounts import Account
from crosstable.store.compaction import compact
from crosstable.store.database import StoreError, in_batches

# Compacting holds up play, and anyone can register and delete accounts. So after each time, it waits this
# many times as long, unless a director is waiting for it.
COOL_DOWN_FACTOR = 100
# Within what one query can be handed.
_ACCOUNTS_AT_ONCE = 2500

_ERASED = Dismiss("revoked", "This account has been erased.")

logger = logging.getLogger(__name__)


def require_erasable(account: Account) -> Account:
    """A director cannot change their own role, so the hall never loses its last one."""
    if account.role == "director":
        message = f"{account.name} is a director; another director must first make them a player."
        raise RefusedError("is_director", message)
    if account.role != "player":
        raise RefusedError("own_account", "A house bot cannot be erased.")
    return account


class Eraser:
    """The service that carries out one node's erasures, one at a time."""

    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._lock = asyncio.Lock()
        self._cools_down_until = -inf
        self._compaction_failed = False

    async def erase(self, players: Sequence[Account], director: Account) -> None:
        async with self._lock:
            if not (names := await self._empty(players)):
                raise RefusedError("not_found", "They have just been erased, or made directors.")
            subject = names[0] if len(names) == 1 else "a class"
            await self._database.write(hall.audit, director.name, "erase", subject, {"accounts": len(names)})
            await self._finish("kicked", may_put_off=False)

    async def erase_own(self, account: Account) -> None:
        async with self._lock:
            for name in await self._empty([require_erasable(account)]):
                await self._database.write(hall.audit, name, "delete own account", "", {})
            await self._finish("exited", may_put_off=True)

    async def clear_up_after(self, tournament: str, director: Account) -> None:
        """Its host has deleted it."""
        async with self._lock:
            await self._database.write(hall.audit, director.name, "erase tournament", tournament, {})
            await self._compact()

    async def catch_up(self) -> None:
        """Finishes what failed or was put off, here or on another node."""
        if self._lock.locked() or self._is_cooling_down():
            return
        async with self._lock:
            try:
                await self._finish("exited", may_put_off=True)
                if self._compaction_failed:
                    await self._compact()
            except StoreError as error:
                logger.error("%s", error)

    async def _empty(self, players: Sequence[Account]) -> list[str]:
        # Shuffled, or the placeholders' numbers would follow the order of the names.
        database, players = self._database, random.sample(players, len(players))
        mentions, lines, aliases = await database.read(_mentions_of, players)
        await database.write(erasure.redact_kicks, mentions.likenesses, mentions.redacted)
        # The oldest first, so that after a failure the log still tells what names they once had.
        for some_lines in in_batches(lines[::-1]):
            await database.write(erasure.redact_audit_log, some_lines)
        for identity, name in aliases:
            await propagate(self._services, Renamed({identity: erasure.PLACEHOLDER}, name))
        return [
            name
            for some in in_batches(players)
            for name in await database.write(erasure.empty_accounts, some)
        ]

    async def _finish(self, reason: str, *, may_put_off: bool) -> None:
        if not (pending := await self._database.read(erasure.half_erased)):
            return
        try:
            for some in in_batches(pending, _ACCOUNTS_AT_ONCE):
                names = {identity: each.name for each in some for identity in each.identities}
                for identity in names:
                    self._services.postmaster.forward_to_all(letters.connections_of(identity), _ERASED)
                # First, so that the last that a table or a wall shows of their game has the placeholder.
                await propagate(self._services, Renamed(names))
                await self._take_out_of_play(names, reason)
                await self._database.write(erasure.forget_throttles, names)
            while await self._database.write(erasure.empty_some_versions):
                pass
            if not (may_put_off and self._is_cooling_down()):
                await self._compact()
                for some in in_batches(pending):
                    await self._database.write(erasure.mark_erased, some)
        except CrosstableError as error:
            raise StoreError(f"An erasure is unfinished, and is tried again every minute. {error}") from None

    async def _take_out_of_play(self, identities: Collection[str], reason: str) -> None:
        postmaster = self._services.postmaster
        for tournament, entrants in (await self._database.read(renaming.entries_of, identities)).items():
            if not postmaster.knows(host := letters.host_of(tournament)):
                await postmaster.ask(letters.loader_of(postmaster.node), TakeTournament(tournament))
            await postmaster.ask(host, RemoveAll([each.identity for each in entrants], reason))
        for identity in identities:
            for owners in (letters.tables_seating(identity), letters.LOBBIES):
                postmaster.forward_to_all(owners, Remove(identity, reason))

    def _is_cooling_down(self) -> bool:
        return self._services.clock.wall.now() < self._cools_down_until

    async def _compact(self) -> None:
        now = self._services.clock.wall.now
        began, self._compaction_failed = now(), True
        await compact(self._database, self._services.tuning.compaction_tries)
        self._compaction_failed = False
        self._cools_down_until = now() + COOL_DOWN_FACTOR * (now() - began)


def _mentions_of(
    connection: Connection, players: Sequence[Account]
) -> tuple[Mentions, list[dict[str, Any]], list[tuple[str, str]]]:
    """With the audit log's lines as they are to be, and the guests and trucks that had their names."""
    mentions, identities = Mentions(players, hall.audited(connection)), {each.identity for each in players}
    own_names = {(each.identity, each.name) for each in accounts.find(connection)}
    aliases = [
        (identity, name)
        for identity, name in erasure.seated_names(connection)
        if identity not in identities and (identity, name) not in own_names and mentions.is_theirs(name)
    ]
    return mentions, mentions.audit_changes(), aliases
