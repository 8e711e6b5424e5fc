"""How two packs differ, in the game's terms. Layout, comments and the order of entries do not count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from echospire_sim.authoring.alignment import aligned
from echospire_sim.authoring.entry_texts import rules_texts
from echospire_sim.authoring.yaml_editing.layout import flow
from echospire_sim.errors import InputError, KeyPath, dotted
from echospire_sim.ruleset.content import Changes, Content, Patch, load_content
from echospire_sim.ruleset.schema.entries import KINDS


@dataclass
class FieldChange:
    """None stands for a field that is not there."""

    path: str
    before: Any
    after: Any


@dataclass
class Difference:
    kind: str
    id: str
    name: str
    # added, removed or changed
    change: str
    fields: list[FieldChange]
    text_before: str
    text_after: str


def compare_packs(
    packs: Sequence[str], content: str | None, patches: Sequence[Patch], changes: Changes
) -> list[Difference]:
    """Patches and changes go to the newer side. With fewer than two packs, the older is `content`."""
    if len(packs) + (content is not None) > 2:
        raise InputError("content diff: compares two packs. Write OLD NEW, with no --content.")
    if not (packs or patches or changes):
        if content is None:
            raise InputError("content diff: has nothing to compare. Give DIR, OLD NEW, --patch or --set.")
        packs, content = [content], None
    old, new = [content, content, *packs][-2:]
    return differences(load_content(old), load_content(new, patches, changes))


def differences(old: Content, new: Content) -> list[Difference]:
    if old is new:
        return []
    before, after = old.shared_snapshot(), new.shared_snapshot()
    texts = rules_texts(old), rules_texts(new)
    found = []
    if fields := list(field_changes(before["rules"], after["rules"], ())):
        found.append(Difference("rules", "rules", "Rules", "changed", fields, "", ""))
    for kind in KINDS:
        for key in sorted(before[kind].keys() | after[kind].keys()):
            was, now = before[kind].get(key), after[kind].get(key)
            lines_before, lines_after = texts[0].get((kind, key), []), texts[1].get((kind, key), [])
            if was != now or lines_before != lines_after:
                text_before, text_after = "\n".join(lines_before), "\n".join(lines_after)
                change = "added" if was is None else "removed" if now is None else "changed"
                fields = list(field_changes(was, now, ())) if change == "changed" else []
                found.append(Difference(kind, key, (now or was)["name"], change, fields, text_before, text_after))
    return found


def field_changes(before: Any, after: Any, path: KeyPath) -> Iterator[FieldChange]:
    return (FieldChange(dotted(at), was, now) for at, was, now in changed_values(before, after, path))


def changed_values(before: Any, after: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any, Any]]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from changed_values(before.get(key), after.get(key), (*path, key))
    elif isinstance(before, list) and isinstance(after, list) and isinstance((before + after)[0], dict):
        for old, new in aligned(before, after):
            was, now = None if old is None else before[old], None if new is None else after[new]
            yield from changed_values(was, now, (*path, (old if new is None else new) or 0))
    else:
        yield path, before, after


def describe(found: list[Difference]) -> str:
    return "\n".join(line for difference in found for line in _lines(difference)) or "No differences."


def _lines(difference: Difference) -> Iterator[str]:
    if difference.kind == "rules":
        yield "rules changed"
    else:
        yield f"{KINDS[difference.kind].singular} {difference.id} ({difference.name}) {difference.change}"
    for field in difference.fields:
        yield f"  {field.path} {shown(field.before)} -> {shown(field.after)}"
    before, after = difference.text_before.splitlines(), difference.text_after.splitlines()
    yield from (f"  - {line}" for line in before if line not in after)
    yield from (f"  + {line}" for line in after if line not in before)


def shown(value: Any) -> str:
    return "(none)" if value is None else flow(value, in_flow=False)
