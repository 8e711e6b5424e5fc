"""The tables. A change here needs a migration, and a test checks that the two agree."""

import secrets
import uuid
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, ForeignKey, Index, MetaData, Text, TypeDecorator, select
from sqlalchemy.orm import DeclarativeBase, Mapped, column_property, mapped_column, relationship

from echospire_sim.api.models.jobs import JobStatus
from echospire_sim.api.models.records import Data


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    """In UTC, since SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


Key = Annotated[uuid.UUID, mapped_column(primary_key=True, default=uuid.uuid4)]
Created = Annotated[datetime, mapped_column(default=now)]
UserKey = Annotated[uuid.UUID, mapped_column(ForeignKey("users.id"))]
SnapshotKey = Annotated[str, mapped_column(ForeignKey("snapshots.hash"))]
# The hash of each class's weights. A class with none plays with the shipped ones.
Weights = Annotated[dict[str, str], mapped_column(JSON, default=dict, server_default="{}")]
Total = Annotated[int, mapped_column(BigInteger, default=0)]


class TableBase(DeclarativeBase):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "%(table_name)s_pk",
            "ix": "%(table_name)s_by_%(column_0_N_name)s",
            "uq": "%(table_name)s_one_%(column_0_N_name)s",
            "fk": "%(table_name)s_%(column_0_name)s_fk",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        datetime: UtcTime,
        Data: JSON(none_as_null=True),
        list[str]: JSON,
        list[Data]: JSON,
    }


class ChangingRow(TableBase):
    __abstract__ = True
    id: Mapped[Key]
    created_at: Mapped[Created]
    updated_at: Mapped[datetime] = mapped_column(default=now, onupdate=now)


class User(TableBase):
    __tablename__ = "users"
    id: Mapped[Key]
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    role: Mapped[str]
    xp: Mapped[Total]
    currency: Mapped[Total]
    # Bought, or won by any hero.
    unlocks: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[Created]


class Login(TableBase):
    __tablename__ = "logins"
    id: Mapped[Key]
    user_id: Mapped[UserKey] = mapped_column(index=True)
    refresh_hash: Mapped[str]
    expires_at: Mapped[datetime]


class StoredSnapshot(TableBase):
    """Content that has been published or simulated."""

    __tablename__ = "snapshots"
    hash: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]


class StoredPlayer(TableBase):
    """A file of weights, which any number of publications and jobs may share."""

    __tablename__ = "players"
    hash: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[bytes]


class Publication(TableBase):
    __tablename__ = "publications"
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    hash: Mapped[SnapshotKey]
    players: Mapped[Weights]
    note: Mapped[str]
    restores: Mapped[int | None]
    user_id: Mapped[UserKey | None]
    created_at: Mapped[Created]


class Draft(TableBase):
    """It has one row, which is also the lock for changes to content, roles and the queue."""

    __tablename__ = "draft"
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    revision: Mapped[int]
    hash: Mapped[str]
    players: Mapped[Weights]
    text: Mapped[str] = mapped_column(deferred=True)


class Version(TableBase):
    """One state of one record. With no data, it was deleted."""

    __tablename__ = "versions"
    kind: Mapped[str] = mapped_column(primary_key=True)
    record: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    revision: Mapped[int] = mapped_column(index=True)
    data: Mapped[Data | None]
    user_id: Mapped[UserKey | None]
    created_at: Mapped[Created]


class AuditRow(TableBase):
    __tablename__ = "audit"
    __table_args__ = (Index(None, "kind", "record"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    action: Mapped[str]
    kind: Mapped[str]
    record: Mapped[str]
    field: Mapped[str]
    old: Mapped[Any] = mapped_column(JSON, nullable=True)
    new: Mapped[Any] = mapped_column(JSON, nullable=True)
    user_id: Mapped[UserKey | None]
    created_at: Mapped[Created]


class StoredHero(ChangingRow):
    __tablename__ = "heroes"
    user_id: Mapped[UserKey] = mapped_column(index=True)
    name: Mapped[str]
    class_id: Mapped[str]
    faction_id: Mapped[str]
    xp: Mapped[Total]
    # The highest tier won, by quest.
    won: Mapped[Data] = mapped_column(default=dict)
    unlocks: Mapped[list[str]] = mapped_column(default=list)
    # Never sent: the template and the seed of each of the hero's orders follow from it.
    secret: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(), server_default="")
    # The fields of `orders.IssuedOrders`, once there have been any.
    orders: Mapped[Data | None]
    retired: Mapped[bool] = mapped_column(default=False)


class StoredRun(ChangingRow):
    __tablename__ = "runs"
    __table_args__ = (
        Index(None, "user_id", "key", unique=True),
        Index(None, "user_id", "seed"),
        Index(None, "quest_id", "difficulty", "status"),
        Index(None, "created_at"),
    )
    user_id: Mapped[UserKey]
    hero_id: Mapped[uuid.UUID | None] = mapped_column(ForeignKey("heroes.id"))
    # Tells a repeated request from a new one.
    key: Mapped[str]
    request: Mapped[Data | None]
    content: Mapped[SnapshotKey]
    class_id: Mapped[str]
    faction_id: Mapped[str]
    quest_id: Mapped[str]
    difficulty: Mapped[str]
    tier: Mapped[int]
    seed: Mapped[str]
    seed_chosen: Mapped[bool]
    verified: Mapped[bool]
    pays: Mapped[bool]
    status: Mapped[str]
    step: Mapped[int]
    nodes_cleared: Mapped[int] = mapped_column(default=0)
    total_turns: Mapped[int] = mapped_column(default=0)
    summary: Mapped[Data | None]
    save: Mapped[Data]


class StoredStep(TableBase):
    """What one action did. Step 0 is the start of the run."""

    __tablename__ = "steps"
    run_id: Mapped[uuid.UUID] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    action: Mapped[Data | None]
    events: Mapped[list[Data]]


class StoredJob(ChangingRow):
    __tablename__ = "jobs"
    user_id: Mapped[UserKey] = mapped_column()
    user_name: Mapped[str] = column_property(select(User.name).where(User.id == user_id).scalar_subquery())
    cancelled_by: Mapped[UserKey | None] = mapped_column()
    cancelled_by_name: Mapped[str | None] = column_property(
        select(User.name).where(User.id == cancelled_by).scalar_subquery()
    )
    kind: Mapped[str]
    request: Mapped[Data]
    content: Mapped[SnapshotKey] = mapped_column(index=True)
    against: Mapped[SnapshotKey | None]
    # Of each side, as they were when it was queued. Empty if it plays no learned policy.
    players: Mapped[Weights]
    against_players: Mapped[Weights]
    status: Mapped[str] = mapped_column(index=True, default=JobStatus.QUEUED)
    stage: Mapped[str] = mapped_column(default="")
    done: Mapped[Total]
    total: Mapped[Total]
    # Also tells the runner that holds the job from any that held it before.
    attempt: Mapped[int] = mapped_column(default=0)
    lapses: Mapped[int] = mapped_column(default=0)
    leased_until: Mapped[datetime | None]
    result: Mapped[Data | None] = mapped_column(deferred=True)
    error: Mapped[str | None]
    # Of its results folder, in bytes. None until it has been measured.
    size: Mapped[int | None] = mapped_column(BigInteger)


class Proposal(ChangingRow):
    __tablename__ = "proposals"
    job_id: Mapped[uuid.UUID] = mapped_column(ForeignKey("jobs.id"))
    job: Mapped[StoredJob] = relationship(foreign_keys=job_id, viewonly=True, lazy="selectin")
    content: Mapped[SnapshotKey] = mapped_column(index=True)
    kind: Mapped[str]
    subject: Mapped[str]
    summary: Mapped[str]
    evidence: Mapped[str]
    changes: Mapped[Data]
    accepted_changes: Mapped[Data | None]
    # What the draft had at those paths before.
    replaced: Mapped[Data | None]
    status: Mapped[str] = mapped_column(index=True)
    decided_by: Mapped[UserKey | None]
    verifying_job_id: Mapped[uuid.UUID | None] = mapped_column(ForeignKey("jobs.id"))
