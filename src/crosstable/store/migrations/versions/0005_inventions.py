"""The console's searches for games. A released migration never changes."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "inventions",
        Column("id", Integer, primary_key=True),
        Column("request", JSON, nullable=False),
        Column("node", Text, nullable=False),
        Column("started_at", Float, nullable=False),
        Column("status", Text, nullable=False),
        Column("unfinished", Boolean, unique=True),
        Column("progress", JSON),
        Column("report", JSON),
        Column("problem", Text),
        sqlite_autoincrement=True,
    )
