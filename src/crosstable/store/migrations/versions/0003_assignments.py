"""Assignments. A released migration never changes."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Index, Integer, LargeBinary, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "assignments",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False, unique=True),
        Column("settings", JSON, nullable=False),
        Column("rules", JSON, nullable=False),
        Column("secret", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("paused", Boolean, nullable=False),
        Column("ladder_playing", Boolean),
        Column("released", Boolean, nullable=False),
        Column("created_at", Float, nullable=False),
    )
    op.create_table(
        "versions",
        Column("id", Integer, primary_key=True),
        Column("assignment_id", Text, ForeignKey("assignments.id"), nullable=False),
        Column("account_id", Integer, ForeignKey("accounts.id"), index=True),
        Column("number", Integer, nullable=False),
        Column("reference", Text),
        Column("main", Text, nullable=False),
        Column("content", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("check_report", JSON),
        Column("handed_in_at", Float, nullable=False),
        Column("by_director", Boolean, nullable=False),
        Column("late", Boolean, nullable=False),
        Column("note", Text),
        Index("ix_versions_number", "assignment_id", "account_id", "number", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "version_files",
        Column("version_id", Integer, ForeignKey("versions.id"), primary_key=True),
        Column("path", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
        Column("executable", Boolean, nullable=False),
    )
    op.create_table(
        "participants",
        Column("assignment_id", Text, ForeignKey("assignments.id"), primary_key=True),
        Column("account_id", Integer, ForeignKey("accounts.id"), primary_key=True),
        Column("in_class", Boolean, nullable=False),
        Column("active_version_id", Integer, ForeignKey("versions.id")),
        Column("deadline", Float),
        Column("decided_up_to", Integer),
        Column("identity", JSON),
        Column("in_doubt", Boolean),
    )
    op.create_table(
        "jobs",
        Column("id", Integer, primary_key=True),
        Column("assignment_id", Text, ForeignKey("assignments.id"), nullable=False),
        Column("key", Text, nullable=False),
        Column("purpose", Text, nullable=False),
        Column("priority", Integer, nullable=False),
        Column("sitting", JSON),
        Column("node", Text),
        Column("retry_at", Float, nullable=False),
        Column("error", Text),
        Column("finished", Boolean, nullable=False),
        Column("result", JSON),
        Column("changed_at", Float, nullable=False),
        Index("ix_jobs_key", "assignment_id", "key", unique=True),
        Index("ix_jobs_queue", "finished", "priority", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "job_players",
        Column("job_id", Integer, ForeignKey("jobs.id"), primary_key=True),
        Column("place", Integer, primary_key=True),
        Column("version_id", Integer, ForeignKey("versions.id"), nullable=False, index=True),
    )
    op.create_table(
        "job_records",
        Column("job_id", Integer, ForeignKey("jobs.id"), primary_key=True),
        Column("n", Integer, primary_key=True),
        Column("record", LargeBinary, nullable=False),
    )
    op.create_table(
        "finals",
        Column("assignment_id", Text, ForeignKey("assignments.id"), primary_key=True),
        Column("tournament_id", Text, ForeignKey("tournaments.id"), nullable=False),
    )
    op.create_table(
        "gradings",
        Column("id", Integer, primary_key=True),
        Column("assignment_id", Text, ForeignKey("assignments.id"), nullable=False, index=True),
        Column("format", Integer, nullable=False),
        Column("seed", BigInteger, nullable=False),
        Column("sittings", Integer, nullable=False),
        Column("students", Integer, nullable=False),
        Column("problem", Text),
        Column("summary", JSON),
        Column("frozen_at", Float),
        Column("finished_at", Float),
        Column("released_at", Float),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "marks",
        Column("grading_id", Integer, ForeignKey("gradings.id"), primary_key=True),
        Column("account_id", Integer, ForeignKey("accounts.id"), primary_key=True),
        Column("mark", JSON, nullable=False),
        Column("content", Text),
        Column("basis", JSON, nullable=False),
        Column("feedback", LargeBinary, nullable=False),
    )
    op.create_table(
        "ratings",
        Column("version_id", Integer, ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
        Column("rating", Float, nullable=False),
        Column("low", Float, nullable=False),
        Column("high", Float, nullable=False),
        Column("games", Integer, nullable=False),
        Column("forgotten_games", Integer, nullable=False),
        Column("history", JSON, nullable=False),
    )
