"""Writes values as YAML in the packs' style: on one line where that reads well, and in blocks where not."""

import json
import re
from typing import Any

WIDTH = 110
# Older YAML readers take some of these for true and false, so they are quoted too.
_RESERVED = {"null", "true", "false", "yes", "no", "on", "off"}
_BREAKS_PLAIN = re.compile(r": | #|[ :]$|^[0-9]\S*$")
_BREAKS_FLOW = re.compile(r"[][{},:?]")


def scalar(value: Any, in_flow: bool, quote: str = "") -> str:
    """`quote` asks for text to be quoted, in that way if it can be."""
    if not isinstance(value, str):
        return json.dumps(value)
    if quote == "'" and value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    starts_well = value[:1].isalnum() or value.startswith("(")
    breaks = _BREAKS_PLAIN.search(value) or (in_flow and _BREAKS_FLOW.search(value))
    if starts_well and value.isprintable() and not (quote or breaks or value.lower() in _RESERVED):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


def flow(value: Any, in_flow: bool = True) -> str:
    """On one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]" if isinstance(value, list) else scalar(value, in_flow)


def pair_lines(key: str, value: Any, indent: int, step: int) -> list[str]:
    """`key: value` in a block mapping. With no indent it is an entry, which gives each field a line."""
    head = f"{' ' * indent}{flow(key)}:"
    line = f"{head} {flow(value, in_flow=False)}"
    roomy = len(line) > WIDTH or (indent == 0 if isinstance(value, dict) else _lists_mappings(value))
    if not (roomy and value and isinstance(value, dict | list)):
        return [line]
    if isinstance(value, list):
        return [head, *(part for item in value for part in item_lines(item, indent + step, step))]
    return [head, *(part for name, item in value.items() for part in pair_lines(name, item, indent + step, step))]


def item_lines(value: Any, indent: int, step: int) -> list[str]:
    """`- value` in a block list."""
    head = f"{' ' * indent}- "
    line = head + flow(value, in_flow=False)
    if len(line) <= WIDTH or not (value and isinstance(value, dict)):
        return [line]
    first, *rest = (part for key, item in value.items() for part in pair_lines(key, item, len(head), step))
    return [head + first.lstrip(), *rest]


def _lists_mappings(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)
