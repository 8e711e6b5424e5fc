"""Edits to the draft. Each leaves content that loads, and none overwrites a change that its author has not seen."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from uuid import NAMESPACE_URL, UUID, uuid5

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from echospire_policies.learned.weights import read_players
from echospire_sim.api.errors import ConflictError, existing
from echospire_sim.api.models.draft import Amendment, Edited, Record
from echospire_sim.api.models.records import Data, RecordKey, changed_records, put_record, records_of
from echospire_sim.authoring.differences import differences
from echospire_sim.authoring.entry_texts import rules_texts
from echospire_sim.authoring.sheets.columns import checked_kind
from echospire_sim.authoring.sheets.importing import Importer
from echospire_sim.authoring.sheets.reading import parse_sheet
from echospire_sim.errors import typed_id
from echospire_sim.ruleset.content import Content, apply_edits
from echospire_sim.ruleset.loading.players import PlayerFile, player_path
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.service.content.history import changed_since, locked_draft, write_draft
from echospire_sim.service.content.players import players_of, store_players, write_players
from echospire_sim.service.content.snapshots import Snapshots
from echospire_sim.service.storage.database import Database
from echospire_sim.service.storage.tables import Version

# Gives remarks on an edit, from the content that it led to.
Notes = Callable[[Content], list[str]]


_rules_texts = lru_cache(maxsize=1)(rules_texts)


class EditResult(NamedTuple):
    revision: int
    hash: str
    before: Content
    after: Content
    notes: Notes | None

    def described(self) -> Edited:
        """This reads both packs whole, so it is only for a caller who shows it."""
        found, notes = differences(self.before, self.after), self.notes(self.after) if self.notes else []
        return Edited(revision=self.revision, hash=self.hash, differences=found, notes=notes)


class Drafts:
    def __init__(self, database: Database, snapshots: Snapshots) -> None:
        self._database, self._snapshots = database, snapshots
        self._editing = threading.Lock()

    def records(self, kind: str, only: str | None = None) -> list[Record]:
        with self._database.reading() as session:
            revision, content = self._snapshots.draft(session)
            latest = func.max(Version.version), func.max(Version.revision), func.max(Version.created_at)
            stamps = select(Version.record, func.min(Version.created_at), *latest)
            stamps = stamps.where(Version.kind == kind, Version.revision <= revision).group_by(Version.record)
            rows = session.execute(stamps.where(Version.record == only) if only else stamps)
            entries, texts = records_of(content.shared_snapshot(), kind), _rules_texts(content)
            return [
                Record(
                    kind=kind,
                    id=key,
                    uuid=uuid5(NAMESPACE_URL, f"echospire:{kind}/{key}"),
                    version=version,
                    revision=changed_in,
                    created_at=created,
                    updated_at=updated,
                    data=entries[key],
                    text=(lines := texts.get((kind, key), [])),
                    brief=content.texts.get((kind, key), "") if "upgrade" in entries[key] else " ".join(lines),
                )
                for key, created, version, changed_in, updated in sorted(rows)
                if key in entries
            ]

    def record(self, key: RecordKey) -> Record:
        return existing(next(iter(self.records(*key)), None), "record")

    def create(self, by: UUID, key: RecordKey, data: Data) -> None:
        def check(session: Session, _: set[RecordKey]) -> None:
            if (last := _last_version(session, key)) and last.data is not None:
                raise ConflictError(f"{'.'.join(key)} is there already.")

        self._put(by, "create", key, data, check)

    def replace(self, by: UUID, key: RecordKey, version: int, data: Data | None, action: str) -> None:
        """With no data, it is deleted."""

        def check(session: Session, _: set[RecordKey]) -> None:
            last = existing(_last_version(session, key), "record")
            if last.version != version:
                raise ConflictError(f"{'.'.join(key)} is at version {last.version}, not {version}. Read it again.")

        self._put(by, action, key, data, check)

    def roll_back(self, by: UUID, key: RecordKey, version: int, to_version: int) -> None:
        with self._database.reading() as session:
            data = existing(session.get(Version, (*key, to_version)), "version").data
        self.replace(by, key, version, data, "rollback")

    def amend(self, by: UUID, asked: Amendment) -> Edited:
        check = unchanged_since(asked.revision)
        return self.edit(
            by, "edit", lambda source: apply_edits(source, [asked.patch], asked.changes), check
        ).described()

    def import_sheet(self, by: UUID, kind: str, data: bytes, revision: int, dry_run: bool) -> Edited:
        sheet = parse_sheet(data, f"{kind}.csv")

        def take(source: Source) -> Notes:
            importer = Importer(sheet, checked_kind(kind), source)
            importer.take_rows()
            return importer.notes

        return self.edit(by, "import", take, unchanged_since(revision), dry_run).described()

    def replace_weights(self, by: UUID, class_id: str, data: bytes | None, revision: int) -> None:
        """With no data, they go back to what is published."""
        hero = self._snapshots.get("draft").find("classes", class_id, "class")
        given = {} if data is None else {hero: PlayerFile(data, player_path(hero).as_posix())}
        read_players(given)
        with self._database.writing() as session:
            if (draft := locked_draft(session)).revision != revision:
                raise ConflictError(f"The draft is at revision {draft.revision}, not {revision}. Read it again.")
            wanted = store_players(session, given) or players_of(session, "published")
            others = {key: hash for key, hash in draft.players.items() if key != hero}
            write_players(session, draft, others | {key: wanted[key] for key in wanted if key == hero}, "edit", by)

    def edit(
        self,
        by: UUID,
        action: str,
        change: Callable[[Source], Notes | None],
        check: Callable[[Session, set[RecordKey]], None],
        dry_run: bool = False,
        whole_records: bool = False,
    ) -> EditResult:
        """`check` is given the records that change, inside the transaction that changes them.

        A `change` that only puts and removes `whole_records` needs no copy of the others.
        """
        with self._editing:
            while True:
                # Content is slow to check, so that happens outside the transaction, where it holds up no player.
                with self._database.reading() as session:
                    revision, before = self._snapshots.draft(session)
                data, old = before.shared_snapshot() if whole_records else before.snapshot(), before.shared_snapshot()
                source = Source.of(data, "draft", before.pack)
                notes = change(source)
                after = self._snapshots.recent(Content(source))
                touched = {key for key, _, _ in changed_records(old, after.shared_snapshot())}
                with self._database.writing() as session:
                    draft = locked_draft(session)
                    if draft.revision != revision:
                        continue
                    check(session, touched)
                    if not dry_run:
                        write_draft(session, draft, old, self._snapshots.remember(after), action, by)
                return EditResult(draft.revision, draft.hash, before, after, notes)

    def _put(
        self, by: UUID, action: str, key: RecordKey, data: Data | None, check: Callable[[Session, set[RecordKey]], None]
    ) -> None:
        # A stale edit is a conflict, whatever else is wrong with it.
        with self._database.reading() as session:
            check(session, set())
        self.edit(by, action, lambda source: put_record(source.data, key, data), check, whole_records=True)


def record_key(kind: str, written: str) -> RecordKey:
    return str(kind), typed_id(written)


def unchanged_since(revision: int) -> Callable[[Session, set[RecordKey]], None]:
    """A check that refuses to change what has changed since that revision."""

    def check(session: Session, touched: set[RecordKey]) -> None:
        if revision > locked_draft(session).revision:
            raise ConflictError(f"The draft has had no revision {revision}. Read it again.")
        if clashes := sorted(touched & changed_since(session, revision)):
            names = ", ".join(map(".".join, clashes[:20]))
            raise ConflictError(f"These have changed since revision {revision}: {names}. Read them again.")

    return check


def _last_version(session: Session, key: RecordKey) -> Version | None:
    query = select(Version).filter_by(kind=key[0], record=key[1]).order_by(Version.version.desc()).limit(1)
    return session.scalar(query)
