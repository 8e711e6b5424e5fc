"""A described pack, narrowed to what was asked for and laid out for reading."""

from collections.abc import Iterator
from typing import Any

from echospire_sim.errors import InputError, typed_id, unknown

Described = dict[str, Any]

# Already said by the generated text, or not about play.
_UNLISTED = {
    "name",
    "text",
    "flavor",
    "story",
    "locked",
    "values",
    "effects",
    "triggers",
    "modifiers",
    "requires",
    "options",
    "penalty",
    "if",
}


def narrowed(described: Described, wanted: list[str]) -> Described:
    """Each of `wanted` is a kind, an id, or both, as in `cards.CARD` or `cards CARD`."""
    if not wanted:
        return described
    sections = {kind: entries for kind, entries in described.items() if isinstance(entries, dict)}
    words = [typed_id(word) for item in wanted for word in item.split(".")]
    kinds = [word for word in words if word in sections] or list(sections)
    ids = [word for word in words if word not in sections]
    known = {member for kind in kinds for member in sections[kind]}
    if missing := [member for member in ids if member not in known]:
        raise InputError(*(f"content show: {unknown('kind or id', word, known | set(sections))}" for word in missing))
    chosen = {kind: {key: entry for key, entry in sections[kind].items() if key in ids or not ids} for kind in kinds}
    return {kind: entries for kind, entries in chosen.items() if entries}


def listing(described: Described) -> str:
    lines = []
    for kind, entries in described.items():
        if isinstance(entries, dict) and entries:
            lines += ["", kind.upper()]
            for key, entry in entries.items():
                is_entry = kind != "rules"
                lines += _lines(key, entry, 1) if is_entry else [f"  {key}: {_inline(entry)}"] * (key != "locked")
    return "\n".join(lines[1:])


def _lines(label: str, entry: dict[str, Any], depth: int) -> Iterator[str]:
    indent = "  " * depth
    shown = {
        key: value
        for key, value in entry.items()
        if key not in _UNLISTED and value not in ([], {}) and value is not False
    }
    parts = {key: value for key, value in shown.items() if _has_text(value)}
    facts = "; ".join(f"{key} {_inline(value)}" for key, value in shown.items() if key not in parts)
    yield f"{indent}{label}: {entry.get('name', '')}".rstrip() + f" ({facts})" * bool(facts)
    if "text" in entry:
        yield f"{indent}  {entry['text']}"
    for key, part in parts.items():
        for item in part if isinstance(part, list) else [part]:
            yield from _lines(key.removesuffix("s"), item, depth + 1)


def _has_text(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_text, value))
    return isinstance(value, dict) and ("text" in value or "cycle" in value)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_inline(item)}' for key, item in value.items())}}}"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else str(value)
