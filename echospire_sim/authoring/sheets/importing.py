"""Brings a sheet's changes into a content folder."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from echospire_sim.authoring.alignment import fingerprint
from echospire_sim.authoring.differences import Difference
from echospire_sim.authoring.entry_texts import rules_texts
from echospire_sim.authoring.revision import Revision, RevisionResult
from echospire_sim.authoring.sheets.cells import SHEET_ERROR, from_cell, text_cell, to_cell
from echospire_sim.authoring.sheets.columns import ID, TEXT, CellKind, SheetColumn, fixed_columns, flattened
from echospire_sim.authoring.sheets.header import read_header
from echospire_sim.authoring.sheets.merging import SheetMerge
from echospire_sim.authoring.sheets.reading import Sheet, SheetRow, letter, read_sheet
from echospire_sim.authoring.sheets.stamps import SHOWN_TEXT, LastImport
from echospire_sim.errors import MOST_SHOWN, InputError, KeyPath, quoted
from echospire_sim.files.yaml_documents import SourceLine
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.sources import Source, same_key
from echospire_sim.ruleset.schema.fields import ID_PATTERN


def import_sheet(
    kind: str | None, file: Path | None, content: str | Path | None, dry_run: bool = False, force: bool = False
) -> RevisionResult:
    """A filled cell sets its field and an empty one clears it. What has no row or no column stays as it is.

    So does what has changed in the pack since the sheet was exported, unless `force` is given.
    """
    if file is None:
        raise InputError("content import: name the CSV file, as in `content import cards.csv --content DIR`.")
    revision = Revision(content)
    last = LastImport(file, revision.folder)
    importer = Importer(read_sheet(file), kind, revision.after, not force, last.read())
    importer.take_rows()
    outcome, revised = revision.save(dry_run)
    outcome.notes += [*importer.notes(revised), *importer.stale_texts(outcome.differences)]
    if not dry_run and (stamps := importer.merge.stamps_now(importer.rows, revision.after.data[importer.kind])):
        last.write(stamps)
    return outcome


class Importer:
    def __init__(
        self,
        sheet: Sheet,
        kind: str | None,
        source: Source,
        keeps_newer: bool = False,
        last_import: Mapping[str, str] | None = None,
    ) -> None:
        self.sheet, self.source = sheet, source
        self.kind, self.positions, self.fields, self.skipped = header = read_header(sheet, kind, source)
        # Where the whole kind is gone, the sheet restores it.
        self.merge = SheetMerge(header, keeps_newer and bool(source.data[self.kind]), last_import or {})
        # Mappings that this sheet gives in one cell, and not in a column for each member.
        self.whole = [column.name for column in self.fields.values() if column.form == CellKind.NESTED]
        self.rows: dict[str, SheetRow] = {}
        self.changed: set[str] = set()
        self.problems: list[tuple[SheetRow, str]] = []

    def take_rows(self) -> None:
        for row in self.sheet.rows:
            if key := self._key(row):
                self.rows[key] = row
                self._take(key, row)
        self.problems += self.merge.conflicts
        self._refuse_many_incomplete_rows()
        self._point_at_cells()
        if self.problems:
            raise InputError(*(message for _, message in self.problems), *self._pack_problems())

    def _pack_problems(self) -> Sequence[str]:
        try:
            Content(self.source)
        except InputError as error:
            # A cell that could not be read would be reported again, as missing.
            reported = {(self.sheet.source, row.line) for row, _ in self.problems}
            others = [problem for problem in error.fields if self.source.place(problem.path)[:2] not in reported]
            return (self.source.error(others) if error.fields else error).problems
        return ()

    def notes(self, revised: Content) -> list[str]:
        return [*self.skipped, *self.merge.notes, *self._ignored_texts(revised)]

    def stale_texts(self, found: list[Difference]) -> Iterator[str]:
        """A row with no stamp has only its rules text to show that it is older than the pack."""
        position = self.positions.get(TEXT, -1)
        for difference in (one for one in found if (one.kind, one.change) == (self.kind, "changed")):
            row = self.rows.get(difference.id)
            if row and position in row.cells and not self.merge.base(difference.id, row):
                before = text_cell(difference.text_before.splitlines())
                if from_cell(row.cells[position], CellKind.TEXT) != before:
                    advice = "so the sheet may be older than the pack. Check that it undoes no newer change."
                    yield f"{self._place(row, position)}: {difference.id}.text is not the pack's, {advice}"

    def _ignored_texts(self, revised: Content) -> Iterator[str]:
        """A note for each row whose only change is one that cannot be imported."""
        texts, position = rules_texts(revised), self.positions.get(TEXT, -1)
        for key, row in self.rows.items():
            written = from_cell(row.cells.get(position, ""), CellKind.TEXT)
            if not written or key in self.changed or written == text_cell(texts.get((self.kind, key), [])):
                continue
            if not ((stamp := self.merge.exported(key, row)) and stamp.had(SHOWN_TEXT, row.cells[position])):
                yield f"{self._place(row, position)}: {key}.text is generated from the effects, so it was not imported."

    def _place(self, row: SheetRow, position: int | None = None) -> SourceLine:
        return SourceLine(self.sheet.source, row.line, 1, "" if position is None else letter(position))

    def _report(self, row: SheetRow, position: int, message: str) -> None:
        self.problems.append((row, f"{self._place(row, position)}: {message}"))

    def _key(self, row: SheetRow) -> str | None:
        """The id of a row that should be taken."""
        position = self.positions[ID]
        key: str = from_cell(row.cells.get(position, ""), CellKind.WORD) or ""
        read = (at for at in row.cells if at == position or at in self.fields)
        failed = [at for at in read if SHEET_ERROR.fullmatch(row.cells[at])]
        if row.is_remark(position) and position not in failed:
            return None
        if strays := [at for at in row.cells if at not in self.sheet.header.cells]:
            advice = "Name the column, or quote a cell that holds the separator."
            self._report(row, strays[0], f"{quoted(row.cells[strays[0]])} is under no heading. {advice}")
        elif failed:
            self._report(row, failed[0], f"{row.cells[failed[0]]} is a spreadsheet's error. Mend the cell's formula.")
        elif not ID_PATTERN.fullmatch(key):
            advice = "Write letters, digits and '_', as in my_card, or start it with '#' to skip the row."
            self._report(row, position, f"{quoted(key)} is not an id. {advice}" if key else f"has no id. {advice}")
        elif key not in self.rows:
            return key
        elif row.cells != self.rows[key].cells:
            self._report(row, position, f"{key} is also on line {self.rows[key].line}. Remove or rename one.")
        return None

    def _take(self, key: str, row: SheetRow) -> None:
        entries = self.source.data[self.kind]
        is_new = not isinstance(entries.get(key), dict)
        if is_new:
            if not self.merge.takes_new_row(key, row, self._place(row, self.positions[ID])):
                return
            entries[key] = {}
            self.changed.add(key)
        old = {name: entries[key].get(name) for name in self.whole} | flattened(entries[key])
        held = {self.positions[name] for name, value in old.items() if name in self.positions and value is not None}
        # A mark comes last, when it is known whether its mapping is empty.
        for position in sorted((held | row.cells.keys()) & self.fields.keys(), key=self._marks_last):
            column = self.fields[position]
            try:
                value = from_cell(row.cells.get(position, ""), column.form)
            except ValueError as error:
                self._report(row, position, f"{key}.{column.name}: {error}")
                continue
            if _is_same(value, old.get(column.name), column):
                continue
            if position >= row.width:
                advice = "Restore the cell, or add separators up to it to clear it."
                self._report(row, position, f"{key}.{column.name}: the row stops before this column. {advice}")
                return
            place = self._place(row, position)
            if not (is_new or self.merge.takes_cell(key, row, place, column, value, old.get(column.name))):
                continue
            if not is_new and column.path[0] == "values" and column.path[1:] and column.name not in old:
                self.source.added_values.append((self.kind, key, *column.path))
            if column.form != CellKind.MARK or not entries[key].get(column.name):
                _put(entries[key], column.path, value)
            self.changed.add(key)

    def _marks_last(self, position: int) -> tuple[bool, int]:
        return self.fields[position].form == CellKind.MARK, position

    def _refuse_many_incomplete_rows(self) -> None:
        """The pack's check would compare each with every id for a suggestion, which takes minutes for thousands."""
        needed = [name for name, column in fixed_columns(self.kind).items() if column.required]
        entries = self.source.data[self.kind]
        lacking = [key for key in self.rows if key in self.changed and not entries[key].keys() >= {*needed}]
        if len(lacking) > MOST_SHOWN:
            message = (
                f"this and {len(lacking) - 1:,} more rows lack one of {', '.join(needed)}, which {self.kind} need."
            )
            self._report(self.rows[lacking[0]], self.positions[ID], f"{message} Is the sheet from another pack?")
            raise InputError(*(message for _, message in self.problems))

    def _point_at_cells(self) -> None:
        """Make a fault in a changed entry name its cell, and not the YAML that it came from."""
        changed: set[KeyPath] = {(self.kind, key) for key in self.changed}
        places = {path: place for path, place in self.source.places.items() if path[:2] not in changed}
        for key in self.changed:
            row, entry = self.rows[key], self.source.data[self.kind][key]
            places[self.kind, key] = self._place(row, self.positions[ID])
            # A field with no column has only its row.
            places |= {(self.kind, key, name): self._place(row) for name in entry}
            for position, column in self.fields.items():
                if position in row.cells or (len(column.path) == 1 and column.form != CellKind.MARK):
                    places[(self.kind, key, *column.path)] = self._place(row, position)
        self.source.places = places


def _is_same(value: Any, old: Any, column: SheetColumn) -> bool:
    """Whether a cell says what the entry does, however either spells it."""
    if old is None:
        return value is None or fingerprint(value) == fingerprint(column.default)
    try:
        return fingerprint(value) == fingerprint(from_cell(to_cell(old), column.form))
    except ValueError:
        return False


def _put(holder: dict[str, Any], path: tuple[str, ...], value: Any) -> None:
    """None clears a field, and with it a mapping that is left empty."""
    key = same_key(holder, path[0]) or path[0]
    if path[1:]:
        inner = holder[key] if isinstance(holder.get(key), dict) else {}
        _put(inner, path[1:], value)
        value = inner or None
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value
