"""Compiles each entry, or copies what an earlier compile wrote for it, since most packs are an edit of another.

An entry learns of the rest of its pack through the `logged` methods of the index and the writer. If the calls that
it made get the same answers again, it would write the same again. If only the answers that say where its rows go
have changed, it would still have the same faults, plans and text, which is all that checking a pack needs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from echospire_sim.ruleset.compile.writer import TableWriter, table_bytes
from echospire_sim.ruleset.plans.scope import ROWS_EACH, TABLES, Call, EntryVersion, PackIndex, Scope
from echospire_sim.ruleset.schema.common import Entry

# For each kind, what compiles one entry into its row.
Steps = dict[str, Callable[[Scope, Any, int], None]]
# An entry's kind, id and row.
Place = tuple[str, str, int]

_OWN_TABLES = {kind: kind for kind in ("cards", "classes", "factions", "encounters", "minigames", "quests")}
_OWN_TABLES |= {"consumables": "abilities", "events": "stories", "difficulties": "difficulties"}
_OWN_TABLES |= {kind: table for table, kinds in TABLES.items() for kind in kinds}
# Their answers go into the tables, and into no fault, plan or text.
_PLACING = {vars(method)["__wrapped__"] for method in (PackIndex.symbol, TableWriter.formula, TableWriter.pool_of)}
_RESERVE = vars(TableWriter.reserve)["__wrapped__"]
# Enough for what is published, a draft and an edit of it.
_OUTPUTS_EACH = 3


@dataclass(eq=False)
class _Output:
    places: tuple[Place, ...]
    # In order, without repeats and without those that reserve.
    calls: list[Call]
    # By table, the first row that it reserved and how many.
    reserved: dict[str, tuple[int, int]]
    # Parts of the tables, and the new items of each mapping by its position.
    memory: list[tuple[slice, bytes]]
    added: list[tuple[int, dict[Any, Any]]]
    version: EntryVersion

    @property
    def questions(self) -> list[Call]:
        return [call for call in self.calls if call[0] not in _PLACING]


@lru_cache(maxsize=4096)
def _kept(key: tuple[object, ...]) -> list[_Output]:
    """Room for an entry's outputs, newest first."""
    return []


@lru_cache(maxsize=64)
def _token(shared: tuple[object, ...]) -> object:
    """Stands for a long key, which would be slow to hash for every entry."""
    return object()


class EntryCompiler:
    def __init__(self, writer: TableWriter, needs_tables: bool) -> None:
        """Without `needs_tables`, it leaves them unfinished sooner than compile an entry that has only moved."""
        self.writer, self.index, self.pack = writer, writer.index, writer.index.pack
        self._needs_tables, index = needs_tables, self.index
        # All that an entry adds to, besides the tables. Each key belongs to one entry.
        self._mappings: list[dict[Any, Any]] = [
            *(index.defaults, index.used_values, *vars(index.resolved).values()),
            *(writer.texts, writer.short_texts, writer.services, writer.class_auras, writer.deployments),
        ]
        # Any entry may read these without a call.
        self._shared = _token((*index.tags, None, *index.card_tags, *sorted(index.anomalies), *index.slots.items()))

    def each(self, steps: Steps, in_fight: bool) -> None:
        for kind in steps:
            rows = self.index.rows[kind]
            for key, entry in getattr(self.pack, kind).items():
                # No plan of a card holds its own row, so a new card leaves those after it as they were.
                kept = _kept((kind, key, None if kind == "cards" else rows[key], self._shared, entry.json_text))
                places = ((kind, key, rows[key]),)
                output = self._reuse(kept, places) or self._compile(kept, steps, places, in_fight)
                self.index.versions[kind, key] = output.version

    def together(self, steps: Steps, reads: tuple[str, ...]) -> None:
        """For kinds outside fights that read one another without a call, and all of the kinds in `reads`."""
        rows, kinds = self.index.rows, (*steps, *reads)
        places = tuple((kind, key, rows[kind][key]) for kind in kinds for key in getattr(self.pack, kind))
        kept = _kept((places, self._shared, *(entry.json_text for entry in self._entries(places))))
        if not self._reuse(kept, places):
            self._compile(kept, steps, places, in_fight=False)

    def _entries(self, places: tuple[Place, ...]) -> list[Entry]:
        return [getattr(self.pack, kind)[key] for kind, key, _ in places]

    def _reuse(self, kept: list[_Output], places: tuple[Place, ...]) -> _Output | None:
        # A copy, since another thread may add to it.
        outputs = kept[:]
        for output in outputs if self.writer.is_finished else ():
            if self._is_in_place(output, places) and self._has_same_answers(output.calls, may_move=False):
                for part, data in output.memory:
                    self.writer.memory[part] = data
                return self._take(output)
        for output in () if self._needs_tables else outputs:
            if self._has_same_answers(output.calls, may_move=True):
                self.writer.is_finished = False
                return self._take(output)
        return None

    def _is_in_place(self, output: _Output, places: tuple[Place, ...]) -> bool:
        used = self.writer.used
        for table, (first, _) in output.reserved.items():
            if used[table] != first:
                return False
        return output.places == places

    def _has_same_answers(self, calls: list[Call], may_move: bool) -> bool:
        """Compiling would start with the same calls, and of those only reporting must not be repeated."""
        index, writer, problems = self.index, self.writer, len(self.index.problems)
        for method, on_index, arguments, before in calls:
            answer = method(index if on_index else writer, *arguments)
            if answer is before or answer == before or (may_move and method in _PLACING):
                continue
            if _meaning(answer) != _meaning(before):
                del index.problems[problems:]
                return False
        return True

    def _take(self, output: _Output) -> _Output:
        for table, (_, count) in output.reserved.items():
            if count:
                _RESERVE(self.writer, table, count)
        for position, items in output.added:
            self._mappings[position] |= items
        return output

    def _compile(self, kept: list[_Output], steps: Steps, places: tuple[Place, ...], in_fight: bool) -> _Output:
        index, entries = self.index, self._entries(places)
        sizes, index.calls = [*map(len, self._mappings)], (calls := list[Call]())
        for (kind, key, row), entry in zip(places, entries, strict=True):
            if kind in steps:
                values = vars(entry).get("values", {})
                steps[kind](Scope(index, (kind, key), key, values, in_fight=in_fight, has_target=in_fight), entry, row)
        index.calls, reserved = None, _reserved(calls)
        spans = [(_OWN_TABLES.get(kind), row, ROWS_EACH.get(kind, 1)) for kind, _, row in places if kind in steps]
        spans += [(table, *span) for table, span in reserved.items()]
        parts = [table_bytes(table, first, count) for table, first, count in spans if table and count]
        memory = [(part, bytes(self.writer.memory[part])) for part in parts]
        others = [*{(call[0], call[2]): call for call in calls if call[0] is not _RESERVE}.values()]
        output = _Output(places, others, reserved, memory, self._added_since(sizes), EntryVersion())
        # One fault can hide another.
        if not index.problems:
            output.version = next((old.version for old in kept if old.questions == output.questions), output.version)
            kept[:] = [output, *kept[: _OUTPUTS_EACH - 1]]
        return output

    def _added_since(self, sizes: list[int]) -> list[tuple[int, dict[Any, Any]]]:
        return [
            (position, dict([*islice(reversed(mapping.items()), len(mapping) - size)][::-1]))
            for position, (mapping, size) in enumerate(zip(self._mappings, sizes, strict=True))
            if len(mapping) > size
        ]


def _meaning(answer: object) -> object:
    """An entry is the same whether it was read from YAML or from a snapshot, which spells out its defaults."""
    return answer.json_text if isinstance(answer, Entry) else answer


def _reserved(calls: list[Call]) -> dict[str, tuple[int, int]]:
    """An entry's rows in one table follow one another."""
    found: dict[str, tuple[int, int]] = {}
    for method, _, arguments, answer in calls:
        if method is _RESERVE:
            first, count = found.get(arguments[0], (answer, 0))
            found[arguments[0]] = first, count + arguments[1]
    return found
