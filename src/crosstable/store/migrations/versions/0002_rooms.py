"""Rooms outlive a restart. A released migration never changes."""

from alembic import op
from sqlalchemy import JSON, Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("rooms", Column("code", Text, primary_key=True), Column("setup", JSON, nullable=False))
    op.create_index("ix_matches_room", "matches", ["room", "created_at"])
