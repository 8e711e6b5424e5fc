"""Gives each hero a secret, and a place for their orders."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # SQLite adds a column that cannot be null only with a default. The other way is to drop a table that runs refer to.
    op.add_column("heroes", sa.Column("secret", sa.Text(), nullable=False, server_default=""))
    op.add_column("heroes", sa.Column("orders", sa.JSON(none_as_null=True), nullable=True))
    heroes, connection = sa.table("heroes", sa.column("id", sa.Uuid()), sa.column("secret", sa.Text())), op.get_bind()
    for hero_id in connection.scalars(sa.select(heroes.c.id)).all():
        connection.execute(heroes.update().where(heroes.c.id == hero_id).values(secret=secrets.token_hex()))
