"""A value as a spreadsheet's cell, and back."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from echospire_sim.authoring.sheets.columns import CellKind
from echospire_sim.authoring.yaml_editing.layout import flow
from echospire_sim.errors import InputError, quoted, typed_id
from echospire_sim.files.yaml_documents import parse_yaml

# Text that a spreadsheet would run. Apostrophes count too, so that the one added can be told from one written.
_RUNS = re.compile(r"'*[=+\-@\t\r]")
SHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
_FLAGS = dict.fromkeys(["true", "yes", "y", "on", "1", "wahr", "vrai", "verdadero"], True)
_FLAGS |= dict.fromkeys(["false", "no", "n", "off", "0", "falsch", "faux", "falso"], False)
_AMBIGUOUS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,'\u2019\s])[0-9]{3}(\1[0-9]{3}){0,8}(?!\1)([.,][0-9]{1,20})?")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,30}([.,][0-9]{0,20})?([eE][-+]?[0-9]{1,2})?")


def to_cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else flow(value)
    text = _tidy(value)
    return f"'{text}" if _RUNS.match(text) else text


def text_cell(lines: list[str]) -> str:
    """Rules text on one line, with products written as formulas write them."""
    return " | ".join(lines).replace("×", "*")


def from_cell(cell: str, form: CellKind) -> Any:
    """None for an empty cell. A `ValueError` says what is wrong; what the pack's check can judge is left to it."""
    text = _tidy(cell)
    if text.startswith("'") and (_RUNS.match(text) or form in (CellKind.NUMBER, CellKind.WORD)):
        text = text[1:]
    if not text or form == CellKind.TEXT:
        return text or None
    if form in (CellKind.NUMBER, CellKind.FORMULA):
        return _number(text)
    if form == CellKind.FLAG:
        return _FLAGS.get(text.lower(), text)
    if form == CellKind.MARK and text.replace(" ", "") != "{}":
        raise ValueError("has a column for each of its members, so write only {} here, or nothing.")
    if form == CellKind.WORD:
        return typed_id(text)
    if form == CellKind.WORDS and not text.startswith(("[", "- ")):
        return [typed_id(word) for word in re.split(r"[,;\s]+", text) if word]
    value = _nested(text)
    if form == CellKind.WORDS and isinstance(value, list):
        return [typed_id(word) if isinstance(word, str) else word for word in value]
    return value


def _tidy(text: str) -> str:
    """Without the unseen differences that pasting brings, which would otherwise count as edits."""
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")).strip()


def _number(text: str) -> int | str:
    digits = text.replace("\u2212", "-")
    if _AMBIGUOUS.fullmatch(digits):
        whole = re.sub("[.,]", "", digits)
        raise ValueError(f"{quoted(text)} may have a decimal or a thousands mark. Write {whole} or {digits[:-4]}.")
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if _DECIMAL.fullmatch(digits) and (number := Decimal(digits.replace(",", "."))) == int(number):
        return int(number)
    return text


def _nested(text: str) -> Any:
    try:
        document = parse_yaml(text, "", aliases=False)
        if () in document.empty:
            raise ValueError("holds only a comment. Write its value, or empty the cell to clear it.")
        document.refuse_empty()
        return document.data
    except InputError as error:
        raise ValueError(error.problems[0]) from None
