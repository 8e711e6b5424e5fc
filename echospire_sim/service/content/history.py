"""Every state that each record has had, and the audit log. The database refuses to change either."""

from uuid import UUID

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import Session

from echospire_sim.api.models.accounts import folded
from echospire_sim.api.models.common import Page
from echospire_sim.api.models.records import Data, RecordKey, changed_records
from echospire_sim.api.models.versions import AuditEntry, AuditFilter, RecordVersion
from echospire_sim.authoring.differences import FieldChange, field_changes
from echospire_sim.ruleset.content import Content
from echospire_sim.service.storage.database import paged
from echospire_sim.service.storage.tables import AuditRow, Draft, User, Version

THE_DRAFT = 1


def locked_draft(session: Session) -> Draft:
    return session.get_one(Draft, THE_DRAFT, with_for_update=True)


def write_draft(session: Session, draft: Draft, before: Data, after: Content, action: str, by: UUID | None) -> None:
    """Makes the next revision of a draft whose lock is held."""
    changes = list(changed_records(before, after.shared_snapshot()))
    if not changes:
        return
    draft.revision, draft.hash, draft.text = draft.revision + 1, after.hash, after.snapshot_json
    latest = select(Version.kind, Version.record, func.max(Version.version)).group_by(Version.kind, Version.record)
    touched = latest.where(Version.kind.in_({key[0] for key, _, _ in changes}))
    versions = {(kind, record): version for kind, record, version in session.execute(touched)}
    for key, old, new in changes:
        common = {"kind": key[0], "record": key[1], "user_id": by}
        session.add(Version(**common, version=versions.get(key, 0) + 1, revision=draft.revision, data=new))
        if before:
            for change in field_changes(old, new, ()) if old and new else [FieldChange("", old, new)]:
                session.add(AuditRow(**common, action=action, field=change.path, old=change.before, new=change.after))


def changed_since(session: Session, revision: int) -> set[RecordKey]:
    rows = session.execute(select(Version.kind, Version.record).where(Version.revision > revision))
    return {(kind, record) for kind, record in rows}


def versions(session: Session, key: RecordKey, page: Page) -> list[RecordVersion]:
    query = select(Version, User.name).where(Version.kind == key[0], Version.record == key[1]).outerjoin(User)
    rows = session.execute(paged(query.order_by(Version.version.desc()), page))
    return [RecordVersion(**vars(row), user_name=name) for row, name in rows]


def audit_log(session: Session, asked: AuditFilter) -> list[AuditEntry]:
    wanted = asked.filters()
    person = wanted.pop("person", None)
    query = select(AuditRow, User.name).where(*(getattr(AuditRow, name) == value for name, value in wanted.items()))
    if person:
        query = query.where(_about_person(person))
    rows = session.execute(paged(query.outerjoin(User).order_by(AuditRow.id.desc()), asked)).all()
    named = {UUID(row.record) for row, _ in rows if row.kind == "users"}
    changed = select(User.id, User.name).where(User.id.in_(named))
    accounts = {str(user_id): name for user_id, name in session.execute(changed)}
    return [AuditEntry(**vars(row), user_name=name, account_name=accounts.get(row.record)) for row, name in rows]


def _about_person(person: str) -> ColumnElement[bool]:
    is_named = User.folded_name.contains(folded(person), autoescape=True)
    # PostgreSQL writes a UUID with dashes, and SQLite without.
    accounts = select(func.replace(cast(User.id, Text), "-", "")).where(is_named).correlate(None)
    return is_named | ((AuditRow.kind == "users") & func.replace(AuditRow.record, "-", "").in_(accounts))
