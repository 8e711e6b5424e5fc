"""Keeps one page's edit in step with the user's other tabs, through the file that they share."""

from copy import deepcopy

from echospire_sim.admin.unsaved import UnsavedEdit, UnsavedEdits
from echospire_sim.authoring.merging import merged


class TabSync:
    def __init__(self, unsaved: UnsavedEdits, edit: UnsavedEdit) -> None:
        self._unsaved = unsaved
        self.begin(edit)

    def begin(self, edit: UnsavedEdit) -> None:
        # The data as this page last read or wrote the file.
        self._shared = deepcopy(edit.data)

    def keep(self, edit: UnsavedEdit) -> None:
        self._unsaved.keep(edit)
        self.begin(edit)

    def joined(self, mine: UnsavedEdit) -> UnsavedEdit:
        """With what other tabs have typed since."""
        other, shared = self._unsaved.get(mine.key), self._shared
        if other is None or other.data == shared:
            return mine
        self.begin(other)
        if (other.version or 0) < (mine.version or 0):
            return mine.model_copy(update={"data": merged(other.base, mine.data, other.data)})
        return other.model_copy(update={"data": merged(shared, mine.data, other.data)})

    def is_settled_elsewhere(self, mine: UnsavedEdit) -> bool:
        """Another tab has saved or discarded it."""
        return mine.is_unsaved and mine.data == self._shared and not self._unsaved.get(mine.key)
