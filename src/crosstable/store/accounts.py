"""Queries on accounts and their credentials."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    and_,
    bindparam,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)

from crosstable.errors import RefusedError
from crosstable.protocol.names import likeness
from crosstable.store.schema import accounts, credentials

# An erased account keeps its row, empty but for a placeholder name, so that its id is never given out again.
# It is `erasing` until its games have been given that name, and the database has been compacted.
Role = Literal["player", "director", "house", "erasing", "erased"]
ERASED: tuple[Role, ...] = ("erasing", "erased")
Purpose = Literal["login", "bot", "setup", "slip"]


@dataclass(frozen=True)
class Account:
    """One row of the accounts table."""

    id: int
    name: str
    role: Role
    password_hash: str | None
    real_name: str | None
    student_id: str | None
    kicked_until: float | None
    kick_reason: str | None

    @property
    def identity(self) -> str:
        return f"account:{self.id}"

    @property
    def bot_identity(self) -> str:
        """That of a bot which they have handed in. It may meet their own entry."""
        return f"{self.identity}:bot"

    @property
    def identities(self) -> tuple[str, str]:
        """All that play under their name."""
        return self.identity, self.bot_identity

    @property
    def private_names(self) -> list[str]:
        """The real name and the ID, which only directors see."""
        return [each for each in (self.real_name, self.student_id) if each]

    @property
    def is_erased(self) -> bool:
        return self.role in ERASED

    @property
    def may_direct(self) -> bool:
        return self.role == "director" and not self.is_kicked

    @property
    def is_kicked(self) -> bool:
        """A kick with no `kicked_until` is for good."""
        return self.kick_reason is not None and (self.kicked_until is None or time.time() < self.kicked_until)


NOT_ERASED = and_(*(accounts.c.role != role for role in ERASED))
_ACCOUNTS = select(*(accounts.c[each.name] for each in fields(Account)))
_VALID = (
    credentials.c.digest == bindparam("digest"),
    credentials.c.purpose == bindparam("purpose"),
    or_(credentials.c.expires_at.is_(None), credentials.c.expires_at > bindparam("now")),
)
_HOLDER = _ACCOUNTS.join_from(accounts, credentials).where(*_VALID, NOT_ERASED)


def digest(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    return [
        Account(*row)
        for row in connection.execute(_ACCOUNTS.where(*conditions).order_by(func.lower(accounts.c.name)))
    ]


def everyone(connection: Connection) -> list[Account]:
    return find(connection, NOT_ERASED)


def named(connection: Connection, name: str) -> Account | None:
    return next(iter(find(connection, accounts.c.likeness == likeness(name))), None)


def get(connection: Connection, name: str) -> Account:
    if account := named(connection, name):
        return account
    raise RefusedError("not_found", f"Nobody is registered as {name}.")


def directors(connection: Connection) -> list[Account]:
    return find(connection, accounts.c.role == "director")


def require_free(connection: Connection, name: str) -> None:
    if holder := named(connection, name):
        raise RefusedError("name_taken", f"The name {holder.name} is taken.")


def add(connection: Connection, /, name: str, role: Role, **columns: Any) -> Account:
    require_free(connection, name)
    values = {"name": name, "likeness": likeness(name), "role": role, "created_at": time.time(), **columns}
    return Account(
        *connection.execute(insert(accounts).values(values).returning(*_ACCOUNTS.selected_columns)).one()
    )


def change(connection: Connection, /, account: Account, **columns: Any) -> None:
    """Does nothing to one that has been erased meanwhile."""
    connection.execute(update(accounts).where(accounts.c.id == account.id, NOT_ERASED).values(columns))


def lock(connection: Connection, account: int) -> bool:
    """Until this transaction ends, no other node changes it or acts for it. False if it has been erased."""
    own = select(accounts.c.id).filter_by(id=account).where(NOT_ERASED)
    return connection.scalar(own.with_for_update(key_share=True)) is not None


def issue(
    connection: Connection,
    purpose: Purpose,
    account: Account | None,
    label: str = "",
    lifetime: float | None = None,
) -> str:
    """A new secret, which can never be shown again."""
    return issue_to_each(connection, purpose, [account], label, lifetime)[0]


def issue_to_each(
    connection: Connection,
    purpose: Purpose,
    holders: Sequence[Account | None],
    label: str = "",
    lifetime: float | None = None,
) -> list[str]:
    # Hex survives being typed from paper, and never starts with a hyphen on a command line.
    issued, now = [secrets.token_hex(8 if purpose == "slip" else 16) for _ in holders], time.time()
    alike = {"purpose": purpose, "label": label, "created_at": now, "expires_at": lifetime and now + lifetime}
    rows = [
        {"digest": digest(secret), "account_id": account and account.id, **alike}
        for secret, account in zip(issued, holders, strict=True)
    ]
    connection.execute(insert(credentials), rows)
    return issued


def holder(connection: Connection, purpose: Purpose, secret: str) -> Account | None:
    row = connection.execute(_HOLDER, _presented(purpose, secret)).first()
    return Account(*row) if row else None


def is_valid(connection: Connection, purpose: Purpose, secret: str) -> bool:
    return connection.scalar(select(credentials.c.id).where(*_VALID), _presented(purpose, secret)) is not None


def bot_tokens(connection: Connection, account: Account) -> list[Row[Any]]:
    query = select(credentials.c.id, credentials.c.label, credentials.c.created_at).order_by(credentials.c.id)
    return list(
        connection.execute(
            query.where(credentials.c.account_id == account.id, credentials.c.purpose == "bot")
        )
    )


def revoke(connection: Connection, /, **columns: Any) -> list[str]:
    """Deletes the credentials with these values, and returns their digests."""
    return _delete(connection, *(credentials.c[name] == value for name, value in columns.items()))


def revoke_old_logins(connection: Connection, account: Account, keep: int) -> list[str]:
    logins = select(credentials.c.id).filter_by(account_id=account.id, purpose="login")
    return _delete(connection, credentials.c.id.in_(logins.order_by(credentials.c.id.desc()).offset(keep)))


def any_expired(connection: Connection) -> bool:
    return connection.execute(select(credentials.c.id).where(_expired())).first() is not None


def purge(connection: Connection) -> list[str]:
    return _delete(connection, _expired())


def _delete(connection: Connection, *conditions: ColumnElement[bool]) -> list[str]:
    return list(connection.scalars(delete(credentials).where(*conditions).returning(credentials.c.digest)))


def _expired() -> ColumnElement[bool]:
    return credentials.c.expires_at <= time.time()


def _presented(purpose: Purpose, secret: str) -> dict[str, object]:
    return {"digest": digest(secret), "purpose": purpose, "now": time.time()}
