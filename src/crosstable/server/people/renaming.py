"""Giving a player another name everywhere: in the store, and in the tables, rooms and hosts that are live."""

from contextlib import suppress

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.protocol.names import likeness
from crosstable.server import letters
from crosstable.server.letters import Dismiss, Renamed
from crosstable.server.people.reserved_names import directors_name, own_name
from crosstable.server.services import Services
from crosstable.store import accounts, renaming
from crosstable.store.accounts import Account
from crosstable.store.database import Database, in_batches
from crosstable.store.matches import MATCHES_AT_ONCE

# The draw of a large field is one long event.
_RUN_EVENTS_AT_ONCE = 5


async def rename(services: Services, account: Account, typed: str) -> str:
    """Returns the new name, tidied. Logins, slips and tokens go on working."""
    if account.role == "house":
        raise RefusedError("own_account", "A house bot cannot be renamed.")
    name = directors_name(typed) if account.role == "director" else own_name(typed)

    def take(connection: Connection) -> None:
        if likeness(name) != likeness(account.name):
            accounts.require_free(connection, name)
        accounts.change(connection, account, name=name, likeness=likeness(name))

    await services.database.write(take)
    # A connection keeps the name that it was welcomed under. Dialling again after `moved` costs no time.
    dismissal = Dismiss("moved", f"The director has renamed you {name}.")
    services.postmaster.forward_to_all(letters.connections_of(account.identity), dismissal)
    await propagate(services, Renamed(dict.fromkeys(account.identities, name), account.name))
    return name


async def propagate(services: Services, change: Renamed) -> None:
    """Doing it again does no harm. Raises StoreError.

    An owner may save the old name again before it is told, so this goes on until the store has none.
    """
    await _rewrite(services.database, change)
    await _tell_owners(services, change)
    while await _rewrite(services.database, change):
        await _tell_owners(services, change)


async def _rewrite(database: Database, change: Renamed) -> bool:
    """Whether anything was out of date. Readers find what is, so that moves wait only for the changes."""
    return any([await _rewrite_matches(database, change), await _rewrite_tournaments(database, change)])


async def _rewrite_matches(database: Database, change: Renamed) -> bool:
    ids = await database.read(renaming.matches_seating, change.names)
    silenced = change.names if change.former is None else {}
    if silenced:
        ids = sorted({*ids, *await database.read(renaming.matches_from_saved_worlds)})
    was_stale = False
    for some in in_batches(ids, MATCHES_AT_ONCE):
        if any(changes := await database.read(renaming.match_changes, some, change.applied_to, silenced)):
            await database.write(renaming.change_matches, changes)
            was_stale = True
    return was_stale


async def _rewrite_tournaments(database: Database, change: Renamed) -> bool:
    events = await database.read(renaming.run_events_naming, change.names, change.applied_to)
    for some in in_batches([key for key, is_stale in events.items() if is_stale], _RUN_EVENTS_AT_ONCE):
        await database.write(renaming.change_run_events, some, change.applied_to)
    was_stale = any(events.values())
    for tournament, entrants in (await database.read(renaming.entries_of, change.names)).items():
        if renamed := [new for old in entrants if (new := change.applied_to(old)) != old]:
            await database.write(renaming.change_entries, tournament, renamed)
            was_stale = True
    return was_stale


async def _tell_owners(services: Services, change: Renamed) -> None:
    database, postmaster = services.database, services.postmaster
    events = await database.read(renaming.run_events_naming, change.names, change.applied_to)
    tournaments = {*await database.read(renaming.entries_of, change.names), *(key[0] for key in events)}
    tables = map(letters.table_of, await database.read(renaming.matches_seating, change.names))
    for owner in filter(postmaster.knows, [*tables, *map(letters.host_of, tournaments)]):
        with suppress(RefusedError):  # It has closed, or failed; either way, what is next shown is stored.
            await services.watchdog.unless_held_up(postmaster.ask(owner, change))
    await services.ask_every_node(letters.lobby_of, change)
