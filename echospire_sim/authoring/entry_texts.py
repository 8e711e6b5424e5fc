"""The generated rules text of whole entries."""

from collections import defaultdict

from echospire_sim.errors import KeyPath, dotted
from echospire_sim.ruleset.content import Content


def rules_texts(content: Content) -> dict[KeyPath, list[str]]:
    """Lines by kind and id: the entry's own text, then that of each part, such as its upgrade or a move."""
    parts = content.parts_with_text(content.shared_snapshot())
    lines: dict[KeyPath, list[str]] = defaultdict(list)
    for path, part, text in sorted(parts, key=lambda found: len(found[0]) > 2):
        label = part.get("name", dotted(path[2:]).capitalize()) if len(path) > 2 else ""
        lines[path[:2]].append(f"{label}: {text}" if label else text)
    return dict(lines)
