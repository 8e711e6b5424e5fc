"""The numbers of an entry, and numbers as designers type them."""

from collections.abc import Iterator
from typing import Any

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.api.models.records import RULES, Data, RecordKey


def numbers_of(key: RecordKey, record: Data) -> dict[str, int]:
    """By path."""
    return dict(_numbers(record, RULES if key[0] == RULES else ".".join(key)))


def _numbers(value: Any, path: str) -> Iterator[tuple[str, int]]:
    if type(value) is int:
        yield path, value
    elif isinstance(value, dict | list):
        for word, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _numbers(inner, f"{path}.{word}")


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


def show_fault(field: ui.input, fault: str | None) -> None:
    field.props.update({"error": fault is not None, "error-message": fault})
