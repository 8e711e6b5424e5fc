"""`Content`: a checked pack with its compiled tables, and `load_content`, which makes one."""

import hashlib
import json
import marshal
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from echospire_sim.core.tables import Rules
from echospire_sim.errors import InputError, KeyPath, typed_id, unknown
from echospire_sim.files.locations import Location
from echospire_sim.files.yaml_documents import Document, SourceLine, as_document
from echospire_sim.ruleset.compile.pack import compile_pack
from echospire_sim.ruleset.compile.writer import TableWriter
from echospire_sim.ruleset.loading.changes import apply_change, parse_setting
from echospire_sim.ruleset.loading.format_1 import built_in, joined_json, sections_hash
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS, Players, PlayerSource
from echospire_sim.ruleset.loading.sources import SECTIONS, Snapshot, Source, shipped_folder
from echospire_sim.ruleset.schema.common import Entry
from echospire_sim.ruleset.schema.entries import FORMAT, KINDS
from echospire_sim.ruleset.schema.rules import GameRules

if TYPE_CHECKING:
    from echospire_sim.ruleset.warnings.pack import ContentWarning

Kept = TypeVar("Kept")
Patch = str | Path | Mapping[str, Any] | Document
# Values by path; or each `PATH=VALUE`, or a path, its value and the place where they were written.
Changes = Mapping[str, Any] | Iterable[str | tuple[str, Any, str]]

_PACK_AS_PATCH = (
    "Merging a pack would ignore all that it has deleted. "
    "Compare two packs with 'echospire compare OLD NEW', or play this one with --content."
)


def id_hash(text: str) -> int:
    """64 bits that stand for an id on every machine and in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


class Content:
    def __init__(self, source: Source) -> None:
        self._compiled = compile_pack(source)
        checked = self._compiled.checked
        self.index, self.pack, self.rows = checked.index, checked.index.pack, checked.index.rows
        # The id and the name that each symbol stands for.
        self.symbols, self.names = list(self.index.symbols), self.index.names
        self.texts, self.option_texts, self.short_texts = checked.texts, checked.option_texts, checked.short_texts
        self._source = source
        # Weights are no part of the hash: they say how the game is played, and not what it is.
        self.player_source = source.players

    @cached_property
    def writer(self) -> TableWriter:
        """Scripted policies add their formulas through it."""
        return self._compiled.finished()

    @cached_property
    def rules(self) -> Rules:
        return self.writer.rules

    def finish_tables(self) -> None:
        """Do now what the first use of `rules` would wait for."""
        self._compiled.finished()

    @property
    def own_players(self) -> Players:
        return self.player_source.files if self.player_source else {}

    @property
    def players(self) -> Players:
        """The files of learned weights by class: the pack's own, and the shipped ones where it has none."""
        return SHIPPED_PLAYERS.files | self.own_players

    @cached_property
    def warnings(self) -> "list[ContentWarning]":
        """What loads but can do nothing, in the order of the files. It is worked out only if it is asked for."""
        from echospire_sim.ruleset.warnings.pack import find_warnings

        return find_warnings(self._source, self.index)

    def __repr__(self) -> str:
        return f"<Content {self.hash}: {len(self.pack.cards)} cards, {len(self.pack.enemies)} enemies>"

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_content, (self.snapshot_json, self.player_source)

    def find(self, kind: str, written: str, place: str) -> str:
        """The id that a user means, or an `InputError` that names `place`."""
        member = typed_id(str(written))
        if member not in self.rows[kind]:
            raise InputError(f"{place}: {unknown(KINDS[kind].singular, written, self.rows[kind])}")
        return member

    def pairs(self, quest_id: str | None = None) -> list[tuple[str, str]]:
        """Every class and faction that may go together, on one quest or on any."""
        factions = self.pack.factions
        allowed = self.factions_for(quest_id) if quest_id else factions
        return [(hero, key) for hero in self.pack.classes for key in allowed if hero not in factions[key].bans]

    def factions_for(self, quest_id: str) -> list[str]:
        quest = self.pack.quests[quest_id]
        return [
            key
            for key, faction in self.pack.factions.items()
            if quest.faction in (None, key) and quest.mode in (faction.modes or [quest.mode])
        ]

    def snapshot(self) -> dict[str, Any]:
        """The whole pack as plain data, keyed by kind and id. It loads as the same content."""
        return dict(marshal.loads(self._marshalled))

    def shared_snapshot(self) -> dict[str, Any]:
        """The same with no copying. An entry may be replaced or removed, but nothing inside one may be changed."""
        rules = json.loads(self._rules_json)
        kinds = {kind: {key: entry.json_data for key, entry in self._written(kind).items()} for kind in KINDS}
        return {"format": FORMAT, "rules": rules, **kinds}

    def _written(self, kind: str) -> dict[str, Entry]:
        return {} if kind in self.pack.left_out else getattr(self.pack, kind)

    @cached_property
    def _rules_json(self) -> str:
        return json.dumps(self.pack.rules.model_dump(mode="json", exclude_none=True), sort_keys=True)

    @cached_property
    def _marshalled(self) -> bytes:
        """Each edit starts from a fresh copy, and this is quicker to read than JSON."""
        return marshal.dumps(json.loads(self.snapshot_json))

    @cached_property
    def snapshot_json(self) -> str:
        return joined_json(self._sections())

    def _sections(self) -> dict[str, str]:
        """Each as `json.dumps` would give it with sorted keys. Ids are in order already, and need no escapes."""
        parts = {"format": str(FORMAT), "rules": self._rules_json}
        for kind in KINDS:
            entries = ", ".join([f'"{key}": {entry.json_text}' for key, entry in self._written(kind).items()])
            parts[kind] = f"{{{entries}}}"
        return parts

    @cached_property
    def hash(self) -> str:
        return sections_hash(self._sections())

    def described(self) -> dict[str, Any]:
        """The snapshot, with generated rules text as `text` beside what it describes."""
        data = self.snapshot()
        for _, part, text in self.parts_with_text(data):
            part["text"] = text
        return data

    def parts_with_text(self, snapshot: dict[str, Any]) -> Iterator[tuple[KeyPath, dict[str, Any], str]]:
        """Each part of a snapshot that has rules text, with its path and the text."""
        for path, text in self.texts.items():
            part: Any = snapshot
            for key in path:
                part = part.get(key) if isinstance(part, dict) else part and part[key]
            if text and part is not None:
                yield path, part, text

    def changed(self, patches: Iterable[Patch] = (), changes: Changes = ()) -> "Content":
        source = Source.of(self.snapshot(), "content")
        source.players = self.player_source
        return _build(source, patches, changes)

    def with_players(self, players: Players | PlayerSource | None) -> "Content":
        """The same game, with these as its own weights."""
        twin = object.__new__(Content)
        vars(twin).update(vars(self), player_source=PlayerSource.of(players) if isinstance(players, dict) else players)
        return twin


def once_for_each_game(function: Callable[[Content], Kept]) -> Callable[[Content], Kept]:
    """Keeps each result for as long as its game is loaded, whatever the weights. It must not hold the content."""
    kept = WeakKeyDictionary[TableWriter, Kept]()

    @wraps(function)
    def cached(content: Content) -> Kept:
        if content.writer not in kept:
            kept[content.writer] = function(content)
        return kept[content.writer]

    return cached


def load_content(
    content: "str | Location | Content | None" = None, patch: Patch | Iterable[Patch] = (), changes: Changes = ()
) -> Content:
    """The shipped game, a content folder or a server's URL, with patches merged over it and then single changes made.

    `changes` maps paths to values, or lists them as `PATH=VALUE`. An `InputError` holds every problem found.
    """
    patches = listed_patches(patch)
    changes = changes if isinstance(changes, Mapping) else [changes] if isinstance(changes, str) else list(changes)
    if isinstance(content, Content):
        return content.changed(patches, changes) if patches or changes else content
    if content is None and not patches and not changes:
        return _shipped()
    source = Source()
    source.open(content)
    return _build(source, patches, changes)


def listed_patches(patch: Patch | Iterable[Patch]) -> list[Patch]:
    return [patch] if isinstance(patch, str | Path | Mapping | Document) else list(patch)


@cache
def _shipped() -> Content:
    return load_content(shipped_folder()).with_players(SHIPPED_PLAYERS)


def from_snapshot(snapshot_json: str) -> Content:
    return _build(Source(), [Snapshot(json.loads(snapshot_json), {(): SourceLine("patch")})], ())


def apply_edits(source: Source, patches: Iterable[Patch], changes: Changes) -> None:
    if problems := _try_edits(source, patches, changes):
        raise InputError(*problems)


def _try_edits(source: Source, patches: Iterable[Patch], changes: Changes) -> list[str]:
    """Gives what is wrong with the changes that could not be made."""
    for patch in patches:
        if isinstance(patch, str | Path) and Path(patch).is_dir():
            raise InputError(f"{patch}: is a folder, not a patch. {_PACK_AS_PATCH}")
        document = as_document(patch, "patch")
        # Over nothing, as in `from_snapshot`, a whole pack loses nothing.
        if source.data["rules"] and _is_whole_pack(document.data):
            raise InputError(f"{document.place(()).source}: is a whole pack, not a patch. {_PACK_AS_PATCH}")
        if isinstance(patch, str | Path) and _is_blank(document.data):
            raise InputError(
                f"{patch}: is empty, so it would change nothing. "
                "Write changes by kind and id, as in 'rules: {breach_percent: 50}', or '{}' if none is meant."
            )
        source.merge(document)
    problems: list[str] = []
    for change in changes.items() if isinstance(changes, Mapping) else changes:
        try:
            apply_change(source, *(parse_setting(change) if isinstance(change, str) else change))
        except InputError as error:
            problems += error.problems
    return problems


def _is_whole_pack(patch: Any) -> bool:
    """It has every rule that a snapshot always has, and heroes and quests to play."""
    if not isinstance(patch, dict) or not isinstance(patch.get("rules"), dict):
        return False
    required = {name for name, field in GameRules.model_fields.items() if field.default not in (None, [])}
    required -= built_in()["rules"].keys()
    return required <= patch["rules"].keys() and all(patch.get(kind) for kind in ("cards", "classes", "quests"))


def _is_blank(patch: Any) -> bool:
    """Nothing, or only the headings of kinds. `{}` is how `tune` says that it has no edits."""
    headings = isinstance(patch, dict) and bool(patch) and all(key in SECTIONS and not patch[key] for key in patch)
    return patch is None or headings


def _build(source: Source, patches: Iterable[Patch], changes: Changes) -> Content:
    problems = _try_edits(source, patches, changes)
    try:
        content = Content(source)
    except InputError as error:
        raise InputError(*problems, *error.problems, fields=error.fields) from None
    if problems:
        raise InputError(*problems)
    return content


@lru_cache(maxsize=32)
def shared_content(snapshot_json: str, players: PlayerSource | None = None) -> Content:
    """Compiling it is most of the work of a load, and games that are loaded together mostly have the same."""
    return from_snapshot(snapshot_json).with_players(players)
