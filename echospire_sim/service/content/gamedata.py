"""What anyone may read: published content, whole or in part, and the effect registry."""

import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from echospire_sim.api.errors import existing
from echospire_sim.api.models.common import Reply
from echospire_sim.api.models.gamedata import OneKind, RegisteredEffect, SnapshotChanges, WholeSnapshot
from echospire_sim.api.models.records import Data, changed_records, records_of
from echospire_sim.authoring.entry_texts import rules_texts
from echospire_sim.authoring.reference.json_schemas import model_schemas
from echospire_sim.errors import typed_id
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import Effect
from echospire_sim.ruleset.schema.verbs import VERBS
from echospire_sim.service.content.players import Hashes, player_files, players_of
from echospire_sim.service.content.snapshots import Snapshots, latest_publication, published_hash
from echospire_sim.service.providers.cache import Cache
from echospire_sim.service.storage.database import Database

_RELEASE = version("echospire-sim")


class CachedReply(NamedTuple):
    hash: str
    body: Callable[[], bytes]


class GameData:
    def __init__(self, database: Database, snapshots: Snapshots, cache: Cache) -> None:
        self._database, self._snapshots, self._cache = database, snapshots, cache

    def snapshot(self, hash: str | None = None) -> CachedReply:
        def whole(hash: str, content: Content) -> WholeSnapshot:
            return WholeSnapshot(hash=hash, content=content.snapshot(), text=_texts(content))

        return self._cached("whole", hash, whole)

    def kind(self, kind: str) -> CachedReply:
        def part(hash: str, content: Content) -> OneKind:
            return OneKind(hash=hash, records=records_of(content.snapshot(), kind), text=_texts(content).get(kind, {}))

        return self._cached(kind, None, part)

    def changes(self, since: str) -> CachedReply:
        with self._database.reading() as session:
            published_hash(session, since)
        return self._cached(
            since, None, lambda hash, content: _changes(since, self._snapshots.get(since), hash, content)
        )

    def players(self, hash: str) -> Hashes:
        with self._database.reading() as session:
            return players_of(session, published_hash(session, hash))

    def player(self, hash: str, class_id: str) -> CachedReply:
        hero = typed_id(class_id)
        weights = existing(self.players(hash).get(hero), "class among this snapshot's weights")

        def read() -> bytes:
            with self._database.reading() as session:
                return player_files(session, {hero: weights})[hero].data

        return CachedReply(weights, read)

    def _cached(self, part: str, wanted: str | None, render: Callable[[str, Content], Reply]) -> CachedReply:
        with self._database.reading() as session:
            hash = published_hash(session, wanted) if wanted else latest_publication(session).hash

        def make() -> bytes:
            return json.dumps(render(hash, self._snapshots.get(hash)).model_dump(), separators=(",", ":")).encode()

        return CachedReply(hash, lambda: self._cache.get_or_make(f"{_RELEASE}:{hash}:{part}", make))


@cache
def effect_registry() -> list[RegisteredEffect]:
    definitions = model_schemas(Effect)[1]
    effect, registry = definitions["Effect"], []
    for (verb, spec), branch in zip(VERBS.items(), effect["allOf"], strict=True):
        own = branch["then"]
        fields = {name: effect["properties"][name] | more for name, more in own["properties"].items()}
        schema = own | {"type": "object", "properties": fields | {"do": {"const": verb}}}
        schema |= {"$defs": definitions} if "options" in fields else {}
        about: Data = {"description": spec.about, "fight_only": spec.fight_only, "defaults": spec.defaults}
        registry.append(RegisteredEffect(id=verb, category=spec.category, parameters=schema, **about))
    return registry


def _texts(content: Content) -> dict[str, dict[str, list[str]]]:
    texts: dict[str, dict[str, list[str]]] = {}
    for (kind, key), lines in rules_texts(content).items():
        texts.setdefault(str(kind), {})[str(key)] = lines
    return texts


def _changes(since: str, old: Content, hash: str, new: Content) -> SnapshotChanges:
    found = SnapshotChanges(since=since, hash=hash, changed={}, removed={}, text={})
    for (kind, key), _, now in changed_records(old.snapshot(), new.snapshot()):
        if now is None:
            found.removed.setdefault(kind, []).append(key)
        else:
            found.changed.setdefault(kind, {})[key] = now
    before, after = rules_texts(old), rules_texts(new)
    for path in sorted(before.keys() | after.keys()):
        if before.get(path) != after.get(path):
            found.text.setdefault(str(path[0]), {})[str(path[1])] = after.get(path, [])
    return found
