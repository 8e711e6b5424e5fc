"""Keeps an export from replacing a file that holds someone's work."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from echospire_sim.authoring.sheets.cells import from_cell
from echospire_sim.authoring.sheets.columns import ID, STAMP, TEXT, CellKind
from echospire_sim.authoring.sheets.header import Header, read_header
from echospire_sim.authoring.sheets.importing import Importer
from echospire_sim.authoring.sheets.reading import Sheet, SheetRow, letter, read_sheet
from echospire_sim.authoring.sheets.stamps import SHOWN_ROW, SHOWN_TEXT, ExportStamp, LastImport, shown_row
from echospire_sim.errors import InputError
from echospire_sim.files.yaml_documents import SourceLine, read_bytes
from echospire_sim.ruleset.loading.sources import Source

_MOST_NAMED = 10


def check_nothing_is_lost(file: Path, kind: str, source: Source, pack: Path) -> None:
    """`source` is the pack with no patch. A sheet that is only out of date may be replaced."""
    if not file.is_file() or not read_bytes(file).removeprefix(b"\xef\xbb\xbf").strip():
        return
    try:
        sheet = read_sheet(file)
        header = read_header(sheet, None if sheet.rows else kind, source)
        work = [*_notes(sheet, header), *_edits(sheet, header, source, LastImport(file, pack))]
    except InputError as error:
        work = list(error.problems)
    if work:
        raise InputError(
            f"{file}: holds work that an export would lose, so it was left alone. "
            "Import its edits first, export to another name, or add --force to replace it.",
            *work[:_MOST_NAMED],
            *[f"... and {len(work) - _MOST_NAMED:,} more"] * (len(work) > _MOST_NAMED),
        )


def _notes(sheet: Sheet, header: Header) -> Iterator[str]:
    """What an import skips."""
    read = {*header.fields, *(header.positions.get(name) for name in (ID, TEXT, STAMP))}
    yield from (f"{SourceLine(sheet.source, row.line)}: is a title or a note." for row in sheet.titles)
    for row in sheet.rows:
        own = [at for at in row.cells if at not in read or row.is_remark(header.positions[ID])]
        stamp = _stamp(row, header)
        if stamp and (at := header.positions.get(TEXT, -1)) in row.cells and not stamp.had(SHOWN_TEXT, row.cells[at]):
            own.append(at)
        if own:
            yield f"{SourceLine(sheet.source, row.line, column=letter(own[0]))}: is a note."


def _edits(sheet: Sheet, header: Header, source: Source, last: LastImport) -> list[str]:
    """What an import would bring in, less what a patch put in the last export."""
    names = {at: name for name, at in header.positions.items()}

    def is_as_exported(row: SheetRow) -> bool:
        stamp = _stamp(row, header)
        return bool(stamp and stamp.had(SHOWN_ROW, shown_row({names.get(at, ""): row.cells[at] for at in row.cells})))

    touched = sheet._replace(rows=[row for row in sheet.rows if not is_as_exported(row)])
    # Each place is immutable, and there are thousands.
    copied = deepcopy(source, {id(source.places): dict(source.places)})
    importer = Importer(touched, header.kind, copied, keeps_newer=True, last_import=last.read())
    importer.take_rows()
    return [
        f"{SourceLine(sheet.source, row.line)}: {key} has edits that are not in the pack."
        for key, row in importer.rows.items()
        if key in importer.changed
    ]


def _stamp(row: SheetRow, header: Header) -> ExportStamp | None:
    key = from_cell(row.cells.get(header.positions[ID], ""), CellKind.WORD) or ""
    return ExportStamp.read(header.kind, key, row.cells.get(header.positions.get(STAMP, -1), ""))
