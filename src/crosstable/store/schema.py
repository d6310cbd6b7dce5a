"""The tables as they are today. A change here needs a migration; a test compares the two."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("likeness", Text, nullable=False, unique=True),
    Column("password_hash", Text),
    Column("role", Text, nullable=False),
    Column("real_name", Text),
    Column("student_id", Text, unique=True),
    Column("kicked_until", Float),
    Column("kick_reason", Text),
    Column("created_at", Float, nullable=False),
)

# A guest has no account to mark, so the name is shut out. A kick with no `until` is for good.
guest_kicks = Table(
    "guest_kicks",
    metadata,
    Column("likeness", Text, primary_key=True),
    Column("reason", Text, nullable=False),
    Column("until", Float),
)

# Logins, bot tokens and one-time links. Only a digest of each secret is kept.
credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("purpose", Text, nullable=False),
    Column("account_id", ForeignKey("accounts.id"), index=True),
    Column("label", Text, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("expires_at", Float),
    sqlite_autoincrement=True,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("run", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("created_at", Float, nullable=False),
    # These follow from the others. The index holds all that a search reads.
    # On PostgreSQL the migration also indexes the trigrams of the last two.
    Column("liveliness", Integer, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("games", Text, nullable=False),
    Index("ix_tournaments_search", "liveliness", "created_at", "id", "status", "name_key", "games"),
)

entries = Table(
    "entries",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("identity", Text, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("house_bot", Text),
)

# The students whom a tournament's gradebook lists, whether or not they are still entered.
class_lists = Table(
    "class_lists",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
)

run_events = Table(
    "run_events",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("run", Integer, primary_key=True),
    Column("n", Integer, primary_key=True),
    Column("body", JSON, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("tournament_id", ForeignKey("tournaments.id")),
    Column("room", Text),
    Column("room_setup", JSON),
    Column("finished", Boolean, nullable=False, index=True),
    Column("winner", Integer),
    Column("reason", Text),
    Column("created_at", Float, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("identity", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("house_bot", Text),
    Column("sat", Boolean, nullable=False, default=False),
    Column("place", Integer),
    Index("ix_seats_identity", "identity"),
)

match_events = Table(
    "match_events",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("n", Integer, primary_key=True),
    Column("body", JSON, nullable=False),
    sqlite_with_rowid=False,
)

hall_settings = Table(
    "hall_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Float, nullable=False),
    Column("director", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("details", JSON, nullable=False),
)

# The servers of a hall that has several. Each counts up its `beats` for as long as it lives.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beats", BigInteger, nullable=False),
)

# Which node owns a tournament or a room. One with no node has been handed over, and waits for the next.
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("node_id", ForeignKey("nodes.id"), index=True),
    Column("handed_over", Boolean, nullable=False),
)

# Of a hall with several servers: when each throttle's debt will be paid off.
throttles = Table(
    "throttles",
    metadata,
    Column("key", Text, primary_key=True),
    Column("paid_at", Float, nullable=False),
)

# Of a hall with several servers: what one server keeps in its folder or, as a draft, in memory.
variations = Table(
    "variations",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("toml", Text, nullable=False),
    Column("is_draft", Boolean, nullable=False),
    Column("created_at", Float, nullable=False),
)
