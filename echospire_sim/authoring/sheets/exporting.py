"""One kind's entries as CSV, a row to each."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from echospire_sim.authoring.entry_texts import rules_texts
from echospire_sim.authoring.sheets.cells import text_cell, to_cell
from echospire_sim.authoring.sheets.columns import (
    ID,
    SPREAD,
    STAMP,
    TEXT,
    CellKind,
    checked_kind,
    fixed_columns,
    flattened,
    kind_named,
    kinds_in_name,
)
from echospire_sim.authoring.sheets.overwriting import check_nothing_is_lost
from echospire_sim.authoring.sheets.stamps import SHOWN_ROW, SHOWN_TEXT, ExportStamp, LastImport, shown_row
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content, Patch, apply_edits
from echospire_sim.ruleset.loading.sources import Source, content_path

_NOT_CSV = (".yaml", ".yml", ".json", ".xlsx", ".xls", ".ods")


class Export(NamedTuple):
    kind: str
    file: Path | None
    columns: list[str]
    rows: list[dict[str, Any]]
    stamps: list[ExportStamp]

    def as_csv(self) -> str:
        stream = io.StringIO()
        separator = "\t" if self.file and self.file.suffix.lower() == ".tsv" else ","
        writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
        writer.writerow([*self.columns, STAMP])
        for row, stamp in zip(self.rows, self.stamps, strict=True):
            writer.writerow([*(to_cell(row.get(name)) for name in self.columns), stamp])
        return stream.getvalue()

    def as_bytes(self) -> bytes:
        # Without a byte-order mark, Excel reads a file in the local code page, and saves it back in that.
        return self.as_csv().encode("utf-8-sig")


def kind_and_file(words: Sequence[str], kind: str | None, file: Path | None) -> tuple[str | None, Path | None]:
    """Sorts out `[KIND] [FILE]`, either of which an option may give instead."""
    kinds, files = {checked_kind(kind)} if kind else set(), {file} if file else set()
    for word in words:
        if kind_named(word) or not (Path(word).suffix or Path(word).name != word or Path(word).is_file()):
            kinds.add(checked_kind(word))
        else:
            files.add(Path(word))
    for what, named in (("kind", kinds), ("file", files)):
        if len(named) > 1:
            raise InputError(f"Name one {what}, not {' and '.join(sorted(map(str, named)))}.")
    return next(iter(kinds), None), next(iter(files), None)


def export_sheet(
    kind: str | None,
    file: Path | None,
    content: str | Path | None = None,
    patches: Sequence[Patch] = (),
    settings: Sequence[str] = (),
    force: bool = False,
) -> Export:
    """Entries as they are written, in the order of their files. Saves them if there is a `file`.

    Only with `force` does it replace a file that holds notes, or edits that the pack lacks.
    """
    file = None if file == Path("-") else file
    kind = kind or next(iter(kinds_in_name(file.stem) if file else []), "cards")
    if file and file.suffix.lower() in _NOT_CSV:
        raise InputError(f"{file}: an export is CSV. Name the file {file.stem}.csv.")
    unpatched, pack = Source(), content_path(content)
    unpatched.read(pack)
    source = deepcopy(unpatched) if patches or settings else unpatched
    apply_edits(source, patches, settings)
    export = sheet_of(kind, source, Content(source), file, unpatched)
    if file:
        if not force:
            check_nothing_is_lost(file, kind, unpatched, pack)
        _save(file, export)
        LastImport(file, pack).forget()
    return export


def sheet_of(
    kind: str, source: Source, content: Content, file: Path | None = None, unpatched: Source | None = None
) -> Export:
    """Stamps are of the `unpatched` pack, so that an import takes what a patch changed for edits."""
    texts = rules_texts(content)
    rows = [
        {ID: key, **flattened(entry), TEXT: text_cell(texts.get((kind, key), []))}
        for key, entry in source.data[kind].items()
    ]
    stamps = [_stamp(kind, row, source, unpatched or source) for row in rows]
    return Export(kind, file, _columns(kind, rows), rows, stamps)


def _stamp(kind: str, row: dict[str, Any], source: Source, unpatched: Source) -> ExportStamp:
    entry = unpatched.data[kind].get(row[ID])
    stamp = ExportStamp.of(kind, row[ID], entry)
    stamp.put(SHOWN_TEXT, to_cell(row[TEXT]))
    if entry != source.data[kind][row[ID]]:
        stamp.put(SHOWN_ROW, shown_row({name: to_cell(value) for name, value in row.items()}))
    return stamp


def _columns(kind: str, rows: list[dict[str, Any]]) -> list[str]:
    """What is read at a glance, then the numbers with the most used first, then what is long."""
    fields = [column for column in fixed_columns(kind).values() if column.path[0] not in SPREAD]
    brief = [
        column for column in fields if column.required or column.form in (CellKind.WORD, CellKind.NUMBER, CellKind.FLAG)
    ]
    used = Counter(name for row in rows for name in row)
    numbers = [name for group in SPREAD for name, _ in used.most_common() if name.partition(".")[0] == group]
    rest = [column.name for column in fields if column not in brief]
    return [ID, *(column.name for column in brief), TEXT, *numbers, *rest]


def _save(file: Path, export: Export) -> None:
    try:
        file.write_bytes(export.as_bytes())
    except OSError as error:
        hint = " Close it, if a spreadsheet has it open." * (isinstance(error, PermissionError) and file.is_file())
        raise InputError(f"{file}: cannot be written: {error.strerror}.{hint}") from None
