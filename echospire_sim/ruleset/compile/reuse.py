"""Compiles each entry, or copies what an earlier compile wrote for it, since most packs are an edit of another.

An entry learns of the rest of its pack through the `logged` methods of the index and the writer. If the calls that
it made get the same answers again, it would write the same again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from echospire_sim.ruleset.compile.writer import TableWriter, table_bytes
from echospire_sim.ruleset.plans.scope import ROWS_EACH, TABLES, Call, Scope
from echospire_sim.ruleset.schema.common import Entry

# For each kind, what compiles one entry into its row.
Steps = dict[str, Callable[[Scope, Any, int], None]]

# Rules text quotes these whole. They are compiled first.
_NESTED = ("statuses", "constructs", "keywords")
_OWN_TABLES = {kind: kind for kind in ("cards", "classes", "factions", "encounters", "minigames", "quests")}
_OWN_TABLES |= {"consumables": "abilities", "events": "stories", "difficulties": "difficulties"}
_OWN_TABLES |= {kind: table for table, kinds in TABLES.items() for kind in kinds}


@dataclass(eq=False)
class _Output:
    # Held so that no other entry takes the `id` of one.
    entries: list[Entry]
    calls: list[Call]
    # The statuses and Constructs that had been compiled, if it names any.
    nested: "tuple[_Output, ...] | None"
    # Parts of the tables, and the new items of each mapping by its position.
    memory: list[tuple[slice, bytes]]
    added: list[tuple[int, dict[Any, Any]]]


@lru_cache(maxsize=4096)
def _kept(key: tuple[object, ...]) -> list[_Output]:
    """Room for one output."""
    return []


class EntryCompiler:
    def __init__(self, writer: TableWriter) -> None:
        self.writer, self.index, self.pack = writer, writer.index, writer.index.pack
        index, found = self.index, self.index.resolved
        # All that an entry adds to, besides the tables. Each key belongs to one entry.
        self._mappings: list[dict[Any, Any]] = [
            *(index.defaults, index.used_values, *vars(found).values()),
            *(writer.texts, writer.short_texts, writer.services, writer.class_auras, writer.construct_statuses),
        ]
        self._nested: tuple[_Output, ...] = ()
        # Any entry may read these without a call.
        self._shared = (*index.tags, None, *index.card_tags, *sorted(index.anomalies), *index.slots.items())

    def each(self, steps: Steps, in_fight: bool) -> None:
        for kind in steps:
            for key in getattr(self.pack, kind):
                output = self._compile(steps, ((kind, key, self.index.rows[kind][key]),), in_fight)
                self._nested += (output,) * (kind in _NESTED)

    def together(self, steps: Steps, reads: tuple[str, ...]) -> None:
        """For kinds outside fights that read one another without a call, and all of the kinds in `reads`."""
        rows, kinds = self.index.rows, (*steps, *reads)
        places = tuple((kind, key, rows[kind][key]) for kind in kinds for key in getattr(self.pack, kind))
        self._compile(steps, places, in_fight=False)

    def _compile(self, steps: Steps, places: tuple[tuple[str, str, int], ...], in_fight: bool) -> _Output:
        """Each place is an entry's kind, id and row."""
        index, entries = self.index, [getattr(self.pack, kind)[key] for kind, key, _ in places]
        # With where it starts, so that packs of different sizes do not push out one another's entries.
        kept = _kept((places, self._shared, self.writer.used["effects"], len(index.symbols), *map(id, entries)))
        for output in kept:
            if output.nested in (None, self._nested) and self._has_same_answers(output.calls):
                for part, data in output.memory:
                    self.writer.memory[part] = data
                for position, items in output.added:
                    self._mappings[position] |= items
                return output
        sizes, index.calls = [*map(len, self._mappings)], (calls := list[Call]())
        for (kind, key, row), entry in zip(places, entries, strict=True):
            if kind in steps:
                values = vars(entry).get("values", {})
                steps[kind](Scope(index, (kind, key), key, values, in_fight=in_fight, has_target=in_fight), entry, row)
        index.calls = None
        own = [(_OWN_TABLES.get(kind), row, ROWS_EACH.get(kind, 1)) for kind, _, row in places if kind in steps]
        parts = [
            table_bytes(table, first, count) for table, first, count in [*own, *_reserved(calls)] if table and count
        ]
        memory = [(part, bytes(self.writer.memory[part])) for part in parts]
        named = any(method.__name__ == "row" and arguments[0] in _NESTED for method, _, arguments, _ in calls)
        output = _Output(entries, calls, self._nested if named else None, memory, self._added_since(sizes))
        # One fault can hide another.
        if not index.problems:
            kept[:] = [output]
        return output

    def _has_same_answers(self, calls: list[Call]) -> bool:
        """Compiling would start with the same calls, and of those only reserving and reporting must not be repeated."""
        index, writer, problems = self.index, self.writer, len(self.index.problems)
        for number, (method, on_index, arguments, before) in enumerate(calls):
            answer = method(index if on_index else writer, *arguments)
            if answer is not before and answer != before:
                for table, _, count in _reserved(calls[: number + 1]):
                    writer.used[table] -= count
                del index.problems[problems:]
                return False
        return True

    def _added_since(self, sizes: list[int]) -> list[tuple[int, dict[Any, Any]]]:
        return [
            (position, dict([*islice(reversed(mapping.items()), len(mapping) - size)][::-1]))
            for position, (mapping, size) in enumerate(zip(self._mappings, sizes, strict=True))
            if len(mapping) > size
        ]


def _reserved(calls: list[Call]) -> list[tuple[str, int, int]]:
    """Each table, first row and count."""
    return [(given[0], first, given[1]) for method, _, given, first in calls if method.__name__ == "reserve"]
