"""What has been removed from one form, so that it can be put back."""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.labels import path_label
from echospire_sim.api.models.records import Data
from echospire_sim.authoring.merging import merged
from echospire_sim.errors import KeyPath


class Removal(NamedTuple):
    path: KeyPath
    before: Data
    after: Data

    def undone(self, data: Data) -> Data:
        """As a merge, it keeps whatever has been edited since."""
        return dict(deepcopy(merged(self.after, data, self.before)))


class UndoStack:
    def __init__(self, undo: Callable[[Removal], Awaitable[None]]) -> None:
        self._put_back, self._made = undo, list[Removal]()
        self._button = widgets.small_button("Undo the last removal", self._undo_last)
        self._button.visible = False

    def add(self, paths: list[KeyPath], before: Data, after: Data) -> None:
        self._made.append(removal := Removal(paths[0], before, deepcopy(after)))
        self._button.visible = True
        widgets.offer_undo(f"Removed: {', '.join(map(path_label, paths))}.", partial(self._undo, removal))

    def forget(self) -> None:
        self._made.clear()
        self._button.visible = False

    async def _undo_last(self) -> None:
        if self._made:
            await self._undo(self._made[-1])

    async def _undo(self, removal: Removal) -> None:
        if removal in self._made:
            self._made.remove(removal)
            if not self._button.is_deleted:
                self._button.visible = bool(self._made)
            await self._put_back(removal)
