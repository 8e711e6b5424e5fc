"""Settles a sheet's differences from a pack that has changed since the sheet was exported."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from echospire_sim.authoring.sheets.cells import from_cell, to_cell
from echospire_sim.authoring.sheets.columns import STAMP, SheetColumn
from echospire_sim.authoring.sheets.header import Header
from echospire_sim.authoring.sheets.reading import SheetRow
from echospire_sim.authoring.sheets.stamps import ExportStamp
from echospire_sim.errors import quoted
from echospire_sim.files.yaml_documents import SourceLine


class SheetMerge:
    """With `keeps_newer`, the side that changed wins, and a change to both is a clash. Without, the sheet wins."""

    def __init__(self, header: Header, keeps_newer: bool, last_import: Mapping[str, str]) -> None:
        self.header, self.keeps_newer, self.last_import = header, keeps_newer, last_import
        self.notes: list[str] = []
        self.conflicts: list[tuple[SheetRow, str]] = []

    def exported(self, key: str, row: SheetRow) -> ExportStamp | None:
        return ExportStamp.read(self.header.kind, key, self._stamp_cell(row))

    def base(self, key: str, row: SheetRow) -> ExportStamp | None:
        """The entry as it was when the sheet and the pack last met."""
        since = self.last_import.get(f"{key} {self._stamp_cell(row)}", "")
        return ExportStamp.read(self.header.kind, key, since) or self.exported(key, row)

    def takes_cell(self, key: str, row: SheetRow, place: SourceLine, column: SheetColumn, value: Any, old: Any) -> bool:
        """For a cell whose `value` is not the pack's, which is `old`."""
        base, exported, field = self.base(key, row), self.exported(key, row), f"{place}: {key}.{column.name}"
        if base is None or base.had(column, old):
            if exported and exported.had(column, value) and not exported.had(column, old):
                self.notes.append(f"{field}: is as it was exported, which undoes {_shown(old)} from an earlier import.")
            return True
        newer = f"{field}: has changed to {_shown(old)} since this sheet was exported"
        # A pack that is as it was exported has been put back, as by version control, and can take the edit again.
        if not self.keeps_newer or (exported and exported.had(column, old)):
            self.notes.append(f"{newer}. The sheet's {_shown(value)} undoes that.")
            return True
        if base.had(column, value):
            self.notes.append(f"{newer}, so that was kept. --force takes the sheet's {_shown(value)}.")
        else:
            advice = "Make the two agree, or add --force to take the sheet's."
            self.conflicts.append((row, f"{newer}, and to {_shown(value)} in the sheet. {advice}"))
        return False

    def takes_new_row(self, key: str, row: SheetRow, place: SourceLine) -> bool:
        """For a row whose entry the pack lacks."""
        base, exported = self.base(key, row), self.exported(key, row)
        if base is None or not base.was_in_pack:
            return True
        newer = f"{place}: {key}: has been removed since this sheet was exported"
        if not (self.keeps_newer and exported and exported.was_in_pack):
            self.notes.append(f"{newer}. The sheet brings it back.")
            return True
        if all(base.had(column, value) for column, value in self._values(row)):
            self.notes.append(f"{newer}, so its row was skipped. --force brings it back.")
        else:
            advice = "Delete the row, or add --force to bring it back."
            self.conflicts.append((row, f"{newer}, but its row was edited. {advice}"))
        return False

    def stamps_now(self, rows: Mapping[str, SheetRow], entries: Mapping[str, Any]) -> dict[str, str]:
        """The next import's `last_import`. A sheet that was written by hand has none, and is taken as it is."""
        stamps = {}
        for key, row in rows.items() if STAMP in self.header.positions else ():
            base = self.base(key, row) or ExportStamp.of(self.header.kind, key, entries[key])
            for column, value in self._values(row):
                base.put(column, value)
            stamps[f"{key} {self._stamp_cell(row)}"] = str(base)
        return stamps

    def _stamp_cell(self, row: SheetRow) -> str:
        return row.cells.get(self.header.positions.get(STAMP, -1), "")

    def _values(self, row: SheetRow) -> Iterable[tuple[SheetColumn, Any]]:
        for position, column in self.header.fields.items():
            # The import reports a cell that cannot be read.
            with suppress(ValueError):
                yield column, from_cell(row.cells.get(position, ""), column.form)


def _shown(value: Any) -> str:
    return "(none)" if value is None else quoted(value if isinstance(value, int | str) else to_cell(value))
