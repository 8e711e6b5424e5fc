"""One kind's entries as CSV, a row to each."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from echospire_sim.ruleset.content import Content, Patch, amend
from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.sources import Source, content_path
from echospire_sim.ruleset.tools.csv_cells import text_cell, to_cell
from echospire_sim.ruleset.tools.csv_columns import (
    ID,
    SPREAD,
    TEXT,
    Form,
    checked_kind,
    fixed_columns,
    flattened,
    kind_named,
    kinds_in_name,
)
from echospire_sim.ruleset.tools.rules_text import rules_texts

_NOT_CSV = (".yaml", ".yml", ".json", ".xlsx", ".xls", ".ods")


class Export(NamedTuple):
    kind: str
    file: Path | None
    columns: list[str]
    rows: list[dict[str, Any]]

    def as_csv(self) -> str:
        stream = io.StringIO()
        separator = "\t" if self.file and self.file.suffix.lower() == ".tsv" else ","
        writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
        writer.writerow(self.columns)
        writer.writerows([to_cell(row.get(name)) for name in self.columns] for row in self.rows)
        return stream.getvalue()

    def as_bytes(self) -> bytes:
        # Excel takes a file with no byte-order mark for the local code page, which only ASCII survives.
        text = self.as_csv()
        return text.encode("utf-8" if text.isascii() else "utf-8-sig")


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
) -> Export:
    """Entries as they are written, in the order of their files. Saves them if there is a `file`."""
    file = None if file == Path("-") else file
    kind = kind or next(iter(kinds_in_name(file.stem) if file else []), "cards")
    source = Source()
    source.read(content_path(content))
    amend(source, patches, settings)
    export = sheet_of(kind, source, Content(source), file)
    if file:
        _save(file, export)
    return export


def sheet_of(kind: str, source: Source, content: Content, file: Path | None = None) -> Export:
    texts = rules_texts(content)
    rows = [
        {ID: key, **flattened(entry), TEXT: text_cell(texts.get((kind, key), []))}
        for key, entry in source.data[kind].items()
    ]
    return Export(kind, file, _columns(kind, rows), rows)


def _columns(kind: str, rows: list[dict[str, Any]]) -> list[str]:
    """What is read at a glance, then the numbers with the most used first, then what is long."""
    fields = [column for column in fixed_columns(kind).values() if column.path[0] not in SPREAD]
    brief = [column for column in fields if column.required or column.form in (Form.WORD, Form.NUMBER, Form.FLAG)]
    used = Counter(name for row in rows for name in row)
    numbers = [name for group in SPREAD for name, _ in used.most_common() if name.partition(".")[0] == group]
    rest = [column.name for column in fields if column not in brief]
    return [ID, *(column.name for column in brief), TEXT, *numbers, *rest]


def _save(file: Path, export: Export) -> None:
    if file.suffix.lower() in _NOT_CSV:
        raise InputError(f"{file}: an export is CSV. Name the file {file.stem}.csv.")
    try:
        file.write_bytes(export.as_bytes())
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}.") from None
