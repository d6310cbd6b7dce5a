"""The first schema. A released migration never changes."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Index, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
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
    op.create_table(
        "guest_kicks",
        Column("likeness", Text, primary_key=True),
        Column("reason", Text, nullable=False),
        Column("until", Float),
    )
    op.create_table(
        "credentials",
        Column("id", Integer, primary_key=True),
        Column("digest", Text, nullable=False, unique=True),
        Column("purpose", Text, nullable=False),
        Column("account_id", Integer, ForeignKey("accounts.id"), index=True),
        Column("label", Text, nullable=False),
        Column("created_at", Float, nullable=False),
        Column("expires_at", Float),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("settings", JSON, nullable=False),
        Column("run", Integer, nullable=False),
        Column("status", Text, nullable=False),
        Column("created_at", Float, nullable=False),
        Column("liveliness", Integer, nullable=False),
        Column("name_key", Text, nullable=False),
        Column("games", Text, nullable=False),
        Index("ix_tournaments_search", "liveliness", "created_at", "id", "status", "name_key", "games"),
    )
    if op.get_bind().dialect.name == "postgresql":  # It reads through an index at half SQLite's speed.
        op.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
        for column in ("name_key", "games"):
            op.execute(f"CREATE INDEX trigrams_{column} ON tournaments USING gin ({column} gin_trgm_ops)")
    op.create_table(
        "entries",
        Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("identity", Text, primary_key=True, index=True),
        Column("name", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("house_bot", Text),
    )
    op.create_table(
        "class_lists",
        Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("account_id", Integer, ForeignKey("accounts.id"), primary_key=True),
    )
    op.create_table(
        "run_events",
        Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("run", Integer, primary_key=True),
        Column("n", Integer, primary_key=True),
        Column("body", JSON, nullable=False),
    )
    op.create_table(
        "matches",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("tournament_id", Text, ForeignKey("tournaments.id")),
        Column("room", Text),
        Column("room_setup", JSON),
        Column("finished", Boolean, nullable=False, index=True),
        Column("winner", Integer),
        Column("reason", Text),
        Column("created_at", Float, nullable=False),
    )
    op.create_table(
        "seats",
        Column("match_id", Text, ForeignKey("matches.id"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("identity", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("house_bot", Text),
        Column("sat", Boolean, nullable=False),
        Column("place", Integer),
        Index("ix_seats_identity", "identity"),
    )
    op.create_table(
        "match_events",
        Column("match_id", Text, ForeignKey("matches.id"), primary_key=True),
        Column("n", Integer, primary_key=True),
        Column("body", JSON, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "hall_settings",
        Column("name", Text, primary_key=True),
        Column("value", JSON, nullable=False),
    )
    op.create_table(
        "audit_log",
        Column("id", Integer, primary_key=True),
        Column("at", Float, nullable=False),
        Column("director", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("details", JSON, nullable=False),
    )
    op.create_table(
        "nodes",
        Column("id", Text, primary_key=True),
        Column("beats", BigInteger, nullable=False),
    )
    op.create_table(
        "leases",
        Column("name", Text, primary_key=True),
        Column("node_id", Text, ForeignKey("nodes.id"), index=True),
        Column("handed_over", Boolean, nullable=False),
    )
    op.create_table(
        "throttles",
        Column("key", Text, primary_key=True),
        Column("paid_at", Float, nullable=False),
    )
    op.create_table(
        "variations",
        Column("key", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("toml", Text, nullable=False),
        Column("is_draft", Boolean, nullable=False),
        Column("created_at", Float, nullable=False),
    )
