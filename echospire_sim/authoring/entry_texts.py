"""The generated rules text of whole entries."""

from collections import defaultdict
from typing import Any

from echospire_sim.errors import KeyPath, dotted
from echospire_sim.ruleset.content import Content


def rules_texts(content: Content) -> dict[KeyPath, list[str]]:
    """Lines by kind and id: the entry's own text, then that of each part, such as its upgrade or a move."""
    snapshot = content.snapshot()
    lines: dict[KeyPath, list[str]] = defaultdict(list)
    for path, text in sorted(content.texts.items(), key=lambda pair: len(pair[0]) > 2):
        part: Any = snapshot
        for key in path:
            part = part.get(key) if isinstance(part, dict) else part and part[key]
        if text and part is not None:
            label = part.get("name", dotted(path[2:]).capitalize()) if len(path) > 2 else ""
            lines[path[:2]].append(f"{label}: {text}" if label else text)
    return dict(lines)
