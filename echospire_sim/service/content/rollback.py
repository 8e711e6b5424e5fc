"""How the draft follows a rollback: field by field, around its own unpublished edits."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from echospire_sim.api.models.records import RecordKey, changed_records, put_record, record_in
from echospire_sim.api.models.versions import KeptField, Reason, changed_classes
from echospire_sim.authoring.merging import RecordMerge
from echospire_sim.errors import InputError, KeyPath, dotted
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.service.content.players import Hashes

# Each try checks the whole draft.
_MOST_TRIES = 40


class _Step(NamedTuple):
    """One field or record that the rollback would change in the draft."""

    key: RecordKey
    path: KeyPath
    draft: Any
    restored: Any


def draft_after_rollback(draft: Content, live: Content, earlier: Content) -> tuple[Content, list[KeptField]]:
    """The draft after a rollback from `live` to `earlier`, and what in it has not followed."""
    before, names = draft.snapshot(), dict[RecordKey, str]()
    steps, edited = list[_Step](), list[_Step]()
    for key, was, restored in changed_records(live.snapshot(), earlier.snapshot()):
        now = record_in(before, key)
        merge = RecordMerge(was, now, restored)
        names[key] = (now or restored or {}).get("name") or key[1].capitalize()
        steps += _steps(key, (), now, merge.data)
        edited += [_Step(key, overlap.path, overlap.mine, overlap.theirs) for overlap in merge.lost]
    followed, taken = _most_that_load(draft, steps)
    kept: dict[Reason, list[_Step]] = {"edited": edited, "needed": [step for step in steps if step not in taken]}
    return followed, [
        KeptField(kind=key[0], id=key[1], name=names[key], path=dotted(path), draft=now, restored=old, reason=reason)
        for reason, some in kept.items()
        for key, path, now, old in some
    ]


def players_after_rollback(draft: Hashes, live: Hashes, earlier: Hashes) -> tuple[Hashes, list[KeptField]]:
    """The same for the draft's weights, class by class."""
    unpublished = {hero: draft[hero] for hero in changed_classes(live, draft)}
    followed = earlier | unpublished
    return followed, [
        KeptField(
            kind=PLAYERS_FOLDER,
            id=hero,
            name=f"The file of weights for {hero}",
            path="",
            draft=draft[hero],
            restored=earlier.get(hero),
            reason="edited",
        )
        for hero in changed_classes(live, earlier)
        if followed.get(hero) != earlier.get(hero)
    ]


def _steps(key: RecordKey, path: KeyPath, draft: Any, restored: Any) -> Iterator[_Step]:
    if isinstance(draft, dict) and isinstance(restored, dict):
        for name in draft | restored:
            yield from _steps(key, (*path, name), draft.get(name), restored.get(name))
    elif draft != restored:
        yield _Step(key, path, draft, restored)


def _after(draft: Content, steps: list[_Step]) -> Content:
    snapshot = draft.snapshot()
    for key, path, _, restored in steps:
        if not path:
            put_record(snapshot, key, restored)
            continue
        holder: Any = record_in(snapshot, key)
        for name in path[:-1]:
            holder = holder[name]
        if restored is None:
            del holder[path[-1]]
        else:
            holder[path[-1]] = restored
    return Content(Source.of(snapshot, "draft"))


def _most_that_load(draft: Content, steps: list[_Step]) -> tuple[Content, list[_Step]]:
    """A group that does not load is split. A step that fails alone is tried again after others, which it may need."""
    groups, taken, failed = deque([steps] if steps else []), list[_Step](), list[list[_Step]]()
    for _ in range(_MOST_TRIES):
        if not groups:
            break
        group = groups.popleft()
        try:
            draft = _after(draft, group)
        except InputError:
            if len(group) > 1:
                groups += _halves(group)
            else:
                failed.append(group)
        else:
            taken, failed, groups = taken + group, [], groups + deque(failed)
    return draft, taken


def _halves(steps: list[_Step]) -> list[list[_Step]]:
    """A record's fields stay together for as long as they can."""
    keys = list(dict.fromkeys(step.key for step in steps))
    cut = [step.key for step in steps].index(keys[len(keys) // 2]) or len(steps) // 2
    return [steps[:cut], steps[cut:]]
