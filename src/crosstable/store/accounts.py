"""Queries on accounts and their credentials."""

import secrets
import time
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, or_, select, update

from crosstable.errors import RefusedError
from crosstable.protocol.names import likeness
from crosstable.store.schema import accounts, credentials

Role = Literal["player", "director", "house"]
Purpose = Literal["login", "bot", "setup", "slip"]


@dataclass(frozen=True)
class Account:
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
    def may_direct(self) -> bool:
        return self.role == "director" and not self.is_kicked

    @property
    def is_kicked(self) -> bool:
        """A kick with no `kicked_until` is for good."""
        return self.kick_reason is not None and (self.kicked_until is None or time.time() < self.kicked_until)


_ACCOUNTS = select(*(accounts.c[each.name] for each in fields(Account)))
_VALID = (
    credentials.c.digest == bindparam("digest"),
    credentials.c.purpose == bindparam("purpose"),
    or_(credentials.c.expires_at.is_(None), credentials.c.expires_at > bindparam("now")),
)
_HOLDER = _ACCOUNTS.join_from(accounts, credentials).where(*_VALID)


def digest(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    return [
        Account(*row)
        for row in connection.execute(_ACCOUNTS.where(*conditions).order_by(func.lower(accounts.c.name)))
    ]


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
    connection.execute(update(accounts).where(accounts.c.id == account.id).values(columns))


def issue(
    connection: Connection,
    purpose: Purpose,
    account: Account | None,
    label: str = "",
    lifetime: float | None = None,
) -> str:
    """A new secret, which can never be shown again."""
    # Hex survives being typed from paper, and never starts with a hyphen on a command line.
    secret, now = secrets.token_hex(8 if purpose == "slip" else 16), time.time()
    connection.execute(
        insert(credentials).values(
            digest=digest(secret),
            purpose=purpose,
            account_id=account and account.id,
            label=label,
            created_at=now,
            expires_at=lifetime and now + lifetime,
        )
    )
    return secret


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
