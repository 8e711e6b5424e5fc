"""The cuts and insertions that replace, add and remove items in a YAML text."""

import re
from typing import Any, NamedTuple

from echospire_sim.authoring.yaml_editing.layout import flow, item_lines, pair_lines, scalar
from echospire_sim.authoring.yaml_editing.spans import Item, YamlNode

_LINE_END = re.compile(r"\r\n|\r|\n")
_COMMENT = re.compile(r"[ \t]+#[^\r\n]*")
_COMMA = re.compile(r"(?:\s|#[^\r\n]*)*+,")


class Addition(NamedTuple):
    key: str
    value: Any


def line_end(text: str) -> str:
    """The line end that a text uses."""
    found = _LINE_END.search(text)
    return found[0] if found else "\n"


class Splicer:
    """Collects changes by their positions in the original text."""

    def __init__(self, text: str) -> None:
        self.newline = line_end(text)
        self.unended = bool(text) and not text.endswith(("\n", "\r"))
        self.text = text + self.newline * self.unended
        indented = re.search(r"[\r\n]( +)\w", text)
        self.step = len(indented[1]) if indented else 2
        self.splices: list[tuple[int, int, str]] = []

    def result(self) -> str:
        parts, position = [], 0
        # The sort is stable, so what is added inside an item stays ahead of what is added after it.
        for start, end, text in sorted(self.splices, key=lambda splice: splice[:2]):
            parts += [self.text[position:start], text]
            position = max(position, end)
        return "".join([*parts, self.text[position:]]).removesuffix(self.newline * self.unended)

    def start_over(self, root: YamlNode | None, entries: dict[str, Any]) -> None:
        """Replace the whole document, but not the comments around it."""
        blocks = [self._ended(pair_lines(key, value, 0, self.step)) for key, value in entries.items()]
        start, end = (self._line_start(root.start), self._next_line(root.end)) if root else (len(self.text),) * 2
        self.splices.append((start, end, self.newline.join(blocks)))

    def replace(self, holder: YamlNode, item: Item, value: Any) -> None:
        node = item.value
        if node.end > node.start and node.shape is None and not isinstance(value, dict | list):
            self.splices.append((node.start, node.end, scalar(value, holder.flow, node.quote)))
        elif holder.flow:
            self.splices.append((item.key_end, node.end, ": " * (holder.shape is dict) + flow(value)))
        elif node.flow and node.items:
            self.splices.append((node.start, node.end, flow(value, in_flow=False)))
        else:
            lines = self._lines(holder, Addition(item.key, value))
            head = self.text[item.start : self._next_line(item.start)]
            if node.items and (comment := _COMMENT.search(head)) and holder.shape is dict:
                lines[0] += comment[0]
            self.splices.append((item.start, node.end, self.newline.join(lines).lstrip()))

    def rearrange(self, node: YamlNode, plan: list[Item | Addition]) -> None:
        """Make a collection hold what is planned: at least one of its items, in their order, and additions."""
        kept = [step for step in plan if isinstance(step, Item)]
        previous = None
        for step in plan:
            if isinstance(step, Item):
                previous = step
            elif previous:
                self._add_after(node, previous, step)
            else:
                self._add_before(node, kept[0], step)
        starts = {item.start for item in kept}
        for position, item in enumerate(node.items):
            if item.start not in starts and node.flow:
                self._cut_from_flow(node.items, position, item.start < kept[-1].start)
            elif item.start not in starts:
                self._cut_from_block(item, kept[0])

    def _add_after(self, node: YamlNode, item: Item, addition: Addition) -> None:
        if node.flow:
            self.splices.append((item.value.end, item.value.end, f", {_in_flow(node, addition)}"))
            return
        position, indent = self._next_line(item.value.end), self._column(item.start)
        # Comments that are indented under the item belong to it.
        while re.match(rf" {{{indent + 1},}}#", self.text[position : self._next_line(position)]):
            position = self._next_line(position)
        lines = self._lines(node, addition)
        apart = indent == 0 and node.shape is dict and len(lines) > 1
        self.splices.append((position, position, self._ended([""] * apart + lines)))

    def _add_before(self, node: YamlNode, item: Item, addition: Addition) -> None:
        if node.flow:
            text = f"{_in_flow(node, addition)}, "
        else:
            text = self._ended(self._lines(node, addition)).lstrip() + " " * self._column(item.start)
        self.splices.append((item.start, item.start, text))

    def _cut_from_flow(self, items: list[Item], position: int, more_follow: bool) -> None:
        item = items[position]
        left, right = items[position : position + 2] if more_follow else items[position - 1 : position + 1]
        start, end = left.value.end, right.start
        if "#" in self.text[start:end] and (comma := _COMMA.match(self.text, start)):
            start, end = comma.end() - 1, comma.end()
        self.splices += [(item.start, item.value.end, ""), (start, end, "")]

    def _cut_from_block(self, item: Item, first_kept: Item) -> None:
        start, end = self._line_start(item.start), self._next_line(item.value.end)
        if self.text[start : item.start].strip():
            # It shares its line with a dash, which the next item needs.
            start, end = item.start, first_kept.start
        elif start == item.start and self._is_blank(end) and (start == 0 or self._is_blank(self._above(start))):
            end = self._next_line(end)
        elif start == item.start and end == len(self.text) and self._is_blank(self._above(start)):
            start = self._above(start)
        self.splices.append((start, end, ""))

    def _lines(self, holder: YamlNode, addition: Addition) -> list[str]:
        indent = self._column(holder.items[0].start)
        if holder.shape is dict:
            return pair_lines(addition.key, addition.value, indent, self.step)
        return item_lines(addition.value, indent, self.step)

    def _ended(self, lines: list[str]) -> str:
        return "".join(line + self.newline for line in lines)

    def _line_start(self, position: int) -> int:
        after_newline = self.text.rfind("\n", 0, position) + 1
        return max(after_newline, self.text.rfind("\r", after_newline, position) + 1)

    def _next_line(self, position: int) -> int:
        found = _LINE_END.search(self.text, position)
        return found.end() if found else len(self.text)

    def _above(self, line_start: int) -> int:
        return self._line_start(max(0, line_start - len(self.newline)))

    def _column(self, position: int) -> int:
        return position - self._line_start(position)

    def _is_blank(self, line_start: int) -> bool:
        return self.text[line_start : self._next_line(line_start)].isspace()


def _in_flow(holder: YamlNode, addition: Addition) -> str:
    return f"{flow(addition.key)}: " * (holder.shape is dict) + flow(addition.value)
