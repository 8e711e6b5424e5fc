"""Keeps who cancelled a job, and the values that an accepted proposal replaced. Earlier rows have neither."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("proposals", sa.Column("replaced", sa.JSON(none_as_null=True), nullable=True))
    if op.get_bind().dialect.name == "sqlite":
        # Alembic would rebuild the table to add a key, which the proposals that refer to it forbid.
        op.execute("ALTER TABLE jobs ADD cancelled_by CHAR(32) CONSTRAINT jobs_cancelled_by_fk REFERENCES users (id)")
    else:
        op.add_column("jobs", sa.Column("cancelled_by", sa.Uuid(), nullable=True))
        op.create_foreign_key("jobs_cancelled_by_fk", "jobs", "users", ["cancelled_by"], ["id"])
