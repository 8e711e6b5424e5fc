"""Finds an account's other runs on a seed, which the end of every run looks for."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index("runs_by_user_id_seed", "runs", ["user_id", "seed"])
