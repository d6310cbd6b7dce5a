"""What a director does to people: lists, kicks, readmits, resets and appoints them."""

import secrets
import time
from collections import defaultdict
from typing import Any

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.server import letters
from crosstable.server.hall import Hall
from crosstable.server.letters import Dismiss, Remove
from crosstable.server.people.accounts import kick_message
from crosstable.server.people.lookup import identify, require_no_classmate
from crosstable.store import accounts, guests, tournaments
from crosstable.store.accounts import Account


async def everyone(hall: Hall) -> list[dict[str, Any]]:
    """Every account, then the guests who are connected. `online` has the kinds of their connections."""
    online: dict[str, set[str]] = defaultdict(set)
    visitors = await hall.admissions.visitors()
    for visitor in visitors:
        online[visitor.identity].add(visitor.kind)
    registered = [
        {
            "name": account.name,
            "role": account.role,
            "online": sorted(online[account.identity]),
            "kicked": account.is_kicked,
            "kicked_until": account.kicked_until if account.is_kicked else None,
            "kick_reason": account.kick_reason if account.is_kicked else None,
            "real_name": account.real_name,
            "student_id": account.student_id,
        }
        for account in await hall.services.database.read(accounts.everyone)
    ]
    names = {visitor.identity: visitor.name for visitor in visitors if visitor.is_guest}
    blank = dict.fromkeys(("kicked_until", "kick_reason", "real_name", "student_id"))
    return registered + [
        {"name": name, "role": "guest", "online": sorted(online[identity]), "kicked": False, **blank}
        for identity, name in names.items()
    ]


async def kick(
    hall: Hall, director: Account, name: str, exact: bool, minutes: float | None, reason: str
) -> str:
    """Returns their name in the hall."""
    database, postmaster = hall.services.database, hall.services.postmaster
    until = None if minutes is None else time.time() + 60 * minutes
    identities = {guest.identity for guest in await hall.admissions.visitors(guests_named=name)}
    account = await database.read(_account_meant, name, exact, bool(identities))
    if account and account.id == director.id:
        raise RefusedError("own_account", "You cannot kick yourself.")
    if identities:
        await database.write(guests.kick, name, reason, until)
    if account:
        await database.write(accounts.change, account, kicked_until=until, kick_reason=reason)
        identities.update(account.identities)
    for identity in identities:
        removal = Remove(identity, "kicked")
        postmaster.forward_to_all(
            letters.connections_of(identity), Dismiss("kicked", kick_message(reason, until))
        )
        postmaster.forward_to_all(letters.tables_seating(identity), removal)
        postmaster.forward_to_all(letters.LOBBIES, removal)
        for tournament in await database.read(tournaments.entered_by, identity):
            await hall.ask_host(tournament, removal)
    return account.name if account else name


async def readmit(hall: Hall, name: str, exact: bool) -> str:
    """Returns their name in the hall."""
    database = hall.services.database
    is_guest = await database.read(guests.was_kicked, name)
    account = await database.read(_account_meant, name, exact, is_guest)
    await database.write(guests.readmit, name)
    if account:
        await database.write(accounts.change, account, kicked_until=None, kick_reason=None)
    return account.name if account else name


async def reset_password(hall: Hall, account: Account) -> str:
    """Returns the new password. Whoever knew the old one may have made tokens, so those go too."""
    database, password = hall.services.database, "-".join(secrets.token_hex(2) for _ in range(3))
    await database.write(accounts.change, account, password_hash=await hall.accounts.passwords.hash(password))
    await hall.accounts.revoke("The director has reset your password.", account_id=account.id)
    return password


async def set_role(hall: Hall, director: Account, account: Account, role: str) -> None:
    if account.id == director.id or account.role == "house":
        raise RefusedError("own_account", "You cannot change your own role, or a house bot's.")
    await hall.services.database.write(accounts.change, account, role=role)
    await hall.admissions.tell_of_a_change()


def _account_meant(connection: Connection, name: str, exact: bool, is_guest: bool) -> Account | None:
    """An account may have been registered under a guest's name since, and then both are meant."""
    if not is_guest or accounts.named(connection, name):
        return identify(connection, name, exact)
    if not exact:
        require_no_classmate(connection, name, None)
    return None
