"""Where each value of a YAML text starts and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml
from yaml import events

_UP_TO_DASH = re.compile(r"(?:\s|[#][^\r\n]*|[&!]\S*)*+")
_COLON = re.compile(r"[ \t]*:|")


class Item(NamedTuple):
    """A pair of a mapping, from its key, or a member of a list, from its dash if it has one."""

    key: str
    start: int
    key_end: int
    value: "YamlNode"


@dataclass
class YamlNode:
    start: int
    end: int
    # dict or list, for a collection.
    shape: type | None = None
    items: list[Item] = field(default_factory=list)
    flow: bool = False
    quote: str = ""
    anchor: str | None = None
    alias: str | None = None


def spans(text: str) -> YamlNode | None:
    """The text's one value, or None if it is empty. The loader must have accepted the text."""
    stream: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
    roots = (_node(text, event, stream) for event in stream if isinstance(event, events.NodeEvent))
    return next((root for root in roots if root.end > root.start), None)


def _node(text: str, event: Any, stream: Iterator[Any]) -> YamlNode:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, events.AliasEvent):
        return YamlNode(start, end, alias=event.anchor)
    if isinstance(event, events.ScalarEvent):
        quote = event.style if event.style in ("'", '"') else ""
        # A block scalar's mark takes in the blank lines after it.
        return YamlNode(start, start + len(text[start:end].rstrip(" \t\r\n")), quote=quote, anchor=event.anchor)
    shape = dict if isinstance(event, events.MappingStartEvent) else list
    node = YamlNode(start, start, shape, flow=bool(event.flow_style), anchor=event.anchor)
    while not isinstance(inner := next(stream), events.CollectionEndEvent):
        node.items.append(_pair(text, inner, stream) if shape is dict else _member(text, node, inner, stream))
        node.end = node.items[-1].value.end
    if node.flow and inner.end_mark:
        node.end = inner.end_mark.index
    return node


def _pair(text: str, key: Any, stream: Iterator[Any]) -> Item:
    value, key_end = _node(text, next(stream), stream), key.end_mark.index
    if value.start == value.end:
        value.start = value.end = _after(_COLON, text, key_end)
    return Item(key.value, key.start_mark.index, key_end, value)


def _member(text: str, holder: YamlNode, event: Any, stream: Iterator[Any]) -> Item:
    value = _node(text, event, stream)
    start = value.start if holder.flow else _after(_UP_TO_DASH, text, holder.end)
    return Item("", start, start, value)


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
