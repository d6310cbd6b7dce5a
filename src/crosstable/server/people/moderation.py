"""What a director does to people: lists, kicks, readmits, resets and appoints them."""

import secrets
import time
from collections import defaultdict
from typing import Any

from crosstable.errors import RefusedError
from crosstable.server import letters
from crosstable.server.hall import Hall
from crosstable.server.letters import Dismiss, Remove
from crosstable.server.people.accounts import kick_message
from crosstable.store import classes, guests, tournaments, users
from crosstable.store.users import User


async def everyone(hall: Hall) -> list[dict[str, Any]]:
    """Every account, then the guests who are connected. `online` has the kinds of their connections."""
    online: dict[str, set[str]] = defaultdict(set)
    visitors = await hall.door.visitors()
    for visitor in visitors:
        online[visitor.identity].add(visitor.kind)
    accounts = [
        {
            "name": user.name,
            "role": user.role,
            "online": sorted(online[user.identity]),
            "kicked": user.is_kicked,
            "kicked_until": user.kicked_until if user.is_kicked else None,
            "kick_reason": user.kick_reason if user.is_kicked else None,
            "real_name": user.real_name,
            "student_id": user.student_id,
        }
        for user in await hall.services.database.read(users.find)
    ]
    names = {visitor.identity: visitor.name for visitor in visitors if visitor.is_guest}
    blank = dict.fromkeys(("kicked_until", "kick_reason", "real_name", "student_id"))
    return accounts + [
        {"name": name, "role": "guest", "online": sorted(online[identity]), "kicked": False, **blank}
        for identity, name in names.items()
    ]


async def kick(hall: Hall, director: User, name: str, minutes: float | None, reason: str) -> None:
    database, postmaster = hall.services.database, hall.services.postmaster
    until = None if minutes is None else time.time() + 60 * minutes
    identities = {guest.identity for guest in await hall.door.visitors(guests_named=name)}
    # An account may have been registered under the name of a guest who is still here.
    user = await database.read(users.named if identities else classes.identify, name)
    if user and user.id == director.id:
        raise RefusedError("own_account", "You cannot kick yourself.")
    if identities:
        await database.write(guests.kick, name, reason, until)
    if user:
        await database.write(users.change, user, kicked_until=until, kick_reason=reason)
        identities.add(user.identity)
    for identity in identities:
        removal = Remove(identity, "kicked")
        postmaster.forward_to_all(
            letters.connections_of(identity), Dismiss("kicked", kick_message(reason, until))
        )
        postmaster.forward_to_all(letters.tables_seating(identity), removal)
        for tournament in await database.read(tournaments.entered_by, identity):
            await hall.ask_host(tournament, removal)


async def readmit(hall: Hall, name: str) -> None:
    database = hall.services.database
    was_guest = await database.write(guests.readmit, name)
    if user := await database.read(users.named if was_guest else classes.identify, name):
        await database.write(users.change, user, kicked_until=None, kick_reason=None)


async def reset_password(hall: Hall, name: str) -> str:
    """Returns the new password. Whoever knew the old one may have made tokens, so those go too."""
    database, password = hall.services.database, "-".join(secrets.token_hex(2) for _ in range(3))
    user = await database.read(classes.identify, name)
    await database.write(users.change, user, password_hash=await hall.accounts.passwords.hash(password))
    await hall.accounts.revoke("The director has reset your password.", user_id=user.id)
    return password


async def set_role(hall: Hall, director: User, name: str, role: str) -> None:
    user = await hall.services.database.read(classes.identify, name)
    if user.id == director.id or user.role == "house":
        raise RefusedError("own_account", "You cannot change your own role, or a house bot's.")
    await hall.services.database.write(users.change, user, role=role)
    await hall.door.tell_of_a_change()
