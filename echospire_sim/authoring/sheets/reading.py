"""Reads CSV as spreadsheets save it, into a header and rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from echospire_sim.authoring.sheets.columns import ID, STAMP, column_named, heading
from echospire_sim.errors import InputError
from echospire_sim.files.yaml_documents import decoded, read_bytes
from echospire_sim.ruleset.schema.entries import KINDS

MAX_ROWS = 20_000
MAX_COLUMNS = 4096
# Excel can save every row of a sheet, used or not.
MAX_LINES = 1_100_000
MAX_TITLE_ROWS = 50
_SEPARATORS = ",;\t|"
_END = "\uffff"


class SheetRow(NamedTuple):
    line: int
    # The cells that hold something, by position.
    cells: dict[int, str]
    width: int

    def is_remark(self, id_position: int) -> bool:
        first = next(iter(self.cells.values())) if len(self.cells) == 1 else self.cells.get(id_position, "")
        return first.lstrip("'").startswith("#")


class Sheet(NamedTuple):
    source: str
    # The rows above the header.
    titles: list[SheetRow]
    header: SheetRow
    rows: list[SheetRow]


def letter(position: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    return (letter(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def read_sheet(file: Path) -> Sheet:
    return parse_sheet(read_bytes(file), str(file))


def parse_sheet(data: bytes, file: str) -> Sheet:
    text = decoded(data, file, "Save it as 'CSV UTF-8'.").lstrip("\ufeff").rstrip("\x1a")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"{file}: has more than {MAX_LINES:,} lines, which is the limit.")
    titles, header, rest = _find_header(text, file)
    if len(header.cells) > MAX_COLUMNS:
        raise InputError(f"{file}:{header.line}: has more than {MAX_COLUMNS:,} columns, which is the limit.")
    rows = list(islice(rest, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"{file}: has more than {MAX_ROWS:,} rows, which is the limit. Split it.")
    stamps = {at for at, cell in header.cells.items() if heading(cell) == STAMP}
    # Sheets that were pasted together repeat the header, and clearing a row leaves its stamp if that is hidden.
    return Sheet(file, titles, header, [row for row in rows if row.cells != header.cells and row.cells.keys() - stamps])


def _find_header(text: str, source: str) -> tuple[list[SheetRow], SheetRow, Iterator[SheetRow]]:
    """The header shows the separator too: with any other, no cell of it is `id`."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    failures = []
    for separator in (declared[1].strip('"\r') if declared else "") + _SEPARATORS:
        titles: list[SheetRow] = []
        rows = _rows(text, separator, source)
        try:
            for row in islice(rows, MAX_TITLE_ROWS + 1):
                if _is_header(row):
                    return titles[bool(declared) :], row, rows
                titles.append(row)
        except InputError as error:
            failures.append(error)
    if "\0" in text:
        raise InputError(f"{source}: is not UTF-8 text. Save it as 'CSV UTF-8'.")
    raise next(iter(failures), None) or InputError(
        f"{source}: has no header. One row must name the columns: '{ID}' and at least one field, such as 'cost', "
        "with commas, semicolons or tabs between them. `echospire content export` writes such a file."
    )


def _is_header(row: SheetRow) -> bool:
    names = [heading(cell) for cell in islice(row.cells.values(), MAX_COLUMNS)]
    return ID in names and any(column_named(kind, name) for kind in KINDS for name in names)


def _rows(text: str, separator: str, source: str) -> Iterator[SheetRow]:
    """Those that hold something."""
    # The strict reader would refuse a space after a closing quote, so an end mark shows a quote left open.
    reader = csv.reader(chain(io.StringIO(text, newline=""), [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise InputError(f"{source}:{line}: column {letter(len(cells) - 1)}: a quote is never closed.")
            if any(cells) and (filled := {at: cell.strip() for at, cell in enumerate(cells) if cell.strip()}):
                yield SheetRow(line, filled, len(cells))
            line = reader.line_num + 1
    except csv.Error:
        limit = f"{csv.field_size_limit():,} characters"
        raise InputError(f"{source}:{line}: a cell is over the limit of {limit}. Is a quote left open?") from None
