"""A whole pack, checked at once and with its tables finished when they are first needed."""

import threading
from contextlib import suppress
from functools import lru_cache

from echospire_sim.core.limits import MAX_SYMBOLS
from echospire_sim.ruleset.compile.fights import FightCompiler
from echospire_sim.ruleset.compile.reuse import EntryCompiler
from echospire_sim.ruleset.compile.runs import RunCompiler
from echospire_sim.ruleset.compile.writer import TableWriter
from echospire_sim.ruleset.loading.progression_checks import check_progression
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.loading.validation import as_bytes, check_added_values, validate_pack
from echospire_sim.ruleset.plans.scope import PackIndex


class CompiledPack:
    def __init__(self, source: Source) -> None:
        index = PackIndex(*validate_pack(source))
        # Its index and its texts are whole. Its tables may not be.
        self.checked = self._writer = _compile(index, needs_tables=False)
        check_added_values(source, index)
        if len(index.symbols) > MAX_SYMBOLS:
            index.report((), f"has more than {MAX_SYMBOLS:,} entries, moves and options, which is the limit.")
        if index.problems:
            raise source.error(index.problems)
        self._terms, self._lock = self.checked.used["terms"], threading.Lock()

    def finished(self) -> TableWriter:
        """An effect more or less moves all the rows after it, and a preview or a save has no use for those."""
        with self._lock:
            if not self._writer.is_finished:
                index = self.checked.index
                ids = {kind: [*rows] for kind, rows in index.rows.items()}
                self._writer = _compile(PackIndex(index.pack, ids, []), needs_tables=True)
            return self._writer

    @property
    def has_all_its_room(self) -> bool:
        """Scripted policies add terms, and a new load is owed the room that they took."""
        return self._writer.used["terms"] == self._terms


def compile_pack(source: Source) -> CompiledPack:
    key = object()
    with suppress(ValueError):
        key = as_bytes([source.data, source.added_values])
    kept = _kept(key)
    if found := next((pack for pack in kept[:] if pack.has_all_its_room), None):
        return found
    kept[:] = [made := CompiledPack(source)]
    return made


@lru_cache(maxsize=16)
def _kept(data: object) -> list[CompiledPack]:
    """Room for a compiled pack. Drafts and a notebook's cells load the same few again."""
    return []


def _compile(index: PackIndex, needs_tables: bool) -> TableWriter:
    writer = TableWriter(index)
    entries = EntryCompiler(writer, needs_tables)
    FightCompiler(writer).compile(entries)
    RunCompiler(writer).compile(entries)
    check_progression(index)
    writer.name_capacities()
    return writer
