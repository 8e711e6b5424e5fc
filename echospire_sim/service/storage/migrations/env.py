"""Alembic runs this, on the connection that `Database.migrating` gives it."""

from alembic import context

from echospire_sim.service.storage.tables import TableBase

context.configure(context.config.attributes["connection"], target_metadata=TableBase.metadata, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
