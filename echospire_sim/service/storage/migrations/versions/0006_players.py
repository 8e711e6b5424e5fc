"""Stores the learned players' weights. Earlier rows have none, and so play with the shipped ones."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="players_pk"),
    )
    columns = {"draft": ["players"], "publications": ["players"], "jobs": ["players", "against_players"]}
    for table, names in columns.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))
