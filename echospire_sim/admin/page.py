"""What the modules of one open page share: the caller, and the draft as it last was."""

import inspect
from typing import Any
from uuid import UUID

from cachetools import LRUCache
from nicegui import ui

from echospire_sim.admin.differences import is_own
from echospire_sim.admin.unsaved import UnsavedEdits
from echospire_sim.admin.widgets import Handler
from echospire_sim.api.client.designer import DesignerApi
from echospire_sim.api.models.accounts import Account, Role
from echospire_sim.api.models.records import Data, RecordKey
from echospire_sim.api.models.versions import DraftState, Published
from echospire_sim.authoring.differences import Difference

POLL_SECONDS = 5
_MOST_PUBLICATIONS = 1000
_COMPARISONS_KEPT = 8


class PageContext:
    draft: DraftState
    # Newest first.
    publications: list[Published]
    names: dict[str, dict[str, str]]
    # For each record that is not as published: added, changed or removed.
    changed: dict[RecordKey, str]

    def __init__(self, api: DesignerApi, account: Account, unsaved: UnsavedEdits) -> None:
        self.api, self.account, self.unsaved = api, account, unsaved
        # This only hides buttons. The API is what refuses.
        self.may_edit = account.role.covers(Role.DESIGNER)
        # Filters and choices, so that a page is as it was left when the user comes back to it.
        self.choices: dict[str, dict[str, Any]] = {}
        # The results and the edits of finished ones, which never change. Every editor shows the latest few.
        self.comparisons: LRUCache[UUID, tuple[Data, list[Difference]]] = LRUCache(_COMPARISONS_KEPT)
        self._schemas: dict[str, Data] = {}
        self._watchers: list[tuple[ui.element, Handler]] = []
        self._seen: tuple[int, str, list[str]] | None = None

    def watch(self, element: ui.element, handler: Handler) -> None:
        """Calls it whenever the draft or the live snapshot changes, for as long as the element is on the page."""
        self._watchers = [watcher for watcher in self._watchers if not watcher[0].is_deleted] + [(element, handler)]

    async def refresh(self) -> None:
        draft = await self.api.draft()
        if (draft.revision, draft.published, draft.retrained) == self._seen:
            return
        publications, names = await self.api.publications(limit=_MOST_PUBLICATIONS), await self.api.names()
        if self._seen and draft.revision < self._seen[0]:
            return
        self.draft, self.publications, self.names = draft, publications, names
        self.changed = {(each.kind, each.id): each.change for each in draft.differences if is_own(each)}
        self._seen = draft.revision, draft.published, draft.retrained
        for element, handler in self._watchers:
            if not element.is_deleted:
                with element:
                    if inspect.isawaitable(result := handler()):
                        await result

    async def schema(self, kind: str) -> Data:
        if kind not in self._schemas:
            self._schemas[kind] = await self.api.schema(kind)
        return self._schemas[kind]

    def name(self, kind: str, member: str) -> str:
        return self.names.get(kind, {}).get(member, member)

    def class_names(self, ids: list[str]) -> list[str]:
        return [self.name("classes", hero) for hero in ids]

    def snapshot_name(self, hash: str) -> str:
        """A snapshot that was published more than once goes by its latest number."""
        numbers = (f"publication {each.number}" for each in self.publications if each.hash == hash)
        return next(numbers, draft_name(hash))

    def version_name(self, asked: str | int | None, hash: str) -> str:
        """Of what a job was asked to play, since two publications may share a hash."""
        return f"publication {asked}" if isinstance(asked, int) else self.snapshot_name(hash)


def draft_name(hash: str) -> str:
    return f"draft {hash[:8]}"
