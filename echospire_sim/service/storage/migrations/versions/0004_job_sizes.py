"""Gives each job a place for the size of its results. Those that have ended are measured when they are next read."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("size", sa.BigInteger(), nullable=True))
