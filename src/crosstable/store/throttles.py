"""Queries on the debts of throttles that several servers share. The time is PostgreSQL's, which all have."""

from sqlalchemy import Connection, Float, cast, delete, func, update
from sqlalchemy.dialects.postgresql import insert

from crosstable.store.schema import throttles

_NOW = cast(func.extract("epoch", func.now()), Float)


def charge(connection: Connection, key: str, seconds: float, limit: float) -> float:
    """Adds to the key's debt, unless that is above the limit. Returns the debt as it was."""
    paid_at = throttles.c.paid_at
    locking = insert(throttles).values(key=key, paid_at=_NOW)
    locking = locking.on_conflict_do_update(
        index_elements=["key"], set_={"paid_at": func.greatest(paid_at, _NOW)}
    )
    debt: float = connection.execute(locking.returning(paid_at - _NOW)).scalar_one()
    if debt <= limit:
        connection.execute(update(throttles).filter_by(key=key).values(paid_at=paid_at + seconds))
    return debt


def forget_the_paid(connection: Connection) -> None:
    connection.execute(delete(throttles).where(throttles.c.paid_at < _NOW))
