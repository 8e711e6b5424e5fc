"""What a sheet's header says: its kind, and the field in each column."""

import re
from pathlib import Path
from typing import NamedTuple

from echospire_sim.authoring.sheets.cells import from_cell
from echospire_sim.authoring.sheets.columns import (
    ID,
    SPREAD,
    STAMP,
    TEXT,
    CellKind,
    SheetColumn,
    column_named,
    fixed_columns,
    flattened,
    heading,
    kinds_in_name,
)
from echospire_sim.authoring.sheets.reading import Sheet, letter
from echospire_sim.errors import InputError, nearest, quoted
from echospire_sim.files.yaml_documents import SourceLine
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.schema.entries import KINDS

# Columns that are the designer's own.
_NOTES = re.compile(rf"(?!{STAMP}$)#.*|(note|comment)s?")


class Header(NamedTuple):
    kind: str
    # Of every column but notes, by name.
    positions: dict[str, int]
    fields: dict[int, SheetColumn]
    # A note on each column that is no field, nor like one.
    skipped: list[str]


def read_header(sheet: Sheet, kind: str | None, source: Source) -> Header:
    names = {at: heading(cell) for at, cell in sheet.header.cells.items() if not _NOTES.fullmatch(heading(cell))}
    kind = kind or _kind(sheet, names, source)
    header, problems = Header(kind, {}, {}, []), []
    for position, name in names.items():
        place = SourceLine(sheet.source, sheet.header.line, column=letter(position))
        if (first := header.positions.setdefault(name, position)) != position:
            problems.append(f"{place}: '{name}' is also column {letter(first)}. Keep one.")
        elif column := column_named(kind, name):
            is_spread = name in SPREAD and any(other.startswith(f"{name}.") for other in names.values())
            header.fields[position] = column._replace(form=CellKind.MARK) if is_spread else column
        elif name not in (ID, TEXT, STAMP):
            near = _near_column(kind, name, source)
            hint = f"Did you mean '{near}'?" if near else "It was skipped."
            message = f"{place}: {kind} have no column {quoted(name)}. {hint} To mark it as notes, start it with '#'."
            (problems if near else header.skipped).append(message)
    if problems:
        raise InputError(*problems)
    return header


def _near_column(kind: str, name: str, source: Source) -> str | None:
    used = {field for entry in source.data[kind].values() if isinstance(entry, dict) for field in flattened(entry)}
    known = [f"values.{name}"] if f"values.{name}" in used else [*fixed_columns(kind), *used]
    return nearest(name, known)


def _kind(sheet: Sheet, names: dict[int, str], source: Source) -> str:
    """The kind with most of these columns and ids; between equals, the one that the file is named for."""
    position = next(at for at, name in names.items() if name == ID)
    ids = {from_cell(row.cells.get(position, ""), CellKind.WORD) for row in sheet.rows}
    named = kinds_in_name(Path(sheet.source).stem)
    scores = {
        kind: (
            # A column of the designer's own, such as `owner`, may be another kind's.
            sum(column_named(kind, name) is not None for name in names.values())
            + bool(ids and ids - {None, ""} <= source.data[kind].keys()),
            len(ids & source.data[kind].keys()),
            kind in named,
            {name for name, column in fixed_columns(kind).items() if column.required} <= {*names.values()},
        )
        for kind in KINDS
    }
    best = [kind for kind in KINDS if scores[kind] == max(scores.values())]
    if len(best) > 1:
        raise InputError(f"{sheet.source}: these columns fit {' and '.join(best)} alike. Say which, with --kind.")
    return best[0]
