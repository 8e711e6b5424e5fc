"""Finds the latest runs of all accounts, from which a designer picks one to review."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index("runs_by_created_at", "runs", ["created_at"])
