"""Queries on the servers that share one hall, and on their leases. Only PostgreSQL is shared."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.dialects import postgresql

from crosstable.store.database import EvictedError
from crosstable.store.schema import leases, nodes, tournaments
from crosstable.store.tournaments import IS_LIVE

# How the name of a tournament's lease begins.
TOURNAMENT = "tournament/"

# The lock lasts until the commit, so that an eviction comes wholly before a write or wholly after it.
_MEMBER = select(nodes.c.id).filter_by(id=bindparam("node")).with_for_update(read=True, key_share=True)


class Lease(NamedTuple):
    """A node's claim on a tournament or a room.

    It was `handed_over` if its last holder let go in good order, and did not fail.
    """

    node: str
    handed_over: bool = False


def join(connection: Connection, node: str) -> None:
    connection.execute(insert(nodes).values(id=node, beats=0))


def require_membership(connection: Connection, node: str) -> None:
    """A node loses its leases only with its membership or by its own will, so this checks them all."""
    if connection.scalar(_MEMBER, {"node": node}) is None:
        raise EvictedError("The hall's other servers have taken over from this one.")


def beat(connection: Connection, node: str) -> dict[str, int]:
    """Returns how many beats each node has made."""
    connection.execute(update(nodes).filter_by(id=node).values(beats=nodes.c.beats + 1))
    return {row.id: row.beats for row in connection.execute(select(nodes))}


def remove(connection: Connection, node: str, *, failed: bool) -> None:
    if connection.scalar(select(nodes.c.id).filter_by(id=node).with_for_update()):
        held = leases.c.node_id == node
        if not failed:  # Only a run under way cares how it came to its next node.
            running = select(TOURNAMENT + tournaments.c.id).where(IS_LIVE)
            connection.execute(update(leases).where(held, leases.c.name.in_(running)).values(node_id=None))
        connection.execute(delete(leases).where(held))
        connection.execute(delete(nodes).filter_by(id=node))


def claim(connection: Connection, name: str, node: str) -> Lease:
    """The node gets it unless another has it."""
    taking = postgresql.insert(leases).values(name=name, node_id=node, handed_over=False)
    connection.execute(
        taking.on_conflict_do_update(
            index_elements=[leases.c.name],
            set_={"node_id": node, "handed_over": True},
            where=leases.c.node_id.is_(None),
        )
    )
    return Lease(*connection.execute(select(*leases.c["node_id", "handed_over"]).filter_by(name=name)).one())


def release(connection: Connection, names: Collection[str], node: str) -> None:
    connection.execute(delete(leases).filter_by(node_id=node).where(leases.c.name.in_(names)))


def held_by_others(connection: Connection, node: str) -> set[str]:
    return set(connection.scalars(select(leases.c.name).where(leases.c.node_id != node)))
