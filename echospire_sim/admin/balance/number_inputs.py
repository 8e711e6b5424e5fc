"""The numbers of an entry, and numbers as designers type them."""

import re

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.api.models.records import RULES, Data, RecordKey
from echospire_sim.errors import walk


def numbers_of(key: RecordKey, record: Data) -> dict[str, int]:
    """By path."""
    found = walk(record, (RULES,) if key[0] == RULES else key)
    return {".".join(map(str, path)): value for path, value in found if type(value) is int}


def whole_number(written: str) -> int | None:
    return number if isinstance(number := widgets.typed_number(written), int) else None


def read_number(field: ui.input, least: int | None = None, most: int | None = None) -> int | None:
    """None if what it holds will not do, and it then says why."""
    number, fault = whole_number(field.value), None
    if number is None:
        fault = "Write a whole number."
    elif least is not None and number < least:
        fault = f"Write {least:,} or more."
    elif most is not None and number > most:
        fault = f"Write {most:,} or less."
    show_fault(field, fault)
    return None if fault else number


def typed_band(field: ui.input) -> str:
    """As the server takes it, which is also who refuses it."""
    return re.sub(r"\s*(?:to|\N{EN DASH})\s*", "-", field.value.replace("%", "")).strip()


def show_fault(field: ui.input, fault: str | None) -> None:
    field.props.update({"error": fault is not None, "error-message": fault})
