"""Students' files in the workshop. A released migration never changes."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "workshop_files",
        Column("account_id", Integer, ForeignKey("accounts.id"), primary_key=True),
        Column("game", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("size", Integer, nullable=False),
        Column("text", Text, nullable=False),
    )
