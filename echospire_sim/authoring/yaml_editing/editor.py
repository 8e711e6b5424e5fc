"""Changes values in a YAML text, and leaves every other character as it was.

ruamel.yaml's round trip cannot keep that promise: it respaces, reindents and rewraps lines that were not edited,
drops some comments, and lets an edit leak through an alias.
"""

import re
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NamedTuple

from yaml import YAMLError

from echospire_sim.authoring.alignment import aligned, fingerprint
from echospire_sim.authoring.yaml_editing.spans import Item, YamlNode, spans
from echospire_sim.authoring.yaml_editing.splices import Addition, Splicer
from echospire_sim.errors import InputError, KeyPath
from echospire_sim.files.yaml_documents import parse_yaml

BOM = "\ufeff"
REMOVE: Any = object()
_MERGE = "<<"


class YamlEdit(NamedTuple):
    """A path's new value, or `REMOVE`. Missing mappings on the way are made, and one past a list's end appends."""

    path: KeyPath
    value: Any


def edit_yaml(text: str, edits: Iterable[YamlEdit], source: str = "YAML") -> str:
    """The text of a mapping after the edits, taken in order. A collection is rewritten only where it differs.

    Only the paths named change: an alias of an edited value is written out, and so keeps the value that it had.
    """
    old = parse_yaml(text, source).data or {}
    new = deepcopy(old)
    for edit in edits:
        _apply(new, edit)
    if fingerprint(old) == fingerprint(new):
        return text
    try:
        splicer = Splicer(text.removeprefix(BOM))
        _Reconciler(splicer).document(old, new)
        result = BOM * text.startswith(BOM) + splicer.result()
        if _meaning(parse_yaml(result, source).data or {}) == _meaning(new):
            return result
    except (YAMLError, InputError):
        pass
    raise InputError(f"{source}: its layout cannot be edited safely. Make this change by hand.")


def _meaning(data: Any) -> str:
    # A block scalar at the very end of a file gains a line end when something is put after it.
    return re.sub(r'(\\n)+"', '"', fingerprint(data))


def _apply(data: Any, edit: YamlEdit) -> None:
    *parents, last = edit.path
    for key in parents:
        if isinstance(data, dict) and data.get(key) is None:
            if edit.value is REMOVE:
                return
            data[key] = {}
        data = data[key]
    if isinstance(data, list):
        data[int(last) : int(last) + 1] = [] if edit.value is REMOVE else [deepcopy(edit.value)]
    elif edit.value is REMOVE:
        data.pop(last, None)
    else:
        data[last] = deepcopy(edit.value)


class _Reconciler:
    """Walks the text in order, beside its old and its new data."""

    def __init__(self, splicer: Splicer) -> None:
        self.splicer = splicer
        # What each anchor that survives will stand for.
        self.anchors: dict[str, Any] = {}

    def document(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        root = spans(self.splicer.text)
        if root is None or not self.collection(root, old, new):
            self.splicer.start_over(root, new)

    def item(self, holder: YamlNode, item: Item, old: Any, new: Any) -> None:
        node = item.value
        if node.alias:
            kept = node.alias in self.anchors and fingerprint(self.anchors[node.alias]) == fingerprint(new)
        elif node.items and type(new) is node.shape:
            kept = self.collection(node, old, new)
        else:
            kept = fingerprint(old) == fingerprint(new)
        if not kept:
            self.splicer.replace(holder, item, new)
        elif node.anchor:
            self.anchors[node.anchor] = new

    def collection(self, node: YamlNode, old: Any, new: Any) -> bool:
        """False, with nothing done, if none of its items is left to build on."""
        plan = self.mapping(node, old, new) if node.shape is dict else self.sequence(node, old, new)
        if not any(isinstance(step, Item) for step in plan):
            return False
        self.splicer.rearrange(node, plan)
        return True

    def sequence(self, node: YamlNode, old: list[Any], new: list[Any]) -> list[Item | Addition]:
        plan: list[Item | Addition] = []
        for before, after in aligned(old, new):
            if before is not None and after is not None:
                self.item(node, node.items[before], old[before], new[after])
                plan.append(node.items[before])
            elif after is not None:
                plan.append(Addition("", new[after]))
        return plan

    def mapping(self, node: YamlNode, old: dict[str, Any], new: dict[str, Any]) -> list[Item | Addition]:
        plan: list[Item | Addition] = []
        inherited: dict[str, Any] = {}
        for item in node.items:
            if item.key in new:
                self.item(node, item, old[item.key], new[item.key])
                plan.append(item)
            elif item.key == _MERGE and (merged := self.merged(item.value)) and merged.keys() <= new.keys():
                inherited = merged
                plan.append(item)
        written = {item.key for item in node.items}
        return plan + [
            Addition(key, value)
            for key, value in new.items()
            if key not in written and (key not in inherited or fingerprint(inherited[key]) != fingerprint(value))
        ]

    def merged(self, node: YamlNode) -> dict[str, Any]:
        """What a `<<` will bring in; nothing, if one of its anchors is gone."""
        bases = [item.value for item in node.items] if node.shape is list else [node]
        if not all(base.alias in self.anchors for base in bases):
            return {}
        return {key: value for base in reversed(bases) for key, value in self.anchors[str(base.alias)].items()}
