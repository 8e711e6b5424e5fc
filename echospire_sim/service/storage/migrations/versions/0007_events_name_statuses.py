"""Rewrites the stored events that meant a status without naming it."""

import sqlalchemy as sa
from alembic import op

from echospire_sim.game.saves.format_1 import MIGRATED_WORDS, migrated_events

revision = "0007"
down_revision = "0006"

_STEPS = sa.table("steps", sa.column("run_id"), sa.column("number"), sa.column("events", sa.JSON()))


def upgrade() -> None:
    database, text = op.get_bind(), sa.cast(_STEPS.c.events, sa.Text())
    mentions = sa.or_(*(text.contains(f'"{word}"') for word in MIGRATED_WORDS))
    for run_id, number, events in database.execute(sa.select(_STEPS).where(mentions)).all():
        step = sa.update(_STEPS).where(_STEPS.c.run_id == run_id, _STEPS.c.number == number)
        database.execute(step.values(events=migrated_events(events)))
